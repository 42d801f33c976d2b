"""paperread explain"""

from dataclasses import asdict
from typing import Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperOption, open_library
from paperread.errors import PaperreadError
from paperread.model.text import shorten


def command(
    term: Annotated[
        list[str], typer.Argument(metavar="TERM", help="An acronym, a term or a symbol.")
    ],
    paper: PaperOption = None,
    as_json: JsonOption = False,
) -> None:
    """Explain an acronym, a term or a symbol, and say where that is from.

    \b
    Examples:
      paperread explain BLEU
      paperread explain d_k
      paperread explain label smoothing --paper 1706.03762
    """
    from paperread.actions.explain import Explainer
    from paperread.library import lookup
    from paperread.model.identifiers import parse

    library = open_library()
    if paper is None and len(term) > 1 and parse(term[-1]):
        *term, paper = term
    try:
        held = lookup.choose(library, paper)
    except PaperreadError:
        if paper is not None:
            raise
        held = None  # the glossary still answers
    result = Explainer(library, held).explain(" ".join(term))
    if as_json:
        ui.say_json(asdict(result))
    else:
        for index, explanation in enumerate(result.explanations):
            if not index or explanation.term != result.explanations[index - 1].term:
                ui.say((explanation.term, "bold"))
            ui.paragraph(explanation.meaning, indent="  ")
            page = f", p. {explanation.page}" if explanation.page else ""
            ui.paragraph(f"From {explanation.source}{page}.", "dim", "  ")
            if explanation.plain:
                ui.paragraph(f"The glossary adds: {explanation.plain}", indent="  ")
        if use := result.first_use:
            page = f" on p. {use.page}" if use.page else ""
            ui.paragraph(f"First used{page}: “{use.text}”")
    if not result.explanations:
        name = shorten(result.term, 60)
        guess = f"Did you mean {' or '.join(result.similar)}?" if result.similar else ""
        raise PaperreadError(
            f'No explanation of "{name}" was found in {"the paper, " * bool(held)}the library or '
            f"the glossary. {guess or 'See where it is used with: paperread find ' + name}"
        )
