"""plan --refresh --latest: moves a paper's notes to the newest version that is held.

All that can be refused or lost is settled first. Then a file says that the move has begun, and
each step after that can be made twice, so running again completes the work.
"""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from paperread.actions.collect.download import make_main
from paperread.actions.discover.versions.compare import readable_edition
from paperread.actions.study.code.reproduction import TASK_PREFIX, usual_workspace
from paperread.actions.study.notes.found_again import FoundAgain
from paperread.actions.study.notes.plan import Planned, plan_paper, render
from paperread.actions.study.understanding.structure import edition_of
from paperread.disk import files, logs
from paperread.disk.text import read_text
from paperread.errors import FileError, MissingFileError, Remedy
from paperread.library import REVIEW_LOG
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.budgets import PASSES, Budget
from paperread.model.paper import Paper
from paperread.model.plain_data import rebuild
from paperread.model.text import enumerated
from paperread.notes import authorship
from paperread.notes.attachments import LINK_TARGET, link_to, picture_of_version
from paperread.notes.document import Document, Step
from paperread.notes.highlights import highlights_in
from paperread.notes.markdown import file_link
from paperread.notes.moving import Move, Renaming, version_name, with_version
from paperread.notes.reading import read_notes
from paperread.notes.typed_equations import typed_equations
from paperread.notes.writing import NotesWriter

_LARGEST_RECORD = 2**24


@dataclass(frozen=True)
class UnfinishedMove:
    old: int
    new: int
    backup: str  # from the library
    reviews: tuple[tuple[str, ...], ...]  # lines of review.log, before and after


def plan_latest(library: Library, paper: Paper, budgets: Mapping[str, Budget]) -> Planned:
    """The `budgets` are for a paper that has no notes yet."""
    folder = library.folder_to_write(paper)
    move, newest = _unfinished(folder), max(folder.versions, default=0)
    is_behind = newest > (paper.pdf_version or 0) or (newest and not folder.has_pdf)
    if paper.arxiv_id and (paper.version or 0) > newest:
        message = f"v{paper.version} is the newest that is known, and is not held."
        remedy = Remedy("Get it", "fetch", f"{paper.arxiv_id}v{paper.version}")
        if not (move or is_behind):
            raise MissingFileError(message, paper.id, remedy)
        library.warn(message, remedy)
    if not move and not is_behind:
        remedy = Remedy("Look for a newer one", "fetch", paper.key, refresh=True)
        library.warn("No newer version is held.", remedy if paper.arxiv_id else None)
        return plan_paper(library, paper, None, budgets, refresh=True)
    was_read = folder.has_pdf or paper.pdf_version not in (None, newest)
    if not move and not (folder.held_notes and was_read):
        return plan_paper(library, _switch(library, paper, newest), None, budgets, refresh=True)
    move = move or _begin(library, folder, newest)
    folder = library.folder_to_write(_switch(library, paper, move.new))
    _move_notes(library, folder, move)
    _rename_reviews(library, move)
    with files.failing_to(f"remove {folder.unfinished_move}"):
        folder.unfinished_move.unlink(missing_ok=True)
    planned = plan_paper(library, folder.paper, refresh=True)
    backup = library.home / move.backup
    return replace(planned, outcome="moved", version=move.new, old_notes=backup)


def _unfinished(folder: Folder) -> UnfinishedMove | None:
    if not (path := folder.unfinished_move).exists():
        return None
    try:
        move = rebuild(UnfinishedMove, json.loads(read_text(path, _LARGEST_RECORD)))
    except ValueError:
        move = None
    if not move or not isinstance(move.old, int) or not isinstance(move.new, int):
        raise FileError(f"{path} is damaged. Delete it, and check which version the notes are on.")
    return move


def _begin(library: Library, folder: Folder, new: int) -> UnfinishedMove:
    old = folder.paper.pdf_version or 0
    renamed = Renaming(old, tuple(_found_again(library, folder, old, new).names().items()))
    backup = library.place_in_trash(Path(folder.path.name, f"notes-v{old}.md"))
    with files.failing_to(f"copy {folder.notes}"):
        files.write_bytes(backup, folder.notes.read_bytes())
    # This takes in what is marked in the old PDF, and tells the template's lines in old notes.
    plan_paper(library, folder.paper, refresh=True)
    for path in _linked(folder, read_notes(folder)).values():
        if path != folder.pdf and folder.holds(path) and not _is_of_a_version(path):
            files.write_bytes(picture_of_version(path, old), path.read_bytes())
    reviews = []
    for line in logs.all_lines(library.home, library.home / REVIEW_LOG):
        start, mark, card = line.rstrip().partition(f"\t{folder.paper.id}#")
        if mark and renamed(card) != card:
            reviews.append((line.rstrip(), start + mark + renamed(card)))
    move = UnfinishedMove(old, new, backup.relative_to(library.home).as_posix(), tuple(reviews))
    files.write_text(folder.unfinished_move, json.dumps(asdict(move)))
    return move


