"""paperread equation"""

from typing import Annotated

import typer

from paperread.actions.study.understanding.equation import equation
from paperread.cli.commands.common import JsonOption, PaperOption, open_library
from paperread.cli.output import ui
from paperread.cli.output.walk import show_equation


def command(
    number: Annotated[
        str | None,
        typer.Argument(
            metavar="[NUMBER]",
            help="As printed, or u1, u2… for those without one. Default: the first that runs.",
            show_default=False,
        ),
    ] = None,
    paper: PaperOption = None,
    latex: Annotated[
        str | None, typer.Option("--latex", metavar="TEX", help="A formula of your own.")
    ] = None,
    lets: Annotated[
        list[str] | None,
        typer.Option(
            "--let", metavar="NAME=VALUE", help="Set an input to a number or a JSON list."
        ),
    ] = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option(
            "--is", metavar="NAME=KIND", help="Say what a symbol is, for this run: h=function."
        ),
    ] = None,
    part: Annotated[
        int | None,
        typer.Option("--part", metavar="N", help="Work out the display's N-th statement."),
    ] = None,
    plot: Annotated[
        str | None,
        typer.Option("--plot", metavar="NAME", help="Draw the value as this input changes."),
    ] = None,
    code: Annotated[bool, typer.Option("--code", help="Show it as NumPy too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Read an equation aloud, take it apart, and work it out on small numbers.

    \b
    Examples:
      paperread equation 1 --paper 1706.03762 --code
      paperread equation 3 --let 'step\\_num=100'
      paperread equation 3 --plot step_num
      paperread equation --latex 'y = Wx + b' --let 'x=[1, 2]'
    """
    result = equation(open_library(), number, paper, latex, lets or (), part, kinds or (), plot)
    if as_json:
        ui.say_json(result)
    else:
        show_equation(result, code)
