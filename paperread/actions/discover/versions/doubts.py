"""Tells the differences that may lie only in how two PDFs were read.

A page can be cut into paragraphs, floats and equations in more than one way. So a difference is
sure only if the whole text of one version has words that the other has less often.
"""

from itertools import zip_longest

from paperread.actions.discover.versions.cells import BETWEEN_CELLS
from paperread.actions.discover.versions.change import Side, VersionChange
from paperread.actions.discover.versions.wording import Tokenizer, key_of
from paperread.model.transcript import FORMULA, Transcript

_TELLING_WORDS = 4  # fewer are in both versions by chance


class WholeText:
    def __init__(self, transcript: Transcript, tokenize: Tokenizer) -> None:
        self._tokenize = tokenize
        self._keys = key_of(tokenize("".join(word.text for word in transcript.words)))

    def shares(self, text: str, other: "WholeText") -> bool:
        """Whether the other version has these words of this one just as often."""
        key = key_of(self._tokenize(text))
        return not key or 0 < self._keys.count(key) <= other._keys.count(key)


def is_doubtful(change: VersionChange, old: WholeText, new: WholeText) -> bool:
    before, after = change.old or Side("", 0, None), change.new or Side("", 0, None)

    def is_shared(lost: str, gained: str) -> bool:
        return old.shares(lost, new) and new.shares(gained, old)

    def is_misread(lost: str, gained: str) -> bool:
        if FORMULA.strip("[]") in lost + gained and FORMULA in before.text + after.text:
            return True
        if (lost.strip(), gained.strip()) in ((str(before.page), ""), ("", str(after.page))):
            return True  # the page's number
        is_telling = all(len(text.split()) >= _TELLING_WORDS for text in (lost, gained) if text)
        return is_telling and is_shared(lost, gained)

    if change.kind == "equation":
        return bool(before.printed or after.printed) and is_shared(before.printed, after.printed)
    if change.in_same_grid and before.text and after.text:
        return False  # results or heads that change places are all still printed
    if change.row or change.column:
        cells = zip_longest(
            *(side.text.split(BETWEEN_CELLS) for side in (before, after)), fillvalue=""
        )
        return all(is_shared(lost, gained) for lost, gained in cells)
    if change.stretches:
        return all(is_misread(own.old, own.new) for own in change.stretches if own.differs)
    is_words = change.kind in ("text", "footnote", "section") and change.how != "moved"
    return is_words and is_shared(before.text, after.text)
