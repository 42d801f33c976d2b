"""paperread demo"""

import os
import sys
from typing import Annotated

import typer

from paperread.actions.collect.demo import Tour, demo_home, store_demo, tour
from paperread.cli.app import app as root
from paperread.cli.commands.common import (
    open_library,
)
from paperread.cli.output import ui
from paperread.cli.output.cards import show_card

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.command("demo", context_settings={"allow_interspersed_args": False})
def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="COMMAND", help="Any command, to run in the demo's library."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the paper's record.")] = False,
) -> None:
    """Try paperread on a three-page primer, with no network.

    It works in a scratch library, so yours is not touched.

    \b
    Examples:
      paperread demo
      paperread demo read --web
      paperread demo read
      paperread demo check
    """
    # Through the environment, so that the command which is run next uses it too.
    os.environ["PAPERREAD_HOME"] = str(demo_home())
    if words:
        store_demo(open_library())
        _run(words)
    toured = tour(open_library())
    if as_json:
        ui.say_json(toured)
        return
    _show(toured)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        ui.write("\nStart the first pass now? [Y/n] ")
        sys.stdout.flush()
        if sys.stdin.buffer.readline().lower() in (b"\n", b"\r\n", b"y\n", b"y\r\n", b"yes\n"):
            _run(["read"])


def _run(words: list[str]) -> None:
    try:
        code = typer.main.get_command(root)(words, "paperread", standalone_mode=False)
    finally:
        if ui.is_watched():
            ui.tell(("In the demo, put demo before each command: paperread demo status", "dim"))
    raise typer.Exit(code or 0)


def _show(toured: Tour) -> None:
    ui.say(("1. The paper, as paperread fetch would store it", "cyan"))
    show_card(toured)
    ui.say()
    ui.say(("2. Its citation, from paperread cite --append refs.bib", "cyan"))
    ui.say(toured.entry, f"\\cite{{{toured.paper.key}}}")
    ui.say()
    ui.say(("3. Its notes, from paperread plan", "cyan"))
    status = toured.status
    ui.say(str(toured.folder.notes))
    commands = ("read", "read --pass read", "reproduce")
    for number, (part, words) in enumerate(zip(status.passes, commands, strict=True), 1):
        about = f"Pass {number}: {part.name.title()} ({part.budget}), {part.total} steps"
        ui.say(f"  {about:42}", (f"paperread demo {words}", "cyan"))
    about = "Or in the browser, beside the paper"
    ui.say(f"  {about:42}", ("paperread demo read --web", "cyan"))
