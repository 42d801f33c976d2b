"""Gives lines and sentences with their maths as LaTeX, for a front end that can typeset it."""

import re
from functools import partial
from typing import NamedTuple

from paperread.actions.study.notes.session import CurrentStep, ReadingSession
from paperread.model.guide import with_guide
from paperread.model.maths_text import formulas_in, pieces
from paperread.model.steps import StepLine
from paperread.model.typed_text import to_markdown
from paperread.notes.display import show_step
from paperread.notes.inline import inline_text

# Holds a formula's place while the Markdown around it is read. Unicode keeps these for such use.
_STAND_IN = "\ufdd0{}\ufdd1"


class LatexPiece(NamedTuple):
    latex: str
    is_display: bool = False


class LineWithFormulas(NamedTuple):
    line: StepLine  # whose text is not for showing
    pieces: list[str | LatexPiece]


def lines_with_formulas(session: ReadingSession, step: CurrentStep) -> list[LineWithFormulas]:
    formulas, lines = dict[str, str](), step.text.lines
    if written := session.document.step(step.id):
        added = lines[len(show_step(written).lines) :]  # by the session
        own = show_step(written, partial(_stand_in, formulas)).lines
        lines = with_guide(own, step.guide) if step.guide else own + added
    return [LineWithFormulas(line, _pieces(line, formulas)) for line in lines]


def split_at_formulas(typed: str) -> list[str | LatexPiece]:
    """For a line of text with maths between dollars."""
    formulas: dict[str, str] = {}
    text = inline_text(to_markdown(typed), partial(_stand_in, formulas))
    return _pieces(StepLine("text", text), formulas)


def quoted_pieces(text: str) -> list[str | LatexPiece]:
    """For the paper's own words."""
    return [LatexPiece(latex) if latex else words for words, latex in pieces(text) if words]


def _stand_in(formulas: dict[str, str], latex: str) -> str:
    name = _STAND_IN.format(len(formulas))
    formulas[name] = latex.strip()
    return name


def _pieces(line: StepLine, formulas: dict[str, str]) -> list[str | LatexPiece]:
    if formulas_in(line.text):
        return quoted_pieces(line.text)
    parts = re.split(f"({_STAND_IN.format('[0-9]+')})", line.text)
    is_display = line.kind == "maths"
    return [LatexPiece(formulas[p], is_display) if p in formulas else p for p in parts if p]
