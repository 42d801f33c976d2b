"""paperread list"""

from paperread.cli import filters
from paperread.cli.common import JsonOption


def command(
    tag: filters.Tag = None,
    author: filters.Author = None,
    year: filters.Year = None,
    category: filters.Category = None,
    progress: filters.State = None,
    min_citations: filters.Cited = None,
    sort: filters.Sort = filters.Order.added,
    reverse: filters.Reverse = False,
    limit: filters.Limit = None,
    as_json: JsonOption = False,
) -> None:
    """List the library, with how far each paper is.

    A * marks the current paper, and a ? a citation count that is unknown.

    \b
    Examples:
      paperread list
      paperread list --tag thesis --progress unread --sort citations
      paperread list --author bengio --year 2015-
    """
    from paperread.cli.quick.listing import run

    given = (tag, author, year, category, progress, min_citations, sort, reverse, limit)
    run(filters.selection(*given), as_json)
