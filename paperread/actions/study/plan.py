"""Writes a paper's notes, and never over anything that a person wrote."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from paperread.actions.discover.links import LinkSource
from paperread.actions.results import Fields, Result
from paperread.actions.study.explain import Explainer
from paperread.actions.study.implementations import implementations
from paperread.actions.study.reproduction import kit_id, teaching_notes
from paperread.actions.study.structure import warn_of_gaps
from paperread.disk import files
from paperread.disk.locks import locked
from paperread.errors import FileError, PaperreadError, Remedy, UsageError
from paperread.library import NOTES, RECORD, lookup
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.budgets import BUDGET_HELP, PASSES, Budget, parse_budget
from paperread.model.paper import Paper
from paperread.model.suggestions import read_first
from paperread.notes import authorship
from paperread.notes.document import Document
from paperread.notes.editing import change_notes, read_notes
from paperread.notes.highlights import add_highlights
from paperread.notes.merging import merge
from paperread.reproduce.tasks import core_tasks, tasks_for
from paperread.settings import absolute

_MOST_TO_READ_FIRST = 5
_HEAD_LINES = 30  # in which notes name their paper


@dataclass(frozen=True)
class Planned(Result):
    paper: Paper
    notes: Path
    outcome: Literal["written", "kept", "refreshed"]
    added: int = 0  # parts, by a refresh

    def fields(self) -> Fields:
        return {"id": self.paper.id, "notes": self.notes, "outcome": self.outcome}


def plan(
    library: Library,
    name: str | None,
    output: Path | None = None,
    refresh: bool = False,
    **times: str | int | None,
) -> Planned:
    """`times` are budgets by the name of their pass, as the user gives them."""
    if str(output) == "-":
        raise UsageError(
            "Notes need a file, for their links. Give --output a name such as notes.md."
        )
    budgets = {key: _budget(key, str(time)) for key, time in times.items() if time is not None}
    paper = lookup.choose(library, name)
    planned = plan_paper(library, paper, output and absolute(output), budgets, refresh)
    if budgets and planned.outcome != "written":
        library.warn(
            "Existing notes keep their budgets. Edit the heading, or use --output for new ones."
        )
    return planned


def plan_paper(
    library: Library,
    paper: Paper,
    output: Path | None = None,
    budgets: Mapping[str, Budget] | None = None,
    refresh: bool = False,
    only: str = "",
) -> Planned:
    """With `refresh`, add the missing parts, or those of them whose anchors begin with `only`."""
    folder = library.folder_to_write(paper)
    target = output or folder.notes
    if target.exists() and not target.is_file():
        raise FileError(f"{target} is not a file. Name one, such as {target / 'notes.md'}.")
    old = read_notes(target) if target.exists() else Document("")
    has_text = any(line.strip() for line in old.lines)
    if output and output != folder.notes:
        if has_text:
            _check_ours(folder, target, old, refresh)
    elif target.resolve() != (folder.path.resolve() / NOTES):
        _check_stored(folder, target, old)
    if has_text and not refresh:
        _remember_place(library, folder, target)
        return Planned(paper, target, "kept")
    stated = {name: budget for name in PASSES if (budget := old.budget(name))}
    text = _render(library, paper, target, {**stated, **(budgets or {})}, refresh, bool(only))
    added = 0

    def change(current: Document, newline: str) -> list[str]:
        nonlocal added, has_text
        if not (has_text := any(line.strip() for line in current.lines)):
            return [text]
        if not refresh:  # someone wrote it meanwhile
            return current.lines
        lines, added = merge(current, Document(text), newline, written, only)
        return lines

    with locked(folder.path):
        written = authorship.written_lines(folder.path)
        authorship.remember(folder.path, text)
    change_notes(target, change)
    if refresh and not only:
        added += _take_in_highlights(folder, target)
    _remember_place(library, folder, target)
    outcome: Literal["written", "kept", "refreshed"] = "refreshed" if refresh else "kept"
    return Planned(paper, target, outcome if has_text else "written", added)


def _take_in_highlights(folder: Folder, notes: Path) -> int:
    """From the paper's PDF, and from the marked-up copies that `add` has kept beside it."""
    from paperread.extract.text import highlights_of

    pdfs = [pdf for pdf in (folder.pdf, *sorted(folder.path.glob("copy-*.pdf"))) if pdf.is_file()]
    return sum(add_highlights(notes, highlights_of(pdf), pdf) for pdf in pdfs)


