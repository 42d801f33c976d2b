"""Reads a person's .bib file as it is, including the parts that do not parse."""

import logging
import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from paperread.bib.syntax import lay_out
from paperread.disk.editors import read_whole
from paperread.disk.text import Decoded, decode, letters
from paperread.errors import FileError, UsageError

LARGEST = 64 * 2**20

_START = r"@\s*(\w+)\s*[{(]"
_KEYED = re.compile(_START + r"\s*([^\s,={}]*)\s*(?:,|[})]|$)", re.MULTILINE)
_SPACED_START = re.compile(r"@(?=\s|\w+\s*\n)([ \t]*)(\w+)(\s*)(\{)(?=\s*[^\s,={}]*\s*,)")
_AFTER_PERCENT = re.compile(r"%(?<![^\s}]%)[^\n]*")
_COMMENT_BLOCK = re.compile(r"@comment\s*\{", re.IGNORECASE)
_FIELD = re.compile(r"(?:^|,)[ \t]*([\w-]+)\s*=\s*", re.MULTILINE)
_SUFFIXES = (".bib", ".bibtex", ".biblatex")
_NEUTRAL_SUFFIXES = ("", ".txt")
_DOCUMENT_SUFFIXES = (".md", ".markdown", ".rst", ".org", ".py", ".html")
_OTHER_FORMAT = re.compile(r"^TY  - |[<{]|\w ?= ?[^\s=]|\w\(.*\):", re.MULTILINE)
_NOT_ENTRIES = ("comment", "string", "preamble")


@dataclass(frozen=True)
class FileEntry:
    """An entry in a file. One that does not parse has an `error`, and what could be made out."""

    type: str
    key: str
    fields: dict[str, str]  # names in lower case; values without delimiters, @strings filled in
    line: int
    start: int  # offsets into the decoded text
    end: int
    error: str | None = None


@dataclass
class BibFile:
    decoded: Decoded
    entries: list[FileEntry] = field(default_factory=list)
    strings: dict[str, str] = field(default_factory=dict)

    @cached_property
    def conflict_lines(self) -> list[int]:
        """Where git has marked the start of a merge conflict, or left another of its markers."""
        if not any(marker in self.decoded.text for marker in ("<<<<<<<", ">>>>>>>")):
            return []
        lines = list(enumerate(re.split(r"\r\n?|\n", self.decoded.text), 1))
        starts = [number for number, line in lines if re.match(r"<{7}(?: |$)", line)]
        return starts or [number for number, line in lines if re.match(r">{7}(?: |$)", line)]

    @property
    def used_keys(self) -> set[str]:
        """The keys in lower case, those of commented-out entries too.

        BibTeX knows no comments: it would skip a later entry under such a key as repeated.
        """
        seen = {found[2] for found in _KEYED.finditer(self.decoded.text)}
        return {letters(key).lower() for key in seen} | {e.key.lower() for e in self.entries}


def read_bib(path: Path, encoding: str | None = None) -> BibFile:
    """With `encoding`, the file is only to be read: its bytes cannot be had back."""
    if path.exists() and not path.is_file() and not path.is_dir():
        raise FileError(f"{path} is not an ordinary file. Name a .bib file.")
    data = read_whole(path, LARGEST)
    try:
        decoded = Decoded(data.decode(encoding)) if encoding else decode(data)
    except LookupError as error:
        raise UsageError(f"{encoding!r} is no encoding. Give one such as cp1251.") from error
    except UnicodeError as error:
        raise FileError(f"{path} is not in {encoding}. Name another encoding.") from error
    head = decoded.text[:8192].rstrip("\x00")
    is_document = re.search(r"^\\documentclass", head, re.MULTILINE) or path.suffix == ".tex"
    if "\x00" in head or head.startswith(("%PDF-", "{\\rtf")) or is_document:
        raise FileError(
            f"{path} is not a BibTeX file and was left alone. Name a .bib file in UTF-8."
        )
    return parse_bib(decoded)


def read_bib_or_empty(path: Path) -> BibFile:
    """Read a file that entries are to be added to, and refuse one that is no bibliography."""
    bib = read_bib(path) if path.exists() else BibFile(Decoded(""))
    if not _is_bibliography(bib, Path(os.path.realpath(path)).suffix.lower()):
        raise FileError(f"{path} is not a BibTeX file and was left alone. Name a .bib file.")
    return bib


def _is_bibliography(bib: BibFile, suffix: str) -> bool:
    """Under another name than .bib, it must be mostly entries, as notes that quote one are not."""
    text = re.sub(r"(?m)^\s*%.*", "", bib.decoded.text).strip()
    if suffix in _SUFFIXES:
        has_blocks = re.search(r"@\s*\w+\s*[{(]", text)
        return bool(has_blocks) or not _OTHER_FORMAT.search(text)
    if not text:
        return suffix in _NEUTRAL_SUFFIXES
    in_entries = sum(e.end - e.start for e in bib.entries if e.fields and not e.error)
    return 2 * in_entries > len(text) and suffix not in _DOCUMENT_SUFFIXES


