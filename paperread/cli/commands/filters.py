"""The options with which commands choose papers from the library."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from paperread.model.budgets import STATES
from paperread.model.selection import ORDERS, parse_selection

Many = list[str] | None


def _options(
    tag: Annotated[
        Many, typer.Option("--tag", "-t", metavar="TAG", help="Has this tag; repeatable.")
    ] = None,
    author: Annotated[Many, typer.Option(metavar="NAME", help="Has this author.")] = None,
    year: Annotated[
        str | None, typer.Option(metavar="YEARS", help="2017, 2015-2020, 2020- or -1999.")
    ] = None,
    category: Annotated[
        Many, typer.Option("--category", "-c", metavar="NAME", help="In cs.CL, or in all of cs.")
    ] = None,
    progress: Annotated[Many, typer.Option(metavar="STATE", help=f"{', '.join(STATES)}.")] = None,
    min_citations: Annotated[
        int | None, typer.Option(metavar="N", help="Cited at least so often.")
    ] = None,
    sort: Annotated[str, typer.Option(metavar="BY", help=f"{', '.join(ORDERS)}.")] = "added",
    reverse: Annotated[bool, typer.Option("--reverse", "-r", help="Turn the order round.")] = False,
    limit: Annotated[
        int | None, typer.Option("--limit", "-n", metavar="N", help="At most so many.")
    ] = None,
) -> None:
    """Only its signature is used."""


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the filters as options, and their `Selection` as its first argument."""
    _, *own = inspect.signature(command).parameters.values()
    filters = dict(inspect.signature(_options).parameters)
    for parameter in own:
        filters.pop(parameter.name, None)

    def filtered(**given: Any) -> None:
        command(parse_selection(**{name: given.pop(name) for name in filters}), **given)

    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *filters.values())]
    filtered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    filtered.__annotations__ = {p.name: p.annotation for p in parameters}
    filtered.__doc__ = command.__doc__
    return filtered
