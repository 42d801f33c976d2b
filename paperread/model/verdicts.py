"""What a run of the reader's code found."""

import shlex
from dataclasses import dataclass
from typing import Literal

from paperread.model.corrections import Correction

Status = Literal["not_started", "wrong", "unchecked", "right"]


@dataclass(frozen=True)
class Verdict:
    """On one step. A failure outside any step is a verdict with no name."""

    name: str
    status: Status
    message: str = ""
    case: str = ""  # what was being tried
    line: int | None = None
    printed: str = ""  # the start of what the reader's code printed
    has_check: bool = True
    stopped: bool = False  # it ran out of time or took Python down
    timed_out: bool = False
    correction: Correction | None = None  # of the paper's notation, by which it would be right

    @property
    def advised(self) -> str:
        """The message, with what can be done about it in a terminal."""
        if self.timed_out:
            return f"{self.message} Or allow more time with --timeout."
        if (other := self.correction) and other.kind:
            command = shlex.join(["paperread", "explain", other.latex, "--is", other.kind])
            return f"{self.message} If the paper means that one, say so with: {command}"
        return self.message


@dataclass(frozen=True)
class HeatMap:
    title: str
    labels: tuple[str, ...]
    values: tuple[tuple[float, ...], ...]
    caption: str = ""

    @property
    def printed(self) -> list[list[str]]:
        """Each value as it is printed."""
        return [[f"{value:.2f}" for value in row] for row in self.values]

    @property
    def strengths(self) -> list[list[float]]:
        """Each value's place on a scale from 0 to 1."""
        low = min(0.0, *(min(row) for row in self.values))
        span = max(max(row) for row in self.values) - low or 1.0
        return [[(value - low) / span for value in row] for row in self.values]


@dataclass(frozen=True)
class CheckRun:
    verdicts: tuple[Verdict, ...] = ()
    problems: tuple[Verdict, ...] = ()
    heat_map: HeatMap | None = None
    method: str | None = (
        None  # what the last step printed, once the functions that it joins are right
    )

    @property
    def passed(self) -> bool:
        """All that has a check is right, nothing fails, and something was checked."""
        return (
            not self.problems
            and any(verdict.status == "right" for verdict in self.verdicts)
            and all(
                verdict.status == "right" or not (verdict.has_check or verdict.status == "wrong")
                for verdict in self.verdicts
            )
        )
