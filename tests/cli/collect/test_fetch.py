import json
from datetime import date

import pytest

from tests.support.server import Reply, error_feed

ID = "2301.00042"


def test_a_paper_arrives_whole(paperread, server):
    server.add(ID, citations=123456, version=2)
    out = paperread("fetch", f"https://arxiv.org/abs/{ID}").out
    for fact in ("Sparse Widgets", "Ada Example", "2021", "cs.LG", "2 pages", "123,456 citations"):
        assert fact in out
    assert "paperread plan" in out
    assert {"paper.json", "paper.pdf", "source-v2.tex.gz"} <= set(paperread.files(ID))
    assert json.loads((paperread.home / "library.json").read_bytes()) == {"format": 1}
    assert (
        paperread("show", "--json").json.items()
        >= {
            "id": ID,
            "version": 2,
            "key": "example2021sparse",
            "title": "Sparse Widgets",
            "authors": ["Ada Example"],
            "abstract": "We study sparse widgets.",
            "year": 2021,
            "categories": ["cs.LG"],
            "doi": None,
            "citation_count": 123456,
            "citations_checked": date.today().isoformat(),
            "tags": [],
            "pdf": str(paperread.folder(ID) / "paper.pdf"),
            "notes": None,
        }.items()
    )
    assert all(r.headers["user-agent"].startswith("paperread/") for r in server.requests)


def test_a_held_paper_costs_no_request(paperread, server):
    server.add(ID, source=None)
    paperread("fetch", ID)
    assert not [name for name in paperread.files(ID) if name.startswith("source")]
    server.requests.clear()
    for command in ("fetch", "show", "cite", "plan"):
        paperread(command, ID)
    assert server.requests == []


def test_fifty_ids_cost_one_query_and_one_batch(paperread, server):
    ids = [server.add(f"2301.{n:05}", title=f"Paper {n}").id for n in range(50, 0, -1)]
    papers = paperread("fetch", "--no-pdf", "--json", *ids).json
    assert [paper["id"] for paper in papers] == ids
    assert [request.service for request in server.requests] == ["api", "s2"]
    assert len({paper["key"] for paper in papers}) == 50
    assert paperread("show", "--json").json["id"] == ids[-1]
    assert paperread.files(ids[0]) == ["paper.json"]


def test_the_version_goes_to_arxiv_alone(paperread, server):
    server.add(ID, version=3)
    assert "12 citations" in paperread("fetch", f"{ID}v2").out
    assert server.asked("api")[0].query["id_list"] == f"{ID}v2"
    assert [r.path for r in server.asked("pdf") + server.asked("src")] == [f"{ID}v2"] * 2
    assert json.loads(server.asked("s2")[0].body) == {"ids": [f"ARXIV:{ID}"]}
    assert "version" in paperread("fetch", f"{ID}v4", code=1).error


def test_a_prefix_split_by_the_shell(paperread, server):
    server.add(ID)
    assert len(paperread("fetch", "--no-pdf", "--json", "arXiv:", ID, "[cs.LG]").json) == 1


@pytest.mark.parametrize("text", ["nonsense", "1706.0376", "arXiv:", "", "\x1b[2J"])
def test_unreadable_input_is_one_line(paperread, server, text):
    done = paperread("fetch", text, code=1)
    assert done.err.count("\n") == 1
    assert "1706.03762" in done.error
    assert "\x1b" not in done.err
    assert not server.requests
    assert not paperread.home.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_lists_from_a_file_and_from_standard_input(paperread, server, encoding):
    ids = [server.add(name).id for name in (ID, "hep-th/9711200")]
    data = f"# à lire\r\n\r\n- {ids[0]}\r\n* [M](https://arxiv.org/abs/{ids[1]})\r\n".encode(
        encoding
    )
    (paperread.cwd / "list.txt").write_bytes(data)
    for way in (["--from", "list.txt"], [], ["-"], ["--from", "-"]):
        papers = paperread("fetch", "--no-pdf", "--json", *way, stdin=data).json
        assert [paper["id"] for paper in papers] == ids


def test_lists_that_cannot_be_used(paperread):
    (paperread.cwd / "big.txt").write_bytes(b"#" * (2**20 + 1))
    (paperread.cwd / "empty.txt").write_bytes(b"# nothing\n")
    assert "limit of 1 MB" in paperread("fetch", "--from", "big.txt", code=1).error
    assert "names no paper" in paperread("fetch", "--from", "empty.txt", code=1).error
    assert "absent.txt" in paperread("fetch", "--from", "absent.txt", code=1).error
    assert "Nothing to fetch" in paperread("fetch", code=2).error


def test_a_bad_id_loses_only_itself(paperread, server):
    good = [server.add(f"2301.0000{n}").id for n in (1, 2, 3)]
    rejected = "2301.00666"

    def strict(request):
        if rejected in request.query["id_list"]:
            return error_feed("something is wrong")
        return server._api(request)

    server.script["api"] = [strict] * 9
    done = paperread("fetch", "--no-pdf", "--json", "oops", rejected, *good, "2301.09999", code=1)
    assert [paper["id"] for paper in done.json] == good
    assert [name in done.err for name in ("oops", rejected, "2301.09999")] == [True] * 3


def test_an_old_id_makes_one_safe_folder(paperread, server):
    server.add("hep-lat/0203004", title="Input/Output: Is It Worth It?", doi="10.5555/a/b")
    (paper,) = paperread("fetch", "hep-lat/0203004", "--json").json
    assert [path.name for path in (paperread.home / "papers").iterdir()] == ["hep-lat_0203004"]
    assert paper["key"] == "example2021input"
    assert paper["pdf"] == str(paperread.folder("hep-lat_0203004") / "paper.pdf")


