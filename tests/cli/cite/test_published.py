import pytest

from tests.bib.records import scholar, work
from tests.support.server import Reply

ID, DOI = "2101.00001", "10.1145/1"


def test_arxivs_doi_leads_to_crossref_once(paperread, server):
    server.add(ID, doi=DOI)
    server.works[DOI] = work()
    out = paperread("cite", ID, "--published").out
    assert out.startswith("@article{example2021sparse,")
    for field in ("journal = {Widget Letters}", "year = {2022}", "pages = {1--12}", DOI, ID):
        assert field in out
    assert server.asked("s2") == []
    server.requests.clear()
    assert paperread("cite", ID, "--published").out == out
    assert "Venue   Widget Letters 7, 1-12, 2022" in paperread("show", ID).out
    assert paperread("cite", ID).out.startswith("@misc")
    assert [request.service for request in server.requests] == ["hf"]  # show's links to code


def test_fetch_keeps_the_venue_at_no_cost_and_crossref_improves_it(paperread, server):
    server.add(ID)
    server.scholar[f"ARXIV:{ID}"] = scholar(DOI=DOI)
    server.works[DOI] = work()
    paperread("fetch", ID, "--no-pdf")
    assert "Venue   Widget Conference, 5-9\n" in paperread("show").out
    assert [request.service for request in server.requests] == ["api", "s2", "hf"]
    assert "Widget Letters, 7, 1–12" in paperread("cite", "--published", "-f", "apa").out


@pytest.mark.parametrize("venue", ["arXiv.org", "CoRR", "bioRxiv", ""])
def test_a_preprint_server_is_no_venue(paperread, server, venue):
    server.add(ID, journal_ref="Widget Lett. 7 (2022) 1")
    server.scholar[f"ARXIV:{ID}"] = scholar(venue=venue)
    done = paperread("cite", ID, "--published")
    assert done.out.startswith("@misc")
    assert "no published version was found" in done.err
    assert "Venue   Widget Lett. 7 (2022) 1" in paperread("show", ID).out


@pytest.mark.parametrize(
    ("title", "family"),
    [("Graph Learning", "Other"), ("Erratum: Graph Learning", "Example"), ("Trees", "Example")],
)
def test_title_and_authors_must_both_agree(paperread, server, title, family):
    server.add(ID, title="Graph Learning", year=2019, doi=DOI)
    server.works[DOI] = work(title=title, family=family)
    server.scholar[f"ARXIV:{ID}"] = scholar(title, f"Z. {family}")
    paperread("fetch", ID, "--no-pdf")
    done = paperread("cite", "--published")
    assert done.out.startswith("@misc")
    assert f'"{title}" by {family}' in done.err
    assert paperread("show", "--json").json["publication"] is None


def test_no_answer_is_not_no_version(paperread, server):
    server.add(ID)
    server.script["s2"] = [Reply(403)]
    done = paperread("cite", ID, "--published")
    assert done.out.startswith("@misc")
    assert "not checked. Semantic Scholar refused" in done.err


def test_append_adds_it_or_says_how_to_upgrade(paperread, server):
    server.add(ID, doi=DOI)
    server.works[DOI] = work()
    paperread("cite", ID, "--published", "--append", "new.bib")
    assert (paperread.cwd / "new.bib").read_bytes().startswith(b"@article")
    paperread("cite", ID, "--append", "old.bib")
    assert "bib check old.bib --fix" in paperread("cite", ID, "--published", "-a", "old.bib").err
    assert paperread("cite", ID, "--published", "-a", "new.bib").err.startswith("new.bib already")
