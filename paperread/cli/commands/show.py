"""paperread show"""

from paperread.actions.manage.show import show
from paperread.cli.commands.common import (
    JsonOption,
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.output import ui
from paperread.cli.output.cards import count_advice, field, show_card, show_code
from paperread.model.tex import plain
from paperread.model.venues import is_published, where_published


def command(paper: PaperArgument = None, as_json: JsonOption = False) -> None:
    """Show a paper's record, where it was published and where its files are.

    \b
    Examples:
      paperread show
      paperread show attention all you need
      paperread show 1706.03762 --json
    """
    shown = show(open_library(), paper_name(paper))
    if as_json:
        ui.say_json(shown)
        return
    held = shown.paper
    show_card(shown, every_author=True)
    if held.publication and is_published(held.publication):
        field("Venue", where_published(held.publication))
    elif held.journal_ref:
        field("Venue", plain(held.journal_ref))
    if held.arxiv_id and (doi := (held.publication and held.publication.doi) or held.doi):
        field("DOI", doi)
    if notes := shown.folder.held_notes:
        ui.say(("Notes   ", "dim"), ui.short_path(notes))
    if shown.summary:
        field("Yours", shown.summary)
    if held.url:
        field("Link", held.url)
    show_code(shown.code)
    if held.tags:
        field("Tags", ", ".join(held.tags))
    if held.citations_checked:
        field("Count", f"from {held.count_source} on {held.citations_checked}")
    elif held.url:
        field("Count", count_advice(held))
    if held.abstract:
        ui.say()
        ui.paragraph(plain(held.abstract))
