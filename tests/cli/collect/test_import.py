import pytest

from paperread.bib.attachments import find_pdf, named_pdfs
from paperread.bib.reading import read_bib
from tests.support.server import tiny_pdf

BIB = r"""@string{wl = "Widget Letters"}
@article{Mine:2020/a, title = {{BERT} für $\alpha$}, author = {G{\"o}del, K. and {The Lab}}, % sic
  journal = wl, year = 2020, month = jun, file = {Full Text:files/a b.pdf:application/pdf}}
@misc{pre, title = {Sparse Widgets}, author = {Example, Ada}, eprint = {2301.00042v2}}
@misc{again, title = {Sparse widgets}, url = {https://arxiv.org/abs/2301.00042}}
@book{pre,~title = {Another Thing}, author = {Z. Other}, file = {gone.pdf}}
@book{, title = {Keyless}, author = {Z. Other}, year = 1999}
@misc{untitled, note = {x}}
@misc{broken, title = {x} year = 1}
% @misc{old, title = {Commented out}}
""".replace("~", "\xa0")


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16"])
def test_a_bibliography_comes_in_with_its_keys_and_pdfs(paperread, server, encoding):
    (paperread.cwd / "files").mkdir()
    (paperread.cwd / "files/a b.pdf").write_bytes(tiny_pdf("A wombat."))
    (paperread.cwd / "old.bib").write_text(BIB, encoding, newline="\r\n")
    report = paperread("import", "old.bib", "--json").json
    assert [p["key"] for p in report["imported"]] == [
        "Mine:2020/a",
        "pre",
        "preb",
        "other1999keyless",
    ]
    assert [(r["line"], r["key"]) for r in report["left_out"]] == [
        (5, "again"),
        (8, "untitled"),
        (9, "broken"),
    ]
    assert (report["pdfs"], len(report["missing_pdfs"]), len(report["new_keys"])) == (1, 1, 2)
    paper = paperread("find", "wombat", "--json").json[0]
    assert (paper["title"], paper["authors"]) == (r"BERT für $\alpha$", ["K. Gödel", "The Lab"])
    entry = paperread("cite", "Mine:2020/a").out
    assert entry.isascii()
    assert "journal = {Widget Letters}" in entry
    assert "file" not in entry
    assert paperread("import", "old.bib", "--json").json["imported"] == []
    assert not server.requests


def test_fetch_completes_an_imported_preprint(paperread, server):
    (paperread.cwd / "old.bib").write_text(BIB, "utf-8")
    paperread("import", "old.bib")
    server.add("2301.00042", version=3)
    (paper,) = paperread("fetch", "pre", "--json").json
    assert (paper["key"], paper["version"], bool(paper["pdf"])) == ("pre", 3, True)


@pytest.mark.parametrize(
    "value",
    [
        "sub/a_b.pdf",
        ":sub/a_b.pdf:PDF",
        r"Title\: x:sub\\a_b.pdf:PDF",
        "Snapshot:x.html:text/html;Preprint PDF:sub/a_b.pdf:application/pdf",
        r":ROOTLESS/sub/a{\_}b.pdf:pdf",
        "Full Text:ROOT/sub/a_b.pdf:application/pdf",
        "file://ROOT/sub/a%5Fb.pdf",
        "['gone.pdf', 'sub/a_b.pdf']",
    ],
)
def test_the_forms_of_the_file_field(tmp_path, value):
    (tmp_path / "sub").mkdir()
    (pdf := tmp_path / "sub/a_b.pdf").touch()
    value = value.replace("ROOTLESS", tmp_path.as_posix()[1:]).replace("ROOT", tmp_path.as_posix())
    assert find_pdf(named_pdfs({"file": value}), [tmp_path]) == pdf


