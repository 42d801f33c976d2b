"""Gathers what the reader wrote and marked in a notes file, each piece under its question."""

import re
from collections.abc import Iterator

from paperread.model.remarks import OwnRemark
from paperread.notes import terms
from paperread.notes.authorship import is_own
from paperread.notes.corrections import is_correction
from paperread.notes.display import inline_text, show_step, title_of
from paperread.notes.document import ANCHOR, Block, Document, Step, line_content
from paperread.notes.highlights import highlights_in, is_highlight
from paperread.notes.markdown import escape

_ADDED_NOTE = "Your note:"
_TERM_LABEL = "Look up: "


def own_remarks(document: Document, written: set[str]) -> list[OwnRemark]:
    """In the order of the file, with the highlights last. `written` are a template's lines."""
    step_at = {n: step for step in document.steps for n in range(step.block.start, step.end)}
    first = document.blocks[0].start if document.blocks else len(document.lines)
    remarks = list(_loose(document.lines[document.front_lines : first], written, None, ""))
    heading = ""
    for block in document.blocks:
        step = step_at.get(block.start)
        heading = inline_text(block.label) if block.level > 1 else heading
        if step and step.id.startswith(terms.PREFIX):
            remarks += [_term(step)] if block is step.block else []
        elif block.kind == "ask":
            remarks += _answer(document, block, step)
        elif is_correction(block):
            remarks += _loose(document.lines[block.start : block.end], written, None, heading)
        elif not is_highlight(block) and (written or not block.is_planned):
            # A line that we named stays ours, even if the reader has reworded it.
            start = block.start + 1 if block.is_planned or block.level else block.start
            remarks += _loose(document.lines[start : block.end], written, step, heading)
    return remarks + [
        OwnRemark(
            "struck" if marked.is_struck else "highlight",
            text=_markdown(marked.comment),
            page=marked.page,
            quote=marked.quote,
        )
        for marked in highlights_in(document)
    ]


def _markdown(text: str) -> str:
    return "\n".join(map(escape, text.splitlines()))


def _answer(document: Document, block: Block, step: Step | None) -> Iterator[OwnRemark]:
    question = document.question(block)
    if question.answer:
        asked = "" if question.text == _ADDED_NOTE else question.text
        yield OwnRemark("answer", block.id, _place(step), asked, question.answer, _page(step))


def _term(step: Step) -> OwnRemark:
    meaning = "\n".join(question.answer for question in step.questions).strip()
    name = title_of(step).removeprefix(_TERM_LABEL)
    return OwnRemark("term", step.id, question=name, text=meaning)


def _loose(
    lines: list[str], written: set[str], step: Step | None, heading: str
) -> Iterator[OwnRemark]:
    own = [ANCHOR.sub("", line_content(line)).strip() for line in lines if is_own(line, written)]
    if text := "\n".join(own):
        yield OwnRemark("note", "", _place(step) or heading, "", text, _page(step))


def _place(step: Step | None) -> str:
    title = re.sub(r", p\. \d+$", "", title_of(step)) if step else ""
    return title.removeprefix("Read ") if step and step.id.startswith("read.section") else title


def _page(step: Step | None) -> int | None:
    return show_step(step).page if step else None
