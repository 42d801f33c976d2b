"""A library that is synced, moved or someone else's."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import require

A, B = "2101.00001", "2101.00002"
PRECIOUS = b"@book{k, title={Precious}}\n"
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


@pytest.fixture
def outside(paperread):
    (folder := paperread.cwd / "outside").mkdir()
    (folder / "refs.bib").write_bytes(PRECIOUS)
    yield folder
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"refs.bib": PRECIOUS}


@needs_links
@pytest.mark.parametrize(
    "name",
    [
        "current.txt",
        ".local/current.txt",
        ".gitattributes",
        *(f"papers/2301.00042/{name}" for name in ("notes.md", "notes.fingerprints", "paper.pdf")),
    ],
)
def test_no_file_is_written_through_a_link(paperread, server, primer, outside, name):
    paperread("fetch", "--no-pdf", primer.id, server.add(A).id)
    (paperread.home / name).unlink(missing_ok=True)
    (paperread.home / name).symlink_to(outside / "refs.bib")
    for words in (["use", primer.id], ["fetch", primer.id], ["plan", "--refresh"]):
        assert paperread(*words, code=None).code in (0, 1)


@needs_links
@pytest.mark.parametrize("name", [".local", "trash", "papers/2301.00042/figures"])
def test_no_folder_is_written_through_a_link(paperread, server, primer, outside, name):
    paperread("fetch", primer.id, server.add(A).id)
    shutil.rmtree(paperread.home / name, ignore_errors=True)
    (paperread.home / name).symlink_to(outside)
    for words in (["use", primer.id], ["plan", primer.id], ["remove", A]):
        assert paperread(*words, code=None).code in (0, 1)


def test_a_stored_path_is_checked_as_output_is(paperread, primer, outside):
    paperread("fetch", primer.id)
    record = paperread.folder(primer.id) / "paper.json"
    fields = json.loads(record.read_text("utf-8")) | {"notes_file": str(outside / "refs.bib")}
    record.write_text(json.dumps(fields), "utf-8")
    assert "refs.bib" in paperread("plan", "--refresh", code=1).error


def test_notes_are_found_after_the_library_has_moved(paperread, primer, tmp_path):
    paperread("fetch", primer.id)
    paperread("plan", "--output", paperread.home / "mine.md")
    moved = paperread.home.rename(tmp_path / "moved")
    paper = paperread("show", "--json", env={"PAPERREAD_HOME": str(moved)}).json
    assert Path(paper["notes"]) == moved / "mine.md"


def test_an_empty_pdf_and_leftovers_do_not_outlive_a_rerun(paperread, server):
    paperread("fetch", server.add(A).id)
    before, pdf = paperread.files(A), paperread.folder(A) / "paper.pdf"
    whole = pdf.read_bytes()
    pdf.write_bytes(b"")
    pdf.with_name(".paper.pdf.4194303-1234abcd.part").write_bytes(b"%PDF")
    paperread("fetch", A)
    assert (paperread.files(A), pdf.read_bytes()) == (before, whole)


def test_two_machines_merge_in_git(paperread, server, tmp_path):
    require(shutil.which("git"), "needs git")

    def git(folder, *words):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *identity, "-C", folder, *words], check=True, capture_output=True)

    def commit(folder):
        git(folder, "add", "--all")
        git(folder, "commit", "--message", "Papers")

    here, there = paperread.home, tmp_path / "there"
    paperread("fetch", server.add("2101.00009", title="An Old One").id)
    git(here, "init")
    commit(here)
    git(here, "clone", ".", there)
    server.add(B, title="Dense Gadgets")
    for home, count, names in ((here, 5, [A]), (there, 7, [A, B])):
        server.add(A, citations=count)
        paperread("fetch", *names, env={"PAPERREAD_HOME": str(home)})
        paperread("tag", A, home.name, env={"PAPERREAD_HOME": str(home)})
        commit(home)
    git(here, "pull", "--no-rebase", "--no-edit", there)
    assert len(paperread("list", "--json").json) == 3
    current = paperread("show", "--json").json
    assert (current["id"], sorted(current["tags"])) == (A, ["library", "there"])
