"""Gives a number its data set, metric and method, from its headings and its table's caption."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf

from paperread.actions.discover.reported.captions import TableCaption
from paperread.actions.discover.reported.data_sets import (
    HEADS_DATA_SETS,
    TRAINING,
    DataSets,
    are_kin,
    is_suite,
)
from paperread.actions.discover.reported.headings import ReadHeading, read_line
from paperread.actions.discover.reported.methods import Methods, Remainder
from paperread.model.headed import HeadedNumber, HeadedPart, Label, is_measured
from paperread.model.metrics import CHANGE, METRIC, labels_changes, labels_settings, may_be_a_method

_STATISTIC = re.compile(
    r"(?i)p[- ]val\w*|s\.?[de]\.?|std\W*(?:dev|err)?\w*\.?|standard \w+|var(?:iance)?|σ|(?:95% )?ci"
)
_RANKED = ("accuracy", "error")  # of which there is a "top-5"


@dataclass(frozen=True)
class Reported:
    """One cell. Every text is as the table prints it, but for the metric's spelling."""

    data_set: str | None  # None if none is recognised in the table or its caption
    metric: str
    method: str  # "" where the table does not make clear which of its headings names one
    setting: str  # whatever else its headings say, such as "test" or "EN-DE"
    value: str
    row: int
    column: int


@dataclass(frozen=True)
class _Said:
    """What the headings of one number say."""

    number: HeadedNumber
    titles: list[ReadHeading]
    beside: dict[Label, ReadHeading]
    above: dict[Label, ReadHeading]

    @property
    def headings(self) -> list[ReadHeading]:
        return [*self.titles, *self.beside.values(), *self.above.values()]

    @property
    def data_sets(self) -> list[str]:
        """Without a suite that holds another of them, or a name that another makes more exact."""
        names = {own.data_set for own in self.headings if own.data_set}
        return [
            name
            for name in names
            if not any(is_suite(name) or other.startswith(name) for other in names - {name})
        ]

    @property
    def metrics(self) -> set[str]:
        return {own.metric for own in self.headings if own.metric}

    @property
    def remainder(self) -> Remainder:
        beside, above = (
            [label._replace(text=own.rest) for label, own in side.items() if own.rest]
            for side in (self.beside, self.above)
        )
        splits = [split for own in self.headings for split in own.splits]
        return Remainder(
            beside,
            above,
            [*(own.rest for own in self.titles if own.rest), *splits],
            any(own.is_telling for own in self.beside.values()),
            any(own.is_telling for own in self.above.values()),
        )


