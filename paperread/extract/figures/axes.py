"""Finds a plot's axes: numbers in a line, whose places follow their values, and a title beyond.

Each side of a plot is turned to lie along its bottom, so that one rule serves them all.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from paperread.extract.figures.pieces import (
    DOWNWARDS,
    SUBCAPTION,
    UPRIGHT,
    UPWARDS,
    FigureLabel,
    height,
    laid_down,
    mirrored,
    width,
)
from paperread.extract.pdf.page import Box, centre, overlap, union
from paperread.model.drawing import PlotAxis, Scale

_TICK = re.compile(
    r"\$?(?P<digits>-?(?:\d{1,3}(?:,\d{3})+|\d*\.?\d+\.?)(?:[eE][-+]?\d{1,2})?)"
    r" ?(?P<unit>[kKMBGT]?)[%×x°]?"
)
_POWER = re.compile(r"(?:(?P<times>\d\.?\d*) ?[×·x] ?)?(?P<base>10|2)(?P<power>⁻?[⁰¹²³⁴-⁹]{1,2})")
_MULTIPLIER = re.compile(r"[×·x] ?10\S*")
_UNITS = {"": 1.0, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "G": 1e9, "T": 1e12}
_FEWEST_TICKS = 3
_IN_LINE_EM = 0.4
_LONGEST_STEP_RATIO = 3.5  # of the step before, within one axis
_MISFIT_RATIO = 0.04  # of an axis's length, by which a number may stand off its place
_TO_TITLE_EM = 2.6
_OFF_CENTRE_RATIO = 0.25  # of an axis's length, for its title
_TITLE_SIZE_RATIO = 0.9  # the least, of its numbers' size
_NEXT_LINE_EM = 0.35  # between two lines of a title
_TO_COLOUR_BAR_EM = 1.5
_COLOUR_BAR_RATIO = 0.2  # the widest, of its length


class _Side(NamedTuple):
    direction: Literal["x", "y"]
    turned: Callable[[Box], Box]
    angles: tuple[int, ...]  # in which its title may run
    needs_title: bool = False


_SIDES = (
    _Side("x", lambda box: box, (UPRIGHT,)),
    _Side("y", laid_down, (UPWARDS,)),
    _Side("y", lambda box: laid_down(mirrored(box)), (UPWARDS, DOWNWARDS), needs_title=True),
)


class _Tick(NamedTuple):
    value: float
    box: Box  # as its side is turned
    label: FigureLabel


class FoundAxis(NamedTuple):
    axis: PlotAxis
    ticks: list[FigureLabel]
    title: list[FigureLabel]


def find_axes(
    labels: Sequence[FigureLabel], others: Sequence[FigureLabel], fills: list[Box]
) -> list[FoundAxis]:
    """`others` are the labels that can be no title, and `fills` what may be a bar of colours."""
    numbers = [(value, own) for own in labels if (value := value_of(own.text)) is not None]
    words = [own for own in labels if _may_be_title(own) and own not in others]
    found: list[FoundAxis] = []
    for side in _SIDES:
        taken = {label.box.order for own in found for label in own.title}
        used = {label for own in found for label in own.ticks}
        ticks = [
            _Tick(value, side.turned(own.box), own) for value, own in numbers if own not in used
        ]
        titles = [
            own._replace(box=side.turned(own.box))
            for own in words
            if own.angle in side.angles and not (side.needs_title and own.box.order in taken)
        ]
        for line in _in_lines(ticks):
            runs = [run for run in _runs(line) if not _has_bar(run, map(side.turned, fills))]
            for run in runs:
                title = _title(run, titles) or _title([t for own in runs for t in own], titles)
                scale = _scale(run)
                signs = bool(title), scale in ("linear", "log")
                is_doubtful = side.direction == "x" and not scale
                if not is_doubtful and (all(signs) if side.needs_title else any(signs)):
                    axis = PlotAxis(side.direction, _worded(title, side), scale)
                    found.append(FoundAxis(axis, [tick.label for tick in run], title))
    found.sort(key=lambda own: (own.axis.direction, own.ticks[0].box.order))
    return [_without_heading(own, found) for own in found]


def value_of(text: str) -> float | None:
    if power := _POWER.fullmatch(text):
        raised = int(unicodedata.normalize("NFKC", power["power"]).replace("−", "-"))
        return float(power["times"] or 1) * math.pow(int(power["base"]), raised)
    tick = _TICK.fullmatch(re.sub("[−–] ?", "-", text))
    return float(tick["digits"].replace(",", "")) * _UNITS[tick["unit"]] if tick else None


def _may_be_title(label: FigureLabel) -> bool:
    is_number = value_of(label.text) is not None or _MULTIPLIER.fullmatch(label.text)
    return not is_number and any(map(str.isalpha, label.text))


def _in_lines(ticks: list[_Tick]) -> Iterator[list[_Tick]]:
    """Those that begin at one distance from the plot, in their order along it."""
    line: list[_Tick] = []
    for tick in sorted(ticks, key=lambda tick: tick.box.top):
        if line and tick.box.top - line[-1].box.top > _IN_LINE_EM * tick.label.size:
            yield sorted(line, key=lambda tick: tick.box.x0)
            line = []
        line.append(tick)
    yield sorted(line, key=lambda tick: tick.box.x0)


def _runs(line: list[_Tick]) -> list[list[_Tick]]:
    """One for each panel: its values go one way."""
    runs: list[list[_Tick]] = []
    for tick in _with_signs(line):
        if runs and _goes_on(runs[-1], tick):
            runs[-1].append(tick)
        elif runs and len(runs[-1]) == 2 and _goes_on(runs[-1][1:], tick):
            runs.append([runs[-1][1], tick])
        else:
            runs.append([tick])
    return [run for run in runs if len(run) > 1]


def _with_signs(line: list[_Tick]) -> list[_Tick]:
    """What was not read beside a number, or in its power, is its minus sign."""

    def signed(tick: _Tick) -> _Tick:
        is_power = _POWER.fullmatch(tick.label.text)
        return tick._replace(value=1 / tick.value if is_power and tick.value else -tick.value)

    if not any(tick.label.is_whole for tick in line):
        return line
    return [tick if tick.label.is_whole else signed(tick) for tick in line]


def _goes_on(run: list[_Tick], tick: _Tick) -> bool:
    last = run[-1]
    if tick.value == last.value or abs(tick.label.size - last.label.size) > 1:
        return False
    if len(run) == 1:
        return True
    step, before = centre(tick.box) - centre(last.box), centre(last.box) - centre(run[-2].box)
    is_near = before / _LONGEST_STEP_RATIO < step < before * _LONGEST_STEP_RATIO
    return is_near and (tick.value > last.value) == (last.value > run[-2].value)


def _are_powers(run: list[_Tick]) -> bool:
    powers = [_POWER.fullmatch(tick.label.text) for tick in run]
    return all(power and not power["times"] for power in powers)


def _scale(run: list[_Tick]) -> Scale | None:
    if len(run) < _FEWEST_TICKS:
        return "log" if _are_powers(run) else None
    places, values = [centre(tick.box) for tick in run], [tick.value for tick in run]
    misfits: dict[Scale, float] = {"linear": _misfit(places, values)}
    if min(values) > 0:
        misfits["log"] = _misfit(places, [math.log(value) for value in values])
    best = min(misfits, key=misfits.__getitem__)
    if misfits[best] < _MISFIT_RATIO / math.sqrt(len(run)):
        return best
    is_stepped = _misfit(places, range(len(run))) < _MISFIT_RATIO / len(run)
    return "uneven" if is_stepped and misfits["linear"] > 2 * _MISFIT_RATIO else None


def _misfit(places: Sequence[float], values: Sequence[float]) -> float:
    """How far any place is from where its value would put it, as a share of the whole length."""
    length, extent = places[-1] - places[0], values[-1] - values[0]
    if not length or not extent:
        return math.inf
    return max(
        abs((place - places[0]) / length - (value - values[0]) / extent)
        for place, value in zip(places, values, strict=True)
    )


def _has_bar(run: list[_Tick], fills: Iterator[Box]) -> bool:
    """Whether these are the numbers of a bar of colours."""
    box, reach = union(tick.box for tick in run), _TO_COLOUR_BAR_EM * run[0].label.size
    return any(
        overlap(fill, box) > width(box) / 2
        and height(fill) < _COLOUR_BAR_RATIO * width(fill)
        and (abs(box.top - fill.bottom) < reach or abs(fill.top - box.bottom) < reach)
        for fill in fills
    )


def _title(run: list[_Tick], titles: list[FigureLabel]) -> list[FigureLabel]:
    """Its lines, from the numbers outwards. The first words beyond them must be it."""
    box = union(tick.box for tick in run)
    beyond = [own for own in titles if overlap(own.box, box) > 0 and own.box.bottom > box.bottom]
    beyond = sorted((own for own in beyond if own.box.top > box.top), key=lambda own: own.box.top)
    if not beyond:
        return []
    first = beyond[0]
    is_near = first.box.top - box.bottom < _TO_TITLE_EM * max(first.size, run[0].label.size)
    is_centred = abs(centre(first.box) - centre(box)) < _OFF_CENTRE_RATIO * width(box)
    is_alone = all(own.box.top > first.box.top + first.size / 2 for own in beyond[1:])
    is_large = first.size > _TITLE_SIZE_RATIO * run[0].label.size
    if not (is_near and is_centred and is_alone and is_large) or SUBCAPTION.match(first.text):
        return []
    lines = [first]
    for last, line in pairwise(beyond):
        is_next = line.box.top - last.box.bottom < _NEXT_LINE_EM * last.size
        is_alike = math.isclose(line.size, last.size, rel_tol=0.02)
        is_under = abs(centre(line.box) - centre(last.box)) < last.size
        if not (is_next and is_alike and is_under) or SUBCAPTION.match(line.text):
            break
        lines.append(line)
    return lines


def _worded(title: list[FigureLabel], side: _Side) -> str | None:
    is_from_outside = side.direction == "y" and not side.needs_title
    if side.needs_title and title and title[0].angle == DOWNWARDS:
        is_from_outside = True
    text = " ".join(line.text for line in (title[::-1] if is_from_outside else title))
    is_whole = all(line.is_whole for line in title) and text.count("(") == text.count(")")
    is_whole = is_whole and "( )" not in text
    return text if text and is_whole else None


def _without_heading(own: FoundAxis, every: list[FoundAxis]) -> FoundAxis:
    """What stands under one panel may be the heading of the next, if it is nearer to that.

    So it is too where the panel below has no title.
    """
    if own.axis.direction == "y" or not own.title:
        return own
    title, ticks = own.title[-1].box, union(tick.box for tick in own.ticks)
    tops = (min(t.box.top for t in other.ticks) for other in every if other.axis.direction == "y")
    gap = title.top - ticks.bottom
    untitled = (
        union(t.box for t in o.ticks) for o in every if o.axis.direction == "x" and not o.title
    )
    is_above_bare = any(own.top > title.bottom and overlap(own, title) > 0 for own in untitled)
    if is_above_bare or any(ticks.bottom < top < title.bottom + gap for top in tops):
        return FoundAxis(PlotAxis("x", None, own.axis.scale), own.ticks, [])
    return own
