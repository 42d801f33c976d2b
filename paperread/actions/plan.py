"""Writes a paper's notes, and never over anything that a person wrote."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from paperread.disk import files
from paperread.disk.locks import locked
from paperread.errors import PaperreadError
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.budgets import PASSES, Budget
from paperread.model.paper import Paper
from paperread.notes import authorship
from paperread.notes.document import Document
from paperread.notes.editing import change_notes, read_notes


@dataclass(frozen=True)
class Planned:
    path: Path
    outcome: Literal["written", "kept", "refreshed"]
    added: int = 0  # parts, by a refresh
    warnings: list[str] = field(default_factory=list)


def plan(
    library: Library,
    paper: Paper,
    output: Path | None = None,
    budgets: Mapping[str, Budget] | None = None,
    refresh: bool = False,
    only: str = "",
) -> Planned:
    """With `refresh`, add the missing parts, or those of them whose anchors begin with `only`."""
    folder = library.folder(paper)
    target = output or folder.notes
    if target.exists() and not target.is_file():
        raise PaperreadError(f"{target} is not a file. Name one, such as {target / 'notes.md'}.")
    old = read_notes(target) if target.exists() else Document("")
    has_text = any(line.strip() for line in old.lines)
    if has_text and output and output != folder.notes:
        _check_ours(folder, target, old, refresh)
    if has_text and not refresh:
        _remember_place(library, folder, target)
        return Planned(target, "kept")
    stated = {name: budget for name in PASSES if (budget := old.budget(name))}
    text, warnings = _render(library, paper, target, {**stated, **(budgets or {})}, refresh)
    added = 0

    def change(current: Document, newline: str) -> list[str]:
        nonlocal added, has_text
        if not (has_text := any(line.strip() for line in current.lines)):
            return [text]
        if not refresh:  # someone wrote it meanwhile
            return current.lines
        from paperread.notes.merging import merge

        lines, added = merge(current, Document(text), newline, written, only)
        return lines

    with locked(folder.path):
        written = authorship.written_lines(folder.path)
        authorship.remember(folder.path, text)
    files.sweep(folder.path)
    change_notes(target, change)
    _remember_place(library, folder, target)
    outcome: Literal["written", "kept", "refreshed"] = "refreshed" if refresh else "kept"
    return Planned(target, outcome if has_text else "written", added, warnings)


def _remember_place(library: Library, folder: Folder, target: Path) -> None:
    """Notes that are elsewhere, or were moved, become the paper's own if it has no others."""
    if target != folder.notes and not folder.held_notes:
        library.update(folder.paper, notes_file=str(target))


def _check_ours(folder: Folder, target: Path, old: Document, refresh: bool) -> None:
    """Refuse a file that is something else than this paper's notes."""
    title = old.find("title")
    if title and authorship.fingerprint(old.lines[title.start]) in authorship.written_lines(
        folder.path
    ):
        return
    is_markdown = target.suffix.lower() in (".md", ".markdown", ".txt")
    if (
        refresh
        and is_markdown
        and (not title or any(folder.paper.key in x for x in old.lines[:20]))
    ):
        return
    advice = ", or add the notes to its end with --refresh" if is_markdown and not title else ""
    raise PaperreadError(
        f"{target} holds something else and was left alone. Name another file{advice}."
    )


def _render(
    library: Library, paper: Paper, target: Path, budgets: Mapping[str, Budget], retry: bool
) -> tuple[str, list[str]]:
    from paperread.actions.code import implementations
    from paperread.actions.explain import Explainer
    from paperread.actions.related import known_read_first
    from paperread.notes.rendering import Material, render
    from paperread.reproduce.tasks import core_tasks, tasks_for

    folder, budgets = library.folder(paper), {**library.config.budgets, **budgets}
    explainer = Explainer(library, paper, retry)
    outline = explainer.outline
    warnings = list(outline.warnings)
    try:
        tasks = tasks_for(paper.arxiv_id or paper.id, outline, library.templates)
    except PaperreadError as error:  # a broken kit must not cost the notes
        tasks = core_tasks(outline)
        warnings.append(str(error))
    material = Material(
        paper,
        outline,
        budgets,
        explainer.acronyms,
        tasks,
        [(link.url, link.origin) for link in implementations(library, paper, ask=False).links],
        [(s.paper.title, s.paper.id, s.reason) for s in known_read_first(library, paper, outline)],
        folder.pdf if folder.pdf.is_file() else None,
    )
    return render(
        material, target, library.templates, lambda p: _beside(p, target, folder)
    ), warnings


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
