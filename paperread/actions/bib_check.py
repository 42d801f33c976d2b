"""Checks a .bib file, by itself and against the services."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from paperread.actions.watcher import Watcher
from paperread.bib.checks import running
from paperread.bib.checks.findings import Finding, Subject
from paperread.bib.checks.records import Answers
from paperread.bib.reading import read_bib
from paperread.errors import PaperreadError, UsageError

if TYPE_CHECKING:
    from paperread.actions.bib_lookup import NotChecked
    from paperread.library.store import Library


@dataclass
class Checked:
    path: Path
    subject: Subject
    ignored: set[str]
    answers: Answers | None = None
    findings: list[Finding] = field(default_factory=list)
    not_checked: "list[NotChecked]" = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def mended(self) -> running.Mended:
        """Work out the mended file. Nothing is written, and no service is asked again."""
        return running.mend(self.subject, self.findings, self.answers, self.ignored)


def check_file(
    library: "Callable[[], Library]",
    path: Path | None,
    documents: list[Path],
    ignored: set[str],
    offline: bool,
    watcher: Watcher,
) -> Checked:
    """The library is opened only for its settings, and only if they are needed."""
    if unknown := ignored.difference(running.NAMES):
        raise UsageError(
            f"There is no check {min(unknown)!r}. Choose from {', '.join(running.NAMES)}."
        )
    document = None
    if documents:
        from paperread.bib.documents import read_documents

        document = read_documents(documents)
        path = path or next((bib for bib in document.bibs if bib.is_file()), None)
    if not (path := path or library().config.bib).exists():
        near = sorted(path.parent.glob("*.bib"))[:1] or [Path("FILE.bib")]
        raise PaperreadError(f"There is no {path}. Name the file: paperread bib check {near[0]}")
    result = Checked(path, Subject(read_bib(path), document), ignored)
    if document and document.missing_files:
        result.warnings = [*document.missing_files, "So no entry is reported as never cited."]
    if not offline:
        from paperread.actions.bib_lookup import look_up

        result.answers, result.not_checked = look_up(library().settings, result.subject, watcher)
    result.findings = running.run(result.subject, result.answers, ignored)
    return result
