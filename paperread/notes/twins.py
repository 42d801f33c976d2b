"""Mends notes that git has merged by keeping both sides' lines.

Where two machines changed lines that are close together, git sets one side's version of that
stretch after the other's. Steps, questions and headings in it then stand twice, and the second
side's first lines stand under the first side's last part.
"""

from collections.abc import Set
from itertools import groupby

from paperread.model.budgets import PASSES
from paperread.model.typed_text import stretches
from paperread.notes.authorship import fingerprint, is_own
from paperread.notes.document import ANCHOR, Block, Document, line_content
from paperread.notes.editing import insert_into, ticked
from paperread.notes.traces import Traces

_LONGEST_STRETCH = 60  # lines
_MOST_WORK = 200_000  # lines parsed in one go, since each joining parses the notes anew


def without_twins(document: Document, written: Set[str]) -> Document:
    """Join each part that stands twice. `written` are the lines that a template wrote."""
    for _ in range(_MOST_WORK // (len(document.lines) + 1)):
        if not (pair := _first_twins(document, written)):
            break
        document = Document("".join(_joined(document, *pair, written)))
    return document


def _first_twins(document: Document, written: Set[str]) -> tuple[Block, Block] | None:
    earlier: dict[tuple[str, str], Block] = {}
    step, previous = "", None
    for block in document.blocks:
        line = document.lines[block.start]
        step = block.id if block.kind == "step" else step
        anchor, own_id = ANCHOR.search(line_content(line)), block.id.partition("~")[0]
        if anchor or own_id in PASSES:
            name = own_id, block.label
            if previous and _is_reworded(document, previous, own_id):
                return previous, block
        elif block.kind == "ask":
            name = step, block.label
        elif block.level and fingerprint(line) in written:
            name = "", block.label
        else:
            continue
        first, previous = earlier.get(name), block
        if first and (anchor or block.start - first.start <= _LONGEST_STRETCH):
            return first, block
        earlier[name] = block
    return None


def _is_reworded(document: Document, previous: Block, name: str) -> bool:
    """Whether the line before has this name too."""
    is_bare = not "".join(document.lines[previous.start + 1 : previous.end]).strip()
    return previous.id == name and is_bare


def _joined(document: Document, first: Block, second: Block, written: Set[str]) -> list[str]:
    lines, newline = document.lines, document.newline
    seam = _seam(document, first, second, written)
    first_end, second_end = min(_end(document, first), seam), _end(document, second)
    head, other_head = lines[first.start], lines[second.start]
    if first.label != second.label and not is_own(head, written):
        head, other_head = other_head, head
    own_body, body = lines[first.start + 1 : first_end], lines[second.start + 1 : second.end]
    if first.label != second.label and is_own(other_head, written):
        body = [f"  {second.label}{newline}", *body]
    held = _paragraphs(own_body)
    if first.ticked != second.ticked:
        head = ticked(head, Traces(document, written).mark_for(first.id))
    joined = [head, *own_body]
    at = min(first.end, seam) - first.start
    for paragraph in reversed([new for new in _paragraphs(body) if new not in held]):
        joined = insert_into(joined, at, paragraph.split("\n"), newline)
    pieces = [lines[: first.start], lines[seam : second.start], joined]
    pieces += [lines[second.end : second_end], lines[first_end:seam], lines[second_end:]]
    return _set_apart(pieces, newline)


def _seam(document: Document, first: Block, second: Block, written: Set[str]) -> int:
    """Where the second side's lines begin. Git leaves no blank line there."""
    lines = document.lines
    if second.start - first.start > _LONGEST_STRETCH:
        return second.start
    between = [block for block in document.blocks if first.start <= block.start < second.start]
    after_steps = [block.start + 1 for block in between if block.kind == "step"]
    last = between[-1].start + 1  # an answer may stand there by right, so it is tried last
    for number in (second.start, *after_steps, *range(last + 1, second.start), last):
        is_readers = number == second.start or is_own(lines[number], written)
        is_inside_code = {number - 1, number} <= document.literal_lines
        if is_readers and lines[number - 1].strip() and not is_inside_code:
            return number
    return second.start


def _end(document: Document, block: Block) -> int:
    """Past a part, and for a step past its questions too."""
    return document.past_indented(block.end) if block.kind == "step" else block.end


def _paragraphs(lines: list[str]) -> list[str]:
    """Fenced code is one, whatever blank lines it has."""
    pieces = (piece.text for piece in stretches("\n".join(line.rstrip("\r\n") for line in lines)))
    runs = groupby(pieces, lambda text: bool(text.strip()))
    return ["\n".join(run) for has_text, run in runs if has_text]


def _set_apart(pieces: list[list[str]], newline: str) -> list[str]:
    lines: list[str] = []
    for piece in filter(None, pieces):
        if lines and lines[-1].strip() and piece[0].strip():
            lines[-1] = lines[-1].rstrip("\r\n") + newline
            lines.append(newline)
        lines += piece
    return lines
