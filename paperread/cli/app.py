"""The list of commands. A command's module is imported only when it is needed."""

from difflib import get_close_matches
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from paperread import __version__
from paperread.model.identifiers import parse

# The commands, as the help groups them. Each has a module under cli/commands, with a function
# `command`, or for a group of commands a Typer `app`.
_GROUPS = {
    "Start here": "fetch cite plan demo",
    "Read and understand": "read explain equation outline text status",
    "Reproduce": "reproduce check",
    "Come back to it": "digest review compare find",
    "Find more papers": "search related",
    "Write": "export bib",
    "Keep the library": "list show add import use open tag mark key remove doctor mcp",
}
COMMANDS = [name for names in _GROUPS.values() for name in names.split()]
_MODULES = {"list": "listing", "open": "opening", "import": "importing"}  # Python has these names
_HELP_WIDTH = 85


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"paperread.cli.commands.{_MODULES.get(cmd_name, cmd_name)}")
        if not (holder := getattr(module, "app", None)):
            holder = typer.Typer(add_completion=False, rich_markup_mode=None)
            holder.command(cmd_name)(module.command)
        return _without_python_types(typer.main.get_command(holder))

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for title, names in _GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([
                    (name.ljust(width), self.get_command(ctx, name).get_short_help_str(_HELP_WIDTH))
                    for name in names.split()
                ])  # fmt: skip

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            near = [f"fetch {args[0]}"] if parse(args[0]) else get_close_matches(args[0], COMMANDS)
            guess = f" Did you mean: paperread {near[0]}?" if near else ""
            ctx.fail(f"There is no command {args[0]!r}.{guess}")
        return super().resolve_command(ctx, args)


def _without_python_types(command: Any) -> Any:
    """typer would describe an argument as "<list[str]>", and has no setting against it."""
    for inner in [command, *getattr(command, "commands", {}).values()]:
        for parameter in inner.params:
            if parameter.param_type_name == "argument":
                parameter.display_type_rich = lambda ctx: None
    return command


app = typer.Typer(
    cls=_LazyGroup,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """From an arXiv link to a paper you understand and can cite.

    \b
    Examples:
      paperread demo                      try it, with no network
      paperread fetch 1706.03762          get a paper
      paperread cite --append refs.bib    cite it
      paperread plan                      write notes for three passes
      paperread read                      go through them, step by step

    Where a command takes PAPER, give an id, a link, a key or words of the title. Leave it out
    to mean the current paper.
    """
    if version or context.invoked_subcommand is None:
        typer.echo(f"paperread {__version__}" if version else context.get_help())
        raise typer.Exit
