"""Reports what was added to a .bib file."""

from typing import Any

from paperread.bib.appending import Appended
from paperread.cli import ui


def appended_json(result: Appended) -> list[dict[str, Any]]:
    return [
        {
            "id": cited.paper.id,
            "key": cited.key,
            "added": cited.entry is not None,
            "file": result.path.absolute(),
        }
        for cited in result.cited
    ]


def appended_warnings(result: Appended) -> list[str]:
    changed = [c.entry.warning for c in result.cited if c.entry and c.entry.warning]
    more = [f"{len(changed) - 10:,} more entries were changed likewise."] * (len(changed) > 10)
    return result.warnings + changed[:10] + more


def report_cited(result: Appended, errors: list[str], as_json: bool) -> None:
    """End with the \\cite command, which is all that goes to standard output."""
    ui.finish(warnings=appended_warnings(result))
    if as_json:
        ui.say_json(appended_json(result))
    else:
        for cited in result.cited:
            label = cited.paper.arxiv_id or cited.paper.id
            if not cited.entry:
                ui.tell(f"{result.path} already cites {label} as {cited.key}, line {cited.line}.")
            elif cited.key == cited.paper.key:
                ui.tell(f"Added {cited.key} to {result.path}.")
            else:
                ui.tell(f"Added {cited.key} to {result.path}, where {cited.paper.key} is taken.")
        for key in dict.fromkeys(cited.key for cited in result.cited):
            ui.say((f"\\cite{{{key}}}", "cyan"))
    ui.finish(errors)
