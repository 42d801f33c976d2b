"""import takes Zotero's data folder while Zotero runs, again and again."""

import json
import sqlite3
from pathlib import Path

import pytest

from tests.support.server import tiny_pdf
from tests.support.zotero import Zotero

PDF = tiny_pdf("Widgets are sparse.\nWombats are not.", "The second page is short.")
NOTE = """<h1>Doubts</h1><ul><li>x_1 &lt; 10<sup>3</sup>, <span
style="text-decoration: line-through">not y</span></li></ul><pre class="math">$$a_b$$</pre>"""
PEOPLE = ("Example, Ada", "van der Probe, Bo")


@pytest.fixture
def zotero(tmp_path):
    running = Zotero(tmp_path / "Zotero")
    yield running
    running.close()


@pytest.fixture
def widgets(zotero):
    return zotero.item(
        people=PEOPLE,
        tags=["to read", "Networks, Neural"],
        title="Sparse <i>Widgets</i> & CO<sub>2</sub>",
        publicationTitle="Widget Letters",
        date="2020-06-00 June 2020",
        volume=7,
        pages="1-9",
        DOI="10.5555/A_1",
        citationKey="Example2020",
    )


def every_byte(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def remarks(paperread):
    (digest,) = paperread("digest", "Example2020", "--json").json
    return [(remark["page"], remark["quote"], remark["text"]) for remark in digest["remarks"]]


def shown(paperread, name="Example2020"):
    return paperread("show", name, "--json").json


def test_everything_comes_over_and_zotero_is_left_as_it_is(paperread, server, zotero, widgets):
    zotero.collection("Chapter 2", widgets, parent=zotero.collection("Thesis"))
    pdf = zotero.pdf(widgets, PDF)
    zotero.highlight(pdf, 2, None, "Too <b>short</b>, as 1 < 2.")
    zotero.highlight(pdf, 1, "Widgets are\nsparse.", "Are they?")
    zotero.note(widgets, NOTE)
    before = every_byte(zotero.folder)
    done = paperread("import", zotero.folder)
    assert "Imported 1 paper, 1 PDF, 2 highlights and 1 note." in done.out
    assert every_byte(zotero.folder) == before
    paper = shown(paperread)
    assert (paper["title"], paper["year"]) == ("Sparse Widgets & CO₂", 2020)
    assert paper["authors"] == ["Ada Example", "Bo van der Probe"]
    assert paper["tags"] == ["Networks Neural", "to read", "Thesis", "Chapter 2"]
    assert Path(paper["pdf"]).read_bytes() == PDF
    assert paperread("cite", "10.5555/a_1").out == (
        "@article{Example2020,\n"
        "  title = {Sparse {Widgets} \\& {CO}{$_{2}$}},\n"
        "  author = {Example, Ada and van der Probe, Bo},\n"
        "  year = {2020},\n"
        "  month = jun,\n"
        "  volume = {7},\n"
        "  pages = {1--9},\n"
        "  journal = {Widget Letters},\n"
        "  doi = {10.5555/a\\_1},\n"
        "}\n"
    )
    assert remarks(paperread) == [
        (1, "Widgets are sparse.", "Are they?"),
        (2, "", "Too short, as 1 < 2."),
        (None, "", "**Doubts**\n\n- x_1 < 10^3, ~~not y~~\n\n$$a_b$$"),
    ]
    assert not server.requests


def test_a_running_zotero_holds_the_lock(zotero):
    zotero.item(title="Only in the log")
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        sqlite3.connect(zotero.folder / "zotero.sqlite", timeout=0).execute("SELECT * FROM items")


def test_a_second_run_changes_no_file(paperread, zotero, widgets):
    zotero.highlight(zotero.pdf(widgets, PDF), 1, "Widgets are sparse.")
    twin = zotero.item(people=PEOPLE, title="Sparse Widgets & CO2", date="2020", citationKey="b")
    zotero.note(twin, "Saved twice.")
    zotero.pdf(None, tiny_pdf("A loose sheet"), tags=["loose"])
    paperread("import", zotero.folder / "zotero.sqlite")
    before = every_byte(paperread.home)
    assert "0 changed and 2 did not" in paperread("import", zotero.folder).out
    assert every_byte(paperread.home) == before
    assert shown(paperread, "b")["key"] == "Example2020"
    assert len(remarks(paperread)) == 2
    assert len(paperread("list", "--tag", "loose", "--json").json) == 1


def test_what_changed_in_zotero_follows(paperread, zotero, widgets):
    pdf = zotero.pdf(widgets, PDF)
    mark, note = zotero.highlight(pdf, 1, "Widgets are sparse.", "Hm"), zotero.note(widgets, "Old")
    paperread("import", zotero.folder)
    zotero.set(widgets, title="Dense Gadgets", DOI=None, volume=None, citationKey="Gadgets")
    zotero.tag(widgets, "read")
    zotero.highlight(pdf, 1, "Widgets are sparse.", "Hm, no.", number=mark)
    zotero.note(widgets, "New", number=note)
    report = paperread("import", zotero.folder, "--json").json
    assert (report["imported"], [paper["key"] for paper in report["updated"]]) == ([], ["Gadgets"])
    paper = shown(paperread)
    assert [paper[n] for n in ("key", "title", "doi", "tags")] == [
        "Gadgets",
        "Dense Gadgets",
        None,
        ["read"],
    ]
    assert "volume" not in (cited := paperread("cite", "Gadgets").out) and "Dense" in cited
    assert remarks(paperread) == [(1, "Widgets are sparse.", "Hm, no."), (None, "", "New")]


def test_what_the_reader_changed_here_stays(paperread, zotero, widgets):
    zotero.pdf(widgets, PDF)
    paperread("import", zotero.folder)
    paperread("tag", "Example2020", "mine", "--remove", "to read")
    paperread("key", "Example2020", "widgets")
    paperread("add", shown(paperread)["pdf"], "--year", "2021")
    (record,) = paperread.home.glob("papers/*/paper.json")
    edited = json.loads(record.read_text("utf-8"))
    edited["entry_fields"]["journal"] = "Widget Lett."
    record.write_text(json.dumps(edited), "utf-8")
    zotero.set(widgets, date="2019", citationKey="Other", publicationTitle="W. L.", pages="2-9")
    for tags in (["to read", "mine"], ["to read"]):
        zotero.tag(widgets, *tags)
        paperread("import", zotero.folder)
    paper = shown(paperread, "Other")
    assert (paper["key"], paper["year"], paper["tags"]) == ("widgets", 2021, ["mine"])
    cited = paperread("cite", "widgets").out
    assert all(part in cited for part in ("{2021}", "{Widget Lett.}", "{2--9}")), cited


def test_highlights_go_into_the_notes_and_are_the_readers_there(paperread, zotero, widgets):
    pdf = zotero.pdf(widgets, PDF)
    quotes = ("Widgets are sparse.", "Wombats are not.", "The second page", "is short.")
    marks = [zotero.highlight(pdf, 1 + n // 2, quote, f"c{n}") for n, quote in enumerate(quotes)]
    paperread("import", zotero.folder)
    notes = Path(paperread("plan", "Example2020", "--json").json["notes"])
    text = notes.read_text("utf-8").replace("\nc0\n", "\nc0, and mine\n")
    start, end = text.index("> Wombats"), text.index("> The second")
    notes.write_text(text[:start] + text[end:], "utf-8")
    zotero.trash(marks[0])
    zotero.trash(marks[2])
    zotero.highlight(pdf, 2, quotes[3], "reworded", number=marks[3])
    paperread("import", zotero.folder)
    paperread("plan", "Example2020", "--refresh")
    assert remarks(paperread) == [(1, quotes[0], "c0, and mine"), (2, quotes[3], "reworded")]


def test_a_pdf_that_gets_a_parent_keeps_its_highlights_once(paperread, zotero):
    pdf = zotero.pdf(None, PDF)
    mark = zotero.highlight(pdf, 1, "Widgets are sparse.", "Hm")
    paperread("import", zotero.folder)
    parent = zotero.item(people=PEOPLE, title="Sparse Widgets", citationKey="Example2020")
    zotero.db.execute("UPDATE itemAttachments SET parentItemID = ?", [parent])
    assert paperread("import", zotero.folder, "--json").json["highlights"] == 0
    zotero.highlight(pdf, 1, "Widgets are sparse.", "No", number=mark)
    paperread("import", zotero.folder)
    assert [paper["title"] for paper in paperread("list", "--json").json] == ["Sparse Widgets"]
    assert remarks(paperread) == [(1, "Widgets are sparse.", "No")]


def test_of_merged_duplicates_the_survivor_speaks(paperread, zotero):
    def item(key, **fields):
        return zotero.item(people=PEOPLE, title="Sparse Widgets", citationKey=key, **fields)

    old = item("old", publicationTitle="Widget Lett", ISSN="1", tags=["old"])
    item("master", publicationTitle="Widget Letters", tags=["new"])
    merged = paperread("import", zotero.folder, "--json").json["merged"]
    assert [remark["key"] for remark in merged] == ["master"]
    zotero.trash(old)
    paperread("import", zotero.folder)
    cited = paperread("cite", "old").out
    assert ("{master," in cited, "Letters" in cited, "issn" in cited) == (True, True, False)
    assert shown(paperread, "old")["tags"] == ["new"]
    assert "0 changed" in paperread("import", zotero.folder).out


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"publicationTitle": "Mind"}, {"publicationTitle": "Synthese"}),
        (
            {"kind": "bookSection", "bookTitle": "Pails"},
            {"kind": "bookSection", "bookTitle": "Tins"},
        ),
        (
            {"kind": "webpage", "url": "https://a.example"},
            {"kind": "webpage", "url": "https://b.example"},
        ),
        ({"kind": "preprint", "archiveID": "arXiv:2301.00042"}, {"kind": "presentation"}),
        (
            {"kind": "preprint", "archiveID": "arXiv:2301.00042"},
            {"kind": "thesis", "people": PEOPLE[:1]},
        ),
    ],
)
def test_works_that_share_a_title_and_an_author_stay_two(paperread, zotero, first, second):
    for fields in (first, second):
        zotero.item(**{"people": PEOPLE, "title": "Introduction", "date": "2019", **fields})
    assert len(paperread("import", zotero.folder, "--json").json["imported"]) == 2


