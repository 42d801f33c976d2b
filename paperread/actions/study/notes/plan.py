"""Writes a paper's notes, and never over anything that a person wrote."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from paperread.actions.collect.add import with_title_page_read
from paperread.actions.discover.links import LinkSource
from paperread.actions.discover.suggestions import read_first
from paperread.actions.manage.vault_tags import follow_tags
from paperread.actions.results import Fields, Result
from paperread.actions.study.code.implementations import implementations
from paperread.actions.study.code.reproduction import kit_id, teaching_notes
from paperread.actions.study.notes.outside_highlights import take_in_highlights
from paperread.actions.study.notes.vault_notes import (
    cited_notes,
    free_place,
    mend_links,
    move_into_vault,
    with_owner,
)
from paperread.actions.study.understanding.explain import Explainer
from paperread.actions.study.understanding.structure import warn_of_gaps
from paperread.errors import FileError, PaperreadError, Remedy, UsageError
from paperread.library import NOTES, lookup
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.budgets import BUDGET_HELP, PASSES, Budget, parse_budget
from paperread.model.paper import Paper
from paperread.notes import authorship
from paperread.notes.attachments import attached
from paperread.notes.document import Document
from paperread.notes.journal import Journal
from paperread.notes.merging import merge
from paperread.notes.moving import with_version
from paperread.notes.reading import check_belongs, has_our_title, read_document
from paperread.notes.writing import NotesWriter
from paperread.reproduce.tasks import core_tasks, load_exercises, tasks_for
from paperread.settings import absolute

_MOST_TO_READ_FIRST = 3


@dataclass(frozen=True)
class Planned(Result):
    paper: Paper
    notes: Path
    outcome: Literal["written", "kept", "refreshed", "moved"]
    added: int = 0  # parts, by a refresh
    version: int | None = None  # to which they were moved
    old_notes: Path | None = None  # as they were before that

    def fields(self) -> Fields:
        moved = {"version": self.version, "old_notes": self.old_notes} if self.version else {}
        return {"id": self.paper.id, "notes": self.notes, "outcome": self.outcome} | moved


def plan(
    library: Library,
    name: str | None,
    output: Path | None = None,
    refresh: bool = False,
    latest: bool = False,
    **times: str | int | None,
) -> Planned:
    """`times` are budgets by the name of their pass, as the user gives them."""
    if str(output) == "-":
        raise UsageError(
            "Notes need a file, for their links. Give --output a name such as notes.md."
        )
    if latest and (output or not refresh):
        raise UsageError(
            "--latest moves a paper's own notes. Give it with --refresh, and no --output."
        )
    budgets = {key: _budget(key, str(time)) for key, time in times.items() if time is not None}
    paper = with_title_page_read(library, lookup.choose(library, name))
    if not output:
        move_into_vault(library, library.folder_to_write(paper))
        paper = library.get(paper.id) or paper
    if latest:
        from paperread.actions.study.notes.latest import plan_latest

        planned = plan_latest(library, paper, budgets)
    else:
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
    if folder.unfinished_move.exists():
        remedy = Remedy("Complete it", "plan", paper.key, refresh=True, latest=True)
        raise FileError("The move of the notes to a new version was interrupted.", paper.id, remedy)
    written = authorship.written_lines(folder)
    if not output and not folder.held_notes:
        output = free_place(library, paper)
        if problem := folder.problem_of_notes:
            library.warn(f"{problem} These are new ones.")
    writer = NotesWriter(library, folder, output if output != folder.notes else None, refresh)
    target = writer.path
    if target.exists() and not target.is_file():
        raise FileError(f"{target} is not a file. Name one, such as {target / 'notes.md'}.")
    old, saved = Document(""), 0.0
    if target == folder.held_notes or target.exists():
        old = read_document(target)
        with suppress(OSError):
            saved = target.stat().st_mtime
    has_text = any(line.strip() for line in old.lines)
    if not output or output == folder.notes:
        check_belongs(folder, target, old)
    elif has_text:
        _check_ours(folder, target, old, refresh)
    if has_text and not refresh:
        with suppress(FileError):  # notes that cannot be written to can still be read
            writer.mend()
        _settle(library, folder, writer)
        return Planned(paper, target, "kept")
    stated = {name: budget for name in PASSES if (budget := old.budget(name))}
    text = render(library, paper, target, {**stated, **(budgets or {})}, refresh, bool(only))
    if not has_text and paper.pdf_version and Journal(folder).moves_after(0):
        text = with_version(text, paper.pdf_version)  # or the journal would move these too
    library.prepare_for_merging()
    authorship.remember(folder, text.splitlines(), library.waiting)
    if not has_text and not writer.is_second:
        library.update(paper, notes_tags=())
    is_new = not has_text and writer.create(text, replaces_earlier=bool(written))
    added = 0

    def add_missing(current: Document) -> list[str]:
        nonlocal added
        lines, added = merge(current, Document(text), written, only)
        return lines

    if refresh and not is_new:
        writer.change(add_missing)
    if is_new or (refresh and not only):
        added += take_in_highlights(library, folder, writer, saved, reads_pdfs=refresh and not only)
    _settle(library, folder, writer)
    return Planned(
        paper, target, "written" if is_new else "refreshed" if refresh else "kept", added
    )


def _budget(pass_name: str, text: str) -> Budget:
    if budget := parse_budget(text):
        return budget
    raise UsageError(f"{text!r} is no time for --{pass_name}. {BUDGET_HELP}")


def _settle(library: Library, folder: Folder, writer: NotesWriter) -> None:
    """Notes that are elsewhere, or were moved, become the paper's own if it has no others."""
    target, paper = writer.path, folder.paper
    library.vault.forget()
    if target != folder.path / NOTES and not (writer.is_second and paper.notes_file):
        paper = library.update(paper, notes_file=folder.stored_form(target))
    if writer.is_second:
        library.warn(f"{target} is not read while there is {folder.notes}. Keep one of the two.")
    elif library.vault.holds(target):
        try:
            mend_links(library, folder, writer)
        except FileError as error:  # the notes can still be read
            library.warn(f"The links in {target.name} were left as they are. {error}")
        follow_tags(library, paper)


def _check_ours(folder: Folder, target: Path, old: Document, refresh: bool) -> None:
    """Refuse a file that is something else than this paper's notes."""
    if has_our_title(folder, old):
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


def render(
    library: Library,
    paper: Paper,
    target: Path,
    budgets: Mapping[str, Budget],
    retry: bool = False,
    quiet: bool = False,
    kept: Collection[str] = (),
) -> str:
    """New notes to be stored as `target`, with the steps that are to be `kept`."""
    from paperread.notes.rendering import Material, NotesTemplate

    folder, budgets = library.folder(paper), {**library.config.budgets, **budgets}
    template = NotesTemplate(library.templates)
    explainer = Explainer(library, paper, retry, [*template.preparations(), load_exercises])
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
        explainer.guides.without_terms,
        explainer.needed_acronyms(),
        tasks,
        [(link.url, link.description) for link in implementations(library, paper, ask=False).links],
        [(s.paper.title, s.paper.id, s.reason) for s in first],
        attached(folder.pdf, target, folder) if folder.has_pdf else None,
        explainer.groundwork(),
        teaching,
        [(c.paper, c.path.name, c.notes) for c in cited_notes(library, paper, outline)],
        kept,
    )
    text = template.render(material, target, lambda picture: attached(picture, target, folder))
    return with_owner(text, paper) if library.vault.holds(target) else text
