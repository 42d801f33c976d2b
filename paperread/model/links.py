"""What a publisher's or an index's link says by its shape: a paper's name, or its page."""

import re
from typing import NamedTuple

from paperread.model.text import shorten

_WEB = r"(?:https?://)?(?:[\w-]+\.)*"
_END = r"/?(?:[?#].*)?"
_ACL_ID = r"\d{4}\.[a-z0-9]+-[a-z0-9]+\.\d+|[a-z]\d\d-\d{4}"
# Each name that only Semantic Scholar can resolve, as its API spells it.
_INDEXED = {
    "{}": (
        rf"(?:{_WEB}semanticscholar\.org/(?:(?:paper|reader)/(?:[^/]+/)?)?)?([0-9a-f]{{40}})"
        r"(?:[/?#].*)?"
    ),
    "CorpusId:{}": rf"(?:{_WEB}semanticscholar\.org/)?corpus ?id: ?(\d{{1,12}}){_END}",
    "PMID:{}": (
        rf"(?:pmid:? ?|{_WEB}(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed|pubmed\.gov"
        rf"|europepmc\.org/(?:article|abstract)/med)/)(\d{{1,9}}){_END}"
    ),
    "PMCID:{}": (
        rf"(?:pmcid: ?(?:pmc)?|(?:{_WEB}(?:ncbi\.nlm\.nih\.gov|europepmc\.org)/[a-z/]+/)?pmc)"
        r"(\d{3,9})(?:[/?#].*)?"
    ),
    "ACL:{}": (
        rf"(?:acl: ?|{_WEB}(?:aclanthology\.(?:org|info)|aclweb\.org/anthology)/(?:[\w-]+/)*)?"
        rf"({_ACL_ID})(?:v\d)?(?:\.pdf|\.bib)?{_END}"
    ),
}
# Links that hold only the end of a DOI.
_NATURE = rf"{_WEB}nature\.com/articles/([\w.-]+?)(?:\.pdf|\.epdf)?(?:/.*)?{_END}"
_BIORXIV = (
    rf"(?:(?:bio|med)rxiv:? ?|{_WEB}(?:bio|med)rxiv\.org/content/(?:\w+/)?early/[\d/]+/)"
    rf"(\d{{4}}\.\d\d\.\d\d\.\d+|\d{{6}})(?:v\d+)?(?:\.[\w.+-]*)?{_END}"
)
_OLD_BIORXIV, _NEW_BIORXIV = "10.1101/", "10.64898/"
_NEW_BIORXIV_SINCE = "2025.12.01"
_DOI_IN_LINK = re.compile(
    r"(?:https?://[\w.:-]+|(?:[\w-]+\.)+[a-z]{2,})/(?:\S*?[/=:])??(10\.\d{4,9}/[^\s?&#]+)\S*"
)
# What sites put after a DOI: a version and a view at bioRxiv, a number of its own at OUP.
_AFTER_DOI = (
    re.compile(r"(?:(?<=\d)v\d+)?(?:\.(?:full|abstract|short|long|article|supp)[\w.+-]*)?$"),
    re.compile(r"/\d{6,}(?:/[^/]*)?$"),
)
_VIEW = re.compile(
    r"(?:/(?:full|abstract|e?pdf|epub|meta|html|fulltext(?:\.html)?|figures|references|metrics"
    r"|summary|download|suppl\w*)(?:/[^/]*)?|\.pdf|\.html|;jsessionid=.*|/)+$"
)
_LONGEST_OF_A_PDF = 500
# A link to a PDF, and the paper's page. The host is left open, since these sites have mirrors.
_PAGES_OF_PDFS = {
    r"https://(?:raw\.githubusercontent|github)\.com/mlresearch/([vr]\d+)/.*/([\w-]+)\.pdf": (
        r"https://proceedings.mlr.press/\1/\2.html"
    ),
    r"(.+/[vr]\d+)/([\w-]+\d\d[a-z]*)(?:/\2)?\.pdf": r"\1/\2.html",  # PMLR
    r"(.+/content[_/].+)/papers/(.+_paper)\.pdf": r"\1/html/\2.html",  # CVF
    r"(.+/\d{4})/file/([0-9a-f]{32})-Paper(-\w+)?\.pdf": r"\1/hash/\2-Abstract\3.html",  # NeurIPS
    r"(https?://[^/]+)/pdf\?id=([\w-]+)(?:&.*)?": r"\1/forum?id=\2",  # OpenReview
}


class WebLink(NamedTuple):
    url: str
    is_typed: bool  # by the user, so that it may be on their own network

    @property
    def name(self) -> str:
        """What the links to one paper's page and to its PDF have in common."""
        return (page_of_pdf(self.url) or self.url).partition("://")[2]

    def __str__(self) -> str:
        return shorten(self.url, 100)


def indexed_name(text: str) -> str | None:
    """Return such as "PMID:123" for an id or a link of Semantic Scholar, PubMed or ACL."""
    for spelling, pattern in _INDEXED.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            is_old_acl = spelling.startswith("ACL") and found[1][0].isalpha()
            return spelling.format(found[1].upper() if is_old_acl else found[1].lower())
    return None


def doi_in_link(link: str) -> str | None:
    link = link.lower()
    if found := _DOI_IN_LINK.fullmatch(link):
        doi = _VIEW.sub("", found[1])
        for site, ending in zip(("rxiv.org/", "oup.com/"), _AFTER_DOI, strict=True):
            doi = ending.sub("", doi) if site in link else doi
        return doi
    if found := re.fullmatch(_NATURE, link):
        return f"10.1038/{found[1]}"
    if found := re.fullmatch(_BIORXIV, link):
        is_new = "." in found[1] and found[1] >= _NEW_BIORXIV_SINCE
        return (_NEW_BIORXIV if is_new else _OLD_BIORXIV) + found[1]
    return None


def page_of_pdf(link: str) -> str | None:
    """Where the page of a paper of PMLR, CVF, NeurIPS or OpenReview would be."""
    for pdf, page in _PAGES_OF_PDFS.items():
        if len(link) < _LONGEST_OF_A_PDF and (found := re.fullmatch(pdf, link)):
            return found.expand(page)
    return None


def with_new_prefix(doi: str) -> str | None:
    """What an unknown DOI of bioRxiv or medRxiv may be instead.

    The date in it is that of submission, and a preprint that appeared later has the new prefix.
    """
    ending = doi.removeprefix(_OLD_BIORXIV)
    return _NEW_BIORXIV + ending if re.fullmatch(r"20\d\d\.\d\d\.\d\d\.\d+", ending) else None


def likely_doi(name: str) -> str | None:
    """The ACL Anthology has given its papers DOIs by their ids since about 2015."""
    return f"10.18653/v1/{name[4:].lower()}" if name.startswith("ACL:") else None


def without_scheme(url: str) -> str:
    """What two spellings of one address have in common."""
    return re.sub(r"^https?://(?:www\.)?|(?:\.git)?/*$", "", url.lower())
