from paperread.bib.reading import read_bib


def test_the_library_is_added_once(paperread, server):
    server.add("2101.00001")
    server.add("2101.00002", title="Dense Gadgets")
    paperread("fetch", "--no-pdf", "2101.00001", "2101.00002")
    refs = paperread.cwd / "references.bib"
    refs.write_bytes(old := b"@misc{mine, eprint = {2101.00001}}\r\n")
    done = paperread("export")
    assert "Added 1 entry to references.bib; 1 already there." in done.out
    assert "\\cite{mine}" in done.out
    assert (once := refs.read_bytes()).startswith(old)
    assert [entry.key for entry in read_bib(refs).entries] == ["mine", "example2021dense"]
    assert [item["added"] for item in paperread("export", "--json").json] == [False, False]
    assert refs.read_bytes() == once


def test_a_dash_is_standard_output(paperread, server):
    server.add("2101.00001")
    assert paperread("cite", "2101.00001").out == paperread("export", "-").out
    assert list(paperread.cwd.iterdir()) == []


def test_an_empty_library_makes_no_file(paperread):
    assert "no paper to export" in paperread("export").err
    assert list(paperread.cwd.iterdir()) == []
