"""Picks what the notes say. Templates, the user's too, have these functions as `pick`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from paperread.model.explanation import TeachingNote
from paperread.model.outline import Equation, Figure, Float, Outline, Quote, Section, Value
from paperread.model.tex import to_unicode
from paperread.notes.choice import figures_by_rank, holds_results, tables_by_rank
from paperread.notes.schedule import Item, PlannedPart

_GAIN = re.compile(r"(?i)outperform|improv|state.of.the.art|superior|better|achiev|surpass|faster")
_OFTEN = 3  # uses of an acronym


@dataclass(frozen=True)
class SymbolRow:
    """Symbols that one sentence defines, and the values that the paper gives them."""

    symbols: tuple[str, ...]
    quote: Quote
    values: tuple[Value, ...]


def section_with_role(outline: Outline, role: str) -> Section | None:
    found = [s for s in outline.sections or outline.run_ins if s.role == role and not s.appendix]
    top = [section for section in found if section.level == min(s.level for s in found)]
    return (top[-1] if role == "conclusion" else top[0]) if top else None


def claims(outline: Outline, kind: str) -> list[Quote]:
    """In reading order. A conclusion mostly repeats the contribution, so two of those will do."""
    quotes = sorted((c.quote for c in outline.claims if c.kind == kind), key=lambda q: q.page)
    return quotes[: 2 if kind == "contribution" else None]


def opening(part: PlannedPart) -> Quote | None:
    """A section's first sentence, unless it runs into a display or is quoted below anyway."""
    first = part.section.opening if part.section else None
    if not first or not first.text.rstrip('”")').endswith((".", "?", "!", ":")):
        return None
    things = (item.thing for item in part.items)
    quoted = (thing.lead if isinstance(thing, Equation) else thing.mention for thing in things)
    return None if first in quoted else first


def new_lead(part: PlannedPart, item: Item) -> Quote | None:
    """The rows of one display share their lead, which is quoted for the first."""
    lead = item.thing.lead if isinstance(item.thing, Equation) else None
    return None if any(other.lead == lead for other in _equations_before(part, item)) else lead


def figures_to_glance_at(outline: Outline, most: int = 2) -> list[Figure]:
    chosen = figures_by_rank(outline)[:most]
    return [figure for figure in outline.figures if figure in chosen]


def main_result(outline: Outline) -> Quote | None:
    """The one with a number, or else the abstract's. None if the idea's sentence is all."""
    stated = [claim.quote for claim in outline.claims if claim.kind == "result"]
    abstract = outline.abstract or ""
    stated.sort(
        key=lambda q: (q.text not in abstract, not _GAIN.search(q.text), abstract.find(q.text))
    )
    return next((q for q in (outline.main_result, *stated) if q and q not in outline.idea), None)


def findings(outline: Outline) -> list[Quote]:
    """The main result with its number, and then what else the authors say they found."""
    main = [outline.main_result] if outline.main_result else []
    return [*main, *(q for q in claims(outline, "result") if [q.text] != [m.text for m in main])]


def notes_on(teaching: Sequence[TeachingNote], kind: str, number: str) -> list[TeachingNote]:
    """`kind` is section, figure or equation. With no number, those that open the pass."""
    if not kind:
        return [note for note in teaching if not (note.section or note.figure or note.equation)]
    return [note for note in teaching if number and getattr(note, kind, None) == number]


def result_tables(outline: Outline, most: int = 3) -> list[Float]:
    best = [table for table in tables_by_rank(outline) if holds_results(outline, table)][:most]
    return [table for table in outline.tables if table in best]


def skipped_sections(parts: Sequence[PlannedPart], most: int = 6) -> list[Section]:
    """The proofs and appendices, without their subsections."""
    skipped = [p.section for p in parts if p.section and p.skip in ("proof", "appendix")]
    own = [section for section in skipped if section.role != "references"]
    top = min((section.level for section in own if section.appendix), default=1)
    return [section for section in own if section.level == top or not section.appendix][:most]


def often_unexplained(outline: Outline, most: int = 8) -> list[str]:
    return [usage.short for usage in outline.unexplained if usage.count >= _OFTEN][:most]


def values_in(outline: Outline, section: int | None, most: int = 8) -> list[list[Value]]:
    """The values that a section states, symbol by symbol."""
    stated: dict[str, dict[str, Value]] = {}
    for value in outline.values:
        if value.quote.section == section:
            stated.setdefault(to_unicode(value.latex), {}).setdefault(value.value, value)
    return [list(values.values())[:4] for values in stated.values()][:most]


def stated_values(outline: Outline, most: int = 8) -> list[SymbolRow]:
    """The first value of each symbol, grouped by the sentence that gives it."""
    first = {to_unicode(value.latex): value for value in reversed(outline.values)}
    rows: dict[Quote, list[Value]] = {}
    for value in [value for value in outline.values if value in first.values()][:most]:
        rows.setdefault(value.quote, []).append(value)
    return [SymbolRow(tuple(v.latex for v in vs), quote, tuple(vs)) for quote, vs in rows.items()]


def symbol_rows(equation: Equation, most: int = 6) -> list[SymbolRow]:
    rows: dict[Quote, SymbolRow] = {}
    for symbol in equation.symbols:
        if quote := symbol.definition or next((value.quote for value in symbol.values), None):
            old = rows.get(quote, SymbolRow((), quote, ()))
            values = tuple({value.value: value for value in symbol.values[::-1]}.values())[::-1]
            rows[quote] = SymbolRow((*old.symbols, symbol.latex), quote, old.values + values[:3])
    return list(rows.values())[:most]


def new_symbol_rows(part: PlannedPart, item: Item) -> tuple[list[SymbolRow], list[str]]:
    """An equation's rows, and the symbols that its lead or an earlier equation explains."""
    if not isinstance(item.thing, Equation):
        return [], []
    shown: set[tuple[str, Quote]] = set()
    for equation in _equations_before(part, item):
        shown |= {(symbol, row.quote) for row in symbol_rows(equation) for symbol in row.symbols}
    rows = symbol_rows(item.thing)
    old = [
        row
        for row in rows
        if (row.quote == item.thing.lead and not row.values)
        or all((symbol, row.quote) in shown for symbol in row.symbols)
    ]
    return [row for row in rows if row not in old], [name for row in old for name in row.symbols]


def by_meaning(equation: Equation, symbols: Sequence[str]) -> dict[str | None, list[str]]:
    meanings = {symbol.latex: symbol.meaning for symbol in equation.symbols}
    groups: dict[str | None, list[str]] = {}
    for symbol in symbols:
        groups.setdefault(meanings.get(symbol), []).append(symbol)
    return groups


def undefined_symbols(equation: Equation) -> list[str]:
    return [s.latex for s in equation.symbols if not (s.definition or s.values or s.is_result)]


def new_undefined_symbols(part: PlannedPart, item: Item) -> list[str]:
    named = {name for own in _equations_before(part, item) for name in undefined_symbols(own)}
    own = undefined_symbols(item.thing) if isinstance(item.thing, Equation) else []
    return [name for name in own if name not in named]


def _equations_before(part: PlannedPart, item: Item) -> list[Equation]:
    things = (other.thing for other in part.earlier + part.items[: part.items.index(item)])
    return [thing for thing in things if isinstance(thing, Equation)]
