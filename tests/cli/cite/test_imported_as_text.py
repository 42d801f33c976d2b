"""An imported entry says in the text formats what it would say in print."""

import json

import pytest

from tests.bib.records import work

USUAL = "author={Example, Ada}, title={Pails}, year=2020"
TEXT_FORMATS = ["apa", "ieee", "markdown", "csl-json", "ris"]


def cited(paperread, fields, form, kind="misc"):
    """Of two fields with one name, the first counts."""
    (paperread.cwd / "one.bib").write_text(f"@{kind}{{k, {fields}}}", "utf-8")
    paperread("import", "one.bib")
    return paperread("cite", "k", "--format", form).out


@pytest.mark.parametrize("role", ["author", "editor"])
@pytest.mark.parametrize("rest", ["and others", "AND {others}", "et al.", "and et al."])
def test_a_list_that_is_cut_short_says_so(paperread, role, rest):
    fields = f"{role}={{Example, Ada {rest}}}, title={{Pails}}"
    (item,) = json.loads(cited(paperread, fields, "csl-json", "book"))
    assert item[role] == [{"family": "Example", "given": "Ada"}, {"literal": "others"}]
    assert "  - others,\n" in paperread("cite", "k", "-f", "ris").out
    for form in ("apa", "ieee", "markdown"):
        assert "et al." in paperread("cite", "k", "-f", form).out


def test_a_list_that_fetch_completed_is_whole(paperread, server):
    people = [{"given": "Ada", "family": "Example"}, {"given": "Bo", "family": "Sample"}]
    server.works["10.1145/1"] = work(title="Pails", author=people)
    cited(paperread, f"author={{Example, Ada and others}}, doi={{10.1145/1}}, {USUAL}", "apa")
    paperread("fetch", "k")
    assert paperread("cite", "k", "-f", "apa").out.startswith("Example, A., & Sample, B. (2020)")


@pytest.mark.parametrize(
    "field",
    [
        r"url={https://example.org/{~}ada/a{\_}b--c}",
        r'url="{https://example.org/~ada/a_b--c}"',
        r"url={\url{https://example.org/\textasciitilde{}ada/a\_b--c}}",
        r"howpublished={\url{https://example.org/~ada/a_b--c}}",
    ],
)
def test_a_link_is_the_bare_address(paperread, field):
    assert cited(paperread, f"{field}, {USUAL}", "apa").endswith(
        " https://example.org/~ada/a_b--c\n"
    )


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("The ``sound pail'' of Run~2---and `more'", "The “sound pail” of Run 2—and ‘more’"),
        ("The “sound pail” of 1990–95", "The “sound pail” of 1990–95"),
        ("Pails of 5'' at z~6 weigh ~5 kg", "Pails of 5'' at z~6 weigh ~5 kg"),
        (
            "ACME CEO Ada Example says there is no leak",
            "ACME CEO Ada Example says there is no leak",
        ),
        ("Leaking pails in areas V2 and V4", "Leaking pails in areas V2 and V4"),
        ("Learning Models of Markov Networks in V2", "Learning models of Markov networks in V2"),
    ],
)
def test_a_title_keeps_its_signs_and_names(paperread, written, printed):
    assert cited(paperread, f"title={{{written}}}, {USUAL}", "apa") == (
        f"Example, A. (2020). {printed}.\n"
    )


@pytest.mark.parametrize("form", TEXT_FORMATS)
@pytest.mark.parametrize("kind", ["techreport", "article"])
def test_a_collaborations_report(paperread, kind, form):
    fields = "collaboration={WIDGET}, title={Pails}, reportNumber={WID-PUB-7}, year=2020"
    text = cited(paperread, fields, form, kind)
    assert "WIDGET Collaboration" in text and "WID-PUB-7" in text


@pytest.mark.parametrize(
    ("author", "by"),
    [
        ("Ada Example and others", "Example, A., et al. (WIDGET Collaboration, Pail Team)"),
        ("{The WIDGET Collaboration}", "The WIDGET Collaboration (Pail Team)"),
    ],
)
def test_a_collaboration_follows_its_authors(paperread, author, by):
    fields = f"author={{{author}}}, collaboration={{WIDGET, Pail Team}}, {USUAL}"
    assert cited(paperread, fields, "apa") == f"{by}. (2020). Pails.\n"


@pytest.mark.parametrize("form", TEXT_FORMATS)
@pytest.mark.parametrize("field", ["year={in press}", "pubstate={inpress}"])
def test_words_in_place_of_a_year(paperread, field, form):
    assert "in press" in cited(
        paperread, f"{field}, title={{Pails}}, journal={{J}}", form, "article"
    )


def test_no_date_in_another_language(paperread):
    assert cited(paperread, "year={[s.d.]}, title={Pails}", "apa") == "Pails. (n.d.).\n"
