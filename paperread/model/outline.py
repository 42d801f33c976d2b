"""What a paper holds, as read from its PDF and its source.

A number is a string as printed, or "" where there is none. Pages count from 1, and are all 0
when only the source could be read. `section` is an index into `Outline.sections`, or None for
what stands before the first heading. Text is the paper's own, as plain Unicode; only fields
named `latex` hold TeX, without math delimiters. A quotation, a caption, a cell or an algorithm's
line that holds maths is a `MathsText`, which knows its LaTeX too.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from paperread.model.corrections import Correction
from paperread.model.drawing import Drawing
from paperread.model.maths_text import joined
from paperread.model.tex import to_unicode

Origin = Literal["paper", "library", "reference", "glossary", "reader"]
LatexOrigin = Literal["source", "page", "reader"]
FigureKind = Literal["plot", "diagram", "picture"]  # the last is any that is not known as another
Role = Literal[
    "introduction", "related", "body", "results", "conclusion", "proof", "references", "back"
]

_WHOSE_LATEX: dict[LatexOrigin | None, str] = {
    "page": "Read from the page by paperread.",
    "reader": "As you typed it in your notes.",
}


@dataclass(frozen=True)
class Quote:
    """A whole sentence of the paper."""

    text: str
    page: int
    section: int | None = None


@dataclass(frozen=True)
class Section:
    number: str
    title: str
    level: int
    page: int
    role: Role = "body"  # "back" is acknowledgments, checklists, statements and the like
    appendix: bool = False
    words: int = 0  # of running text, up to the next heading of any level
    opening: Quote | None = None  # its first sentence
    run_in: bool = False  # its heading opens a paragraph, in a paper that has no others


@dataclass(frozen=True)
class Float:
    """What figures, tables and algorithms share."""

    number: str
    caption: str  # whole, without its "Figure 1:" label
    page: int
    image: str | None = None  # absolute path of a PNG
    mention: Quote | None = None  # the first sentence of the text that refers to it
    mentions: int = 0
    section: int | None = None  # where the text near it mentions it, or else where it stands
    findings: tuple[Quote, ...] = ()  # the sentences that say what it shows, the most telling first


@dataclass(frozen=True)
class Panel:
    label: str  # such as "a" or "left"
    text: str  # its part of the caption, or its own under it


@dataclass(frozen=True)
class Figure(Float):
    kind: FigureKind = "picture"
    panels: tuple[Panel, ...] = ()
    opening: str = ""  # the caption before its first panel, if the panels hold all the rest
    drawing: Drawing = field(default_factory=Drawing)


@dataclass(frozen=True)
class TablePart:
    """Rows that stand under the same heads. Most tables have one part."""

    title: str  # such as "(a) With a larger backbone", or ""
    heads: tuple[tuple[str, ...], ...]  # from the top; as wide as the part
    body: tuple[int, ...]  # its other rows, as indices into the table's
    groups: tuple[str, ...]  # for each of those, the title of its group of rows, or ""
    width: int
    titles: tuple[int, ...] = ()  # the rows of its body that hold only a title or a note


@dataclass(frozen=True)
class Table(Float):
    rows: tuple[tuple[str, ...], ...] | None = None  # a spanning cell is repeated; None if unsure
    header_rows: int = 0
    parts: tuple[TablePart, ...] = ()
    doubt: str | None = None  # why its labels may not be those of the page, or not all of them

    def flat(self, part: TablePart) -> list[list[str]]:
        """One row in which each column's heads are joined, and the body with each title once."""
        heads = [dict.fromkeys(row[column] for row in part.heads) for column in range(part.width)]
        rows, blanks = self.rows or (), [""] * (part.width - 1)
        body = [
            [rows[row][0], *blanks] if row in part.titles else list(rows[row][: part.width])
            for row in part.body
        ]
        return [[joined(filter(None, head), " ") for head in heads], *body]


@dataclass(frozen=True)
class Algorithm(Float):
    lines: tuple[str, ...] = ()  # indented with spaces
    kind: Literal["algorithm", "listing"] = "algorithm"


class TextPlace(NamedTuple):
    """Where something stands in the order of reading."""

    section: int | None = None
    paragraph: int = 0  # counted through the whole paper


class Clarity(IntEnum):
    """How plainly a sentence defines a symbol."""

    DECLARED = 0  # by a formula, with no words: "x ∈ ℝ"
    HINTED = 1  # "N layers", "of size n"
    NAMED = 2  # "the input x"
    STATED = 3  # "let x be the input"


@dataclass(frozen=True)
class Definition:
    """What one sentence says of one symbol."""

    latex: str
    meaning: str | None
    quote: Quote
    place: TextPlace
    clarity: Clarity
    is_range: bool = False  # it is said of all of x_1, …, x_n


@dataclass(frozen=True)
class Value:
    """A value that the paper gives to a symbol, as in "h = 8"."""

    latex: str  # the symbol
    value: str  # as printed: "512", "0.9", "10^-9"
    number: float | None
    quote: Quote
    paragraph: int = 0  # as in a TextPlace
    is_default: bool = False  # the paper says that it holds throughout

    @property
    def place(self) -> TextPlace:
        return TextPlace(self.quote.section, self.paragraph)


