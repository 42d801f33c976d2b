"""Draws the floats, and the equations for which a source's LaTeX cannot stand, into PNG files."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from paperread.disk import files
from paperread.errors import PaperreadError
from paperread.extract import limits
from paperread.extract.draft import Clip, Display, Draft
from paperread.extract.latex.katex import renders
from paperread.extract.pdf.engine import Engine
from paperread.extract.picture_files import save_picture
from paperread.model.outline import Outline

_FLOATS = ("figure", "table", "algorithm")
_SCALE = 2.0  # pixels to the point


class Pictures:
    """The worker starts drawing at once, while the caller reads the sentences."""

    def __init__(self, engine: Engine, draft: Draft, folder: Path) -> None:
        self._folder = folder
        wanted: list[tuple[str, str, Clip | None]] = [
            (kind, c.number, c.clip) for kind in _FLOATS for c in draft.floats(kind)
        ]
        wanted += [("equation", d.number, _clip_of(d)) for d in draft.displays]
        places: Counter[str] = Counter()
        names: Counter[str] = Counter()
        self._jobs: list[tuple[str, int, str, Clip]] = []
        for kind, number, clip in wanted:
            if clip:
                name = f"{kind}-{re.sub(r'[^A-Za-z0-9]+', '-', number) or f'p{clip.page}'}"
                # Some file systems would take "1a" and "1A" for one name.
                names[name.lower()] += 1
                repeat = names[name.lower()]
                name = f"{name}_{repeat}" if repeat > 1 else name
                self._jobs.append((kind, places[kind], name, clip))
            places[kind] += 1
        self._asked = len(self._jobs)
        self._jobs = sorted(self._jobs[: limits.PICTURES], key=lambda job: job[3].page)
        clips = [(c.page - 1, c.turn, c.box, _SCALE) for _, _, _, c in self._jobs]
        self._drawn = engine.each("pictures", clips, limits.DRAW_SECONDS)

    def add_to(self, outline: Outline, warnings: list[str]) -> Outline:
        paths: dict[tuple[str, int], str] = {}
        failed = self._asked - len(self._jobs)
        try:
            for png, (kind, place, name, _) in zip(self._drawn, self._jobs, strict=True):
                failed += png is None
                if png:
                    folder = files.make_folder(self._folder).absolute()
                    paths[kind, place] = str(save_picture(folder, name, png))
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


def _clip_of(display: Display) -> Clip | None:
    """What we read from the page keeps its picture, against which it can be checked."""
    is_sure = display.latex_origin == "source" and renders(display.latex or "")
    return None if is_sure else display.clip
