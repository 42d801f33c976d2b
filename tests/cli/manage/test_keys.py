import json

import pytest

A, B, C = "2101.00001", "2101.00002", "2101.00003"


@pytest.fixture
def held(paperread, server):
    for name, title in ((A, "Sparse Widgets"), (B, "Dense Gadgets"), (C, "Round Buckets")):
        server.add(name, title=title)
    paperread("fetch", "--no-pdf", A, B, C)


@pytest.fixture
def dispute(paperread, held):
    """As after a `git pull` from a machine that gave the key to another paper."""
    record = paperread.folder(B) / "paper.json"
    fields = json.loads(record.read_text("utf-8")) | {"key": "example2021sparse"}
    record.write_text(json.dumps(fields), "utf-8")


def test_the_old_key_goes_on_resolving(paperread, held):
    assert paperread("key", A, "widgets", "--json").json["old_key"] == "example2021sparse"
    assert paperread("cite", "example2021sparse").out.startswith("@misc{widgets,")
    assert A in paperread("key", B, "example2021sparse", code=1).error


@pytest.mark.parametrize("key", ["two words", "a,b", "é", "2101.00009", "x}"])
def test_a_key_must_be_safe_in_a_bibliography(paperread, held, key):
    assert "cannot be a key" in paperread("key", A, key, code=2).error


@pytest.mark.parametrize("command", ["cite", "show", "use", "remove"])
def test_a_disputed_key_names_both_papers(paperread, dispute, command):
    error = paperread(command, "example2021sparse", code=1).error
    assert A in error and B in error and "paperread key" in error


def test_a_dispute_is_noticed_when_a_folder_arrives(paperread, held):
    paperread("cite", "example2021sparse")
    fields = {"id": "pulled", "key": "example2021sparse", "title": "Pulled"}
    (folder := paperread.folder("pulled")).mkdir()
    (folder / "paper.json").write_text(json.dumps(fields), "utf-8")
    assert "pulled" in paperread("cite", "example2021sparse", code=1).error


def test_renaming_ends_a_dispute(paperread, dispute):
    assert A in paperread("export", code=1).error
    assert "only the other paper" in paperread("key", B, "gadgets").out
    assert paperread("show", "example2021sparse", "--json").json["id"] == A
    assert "Added 3 entries" in paperread("export").out


def test_every_named_paper_is_tagged(paperread, held):
    paperread("tag", "example2021sparse", "example2021dense", C, "ctr")
    assert [paper["tags"] for paper in paperread("list", "--json").json] == [["ctr"]] * 3
