"""A reading session, and an editor that saves the same notes in the ways that editors do."""

import subprocess
import sys

import pytest

from paperread import FileError, Watcher, open_library
from paperread.disk import editors, files
from paperread.model.highlight import Highlight

pytestmark = pytest.mark.portable

SAVES = 200
# It adds a line and saves, again and again: to what it has just read, or to its own old buffer.
EDITOR = """
import os, random, sys, time
path, way, reloads, saves = sys.argv[1], sys.argv[2], sys.argv[3] == "reloads", int(sys.argv[4])
chance, text = random.Random(1), None

def patiently(work):
    while True:
        try:
            return work()
        except OSError:
            time.sleep(0.001)

def read():
    with open(path, "rb") as file:
        return file.read()

def write(name):
    with open(name, "wb", buffering=0) as file:
        file.write(text[: len(text) // 2])
        time.sleep(chance.random() / 1000)
        file.write(text[len(text) // 2 :])

for number in range(saves):
    text = (patiently(read) if reloads or not text else text) + b"\\nEditor %d.\\n" % number
    if way == "atomic":
        write(path + ".tmp")
        patiently(lambda: os.replace(path + ".tmp", path))
    else:
        if way == "moves away":
            patiently(lambda: os.replace(path, path + "~"))
        patiently(lambda: write(path))
    time.sleep(chance.random() / 40)
"""


class Heard(Watcher):
    def __init__(self):
        self.warnings = []

    def warn(self, message, remedy=None):
        self.warnings.append(message)


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def session(library, server, heard):
    library.fetch(server.add("2101.00001").id)
    library.plan()
    return open_library(watcher=heard).session()


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(editors, "SAVE_SECONDS", 0.05)


def answers(library):
    return [remark.text for remark in library.digest()[0].remarks if remark.kind == "answer"]


def edit(notes, old, new):
    assert old.encode() in notes.read_bytes()
    notes.write_bytes(notes.read_bytes().replace(old.encode(), new.encode()))


@pytest.mark.parametrize("written_first", [0, 1000])
def test_an_answer_in_the_middle_of_a_save(session, heard, hasty, written_first):
    text = session.notes.read_bytes() + b"\nMy own line.\n"
    with session.notes.open("wb", buffering=0) as file:
        file.write(text[:written_first])
        session.answer("Meanwhile.")
        file.write(text[written_first:])
    assert session.notes.read_bytes() == text
    assert "goes into the notes as soon as" in heard.warnings[0]
    assert session.step.questions[0].answer == "Meanwhile."
    session.close()
    after = session.notes.read_bytes()
    assert after.replace(b"  Meanwhile.\n\n", b"").startswith(text) and b"Meanwhile" in after


def test_an_answer_while_the_file_is_moved_away(library, session, hasty):
    backup = session.notes.rename(session.notes.with_name("notes.md~"))
    session.answer("Meanwhile.")
    assert not session.notes.exists()
    backup.rename(session.notes)
    assert answers(library) == ["Meanwhile."]


def test_what_a_stale_buffer_drops_is_put_back(library, session, heard):
    session.answer("Before.")
    buffer = session.notes.read_bytes()
    session.answer("After.")
    session.mark("widget")
    session.keep(Highlight(1, "Some words", "A comment."))
    session.finish()
    for line in ("One.", "One, reworded."):
        session.notes.write_bytes(buffer.replace(b"Before.", f"Before.\n\n  {line}".encode()))
        session.follow_edits()
        assert "your answer “After.” and 3 other changes" in heard.warnings.pop()
    text = session.notes.read_text("utf-8")
    assert all(
        words in text for words in ("After.", "Look up: widget", "A comment.", "[x] **Title")
    )
    assert answers(library) == ["Before.\n\nOne, reworded.\n\nAfter."]


def test_it_is_offered_after_the_session_has_ended(paperread, session):
    buffer = session.notes.read_bytes()
    session.answer("A dropped answer.")
    session.close()
    session.notes.write_bytes(buffer)
    assert "A dropped answer." in paperread("digest").out
    assert "“A dropped answer.”" in paperread("status").err
    assert "“A dropped answer.”" in paperread("doctor", code=1).out
    assert session.notes.read_bytes() == buffer
    paperread("plan")
    assert "A dropped answer." in session.notes.read_text("utf-8")
    assert not paperread("status").err


def test_what_the_reader_deletes_or_rewords_stays_so(library, session, heard):
    for text in ("Wrong.", "Clumsy."):
        session.answer(text)
    session.finish()
    for old, new in (("  Wrong.\n", ""), ("Clumsy.", "Neat."), ("[x]", "[ ]")):
        edit(session.notes, old, new)
    session.answer("Next.")
    edit(session.notes, session.notes.read_text("utf-8").splitlines()[-1], "")  # its receipt
    library.plan(refresh=True)
    assert answers(library) == ["Neat.", "Next."]
    assert not library.status().passes[0].done and not heard.warnings


