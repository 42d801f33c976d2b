"""paperread mcp"""

from importlib.util import find_spec

from paperread.errors import PaperreadError


def command() -> None:
    """Offer the library to an AI assistant, over standard input and output.

    The assistant starts this itself. It can search, fetch, read and cite, but cannot change your
    notes, remove anything or run your code.

    \b
    Examples:
      claude mcp add paperread -- paperread mcp
    """
    if not find_spec("mcp"):
        raise PaperreadError(
            "The package mcp is missing. Install paperread with that extra, as in: "
            "pipx install --force '.[mcp]'"
        )
    from paperread.mcp.server import make_server

    make_server().run()
