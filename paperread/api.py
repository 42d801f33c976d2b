"""The Python API: a method for each command, with its arguments in order and options by name."""

import builtins
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, overload

from paperread.actions import Library, open_store
from paperread.actions.cite.bib_check import BibCheck, bib_check
from paperread.actions.cite.bib_sync import Synced, bib_sync
from paperread.actions.cite.cite import Citation, FiledCitation, cite, cite_in_file
from paperread.actions.cite.export import export
from paperread.actions.collect.add import AddedPaper, add
from paperread.actions.collect.fetch import FetchedPaper, fetch
from paperread.actions.collect.importing import Imported, import_references
from paperread.actions.collect.opening import paper_to_open
from paperread.actions.discover.compare import PaperComparison, compare
from paperread.actions.discover.related import Related, related
from paperread.actions.discover.search import search
from paperread.actions.discover.versions.compare import (
    VersionComparison,
    compare_versions,
    versions_named,
)
from paperread.actions.manage.doctor import Examination, doctor
from paperread.actions.manage.find import FoundPaper, find
from paperread.actions.manage.key import RekeyedPaper, rename_key
from paperread.actions.manage.listing import ListedPaper, list_papers
from paperread.actions.manage.mark import mark
from paperread.actions.manage.remove import Removed, remove
from paperread.actions.manage.show import ShownPaper, file_to_open, show, use
from paperread.actions.manage.tag import tag
from paperread.actions.results import Batch, HeldPaper, OfferedPaper
from paperread.actions.study.code.check import CodeCheck, check
from paperread.actions.study.code.reproduce import Prepared, reproduce
from paperread.actions.study.notes.plan import Planned, plan
from paperread.actions.study.notes.session import CurrentStep, ReadingSession
from paperread.actions.study.notes.status import PaperStatus, status
from paperread.actions.study.recall.digest import Digest, digest
from paperread.actions.study.recall.review import (
    MINUTES_A_DAY,
    DueCards,
    ExportedCards,
    due_cards,
    export_cards,
    rate,
)
from paperread.actions.study.understanding.correct import explain_or_correct
from paperread.actions.study.understanding.equation import EquationWalk, equation
from paperread.actions.study.understanding.explain import Explained
from paperread.actions.study.understanding.outline import PaperOutline, Reasons, outline, why
from paperread.actions.study.understanding.text import PaperText, text
from paperread.errors import FileError, UsageError, describe_os_error
from paperread.model.selection import Values, as_list, parse_selection
from paperread.model.watcher import Watcher as Watcher

File = str | os.PathLike[str]
Papers = str | Sequence[str]
_Item = TypeVar("_Item")


def open_library(path: File | None = None, watcher: Watcher | None = None) -> "PaperLibrary":
    """Open the library at `path`, or else the one that the command line uses."""
    return PaperLibrary(path, watcher)


