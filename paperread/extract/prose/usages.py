"""Finds the acronyms that a paper uses and never spells out."""

import re
from collections import Counter

from paperread.extract.prose.acronyms import ROMAN, singular
from paperread.extract.prose.citations import Citer
from paperread.extract.prose.sentences import Sentence
from paperread.model.outline import Acronym, Usage

# On marked text, where variables are not ASCII: "QK" in a formula is no acronym.
_CANDIDATE = re.compile(
    r"(?<![\w/@.\[\\])[A-Za-z]*[A-Z][a-z]{0,2}[A-Z][A-Za-z]*\d{0,2}[A-Z]*(?![\w/@(\ue000])"
)
_ORDINARY = frozenset("USA UK US EU OK PhD AND OR NOT URL PDF AM PM TV ID QED NB FIG".split())
_MOST = 60


def find_usages(sentences: list[Sentence], spelled: list[Acronym], citer: Citer) -> list[Usage]:
    known = {acronym.short for acronym in spelled}
    known |= {part for short in known for part in short.split("-")}
    vocabulary = set(re.findall(r"\b[a-z]{3,}\b", " ".join(s.text for s in sentences)))
    counts: Counter[str] = Counter()
    uses: dict[str, list[Sentence]] = {}
    for sentence in sentences:
        if sentence.text.isupper() or (sentence.kind == "footnote" and sentence.page == 1):
            continue
        for word in _CANDIDATE.findall(re.sub(r"\[[^\]]*\]|https?://\S+", " ", sentence.marked)):
            short = singular(word)
            if short not in known and _is_acronym(short, vocabulary):
                counts[short] += 1
                uses.setdefault(short, []).append(sentence)
    kept = {short for short, _ in counts.most_common(_MOST)}
    usages = []
    for short, where in uses.items():
        quotable = [sentence for sentence in where if sentence.text.count(" ") > 3]
        if short in kept and quotable:
            cited = (_cited_at(short, sentence, citer) for sentence in quotable[:4])
            reference = next((index for index in cited if index is not None), None)
            usages.append(Usage(short, quotable[0].quote, counts[short], reference))
    return usages


def _is_acronym(word: str, vocabulary: set[str]) -> bool:
    capitals = sum(map(str.isupper, word))
    if not 2 <= len(word) <= 9 or capitals < 2 or capitals < 0.5 * len(word):
        return False
    if ROMAN.fullmatch(word) or word in _ORDINARY or re.match("Ma?c[A-Z][a-z]", word):
        return False
    return not (word.isupper() and word.lower() in vocabulary and len(word) > 3)


def _cited_at(short: str, sentence: Sentence, citer: Citer) -> int | None:
    """The work cited right after the acronym or the noun that it qualifies."""
    text = sentence.text
    for use in re.finditer(rf"\b{re.escape(short)}s?\b", text):
        if re.search(r"\b[A-Z][a-z]+ [A-Z][a-z]+ $", text[: use.start()]):
            continue  # The citation is for a longer name.
        for citation in citer.cited_in(sentence):
            between = text[use.end() : citation.start]
            near = re.fullmatch(
                r"(?:-[\w.]+| \d+)?\)?(?: (?!and|or|in|of|with|on|from)[a-z]+)?,? ?[(\[]?", between
            )
            if citation.start >= use.end() and near and citation.company < 3:
                return citation.reference
    return None
