import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.services.arxiv_query import Search
from tests.support.server import Reply, feed


def results(server, numbers, total=None, **fields):
    preprints = [
        server.add(f"2301.{n:05}", citations=n, **({"title": f"On {n}"} | fields)) for n in numbers
    ]
    return Reply(body=feed([preprint.entry() for preprint in preprints], total))


def test_a_table_marks_held_papers_and_can_be_picked_from(paperread, server):
    reply = results(server, [1, 2, 3])
    assert "search" in paperread("fetch", "--pick", "1", code=1).error
    paperread("fetch", "--no-pdf", "2301.00002")
    server.script["api"] = [reply]
    rows = paperread("search", "widgets").out.splitlines()[1:]
    assert [row[:16].split() for row in rows] == [
        ["1", "2301.00001"],
        ["2", "*", "2301.00002"],
        ["3", "2301.00003"],
    ]
    assert len(server.asked("s2")) == 2
    papers = paperread("search", "widgets", "--json").json
    assert [(paper["held"], paper["citation_count"]) for paper in papers] == [
        (False, 1),
        (True, 2),
        (False, 3),
    ]
    assert len(server.asked("api")) == 2
    picked = paperread("fetch", "--no-pdf", "--pick", "3,1", "--json").json
    assert [paper["id"] for paper in picked] == ["2301.00003", "2301.00001"]
    assert "1 to 3" in paperread("fetch", "--pick", "2-4", code=1).error
    assert "2,5" in paperread("fetch", "--pick", "x", code=2).error


def test_options_become_the_query(paperread, server):
    paperread("search", "-c", "CS.cl", "-c", "math", "--author", "A. O'Neil", "--since", "2024-6")
    query = server.requests[0].query
    assert query["search_query"] == (
        'au:"o\'neil" AND (cat:cs.CL OR cat:math.*) '
        "AND submittedDate:[202406010000 TO 299912312359]"
    )
    assert query["sortBy"] == "submittedDate"


@given(st.text() | st.text('AND OR NOT"():[]*\\ti', max_size=30))
def test_whatever_is_typed_stays_inside_quotes(text):
    outside = re.sub(r'"[^"\\()]+"', "", Search(text, authors=(text,)).query())
    assert re.fullmatch(r"(?:ti:|all:|au:| AND | OR |[()])*", outside)


def test_a_whole_title_comes_first_even_from_beyond_the_page(paperread, server):
    server.script["api"] = [
        results(server, [1, 2], 500),
        results(server, [9], title="Is Less: More?"),
    ]
    papers = paperread("search", "is less: MORE?", "--limit", "2", "--json").json
    assert [paper["id"] for paper in papers] == ["2301.00009", "2301.00001"]


def test_paging_survives_an_empty_page_and_sorts_by_citations(paperread, server):
    pages = [results(server, range(1, 201), 210), results(server, [], 210)]
    server.script["api"] = [*pages, results(server, range(201, 211), 210)]
    papers = paperread("search", "x", "--limit", "300", "--sort", "citations", "--json").json
    assert [paper["citation_count"] for paper in papers] == list(range(210, 0, -1))
    assert [request.query["start"] for request in server.asked("api")] == ["0", "200", "200"]


def test_unknown_counts_are_never_zero(paperread, server):
    server.script |= {"api": [results(server, [1])], "s2": [Reply(429)] * 2}
    done = paperread("search", "x")
    assert " ? " in done.out
    assert "counts are unknown" in done.err


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("-c cs.LC", "cs.CL"),
        ("-c hepth", "hep-th"),
        ("", "Give words"),
        ("x --since 2024-13", "date"),
    ],
)
def test_a_wrong_search_makes_no_request(paperread, server, words, hint):
    assert hint in paperread("search", *words.split(), code=2).error
    assert not server.requests
