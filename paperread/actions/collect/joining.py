"""Tells which held papers an arrival is, and makes one of two that turn out to be the same."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from paperread.actions.collect.pdfs import digest_of, keep_pdf, words_in
from paperread.actions.collect.sources import Rank, best_source, statement, statements_of
from paperread.library import RECORD, ZOTERO_REMARKS, lookup, zotero_remarks
from paperread.library.folders import Folder, copy_name
from paperread.library.store import Library
from paperread.model.matching import authors_agree, same_title, titles_related
from paperread.model.paper import Paper
from paperread.model.venues import is_preprint_doi
from paperread.model.works import same_work

_TELLING_WORDS = 50  # a page; two scans may share fewer, in a scanner's or an archive's stamp


class Holders:
    """To be made and used inside `Library.writing`."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def of(self, record: Paper, digests: Mapping[Path, str] | None = None) -> list[Paper]:
        """The held papers that are this one, the surest first. `digests` are of its PDFs."""
        library = self._library
        rivals, digests = lookup.rivals(library, record), digests or {}
        twins = [held for held in rivals if same_work(record, held)]
        # A loose PDF may print another year, as a working paper does.
        loose = [held for held in rivals if held not in twins and best_source(held) <= Rank.PDF]
        found = [
            *(held for held in twins if share_an_id(held, record)),
            *(
                held
                for digest in digests.values()
                for held in self.of_file(digest)
                if _owns(record, held)
            ),
            *filter(None, (with_same_text(library, pdf, loose) for pdf in digests)),
            *twins[:1],  # one title may fit two editions
            *(held for held in lookup.claimants(library, record.key) if _was_told(held, record)),
        ]
        return list({held.id: held for held in found}.values())

    def of_file(self, digest: str) -> list[Paper]:
        """The papers that hold these very bytes, as their PDF or beside it."""
        papers = lookup.with_pdf(self._library, digest)
        for copy in self._copies.get(copy_name(digest), ()):
            paper = self._library.read(copy.parent.name)
            is_held = paper and self._library.folder(paper).holds(copy)
            if paper and is_held and digest_of(copy, check=False) == digest:
                papers.append(paper)
        return papers

    @cached_property
    def _copies(self) -> dict[str, list[Path]]:
        copies: dict[str, list[Path]] = {}
        for path in sorted(self._library.papers.glob(f"*/{copy_name('*')}")):
            copies.setdefault(path.name, []).append(path)
        return copies


def with_same_text(library: Library, pdf: Path, papers: Iterable[Paper]) -> Paper | None:
    """The one whose PDF has the very words of this file."""
    rivals = [folder for folder in map(library.folder, papers) if folder.has_pdf]
    pages = words_in(pdf) if rivals else []
    if not pages or sum(map(len, pages)) < _TELLING_WORDS * len(pages):
        return None
    return next((folder.paper for folder in rivals if words_in(folder.pdf) == pages), None)


def have_other_ids(one: Paper, other: Paper) -> bool:
    dois = {p.doi for p in (one, other) if p.doi and not is_preprint_doi(p.doi)}
    return len(dois) > 1 or len({one.arxiv_id, other.arxiv_id} - {None}) > 1


def may_describe(printed: Paper, held: Paper) -> bool:
    """Whether a title page may be this paper's, and not a wrong attachment's or a supplement's."""
    is_related = printed.guessed or titles_related(printed.title, held.full_title)
    is_alike = is_related or authors_agree(printed.creators, held.creators)
    return bool(is_alike) and not have_other_ids(printed, held)


def has_work(folder: Folder) -> bool:
    """Whether it holds more than another folder can take over, such as notes or a workspace."""
    others = {path.name for path in folder.path.iterdir()} - {RECORD, ZOTERO_REMARKS}
    return bool(folder.held_notes or others - {pdf.name for pdf in folder.pdfs})


def take_over(library: Library, paper: Paper, other: Paper) -> Paper:
    """Give a paper the files of another that has no work in it, which then goes to the trash."""
    folder, was_current = library.folder(other), library.current_id == other.id
    for pdf in folder.pdfs:
        paper = keep_pdf(library, paper, pdf, digest_of(pdf, check=False))
    own = library.folder_to_write(paper)
    zotero_remarks.write(own, [*zotero_remarks.read(own), *zotero_remarks.read(folder)])
    library.remove(other, is_joined=True)
    if was_current:
        library.make_current(paper)
    return paper


def share_an_id(one: Paper, other: Paper) -> bool:
    return bool(({one.arxiv_id, one.doi} & {other.arxiv_id, other.doi}) - {None})


def _owns(record: Paper, held: Paper) -> bool:
    """Whether a record is of the paper that holds its PDF. One file may hold a whole book."""
    if held.entry_type or (best_source(held) > Rank.PDF and not held.id.startswith("local-")):
        return same_title(record.full_title, held.full_title) and not have_other_ids(record, held)
    return may_describe(held, record) or not (held.arxiv_id or held.doi)


def _was_told(held: Paper, record: Paper) -> bool:
    """Whether an entry with this key and title has come in before, whatever became of its title."""
    told = {statement("key", record.key), statement("title", {"title": record.title})}
    said = statements_of(held).get(Rank.BIB.source, set())
    return told <= said and Rank.BIB.source in record.sources and not have_other_ids(held, record)
