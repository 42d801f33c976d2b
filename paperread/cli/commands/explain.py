"""paperread explain"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.study.understanding.correct import explain_or_correct
from paperread.actions.study.understanding.explain import Explained
from paperread.actions.study.understanding.parts import PaperPart
from paperread.cli.commands.common import (
    JsonOption,
    PaperOption,
    open_library,
)
from paperread.cli.output import ui
from paperread.cli.output.box_steps import show_steps
from paperread.errors import NotFoundError
from paperread.model.corrections import KINDS
from paperread.model.guide import Guide
from paperread.model.steps import StepLine
from paperread.model.text import shorten


def command(
    term: Annotated[
        list[str],
        typer.Argument(
            metavar="TERM",
            help="An acronym, a term, a sign, a symbol, a citation, or such as Figure 2.",
        ),
    ],
    paper: PaperOption = None,
    kind: Annotated[
        str | None,
        typer.Option("--is", metavar="KIND", help=f"Say what a symbol is: {', '.join(KINDS)}."),
    ] = None,
    means: Annotated[
        str | None,
        typer.Option("--means", metavar="TEXT", help="Say what a symbol means, in your words."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Explain a term, a sign, a symbol, a citation or a figure, and say where that is from.

    What you say with --is or --means is kept in the paper's notes, and every command follows it.

    \b
    Examples:
      paperread explain BLEU
      paperread explain d_k
      paperread explain ∈
      paperread explain '[13]'
      paperread explain Figure 2
      paperread explain label smoothing --paper 1706.03762
      paperread explain h --is function --means 'the hidden layer'
    """
    result = explain_or_correct(open_library(), term, paper, kind, means)
    (ui.say_json if as_json else _show)(result)
    if result.lack:
        raise NotFoundError(result.lack, result.paper.id if result.paper else None)
    if not result.explanations:
        name, places = (
            shorten(result.term, 60),
            "the paper, the library" if result.paper else "the library",
        )
        guess = f"Did you mean {' or '.join(result.similar)}?" if result.similar else ""
        senses = " or ".join(result.other_senses)
        other = f"The glossary has only its sense {senses}, which seems not to be this paper's. "
        raise NotFoundError(
            f'No explanation of "{name}" was found in {places} or the glossary. '
            f"{other if senses else ''}"
            f"{guess or 'See where it is used with: paperread find ' + name}"
        )


def _show(result: Explained) -> None:
    guide = result.part.card.guide if result.part else None
    if result.part and guide:
        _show_guide(result.part, guide)
    for index, explanation in enumerate([] if guide else result.explanations):
        if not index or explanation.term != result.explanations[index - 1].term:
            ui.say((explanation.term, "bold"))
        if explanation.phrase:
            ui.paragraph(explanation.phrase, "cyan", "  ")
        ui.paragraph(explanation.meaning, indent="  ")
        if explanation.example:
            ui.paragraph(f"Example: {explanation.example}", indent="  ")
        page = f", p. {explanation.page}" if explanation.page else ""
        ui.paragraph(f"From {explanation.source}{page}.", "dim", "  ")
        if explanation.plain:
            ui.paragraph(f"The glossary adds: {explanation.plain}", indent="  ")
    if result.part:
        _show_more(result.part, result.paper.key if result.paper else "")
    if use := result.first_use:
        page = f" on p. {use.page}" if use.page else ""
        ui.paragraph(f"First used{page}: “{use.text}”")
    if result.kept_in:
        ui.say((f"Kept in {result.kept_in}, where you can edit or delete its line.", "dim"))


def _show_guide(part: PaperPart, guide: Guide) -> None:
    ui.say((part.card.title, "bold"))
    page = f", p. {part.page}" if part.page else ""
    for line in guide.caption_lines or [StepLine("text", part.explanation.meaning)]:
        ui.paragraph(line.text, indent="  ")
    ui.paragraph(f"From this paper{page}.", "dim", "  ")
    for line in guide.all_lines[len(guide.caption_lines) :]:
        if line.kind == "blank":
            ui.say("")
        elif line.kind == "text":
            ui.paragraph(line.text, "bold", "  ")
        else:
            ui.paragraph(line.text, indent="    ", first="  • " if line.kind == "item" else "  > ")


def _show_more(part: PaperPart, key: str) -> None:
    """A card shows the part itself, or leads to it."""
    if part.card.steps:
        show_steps(part.card.steps)
    if part.image:
        ui.say(("  Its picture: ", "dim"), ui.short_path(Path(part.image)))
    commands = {
        "equation": ["equation", part.number, "--paper", key],
        "section": ["text", key, "--section", part.number],
        "table": ["text", key, "--table", part.number],
    }
    if words := commands.get(part.card.kind):
        ui.say(("  For more: ", "dim"), (shlex.join(["paperread", *words]), "cyan"))