@pytest.mark.parametrize(
    ("item", "entry"),
    [
        (
            {
                "kind": "conferencePaper",
                "proceedingsTitle": "ICW",
                "date": "2021",
                "pages": "92-99",
            },
            "@inproceedings{k, booktitle={Conference on Widgets}, year=2021, pages={112--119},",
        ),
        (
            {"publicationTitle": "Widgets", "date": "2016", "volume": "6", "pages": "13:1-13:19"},
            "@article{k, journal={Widgets}, year=2015, volume=6, pages={1--19},",
        ),
    ],
)
def test_pages_that_are_counted_in_two_ways_part_no_paper(paperread, zotero, item, entry):
    title = "Sparse Widgets with Shifted Windows at Any Scale"
    zotero.item(people=PEOPLE, title=title, **item)
    (paperread.cwd / "a.bib").write_text(
        f"{entry} title={{{title}}}, author={{Ada Example}}}}", "utf-8"
    )
    paperread("import", zotero.folder)
    assert paperread("import", "a.bib", "--json").json["imported"] == []


def test_what_is_mended_in_zotero_reaches_an_exported_file(paperread, zotero, widgets):
    paperread("import", zotero.folder)
    paperread("export", "a.bib")
    zotero.set(widgets, publicationTitle="Gadget Letters", volume=8, DOI="10.5555/b")
    paperread("import", zotero.folder)
    paperread("export", "a.bib")
    assert (paperread.cwd / "a.bib").read_text("utf-8") == paperread("cite", "10.5555/b").out


