"""paperread mcp"""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from paperread.actions import open_existing_store, open_store
from paperread.cli.output import ui
from paperread.errors import PaperreadError


def command(
    library: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="The library to offer. Default: as for any command."),
    ] = None,
) -> None:
    """Offer the library to an AI assistant, over standard input and output.

    The assistant starts this itself, without your shell's variables, so name your library. It can
    search, fetch, read and cite, but cannot change your notes, remove anything or run your code.

    \b
    Examples:
      claude mcp add paperread -- paperread mcp --library ~/papers
    """
    if not find_spec("mcp"):
        raise PaperreadError(
            "The package mcp is missing. Install paperread with that extra, as in: "
            "pipx install --force '.[mcp]'"
        )
    from paperread.mcp.server import make_server

    home = (open_existing_store(library) if library else open_store()).home
    ui.tell(f"Offering the library at {home}.")
    make_server(home).run()