def test_a_deletion_that_was_seen_outlives_the_receipts(library, session):
    session.answer("Rash.")
    edit(session.notes, "  Rash.\n", "")
    library.plan()
    session.notes.write_bytes(session.notes.read_bytes().partition(b"## Pass 3")[0])
    assert "Rash." not in library.plan().notes.read_text("utf-8")


def test_a_conflict_copy_that_arrives_late_loses_nothing(library, session):
    session.answer("Clumsy.")
    theirs = session.notes.read_bytes().replace(
        b"survey.result -->\n", b"survey.result -->\n\n  B.\n"
    )
    edit(session.notes, "Clumsy.", "Neat.\n\n  From the editor.")
    session.answer("Later.")
    ours = session.notes.read_bytes()
    session.notes.write_bytes(theirs)
    library.plan()
    session.notes.with_name("notes.sync-conflict-20260101-101010-ABCDEFG.md").write_bytes(ours)
    library.plan()
    assert sorted("\n\n".join(answers(library)).split("\n\n")) == [
        "B.",
        "From the editor.",
        "Later.",
        "Neat.",
    ]


@pytest.mark.parametrize("left", [0, 300])
def test_answers_outlive_a_save_that_crashed(library, session, left):
    session.answer("Precious.")
    session.notes.write_bytes(session.notes.read_bytes()[:left])
    assert "Precious." in library.plan(refresh=True).notes.read_text("utf-8")
    assert answers(library) == ["Precious."]


def test_deleted_notes_are_begun_anew_and_the_journal_is_named(paperread, session):
    session.answer("Für später.")
    session.notes.unlink()
    warning = paperread("plan").err
    (journal,) = paperread.home.glob(".local/typed/*/*")
    assert str(journal) in warning and "Für später." in journal.read_text("utf-8")
    assert "später" not in paperread("digest").out


def test_an_answer_that_is_refused_does_not_come_later(library, session):
    session.notes.write_bytes(b"\x00\x01" + (text := session.notes.read_bytes()))
    with pytest.raises(FileError):
        session.answer("Refused.")
    session.notes.write_bytes(text)
    assert answers(library) == []


@pytest.mark.parametrize("exchanges", [True, False])
def test_a_save_in_the_last_instant_is_joined(library, session, monkeypatch, exchanges):
    exchange, saves = editors.system.exchange, [b"\nIn the last instant.\n"]

    def save_first(draft, notes):
        if saves:
            files.write_bytes(notes, notes.read_bytes() + saves.pop())
        return exchanges and exchange(draft, notes)

    monkeypatch.setattr(editors.system, "exchange", save_first)
    session.answer("Mine.")
    text = session.notes.read_text("utf-8")
    assert "Mine." in text and "In the last instant." in text
    assert not library.doctor().problems


@pytest.mark.parametrize("buffer", ["reloads", "stale"])
@pytest.mark.parametrize("way", ["in place", "atomic", "moves away"])
def test_racing_saves_lose_nothing(library, session, way, buffer):
    before, given = session.notes.read_text("utf-8").splitlines(), []
    command = [sys.executable, "-c", EDITOR, session.notes, way, buffer, str(SAVES)]
    with subprocess.Popen(command) as editor:
        while editor.poll() is None:
            given.append(f"Answer {len(given)}.")
            session.answer(given[-1])
    assert editor.returncode == 0
    after = library.plan().notes.read_text("utf-8").splitlines()
    wanted = [*filter(None, before), *(f"Editor {number}." for number in range(SAVES))]
    assert [line for line in wanted if line not in after] == []
    assert session.document.steps[0].id == library.session().step.id
    assert sorted(library.session().step.questions[0].answer.split("\n\n")) == sorted(given)


def test_notes_in_windows_1252_stay_so(library, session):
    session.notes.write_bytes(
        session.notes.read_text("utf-8").encode("cp1252") + b"\nD\xe9j\xe0.\n"
    )
    session.answer("Déjà vu – α ≤ 1")
    assert "  Déjà vu – &#945; &#8804; 1\n" in session.notes.read_text("cp1252")
    assert answers(library)[0] == "Déjà vu – α ≤ 1"


def test_one_stray_byte_does_not_make_utf_8_notes_8_bit(session):
    session.notes.write_bytes(session.notes.read_bytes() + b"\nF\xfcr mich.\n")
    session.answer("Déjà")
    assert "Déjà".encode() in session.notes.read_bytes()
