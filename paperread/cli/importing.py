"""paperread import"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, open_library
from paperread.model.text import counted, one_line

_EXAMPLES = 5


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .bib file. It is only read.")],
    as_json: JsonOption = False,
) -> None:
    """Bring in a .bib file with its keys and PDFs, with no network.

    Each entry that is left out is named, with the reason.

    \b
    Examples:
      paperread import references.bib
    """
    from paperread.actions.importing import import_bib
    from paperread.cli.progress import watching

    library = open_library()
    with watching() as watcher:
        result = import_bib(library, file.expanduser(), watcher)
    if as_json:
        remarks = {name: getattr(result, name) for name in ("left_out", "new_keys", "missing_pdfs")}
        imported = [{"id": paper.id, "key": paper.key} for paper in result.papers]
        lists = {name: list(map(asdict, some)) for name, some in remarks.items()}
        ui.say_json({"imported": imported, "pdfs": result.pdfs, **lists})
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
