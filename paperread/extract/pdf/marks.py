"""Asks pdfium what one page draws. Runs in the worker, and gives only tuples and numbers.

Coordinates are points from the top left corner of the page, turned so that its text is upright.
"""

import ctypes
import math
import re
import sys
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, compress, groupby, islice, pairwise, repeat
from operator import neg
from typing import Any, NamedTuple

from pypdfium2 import raw

from paperread.extract import limits
from paperread.extract.pdf.bitmaps import Shape, decode
from paperread.extract.pdf.measures import QUAD_EM, UNSIZED_PT, WIDE_SPACE_EM

Corners = tuple[float, float, float, float]
_Object = tuple[int, int, Corners]  # its handle, its type, and its scale and shift on the page


def _unchecked(function: Any, result: Any) -> Any:
    """The same function without ctypes' checks of its arguments, which triple its cost."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_object_of = _unchecked(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_unicode = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
_is_unnamed = _unchecked(raw.FPDFText_HasUnicodeMapError, ctypes.c_int)
_loose_box = _unchecked(raw.FPDFText_GetLooseCharBox, ctypes.c_int)
_tight_box = _unchecked(raw.FPDFText_GetCharBox, ctypes.c_int)
_matrix = _unchecked(raw.FPDFText_GetMatrix, ctypes.c_int)
_font_size = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_font_of = _unchecked(raw.FPDFTextObj_GetFont, ctypes.c_void_p)
_font_name = _unchecked(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t)
_page_object = _unchecked(raw.FPDFPage_GetObject, ctypes.c_void_p)
_form_object = _unchecked(raw.FPDFFormObj_GetObject, ctypes.c_void_p)
_form_size = _unchecked(raw.FPDFFormObj_CountObjects, ctypes.c_int)
_type = _unchecked(raw.FPDFPageObj_GetType, ctypes.c_int)
_bounds = _unchecked(raw.FPDFPageObj_GetBounds, ctypes.c_int)
_object_matrix = _unchecked(raw.FPDFPageObj_GetMatrix, ctypes.c_int)
_pointer = ctypes.c_void_p

# Large operators and bitmap fonts, whose glyphs are not as high as their font says.
_ODD_HEIGHTS = re.compile(r"EX|[tp]xex|Extension|esint|^#|^[FRT]\d")
_SPOKEN_TEX = re.compile(r"\\[A-Za-z]{2,} ")
_LAST_NUMBER = re.compile(r"(?<=.)\([A-Z]?[\d.]{1,7}[a-z]?\)$")
_CAPTION = re.compile(r"(?:Fig(?:ure)?|FIG(?:URE)?|Table|TABLE)\.?(?:[A-Z]?\.?\d|[IVX])")
_SPACES = re.compile(" +")
_WORD = re.compile("[^ \n\x02]+\x02?")  # pdfium gives no space after a hyphen that ends a line
_STAMP_CHARACTERS = 500  # the longest
_DEEPEST_WRAPPING = 3
_OBJECTS_IN_A_FORM = limits.OBJECTS_PER_PAGE // 20
_SLANT_RATIO = 0.1  # text that climbs more steeply is not upright
_INKED_CHARACTERS = 8  # of a run are measured for its height
_NUMBER_CHARACTERS = 8  # hold the number of a heading
_DENSE_CHARACTERS = 30
_DENSE_EM = 0.54  # the most that a character of running text takes, on average
_WIDEST_CHARACTER_RATIO = 2.0  # of the size of the one in the middle of its word
_USUAL_SIZE_PT = 10.0
_NAME_BYTES = 128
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
    textpage = raw.FPDFText_LoadPage(page)
    try:
        characters = _characters(textpage)
        objects, pieces = _contents(page, textpage, characters)
        order, graphics = _order(objects), _graphics(objects)
        if any(_SPOKEN_TEX.search(piece.text) for piece in pieces if "\\" in piece.text):
            raw.FPDFText_ClosePage(textpage)
            _drop_replacement_text(order)
            textpage = raw.FPDFText_LoadPage(page)
            characters = _characters(textpage)
            pieces = _pieces(textpage, characters, order)
        votes: Counter[int] = Counter()
        for piece in pieces:
            votes[piece.turn] += 0 if "arXiv:" in piece.text else len(piece.text)
        frame = raw.FS_RECTF()
        raw.FPDF_GetPageBoundingBox(page, frame)
        pieces = pieces[: limits.RUNS_PER_PAGE]
        view = partial(_view, textpage, characters, pieces, order, graphics, frame)
        (turn, _), *others = votes.most_common(2) or [(0, 0)]
        aside = next((view(other) for other, count in others if count >= _ASIDE_CHARACTERS), None)
        return *view(turn), aside
    finally:
        raw.FPDFText_ClosePage(textpage)


def _view(
    textpage: Any,
    characters: str,
    pieces: list[_Piece],
    order: dict[int, int],
    graphics: list[tuple[int, Corners]],
    frame: Any,
    turn: int,
) -> tuple[Any, ...]:
    place = placer(frame, turn)
    runs, sideways, boxes = [], [], [(*place(*box), index) for index, box in graphics]
    fonts, ruler = _Fonts(), _Ruler(textpage, len(characters), place, turn)
    for piece in pieces:
        if piece.turn == turn:
            font, index = fonts.name(piece.handle), order[piece.handle]
            inked = piece.text == "√" or bool(_ODD_HEIGHTS.search(font))
            runs += [(*run, font, index, edges) for run, edges in ruler.runs(piece, inked)]
        elif piece.turn or not _is_head_or_foot(piece, frame):
            box = (*place(*_bounds_of(piece.handle)), order[piece.handle])
            sideways.append((piece.text, box))
            if "arXiv:" not in piece.text:
                boxes.append(box)
    _, _, width, height = place(frame.left, frame.bottom, frame.right, frame.top)
    pictured = [
        (word[0], fonts.name(_object_of(textpage, word.start())), *ruler.box(*word.span()))
        for word in _words_outside([p for p in pieces if p.turn == turn], characters)
    ]
    return width, height, turn, runs, boxes, sideways, pictured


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


def _contents(page: Any, textpage: Any, characters: str) -> tuple[list[_Object], list[_Piece]]:
    """The page's objects in the order of drawing, and their text.

    An included picture is one form, and the text inside it is no part of the running text. But
    tools that stamp or merge PDFs wrap each whole page in a form too, and those are opened.
    """
    count = min(raw.FPDFPage_CountObjects(page), limits.OBJECTS_PER_PAGE)
    handles = map(_page_object, repeat(page), range(count))
    objects = [(handle, _type(_pointer(handle)), (1.0, 1.0, 0.0, 0.0)) for handle in handles]
    pieces = _pieces(textpage, characters, _order(objects))
    for _ in range(_DEEPEST_WRAPPING):
        if not any(kind == raw.FPDF_PAGEOBJ_FORM for _, kind, _ in objects) or _is_content(pieces):
            break
        opened = (inner for outer in objects for inner in _opened(*outer))
        objects = list(islice(opened, limits.OBJECTS_PER_PAGE))
        pieces = _pieces(textpage, characters, _order(objects))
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
    graphics = []
    for index, (handle, kind, (wide, high, across, up)) in enumerate(objects):
        if kind != raw.FPDF_PAGEOBJ_TEXT:
            x0, y0, x1, y1 = _bounds_of(handle)
            box = (x0 * wide + across, y0 * high + up, x1 * wide + across, y1 * high + up)
            graphics.append((index, box))
    return graphics


def _opened(handle: int, kind: int, outer: Corners) -> list[_Object]:
    if kind != raw.FPDF_PAGEOBJ_FORM:
        return [(handle, kind, outer)]
    form, own = _pointer(handle), raw.FS_MATRIX()
    _object_matrix(form, ctypes.byref(own))
    wide, high, across, up = outer
    scale = (own.a * wide, own.d * high, own.e * wide + across, own.f * high + up)
    count = min(_form_size(form), _OBJECTS_IN_A_FORM)
    inner = map(_form_object, repeat(form), map(ctypes.c_ulong, range(count)))
    return [(child, _type(_pointer(child)), scale) for child in inner]


_FOUR = (ctypes.c_float * 4)()
_EACH = [ctypes.byref(_FOUR, 4 * index) for index in range(4)]


def _bounds_of(handle: int) -> Corners:
    _bounds(_pointer(handle), *_EACH)
    return _FOUR[0], _FOUR[1], _FOUR[2], _FOUR[3]


def _bitmap_characters(textpage: Any, count: int) -> dict[int, str]:
    """By their indices, the characters of TeX's bitmap fonts for which pdfium gives a wrong one."""
    unnamed = compress(range(count), map(_is_unnamed, repeat(textpage), range(count)))
    names = _Fonts()
    fonts: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for handle, indices in groupby(unnamed, partial(_object_of, textpage)):
        if handle and (name := names.name(handle)).startswith("#"):
            for index in indices:
                fonts[name][chr(min(_unicode(textpage, index), sys.maxunicode))].append(index)
    found: dict[int, str] = {}
    for font in fonts.values():
        shapes = {code: _shape(textpage, indices[0]) for code, indices in font.items()}
        for code, character in decode(shapes).items():
            found |= dict.fromkeys(font[code], character)
    return found


