"""Shows a paper's implementations."""

from paperread.actions.code import Implementations
from paperread.cli import ui
from paperread.cli.cards import field


def code_json(found: Implementations) -> list[dict[str, str]]:
    return [link._asdict() for link in found.links]


def show_code(found: Implementations) -> None:
    for index, link in enumerate(found.links):
        field("" if index else "Code", f"{link.url} ({link.origin})")
    if found.problem:
        ui.paragraph(f"{found.problem}, so its links to code are not known.", "dim", " " * 8)
