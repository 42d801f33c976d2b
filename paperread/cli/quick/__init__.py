"""The work of the commands that must feel instant, free of typer.

Importing typer takes longer than any of them. Called with no option, they need no parser, so
`main` runs them directly; with options, typer calls the same functions.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from paperread.cli import ui

if TYPE_CHECKING:
    from paperread.library.store import Library


def open_library() -> "Library":
    from paperread.library.store import Library
    from paperread.settings import Settings

    return Library(Settings.from_environment(), ui.warn)


def quick_command(arguments: list[str]) -> Callable[[], None] | None:
    """Return the command that the arguments name, if it needs no parsing."""
    name, *words = arguments or [""]
    if any(word.startswith("-") for word in words):
        return None
    if name == "cite" or (name == "find" and words):
        return partial(import_module(f"{__name__}.{name}").run, words)
    return import_module(f"{__name__}.listing").run if arguments == ["list"] else None
