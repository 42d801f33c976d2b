"""Shows what a long action is doing, on a terminal and nowhere else."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from paperread.actions.watcher import Watcher
from paperread.model.text import one_line

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.live import Live


class _Bar(Watcher):
    """Starts, and imports rich, only when there is something to show."""

    def __init__(self) -> None:
        self._live: Live | None = None

    def status(self, text: str) -> None:
        from rich.spinner import Spinner
        from rich.text import Text

        self._show(Spinner("dots", Text(f"{one_line(text)}…", "dim")))

    def progress(self, label: str, done: int, total: int | None) -> None:
        from rich.filesize import decimal
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        size = decimal(done) + (f" of {decimal(total)}" if total else "")
        row = Table.grid(padding=(0, 1))
        row.add_row(Text(label), ProgressBar(total, done, width=28), Text(size, "dim"))
        self._show(row)

    def _show(self, renderable: "RenderableType") -> None:
        if self._live is None:
            from rich.console import Console
            from rich.live import Live

            console = Console(stderr=True)
            self._live = Live(renderable, console=console, transient=True, redirect_stdout=False)
            self._live.start(refresh=True)
        self._live.update(renderable)

    def stop(self) -> None:
        if self._live:
            self._live.stop()


@contextmanager
def watching() -> Iterator[Watcher]:
    bar = _Bar()
    try:
        yield bar if sys.stderr.isatty() else Watcher()
    finally:
        bar.stop()