def _shape(textpage: Any, index: int) -> Shape:
    matrix, x, y = (ctypes.c_float * 6)(), ctypes.c_double(), ctypes.c_double()
    _matrix(textpage, index, matrix)
    raw.FPDFText_GetCharOrigin(textpage, index, x, y)
    left, bottom, right, top = _ink(textpage, index)
    em = complex(matrix[0], matrix[1]) * _font_size(textpage, index) or math.inf
    # Dividing by an em along the baseline also turns sideways text upright.
    origin = complex(x.value, y.value)
    a, b = (complex(left, bottom) - origin) / em, (complex(right, top) - origin) / em
    return Shape(min(a.imag, b.imag), max(a.imag, b.imag), abs(b.real - a.real))


def _characters(textpage: Any) -> str:
    """One character for each of pdfium's indices."""
    count = min(max(raw.FPDFText_CountChars(textpage), 0), limits.CHARACTERS_PER_PAGE)
    codes = list(map(_unicode, repeat(textpage), range(count)))
    for index, character in _bitmap_characters(textpage, count).items():
        codes[index] = ord(character)
    known = {code: chr(code) if code <= sys.maxunicode else "\ufffd" for code in set(codes)}
    text = "".join(map(known.__getitem__, codes))
    return text.replace("\r\n", "\n\n")  # pdfium's own line breaks; a lone \r is a glyph


