"""Asks pdfium what one page draws. Runs in the worker, and gives only tuples and numbers.

Coordinates are points from the top left corner of the page, turned so that its text is upright.
"""

import ctypes
import math
import re
from array import array
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise, repeat
from operator import neg
from typing import Any, NamedTuple

from pypdfium2 import raw

from paperread.extract import limits
from paperread.extract.pdf import pdfium_calls as pdfium
from paperread.extract.pdf.fonts import font_named
from paperread.extract.pdf.lettering import Lettering
from paperread.extract.pdf.objects import inked_box
from paperread.extract.pdf.pdfium_calls import Corners, bounds_of, ink_of, pointer
from paperread.extract.pdf.tolerances import QUAD_EM, UNSIZED_PT, WIDE_SPACE_EM

_Object = tuple[int, int, Corners]  # its handle, its type, and its scale and shift on the page


_SPOKEN_TEX = re.compile(r"\\[A-Za-z]{2,} ")
_LAST_NUMBER = re.compile(r"(?<=.)\([A-Z]?[\d.]{1,7}[a-z]?\)$")
_CAPTION = re.compile(r"(?:Fig(?:ure)?|FIG(?:URE)?|Table|TABLE)\.?(?:[A-Z]?\.?\d|[IVX])")
_SPACES = re.compile(" +")
_WORD = re.compile("[^ \n\x02]+\x02?")  # pdfium gives no space after a hyphen that ends a line
_ORDER = 9  # the place in a run of its place in the order of drawing
_FILLER_EM = 0.15  # the height of the straight pieces of a brace, which say nothing
_STAMP_CHARACTERS = 500  # the longest
_DEEPEST_WRAPPING = 3
_OBJECTS_IN_A_FORM = limits.OBJECTS_PER_PAGE // 20
_SLANT_RATIO = 0.1  # text that climbs more steeply is not upright
_INKED_CHARACTERS = 8  # of a run in a bitmap font are measured for its height
_NUMBER_CHARACTERS = 8  # hold the number of a heading
_DENSE_CHARACTERS = 30
_DENSE_EM = 0.54  # the most that a character of running text takes, on average
_WIDEST_CHARACTER_RATIO = 2.0  # of the size of the one in the middle of its word
_PLAIN_PATH_PT = 20.0  # a thinner one is a rule or a mark, and is not asked what clips it
_USUAL_SIZE_PT = 10.0
_BOX_BYTES = ctypes.sizeof(raw.FS_RECTF)
_CORNERS = (raw.FS_RECTF * limits.CHARACTERS_PER_PAGE)()
_SLOTS: list[Any] = []  # pointers into it
_ASIDE_CHARACTERS = 20  # of text in another turn: enough for a caption
_HEAD_AND_FOOT_RATIO = 0.14  # of a page's height


class _Piece(NamedTuple):
    """The characters of one text object."""

    text: str
    start: int
    handle: int
    spaced: bool
    turn: int
    size: float
    origin: Corners


def read_marks(page: Any) -> tuple[Any, ...]:
    """The page's view in the turn of most of its text, and then None or its view in another turn.

    A view is the width, the height, quarter turns, runs of text, boxes of graphics, any sideways
    text, and the words that are in no run.
    """
    textpage = raw.FPDFText_LoadPage(page.raw)
    try:
        lettering = Lettering(page, textpage)
        objects, pieces = _contents(page.raw, textpage, lettering)
        order, graphics = _order(objects), _graphics(objects)
        if _SPOKEN_TEX.search(lettering.layer):
            raw.FPDFText_ClosePage(textpage)
            _drop_replacement_text(order)
            textpage = raw.FPDFText_LoadPage(page.raw)
            lettering = Lettering(page, textpage)
            pieces = _pieces(textpage, lettering, order)
        votes: Counter[int] = Counter()
        for piece in pieces:
            votes[piece.turn] += 0 if "arXiv:" in piece.text else len(piece.text)
        frame = raw.FS_RECTF()
        raw.FPDF_GetPageBoundingBox(page.raw, frame)
        pieces = pieces[: limits.RUNS_PER_PAGE]
        view = partial(_view, textpage, lettering, pieces, order, graphics, frame)
        (turn, _), *turns = votes.most_common(2) or [(0, 0)]
        aside = next((view(other) for other, count in turns if count >= _ASIDE_CHARACTERS), None)
        width, height, _, runs, *others = view(turn)
        for run in _lost_runs(lettering, objects, placer(frame, turn)):
            earlier = (at for at in reversed(range(len(runs))) if runs[at][_ORDER] <= run[_ORDER])
            runs.insert(next(earlier, -1) + 1, run)
        return width, height, turn, runs, *others, aside
    finally:
        raw.FPDFText_ClosePage(textpage)


