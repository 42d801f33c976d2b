"""Shows a workspace, and hints."""

import sys

from paperread.actions.study.code.reproduce import Hints, Prepared
from paperread.actions.study.code.reproduction import KitConsent, Reproduction
from paperread.cli.output import ui
from paperread.cli.output.cards import show_code
from paperread.model.tex import plain


def show_prepared(prepared: Prepared, wants_hint: bool = False) -> None:
    wants_help = wants_hint or prepared.answer
    if prepared.created or not wants_help:
        _show_workspace(prepared)
        show_code(prepared.code)
        if wants_help:
            ui.say()
    if wants_hint:
        _show_hints(prepared.hints)
    if prepared.answer:
        ui.say(f"A worked answer, to compare with your own {prepared.file.name}:")
        ui.say("  ", (ui.short_path(prepared.answer), "cyan"))


def kit_consent() -> KitConsent | None:
    """Asks before a kit that is not one of ours runs, if someone is there to answer."""
    if not (sys.stdin and sys.stdin.isatty() and ui.is_watched()):
        return None
    return lambda _: ui.confirm("A kit can do all that you can. Run it?", "Run it on a terminal.")


def named(reproduction: Reproduction) -> str:
    """What to put after a command so that it means this paper: nothing, if it is implied."""
    return "" if reproduction.is_implied else f" {reproduction.paper.key}"


def _show_workspace(prepared: Prepared) -> None:
    reproduction = prepared.reproduction
    ui.paragraph(plain(reproduction.paper.title), "bold")
    ui.say()
    width = max((len(step.name) for step in prepared.steps), default=0)
    for number, step in enumerate(prepared.steps, 1):
        ui.say(f"  {number}. {step.name:{width}}  ", (step.place, "dim"))
    if not prepared.steps:
        ui.paragraph("No equation to compute was found. The file shows how to add your own.")
    ui.say()
    if not prepared.created:
        ui.say("Your file is already there, and was left as it is:")
    elif prepared.copied_from:
        ui.say(f"Open this in Jupyter. It starts from your {prepared.copied_from.name}:")
    else:
        is_notebook = prepared.file == reproduction.workspace.notebook
        ui.say(f"Open this in {'Jupyter' if is_notebook else 'an editor'}, and work from the top:")
    ui.say("  ", (ui.short_path(prepared.file), "cyan"))
    ui.say()
    which = named(reproduction)
    ui.say("Then:   ", (f"paperread check{which}", "bold"))
    if reproduction.has_help:
        ui.say("Stuck?  ", (f"paperread reproduce{which} --hint", "bold"))
    else:
        ui.paragraph(
            "No equation of the paper's method can be run, so you state the values to expect.",
            "dim",
        )


def _show_hints(hints: Hints | None) -> None:
    if not hints:
        ui.say("Every step that has hints is right, so there is nothing left to hint at.")
        return
    ui.say((hints.step, "bold"))
    for number, text in enumerate(hints.given, 1):
        style = "" if number == len(hints.given) else "dim"
        ui.say()
        ui.say((f"Hint {number} of {hints.available}", style or "cyan"))
        for line in text.split("\n"):
            if line.startswith((" ", "\t")):  # code, whose layout matters
                ui.say((f"  {line}", style))
            else:
                ui.paragraph(line, style, "  ")
    ui.say()
    if len(hints.given) < hints.available:
        ui.say(("Ask again for a bigger hint.", "dim"))
    else:
        ui.say(("That was the last. For a worked answer: paperread reproduce --solution", "dim"))
