"""Every command that asks whether two records are one work gets the same answer."""

from tests.bib.records import work
from tests.support.server import tiny_pdf

VOLUME = "@book{{{0}, author={{Ada Example}}, title={{The Art of Widgets}}, volume={{{1}}}, {2}}}\n"
VOLUMES = VOLUME.format("one", 1, "year=1997") + VOLUME.format("two", 2, "year=1997")


def test_two_volumes_stay_two(paperread):
    (paperread.cwd / "all.bib").write_text(VOLUMES, "utf-8")
    (refs := paperread.cwd / "refs.bib").write_text(VOLUME.format("one", 1, "year=1997"), "utf-8")
    paperread("import", "all.bib")
    assert len(paperread("list", "--json").json) == 2
    assert "\\cite{two}" in paperread("cite", "two", "--append", refs).out
    assert "Added 2 entries" in paperread("export").out
    assert "duplicate" not in paperread("bib", "check", refs, "--json", code=None).out


def test_two_editions_of_a_report_stay_two(paperread):
    for year in (2019, 2023):
        (pdf := paperread.cwd / f"{year}.pdf").write_bytes(tiny_pdf(f"Report of {year}"))
        paperread("add", pdf, "--title", "State of Widgets", "--author", "A. One", "--year", year)
    assert sorted(paper["year"] for paper in paperread("list", "--json").json) == [2019, 2023]


def test_a_preprint_is_its_published_version(paperread, server):
    server.works["10.1145/1"] = work()
    paperread("cite", server.add("2101.00001").id, "--append", "refs.bib")
    assert "\\cite{example2021sparse}" in paperread("cite", "10.1145/1", "-a", "refs.bib").out
    assert (paperread.cwd / "refs.bib").read_text("utf-8").count("@") == 1


def test_keywords_become_tags(paperread):
    entry = VOLUME.format("one", 1, "keywords={sorting; deep widgets, sorting}")
    (paperread.cwd / "all.bib").write_text(entry, "utf-8")
    paperread("import", "all.bib")
    assert paperread("show", "one", "--json").json["tags"] == ["sorting", "deep widgets"]
