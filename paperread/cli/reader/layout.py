"""Lays a step out in rows."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rich.cells import cell_len, chop_cells, set_cell_size

from paperread.actions.study.notes.overview import pace_of
from paperread.actions.study.notes.session import CurrentStep, ReadingSession
from paperread.actions.study.understanding.explain import Explained
from paperread.cli.output import ui
from paperread.cli.output.walk import WalkLine, Wrapping, curve_lines, walk_lines
from paperread.cli.reader.grid import table_rows
from paperread.model.budgets import PASSES, clock_face
from paperread.model.notation import skeleton
from paperread.model.steps import StepLine
from paperread.model.tex import plain
from paperread.model.text import one_line, printable
from paperread.model.typed_text import TAB_WIDTH
from paperread.model.walk import Walk

Row = Sequence[ui.Piece]

_MOST_NOTICE_ROWS = 3
_WIDEST = 100
_TELLING_START = 40  # characters by which a quotation is known


def header(session: ReadingSession, step: CurrentStep, width: int) -> list[Row]:
    number = PASSES.index(step.pass_name) + 1
    where = f"Pass {number} {step.pass_name.title()}  {step.number}/{step.count}"
    pace = pace_of(session, step)
    clocks = [("paused  ", "mark")] if session.is_paused else []
    clocks += _clock("step", pace.on_step, step.seconds, pace.is_step_over)
    clocks += _clock("  pass", pace.on_pass, step.budget.most * 60, pace.is_pass_over)
    room = width - len(where) - sum(len(text) for text, _ in clocks)
    return [
        [(_cut(one_line(plain(session.paper.title)), width), "dim")],
        [(where, "bold"), " " * max(room, 1), *clocks],
        [("─" * width, "dim")],
    ]


def notice(text: str, width: int, style: str) -> list[Row]:
    return wrapped(text, width, style)[:_MOST_NOTICE_ROWS]


def body(step: CurrentStep, width: int, has_tried: bool) -> list[Row]:
    """Until the reader has tried an equation's question, its example stops before the answer."""
    shown, text_width = step.text, min(width, _WIDEST)
    rows = wrapped(("✓ " if step.done else "") + shown.title, text_width, "bold")
    if shown.heading and shown.heading.rpartition(", p. ")[0] not in shown.title:
        rows += wrapped(f"in {shown.heading}", text_width, "dim")
    rows += [[], *_lines(_not_repeated(step), width)] if _not_repeated(step) else []
    if step.excerpt:
        rows += [[], [("The paper's text", "bold")], *_lines(step.excerpt, width)]
    if step.walk:
        rows += _walk(step.walk, text_width, has_tried)
    width = text_width
    if step.glossary:
        rows += [[], [("Terms", "bold")]]
    for entry in step.glossary:
        rows += wrapped(f"{entry.term}: {entry}", width, "", "• ", "  ")
    for question in (question for question in step.questions if question.answer):
        rows += [[], *wrapped(question.text, width, "bold")]
        for answer in question.answer_lines:
            rows += _typed(answer, width)
    return rows


def looked_up(found: Explained, width: int) -> list[Row]:
    width = min(width, _WIDEST)
    rows = wrapped(found.term, width, "bold")
    if found.part and (guide := found.part.card.guide):
        return [*rows, [], *_lines(guide.all_lines, width)]
    for entry in found.explanations:
        phrase = f"{entry.phrase}: " if entry.phrase else ""
        rows += [[], *wrapped(f"{phrase}{entry}", width)]
        rows += wrapped(f"For example: {entry.example}", width, "cyan") if entry.example else []
    if not found.explanations:
        lack = found.lack or "Nothing in the paper, the library or the glossary explains it."
        rows += [[], *wrapped(lack, width)]
    if found.similar:
        rows += wrapped(f"These are spelled much like it: {', '.join(found.similar)}.", width)
    if use := found.first_use:
        page = f" on p. {use.page}" if use.page else ""
        rows += [[], *wrapped(f"First used{page}: “{use.text}”", width, "dim")]
    return rows


