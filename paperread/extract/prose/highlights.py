"""Chooses what a survey should not miss: the figure of the method, and the main result."""

import re

from paperread.extract.prose.claims import background_of
from paperread.extract.prose.sentences import Sentence
from paperread.model.outline import Float, Quote, Role, Section

_SHOWS_METHOD = re.compile(
    r"(?i)\b(overview|overall|architectures?|framework|pipeline|building block|schematic|diagram"
    r"|structure|illustration|conceptual|outline|procedures?|proposed|our (method|approach|model))"
)
_SHOWS_RESULTS = re.compile(
    r"(?i)\b(errors?|accuracy|performance|results?|curves?|timings?|scores?|ablation|histograms?"
    r"|vs\.?|versus|as a function|samples|existing|comparison of \S+ with)\b"
)
_GROUNDWORK = re.compile(r"(?i)prelimin|background|notation")
_FIGURE_ROLES: dict[Role, float] = {"body": 2.0, "introduction": 1.0}
_LEAST_FIGURE_SCORE = 2.0  # a figure in the method's sections, with nothing against it

# A measured amount, and not a year, a citation, or the number in a model's name.
_AMOUNT = re.compile(
    r"(?<![\w.\[-])(?:\d[\d,]*(?:\.\d+)? ?(?:%|×(?! ?\d)|x\b|-?fold|times\b|percent|points?\b|dB\b)"
    r"|\d+\.\d+(?![\w.-]*[A-Za-z]))|factor of \d|orders? of magnitude"
)
_POINTER = re.compile(
    r"(?:\b(?:Sec|Tab|Fig|Eq|Lemma|Theorem|Proposition|Corollary|Appendix)\w*\.?|§) ?\(?[\d.]+"
)
_OUTCOME = re.compile(
    r"(?i)\b(achiev|outperform|surpass|obtain|improv|reduc|reach|attain|yield|increas|decreas|gain"
    r"|contributes"
    r"|faster|speed-?up|boost|exceed|establish|state.of.the.art|defeat|find that|show that)"
)
_BEATS = re.compile(r"outperform|surpass|state.of.the.art|over the (best|baseline)|control group")
_OURS = (
    r"\b(?:[Oo]ur|[Ww]e (?:\w+ly )?(?:achiev|obtain|improv|reduc|demonstrat)|proposed"
    r"|the best model)"
)
_ASIDE = re.compile(
    r"(?i)^(however|but|also|although|for example|note|as a baseline)\b"
    r"|\b(ablat|without|set to|although|appendix)"
)
_PLACES: dict[Role, float] = {"introduction": 2.0, "conclusion": 2.0, "results": 0.0}
_IN_ABSTRACT = 5.0
_QUOTED_CHARACTERS = range(40, 500)


class Highlights:
    def __init__(
        self, sentences: list[Sentence], sections: tuple[Section, ...], names: tuple[str, ...]
    ) -> None:
        """`names` are those of the paper's own method."""
        self._sentences, self._sections = sentences, sections
        self._background = background_of(sentences)
        self._name = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in names) or "(?!)")

    def method_figure(self, figures: tuple[Float, ...]) -> int | None:
        """The earliest of those that the method's sections discuss and whose caption says so."""
        scores = [self._figure_score(figure) for figure in figures]
        least = max(max(scores, default=0.0) - 0.5, _LEAST_FIGURE_SCORE)
        return next((index for index, score in enumerate(scores) if score >= least), None)

    def _figure_score(self, figure: Float) -> float:
        points = 1.0
        if figure.section is not None:
            section = self._sections[figure.section]
            if section.appendix:
                return 0.0
            top = next((s for s in self._sections[figure.section :: -1] if s.level == 1), section)
            points = 0 if _GROUNDWORK.search(top.title) else _FIGURE_ROLES.get(section.role, -1.0)
        title = figure.caption.partition(". ")[0]
        points += 1.5 if _SHOWS_METHOD.search(title) else 0
        points += 1.5 if self._name.search(title) else 0
        points -= 3.0 if _SHOWS_RESULTS.search(title) else 0
        return points + (0.5 if figure.mentions > 1 else 0)

    def main_result(self, is_announced: bool) -> Quote | None:
        """The first sentence to give the method's outcome with a number, in the foremost place.

        Where the abstract has announced a result, one among the experiments may be a side issue.
        """
        scored = []
        for position, sentence in enumerate(self._sentences):
            place = self._place(sentence)
            if place is None or (is_announced and not place):
                continue
            if self._states_result(sentence):
                beats = sentence.kind != "abstract" and _BEATS.search(sentence.text)
                scored.append((place + 1 if beats else place, -position))
        return self._sentences[-max(scored)[1]].quote if scored else None

    def _place(self, sentence: Sentence) -> float | None:
        if sentence.kind != "body" or sentence.section is None:
            return _IN_ABSTRACT if sentence.kind == "abstract" else None
        section = self._sections[sentence.section]
        aside = section.appendix or "ablation" in section.title.lower()
        return None if aside else _PLACES.get(section.role)

    def _states_result(self, sentence: Sentence) -> bool:
        text = sentence.text
        if not _AMOUNT.search(text) or not _AMOUNT.search(_POINTER.sub("", text)):
            return False
        quotable = sentence.is_whole and len(text) in _QUOTED_CHARACTERS
        if not quotable or not _OUTCOME.search(text):
            return False
        if sentence.kind == "abstract":
            return sentence not in self._background
        return bool(re.search(_OURS, text) or self._name.search(text)) and not _ASIDE.search(text)