def _pieces(textpage: Any, characters: str, order: dict[int, int]) -> list[_Piece]:
    pieces, end, matrix = [], 0, (ctypes.c_float * 6)()
    for handle, group in groupby(map(_object_of, repeat(textpage), range(len(characters)))):
        start, end = end, end + len(list(group))
        text = characters[start:end].strip(" \n")
        if handle not in order or not text:
            continue
        start = characters.index(text, start)
        _matrix(textpage, start, matrix)
        a, b, c, d, x, y = matrix[:]
        turn = round(math.atan2(b, a) / (math.pi / 2)) % 4
        if min(abs(a), abs(b)) > _SLANT_RATIO * max(abs(a), abs(b)):
            turn = turn | 1
        size = abs(_font_size(textpage, start) * (c if turn % 2 else d))
        spaced = characters[start - 1 : start] == " "
        pieces.append(_Piece(text, start, handle, spaced, turn, size, (x, y, x, y)))
    return pieces


class _Ruler:
    """Measures a page's characters, all at once: one call for each is what costs the time."""

    def __init__(self, textpage: Any, count: int, place: Callable[..., Corners], turn: int) -> None:
        self._textpage, self._place = textpage, place
        for index in range(len(_SLOTS), count):
            _SLOTS.append(ctypes.byref(_CORNERS, _BOX_BYTES * index))
        deque(map(_loose_box, repeat(textpage), range(count), _SLOTS), maxlen=0)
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

    def runs(self, piece: _Piece, inked: bool) -> list[tuple[Any, ...]]:
        """Split a piece where it jumps to another cell or to an equation's number."""
        text, first, size = piece.text, piece.start, piece.size
        box = self._left[first], self._bottom[first], self._right[first], self._top[first]
        x0, top, _, bottom = self._place(*box)
        if inked:
            sample = range(first, first + min(len(text), _INKED_CHARACTERS))
            inks = [self._place(*_ink(self._textpage, index)) for index in sample]
            top, bottom = min(ink[1] for ink in inks), max(ink[3] for ink in inks)
        whole = slice(first, first + len(text))
        starts, ends = self._starts[whole], self._ends[whole]
        baseline, runs, begin, spaced = self._place(*piece.origin)[1], [], 0, piece.spaced
        for jump in [*_jumps(text, starts, ends, size), len(text)]:
            own = text[begin:jump].rstrip()
            end = begin + len(own)
            left, right = x0 + starts[begin] - starts[0], x0 + ends[end - 1] - starts[0]
            edges = (starts[begin:end] + ends[begin:end]).tobytes()
            runs.append(((own, left, right, baseline, top, bottom, size, spaced), edges))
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


def _ink(textpage: Any, index: int) -> Corners:
    sides = (ctypes.c_double * 4)()
    _tight_box(textpage, index, *(ctypes.byref(sides, 8 * side) for side in range(4)))
    return sides[0], sides[2], sides[1], sides[3]


class _Fonts:
    def __init__(self) -> None:
        self._names: dict[int, str] = {}

    def name(self, text_object: int) -> str:
        font = _font_of(_pointer(text_object))
        if font not in self._names:
            buffer = ctypes.create_string_buffer(_NAME_BYTES)
            _font_name(_pointer(font), buffer, ctypes.c_size_t(len(buffer)))
            # Type 3 fonts have no names, but must still be told apart.
            self._names[font] = buffer.value.decode("latin-1").rpartition("+")[2] or f"#{font}"
        return self._names[font]
