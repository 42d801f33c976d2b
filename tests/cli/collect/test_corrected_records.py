"""A corrected paper stands once in a .bib file, correctly, under the key that documents cite."""

import pytest

from paperread.bib.reading import read_bib
from tests.bib.records import scholar, work
from tests.bib.typesetting import typeset
from tests.extract.handmade import paragraph, pdf_bytes, text_at
from tests.support.server import tiny_pdf

OLD_KEY = "example2001leaking"
WAYS = [["export", "refs.bib"], ["cite", "--append", "refs.bib"], ["bib", "sync", "paper.tex"]]


def title_page(top="Copyright 2001", lines_of_text=12):
    lines = text_at(top, y=760, size=8) + text_at("Leaking bukets", y=680, size=18)
    return pdf_bytes([lines + text_at("Ann Example", y=650) + paragraph(lines_of_text, y=600)])


@pytest.fixture
def bib(paperread):
    """A file with the misread paper between two entries of the reader's."""
    (paperread.cwd / "a.pdf").write_bytes(title_page())
    (paperread.cwd / "paper.tex").write_text(rf"\cite{{{OLD_KEY}}}\bibliography{{refs}}", "utf-8")
    (path := paperread.cwd / "refs.bib").write_bytes(b"% mine\n@book{first, title = {F}}\n")
    paperread("add", "a.pdf")
    paperread("export", path)
    path.write_bytes(path.read_bytes() + b"@book{last,title={L}}")
    return path


def entries(path):
    return {entry.key: entry.fields for entry in read_bib(path).entries}


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("option", "old", "new"),
    [
        (["--title", "Sound pails"], b"Leaking bukets", b"Sound pails"),
        (["--author", "Bo Sample"], b"Example, Ann", b"Sample, Bo"),
        (["--year", "1999"], b"{2001}", b"{1999}"),
    ],
)
def test_only_the_corrected_value_changes(paperread, bib, way, option, old, new):
    before = bib.read_bytes()
    paperread("add", "a.pdf", *option)
    assert "refs.bib.bak" in paperread(*way).err
    assert bib.read_bytes() == before.replace(old, new) != before
    assert bib.with_suffix(".bib.bak").read_bytes() == before
    assert "corrected" not in paperread(*way).err


def test_the_key_follows_the_record_but_a_file_keeps_the_one_that_is_cited(paperread, bib, tex):
    paperread("add", "a.pdf", "--title", "Loud Pails")
    done = paperread("add", "a.pdf", "--title", "Sound pails", "--author", "Bo Sample")
    assert "Corrected the title and the authors." in done.out
    assert paperread("cite").out.startswith("@misc{sample2001sound,")
    assert rf"For sample2001sound, use \cite{{{OLD_KEY}}}" in paperread("export", bib).out
    text, problems = typeset(bib.read_bytes(), "plainnat", rf"\cite{{{OLD_KEY}}}")
    assert "Sound pails" in text and problems == []
    bib.unlink()
    paperread("bib", "sync", "paper.tex")
    assert entries(bib)[OLD_KEY]["title"] == "Sound pails"


def test_a_chosen_key_stays(paperread, bib):
    paperread("key", OLD_KEY, "pails")
    assert paperread("add", "a.pdf", "--title", "Sound", "--json").json[0]["key"] == "pails"


def test_what_the_reader_typed_in_the_entry_stays(paperread, bib):
    edit(bib, "{2001},", "{2002},\n  note = {Ask Bo},")
    paperread("add", "a.pdf", "--title", "Sound pails", "--year", "1999")
    paperread("export", bib)
    assert [*entries(bib)] == ["first", OLD_KEY, "last"]
    fields = entries(bib)[OLD_KEY]
    assert (fields["title"], fields["year"], fields["note"]) == ("Sound pails", "2002", "Ask Bo")


