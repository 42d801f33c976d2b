"""One service that is down costs only what that service alone knows."""

from itertools import pairwise
from urllib.parse import urlencode

import pytest

from paperread.services import arxiv_files
from paperread.services.http import RetryPolicy
from tests.bib.records import work
from tests.support.server import HTML, Reply

ID, DOI = "2101.00001", "10.1145/1"
MANY = [f"2101.{n:05}" for n in range(1, 151)]


def counts(paperread):
    return [paper["citation_count"] for paper in paperread("list", "--json").json]


def test_a_406_is_tried_again(paperread, server):
    server.script["api"] = [Reply(406)]
    paperread("fetch", server.add(ID).id)
    assert len(server.asked("api")) == 2


@pytest.mark.parametrize("reply", [Reply(503), Reply(body=HTML), Reply(429)])
def test_oai_pmh_stands_in_for_the_query_api_within_ten_seconds(paperread, server, reply):
    server.has_oai, server.script["api"] = True, [reply] * 9
    server.add(ID, authors=(r"J\"urgen Example (A (B) C)", "Bo Two, Jr."), version=2)
    (paper,) = paperread("fetch", ID, "--json").json
    assert (paper["authors"], paper["year"]) == (["Jürgen Example", "Bo Two, Jr."], 2021)
    assert paper["version"] == 2 and paper["pdf"]
    assert server.asked("oai")[0].time - server.requests[0].time < 11
    assert "no paper" in paperread("fetch", "2101.00002", code=1).error


@pytest.fixture
def only_oai(server):
    server.has_oai, server.script["api"] = True, [Reply(503)] * 99


def test_an_older_version_never_gets_the_latest_ones_record(paperread, server, only_oai):
    server.add(ID, title="The Third Title", version=3)
    done = paperread("fetch", f"{ID}v1", f"{server.add(MANY[1]).id}v1", code=1)
    assert f"the authors of {ID}v1 are not known" in done.error
    assert f"paperread fetch {ID}v3" in done.error
    assert [paper["id"] for paper in paperread("list", "--json").json] == [MANY[1]]


def test_oai_pmh_keeps_the_pace_of_the_query_api(paperread, server, only_oai):
    for name in MANY[:2]:
        paperread("cite", server.add(name).id, env={"PAPERREAD_ARXIV_DELAY": "30"})
    times = [request.time for request in server.requests if request.service in ("api", "oai")]
    assert len(server.asked("oai")) == 2
    assert min(later - earlier for earlier, later in pairwise(times)) >= 30


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        (r"H\"older {\em Gears} \& \textit{Cogs}", "Hölder Gears & Cogs"),
        (r"The Ly\alpha Forest at z \sim 3", "The Lyα Forest at z ∼ 3"),
        (r"\frac{1}{2}-BPS on AdS_5 and $S^5$", r"$\frac{1}{2}$-BPS on $AdS_5$ and $S^5$"),
        (r"\bar{B}^0 \to \ell^+\ell^- at \sqrt{s}", r"$\bar{B}^0$ → $\ell^+\ell^-$ at $\sqrt{s}$"),
        (r"gear_count in the H\^opital", "gear_count in the Hôpital"),
    ],
)
def test_tex_from_oai_pmh_is_left_only_between_dollars(paperread, server, only_oai, typed, title):
    server.add(ID, title=typed, authors=("Ada Example$^{1,2}$", "Bo Two"))
    (paper,) = paperread("fetch", "--no-pdf", ID, "--json").json
    assert (paper["title"], paper["authors"]) == (title, ["Ada Example", "Bo Two"])


def test_a_pdf_that_arxiv_cannot_make_is_no_outage(paperread, server):
    server.script["pdf"] = [Reply(500, HTML)] * 3
    done = paperread("fetch", server.add(ID, version=2).id, server.add(MANY[1]).id, code=1)
    assert f"could not make a PDF of {ID}v2" in done.error and "trouble" not in done.error
    assert f"paperread fetch {ID}v1" in done.error
    assert "paper.pdf" in paperread.files(MANY[1])


def test_one_silent_pdf_does_not_end_a_list(paperread, server, monkeypatch):
    monkeypatch.setattr(arxiv_files, "RetryPolicy", lambda **_: RetryPolicy(tries=3, silence=1))
    usual = server._pdf
    server._pdf = lambda asked: Reply(hang=True) if ID in asked.path else usual(asked)
    done = paperread("fetch", server.add(ID).id, server.add(MANY[1], title="B").id, code=1)
    assert ID in done.error
    assert "paper.pdf" in paperread.files(MANY[1])


def test_batches_that_succeeded_are_kept_and_only_the_rest_is_asked_again(paperread, server):
    for name in MANY:
        server.add(name, title=f"Widget {name}")
    server.script["s2"] = [server._s2, *[Reply(429)] * 9]
    assert "50 of 150" in paperread("fetch", "--no-pdf", *MANY).err
    assert counts(paperread).count(12) == 100
    server.script.clear(), server.requests.clear()
    paperread("fetch", "--no-pdf", *MANY)
    assert counts(paperread).count(12) == 150
    assert [request.body.count(b"ARXIV:") for request in server.requests] == [50]


def test_a_rejected_key_is_left_out(paperread, server):
    server.script["s2"] = [Reply(403, b"{}")]
    done = paperread("fetch", "--no-pdf", server.add(ID).id, env={"S2_API_KEY": "idle"})
    assert "rejected the key" in done.err and counts(paperread) == [12]
    assert ["x-api-key" in request.headers for request in server.asked("s2")] == [True, False]


def test_crossrefs_count_stands_in_under_its_own_name(paperread, server):
    server.works[DOI] = work(**{"is-referenced-by-count": 41})
    server.script["s2"] = [Reply(500)] * 9
    assert "Crossref" in paperread("fetch", DOI).out
    paper = paperread("show", "--json").json
    assert (paper["citation_count"], paper["citations_source"]) == (41, "Crossref")


def test_crossrefs_lists_fit_its_request_line(paperread, server):
    dois = [f"10.1145/{'(x)' * 12}{n}" for n in range(60)]
    server.works = {doi: work(doi, f"Widget {n}") for n, doi in enumerate(dois)}
    assert len(paperread("fetch", *dois, "--json").json) == 60
    assert max(len(urlencode(request.query)) for request in server.asked("crossref")) < 4000


def test_a_doi_that_a_list_left_out_is_asked_for_alone(paperread, server):
    server.works = {DOI: work(), "10.1145/2": work("10.1145/2", "Dense Gadgets")}
    server.script["crossref"] = [Reply(body=b'{"message": {"items": []}}')]
    assert len(paperread("fetch", *server.works, "--json").json) == 2


def test_one_lists_failure_does_not_empty_another(paperread, server):
    paperread("fetch", "--no-pdf", server.add(ID).id)
    citer = b'{"data": [{"citingPaper": {"title": "A Citer"}}]}'
    server._s2 = lambda asked: Reply(body=citer) if "citations" in asked.path else Reply(500)
    lists = paperread("related", "--json", code=None).json
    assert [row["title"] for row in lists["read_next"]] == ["A Citer"]