def _switch(library: Library, paper: Paper, version: int) -> Paper:
    if (paper.version or 0) < version:
        paper = library.update(paper, version=version)
        library.warn(
            "The record keeps the title, the authors and the abstract of an earlier version.",
            Remedy("Renew it", "fetch", paper.key, refresh=True),
        )
    return make_main(library, paper, version)


def _move_notes(library: Library, folder: Folder, move: UnfinishedMove) -> None:
    if not folder.held_notes:
        return
    found, document = _found_again(library, folder, move.old, move.new), read_notes(folder)
    renamed, notes = Renaming(move.old, tuple(found.names().items())), folder.notes
    written = authorship.written_lines(folder)
    worked_on = (s for s in document.steps if s.done or _has_own_lines(document, s, written))
    budgets = {name: budget for name in PASSES if (budget := document.budget(name))}
    kept = {renamed(step.id) for step in worked_on}
    text = render(library, folder.paper, notes, budgets, kept=kept, quiet=True)
    authorship.remember(folder, text.splitlines(), library.waiting)
    links = {
        link: folder.pdf_of(move.old) if path == folder.pdf else picture_of_version(path, move.old)
        for link, path in _linked(folder, document).items()
    }
    highlights = ((old, found.highlight(old)) for old in highlights_in(document))
    equations = ((old, found.equation(old)) for _, old in typed_equations(document))
    NotesWriter(library, folder).edit(
        Move(
            renamed,
            move.new,
            with_version(text, move.new),
            link_to(folder.pdf, notes, folder),
            tuple(sorted(written)),
            tuple((link, file_link(path, notes)) for link, path in links.items() if path.exists()),
            tuple((old, new) for old, new in highlights if new),
            tuple((old, new) for old, new in equations if new),
        )
    )
    _warn_of_functions(library, folder.paper, renamed)


def _has_own_lines(document: Document, step: Step, written: set[str]) -> bool:
    lines = document.lines[step.block.start : step.end]
    return any(authorship.is_own(line, written) for line in lines)


def _found_again(library: Library, folder: Folder, old: int, new: int) -> FoundAgain:
    if lacking := [version for version in (old, new) if version not in folder.versions]:
        names = (f"{folder.paper.arxiv_id}v{version}" for version in (old, new))
        message = f"The PDF of {version_name(lacking[0])} is gone, and the move needs both."
        remedy = Remedy("Get it", "compare", *names) if old else None
        raise MissingFileError(message, folder.paper.id, remedy)
    return FoundAgain(
        edition_of(library, folder, old), readable_edition(library, folder, new, True)
    )


def _linked(folder: Folder, document: Document) -> dict[str, Path]:
    """The notes' links to files that are about to be the new version's."""
    links = {target for line in document.lines for target in LINK_TARGET.findall(line)}
    real, linked = folder.path.resolve(), {}
    for link in links:
        path = Path(os.path.normpath(folder.notes.parent / unquote(link)))
        if (place := path.parent.resolve()) == real and path.name == folder.pdf.name:
            linked[link] = folder.pdf
        elif place == real / folder.figures.name:
            linked[link] = folder.figures / path.name
    return linked


def _is_of_a_version(picture: Path) -> bool:
    return bool(re.search(r"-v\d+$", picture.stem))


def _rename_reviews(library: Library, move: UnfinishedMove) -> None:
    """An equation's card is named after its number."""
    new = {was: now for was, now in move.reviews}  # noqa: C416
    with library.writing():
        for path, lines in logs.lines_of(library.home, library.home / REVIEW_LOG).items():
            if (renamed := [new.get(line.rstrip(), line) for line in lines]) != lines:
                files.write_text(path, "\n".join(renamed))


def _warn_of_functions(library: Library, paper: Paper, renamed: Renaming) -> None:
    """The reader's code is not ours to change."""
    workspace = usual_workspace(library, paper)
    code = workspace.read(workspace.latest).text if workspace.latest else ""
    changes = []
    for name in re.findall(r"(?m)^def (\w+)", code):
        if (now := renamed(TASK_PREFIX + name)) != TASK_PREFIX + name:
            is_there = now.startswith(TASK_PREFIX)
            changes.append(f"{name} is {now.removeprefix(TASK_PREFIX) if is_there else 'gone'}")
    if changes:
        library.warn(
            f"{workspace.latest} still has the numbers of {version_name(renamed.old)}. "
            f"Rename its functions before you check it: now {enumerated(changes)}."
        )
