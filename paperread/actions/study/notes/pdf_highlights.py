"""Takes what the reader marked in a PDF viewer into the notes, each highlight and comment once."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.highlight import Highlight
from paperread.notes import authorship
from paperread.notes.document import Document
from paperread.notes.highlights import NewHighlight, has_comment, name_of
from paperread.notes.markdown import file_link
from paperread.notes.traces import Traces
from paperread.notes.writing import NotesWriter


def take_in_highlights(library: Library, folder: Folder, writer: NotesWriter, saved: float) -> int:
    """From the paper's PDF and the copies that `add` has kept beside it. Returns how many were new.

    What was taken in before stays as the reader has since reworded or deleted it. `saved` is when
    the notes were last saved.
    """
    from paperread.extract.annotated import highlights_of

    document = writer.mend()
    traces = Traces(document, set() if writer.is_second else authorship.written_lines(folder))
    new: dict[Highlight, NewHighlight] = {}
    taken: list[str] = []
    for pdf in filter(folder.holds, _pdfs(folder)):
        for highlight in _as_known(highlights_of(pdf), document, traces):
            taken += traces.of_taking(highlight)
            is_known, is_taken = map(traces.has, traces.of_taking(highlight))
            # Earlier releases left no traces. There, the file that was saved last decides.
            if not is_known and has_comment(document, highlight):
                is_taken = pdf.stat().st_mtime <= saved
            edit = NewHighlight(highlight, file_link(pdf, writer.path))
            if not is_taken and edit.apply(document) != document.lines:
                new.setdefault(highlight, edit)
    if new:
        writer.edit(*new.values())
    if not writer.is_second:
        authorship.remember(folder, taken, library.waiting)
    return len(new)


def _as_known(
    highlights: list[Highlight], document: Document, traces: Traces
) -> Iterator[Highlight]:
    """Earlier releases gave no highlight a start, and their notes hold it under that name."""
    claimed = {name_of(highlight) for highlight in highlights}
    for highlight in highlights:
        bare = replace(highlight, start=None)
        is_held = document.find(name_of(bare)) or traces.has(traces.of_taking(bare)[0])
        if is_held and name_of(bare) not in claimed:
            claimed.add(name_of(bare))
            yield bare
        else:
            yield highlight


def _pdfs(folder: Folder) -> list[Path]:
    return [folder.pdf, *sorted(folder.path.glob("copy-*.pdf"))]
