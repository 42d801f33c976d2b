"""How far the reader is, as the ticks and answers in the notes show."""

import re
from dataclasses import dataclass

from paperread.model.budgets import PASSES
from paperread.notes.document import Document, Step

DECISION = "survey.decision"
DECISIONS = {"read": "Read on", "later": "Keep for later", "dropped": "Drop"}
_SAID = {
    "dropped": re.compile(r"\W*(?:drop|discard|abandon)", re.IGNORECASE),
    "later": re.compile(r"\W*(?:keep\b(?! (?:reading|going|on))|later|postpone)", re.IGNORECASE),
    "read": re.compile(r"\W*(?:read|continue|go on|keep)", re.IGNORECASE),
}


@dataclass(frozen=True)
class PassProgress:
    name: str
    done: int
    total: int


@dataclass(frozen=True)
class Progress:
    passes: tuple[PassProgress, ...]
    decision: str | None  # a key of DECISIONS
    next: Step | None

    @property
    def state(self) -> str:
        """One of model.budgets.STATES. The furthest pass with a tick decides, until it is done."""
        started = [index for index, part in enumerate(self.passes) if part.done]
        if self.decision in ("later", "dropped") and not any(started):
            return self.decision
        if not started:
            return "unread"
        open_passes = (part for part in self.passes[started[-1] :] if part.done < part.total)
        unfinished = next(open_passes, None)
        if unfinished:
            return unfinished.name
        return self.next.pass_name if self.next else "done"

    @property
    def summary(self) -> str:
        """Such as "read 4/19"."""
        state = self.state
        part = next((part for part in self.passes if part.name == state), None)
        return f"{state} {part.done}/{part.total}" if part else state

    @property
    def share(self) -> float:
        """From 0 to 1, each pass counting as a third."""
        return sum(part.done / part.total for part in self.passes if part.total) / len(PASSES)


def progress_of(document: Document) -> Progress:
    passes = tuple(
        PassProgress(name, sum(step.done for step in steps), len(steps))
        for name in PASSES
        for steps in [[step for step in document.steps if step.pass_name == name]]
    )
    block = document.find(DECISION)
    said = document.question(block).answer.splitlines()[::-1] if block else []
    decision = next((name for line in said for name, p in _SAID.items() if p.match(line)), None)
    return Progress(passes, decision, next((s for s in document.steps if not s.done), None))
