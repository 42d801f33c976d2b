"""Makes marked text plain, and keeps the places of what stands in it."""

from itertools import accumulate
from typing import TYPE_CHECKING

from paperread.model.content import Span
from paperread.model.maths_text import MathsText
from paperread.model.notation import PIN, plain_unicode

if TYPE_CHECKING:
    from paperread.extract.latex.inline import InlineFormulas


def with_maths(marked: str, formulas: "InlineFormulas | None") -> str:
    """Plain text that knows the LaTeX of its maths."""
    found = formulas.find(marked) if formulas and not marked.isascii() else []
    text, spans = made_plain(marked, [Span("maths", *formula) for formula in found])
    return MathsText(text, ((s.start, s.end, s.name) for s in spans)) if spans else text


def made_plain(marked: str, spans: list[Span]) -> tuple[str, list[Span]]:
    if not spans:
        return plain_unicode(marked), []
    places = sorted({place for span in spans for place in (span.start, span.end)})
    marked = marked.replace(PIN, " ")
    pieces = [marked[a:b] for a, b in zip([0, *places], [*places, None], strict=True)]
    pieces = plain_unicode(PIN.join(pieces)).split(PIN)
    moved = dict(zip(places, accumulate(map(len, pieces)), strict=False))
    text = "".join(pieces)
    spans = [span._replace(start=moved[span.start], end=moved[span.end]) for span in spans]
    spans = [s._replace(end=s.start + len(text[s.start : s.end].rstrip())) for s in spans]
    return text, [span for span in spans if span.start < span.end]
