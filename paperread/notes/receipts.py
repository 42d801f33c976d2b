"""The lines by which a notes file says which of paperread's changes it has received.

There is one for each machine, after the plan. An editor that saves an old buffer saves its old
receipts too, and a save that is cut short has none. That tells an answer which a save dropped from
one which the reader deleted.
"""

from itertools import zip_longest

from paperread.notes.document import RECEIPT, Document
from paperread.notes.editing import insert_into
from paperread.notes.highlights import HEADING

Receipts = dict[str, int]  # by machine, the time of its last change in milliseconds

# It stands for every machine that has no receipt: 0, or when these notes replaced earlier ones.
START = "start"


def receipts_in(document: Document) -> Receipts:
    """A merge may have left several for a machine. The latest counts."""
    found = RECEIPT.findall("".join(document.lines))
    return dict(sorted((machine, int(time)) for machine, time in found))


def receipt_of(receipts: Receipts, machine: str) -> int:
    return receipts.get(machine, receipts.get(START, 0))


def with_receipts(document: Document, receipts: Receipts) -> list[str]:
    """Return the lines with just these receipts, all where the first one stood.

    Git sees no conflict between changes that an unchanged line parts. So they stand a blank line
    apart, and the first is that of the start, which never changes.
    """
    lines: list[str] = []
    places: list[int] = []
    for line, following in zip_longest(document.lines, document.lines[1:], fillvalue=""):
        if (rest := RECEIPT.sub("", line)) == line or rest.strip():
            lines.append(rest)
            continue
        if lines and not lines[-1].strip():  # one blank line is left in its place
            lines.pop()
        places.append(len(lines))
        lines += [rest] if following.strip() else []
    at = places[0] if places else _first_place(Document("".join(lines)))
    return insert_into(lines, at, _paragraphs(receipts, {}), document.newline)


def with_more_receipts(document: Document, receipts: Receipts) -> list[str]:
    """The same, but no line changes: the later receipts are added below the earlier ones."""
    places = [number + 1 for number, line in enumerate(document.lines) if RECEIPT.search(line)]
    at = places[-1] if places else _first_place(document)
    later = _paragraphs(receipts, receipts_in(document))
    return insert_into(document.lines, at, later, document.newline) if later else document.lines


def _first_place(document: Document) -> int:
    """After the plan, and out of the way of the highlights, which grow at their end."""
    heading = document.find(HEADING)
    return heading.start if heading else len(document.lines)


def _paragraphs(receipts: Receipts, held: Receipts) -> list[str]:
    ordered = {START: 0} | dict(sorted(receipts.items()))
    new = (f"{machine}.{time}" for machine, time in ordered.items() if held.get(machine) != time)
    return [line for receipt in new for line in ("", f"<!-- part: saved.{receipt} -->")][1:]
