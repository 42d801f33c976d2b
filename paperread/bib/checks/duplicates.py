"""Checks that each entry has a key of its own, and each paper one entry."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from paperread.bib.checks.characters import characters_of
from paperread.bib.checks.findings import Finding, Identified, Subject, finding
from paperread.bib.editing import Edit, layout_of, set_fields
from paperread.bib.identity import as_paper, keys_of
from paperread.bib.keys import free_key, make_key
from paperread.bib.reading import FileEntry
from paperread.bib.upgrading import is_preprint
from paperread.model.matching import authors_agree, title_key, titles_related
from paperread.model.tex import plain
from paperread.model.text import words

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
            elif _is_copy(first, entry):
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
        title = title_key(one.entry.fields.get("title", ""))
        groups = [earlier[name] for name in (one.arxiv_id, one.doi, title) if name]
        rivals = (rival for group in groups for rival in group[:_MOST_RIVALS])
        first = next((rival.entry for rival in rivals if _same_work(rival, one)), None)
        if first and (first.key.lower() != one.entry.key.lower() or not first.key):
            other = f"{first.key} (line {first.line})" if first.key else f"line {first.line}"
            message = f"has the arXiv id of {other} but another title; check both"
            if titles_related(*(entry.fields.get("title", "") for entry in (first, one.entry))):
                message = f"is the same paper as {other}; {_advice(subject, first, one.entry)}"
            yield finding("same-paper", one.entry, message)
        for group in groups:
            group.append(one)


def _advice(subject: Subject, first: FileEntry, second: FileEntry) -> str:
    if not (manuscript := subject.manuscript) or manuscript.cites_all or manuscript.missing_files:
        return "keep one"
    unused = [entry.key for entry in (second, first) if entry.key not in manuscript.citations]
    return (
        f"{unused[0]} is not cited and can go"
        if unused
        else "both are cited, so it is listed twice"
    )


def _same_work(one: Identified, other: Identified) -> bool:
    first, second = as_paper(one.entry), as_paper(other.entry)
    same_authors = authors_agree(first.names, second.names)
    if one.arxiv_id and other.arxiv_id:
        related = same_authors or titles_related(first.title, second.title)
        return one.arxiv_id == other.arxiv_id and related
    if one.doi and other.doi:  # chapters are often given their book's DOI
        return one.doi == other.doi and titles_related(first.title, second.title)
    ours, theirs = one.entry.fields, other.entry.fields
    if not first.authors and not second.authors:
        same_authors = any(
            ours.get(name) and ours.get(name) == theirs.get(name) for name in ("url", "editor")
        )
    if not same_authors or title_key(first.title) != title_key(second.title):
        return False
    if any(is_preprint(i.entry.type, i.entry.fields) and i.arxiv_id for i in (one, other)):
        return True
    # One title serves for editions and volumes, and for a talk and the article that follows it.
    for name in ("year", "date", "edition", "volume", "chapter", "pages"):
        numbers = [re.findall(r"\d+", fields.get(name, ""))[:1] for fields in (ours, theirs)]
        if all(numbers) and numbers[0] != numbers[1]:
            return False
    return True


def _is_copy(first: FileEntry, second: FileEntry) -> bool:
    one, other = as_paper(first), as_paper(second)
    if not titles_related(one.title, other.title):
        return False
    if not one.title or not other.title:
        return first.fields == second.fields
    return not (one.authors and other.authors) or authors_agree(one.names, other.names)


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
