"""cite: writes papers' citations, or adds them to a .bib file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from paperread.actions.collect.wanted import papers_named
from paperread.actions.results import Batch, Fields, Result
from paperread.bib import formats
from paperread.bib.formats import FORMATS as FORMATS
from paperread.errors import PaperreadError, Remedy, UsageError
from paperread.library.store import Library
from paperread.model.paper import Paper, Publication

if TYPE_CHECKING:
    from paperread.bib.appending import Cited

_MOST_WARNINGS = 10


@dataclass(frozen=True)
class Citation(Result):
    paper: Paper
    text: str

    def fields(self) -> Fields:
        return {"id": self.paper.id, "key": self.paper.key, "citation": self.text}


@dataclass(frozen=True)
class FiledCitation(Result):
    """A paper as a .bib file now cites it."""

    paper: Paper
    key: str  # the one to use with this file
    file: Path
    line: int | None  # where the file cited it already

    @property
    def added(self) -> bool:
        return self.line is None

    def fields(self) -> Fields:
        file = self.file.absolute()
        return {"id": self.paper.id, "key": self.key, "added": self.added, "file": file}


def cite(
    library: Library,
    names: Sequence[str],
    form: str = "bibtex",
    published: bool = False,
    style: Path | None = None,
) -> Batch[Citation]:
    """`style` is a CSL file, to be used in place of `form`."""
    form = _form(form, style)
    if form not in FORMATS:
        raise UsageError(f"{form!r} is no format. Choose from {', '.join(FORMATS)}.")
    papers = papers_named(library, names)
    versions = _published(library, papers) if published else {}
    if style:
        return _in_style(papers, versions, style.expanduser())
    citations: Batch[Citation] = Batch(errors=papers.errors)
    for paper in papers:
        try:
            text, warning = formats.citation(paper, versions.get(paper.id), form)
        except PaperreadError as error:
            citations.errors.append(error)
            continue
        citations.append(Citation(paper, text))
        if warning:
            library.warn(warning)
    return citations


def _published(library: Library, papers: Sequence[Paper]) -> dict[str, Publication]:
    from paperread.actions.cite.published import find_published

    return find_published(library, papers)


def _in_style(
    papers: Batch[Paper], versions: dict[str, Publication], style: Path
) -> Batch[Citation]:
    """Give the citations in the style's order, on which its numbers and dashes depend."""
    from paperread.bib.csl_styles import styled

    cited, items, errors = [], [], list(papers.errors)
    for paper in papers:
        try:
            items.append(formats.plain_item(paper, versions.get(paper.id)))
        except PaperreadError as error:
            errors.append(error)
        else:
            cited.append(paper)
    lines = styled(items, style)
    return Batch((Citation(cited[index], f"{line}\n") for index, line in lines.items()), errors)


def joined(citations: Sequence[Citation], form: str) -> str:
    """Give them as one text."""
    return formats.joined([citation.text for citation in citations], form.lower())


def cite_in_file(
    library: Library,
    names: Sequence[str],
    file: Path,
    form: str = "bibtex",
    published: bool = False,
    style: Path | None = None,
) -> Batch[FiledCitation]:
    """Add the papers that the file does not cite yet, and carry corrections into it."""
    from paperread.actions.cite.corrected_entries import correct_entries
    from paperread.bib.appending import append

    form = _form(form, style, file)
    if form not in formats.BIB_FORMATS:
        raise UsageError(
            f"--append writes bibtex or biblatex, not {form}. Leave it out, and save the output "
            "with: > FILE"
        )
    if not (papers := papers_named(library, names)):
        return Batch(errors=papers.errors)
    versions = _published(library, papers) if published else {}
    # With its DOI, a paper is also known where the file cites it under another title.
    known = [replace(p, doi=p.doi or versions[p.id].doi) if p.id in versions else p for p in papers]
    file = file.expanduser()
    appended = append(
        file,
        known,
        library.watcher,
        lambda p: formats.bib_entry(p, versions.get(p.id), form),
        correct_entries(library, file, papers),
    )
    for cited in appended:
        if cited.paper.id in versions and cited.as_preprint:
            library.warn(
                f"{cited.key} was published, but {file} cites its preprint and was left as it is.",
                Remedy("Upgrade it", "bib_check", str(file), fix=True),
            )
    return Batch(filed(library, appended, file), papers.errors)


def _form(form: str, style: Path | None, file: Path | None = None) -> str:
    if style and (file or form.lower() != "bibtex"):
        raise UsageError("--style is a format of its own. Leave out --append and --format.")
    if style and (name := style.name.lower()) in FORMATS and not style.expanduser().exists():
        raise UsageError(f"--style takes a .csl file. For {name}, write: --format {name}")
    return form.lower()


def filed(library: Library, appended: Sequence["Cited"], file: Path) -> list[FiledCitation]:
    """Warn of the entries that had to be written another way, and return the results."""
    changed = [cited.entry.warning for cited in appended if cited.entry and cited.entry.warning]
    for warning in changed[:_MOST_WARNINGS]:
        library.warn(warning)
    if len(changed) > _MOST_WARNINGS:
        library.warn(f"{len(changed) - _MOST_WARNINGS:,} more entries were changed likewise.")
    return [FiledCitation(cited.paper, cited.key, file, cited.line) for cited in appended]