def _view(
    textpage: Any,
    lettering: Lettering,
    pieces: list[_Piece],
    order: dict[int, int],
    graphics: list[tuple[int, Corners]],
    frame: Any,
    turn: int,
) -> tuple[Any, ...]:
    place = placer(frame, turn)
    runs, sideways, boxes = [], [], [(*place(*box), index) for index, box in graphics]
    fonts, characters = lettering.fonts, lettering.characters
    ruler = _Ruler(textpage, len(characters), place, turn)
    for piece in pieces:
        if piece.turn == turn:
            font, index = fonts.name(piece.handle), order[piece.handle]
            runs += [(*run, font, index, *sides) for run, sides in ruler.runs(piece, font)]
        elif piece.turn or not _is_head_or_foot(piece, frame):
            box = (*place(*bounds_of(piece.handle)), order[piece.handle])
            sideways.append((piece.text, box))
            if "arXiv:" not in piece.text:
                boxes.append(box)
    _, _, width, height = place(frame.left, frame.bottom, frame.right, frame.top)
    pictured = [
        (word[0], fonts.name(pdfium.object_of(textpage, word.start())), *ruler.box(*word.span()))
        for word in _words_outside([p for p in pieces if p.turn == turn], characters)
    ]
    return width, height, turn, runs, boxes, sideways, pictured


def _lost_runs(
    lettering: Lettering, objects: list[_Object], place: Callable[..., Corners]
) -> Iterator[tuple[Any, ...]]:
    """Glyphs of maths that pdfium leaves out, as it does what it takes for a space or a double."""
    drawn = {own.handle: own for own in lettering.objects if lettering.has_ink(own)}
    lost = 0
    for index, (handle, kind, scale) in enumerate(objects):
        name = lettering.fonts.name(handle) if kind == raw.FPDF_PAGEOBJ_TEXT else ""
        if not font_named(name).math or lost > limits.LOST_GLYPHS:
            continue
        whole = handle not in drawn and (lettering.alone_in(handle), 0.0, 1.0)
        if not (missing := whole or lettering.lost_from(drawn[handle], scale[0])):
            continue
        (text, start, end), (left, bottom, right, top) = missing, bounds_of(handle)
        ink = left + start * (right - left), bottom, left + end * (right - left), top
        box, matrix = place(*_on_page(ink, scale)), pdfium.matrix_of(handle)
        _, y, _, _ = place(*_on_page((matrix[4], matrix[5], matrix[4], matrix[5]), scale))
        size = abs(pdfium.object_size(handle) * matrix[3] * scale[1])
        is_filler = font_named(name).math == "large" and box[3] - box[1] < _FILLER_EM * size
        if box[0] < box[2] and not is_filler:
            lost += 1
            sides = array("f", box[::2]).tobytes(), array("f", box).tobytes()
            yield text, *box[::2], y, *box[1::2], size, False, name, index, *sides


def _is_head_or_foot(piece: _Piece, frame: Any) -> bool:
    """These stay upright on a page whose table is turned, and are no part of it."""
    share = (piece.origin[1] - frame.bottom) / max(frame.top - frame.bottom, 1)
    return bool(min(share, 1 - share) < _HEAD_AND_FOOT_RATIO)


def _words_outside(pieces: list[_Piece], characters: str) -> Iterable[re.Match[str]]:
    starts = [0, *(piece.start + len(piece.text) for piece in pieces)]
    ends = [*(piece.start for piece in pieces), len(characters)]
    words = chain.from_iterable(map(partial(_WORD.finditer, characters), starts, ends))
    return islice(words, limits.RUNS_PER_PAGE)


def _drop_replacement_text(handles: Iterable[int]) -> None:
    """Some templates give each display its own TeX as replacement text, for screen readers."""
    for handle in handles:
        text = ctypes.cast(handle, raw.FPDF_PAGEOBJECT)
        for index in range(raw.FPDFPageObj_CountMarks(text)):
            raw.FPDFPageObjMark_RemoveParam(
                text, raw.FPDFPageObj_GetMark(text, index), b"ActualText"
            )


