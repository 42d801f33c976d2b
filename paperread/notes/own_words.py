"""Gathers what the reader wrote and marked in a notes file, each piece under its question."""

import re
from collections.abc import Iterator, Set
from itertools import groupby

from paperread.model.remarks import OwnPassage, OwnRemark
from paperread.model.tex import commands, to_unicode
from paperread.notes import terms
from paperread.notes.authorship import is_own
from paperread.notes.corrections import is_correction
from paperread.notes.display import show_step, title_of
from paperread.notes.document import ANCHOR, Block, Document, Step, line_content
from paperread.notes.editing import ADDED_QUESTION
from paperread.notes.highlights import earlier_version, highlight_in, highlights_in, is_highlight
from paperread.notes.inline import inline_text, without_markup

_LOOKS_PLANNED = re.compile(r"\s*(?:[>|#]|!\[|\$\$|Goal:)| |- ")


def own_remarks(document: Document, written: Set[str]) -> list[OwnRemark]:
    """In the order of the file, with the highlights last. `written` are a template's lines."""
    step_at = _steps_by_line(document)
    remarks = list(_loose(document, _preface(document), written, None, ""))
    heading = ""
    for block in document.blocks:
        step = step_at.get(block.start)
        heading = block.label if block.level > 1 else heading
        if step and step.id.startswith(terms.PREFIX):
            remarks += [_term(step)] if block is step.block else []
        elif block.kind == "ask":
            remarks += _answer(document, block, step)
        elif is_correction(block):
            remarks += _loose(document, range(block.start, block.end), written, None, heading)
        elif not is_highlight(block) and (written or not block.is_planned):
            # A line that we named stays ours, even if the reader has reworded it.
            start = block.start + 1 if block.is_planned or block.level else block.start
            remarks += _loose(document, range(start, block.end), written, step, heading)
    return remarks + [
        OwnRemark(
            "struck" if marked.is_struck else "highlight",
            question=earlier_version(block) and f"in {earlier_version(block)}",
            text=marked.comment,
            page=marked.page,
            quote=marked.quote,
        )
        for block in document.blocks
        if (marked := highlight_in(document, block))
    ]


def own_passages(document: Document, written: Set[str]) -> list[OwnPassage]:
    """Give all that the reader wrote, reworded or marked, as it reads, for a search."""
    step_at = _steps_by_line(document)
    front = _own_text(document, range(document.front_lines), written) if written else ""
    preface = _own_text(document, _preface(document), written)
    pieces: list[tuple[str | None, str]] = [(None, front), (None, preface)]
    for block in document.blocks:
        if not is_highlight(block):
            step = step_at.get(block.start)
            pieces.append((step.id if step else None, _typed_under(document, block, written)))
    passages = [
        OwnPassage("\n".join(_searchable(text) for _, text in group if text), step=step_id)
        for step_id, group in groupby(pieces, lambda piece: piece[0])
    ]
    passages += [
        OwnPassage(f"{marked.quote}\n{_searchable(marked.comment)}", page=marked.page)
        for marked in highlights_in(document)
    ]
    return [passage for passage in passages if passage.text.strip()]


def _searchable(typed: str) -> str:
    return without_markup(typed, _with_names)


def _with_names(latex: str) -> str:
    """Give maths in Unicode, and then the names by which its signs were typed: "αₖ (alpha)"."""
    shown, typed = to_unicode(latex), dict.fromkeys(re.findall(r"\\([A-Za-z]+)", latex))
    names = [name for name in typed if commands.printed_by(name) and name not in shown]
    return f"{shown} ({', '.join(names)})" if names else shown


def _steps_by_line(document: Document) -> dict[int, Step]:
    return {n: step for step in document.steps for n in range(step.block.start, step.end)}


def _preface(document: Document) -> range:
    end = document.blocks[0].start if document.blocks else len(document.lines)
    return range(document.front_lines, end)


def _typed_under(document: Document, block: Block, written: Set[str]) -> str:
    """Without fingerprints, what stands under a line of ours is told by its looks."""
    numbers = range(block.start, block.end)
    if block.kind == "ask":
        question = document.question(block)
        is_asked_by_reader = written and is_own(document.lines[block.start], written)
        is_given = is_asked_by_reader and block.label != ADDED_QUESTION
        return f"{question.text if is_given else ''}\n{question.answer}".strip()
    if written or not block.is_planned:
        return _own_text(document, numbers, written)
    unplanned = (n for n in numbers[1:] if not _LOOKS_PLANNED.match(document.lines[n]))
    return document.typed_in(unplanned, indent="")


def _answer(document: Document, block: Block, step: Step | None) -> Iterator[OwnRemark]:
    question = document.question(block)
    if question.answer:
        asked = "" if block.label.startswith(ADDED_QUESTION) else question.text
        yield OwnRemark("answer", block.id, _place(step), asked, question.answer, _page(step))


def _term(step: Step) -> OwnRemark:
    meaning = "\n\n".join(question.answer for question in step.questions if question.answer)
    return OwnRemark("term", step.id, question=terms.term_of(step), text=meaning)


def _loose(
    document: Document, numbers: range, written: Set[str], step: Step | None, heading: str
) -> Iterator[OwnRemark]:
    if text := _own_text(document, numbers, written):
        yield OwnRemark("note", "", _place(step) or inline_text(heading), "", text, _page(step))


def _own_text(document: Document, numbers: range, written: Set[str]) -> str:
    """Give the reader's paragraphs among these lines, each with the blank lines after it."""
    lines, kept, is_readers = document.lines, list[int](), False
    for is_blank, group in groupby(numbers, lambda n: not line_content(lines[n]).strip()):
        run = list(group)
        if not is_blank:
            own = {number for number in run if is_own(lines[number], written)}
            is_readers = bool(own)
            # A template has written $$ and |---|---| too.
            run = [n for n in run if n in own or not re.search(r"\w", lines[n])]
        kept += run if is_readers else []
    indent = "  " if kept and lines[kept[0]].startswith("  ") else ""
    return re.sub(f" ?{ANCHOR.pattern}", "", document.typed_in(kept, indent))


def _place(step: Step | None) -> str:
    title = re.sub(r", p\. \d+$", "", title_of(step)) if step else ""
    return title.removeprefix("Read ") if step and step.id.startswith("read.section") else title


def _page(step: Step | None) -> int | None:
    return show_step(step).page if step else None