def test_the_readers_entry_of_another_edition_is_not_changed(paperread, bib):
    edit(bib, "{2001},", "{2001},\n  publisher = {Pail Press},")
    before = bib.read_bytes()
    paperread("add", "a.pdf", "--year", "2011")
    assert "left for you to change" in paperread("export", bib).err
    assert bib.read_bytes().startswith(before)
    assert entries(bib)["example2011leaking"]["year"] == "2011"


def test_another_paper_that_was_misread_alike_keeps_its_entry(paperread):
    for name in "ab":
        (paperread.cwd / name).mkdir()
        (paperread.cwd / name / "scan.pdf").write_bytes(tiny_pdf("") + name.encode())
    paperread("add", "a/scan.pdf", "b/scan.pdf")
    paperread("export")
    paperread("add", "a/scan.pdf", "--title", "Sound pails", "--author", "Bo Sample")
    paperread("export")
    assert entries(paperread.cwd / "references.bib") == {
        "anonscan": {"title": "Sound pails", "author": "Sample, Bo"},
        "anonscanb": {"title": "scan", "key": "anonscanb"},
    }


def test_an_entry_whose_key_got_a_suffix_is_corrected(paperread, bib):
    theirs = f"@article{{{OLD_KEY}, title = {{Leaking Taps}}, journal = {{J}}}}"
    bib.write_text(theirs, "utf-8")
    paperread("cite", "--append", bib, "--format", "biblatex")
    paperread("add", "a.pdf", "--title", "Sound pails", "--year", "1999")
    assert paperread("cite", "--append", bib).out.strip() == rf"\cite{{{OLD_KEY}b}}"
    assert bib.read_text("utf-8").startswith(theirs)
    assert entries(bib)[f"{OLD_KEY}b"]["date"] == "1999"


def test_a_guess_that_fetch_replaced_is_replaced_in_the_file(paperread, server, bib):
    server.works["10.1145/1"] = work()
    paperread("fetch", "10.1145/1", "--to", OLD_KEY)
    paperread("export", bib)
    titles = [fields["title"] for fields in entries(bib).values()]
    assert titles == ["F", "Sparse {Widgets}", "L"]


def test_a_correction_typed_into_the_record_adds_no_second_entry(paperread, bib):
    (record,) = paperread.home.glob("papers/*/paper.json")
    edit(record, "Leaking bukets", "Sound pails")
    before = bib.read_bytes()
    assert "correct it there too" in paperread("export", bib, code=1).error
    assert bib.read_bytes() == before
    edit(bib, "Leaking bukets", "Sound pails")
    assert "1 already there" in paperread("export", bib).out


@pytest.mark.parametrize("top", ["doi:10.5555/42", "Copyright 2001"])
def test_another_copy_corrects_the_held_paper(paperread, top):
    (paperread.cwd / "a.pdf").write_bytes(page := title_page(top))
    (paperread.cwd / "b.pdf").write_bytes(page + b"% marked up\n")
    paperread("add", "a.pdf")
    assert "Corrected the title." in paperread("add", "b.pdf", "--title", "Sound pails").out
    assert [paper["title"] for paper in paperread("list", "--json").json] == ["Sound pails"]
    assert "Corrected" not in paperread("add", "b.pdf", "--title", "Sound pails").out
    assert len([*paperread.home.glob("papers/*/*.pdf")]) == 2


def test_a_correction_that_makes_two_papers_one_says_so(paperread, server):
    paperread("fetch", "--no-pdf", server.add("2101.00001").id)
    (paperread.cwd / "a.pdf").write_bytes(title_page())
    paperread("add", "a.pdf")
    done = paperread("add", "a.pdf", "--title", "Sparse Widgets", "--year", "2021")
    assert "example2021sparseb now seems to be example2021sparse," in done.err


def test_another_arxiv_copy_corrects_the_held_paper(paperread, shared):
    original = shared / "papers/1512.03385/paper.pdf"
    (paperread.cwd / "b.pdf").write_bytes(original.read_bytes() + b"% marked up\n")
    paperread("add", original)
    (paper,) = paperread("add", "b.pdf", "--title", "Residual Nets", "--json").json
    assert (paper["id"], paper["title"]) == ("1512.03385", "Residual Nets")
    assert paper["corrected"] == ["title"]


