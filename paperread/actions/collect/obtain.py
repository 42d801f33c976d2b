"""Gets papers into the library, asking the services only for what is not there."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from paperread.errors import PaperreadError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import SCHOLAR, Paper, scholar_name


@dataclass
class Obtained:
    papers: dict[str, Paper] = field(default_factory=dict)  # by the id asked for, in that order
    before: dict[str, Paper] = field(default_factory=dict)  # those that were held, by their id
    open_copies: dict[str, str] = field(default_factory=dict)  # links to PDFs, by the paper's id
    errors: list[PaperreadError] = field(default_factory=list)


def obtain(
    library: Library,
    wanted: Sequence[Identifier],
    *,
    complete: bool = False,
    pdf: bool = False,
    refresh: bool = False,
) -> Obtained:
    """Store the record of every paper that can be had. One that cannot is in `errors`.

    With `complete`, whatever is still unknown of a held paper is asked for again; with `pdf`,
    that includes where its PDF is.
    """
    result = Obtained()
    wanted = _once_each(wanted)
    stale: list[Identifier] = []
    lacking: list[Paper] = []
    asked_as: dict[str, str] = {}  # a held paper is looked up by its own ids, whatever was typed
    with library.index.visit():
        for identifier in wanted:
            try:
                held = lookup.by_identifier(library, identifier)
            except PaperreadError as error:
                result.errors.append(error)
                continue
            if held and held.arxiv_id and complete:
                from paperread.actions.collect.add import with_title_page_read

                held = with_title_page_read(library, held)
            if held:
                result.papers[identifier.id] = result.before[held.id] = held
            name = (held and scholar_name(held)) or identifier.id
            if not held or refresh or _lacks_record(held, identifier, complete):
                # A PDF that was added from the disk stays the version that it is.
                kept = held.version if held and not refresh else None
                stale.append(Identifier(name, identifier.version or kept))
                asked_as[identifier.id] = name
            elif complete and _lacks_extras(library, held, pdf):
                lacking.append(held)
                asked_as[identifier.id] = held.id
    if asked_as:
        from paperread.actions.collect.records import look_up_records
        from paperread.actions.collect.shelve import shelve

        found = look_up_records(library, stale, lacking, counts=complete, insist=refresh)
        result.errors += found.errors
        shelved = dict(zip(found.papers, shelve(library, found.papers.values()), strict=True))
        result.open_copies = {shelved[name].id: link for name, link in found.open_copies.items()}
        for name, asked in asked_as.items():
            if asked in shelved:
                result.papers[name] = shelved[asked]
            else:
                result.papers.pop(name, None)
    result.papers = {i.id: result.papers[i.id] for i in wanted if i.id in result.papers}
    return result


def _once_each(wanted: Sequence[Identifier]) -> list[Identifier]:
    """Keep the last mention of each paper, with the last version that was named for it."""
    versions: dict[str, int | None] = {}
    for name, version in wanted:
        earlier = versions.pop(name, None)
        versions[name] = version or earlier
    return [Identifier(*pair) for pair in versions.items()]


def _lacks_record(held: Paper, identifier: Identifier, complete: bool) -> bool:
    if identifier.version not in (None, held.version):
        return True
    is_rough = held.provisional or (held.arxiv_id and held.version is None)
    return complete and bool(is_rough and scholar_name(held))


def _lacks_extras(library: Library, held: Paper, pdf: bool) -> bool:
    """Whether Semantic Scholar may know more than it did: a count, or an open copy."""
    wants_copy = pdf and not held.arxiv_id and not library.folder(held).held_pdf
    return bool(scholar_name(held)) and (held.count_source != SCHOLAR or wants_copy)
