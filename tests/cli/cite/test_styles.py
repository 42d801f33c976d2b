import json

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


def hold(paperread, kind, first=""):
    """Of two fields with one name, the `first` counts."""
    fields = ", ".join(filter(None, [first, ENTRIES[kind]]))
    (paperread.cwd / "one.bib").write_text(f"@{kind}{{k, {fields}}}", "utf-8")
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


@pytest.mark.parametrize("form", ["apa", "ieee", "markdown", "ris", "csl-json"])
def test_a_journals_macro_is_spelled_out(paperread, form):
    hold(paperread, "article", r"journal={\apj}")
    assert "The Astrophysical Journal" in paperread("cite", "k", "-f", form).out
    assert r"journal = {\apj}" in paperread("cite", "k").out
    assert "Venue   The Astrophysical Journal 7(2)" in paperread("show", "k").out


def test_a_macro_that_was_stored_as_its_name_is_spelled_out(paperread):
    hold(paperread, "article", r"journal={\apjlett}")
    (path,) = paperread.home.glob("papers/*/paper.json")
    record = json.loads(path.read_bytes())
    del record["field_dates"]
    record["publication"]["venue"] = "apjlett"
    path.write_text(json.dumps(record), "utf-8")
    assert "Venue   The Astrophysical Journal Letters" in paperread("show", "k").out


@pytest.mark.parametrize(
    "field",
    [
        r"journal={\mine}",
        r"publisher={The \mine{} Press}",
        r"title={On \mine}",
        r"title={On $10\mine$}",
        r"title={On \mine{H}{2}}",
        r"author={\mine and Ada Example}",
    ],
)
def test_the_name_of_an_unknown_macro_is_not_its_text(paperread, server, field):
    hold(paperread, "article", field)
    server.add("2101.00001")
    done = paperread("cite", "k", "2101.00001", "-f", "apa", code=1)
    assert done.out.startswith("Example, A. (2021). Sparse widgets")
    assert "the macro \\mine" in done.err
    assert "\\mine" in paperread("cite", "k").out


def test_known_commands_and_fonts_are_no_unknown_macros(paperread):
    hold(paperread, "article", r"title={\LaTeX\ in \myfont{Gar\c con} for $\log \frac12 \hat x$}")
    assert "LaTeX in Garçon for" in paperread("cite", "k", "-f", "ris").out


@pytest.mark.parametrize(
    ("fields", "lines"),
    [
        ("misc{k, eprint={2101.00001}", {"TY  - RPRT", "M3  - Preprint", "SN  - arXiv:2101.00001"}),
        ("misc{k, url={https://example.org}", {"TY  - ELEC"}),
        ("misc{k, year=2020", {"TY  - MANSCPT"}),
        ("unpublished{k, year=2020", {"TY  - MANSCPT"}),
    ],
)
def test_ris_uses_no_type_that_zotero_takes_for_a_journal_article(paperread, fields, lines):
    (paperread.cwd / "one.bib").write_text(f"@{fields}, title={{Widgets}}}}", "utf-8")
    paperread("import", "one.bib")
    assert lines <= set(paperread("cite", "k", "-f", "ris").out.splitlines())
