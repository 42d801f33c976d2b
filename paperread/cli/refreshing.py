"""paperread fetch --refresh --all"""

from paperread.actions.refresh import refresh_library
from paperread.cli import ui
from paperread.cli.cards import paper_json
from paperread.cli.progress import watching
from paperread.library.store import Library
from paperread.model.text import counted


def refresh_all(library: Library, pdf: bool, as_json: bool) -> None:
    with watching() as watcher:
        fetched, changes = refresh_library(library, pdf, watcher)
    papers = {paper.id: paper for paper in fetched.papers.values()}.values()
    if as_json:
        what = {change.paper.id: change.what for change in changes}
        ui.say_json(
            [paper_json(p, library.folder(p)) | {"changes": what.get(p.id, [])} for p in papers]
        )
    else:
        for change in changes:
            ui.paragraph(f"{change.paper.key} ({change.paper.id}): {'; '.join(change.what)}")
        ui.say(f"Checked {counted(len(papers), 'paper')}; {len(changes):,} changed.")
    ui.finish(fetched.errors, fetched.warnings)
