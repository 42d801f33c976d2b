"""paperread cite"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PapersArgument, open_library
from paperread.errors import UsageError

if TYPE_CHECKING:
    from paperread.bib.appending import Appended
    from paperread.model.paper import Paper, Publication


class Format(StrEnum):
    bibtex = "bibtex"
    biblatex = "biblatex"
    csl_json = "csl-json"
    ris = "ris"
    markdown = "markdown"
    apa = "apa"
    ieee = "ieee"


def command(
    papers: PapersArgument = None,
    append: Annotated[
        Path | None,
        typer.Option(
            "--append",
            "-a",
            metavar="FILE",
            help="Add to this .bib file, unless it is cited there.",
        ),
    ] = None,
    published: Annotated[
        bool,
        typer.Option(
            "--published", help="Cite the journal or conference version, if there is one."
        ),
    ] = False,
    form: Annotated[
        Format,
        typer.Option(
            "--format",
            "-f",
            metavar="FORMAT",
            case_sensitive=False,
            help="bibtex, biblatex, csl-json, ris, markdown, apa or ieee.",
        ),
    ] = Format.bibtex,
    as_json: JsonOption = False,
) -> None:
    """Print a paper's citation, or add it to a .bib file.

    A paper that is not held is looked up. Nothing that is in the file is ever changed.

    \b
    Examples:
      paperread cite
      paperread cite --append refs.bib
      paperread cite --published --format apa
      paperread cite 1706.03762 1810.04805 > new.bib
    """
    from paperread.actions.naming import papers_named
    from paperread.bib import formats
    from paperread.cli.progress import watching

    if append and form not in formats.BIB_FORMATS:
        raise UsageError(
            f"--append writes bibtex or biblatex, not {form}. Leave it out, and save the output "
            "with: > FILE"
        )
    library = open_library()
    versions: dict[str, Publication] = {}
    warnings: list[str] = []
    with watching() as watcher:
        chosen = papers_named(library, papers or [], watcher)
        if published:
            from paperread.actions.published import find_published

            found = find_published(library, chosen.papers, watcher)
            versions, warnings = found.versions, found.warnings
    if append and chosen.papers:
        from paperread.cli.citations import report_cited

        result = _append(append.expanduser(), chosen.papers, versions, form)
        result.warnings += warnings
        report_cited(result, chosen.errors, as_json)
        return
    written = [formats.citation(paper, versions.get(paper.id), form) for paper in chosen.papers]
    if as_json:
        pairs = zip(chosen.papers, written, strict=True)
        ui.say_json([{"id": p.id, "key": p.key, "citation": text} for p, (text, _) in pairs])
    else:
        sys.stdout.write(ui.styled([formats.joined([text for text, _ in written], form)], False))
    ui.finish(chosen.errors, [*warnings, *(warning for _, warning in written if warning)])


def _append(
    path: Path, papers: "list[Paper]", versions: "dict[str, Publication]", form: str
) -> "Appended":
    from dataclasses import replace

    from paperread.bib.appending import append
    from paperread.bib.formats import bib_entry

    # With its DOI, a paper is also known where the file cites it under another title.
    known = [replace(p, doi=p.doi or versions[p.id].doi) if p.id in versions else p for p in papers]
    result = append(path, known, lambda paper: bib_entry(paper, versions.get(paper.id), form))
    result.warnings += [
        f"{cited.key} was published, but {path} cites its preprint and was left as it is. Upgrade "
        f"it with: paperread bib check {path} --fix"
        for cited in result.cited
        if cited.paper.id in versions and cited.as_preprint
    ]
    return result
