"""Mends characters that a PDF's fonts do not name, and tells when its text cannot be trusted."""

import re
from collections import Counter, defaultdict

# Common words for each ligature, with a dot in its place.
_LIGATURES = {
    "fi": r"^.(rst|nd|gure|eld|nal|lter|xed|ve|ne|t)|de.n|(speci|signi|classi|identi|bene).",
    "fl": r"^.(ow|oat|exib|uid|ux|uctu|ags?$|ip)|re.e[cx]|in.uen|brie.y|con.ict|(over|under).ow",
    "ff": r"di.er|e.e?(ect|ort)|^o.(er|set|line|$)|su.er|(trade|cut|pay)o.",
    "ffi": r"e.cien|^coe.|su.cie|di.cul|tra.c$|^o.c|^a.n",
    "ffl": r"o.ine|shu.[ei]",
    "ft": r"^o.en|^a.er|^le.$|so.(max|ware|$)|shi.|cra.",
    "tt": r"a.en|be.er|se.ing|pa.ern|li.le|bo.om|a.ribut|wri.en|(fi|mi).(ed|ing)",
    "ti": r"[acu].ons?$|^.mes?$|[ac].ve|mul.p|par.c",
    "Th": r"^.(e|is|ere|ese|us|en|at|ey|eorem|erefore|ough)$",
    "Qu": r"^.(ery|eries|estion|ality|ant)",
}
_UNNAMED = "\x00\x80-\x9f\ue000-\uf8ff\ufffd"
_SHARED_CODES = "\x00\ufffd"  # several glyphs of one font may have these
_WITH_UNNAMED = re.compile(f"([A-Za-z]{{0,20}})([{_UNNAMED}])([a-z]{{0,20}})")
_HAS_UNNAMED = re.compile(f"[{_UNNAMED}]")
_WORD = re.compile(r"[a-z]{3,}")
_RETURN_IN_A_WORD = re.compile(r"[A-Za-z]{0,20}\r(?!\n)[a-z\r]{0,20}")
_COMMON_LETTERS = "acdeilnorst"  # in every language that is written in Latin letters
_FEWEST_WORDS = 200  # different ones, to judge a text by
_RAREST_LETTER_RATIO = 0.02  # of the words hold it
_NO_VOWEL_RATIO = 0.2  # of the words


class Mender:
    """Learns from a paper's text what its unnamed characters stand for."""

    def __init__(self, text: str) -> None:
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        damaged = (word for word in text.split(" ") if _HAS_UNNAMED.search(word))
        for word in set(damaged) if _HAS_UNNAMED.search(text) else ():
            for before, code, after in _WITH_UNNAMED.findall(word):
                votes[code].update(_fitting(before, after))
        self._ligatures = {
            ord(code): count.most_common(1)[0][0]
            for code, count in votes.items()
            if count and code not in _SHARED_CODES
        }
        # Old versions of Ghostscript give the "c" of a bitmap font the code of TeX's "fl".
        self.guesses = text.count("\r") - text.count("\r\n") > text.count("c") + _FEWEST_WORDS

    def mend(self, text: str, before: str = "", after: str = "") -> str:
        """`before` and `after` adjoin it with no space, since a ligature may be drawn alone."""
        if self.guesses and "\r" in text:
            text = _RETURN_IN_A_WORD.sub(_c_or_fl, text)
        if not _HAS_UNNAMED.search(text):
            return text
        head, tail = re.split("[^A-Za-z]", before)[-1], re.split("[^a-z]", after)[0]
        mended = _WITH_UNNAMED.sub(_by_its_word, head + text.translate(self._ligatures) + tail)
        return mended.removeprefix(head).removesuffix(tail)


def _fitting(before: str, after: str) -> list[str]:
    """The ligatures that would make a common word."""
    gapped = f"{before.lower()}_{after}"
    return [
        name for name, words in _LIGATURES.items() if re.search(words.replace(".", "_"), gapped)
    ]


def _by_its_word(found: re.Match[str]) -> str:
    before, code, after = found.groups()
    fitting = _fitting(before, after) if code in _SHARED_CODES and before + after else []
    return before + fitting[0] + after if len(fitting) == 1 else found[0]


def _c_or_fl(found: re.Match[str]) -> str:
    is_fl = re.search(_LIGATURES["fl"].replace(".", "\r"), found[0].lower())
    return (found[0].replace("\r", "fl", 1) if is_fl else found[0]).replace("\r", "c")


def is_garbled(text: str) -> bool:
    """Whether no language looks like this: a common letter is missing, or vowels are."""
    words = set(_WORD.findall(text))
    if len(words) < _FEWEST_WORDS:
        return False
    spelled = " ".join(words)
    rarest = min(map(spelled.count, _COMMON_LETTERS))
    unspeakable = len(re.findall(r"\b[^aeiouy ]+\b", spelled))
    return rarest < _RAREST_LETTER_RATIO * len(words) or unspeakable > _NO_VOWEL_RATIO * len(words)
