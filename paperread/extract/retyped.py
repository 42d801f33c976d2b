"""Puts the LaTeX that a reader has typed into an outline, in place of what was read."""

from dataclasses import replace

from paperread.errors import UsageError
from paperread.extract.latex.displays import read_display
from paperread.extract.latex.standalone import UnusableError, rewritten, rows_of
from paperread.extract.prose.display_symbols import DisplaySymbols, announced_by
from paperread.extract.prose.scope import Scope
from paperread.model.maths_text import pieces
from paperread.model.outline import Outline, TextPlace
from paperread.model.tex import to_marked
from paperread.model.tex.tokens import Stream, tokenize

_LONGEST = 3000  # characters


def with_typed_latex(outline: Outline, index: int, typed: str) -> Outline:
    """The equation gets its symbols and their meanings as any other does."""
    equations, latex = list(outline.equations), _checked(typed)
    place = TextPlace(equations[index].section, equations[index].paragraph)
    long_names, lead = frozenset(outline.long_names), equations[index].lead
    announced = lead and announced_by(_marked(lead.text), lead, latex, place, long_names)
    definitions = (*outline.definitions, announced) if announced else outline.definitions
    scope = Scope(definitions, outline.values, outline.sections)
    symbols = DisplaySymbols(scope, long_names).symbols(latex, place)
    equations[index] = replace(
        equations[index], latex=latex, latex_origin="reader", symbols=symbols
    )
    return replace(outline, equations=tuple(equations), definitions=definitions)


def _marked(text: str) -> str:
    return "".join(to_marked(latex) if latex else words for words, latex in pieces(text))


def _checked(typed: str) -> str:
    """As it stands alone. It may have been pasted with its environment."""
    if len(typed) > _LONGEST:
        raise UsageError(f"Its LaTeX is longer than {_LONGEST} characters.")
    tokens = tokenize(typed)
    for opener, closer in (("{", "}"), ("\\begin", "\\end")):
        if tokens.count(opener) != tokens.count(closer):
            raise UsageError(f"Its LaTeX is not valid. Each {opener} needs its {closer}.")
    if tokens.count("$") % 2 or typed.startswith("$"):
        raise UsageError("Its LaTeX is not valid. Put all of it, and no more, between two dollars.")
    if "%" in tokens:
        raise UsageError("Its LaTeX holds a comment. Leave that out, or write \\% for the sign.")
    stream = Stream(tokens)
    rows = [row for formula in read_display(stream.next(), stream) for row in formula.rows]
    try:
        latex = rewritten(rows if rows and not stream else rows_of(tokens), {})
    except UnusableError as error:
        raise UsageError(f"Its LaTeX is not valid. {error}") from error
    if not latex:
        raise UsageError("Its LaTeX prints nothing.")
    return latex
