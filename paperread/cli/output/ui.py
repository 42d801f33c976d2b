"""Writes to the terminal. Whatever passes through here is shown as text, never obeyed."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable
from typing import TextIO

import typer

from paperread.actions.results import jsonable
from paperread.cli.output.activity import Activity
from paperread.errors import PaperreadError, Remedy
from paperread.model.text import one_line, printable

_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_CODES["mark"] = "1;33"

Piece = str | tuple[str, str]  # text, or text and a style

activity = Activity()  # whatever is written takes it off the screen first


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


def write(text: str, stream: TextIO | None = None) -> None:
    """Write text that is printable already, by default to standard output."""
    activity.clear()
    if stream:
        sys.stdout.flush()
    (stream or sys.stdout).write(text)


def say(*pieces: Piece) -> None:
    """Write one line of the result."""
    write(styled(pieces, has_colour(sys.stdout)) + "\n")


def tell(*pieces: Piece) -> None:
    """Write one line beside the result, on standard error."""
    write(styled(pieces, has_colour(sys.stderr)) + "\n", sys.stderr)


def paragraph(text: str, style: str = "", indent: str = "", first: str | None = None) -> None:
    """Write text wrapped to the terminal, or on one line into a pipe, where it may be searched."""
    text, first = one_line(text), indent if first is None else first
    if not sys.stdout.isatty():
        write(f"{first}{text}\n" if text else "")
        return
    for line in textwrap.wrap(
        text,
        min(width(), 100),
        initial_indent=first,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    ):
        say((line, style))


def typed(line: str, style: str = "", indent: str = "", first: str | None = None) -> None:
    """Write a line that a reader typed, with its spaces. Only one that does not fit is wrapped."""
    first = indent if first is None else first
    if sys.stdout.isatty() and len(first + line) > min(width(), 100):
        own = line[: len(line) - len(line.lstrip())]
        paragraph(line, style, indent + own, first + own)
    else:
        say(((first + line).rstrip(), style))


def worded(message: str, remedy: Remedy | None) -> str:
    """Follow a message with the command that would help."""
    return f"{message} {remedy.purpose} with: {remedy.command}" if remedy else message


def problem(message: str, label: str, style: str) -> None:
    tell((f"{label}: " if label else "", style), one_line(message))


def finish(errors: Iterable[PaperreadError]) -> None:
    """Name what was not done, and then exit with 1."""
    lines = dict.fromkeys(worded(str(error), error.remedy) for error in errors)
    for line in lines:
        problem(line, "Error", "red")
    if lines:
        raise typer.Exit(1)


def say_json(value: object) -> None:
    write(json.dumps(value, indent=2 if sys.stdout.isatty() else None, default=jsonable) + "\n")


def confirm(question: str, instead: str) -> bool:
    """Ask for a yes. `instead` says how to do without the question, if nobody can answer."""
    write(f"{one_line(question)} [y/N] ", sys.stderr)
    sys.stderr.flush()
    answer = sys.stdin.buffer.readline() if sys.stdin else b""
    if not answer or not sys.stdin.isatty():
        sys.stderr.write("\n")
    if not answer:
        raise PaperreadError(f"There was no answer, so nothing was changed. {instead}")
    return answer.strip().lower() in (b"y", b"yes")


def width() -> int:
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
    write(captured.get())
