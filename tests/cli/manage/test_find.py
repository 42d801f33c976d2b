import shutil
from pathlib import Path

import pytest

from tests.support.server import tiny_pdf

A, B = "2301.00001", "2301.00002"


@pytest.fixture
def two(paperread, server):
    pages = ("A wombat digs.", "The naive quokka\nsmiles at a C++ compiler (NEAR OR not).")
    server.add(A, title="Burrows", authors=("Łukasz Gödel",), pdf=tiny_pdf(*pages))
    server.add(B, title="Quokka Studies", abstract="深度学习 smiles.", pdf=tiny_pdf("Nothing."))
    paperread("fetch", A, B)


def found(paperread, words):
    return [(p["id"], p["where"], p["page"]) for p in paperread("find", "--json", "--", words).json]


def test_words_are_found_ranked_and_placed(paperread, two):
    for words, expected in {
        "quokka": [(B, "title", None), (A, "text", 2)],
        "NAÏVE quokka smiles": [(A, "text", 2)],
        "quokka smiles": [(A, "text", 2), (B, "abstract", None)],
        '"smiles quokka"': [],
        "lukasz godel": [(A, "authors", None)],
        "wombats": [(A, "text", 1)],
        "wom_bat": [(A, "text", 1)],
        "womb": [(A, "text", 1)],
        "学习": [(B, "abstract", None)],
        'c++ (NEAR OR "not*': [(A, "text", 2)],
        "-- ' ; ^": [],
    }.items():
        assert found(paperread, words) == expected, words
    assert "A *wombat* digs." in paperread("find", "wombat").out


def test_only_the_readers_own_words_in_the_notes_count(paperread, two):
    notes = Path(paperread("plan").out.strip())
    text = notes.read_text("utf-8")
    assert "deserves your hour" in text
    notes.write_text(text.replace("[ ]", "[x]") + "\n> Reminds me of a platypus\n", "utf-8")
    assert found(paperread, "platypus") == [(B, "notes", None)]
    assert found(paperread, "deserves") == found(paperread, "headings") == []
    notes.write_text(text, "utf-8")
    assert found(paperread, "platypus") == []


def test_changes_behind_its_back_are_noticed(paperread, two):
    assert found(paperread, "wombat")
    (paperread.folder(A) / "paper.pdf").write_bytes(tiny_pdf("", "", "An echidna."))
    assert (found(paperread, "wombat"), found(paperread, "echidna")) == ([], [(A, "text", 3)])
    shutil.move(paperread.folder(A), paperread.cwd / "away")
    assert found(paperread, "echidna") == []
    shutil.move(paperread.cwd / "away", paperread.folder(A))
    assert found(paperread, "echidna") == [(A, "text", 3)]


def test_filters_and_the_passages_of_one_paper(paperread, server):
    filler = "\n".join(["and so on and so forth"] * 9)
    pages = f"A leaky bucket.\n{filler}\nMore buckets leak.", "No such thing.", "The last bucket."
    server.add("2101.00001", pdf=tiny_pdf(*pages))
    server.add("2101.00002", title="Buckets", year=2019)
    paperread("fetch", "2101.00001", "2101.00002")

    def found(*words):
        return [(hit["id"][-1], hit["page"]) for hit in paperread("find", *words, "--json").json]

    assert found("bucket", "--year", "2021", "--limit", "1") == [("1", 1)]
    assert found("bucket", "--sort", "year") == [("1", 1), ("2", 1)]
    assert found("bucket", "--tag", "none") == []
    assert found("bucket", "--paper", "2101.00001") == [("1", 1), ("1", 1), ("1", 3)]
    assert found("last", "bucket", "--paper", "2101.00001") == [("1", 3)]
    assert found('"bucket last"', "--paper", "2101.00001") == []
