"""paperread bib"""

import typer

from paperread.cli.commands import bib_check, bib_sync

app = typer.Typer(name="bib", add_completion=False, rich_markup_mode=None)
app.command("check")(bib_check.command)
app.command("sync")(bib_sync.command)


@app.callback(invoke_without_command=True)
def _group(context: typer.Context) -> None:
    """Check a .bib file, or fill it from a document.

    \b
    Examples:
      paperread bib sync paper.tex
      paperread bib check refs.bib --fix
    """
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())
