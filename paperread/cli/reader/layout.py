"""Lays a step out in rows."""

from collections.abc import Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

from paperread.actions.sitting import Sitting
from paperread.cli import ui
from paperread.cli.reader.terminal import Row
from paperread.model.budgets import PASSES
from paperread.model.explanation import Explanation
from paperread.model.tex import plain
from paperread.model.text import one_line
from paperread.notes.display import Shown, inline_text
from paperread.notes.document import Step

_WIDEST = 100


def header(sitting: Sitting, step: Step, width: int, paused: bool) -> list[Row]:
    number, count = sitting.position
    where = f"Pass {PASSES.index(step.pass_name) + 1} {step.pass_name.title()}  {number}/{count}"
    clocks: list[tuple[str, str]] = [("paused  ", "mark")] * paused
    clocks += _clock("step", sitting.time.of_step(step.id), step.block.seconds)
    clocks += _clock("  pass", sitting.time.of_pass(step.pass_name), sitting.budget.most * 60)
    room = width - len(where) - sum(len(text) for text, _ in clocks)
    return [
        [(_cut(one_line(plain(sitting.paper.title)), width), "dim")],
        [(where, "bold"), " " * max(room, 1), *clocks],
        [("─" * width, "dim")],
    ]


def nudge(sitting: Sitting, step: Step) -> str:
    if sitting.time.of_pass(step.pass_name) > sitting.budget.most * 60:
        return "This pass is over its budget. That is fine: skim the rest, or go on later."
    if step.block.seconds and sitting.time.of_step(step.id) > step.block.seconds:
        return "Over time for this step. Mark what is unclear with u, and keep moving."
    return ""


def body(step: Step, shown: Shown, glossary: Sequence[Explanation], width: int) -> list[Row]:
    width = min(width, _WIDEST)
    rows = wrapped(("✓ " if step.done else "") + shown.title, width, "bold")
    if shown.heading and shown.heading.rpartition(", p. ")[0] not in shown.title:
        rows += wrapped(f"in {shown.heading}", width, "dim")
    for index, line in enumerate(shown.lines):
        if line.kind == "blank":
            # A quotation or a picture stays with the line that leads into it.
            rows += [[]] * (not shown.lines[index - 1].text.endswith(":"))
            continue
        rows += [[]] * (index == 0)
        if line.kind == "quote":
            rows += [[("│ ", "dim"), *row] for row in wrapped(line.text, width - 2)]
        elif line.kind == "maths":
            rows += wrapped(line.text, width, "cyan", "    ", "        ")
        elif line.kind == "item":
            indent = "  " * line.depth
            rows += wrapped(line.text, width, "", f"{indent}• ", f"{indent}  ")
        elif line.kind == "picture":
            rows += wrapped(f"[{line.text}: press f to see it]", width, "cyan")
        else:
            rows += wrapped(line.text, width)
    rows += [[], [("Terms", "bold")]] * bool(glossary)
    for entry in glossary:
        rows += wrapped(f"{entry.term}: {entry}", width, "", "• ", "  ")
    for question in (question for question in step.questions if question.answer):
        rows += [[], *wrapped(question.text, width, "bold")]
        for answer in question.answer.splitlines():
            rows += wrapped(inline_text(answer), width, "green", "  ", "  ")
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
        rows[-1] += ["  " * bool(used), (key, "cyan"), (f" {action}", "dim")]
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


def _clock(name: str, seconds: float, budget: int | None) -> list[tuple[str, str]]:
    limit = f" / {_minutes(budget)}" if budget else ""
    style = "yellow" if budget and seconds > budget else ""
    return [(f"{name} ", "dim"), (_minutes(seconds), style), (limit, "dim")]


def _minutes(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes > 99 else f"{minutes}:{rest:02}"
    )


def _cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"
