"""What use cases return. A result's `to_dict()` is exactly what `--json` prints."""

import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, is_dataclass
from typing import Any, Generic, TypeVar

from paperread.errors import PaperreadError, PartlyDoneError
from paperread.library.folders import Folder
from paperread.library.lookup import held_copy
from paperread.library.store import Library
from paperread.model.paper import Paper

Fields = dict[str, Any]


class Result:
    def fields(self) -> Fields:
        """The fields of the contract, which may still hold paths, tuples and dataclasses."""
        raise NotImplementedError

    def to_dict(self) -> Fields:
        """The result as plain JSON data."""
        plain: Fields = json.loads(json.dumps(self, default=jsonable))
        return plain


def jsonable(value: Any) -> object:
    """The `default` with which `json.dumps` writes results."""
    if isinstance(value, Result):
        return value.fields()
    return asdict(value) if is_dataclass(type(value)) else os.fspath(value)


_Item = TypeVar("_Item")


class Batch(list[_Item], Generic[_Item]):
    """The results for several papers. Those that failed are in `errors`."""

    def __init__(self, items: Iterable[_Item] = (), errors: Iterable[PaperreadError] = ()) -> None:
        super().__init__(items)
        self.errors = list(errors)

    def raise_errors(self) -> None:
        if len(self.errors) == 1 and not self:
            raise self.errors[0]
        if self.errors:
            raise PartlyDoneError(self.errors, self)


@dataclass(frozen=True)
class HeldPaper(Result):
    """A paper of the library, with its files."""

    folder: Folder

    @property
    def paper(self) -> Paper:
        return self.folder.paper

    def fields(self) -> Fields:
        return _paper_fields(self.paper, self.folder)


@dataclass(frozen=True)
class OfferedPaper(Result):
    """A paper that a service named, with its folder if the library holds it."""

    paper: Paper
    folder: Folder | None

    def fields(self) -> Fields:
        held = self.folder.paper if self.folder else None
        own = {"key": held.key, "tags": held.tags} if held else {}
        marks = {"id": self.paper.id or None, "held": held is not None}
        return _paper_fields(self.paper, self.folder) | own | marks


def folder_of_copy(library: Library, paper: Paper) -> Folder | None:
    return library.folder(held) if (held := held_copy(library, paper)) else None


def _paper_fields(paper: Paper, folder: Folder | None) -> Fields:
    return {
        "id": paper.id,
        "version": paper.version,
        "key": paper.key or None,
        "title": paper.title,
        "authors": paper.authors,
        "abstract": paper.abstract,
        "year": paper.year,
        "categories": paper.categories,
        "doi": paper.doi,
        "citation_count": paper.citation_count,
        "citations_source": paper.count_source,
        "editors": paper.editors,
        "guessed": bool(paper.guessed),
        "citations_checked": paper.citations_checked,
        "tags": paper.tags,
        "pdf": folder and folder.held_pdf,
        "notes": folder and folder.held_notes,
        "arxiv_id": paper.arxiv_id,
        "url": paper.url,
        "pages": paper.pages or None,
        "publication": paper.publication,
    }
