"""Takes a heading apart into the data set, the metric and whatever else it says.

A heading is read together with the others of its line, since "MAE" among models is a model, and
"Pets" among data sets is a data set.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from paperread.actions.discover.reported.data_sets import (
    HEADS_DATA_SETS,
    TRAINING,
    DataSets,
    is_for_training,
)
from paperread.actions.discover.reported.methods import HEADS_METHODS
from paperread.model.metrics import (
    METRIC,
    RANK,
    heads_settings,
    labels_settings,
    may_be_a_method,
    usual_spelling,
)
from paperread.model.text import one_line

_SPLIT = re.compile(
    r"(?i)(?<![\w-])(?:dev|test(?:-dev)?|(?:mini-?)?val(?:id(?:ation)?)?|train|offline)"
    r"(?![\w-])\.?(?: set)?"
)
_DECORATION = re.compile(r"(?<!@)\[[\d, –]+\]|[↑↓∗*†‡]|(?<!\d)/?%|\[%\]|\bin %|± ?[\d.]+%?")
_BRACKETED = re.compile(r"(?<![_^@])\(([^()]*)\)")
_COMMA = re.compile(r", (?![^[]*\])")
_SPREAD = re.compile(r"(?i)(?:mean ?)?(?:± ?)?(?:std)?")
_SUMMARY = re.compile(r"(?i)\W*(?:avg|ave|average|mean|overall|total|all|score)\b")
_NAMES_TRAINING_DATA = re.compile(rf"{TRAINING.pattern}|^data$|\b(?:extra|init\w*|source)\b")


@dataclass(frozen=True)
class ReadHeading:
    data_set: str | None = None
    metric: str | None = None
    rank: str | None = None  # the "5" of "top-5"
    splits: tuple[str, ...] = ()
    rest: str = ""  # as printed, if nothing else was found in it
    is_plain: bool = True  # its metric has no words around it, and is nothing else's name
    is_summary: bool = False  # of the data sets beside it
    is_unsure: bool = False  # whether it names a method or a data set

    @property
    def is_telling(self) -> bool:
        """Whether it says what is measured, or on what."""
        return bool(self.data_set or self.metric or self.rank)


def read_line(
    texts: Collection[str], head: str, known: DataSets, *, is_above: bool
) -> dict[str, ReadHeading]:
    """For one row of heads, whose corner says `head`, or one column of labels under `head`."""
    read = {text: _read(text, known) for text in texts}
    is_setting = heads_settings if is_above else labels_settings
    telling = [own for text, own in read.items() if not is_setting(text)]
    measuring = [own for own in telling if own.metric or own.rank]
    may_be_methods = all(may_be_a_method(own.metric or "") for own in measuring)
    are_metrics = measuring == telling or (2 * len(measuring) > len(telling) and not may_be_methods)
    named = [own for own in telling if own.data_set]
    unknown = [
        own for own in telling if own.rest and not (own.data_set or _SUMMARY.match(own.rest))
    ]
    is_training = _NAMES_TRAINING_DATA.search(head) or any(map(is_for_training, texts))
    is_headed = not is_above and HEADS_DATA_SETS.match(head)
    is_mostly_named = len(named) + is_above > len(unknown)
    are_data_sets = named and not is_training and (is_mostly_named or is_headed)
    is_mixed = any(not own.rest and not own.metric for own in named)
    if is_mixed and not (are_data_sets or is_training or is_above or HEADS_METHODS.search(head)):
        return {text: ReadHeading(rest=text, is_unsure=True) for text in texts}
    for text, own in read.items():
        is_stray = own.data_set and (is_training or not (are_data_sets or is_above or own.metric))
        is_doubtful = not own.is_plain or (own.rank and not is_above)
        if is_stray or (is_doubtful and not are_metrics):
            read[text] = ReadHeading(rest=text)
        elif named and own.rest and not own.data_set and _SUMMARY.match(own.rest):
            read[text] = replace(own, is_summary=True)
        elif are_data_sets and own in unknown and any(_is_like(own, other) for other in named):
            name, _, rest = one_line(_DECORATION.sub(" ", own.rest)).partition(", ")
            read[text] = replace(own, data_set=name, rest=rest)
    return read


def _is_like(own: ReadHeading, data_set: ReadHeading) -> bool:
    return bool(own.metric) == bool(data_set.metric) and not own.rest.islower()


def _read(text: str, known: DataSets) -> ReadHeading:
    """What stands in brackets, or after a comma, is read by itself."""
    if HEADS_DATA_SETS.fullmatch(text):  # above their names
        return ReadHeading()
    bare = _DECORATION.sub(" ", text)
    pieces = [*_COMMA.split(_BRACKETED.sub("", bare)), *_BRACKETED.findall(bare)]
    read = [_read_piece(one_line(piece), known) for piece in pieces]
    metrics, names = (
        {getattr(own, field) for own in read} - {None} for field in ("metric", "data_set")
    )
    ranks = [own.rank for own in read if own.rank]
    splits = tuple(split for own in read for split in own.splits)
    is_bracketed_name = names and not read[0].data_set and read[0].rest
    if len(metrics) > 1 or len(names) > 1 or is_bracketed_name:
        return ReadHeading(rest=text, is_plain=not metrics)
    if not (metrics or names or ranks or (splits and not read[0].rest)):
        return ReadHeading(rest=text if any(own.rest for own in read) or "%" not in text else "")
    return ReadHeading(
        next(iter(names), None),
        next(iter(metrics), None),
        next(iter(ranks), None),
        splits,
        ", ".join(own.rest for own in read if own.rest and not _SPREAD.fullmatch(own.rest)),
        all(own.is_plain for own in read),
    )


def _read_piece(text: str, known: DataSets) -> ReadHeading:
    name = None if TRAINING.search(_SPLIT.sub("", text)) else known.opening(text)
    said = text[len(name or "") :]
    splits, ranks = tuple(_SPLIT.findall(said)), RANK.findall(said)
    said = one_line(_SPLIT.sub(" ", said)).strip(" ,.:-/")
    metrics = list(METRIC.finditer(said))
    rank = ranks[0] if len(ranks) == 1 else None
    rest = one_line(METRIC.sub(" ", RANK.sub(" ", said) if rank else said)).strip(" ,.:-")
    if not metrics and rank and rest and not name:  # such as "top-1 agreement"
        return ReadHeading(None, said, None, splits, is_plain=False)
    if not metrics:
        if name and rest and not rest[0].islower():  # another data set, as "ImageNet ReaL" is
            return ReadHeading(f"{name} {rest}", None, rank, splits)
        return ReadHeading(name, None, rank, splits, rest)
    if rest or len(metrics) > 1:
        return ReadHeading(name, said, None, splits, is_plain=False)
    metric = metrics[0][0]
    return ReadHeading(
        name, usual_spelling(metric), rank, splits, is_plain=not may_be_a_method(metric)
    )
