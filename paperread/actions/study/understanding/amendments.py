"""Gives an outline what the reader's notes say of its equations and its symbols."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from paperread.errors import FileError, UsageError
from paperread.library.store import Library
from paperread.maths import SymbolNames, names_of
from paperread.model.content import Content
from paperread.model.corrections import Correction
from paperread.model.equation_labels import labels_of
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.notes.corrections import symbol_lines
from paperread.notes.document import Document
from paperread.notes.reading import read_notes
from paperread.notes.typed_equations import TypedEquation, typed_equations

_Refuse = Callable[[int, str], None]  # given a line's number and what is wrong with it


def amended(
    library: Library, paper: Paper, outline: Outline, content: Callable[[], Content]
) -> Outline:
    """A line that cannot be followed is warned of."""
    folder = library.folder(paper)

    def refuse(number: int, problem: str) -> None:
        library.warn(f"Line {number + 1} of {folder.notes} is not followed. {problem}")

    try:
        document = read_notes(folder)
    except FileError as error:
        library.warn(f"Any symbols that your notes correct are read as the paper has them. {error}")
        return outline
    outline = _with_equations(outline, document, refuse)
    names = cache(lambda: names_of(outline, content()))
    return replace(outline, corrections=_corrections(document, names, refuse))


def _with_equations(outline: Outline, document: Document, refuse: _Refuse) -> Outline:
    """Of two lines on one equation, the later counts."""
    for number, typed in typed_equations(document) if outline.equations else ():
        from paperread.extract.retyped import with_typed_latex

        try:
            outline = with_typed_latex(outline, _index_of(typed, outline), typed.latex)
        except UsageError as error:
            refuse(number, str(error))
    return outline


def _index_of(typed: TypedEquation, outline: Outline) -> int:
    labels = enumerate(labels_of(outline))
    named = [index for index, label in labels if label.lower() == typed.label.lower()]
    fitting = [index for index in named if typed.page in (None, outline.equations[index].page)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise UsageError(f"The paper has several equations {typed.label}. Give the page of one.")
    where = f" on page {typed.page}" if named else ""
    raise UsageError(f"The paper has no equation {typed.label}{where}.")


def _corrections(
    document: Document, names: Callable[[], SymbolNames], refuse: _Refuse
) -> tuple[Correction, ...]:
    """One for each symbol."""
    said: dict[str, Correction] = {}
    for number, correction, problem, has_typed_name in symbol_lines(document):
        try:
            if correction and has_typed_name:
                correction = replace(correction, latex=names().only(correction.latex))
        except UsageError as error:
            correction, problem = None, str(error)
        if correction:
            said[correction.latex] = correction.over(said.pop(correction.latex, correction))
        else:
            refuse(number, problem)
    return tuple(said.values())
