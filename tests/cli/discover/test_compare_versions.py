"""compare IDv1 IDv2, on versions that real TeX has set."""

import pytest

from tests.support.editions import ID, offer
from tests.support.server import Reply, tiny_pdf

OFFLINE = {"PAPERREAD_OFFLINE": "1"}


@pytest.fixture
def compare(paperread, server, editions):
    offer(server, editions)
    return lambda old, new, *more, **how: paperread(
        "compare", f"{ID}v{old}", f"{ID}v{new}", *more, **how
    )


def changes(done):
    return [(part["title"], own) for part in done.json["sections"] for own in part["changes"]]


@pytest.mark.parametrize("sourceless", [(), (1,), (1, 2)])
def test_other_lines_pages_and_numbers_are_no_change(compare, server, editions, sourceless):
    offer(server, editions, sourceless)
    found = compare(1, 2, "--json").json
    assert (found["sections"], found["unread"], found["unchanged"]) == ([], [], True)
    assert "No change in the text" in compare(1, 2).out


@pytest.mark.parametrize("sourceless", [(), (3,)])
def test_each_change_is_found_in_its_section_and_nothing_else(
    compare, server, editions, sourceless
):
    offer(server, editions, sourceless)
    found = changes(compare(3, 1, "--json"))
    assert {(title, own["kind"], own["how"]) for title, own in found} == {
        *(("2 Background", kind, "added") for kind in ("section", "text", "equation", "figure")),
        ("3 The Model", "equation", "changed"),
        ("3 Weather (in the old version)", "section", "removed"),
        ("3 Weather (in the old version)", "text", "removed"),
        ("4 Trials in a Garden", "section", "renamed"),
        ("4 Trials in a Garden", "text", "changed"),
        ("4 Trials in a Garden", "table", "changed"),
        ("4 Trials in a Garden", "table", "added"),
        ("5 Conclusion", "text", "changed"),
    }
    numbers = [(own["row"], own["column"], own["numbers"]) for _, own in found if own["numbers"]]
    assert (None, None, [{"old": "12", "new": "15"}]) in numbers
    assert ("medium", "Predicted", [{"old": "63.2", "new": "63.7"}]) in numbers
    equation = next(own for title, own in found if title == "3 The Model")
    assert (equation["old"]["name"], equation["new"]["name"]) == ("Equation 2", "Equation 3")
    assert equation["old"]["page"] < equation["new"]["page"]


def test_a_section_that_moved_is_said_once(compare):
    found = [(title, own["kind"], own["how"]) for title, own in changes(compare(1, 4, "--json"))]
    assert found == [("2 Conclusion", "section", "moved")]


def test_results_that_change_places_are_a_change(compare):
    found = [
        (own["row"], own["column"], own["numbers"]) for _, own in changes(compare(1, 5, "--json"))
    ]
    assert found == [
        ("small", "Measured", [{"old": "80.5", "new": "78.1"}]),
        ("small", "Predicted", [{"old": "78.1", "new": "80.5"}]),
    ]


def test_a_pipe_gets_markdown_in_which_the_papers_words_stay_text(compare):
    out = compare(1, 3).out
    assert out.startswith("# On Leaking Buckets: v1 → v3\n")
    assert "Table 1, row “medium”, column “Predicted” changed (p. 2 in v1, p. " in out
    assert "each bucket **15** times" in out
    assert "&lt;b>" in out and "<b>" not in out


def test_a_terminal_gets_plain_lines(compare, screen):
    compare(1, 3)
    shown = screen("compare", f"{ID}v1", f"{ID}v3")
    shown.wrote("«walk»")


def test_the_record_the_notes_and_the_pdf_stay_where_they_are(compare, paperread, server, editions):
    paperread("fetch", f"{ID}v1")
    paperread("plan")
    kept = [paperread.folder(ID) / name for name in ("paper.json", "paper.pdf", "notes.md")]
    before = [path.read_bytes() for path in kept]
    assert "PAPERREAD_OFFLINE" in compare(1, 3, env=OFFLINE, code=1).error
    assert len(server.asked("pdf")) == 1
    out = compare(1, 3).out
    assert [path.read_bytes() for path in kept] == before
    assert {"paper-v3.pdf", "source-v3.tex.gz"} <= set(paperread.files(ID))
    server.requests.clear()
    assert compare(1, 3).out == out
    assert not server.requests


def test_what_cannot_be_read_is_never_called_unchanged(compare, server):
    page = "\n".join(["A bucket with a hole in it loses water at a pace that we can tell."] * 9)
    server.site[f"/pdf/{ID}v1"] = server.site[f"/pdf/{ID}v2"] = Reply(body=tiny_pdf(page, ""))
    server.site[f"/pdf/{ID}v3"] = Reply(body=tiny_pdf(""))
    found = compare(1, 2, "--json").json
    assert not found["unchanged"] and "v1: No words were found on p. 2." in found["unread"]
    assert "not all could be read" in compare(1, 2).out
    assert "No text could be read" in compare(1, 3, code=1).error


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((1, 1), "two different versions"),
        ((1, 2, f"{ID}v3"), "two different versions"),
        ((1, 2, "--results"), "--results is for comparing papers"),
        ((1, 2, "--format", "latex"), "--format latex is for"),
        ((1, 2, "--tag", "x"), "Filters"),
    ],
)
def test_what_does_not_apply_is_refused_before_any_request(compare, server, arguments, said):
    assert said in compare(*arguments, code=2).error
    assert not server.requests


def test_a_version_that_does_not_exist(compare, paperread):
    paperread("fetch", ID)
    assert f"no PDF of {ID}v9" in compare(1, 9, code=1).error


def test_python_gives_what_json_does(compare, library):
    assert library.compare(f"{ID}v1", f"{ID}v3").to_dict() == compare(1, 3, "--json").json


def test_words_that_both_versions_print_are_neither_a_change_nor_none(compare, server):
    lines = (
        "A bucket with a hole in it loses water {}at a pace that we can tell.\n"
        "Every gardener has seen this happen {}and has walked a little faster.\n"
        "Nobody has yet written down the law that the level of the water follows."
    )
    clause = "on any warm afternoon "
    for version, places in ((1, (clause, "")), (2, ("", clause))):
        server.site[f"/pdf/{ID}v{version}"] = Reply(body=tiny_pdf(lines.format(*places)))
    found = compare(1, 2, "--json").json
    assert not found["sections"] and not found["unchanged"]
    assert any("“on any warm afternoon” may have moved" in line for line in found["unread"])
