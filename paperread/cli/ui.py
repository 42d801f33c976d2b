"""Writes to the terminal. Whatever passes through here is shown as text, never obeyed."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO

from paperread.errors import PaperreadError, ReportedError
from paperread.model.text import one_line, printable

_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_CODES["mark"] = "1;33"

Piece = str | tuple[str, str]  # text, or text and a style


def has_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty():
        return False
    # Windows' older console shows escape codes as they are.
    return sys.platform != "win32" or bool({"WT_SESSION", "TERM_PROGRAM"} & os.environ.keys())


def styled(pieces: Iterable[Piece], colour: bool) -> str:
    out = []
    for piece in pieces:
        text, style = (piece, "") if isinstance(piece, str) else piece
        text = printable(text)
        out.append(f"\x1b[{_CODES[style]}m{text}\x1b[0m" if colour and style and text else text)
    return "".join(out)


def say(*pieces: Piece) -> None:
    """Write one line of the result."""
    sys.stdout.write(styled(pieces, has_colour(sys.stdout)) + "\n")


def tell(*pieces: Piece) -> None:
    """Write one line beside the result, on standard error."""
    sys.stdout.flush()
    sys.stderr.write(styled(pieces, has_colour(sys.stderr)) + "\n")


def paragraph(text: str, style: str = "", indent: str = "", first: str | None = None) -> None:
    """Write text wrapped to the terminal, or on one line into a pipe, where it may be searched."""
    text, first = one_line(text), indent if first is None else first
    if not sys.stdout.isatty():
        sys.stdout.write(f"{first}{text}\n" if text else "")
        return
    import textwrap

    for line in textwrap.wrap(
        text,
        min(width(), 100),
        initial_indent=first,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    ):
        say((line, style))


def problem(message: str, label: str, style: str) -> None:
    pieces: list[Piece] = [(f"{label}: " if label else "", style), one_line(message)]
    sys.stderr.write(styled(pieces, has_colour(sys.stderr)) + "\n")


def warn(message: str) -> None:
    problem(message, "Warning", "yellow")


def finish(errors: Iterable[str] = (), warnings: Iterable[str] = ()) -> None:
    """Report what went wrong along the way, and exit with 1 if something was not done."""
    sys.stdout.flush()
    for line in dict.fromkeys(warnings):
        warn(line)
    for line in (failures := dict.fromkeys(errors)):
        problem(line, "Error", "red")
    if failures:
        raise ReportedError


def say_json(value: object) -> None:
    import json

    indent = 2 if sys.stdout.isatty() else None
    sys.stdout.write(json.dumps(value, indent=indent, default=os.fspath) + "\n")


def confirm(question: str, instead: str) -> bool:
    """Ask for a yes. `instead` says how to do without the question, if nobody can answer."""
    sys.stdout.flush()
    sys.stderr.write(f"{one_line(question)} [y/N] ")
    sys.stderr.flush()
    answer = sys.stdin.buffer.readline() if sys.stdin else b""
    if not answer or not sys.stdin.isatty():
        sys.stderr.write("\n")
    if not answer:
        raise PaperreadError(f"There was no answer, so nothing was changed. {instead}")
    return answer.strip().lower() in (b"y", b"yes")


def width() -> int:
    import shutil

    return max(shutil.get_terminal_size().columns, 40)


def short_path(path: os.PathLike[str]) -> str:
    """Write the home folder as ~ for a person; a pipe gets the whole path."""
    text, home = os.fspath(path), os.path.expanduser("~") + os.sep  # noqa: PTH111
    shorter = sys.stdout.isatty() and sys.platform != "win32" and text.startswith(home)
    return f"~{text[len(home) - 1 :]}" if shorter else text


def is_watched() -> bool:
    """Whether a person sees standard error, so that a hint is worth giving."""
    return sys.stderr.isatty()


def say_rich(renderable: object) -> None:
    """Write one of rich's objects, whose text the caller has made printable."""
    from rich.console import Console

    colour = has_colour(sys.stdout)
    columns = width() if sys.stdout.isatty() else 120
    console = Console(width=columns, color_system="standard" if colour else None)
    with console.capture() as captured:
        console.print(renderable)
    sys.stdout.write(captured.get())
