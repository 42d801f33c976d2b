"""read, plan and fetch take what is not held, and go on."""

from pathlib import Path

import pytest

from tests.extract.handmade import paragraph, text_at, write_pdf
from tests.support.server import Reply


@pytest.fixture
def folder(paperread, tmp_path):
    (folder := paperread.cwd / "my papers").mkdir()
    for name, title in (("a", "Leaking Buckets"), ("b", "Patched Pails")):
        front = text_at(title, y=680, size=18) + text_at("Ann Example", y=650)
        write_pdf(tmp_path, front + paragraph(12, y=600)).rename(folder / f"{name}.pdf")
    return folder


def current(paperread):
    return paperread("status", "--json").json["id"]


def titles(paperread):
    return sorted(paper["title"] for paper in paperread("list", "--json").json)


@pytest.mark.parametrize("command", ["read", "plan", "fetch"])
def test_a_file_is_added_once_with_no_request(paperread, server, folder, command):
    for _ in range(2):
        assert paperread(command, folder / "a.pdf", "--json").json
    assert titles(paperread) == ["Leaking Buckets"] and not server.requests


@pytest.mark.parametrize("command", ["read", "plan"])
def test_an_id_is_fetched_and_then_costs_no_request(paperread, server, primer, command):
    paperread(command, primer.id, "--json")
    assert {"paper.pdf", "notes.md"} <= set(paperread.files(primer.id))
    server.requests.clear()
    for name in (f"arxiv.org/abs/{primer.id}", "primer"):
        paperread(command, name, "--json")
    assert "no key or title" in paperread(command, "other", "words", "--json", code=1).error
    assert not server.requests


def test_no_notes_are_written_where_the_pdf_failed(paperread, server, primer):
    server.script["pdf"] = [Reply(404)]
    assert "no PDF" in paperread("plan", primer.id, code=1).error
    assert "notes.md" not in paperread.files(primer.id)


def test_a_folder_is_added_and_its_first_unfinished_paper_is_planned(paperread, folder):
    (folder / "0.pdf").write_text("Not found")
    done = paperread("plan", "my papers", "--json")
    assert titles(paperread) == ["Leaking Buckets", "Patched Pails"]
    assert "0.pdf is not a PDF" in done.err and "Going on with exampleleaking" in done.err
    assert current(paperread) == done.json["id"]
    paperread("mark", "done")
    assert "Going on with examplepatched" in paperread("plan", *sorted(folder.iterdir())).err


def test_files_and_ids_keep_their_order(paperread, folder, primer):
    fetched = paperread("fetch", folder / "b.pdf", primer.id, folder / "a.pdf", "--json").json
    assert [paper["title"] for paper in fetched] == ["Patched Pails", "A Primer", "Leaking Buckets"]
    assert current(paperread) == fetched[-1]["id"]


def test_a_held_papers_name_comes_before_a_folder_and_a_pdf_before_an_id(paperread, folder, primer):
    paperread("fetch", primer.id)
    folder = folder.rename(paperread.cwd / "primer")
    assert paperread("plan", "primer", "--json").json["id"] == primer.id
    (folder / "a.pdf").rename(paperread.cwd / f"{primer.id}.pdf")
    for name in (f"{primer.id}.pdf", "./primer"):
        assert paperread("plan", name, "--json").json["id"] != primer.id


@pytest.mark.parametrize("command", ["plan", "fetch"])
@pytest.mark.parametrize("name", ["gone.pdf", "my papers/gone.pdf", "./gone"])
def test_a_missing_file_is_no_title(paperread, server, command, name):
    assert "no file or folder" in paperread(command, name, code=1).error
    assert not server.requests


def test_python_takes_paths(library, folder):
    assert library.plan(folder / "a.pdf").notes.is_file()
    assert library.read(Path("my papers/b.pdf")).pass_name == "survey"
    assert len(library.fetch(folder)) == len(library.list()) == 2


def test_the_browser_opens_at_a_new_paper_or_for_a_folder_at_the_front_page(paperread, folder):
    for name, is_paper in ((folder / "a.pdf", True), (folder, False)):
        with paperread.start("read", name, "--web", "--no-browser", "--port", "0") as process:
            address = process.stdout.readline().decode()
            process.terminate()
        assert address.startswith("http:") and ("read?paper=" in address) == is_paper


def test_a_files_address_is_the_file(paperread, folder):
    pdf = min(folder.glob("*.pdf"))
    assert paperread("plan", pdf.as_uri()).out == paperread("plan", pdf).out
