"""Gives a number its data set, metric and method, from its headings and its table's caption."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from paperread.actions.discover.reported.captions import Caption
from paperread.actions.discover.reported.data_sets import (
    HEADS_DATA_SETS,
    TRAINING,
    DataSets,
    are_kin,
    is_suite,
)
from paperread.actions.discover.reported.headings import HEADS_METHODS, Heading, read_line
from paperread.model.headed import HeadedNumber, HeadedPart, Label, is_measured
from paperread.model.metrics import CHANGE, heads_settings, labels_settings

_OURS = re.compile(r"(?i)\bours\b")
_STATISTIC = re.compile(
    r"(?i)p[- ]val\w*|s\.?[de]\.?|std\W*(?:dev|err)?\w*\.?|standard \w+|var(?:iance)?|σ|(?:95% )?ci"
)
_RANKED = ("accuracy", "error")  # of which there is a "top-5"
_A_NAME = re.compile(r"[^\W\d_]{2}|^\W*[A-Z]")  # unlike "20", "1.7M" or a tick


@dataclass(frozen=True)
class Reported:
    """One cell. Every text is as the table prints it, but for the metric's spelling."""

    data_set: str | None  # None if none is recognised in the table or its caption
    metric: str
    method: str
    setting: str  # whatever else its headings say, such as "test" or "EN-DE"
    value: str
    row: int
    column: int


@dataclass(frozen=True)
class _Said:
    """What the headings of one number say."""

    number: HeadedNumber
    titles: list[Heading]
    beside: dict[Label, Heading]
    above: dict[Label, Heading]

    @property
    def headings(self) -> list[Heading]:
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


class Labeller:
    """For one table. A number whose data set, metric or method is not sure gets no label."""

    def __init__(self, parts: Sequence[HeadedPart], caption: Caption, known: DataSets) -> None:
        self._caption, self._known = caption, known
        self._said = [own for part in parts for own in self._said_in(part)]
        self._data_sets = {name for own in self._said for name in own.data_sets}
        self._has_metrics = any(own.metrics for own in self._said)
        self._has_decimals = any(is_measured(own.number.value) for own in self._said)
        above = {label.text for own in self._said for label in own.above}
        beside = {label.text for own in self._said for label in own.beside}
        self._is_one_column = len({own.number.column for own in self._said}) == 1
        self._is_ours_above = any(map(_OURS.search, above)) and not any(map(_OURS.search, beside))

    def labelled(self) -> list[tuple[HeadedNumber, Reported | None]]:
        return [(said.number, self._reported(said)) for said in self._said]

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

    def _lines(self, labels: Iterable[Label], *, is_above: bool) -> dict[Label, Heading]:
        lines: dict[tuple[int, str], set[str]] = defaultdict(set)
        for label in labels:
            lines[label.line, label.head].add(label.text)
        return {
            Label(text, head, line): heading
            for (line, head), texts in lines.items()
            for text, heading in read_line(texts, head, self._known, is_above=is_above).items()
        }

    def _titles(self, texts: set[str]) -> dict[str, Heading]:
        """A title may also be a phrase, such as "Results on COCO"."""
        titles = read_line(texts, "", self._known, is_above=True)
        for text, own in titles.items():
            names = self._known.measured_in(text)
            if not own.data_set and len(names) == 1 and not TRAINING.search(text):
                titles[text] = Heading(names[0], rest=text)
            elif not own.is_plain:
                titles[text] = Heading(rest=text)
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
        metric, (method, setting) = self._metric(said, data_set), self._method_and_setting(said)
        if not metric or not method:
            return None
        return Reported(data_set, metric, method, setting, number.value, number.row, number.column)

    def _data_set_of_all(self, said: _Said) -> str | None:
        """The one that the table's corner or its caption names."""
        corners = (label.head for label in said.above)
        if name := next((text for text in corners if self._known.opening(text) == text), None):
            return name
        named = self._caption.data_sets
        return named[0] if len(named) == 1 and not self._data_sets else None

    def _metric(self, said: _Said, data_set: str | None) -> str | None:
        ranks = {own.rank for own in said.headings if own.rank}
        if len(said.metrics) > 1 or len(ranks) > 1:
            return None
        metric, of_caption = next(iter(said.metrics), None), self._caption.metric(data_set)
        if not metric and ranks:
            metric = of_caption if of_caption and of_caption.lower().endswith(_RANKED) else ""
        elif not metric and (not (metric := of_caption) or not self._takes_captions_metric(said)):
            return None
        if not ranks and metric == of_caption and len(self._caption.ranks) == 1:
            ranks = self._caption.ranks
        if not ranks:
            return metric
        return f"Top-{min(ranks)} {metric.lower() if metric.istitle() else metric}".strip()

    def _takes_captions_metric(self, said: _Said) -> bool:
        """Not beside columns that name theirs, nor as a count among fractions, or a mean.

        The head of a table's only column of results says what they are, in words of its own.
        """
        is_count = self._has_decimals and not is_measured(said.number.value)
        is_summary = any(own.is_summary for own in said.headings)
        is_named = self._is_one_column and any(own.rest for own in said.above.values())
        has_several = self._has_metrics or len(self._caption.ranks) > 1
        return not (has_several or is_count or is_summary or is_named)

    def _method_and_setting(self, said: _Said) -> tuple[str, str]:
        """The method is in the row, unless that names the data set or the metric in its place."""
        labels = [label for label, own in said.beside.items() if own.rest]
        labels.sort(key=lambda label: not HEADS_METHODS.match(label.head))
        beside = _row_words([label._replace(text=said.beside[label].rest) for label in labels])
        above = " ".join(_column_words(at, own.rest) for at, own in said.above.items() if own.rest)
        others = [own.rest for own in said.titles] + [s for h in said.headings for s in h.splits]
        is_across = self._is_ours_above or (
            any(own.is_telling for own in said.beside.values())
            and not (labels and HEADS_METHODS.match(labels[0].head))
            and not (labels and any(own.is_telling for own in said.above.values()))
            and not (labels and not _A_NAME.search(above))
        )
        method, setting = (above, beside) if above and is_across else (beside, above)
        return method, ", ".join(filter(None, [setting, *others]))


def _is_no_result(said: _Said) -> bool:
    """A difference, a statistic of results, or one of a row of settings."""
    is_change = any(CHANGE.search(label.text) for label in said.above) or any(
        CHANGE.match(label.text) for label in said.beside
    )
    if any(_STATISTIC.fullmatch(label.text) for label in (*said.above, *said.beside)):
        return True
    has_own_metric = any(own.metric or own.rank for own in said.above.values())
    is_setting = any(labels_settings(label.text) for label in said.beside)
    return is_change or (is_setting and not has_own_metric)


def _row_words(labels: list[Label]) -> str:
    """The first name speaks for itself. Other labels, a number or a tick, have their heads."""
    words: list[str] = []
    for before, (text, head, _) in zip([None, *labels], labels, strict=False):
        is_name = _A_NAME.search(text)
        if is_name and before and before.text == text:  # it spans columns
            continue
        is_clear = is_name and not words and not TRAINING.search(head)
        words.append(text if is_clear or not head else f"{head}: {text}")
    return ", ".join(words)


def _column_words(label: Label, text: str) -> str:
    """The corner may say what a row of heads holds, as "#Params" does before "5 × 10⁴"."""
    is_value = not _A_NAME.search(text) and heads_settings(label.head)
    is_data = TRAINING.search(label.head) and re.search("(?i)data", label.head)
    return f"{label.head}: {text}" if is_value or is_data else text
