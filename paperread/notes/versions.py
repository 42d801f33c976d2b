"""Joins two versions of a notes file, such as a sync tool leaves.

A line is known by its whole paragraph and the part that it stands in, so two answers are never
shuffled together. One that only one version has is new, unless the journals show that the other had
it too: then it was deleted there.
"""

import hashlib
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

from paperread.notes.document import CHECKBOX, Document, line_content
from paperread.notes.editing import ticked

_KEY_BYTES = 6
_TICK = "x"  # a key with this ending says that its line's box is ticked


class _Line(NamedTuple):
    number: int
    key: str
    head: int  # the number of the line that opens its part
    is_ticked: bool


def keys_of(document: Document) -> set[str]:
    """A key for each line that is not blank, and one more for each tick."""
    lines = _lines(document)
    return {line.key for line in lines} | {line.key + _TICK for line in lines if line.is_ticked}


@dataclass(frozen=True)
class OtherVersion:
    text: str
    deleted_here: tuple[str, ...]  # keys that it has
    deleted_there: tuple[str, ...]  # keys that it lacks

    def apply(self, document: Document) -> list[str]:
        other, gone_here, gone_there = (
            Document(self.text),
            set(self.deleted_here),
            set(self.deleted_there),
        )
        ours, theirs = _lines(document), _lines(other)
        lines = [_ended(line, document.newline) for line in document.lines]
        held, other_keys = {line.key: line for line in ours}, {line.key for line in theirs}
        for line in ours:
            if line.key in other_keys and line.key + _TICK in gone_there:
                lines[line.number] = ticked(lines[line.number], " ")
        additions: dict[int, list[str]] = defaultdict(list)
        wanted, at = _kept(theirs, held.keys(), gone_here), 0
        for line in theirs:
            if twin := held.get(line.key):
                at = _end_of_own_lines(ours, twin, other_keys)
                if line.is_ticked and not twin.is_ticked and line.key + _TICK not in gone_here:
                    lines[twin.number] = ticked(lines[twin.number])
            elif line.number in wanted:
                has_gap = line.number and not line_content(other.lines[line.number - 1]).strip()
                additions[at] += [document.newline] if has_gap else []
                additions[at].append(_ended(other.lines[line.number], document.newline))
        kept = _kept(ours, other_keys, gone_there)
        for line in ours:
            if line.key not in other_keys and line.number not in kept:
                _blank_out(lines, line.number)
        for at, added in additions.items():
            if next(filter(None, lines[at:]), "").strip():
                added.append(document.newline)  # or two paragraphs would become one
        return [new for n, line in enumerate([*lines, ""]) for new in (*additions[n], line) if new]


def _lines(document: Document) -> list[_Line]:
    ids, seen = {block.start: block.id for block in document.blocks}, Counter[str]()
    found: list[_Line] = []
    head = -1
    for paragraph in _paragraphs(document):
        head = next((number for number in paragraph if number in ids), head)
        boxes = {number: CHECKBOX.match(text) for number, text in paragraph.items()}
        texts = (text[box.end() :] if (box := boxes[n]) else text for n, text in paragraph.items())
        seen[whole := "\n".join([ids.get(head, ""), *texts])] += 1
        name = f"{seen[whole]} {whole}".encode("utf-8", "replace")
        key = hashlib.blake2b(name, digest_size=_KEY_BYTES).hexdigest()
        for place, (number, box) in enumerate(boxes.items()):
            found.append(_Line(number, f"{key}.{place}", head, bool(box and box[2].strip())))
    return found


def _paragraphs(document: Document) -> Iterator[dict[int, str]]:
    """Their lines, by number. Fenced code is one, and so is the line that opens a part."""
    heads, is_fenced = {block.start for block in document.blocks}, False
    paragraph: dict[int, str] = {}
    for number, raw in enumerate(document.lines):
        text = line_content(raw).strip()
        is_fenced = number not in heads and is_fenced != text.startswith(("```", "~~~"))
        if paragraph and ({number, number - 1} & heads or not (text or is_fenced)):
            yield paragraph
            paragraph = {}
        if text:
            paragraph[number] = text
    if paragraph:
        yield paragraph


def _kept(lines: list[_Line], common: Set[str], deleted: Set[str]) -> set[int]:
    """The numbers of one version's new lines, and of the lines that open their parts."""
    new = [line for line in lines if line.key not in common and line.key not in deleted]
    return {number for line in new for number in (line.number, line.head)}


def _end_of_own_lines(ours: list[_Line], common: _Line, other_keys: Set[str]) -> int:
    """Past a line that both have, and past what only we have after it in its part."""
    index = bisect(ours, common)
    while index < len(ours) and ours[index].head == common.head:
        if ours[index].key in other_keys:
            break
        index += 1
    return ours[index - 1].number + 1


def _blank_out(lines: list[str], number: int) -> None:
    """Take out a line, and the gap after it if there is one before it too."""
    before = next((line for line in reversed(lines[:number]) if line), "")
    if not before.strip() and number + 1 < len(lines) and not lines[number + 1].strip():
        lines[number + 1] = ""
    lines[number] = ""


def _ended(line: str, newline: str) -> str:
    return line.rstrip("\r\n") + newline
