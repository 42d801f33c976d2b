"""Cuts a table that is too wide into pieces."""

from collections.abc import Collection, Iterator, Sequence


def column_pieces(
    widths: Sequence[float], labels: Collection[int], room: float
) -> Iterator[list[int]]:
    """The columns of each piece.

    Each repeats all the labels to its left, or its numbers would stand beside the wrong ones.
    """
    piece: list[int] = []
    for column, width in enumerate(widths):
        is_full = sum(widths[own] for own in piece) + width > room
        if is_full and any(own not in labels for own in piece):
            yield piece
            piece = [own for own in range(column) if own in labels]
        piece.append(column)
    yield piece
