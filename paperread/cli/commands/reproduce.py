"""paperread reproduce"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.study.code.reproduce import reproduce
from paperread.cli.commands.common import (
    JsonOption,
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.output import ui
from paperread.cli.output.workspace import kit_consent, show_prepared

DirOption = Annotated[
    Path | None,
    typer.Option(
        "--dir",
        metavar="DIR",
        help="The workspace. Default: the one you are in, else the one last used for the paper, "
        "else reproduce/ in its folder.",
        show_default=False,
    ),
]


def command(
    paper: PaperArgument = None,
    folder: DirOption = None,
    notebook: Annotated[
        bool, typer.Option("--notebook", help="Make a Jupyter notebook to work in.")
    ] = False,
    hint: Annotated[
        bool, typer.Option("--hint", help="Give the next hint for the first step not yet right.")
    ] = False,
    step: Annotated[
        str | None,
        typer.Option("--step", metavar="STEP", help="Give the hint for this step: name or number."),
    ] = None,
    solution: Annotated[
        bool, typer.Option("--solution", help="Write a worked answer beside your own code.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Make a NumPy workspace for a paper's core equations.

    Your code is never overwritten. Hints and a worked answer come from the paper's kit, or else
    from its equations.

    \b
    Examples:
      paperread reproduce
      paperread reproduce 1706.03762 --dir attention
      paperread reproduce --notebook
      paperread reproduce --hint
      paperread reproduce --hint --step softmax
    """
    prepared = reproduce(
        open_library(), paper_name(paper), folder, notebook, hint, step, solution, kit_consent()
    )
    if as_json:
        ui.say_json(prepared)
    else:
        show_prepared(prepared, hint or step is not None)
