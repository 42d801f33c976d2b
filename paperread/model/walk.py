"""An equation taken apart: its words, its symbols, and an example worked on numbers."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from paperread.model.corrections import Correction, Kind
from paperread.model.tex import to_unicode

Evidence = Literal["reader", "given", "paper", "use", "font", "convention"]  # strongest first
Numbers = Any  # a number, or lists of them. A complex one is a string, such as "1+2j".
_MOST_LINES = 4  # of a plot


def entries_of(value: Numbers) -> list[Any]:
    """Row by row."""
    is_list = isinstance(value, list)
    return [entry for part in value for entry in entries_of(part)] if is_list else [value]


@dataclass(frozen=True)
class WalkSymbol:
    latex: str
    meaning: str | None = None  # in the paper's words, or the reader's
    shape: tuple[int, ...] | None = None  # in the example; () is one number
    paper_shape: str | None = None  # as the paper declares it: "n × d"
    paper_value: float | None = None
    length: float | None = None  # in the example, of a name that stands for a length
    kind: Kind | None = None
    evidence: Evidence | None = None  # for its kind
    usual: str | None = None  # what the field mostly means by it, in our words
    meaning_origin: Literal["paper", "reader"] | None = None


@dataclass(frozen=True)
class WalkSign:
    sign: str
    name: str
    means: str


@dataclass(frozen=True)
class WalkInput:
    latex: str  # the NAME that sets it
    shape: tuple[int, ...]
    value: Numbers
    origin: str  # "given", "paper" or "example"


@dataclass(frozen=True)
class WalkStep:
    latex: str
    shape: tuple[int, ...]
    value: Numbers
    indices: tuple[str, ...] = ()  # the LaTeX of the indices that its first axes run over


@dataclass(frozen=True)
class WalkQuestion:
    """One that can be marked. The answer is a shape, one number, or one of two words."""

    text: str
    kind: str  # "shape", "entry" or "trend"
    answer: tuple[int, ...] | float | str
    working: str
    step: int  # the step that it asks about, to be hidden until it is answered
    around: tuple[str, str] = ("", "")  # the words of `text` before and after that step's formula
    as_shown: float | None = None  # the answer that follows from the numbers as they are printed
    choices: tuple[str, ...] = ()  # of a trend: the word for more, then that for less


@dataclass(frozen=True)
class WalkCurve:
    """The value as one number of the inputs changes, with the others held."""

    latex: str  # of the input
    entry: int | None  # which of its numbers, counted row by row; None if it has only one
    at: float  # that number in the example
    x: tuple[float, ...]
    y: tuple[Numbers, ...]

    @property
    def lines(self) -> list[tuple[float, ...]]:
        """One for each of the value's first entries."""
        return list(zip(*map(entries_of, self.y), strict=True))[:_MOST_LINES]

    @property
    def remark(self) -> str:
        """Says which entries are drawn, if there are several."""
        drawn, held = len(self.lines), len(entries_of(self.y[0]))
        which = "each entry" if drawn == held else f"each of the first {drawn} entries of {held}"
        return f"There is a line for {which}." if held > 1 else ""


@dataclass(frozen=True)
class WalkCourse:
    """Where an update leads when each result is fed back in."""

    latex: str  # of the input that the result becomes
    steps: tuple[int, ...]  # how many were taken, from 0
    values: tuple[Numbers, ...]
    held: tuple[str, ...]  # the LaTeX of the inputs that stay as they are

    @property
    def remark(self) -> str:
        held = f", with {', '.join(map(to_unicode, self.held))} kept the same" if self.held else ""
        return f"Each result is fed back in as {to_unicode(self.latex)}{held}."


class Plotted(NamedTuple):
    """The number along which a curve is asked for."""

    name: str  # of an input, as a reader types it
    entry: int = 0  # counted row by row


class Marking(NamedTuple):
    """Only a right answer ends the question. After any other, the reader is asked again."""

    outcome: Literal["right", "wrong", "unreadable"]
    words: str


@dataclass(frozen=True)
class Walk:
    latex: str | None
    reading: str
    symbols: tuple[WalkSymbol, ...] = ()
    notation: tuple[WalkSign, ...] = ()
    runs: bool = False
    reason: str | None = None  # why it does not run
    inputs: tuple[WalkInput, ...] = ()
    steps: tuple[WalkStep, ...] = ()
    value: Numbers = None
    assumptions: tuple[str, ...] = ()
    code: str | None = None
    question: WalkQuestion | None = None
    parts: int = 1  # how many statements the display has
    corrections: tuple[Correction, ...] = ()  # that would settle an unclear name, or flip a guess
    knob: str | None = None  # the LaTeX of the one input that is obviously worth turning
    curve: WalkCurve | None = None  # where one was asked for
    course: WalkCourse | None = None
    part: int = 1  # which of the statements is worked out
