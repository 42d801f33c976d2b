"""Adds to someone's notes the parts of new ones that they lack."""

import re
from itertools import zip_longest

from paperread.model.text import words
from paperread.notes.authorship import fingerprint
from paperread.notes.document import ANCHOR, CHECKBOX, Block, Document
from paperread.notes.editing import insert_into

# What could not be read or found is no longer worth saying once it can be.
_PASSING = re.compile(r"notice\.|.*\.missing$")
# These name what new notes do not set out, which older ones may well have a step for.
_ONLY_NAMES = re.compile(r".*\.listed$|read\.left-out$")
_SET_OUT = re.compile(r"read\.(?:equation|figure|table|algorithm)-")
# These stand in for the paper's own steps while it cannot be read.
_STAND_INS = ("read.text", "read.figures", "read.equations", "reproduce.equations")


def merge(old: Document, new: Document, written: set[str], only: str = "") -> tuple[list[str], int]:
    """Return the merged lines and the number of parts added, whose anchors begin with `only`.

    Lines are only added, except that a notice or a stand-in step which no longer holds is dropped
    if its lines are all among those `written` by the template.
    """
    held = _counterparts(old, new)
    is_fuller = _sets_out_more(old, new)
    additions: dict[int, list[str]] = {}
    added = 0
    previous: Block | None = None
    at: int | None = _first_place(old, new, held)
    for block, following in zip_longest(new.blocks, new.blocks[1:]):
        if block.id in held:
            previous = held[block.id]
            at = None
            continue
        if not block.id.startswith(only) or (only and previous is None):
            continue
        if is_fuller and _ONLY_NAMES.match(block.id):
            continue
        leads_held_step = following and following.kind == "step" and following.id in held
        if block.level and not block.is_planned and leads_held_step:  # it was reworded
            continue
        if at is None or (previous and not block.indent):
            at = max(at or 0, _place_after(old, previous, block))
        additions.setdefault(at, []).extend(
            line.rstrip("\r\n") for line in new.lines[block.start : block.end]
        )
        added += 1
    dropped = set() if only else _stale_lines(old, new, written)
    lines: list[str] = []
    for number in range(len(old.lines) + 1):
        if number in additions:
            paragraph = "\n".join(additions[number]).rstrip().split("\n")
            gap = [""] if number < len(old.lines) else []
            lines = insert_into(lines, len(lines), paragraph + gap, old.newline)
        if number < len(old.lines) and number not in dropped:
            lines.append(old.lines[number])
    return lines, added


def _sets_out_more(old: Document, new: Document) -> bool:
    return any(_SET_OUT.match(step.id) and not new.find(step.id) for step in old.steps)


def _counterparts(old: Document, new: Document) -> dict[str, Block]:
    """Map each new block to the old one with its anchor or, if that is gone, with its words."""
    by_id = {block.id: block for block in old.blocks}
    held = {block.id: by_id[block.id] for block in new.blocks if block.id in by_id}
    # Notes of earlier releases have an anchor on every heading.
    headings = {block.start for block in old.blocks if block.level and block.id not in held}
    bare: dict[str, list[int]] = {}
    for number, line in enumerate(old.lines):
        is_free = not ANCHOR.search(line) or number in headings
        if is_free and (gist := _gist(line)):
            bare.setdefault(gist, []).append(number)
    starts = [*(block.start for block in old.blocks), len(old.lines)]
    after = -1
    for block in new.blocks:
        candidates = bare.get(_gist(new.lines[block.start]), [])
        if block.id in held:
            after = held[block.id].start
        elif (found := next((n for n in candidates if n > after), None)) is not None:
            candidates.remove(after := found)
            end = next(start for start in starts if start > found)
            held[block.id] = Block(block.kind, block.id, block.label, found, end, block.indent)
    return held


def _gist(line: str) -> str:
    line = re.sub(r"<!--.*?-->|\]\([^()]*\)|\(\d+ min\)", "", line)
    return " ".join(words(line[box.end() :] if (box := CHECKBOX.match(line)) else line))


def _first_place(old: Document, new: Document, held: dict[str, Block]) -> int:
    """What comes before every held block goes before the first of them, or else at the end."""
    first = next((held[block.id] for block in new.blocks if block.id in held), None)
    return first.start if first else len(old.lines)


def _place_after(old: Document, previous: Block | None, block: Block) -> int:
    """Go past all that belongs to the step before, so that no answer is parted from its step."""
    at = previous.end if previous else 0
    return at if block.indent else old.past_indented(at)


def _stale_lines(old: Document, new: Document, written: set[str]) -> set[int]:
    stale: set[int] = set()
    for block in old.blocks:
        still_holds = block.id == "notice.too-long" and _sets_out_more(old, new)
        passed = _PASSING.match(block.id) and not new.find(block.id) and not still_holds
        if passed and fingerprint(old.lines[block.start]) in written:
            blank = block.start + 1 < block.end and not old.lines[block.start + 1].strip()
            stale.update(range(block.start, block.start + 1 + blank))
    for step in old.steps:
        numbers = range(step.block.start, step.end)
        untouched = all(fingerprint(old.lines[number]) in written for number in numbers)
        if step.id in _STAND_INS and not new.find(step.id) and untouched and not step.done:
            stale.update(numbers)
    return stale
