import shutil
from pathlib import Path

import pytest

from paperread.resources import shipped_templates
from tests.support.server import tiny_pdf

DEMO = shipped_templates() / "demo/paper.pdf"


def test_a_local_paper_works_with_every_command(paperread, server):
    (paper,) = paperread("add", DEMO, "--json").json
    assert paper["title"].startswith("Self-Attention from Scratch")
    assert (paper["pages"], paper["citation_count"]) == (3, None)
    for command in (
        "show",
        "plan",
        "outline",
        "status",
        "related",
        "reproduce",
        "export",
        "doctor",
    ):
        assert paperread(command).out
    assert "eprint" not in paperread("cite", paper["id"]).out
    assert paperread("find", "softmax", "--json").json[0]["page"]
    assert not server.requests
    assert "has a paper called" in paperread("fetch", "--refresh", code=1).error


def test_one_paper_is_never_held_twice(paperread):
    (folder := paperread.cwd / "downloads/old").mkdir(parents=True)
    shutil.copy(DEMO, folder / "a.PDF")
    (folder.parent / "marked up.pdf").write_bytes(DEMO.read_bytes() + b"\n% a comment\n")
    (folder / "page.pdf").write_text("<html>", "utf-8")
    done = paperread("add", "downloads", DEMO, "--json", code=1)
    assert "page.pdf is not a PDF" in done.error
    assert len(done.json) == len(paperread("list", "--json").json) == 1
    kept = {path.read_bytes() for path in paperread.home.glob("papers/*/*.pdf")}
    assert kept == {DEMO.read_bytes(), (folder.parent / "marked up.pdf").read_bytes()}


def test_options_correct_a_record_and_its_key(paperread):
    (paperread.cwd / "my_scan.pdf").write_bytes(tiny_pdf(""))
    done = paperread("add", "my_scan.pdf", "--json")
    assert (done.json[0]["title"], "--title" in done.err) == ("my scan", True)
    options = ["--title", "Real", "--author", "A. One and B. Two", "--year", "1936", "--json"]
    (paper,) = paperread("add", "my_scan.pdf", *options).json
    assert (paper["title"], paper["authors"], paper["year"]) == ("Real", ["A. One", "B. Two"], 1936)
    assert (paper["key"], paper["old_key"]) == ("one1936real", "anonmy")
    assert paperread("show", "anonmy", "--json").json["id"] == paper["id"]


def test_a_pdf_can_be_given_to_a_held_record(paperread, server):
    paperread("fetch", "--no-pdf", server.add("2301.00001").id)
    assert paperread("add", DEMO, "--to", "widgets", "--json").json[0]["id"] == "2301.00001"
    assert (paperread.folder("2301.00001") / "paper.pdf").read_bytes() == DEMO.read_bytes()
    (paperread.cwd / "other.pdf").write_bytes(tiny_pdf("Other"))
    paperread("add", "other.pdf", "--to", "widgets", "--title", "Wrong", code=1)
    paperread("fetch", "--refresh")
    paper = paperread("show", "--json").json
    assert (paper["title"], Path(paper["pdf"]).read_bytes()) == (
        "Sparse Widgets",
        DEMO.read_bytes(),
    )


def test_an_arxiv_stamp_is_recognised_and_fetch_completes_the_record(paperread, server, shared):
    (paper,) = paperread("add", shared / "papers/1512.03385/paper.pdf", "--json").json
    assert (paper["id"], paper["version"], paper["key"]) == ("1512.03385", 1, "he2015deep")
    server.add("1512.03385", title="As arXiv Has It", version=2)
    (paper,) = paperread("fetch", "1512.03385", "--json").json
    assert (paper["title"], paper["version"], paper["key"]) == ("As arXiv Has It", 1, "he2015deep")
    assert not server.asked("pdf")


@pytest.mark.parametrize(
    ("typed", "cited"),
    [
        ("Ada Example, Bo Sample", "Example, Ada and Sample, Bo"),
        ("Cy One, Di Two, Jr., and Ed Three", "One, Cy and Two, Jr., Di and Three, Ed"),
        ("C. One, D. Two", "One, C. and Two, D."),
        ("One, C. D., Two, E., & Three, F.", "One, C. D. and Two, E. and Three, F."),
        ("Lloyd Probe, Cy Di", "Lloyd Probe, Cy Di"),
        ("{Saint One}, Cy Di; Two, Ed", "Saint One, Cy Di and Two, Ed"),
        ("van der One, Cy Di", "van der One, Cy Di"),
        ("Fisher, III, John W.", "Fisher, III, John W."),
        ("{Widget Seed}", "{Widget Seed}"),
        ("{Pails and Tins}; Cy One", "{Pails and Tins} and One, Cy"),
    ],
)
def test_authors_as_people_type_them(paperread, typed, cited):
    (paperread.cwd / "a.pdf").write_bytes(tiny_pdf("Ada Example, Bo Sample, Cy Di Lloyd Probe"))
    paperread("add", "a.pdf", "--author", "Widget Seed")
    assert "Corrected the authors." in paperread("add", "a.pdf", "--author", typed).out
    assert f"author = {{{cited}}}," in paperread("cite").out
    assert "Corrected" not in paperread("add", "a.pdf", "--author", typed).out


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("Cy One, Di Two", "semicolon"), ("One, Cy, Two", "semicolon"), ("Cy One et al.", "every")],
)
def test_authors_that_could_be_misread_are_refused(paperread, typed, advice):
    (paperread.cwd / "a.pdf").write_bytes(tiny_pdf(""))
    assert advice in paperread("add", "a.pdf", "--author", typed, code=2).error
    assert paperread("list", "--json").json == []
