"""A paper that comes from several sources is held once, and the same, whichever comes first."""

import shutil
from itertools import count, permutations
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.extract.handmade import paragraph, pdf_bytes, text_at
from tests.support.server import tiny_pdf
from tests.support.zotero import Zotero

ARXIV_ID, DOI = "2301.00042", "10.5555/widgets"
TITLES = {"pdf": "SPARSE WIDGETS IN THEORY", "bib": "Sparse widgets in theory"}
TITLES |= {"zotero": "Sparse Widgets in Theory"}
_folders = count()


def title_page(title, is_stamped, version=2):
    stamp = (
        f"BT /F1 18 Tf 0 1 -1 0 30 250 Tm (arXiv:{ARXIV_ID}v{version} [cs.LG] 3 Jan 2023) Tj ET\n"
    )
    head = text_at(title, 150, 740, 17) + text_at("A. Example and B. Sample", 220, 712, 11)
    body = text_at("Abstract", 72, 680, 11) + paragraph(30, 664)
    return pdf_bytes([(stamp if is_stamped else "") + head + body])


def some(*names):
    return st.sets(st.sampled_from(names))


class Sources:
    """One paper as a loose PDF, an entry and an item. Each may lack some of what is known."""

    def __init__(self, folder, is_misread, in_pdf, in_bib, in_zotero):
        folder.mkdir()
        data = title_page("Journal of Stuff" if is_misread else TITLES["pdf"], "arxiv" in in_pdf)
        (folder / "loose.pdf").write_bytes(data)
        fields = {"year": 2023, "issn": 3, "pages": "1--2", "doi": DOI, "file": "loose.pdf"}
        written = "".join(f"{name} = {{{fields[name]}}}, " for name in sorted(in_bib))
        (folder / "refs.bib").write_text(
            f"@article{{fromBib, title = {{{TITLES['bib']}}}, journal = {{Widget Lett.}}, {written}"
            "author = {Example, A. and Sample, B.}, keywords = {bib}}",
            "utf-8",
        )
        zotero = Zotero(folder / "Zotero")
        fields = {"date": "2023", "ISSN": "4", "DOI": DOI, "citationKey": "fromZotero"}
        item = zotero.item(
            people=["Example, Ada", "Sample, Bo"],
            tags=["zotero"],
            title=TITLES["zotero"],
            publicationTitle="Widget Letters",
            **{name: fields[name] for name in in_zotero},
        )
        zotero.highlight(zotero.pdf(item, data), 1, "The quick brown fox")
        zotero.close()
        self.commands = {
            "pdf": ("add", folder / "loose.pdf"),
            "bib": ("import", folder / "refs.bib"),
            "zotero": ("import", folder / "Zotero"),
        }


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(
    st.booleans(),
    some("arxiv"),
    some("year", "issn", "pages", "doi", "file"),
    some("date", "ISSN", "DOI", "citationKey"),
    st.permutations(["pdf", "bib", "zotero"] * 2),
)
def test_each_fact_is_that_of_the_best_source(
    paperread, is_misread, in_pdf, in_bib, in_zotero, order
):
    folder = paperread.cwd / str(next(_folders))
    sources = Sources(folder, is_misread, in_pdf, in_bib, in_zotero)
    shutil.rmtree(paperread.home, ignore_errors=True)
    for name in order:
        paperread(*sources.commands[name])
    records = {path: path.read_bytes() for path in paperread.home.glob("papers/*/*")}
    for name in order[:3]:
        paperread(*sources.commands[name])
    assert {path: path.read_bytes() for path in paperread.home.glob("papers/*/*")} == records
    (paper,) = paperread("list", "--json").json
    is_dated = "date" in in_zotero or "year" in in_bib or "arxiv" in in_pdf
    assert {
        name: paper[name] for name in ("key", "title", "authors", "year", "doi", "arxiv_id")
    } == {
        "key": "fromZotero" if "citationKey" in in_zotero else "fromBib",
        "title": TITLES["zotero"],
        "authors": ["Ada Example", "Bo Sample"],
        "year": 2023 if is_dated else None,
        "doi": DOI if "DOI" in in_zotero or "doi" in in_bib else None,
        "arxiv_id": ARXIV_ID if "arxiv" in in_pdf else None,
    }
    assert (sorted(paper["tags"]), paper["guessed"]) == (["bib", "zotero"], False)
    cited = paperread("cite", "fromBib").out
    issn = "4" if "ISSN" in in_zotero else "3" if "issn" in in_bib else None
    assert f"issn = {{{issn}}}" in cited if issn else "issn" not in cited
    assert ("1--2" in cited, "{2023}" in cited) == ("pages" in in_bib, is_dated)
    assert "{Widget Letters}" in cited
    (pdf,) = paperread.home.glob("papers/*/*.pdf")
    assert pdf.read_bytes() == (folder / "loose.pdf").read_bytes()
    (digest,) = paperread("digest", "fromBib", "--json").json
    assert [remark["quote"] for remark in digest["remarks"]] == ["The quick brown fox"]


