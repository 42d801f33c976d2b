"""paperread find"""

from typing import Annotated

import typer

from paperread.cli.common import JsonOption
from paperread.cli.quick.find import LIMIT, run


def command(
    words: Annotated[
        list[str], typer.Argument(metavar="WORDS", help='All must occur; "quotes" make a phrase.')
    ],
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, metavar="N", help="Show at most so many papers.")
    ] = LIMIT,
    as_json: JsonOption = False,
) -> None:
    """Search your library: records, full text and your own notes.

    Case, accents and punctuation do not matter.

    \b
    Examples:
      paperread find label smoothing
      paperread find '"vanishing gradient"' residual --limit 5
    """
    run(words, limit, as_json)
