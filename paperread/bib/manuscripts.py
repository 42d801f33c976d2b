"""Reads which keys a LaTeX or Pandoc Markdown document cites, and which .bib files it names."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from paperread.bib.search_paths import find_as_tex_does, is_part_of_tex
from paperread.disk.text import plain_text, read_bytes
from paperread.errors import FileError

LARGEST = 32 * 2**20
MOST_FILES = 2000
_MARKDOWN = (".md", ".markdown", ".qmd", ".rmd", ".mdown", ".pandoc")

# One pass, so that a % in a link or in verbatim text starts no comment, and the reverse.
_UNREAD = re.compile(
    r"\\begin\{(verbatim\*?|Verbatim|lstlisting|minted|comment|filecontents\*?)\}.*?"
    r"(?:\\end\{\1\}|\Z)|\\(?:verb\*?|lstinline)([^\sA-Za-z\[{])[^\n]*?\2"
    r"|\\(?:url|href)\{[^{}\n]*\}|(?P<escape>\\[\\%])|%[^\n]*",
    re.DOTALL,
)
_CONDITION = re.compile(r"\\(?:if(?!f\b|thenelse|toggle|bool|def[a-z]*\{)[a-zA-Z@]*|else\b|fi\b)")
_LET = re.compile(r"\\let\s*\\[\w@]+\s*=?\s*$")
_OPTIONS = r"(?:\s*+(?:\[(?:[^\[\]{}]|\{[^{}]*\}|\[[^\[\]]*\]){0,500}+\]|<[^<>]{0,200}>))*+"
_COMMAND = re.compile(
    r"\\(?:(?P<cite>[A-Za-z]*[Cc]ite[A-Za-z]*|bibentry|textcquote|blockcquote)\*?"
    r"|(?P<name>input|include|subfile|subfileinclude|(?:sub)?(?:import|inputfrom|includefrom)"
    r"|bibliography|nobibliography|addbibresource|addglobalbib|bibitem|endinput)(?![A-Za-z@])\*?"
    r"|end\{document\}|\\)"
)
_ARGUMENT = re.compile(_OPTIONS + r"\s*+\{([^{}]*)\}")
_BIB_ARGUMENT = re.compile(_OPTIONS + r"\s*+\{((?:[^{}]|\{[^{}]*\})*+)\}")
_SUBFIX = re.compile(r"\\subfix\s*\{([^{}]*)\}")
_MAIN_FILE = re.compile(r"\\documentclass\s*\[([^\[\]]+)\]\s*\{subfiles\}")
_NEXT_ARGUMENT = re.compile(r"(?![ \t]*\n[ \t]*\n)" + _ARGUMENT.pattern)
_NOTES_OF_A_LIST = re.compile(r"(?:\s*\([^()]*\)){0,2}")
_BARE_FILE = re.compile(r"[ \t]+([^\s{}\\]+)")
_NO_CITATION = re.compile(
    r"style|text$|font|color|format|delim|punct|sep$|indent|reset|form$|left|right|dash|mid$|setup"
    r"|needed|^(?:Declare|At|re?new|def|mk|if|set|excite|elicit|recite)|tracker|count"
)
_MARKDOWN_UNREAD = re.compile(
    r"^[ \t]*(`{3,}|~{3,})[^\n]*\n.*?(?:^[ \t]*\1|\Z)|<!--.*?(?:-->|\Z)|(`+)[^`\n]+\2"
    r"|\]\([^()\s]*\)|\bhttps?://\S+|\\@",
    re.DOTALL | re.MULTILINE,
)
_AT_KEY = re.compile(r"(?<![\w.])@(?:\{([^{}\s]+)\}|(\*|\w+(?:[:.#$%&+?<>~/-]\w+)*))")
_CROSS_REFERENCE = re.compile(r"(?:fig|tbl|eq|sec|lst|thm|lem|def)[:-]", re.IGNORECASE)


class CitedKey(NamedTuple):
    key: str
    path: Path
    line: int


@dataclass
class Manuscript:
    citations: dict[str, CitedKey] = field(default_factory=dict)  # the first of each key
    cites_all: bool = False  # \nocite{*}
    own_keys: set[str] = field(default_factory=set)  # those of \bibitem
    bibs: list[Path] = field(default_factory=list)
    unknown_bibs: list[str] = field(default_factory=list)  # as written, such as \dir/refs
    is_biblatex: bool = False
    missing_files: list[str] = field(default_factory=list)  # each a sentence


def read_manuscript(paths: list[Path]) -> Manuscript:
    manuscript, seen = Manuscript(), set[str]()
    for path in paths:
        if path.suffix.lower() == ".bib":
            raise FileError(f"{path} is a bibliography. Name the .tex or .md file that cites.")
        if not path.exists() and Path(f"{path}.tex").is_file():
            path = Path(f"{path}.tex")
        if path.suffix.lower() in _MARKDOWN:
            _read_markdown(path, manuscript)
        else:
            _read_latex(path, path.parent, path.parent, manuscript, seen, 0)
            _note_bibs_of_main_file(path, manuscript)
    manuscript.bibs = list(dict.fromkeys(manuscript.bibs))
    return manuscript


def _text(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise FileError(f"{path} is not an ordinary file. Name a .tex or .md file.")
    text = plain_text(read_bytes(path, LARGEST)).rstrip("\x00\x1a")
    if "\x00" in text[:8192] or text.startswith(("%PDF-", "{\\rtf")):
        raise FileError(f"{path} is not LaTeX or Markdown. Name the document's source file.")
    return text


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n") or " "


def _without_iffalse(text: str) -> str:
    pieces, done, depth = [], 0, 0
    for found in _CONDITION.finditer(text) if "\\iffalse" in text else ():
        if not depth:
            assigned = _LET.search(text, max(found.start() - 60, 0), found.start())
            if found[0] == "\\iffalse" and not assigned:
                pieces.append(text[done : found.start()])
                done, depth = found.start(), 1
        elif found[0] == "\\fi" or (found[0] == "\\else" and depth == 1):
            if not (depth := depth - 1):
                pieces.append("\n" * text.count("\n", done, found.end()))
                done = found.end()
        elif found[0] != "\\else":
            depth += 1
    return "".join([*pieces, text[done:]])


def _latex(path: Path) -> str:
    """The file without what TeX does not carry out. Its lines keep their numbers."""
    return _without_iffalse(
        _UNREAD.sub(lambda found: found["escape"] or _blank(found), _text(path))
    )


def _note_bibs_of_main_file(path: Path, manuscript: Manuscript) -> None:
    """A part that the subfiles package lets stand alone has the bibliography of the whole."""
    named = _MAIN_FILE.search(_latex(path))
    if named and (main := _find(named[1].strip(), path.parent)):
        whole = Manuscript()
        _read_latex(main, main.parent, main.parent, whole, set(), 0)
        manuscript.bibs += whole.bibs
        manuscript.unknown_bibs += whole.unknown_bibs
        manuscript.is_biblatex |= whole.is_biblatex


def _read_latex(
    path: Path, root: Path, here: Path, manuscript: Manuscript, seen: set[str], depth: int
) -> None:
    """`root` is the document's folder, and `here` the one from which \\subfix counts."""
    if (real := os.path.realpath(path)) in seen:
        return
    seen.add(real)
    if len(seen) > MOST_FILES or depth > 50:
        raise FileError(
            f"{path} lies beyond the limit of {MOST_FILES:,} files, 50 deep. Name one part of the "
            "document."
        )
    text = _SUBFIX.sub(lambda found: _from_root(here / found[1].strip(), root), _latex(path))
    manuscript.is_biblatex |= bool(re.search(r"\\usepackage[^{]*\{[^{}]*biblatex", text))
    line, counted_to = 1, 0
    for found in _COMMAND.finditer(text):
        line += text.count("\n", counted_to, found.start())
        counted_to, name = found.start(), found["name"]
        if found["cite"]:
            _note_keys(_cited_keys(text, found), path, line, manuscript)
        elif found[0] == "\\end{document}" or name == "endinput":
            if not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip():
                return  # after other text on its line it may stand in a condition or a definition
        elif name and name != "bibitem" and "bib" in name:
            if named := _BIB_ARGUMENT.match(text, found.end()):
                manuscript.is_biblatex |= name.startswith("add")
                _note_bibs(named[1].replace("\\jobname", path.stem), root, manuscript)
        elif name and (first := _ARGUMENT.match(text, found.end()) or _bare(text, found)):
            written = first[1].strip().strip('"')
            if name == "bibitem":
                manuscript.own_keys.add(written)
            elif "#" not in written:
                base = root
                if name.endswith(("import", "from")) and (
                    second := _ARGUMENT.match(text, first.end())
                ):
                    base = (path.parent if name.startswith("sub") else root) / written
                    written = second[1].strip()
                if part := _find(written, base, path.parent):
                    if not is_part_of_tex(part):
                        inner = here if name in ("input", "include") else part.parent
                        _read_latex(part, root, inner, manuscript, seen, depth + 1)
                elif written != "glyphtounicode":  # of TeX's own files, the one that many input
                    manuscript.missing_files.append(
                        f"{path}, line {line}: {written} was not found, so its keys are unknown."
                    )