def test_refresh_keeps_the_pdf_that_the_notes_were_made_from(paperread, server):
    server.add(ID)
    paperread("fetch", ID)
    paperread("plan")
    folder = paperread.folder(ID)
    before = [(folder / name).read_bytes() for name in ("paper.pdf", "notes.md")]
    server.add(ID, version=2, title="Dense Widgets", citations=99)
    out = paperread("fetch", "--refresh").out
    assert "version 1 → 2" in out
    assert "citations 12 → 99" in out
    assert [(folder / name).read_bytes() for name in ("paper.pdf", "notes.md")] == before
    paper = paperread("show", "--json").json
    assert (paper["key"], paper["pdf"]) == ("example2021sparse", str(folder / "paper-v2.pdf"))


def test_a_lost_pdf_comes_back_in_the_version_of_its_notes(paperread, server):
    server.add(ID, version=2)
    paperread("plan", f"{ID}v1")
    (pdf := paperread.folder(ID) / "paper.pdf").unlink()
    paperread("fetch", "--refresh")
    assert f"{ID}v1".encode() in pdf.read_bytes()
    assert f"{ID}v2".encode() in pdf.with_name("paper-v2.pdf").read_bytes()


def test_without_notes_the_new_version_takes_over_and_the_old_is_kept(paperread, server):
    server.add(ID, version=2)
    paperread("fetch", f"{ID}v1")
    paperread("fetch", "--refresh", ID)
    assert f"{ID}v2".encode() in (paperread.folder(ID) / "paper.pdf").read_bytes()
    assert f"{ID}v1".encode() in (paperread.folder(ID) / "paper-v1.pdf").read_bytes()
    server.requests.clear()
    paperread("fetch", f"{ID}v1")
    assert f"{ID}v1".encode() in (paperread.folder(ID) / "paper.pdf").read_bytes()
    assert not server.asked("pdf")


def test_refresh_all_says_what_changed(paperread, server):
    ids = [server.add(f"2301.0000{n}", title=f"Paper {n}").id for n in (1, 2, 3)]
    paperread("fetch", "--no-pdf", *ids)
    server.add(ids[0], title="Paper 1", version=2, doi="10.5555/x")
    server.add(ids[1], title="Paper 2", citations=1200)
    server.requests.clear()
    out = paperread("fetch", "--refresh", "--all").out
    assert "version 1 → 2; published as doi:10.5555/x" in out
    assert "citations 12 → 1,200" in out
    assert "Checked 3 papers; 2 changed." in out
    assert [request.service for request in server.requests] == ["api", "s2"]


WORK = {
    "DOI": "10.5555/Widgets",
    "type": "journal-article",
    "title": ["Sparse Widgets"],
    "author": [{"given": "Ada", "family": "Example"}],
    "container-title": ["Widget Letters"],
    "issued": {"date-parts": [[2022]]},
}


def test_a_doi_brings_its_arxiv_copy(paperread, server):
    server.add(ID)
    server.works["10.5555/widgets"] = WORK
    server.scholar["DOI:10.5555/widgets"] = {"externalIds": {"ArXiv": ID}, "citationCount": 7}
    (paper,) = paperread("fetch", "https://doi.org/10.5555/Widgets", "--json").json
    assert (paper["id"], paper["doi"], paper["citation_count"]) == (ID, "10.5555/widgets", 7)
    assert paper["pdf"]
    server.requests.clear()
    assert len(paperread("fetch", ID, "10.5555/widgets", "--json").json) == 1
    assert not server.requests


def test_a_doi_and_its_preprint_are_one_paper_in_either_order(paperread, server):
    server.add(ID)
    server.works["10.5555/widgets"] = WORK
    (first,) = paperread("fetch", "10.5555/widgets", "--json").json
    assert first["pdf"] is None
    paperread("fetch", ID)
    (paper,) = paperread("list", "--json").json
    assert (paper["key"], paper["arxiv_id"]) == (first["key"], ID)
    assert paperread("show", ID, "--json").json["pdf"]


def test_an_unknown_doi_and_a_failing_crossref(paperread, server):
    assert "does not know" in paperread("fetch", "10.5555/none", code=1).error
    server.script["crossref"] = [Reply(503)] * 3
    assert "Crossref" in paperread("fetch", "10.5555/none", code=1).error


def test_what_the_reader_corrected_outlives_a_new_version(paperread, server):
    name = server.add("2101.00001", title="Sprase Widgets", authors=("Ada Van Example",)).id
    paperread("fetch", "--no-pdf", name)
    record = paperread.folder(name) / "paper.json"
    corrected = '"family_names": ["Van Example"], "title": "Sparse'
    record.write_text(record.read_text("utf-8").replace('"title": "Sprase', corrected), "utf-8")
    paperread("tag", "thesis")
    server.add(
        name, title="Sprase Widgets", authors=("Ada Van Example",), version=2, abstract="New."
    )
    assert "keeps the title that you gave" in paperread("fetch", "--no-pdf", "--refresh", name).err
    shown = paperread("show", "--json").json
    assert (shown["title"], shown["abstract"], shown["version"]) == ("Sparse Widgets", "New.", 2)
    assert json.loads(record.read_text("utf-8"))["family_names"] == ["Van Example"]
