"""Gets a paper from a link that holds no id: its PDF, with the record that its page gives."""

import hashlib
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from paperread.actions.collect.received import add_received, scratch_pdf
from paperread.actions.collect.shelve import shelve
from paperread.errors import NotFoundError, Remedy, ServiceError, UnavailableError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier, parse_arxiv
from paperread.model.links import WebLink
from paperread.model.paper import Paper
from paperread.services.citation_tags import PaperPage
from paperread.services.reach import PrivateAddressError
from paperread.services.sites import LinkedSite

_SAVE_IT = "If it opens in a browser, save the PDF there and give the file."


def take_link(library: Library, link: WebLink, pdf: bool, refresh: bool) -> Paper | Identifier:
    """Return the paper as it is now held, or else the id by which the services are to be asked."""
    held = None if refresh else lookup.by_link(library, link)
    if held and (not pdf or library.folder(held).has_pdf):
        return held
    library.watcher.status("Following the link")
    try:
        taken = _take(library, link, pdf)
    except ServiceError as error:
        is_advised = isinstance(error, UnavailableError | PrivateAddressError)
        why = str(error) if is_advised else f"{error.cause}. {_SAVE_IT}"
        error.args = (f"No paper came from {link}. {why}",)
        raise
    library.cache(lookup.LINKS).put(link.name, taken.id)
    return taken


def _take(library: Library, link: WebLink, pdf: bool) -> Paper | Identifier:
    progress = partial(library.watcher.downloaded, "Download")
    site = LinkedSite(library.settings, link.url, link.is_typed, progress)
    with scratch_pdf(unquote(urlsplit(link.url).path.rpartition("/")[2])) as file:
        page = site.visit(file if pdf else None) or site.page_of_pdf()
        record = page.record if page else None
        if preprint := parse_arxiv((page and page.pdf_link) or ""):
            return preprint  # which comes at arXiv's pace, and with its source
        if not pdf:
            return _record_alone(library, link, record)
        if page and not file.exists() and (other_way := _download(library, site, link, page, file)):
            return other_way
        return add_received(library, file, link.url, record).paper


def _download(
    library: Library, site: LinkedSite, link: WebLink, page: PaperPage, file: Path
) -> Identifier | None:
    """Save the page's PDF. Where there is none to be had, return the id that the page gives."""
    try:
        site.download_from(page, file)
    except ServiceError as error:
        if page.record and page.record.id:
            library.warn(f"No PDF came from {link}, so its id is looked up. {error.cause}.")
            return Identifier(page.record.id)
        if page.record:
            error.remedy = Remedy("Or keep the record alone", "fetch", link.url, no_pdf=True)
        raise
    return None


def _record_alone(library: Library, link: WebLink, record: Paper | None) -> Paper | Identifier:
    if not record:
        remedy = Remedy("Or take its PDF", "fetch", link.url)
        raise NotFoundError(f"No page describes the paper at {link}.", remedy=remedy)
    if record.id:
        return Identifier(record.id)
    digest = hashlib.sha256(link.name.encode("utf-8", "replace")).hexdigest()
    return shelve(library, [replace(record, id=f"page-{digest[:10]}")])[0]
