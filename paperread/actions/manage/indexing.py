"""Gives the library's full-text index the means to read PDFs and notes."""

import re
from collections.abc import Iterable
from contextlib import suppress

from paperread.errors import PaperreadError
from paperread.extract.pages import searched_text
from paperread.library import ZOTERO_REMARKS
from paperread.library.folders import Folder
from paperread.library.fulltext import Readers, index_text
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.remarks import OwnPassage

_BRACKET = re.compile(r"\([^()A-Z]{0,20}[A-Z][A-Za-z\d-]{0,12}[A-Z\d]s?[),;]")


def index_papers(library: Library, papers: Iterable[Paper]) -> None:
    """Index papers as they arrive, so that neither `find` nor `plan` has to catch up."""
    if folders := [library.folder(paper).path.name for paper in papers]:
        library.watcher.status("Indexing")
        index_text(library, folders, READERS)


def _own_notes(folder: Folder) -> list[OwnPassage]:
    if not folder.held_notes and not (folder.path / ZOTERO_REMARKS).exists():
        return []
    from paperread.actions.study.notes.outside_highlights import not_yet_in_notes
    from paperread.notes.authorship import written_lines
    from paperread.notes.own_words import own_passages
    from paperread.notes.reading import read_notes

    with suppress(PaperreadError):  # `doctor` names notes that cannot be read
        document = read_notes(folder)
        return own_passages(document, written_lines(folder)) + [
            OwnPassage(f"{remark.quote}\n{remark.text}".strip(), page=remark.page)
            for remark in not_yet_in_notes(folder, document)
        ]
    return []


def _acronyms(texts: list[str]) -> list[tuple[str, str]]:
    """Only the words around a bracket are looked at, which is where nearly all are spelled out."""
    spots = [
        text[max(found.start() - 160, 0) : found.end() + 1]
        for text in texts
        for found in _BRACKET.finditer(text)
    ]
    if not spots:
        return []
    from paperread.extract.prose.acronyms import find_acronyms
    from paperread.extract.prose.sentences import Sentence

    sentences = [Sentence(spot, 0, None, n, "text") for n, spot in enumerate(spots[:2000])]
    return [(acronym.short, acronym.long) for acronym in find_acronyms(sentences)]


READERS = Readers(searched_text, _own_notes, _acronyms)
