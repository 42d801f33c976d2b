"""Sends warnings to the foot of the full screen for as long as that is up."""

from collections.abc import Callable

from paperread.cli.commands.common import TerminalWatcher
from paperread.cli.output import ui
from paperread.errors import Remedy


class ScreenWatcher(TerminalWatcher):
    def __init__(self) -> None:
        super().__init__()
        self.draw: Callable[[], None] | None = None  # set while the screen is up
        self.warnings: list[str] = []  # until the next key
        self.wait = ""  # until the move is over

    def warn(self, message: str, remedy: Remedy | None = None) -> None:
        if self.draw:
            self.warnings.append(ui.worded(message, remedy))
        else:
            super().warn(message, remedy)

    def waiting(self, reason: str) -> None:
        if self.draw:
            self.wait = reason
            self.draw()
        else:
            super().waiting(reason)
