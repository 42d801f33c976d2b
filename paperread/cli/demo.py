"""paperread demo"""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import open_library

if TYPE_CHECKING:
    from paperread.library.store import Library
    from paperread.model.paper import Paper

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
      paperread demo read
      paperread demo check
    """
    from paperread.actions.demo import demo_home, store_demo
    from paperread.actions.plan import plan
    from paperread.cli.cards import paper_json
    from paperread.settings import Settings

    # Through the environment, so that the commands which `read` starts use it too.
    os.environ["PAPERREAD_HOME"] = str(demo_home(Settings.from_environment()))
    library = open_library()
    paper = store_demo(library)
    if words:
        _run(words)
    ui.finish(warnings=plan(library, paper).warnings)
    if as_json:
        ui.say_json(paper_json(paper, library.folder(paper)))
        return
    _show(library, paper)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        ui.say()
        sys.stdout.write("Start the first pass now? [Y/n] ")
        sys.stdout.flush()
        if sys.stdin.buffer.readline().lower() in (b"\n", b"\r\n", b"y\n", b"y\r\n", b"yes\n"):
            _run(["read"])


def _run(words: list[str]) -> None:
    from paperread.cli.app import app as root

    try:
        code = typer.main.get_command(root)(words, "paperread", standalone_mode=False)
    finally:
        if ui.is_watched():
            ui.tell(("In the demo, put demo before each command: paperread demo status", "dim"))
    raise typer.Exit(code or 0)


def _show(library: "Library", paper: "Paper") -> None:
    from paperread.actions.progress import status_of
    from paperread.bib.appending import append
    from paperread.bib.entries import entry_for
    from paperread.cli.cards import show_card

    ui.say(("1. The paper, as paperread fetch would store it", "cyan"))
    show_card(library.folder(paper))
    ui.say()
    ui.say(("2. Its citation, from paperread cite --append refs.bib", "cyan"))
    (cited,) = append(library.home / "refs.bib", [paper]).cited
    ui.say(str(entry_for(paper)), f"\\cite{{{cited.key}}}")
    ui.say()
    ui.say(("3. Its notes, from paperread plan", "cyan"))
    status = status_of(library, paper)
    ui.say(str(status.notes))
    commands = ("read", "read --pass read", "reproduce")
    for number, (part, words) in enumerate(zip(status.passes, commands, strict=True), 1):
        about = f"Pass {number}: {part.name.title()} ({part.budget}), {part.total} steps"
        ui.say(f"  {about:42}", (f"paperread demo {words}", "cyan"))
