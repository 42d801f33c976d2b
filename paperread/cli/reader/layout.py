"""Lays a step out in rows."""

from collections.abc import Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

from paperread.actions.study.session import CurrentStep, ReadingSession
from paperread.cli.output import ui
from paperread.model.budgets import PASSES
from paperread.model.tex import plain
from paperread.model.text import one_line

Row = Sequence[ui.Piece]

_MOST_NOTICE_ROWS = 3
_WIDEST = 100


def header(session: ReadingSession, step: CurrentStep, width: int) -> list[Row]:
    number = PASSES.index(step.pass_name) + 1
    where = f"Pass {number} {step.pass_name.title()}  {step.number}/{step.count}"
    clocks = [("paused  ", "mark")] if session.is_paused else []
    clocks += _clock("step", session.time.of_step(step.id), step.seconds)
    clocks += _clock("  pass", session.time.of_pass(step.pass_name), step.budget.most * 60)
    room = width - len(where) - sum(len(text) for text, _ in clocks)
    return [
        [(_cut(one_line(plain(session.paper.title)), width), "dim")],
        [(where, "bold"), " " * max(room, 1), *clocks],
        [("─" * width, "dim")],
    ]


def notice(text: str, width: int, style: str) -> list[Row]:
    return wrapped(text, width, style)[:_MOST_NOTICE_ROWS]


def body(step: CurrentStep, width: int) -> list[Row]:
    width, shown = min(width, _WIDEST), step.text
    rows = wrapped(("✓ " if step.done else "") + shown.title, width, "bold")
    if shown.heading and shown.heading.rpartition(", p. ")[0] not in shown.title:
        rows += wrapped(f"in {shown.heading}", width, "dim")
    for index, line in enumerate(shown.lines):
        if line.kind == "blank":
            # A quotation or a picture stays with the line that leads into it.
            if not shown.lines[index - 1].text.endswith(":"):
                rows.append([])
            continue
        if index == 0:
            rows.append([])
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
    if step.glossary:
        rows += [[], [("Terms", "bold")]]
    for entry in step.glossary:
        rows += wrapped(f"{entry.term}: {entry}", width, "", "• ", "  ")
    for question in (question for question in step.questions if question.answer):
        rows += [[], *wrapped(question.text, width, "bold")]
        for answer in question.answer_lines:
            rows += wrapped(answer, width, "green", "  ", "  ")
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
