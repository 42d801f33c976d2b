"""Carries all that a reader did in their notes into new notes, on another version of the paper.

The new notes are the frame. What the reader wrote goes under the same thing in them. What has no
place there follows whatever it followed before, and says which version it is about.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from paperread.model.highlight import Highlight
from paperread.notes.attachments import LINK_TARGET
from paperread.notes.authorship import is_own
from paperread.notes.document import ANCHOR, RECEIPT, Block, Document, line_content
from paperread.notes.editing import Answer, NotesEdit, Ticks, Unticks, insert_into, ticked
from paperread.notes.highlights import (
    NewHighlight,
    RemovedHighlight,
    highlight_in,
    is_highlight,
    name_of,
    quotation_line,
)
from paperread.notes.typed_equations import TypedEquation, relabelled, typed_equations

_VERSION = re.compile(r"version\.(\d{1,4})")
# Names that hold a number or a title of the paper's, and what may follow one.
_OF_A_THING = re.compile(
    r"(?:read|survey)\.(?:section|equation|figure|table|algorithm)-"
    r"|reproduce\.task-(?:equation|table|algorithm|listing)_"
)
_ENDING = r"(?:_part_\d+)?(?:\.(?:[a-z][a-z-]+|text-[0-9a-f]{8}))*(?:~\d+)?"
_LEFT_BEHIND = re.compile(r"\w+\.v\d+-")
_PAGE_LINK = "#page="


def version_of(document: Document) -> int | None:
    """Only notes that were moved say so."""
    names = (_VERSION.fullmatch(block.id) for block in document.blocks)
    return max((int(name[1]) for name in names if name), default=None)


def with_version(text: str, version: int) -> str:
    """It stands near the top, where a save that is cut short still has it."""
    document = Document(text)
    first = next((b.start for b in document.blocks if b.id != "title"), len(document.lines))
    return "".join(insert_into(document.lines, first, [_anchor(f"version.{version}")], "\n"))


def version_name(version: int) -> str:
    return f"v{version}" if version else "the earlier PDF"


@dataclass(frozen=True)
class Renaming:
    """How the names in the notes change. `names` are of the things that both versions have."""

    old: int
    names: tuple[tuple[str, ...], ...]

    def __call__(self, name: str) -> str:
        if not _OF_A_THING.match(name):
            return name
        for was, now in sorted(self.names, key=lambda pair: -len(pair[0])):
            if name.startswith(was) and re.fullmatch(_ENDING, name[len(was) :]):
                return now + name[len(was) :]
        return self.left_behind(name)

    def left_behind(self, name: str) -> str:
        return name if _LEFT_BEHIND.match(name) else name.replace(".", f".v{self.old}-", 1)


@dataclass(frozen=True)
class Move:
    """An edit like any other, so the journal makes it again in an editor's stale save."""

    renamed: Renaming
    version: int
    text: str  # the new notes
    pdf: str  # as they link to it
    written: tuple[str, ...]  # the fingerprints of the template's lines
    links: tuple[tuple[str, ...], ...]  # to the old version's files, before and after
    highlights: tuple[tuple[Highlight, ...], ...]  # those that were found again, before and after
    equations: tuple[tuple[TypedEquation, ...], ...]  # likewise, those that were typed

    def is_made_in(self, document: Document) -> bool:
        return (version_of(document) or 0) >= self.version

    def apply(self, document: Document) -> list[str]:
        return document.lines if self.is_made_in(document) else _Transfer(self, document).lines()

    def found_again(self, highlight: Highlight) -> Highlight | None:
        new = self._by_name.get(name_of(highlight))
        return new and replace(new, comment=highlight.comment)

    def translated(self, edit: NotesEdit) -> NotesEdit:
        """An edit from before the move, for notes that have been moved."""
        if isinstance(edit, Ticks | Unticks):
            return replace(edit, step_ids=tuple(map(self.renamed, edit.step_ids)))
        if isinstance(edit, Answer):
            step, question = self.renamed(edit.step_id), self.renamed(edit.question_id)
            label = f"About {version_name(self.renamed.old)}: {self.relinked(edit.step_label)}"
            return replace(edit, step_id=step, question_id=question, step_label=label)
        if isinstance(edit, NewHighlight | RemovedHighlight):
            if found := self.found_again(edit.highlight):
                edit = replace(edit, highlight=found)
            if isinstance(edit, NewHighlight):
                return replace(edit, pdf=self.pdf if found else self._links.get(edit.pdf, edit.pdf))
        return edit

    def relinked(self, line: str) -> str:
        return LINK_TARGET.sub(lambda target: self._links.get(target[0], target[0]), line)

    @cached_property
    def _links(self) -> dict[str, str]:
        return {was: now for was, now in self.links}  # noqa: C416

    @cached_property
    def _by_name(self) -> dict[str, Highlight]:
        return {name_of(was): now for was, now in self.highlights}