def placer(frame: Any, turn: int) -> Callable[[float, float, float, float], Corners]:
    left, top, right, bottom = frame.left, frame.top, frame.right, frame.bottom
    return (
        lambda x0, y0, x1, y1: (x0 - left, top - y1, x1 - left, top - y0),
        lambda x0, y0, x1, y1: (y0 - bottom, x0 - left, y1 - bottom, x1 - left),
        lambda x0, y0, x1, y1: (right - x1, y0 - bottom, right - x0, y1 - bottom),
        lambda x0, y0, x1, y1: (top - y1, right - x1, top - y0, right - x0),
    )[turn]


def _contents(page: Any, textpage: Any, lettering: Lettering) -> tuple[list[_Object], list[_Piece]]:
    """The page's objects in the order of drawing, and their text.

    An included picture is one form, and the text inside it is no part of the running text. But
    tools that stamp or merge PDFs wrap each whole page in a form too, and those are opened.
    """
    count = min(raw.FPDFPage_CountObjects(page), limits.OBJECTS_PER_PAGE)
    handles = map(pdfium.page_object, repeat(page), range(count))
    objects = [
        (handle, pdfium.object_type(pointer(handle)), (1.0, 1.0, 0.0, 0.0)) for handle in handles
    ]
    pieces = _pieces(textpage, lettering, _order(objects))
    for _ in range(_DEEPEST_WRAPPING):
        if not any(kind == raw.FPDF_PAGEOBJ_FORM for _, kind, _ in objects) or _is_content(pieces):
            break
        opened = (inner for outer in objects for inner in _opened(*outer))
        objects = list(islice(opened, limits.OBJECTS_PER_PAGE))
        pieces = _pieces(textpage, lettering, _order(objects))
    return objects, pieces


def _is_content(pieces: list[_Piece]) -> bool:
    """Whether this is more than a publisher's stamp: much text, or a picture's caption."""
    text = "".join(piece.text for piece in pieces).replace(" ", "")
    return len(text) > _STAMP_CHARACTERS or bool(_CAPTION.search(text))


def _order(objects: list[_Object]) -> dict[int, int]:
    """The place of each text object in the order of drawing."""
    text = raw.FPDF_PAGEOBJ_TEXT
    return {handle: index for index, (handle, kind, _) in enumerate(objects) if kind == text}


def _graphics(objects: list[_Object]) -> list[tuple[int, Corners]]:
    drawn = ((index, own) for index, own in enumerate(objects) if own[1] != raw.FPDF_PAGEOBJ_TEXT)
    boxes = ((index, _box_of(handle, kind), scale) for index, (handle, kind, scale) in drawn)
    return [(index, _on_page(box, scale)) for index, box, scale in boxes if box]


def _box_of(handle: int, kind: int) -> Corners | None:
    left, bottom, right, top = box = bounds_of(handle)
    is_plain = kind == raw.FPDF_PAGEOBJ_PATH and min(right - left, top - bottom) < _PLAIN_PATH_PT
    return box if is_plain else inked_box(handle)


def _on_page(box: Corners, scale: Corners) -> Corners:
    (x0, y0, x1, y1), (wide, high, across, up) = box, scale
    return x0 * wide + across, y0 * high + up, x1 * wide + across, y1 * high + up


def _opened(handle: int, kind: int, outer: Corners) -> list[_Object]:
    if kind != raw.FPDF_PAGEOBJ_FORM:
        return [(handle, kind, outer)]
    form, (a, _, _, d, e, f) = pointer(handle), pdfium.matrix_of(handle)
    wide, high, across, up = outer
    scale = (a * wide, d * high, e * wide + across, f * high + up)
    count = min(pdfium.form_size(form), _OBJECTS_IN_A_FORM)
    inner = map(pdfium.form_object, repeat(form), map(ctypes.c_ulong, range(count)))
    return [(child, pdfium.object_type(pointer(child)), scale) for child in inner]


def _pieces(textpage: Any, lettering: Lettering, order: dict[int, int]) -> list[_Piece]:
    pieces, characters, matrix = [], lettering.characters, (ctypes.c_float * 6)()
    for handle, start, end in lettering.objects:
        text = characters[start:end].strip(" \n")
        if handle not in order or not text:
            continue
        start = characters.index(text, start)
        pdfium.character_matrix(textpage, start, matrix)
        a, b, c, d, x, y = matrix[:]
        turn = round(math.atan2(b, a) / (math.pi / 2)) % 4
        if min(abs(a), abs(b)) > _SLANT_RATIO * max(abs(a), abs(b)):
            turn = turn | 1
        size = abs(pdfium.font_size(textpage, start) * (c if turn % 2 else d))
        spaced = characters[start - 1 : start] == " "
        pieces.append(_Piece(text, start, handle, spaced, turn, size, (x, y, x, y)))
    return pieces


