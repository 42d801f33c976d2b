"""paperread show"""

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperArgument, choose_paper, open_library


def command(paper: PaperArgument = None, as_json: JsonOption = False) -> None:
    """Show a paper's record, where it was published and where its files are.

    \b
    Examples:
      paperread show
      paperread show attention all you need
      paperread show 1706.03762 --json
    """
    from paperread.actions.code import implementations
    from paperread.cli.cards import count_advice, field, paper_json, show_card
    from paperread.cli.code import code_json, show_code
    from paperread.model.tex import plain
    from paperread.model.venues import is_published, where_published

    library = open_library()
    held = choose_paper(library, paper)
    folder = library.folder(held)
    code = implementations(library, held)
    if as_json:
        ui.say_json(paper_json(held, folder) | {"code": code_json(code)})
        return
    show_card(folder, every_author=True)
    if held.publication and is_published(held.publication):
        field("Venue", where_published(held.publication))
    elif held.journal_ref:
        field("Venue", plain(held.journal_ref))
    if held.arxiv_id and (doi := (held.publication and held.publication.doi) or held.doi):
        field("DOI", doi)
    if notes := folder.held_notes:
        ui.say(("Notes   ", "dim"), ui.short_path(notes))
    if held.url:
        field("Link", held.url)
    show_code(code)
    if held.tags:
        field("Tags", ", ".join(held.tags))
    if held.citations_checked:
        field("Count", f"from Semantic Scholar on {held.citations_checked}")
    elif held.url:
        field("Count", count_advice(held))
    if held.abstract:
        ui.say()
        ui.paragraph(plain(held.abstract))
