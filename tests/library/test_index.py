import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from paperread import FileError
from paperread.actions import open_store
from paperread.library import index, lookup, records
from paperread.model.paper import Paper


def test_a_library_that_is_large_notices_every_change(paperread):
    for number in range(600):
        paperread.folder(f"p{number}").mkdir(parents=True)
        record = records.dumps(Paper(f"p{number}", f"Title {number}", f"k{number}"))
        (paperread.folder(f"p{number}") / "paper.json").write_bytes(record)

    def found(word):
        return [paper["id"] for paper in paperread("find", word, "--json").json]

    assert found("wombat") == found("wombat") == []
    for number in (7, 8):
        path = paperread.folder(f"p{number}") / "paper.json"
        path.write_bytes(path.read_bytes().replace(b"Title", b"Wombat"))
        assert f"p{number}" in found("wombat")
    (paperread.folder("p9") / "notes.md").write_text("quokka", "utf-8")
    assert found("quokka") == ["p9"]
    listed = paperread("list").out
    shutil.copytree(paperread.folder("p1"), paperread.folder("copy"))
    assert paperread("export", "-").out.count("@") == 600
    shutil.rmtree(paperread.folder("copy"))
    assert paperread("list").out == listed


@pytest.fixture
def store(library):
    opened = open_store()
    opened.save(Paper("first", "Sparse Widgets", "first"))
    return opened


def test_a_second_thread_waits_for_the_first_to_stop_writing(store):
    with ThreadPoolExecutor(1) as pool:
        with store.writing():
            saving = pool.submit(store.save, Paper("second", "Other", "second"))
            assert not wait([saving], timeout=0.3).done
        assert saving.result().id == "second"


def test_a_store_that_stays_open_sees_what_others_do(paperread, store):
    assert lookup.by_field(store, "key", "late") is None
    open_store().save(Paper("second", "Other", "late"))
    shutil.rmtree(paperread.cache)
    assert lookup.by_name(store, "late").id == lookup.by_name(store, "other").id == "second"
    paperread.folder("second").rename(paperread.folder("renamed"))
    assert store.folder(lookup.by_name(store, "late")).path.name == "renamed"


def test_a_busy_index_or_a_bad_query_deletes_nothing(store, monkeypatch):
    monkeypatch.setattr(index, "_BUSY_SECONDS", 0.01)
    store.index.select("CREATE TABLE witness (x)")
    with pytest.raises(sqlite3.OperationalError):
        store.index.select("SELECT nothing FROM papers")
    with closing(sqlite3.connect(store.index.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(FileError, match="Another paperread"):
            store.index.select("SELECT 1 FROM papers")
    assert store.index.select("SELECT * FROM witness") == []


def test_an_index_of_another_layout_is_built_again(store):
    store.index.select("DROP TABLE papers")
    store.index.select("PRAGMA user_version = 1")
    assert store.index.select("SELECT id FROM papers") == [("first",)]


def test_without_fts5_only_find_is_lost_and_doctor_says_why(paperread, server, monkeypatch):
    monkeypatch.setattr(index, "_PROBE", "CREATE VIRTUAL TABLE probe USING absent (word)")
    server.add("2101.00001")
    for words in ("fetch 2101.00001", "plan", "list", "cite sparse"):
        assert paperread(*words.split()).out
    assert "FTS5" in paperread("find", "sparse", code=1).error
    assert "FTS5" in paperread("doctor", code=1).out
