"""Starts the user's own viewer and editor."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from paperread.errors import PaperreadError

_TAKES_A_LINE = re.compile(r"[gn]?vim?|nano|pico|emacs(?:client)?|micro|kak|joe|gedit", re.I)
_PAGE_ARGUMENTS = {
    **dict.fromkeys(("evince", "papers", "atril", "xreader"), "--page-index={page} {file}"),
    **dict.fromkeys(("okular", "zathura", "sioyek"), "--page {page} {file}"),
    **dict.fromkeys(("mupdf", "xpdf"), "{file} {page}"),
    **dict.fromkeys(("firefox", "chromium", "google-chrome"), "{url}#page={page}"),
}


def view(path: Path, page: int | None = None) -> bool:
    """Returns whether the viewer was told the page."""
    if page and (command := _command_for_page(path.absolute(), page)) and _start(command):
        return True
    if not _open_on_desktop(path):
        raise PaperreadError(f"No program was found to show it. Open it yourself: {path}")
    return False


def edit(path: Path, line: int | None = None, tick: Callable[[], None] = lambda: None) -> None:
    """Run $VISUAL or $EDITOR until it ends; without them, the desktop's program or nano.

    `tick` is called each second. Ctrl-C is the editor's own.
    """
    setting = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    # A desktop's program for a .py file may be one that runs it.
    if not setting and path.suffix != ".py" and _open_on_desktop(path):
        return
    if not setting and sys.stdin.isatty():
        setting = next(filter(shutil.which, ("nano", "notepad")), "")
    if not setting:
        raise PaperreadError(f"No editor is set. Set EDITOR, or open it yourself: {path}")
    try:
        editor = editor_command(setting)
        position = [f"+{line}"] if line and _TAKES_A_LINE.fullmatch(Path(editor[0]).stem) else []
        child = subprocess.Popen([*editor, *position, str(path.absolute())])
    except (OSError, ValueError) as error:
        raise PaperreadError(
            f"The editor {setting} could not be started. Correct EDITOR, or open {path} yourself."
        ) from error
    while child.poll() is None:
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            child.wait(1)
        tick()


def editor_command(setting: str, on_windows: bool = sys.platform == "win32") -> list[str]:
    """Split the value of EDITOR, and find its program: on Windows, `code` is code.cmd."""
    words = [setting] if shutil.which(setting) else shlex.split(setting, posix=not on_windows)
    program, *options = (word.strip('"') for word in words)
    return [shutil.which(program) or program, *options]


def _open_on_desktop(path: Path) -> bool:
    """Hand a file to the desktop's own program for it. False if there is none."""
    if sys.platform == "win32":
        with suppress(OSError):
            os.startfile(path)
            return True
        return False
    names = ["open"] if sys.platform == "darwin" else ["xdg-open", "wslview"]
    if not (opener := next(filter(None, map(shutil.which, names)), None)):
        return False
    return _start([opener, str(path.absolute())])


def _command_for_page(pdf: Path, page: int) -> list[str] | None:
    """For the desktop's own PDF viewer, if it is one that can be told a page."""
    if not (asker := shutil.which("xdg-mime")):
        return None
    default = ""
    with suppress(OSError, subprocess.SubprocessError):
        query = [asker, "query", "default", "application/pdf"]
        default = subprocess.check_output(query, text=True, stderr=subprocess.DEVNULL, timeout=2)
    for name, arguments in _PAGE_ARGUMENTS.items():
        if name in default.lower() and (program := shutil.which(name)):
            values = {"page": page, "file": pdf, "url": pdf.as_uri()}
            return [program, *(argument.format(**values) for argument in arguments.split())]
    return None


def _start(command: list[str]) -> bool:
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    )
    try:
        return child.wait(timeout=1) == 0
    except subprocess.TimeoutExpired:  # some openers stay for as long as the viewer does
        return True