def _bare(text: str, found: re.Match[str]) -> re.Match[str] | None:
    return _BARE_FILE.match(text, found.end()) if found["name"] == "input" else None


def _find(name: str, *folders: Path) -> Path | None:
    paths = (folder / f"{name}{suffix}" for folder in folders for suffix in (".tex", ""))
    if near := next((path for path in paths if os.path.isfile(path)), None):  # noqa: PTH113
        return near
    return find_as_tex_does(name if Path(name).suffix else f"{name}.tex", "TEXINPUTS", folders[0])


def _from_root(path: Path, root: Path) -> str:
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:  # it is on another of Windows' drives
        return path.as_posix()


def _note_bibs(written: str, root: Path, manuscript: Manuscript) -> None:
    for name in filter(None, (name.strip().strip('"') for name in written.split(","))):
        if re.search(r"[\\#]|://", name):
            manuscript.unknown_bibs.append(name)
        else:
            file = name if name.lower().endswith(".bib") else f"{name}.bib"
            manuscript.bibs.append(find_as_tex_does(file, "BIBINPUTS", root) or root / file)


def _cited_keys(text: str, command: re.Match[str]) -> list[str]:
    name, at = command["cite"], command.end()
    if _NO_CITATION.search(name):
        return []
    is_list = name.endswith("cites")
    if is_list and (notes := _NOTES_OF_A_LIST.match(text, at)):
        at = notes.end()
    arguments: list[str] = []
    wanted = 2 if "volcite" in name.lower() else 1  # \volcite{volume}{key}
    while (is_list or len(arguments) < wanted) and (found := _NEXT_ARGUMENT.match(text, at)):
        arguments.append(found[1])
        at = found.end()
    keys = ",".join(arguments[wanted - 1 :: wanted]).split(",")
    # \citep{a,*b} merges b with a. What holds # or a command stands in a definition.
    return [re.sub(r"^\*(?=.)", "", key.strip()) for key in keys if not re.search(r"[#\\]", key)]


def _note_keys(keys: list[str], path: Path, line: int, manuscript: Manuscript) -> None:
    for key in filter(None, keys):
        if key == "*":
            manuscript.cites_all = True
        else:
            manuscript.citations.setdefault(key, CitedKey(key, path, line))


def _read_markdown(path: Path, manuscript: Manuscript) -> None:
    text = _text(path)
    header = re.match(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)", text, re.DOTALL)
    if named := header and re.search(r"(?m)^bibliography:(.*\n(?:[ \t]*- .*\n)*)", header[1]):
        names = (re.sub(r"^- | #.*", "", n.strip()) for n in re.split(r"[,\n\[\]]", named[1]))
        manuscript.bibs += [path.parent / name.strip("\"' ") for name in names if name]
    for line, content in enumerate(_MARKDOWN_UNREAD.sub(_blank, text).split("\n"), 1):
        keys = [braced or bare for braced, bare in _AT_KEY.findall(content)]
        for found in _COMMAND.finditer(content):
            keys += _cited_keys(content, found) if found["cite"] else []
        _note_keys([key for key in keys if not _CROSS_REFERENCE.match(key)], path, line, manuscript)