def _typed(line: str, width: int) -> list[Row]:
    """A line of an answer keeps its spaces. One that has to be wrapped keeps its indent."""
    line = f"  {printable(line)}".expandtabs(TAB_WIDTH)
    if cell_len(line) <= width:
        return [[(line, "green")]]
    indent = " " * min(len(line) - len(line.lstrip()), width // 2)
    return wrapped(line, width, "green", indent, indent)


def _not_repeated(step: CurrentStep) -> list[StepLine]:
    """The notes quote a section's opening and list an equation's symbols. So does what follows."""
    opening = skeleton("".join(line.text for line in step.excerpt[:3]))
    lines = [
        line
        for line in _as_it_now_stands(step)
        if line.kind != "quote" or not opening.startswith(skeleton(line.text[:_TELLING_START]))
        if not step.walk or not step.walk.reading or line.role != "spoken"
    ]
    kept = [
        b for a, b in pairwise([StepLine("blank"), *lines]) if (a.kind, b.kind) != ("blank",) * 2
    ]
    return kept[:-1] if kept and kept[-1].kind == "blank" else kept


def _as_it_now_stands(step: CurrentStep) -> list[StepLine]:
    """An equation that the reader has typed takes the place of what the notes were given."""
    if not step.equation or step.equation.latex_origin != "reader":
        return step.text.lines
    kept = (line for line in step.text.lines if line.role not in ("origin", "symbols"))
    return [
        *(line for line in kept if line.kind != "maths"),
        StepLine("blank"),
        *(StepLine("maths", row) for row in step.equation.text.splitlines()),
        StepLine("aside", step.equation.remark),
    ]


def _lines(lines: Sequence[StepLine], width: int) -> list[Row]:
    rows: list[Row] = []
    for before, line in pairwise([StepLine("blank"), *lines]):
        # A quotation or a picture stays with the line that leads into it.
        if line.kind != "blank" or not before.text.endswith(":"):
            rows += (
                table_rows(line.table, width) if line.table else _line(line, min(width, _WIDEST))
            )
    return rows


def _line(line: StepLine, width: int) -> list[Row]:
    if line.kind == "quote":
        return [[("│ ", "dim"), *row] for row in wrapped(line.text, width - 2)]
    if line.kind == "maths":
        return wrapped(line.text, width, "cyan", "    ", "        ")
    if line.kind == "item":
        indent = "  " * line.depth
        return wrapped(line.text, width, "", f"{indent}• ", f"{indent}  ")
    if line.kind == "code":
        return [[(part, "cyan")] for part in chop_cells(f"  {line.text}", width)]
    if line.kind == "picture":
        return wrapped(f"[{line.text}: press f to see it]", width, "cyan")
    return wrapped(line.text, width, {"heading": "bold", "aside": "dim"}.get(line.kind, ""))


def _walk(walk: Walk, width: int, has_tried: bool) -> list[Row]:
    question = walk.question
    rows = _fitted(walk_lines(walk, question.step if question and not has_tried else None), width)
    if question:
        rows += [[], [("Try it", "bold")], *wrapped(question.text, width, "", "  ", "  ")]
        working = question.working if has_tried else "Press t to answer."
        rows += wrapped(working, width, "green" if has_tried else "dim", "  ", "  ")
    return rows + (_fitted(curve_lines(walk.curve, width), width) if walk.curve else [])


def _fitted(lines: Iterable[WalkLine], width: int) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        if isinstance(line, Wrapping):
            rows += wrapped(line.text, width, line.style, line.first, line.indent)
        else:
            rows.append(line)
    return rows


def rule(width: int, above: bool, below: bool) -> Row:
    note = " ↓ more: Space " if below else " ↑ more " if above else ""
    return [("─" * (width - len(note) - 2), "dim"), (note, "yellow"), ("──", "dim")]


def key_rows(keys: Sequence[tuple[str, str]], width: int) -> list[Row]:
    rows: list[list[ui.Piece]] = [[]]
    used = 0
    for key, action in keys:
        if used and used + len(key) + 1 + len(action) > width:
            rows.append([])
            used = 0
        rows[-1] += ["  " if used else "", (key, "cyan"), (f" {action}", "dim")]
        used += len(key) + len(action) + 3
    return [*rows]


def wrapped(text: str, width: int, style: str = "", first: str = "", rest: str = "") -> list[Row]:
    """Wrap by the cells that characters take, which textwrap does not know."""
    lines, empty = [first], True
    room = max(width - len(rest), 8)
    for word in (piece for part in one_line(text).split(" ") for piece in chop_cells(part, room)):
        if not empty and cell_len(lines[-1]) + 1 + cell_len(word) > width:
            lines.append(rest + word)
        else:
            lines[-1] += word if empty else f" {word}"
        empty = False
    return [[(line, style)] for line in lines]


def _clock(name: str, seconds: float, budget: int | None, is_over: bool) -> list[tuple[str, str]]:
    limit = f" / {clock_face(budget)}" if budget else ""
    style = "yellow" if is_over else ""
    return [(f"{name} ", "dim"), (clock_face(seconds), style), (limit, "dim")]


def _cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"
