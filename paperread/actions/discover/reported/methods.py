"""Tells which of a number's headings names its method, and which only its setting.

Methods may run down a table or across it. Where nothing shows which, no heading is called one.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paperread.actions.discover.reported.data_sets import TRAINING
from paperread.model.headed import Label
from paperread.model.metrics import heads_settings

_METHOD = "method|model|system|algorithm|approach"
HEADS_METHODS = re.compile(rf"(?i)\b(?:{_METHOD})(?:e?s)?\b")
_HEADS_NO_METHODS = re.compile(r"(?i)setting|config|task|field|class|categor|language|domain")
_OF_A_METHOD = re.compile(r"(?i)\bours?\b|\bet al\b|\bbaseline\b|\w ?\[\d+[\d, ]*\]")
# Unlike "18 layers", "k = 5" or a tick.
_NAME = re.compile(r"^\W*[^\W\d_](?!\S* ?=)|^\d+-[^\W\d_]{2}|^\d\S* [A-Z]|^\W+\d\S* [^\W\d_]")
_SAYS_LITTLE = re.compile(rf"(?i)|.*(?:{_METHOD}|metric|data|bench|task|set).*")
_HEADS_ANY_NAMES = re.compile(r"(?i)name|net(?:work)?s?|arch\w*\.?|baselines?|variants?")
_COUNTS_SOMETHING = re.compile(r"\d+ [a-z]{3,}")  # as "12 layers" does, which needs no head
_BARE_VALUE = re.compile(r"[\W\d]+")
_COINED = re.compile(r"\b\w*[A-Z]\w*[A-Z]\w*")  # such as "MoCo" or "FNN"


class Remainder(NamedTuple):
    """What a number's headings say besides its data set and its metric."""

    beside: list[Label]
    above: list[Label]
    others: list[str]  # titles and splits
    is_told_beside: bool  # its row names the data set or the metric
    is_told_above: bool


class Methods:
    """For one table."""

    def __init__(self, numbers: Sequence[Remainder], abstract: str) -> None:
        rows = [_method_first(own.beside)[0] for own in numbers if own.beside]
        columns = [label for own in numbers for label in own.above]
        coined = set(_COINED.findall(abstract))
        is_told_beside = any(own.is_told_beside for own in numbers)
        is_told_above = any(own.is_told_above for own in numbers)
        in_rows, in_columns = _are_names(rows), _are_names(columns)
        in_rows = in_rows and not any(_HEADS_NO_METHODS.match(label.head) for label in rows)
        # From the best evidence to the weakest. The first that tells them apart decides.
        signs = (
            (any(HEADS_METHODS.search(label.head) for label in rows), False),
            (_has_marks(rows), _has_marks(columns)),
            (False, is_told_beside and not is_told_above),
            (_has_coined(rows, coined), _has_coined(columns, coined)),
            (not in_columns, False),
        )
        told = ((down and in_rows, across and in_columns) for down, across in signs)
        self._is_down, self._is_across = next((s for s in told if s[0] != s[1]), (False, False))

    def words(self, number: Remainder, data_set: str | None) -> tuple[str, str] | None:
        """The method and the setting. None for a bare number among the names of methods."""
        labels = _method_first(number.beside)
        # A corner that heads numbers in the first column says nothing of the row that it is in.
        taken = {label.head for label in labels if _needs_its_head(label)}
        heads = [own._replace(head="") if own.head in taken else own for own in number.above]
        corners = {own.head for own in number.above} | {data_set or ""}
        if any(_BARE_VALUE.fullmatch(own.text) for own in heads):
            corners |= {label.head for label in labels}
        beside = _row_words(labels, corners)
        above = _column_words(heads, {own.head for own in labels if _counts(own)})
        if not labels and len(heads) == 1 and not _SAYS_LITTLE.fullmatch(heads[0].head):
            above = f"{heads[0].head}: {heads[0].text}"
        if self._is_down and not (labels and (_NAME.search(labels[0].text) or labels[0].head)):
            return None
        method = beside if self._is_down else above if self._is_across else ""
        rest = [above] if self._is_down else [beside] if self._is_across else [beside, above]
        return method, ", ".join(filter(None, [*rest, *number.others]))


def _method_first(labels: list[Label]) -> list[Label]:
    return sorted(labels, key=lambda label: not HEADS_METHODS.match(label.head))


def _are_names(labels: list[Label]) -> bool:
    texts = {label.text for label in labels}
    return 2 * sum(bool(_NAME.search(text)) for text in texts) > len(texts)


def _has_marks(labels: list[Label]) -> bool:
    return any(_OF_A_METHOD.search(label.text) for label in labels)


def _has_coined(labels: list[Label], coined: set[str]) -> bool:
    """Whether any has a name that the paper's abstract has too."""
    return any(coined.intersection(_COINED.findall(label.text)) for label in labels)


def _counts(label: Label) -> bool:
    return bool(_COUNTS_SOMETHING.fullmatch(label.text))


def _needs_its_head(label: Label) -> bool:
    return not _NAME.search(label.text) and not _counts(label)


def _row_words(labels: list[Label], corners: set[str]) -> str:
    """Each has its head, but the first name needs no plain one, nor one of the `corners`.

    Those may speak of the columns, or of the whole table.
    """
    words: list[str] = []
    for label in labels:
        text, head, _ = label
        is_needless = _SAYS_LITTLE.fullmatch(head) or _HEADS_ANY_NAMES.fullmatch(head)
        is_clear = not words and not _needs_its_head(label) and (is_needless or head in corners)
        words.append(
            text if not head or (is_clear and not TRAINING.search(head)) else f"{head}: {text}"
        )
    return ", ".join(words)


def _column_words(labels: list[Label], spare: set[str]) -> str:
    """The corner may say what a row of heads holds, as "#Params" does before "5 × 10⁴".

    `spare` are corners that the first column has no use for.
    """
    words = []
    for text, head, _ in labels:
        is_value = not _NAME.search(text) and (heads_settings(head) or head in spare)
        is_data = TRAINING.search(head) and re.search("(?i)data", head)
        words.append(f"{head}: {text}" if head and (is_value or is_data) else text)
    return (", " if any(": " in word for word in words) else " ").join(words)
