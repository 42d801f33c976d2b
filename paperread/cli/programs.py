"""Starts the user's own viewer and editor."""

import os
import re
import subprocess
from pathlib import Path

from paperread import system
from paperread.errors import PaperreadError

_TAKES_A_LINE = re.compile(
    r"(?:[gn]?vim?|nano|pico|emacs(?:client)?|micro|kak|joe|gedit)(?:\.exe)?"
)


def view(path: Path) -> None:
    if not system.open_in_viewer(str(path.absolute())):
        raise PaperreadError(f"No program was found to show it. Open it yourself: {path}")


def edit(path: Path, line: int | None = None) -> None:
    """Run $VISUAL or $EDITOR until it ends; without them, use the desktop's program."""
    setting = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    if not setting:
        if not system.open_in_viewer(str(path.absolute())):
            raise PaperreadError(f"No editor is set. Set EDITOR, or open it yourself: {path}")
        return
    try:
        editor = [setting] if Path(setting).is_file() else system.split_command(setting)
        position = [f"+{line}"] if line and _TAKES_A_LINE.fullmatch(Path(editor[0]).name) else []
        subprocess.run([*editor, *position, str(path.absolute())], check=False)
    except (OSError, ValueError) as error:
        raise PaperreadError(
            f"The editor {setting} could not be started. Correct EDITOR, or open {path} yourself."
        ) from error