def held(paperread, field):
    return sorted(paper[field] for paper in paperread("list", "--json").json)


@pytest.mark.parametrize("top", ["doi:10.5555/42", "Copyright 2001"])
@pytest.mark.parametrize(
    ("field", "wrong", "right"), [("year", 2021, 2012), ("title", "Loud tins", "Sound pails")]
)
def test_a_copy_with_the_same_text_corrects_a_correction(paperread, top, field, wrong, right):
    (paperread.cwd / "a.pdf").write_bytes(page := title_page(top))
    (paperread.cwd / "b.pdf").write_bytes(page + b"% marked up\n")
    paperread("add", "a.pdf", f"--{field}", wrong)
    paperread("export", "refs.bib")
    assert "edition" not in paperread("add", "b.pdf", f"--{field}", right).err
    paperread("export", "refs.bib")
    assert held(paperread, field) == [right]
    assert [entry[field] for entry in entries(paperread.cwd / "refs.bib").values()] == [str(right)]


def test_a_held_copy_with_other_text_is_corrected_until_it_gets_its_own_year(paperread):
    (paperread.cwd / "a.pdf").write_bytes(title_page())
    (paperread.cwd / "b.pdf").write_bytes(title_page(lines_of_text=13))
    paperread("add", "a.pdf")
    assert "another edition" in paperread("add", "b.pdf").err
    for title in ("Loud tins", "Sound pails"):
        paperread("add", "b.pdf", "--title", title)
        assert held(paperread, "title") == [title]
    paperread("add", "b.pdf", "--year", "2011")
    assert held(paperread, "year") == [2001, 2011]


@pytest.mark.parametrize(("form", "journal"), [("bibtex", "journal"), ("biblatex", "journaltitle")])
@pytest.mark.parametrize("way", [*WAYS, ["bib", "check", "refs.bib", "--fix", "--yes"]])
def test_a_record_that_fetch_completed_reaches_the_file(paperread, server, way, form, journal):
    server.works["10.1145/1"] = work(
        title="Leaking bukets",
        author=[{"given": "Ann", "family": "Example"}],
        issued={"date-parts": [[2001]]},
    )
    (paperread.cwd / "a.pdf").write_bytes(title_page("Copyright 2001, doi:10.1145/1"))
    (paperread.cwd / "paper.tex").write_text(rf"\cite{{{OLD_KEY}}}\bibliography{{refs}}", "utf-8")
    paperread("add", "a.pdf")
    done = paperread("cite", "--published", "--append", "refs.bib", "--format", form)
    assert "paperread fetch 10.1145/1" in done.err
    edit(refs := paperread.cwd / "refs.bib", "{2001},", "{2001},\n  note = {Ask Bo},")
    paperread("fetch", "10.1145/1")
    paperread(*way)
    (entry,) = read_bib(refs).entries
    assert (entry.type, entry.key, entry.fields["note"]) == ("article", OLD_KEY, "Ask Bo")
    assert (entry.fields[journal], entry.fields["pages"]) == ("Widget Letters", "1--12")
    completed = refs.read_bytes()
    paperread(*way)
    assert refs.read_bytes() == completed


def test_a_journals_pdf_stays_published_when_fetch_finds_its_preprint(paperread, server):
    (paperread.cwd / "a.pdf").write_bytes(title_page("Copyright 2022, doi:10.1145/1"))
    paperread("add", "a.pdf")
    paperread("export", refs := paperread.cwd / "refs.bib")
    server.works["10.1145/1"] = work()
    server.scholar["DOI:10.1145/1"] = scholar(ArXiv=server.add("2101.00001").id, DOI="10.1145/1")
    assert paperread("fetch", "10.1145/1", "--json").json[0]["arxiv_id"] == "2101.00001"
    for _ in range(2):
        paperread("export", refs)
        (fields,) = entries(refs).values()
        assert (fields["journal"], fields["year"]) == ("Widget Letters", "2022")
