"""The one rule by which two records of a paper become one, in whichever order they arrive.

Each fact is that of the best source which states it, and between equals the held one stays. What a
source has said before is no news, so nothing that the reader has since changed or deleted returns.
"""

import re
from dataclasses import replace

from paperread.actions.collect.joining import may_describe
from paperread.actions.collect.sources import (
    ENTRY,
    ENTRY_TYPE,
    Facts,
    Rank,
    Statements,
    best_source,
    facts_of,
    is_item,
    standing,
    statement,
    statements_of,
    tag_statement,
    with_facts,
    with_statements,
)
from paperread.bib.corrections import (
    with_corrected_entry,
    with_former_fields,
    without_former_fields_of,
)
from paperread.bib.importing import with_private_fields
from paperread.bib.keys import make_key
from paperread.bib.upgrading import is_preprint
from paperread.model.matching import authors_agree, title_key
from paperread.model.paper import OF_THE_VERSION, SCHOLAR, Paper

_FOLLOWED = ("version", "comment", "journal_ref")  # a service may change these at any time
_COUNT = ("citation_count", "citations_source", "citations_checked")
_NAMES = {"authors": "family_names", "editors": "editor_family_names"}


class Merge:
    """Of a held record with a new one, or with another held one."""

    def __init__(self, held: Paper, new: Paper) -> None:
        self._held, self._new = held, new
        self._ours, self._theirs = statements_of(held), statements_of(new)
        again = [source for source in self._theirs if source in self._ours]
        # One service completes another, so its word counts every time.
        self._old_news = {
            stated
            for source in again
            for stated in self._ours[source]
            if source != Rank.SERVICE.source
        }
        self._is_revisited = any(map(is_item, again))
        self._all = self._ours | {
            source: said if is_item(source) else said | self._ours.get(source, set())
            for source, said in self._theirs.items()
        }

    def record(self) -> Paper:
        """With the held paper's id, key and files."""
        held, new = self._held, self._new
        merged = replace(
            with_facts(held, self._facts()),
            tags=self._tags(),
            other_ids=tuple(dict.fromkeys((*held.other_ids, *new.other_ids))),
            provisional=held.provisional and new.provisional,
            guessed=held.guessed and new.guessed,
            mark=held.mark or new.mark,
        )
        merged = replace(merged, entry_fields=with_private_fields(merged, new))
        if merged.entry_type != held.entry_type:
            merged = with_corrected_entry(merged, merged.corrected)
        merged = _with_news_of_service(merged, held, new)
        is_confirmed = held.provisional and (not new.provisional or not held.entry_type)
        if (is_confirmed or self._is_revisited) and merged != held:
            merged = with_former_fields(held, merged)
        if new.entry_type:
            merged = without_former_fields_of(new, merged)
        return with_statements(merged, self._with_readers_tags())

    def keys(self, merged: Paper) -> list[str]:
        """The keys that are to name it, the best first. The held one is among them."""
        held, given = self._held, self._new.key
        is_news = given and statement("key", given) not in self._old_news
        rank = _standing_of_key(held, self._all)
        if not is_news:
            is_outdated = rank is None and merged.provisional and make_key(merged) != make_key(held)
            return [make_key(merged), held.key] if is_outdated else [held.key]
        theirs = _standing_of_key(self._new, self._theirs)
        is_better = theirs is not None and (rank is None or theirs > rank)
        is_withdrawn = "key" not in held.corrected and self._is_withdrawn(
            statement("key", held.key)
        )
        return [given, held.key] if is_better or is_withdrawn else [held.key, given]

    def _facts(self) -> Facts:
        held, offered = facts_of(self._held), facts_of(self._new)
        facts = {
            name: fields
            for name, fields in held.items()
            if name in self._held.corrected or not self._is_withdrawn(statement(name, fields))
        }
        if best_source(self._held) == Rank.PDF and self._is_another_work():
            facts = {name: fields for name, fields in facts.items() if name in self._held.corrected}
        if self._held.guessed != self._new.guessed:  # which may be anything on the page
            doubted, paper = (facts, self._held) if self._held.guessed else (offered, self._new)
            if "authors" not in paper.corrected:
                doubted.pop("authors", None)
        news = {n: f for n, f in offered.items() if statement(n, f) not in self._old_news}
        if _kind_of_entry(self._held) != _kind_of_entry(self._new) and self._new.entry_type:
            # The entries are of two publications, and no field of one is true of the other.
            news = {name: fields for name, fields in news.items() if not name.startswith(ENTRY)}
            if ENTRY_TYPE not in facts or self._has_better_entry(held, offered):
                facts = {n: f for n, f in facts.items() if self._outlasts_entry(n, f)}
                news |= {name: fields for name, fields in offered.items() if name.startswith(ENTRY)}
        taken = {
            name: fields
            for name, fields in news.items()
            if name not in facts or self._outranks(name, fields, facts[name])
        }
        facts |= taken
        order = offered if ENTRY_TYPE in taken else held  # of the entry's fields
        return {name: facts[name] for name in (*order, *facts) if name in facts}

    def _is_another_work(self) -> bool:
        """Whether an entry has come for a PDF that prints something else, as a supplement does."""
        return bool(self._new.entry_type) and not may_describe(self._held, self._new)

    def _outranks(self, name: str, new: object, held: object) -> bool:
        if name in self._held.corrected or contradict(self._held, self._new):
            return False
        theirs = _standing_of_fact(self._theirs, name, new)
        return theirs > _standing_of_fact(self._all, name, held)

    def _has_better_entry(self, held: Facts, offered: Facts) -> bool:
        """A published paper's entry comes before a preprint's."""
        ours = standing(self._all, statement(ENTRY_TYPE, held[ENTRY_TYPE]))
        theirs = standing(self._theirs, statement(ENTRY_TYPE, offered[ENTRY_TYPE]))
        is_better = (_names_a_venue(self._new), theirs) > (_names_a_venue(self._held), ours)
        return is_better and ours != Rank.READER

    def _outlasts_entry(self, name: str, fields: object) -> bool:
        is_readers = standing(self._ours, statement(name, fields)) == Rank.READER
        return not name.startswith(ENTRY) or is_readers

    def _is_withdrawn(self, stated: str) -> bool:
        """Whether the only item that stated it does so no longer."""
        before, now = (any(stated in said for said in s.values()) for s in (self._ours, self._all))
        return before and not now

    def _tags(self) -> tuple[str, ...]:
        kept = (tag for tag in self._held.tags if not self._is_withdrawn(tag_statement(tag)))
        news = (tag for tag in self._new.tags if tag_statement(tag) not in self._old_news)
        tags: dict[str, str] = {}
        for tag in (*kept, *news):
            tags.setdefault(tag.casefold(), tag)
        return tuple(tags.values())

    def _with_readers_tags(self) -> Statements:
        """A tag that was the reader's first does not go when a source gives it up."""
        shared = set(map(tag_statement, self._held.tags)) & set(map(tag_statement, self._new.tags))
        own = {stated for stated in shared if standing(self._ours, stated) == Rank.READER}
        return self._all | {Rank.READER.source: own | self._all.get(Rank.READER.source, set())}


