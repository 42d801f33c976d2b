import json
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def three(paperread, server):
    server.add("2101.00001", title="Sparse Widgets", citations=5)
    server.add(
        "2201.00002",
        title="Sparse Gadgets",
        year=2022,
        authors=("Björn Müller",),
        citations=900,
        category="stat.ML",
    )
    server.add("1901.00003", title="Dense Things", year=2019, citations=None)
    paperread("fetch", "--no-pdf", *server.preprints)
    server.requests.clear()
    return list(server.preprints)


def ids(done):
    return [paper["id"] for paper in done.json]


def edit_record(paperread, name, **fields):
    path = paperread.folder(name) / "paper.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields), "utf-8-sig")
    return path


@pytest.mark.parametrize(
    "name",
    [["2101.00001v9"], ["arxiv.org/abs/2101.00001"], ["EXAMPLE2021sparse"], ["sparse", "widg"]],
)
def test_a_paper_has_many_names(paperread, three, name):
    assert paperread("show", *name, "--json").json["id"] == three[0]


def test_names_that_fit_several_papers_or_none(paperread, three):
    assert "muller2022sparse" in paperread("show", "sparse", code=1).error
    assert "paperread list" in paperread("show", "../../x", code=1).error
    assert "paperread fetch 2401.00009" in paperread("show", "2401.00009", code=1).error


def test_use_sets_the_current_paper(paperread, three):
    paperread("use", "gadgets")
    assert paperread("show", "--json").json["id"] == three[1]
    assert [line[3:13] for line in paperread("list").out.splitlines() if line[0] == "*"] == [
        three[1]
    ]


def test_an_empty_library_is_not_created_by_looking(paperread):
    assert paperread("list", "--json").json == paperread("find", "x", "--json").json == []
    assert "paperread fetch" in paperread("show", code=1).error
    assert not paperread.home.exists()


def test_filters_and_orders(paperread, three):
    paperread("tag", three[1], "Thesis,to read")
    paperread("tag", "thesis")
    for options, expected in {
        "--tag thesis": [1, 2],
        "--author muller": [1],
        "--year 2021-": [0, 1],
        "--year 2019": [2],
        "--category STAT": [1],
        "--category cs.LG --tag thesis": [2],
        "--min-citations 6": [1],
        "--progress unread --limit 1": [0],
        "--progress done": [],
        "--sort citations": [1, 0, 2],
        "--sort citations --reverse": [0, 1, 2],
        "--sort year": [1, 0, 2],
        "--sort title": [2, 1, 0],
    }.items():
        assert ids(paperread("list", "--json", *options.split())) == [three[n] for n in expected]
    assert paperread("export", "-", "--author", "Björn Müller").out.count("@") == 1
    assert "year" in paperread("list", "--year", "soon", code=2).error


def test_an_edit_by_hand_survives_and_is_noticed(paperread, three):
    paperread("list")
    path = edit_record(paperread, three[0], shelf="B4", title="Corrected Title")
    assert paperread("tag", "-p", "corrected", "a", "b", "--remove", "A", "--json").json[
        "tags"
    ] == ["b"]
    paperread("fetch", "--refresh", "--no-pdf", three[0])
    record = json.loads(path.read_bytes())
    assert (record["shelf"], record["title"], record["tags"]) == ("B4", "Corrected Title", ["b"])


def test_a_renamed_folder_is_still_the_same_paper(paperread, server, three):
    paperread.folder(three[0]).rename(paperread.folder("mine"))
    paperread("fetch", three[0])
    assert "paper.pdf" in paperread.files("mine")
    assert ids(paperread("list", "--json")) == three


@pytest.mark.parametrize("content", ["{", "[]", '{"id": "x", "key": "k", "title": 3}', ""])
def test_a_damaged_record_is_named_and_the_rest_work(paperread, three, content):
    path = paperread.folder(three[0]) / "paper.json"
    path.write_text(content, "utf-8")
    for command in (["list"], ["find", "sparse"], ["export"]):
        done = paperread(*command, "--json")
        assert str(path) in done.err
        assert three[1] in ids(done)
    assert str(path) in paperread("fetch", three[0], code=1).error
    assert str(path) in paperread("doctor", code=1).out
    assert path.read_text("utf-8") == content


@pytest.mark.parametrize("harm", ["deleted", "junk", "cut", "blocked"])
def test_the_index_mends_itself(paperread, three, harm):
    paperread("find", "sparse")
    (index,) = paperread.cache.rglob("index.sqlite")
    data = index.read_bytes()
    if harm in ("junk", "cut"):
        index.write_bytes(data[:8192].ljust(len(data) if harm == "junk" else 0, b"\xff"))
    else:
        shutil.rmtree(paperread.cache)
    if harm == "blocked":
        paperread.cache.touch()
    assert sorted(ids(paperread("find", "sparse", "--json"))) == sorted(three)
    assert paperread("show", "muller2022sparse", "--json").json["id"] == three[1]


