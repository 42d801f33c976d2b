"""Finds the acronyms that a paper uses and never spells out."""

import re
from collections import Counter

from paperread.extract.prose.acronyms import ROMAN, singular
from paperread.extract.prose.citations import Citer
from paperread.extract.prose.sentences import Sentence
from paperread.model.notation import END, SUB, SUP
from paperread.model.outline import Acronym, Reference, Usage

# On marked text, where variables are not ASCII: "QK" in a formula is no acronym.
_CANDIDATE = re.compile(
    r"(?<![\w/@.\\])(?:[A-Z]-)?[A-Za-z]*[A-Z][a-z]{0,2}[A-Z][A-Za-z]*\d{0,2}[A-Z]*(?![\w/@(])"
)
# A name with arguments in square brackets, as in "PD[-a]", is code.
_NOT_PROSE = re.compile(rf"(?:\b\w+(?=\[\D))?\[[^\]]*\]|https?://\S+|[{SUB}{SUP}][^{END}]*{END}")
_ORDINARY = re.compile(
    "USA?|UK|EU|OK|PhD|AND|OR|NOT|URL|PDF|TV|NB|FIG|README|NVIDIA|OpenAI|[KMGT]B"
    "|N(eur)?IPS|IC(ML|LR|CV)|CVPR|[KMGT]Hz|[MGT]eV|FORTRAN|GNU"
)
_BEFORE_CITATION = re.compile(r"(?:-[\w.]+| \d+)?\)?(?: (?:data ?set|model|benchmark))?,? ?[(\[]?")
_MOST = 60


def find_usages(
    sentences: list[Sentence], spelled: list[Acronym], citer: Citer, references: list[Reference]
) -> list[Usage]:
    known = {acronym.short for acronym in spelled}
    known |= {part for short in known for part in short.split("-")}
    vocabulary = set(re.findall(r"\b[a-z]{3,}\b", " ".join(s.text for s in sentences)))
    counts: Counter[str] = Counter()
    uses: dict[str, list[Sentence]] = {}
    for sentence in sentences:
        if sentence.text.isupper() or (sentence.kind == "footnote" and sentence.page == 1):
            continue
        for word in _CANDIDATE.findall(_NOT_PROSE.sub(" ", sentence.marked)):
            short = singular(word)
            if short not in known and _is_acronym(short, vocabulary):
                counts[short] += 1
                uses.setdefault(short, []).append(sentence)
    kept = {short for short, _ in counts.most_common(_MOST)}
    usages = []
    for short, where in uses.items():
        quotable = [sentence for sentence in where if sentence.text.count(" ") > 3]
        if short in kept and quotable:
            reference = _source(short, quotable, citer, references)
            usages.append(Usage(short, quotable[0].quote, counts[short], reference))
    return usages


def _is_acronym(word: str, vocabulary: set[str]) -> bool:
    capitals = sum(map(str.isupper, word))
    if not 2 <= len(word) <= 9 or capitals < 2 or capitals < 0.5 * len(word):
        return False
    if ROMAN.fullmatch(word) or _ORDINARY.fullmatch(word) or re.match("Ma?c[A-Z][a-z]", word):
        return False
    return not (word.isupper() and word.lower() in vocabulary and len(word) > 3)


def _source(
    short: str, uses: list[Sentence], citer: Citer, references: list[Reference]
) -> int | None:
    """The work cited right after one of its first uses, or further off if its title agrees."""
    for count, sentence in enumerate(uses[:10]):
        text = sentence.text
        for use in re.finditer(rf"(?<![\w-]){re.escape(short)}s?\b", text):
            in_name = re.search(r"\b[A-Z][a-z]+ [A-Z][a-z]+ $", text[: use.start()])
            for citation in citer.in_sentence(sentence):
                if not 0 <= citation.start - use.end() < 40:
                    continue
                adjacent = _BEFORE_CITATION.fullmatch(text[use.end() : citation.start])
                first = count < 2 and citation.company < 3 and not in_name
                if (adjacent and first) or _is_named_by(short, references[citation.reference]):
                    return citation.reference
    return None


def _is_named_by(short: str, reference: Reference) -> bool:
    words = re.findall(r"[^\W_]+", (reference.title or "").lower())
    initials = "".join(word[0] for word in words)
    return words[:1] == [short.lower()] or (len(short) > 2 and short.lower() in initials)
