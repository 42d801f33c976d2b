"""How a reader names an equation: to a command, and where they type its LaTeX into the notes."""

from paperread.model.outline import Outline


def labels_of(outline: Outline) -> list[str]:
    """What picks each equation: its number, or u1, u2 and so on for those without one."""
    labels, unnumbered = [], 0
    for found in outline.equations:
        if not found.number:
            unnumbered += 1
        labels.append(found.number or f"u{unnumbered}")
    return labels


def line_to_fill(outline: Outline, index: int) -> str:
    """Its page tells equal numbers apart, and shows when a label has come to mean another."""
    page = outline.equations[index].page
    return f"Equation {labels_of(outline)[index]}{f', page {page}' if page else ''}, LaTeX: $ $"


def how_to_type(outline: Outline, index: int) -> str:
    line = line_to_fill(outline, index)
    return f"Type it into your notes, between the dollars of a line like this: {line}"
