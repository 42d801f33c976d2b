"""Runs `cite`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from paperread.actions.naming import papers_named
from paperread.bib import formats
from paperread.cli import ui
from paperread.cli.progress import watching
from paperread.cli.quick import open_library
from paperread.errors import UsageError
from paperread.model.paper import Paper, Publication

if TYPE_CHECKING:
    from paperread.bib.appending import Appended


def run(
    names: list[str],
    append: Path | None = None,
    published: bool = False,
    form: str = "bibtex",
    as_json: bool = False,
) -> None:
    if append and form not in formats.BIB_FORMATS:
        raise UsageError(
            f"--append writes bibtex or biblatex, not {form}. Leave it out, and save the output "
            "with: > FILE"
        )
    library = open_library()
    versions: dict[str, Publication] = {}
    warnings: list[str] = []
    with watching() as watcher:
        chosen = papers_named(library, names, watcher)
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
    path: Path, papers: list[Paper], versions: dict[str, Publication], form: str
) -> "Appended":
    from paperread.bib.appending import append

    # With its DOI, a paper is also known where the file cites it under another title.
    known = [replace(p, doi=p.doi or versions[p.id].doi) if p.id in versions else p for p in papers]
    result = append(
        path, known, lambda paper: formats.bib_entry(paper, versions.get(paper.id), form)
    )
    result.warnings += [
        f"{cited.key} was published, but {path} cites its preprint and was left as it is. Upgrade "
        f"it with: paperread bib check {path} --fix"
        for cited in result.cited
        if cited.paper.id in versions and cited.as_preprint
    ]
    return result
