"""What is kept of the notes is used only while they are unchanged, and saves reading them."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from paperread.actions import open_store
from paperread.actions.manage.listing import list_papers
from paperread.actions.study.recall.review import due_cards
from paperread.library import records
from paperread.model.paper import Paper
from paperread.model.selection import Selection
from paperread.notes import reading

A = "2301.00001"


@pytest.fixture
def read(paperread, server, library, monkeypatch):
    """Twenty papers with a card each. Gives the folders whose notes have been read since."""
    paperread("fetch", server.add(A).id)
    session = library.session(A)
    session.answer("Context.")
    for number in range(1, 20):
        (folder := paperread.folder(f"p{number:02}")).mkdir()
        record = Paper(folder.name, f"Title {number}", f"k{number}", added=f"2999-01-{number:02}")
        (folder / "paper.json").write_bytes(records.dumps(record))
        shutil.copy(session.notes, folder)
    folders, read_whole = set(), reading.read_whole

    def noted(path, *more):
        folders.add(path.parent.name)
        return read_whole(path, *more)

    monkeypatch.setattr(reading, "read_whole", noted)
    return folders


def test_a_page_of_the_list_reads_only_its_own_notes(read):
    page = list_papers(open_store(), Selection(reverse=True, limit=2))
    assert {paper.paper.id for paper in page} == read == {"p19", "p18"}
    assert len(list_papers(open_store(), Selection(states=(page[0].progress,)))) == 20


def test_a_second_review_reads_only_the_notes_of_the_days_cards(read):
    assert due_cards(open_store(), 1).total == len(read) == 20
    read.clear()
    assert {card.paper.id for card in due_cards(open_store(), 1).cards} == read == {A, "p01"}


def test_cards_follow_the_notes_the_record_and_the_log(paperread, read):
    def due():
        found = due_cards(open_store(), 1, datetime(2030, 1, 2, 12, tzinfo=UTC))
        return found.total, [(card.paper.id, card.back) for card in found.cards]

    assert due() == (20, [(A, "Context."), ("p01", "Context.")])
    notes = paperread.folder(A) / "notes.md"
    notes.write_text(notes.read_text("utf-8").replace("Context.", "Meaning."), "utf-8")
    (paperread.folder("p01") / "notes.md").write_text("Nothing.", "utf-8")
    paperread("mark", "p02", "dropped")
    assert due() == (18, [(A, "Meaning."), ("p03", "Context.")])
    for rating, first in (("again", "p19"), ("easy", A), ("again", "p19")):
        line = f"2030-01-01T12:00:00+00:00\t{rating}\tp19#survey.problem\n"
        (paperread.home / "review.log").write_text(line, "utf-8")
        assert due()[1][0][0] == first
    before = due()
    for damage in ("{", json.dumps({"time": 0, "value": {"p03": 1}})):
        kept = list(paperread.cache.rglob("review/*.json"))
        assert kept
        for path in kept:
            path.write_text(damage, "utf-8")
        assert due() == before
