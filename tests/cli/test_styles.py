import pytest

PEOPLE = "author={Example, Ada and van der Probe, Jr., Bo}, year=2020"
ENTRIES = {
    "article": f"{PEOPLE}, title={{On $B^+$}}, journal={{Letters}}, volume=7, number=2, "
    "pages={1--9}",
    "book": "editor={Example, Ada}, year=2020, title={Widgets}, subtitle={A Guide}, edition=2, "
    "publisher={Press}, address={Oslo}",
    "incollection": f"{PEOPLE}, title={{Sorting}}, booktitle={{Widgets}}, editor={{Cy Third}}, "
    "publisher={Press}, pages={1--9}",
    "phdthesis": "author={Ada Example}, year=2020, title={Widgets}, school={Bucket University}",
    "techreport": "author={Ada Example}, year=2020, title={Widgets}, institution={Lab}, number=12",
}
STYLE = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<info><title>Test</title><id>test</id></info>
<citation><layout><text variable="title"/></layout></citation>
<bibliography><layout><names variable="author"><name form="short"/></names>
<text variable="container-title" prefix=" / "/></layout></bibliography></style>"""


def hold(paperread, kind):
    (paperread.cwd / "one.bib").write_text(f"@{kind}{{k, {ENTRIES[kind]}}}", "utf-8")
    paperread("import", "one.bib")


@pytest.mark.parametrize(
    ("kind", "apa", "ieee"),
    [
        (
            "article",
            "Example, A., & van der Probe, B., Jr. (2020). On B⁺. Letters, 7(2), 1–9.",
            "A. Example and B. van der Probe, Jr., “On B⁺,” Letters, vol. 7, no. 2, pp. 1–9, 2020.",
        ),
        (
            "book",
            "Example, A. (Ed.). (2020). Widgets: A guide (2nd ed.). Press.",
            "A. Example, Ed., Widgets: A Guide, 2nd ed. Oslo: Press, 2020.",
        ),
        (
            "incollection",
            "Example, A., & van der Probe, B., Jr. (2020). Sorting. In C. Third (Ed.), Widgets "
            "(pp. 1–9). Press.",
            "A. Example and B. van der Probe, Jr., “Sorting,” in Widgets, C. Third, Ed. Press, "
            "2020, pp. 1–9.",
        ),
        (
            "phdthesis",
            "Example, A. (2020). Widgets [Doctoral dissertation, Bucket University].",
            "A. Example, “Widgets,” Ph.D. dissertation, Bucket University, 2020.",
        ),
        (
            "techreport",
            "Example, A. (2020). Widgets (Technical Report No. 12). Lab.",
            "A. Example, “Widgets,” Lab, Tech. Rep. 12, 2020.",
        ),
    ],
)
def test_each_type_of_work(paperread, kind, apa, ieee):
    hold(paperread, kind)
    assert paperread("cite", "k", "-f", "apa").out.strip() == apa
    assert paperread("cite", "k", "-f", "ieee").out.strip() == ieee


def test_a_chapter_inherits_from_its_book(paperread):
    chapter = f"@incollection{{c, {PEOPLE}, title={{Sorting}}, crossref={{k}}}}\n"
    (paperread.cwd / "two.bib").write_text(f"{chapter}@book{{k, {ENTRIES['book']}}}", "utf-8")
    paperread("import", "two.bib")
    assert "In A. Example (Ed.), Widgets: A Guide" in paperread("cite", "c", "-f", "apa").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_style_from_a_file(paperread, encoding):
    hold(paperread, "article")
    (paperread.cwd / "mine.csl").write_text(STYLE, encoding)
    out = paperread("cite", "k", "--style", "mine.csl").out
    assert out.strip() == "Example, van der Probe / Letters"


@pytest.mark.parametrize("content", ["", "<html></html>", STYLE[:200]])
def test_a_file_that_is_no_style(paperread, content):
    hold(paperread, "article")
    (paperread.cwd / "mine.csl").write_text(content, "utf-8")
    assert "mine.csl" in paperread("cite", "k", "--style", "mine.csl", code=1).error
