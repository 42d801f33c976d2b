"""Finds the addresses that a sentence prints, with what its words say of each."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperread.extract.prose.offers import Offer, is_own, offer_before_link
from paperread.extract.prose.sentences import split_text
from paperread.model.outline import CodeLink

ADDRESS = re.compile(r"(?:https?://|www\.|\b(?=git(?:hub|lab)\.com/))[\w./~%#?=&+:@-]+", re.ASCII)
_FORGES = (
    r"(?i)https?://(?:www\.)?(?:github\.com|gitlab\.[\w.]+|bitbucket\.org|codeberg\.org"
    r"|huggingface\.co|sourceforge\.net|anonymous\.4open\.science|codeocean\.com)"
)
ON_A_FORGE = re.compile(_FORGES + r"/[\w.-]+")
_LICENCE = re.compile(r"(?i)/(?:licen[cs]e|copying)(?:\.\w+)?$")
_AND_ALSO = re.compile(r"[\s,/]*(?:\([^()]*\))?[\s,]*(?:and|or)(?: at)?\s*")
_ONLY_A_LINK = re.compile(r"(?i)\W*(?:(?:see|available|at|url|link)\W*)*")


class Address(NamedTuple):
    url: str
    offer: Offer | None
    is_alone: bool  # no words before it say anything of it


def code_in_abstract(text: str) -> Iterator[CodeLink]:
    """The links to code in a record's abstract or its comment, which have no page."""
    for _, sentence in split_text(text):
        for url, offer, _ in addresses_in(re.sub(r"\\(?:url|href)\{", "", sentence), ()):
            if is_own(offer, "", "abstract"):
                yield CodeLink(url, 0, "own")
            elif ON_A_FORGE.match(url):
                yield CodeLink(url, 0, "mentioned")


def is_licence(url: str) -> bool:
    return bool(_LICENCE.search(url))


def addresses_in(text: str, targets: Sequence[str]) -> Iterator[Address]:
    """The addresses in order. `targets` are those of the PDF's links near the sentence."""
    done, offer = 0, None
    for start, end, url in sorted(_places(text, targets), key=lambda at: (at[0], -at[1])):
        if start < done:
            continue
        before, is_first, done = text[done:start], not done, end
        if not _AND_ALSO.fullmatch(before):
            offer = offer_before_link(before)
        if "." in url and not re.fullmatch(_FORGES, url) and not is_licence(url):
            yield Address(url, offer, is_first and bool(_ONLY_A_LINK.fullmatch(before)))


def _places(text: str, targets: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Where addresses start and end. A link's target is whole even where its print has spaces."""
    squeezed, unprinted = text.replace(" ", ""), []
    for target in targets:
        if (bare := target.partition("//")[2]) and bare in squeezed:
            spaced = " ?".join(map(re.escape, bare))
            if found := re.search(f"(?:https? ?: ?/ ?/ ?)?{spaced}", text):
                yield *found.span(), target
        else:
            unprinted.append(target)
    for found in ADDRESS.finditer(text):
        url = found[0].rstrip("./,:")
        whole = url if url.startswith("http") else f"https://{url}"
        if whole in targets or not any(target.startswith(whole) for target in unprinted):
            yield found.start(), found.start() + len(url), whole
