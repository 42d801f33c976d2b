"""Compares two texts by what they say, and not by how it was set or numbered."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from paperread.actions.discover.versions.pairing import STATEMENT
from paperread.extract.prose.mentions import mentions_in
from paperread.model.citing import Bibliography
from paperread.model.content import Span
from paperread.model.outline import Outline

_TOKEN = re.compile(r"(\d+(?:\.\d+|,\d{3}(?!\d))*|[^\W\d_]+(?:[-‐][^\W\d_]+)*|\S)\s*")
_HYPHEN = re.compile(r"(?<=[^\W\d_]{2})[-‐]|[-‐](?=[^\W\d_])")  # and no minus, as in 1e-4
_SIGNS = str.maketrans("‐‑‒–−‘’“”∗⋅∣", "-----''\"\"*·|")
_BETWEEN_POINTERS = re.compile(r"[\s,;–-]*")
_IN_BRACKETS = re.compile(r"(?<![\w)])\(([\w.]{1,6})\)")
_PANEL = re.compile(r"(.*\d)([a-z])")


class KeyedWord(NamedTuple):
    text: str  # as printed, with the space after it
    key: str  # the same for whatever says the same
    start: int


class TextStretch(NamedTuple):
    """Words that both versions have, or that one has in place of the other's."""

    old: str
    new: str
    differs: bool


class _Pointer(NamedTuple):
    start: int
    end: int
    names: frozenset[str]


class Tokenizer:
    """For one version. A citation or a "Figure 2" is one token, keyed by what it points to."""

    def __init__(self, outline: Outline, new_numbers: Mapping[tuple[str, str], str]) -> None:
        self._references, self._new_numbers = outline.references, new_numbers
        self._bibliography = Bibliography(outline.references)
        self._equations = {equation.number for equation in outline.displays}

    def __call__(self, text: str, spans: Sequence[Span] = ()) -> list[KeyedWord]:
        tokens, done = list[KeyedWord](), 0
        for start, end, names in self._pointers(text, spans):
            tokens += plain_tokens(text, done, start)
            done = len(text) - len(text[end:].lstrip())
            key = "".join(f"⟨{name}⟩" for name in sorted(names) if name)
            tokens.append(KeyedWord(text[start:done], key, start))
        return tokens + plain_tokens(text, done)

    def _pointers(self, text: str, spans: Sequence[Span]) -> list[_Pointer]:
        """Those in a row are one, since [3, 4, 5] may become [2–4]."""
        pointers: list[_Pointer] = []
        for start, end, name in sorted(self._named(text, spans)):
            last = pointers[-1] if pointers else None
            if last and _BETWEEN_POINTERS.fullmatch(text[last.end : start]):
                pointers[-1] = _Pointer(last.start, max(last.end, end), last.names | {name})
            else:
                pointers.append(_Pointer(start, end, frozenset({name})))
        return pointers

    def _named(self, text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int, str]]:
        for kind, start, end, label, *_ in spans:
            if kind in ("citation", "footnote"):
                yield start, end, self._name("reference", label) if kind == "citation" else ""
        for work in self._bibliography.cited_in(text):
            yield *work.own, self._name("reference", self._references[work.reference].label)
        for mention in mentions_in(text):
            yield mention.start, mention.end, self._name(mention.kind, mention.number)
        for number in _IN_BRACKETS.finditer(text):
            if number[1] in self._equations:
                yield *number.span(), self._name("equation", number[1])
        for named in STATEMENT.finditer(text):
            yield *named.span(), self._name(named[1], named[2])

    def _name(self, kind: str, number: str) -> str:
        if (kind, number) not in self._new_numbers and (panel := _PANEL.fullmatch(number)):
            return self._name(kind, panel[1]) + panel[2]
        return f"{kind} {self._new_numbers.get((kind, number), number)}"


def plain_tokens(text: str, start: int = 0, end: int | None = None) -> list[KeyedWord]:
    found = _TOKEN.finditer(text, start, len(text) if end is None else end)
    return [KeyedWord(one[0], _key(one), one.start()) for one in found]


def text_of(tokens: Sequence[KeyedWord]) -> str:
    return "".join(token.text for token in tokens)


def key_of(tokens: Sequence[KeyedWord]) -> str:
    return "".join(token.key for token in tokens)


def print_alike(old: str, new: str) -> bool:
    return key_of(plain_tokens(old)) == key_of(plain_tokens(new))


def say_the_same(old: Sequence[KeyedWord], new: Sequence[KeyedWord]) -> bool:
    """What is printed alike does, even if a number in it was traced to different things."""
    return key_of(old) == key_of(new) or print_alike(text_of(old), text_of(new))


def differences(old: Sequence[KeyedWord], new: Sequence[KeyedWord]) -> list[TextStretch]:
    """Both texts from start to end, or nothing if they say the same."""
    if say_the_same(old, new):
        return []
    matcher = SequenceMatcher(None, [t.key for t in old], [t.key for t in new], autojunk=False)
    stretches = [
        TextStretch(text_of(old[a:b]), text_of(new[c:d]), not say_the_same(old[a:b], new[c:d]))
        for _, a, b, c, d in matcher.get_opcodes()
    ]
    return stretches if any(stretch.differs for stretch in stretches) else []


def _key(word: re.Match[str]) -> str:
    if _HYPHEN.match(word.string, word.start()):
        return ""
    return unicodedata.normalize("NFC", _HYPHEN.sub("", word[1])).translate(_SIGNS)
