"""A way into a figure or a table, which every front end shows."""

from dataclasses import dataclass

from paperread.model.explanation import Explanation
from paperread.model.maths_text import joined
from paperread.model.outline import Panel, Quote
from paperread.model.steps import StepLine


@dataclass(frozen=True)
class Guide:
    caption: str  # less what its panels hold
    panels: tuple[Panel, ...] = ()  # where they share the caption out among them
    remarks: tuple[str, ...] = ()  # ours: its kind, its axes and curves, or its rows' gaps
    findings: tuple[Quote, ...] = ()  # those that the caption does not hold
    question: str | None = None  # ours
    boxes: tuple[Explanation, ...] = ()  # of a diagram
    terms: tuple[Explanation, ...] = ()

    @property
    def caption_lines(self) -> list[StepLine]:
        panels = (joined([f"({panel.label}) ", panel.text]) for panel in self.panels)
        return [StepLine("quote", text) for text in (self.caption, *panels) if text]

    @property
    def lines(self) -> list[StepLine]:
        """All but the caption and the question."""
        findings = (joined([quote.text, _cited(quote.page)]) for quote in self.findings)
        groups = {
            "How to read it, in paperread's words:": [
                StepLine("item", own) for own in self.remarks
            ],
            "What the authors see in it:": [StepLine("quote", text) for text in findings],
            "Its boxes:": list(map(_entry, self.boxes)),
            "Its terms and symbols:": list(map(_entry, self.terms)),
        }
        return [
            line
            for title, own in groups.items()
            if own
            for line in (StepLine("blank"), StepLine("text", title), *own)
        ]

    @property
    def all_lines(self) -> list[StepLine]:
        asked = [StepLine("blank"), StepLine("text", f"paperread asks: {self.question}")]
        return self.caption_lines + self.lines + (asked if self.question else [])


def with_guide(lines: list[StepLine], guide: Guide) -> list[StepLine]:
    """A step's lines, with the whole guide in place of the short one that notes have."""
    kept = [line for line in lines if line.role != "guide"]
    while kept and kept[-1].kind == "blank":
        kept.pop()
    return kept + guide.lines


def _cited(page: int | None) -> str:
    return f" (p. {page})" if page else ""


def _entry(known: Explanation) -> StepLine:
    page = f", p. {known.page}" if known.page else ""
    return StepLine(
        "item", joined([f"{known.term}: ", known.meaning, f" (from {known.source}{page})"])
    )
