"""bib check: checks a .bib file, by itself and against the services, and mends it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from paperread.actions.cite.bib_lookup import NotChecked, look_up
from paperread.actions.results import Fields, Result
from paperread.bib.checks import suite
from paperread.bib.checks.findings import Finding as Finding
from paperread.bib.checks.findings import Subject
from paperread.bib.manuscripts import read_manuscript
from paperread.bib.reading import read_bib
from paperread.bib.rewriting import diff, rewrite
from paperread.errors import FileError, PaperreadError, Remedy, UsageError
from paperread.library.store import Library
from paperread.model.selection import Values, split_values


@dataclass(frozen=True)
class Proposal:
    """A change to a .bib file that waits for the user's yes."""

    file: Path
    diff: Iterable[str]
    entries: int  # how many would change


@dataclass(frozen=True)
class BibCheck(Result):
    file: Path
    entries: int
    offline: bool
    findings: list[Finding]
    not_checked: list[NotChecked]
    fixed: list[Finding] = field(default_factory=list)
    backup: Path | None = None

    @property
    def is_incomplete(self) -> bool:
        return any(group.failed for group in self.not_checked)

    def fields(self) -> Fields:
        return {
            "file": self.file.absolute(),
            "entries": self.entries,
            "offline": self.offline,
            "findings": [_finding_fields(found) for found in self.findings],
            "not_checked": [group._asdict() for group in self.not_checked],
            "fixed": [_finding_fields(found) for found in self.fixed],
            "backup": self.backup and self.backup.absolute(),
        }


def bib_check(
    library: Library,
    file: Path | None = None,
    offline: bool = False,
    tex: Sequence[Path] = (),
    ignore: Values = None,
    fix: Callable[[Proposal], bool] | None = None,
) -> BibCheck:
    """If `fix` is given and agrees to the proposal, what is safe is mended, behind a backup."""
    ignored = set(split_values(ignore))
    if unknown := ignored.difference(suite.NAMES):
        raise UsageError(
            f"There is no check {min(unknown)!r}. Choose from {', '.join(suite.NAMES)}."
        )
    manuscript = read_manuscript([path.expanduser() for path in tex]) if tex else None
    named = (bib for bib in manuscript.bibs if bib.is_file()) if manuscript else iter(())
    file = file.expanduser() if file else next(named, None) or library.config.bib
    if not file.exists():
        near = min(file.parent.glob("*.bib"), default=Path("FILE.bib"))
        raise FileError(f"There is no {file}.", remedy=Remedy("Name one", "bib_check", str(near)))
    subject = Subject(read_bib(file), manuscript)
    if manuscript and manuscript.missing_files:
        for line in (*manuscript.missing_files, "So no entry is reported as never cited."):
            library.warn(line)
    offline = offline or library.settings.is_offline
    answers, not_checked = (None, []) if offline else look_up(library, subject)
    findings = suite.run(subject, answers, ignored)
    result = BibCheck(file, len(subject.bib.entries), offline, findings, not_checked)
    if not fix or not (fixable := [found for found in findings if found.edits]):
        return result
    mended = suite.mend(subject, findings, answers, ignored)
    changed = sum(old != new for old, new in mended.pieces)
    if not fix(Proposal(file, diff(file, mended.pieces), changed)):
        raise PaperreadError("Nothing was changed. Answer y to mend it.")
    backup = rewrite(file, subject.bib.decoded, mended.subject.text, library.waiting)
    return replace(result, findings=mended.remaining, fixed=fixable, backup=backup)


def _finding_fields(found: Finding) -> Fields:
    return {
        "check": found.check,
        "line": found.line,
        "key": found.key or None,
        "message": found.message,
        "fixable": bool(found.edits),
    }
