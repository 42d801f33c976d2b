"""Draws a curve with characters."""

from paperread.maths import figure
from paperread.model.walk import WalkCurve

_HEIGHT, _WIDEST = 15, 76
_TICKS = 5
_NOTHING = 1e-4  # of an axis's length, below which its label is 0
MARKERS = "•+xo"  # of the lines, where there are several
HERE = "◆"  # the example's own place


def drawn(curve: WalkCurve, width: int) -> list[str]:
    import plotext

    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(min(width, _WIDEST), _HEIGHT)
    for line, marker in zip(curve.lines, MARKERS, strict=False):
        plotext.plot(curve.x, line, marker=marker if curve.lines[1:] else "braille")
    if curve.at in curve.x:
        heights = [line[curve.x.index(curve.at)] for line in curve.lines]
        plotext.scatter([curve.at] * len(heights), heights, marker=HERE)
    for set_ticks, numbers in ((plotext.xticks, curve.x), (plotext.yticks, sum(curve.lines, ()))):
        low, high = min(numbers), max(numbers)
        ticks = sorted({low + (high - low) * tick / (_TICKS - 1) for tick in range(_TICKS)})
        rounded = (0 if abs(t) < (high - low) * _NOTHING else float(f"{t:.3g}") for t in ticks)
        set_ticks(ticks, list(map(figure, rounded)))
    return [row.rstrip() for row in plotext.uncolorize(plotext.build()).splitlines() if row.strip()]