def test_an_edit_of_the_record_is_cited(paperread, zotero, widgets):
    paperread("import", zotero.folder)
    (record,) = paperread.home.glob("papers/*/paper.json")
    edited = json.loads(record.read_text("utf-8")) | {"title": "My own title", "year": 1999}
    record.write_text(json.dumps(edited), "utf-8")
    zotero.set(widgets, title="Theirs")
    paperread("import", zotero.folder)
    assert all(part in paperread("cite", "Example2020").out for part in ("{My own title}", "1999"))


def test_a_key_that_cannot_follow_is_named_every_time(paperread, zotero, widgets):
    other = zotero.item(title="Gadgets", citationKey="other")
    paperread("import", zotero.folder)
    zotero.set(widgets, citationKey="other")
    zotero.set(other, citationKey="Example2020")
    for _ in range(2):
        assert paperread("import", zotero.folder).out.count("has or had its key") == 2


@pytest.mark.parametrize("has_notes", [False, True])
def test_a_pdf_that_is_replaced_there_is_replaced_here(paperread, zotero, widgets, has_notes):
    wrong = zotero.pdf(widgets, first := tiny_pdf("Another paper"))
    paperread("import", zotero.folder)
    if has_notes:
        paperread("plan", "Example2020")
    zotero.trash(wrong)
    zotero.pdf(widgets, PDF)
    assert "has another PDF" in paperread("import", zotero.folder).err
    assert Path(shown(paperread)["pdf"]).read_bytes() == (first if has_notes else PDF)
    assert sorted(path.read_bytes() for path in paperread.home.rglob("*.pdf")) == sorted(
        [first, PDF]
    )


