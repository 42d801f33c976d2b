"""Remembers which source said what of a paper, so that a better one can take its place.

A record is a set of facts. Its `sources` hold a checksum of every fact that each source stated.
A fact stands as high as the best source that stated it. One that none stated is the reader's.
"""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import IntEnum
from typing import Any

from paperread.bib.fields import private
from paperread.model.paper import Paper

Facts = dict[str, dict[str, Any]]  # by name, each with the fields that belong together
Statements = dict[str, set[str]]  # by source


class Rank(IntEnum):
    """A source is named after its rank. An item of Zotero's adds its key: "zotero ABCD2345"."""

    GUESS = 0  # a title page that was read with doubt
    PDF = 1
    WEB = 2
    BIB = 3
    ZOTERO = 4
    SERVICE = 5
    READER = 6

    @property
    def source(self) -> str:
        return self.name.lower()


ENTRY = "@"  # begins the names of the facts of an imported entry
ENTRY_TYPE = ENTRY
_OF_THE_RECORD = (
    ("title",),
    ("authors", "family_names"),
    ("editors", "editor_family_names"),
    ("abstract",),
    ("year",),
    ("categories",),
    ("arxiv_id",),
    ("doi",),
    ("publication",),
)
# These say in another way what the field on the right does, or qualify it.
_SAME_FACT = {
    "subtitle": "title",
    "date": "year",
    "month": "year",
    "day": "year",
    "journaltitle": "journal",
    "issue": "number",
    "location": "address",
    "school": "institution",
    "archiveprefix": "eprint",
    "eprinttype": "eprint",
    "primaryclass": "eprint",
    "eprintclass": "eprint",
}


def facts_of(paper: Paper) -> Facts:
    facts = {
        names[0]: {name: getattr(paper, name) for name in names}
        for names in _OF_THE_RECORD
        if getattr(paper, names[0])
    }
    if paper.entry_type:
        facts[ENTRY_TYPE] = {"entry_type": paper.entry_type}
        remarks = private(paper.entry_fields)
        for name, value in paper.entry_fields.items():
            if name not in remarks:
                facts.setdefault(ENTRY + _SAME_FACT.get(name, name), {})[name] = value
    return facts


def with_facts(paper: Paper, facts: Facts) -> Paper:
    """Give the paper these facts and no others. The remarks in its entry stay."""
    blank, entry_fields = Paper("", paper.title), dict[str, str]()
    changes = {name: getattr(blank, name) for names in _OF_THE_RECORD for name in names}
    for name, fields in facts.items():
        if name.startswith(ENTRY) and name != ENTRY_TYPE:
            entry_fields |= fields
        else:
            changes |= fields
    return replace(paper, **changes, entry_fields=entry_fields | private(paper.entry_fields))


def statement(name: str, value: object) -> str:
    """Such as "year:1f0c33a7"."""
    spelled = repr(sorted(value.items()) if isinstance(value, dict) else value)
    return f"{name}:{zlib.crc32(spelled.encode('utf-8', 'replace')):08x}"


def tag_statement(tag: str) -> str:
    return statement("tag", tag.casefold())


def told_by(source: str, paper: Paper) -> Paper:
    """Return a record that has just arrived, with all that it says put down to this source."""
    return with_statements(paper, {source: _all_stated(paper)})


def statements_of(paper: Paper) -> Statements:
    """A record that names no source has had one alone, which its flags tell."""
    if paper.sources:
        return {source: set(stated.split()) for source, stated in paper.sources.items()}
    if not paper.provisional:
        rank = Rank.SERVICE
    elif paper.entry_type or not paper.pdf_sha256:
        rank = Rank.BIB if paper.entry_type else Rank.WEB
    else:
        rank = Rank.GUESS if paper.guessed else Rank.PDF
    has_given_key = paper.entry_type and not paper.former_keys
    return {rank.source: _all_stated(paper if has_given_key else replace(paper, key=""))}


def with_statements(paper: Paper, statements: Statements) -> Paper:
    sources = {source: " ".join(sorted(said)) for source, said in statements.items() if said}
    is_implied = not paper.provisional and sources.keys() == {Rank.SERVICE.source}
    return replace(paper, sources={} if is_implied else sources)


def standing(statements: Mapping[str, set[str]], stated: str) -> Rank:
    return _best(source for source, said in statements.items() if stated in said)


def best_source(paper: Paper) -> Rank:
    return _best(statements_of(paper).keys() - {Rank.READER.source})


def is_item(source: str) -> bool:
    """Whether it is one item in a reference manager, which may say something else next time."""
    return " " in source


def _best(sources: Iterable[str]) -> Rank:
    ranks = (Rank.__members__.get(source.partition(" ")[0].upper()) for source in sources)
    return max((Rank.READER if rank is None else rank for rank in ranks), default=Rank.READER)


def _all_stated(paper: Paper) -> set[str]:
    stated = {statement(name, fields) for name, fields in facts_of(paper).items()}
    keys = {statement("key", paper.key)} if paper.key else set()
    return stated | keys | set(map(tag_statement, paper.tags))
