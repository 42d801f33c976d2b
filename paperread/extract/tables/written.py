"""Finds the tabulars among the tokens of a source, and splits them into cells."""

import re
from dataclasses import dataclass, field

from paperread.extract import limits
from paperread.extract.latex.standalone import rows_of
from paperread.model.tex.tokens import Stream, split

# How many arguments each takes before its contents.
_ENVIRONMENTS = {
    **dict.fromkeys(("tabular", "longtable", "NiceTabular", "tabu", "supertabular", "tblr"), 1),
    **dict.fromkeys(("tabular*", "tabularx", "tabulary", "xltabular"), 2),
}
_RULES = frozenset(
    "\\" + name
    for name in "hline toprule midrule bottomrule Xhline specialrule shline hdashline".split()
)
# How many arguments of each command print nothing.
_UNPRINTED = {
    "\\" + name: count
    for count, names in enumerate((
        "hline toprule midrule bottomrule shline hdashline addlinespace makecell shortstack thead"
        " endhead endfirsthead endfoot endlastfoot centering arraybackslash raggedright",
        "cline cmidrule cdashline hhline Xhline rowcolor cellcolor arrayrulecolor noalign vspace"
        " hspace rotatebox label phantom hphantom vphantom footnote"
        " caption adjustbox",
        "rule setlength Xcline",
        "specialrule",
    ))
    for name in names.split()
}  # fmt: skip
_BOLD = frozenset(("\\textbf", "\\bf", "\\bfseries", "\\mathbf", "\\boldsymbol", "\\boldmath"))
_SILENT = re.compile(
    r"[\s{}$~]*|\\([ ,;!\\]|q?quad|bf|it|rm|sc|small|tiny|\w+size|text(bf|it|sc|tt|rm)?"
    r"|mbox|xspace)"
)
_WIDEST_SPAN = 100


@dataclass
class WrittenCell:
    tokens: list[str]
    row: int
    column: int
    height: int = 1
    width: int = 1

    @property
    def bold(self) -> bool:
        return not _BOLD.isdisjoint(self.tokens)


@dataclass
class Tabular:
    cells: list[WrittenCell] = field(default_factory=list)  # those that print something, in order
    ruled: set[int] = field(default_factory=set)  # the rows with a rule above


def find_tabulars(tokens: list[str]) -> list[Tabular]:
    found, end = [], 0
    for index in [index for index, token in enumerate(tokens) if token == "\\begin"]:
        name = "".join(tokens[index + 2 : index + 4]).removesuffix("}")
        if index >= end and name in _ENVIRONMENTS:
            stream = Stream(tokens[index + 1 : index + limits.TABLE_TOKENS])
            size = len(stream.stack)
            found.append(_tabular(_contents(stream)))
            end = index + size - len(stream.stack)
    return [tabular for tabular in found if tabular.cells]


def _contents(stream: Stream) -> list[str]:
    """Of the environment whose name comes next."""
    name = stream.name()
    for _ in range(_ENVIRONMENTS.get(name, 0)):
        stream.optional()
        stream.argument()
    return stream.environment(name)


def _tabular(tokens: list[str]) -> Tabular:
    tabular = Tabular()
    rows = rows_of(["\\\\" if token == "\\tabularnewline" else token for token in tokens])
    for row, written in enumerate(rows):
        if not _RULES.isdisjoint(written):
            tabular.ruled.add(row)
        column = 0
        for part in split(written, "&"):
            cell = WrittenCell(part, row, column)
            if any(token[0] == "\\" for token in part):
                _strip(cell)
            column += cell.width
            if not all(map(_SILENT.fullmatch, cell.tokens)):
                tabular.cells.append(cell)
    del tabular.cells[limits.TABLE_CELLS :]
    # Authors give \multirow too many rows, to move its text down.
    starts = {(cell.row, cell.column) for cell in tabular.cells}
    for cell in tabular.cells:
        below = range(cell.row + 1, cell.row + cell.height)
        blocked = (row for row in below if (row, cell.column) in starts or row >= len(rows))
        cell.height = next(blocked, cell.row + cell.height) - cell.row
    return tabular


def _strip(cell: WrittenCell) -> None:
    """Take its spans, and leave only what it prints."""
    stream, cell.tokens = Stream(cell.tokens), []
    while stream:
        token = stream.next()
        if token == "\\multicolumn":
            cell.width = max(_count(stream), 1)
            stream.argument()
        elif token in ("\\multirow", "\\multirowcell"):
            stream.optional()
            count = _count(stream)
            stream.optional()
            if token == "\\multirow":
                stream.argument()
                stream.optional()
            cell.height = min(abs(count) or 1, cell.row + 1 if count < 0 else _WIDEST_SPAN)
            cell.row -= cell.height - 1 if count < 0 else 0
        elif token == "\\begin":
            stream.push([" " if inner == "&" else inner for inner in _contents(stream)])
        elif token in _UNPRINTED:
            stream.accept("*")
            stream.optional()
            if token == "\\cmidrule" and stream.accept("("):
                stream.until(")")
            for _ in range(_UNPRINTED[token]):
                stream.argument()
        else:
            cell.tokens.append(" " if token in ("\\\\", "\\newline") else token)


def _count(stream: Stream) -> int:
    number = re.match(r"-?\d{1,9}", stream.name())
    return min(int(number[0]), _WIDEST_SPAN) if number else 1
