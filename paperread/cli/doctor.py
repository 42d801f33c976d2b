"""paperread doctor"""

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, open_library
from paperread.model.text import counted


def command(as_json: JsonOption = False) -> None:
    """Check the library and the settings, and say what to do.

    Makes no request and changes none of your files. Exits with 1 if there is a problem.

    \b
    Examples:
      paperread doctor
    """
    from paperread.actions.doctor import examine

    library = open_library()
    checks = examine(library)
    problems = sum(finding.is_problem for findings in checks.values() for finding in findings)
    if as_json:
        rows = [
            {"check": name, "problem": finding.is_problem, "message": finding.message}
            for name, findings in checks.items()
            for finding in findings
        ]
        places = {"library": library.home, "cache": library.settings.cache}
        ui.say_json({**places, "papers": len(library.index.held), "findings": rows})
    else:
        ui.say(
            "Library  ",
            ui.short_path(library.home),
            f" ({counted(len(library.index.held), 'paper')})",
        )
        ui.say("Cache    ", ui.short_path(library.settings.cache))
        for name, findings in checks.items():
            is_bad = any(finding.is_problem for finding in findings)
            ui.say(("problem  ", "red") if is_bad else ("ok       ", "green"), name)
            for finding in findings:
                ui.paragraph(finding.message, "" if finding.is_problem else "dim", " " * 11)
        ui.say(f"{counted(problems, 'problem')} found." if problems else "No problem was found.")
    raise typer.Exit(1 if problems else 0)
