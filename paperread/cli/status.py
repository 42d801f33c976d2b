"""paperread status"""

from typing import TYPE_CHECKING, Any

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperArgument, choose_paper, open_library
from paperread.model.budgets import duration
from paperread.model.text import counted

if TYPE_CHECKING:
    from paperread.actions.progress import Status
    from paperread.library.store import Library
    from paperread.model.paper import Paper

_BAR = 20


def command(paper: PaperArgument = None, as_json: JsonOption = False) -> None:
    """Show how far each pass is, the time spent, and what is next.

    \b
    Examples:
      paperread status
      paperread status 1706.03762 --json
    """
    from paperread.actions.progress import status_of

    library = open_library()
    held = choose_paper(library, paper)
    if as_json:
        ui.say_json({"id": held.id, **_json(status_of(library, held))})
    else:
        show_status(library, held)


def show_status(library: "Library", paper: "Paper") -> None:
    from paperread.actions.progress import status_of
    from paperread.model.tex import plain
    from paperread.notes.display import title_of

    status = status_of(library, paper)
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
            f" of {part.budget}" + " (over)" * over,
        )
    if status.unknown_terms:
        ui.say(f"  {counted(status.unknown_terms, 'marked term')} to look up in pass 3")
    step, state = status.progress.next, status.progress.state
    name = "" if library.current_id == paper.id else f" {paper.key}"
    if not status.notes or not any(part.total for part in status.passes):
        ui.say("Next: ", (f"paperread plan{name}" + " --refresh" * bool(status.notes), "cyan"))
    elif state == "dropped":
        ui.paragraph(f"You dropped it. To take it out of the library: paperread remove{name}")
    elif step:
        later = "Kept for later. " * (state == "later")
        ui.paragraph(f"{later}Next: {title_of(step)}, in the {step.pass_name} pass.")
        ui.say("Go on with: ", (f"paperread read{name}", "cyan"))
    else:
        ui.say(("All three passes are done.", "green"))


def _json(status: "Status") -> dict[str, Any]:
    from paperread.notes.display import title_of

    step = status.progress.next
    return {
        "notes": status.notes,
        "state": status.progress.state,
        "decision": status.progress.decision,
        "passes": [
            {
                "name": part.name,
                "done": part.done,
                "total": part.total,
                "seconds": round(part.seconds),
                "budget_minutes": part.budget.most,
            }
            for part in status.passes
        ],
        "unknown_terms": status.unknown_terms,
        "next": step and {"id": step.id, "pass": step.pass_name, "title": title_of(step)},
    }