@dataclass(frozen=True)
class Symbol:
    latex: str
    definition: Quote | None = None
    values: tuple[Value, ...] = ()  # that of the main set-up, if there is just one
    is_result: bool = False  # the left side of its equation, which says what it is
    meaning: str | None = None  # a short phrase in the paper's words
    letter_meaning: str | None = None  # likewise for its bare letter, if it has none of its own


@dataclass(frozen=True)
class Equation:
    """A display, or a formula that defines a quantity within a sentence, which is its `lead`."""

    number: str
    latex: str | None  # stands alone between $$ and $$; None if it could not be read with certainty
    page: int
    latex_origin: LatexOrigin | None = None
    image: str | None = None  # absolute path of a crop, unless a source gives LaTeX that renders
    lead: Quote | None = None  # the sentence that leads into it
    symbols: tuple[Symbol, ...] = ()
    mentions: int = 0
    section: int | None = None
    nearby: tuple[str, ...] = ()  # the inline LaTeX of the paragraphs beside it, nearest first
    beside: str = ""  # the sentences just before and after it
    formulas_before: int = 0  # how many of the Outline's formulas stand before it
    paragraph: int = 0  # as in a TextPlace: the one that it follows, or stands in
    in_sentence: bool = False

    @property
    def text(self) -> str:
        """Its LaTeX as Unicode, with a line for each row."""
        return to_unicode(self.latex or "")

    @property
    def remark(self) -> str:
        """Says whose word it is, unless it is the authors' own."""
        if not self.latex:
            where = f", on page {self.page}," if self.page else ""
            return f"A formula stands here{where} that paperread could not read with certainty."
        return _WHOSE_LATEX.get(self.latex_origin, "")


@dataclass(frozen=True)
class Acronym:
    short: str
    long: str
    origin: Origin = "paper"
    page: int | None = None  # of its definition, or else of its first use
    section: int | None = None
    detail: str | None = None  # the library paper, the cited work, or the glossary's sentence


@dataclass(frozen=True)
class Usage:
    """An acronym that the paper uses and never spells out."""

    short: str
    first: Quote
    count: int = 1
    reference: int | None = None  # index into `Outline.references`: cited at its first use


@dataclass(frozen=True)
class Reference:
    label: str  # as cited: "12", "Devlin et al., 2019"
    text: str  # the whole entry of the bibliography
    title: str | None = None
    year: int | None = None
    arxiv_id: str | None = None
    doi: str | None = None
    citations: int = 0  # how often the text cites it
    sections: tuple[int, ...] = ()  # where
    weight: float = 0.0  # how much the text leans on it; comparable within one paper
    cited_in: tuple[Quote, ...] = ()


@dataclass(frozen=True)
class Claim:
    kind: Literal["contribution", "result"]
    quote: Quote


@dataclass(frozen=True)
class Proof:
    title: str  # "Proof of Theorem 2"
    page: int
    section: int | None = None


# Code is the authors' "own" only where they say so. A user of Hugging Face "added" a link.
CodeKind = Literal["own", "mentioned", "added"]
WHOSE_CODE: dict[CodeKind, str] = {
    "own": "the authors' own",
    "mentioned": "mentioned, and perhaps someone else's",
    "added": "added by a user",
}


@dataclass(frozen=True)
class CodeLink:
    url: str
    page: int
    kind: CodeKind


@dataclass(frozen=True)
class Outline:
    pages: int | None = None
    abstract: str | None = None
    sections: tuple[Section, ...] = ()
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    equations: tuple[Equation, ...] = ()  # the displays, and then those in sentences
    values: tuple[Value, ...] = ()
    acronyms: tuple[Acronym, ...] = ()
    unexplained: tuple[Usage, ...] = ()
    claims: tuple[Claim, ...] = ()
    proofs: tuple[Proof, ...] = ()
    code: tuple[CodeLink, ...] = ()
    references: tuple[Reference, ...] = ()
    warnings: tuple[str, ...] = ()  # what could not be read, one line each
    symbols: tuple[Symbol, ...] = ()  # those that the text defines outright, in or out of equations
    words: int = 0  # of running text outside every section
    algorithms: tuple[Algorithm, ...] = ()
    method_figure: int | None = None  # index into `figures`: the one that the method rests on
    main_result: Quote | None = None  # with its number
    problem: tuple[Quote, ...] = ()  # what the authors set out to mend
    idea: tuple[Quote, ...] = ()  # what they do about it
    own_names: tuple[str, ...] = ()  # that they give to their own method
    formulas: tuple[str, ...] = ()  # the inline LaTeX of the running text, in reading order
    definitions: tuple[Definition, ...] = ()  # all of them, of which a place has its nearest
    corrections: tuple[Correction, ...] = ()  # the reader's; a later one outranks an earlier
    long_names: tuple[str, ...] = ()  # the runs of italic letters that are one symbol, such as 𝑝𝑜𝑠

    @property
    def displays(self) -> tuple[Equation, ...]:
        """Each has the same index here as in `equations`."""
        return tuple(equation for equation in self.equations if not equation.in_sentence)

    def is_in_appendix(self, section: int | None) -> bool:
        """Or anywhere else after the references."""
        own = None if section is None else self.sections[section]
        return own is not None and (own.appendix or own.role == "references")

    @property
    def run_ins(self) -> tuple[Section, ...]:
        return tuple(section for section in self.sections if section.run_in)
