"""Gives each result in a table with all the headings of its row and its column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperread.model.metrics import CHANGE, METRIC, heads_settings, labels_changes, labels_settings
from paperread.model.outline import Table, TablePart

_NUMBER = r"[−-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][−+-]?\d+)?"
_DASH = "[-–—−]"
# A number, or several with slashes, and then perhaps a spread, a remark in brackets or a mark.
_VALUE = re.compile(
    rf"(?:{_DASH} ?/ ?)?(?P<number>{_NUMBER}) ?%?[∗*†‡]*(?P<more> ?/ ?(?:{_NUMBER}%?|{_DASH}))*"
    r"(?: ?[±(\[_^↑↓∗*†‡§♭♯⋆₊₋₍ᵃ-ᵉ].*)?"
)
_NO_VALUE = re.compile(rf"(?i)(?:{_DASH}|[,/ ])*|n/?a|nan|oo[mt]")
_NUMERAL = re.compile(rf"[∼~<>≈+( –−/-]*(?>{_NUMBER})(?![ -]?[^\W\d_]{{3}})")
_MEASURED = re.compile(r"\.\d")
_DIGIT = re.compile(r"\d")
_IN_PER_CENT = re.compile(r"[(\[]%[)\]]")
_YES_OR_NO = re.compile(r"(?i)\W+|[yn]|yes|no|none|on|off|true|false")
_SYMBOL = re.compile(r"[a-z]\W*|[α-ω].{0,8}")  # the head of a column of settings, such as "τ"


class Label(NamedTuple):
    """A heading, and what the table says of its whole line: its own head, or the corner's text."""

    text: str
    head: str
    line: int  # the column of a row's label, or the row of heads of a column's


@dataclass(frozen=True)
class HeadedNumber:
    value: str  # as printed: "88.5 ± 0.1"
    row: int
    column: int
    group: str
    beside: tuple[Label, ...]
    above: tuple[Label, ...]

    @property
    def number(self) -> float | None:
        """None for a cell of several, such as "84.6/83.4"."""
        found = _VALUE.fullmatch(self.value)
        is_one = found and not found["more"] and not found.start("number")
        return float(found["number"].replace("−", "-")) if found and is_one else None


