"""Says in our words how a figure is read, and asks what sends the eye to its point."""

import re
from collections.abc import Iterator, Sequence

from paperread.actions.study.understanding.guides.phrases import listed, quoted, which_is_better
from paperread.model.drawing import Curve, Drawing, Flow, PlotAxis, Scale
from paperread.model.metrics import is_lower_better_on_axis
from paperread.model.outline import Figure, FigureKind
from paperread.model.own_work import own_among

_MOST_AXES, _MOST_CURVES, _MOST_PANELS = 4, 10, 6
_MOSTLY_BITMAP = 0.5
_LONGEST_CLAIM = 150  # characters, that a question repeats
_SCALES: dict[Scale | None, str] = {
    "linear": "linear",
    "log": "log scale: equal steps multiply",
    "uneven": "its values are not spaced to scale",
}
_IN_GENERAL: dict[FigureKind, str] = {
    "plot": "Read the titles and scales of its axes first, then its legend, and last where the "
    "curves or bars differ most.",
    "diagram": "Find where the input enters, and follow it to the output.",
    "picture": "If it has axes, read their titles first. Then see what changes from one part to "
    "the next.",
}
_OF_ITS_TITLE: dict[FigureKind, str] = {
    "plot": "In {}, where is the largest difference to be seen?",
    "diagram": "Follow one input through {}: what is done to it, and in which order?",
}
_STARTS: dict[Flow, str] = {"up": "bottom", "down": "top", "left": "right", "right": "left"}
_INPUT = re.compile(r"(?i)inputs?(?: \w+){0,2}")
_IN_WORDS = re.compile(r"(?=.*[A-Za-z]{4})[A-Za-z][A-Za-z &/-]{1,40}")
_OF_PROGRESS = re.compile(
    r"(?i)\b(?:iter|epoch|step|update|episode|round|frame|time|second|minute|hour|day|pass)"
)
_ABOUT_SPEED = re.compile(r"(?i)\b(?:faster|slower|converg|early|initial|at first)")
_POINTER = re.compile(r"(?i) ?\((?:see )?fig[^()]*(?:\(\w+\))?\)|^\(\w+\):? ")
_LEAD_IN = re.compile(r"(?i)^.*?\b(?:see|seen|observed?|find|found|shows?|note) that,? ")


def remarks_on(figure: Figure, own_names: Sequence[str]) -> Iterator[str]:
    drawing = figure.drawing
    if drawing.axes:
        yield "It is a plot."
        yield from _about_axes(drawing.axes, figure.caption)
        yield from _about_legend(drawing.legend, own_names)
    elif figure.kind == "diagram" and (start := _where_to_start(drawing)):
        yield f"It is a diagram. {start}"
    else:
        yield f"{_what_it_is(figure)} {_IN_GENERAL[figure.kind]}".strip()
    if figure.panels and figure.opening == figure.caption:
        panels = (f"({panel.label}) {quoted(panel.text)}" for panel in figure.panels)
        yield f"Its panels are {listed(panels, _MOST_PANELS)}."


def question_on(figure: Figure, own_names: Sequence[str]) -> str | None:
    """None where nothing is known that would make it a question about this figure."""
    drawing = figure.drawing
    across, upwards = (_titles(drawing.axes, direction) for direction in "xy")
    finding = figure.findings[0].text if figure.findings else ""
    if len(upwards) == 1 and len(pair := _compared(drawing.legend, finding, own_names)) == 2:
        where = _where_to_look(across[0], finding) if len(across) == 1 else ""
        way = "lower" if is_lower_better_on_axis(upwards[0]) else "higher"
        first, second = map(_named, pair)
        return f"Find {first} and {second}{where}: which is {way}, and is that so everywhere?"
    boxes = [box for box in drawing.boxes if _IN_WORDS.fullmatch(box)]
    if figure.kind == "diagram" and drawing.flow and len(boxes) > 1:
        first, last = quoted(boxes[0]), quoted(boxes[-1])
        return (
            f"Trace the arrows through {first} and {last}: what goes into each, and what comes out?"
        )
    claims = (_LEAD_IN.sub("", _POINTER.sub("", own.text)).rstrip(".") for own in figure.findings)
    claim = next((own for own in claims if len(own) <= _LONGEST_CLAIM), None)
    if claim and (figure.kind == "plot" or (figure.kind == "picture" and claim in figure.caption)):
        return f"Can you see this in it, and where: “{claim}”?"
    if across and upwards:
        x, y = quoted(across[0]), quoted(upwards[0])
        return f"Go from left to right along {x}: where does {y} change most?"
    first_panel = figure.panels[0].text if figure.panels else ""
    title = (figure.opening or first_panel).partition(". ")[0].rstrip(".:")
    asked = _OF_ITS_TITLE.get(figure.kind) if title else None
    return asked and asked.format(quoted(title))


