"""Turns a step's Markdown into plain lines for a terminal."""

import re
from collections.abc import Callable
from functools import partial
from urllib.parse import unquote

from paperread.model.steps import LineRole, StepLine, StepText
from paperread.model.tex import to_unicode
from paperread.notes.document import Step
from paperread.notes.inline import inline_text
from paperread.notes.roles import role_of

_PICTURE = re.compile(r"!\[(.*)\]\(([^()]*)\)")
_DEEPEST = 4  # of the items in a list
_CELL = re.compile(r"(?<!\\)\|")


def title_of(step: Step) -> str:
    return re.sub(r"\s*\(\d+ min\)$", "", inline_text(step.block.label))


def show_step(step: Step, show_maths: Callable[[str], str] = to_unicode) -> StepText:
    read = partial(inline_text, show_maths=show_maths)
    pages = re.search(r"#page=(\d{1,5})", " ".join([step.block.label, *step.body, step.heading]))
    heading = re.sub(r"\s*\(\d+ min\)$", "", inline_text(step.heading))
    shown = StepText(title_of(step), heading, int(pages[1]) if pages else None)
    lines, maths = shown.lines, None
    is_in_table = False
    role: LineRole | None = None
    for raw in step.body:
        text = raw.strip()
        is_row, is_in_table = is_in_table and text.startswith("|"), text.startswith("|")
        if text and not is_row and not text.startswith(">"):  # these go with the line above them
            role = role_of(text)
        if maths is not None or text.startswith("$$"):
            maths = f"{maths or ''} {text}".strip()
            if len(maths) > 3 and maths.endswith("$$"):
                lines += [StepLine("maths", row) for row in show_maths(maths[2:-2]).splitlines()]
                maths = None
        elif not text:
            if lines and lines[-1].kind != "blank":
                lines.append(StepLine("blank"))
        elif picture := _PICTURE.fullmatch(text):
            shown.pictures.append(unquote(picture[2]))
            lines.append(StepLine("picture", inline_text(picture[1])))
        elif text.startswith("|"):
            if is_row and not re.fullmatch(r"[\s|:-]*", text):
                cells = [read(cell) for cell in _CELL.split(text)[1:-1]]
                lines.append(StepLine("item", _row(cells, role), role=role))
        elif text.startswith(">"):
            lines.append(StepLine("quote", read(text[1:]), role=role))
        elif item := re.match(r"[-*+]\s+", text):
            depth = max(len(raw) - len(raw.lstrip()) - 2, 0) // 2
            lines.append(
                StepLine("item", read(text[item.end() :]), min(depth, _DEEPEST), role=role)
            )
        else:
            lines.append(StepLine("text", read(text), role=role))
    lines += [StepLine("text", maths)] if maths else []
    while lines and lines[-1].kind == "blank":
        lines.pop()
    return shown


def _row(cells: list[str], role: LineRole | None) -> str:
    """A symbol's row reads best as "d = 64: the sentence"."""
    if role == "symbols" and len(cells) == 3 and cells[2]:
        name = f"{cells[0]} ({cells[2]})" if "=" in cells[2] else f"{cells[0]} = {cells[2]}"
        return f"{name}: {cells[1]}"
    return ": ".join(filter(None, cells))