class HeadedPart:
    """One part of a table. Its columns hold labels, settings or results."""

    def __init__(self, table: Table, part: TablePart) -> None:
        self.title, self._part = part.title, part
        rows = table.rows or ()
        body = {row: rows[row][: part.width] for row in part.body if row not in part.titles}
        self.width = part.width
        self.rows = [row for row, texts in body.items() if any(map(_DIGIT.search, texts[1:]))]
        self._rows = {row: texts for row, texts in body.items() if any(map(_is_numeral, texts[1:]))}
        numeric = [column for column in range(1, part.width) if self._is_numeric(column)]
        # Where the rows name the metrics, a head such as "12 layers" stands over results too.
        self._is_transposed = not any(map(self._names_a_metric, numeric)) and any(
            METRIC.fullmatch(texts[0].rpartition(" ")[2]) for texts in self._rows.values()
        )
        self.results = self._results(numeric)
        others = [column for column in range(part.width) if column not in self.results]
        self._labels = {result: self._labelling(result, others) for result in self.results}
        used = {column for own in self._labels.values() for column in own}
        self.unused = [" ".join(self.heads(column)) for column in others if column not in used]
        first = min(self.results, default=1)
        self.label_columns = [c for c in others if c < first or c not in numeric]
        self.numbers = list(self._numbers())
        numbered = {number.row for number in self.numbers}
        self.unused += [texts[0] for row, texts in self._rows.items() if row not in numbered]
        self.doubt = table.doubt or self._doubt([c for c in others if c not in numeric])

    def heads(self, column: int) -> list[str]:
        return list(dict.fromkeys(row[column] for row in self._part.heads if row[column]))

    def measured_cells(self) -> set[tuple[int, int]]:
        """Wherever a result may stand, be it in a form that is not read as a number."""
        others = {
            column
            for column in range(self._part.width)
            if self._holds_settings(column) or any(map(CHANGE.search, self.heads(column)))
        }
        return {
            (row, column)
            for row, texts in self._rows.items()
            if not labels_settings(texts[0]) and not labels_changes(texts[0])
            for column, text in enumerate(texts)
            if column and column not in others
            if is_measured(text)
            or (_VALUE.fullmatch(text) and (text.endswith("%") or self._is_in_per_cent(column)))
            if not any(column in own for own in self._labels.values())
        }

    def _texts(self, column: int) -> list[str]:
        texts = (row[column] for row in self._rows.values())
        return [text for text in texts if not _NO_VALUE.fullmatch(text)]

    def _is_numeric(self, column: int) -> bool:
        texts = self._texts(column)
        count = sum(map(_is_numeral, texts))
        return 2 * count > len(texts) or bool(count and self._names_a_metric(column))

    def _results(self, numeric: list[int]) -> list[int]:
        """Whole numbers, and symbols' values, before the first sure result are settings."""
        possible = [
            column
            for column in numeric
            if any(map(_VALUE.fullmatch, self._texts(column)))
            if not self._holds_settings(column)
        ]
        sure = (
            column
            for column in possible
            if self._names_a_metric(column)
            or self._is_in_per_cent(column)
            or (any(map(is_measured, self._texts(column))) and not self._is_a_symbols(column))
        )
        first = next(sure, 0)
        return [column for column in possible if column >= first]

    def _holds_settings(self, column: int) -> bool:
        """Not where its lowest head is a setting's value, as "10" is under "Number of shots"."""
        heads = self.heads(column)
        if self._is_transposed or self._names_a_metric(column) or any(map(_is_numeral, heads[-1:])):
            return False
        return any(map(heads_settings, heads))

    def _names_a_metric(self, column: int) -> bool:
        """Its lowest head does, or a higher one over a head such as "test"."""
        *upper, lowest = self.heads(column) or [""]
        is_inherited = any(map(METRIC.search, upper)) and not heads_settings(lowest)
        return bool(METRIC.search(lowest)) or is_inherited

    def _is_in_per_cent(self, column: int) -> bool:
        return any(map(_IN_PER_CENT.search, self.heads(column)[-1:]))

    def _is_a_symbols(self, column: int) -> bool:
        return any(map(_SYMBOL.fullmatch, self.heads(column)[-1:]))

    def _labelling(self, result: int, others: list[int]) -> list[int]:
        """A column under the same upper head as some results belongs to those alone."""

        def describes(column: int) -> bool:
            if column > self.results[0] and any(map(CHANGE.search, self.heads(column))):
                return False
            upper = self.heads(column)[:-1]
            sharing = [other for other in self.results if upper == self.heads(other)[: len(upper)]]
            if column and upper and sharing and upper != self.heads(0)[: len(upper)]:
                return result in sharing
            return column < self.results[0] or not self._is_numeric(column)

        return list(filter(describes, others))

    def _numbers(self) -> Iterator[HeadedNumber]:
        groups = dict(zip(self._part.body, self._part.groups, strict=True))
        for row, texts in self._rows.items():
            for column in (c for c in self.results if _VALUE.fullmatch(texts[c])):
                beside = self._beside(texts, self._labels[column])
                above = self._above(column)
                yield HeadedNumber(texts[column], row, column, groups[row], beside, above)

    def _beside(self, texts: Sequence[str], columns: list[int]) -> tuple[Label, ...]:
        """Upper heads that a label shares with results are theirs, as are those of the corner."""
        shared = {head for column in (0, *self.results) for head in self.heads(column)}
        labels = []
        for column in (c for c in columns if not _NO_VALUE.fullmatch(texts[c])):
            if column - 1 in columns and self._spans_into(column, texts):
                continue
            *upper, lowest = self.heads(column) or [""]
            head = " ".join([*(own for own in upper if own not in shared), lowest])
            labels.append(Label(texts[column], head, column))
        return tuple(labels)

    def _spans_into(self, column: int, texts: Sequence[str]) -> bool:
        """Whether the label to its left goes on in it. Two "No"s or two "256"s are two labels."""
        text = texts[column]
        if text != texts[column - 1]:
            return False
        stands_alone = any(row[column - 1] != text == row[column] for row in self._rows.values())
        is_one_head = self.heads(column) == self.heads(column - 1)
        is_a_value = _is_numeral(text) or _YES_OR_NO.fullmatch(text)
        return not stands_alone and (is_one_head or not is_a_value)

    def _above(self, column: int) -> tuple[Label, ...]:
        """A head that spans rows is one label, of the lowest."""
        labels = (Label(row[column], row[0], n) for n, row in enumerate(self._part.heads))
        return tuple({label.text: label for label in labels if label.text}.values())

    def _doubt(self, worded: list[int]) -> str | None:
        """Why some number's headings cannot be all that tells it from the others."""
        heads = [tuple(self.heads(column)) for column in self.results]
        if not self.numbers:
            return None
        if not all(heads) or any(_VALUE.fullmatch(h[-1]) and is_measured(h[-1]) for h in heads):
            return "a column has no head in words"
        if len(set(heads)) < len(heads):
            return "two columns have the same heads"
        between = (c for c in worded if self.results[0] < c < self.results[-1] and self._texts(c))
        if any(all(column in own for own in self._labels.values()) for column in between):
            return "labels stand between its columns of numbers"
        worded_texts = (text for column in worded if column for text in self._texts(column))
        if any(_VALUE.fullmatch(text) and is_measured(text) for text in worded_texts):
            return "a column holds both words and results"
        rows = {(number.group, number.beside, number.column) for number in self.numbers}
        if len(rows) < len(self.numbers):
            return "two rows have the same labels"
        return None


def headed_parts(table: Table) -> list[HeadedPart]:
    return [HeadedPart(table, part) for part in table.parts]


def is_measured(text: str) -> bool:
    """Whether a cell begins with a number that has decimals."""
    found = _VALUE.match(text.lstrip("(+ "))
    return bool(found and _MEASURED.search(found["number"]))


def _is_numeral(text: str) -> bool:
    """Also with a unit or a sign, as "3.2M" and "+ 8%" are, but not as "10-crop" is."""
    return bool(_NUMERAL.match(text))