def _where_to_look(across: str, finding: str) -> str:
    if not _OF_PROGRESS.search(across):
        return f" along {quoted(across)}"
    when = "early" if _ABOUT_SPEED.search(finding) else "late"
    return f" {when} in {quoted(across)}"


def _what_it_is(figure: Figure) -> str:
    drawing = figure.drawing
    kind = "" if figure.kind == "picture" else f"It seems to be a {figure.kind}."
    if not figure.image:
        return f"{kind} Its picture was not found, so see it in the PDF."
    if drawing.bitmap_share > _MOSTLY_BITMAP:
        return f"{kind} Most of it is a bitmap, which paperread cannot read."
    return kind if drawing.labels else f"{kind} Its words could not be read."


def _titles(axes: Sequence[PlotAxis], direction: str) -> list[str]:
    return list(
        dict.fromkeys(own.title for own in axes if own.title and own.direction == direction)
    )


def _about_axes(axes: Sequence[PlotAxis], caption: str) -> Iterator[str]:
    for direction, lead in (("x", "Across"), ("y", "Up")):
        own = [axis for axis in axes if axis.direction == direction]
        said = caption if direction == "y" and len(own) == 1 else ""
        phrases = [
            _about_axis(axis, _way(axis, axes, said))
            for axis in own
            if axis.title or axis.scale == "log"
        ]
        if phrases:
            yield f"{lead}: {listed(phrases, _MOST_AXES)}."


def _way(axis: PlotAxis, axes: Sequence[PlotAxis], caption: str) -> bool | None:
    """Whether lower is better. Neither is, where a measure is set against its own estimate."""
    measures = {title.lower().split()[-1] for title in _titles(axes, "x") if title.strip()}
    if axis.direction == "x" or measures & set((axis.title or "").lower().split()[-1:]):
        return None
    return is_lower_better_on_axis(axis.title or "", caption)


def _about_axis(axis: PlotAxis, way: bool | None) -> str:
    facts = [_SCALES.get(axis.scale), None if way is None else which_is_better(way)]
    name, told = (
        quoted(axis.title) if axis.title else "an axis whose title was not read",
        "; ".join(filter(None, facts)),
    )
    return f"{name} ({told})" if told else name


def _about_legend(legend: Sequence[Curve], own_names: Sequence[str]) -> Iterator[str]:
    if legend:
        yield f"The legend has {listed(map(_named, legend), _MOST_CURVES)}."
    looks = [curve.look for curve in legend if curve.look]
    if len(set(looks)) < len(looks):
        yield "Some share a colour, so tell those apart by their marks, shades or panels."
    own = own_among((curve.name for curve in legend), own_names)
    if own and len(own) == len(legend):
        yield "By their names, all are the authors' own."
    elif own:
        yield f"By name, the authors' own: {listed(map(quoted, own), _MOST_CURVES)}."


def _named(curve: Curve) -> str:
    return f"{quoted(curve.name)} ({curve.look})" if curve.look else quoted(curve.name)


def _compared(legend: Sequence[Curve], finding: str, own_names: Sequence[str]) -> list[Curve]:
    """The two that the finding names, else the authors' own and another, else the first two."""
    places = {
        curve: found.start()
        for curve in legend
        if (found := re.search(rf"(?i)(?<![\w-]){re.escape(curve.name)}(?![\w-])", finding))
    }
    named = sorted(places, key=places.__getitem__)
    own = own_among((curve.name for curve in legend), own_names)
    ours = [curve for curve in (*named, *legend) if curve.name in own]
    others = [curve for curve in (*named, *legend) if curve.name not in own]
    if len(named) < 2 and ours and others:
        return [ours[0], others[0]]
    return list(dict.fromkeys([*named, *legend]))[:2]


def _where_to_start(drawing: Drawing) -> str | None:
    entry = next((label for label in drawing.labels if _INPUT.fullmatch(label)), None)
    if drawing.flow:
        start = quoted(entry) if entry else f"the {_STARTS[drawing.flow]}"
        return f"Most of its arrows point {drawing.flow}, so start at {start}."
    return f"Start at {quoted(entry)}." if entry else None