class PaperLibrary:
    """It holds no open file and remembers nothing, so threads may share it for any time.

    Wherever a method takes a paper, give an id, a link, a key or words of the title. Leave it
    out to mean the current paper. `fetch`, `plan`, `read` and `session` also take a PDF or a
    folder, and add or fetch what is not held.
    """

    def __init__(self, path: File | None = None, watcher: Watcher | None = None) -> None:
        self._watcher = watcher
        self.path = open_store(_path(path)).home

    def fetch(
        self,
        *papers: Papers | File,
        from_: File | None = None,
        no_pdf: bool = False,
        refresh: bool = False,
        all: bool = False,
        pick: str | None = None,
        to: str | None = None,
    ) -> builtins.list[FetchedPaper]:
        with self._store() as library:
            lists = [Path(from_)] if from_ else []
            rows = None if pick is None else ",".join(_texts("pick", pick))
            return _whole(
                fetch(
                    library, _names(papers), lists, None, rows, not no_pdf, refresh, to, every=all
                )
            )

    def add(
        self,
        *files: File,
        title: str | None = None,
        author: Values = None,
        year: int | None = None,
        to: str | None = None,
    ) -> builtins.list[AddedPaper]:
        with self._store() as library:
            return _whole(
                add(library, [*map(Path, files)], title, _texts("author", author), year, to)
            )

    def import_(
        self, file: File, *, encoding: str | None = None, linked: File | None = None
    ) -> Imported:
        with self._store() as library:
            return import_references(
                library, Path(file), encoding, Path(linked) if linked else None
            )

    @overload
    def cite(
        self, *papers: Papers, format: str = ..., published: bool = ..., style: File | None = ...
    ) -> builtins.list[Citation]: ...

    @overload
    def cite(
        self, *papers: Papers, append: File, format: str = ..., published: bool = ...
    ) -> builtins.list[FiledCitation]: ...

    def cite(
        self,
        *papers: Papers,
        append: File | None = None,
        format: str = "bibtex",
        published: bool = False,
        style: File | None = None,
    ) -> builtins.list[Citation] | builtins.list[FiledCitation]:
        with self._store() as library:
            if append:
                return _whole(
                    cite_in_file(
                        library, _names(papers), Path(append), format, published, _path(style)
                    )
                )
            return _whole(cite(library, _names(papers), format, published, _path(style)))

    def export(self, file: File | None = None, **filters: Any) -> builtins.list[FiledCitation]:
        with self._store() as library:
            return export(library, parse_selection(**filters), _path(file))

    def bib_check(
        self,
        file: File | None = None,
        *,
        offline: bool = False,
        tex: File | None = None,
        ignore: Values = None,
        fix: bool = False,
    ) -> BibCheck:
        """`fix` mends without asking, and keeps a backup."""
        with self._store() as library:
            manuscripts, agrees = [Path(tex)] if tex else [], (lambda _: True) if fix else None
            ignored = _texts("ignore", ignore)
            return bib_check(library, _path(file), offline, manuscripts, ignored, agrees)

    def bib_sync(
        self, *documents: File, bib: File | None = None, published: bool = False
    ) -> Synced:
        with self._store() as library:
            return bib_sync(library, [*map(Path, documents)], _path(bib), published)

    def plan(
        self,
        paper: File | None = None,
        *,
        output: File | None = None,
        refresh: bool = False,
        latest: bool = False,
        survey: str | int | None = None,
        read: str | int | None = None,
        reproduce: str | int | None = None,
    ) -> Planned:
        with self._store() as library:
            times = {"survey": survey, "read": read, "reproduce": reproduce}
            return plan(library, _taken_in(library, paper), _path(output), refresh, latest, **times)

    def outline(self, paper: str | None = None) -> PaperOutline:
        with self._store() as library:
            return outline(library, paper)

    def why(self, text: str, *, paper: str | None = None) -> Reasons:
        """What `outline --why` gives."""
        with self._store() as library:
            return why(library, paper, text)

    def text(
        self, paper: str | None = None, *, section: str | None = None, table: str | None = None
    ) -> PaperText:
        with self._store() as library:
            return text(library, paper, section, table)

    def explain(
        self, *term: str, paper: str | None = None, is_: str | None = None, means: str | None = None
    ) -> Explained:
        """With `is_` or `means`, keep that of a symbol in the paper's notes."""
        with self._store() as library:
            return explain_or_correct(library, term, paper, is_, means)

    def read(self, paper: File | None = None, *, pass_: str | None = None) -> CurrentStep | None:
        """The next step. To go through the steps, take a `session`."""
        return self.session(paper, pass_=pass_).step

    def session(self, paper: File | None = None, *, pass_: str | None = None) -> ReadingSession:
        with self._store() as library:
            return ReadingSession(library, _taken_in(library, paper), pass_)

    def status(self, paper: str | None = None) -> PaperStatus:
        with self._store() as library:
            return status(library, paper)

    def equation(
        self,
        number: str | int | None = None,
        *,
        paper: str | None = None,
        latex: str | None = None,
        let: Values = None,
        part: int | None = None,
        is_: Values = None,
        plot: str | None = None,
    ) -> EquationWalk:
        with self._store() as library:
            printed = None if number is None else str(number)
            inputs, kinds = _texts("let", let), _texts("is_", is_)
            return equation(library, printed, paper, latex, inputs, part, kinds, plot)

    def reproduce(
        self,
        paper: str | None = None,
        *,
        dir: File | None = None,
        notebook: bool = False,
        hint: bool = False,
        step: str | None = None,
        solution: bool = False,
    ) -> Prepared:
        with self._store() as library:
            return reproduce(library, paper, _path(dir), notebook, hint, step, solution)

    def check(
        self,
        paper: str | None = None,
        *,
        dir: File | None = None,
        timeout: float = 10,
        kit: bool = False,
        trust_kit: bool = False,
    ) -> CodeCheck:
        with self._store() as library:
            return check(library, paper, _path(dir), timeout, kit, lambda _: trust_kit)

    def digest(self, *papers: Papers, **filters: Any) -> builtins.list[Digest]:
        with self._store() as library:
            return digest(library, _names(papers), parse_selection(**filters))

    @overload
    def review(self, *, minutes: int = ...) -> DueCards: ...

    @overload
    def review(self, *, export: File) -> ExportedCards: ...

    def review(
        self, *, minutes: int = MINUTES_A_DAY, export: File | None = None
    ) -> DueCards | ExportedCards:
        """Today's cards. Nothing is asked: give each its answer with `rate`."""
        with self._store() as library:
            return export_cards(library, Path(export)) if export else due_cards(library, minutes)

    def rate(self, card_id: str, rating: str) -> None:
        with self._store() as library:
            rate(library, card_id, rating)

    def compare(self, *papers: Papers, **filters: Any) -> PaperComparison | VersionComparison:
        """Two versions of one paper give what changed between them."""
        with self._store() as library:
            names, selection = _names(papers), parse_selection(**filters)
            if versions := versions_named(names, selection):
                return compare_versions(library, versions)
            return compare(library, names, selection)

    def mark(self, *words: str) -> builtins.list[ListedPaper]:
        with self._store() as library:
            return mark(library, words)

    def search(
        self,
        *words: str,
        category: Values = None,
        author: Values = None,
        since: str | None = None,
        sort: str = "relevance",
        limit: int = 10,
    ) -> builtins.list[OfferedPaper]:
        with self._store() as library:
            categories, authors = _texts("category", category), _texts("author", author)
            return search(library, " ".join(words), categories, authors, since, sort, limit)

    def related(
        self, paper: str | None = None, *, limit: int = 5, refresh: bool = False
    ) -> Related:
        with self._store() as library:
            return related(library, paper, limit, refresh)

    def list(self, **filters: Any) -> builtins.list[ListedPaper]:
        with self._store() as library:
            return list_papers(library, parse_selection(**filters))

    def find(
        self, *words: str, paper: str | None = None, sort: str | None = None, **filters: Any
    ) -> builtins.list[FoundPaper]:
        with self._store() as library:
            return find(library, " ".join(words), parse_selection(**filters), paper, sort)

    def show(self, paper: str | None = None) -> ShownPaper:
        with self._store() as library:
            return show(library, paper)

    def use(self, paper: str | None = None) -> HeldPaper:
        with self._store() as library:
            return use(library, paper)

    def open(self, paper: str | None = None, *, notes: bool = False) -> Path:
        """The file that the command would open. No program is started."""
        with self._store() as library:
            return file_to_open(library, paper, notes)

    def tag(
        self, *words: str, paper: Values = None, remove: Values = None
    ) -> HeldPaper | builtins.list[HeldPaper]:
        with self._store() as library:
            return tag(library, words, _texts("paper", paper), _texts("remove", remove))

    def key(self, paper: str, new: str) -> RekeyedPaper:
        with self._store() as library:
            return rename_key(library, paper, new)

    def remove(self, paper: str | None = None) -> Removed:
        """Move the paper to the trash, without asking."""
        with self._store() as library:
            return remove(library, paper)

    def doctor(self) -> Examination:
        with self._store() as library:
            return doctor(library)

    @contextmanager
    def _store(self) -> Iterator[Library]:
        try:
            yield open_store(self.path, self._watcher)
        except OSError as error:
            raise FileError(describe_os_error(error)) from error


def _path(file: File | None) -> Path | None:
    return None if file is None else Path(file)


def _taken_in(library: Library, paper: File | None) -> str | None:
    return None if paper is None else paper_to_open(library, _texts("paper", paper)).id


def _names(papers: Sequence[Papers | File]) -> list[str]:
    return [name for given in papers for name in _texts("papers", given)]


def _texts(argument: str, given: object) -> list[str]:
    """The command line has only text to give, but a program may give anything."""
    if given is None or isinstance(given, str):
        return as_list(given)
    if isinstance(given, os.PathLike):
        return [str(Path(given).expanduser().absolute())]  # which no key or title is
    if isinstance(given, Iterable):
        return [text for one in given for text in _texts(argument, one)]
    raise UsageError(f"{argument} takes text, not {given!r}.")


def _whole(batch: Batch[_Item]) -> list[_Item]:
    batch.raise_errors()
    return list(batch)
