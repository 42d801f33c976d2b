"""explain --is and --means: keeps what the reader says of a symbol, which outranks the paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperread.actions.study.notes.plan import plan_paper
from paperread.actions.study.understanding.explain import (
    Explained,
    Explainer,
    explain,
    term_and_paper,
)
from paperread.errors import UsageError
from paperread.library import lookup
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.maths import SymbolNames, symbol_key
from paperread.model.corrections import KINDS, SUPERSCRIPT_KINDS, Correction, Kind, read_kind
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.model.text import first_few, one_line
from paperread.notes import authorship
from paperread.notes.corrections import NewCorrection, RemovedCorrection, heading_line, symbol_lines
from paperread.notes.editing import NotesEdit
from paperread.notes.reading import read_notes
from paperread.notes.writing import NotesWriter

_LONGEST_MEANING = 300
_MOST_RAISED = 3  # forms of one name


@dataclass(frozen=True)
class KindChoice:
    """A name, the kinds that a reader may give it, and what they have said of it so far."""

    latex: str
    kinds: tuple[Kind, ...]
    said: Correction | None


def explain_or_correct(
    library: Library, words: Sequence[str], name: str | None, kind: str | None, means: str | None
) -> Explained:
    """With a kind or a meaning, that is kept first."""
    if kind is None and means is None:
        return explain(library, words, name)
    return correct(library, words, name, kind, means)


def correct(
    library: Library,
    words: Sequence[str],
    name: str | None = None,
    kind: str | None = None,
    means: str | None = None,
) -> Explained:
    """Keep a symbol's kind, its meaning or both in the notes, and explain it as it now stands."""
    typed, name = term_and_paper(words, name)
    chosen, meaning = None if kind is None else read_kind(kind), _read_meaning(means)
    if not (chosen or meaning):
        raise UsageError("There is nothing to keep. Give the symbol's kind or its meaning.")
    paper = lookup.choose(library, name)
    explainer = Explainer(library, paper)
    names = explainer.symbol_names
    latex = names.only(typed)
    if chosen in SUPERSCRIPT_KINDS and latex not in (raised := names.raised(latex)):
        examples = f", as in {first_few(raised, _MOST_RAISED)}" if raised else ""
        raise UsageError(
            f"“{chosen}” is said of a name with its superscript, and {latex} has none. "
            f"Give the name with it{examples}."
        )
    notes = plan_paper(library, paper).notes
    paper = library.get(paper.id) or paper  # its record may now say where the notes are
    folder = library.folder(paper)
    authorship.remember(folder, [heading_line()], library.waiting)
    said = Correction(latex, chosen, meaning)
    edits: list[NotesEdit] = [*_without_other_spellings(folder, names, latex)]
    edits.append(
        NewCorrection(said.over(said_of(explainer.outline, latex) or said) if edits else said)
    )
    NotesWriter(library, folder).edit(*edits)
    explanations = Explainer(library, paper).about_symbol(latex)
    return Explained(typed, explanations, paper=paper, kept_in=notes)


def forget(library: Library, paper: Paper, latex: str) -> None:
    """Take a symbol's line out of the notes."""
    folder, names = library.folder(paper), Explainer(library, paper).symbol_names
    if folder.held_notes:
        others = _without_other_spellings(folder, names, latex)
        NotesWriter(library, folder).edit(*others, RemovedCorrection(latex))


def said_of(outline: Outline, latex: str) -> Correction | None:
    """What the reader has said of just this name."""
    key = symbol_key(latex)
    return next((said for said in outline.corrections if symbol_key(said.latex) == key), None)


def choices_for(outline: Outline, latex: str, equation: int | None) -> list[KindChoice]:
    """For a name, and for the forms with a superscript that it has in an equation."""
    display = outline.equations[equation].latex if equation is not None else None
    own, others = SymbolNames([latex]).raised(latex), SymbolNames([display or ""]).raised(latex)
    kinds = tuple(kind for kind in KINDS if own or kind not in SUPERSCRIPT_KINDS)
    return [KindChoice(latex, kinds, said_of(outline, latex))] + [
        KindChoice(name, SUPERSCRIPT_KINDS, said_of(outline, name))
        for name in others[:_MOST_RAISED]
        if name not in own
    ]


def _without_other_spellings(
    folder: Folder, names: SymbolNames, latex: str
) -> list[RemovedCorrection]:
    """The edits that take out the lines in which a person has spelled this name their own way."""
    written = (
        line.correction.latex for line in symbol_lines(read_notes(folder)) if line.correction
    )
    return [RemovedCorrection(n) for n in written if n != latex and names.fitting(n) == [latex]]


def _read_meaning(means: str | None) -> str | None:
    if means is None:
        return None
    if not (meaning := one_line(means)):
        raise UsageError("The meaning is empty. Give a few words, such as 'the discount factor'.")
    if len(meaning) > _LONGEST_MEANING:
        raise UsageError(f"The meaning is too long. Give at most {_LONGEST_MEANING} characters.")
    return meaning
