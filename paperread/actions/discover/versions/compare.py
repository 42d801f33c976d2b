"""compare IDv5 IDv7: what changed between two versions of a paper, section by section."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paperread.actions.collect.add import with_title_page_read
from paperread.actions.collect.download import download_version
from paperread.actions.collect.obtain import obtain
from paperread.actions.discover.versions.change import VersionChange
from paperread.actions.discover.versions.differences import Differences, unread
from paperread.actions.discover.versions.doubts import WholeText, is_doubtful
from paperread.actions.results import Fields, Result
from paperread.actions.study.understanding.structure import Edition, edition_of
from paperread.errors import FileError, ServiceError, UsageError
from paperread.library import lookup
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.identifiers import Identifier, parse
from paperread.model.paper import Paper
from paperread.model.selection import Selection
from paperread.model.text import one_line, shorten
from paperread.notes.wording import section_name
from paperread.services.arxiv_files import NoPdfError

_QUOTED = 60  # characters
_FRONT = "Title and abstract"


@dataclass(frozen=True)
class ChangedSection(Result):
    title: str  # as the new version has it, if it does
    changes: list[VersionChange]

    def fields(self) -> Fields:
        return {"title": self.title, "changes": self.changes}


@dataclass(frozen=True)
class VersionComparison(Result):
    paper: Paper
    old: int
    new: int
    sections: list[ChangedSection]
    unread: list[str]  # what could not be compared, one line each

    @property
    def is_unchanged(self) -> bool:
        return not self.sections and not self.unread

    def fields(self) -> Fields:
        named = {"id": self.paper.id, "key": self.paper.key, "old": self.old, "new": self.new}
        found = {"sections": self.sections, "unread": self.unread}
        return named | {"unchanged": self.is_unchanged} | found


def versions_named(names: Sequence[str], selection: Selection) -> list[Identifier]:
    """Nothing, unless the names are all of one arXiv paper and any has a version."""
    named = [identifier for name in names if (identifier := parse(name))]
    is_one_paper = len(named) == len(names) > 1 and len({own.id for own in named}) == 1
    if not is_one_paper or not any(own.version for own in named):
        return []
    if selection != Selection():
        raise UsageError("Filters choose among papers, and not among versions. Leave them out.")
    return named


def check_options(form: str | None, results: bool, bib: Path | None) -> None:
    given = {"--results": results, "--bib": bib, f"--format {form}": form not in (None, "markdown")}
    if option := next(filter(given.get, given), None):
        raise UsageError(f"{option} is for comparing papers, and not versions. Leave it out.")


def compare_versions(library: Library, wanted: Sequence[Identifier]) -> VersionComparison:
    """From the earlier to the later, in whichever order they are named."""
    name, versions = wanted[0].id, sorted({own.version or 0 for own in wanted})
    if len(wanted) != 2 or len(versions) != 2 or not versions[0]:
        raise UsageError(f"Name two different versions of {name}, such as {name}v1 {name}v2.")
    paper = lookup.by_identifier(library, wanted[0]) or _obtained(library, name, versions[-1])
    paper = with_title_page_read(library, paper)
    for version in versions:
        _download(library, library.get(paper.id) or paper, Identifier(name, version))
    folder = library.folder(library.get(paper.id) or paper)
    # Read in one way, two versions cannot differ by how they were read.
    with_source = all(map(folder.source_of, versions))
    old, new = (readable_edition(library, folder, version, with_source) for version in versions)
    editions = zip(versions, (old, new), strict=True)
    gaps = [f"v{version}: {line}" for version, edition in editions for line in unread(edition)]
    sections, doubts = by_section(old, new)
    gaps += [_doubt(change, *versions) for change in doubts]
    return VersionComparison(folder.paper, versions[0], versions[1], sections, gaps)


def readable_edition(library: Library, folder: Folder, version: int, with_source: bool) -> Edition:
    edition = edition_of(library, folder, version, with_source)
    if not edition.transcript.words or not edition.content.passages:
        raise FileError(
            f"No text could be read from {folder.versions[version]}. If it is damaged, delete it "
            "and get it again.",
            folder.paper.id,
        )
    return edition


def by_section(old: Edition, new: Edition) -> tuple[list[ChangedSection], list[VersionChange]]:
    """The sure changes in the new version's order, and the doubtful ones.

    A section that is gone follows the one that it followed.
    """
    found = Differences(old, new)
    pairs = found.counterparts.pairs.get("section", {})
    groups: dict[tuple[int, int, str], list[VersionChange]] = defaultdict(list)
    old_text = WholeText(old.transcript, found.tokenize_old)
    new_text = WholeText(new.transcript, found.tokenize_new)
    doubts = []
    for change in found.changes():
        was = change.old.section if change.old else None
        now = change.new.section if change.new else None if was is None else pairs.get(was)
        if is_doubtful(change, old_text, new_text):
            doubts.append(change)
        elif now is not None:
            groups[now, -1, section_name(new.outline.sections[now])].append(change)
        elif was is None or change.new:
            groups[-1, -1, _FRONT if new.outline.sections else "The whole paper"].append(change)
        else:
            before = next((pairs[n] for n in reversed(range(was)) if n in pairs), -1)
            title = f"{section_name(old.outline.sections[was])} (in the old version)"
            groups[before, was, title].append(change)
    return [ChangedSection(place[-1], groups[place]) for place in sorted(groups)], doubts


def _doubt(change: VersionChange, old: int, new: int) -> str:
    version, side = next((v, s) for v, s in ((new, change.new), (old, change.old)) if s)
    words = next((own.new or own.old for own in change.stretches if own.differs), side.text)
    what = f"“{shorten(one_line(words), _QUOTED)}”" if words else side.name
    what += f" in {side.name}" if words and side.name else ""
    return f"v{version}, p. {side.page}: {what} may have moved, or only been read in another way."


def _obtained(library: Library, name: str, version: int) -> Paper:
    obtained = obtain(library, [Identifier(name, version)])
    if name not in obtained.papers:
        raise obtained.errors[0]
    return obtained.papers[name]


def _download(library: Library, paper: Paper, wanted: Identifier) -> None:
    try:
        download_version(library, paper, wanted)
    except NoPdfError as error:  # whose advice is for `fetch`
        raise ServiceError(
            error.cause, "Check that this version exists, or name another."
        ) from error
    except ServiceError as error:
        error.args = (f"{wanted} is not held. {error}",)
        raise
