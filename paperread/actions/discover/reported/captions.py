"""Reads what a caption says of all of its table's numbers."""

import re

from paperread.actions.discover.reported.data_sets import DataSets, are_kin, is_suite
from paperread.model.metrics import CHANGE, METRIC, RANK, usual_spelling

_SENTENCE_END = re.compile(
    r"(?<=[\w)%]\.)(?<!\bal\.)(?<!\bvs\.)(?<!\b\w\.) ?(?=[A-Z“†‡∗*])|(?<=\w{5}\.) "
)
_REPORTS = re.compile(
    r"(?i)\bwe (?:\w+ )?report\b|\b(?:is|are) reported\b|^reported|\bevaluation (?:is )?on\b"
    r"|\bmetrics? (?:is|are)\b|^all (?:values|numbers|results|scores) are\b"
)
_SEVERAL_DATA_SETS = re.compile(r"(?i)\b(?:data ?sets|benchmarks|corpora)\b")
_OF_RESULTS = re.compile(r"(?i)\b(?:results?|performance|ablation|scores?|evaluation)\b")
_NOT_RESULTS = re.compile(
    r"(?i)^(?:\W*(?:the|training|default|detailed|all) )*"
    r"(?:hyper-?parameters?\b(?! (?:analysis|stud|sensitiv|ablation))"
    r"|statistic|data ?set stat|architecture|configuration|notation)"
)
_NOT_THE_METRIC = re.compile(
    r"(?i)\bp-values?|\b(?:needed|required|to (?:reach|achieve)|correlation between|relative to)\b"
    r"|× ?10|^(?:the )?(?:variance|standard deviation)"
)
_TRAINING_VARIES = re.compile(r"(?i)train\w* (?:data|sets?|corp\w+|on (?:different|various))")
# Words before a metric that do not make another metric of it, as "localization" does of "error".
_PLAIN = frozenset(
    """the a an of in on by with and as is are our their report reports reported best final mean
    average averaged overall median test testing validation val dev development set model
    state-of-the-art""".split()
)
_PLAIN_PHRASE = re.compile(r"(?i)(?:classification|prediction) (?:acc|err)")
_BRACKETS = r"(?: ?\([^()]*\))?"
_MORE_FOLLOW = re.compile(rf"{_BRACKETS}(?: ?/| vs|(?:, (?!for |on )[^.]*)? and (?!standard|std))")
_MORE_BEFORE = re.compile(r"(?:[/−+=] ?| - | and (?:(?!top|[Tt]est|val|dev)[\w-]+ )?\(?| vs\.? )$")
# After a metric, any other word may make something else of it, as "ranking" or "curves" would.
_GOES_ON = re.compile(
    r"(?i)$|\W*[.,:;(\[)]| (?:of|on|for|in|with|and|when|using|across|over|under|at|after|by|as|is"
    r"|are|vs|w|between|against|scores?|results?|comparisons?|performance|achieved|averaged"
    r"|obtained|measured|evaluat\w+|values?)\b"
)
_FOR_THESE = re.compile(r"(?: scores?)?(?: (?:are|is) reported)? (?:for|on) ")
_THE_OTHERS = re.compile(r"(?:all |the )+(?:other|remaining)|other")


class TableCaption:
    """Only the first sentence counts, and later ones that say what is reported."""

    def __init__(self, text: str, data_sets: DataSets) -> None:
        self._text = text
        self.opening, *later = _SENTENCE_END.split(text)
        telling = (s for s in later if _REPORTS.search(s) or METRIC.match(RANK.sub("", s).lstrip()))
        self._sentences, self._known = [self.opening, *telling], data_sets
        self.data_sets = next(filter(None, map(data_sets.measured_in, self._sentences)), [])
        if _SEVERAL_DATA_SETS.search(self.opening) and not any(map(is_suite, self.data_sets)):
            self.data_sets.append("")  # then "ReID datasets" names a kind of them
        self.ranks = set(RANK.findall(" ".join(self._sentences)))
        self._metrics = [found for s in self._sentences for found in METRIC.finditer(s)]

    @property
    def is_of_settings(self) -> bool:
        return bool(_NOT_RESULTS.search(self.opening))

    @property
    def speaks_of_results(self) -> bool:
        return bool(METRIC.search(self._text) or _OF_RESULTS.search(self._text))

    @property
    def is_of_changes(self) -> bool:
        """Whether its numbers may be derived from a metric, whatever the heads call them."""
        return bool(CHANGE.search(self.opening) or _NOT_THE_METRIC.search(self.opening))

    @property
    def varies_training_data(self) -> bool:
        return bool(_TRAINING_VARIES.search(self.opening))

    @property
    def metrics(self) -> set[str]:
        return {usual_spelling(found[0]) for found in self._metrics}

    def metric(self, data_set: str | None) -> str | None:
        """Its only one, or the one that it gives for this data set."""
        if len(self.metrics) > 1:
            return self._metric_for(data_set) if data_set else None
        if not self._metrics or any(map(_is_one_of_several, self._metrics)):
            return None
        first = self._metrics[0]
        return self._with_qualifier(first) if _GOES_ON.match(first.string, first.end()) else None

    def _metric_for(self, data_set: str) -> str | None:
        """As in "We report F1 for SQuAD, and accuracy for the other tasks"."""
        own, of_others = set(), set()
        for found in self._metrics:
            if not (link := _FOR_THESE.match(found.string, found.end())):
                if _MORE_FOLLOW.match(found.string, found.end()):  # "accuracy and F1 on MNIST"
                    return None
                continue
            rest = found.string[link.end() :]
            if _THE_OTHERS.match(rest):
                of_others.add(self._with_qualifier(found))
            while name := self._known.opening(rest):
                if are_kin(name, data_set):
                    own.add(self._with_qualifier(found))
                rest = re.sub(r"^(?:,? and |, )", "", rest[len(name) :])
        mentioned = self._known.mentioned_in(" ".join(self._sentences[1:]))
        metrics = own if any(are_kin(name, data_set) for name in mentioned) else own or of_others
        return metrics.pop() if len(metrics) == 1 else None

    def _with_qualifier(self, found: re.Match[str]) -> str:
        before = re.search(r"([^\W\d][\w’-]+) $", RANK.sub("", found.string[: found.start()]))
        if not before or before[1].lower() in _PLAIN or self._known.opening(before[1]):
            return usual_spelling(found[0])
        phrase = before[1][0].upper() + before[0][1:] + found[0]
        return usual_spelling(found[0]) if _PLAIN_PHRASE.match(phrase) else phrase


def _is_one_of_several(found: re.Match[str]) -> bool:
    """As in "Score and success rate", where the other is not known as a metric."""
    before = found.string[: found.start()]
    return bool(_MORE_FOLLOW.match(found.string, found.end()) or _MORE_BEFORE.search(before))
