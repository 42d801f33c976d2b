"""text: a paper, one of its sections or one of its tables, as Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from paperread.actions.results import Fields, Result
from paperread.actions.spreadsheet import to_csv
from paperread.actions.study.understanding.paper_markdown import to_markdown
from paperread.actions.study.understanding.structure import (
    content_of,
    no_pdf,
    outline_of,
    warn_of_gaps,
)
from paperread.errors import AmbiguousError, MissingFileError, NotFoundError, UsageError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.content import Cell, Content, Passage
from paperread.model.markdown import escape
from paperread.model.notation import skeleton
from paperread.model.outline import Outline, Section
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import one_line, shorten

_LISTED_CHARACTERS = 200
_ECHOED_CHARACTERS = 60
_FEWEST_LETTERS = 3  # of a part of a word in a title


@dataclass(frozen=True)
class PaperText(Result):
    paper: Paper
    outline: Outline
    content: Content
    passages: tuple[Passage, ...]
    table: int | None = None  # index into the outline's tables, if one was asked for
    titled: bool = False

    @property
    def markdown(self) -> str:
        title = f"# {escape(plain(self.paper.title))}\n\n" if self.titled else ""
        return title + to_markdown(self.passages, self.outline, self.content)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return () if self.table is None else self.content.cells[self.table]

    def to_csv(self) -> str:
        if self.table is None:
            raise UsageError("Only a table can be written as CSV. Name one by its number.")
        table = self.outline.tables[self.table]
        if not table.rows:
            picture = f"Its picture is {table.image}" if table.image else "See it in the PDF."
            raise NotFoundError(
                f"The cells of Table {table.number} could not be read with certainty. {picture}",
                self.paper.id,
            )
        return to_csv(table.rows)

    def fields(self) -> Fields:
        table = None if self.table is None else self.outline.tables[self.table]
        return {
            "id": self.paper.id,
            "markdown": self.markdown,
            "passages": [self._passage_fields(passage) for passage in self.passages],
            "table": table and {**vars(table), "cells": list(map(_cell_fields, self.cells))},
        }

    def _passage_fields(self, passage: Passage) -> Fields:
        section = None if passage.section is None else self.outline.sections[passage.section]
        is_display = passage.kind == "equation"  # which the reader may have typed
        return {
            **vars(passage),
            "text": self.outline.equations[passage.target or 0].text
            if is_display
            else passage.text,
            "section": section and (section.number or section.title),
            "areas": [area._asdict() for area in passage.areas],
            "spans": [
                {**span._asdict(), "areas": [area._asdict() for area in span.areas]}
                for span in passage.spans
            ],
        }


def text(library: Library, name: str | None, section: str | None, table: str | None) -> PaperText:
    """`section` is a number or a title, and brings its subsections with it."""
    if section is not None and table is not None:
        raise UsageError("A section and a table were both asked for. Name one of them.")
    paper = lookup.choose(library, name)
    folder = library.folder(paper)
    if not folder.has_pdf and not folder.held_source:
        raise MissingFileError(no_pdf(paper), paper.id)
    outline, content = outline_of(library, paper), content_of(library, paper)
    if not content.passages:
        reasons = " ".join(outline.warnings)
        raise NotFoundError(f"There is no text to print. {reasons}".strip(), paper.id)
    warn_of_gaps(library, outline)
    if table is not None:
        index = _table_named(table, outline, paper)
        own = tuple(p for p in content.passages if (p.kind, p.target) == ("table", index))
        return PaperText(paper, outline, content, own, index)
    if section is None:
        return PaperText(paper, outline, content, content.passages, titled=True)
    if skeleton(section) == "abstract" and outline.abstract:
        own = tuple(passage for passage in content.passages if passage.kind == "abstract")
        return PaperText(paper, outline, content, own)
    inside = _with_subsections(_section_named(section, outline.sections, paper), outline.sections)
    return PaperText(
        paper, outline, content, tuple(p for p in content.passages if p.section in inside)
    )


def _cell_fields(cell: Cell) -> Fields:
    fields = {**cell._asdict(), "area": cell.area and cell.area._asdict()}
    del fields["marked"]
    return fields


def _bare(number: str) -> str:
    return re.sub(r"(?i)^(section|sec\.|appendix|table|tab\.|§) ?", "", number.strip()).strip(" .")


def _table_named(number: str, outline: Outline, paper: Paper) -> int:
    numbers = [table.number for table in outline.tables]
    for index, own in enumerate(numbers):
        if own.lower() == _bare(number).lower():
            return index
    raise _lacks("table", number, numbers, paper)


def _section_named(name: str, sections: Sequence[Section], paper: Paper) -> int:
    wanted, paths = _bare(name).lower(), section_paths(sections)
    words = skeleton(name)
    for found in (
        [i for i, path in enumerate(paths) if wanted and path.lower() == wanted.replace("-", ".")],
        [i for i, s in enumerate(sections) if wanted and s.number.lower() == wanted],
        [i for i, s in enumerate(sections) if words and skeleton(s.title) == words],
        [i for i, s in enumerate(sections) if _is_part_of(name, s.title)],
    ):
        if found and len({paths[index] or index for index in found}) > 1:
            names = ", ".join(f"{paths[i]} {sections[i].title}".strip() for i in found)
            raise AmbiguousError(
                f"Several sections fit: {shorten(names, _LISTED_CHARACTERS)}. Name one.", paper.id
            )
        if found:
            return found[0]
    tops = [section.number or section.title for section in sections if section.level == 1]
    raise _lacks("section", name, tops, paper)


def _is_part_of(name: str, title: str) -> bool:
    """A bare number is no part of a title, and "GPT-3" is none of "GPT-35"."""
    part = skeleton(name)
    if not any(map(str.isalpha, part)):
        return False
    if sum(map(str.isalpha, part)) < _FEWEST_LETTERS:  # such as "T5" or "3D", as a whole word
        return not part.isalpha() and part in map(skeleton, title.split())
    whole_numbers = rf"(?!(?<=\d)\d){re.escape(part)}(?!(?<=\d)\d)"
    return bool(re.search(whole_numbers, skeleton(title)))


def section_paths(sections: Sequence[Section]) -> list[str]:
    """Their numbers in full: the "B" under "III" is "III.B"."""
    paths: list[str] = []
    above: dict[int, str] = {}
    for section in sections:
        parent, path = above.get(section.level - 1, ""), section.number
        if parent and path and not (path.startswith(parent) and path != parent):
            path = f"{parent}.{path}"
        above[section.level] = path
        paths.append(path)
    return paths


def _with_subsections(first: int, sections: Sequence[Section]) -> range:
    later = range(first + 1, len(sections))
    ends = (index for index in later if sections[index].level <= sections[first].level)
    return range(first, next(ends, len(sections)))


def _lacks(kind: str, name: str, names: list[str], paper: Paper) -> NotFoundError:
    listed = shorten(", ".join(names), _LISTED_CHARACTERS)
    advice = f"Name one of these: {listed}." if names else "None was found in it."
    asked = shorten(one_line(name), _ECHOED_CHARACTERS)
    return NotFoundError(f'The paper has no {kind} "{asked}". {advice}', paper.id)