@pytest.mark.parametrize("step", [1, -1])
def test_a_service_and_an_entry_complete_each_other(paperread, server, step):
    entry = f"@misc{{mine, title = {{Sparse widgets}}, url = {{arxiv.org/abs/{ARXIV_ID}}}}}"
    (paperread.cwd / "refs.bib").write_text(entry, "utf-8")
    for command in [("fetch", server.add(ARXIV_ID).id), ("import", "refs.bib")][::step]:
        paperread(*command)
    (paper,) = paperread("list", "--json").json
    assert (paper["key"], paper["title"]) == ("mine", "Sparse Widgets")
    cited = paperread("cite", "mine").out
    assert all(part in cited for part in ("{Example, Ada}", f"eprint = {{{ARXIV_ID}}}", "year"))


@pytest.mark.parametrize("step", [1, -1])
def test_a_published_entry_stands_above_a_preprints(paperread, step):
    zotero = Zotero(paperread.cwd / "Zotero")
    fields = {"title": "Widgets", "date": "2021", "archiveID": f"arXiv:{ARXIV_ID}"}
    zotero.item("preprint", ["Example, Ada"], citationKey="own", **fields)
    zotero.close()
    entry = "@inproceedings{k, title={Widgets}, author={Ada Example}, booktitle={ICW}, year=2022}"
    (paperread.cwd / "refs.bib").write_text(entry, "utf-8")
    for source in ["Zotero", "refs.bib"][::step] * 2:
        paperread("import", source)
    assert paperread("cite", ARXIV_ID).out == (
        "@inproceedings{own,\n  title = {Widgets},\n  author = {Ada Example},\n"
        "  booktitle = {ICW},\n  year = {2022},\n}\n"
    )


def test_of_two_that_prove_to_be_one_the_one_with_notes_stays(paperread):
    sources = Sources(paperread.cwd / "in", True, set(), {"doi"}, {"DOI"})
    paperread(*sources.commands["bib"])
    (loose,) = paperread(*sources.commands["pdf"], "--json").json
    notes = paperread("plan", "--json").json["notes"]
    paperread(*sources.commands["zotero"])
    (paper,) = paperread("list", "--json").json
    assert (paper["id"], paper["key"], paper["notes"]) == (loose["id"], "fromBib", notes)
    assert paperread("show", loose["key"], "--json").json["doi"] == DOI
    assert paperread("doctor").code == 0


def test_two_that_both_have_notes_stay_and_are_named(paperread):
    sources = Sources(paperread.cwd / "in", True, set(), {"doi"}, {"DOI"})
    paperread(*sources.commands["bib"])
    paperread("plan", "fromBib")
    paperread(*sources.commands["pdf"])
    paperread("plan")
    assert "both have files of yours" in paperread(*sources.commands["zotero"]).err
    assert all(paper["notes"] for paper in paperread("list", "--json").json)


def test_chapters_may_share_their_books_file(paperread):
    (paperread.cwd / "book.pdf").write_bytes(tiny_pdf("Essays"))
    entries = (f"@incollection{{{t}, title = {{{t}}}, file = {{book.pdf}}}}" for t in ("Ab", "Cd"))
    (paperread.cwd / "refs.bib").write_text("\n".join(entries), "utf-8")
    assert len(paperread("import", "refs.bib", "--json").json["imported"]) == 2


