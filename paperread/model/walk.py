"""An equation taken apart: its words, its symbols, and an example worked on numbers."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from paperread.model.corrections import Correction, Kind

Evidence = Literal["reader", "given", "paper", "use", "font", "convention"]  # strongest first
Numbers = Any  # a number, or lists of them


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
    """One that can be marked. The answer is a shape, or one number."""

    text: str
    kind: str  # "shape" or "entry"
    answer: tuple[int, ...] | float
    working: str
    step: int  # the step that it asks about, to be hidden until it is answered
    around: tuple[str, str] = ("", "")  # the words of `text` before and after that step's formula
    as_shown: float | None = None  # the answer that follows from the numbers as they are printed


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