def test_a_replaced_pdf_that_was_marked_up_here_stays_beside_the_new(paperread, zotero, widgets):
    old = zotero.pdf(widgets, tiny_pdf("A draft"))
    paperread("import", zotero.folder)
    (held := Path(shown(paperread)["pdf"])).write_bytes(marked := held.read_bytes() + b"% marks")
    zotero.trash(old)
    zotero.pdf(widgets, PDF)
    paperread("import", zotero.folder)
    assert [path.read_bytes() for path in sorted(held.parent.glob("*.pdf"))] == [marked, PDF]


def test_a_suffix_stays_one_and_another_script_is_named(paperread, zotero):
    zotero.item("book", ["King, Martin Luther, Jr."], title="Мир", citationKey="k")
    paperread("import", zotero.folder)
    done = paperread("cite", "k")
    assert ("{King, Jr., Martin Luther}" in done.out, "XeLaTeX" in done.err) == (True, True)


def test_the_trash_the_feeds_and_other_peoples_remarks_stay_behind(paperread, zotero, widgets):
    zotero.trash(binned := zotero.item(title="In the Trash"))
    zotero.pdf(binned, tiny_pdf("Of a deleted item"))
    zotero.note(binned, "Of a deleted item")
    zotero.trash(zotero.pdf(widgets, tiny_pdf("A deleted file")))
    zotero.trash(zotero.note(widgets, "A deleted note"))
    zotero.insert("deletedCollections", collectionID=(old := zotero.collection("Old")))
    zotero.collection("Under Old", widgets, parent=old)
    zotero.insert("feedItems", itemID=zotero.item(title="From a Feed", library=3), guid="g")
    zotero.insert("settings", setting="account", key="userID", value=1)
    for user in (1, 2):
        note = zotero.note(widgets, f"By user {user}")
        zotero.insert("groupItems", itemID=note, createdByUserID=user)
    assert paperread("import", zotero.folder, "--json").json["left_out"] == []
    (paper,) = paperread("list", "--json").json
    assert (paper["pdf"], paper["tags"]) == (None, ["Networks Neural", "to read"])
    assert remarks(paperread) == [(None, "", "By user 1")]


def test_a_paper_that_was_removed_here_does_not_return(paperread, zotero, widgets):
    paperread("import", zotero.folder)
    paperread("remove", "Example2020", "--yes")
    assert "you have removed it here" in paperread("import", zotero.folder).out
    assert paperread("list", "--json").json == []


def test_keys_come_from_wherever_better_bibtex_keeps_them(paperread, zotero):
    def item(title, **fields):
        return zotero.item(people=PEOPLE, title=title, date="2001", **fields)

    plugin, pinned = item("Alpha"), item("Beta", extra="Read twice\nCitation Key: pinned")
    item("Gamma")
    zotero.better_bibtex({plugin: "fromPlugin", pinned: "stale"})
    report = paperread("import", zotero.folder, "--json").json
    assert [p["key"] for p in report["imported"]] == ["fromPlugin", "pinned", "example2001gamma"]