@pytest.mark.parametrize("order", [*permutations(["pdf", "bib", "zotero"])], ids=" ".join)
def test_the_readers_own_file_is_not_corrected_from_zotero(paperread, order):
    sources = Sources(paperread.cwd / "in", False, set(), {"year"}, {"date", "citationKey"})
    refs = sources.commands["bib"][1]
    before = refs.read_bytes()
    for name in order:
        paperread(*sources.commands[name])
    assert "\\cite{fromBib}" in paperread("cite", "fromZotero", "--append", refs).out
    assert refs.read_bytes() == before


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("year", "count"), [(2021, 1), (2024, 2)])
def test_a_pdf_may_print_the_year_before_its_entrys(paperread, step, year, count):
    page = text_at("Sparse Widgets", 150, 740, 17) + text_at("Ada Example", 220, 712, 11)
    page += paragraph(30, 664) + text_at("Copyright 2020 by the author.", 72, 40, 8)
    (paperread.cwd / "a.pdf").write_bytes(pdf_bytes([page]))
    fields = f"title={{Sparse Widgets}}, author={{Ada Example}}, journal={{W}}, year={year}"
    (paperread.cwd / "refs.bib").write_text(f"@article{{k, {fields}}}", "utf-8")
    for command in [("add", "a.pdf"), ("import", "refs.bib")][::step]:
        paperread(*command)
    years = sorted(paper["year"] for paper in paperread("list", "--json").json)
    assert years == [2020, year][-count:]


@pytest.mark.parametrize("step", [1, -1])
def test_a_wrong_attachment_says_nothing_of_its_entry(paperread, step):
    (paperread.cwd / "a.pdf").write_bytes(title_page(TITLES["pdf"], is_stamped=False))
    entry = "@book{k, title = {Gardening}, author = {Cy Other}, file = {a.pdf}}"
    (paperread.cwd / "refs.bib").write_text(entry, "utf-8")
    for command in [("add", "a.pdf"), ("import", "refs.bib")][::step]:
        paperread(*command)
    (paper,) = paperread("list", "--json").json
    assert (paper["title"], paper["abstract"]) == ("Gardening", None)


def test_an_imported_pdf_is_known_by_its_stamp_and_a_newer_one_is_a_version(paperread):
    sources = Sources(paperread.cwd / "in", False, {"arxiv"}, set(), {"citationKey"})
    paperread(*sources.commands["zotero"])
    notes = paperread("plan", "fromZotero", "--json").json["notes"]
    assert f"arXiv:{ARXIV_ID}v2" in Path(notes).read_text("utf-8")
    (paperread.cwd / "new.pdf").write_bytes(title_page(TITLES["pdf"], is_stamped=True, version=3))
    assert "--refresh --latest" in paperread("add", "new.pdf").err
    assert paperread("plan", "--refresh", "--latest", "--json").json["version"] == 3
    assert sorted(p.name for p in Path(notes).parent.glob("*.pdf")) == ["paper-v2.pdf", "paper.pdf"]


@pytest.mark.parametrize("step", [1, -1])
def test_a_working_paper_is_the_item_that_has_its_text(paperread, step):
    page = text_at("Sparse Widgets", 150, 740, 17) + text_at("Ada Example", 220, 712, 11)
    data = pdf_bytes([page + paragraph(30, 664) + text_at("Copyright 2015", 72, 40, 8)])
    (paperread.cwd / "a.pdf").write_bytes(data)
    zotero = Zotero(paperread.cwd / "Zotero")
    fields = {"title": "Sparse Widgets", "date": "2018", "publicationTitle": "Widgets"}
    zotero.pdf(zotero.item(people=["Example, Ada"], **fields), data + b"\n% saved again\n")
    zotero.close()
    for command in [("add", "a.pdf"), ("import", "Zotero")][::step]:
        paperread(*command)
    assert [paper["year"] for paper in paperread("list", "--json").json] == [2018]
