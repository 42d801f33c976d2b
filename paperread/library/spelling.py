"""Gives each word the one spelling under which it is indexed and looked for.

No word is split, joined or left out. So FTS5 can match the folded text and mark the printed one.
"""

import re
import unicodedata
from functools import cache

WORD_BREAK = "\x1f"  # parts the characters of a script that has no spaces
_UNSPACED = ("CJK UNIFIED", "HIRAGANA", "KATAKANA", "THAI")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Letters that Unicode does not take apart into a base and an accent.
_LETTERS = dict(zip("łøđðıþæœ", ["l", "o", "d", "d", "i", "th", "ae", "oe"], strict=True))
# What comes out need not be a word. It is -ise, since Porter's stemmer cuts -ize off, and would
# take "normalization" for "normal". A pattern is quick to find if it begins with its letters.
_ENDINGS = (
    (re.compile(r"iz(?<=\w{3}iz)"), "is"),
    (re.compile(r"our(?<=\w{3}our)"), "or"),
    (re.compile(r"ae(?=[cdmost]\w\w)"), "e"),
    (re.compile(r"logue(?=s?\b)"), "log"),
    (re.compile(r"gramme(?=s?\b)"), "gram"),
)
_SAME_WORDS = """
    lyz:lys centred:centered centring:centering centre:center metre:meter litre:liter fibre:fiber
    theatre:theater fence:fense licenc:licens practis:practic grey:gray artefact:artifact
    sceptic:skeptic ageing:aging dgement:dgment sulph:sulf aluminium:aluminum manoeuvr:maneuver
    oestr:estr oedem:edem foet:fet matrices:matrix indices:index vertices:vertex biases:bias
"""
_REPLACEMENTS = [pair.split(":") for pair in _SAME_WORDS.split()]


def spaced(text: str) -> str:
    """The printed text, in which each Chinese, Japanese or Thai character is a word."""
    return _NOT_ASCII.sub(lambda found: _spaced(found[0]), text)


def fold(text: str) -> str:
    """The words of `spaced(text)` in lower case, without accents, and spelled one way."""
    text = _NOT_ASCII.sub(lambda found: _folded(found[0]), text).lower()
    for pattern, ending in _ENDINGS:
        text = pattern.sub(ending, text)
    for one, other in _REPLACEMENTS:
        text = text.replace(one, other)
    return text


@cache
def _spaced(character: str) -> str:
    usual = unicodedata.normalize("NFKC", character)  # PDFs have radicals for some characters
    is_a_word = len(usual) == 1 and unicodedata.name(usual, "").startswith(_UNSPACED)
    return f"{WORD_BREAK}{usual}{WORD_BREAK}" if is_a_word else character


@cache
def _folded(character: str) -> str:
    return "".join(map(_bare, _spaced(character)))


def _bare(character: str) -> str:
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    letters = "".join(_LETTERS.get(part, part) for part in parts if part.isalnum())
    return letters if letters and character.isalnum() else character
