"""Checks that each entry has a key of its own, and each paper one entry."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from paperread.bib.checks.characters import characters_of
from paperread.bib.checks.findings import Finding, Identified, Subject, finding
from paperread.bib.editing import Edit, layout_of, set_fields
from paperread.bib.identity import as_paper, doi_of, keys_of, title_of
from paperread.bib.keys import free_key, make_key
from paperread.bib.reading import FileEntry
from paperread.model.matching import title_key, titles_related
from paperread.model.tex import plain
from paperread.model.text import words
from paperread.model.works import BOOKS_AND_CHAPTERS, same_work

_MOST_RIVALS = 20  # so that 1,000 entries called "Introduction" are not compared in pairs


def keys(subject: Subject) -> Iterator[Finding]:
    """Of several entries under one key only the first is typeset, so that one keeps the key."""

    @cache
    def taken() -> set[str]:
        aliases = {key for entry in subject.bib.entries for key in keys_of(entry)}
        cited = subject.manuscript.citations if subject.manuscript else ()
        return subject.bib.used_keys | {key.lower() for key in (*aliases, *cited)}

    def new_key(entry: FileEntry) -> list[Edit]:
        if not _may_appear(subject, entry):
            return []
        paper = as_paper(entry)
        key = free_key(entry.key or make_key(paper), lambda key: key.lower() in taken())
        taken().add(key.lower())
        return [Edit(*layout_of(subject.text, entry).key, key)]

    firsts: dict[str, FileEntry] = {}
    spellings: dict[str, FileEntry] = {}
    keyless = [entry for entry in subject.whole if not entry.key]
    for index, entry in enumerate(keyless):
        # BibTeX prints the first of them. If that got a key, it would print the next that has none.
        stays = index == 0 and not all(_may_appear(subject, other) for other in keyless)
        edits = [] if stays else new_key(entry)
        yield finding("no-key", entry, "has no key, so it cannot be cited", edits)
    for entry in subject.bib.entries:
        if not entry.key:
            continue
        if (first := firsts.setdefault(entry.key, entry)) is not entry:
            message, edits = f"repeats the key of line {first.line}", []
            if first.error or entry.error:
                message += " and is ignored"
            elif _is_copy(subject, first, entry):
                message += ", for the same paper"
                edits = _merge(subject, first, entry)
            else:
                message += ", for another paper, which cannot be cited"
                edits = new_key(entry)
            yield finding("duplicate-key", entry, message, edits)
        elif (first := spellings.setdefault(entry.key.lower(), entry)) is not entry:
            # biber tells the two apart, so a document may cite either and neither can go.
            message = (
                f"is {first.key} (line {first.line}) to BibTeX, which ignores case; rename one"
            )
            yield finding("duplicate-key", entry, message)


def same_papers(subject: Subject) -> Iterator[Finding]:
    """Never mended: no alias of a key works under both BibTeX and biber."""
    earlier: dict[str, list[Identified]] = defaultdict(list)
    for one in subject.identified:
        title = title_key(title_of(one.entry.fields))
        groups = [earlier[name] for name in (one.arxiv_id, one.doi, title) if name]
        rivals = (rival for group in groups for rival in group[:_MOST_RIVALS])
        same = (r.entry for r in rivals if same_work(*map(subject.paper_of, (r.entry, one.entry))))
        first = next(same, None) or _with_its_doi(one, earlier[one.doi] if one.doi else [])
        if first and (first.key.lower() != one.entry.key.lower() or not first.key):
            other = f"{first.key} (line {first.line})" if first.key else f"line {first.line}"
            shared = "DOI" if one.doi and one.doi == doi_of(first.fields) else "arXiv id"
            message = f"has the {shared} of {other} but another title; check both"
            if titles_related(*(entry.fields.get("title", "") for entry in (first, one.entry))):
                message = f"is the same paper as {other}; {_advice(subject, first, one.entry)}"
            yield finding("same-paper", one.entry, message)
        for group in groups:
            group.append(one)


def _with_its_doi(one: Identified, earlier: list[Identified]) -> FileEntry | None:
    """An earlier entry with its DOI and an unrelated title. Only a book's parts may share one."""
    for rival in (other.entry for other in earlier[:_MOST_RIVALS]):
        if {rival.type, one.entry.type} & BOOKS_AND_CHAPTERS:
            continue
        if not titles_related(*(entry.fields.get("title", "") for entry in (rival, one.entry))):
            return rival
    return None


def _advice(subject: Subject, first: FileEntry, second: FileEntry) -> str:
    if not (manuscript := subject.manuscript) or manuscript.cites_all or manuscript.missing_files:
        return "keep one"
    unused = [entry.key for entry in (second, first) if entry.key not in manuscript.citations]
    return (
        f"{unused[0]} is not cited and can go"
        if unused
        else "both are cited, so it is listed twice"
    )


def _is_copy(subject: Subject, first: FileEntry, second: FileEntry) -> bool:
    """Under one key, an entry that leaves out the authors still is a copy."""
    one, other = subject.paper_of(first), subject.paper_of(second)
    if not one.title or not other.title:
        return first.fields == second.fields
    if not one.creators or not other.creators:
        one = replace(one, authors=other.authors, family_names=other.family_names)
    return same_work(one, other)


def _merge(subject: Subject, first: FileEntry, second: FileEntry) -> list[Edit]:
    """Move the copy's further fields to the first. Where they disagree, it stays as a comment."""
    text = subject.text
    agree = first.type == second.type and all(
        words(plain(value)) == words(plain(first.fields[name]))
        for name, value in second.fields.items()
        if name in first.fields
    )
    further = {
        field.name: text[slice(*field.value)]
        for field in reversed(layout_of(text, second).fields)
        if field.name not in first.fields
    }
    # plainnat stops at these signs in a link, unless the document loads a package for links.
    odd_link = re.search("[_%#&]", further.get("url", "") + further.get("doi", ""))
    if agree and first.fields and (not further or (_may_appear(subject, second) and not odd_link)):
        moved = set_fields(text, first, dict(reversed(further.items())), as_written=True)
        rest = re.compile(r"[ \t]*(?:\r\n|\r|\n){1,2}").match(text, second.end)
        starts_line = text[second.start - 1] in "\r\n"
        return [*moved, Edit(second.start, rest.end() if rest and starts_line else second.end, "")]
    body = text[second.start + 1 : second.end]
    if "@" in body:  # BibTeX would start an entry there, comment or not
        return []
    alone = re.compile(r"[ \t]*(?:[\r\n]|\Z)").match(text, second.end)
    comment = "% Repeated: " + re.sub(r"\r\n|\r|\n", r"\g<0>% ", body)
    return [
        Edit(second.start, second.end, comment + ("" if alone else subject.bib.decoded.newline))
    ]


def _may_appear(subject: Subject, entry: FileEntry) -> bool:
    """BibTeX skips this entry now. It is brought to light only if it will not stop LaTeX."""
    return all(found.edits for found in characters_of(subject.text, entry))
