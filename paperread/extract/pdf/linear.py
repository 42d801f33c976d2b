"""Writes runs as marked text, with their formulas and their raised and lowered marks."""

import re
from dataclasses import replace

from paperread.extract.formulas.inline import find_formulas
from paperread.extract.formulas.parts import BARS
from paperread.extract.formulas.reading import doubt_about, drawn_within, read_formula
from paperread.extract.formulas.tokens import LineToken
from paperread.extract.pdf import fonts
from paperread.extract.pdf.lines import is_space
from paperread.extract.pdf.page import Box, TextRun, centre, middle, union
from paperread.extract.pdf.tolerances import AXIS_EM, SCRIPT_RATIO
from paperread.model.notation import END, SUB, SUP
from paperread.model.tex import to_marked
from paperread.model.transcript import FORMULA

_WRITTEN = fonts.font_named("WrittenMath")
_LOOSE_SPACE = re.compile(r"(?<!\w) | (?!\w)")  # which parts neither two words nor two numbers
_DECLINED_TWICE = re.compile(f"{re.escape(FORMULA)}( ?{re.escape(FORMULA)})+")
_DECLINED_AT_A_WORD = re.compile(re.escape(FORMULA) + "(?=[a-z]{2})")
_WORD_END = re.compile("[a-z]{2}[,;]?$")  # whose last letter may lean over the space after it
_LINED = re.compile(r"^(?!.*\\frac).*(?<!_\{)\\(over|under)line")  # but for a whole subscript
_DEEPEST_SCRIPT = 3
_RAISED_EM = 0.15
_LOWERED_EM = 0.07
_ITALIC_CORRECTION_EM = 0.25
_OFF_AXIS_EM = 0.06  # for a fraction's bar
_OFF_BASELINE_EM = 0.3  # further off, a formula is only a part of one


class LineWriter:
    """Of one paper, most of whose formulas come again and again."""

    def __init__(self) -> None:
        self.formulas: dict[str, None] = {}  # the LaTeX of those in all that it has written
        self._read: dict[tuple[object, ...], str | None] = {}

    def write(self, runs: list[TextRun], rules: list[Box], baseline: float, size: float) -> str:
        written: list[TextRun] = []
        at, done = 0, 0  # the run, and how much of its text has been taken
        for tokens in find_formulas(runs, rules, baseline, size):
            first, last = tokens[0], tokens[-1]
            for run in runs[at : first.run]:
                written += run.cut(done)
                done = 0
            written += runs[first.run].cut(done, first.start)
            latex = self._latex(tokens, runs, rules, baseline, size)
            text = to_marked(latex) if latex else FORMULA
            follows_word = bool(written and _WORD_END.search(written[-1].text))
            space = " " if follows_word and first.text not in BARS else ""
            written.append(_as_run(space + text, tokens, runs, baseline, size))
            at, done = last.run, last.end
        written += runs[at].cut(done) + runs[at + 1 :] if written else runs
        for rule in rules:
            written = _with_underscore(written, rule)
        text = _DECLINED_TWICE.sub(FORMULA, fonts.compose(_scripted(written, baseline, size, 0)))
        return _DECLINED_AT_A_WORD.sub(f"{FORMULA} ", text)

    def _latex(
        self, tokens: list[LineToken], runs: list[TextRun], rules: list[Box], y: float, size: float
    ) -> str | None:
        own = runs[tokens[0].run : tokens[-1].run + 1]
        boxes = (Box(t.x0, runs[t.run].top, t.x1, runs[t.run].bottom) for t in tokens)
        rules = rules and drawn_within(own, rules, union(boxes))
        left = tokens[0].x0
        looks = (
            *((token.text, round(token.x0 - left)) for token in tokens),
            *((run.font, run.size, round(run.y - y), len(run.overlaid)) for run in own),
            *rules,
        )
        if looks not in self._read:
            self._read[looks] = latex = _read(tokens, own, rules, y, size)
            if latex:
                self.formulas[latex] = None
        return self._read[looks]


def _as_run(
    text: str, tokens: list[LineToken], runs: list[TextRun], y: float, size: float
) -> TextRun:
    first, run = tokens[0], runs[tokens[0].run]
    x0, x1 = min((t.bar or t).x0 for t in tokens), max((t.bar or t).x1 for t in tokens)
    is_spaced = run.text[first.start - 1] == " " if first.start else run.spaced
    return TextRun(text, x0, x1, y, run.top, run.bottom, size, is_spaced, _WRITTEN, run.order)


def _read(
    tokens: list[LineToken], runs: list[TextRun], rules: list[Box], baseline: float, size: float
) -> str | None:
    """The LaTeX of a formula, whose first and last run may also hold words of the sentence."""
    first, last = tokens[0], tokens[-1]
    own = list(runs)
    if last.end < len(own[-1].text):
        own[-1:] = own[-1].cut(0, last.end)
    if first.start:
        own[:1] = own[0].cut(first.start)
    rows = read_formula(own, rules)
    if len(rows) != 1 or doubt_about(rows):
        return None
    is_small = all(run.size < SCRIPT_RATIO * size for run in runs)
    is_piece = is_small and abs(rows[0].y - baseline) > _OFF_BASELINE_EM * size
    is_half = _LINED.search(rows[0].latex) and _has_bar(runs, rules, baseline, size)
    return None if is_piece or is_half else rows[0].latex


def _has_bar(runs: list[TextRun], rules: list[Box], baseline: float, size: float) -> bool:
    """Whether a rule on the axis has something as far above or below it as a fraction's parts."""
    bars = (r for r in rules if abs(baseline - middle(r) - AXIS_EM * size) < _OFF_AXIS_EM * size)
    aside = [run for run in runs if abs(run.y - baseline) > _OFF_BASELINE_EM * size]
    return any(bar.x0 < centre(run) < bar.x1 for bar in bars for run in aside)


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
            parts.append(" " + run.text.lstrip() if space else run.text)
            mark = ""
        before, reach = run, max(reach, run.x1)
    flush()
    return "".join(parts)
