"""Turns a step's Markdown into plain lines for a terminal."""

import re
from urllib.parse import unquote

from paperread.model.steps import StepLine, StepText
from paperread.model.tex import to_unicode
from paperread.notes.document import Step
from paperread.notes.markdown import unescape

_INLINE = re.compile(
    r"\\.|<!--.*?-->|\*\*|`([^`]*)`|\$([^\s$][^$]*?)\$(?!\d)|<(https?://[^>]*)>"
    r"|\[((?:\\.|[^\[\]\\])*)\]\([^()]*\)"
)
_PICTURE = re.compile(r"!\[(.*)\]\(([^()]*)\)")
_CELL = re.compile(r"(?<!\\)\|")


def inline_text(markdown: str) -> str:
    def shown(found: re.Match[str]) -> str:
        if found[0].startswith("\\"):
            return found[0]
        if found[2]:
            return to_unicode(found[2]).replace("\\", "\\\\")
        return found[1] or found[3] or found[4] or ""

    return unescape(_INLINE.sub(shown, markdown)).strip()


def title_of(step: Step) -> str:
    return re.sub(r"\s*\(\d+ min\)$", "", inline_text(step.block.label))


def show_step(step: Step) -> StepText:
    pages = re.search(r"#page=(\d{1,5})", " ".join([step.block.label, *step.body, step.heading]))
    heading = re.sub(r"\s*\(\d+ min\)$", "", inline_text(step.heading))
    shown = StepText(title_of(step), heading, int(pages[1]) if pages else None)
    lines, maths = shown.lines, None
    header: list[str] | None = None
    for raw in step.body:
        text = raw.strip()
        header = header if text.startswith("|") else None
        if maths is not None or text.startswith("$$"):
            maths = f"{maths or ''} {text}".strip()
            if len(maths) > 3 and maths.endswith("$$"):
                lines += [StepLine("maths", row) for row in to_unicode(maths[2:-2]).splitlines()]
                maths = None
        elif not text:
            if lines and lines[-1].kind != "blank":
                lines.append(StepLine("blank"))
        elif picture := _PICTURE.fullmatch(text):
            shown.pictures.append(unquote(picture[2]))
            lines.append(StepLine("picture", inline_text(picture[1])))
        elif text.startswith("|"):
            cells = [inline_text(cell) for cell in _CELL.split(text)[1:-1]]
            if header is not None and cells and not re.fullmatch(r"[\s|:-]*", text):
                lines.append(StepLine("item", _row(header, cells)))
            header = header or cells
        elif text.startswith(">"):
            lines.append(StepLine("quote", inline_text(text[1:])))
        elif item := re.match(r"[-*+]\s+", text):
            depth = max(len(raw) - len(raw.lstrip()) - 2, 0) // 2
            lines.append(StepLine("item", inline_text(text[item.end() :]), min(depth, 4)))
        else:
            lines.append(StepLine("text", inline_text(text)))
    lines += [StepLine("text", maths)] if maths else []
    while lines and lines[-1].kind == "blank":
        lines.pop()
    return shown


def _row(header: list[str], cells: list[str]) -> str:
    """A symbol's row reads best as "d = 64: the sentence"."""
    if header[-1:] == ["value"] and len(cells) == 3 and cells[2]:
        name = f"{cells[0]} ({cells[2]})" if "=" in cells[2] else f"{cells[0]} = {cells[2]}"
        return f"{name}: {cells[1]}"
    return ": ".join(filter(None, cells))
