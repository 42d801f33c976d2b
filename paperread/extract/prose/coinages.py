"""Finds the names that a paper gives to its own work, and knows a repository that bears one."""

import re
from collections import Counter
from collections.abc import Iterable

from paperread.model.text import words

_NAME = r"([A-Z][\w-]*\w)(?=[,:.;)]| \(| (?:to|for|that|which|at)\b)"
_WE_BRING = r"\b[Ww]e (?:\w+ )?(?:propose|present|introduce|release|develop)d? "
_COINED = re.compile(
    rf"{_WE_BRING}{_NAME}"
    rf"|{_WE_BRING}(?:(?!(?:of|on|to|for|with|from|using|than) )[\w-]+,? ){{1,8}}?"
    rf"(?:\(|(?:called|named|dubbed|termed|namely) ){_NAME}"
    rf"|\b[Ww]e (?:call|name|dub|term) (?:it |(?:our|this) \w+ )?{_NAME}"
)
_CAPITALISED = r"[A-Z][\w-]*(?: (?:& )?[A-Z][\w-]*){0,5}"
_SHORT = r"[\w-]*[A-Z][\w-]*[A-Z\d][\w+-]*|[a-z]+\d?[A-Z2][\w-]+"  # such as MoCo or node2vec
_METHOD = "(?:model|method|approach|algorithm|program|system|framework|network|architecture)s?"
_WORDS = r"(?:(?!(?:of|on|to|for|with|from|using|than|that|which|and)\b)[\w-]+,? )"
_CALLED = "(?:called|named|dubbed|termed|namely)"
_NAMES_ITS_METHOD = re.compile(
    rf"{_WE_BRING}(?:the |an? )?(?:novel |new )?({_CAPITALISED}|{_SHORT})"
    r"(?=[,:.;]| [(—–-]| (?:to|for|that|which|as)\b)"
    rf"|{_WE_BRING}{_WORDS}{{1,8}}?(?:the )?(?:(?<=, )|(?<=, the ))({_CAPITALISED})(?=[,.])"
    rf"|{_WE_BRING}(?:[^.()]{{0,100}}?{_CALLED} )?{_WORDS}{{1,8}}?\(({_SHORT})\)"
    rf"|(?:(?:{_WE_BRING}|[Ww]e describe )[^.]{{0,120}}? {_CALLED}"
    r"|\b[Ww]e (?:call|name|dub|term)(?: it| (?:our|this|the) \w+)?)"
    rf" (?:the |as )?“?({_SHORT}|{_CAPITALISED})"
    rf"|\b(?:(?:[Oo]ur|[Tt]he) proposed(?: {_METHOD},?)?|[Oo]ur (?:\w+ )?{_METHOD},?"
    rf"(?: {_CALLED})?) ({_SHORT})\b"
)
_SEVERAL = re.compile(
    rf"{_WE_BRING}(?:two|three|four) {_WORDS}{{0,3}}{_METHOD}[,:]? (?:{_CALLED},? )?"
    rf"((?:(?:{_SHORT}),? )+and (?:{_SHORT}))"
)
_OUR_NAME = re.compile(
    rf"\b[Oo]ur ({_SHORT})(?=[,.]| (?:is|are|has|have|can|with|(?:achieve|outperform|perform)s?)\b)"
)
_CITATION = r"s? (?:\[\d|[(\[][A-Z][\w-]+(?: et al| and | & |,))"
_BRACKETED = re.compile(rf" \(({_SHORT})\)")
_REPOSITORY = re.compile(r"https?://[^/]+/[^/]+/([^/]+)/?")


def coined_names(sentences: Iterable[str]) -> set[str]:
    """Such as "gearnet" from "We propose Gear-Net, a …", in lower case and without signs."""
    names = (found[found.lastindex or 0] for text in sentences for found in _COINED.finditer(text))
    return {"".join(words(name)) for name in names}


def method_names(summaries: Iterable[str], text: str) -> tuple[str, ...]:
    """What the sentences that sum a paper up call its method, and what its text calls "our".

    Each comes with its short form. A name that the text cites a work for is someone else's.
    """
    names = []
    for sentence in summaries:
        for found in _NAMES_ITS_METHOD.finditer(sentence):
            short = _BRACKETED.match(sentence, found.end())
            names += [found[found.lastindex or 0], *([short[1]] if short else [])]
    names += [name for own in _SEVERAL.findall(text) for name in re.split(",? (?:and )?", own)]
    names += [name for name, uses in Counter(_OUR_NAME.findall(text)).items() if uses > 1]
    singular = dict.fromkeys(re.sub(r"(?<=\w[A-Zt])s$", "", name) for name in names)
    return tuple(name for name in singular if not re.search(re.escape(name) + _CITATION, text))


def is_named_after(url: str, names: set[str]) -> bool:
    """Whether the repository's name is one of these, or begins with one as "gearnet-torch" does."""
    found = _REPOSITORY.fullmatch(url)
    parts = words(found[1]) if found else []
    return any("".join(parts[: index + 1]) in names for index in range(len(parts)))
