"""Turns a paper's words into comments, one printable line at a time."""

import textwrap

from paperread.model.text import one_line, shorten

WIDTH = 79
_LONGEST = 1200  # characters


def comment(text: str, prefix: str = "# ", hang: str = "") -> str:
    clean = "".join(c for c in one_line(text) if c.isprintable())
    rows = textwrap.wrap(
        shorten(clean, _LONGEST),
        WIDTH,
        initial_indent=prefix,
        subsequent_indent=prefix + hang,
        break_on_hyphens=False,
    )
    return "".join(f"{row}\n" for row in rows)