class _Transfer:
    def __init__(self, move: Move, old: Document) -> None:
        self._move, self._old, self._new = move, old, Document(move.text)
        self._written = set(move.written)
        self._about = f"About {version_name(move.renamed.old)}:"
        self._carried = [move.relinked(RECEIPT.sub("", line)).rstrip("\r\n") for line in old.lines]
        self._frame = [line.rstrip("\r\n") for line in self._new.lines]
        self._within: dict[int, list[list[str]]] = defaultdict(list)  # paragraphs, before a line
        self._between: dict[int, list[list[str]]] = defaultdict(list)  # whole parts, after those
        self._filled: set[str] = set()

    def lines(self) -> list[str]:
        old, new = self._old, self._new
        self._relabel_equations()
        at = new.blocks[0].start if new.blocks else len(new.lines)
        first = old.blocks[0].start if old.blocks else len(old.lines)
        self._within[at] += self._own_paragraphs(range(old.front_lines, first))
        for part in _parts(old):
            if target := self._target(part[0]):
                at = new.past_indented(target.end)
                self._fill(part, target, at)
            else:
                self._between[at] += self._without_a_place(part)
        start = new.front_lines if old.front_lines else 0
        lines = self._carried[: old.front_lines]
        for number in range(start, len(self._frame) + 1):
            for paragraph in (*self._within[number], *self._between[number]):
                lines += [*([""] if lines and lines[-1].strip() else []), *_trimmed(paragraph), ""]
            lines += self._frame[number : number + 1]
        return [line + old.newline for line in _trimmed(lines)]

    def _target(self, block: Block) -> Block | None:
        name = self._move.renamed(block.id)
        if block.level and (_PAGE_LINK in block.label or name != block.id):
            return self._same_heading(block)
        is_named_by_page = not block.is_planned and _PAGE_LINK in block.label
        return None if is_named_by_page or name in self._filled else self._new.find(name)

    def _same_heading(self, heading: Block) -> Block | None:
        """A section's heading has no name of its own, and is known by the step that follows."""
        step = next((s for s in self._old.steps if s.block.start > heading.start), None)
        moved = step and self._new.find(self._move.renamed(step.id))
        if not moved or self._is_own(heading.start):
            return None
        return next((b for b in self._new.blocks[::-1] if b.level and b.start < moved.start), None)

    def _fill(self, part: list[Block], target: Block, end: int) -> None:
        questions = (b for b in self._new.blocks if b.kind == "ask" and b.start > target.start)
        body_end = min(next((block.start for block in questions), end), end)
        for block in part:
            same = target if block is part[0] else self._target(block)
            self._filled.add(same.id if same else "")
            if block.kind == "ask":
                self._answer(block, same, end)
                continue
            if same:
                self._frame[same.start] = self._head(block, same)
            own = self._own_paragraphs(range(block.start + bool(same), block.end))
            if own and not same and block.id.startswith("survey.figure-"):  # another is shown
                self._within[body_end].append([block.indent + self._opening(block)])
            self._within[same.end if same else body_end] += own

    def _head(self, block: Block, same: Block) -> str:
        """A line that the reader reworded stays, behind ours if its number no longer holds."""
        line = self._frame[same.start]
        if self._is_own(block.start) and block.id == same.id:
            return self._carried[block.start]
        if self._is_own(block.start):
            line += f" ({self._about} {self._move.relinked(block.label)})"
        return ticked(line) if block.ticked else line

    def _answer(self, block: Block, same: Block | None, end: int) -> None:
        """It keeps the question that it answers."""
        if not self._has_work([block]):
            return
        name = same.id if same else self._move.renamed(block.id)
        head, *answer = self._carried[block.start : block.end]
        head = _with_name(head, name) if ANCHOR.search(head) else head
        if same:
            self._frame[same.start] = head
            self._within[same.end] += [answer] if _trimmed(answer) else []
        else:
            self._within[end].append([head, *answer])

    def _without_a_place(self, part: list[Block]) -> list[list[str]]:
        head, lines = part[0], self._carried[part[0].start : part[-1].end]
        if is_highlight(head):
            return [[self._highlight(head), *lines[1:]]]
        is_ours = not self._is_own(head.start) or bool(_OF_A_THING.match(head.id))
        if not is_ours or _LEFT_BEHIND.match(head.id):
            return [lines]
        if not self._has_work(part):
            return []
        if head.kind == "part" and not any(block.kind == "ask" for block in part):
            own = self._own_paragraphs(range(head.start + 1, part[-1].end))
            return [[self._opening(head)], *own]
        for block in part:
            line = lines[block.start - head.start]
            if block is head or ANCHOR.search(line):
                name = self._move.renamed.left_behind(block.id)
                lines[block.start - head.start] = _with_name(line, name, block.kind)
        opening = re.match(r"\s*(?:[-*+] \[.?\] |[-*+] |#+ )?", lines[0])
        cut = opening.end() if opening else 0
        return [[f"{lines[0][:cut]}{self._about} {lines[0][cut:]}", *lines[1:]]]

    def _opening(self, block: Block) -> str:
        """For the reader's lines under one of ours that is gone, or they would join an answer."""
        anchor = _anchor(self._move.renamed.left_behind(f"yours.{block.start}"))
        if not block.level and not _OF_A_THING.match(block.id):
            return anchor
        return f"{self._about} {self._move.relinked(block.label)} {anchor}"

    def _highlight(self, block: Block) -> str:
        line, old = self._carried[block.start], highlight_in(self._old, block)
        if old and (new := self._move.found_again(old)):
            return quotation_line(new, self._move.pdf)
        return re.sub(r"(?<=\(\[)p\. \d+(?=\])", rf"\g<0> of v{self._move.renamed.old}", line)

    def _relabel_equations(self) -> None:
        """One that has changed or gone must not be taken for whichever now has its number."""
        found = {was[:2]: now for was, now in self._move.equations}
        for number, typed in typed_equations(self._old):
            new = found.get(typed[:2])
            label = new.label if new else f"{typed.label} of v{self._move.renamed.old}"
            self._carried[number] = relabelled(self._carried[number], label, new and new.page)

    def _has_work(self, blocks: Iterable[Block]) -> bool:
        return any(
            block.ticked
            or (block.kind == "ask" and self._old.question(block).answer)
            or any(map(self._is_own, range(block.start, block.end)))
            for block in blocks
        )

    def _own_paragraphs(self, numbers: range) -> list[list[str]]:
        """Those in which the reader wrote any line. Fenced code is one."""

        def has_text(number: int) -> bool:
            is_literal = number in self._old.literal_lines
            return is_literal or bool(line_content(self._old.lines[number]).strip())

        runs = (list(run) for is_text, run in groupby(numbers, has_text) if is_text)
        return [[self._carried[n] for n in run] for run in runs if any(map(self._is_own, run))]

    def _is_own(self, number: int) -> bool:
        return is_own(self._old.lines[number], self._written)


def _parts(document: Document) -> list[list[Block]]:
    """Each block at the margin, with the indented ones below it. A question is its step's."""
    parts: list[list[Block]] = []
    for block in document.blocks:
        is_below = parts and block.kind != "step" and (block.indent or block.kind == "ask")
        if is_below:
            parts[-1].append(block)
        else:
            parts.append([block])
    return parts


def _anchor(name: str, kind: str = "part") -> str:
    return f"<!-- {kind}: {name.partition('~')[0]} -->"


def _with_name(line: str, name: str, kind: str = "ask") -> str:
    if not (anchor := ANCHOR.search(line)):
        return f"{line} {_anchor(name, kind)}"
    return line[: anchor.start(2)] + name.partition("~")[0] + line[anchor.end(2) :]


def _trimmed(lines: list[str]) -> list[str]:
    filled = [number for number, line in enumerate(lines) if line.strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else []
