"""The names of a paper's folder and of the files in it."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from paperread.disk import files
from paperread.disk.editors import is_there
from paperread.errors import MissingFileError, Remedy
from paperread.library import FINGERPRINTS, NOTES, PDF
from paperread.library.vault import Vault, VaultNote
from paperread.model.paper import Paper

SOURCE_ENDINGS = (".tar.gz", ".tex.gz", ".tar", ".tex")

_DIGITS_IN_NAME = 8
_PLAIN = re.compile(r"(?:[a-z-]+/[0-9]{7}|[a-z0-9][a-z0-9.-]{0,78}[a-z0-9])")
_VERSION = re.compile(r"paper-v([0-9]{1,4})\.pdf")
_DEVICES = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?")


def folder_name(paper_id: str) -> str:
    """Return a name that is valid on Linux, macOS and Windows, and that no other id gets."""
    if _PLAIN.fullmatch(paper_id) and not _DEVICES.fullmatch(paper_id):
        return paper_id.replace("/", "_")
    digest = hashlib.sha256(paper_id.encode("utf-8", "replace")).hexdigest()[:8]
    stem = re.sub(r"[^a-z0-9.-]+", "_", paper_id.lower())[:60].strip("._-")
    return f"{'x' if _DEVICES.fullmatch(stem) or not stem else ''}{stem}_{digest}"


def copy_name(digest: str) -> str:
    """The name under which a further PDF is kept in its paper's folder."""
    return f"copy-{digest[:_DIGITS_IN_NAME]}.pdf"


@dataclass(frozen=True)
class Folder:
    """A held paper's files. A path is given whether or not the file exists, unless it says so."""

    path: Path
    paper: Paper
    vault: Vault = field(compare=False, repr=False)

    @property
    def home(self) -> Path:
        """The library."""
        return self.path.parents[1]

    @property
    def pdf(self) -> Path:
        """The PDF that notes and outlines are made from."""
        return self.path / PDF

    @property
    def has_pdf(self) -> bool:
        return self.holds(self.pdf)

    @property
    def pdfs(self) -> list[Path]:
        """`pdf` and the copies beside it, as far as they are held."""
        return list(filter(self.holds, [self.pdf, *sorted(self.path.glob(copy_name("*")))]))

    def pdf_of(self, version: int | None) -> Path:
        """Where a version is kept while another one is `pdf`."""
        return self.path / f"paper-v{version or 0}.pdf"

    @property
    def versions(self) -> dict[int, Path]:
        """The PDF of each version that is held, 0 standing for one whose version is not known."""
        named = ((_VERSION.fullmatch(path.name), path) for path in self.path.glob("paper-v*.pdf"))
        beside = {int(name[1]): path for name, path in named if name and self.holds(path)}
        return beside | ({self.paper.pdf_version or 0: self.pdf} if self.has_pdf else {})

    @property
    def unfinished_move(self) -> Path:
        """It exists while the notes are on their way to another version."""
        return self.path / "moving.json"

    @property
    def held_pdf(self) -> Path | None:
        """The reader's own copy, or the PDF of the record's version, or else any that is held."""
        is_own = self.paper.pdf_sha256 and self.paper.pdf_version is None
        differs = self.paper.version != self.paper.pdf_version and not is_own
        paths = [self.pdf_of(self.paper.version), self.pdf] if differs else [self.pdf]
        return next((path for path in paths if self.holds(path)), None)

    @property
    def pdf_to_read(self) -> Path | None:
        """The one whose pages the notes name, although a newer one may be held."""
        return self.pdf if self.has_pdf else self.held_pdf

    @property
    def pdf_remedy(self) -> Remedy:
        if self.paper.arxiv_id:
            return Remedy("Get it", "fetch", self.paper.arxiv_id)
        return Remedy("Get it", "add", "FILE.pdf", to=self.paper.key)

    def missing_pdf(self) -> MissingFileError:
        return MissingFileError("The PDF is not in the library.", self.paper.id, self.pdf_remedy)

    def source_stem(self, version: int | None) -> Path:
        return self.path / (f"source-v{version}" if version else "source")

    def source_of(self, version: int | None) -> Path | None:
        paths = (Path(f"{self.source_stem(version)}{ending}") for ending in SOURCE_ENDINGS)
        return next((path for path in paths if self.holds(path)), None)

    @property
    def held_source(self) -> Path | None:
        """The LaTeX source that belongs to `pdf`."""
        return self.source_of(self.paper.pdf_version)

    @property
    def notes(self) -> Path:
        """notes.md, unless the paper's only notes were written elsewhere."""
        own = self.path / NOTES
        if own.exists():
            return own
        stored = self._stored_notes
        in_vault = [note.path for note in self.vault.notes_of(self.paper)]
        # In the vault, the name that they had may since have gone to another note.
        is_outside = stored and stored.exists() and not self.vault.holds(stored)
        if in_vault and stored not in in_vault and not is_outside:
            return in_vault[0]
        if not stored:
            return own
        # A whole path that is gone may have moved along with the library.
        home = self.home
        ends = (Path(*stored.parts[start:]) for start in range(1, len(stored.parts)))
        moved = (
            root / end
            for end in ends
            for root in (home, home.parent)
            if root is home or end.parent.name
        )
        if is_there(stored):
            return stored
        return next((path for path in moved if os.path.isfile(path)), own)  # noqa: PTH113

    def stored_form(self, path: Path) -> str:
        """Write a path for the record: from this folder if it is in the library, else whole."""
        is_inside = path.is_relative_to(self.home)
        return Path(os.path.relpath(path, self.path)).as_posix() if is_inside else str(path)

    @property
    def held_notes(self) -> Path | None:
        """An editor may have moved them away for an instant, if there have ever been any."""
        if (notes := self.notes).is_file():
            return notes
        return notes if (self.path / FINGERPRINTS).exists() and is_there(notes) else None

    @property
    def vault_note(self) -> VaultNote | None:
        """The paper's notes, if they are in the vault."""
        return next((n for n in self.vault.notes_of(self.paper) if n.path == self.notes), None)

    @property
    def other_notes(self) -> list[Path]:
        """The files that are notes on this paper too, and are not read."""
        in_vault = [note.path for note in self.vault.notes_of(self.paper)]
        stored = self._stored_notes
        is_other = stored and os.path.isfile(stored) and not self.vault.holds(stored)  # noqa: PTH113
        paths = [stored, *in_vault] if stored and is_other else in_vault
        return [path for path in paths if os.path.realpath(path) != os.path.realpath(self.notes)]

    @property
    def problem_of_notes(self) -> str | None:
        """Says so if there are two files of notes, or if the one that was elsewhere is gone."""
        if others := self.other_notes:
            return f"{others[0]} is not read while there is {self.notes}. Merge the two."
        if self.paper.notes_file and not self.held_notes:
            place = self.vault.root or self.path / NOTES
            return (
                f"The notes of {self.paper.key} were at {self._stored_notes}. Put them back, or "
                f"move them to {place}."
            )
        return None

    @property
    def _stored_notes(self) -> Path | None:
        file = self.paper.notes_file
        return Path(os.path.normpath(self.path / file)) if file else None

    @property
    def figures(self) -> Path:
        return self.path / "figures"

    def holds(self, path: Path) -> bool:
        """Neither an empty file, which a crash can leave, nor a link out of the library counts."""
        has_content = path.is_file() and path.stat().st_size > 0
        return has_content and (not path.is_symlink() or files.is_inside(self.home, path))