def test_linked_files(paperread, zotero, tmp_path):
    (base := tmp_path / "My Papers/sub").mkdir(parents=True)
    links = {"Whole": base / "Whole.pdf", "Relative": "attachments:sub/Relative.pdf", "Gone": None}
    for title, link in links.items():
        (base / f"{title}.pdf").write_bytes(tiny_pdf(title))
        zotero.pdf(zotero.item(title=title), link=link)
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path))
    report = paperread("import", zotero.folder, "--json", env=home).json
    assert report["pdfs"] == 1
    assert ["--linked" in remark["reason"] for remark in report["missing_pdfs"]] == [True, False]
    (profile := tmp_path / ".zotero/zotero/x.default").mkdir(parents=True)
    setting = f'"extensions.zotero.baseAttachmentPath", {json.dumps(str(base.parent))}'
    (profile / "prefs.js").write_text(f"user_pref({setting});\n", "utf-8")
    assert paperread("import", zotero.folder, "--json", env=home).json["pdfs"] == 1
    elsewhere = {"PAPERREAD_HOME": str(tmp_path / "other")}
    given = paperread("import", zotero.folder, "--linked", base.parent, "--json", env=elsewhere)
    assert given.json["pdfs"] == 2


def test_a_supplement_is_kept_and_its_highlights_lead_to_it(paperread, zotero, widgets):
    zotero.set(widgets, url="https://example.org/w")
    zotero.highlight(zotero.pdf(widgets, tiny_pdf("More tables.")), 1, "More tables.")
    zotero.pdf(widgets, PDF, url="https://example.org/w")
    paperread("import", zotero.folder)
    assert Path(shown(paperread)["pdf"]).read_bytes() == PDF
    notes = Path(paperread("plan", "Example2020", "--json").json["notes"])
    assert "> More tables. ([p. 1](copy-" in notes.read_text("utf-8")


@pytest.mark.parametrize(
    ("kind", "fields", "parts"),
    [
        (
            "preprint",
            {
                "repository": "arXiv",
                "archiveID": "arXiv:2301.00042",
                "extra": "arXiv:2301.00042 [cs]",
            },
            ["@misc", "eprint = {2301.00042}", "howpublished = {arXiv:2301.00042}"],
        ),
        (
            "journalArticle",
            {"publicationTitle": "arXiv:2301.00042 [cs]", "extra": "arXiv: 2301.00042"},
            ["@misc", "eprint = {2301.00042}"],
        ),
        (
            "conferencePaper",
            {"proceedingsTitle": "Proc. R&D", "publisher": "ACM", "place": "Zürich"},
            ["@inproceedings", r"booktitle = {Proc. R\&D}", r"address = {Z{\"u}rich}"],
        ),
        (
            "thesis",
            {"university": "MIT", "thesisType": "MSc"},
            ["@mastersthesis", "school = {MIT}"],
        ),
        ("report", {"institution": "Lab", "reportNumber": "7"}, ["@techreport", "number = {7}"]),
        ("bookSection", {"bookTitle": "Essays", "extra": "DOI: 10.5555/c"}, ["doi = {10.5555/c}"]),
        ("webpage", {"url": "https://example.org/a}b"}, ["url = {https://example.org/a%7Db}"]),
        ("book", {"title": "概率论 100%"}, [r"title = {概率论 100\%}"]),
        ("book", {"title": r"On \input{x} }"}, ["title = {On ", r"\textbraceright"]),
    ],
)
def test_each_type_is_cited_as_what_it_is(paperread, zotero, kind, fields, parts):
    people = ["The Lab", "editor: Sample, Cy", "translator: Other, Di"]
    zotero.item(kind, people, **{"title": "Widgets", "citationKey": "k", **fields})
    paperread("import", zotero.folder)
    cited = paperread("cite", "k").out
    assert [
        part for part in [*parts, "author = {{The Lab}}", "{Sample, Cy}"] if part not in cited
    ] == []
    assert "Other" not in cited and r"\input" not in cited


def test_what_is_no_data_folder_gets_one_line(paperread):
    assert "holds no zotero.sqlite" in paperread("import", ".", code=1).error
    assert "zotero.sqlite" in paperread("import", "zotero.sqlite", code=1).error
    for data in (b"", b"not a database, though it is long enough for a header"):
        (paperread.cwd / "zotero.sqlite").write_bytes(data)
        assert "Open it in Zotero" in paperread("import", ".", code=1).error
    assert not paperread.home.exists()


def test_an_item_with_no_title_and_a_lone_note_are_named(paperread, zotero):
    zotero.item(citationKey="untitled")
    zotero.note(None, "Shopping list")
    reasons = [r["reason"] for r in paperread("import", zotero.folder, "--json").json["left_out"]]
    assert reasons == ["it has no title", "it is a note that belongs to no item"]
