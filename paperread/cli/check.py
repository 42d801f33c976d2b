"""paperread check"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperArgument, open_library
from paperread.cli.reproduce import DirOption, item_json, place_of
from paperread.errors import UsageError
from paperread.model.text import one_line, shorten

if TYPE_CHECKING:
    from paperread.actions.check import Checked
    from paperread.actions.reproduce import Bench
    from paperread.reproduce.results import HeatMap, Verdict
    from paperread.reproduce.workspace import Code

_LOOKS = {
    "right": ("right", "green"),
    "wrong": ("wrong", "red"),
    "unchecked": ("unchecked", "yellow"),
    "not_started": ("not started", "dim"),
}
_INDENT = " " * 4
_EXPLAINED = 2
_PRINTED_LINES = 4
_LONGEST_LIMIT = 3600


def command(
    paper: PaperArgument = None,
    folder: DirOption = None,
    timeout: Annotated[
        float, typer.Option("--timeout", metavar="SECONDS", help="The time limit for each step.")
    ] = 10,
    kit: Annotated[
        bool, typer.Option("--kit", help="Test the paper's kit instead of your code.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Run your code, and say what is right and why the rest is not.

    Right steps are ticked in the notes. The exit code is 0 only when all that has a check is
    right, and something was checked.

    \b
    Examples:
      paperread check
      paperread check 1706.03762 --dir attention
      paperread check --json
    """
    from paperread.actions.check import check, check_kit
    from paperread.actions.reproduce import open_bench

    if not 0.01 <= timeout <= _LONGEST_LIMIT:
        raise UsageError(f"--timeout is out of range. Give from 0.01 to {_LONGEST_LIMIT} seconds.")
    bench = open_bench(open_library(), " ".join(paper) if paper else None, folder)
    checked = (check_kit if kit else check)(bench, timeout)
    if as_json:
        ui.say_json(_json(bench, checked))
    else:
        _show(checked)
        if kit and checked.run.passed:
            ui.say(("The kit is sound: its answer passes, and each mistake is caught.", "green"))
        elif not kit:
            _conclude(bench, checked)
    if not checked.run.passed:
        raise typer.Exit(1)


def _json(bench: "Bench", checked: "Checked") -> dict[str, object]:
    def finding(verdict: "Verdict") -> dict[str, object]:
        cell, line, _ = checked.code.locate(verdict.line) if verdict.line else (None, None, "")
        return {"message": verdict.message or None, "cell": cell, "line": line}

    return {
        "id": bench.paper.id,
        "kit": bench.kit.title if bench.kit else None,
        "file": checked.code.path,
        "passed": checked.run.passed,
        "steps": [
            item_json(checked.items[verdict.name])
            | {"status": verdict.status, "case": verdict.case or None}
            | finding(verdict)
            | {"printed": verdict.printed or None}
            for verdict in checked.run.verdicts
        ],
        "problems": [finding(problem) for problem in checked.run.problems],
        "heatmap": checked.picture,
    }


def _show(checked: "Checked") -> None:
    ui.say((ui.short_path(checked.code.path), "dim"))
    verdicts = checked.run.verdicts
    width = max((len(verdict.name) for verdict in verdicts), default=0)
    wrong = [verdict for verdict in verdicts if verdict.status == "wrong"]
    # The first failure matters most, and must not scroll off a small screen.
    brief = wrong[_EXPLAINED:] if sys.stdout.isatty() else []
    for verdict in verdicts:
        word, style = _LOOKS[verdict.status]
        place = place_of(checked.items[verdict.name])
        ui.say((f"{word:13}", style), f"{one_line(verdict.name):{width}}  ", (place, "dim"))
        if verdict in brief:
            ui.say(_INDENT, shorten(one_line(verdict.message), ui.width() - len(_INDENT)))
        else:
            _explain(verdict, checked.code)
    for problem in checked.run.problems:
        ui.say((f"{'error':13}", "red"), "outside the steps" if verdicts else "nothing could run")
        _explain(problem, checked.code)
    ui.say()


def _explain(verdict: "Verdict", code: "Code") -> None:
    room = ui.width() - len(_INDENT)
    if verdict.message:
        ui.paragraph(verdict.message, indent=_INDENT)
    if verdict.case:
        ui.paragraph(f"Tried: {verdict.case}", "dim", _INDENT)
    if verdict.line and verdict.status == "wrong":
        cell, line, text = code.locate(verdict.line)
        where = f"Cell {cell}, line {line}" if cell else f"Line {line}"
        ui.say(_INDENT, (shorten(one_line(f"{where}: {text}"), room), "cyan"))
    for number, row in enumerate(verdict.printed.splitlines()[:_PRINTED_LINES]):
        ui.say(_INDENT, (shorten(f"{'' if number else 'Printed:':9}{row}", room), "dim"))


def _conclude(bench: "Bench", checked: "Checked") -> None:
    run = checked.run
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
    count = f"{statuses.count('right')} of {len(statuses)} right."
    waiting = [v for v in run.verdicts if v.status == "wrong"]
    waiting += [v for v in run.verdicts if v.status == "not_started"]
    if run.problems:
        ui.say(f"{count} Mend the error above, and check again.")
    elif set(statuses) == {"right"}:
        ui.say((f"{count} That is all of them. Well done.", "green"))
    elif waiting and (bench.kit or waiting[0].status == "wrong" or "unchecked" not in statuses):
        ui.say(f"{count} Next: ", (waiting[0].name, "bold"))
        if bench.kit:
            ui.say((f"Stuck? paperread reproduce{bench.naming()} --hint", "dim"))
    else:
        ui.say(f"{count} Next: fill in the EXAMPLES of what is unchecked.")


def _draw(heat_map: "HeatMap") -> None:
    from paperread.reproduce.heatmap import strengths

    labels = [one_line(label) for label in heat_map.labels]
    left = min(max(map(len, labels)), 12)
    cell = min(max(6, left + 1), (ui.width() - left - 2) // len(labels))
    ui.say((heat_map.title, "bold"))
    if cell < 6:  # too large for this terminal; the picture has it
        return
    colour = ui.has_colour(sys.stdout)
    ui.say(" " * (left + 2), "".join(f"{label[: cell - 1]:^{cell}}" for label in labels))
    for label, values, shades in zip(labels, heat_map.values, strengths(heat_map), strict=True):
        cells = "".join(_cell(v, s, cell, colour) for v, s in zip(values, shades, strict=True))
        sys.stdout.write(f" {label[:left]:>{left}} {cells}\n")
    ui.paragraph(heat_map.caption, "dim")


def _cell(value: float, strength: float, width: int, colour: bool) -> str:
    if not colour:
        return f"{value:.2f}{' ░▒▓█'[round(strength * 4)]}".center(width)
    # White to deep blue, from the 256 colours that nearly every terminal has.
    background = (231, 195, 153, 117, 75, 33, 26, 19)[round(strength * 7)]
    return (
        f"\x1b[48;5;{background};38;5;{231 if strength > 0.64 else 16}m{value:^{width}.2f}\x1b[0m"
    )
