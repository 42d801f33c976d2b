"""Shows what `check` found."""

import sys

from paperread.actions.study.code.check import Code, CodeCheck
from paperread.cli.output import ui
from paperread.cli.output.workspace import named
from paperread.model.text import one_line, shorten
from paperread.model.verdicts import HeatMap, Verdict

_LOOKS = {
    "right": ("right", "green"),
    "wrong": ("wrong", "red"),
    "unchecked": ("unchecked", "yellow"),
    "not_started": ("not started", "dim"),
}
_INDENT = " " * 4
_EXPLAINED = 2
_PRINTED_LINES = 4


def show_check(checked: CodeCheck) -> None:
    show_verdicts(checked)
    _conclude(checked)


def show_verdicts(checked: CodeCheck) -> None:
    ui.say((ui.short_path(checked.code.path), "dim"))
    verdicts = checked.run.verdicts
    width = max((len(verdict.name) for verdict in verdicts), default=0)
    wrong = [verdict for verdict in verdicts if verdict.status == "wrong"]
    # The first failure matters most, and must not scroll off a small screen.
    brief = wrong[_EXPLAINED:] if sys.stdout.isatty() else []
    for verdict in verdicts:
        word, style = _LOOKS[verdict.status]
        place = checked.steps[verdict.name].place
        ui.say((f"{word:13}", style), f"{one_line(verdict.name):{width}}  ", (place, "dim"))
        if verdict in brief:
            ui.say(_INDENT, shorten(one_line(verdict.message), ui.width() - len(_INDENT)))
        else:
            _explain(verdict, checked.code)
    for problem in checked.run.problems:
        ui.say((f"{'error':13}", "red"), "outside the steps" if verdicts else "nothing could run")
        _explain(problem, checked.code)
    ui.say()


def _explain(verdict: Verdict, code: Code) -> None:
    room = ui.width() - len(_INDENT)
    if verdict.message:
        ui.paragraph(verdict.advised, indent=_INDENT)
    if verdict.case:
        ui.paragraph(f"Tried: {verdict.case}", "dim", _INDENT)
    if verdict.line and verdict.status == "wrong":
        cell, line, text = code.locate(verdict.line)
        where = f"Cell {cell}, line {line}" if cell else f"Line {line}"
        ui.say(_INDENT, (shorten(one_line(f"{where}: {text}"), room), "cyan"))
    for number, row in enumerate(verdict.printed.splitlines()[:_PRINTED_LINES]):
        ui.say(_INDENT, (shorten(f"{'' if number else 'Printed:':9}{row}", room), "dim"))


def _conclude(checked: CodeCheck) -> None:
    run, reproduction = checked.run, checked.reproduction
    if not run.verdicts:
        if run.problems:
            ui.say("Mend that, save, and check again.")
        else:
            ui.paragraph("Nothing to check yet. Write a function, and give it EXAMPLES.")
        return
    statuses = [verdict.status for verdict in run.verdicts]
    # While something is wrong, the screen belongs to its explanation.
    if run.heat_map and "wrong" not in statuses and not run.problems:
        _draw(run.heat_map)
        if checked.picture:
            ui.say((ui.short_path(checked.picture), "dim"))
        ui.say()
    if run.method:
        ui.say(("The method, run with your functions on toy data", "bold"))
        for row in run.method.splitlines():
            ui.typed(row, indent="  ")
        ui.say()
    count = f"{statuses.count('right')} of {len(statuses)} right."
    waiting = [v for v in run.verdicts if v.status == "wrong"]
    waiting += [v for v in run.verdicts if v.status == "not_started"]
    if run.problems:
        ui.say(f"{count} Mend the error above, and check again.")
    elif set(statuses) == {"right"}:
        end = "Well done." if reproduction.kit else "That says nothing of the paper's results."
        ui.say((f"{count} That is all of them. {end}", "green"))
    elif waiting and (
        reproduction.has_help or waiting[0].status == "wrong" or "unchecked" not in statuses
    ):
        ui.say(f"{count} Next: ", (waiting[0].name, "bold"))
        if reproduction.has_help:
            ui.say((f"Stuck? paperread reproduce{named(reproduction)} --hint", "dim"))
    else:
        ui.say(f"{count} Next: see to what is unchecked.")


def _draw(heat_map: HeatMap) -> None:
    labels = [one_line(label) for label in heat_map.labels]
    left = min(max(map(len, labels)), 12)
    cell = min(max(6, left + 1), (ui.width() - left - 2) // len(labels))
    ui.say((heat_map.title, "bold"))
    if cell < 6:  # too large for this terminal; the picture has it
        return
    colour = ui.has_colour(sys.stdout)
    ui.say(" " * (left + 2), "".join(f"{label[: cell - 1]:^{cell}}" for label in labels))
    for label, values, shades in zip(labels, heat_map.printed, heat_map.strengths, strict=True):
        cells = "".join(_cell(v, s, cell, colour) for v, s in zip(values, shades, strict=True))
        ui.write(f" {label[:left]:>{left}} {cells}\n")
    ui.paragraph(heat_map.caption, "dim")


def _cell(value: str, strength: float, width: int, colour: bool) -> str:
    if not colour:
        return f"{value}{' ░▒▓█'[round(strength * 4)]}".center(width)
    # White to deep blue, from the 256 colours that nearly every terminal has.
    background = (231, 195, 153, 117, 75, 33, 26, 19)[round(strength * 7)]
    return f"\x1b[48;5;{background};38;5;{231 if strength > 0.64 else 16}m{value:^{width}}\x1b[0m"
