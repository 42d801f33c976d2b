"""Links that hold no id. The sites are on loopback, with the paths and tags of the real ones."""

import json
from html import escape

import pytest

from paperread.services import downloads
from tests.bib.records import scholar, work
from tests.extract.handmade import paragraph, text_at, write_pdf
from tests.support.server import HTML, Reply, Server

HASH = "3f5ee243547dee91fbd053c1c4a845aa"
TITLE = "Leaking Buckets"


@pytest.fixture
def pdf(tmp_path):
    front = text_at(TITLE, y=680, size=18) + text_at("Ann Example", y=650)
    return Reply(body=write_pdf(tmp_path, front + paragraph(12, y=600)).read_bytes())


@pytest.fixture
def other_site(clock, pdf):
    """Another program on this machine."""
    running = Server(clock)
    running.site["/inner.pdf"] = pdf
    yield running
    running.stop()


def page(body="", authors=("Example, Ann", "van der Müller, Bo"), **tags):
    pairs = [*({"title": TITLE} | tags).items(), *(("author", name) for name in authors)]
    head = "".join(f'<meta name="citation_{k}" content="{escape(v)}">' for k, v in pairs)
    return Reply(body=f"<html><head>{head}</head><body>{body}</body></html>".encode())


def entry(**fields):
    lines = "".join(f",\n{name}={{{value}}}" for name, value in ({"title": TITLE} | fields).items())
    return f"@inproceedings{{\nkey{lines}\n}}"


def held(paperread):
    return paperread("list", "--json").json


SITES = {
    "PMLR": (
        "/v139/example21a.html",
        "/v139/example21a/example21a.pdf",
        {
            "inbook_title": "Conference on Pails",
            "conference_title": "Conference on Pails",
            "publication_date": "2021/07/01",
            "publisher": "PMLR",
            "firstpage": "10",
            "lastpage": "20",
            "body": entry(booktitle="Proceedings of the 38th Conference on Pails", volume=139),
        },
        ["{Proceedings of the 38th Conference on Pails}", "{2021}", "{139}", "{10--20}", "{PMLR}"],
    ),
    "CVF": (
        "/content/CVPR2023W/P/html/Example_Leaking_CVPRW_2023_paper.html",
        "/content/CVPR2023W/P/papers/Example_Leaking_CVPRW_2023_paper.pdf",
        {
            "conference_title": "Proceedings of Pails",
            "publication_date": "2023",
            "body": entry(booktitle="Proceedings of Pails Workshops").replace("\n", "<br>\n"),
        },
        ["booktitle = {Proceedings of Pails Workshops}", "{2023}"],
    ),
    "NeurIPS": (
        f"/paper_files/paper/2025/hash/{HASH}-Abstract-Conference.html",
        f"/paper_files/paper/2025/file/{HASH}-Paper-Conference.pdf",
        {
            "journal_title": "Advances in Neural Information Processing Systems",
            "volume": "38",
            "publication_date": "2026-04-23",
        },
        ["booktitle = {Advances in Neural Information Processing Systems}", "{2025}"],
    ),
    "OpenReview": (
        "/forum?id=Ab-1",
        "/pdf?id=Ab-1",
        {
            "conference_title": "The Twelfth Pail Conference",
            "online_date": "2023/10/13",
            "body": json.dumps(
                json.dumps(entry(booktitle="The Twelfth Pail Conference", year=2024))
            ),
        },
        ["booktitle = {The Twelfth Pail Conference}", "year = {2024}"],
    ),
}


@pytest.mark.parametrize("first", [0, 1], ids=["page", "pdf"])
@pytest.mark.parametrize("site", SITES)
def test_a_page_and_its_pdf_are_one_paper_with_the_pages_record(
    paperread, server, pdf, site, first
):
    *paths, tags, fields = SITES[site]
    server.site |= {paths[0]: page(pdf_url=server.url + paths[1], **tags), paths[1]: pdf}
    assert paperread("fetch", server.url + paths[first], "--json").json[0]["pages"] == 1
    server.requests.clear()
    for path in paths:
        paperread("fetch", server.url + path)
    cited = paperread("cite", server.url + paths[0]).out
    assert cited.startswith("@inproceedings{") and r"van der M{\"u}ller, Bo" in cited
    assert [field for field in fields if field not in cited] == []
    assert len(held(paperread)) == 1 and not server.requests


def test_a_submission_is_not_cited_as_accepted(paperread, server, pdf):
    body = json.dumps(entry(booktitle="Submitted to Pails", year=2023, note="under review"))
    server.site |= {"/p": page(body, pdf_url="/a.pdf", conference_title="Pails"), "/a.pdf": pdf}
    assert paperread("fetch", f"{server.url}/p", "--json").json[0]["publication"] is None


def test_a_page_for_another_pdf_is_not_believed(paperread, server, pdf):
    server.site["/v1/a20a.pdf"] = pdf
    server.site["/v1/a20a.html"] = page(title="Other Things", pdf_url="/v1/b20a.pdf")
    assert paperread("fetch", f"{server.url}/v1/a20a.pdf", "--json").json[0]["title"] == TITLE


def test_a_direct_link_is_planned_and_held_once(paperread, server, pdf):
    server.site |= {"/go": Reply(302, headers={"Location": "a,b.pdf?x=1"}), "/a,b.pdf?x=1": pdf}
    notes = paperread("plan", f"{server.url}/go#page=2").out
    paperread("fetch", f"{server.url}/a,b.pdf?x=1", "--refresh")
    assert paperread("plan", f"{server.url}/go", env={"PAPERREAD_OFFLINE": "1"}).out == notes
    assert [paper["title"] for paper in held(paperread)] == [TITLE]


