"""Finds the papers in a list that a person wrote or pasted."""

import re
from typing import NamedTuple

from paperread.model.identifiers import Identifier, parse
from paperread.model.text import one_line

_COMMENT = re.compile(r"(?:^|\s)#.*")
_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(((?:[^\s()]|\([^\s()]*\))+)[^()]*\)")
# A semicolon separates, except inside the old DOIs that end in ";2-X".
_SEPARATOR = re.compile(r"[\s,|，、]+|;(?!2-)")
_SPACED_PREFIX = re.compile(
    r"\b(pmid|pmcid|corpus ?id|acl(?=:)|(?:bio|med)rxiv):? (?=[a-z]{0,3}\d)", re.I
)
_MEANT_AS_ID = re.compile(r"\d{4}\.\d{3,}|[a-z]/\d{6,}|^\W*(?:https?://|arxiv:.|doi:.)", re.I)
# What is left over when "arXiv: 2301.00042 [cs.LG]" is split at its spaces, and rules or bullets.
_FILLER = re.compile(r"\W*(?:arxiv|doi)?\W*|\[[a-z-]+(?:\.[a-z-]+)?\]\W*", re.I)
_ADDRESS = re.compile(r"(https?://|(?:[\w-]+\.)+[a-z]{2,}/)[^\s<>\"]+", re.I)
_WEB_LINK = re.compile(r"https?://(?:[^\s<>\"(){}]|\([^\s()]*\))+", re.I)


class Listed(NamedTuple):
    """One item of a list. `identifier` is None where the text could not be read."""

    line: int
    text: str
    identifier: Identifier | None


def read_list(text: str) -> list[Listed]:
    """Return every id in order, and whatever was meant as one but is not.

    Words beside an id, such as a title, are passed over. A line with no id gives its links, and
    one with neither is reported.
    """
    items: list[Listed] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = one_line(_COMMENT.sub("", one_line(raw[:100_000])))
        if not _FILLER.fullmatch(line):
            found = _read_line(line)
            if not any(identifier for _, identifier in found):
                found = [(link.rstrip(".,;:"), None) for link in _WEB_LINK.findall(line)] or found
            items += [Listed(number, *item) for item in found or [(line, None)]]
    return items


def as_link(text: str) -> str | None:
    """The text as an address that can be asked for, if it is one link and nothing else."""
    link = one_line(text).strip("<>\"'").partition("#")[0]
    if not (found := _ADDRESS.fullmatch(link.replace(" ", "%20") if "://" in link[:8] else link)):
        return None
    return found[0] if "://" in found[1] else f"https://{found[0]}"


def _read_line(line: str) -> list[tuple[str, Identifier | None]]:
    if len(line) < 2000:
        line = _LINK.sub(lambda link: f" {link[2] if parse(link[2]) else link[1]} ", line)
    line = _SPACED_PREFIX.sub(lambda found: found[1].replace(" ", "") + ":", line)
    tokens = [token for token in _SEPARATOR.split(line) if token]
    found = [(token, parse(token.lstrip("-+•")) or _enclosed(token)) for token in tokens]
    has_id = any(identifier for _, identifier in found)
    return [
        (token, identifier)
        for token, identifier in found
        # A link to something else beside a paper's id is a remark, not a mistake.
        if identifier
        or (_MEANT_AS_ID.search(token) and not (has_id and _is_other_link(token.lower())))
    ]


def _enclosed(token: str) -> Identifier | None:
    """Find the id in such as Attention(1706.03762) or \\url{…}."""
    return next(filter(None, map(parse, re.findall(r'[({<"]([^(){}<>"]+)[)}>"]', token))), None)


def _is_other_link(token: str) -> bool:
    return "://" in token and "arxiv" not in token and "doi.org" not in token