def test_every_real_file_imports_with_each_entry_accounted_for(paperread, shared):
    paths = sorted(shared.glob("bibs/*.bib"))
    assert paths
    for path in paths:
        home = {"PAPERREAD_HOME": str(paperread.cwd / path.stem)}
        report, entries = paperread("import", path, "--json", env=home).json, read_bib(path).entries
        assert len(report["imported"]) + len(report["left_out"]) == len(entries)
        assert len(paperread("list", "--json", env=home).json) == len(report["imported"])
        assert len(report["imported"]) > 0.8 * len(entries), path


def test_volumes_editions_and_chapters_are_works_of_their_own(paperread):
    entries = [
        "v1, title = {Fields}, author = {A. One}, year = 1995, volume = 1",
        "v2, title = {Fields}, author = {A. One}, year = 1995, volume = 2",
        "later, title = {Fields}, author = {A. One}, year = 2018",
        "c, title = {C Primer}, author = {B. Two}",
        "cpp, title = {C++ Primer}, author = {B. Two}",
        "book, title = {Essays}, doi = {10.5555/b}",
        "10.5555/key, title = {A Chapter}, doi = {10.5555/b}",
        "again, title = {Fields}, author = {One, Ann}, year = 1995, volume = 2",
    ]
    (paperread.cwd / "old.bib").write_text("".join(f"@book{{{e}}}\n" for e in entries), "utf-8")
    assert [r["key"] for r in paperread("import", "old.bib", "--json").json["left_out"]] == [
        "again"
    ]
    assert paperread("import", "old.bib", "--json").json["imported"] == []
    assert "A Chapter" in paperread("cite", "10.5555/key").out


def test_an_imported_entry_takes_corrections_and_withstands_a_wrong_id(paperread, server):
    (paperread.cwd / "my.pdf").write_bytes(mine := tiny_pdf("My highlights"))
    entry = "@misc{k, title = {Mine}, author = {Z. Other}, eprint = {2301.00042}, file = {my.pdf}}"
    (paperread.cwd / "old.bib").write_text(entry, "utf-8")
    paperread("import", "old.bib")
    server.add("2301.00042")
    assert "id of another paper" in paperread("fetch", "--refresh", "--all").err
    assert paperread("fetch", "k", "--json").json[0]["title"] == "Mine"
    assert (paperread.folder("2301.00042") / "paper.pdf").read_bytes() == mine
    paperread("add", "my.pdf", "--title", "Q&A", "--year", "2016")
    assert [part in paperread("cite", "k").out for part in (r"\&", "2016")] == [True, True]


@pytest.mark.parametrize("title", ["Теория", "Теория вероятностей", "On Колмогоров's axioms"])
def test_another_encoding_is_named_and_not_guessed(paperread, title):
    english = "".join(f"@book{{k{n}, title={{Widgets {n}}}}}\n" for n in range(50))
    data = f"{english}@book{{ru, title={{{title}}}, year={{1974}}}}\n".encode("cp1251")
    (path := paperread.cwd / "refs.bib").write_bytes(data)
    refused = paperread("import", path, code=1).error
    assert "line 51" in refused
    assert "--encoding cp1251" in refused
    assert not paperread.home.exists()
    assert "no encoding" in paperread("import", path, "--encoding", "klingon", code=2).error
    assert "not in utf-8" in paperread("import", path, "--encoding", "utf-8", code=1).error
    paperread("import", path, "--encoding", "cp1251")
    assert paperread("show", "ru", "--json").json["title"] == title
    paperread("cite", "k1", "--append", path)
    assert path.read_bytes() == data


def test_entries_pasted_in_two_encodings_keep_their_letters(paperread):
    data = (
        "@book{a, title={Gödel’s Proof}}\n".encode() + b"@book{b, title={\xdcber \xc5ngstr\xf6m}}"
    )
    (paperread.cwd / "refs.bib").write_bytes(data)
    paperread("import", "refs.bib")
    titles = [paper["title"] for paper in paperread("list", "--json").json]
    assert titles == ["Gödel’s Proof", "Über Ångström"]
