"""paperread status"""

from paperread.actions.study.notes.status import PaperStatus, status
from paperread.cli.commands.common import (
    JsonOption,
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.output import ui
from paperread.model.budgets import duration
from paperread.model.tex import plain
from paperread.model.text import counted

_BAR = 20


def command(paper: PaperArgument = None, as_json: JsonOption = False) -> None:
    """Show how far each pass is, the time spent, and what is next.

    \b
    Examples:
      paperread status
      paperread status 1706.03762 --json
    """
    (ui.say_json if as_json else show_status)(status(open_library(), paper_name(paper)))


def show_status(status: PaperStatus) -> None:
    paper, notes = status.folder.paper, status.folder.held_notes
    ui.paragraph(plain(paper.title), "bold")
    for part in status.passes:
        filled = _BAR * part.done // part.total if part.total else 0
        over = part.seconds > part.budget.most * 60
        ui.say(
            f"  {part.name.title():10}",
            ("█" * filled, "green"),
            ("░" * (_BAR - filled), "dim"),
            f" {f'{part.done}/{part.total}':>7}  ",
            (duration(part.seconds), "yellow" if over else ""),
            f" of {part.budget}" + (" (over)" if over else ""),
        )
    if status.unknown_terms:
        ui.say(f"  {counted(status.unknown_terms, 'marked term')} to look up in pass 3")
    step, state = status.next, status.state
    name = "" if status.is_current else f" {paper.key}"
    if not notes or not any(part.total for part in status.passes):
        ui.say("Next: ", (f"paperread plan{name}" + (" --refresh" if notes else ""), "cyan"))
    elif state == "dropped":
        ui.paragraph(f"You dropped it. To take it out of the library: paperread remove{name}")
    elif step:
        later = "Kept for later. " if state == "later" else ""
        ui.paragraph(f"{later}Next: {step.title}, in the {step.pass_name} pass.")
        ui.say("Go on with: ", (f"paperread read{name}", "cyan"))
    else:
        ui.say(("All three passes are done.", "green"))
