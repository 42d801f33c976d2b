"""Arranges a printed table as its source does.

The source gives only the rows, the columns and the spans. The text is always the page's, so that
a source that is out of date can never put a wrong number into a cell.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import groupby

from paperread.extract.pdf.page import overlap
from paperread.extract.tables.grid import Grid, make_grid
from paperread.extract.tables.phrases import Phrase
from paperread.extract.tables.printed import PrintedTable
from paperread.extract.tables.spanning import Slot
from paperread.extract.tables.written import Tabular

_WORD = re.compile(r"[a-z]+|\d+")
_UNSPOKEN = re.compile(r"\\(?:cite\w*|\w*ref|ding|includegraphics)(?:\[[^\]]*\])*\{[^}]*\}|\\\w+")
_SHARED_RATIO = 0.85  # of the source's words are on the page
_NEXT_WORD_EM = 2.5


class Tabulars:
    def __init__(self, tabulars: list[Tabular]) -> None:
        self._tabulars = tabulars
        self._words = [
            [_words(_UNSPOKEN.sub(" ", "".join(map(_spaced, c.tokens)))) for c in tabular.cells]
            for tabular in tabulars
        ]
        self._bags = [Counter(word for cell in cells for word in cell) for cells in self._words]

    def arrange(self, table: PrintedTable) -> Grid | None:
        """None unless one tabular accounts for all that is printed."""
        printed = [_words(" ".join(_pieces(phrase))) for phrase in table.phrases]
        bag = Counter(word for words in printed for word in words)
        shared = [(bag & other).total() for other in self._bags]
        fits = [i for i, n in enumerate(shared) if n and n >= _SHARED_RATIO * self._bags[i].total()]
        if not fits or not table.is_legible:
            return None
        best = max(fits, key=lambda index: 2 * shared[index] - self._bags[index].total())
        owners = _owners(printed, self._words[best])
        if owners is None or not _settle(owners, table.phrases, self._words[best]):
            return None
        members = defaultdict(list)
        for phrase, owner in zip(table.phrases, owners, strict=True):
            if owner is not None:
                members[owner].append(phrase)
        tabular, slots = self._tabulars[best], []
        for index, phrases in members.items():
            c = tabular.cells[index]
            slots.append(
                Slot(phrases, c.row, c.row + c.height - 1, c.column, c.column + c.width - 1)
            )
        if not _agrees_with_page(slots):
            return None
        return make_grid([table.cell(slot) for slot in slots], tabular.ruled)


def _spaced(token: str) -> str:
    return (
        token + " "
        if token[0] == "\\" and not re.match(r"\\(cite|\w*ref|ding|incl)", token)
        else token
    )


def _pieces(phrase: Phrase) -> list[str]:
    """Kerning may split a word into runs; a script or a space does part two words."""
    pieces, before = [""], phrase.runs[0]
    for run in phrase.runs:
        if run.spaced or run.y != before.y:
            pieces.append("")
        pieces[-1] += run.text
        before = run
    return pieces


def _words(text: str) -> list[str]:
    return _WORD.findall(
        unicodedata.normalize("NFKD", text).lower().replace("{", "").replace("}", "")
    )


def _owners(printed: list[list[str]], written: list[list[str]]) -> list[int | None] | None:
    """The cell in which each phrase's words stand. None if some phrase is in two."""
    phrase_of = [index for index, words in enumerate(printed) for _ in words]
    cell_of = [index for index, words in enumerate(written) for _ in words]
    a, b = ([word for words in side for word in words] for side in (printed, written))
    same = [(0, 0, len(a))] if a == b else SequenceMatcher(None, a, b, False).get_matching_blocks()
    owners: list[int | None] = [None] * len(printed)
    for here, there, length in same:
        for step in range(length):
            phrase, cell = phrase_of[here + step], cell_of[there + step]
            if owners[phrase] not in (None, cell):
                return None
            owners[phrase] = cell
    return owners


def _settle(owners: list[int | None], phrases: list[Phrase], written: list[list[str]]) -> bool:
    """Place the phrases that share no word with the source: ticks, dashes and citations."""
    position, before = 0, -1
    for unknown, group in groupby(list(owners), lambda owner: owner is None):
        own = list(group)
        end = position + len(own)
        if not unknown:
            position, before = end, own[-1] or 0
            continue
        after = owners[end] if end < len(owners) else None
        free = range(before + 1, len(written) if after is None else after)
        if len(free) == len(own):
            owners[position:end] = free
        elif not free and position and _adjoins(phrases[position - 1], phrases[position]):
            owners[position:end] = [before] * len(own)
        elif free or (position and after is not None) or _has_columns(phrases[position:end]):
            return False  # Otherwise it is a title above the table, or a note below it.
        position = end
    return True


def _adjoins(before: Phrase, phrase: Phrase) -> bool:
    reach = _NEXT_WORD_EM * phrase.size
    narrow = phrase.x1 - phrase.x0 < 2 * (before.x1 - before.x0) + reach
    return narrow and overlap(before, phrase) > -reach and abs(phrase.y - before.y) < reach / 2


def _has_columns(phrases: list[Phrase]) -> bool:
    return len(phrases) > 2 * len({round(phrase.y) for phrase in phrases})


def _agrees_with_page(slots: list[Slot]) -> bool:
    """Whether each column lies left of the next, and each row above the next."""
    single = [s for s in slots if s.left == s.right and s.top == s.bottom]
    ends: dict[int, float] = defaultdict(float)
    depths: dict[int, float] = defaultdict(float)
    for slot in single:
        ends[slot.left] = max(ends[slot.left], slot.phrases[0].x0)
        depths[slot.top] = max(depths[slot.top], slot.phrases[0].top)
    return all(
        s.phrases[0].x1 > ends[s.left - 1] and s.phrases[-1].y > depths[s.top - 1] for s in single
    )
