"""A PDF's text as it is searched."""

from collections.abc import Sequence
from typing import NamedTuple


class PdfText(NamedTuple):
    """Both texts have a line for each page that was read, from page 1 on."""

    pages: Sequence[str] = ()  # without the bibliography
    bibliography: Sequence[str] = ()
    page_count: int = 0  # of the whole PDF
