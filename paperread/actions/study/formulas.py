"""Gives a step's lines with their maths as LaTeX, for a front end that can typeset it.

The notes hold maths in two ways: between dollars, and flattened in the paper's own sentences, as
in d_model. The LaTeX of the second is the paper's own, and is never guessed from the text.
"""

import re
from functools import partial
from typing import NamedTuple

from paperread.actions.study.session import CurrentStep, ReadingSession
from paperread.model.content import Content
from paperread.model.steps import StepLine
from paperread.model.typed_text import to_markdown
from paperread.notes.display import show_step
from paperread.notes.inline import inline_text

# Holds a formula's place while the Markdown around it is read. Unicode keeps these for such use.
_STAND_IN = "\ufdd0{}\ufdd1"
_FLATTENED = re.compile(r"[_^]")


class LatexPiece(NamedTuple):
    latex: str
    is_display: bool = False


class LineWithFormulas(NamedTuple):
    line: StepLine  # whose text is not for showing
    pieces: list[str | LatexPiece]


def lines_with_formulas(
    session: ReadingSession, step: CurrentStep, content: Content
) -> list[LineWithFormulas]:
    formulas, lines = _flattened_in(content), step.text.lines
    if written := session.document.step(step.id):
        added = lines[len(show_step(written).lines) :]  # by the session
        lines = show_step(written, partial(_stand_in, formulas)).lines + added
    return [LineWithFormulas(line, _pieces(line, formulas)) for line in lines]


def split_at_formulas(typed: str) -> list[str | LatexPiece]:
    """For a line of text with maths between dollars."""
    formulas: dict[str, str] = {}
    text = inline_text(to_markdown(typed), partial(_stand_in, formulas))
    return _pieces(StepLine("text", text), formulas)


def _stand_in(formulas: dict[str, str], latex: str) -> str:
    name = _STAND_IN.format(len(formulas))
    formulas[name] = latex.strip()
    return name


def _flattened_in(content: Content) -> dict[str, str]:
    """LaTeX, by the text that it has become."""
    spans = (
        (passage.text[span.start : span.end], span.name)
        for passage in content.passages
        for span in passage.spans
        if span.kind == "maths"
    )
    return {text: latex for text, latex in spans if _FLATTENED.search(text)}


def _pieces(line: StepLine, formulas: dict[str, str]) -> list[str | LatexPiece]:
    names = sorted((name for name in formulas if name in line.text), key=len, reverse=True)
    parts = re.split(f"({'|'.join(map(_as_a_whole, names))})", line.text) if names else [line.text]
    is_display = line.kind == "maths"
    return [LatexPiece(formulas[p], is_display) if p in formulas else p for p in parts if p]


def _as_a_whole(name: str) -> str:
    """A pattern that finds d_f neither in d_ff nor in word_form."""
    before, after = r"(?<!\w)" * name[0].isalnum(), r"(?!\w)" * name[-1].isalnum()
    return f"{before}{re.escape(name)}{after}"
