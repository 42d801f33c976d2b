"""Shows what a long action is doing, on a terminal and nowhere else."""

import sys
from typing import TYPE_CHECKING

from paperread.model.text import one_line

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.live import Live

_BAR_WIDTH = 28


class Activity:
    """Starts, and imports rich, only when there is something to show."""

    def __init__(self) -> None:
        self._live: Live | None = None

    def status(self, text: str) -> None:
        if sys.stderr.isatty():
            from rich.spinner import Spinner
            from rich.text import Text

            self._show(Spinner("dots", Text(f"{one_line(text)}…", "dim")))

    def downloaded(self, label: str, done: int, total: int | None) -> None:
        if sys.stderr.isatty():
            from rich.filesize import decimal
            from rich.progress_bar import ProgressBar
            from rich.table import Table
            from rich.text import Text

            size = decimal(done) + (f" of {decimal(total)}" if total else "")
            row = Table.grid(padding=(0, 1))
            row.add_row(Text(label), ProgressBar(total, done, width=_BAR_WIDTH), Text(size, "dim"))
            self._show(row)

    def clear(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def _show(self, renderable: "RenderableType") -> None:
        if self._live is None:
            from rich.console import Console
            from rich.live import Live

            self._live = Live(
                renderable,
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start(refresh=True)
        self._live.update(renderable)