def _budget(pass_name: str, text: str) -> Budget:
    if budget := parse_budget(text):
        return budget
    raise UsageError(f"{text!r} is no time for --{pass_name}. {BUDGET_HELP}")


def _remember_place(library: Library, folder: Folder, target: Path) -> None:
    """Notes that are elsewhere, or were moved, become the paper's own if it has no others."""
    if target != folder.notes and not folder.held_notes:
        library.update(folder.paper, notes_file=folder.stored_form(target))


def _has_our_title(folder: Folder, notes: Document) -> bool:
    """Whether their title line is one that a template wrote for this paper."""
    if not (title := notes.find("title")):
        return False
    return authorship.fingerprint(notes.lines[title.start]) in authorship.written_lines(folder.path)


def _check_stored(folder: Folder, target: Path, old: Document) -> None:
    """A path in a record, or a link, may have come with someone else's library."""
    head = " ".join(old.lines[:_HEAD_LINES]).lower()
    names_paper = any(key in head for key in folder.paper.keys)
    if not _has_our_title(folder, old) and not (old.steps and names_paper):
        source = target if target.is_symlink() else folder.path / RECORD
        raise FileError(
            f"{source} points to {target.resolve()}, which is not this "
            "paper's notes and was left alone.",
            folder.paper.id,
            Remedy("Delete the link or the notes_file line, and write new notes", "plan"),
        )


def _check_ours(folder: Folder, target: Path, old: Document, refresh: bool) -> None:
    """Refuse a file that is something else than this paper's notes."""
    if _has_our_title(folder, old):
        return
    title = old.find("title")
    is_markdown = target.suffix.lower() in (".md", ".markdown", ".txt")
    if (
        refresh
        and is_markdown
        and (not title or any(folder.paper.key in x for x in old.lines[:20]))
    ):
        return
    advice = ", or add the notes to its end with --refresh" if is_markdown and not title else ""
    raise FileError(f"{target} holds something else and was left alone. Name another file{advice}.")


def _render(
    library: Library,
    paper: Paper,
    target: Path,
    budgets: Mapping[str, Budget],
    retry: bool,
    quiet: bool,
) -> str:
    from paperread.notes.rendering import Material, render

    folder, budgets = library.folder(paper), {**library.config.budgets, **budgets}
    explainer = Explainer(library, paper, retry)
    outline = explainer.outline
    if not quiet:
        warn_of_gaps(library, outline)
    try:
        tasks = tasks_for(kit_id(paper), outline, library.templates)
        teaching = teaching_notes(library, paper)
    except PaperreadError as error:  # a broken kit must not cost the notes
        tasks, teaching = core_tasks(outline), ()
        library.warn(str(error))
    known = LinkSource(library, paper).cached("references")
    first = read_first(paper, outline, known, _MOST_TO_READ_FIRST)
    material = Material(
        paper,
        outline,
        budgets,
        explainer.acronyms,
        tasks,
        [(link.url, link.origin) for link in implementations(library, paper, ask=False).links],
        [(s.paper.title, s.paper.id, s.reason) for s in first],
        folder.pdf if folder.has_pdf else None,
        explainer.groundwork(),
        teaching,
    )
    return render(material, target, library.templates, lambda p: _beside(p, target, folder))


def _beside(picture: Path, notes: Path, folder: Folder) -> Path:
    """Copy a picture next to notes that are elsewhere, since viewers show none from outside."""
    if os.path.realpath(notes.parent) == os.path.realpath(folder.path):
        return picture
    copy, data = notes.with_name(f"{notes.stem}-figures") / picture.name, picture.read_bytes()
    while copy.exists() and copy.read_bytes() != data:
        copy = copy.with_stem(f"{copy.stem}+")
    if not copy.exists():
        files.make_folder(copy.parent)
        files.write_bytes(copy, data)
    return copy
