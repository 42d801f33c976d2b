"""Words the replies to an assistant, and keeps each to a size that it can take in."""

import io
import re
from pathlib import Path

from paperread.actions.manage.find import FoundPaper, place_of
from paperread.errors import (
    AmbiguousError,
    NotHeldError,
    PaperreadError,
    PartlyDoneError,
    UsageError,
)
from paperread.model.equation_labels import labels_of
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.model.text import printable, shorten

LONGEST_REPLY = 16_000  # characters
PART = 15_000
_LONGEST_CAPTION, _LONGEST_ABSTRACT = 160, 500
_LONGEST_SIDE = 1200  # pixels
_PAGE_MARK = re.compile(r"<!-- page \d+ -->")


def bounded(text: str) -> str:
    notice = "\n(The reply was cut here. Ask for less.)"
    is_too_long = len(text) > LONGEST_REPLY
    return printable(text[: LONGEST_REPLY - len(notice)] + notice if is_too_long else text)


def one_part(text: str, part: int) -> str:
    """A long text is cut at line ends. A later part begins with the page that it is on."""
    parts = re.findall(rf"(?s).{{1,{PART}}}(?:\n|\Z)|.{{{PART}}}", text) or [""]
    if not 1 <= part <= len(parts):
        raise UsageError(f"There is no part {part}. Ask for one from 1 to {len(parts)}.")
    page = _PAGE_MARK.findall("".join(parts[: part - 1]))[-1:]
    more = f"(This is part {part} of {len(parts)}. Ask for another with `part`.)"
    return "\n".join([*page, parts[part - 1], *([more] if parts[1:] else [])])


def paper_card(paper: Paper) -> str:
    facts = " · ".join(filter(None, [paper.byline, *paper.facts, paper.key]))
    return f"{paper.title}\n{facts}\n{shorten(paper.abstract or '', _LONGEST_ABSTRACT)}".strip()


def hit(found: FoundPaper) -> str:
    named = f"{found.paper.key} ({found.paper.title})"
    hits = filter(None, (found.hit, found.hit.in_paper))
    return "\n".join(f"{named}, {place_of(one)}: {one.words}" for one in hits)


def contents(paper: Paper, outline: Outline) -> str:
    lines = [paper_card(paper), ""]
    lines += [f"{'  ' * (s.level - 1)}{s.number} {s.title} (p. {s.page})" for s in outline.sections]
    floats = {"Figure": outline.figures, "Table": outline.tables, "Algorithm": outline.algorithms}
    for kind, things in floats.items():
        lines += [
            f"{kind} {t.number} (p. {t.page}): {shorten(t.caption, _LONGEST_CAPTION)}"
            for t in things
        ]
    lines += [
        f"Equation {label} (p. {e.page}): {shorten(e.latex or '', _LONGEST_CAPTION)}"
        + (f" (latex_origin: {e.latex_origin})" if e.latex else e.remark)
        for label, e in zip(labels_of(outline), outline.equations, strict=True)
    ]
    return "\n".join(lines)


def picture(path: Path) -> bytes:
    from PIL import Image

    output = io.BytesIO()
    with Image.open(path) as image:
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        image.save(output, "PNG")
    return output.getvalue()


def whereabouts(home: Path) -> str:
    """For a reply that would surprise a user who has another library in mind."""
    return f"The library is at {home}."


def failure(error: PaperreadError, home: Path) -> str:
    causes = error.failures if isinstance(error, PartlyDoneError) else [error]
    is_missing = any(isinstance(cause, NotHeldError) for cause in causes)
    lines = [str(error), *([whereabouts(home)] if is_missing else [])]
    if isinstance(error, AmbiguousError) and error.candidates:
        lines += ["Give the id of one of these:", *(f"{p.id}: {p.title}" for p in error.candidates)]
    elif error.remedy:
        lines.append(f"{error.remedy.purpose} with {error.remedy.action}.")
    return bounded("\n".join(lines))
