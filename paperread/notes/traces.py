"""What became of each highlight and tick, as lines to be remembered among the notes' fingerprints.

Those are only ever added to, so they merge without loss. The notes cannot tell: git brings a
deleted line back if the other machine changed the one beside it.
"""

from collections.abc import Iterator, Set
from itertools import count

from paperread.model.highlight import Highlight
from paperread.notes.authorship import fingerprint
from paperread.notes.document import Document
from paperread.notes.highlights import RemovedHighlight, highlights_in, name_of
from paperread.notes.receipts import START, receipts_in


class Traces:
    def __init__(self, document: Document, written: Set[str]) -> None:
        self._start = receipts_in(document).get(START, 0)  # notes begun anew have others
        self._written = written

    def has(self, trace: str) -> bool:
        return fingerprint(trace) in self._written

    def of_taking(self, highlight: Highlight) -> tuple[str, str]:
        """That a PDF's highlight was taken into the notes, and that its comment was."""
        return self._name(highlight), f"{self._name(highlight)}: {highlight.comment}"

    def of_removal(self, highlight: Highlight) -> tuple[str, str]:
        """That it was removed, and with which comment."""
        removal = f"{self._name(highlight)} removed {self._returns(highlight)}"
        return removal, f"{removal}: {highlight.comment}"

    def of_keeping(self, highlight: Highlight) -> list[str]:
        """That it was kept again, if it had been removed."""
        is_removed = self.has(self.of_removal(highlight)[0])
        return [f"{self._name(highlight)} back {self._returns(highlight)}"] if is_removed else []

    def mark_for(self, step_id: str) -> str:
        """For a box that only one of two versions ticks: none if that tick was taken back."""
        return " " if self.has(self._of_box(step_id, "unticked")) else "x"

    def of_boxes(self, document: Document, unticked: Set[str]) -> Iterator[str]:
        """That these steps were unticked, and that any which once was has a tick again."""
        for step in document.steps:
            if step.done and self.has(self._of_box(step.id, "unticked")):
                yield self._of_box(step.id, "ticked")
            elif not step.done and step.id in unticked:
                yield self._of_box(step.id, "unticked")

    def without_removed(self, document: Document) -> Document:
        for highlight in highlights_in(document):
            if all(map(self.has, self.of_removal(highlight))):
                document = Document("".join(RemovedHighlight(highlight).apply(document)))
        return document

    def _of_box(self, step_id: str, event: str) -> str:
        name = f"{self._start} {step_id}"
        returns = next(n for n in count() if not self.has(f"{name} ticked {n}"))
        return f"{name} {event} {returns}"

    def _returns(self, highlight: Highlight) -> int:
        return next(n for n in count() if not self.has(f"{self._name(highlight)} back {n}"))

    def _name(self, highlight: Highlight) -> str:
        return f"{self._start} {name_of(highlight)}"
