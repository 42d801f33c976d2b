"""How a reader names an equation: to a command, and where they type its LaTeX into the notes."""

from itertools import count

from paperread.model.outline import Outline


def labels_of(outline: Outline) -> list[str]:
    """What picks each equation: its number, u1… for displays without one, s1… in sentences.

    Where a supplement prints the number S1, no sentence has the label s1.
    """
    printed = {found.number.lower() for found in outline.equations}
    unnumbered = (f"u{n}" for n in count(1))
    in_sentences = (f"s{n}" for n in count(1) if f"s{n}" not in printed)
    return [
        found.number or next(in_sentences if found.in_sentence else unnumbered)
        for found in outline.equations
    ]


def numbers_of(outline: Outline) -> list[str]:
    """What follows the word Equation in each one's title. A display without a number has none."""
    labelled = zip(labels_of(outline), outline.equations, strict=True)
    return [label if found.in_sentence else found.number for label, found in labelled]


def line_to_fill(outline: Outline, index: int) -> str:
    """Its page tells equal numbers apart, and shows when a label has come to mean another."""
    page = outline.equations[index].page
    return f"Equation {labels_of(outline)[index]}{f', page {page}' if page else ''}, LaTeX: $ $"


def how_to_type(outline: Outline, index: int) -> str:
    line = line_to_fill(outline, index)
    return f"Type it into your notes, between the dollars of a line like this: {line}"
