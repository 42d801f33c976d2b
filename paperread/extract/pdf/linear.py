"""Writes runs as marked text, with their formulas and their raised and lowered marks."""

import math
import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from paperread.extract import limits
from paperread.extract.formulas.inline import find_formulas
from paperread.extract.formulas.parts import doubt_in
from paperread.extract.formulas.reading import drawn_within, read_formula
from paperread.extract.formulas.tokens import Token
from paperread.extract.pdf import fonts
from paperread.extract.pdf.lines import is_space
from paperread.extract.pdf.measures import SCRIPT_RATIO
from paperread.extract.pdf.page import Box, TextRun, union
from paperread.model.notation import END, SUB, SUP
from paperread.model.tex import to_marked
from paperread.model.transcript import FORMULA

_WRITTEN = fonts.font_named("WrittenMath")
_LOOSE_SPACE = re.compile(r"(?<!\w) | (?!\w)")  # which parts neither two words nor two numbers
_DECLINED_TWICE = re.compile(f"{re.escape(FORMULA)}( ?{re.escape(FORMULA)})+")
_DEEPEST_SCRIPT = 3
_RAISED_EM = 0.15
_LOWERED_EM = 0.07
_ITALIC_CORRECTION_EM = 0.25
_OFF_BASELINE_EM = 0.3  # further off, a formula is only a part of one

_marked = lru_cache(maxsize=limits.INLINE_FORMULAS)(to_marked)


class Written(NamedTuple):
    text: str
    formulas: list[str]  # the LaTeX of those in it


def write(runs: list[TextRun], rules: list[Box], baseline: float, size: float) -> Written:
    formulas: list[str] = []
    written: list[TextRun] = []
    at, done = 0, 0  # the run, and how much of its text has been taken
    for tokens in find_formulas(runs, rules, baseline, size):
        first, last = tokens[0], tokens[-1]
        for run in runs[at : first.run]:
            written += run.cut(done)
            done = 0
        written += runs[first.run].cut(done, first.start)
        latex = _read(tokens, runs, rules, baseline, size)
        formulas += [latex] if latex else []
        written.append(_as_run(_marked(latex) if latex else FORMULA, tokens, runs, baseline, size))
        at, done = last.run, last.end
    written += runs[at].cut(done) + runs[at + 1 :] if written else runs
    for rule in rules:
        written = _with_underscore(written, rule)
    text = fonts.compose(_scripted(written, baseline, size, 0))
    return Written(_DECLINED_TWICE.sub(FORMULA, text), formulas)


def _as_run(text: str, tokens: list[Token], runs: list[TextRun], y: float, size: float) -> TextRun:
    first, run = tokens[0], runs[tokens[0].run]
    x0, x1 = min((t.bar or t).x0 for t in tokens), max((t.bar or t).x1 for t in tokens)
    is_spaced = run.text[first.start - 1] == " " if first.start else run.spaced
    return TextRun(text, x0, x1, y, run.top, run.bottom, size, is_spaced, _WRITTEN, run.order)


def _read(
    tokens: list[Token], runs: list[TextRun], rules: list[Box], baseline: float, size: float
) -> str | None:
    first, last = tokens[0], tokens[-1]
    stretches = [
        (
            runs[at],
            first.x0 if at == first.run and first.start else -math.inf,
            last.x1 if at == last.run and last.end < len(runs[at].text) else math.inf,
        )
        for at in range(first.run, last.run + 1)
    ]
    boxes = [Box(t.x0, runs[t.run].top, t.x1, runs[t.run].bottom) for t in tokens]
    rows = read_formula(
        stretches, drawn_within(runs[first.run : last.run + 1], rules, union(boxes))
    )
    if len(rows) != 1:
        return None
    is_small = all(run.size < SCRIPT_RATIO * size for run, _, _ in stretches)
    if is_small and abs(rows[0].y - baseline) > _OFF_BASELINE_EM * size:
        return None
    return None if doubt_in(rows[0].latex) else rows[0].latex


def _with_underscore(runs: list[TextRun], rule: Box) -> list[TextRun]:
    """TeX draws it as a short rule on the baseline."""
    for index, run in enumerate(runs[:-1]):
        between = run.x1 - 1 < rule.x0 and rule.x1 < runs[index + 1].x0 + 1
        snug = runs[index + 1].x0 - run.x1 < run.size
        if between and snug and abs(rule.bottom - run.y) < 1:
            joined = replace(run, text=run.text + "_", x1=runs[index + 1].x0)
            return [
                *runs[:index],
                joined,
                replace(runs[index + 1], spaced=False),
                *runs[index + 2 :],
            ]
    return runs


def _scripted(runs: list[TextRun], baseline: float, size: float, depth: int) -> str:
    parts: list[str] = []
    scripts: dict[str, list[TextRun]] = {SUB: [], SUP: []}

    def flush() -> None:
        for mark, pending in scripts.items():
            if pending:
                main = max(pending, key=lambda run: run.size)
                inner = _scripted(pending, main.y, main.size, depth + 1)
                parts.append(mark + _LOOSE_SPACE.sub("", inner) + END)
                pending.clear()

    before: TextRun | None = None
    reach, mark = 0.0, ""
    for run in runs:
        rise = baseline - run.y
        small = (
            run.size < SCRIPT_RATIO * size and depth < _DEEPEST_SCRIPT and run.font is not _WRITTEN
        )
        if mark and run.size < SCRIPT_RATIO * scripts[mark][0].size:
            scripts[mark].append(run)  # the script of a script, wherever it stands
        elif small and (rise > _RAISED_EM * size or rise < -_LOWERED_EM * size):
            mark = SUP if rise > 0 else SUB
            scripts[mark].append(run)
        else:
            flush()
            space = before is not None and is_space(before, run, reach)
            # The gap after a slanted letter is no space, before a mark that clings to its word.
            clings = run.text[:1] in ",.;)" or (run.text[:1] == "-" and run.text[1:2].isalpha())
            space = space and not (clings and run.x0 - reach < _ITALIC_CORRECTION_EM * size)
            parts.append(" " + run.text if space else run.text)
            mark = ""
        before, reach = run, max(reach, run.x1)
    flush()
    return "".join(parts)