def contradict(held: Paper, new: Paper) -> bool:
    """Whether an imported entry and a service's record of its id share no title and no author."""
    if new.provisional or not held.entry_type or not held.authors:
        return False
    is_retitled = title_key(held.title) != title_key(new.title)
    return is_retitled and not authors_agree(held.names, new.names)


def has_made_up_key(paper: Paper) -> bool:
    """Whether its key was made from its record, and neither chosen nor imported."""
    return _standing_of_key(paper, statements_of(paper)) is None


def _standing_of_key(paper: Paper, statements: Statements) -> Rank | None:
    """None for one of our making. A letter may have been added to any key that was taken."""
    if "key" in paper.corrected:
        return Rank.READER
    if (rank := standing(statements, statement("key", paper.key))) != Rank.READER:
        return rank
    is_from_guess = paper.former_fields and not paper.former_keys and not paper.entry_type
    is_ours = is_from_guess or re.fullmatch(f"{re.escape(make_key(paper))}[b-z]?", paper.key)
    return None if is_ours else standing(statements, statement("key", paper.key[:-1]))


def _standing_of_fact(statements: Statements, name: str, fields: object) -> float:
    rank = standing(statements, statement(name, fields))
    # An index often abbreviates a venue or lacks its year, so an entry's stands above it.
    return (Rank.WEB + Rank.BIB) / 2 if (name, rank) == ("publication", Rank.SERVICE) else rank


def _names_a_venue(paper: Paper) -> bool:
    return not is_preprint(paper.entry_type or "misc", paper.entry_fields)


def _kind_of_entry(paper: Paper) -> tuple[str | None, bool]:
    return paper.entry_type, _names_a_venue(paper)


def _with_news_of_service(merged: Paper, held: Paper, new: Paper) -> Paper:
    """Follow the citation count, and a new version in all but what the reader has corrected."""
    changes = {
        name: value
        for name in _FOLLOWED
        if (value := getattr(new, name)) and not (new.provisional and getattr(held, name))
    }
    # Crossref's count is lower, and only stands in for Semantic Scholar's.
    if new.count_source == SCHOLAR or (new.count_source and held.count_source != SCHOLAR):
        changes |= {name: getattr(new, name) for name in _COUNT}
    if held.version and new.version not in (None, held.version) and not new.provisional:
        changes |= {name: getattr(new, name) for name in OF_THE_VERSION}
        changes["year"] = new.year or held.year
    for name in set(held.corrected).difference(_NAMES.values()):
        changes.pop(name, None)
    for people, families in _NAMES.items():
        is_kept = families in held.corrected and changes.get(people) == getattr(held, people)
        if people not in changes or is_kept:
            changes.pop(families, None)  # they belong to the list of names that stays
    return replace(merged, **changes)