def test_a_newer_library_is_refused_untouched(paperread, server, three):
    (paperread.home / "library.json").write_text('{"format": 2}', "utf-8")
    before = {path: path.stat().st_mtime_ns for path in paperread.home.rglob("*")}
    for command in (["list"], ["fetch", three[0]], ["plan"], ["remove", "--yes"]):
        assert "Upgrade paperread" in paperread(*command, code=1).error
    assert {path: path.stat().st_mtime_ns for path in paperread.home.rglob("*")} == before


def test_remove_asks_and_keeps_the_notes_and_the_key(paperread, server, three):
    notes = paperread.folder(three[0]) / "notes.md"
    notes.write_text("my thoughts", "utf-8")
    assert "--yes" in paperread("remove", "widgets", code=1).error
    paperread("remove", "widgets", stdin="n\n", code=1)
    assert notes.exists()
    paperread("remove", "widgets", stdin="y\n")
    assert ids(paperread("list", "--json")) == three[1:]
    assert [p.read_text("utf-8") for p in paperread.home.glob("trash/*/*/notes.md")] == [
        "my thoughts"
    ]
    server.add("2101.00777", title="Sparse Rivals")
    done = paperread("fetch", "--no-pdf", "--json", "2101.00777", three[0])
    assert "Your earlier notes" in done.err
    papers = done.json
    assert [paper["key"] for paper in papers] == ["example2021sparseb", "example2021sparse"]


def test_fetches_at_once_never_share_a_key(paperread, server):
    names = [server.add(f"2101.0000{n}", title=f"Sparse {n}").id for n in range(1, 7)]
    for process in [paperread.start("fetch", "--no-pdf", name) for name in names]:
        process.communicate()
    assert len({paper["key"] for paper in paperread("list", "--json").json}) == 6


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")
def test_open_hands_over_the_pdf_or_the_notes(paperread, server, three):
    assert "paperread fetch" in paperread("open", code=1).error
    assert "paperread plan" in paperread("open", "--notes", code=1).error
    paperread("fetch", three[0])
    notes = paperread("plan").out
    opener = paperread.cwd / "xdg-open"
    opener.write_text('#!/bin/sh\necho "$@" >> opened\n', "utf-8")
    opener.chmod(0o755)
    paperread("open", env={"PATH": str(paperread.cwd)})
    paperread("open", "--notes", env={"EDITOR": f"{opener} --wait"})
    pdf = paperread.folder(three[0]) / "paper.pdf"
    assert (paperread.cwd / "opened").read_text("utf-8") == f"{pdf}\n--wait {notes}"
    assert str(pdf) in paperread("open", env={"PATH": "/nowhere"}, code=1).error


def test_text_from_a_record_cannot_drive_the_terminal(paperread, three):
    edit_record(paperread, three[2], title="[red]A\x1b]0;x\x07\u202e[/] B", abstract="\x1b[2J")
    for command in (["show"], ["list"], ["find", "red"], ["use"], ["outline"], ["status"]):
        out = paperread(*command).out
        assert "red" in out
        assert not set(out) & set("\x1b\x07\u202e")


@pytest.mark.portable
def test_a_closed_pipe_ends_quietly(paperread, three):
    with paperread.start("list", stdin=subprocess.DEVNULL) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_doctor_names_what_is_wrong(paperread, three):
    assert "No problem" in paperread("doctor").out
    edit_record(paperread, three[1], key="example2021sparse")
    (paperread.folder(three[2]) / "paper.pdf").write_bytes(b"<html>")
    (paperread.home / "config.toml").write_text("[budgets]\nread = 'long'", "utf-8")
    done = paperread("doctor", "--json", env={"PAPERREAD_S2_URL": "nowhere"}, code=1)
    problems = [finding["check"] for finding in done.json["findings"] if finding["problem"]]
    assert problems == ["records", "files", "config", "services"]


def test_export_follows_an_edit_and_agrees_with_cite(paperread, three):
    paperread("export", "first.bib")
    edit_record(paperread, three[0], title="Corrected Title")
    paperread("export", "second.bib")
    text = (paperread.cwd / "second.bib").read_text("utf-8")
    assert "Corrected" in text
    assert text == paperread("cite", *three).out == paperread("cite", "-f", "bibtex", *three).out
