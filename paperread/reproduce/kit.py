"""A kit: starter code, a worked answer, checks and hints for one paper. See docs/kits.md."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from paperread.model.explanation import TeachingNote


@dataclass(frozen=True)
class Place:
    """Where a step stands in one paper."""

    page: int | None = None
    equations: tuple[str, ...] = ()
    find: tuple[str, ...] = ()  # text by which to know its unnumbered equations on that page
    label: str = ""  # "Algorithm 1", for what is not a numbered equation


@dataclass(frozen=True)
class Case:
    """Code that must give the same with the reader's functions as with the worked answer's."""

    about: str
    call: str
    advice: str = ""  # for a wrong result that no mistake explains
    on_error: str = ""  # for an exception


@dataclass(frozen=True)
class AnswerEdit:
    """A change to the worked answer: a classic mistake, or another way to be right."""

    old: str
    new: str
    says: str = ""

    def apply(self, answer: str) -> str:
        return answer.replace(self.old, self.new)


@dataclass(frozen=True)
class KitStep:
    name: str  # of the function or class to write
    title: str
    cases: tuple[Case, ...] = ()
    hints: tuple[str, ...] = ()
    mistakes: tuple[AnswerEdit, ...] = ()
    alternatives: tuple[AnswerEdit, ...] = ()
    returns: tuple[str, ...] = ()  # what to call the parts of a tuple
    tolerance: float = 1e-5
    squeeze: bool = False
    places: Mapping[str, Place] = field(default_factory=dict)
    praise: str = ""  # what to say once it is right


@dataclass(frozen=True)
class Picture:
    """A heat map to draw with the reader's code, once the step `after` is right."""

    after: str
    title: str
    call: str
    labels: tuple[str, ...]
    caption: str = ""


@dataclass(frozen=True)
class Kit:
    folder: Path
    title: str
    steps: tuple[KitStep, ...]
    starter: str
    answer: str
    helpers: str = ""
    pictures: tuple[Picture, ...] = ()  # of those that are earned, the last is drawn
    notes: Mapping[str, tuple[TeachingNote, ...]] = field(default_factory=dict)  # by paper
