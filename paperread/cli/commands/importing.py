"""paperread import"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.collect.importing import import_references
from paperread.cli.commands.common import (
    JsonOption,
    open_library,
)
from paperread.cli.output import ui
from paperread.model.text import counted, enumerated, one_line

_EXAMPLES = 5


def command(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A .bib file, or Zotero's data folder. It is only read."
        ),
    ],
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="A .bib file's encoding, such as cp1251.")
    ] = None,
    linked: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="The base directory of Zotero's linked files."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Bring in Zotero's library or a .bib file, with keys and PDFs, and no network.

    Run it again to bring what has changed. Each entry that is left out is named, with the reason.

    \b
    Examples:
      paperread import ~/Zotero
      paperread import references.bib
    """
    result = import_references(open_library(), file, encoding, linked)
    if as_json:
        ui.say_json(result)
        return
    for title, some, most in (
        ("Without their PDF", result.missing_pdfs, _EXAMPLES),
        ("Given a new key", result.new_keys, _EXAMPLES),
        ("Merged with a held paper", result.merged, _EXAMPLES),
        ("Left out", result.left_out, None),
    ):
        if some:
            ui.say((f"{title}: {len(some):,}", "bold"))
        for remark in some[:most]:
            line = f"line {remark.line}, " if remark.line else ""
            ui.say("  ", one_line(f"{line}{remark.key or 'no key'}: {remark.reason}"))
        if most and len(some) > most:
            ui.say((f"  and {len(some) - most:,} more; --json names them all", "dim"))
    came = [counted(len(result.papers), "paper"), counted(result.pdfs, "PDF")]
    remarks = {"highlight": result.highlights, "note": result.notes}
    came += [counted(number, name) for name, number in remarks.items() if number]
    ui.say(f"Imported {enumerated(came)}.")
    if result.updated or result.unchanged:
        changed, same = len(result.updated), result.unchanged
        ui.say(f"Of those held before, {changed:,} changed and {same:,} did not.")
