"""Runs `cite` with no option."""

import sys

from paperread.actions.naming import papers_named
from paperread.bib.entries import entry_for
from paperread.cli import ui
from paperread.cli.progress import watching
from paperread.cli.quick import open_library


def run(names: list[str]) -> None:
    with watching() as watcher:
        chosen = papers_named(open_library(), names, watcher)
    entries = [entry_for(paper) for paper in chosen.papers]
    sys.stdout.write(ui.styled(["\n".join(map(str, entries))], colour=False))
    ui.finish(chosen.errors, filter(None, (entry.warning for entry in entries)))