def parse_bib(decoded: Decoded) -> BibFile:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # failures come back as values
    text = _without_comments(letters(decoded.text))
    bib, at = BibFile(decoded), 0
    blocks = parse_string(text, parse_stack=[]).blocks
    starts = []
    for block in blocks:
        starts.append(at := max(text.find(block.raw or "", at), at))
        at += len(block.raw or "")
    starts.append(len(text))
    line, counted_to = 1, 0
    for index, outer in enumerate(blocks):
        inner = getattr(outer, "ignore_error_block", None) or outer  # repeated keys and fields
        if isinstance(inner, model.String):
            bib.strings[inner.key.lower()] = _value(inner.value, bib.strings)
        elif isinstance(inner, model.Entry | model.ParsingFailedBlock):
            # Where the parser stops too early, it leaves the rest to the free text after it.
            rest = index + 1 < len(blocks) and isinstance(blocks[index + 1], model.ImplicitComment)
            start, limit = starts[index], starts[index + 1 + rest]
            line += text.count("\n", counted_to, start)
            counted_to = start
            if entry := _entry(text, start, limit, line, bib.strings):
                bib.entries.append(entry)
    return bib


def _entry(
    text: str, start: int, limit: int, line: int, strings: dict[str, str]
) -> FileEntry | None:
    layout = lay_out(text, start, limit)
    kind = text[slice(*layout.type)].lower()
    if layout.fault or kind in _NOT_ENTRIES:
        reason = layout.fault.reason if layout.fault and kind not in _NOT_ENTRIES else "odd braces"
        return _salvage(text[start:limit].rstrip(), line, start, reason, strings)
    fields: dict[str, str] = {}
    for name, _, _, (first, last) in layout.fields:
        if name not in fields:
            fields[name] = _value(text[first:last], strings)
    return FileEntry(kind, text[slice(*layout.key)], fields, line, start, layout.end)


def group_end(text: str, start: int) -> int | None:
    """Return the offset after the brace that closes the one at `start`."""
    depth = 0
    for brace in re.compile("[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()
    return None


def unbraced(text: str) -> str:
    """Drop whatever stands in braces, which BibTeX leaves alone."""
    while (shorter := re.sub(r"\{[^{}]*\}", "", text)) != text:
        text = shorter
    return text


def _without_comments(text: str) -> str:
    """Hide commented-out entries from the parser, leaving every offset as it is."""

    def hidden(part: str) -> str:
        return re.sub(r"@(?=\w+\s*[{(])", " ", part)

    text = re.sub(r"\r(?!\n)", "\n", text)
    # BibTeX allows any white space around the type, but the parser would miss such an entry.
    text = _SPACED_START.sub(r"@\2\4\1\3", text)
    if "%" in text:
        text = _AFTER_PERCENT.sub(lambda found: hidden(found[0]), text)
    pieces, done = [], 0
    for found in _COMMENT_BLOCK.finditer(text):
        if found.start() >= done:
            if (end := group_end(text, found.end() - 1)) is None:
                break
            pieces += [text[done : found.end()], hidden(text[found.end() : end])]
            done = end
    return "".join([*pieces, text[done:]])


def _value(raw: str, strings: dict[str, str]) -> str:
    """Take off a value's delimiters, and join its parts where it uses # or a @string."""
    if "#" not in raw and raw[:1] + raw[-1:] in ("{}", '""'):
        return raw[1:-1]
    parts, at = [], 0
    while found := re.compile(r'\{|"((?:\{[^{}]*\}|[^"])*+)"|[^\s#,{}"]+').match(raw, at):
        if found[0] == "{":
            at = group_end(raw, at) or len(raw) + 1
            parts.append(raw[found.end() : at - 1])
        else:
            at = found.end()
            parts.append(strings.get(found[0].lower(), found[0]) if found[1] is None else found[1])
        if not (joint := re.compile(r"\s*#\s*").match(raw, at)):
            break
        at = joint.end()
    return "".join(parts)


def _salvage(
    raw: str, line: int, start: int, reason: str, strings: dict[str, str]
) -> FileEntry | None:
    opening = re.match(_START, raw)
    if not opening or opening[1].lower() == "comment":
        return None
    keyed = _KEYED.match(raw) if opening[1].lower() not in _NOT_ENTRIES else None
    fields: dict[str, str] = {}
    for found in list(_FIELD.finditer(raw))[:100]:
        fields.setdefault(found[1].lower(), _value(raw[found.end() :][:20_000] + " ", strings))
    key = keyed[2] if keyed else ""
    return FileEntry(opening[1].lower(), key, fields, line, start, start + len(raw), reason)
