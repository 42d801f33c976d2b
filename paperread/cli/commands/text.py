"""paperread text"""

from typing import Annotated

import typer

from paperread.actions.study.understanding.text import text
from paperread.cli.commands.common import JsonOption, PaperArgument, open_library, paper_name
from paperread.cli.output import ui
from paperread.errors import UsageError


def command(
    paper: PaperArgument = None,
    section: Annotated[
        str | None,
        typer.Option(
            metavar="NUMBER", help="Only this section and its subsections. A title will do."
        ),
    ] = None,
    table: Annotated[str | None, typer.Option(metavar="NUMBER", help="Only this table.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Write the table as CSV.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Print a paper, a section or a table as Markdown.

    \b
    Examples:
      paperread text | less
      paperread text 1706.03762 --section 3.2
      paperread text --table 2 --csv > results.csv
    """
    if as_csv and (table is None or as_json):
        raise UsageError("--csv writes one table. Use it with --table NUMBER, and without --json.")
    result = text(open_library(), paper_name(paper), section, table)
    if as_json:
        ui.say_json(result)
    else:
        ui.write(result.to_csv() if as_csv else result.markdown)
