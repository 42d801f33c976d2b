"""fetch takes what people paste: titles, links, and DOIs of any registry."""

import pytest
import trustme

from tests.bib.records import scholar, work
from tests.support.server import Reply, Server, feed, json_reply, tiny_pdf

DOI = "10.1145/1"


def offer(server, *preprints):
    """Answer the next search with these."""
    server.script["api"].append(Reply(body=feed([preprint.entry() for preprint in preprints])))


@pytest.mark.parametrize("words", [["sparse widgets"], ["Sparse", "Widgets"]])
def test_a_title(paperread, server, words):
    offer(server, server.add("2101.00002", title="Sparse Widgets II"), server.add("2101.00001"))
    assert [paper["id"] for paper in paperread("fetch", *words, "--json").json] == ["2101.00001"]


def test_a_title_that_only_semantic_scholar_has(paperread, server):
    server.works[DOI] = work()
    server.script["s2"] = [json_reply({"data": [scholar(DOI=DOI)]})]
    assert paperread("fetch", "Sparse Widgets", "--json").json[0]["doi"] == DOI


@pytest.mark.parametrize("rival", ["Sparse Widgets", "Sparse Widgets Again"])
def test_an_uncertain_title_lists_the_candidates(paperread, server, rival):
    first = server.add("2101.00001", title=rival)
    offer(server, first, server.add("2101.00002", title=rival, authors=("Zed Other",)))
    done = paperread("fetch", "Sparse Widgets", code=1)
    assert "--pick" in done.error
    assert "2101.00001" in done.err and "2101.00002" in done.err
    assert not list(paperread.home.glob("papers/*"))
    assert paperread("fetch", "--pick", "2", "--json").json[0]["id"] == "2101.00002"


def test_a_pubmed_id_leads_to_its_doi_and_is_remembered(paperread, server):
    server.scholar["PMID:123"] = scholar(DOI=DOI)
    server.works[DOI] = work()
    assert paperread("fetch", "PMID:123", "--json").json[0]["doi"] == DOI
    server.requests.clear()
    assert "Widget Letters" in paperread("cite", "https://pubmed.ncbi.nlm.nih.gov/123/").out
    assert not server.requests


def test_a_doi_of_datacite(paperread, server):
    server.deposits["10.5281/zenodo.1"] = {
        "titles": [{"title": "Widget Counts"}],
        "creators": [{"name": "Example, Ada"}, {"name": "Lab, Inc", "nameType": "Organizational"}],
        "publicationYear": 2020,
        "publisher": "Zenodo",
        "types": {"resourceTypeGeneral": "Dataset"},
    }
    assert paperread("cite", "10.5281/zenodo.1", "-f", "apa").out.strip() == (
        "Example, A., & Lab, Inc. (2020). Widget counts [Data set]. Zenodo. "
        "https://doi.org/10.5281/zenodo.1"
    )
    assert "nor does DataCite" in paperread("fetch", "10.5281/zenodo.2", code=1).error


@pytest.fixture
def open_copy(server):
    server.works[DOI] = work()
    link = {"url": f"{server.url}/copy/1.pdf"}
    server.scholar[f"DOI:{DOI}"] = scholar(DOI=DOI) | {"openAccessPdf": link}
    return link


def test_a_doi_gets_its_open_copy(paperread, server, open_copy):
    server.script["copy"] = [Reply(302, headers={"Location": "2.pdf"}), Reply(body=tiny_pdf("A"))]
    assert paperread("fetch", DOI, "--json").json[0]["pages"] == 1


def test_a_page_in_place_of_the_open_copy_is_not_kept(paperread, server, open_copy):
    server.script["copy"] = [Reply(body=b"<html>Sign in</html>")]
    done = paperread("fetch", DOI, "--json")
    assert done.json[0]["pdf"] is None
    assert open_copy["url"] in done.err


def landing_page(link):
    return Reply(body=f'<head><meta content="{link}" name="citation_pdf_url"></head>'.encode())


def test_an_open_copy_is_found_by_way_of_the_papers_page(paperread, server, open_copy):
    server.script["copy"] = [Reply(302, headers={"Location": "/journal/1"})]
    server.script["journal"] = [landing_page("files?n=1&amp;as=pdf"), Reply(body=tiny_pdf("A"))]
    assert paperread("fetch", DOI, "--json").json[0]["pages"] == 1
    assert server.asked("journal")[1].query == {"n": "1", "as": "pdf"}


def test_only_one_page_is_followed(paperread, server, open_copy):
    server.script["copy"] = [landing_page("2.pdf")] * 3
    assert "leads to a web page" in paperread("fetch", DOI).err
    assert len(server.asked("copy")) == 2


def test_an_http_link_is_asked_for_over_https(paperread, server, clock, open_copy):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(bundle := paperread.cwd / "authority.pem")
    site = Server(clock, authority.issue_cert("127.0.0.1"))
    open_copy["url"] = f"{site.url.replace('https', 'http')}/copy/1.pdf"
    back_to_http = Reply(302, headers={"Location": open_copy["url"].replace("1.pdf", "2.pdf")})
    site.script["copy"] = [back_to_http, Reply(body=tiny_pdf("A"))]
    site.scholar = server.scholar
    env = {"SSL_CERT_FILE": str(bundle), "PAPERREAD_S2_URL": f"{site.url}/s2"}
    done = paperread("fetch", DOI, "--json", env=env)
    site.stop()
    assert done.json[0]["pages"] == 1


def test_a_link_to_arxiv_names_the_preprint(paperread, server, open_copy):
    open_copy["url"] = f"http://arxiv.org/pdf/{server.add('2101.00001').id}"
    (paper,) = paperread("fetch", "--no-pdf", DOI, "--json").json
    assert (paper["arxiv_id"], paper["doi"]) == ("2101.00001", DOI)


def test_a_biorxiv_preprint_from_before_the_new_prefix_may_have_it(paperread, server):
    doi, name = "10.64898/2025.11.29.000001", "bioRxiv:2025.11.29.000001"
    server.works[doi] = work(doi)
    assert paperread("fetch", name, "--json").json[0]["doi"] == doi
    assert paperread("show", name, "--json").json["id"] == doi


def test_an_open_copy_is_never_read_from_the_disk(paperread, open_copy):
    (pdf := paperread.cwd / "private.pdf").write_bytes(tiny_pdf("A"))
    open_copy["url"] = pdf.as_uri()
    assert "not https" in paperread("fetch", DOI).err


def test_fetch_completes_a_guess_and_offers_the_better_key(paperread, server):
    (paperread.cwd / "scan.pdf").write_bytes(tiny_pdf(""))
    (guess,) = paperread("add", "scan.pdf", "--json").json
    assert guess["guessed"]
    server.works[DOI] = work()
    (paper,) = paperread("fetch", DOI, "--to", guess["key"], "--json").json
    assert (paper["title"], paper["key"], paper["pdf"]) == (
        "Sparse Widgets",
        guess["key"],
        guess["pdf"],
    )
    assert (paper["better_key"], paper["guessed"]) == ("example2022sparse", False)


def test_a_record_without_an_id_is_completed_by_its_title(paperread, server):
    (paperread.cwd / "scan.pdf").write_bytes(tiny_pdf(""))
    paperread("add", "scan.pdf", "--title", "Sparse Widgets", "--author", "A. Example")
    offer(server, server.add("2101.00001"))
    assert paperread("fetch", "--json", "sparse").json[0]["arxiv_id"] == "2101.00001"
    assert [paper["year"] for paper in paperread("list", "--json").json] == [2021]
