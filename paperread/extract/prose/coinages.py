"""Finds the names that a paper gives to its own work, and knows a repository that bears one."""

import re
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
_REPOSITORY = re.compile(r"https?://[^/]+/[^/]+/([^/]+)/?")


def coined_names(sentences: Iterable[str]) -> set[str]:
    """Such as "gearnet" from "We propose Gear-Net, a …", in lower case and without signs."""
    names = (found[found.lastindex or 0] for text in sentences for found in _COINED.finditer(text))
    return {"".join(words(name)) for name in names}


def is_named_after(url: str, names: set[str]) -> bool:
    """Whether the repository's name is one of these, or begins with one as "gearnet-torch" does."""
    found = _REPOSITORY.fullmatch(url)
    parts = words(found[1]) if found else []
    return any("".join(parts[: index + 1]) in names for index in range(len(parts)))
