"""Gives a step's lines with their maths as LaTeX, for a front end that can typeset it.

The notes hold maths in two ways: between dollars, and flattened in the paper's own sentences, as
in d_model. The LaTeX of the second is the paper's own, and is never guessed from the text.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from paperread.actions.study.session import CurrentStep, ReadingSession
from paperread.model.content import Content
from paperread.model.steps import StepLine
from paperread.notes.display import show_step

_WRITTEN = re.compile(
    r"\\.|(`+).+?\1"  # an escape or code, which is passed over
    r"|\$\$(?P<display>(?s:.+?))\$\$|(?<!\d)\$(?!\s)(?P<inline>(?:\\.|[^\\$\n])+)(?<!\s)\$(?!\d)"
)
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

    def stand_in(found: re.Match[str]) -> str:
        if not (formula := _formula(found)):
            return found[0]
        formulas[name := _STAND_IN.format(len(formulas))] = formula
        return name

    if written := session.document.step(step.id):
        added = lines[len(show_step(written).lines) :]  # by the session
        body = _WRITTEN.sub(stand_in, "\n".join(line.rstrip("\r\n") for line in written.body))
        lines = show_step(replace(written, body=body.split("\n"))).lines + added
    return [_line(line, formulas) for line in lines]


def split_at_formulas(text: str) -> list[str | LatexPiece]:
    """For plain text with maths between dollars."""
    pieces: list[str | LatexPiece] = []
    start = 0
    for found in _WRITTEN.finditer(text):
        if formula := _formula(found):
            pieces += [text[start : found.start()], formula]
            start = found.end()
    return [piece for piece in [*pieces, text[start:]] if piece]


def _formula(found: re.Match[str]) -> LatexPiece | None:
    latex = found["display"] or found["inline"]
    return LatexPiece(latex.strip(), bool(found["display"])) if latex else None


def _flattened_in(content: Content) -> dict[str, LatexPiece]:
    """By the text that each has become."""
    spans = (
        (passage.text[span.start : span.end], span.name)
        for passage in content.passages
        for span in passage.spans
        if span.kind == "maths"
    )
    return {text: LatexPiece(latex) for text, latex in spans if _FLATTENED.search(text)}


def _line(line: StepLine, formulas: dict[str, LatexPiece]) -> LineWithFormulas:
    names = sorted((name for name in formulas if name in line.text), key=len, reverse=True)
    if not names:
        return LineWithFormulas(line, [line.text])
    parts = re.split(f"({'|'.join(map(_as_a_whole, names))})", line.text)
    pieces: list[str | LatexPiece] = [formulas.get(part, part) for part in parts if part]
    is_display = isinstance(pieces[0], LatexPiece) and pieces[0].is_display and len(pieces) == 1
    return LineWithFormulas(line._replace(kind="maths") if is_display else line, pieces)


def _as_a_whole(name: str) -> str:
    """A pattern that finds d_f neither in d_ff nor in word_form."""
    before, after = r"(?<!\w)" * name[0].isalnum(), r"(?!\w)" * name[-1].isalnum()
    return f"{before}{re.escape(name)}{after}"
