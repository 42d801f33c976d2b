"""Starts the user's own viewer and editor."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from paperread import system
from paperread.errors import PaperreadError

_TAKES_A_LINE = re.compile(
    r"(?:[gn]?vim?|nano|pico|emacs(?:client)?|micro|kak|joe|gedit)(?:\.exe)?"
)


def view(path: Path) -> None:
    if not system.open_in_viewer(str(path.absolute())):
        raise PaperreadError(f"No program was found to show it. Open it yourself: {path}")


def edit(path: Path, line: int | None = None, tick: Callable[[], None] = lambda: None) -> None:
    """Run $VISUAL or $EDITOR until it ends; without them, the desktop's program or nano."""
    setting = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    # A desktop's program for a .py file may be one that runs it.
    if not setting and path.suffix != ".py" and system.open_in_viewer(str(path.absolute())):
        return
    if not setting and sys.stdin.isatty():
        setting = next(filter(shutil.which, ("nano", "notepad")), "")
    if not setting:
        raise PaperreadError(f"No editor is set. Set EDITOR, or open it yourself: {path}")
    try:
        editor = [setting] if Path(setting).is_file() else system.split_command(setting)
        position = [f"+{line}"] if line and _TAKES_A_LINE.fullmatch(Path(editor[0]).name) else []
        run([*editor, *position, str(path.absolute())], tick)
    except (OSError, ValueError) as error:
        raise PaperreadError(
            f"The editor {setting} could not be started. Correct EDITOR, or open {path} yourself."
        ) from error


def run(command: list[str], tick: Callable[[], None]) -> int:
    """Run a program on this terminal, calling `tick` each second. Ctrl-C is the program's own."""
    with subprocess.Popen(command) as child:
        while True:
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                return child.wait(1)
            tick()