class Labeller:
    """For one table. A number whose data set, metric or method is not sure gets no label."""

    def __init__(
        self, parts: Sequence[HeadedPart], caption: TableCaption, known: DataSets, abstract: str
    ) -> None:
        self._caption, self._known = caption, known
        self._said = [own for part in parts for own in self._said_in(part)]
        self._data_sets = {name for own in self._said for name in own.data_sets}
        named = (own.number.row for own in self._said if own.data_sets)
        self._first_row_with_data_set = min(named, default=inf)
        self._has_metrics = any(h.metric or h.rank for own in self._said for h in own.headings)
        self._has_decimals = any(is_measured(own.number.value) for own in self._said)
        self._is_one_column = len({own.number.column for own in self._said}) == 1
        heads = {label.text.replace("-", " ") for own in self._said for label in own.above}
        self._has_metrics_above = not all(
            may_be_a_method(found[0]) for head in heads if (found := METRIC.search(head))
        )
        self._methods = Methods([own.remainder for own in self._said], abstract)

    def labelled(self) -> list[tuple[HeadedNumber, Reported | None]]:
        reported = [self._reported(said) for said in self._said]
        odd = _in_another_unit(list(filter(None, reported)))
        return [
            (said.number, None if own in odd else own)
            for said, own in zip(self._said, reported, strict=True)
        ]

    @property
    def data_sets(self) -> list[str]:
        """Those that the headings name, in their order, or else the caption."""
        named = [name for said in self._said for name in sorted(said.data_sets)]
        return list(dict.fromkeys(filter(None, named or self._caption.data_sets)))

    def may_name_training_data(self) -> bool:
        """Whether the caption has the scores on other data than the headings name."""
        named = list(filter(None, self._caption.data_sets))
        if any(is_suite(name) or are_kin(name, own) for name in named for own in self._data_sets):
            return False
        in_rows = any(own.data_set for said in self._said for own in said.beside.values())
        return bool(named and self._data_sets) or (in_rows and self._caption.varies_training_data)

    def _said_in(self, part: HeadedPart) -> list[_Said]:
        beside = self._lines((own for n in part.numbers for own in n.beside), is_above=False)
        above = self._lines((own for n in part.numbers for own in n.above), is_above=True)
        groups = self._titles({number.group for number in part.numbers})
        title = self._titles({part.title})[part.title]
        return [
            _Said(
                number,
                [title, groups[number.group]],
                {label: beside[label] for label in number.beside},
                {label: above[label] for label in number.above},
            )
            for number in part.numbers
        ]

    def _lines(self, labels: Iterable[Label], *, is_above: bool) -> dict[Label, ReadHeading]:
        lines: dict[tuple[int, str], set[str]] = defaultdict(set)
        for label in labels:
            lines[label.line, label.head].add(label.text)
        return {
            Label(text, head, line): heading
            for (line, head), texts in lines.items()
            for text, heading in read_line(texts, head, self._known, is_above=is_above).items()
        }

    def _titles(self, texts: set[str]) -> dict[str, ReadHeading]:
        """A title may also be a phrase, such as "Results on COCO"."""
        titles = read_line(texts, "", self._known, is_above=True)
        for text, own in titles.items():
            names = self._known.measured_in(text)
            if not own.data_set and len(names) == 1 and not TRAINING.search(text):
                titles[text] = ReadHeading(names[0], rest=text)
            elif not own.is_plain:
                titles[text] = ReadHeading(rest=text)
        return titles

    def _reported(self, said: _Said) -> Reported | None:
        number, names = said.number, said.data_sets
        if len(names) > 1 or not number.beside or _is_no_result(said):
            return None
        if any(own.is_unsure for own in said.beside.values()):
            return None
        # Under "Dataset" stand names that are not known, or else it is said of the heads beside it.
        heads = (label.head for label, own in said.beside.items() if not own.data_set)
        if not names and any(map(HEADS_DATA_SETS.match, heads)):
            return None
        data_set = names[0] if names else self._data_set_of_all(said)
        metric, words = self._metric(said, data_set), self._methods.words(said.remainder, data_set)
        if not metric or not words:
            return None
        return Reported(data_set, metric, *words, number.value, number.row, number.column)

    def _data_set_of_all(self, said: _Said) -> str | None:
        """The one that the table's corner names, down to the first other one, or its caption."""
        corners = (label.head for label in said.above)
        name = next((text for text in corners if self._known.opening(text) == text), None)
        if name and said.number.row < self._first_row_with_data_set:
            return name
        named = self._caption.data_sets
        return named[0] if len(named) == 1 and not self._data_sets else None

    def _metric(self, said: _Said, data_set: str | None) -> str | None:
        """With its rank, as in "Top-5 error", or the rank alone if nothing says of what."""
        ranks, caption = {own.rank for own in said.headings if own.rank}, self._caption
        if len(said.metrics) > 1 or len(ranks) > 1 or self._may_be_something_else(said):
            return None
        of_caption = caption.metric(data_set) or ""
        if said.metrics:
            metric = min(said.metrics)
        elif ranks:
            metric = of_caption if of_caption.lower().endswith(_RANKED) else ""
        elif of_caption and self._takes_captions_metric(said):
            metric = of_caption
        else:
            return None
        if not ranks and metric == of_caption and len(caption.ranks) == 1:
            ranks = caption.ranks
        if not ranks:
            return metric
        return f"Top-{min(ranks)} {metric.lower() if metric.istitle() else metric}".strip()

    def _may_be_something_else(self, said: _Said) -> bool:
        """Its column names no metric, and others do, or it is a count among fractions."""
        if any(own.metric or own.rank for own in said.above.values()):
            return False
        is_count = self._has_decimals and not is_measured(said.number.value)
        return is_count or (self._has_metrics_above and not any(own.metric for own in said.titles))

    def _takes_captions_metric(self, said: _Said) -> bool:
        """Not where other headings name theirs, nor as the mean of several data sets.

        The head of a table's only column of results says what they are, in words of its own.
        """
        is_summary = any(own.is_summary for own in said.headings)
        is_named = self._is_one_column and any(own.rest for own in said.above.values())
        has_several = self._has_metrics or len(self._caption.ranks) > 1
        return not (has_several or is_summary or is_named)


def _in_another_unit(numbers: list[Reported]) -> set[Reported]:
    """A few in per cent, among others of their metric that are not, are mostly relative gains."""
    signed = Counter((own.data_set, own.metric, own.value.endswith("%")) for own in numbers)
    return {
        own
        for own in numbers
        if own.value.endswith("%")
        if signed[own.data_set, own.metric, True] <= signed[own.data_set, own.metric, False]
    }


def _is_no_result(said: _Said) -> bool:
    """A difference, a statistic of results, or one of a row of settings."""
    above, beside = ([label.text for label in side] for side in (said.above, said.beside))
    if any(map(CHANGE.search, above)) or any(map(labels_changes, beside)):
        return True
    if any(map(_STATISTIC.fullmatch, above + beside)):
        return True
    has_own_metric = any(own.metric or own.rank for own in said.above.values())
    return any(map(labels_settings, beside)) and not has_own_metric
