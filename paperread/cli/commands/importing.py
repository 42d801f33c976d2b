"""paperread import"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.collect.importing import import_bib
from paperread.cli.commands.common import (
    JsonOption,
    open_library,
)
from paperread.cli.output import ui
from paperread.model.text import counted, one_line

_EXAMPLES = 5


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .bib file. It is only read.")],
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The file's encoding, such as cp1251.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Bring in a .bib file with its keys and PDFs, with no network.

    Each entry that is left out is named, with the reason.

    \b
    Examples:
      paperread import references.bib
    """
    result = import_bib(open_library(), file, encoding)
    if as_json:
        ui.say_json(result)
        return
    for title, some, most in (
        ("Without their PDF", result.missing_pdfs, _EXAMPLES),
        ("Given a new key", result.new_keys, _EXAMPLES),
        ("Left out", result.left_out, None),
    ):
        if some:
            ui.say((f"{title}: {len(some):,}", "bold"))
        for remark in some[:most]:
            ui.say("  ", one_line(f"line {remark.line}, {remark.key or 'no key'}: {remark.reason}"))
        if most and len(some) > most:
            ui.say((f"  and {len(some) - most:,} more; --json names them all", "dim"))
    ui.say(f"Imported {counted(len(result.papers), 'paper')} and {counted(result.pdfs, 'PDF')}.")
