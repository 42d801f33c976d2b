"""Has the worker read the figures, and draw floats and equations into PNG files."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from paperread.disk import files
from paperread.errors import PaperreadError
from paperread.extract import limits
from paperread.extract.draft import Clip, Display, Draft
from paperread.extract.latex.katex import renders
from paperread.extract.pdf.engine import Engine
from paperread.extract.picture_files import save_picture
from paperread.model.drawing import Drawing
from paperread.model.outline import Outline
from paperread.model.plain_data import rebuild

_FLOATS = ("figure", "table", "algorithm")


class _Crop(NamedTuple):
    kind: str
    place: int  # in the outline's list of its kind
    name: str  # of its file
    clip: Clip


class Pictures:
    """The worker starts at once, while the caller reads the sentences.

    Ask for the `drawings` first. With no folder, nothing is drawn.
    """

    def __init__(self, engine: Engine, draft: Draft, folder: Path | None) -> None:
        self._folder, every = folder, _crops(draft)
        crops = sorted(every[: limits.PICTURES], key=lambda crop: crop.clip.page)
        self._figures = [crop for crop in crops if crop.kind == "figure"]
        self._pictures = crops if folder else []
        self._left_out = len(every) - len(crops) if folder else 0
        jobs = [("drawing", crop.clip) for crop in self._figures]
        jobs += [("picture", crop.clip) for crop in self._pictures]
        asked = [(job, clip.page - 1, clip.turn, clip.box) for job, clip in jobs]
        self._results = engine.each("crops", asked, limits.DRAW_SECONDS)

    def drawings(self) -> dict[int, Drawing]:
        """By the place of their figures."""
        read = zip(self._figures, islice(self._results, len(self._figures)), strict=True)
        return {crop.place: rebuild(Drawing, data) or Drawing() for crop, data in read}

    def add_to(self, outline: Outline, warnings: list[str]) -> Outline:
        paths: dict[tuple[str, int], str] = {}
        failed = self._left_out
        try:
            for png, crop in zip(self._results, self._pictures, strict=True):
                failed += png is None
                if png and self._folder:
                    folder = files.make_folder(self._folder).absolute()
                    paths[crop.kind, crop.place] = str(save_picture(folder, crop.name, png))
        except PaperreadError as error:
            warnings.append(str(error))
        if failed:
            warnings.append(f"{failed} of the pictures could not be drawn within the limits.")
        return replace(
            outline,
            figures=tuple(
                replace(f, image=paths.get(("figure", i))) for i, f in enumerate(outline.figures)
            ),
            tables=tuple(
                replace(t, image=paths.get(("table", i))) for i, t in enumerate(outline.tables)
            ),
            algorithms=tuple(
                replace(a, image=paths.get(("algorithm", i)))
                for i, a in enumerate(outline.algorithms)
            ),
            equations=tuple(
                replace(e, image=paths.get(("equation", i)))
                for i, e in enumerate(outline.equations)
            ),
        )


def _crops(draft: Draft) -> list[_Crop]:
    wanted: list[tuple[str, str, Clip | None]] = [
        (kind, c.number, c.clip) for kind in _FLOATS for c in draft.floats(kind)
    ]
    wanted += [("equation", d.number, _clip_of(d)) for d in draft.displays]
    places: Counter[str] = Counter()
    names: Counter[str] = Counter()
    crops = []
    for kind, number, clip in wanted:
        if clip:
            name = f"{kind}-{re.sub(r'[^A-Za-z0-9]+', '-', number) or f'p{clip.page}'}"
            # Some file systems would take "1a" and "1A" for one name.
            names[name.lower()] += 1
            repeat = names[name.lower()]
            crops.append(
                _Crop(kind, places[kind], f"{name}_{repeat}" if repeat > 1 else name, clip)
            )
        places[kind] += 1
    return crops


def _clip_of(display: Display) -> Clip | None:
    """What we read from the page keeps its picture, against which it can be checked."""
    is_sure = display.latex_origin == "source" and renders(display.latex or "")
    return None if is_sure else display.clip
