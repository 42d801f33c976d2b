import pytest

from paperread.bib.reading import read_bib
from tests.bib.records import work
from tests.bib.typesetting import typeset


def write(paperread, **files):
    for name, text in files.items():
        (paperread.cwd / name.replace("_", ".")).write_bytes(text.encode())


@pytest.mark.parametrize("style", ["plainnat", "biblatex"])
def test_what_is_cited_is_supplied_under_the_key_as_written(paperread, server, tex, style):
    server.add("2101.00001")
    server.add("hep-th/9901001", title="Dense Gadgets")
    server.works["10.1145/1"] = work(title="Gizmos")
    paperread("cite", "2101.00001")
    cite = r"\cite{old,example2021sparse,arXiv:hep-th/9901001v1,doi:10.1145/1}"
    write(
        paperread, paper_tex=cite + r"\bibliography{IEEEabrv,refs}", refs_bib="@misc{old, note={N}}"
    )
    assert "4 keys cited: 3 added to refs.bib" in paperread("bib", "sync", "paper").out
    once = (paperread.cwd / "refs.bib").read_bytes()
    assert once.startswith(b"@misc{old, note={N}}\n\n")
    assert typeset(once, style, cite)[1] == []
    server.requests.clear()
    assert paperread("bib", "sync", "paper.tex", "--json").json["added"] == []
    assert (server.requests, (paperread.cwd / "refs.bib").read_bytes()) == ([], once)


def test_keys_that_cannot_be_supplied_are_listed(paperread, server):
    server.add("2101.00001")
    write(
        paperread,
        paper_tex="\\bibliography{a,b}\n\\cite{nobody,2101.99999,CASE,off,there,2101.00001}",
        a_bib="@misc{case, note={N}}\n% @misc{off, note={N}}\n",
        b_bib="@misc{other, ids={there}}",
    )
    report = paperread("bib", "sync", "paper.tex", "--json", code=1).json
    assert report["added"] == [{"key": "2101.00001", "id": "2101.00001"}]
    reasons = {item["key"]: item["reason"] for item in report["missing"]}
    assert set(reasons) == {"nobody", "2101.99999", "CASE", "off"}
    assert "only in case" in reasons["CASE"]
    assert "Missing  nobody (paper.tex:2)" in paperread("bib", "sync", "paper.tex", code=1).out


def test_markdown_and_one_paper_under_two_keys(paperread, server):
    server.add("2101.00001", doi="10.1145/1")
    server.works["10.1145/1"] = work()
    write(paperread, notes_md="As [@arXiv:2101.00001; @2101.00001] show.")
    done = paperread("bib", "sync", "notes.md", "--published")
    assert "are one paper" in done.err
    assert "names no bibliography" in done.err
    entries = read_bib(paperread.cwd / "references.bib").entries
    assert [(e.type, e.key) for e in entries] == [
        ("article", "arXiv:2101.00001"),
        ("article", "2101.00001"),
    ]


@pytest.mark.parametrize(
    ("name", "said"),
    [("a.bib", "is a bibliography"), ("a.pdf", "not LaTeX"), ("b.tex", "Could not read")],
)
def test_the_wrong_file(paperread, name, said):
    write(paperread, a_bib="", a_pdf="%PDF-1.5")
    assert said in paperread("bib", "sync", name, code=1).error


@pytest.mark.parametrize("element", ["{}", "{}//", "nowhere:{}:"])
def test_a_bibliography_along_bibinputs_is_never_hidden(paperread, server, tmp_path, element):
    (shelf := tmp_path / "shelf").mkdir()
    (shelf / "refs.bib").write_text("@misc{old, title={Old}}\n", "utf-8")
    server.add("2101.00001")
    (paperread.cwd / "p.tex").write_text(r"\cite{old,2101.00001}\bibliography{refs}", "utf-8")
    paperread("bib", "sync", "p.tex", env={"BIBINPUTS": element.format(shelf)})
    assert not (paperread.cwd / "refs.bib").exists()
    assert "Sparse Widgets" in (shelf / "refs.bib").read_text("utf-8")


def test_a_bibliography_behind_a_macro_gets_no_stand_in(paperread, server):
    server.add("2101.00001")
    write(paperread, paper_tex=r"\cite{arXiv:2101.00001}\bibliography{\shelf{a}/refs}")
    error = paperread("bib", "sync", "paper.tex", code=1).error
    assert r"\shelf{a}/refs" in error and "--bib" in error
    assert not list(paperread.cwd.glob("*.bib"))
    assert "1 added to refs.bib" in paperread("bib", "sync", "paper.tex", "--bib", "refs.bib").out
