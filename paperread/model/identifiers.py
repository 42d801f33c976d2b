"""arXiv ids, DOIs and other names of papers, in the spellings that people paste."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import quote, unquote

from paperread.model import links
from paperread.model.text import one_line

_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|"
    "cond-mat|cs|dg-ga|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math-ph|math|mtrl-th|nlin|"
    "nucl-ex|nucl-th|patt-sol|physics|plasm-ph|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
_MONTH = "[0-9]{2}(?:0[1-9]|1[0-2])"
ARXIV_ID = (
    rf"(?:(?P<new>{_MONTH}\.[0-9]{{4,5}})"
    rf"|(?P<archive>{_ARCHIVES})(?:\.[a-z-]{{2,10}})?[/_](?P<old>{_MONTH}[0-9]{{3}}))"
    r"(?:v(?P<version>[1-9][0-9]{0,2}))?"
)
_SITES = (
    r"(?:[\w-]+\.)*(?:arxiv\.org|alphaxiv\.org|ar5iv\.org|arxiv-vanity\.com|xxx\.lanl\.gov)"
    r"/(?:abs|pdf|html|ps|src|format|e-print|overview|resources|papers?"
    r"|ftp/arxiv/papers/\d{4})/"
    r"|(?:www\.)?(?:huggingface|hf)\.co/papers/|(?:\w+\.)?semanticscholar\.org/(?:arxiv/)?"
)
_DOI_PREFIX = r"(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:?\s*)?"
_SPELLING = (
    rf"(?:(?:https?://)?(?P<site>{_SITES})(?:arxiv:)?|{_DOI_PREFIX}10\.48550/arxiv\.|"
    rf"arxiv\s*[:.]?\s*|abs/)?{ARXIV_ID}(?:\.pdf)?(?(site)(?:[/?#]\S*)?)"
    r"(?:\s*\[[\w.-]+\]?)?"
)
_DOI = _DOI_PREFIX + r"(?P<doi>10\.[0-9]{4,9}/\S+)"
_LONGEST_LINK = 2000
_OPENING, _CLOSING = " ([{<\"'`*_“‘«„", " )]}>\"'`*_”’»“.,;:!?"


class Identifier(NamedTuple):
    """An arXiv id, with the version if one was named; a DOI in lower case; or an indexed name.

    An indexed name, such as "PMID:123", is one that Semantic Scholar must turn into a paper.
    """

    id: str
    version: int | None = None

    @property
    def is_doi(self) -> bool:
        return is_doi(self.id)

    @property
    def is_indexed(self) -> bool:
        return is_indexed(self.id)

    def __str__(self) -> str:
        return f"{self.id}v{self.version}" if self.version else self.id


def is_doi(name: str) -> bool:
    return name.startswith("10.") and "/" in name


def is_indexed(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]+:.+|[0-9a-f]{40}", name))


def parse(text: str) -> Identifier | None:
    """Read text that is one id, link or DOI."""
    if found := parse_arxiv(text) or parse_doi(text):
        return found
    name = links.indexed_name(_tidy(text).rstrip(_CLOSING))
    return Identifier(name) if name else None


def parse_arxiv(text: str) -> Identifier | None:
    found = re.fullmatch(_SPELLING, _tidy(text).rstrip(_CLOSING), re.IGNORECASE)
    return from_match(found) if found else None


def from_match(found: re.Match[str]) -> Identifier | None:
    """Build the identifier from a match of `ARXIV_ID`, unless arXiv cannot have issued it."""
    new = found["new"]
    # Four digits after 2014 are a paste cut short. Padding them would name another paper.
    if new and (new[:4] < "0704" or (new[:4] > "1412" and len(new) == 9)):
        return None
    name = new or f"{found['archive'].lower()}/{found['old']}"
    return Identifier(name, int(found["version"]) if found["version"] else None)


def parse_doi(text: str) -> Identifier | None:
    """Read a DOI other than arXiv's own."""
    text = _tidy(text)
    if re.match(r"(?:https?://)?(?:dx\.|www\.)?doi\.org/", text, re.IGNORECASE):
        text = re.sub(r"\?.*|#.+", "", text)
    else:
        text = links.doi_in_link(text[:_LONGEST_LINK].rstrip(" >\"'.,;")) or text
    if not (found := re.fullmatch(_DOI, text, re.IGNORECASE)):
        return None
    doi = found["doi"].lower()
    # A DOI may itself end in a bracket that it opened.
    while doi[-1] in _CLOSING and not (doi[-1] == ")" and doi.count("(") >= doi.count(")")):
        doi = doi[:-1]
    if doi.startswith("10.48550/") or doi.endswith("/") or len(doi) > 300:
        return None
    return Identifier(doi)


def arxiv_url(name: str) -> str:
    return f"https://arxiv.org/abs/{name}"


def doi_url(doi: str) -> str:
    return f"https://doi.org/{quote(doi, safe='/')}"


def _tidy(text: str) -> str:
    text = one_line(unquote(text))
    if not text.isascii():
        text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    return text.lstrip(_OPENING)