class _Ruler:
    """Measures a page's characters, all at once: one call for each is what costs the time."""

    def __init__(self, textpage: Any, count: int, place: Callable[..., Corners], turn: int) -> None:
        self._textpage, self._place = textpage, place
        for index in range(len(_SLOTS), count):
            _SLOTS.append(ctypes.byref(_CORNERS, _BOX_BYTES * index))
        deque(map(pdfium.loose_box, repeat(textpage), range(count), _SLOTS), maxlen=0)
        corners = array("f", ctypes.string_at(_CORNERS, _BOX_BYTES * count))
        self._left, self._top, self._right, self._bottom = (corners[side::4] for side in range(4))
        sides = (self._left, self._bottom, self._right, self._top)
        self._starts, self._ends = sides[turn], sides[(turn + 2) % 4]
        if turn > 1:  # so that they grow along the text
            self._starts, self._ends = (array("f", map(neg, s)) for s in (self._starts, self._ends))

    def box(self, start: int, end: int) -> Corners:
        """Of a word, whichever way it runs. Inside a picture, pdfium may put a ligature far off."""
        sides = (self._left, self._bottom, self._right, self._top)
        boxes = list(zip(*(side[start:end] for side in sides), strict=True))
        left, bottom, right, top = sorted(boxes)[len(boxes) // 2]
        reach = _WIDEST_CHARACTER_RATIO * len(boxes) * max(right - left, top - bottom)
        near = [box for box in boxes if math.dist(box[:2], (left, bottom)) <= reach] or boxes
        lefts, bottoms, rights, tops = zip(*near, strict=True)
        return self._place(min(lefts), min(bottoms), max(rights), max(tops))

    def runs(self, piece: _Piece, font_name: str) -> list[tuple[Any, ...]]:
        """Split a piece where it jumps to another cell or to an equation's number."""
        text, first, size = piece.text, piece.start, piece.size
        box = self._left[first], self._bottom[first], self._right[first], self._top[first]
        x0, top, _, bottom = self._place(*box)
        font = font_named(font_name)
        inked = len(text) if font.math else _INKED_CHARACTERS if font.anonymous else 0
        sample = range(first, first + min(len(text), inked))
        inks = [self._place(*ink_of(self._textpage, index)) for index in sample]
        if inks:
            top, bottom = min(ink[1] for ink in inks), max(ink[3] for ink in inks)
        whole = slice(first, first + len(text))
        starts, ends = self._starts[whole], self._ends[whole]
        baseline, runs, begin, spaced = self._place(*piece.origin)[1], [], 0, piece.spaced
        for jump in [*_jumps(text, starts, ends, size), len(text)]:
            own = text[begin:jump].rstrip()
            end = begin + len(own)
            left, right = x0 + starts[begin] - starts[0], x0 + ends[end - 1] - starts[0]
            edges = (starts[begin:end] + ends[begin:end]).tobytes()
            boxes = array("f", chain.from_iterable(inks[begin:end])).tobytes() if font.math else b""
            runs.append(((own, left, right, baseline, top, bottom, size, spaced), (edges, boxes)))
            begin, spaced = jump, text[jump - 1] == " "
        return runs


def _jumps(text: str, starts: "array[float]", ends: "array[float]", size: float) -> list[int]:
    """Where a word follows a wide gap or goes back, and where the number of an equation begins."""
    number = _LAST_NUMBER.search(text) if text[-1] == ")" else None
    jumps = {number.start()} if number else set()
    spaces = [found.span() for found in _SPACES.finditer(text)]
    em = size if size > UNSIZED_PT else _USUAL_SIZE_PT
    if max(starts) > ends[-1] + em:
        inked = [index for index, character in enumerate(text) if character != " "]
        jumps.update(b for a, b in pairwise(inked) if starts[b] < starts[a] - em)
    dense = len(text) >= _DENSE_CHARACTERS and ends[-1] - starts[0] < _DENSE_EM * size * len(text)
    if dense and any(text[after].islower() for _, after in spaces):
        # Ordinary text is too dense to hide a jump, except after the number of a heading.
        spaces = [space for space in spaces[:1] if space[1] < _NUMBER_CHARACTERS]
    for before, after in spaces:
        gap = starts[after] - ends[before - 1]
        early = max(jumps, default=0) + after < _NUMBER_CHARACTERS
        if gap > (WIDE_SPACE_EM if early else QUAD_EM) * em:
            jumps.add(after)
    return sorted(jumps)
