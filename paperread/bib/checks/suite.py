"""Runs the checks, and works out the file as it would be once they have mended what they can."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from paperread.bib.checks import casing, characters, duplicates, structure
from paperread.bib.checks.findings import Finding, Subject
from paperread.bib.checks.records import Answers, against_records
from paperread.bib.editing import Edit, apply
from paperread.bib.identity import keys_of
from paperread.bib.reading import parse_bib
from paperread.errors import PaperreadError

OFFLINE: tuple[Callable[[Subject], Iterator[Finding]], ...] = (
    structure.encoding,
    structure.conflicts,
    structure.syntax,
    structure.comments,
    duplicates.keys,
    duplicates.same_papers,
    structure.missing_fields,
    characters.characters,
    casing.capitals,
    structure.private_fields,
    structure.uncited,
)
# Every name that a finding can have.
NAMES = (
    "encoding", "conflict", "syntax", "comment", "no-key", "duplicate-key", "same-paper",
    "missing-field", "characters", "capitals", "private", "uncited", "published", "withdrawn",
    "unknown-id", "wrong-title", "wrong-details",
)  # fmt: skip
_MOST_ROUNDS = 40


@dataclass(frozen=True)
class Mended:
    subject: Subject  # the file as it would be
    remaining: list[Finding]
    pieces: list[tuple[str, str]]  # the whole old and new text, in pairs of about one entry


def run(subject: Subject, answers: Answers | None, ignored: Collection[str]) -> list[Finding]:
    findings = [found for check in OFFLINE for found in check(subject)]
    if answers:
        findings += against_records(subject, answers)
    if subject.bib.conflict_lines:  # which side is right is for the user to say, before any mend
        findings = [found._replace(edits=()) for found in findings]
    return sorted((f for f in findings if f.check not in ignored), key=lambda found: found.line)


def mend(
    old: Subject, findings: list[Finding], answers: Answers | None, ignored: Collection[str]
) -> Mended:
    """Mend until nothing is left to mend, since one mend can uncover another."""
    subject = old
    starts = (entry.start for entry in old.bib.entries)
    old_cuts = cuts = [0, *(at for at in starts if at and old.text[at - 1] in "\r\n")]
    for _ in range(_MOST_ROUNDS):
        if not (edits := _compatible(findings)):
            break
        shifts = [0, *accumulate(len(edit.text) - edit.end + edit.start for edit in edits)]
        places = [edit.start for edit in edits]
        cuts = [cut + shifts[bisect_left(places, cut)] for cut in cuts]
        decoded = old.bib.decoded._replace(text=apply(subject.text, edits))
        subject = Subject(parse_bib(decoded), old.manuscript)
        findings = run(subject, answers, ignored)
    if lost := _keys(old) - _keys(subject):
        raise PaperreadError(
            f"Mending would lose the key {min(lost)}, so nothing was changed. Mend that entry "
            "yourself, then run this again."
        )
    pieces = zip(_cut(old.text, old_cuts), _cut(subject.text, cuts), strict=True)
    return Mended(subject, findings, list(pieces))


def _compatible(findings: Sequence[Finding]) -> list[Edit]:
    """Take each finding's edits whole or not at all. The rest wait for the next round."""
    taken: list[Edit] = []
    for found in findings:
        places = [bisect_left(taken, edit) for edit in found.edits]
        if not any(
            other.start <= edit.end and edit.start <= other.end
            for edit, at in zip(found.edits, places, strict=True)
            for other in taken[max(at - 1, 0) : at + 1]
        ):
            for edit in found.edits:
                taken.insert(bisect_left(taken, edit), edit)
    return taken


def _keys(subject: Subject) -> set[str]:
    return {key for entry in subject.whole for key in keys_of(entry)}


def _cut(text: str, cuts: list[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]
