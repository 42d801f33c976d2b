"""Finds the displays among the tokens of a source: one for each number that is printed."""

import re
from dataclasses import dataclass, field

from paperread.extract import limits
from paperread.extract.latex.standalone import rows_of
from paperread.model.tex.tokens import Stream, split

_SINGLE = re.compile(r"(equation|multline|dmath|displaymath)\*?")
_ROWS = re.compile(r"(align|flalign|x*alignat|gather|eqnarray|IEEEeqnarray)\*?")
_DRAWINGS = re.compile(r"tikzpicture|picture|algorithmic")
_LONGEST = 6000  # tokens
_LEAD_TOKENS = 16


@dataclass
class Formula:
    rows: list[list[str]]
    numbered: bool
    tag: str = ""
    labels: list[str] = field(default_factory=list)
    before: str = ""  # the last words of the text before it


def find_formulas(tokens: list[str]) -> list[Formula]:
    stream, found = Stream(tokens), list[Formula]()
    for position in [i for i, token in enumerate(tokens) if token in ("$", "\\[", "\\begin")]:
        remaining = len(tokens) - position
        if remaining <= len(stream.stack) and len(found) < limits.DISPLAYS:
            del stream.stack[remaining:]
            formulas = read_display(stream.next(), stream)
            for formula in formulas[:1]:
                formula.before = "".join(tokens[max(position - _LEAD_TOKENS, 0) : position])
            found += formulas
    return found


def read_display(token: str, stream: Stream) -> list[Formula]:
    """The formulas of the display that `token` opens, if it opens one.

    Inline maths is skipped. Any other environment is left in the stream, with its name.
    """
    if token == "$":
        double = stream.stack[-1:] == ["$"]
        if double:
            stream.next()
        body = stream.maths("$")
        if not (double and stream.accept("$")):
            return []
        name = "displaymath"
    elif token == "\\[":
        name, body = "displaymath", stream.maths("\\]")
    else:
        written = stream.argument()
        name = "".join(written).strip()
        if not (_SINGLE.fullmatch(name) or _ROWS.fullmatch(name) or _DRAWINGS.fullmatch(name)):
            stream.push(["{", *written, "}"])
            return []
        if "alignat" in name or "IEEE" in name:
            stream.argument()
        body = stream.environment(name)
    if len(body) > _LONGEST or _DRAWINGS.fullmatch(name):
        return []
    numbered = not name.endswith("*") and name != "displaymath"
    if _SINGLE.fullmatch(name):
        rows = (
            rows_of(body) if "multline" in name else [[t for p in split(body, "\\\\") for t in p]]
        )
        return [_formula(rows, numbered)]
    rows = [_two_columns(row) if "eqnarray" in name else row for row in rows_of(body)]
    return _by_number([row for row in rows if "".join(row).strip()], numbered)


def _formula(rows: list[list[str]], numbered: bool) -> Formula:
    formula = Formula([], numbered)
    for row in rows:
        parts = split(row, "\\eqno")
        formula.rows.append(parts[0])
        if len(parts) > 1:
            formula.tag = "".join(parts[1]).strip("(){} \n")
        stream = Stream(row)
        while stream:
            token = stream.next()
            if token == "\\label":
                formula.labels.append(stream.name())
            elif token == "\\tag":
                stream.accept("*")
                formula.tag = stream.name()
            elif token in ("\\nonumber", "\\notag"):
                formula.numbered = False
    formula.numbered = formula.numbered or bool(formula.tag)
    return formula


def _two_columns(row: list[str]) -> list[str]:
    """The a &=& b of eqnarray as a &= b."""
    first, *others = split(row, "&")
    return [*first, "&", *(token for cell in others for token in (*cell, " "))] if others else row


def _by_number(rows: list[list[str]], numbered: bool) -> list[Formula]:
    """A row without a number goes with the next number, unless it continues the row above."""
    found: list[Formula] = []
    subject: list[str] = []  # the left side of a chain of equalities
    for row in rows:
        own = _formula([row], numbered)
        left, *right = split(row, "&")
        start = re.sub(r"\\(q?quad|label\{[^}]*\}|[,;! ]|nonumber)|[&\s{}]", "", "".join(row))
        continues = not own.numbered and re.match(r"[+-]|\\(times|cdot|otimes|left\.)", start)
        if found and (continues or not found[-1].numbered):
            _absorb(found[-1], own)
        else:
            if subject and start.startswith("=") and right and not "".join(left).strip():
                own.rows[0] = subject + own.rows[0]
            found.append(own)
        if "".join(left).strip():
            subject = left if right and "".join(right[0]).lstrip()[:1] == "=" else []
        if re.search(r"[<>]|\\([lg]eq?|approx|sim\w*|propto)\b", "".join(row)):
            subject = []
    if len(found) > 1 and not found[-1].numbered:
        last = found.pop()
        _absorb(found[-1], last)
    return found


def _absorb(formula: Formula, more: Formula) -> None:
    formula.rows += more.rows
    formula.labels += more.labels
    formula.numbered = formula.numbered or more.numbered
    formula.tag = formula.tag or more.tag
