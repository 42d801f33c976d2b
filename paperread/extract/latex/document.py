"""Makes a Draft from the source alone, for when there is no PDF to read.

Numbers are counted as the article class would count them, and every page is 0.
"""

import re
from collections import Counter
from typing import Literal

from paperread.extract import limits
from paperread.extract.draft import BibItem, Caption, Display, Draft, Heading, Paragraph
from paperread.extract.latex.displays import Formula, read_display
from paperread.extract.latex.standalone import standalone
from paperread.extract.tables.grid import make_grid
from paperread.extract.tables.structure import structure_of
from paperread.extract.tables.written import find_tabulars
from paperread.model.content import Cell
from paperread.model.notation import plain_unicode
from paperread.model.tex import to_marked
from paperread.model.tex.tokens import Stream, join

_LEVELS = {"\\section": 1, "\\subsection": 2, "\\subsubsection": 3}
_UNSPOKEN = re.compile(
    r"\\(title|author|date|thanks|affiliation|address|email|institute|keywords|pacs|footnote"
    r"|includegraphics|bibliographystyle|(this)?pagestyle|icml\w+|(sub)?paragraph|href|bibinfo|bibfield)"
)
_NO_TEXT = re.compile(r"tabular[x*]?|algorithm\*?|longtable")
_POINTER = re.compile(r"\\(eq|c|C|auto)?ref|\\cite\w*")
_TYPOGRAPHY = (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"))


def read_tokens(tokens: list[str]) -> Draft:
    """Read twice, as LaTeX does: the first pass learns what the labels stand for."""
    first = _DraftBuilder({})
    first.read(tokens)
    return _DraftBuilder(first.labels).read(tokens)


class _DraftBuilder:
    def __init__(self, labels: dict[str, tuple[str, str]]) -> None:
        self.labels = dict(labels)  # each key's kind and number
        self._draft = Draft()
        self._text: list[str] = []
        self._counts: Counter[str] = Counter()
        self._sections = [0, 0, 0]
        self._appendix = False
        self._latest = ("Section", "")

    @property
    def _section(self) -> int | None:
        return len(self._draft.headings) - 1 if self._draft.headings else None

    def read(self, tokens: list[str]) -> Draft:
        stream = Stream(tokens[: limits.SOURCE_TOKENS // 5])
        while stream:
            token = stream.next()
            if token == "$" and stream.stack[-1:] != ["$"]:
                self._text += ["$", *stream.maths("$"), "$"]
            elif token in ("$", "\\[", "\\begin"):
                self._begin(token, stream)
            elif token in _LEVELS:
                self._heading(_LEVELS[token], stream)
            elif token == "\\abstract":
                self._abstract(stream.argument())
            elif token == "\\appendix":
                self._appendix, self._sections = True, [0, 0, 0]
            elif token == "\\label":
                self.labels[stream.name()] = self._latest
            elif token in ("\\end", "\\item", "\\par") or token.count("\n") > 1:
                self._close()
                if token == "\\end":
                    stream.argument()
            else:
                self._text.append(token)
        self._close()
        return self._draft

    def _begin(self, token: str, stream: Stream) -> None:
        formulas = read_display(token, stream)
        self._close()
        for formula in formulas:
            self._display(formula)
        if formulas or token != "\\begin" or stream.peek() != "{":
            return
        name = stream.name()
        stream.optional()
        if found := re.fullmatch(r"(?:wrap|sideways)?(figure|table)\*?", name):
            self._float("figure" if found[1] == "figure" else "table", stream.environment(name))
        elif name == "abstract":
            self._abstract(stream.environment(name))
        elif name == "thebibliography":
            self._bibliography(stream.environment(name))
        elif name == "proof":
            self._text += ["Proof", ".", " "]
        elif _NO_TEXT.fullmatch(name):
            stream.environment(name)

    def _close(self) -> None:
        if text := self._spoken(self._text):
            self._draft.paragraphs.append(Paragraph(text, [(0, 0)], self._section))
        self._text = []

    def _abstract(self, tokens: list[str]) -> None:
        abstract = Paragraph(self._spoken(tokens), [(0, 0)], None, "abstract", marker="Abstract")
        self._draft.paragraphs.append(abstract)

    def _heading(self, level: int, stream: Stream) -> None:
        self._close()
        number = ""
        if not stream.accept("*"):
            self._sections[level - 1 :] = [self._sections[level - 1] + 1, 0, 0][: 4 - level]
            parts = [str(count) for count in self._sections[:level]]
            if self._appendix:
                parts[0] = chr(ord("A") + (self._sections[0] - 1) % 26)
            number = ".".join(parts)
            self._latest = ("Section", number)
        stream.optional()
        title = plain_unicode(self._spoken(stream.argument()))
        self._draft.headings.append(Heading(number, title, level, 0, self._appendix))

    def _count(self, kind: str) -> str:
        self._counts[kind] += 1
        return str(self._counts[kind])

    def _display(self, formula: Formula) -> None:
        if len(self._draft.displays) >= limits.DISPLAYS:
            return
        number = formula.tag or (self._count("equation") if formula.numbered else "")
        self.labels |= dict.fromkeys(formula.labels, ("Equation", number))
        numbers = {key: self.labels[key][1] for key in self._keys(formula) if key in self.labels}
        text = "\n".join(to_marked(join(row)) for row in formula.rows)
        after = len(self._draft.paragraphs) - 1 if self._draft.paragraphs else None
        latex = standalone(formula.rows, numbers)
        display = Display(number, text, 0, self._section, after, latex=latex)
        display.latex_origin = "source" if latex else None
        self._draft.displays.append(display)

    @staticmethod
    def _keys(formula: Formula) -> list[str]:
        return re.findall(r"ref\{([^}]*)\}", "".join(map("".join, formula.rows)))

    def _float(self, kind: Literal["figure", "table"], tokens: list[str]) -> None:
        stream, number, own = Stream(tokens), "", []
        while stream:
            token = stream.next()
            if token == "\\begin" and (name := stream.name()).startswith("sub"):
                stream.environment(name)
            elif token == "\\caption":
                stream.optional()
                number, caption = self._count(kind), stream.argument()
                own.append(Caption(kind, number, self._spoken(caption), 0, self._section))
                stream.push([token for token in caption if token != "\\caption"])
            elif token == "\\label":
                self.labels[stream.name()] = (kind.title(), number)
        tabulars = find_tabulars(tokens) if kind == "table" else []
        for printed, tabular in (
            zip(own, tabulars, strict=False) if len(own) == len(tabulars) else ()
        ):
            spoken = ((c, self._spoken(c.tokens)) for c in tabular.cells)
            cells = [
                Cell(
                    plain_unicode(marked), c.row, c.column, c.height, c.width, c.bold, None, marked
                )
                for c, marked in spoken
            ]
            if grid := make_grid(cells, tabular.ruled):
                printed.structure = structure_of([grid])
        self._draft.captions += own

    def _bibliography(self, tokens: list[str]) -> None:
        starts = [index for index, token in enumerate(tokens) if token == "\\bibitem"]
        for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
            stream = Stream(tokens[start + 1 : end])
            stream.optional()
            number = self._count("reference")
            self.labels[stream.name()] = ("", number)
            self._draft.entries.append(
                BibItem(
                    number,
                    plain_unicode(self._spoken(stream.stack[::-1]))[: limits.REFERENCE_CHARACTERS],
                )
            )

    def _spoken(self, tokens: list[str]) -> str:
        """Running text as marked text, with its references and citations filled in."""
        stream, kept = Stream(tokens), []
        while stream:
            token = stream.next()
            if token[0] == "\\" and (_POINTER.fullmatch(token) or _UNSPOKEN.fullmatch(token)):
                stream.accept("*")
                stream.optional()
                stream.optional()
                keys = stream.name().split(",")
                kept.append(self._pointer(token, keys) if _POINTER.fullmatch(token) else "")
            else:
                kept.append(token)
        text = " ".join(to_marked(join(kept), text=True).split())
        for typed, printed in _TYPOGRAPHY:
            text = text.replace(typed, printed)
        return text

    def _pointer(self, command: str, keys: list[str]) -> str:
        targets = [self.labels.get(key.strip(), ("", "?")) for key in keys]
        numbers = ", ".join(number for _, number in targets)
        if command.startswith("\\cite"):
            return f"[{numbers}]"
        if command in ("\\ref", "\\eqref"):
            return numbers if command == "\\ref" else f"({numbers})"
        return f"{targets[0][0]} {numbers}"
