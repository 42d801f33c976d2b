"""Libraries as earlier releases stored them, in formats/, beside what those releases printed.

1.zip was written by commit 7381612, and 1-later.zip by 34c204b.
"""

import json
import zipfile
from pathlib import Path

import pytest

FORMATS = Path(__file__).parent / "formats"


@pytest.fixture(params=sorted(path.stem for path in FORMATS.glob("*.zip")))
def printed(request, paperread):
    with zipfile.ZipFile(FORMATS / f"{request.param}.zip") as archive:
        archive.extractall(paperread.home.parent)
    text = (FORMATS / f"{request.param}.json").read_text("utf-8")
    return json.loads(text.replace("LIBRARY", paperread.home.as_posix()))


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def as_far_as(old, new):
    """The new value without the fields that were added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_far_as(old[name], new[name]) for name in old}
    if isinstance(old, list) and isinstance(new, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_it_gives_what_it_gave_and_no_file_changes(paperread, server, printed):
    before = contents(paperread.home)
    for words, old in printed.items():
        new = paperread(*words.split(), "--json", code=None).json
        if words.startswith("find"):  # the ranking may improve
            for hits in (old, new):
                hits.sort(key=lambda hit: hit["id"])
        if words.startswith("check"):  # a kit may have gained steps at its end
            del new["steps"][len(old["steps"]) :]
        new = as_far_as(old, new)
        # A snippet used to run on through all the notes, with their markup.
        if words.startswith("find"):
            for earlier, hit in zip(old, new, strict=True):
                assert "quokka" in hit["snippet"]
                assert earlier.pop("snippet").startswith(hit.pop("snippet"))
        assert new == old, words
    assert paperread("doctor", "--json").json["papers"] == len(printed["list"])
    assert contents(paperread.home).items() >= before.items()
    assert {request.service for request in server.requests} <= {"hf"}  # which `show` asks


def test_reading_goes_on_where_it_stopped(paperread, library, printed):
    notes = Path(printed["status"]["notes"])
    before = notes.read_text("utf-8").splitlines()
    library.plan(refresh=True)
    session = library.session()
    session.go_to(printed["status"]["next"]["id"])
    session.answer("A later thought.")
    after = iter(notes.read_text("utf-8").splitlines())
    assert all(line in after for line in before)
    assert notes.read_text("utf-8").count("### Looking back") == 1
    assert library.status().passes[0].done == printed["status"]["passes"][0]["done"]
    assert [found.hit.place for found in library.find("later thought")] == ["notes"]


def test_a_workspace_without_a_kit_is_kept_and_checked(paperread, library, printed):
    code = paperread.folder("2301.00042") / "reproduce/solution.py"
    before = code.read_bytes()
    assert not library.reproduce().created
    steps = library.check().to_dict()["steps"]
    assert {"name": "equation_6", "status": "not_started"}.items() <= next(
        step for step in steps if step["name"] == "equation_6"
    ).items()
    assert code.read_bytes() == before


def test_the_key_of_a_removed_paper_stays_reserved(library, server, printed):
    server.add("2101.00009", title="Dropped Others")
    assert library.fetch("2101.00009", no_pdf=True)[0].paper.key == "example2021droppedb"


def test_a_refresh_keeps_every_line_also_of_steps_that_new_notes_lack(paperread):
    with zipfile.ZipFile(FORMATS / "1-later.zip") as archive:
        archive.extractall(paperread.home.parent)
    notes = paperread.folder("2301.00042") / "notes.md"
    asked = "  **What is the point of this section?**\n"
    old = notes.read_text("utf-8").replace(asked, f"{asked}\n  It is mine.\n").replace("[ ]", "[x]")
    old += "\n## Highlights <!-- part: highlights -->\n\n"
    old += "> A leak ([p. 1](paper.pdf#page=1)) <!-- part: highlight.p1-0a1b2c3d -->\n\nOdd.\n"
    notes.write_text(old, "utf-8")
    before = paperread("digest", "2301.00042").out
    paperread("plan", "2301.00042", "--refresh")
    new = notes.read_text("utf-8")
    lines = iter(new.splitlines())
    assert all(line in lines for line in old.splitlines() if "saved." not in line)
    assert "read.table-1.guide" in new and "Also here" not in new
    assert "It is mine." in before and "A leak" in before
    assert paperread("digest", "2301.00042").out == before
    paperread("plan", "2301.00042", "--refresh")
    assert notes.read_text("utf-8") == new