def test_a_page_that_names_another_papers_pdf_is_an_error(paperread, server, pdf):
    stock = f"{server.url}/stock.pdf"
    other = page(title="Gardening", authors=["Other, Cy"], pdf_url=stock)
    server.site |= {"/stock.pdf": pdf, "/one": page(pdf_url=stock), "/two": other}
    paperread("fetch", f"{server.url}/one")
    assert "names the PDF of" in paperread("fetch", f"{server.url}/two", code=1).error


def test_a_link_names_its_paper_for_every_command(paperread, server, pdf):
    server.site["/own.pdf"], link = pdf, f"{server.url}/own.pdf"
    assert f"paperread fetch {link}" in paperread("show", link, code=1).error
    (fetched,) = paperread("fetch", link, "--json").json
    assert paperread("show", link, "--json").json["id"] == fetched["id"]


def test_a_list_may_hold_links(paperread, server, pdf):
    server.site["/a.pdf"] = pdf
    listed = f"- [Buckets]({server.url}/a.pdf), to read\n{server.add('2101.00001').id}\n"
    fetched = paperread("fetch", "--json", stdin=listed).json
    assert [paper["title"] for paper in fetched] == [TITLE, "Sparse Widgets"]


def test_a_warning_names_the_link_and_no_scratch_file(paperread, server, tmp_path):
    server.site["/..%2FMy_Scan.pdf"] = Reply(body=write_pdf(tmp_path, "").read_bytes())
    done = paperread("fetch", f"{server.url}/..%2FMy_Scan.pdf", "--json")
    assert done.json[0]["title"] == "My Scan"
    assert server.url in done.err and done.json[0]["pdf"] in done.err


def test_a_pages_words_stay_text(paperread, server, pdf):
    title = "Pails} \x1b[31m\\input{secret} 100%"
    server.site |= {"/p": page(title=title, pdf_url="a.pdf", journal_title="A}B"), "/a.pdf": pdf}
    assert "\x1b" not in paperread("fetch", f"{server.url}/p").out
    cited = paperread("cite").out
    assert "\\input{" not in cited and cited.count("{") == cited.count("}")


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply(404, HTML), "nothing at that address"),
        (Reply(403, HTML), "login"),
        (Reply(body=HTML), "web page"),
        (page(pdf_url="/a.pdf"), "--no-pdf"),
        (Reply(302, headers={"Location": "/a.pdf"}), "circles"),
        (Reply(302, headers={"Location": "file:///a.pdf"}), "not https"),
        (Reply(body=b"%PDF-1.5 and no more"), "only a part"),
        (Reply(body=b"%PDF-" + bytes(2**21), sized=False), "over the limit"),
        (Reply(body=b"%PDF-" + bytes(2000), drip=1), "in time"),
    ],
)
def test_what_gives_no_pdf_gets_one_line(paperread, server, monkeypatch, reply, said):
    monkeypatch.setattr(downloads, "LARGEST_FILE", 2**20)
    server.site["/a.pdf"] = reply
    assert said in paperread("fetch", f"{server.url}/a.pdf", code=1).error
    assert held(paperread) == []


def test_a_download_that_never_falls_silent_has_an_end_too(paperread, server):
    server.site["/a.pdf"] = Reply(body=b"%PDF-" + bytes(2**22), drip=2**14)
    assert "still sending" in paperread("fetch", f"{server.url}/a.pdf", code=1).error


def test_a_record_alone_gets_its_pdf_later(paperread, server, pdf):
    server.site |= {"/p": page(pdf_url="a.pdf", year="2020"), "/a.pdf": pdf}
    assert paperread("fetch", "--no-pdf", f"{server.url}/p", "--json").json[0]["pdf"] is None
    paperread("fetch", f"{server.url}/p")
    assert [(paper["year"], paper["pages"]) for paper in held(paperread)] == [(2020, 1)]


def test_a_page_without_a_pdf_gives_its_id(paperread, server):
    server.works["10.1145/1"] = work()
    server.site["/p"] = page(doi="10.1145/1")
    assert paperread("fetch", f"{server.url}/p", "--json").json[0]["title"] == "Sparse Widgets"


def test_a_pdf_whose_link_holds_a_doi_is_taken_from_there(paperread, server, pdf):
    server.works["10.1145/1"] = work()
    server.site["/doi/pdf/10.1145/1"] = pdf
    (paper,) = paperread("fetch", f"{server.url}/doi/pdf/10.1145/1", "--json").json
    assert (paper["title"], paper["pages"]) == ("Sparse Widgets", 1)


def test_offline_no_link_is_followed(paperread, server):
    done = paperread("plan", f"{server.url}/a.pdf", env={"PAPERREAD_OFFLINE": "1"}, code=1)
    assert "PAPERREAD_OFFLINE" in done.error and not server.requests


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_typed_site_leads_to_no_other_private_one(paperread, server, other_site, host):
    inner = f"{other_site.url}/inner.pdf".replace("127.0.0.1", host)
    server.site |= {"/p": page(pdf_url=inner), "/go": Reply(302, headers={"Location": inner})}
    for path in ("/p", "/go"):
        assert "private address" in paperread("fetch", server.url + path, code=1).error
    assert not other_site.requests


def test_no_service_leads_to_a_private_address(paperread, server, other_site):
    inner = f"{other_site.url}/inner.pdf"
    server.works["10.1145/1"] = work()
    server.scholar["DOI:10.1145/1"] = scholar(DOI="10.1145/1") | {"openAccessPdf": {"url": inner}}
    assert "private address" in paperread("fetch", "10.1145/1").err
    server.script["pdf"] = [Reply(302, headers={"Location": inner})]
    assert "private address" in paperread("fetch", server.add("2101.00001").id, code=1).error
    assert not other_site.requests
