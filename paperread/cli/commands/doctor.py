"""paperread doctor"""

import typer

from paperread.actions.manage.doctor import Examination, doctor
from paperread.cli.commands.common import (
    JsonOption,
    open_library,
)
from paperread.cli.output import ui
from paperread.model.text import counted


def command(as_json: JsonOption = False) -> None:
    """Check the library and the settings, and say what to do.

    Makes no request and changes none of your files. Exits with 1 if there is a problem.

    \b
    Examples:
      paperread doctor
    """
    examined = doctor(open_library())
    (ui.say_json if as_json else _show)(examined)
    raise typer.Exit(1 if examined.problems else 0)


def _show(examined: Examination) -> None:
    ui.say("Library  ", ui.short_path(examined.library), f" ({counted(examined.papers, 'paper')})")
    ui.say("Cache    ", ui.short_path(examined.cache))
    for name, findings in examined.findings.items():
        is_bad = any(finding.is_problem for finding in findings)
        ui.say(("problem  ", "red") if is_bad else ("ok       ", "green"), name)
        for finding in findings:
            text = ui.worded(finding.message, finding.remedy)
            ui.paragraph(text, "" if finding.is_problem else "dim", " " * 11)
    problems = examined.problems
    ui.say(f"{counted(problems, 'problem')} found." if problems else "No problem was found.")
