import json
import subprocess

import pytest

from tests.bib.typesetting import typeset

ID, DOI = "2301.00042", "10.5555/a_b"
TITLE = "Sparse α-Widgets & Markov Chains on GPUs"


@pytest.fixture(autouse=True)
def papers(server):
    authors = ("Éric van der Probe", "Jean-Luc Sample Jr.", "The WIDGET Collaboration")
    server.add(ID, title=r"Sparse $\alpha$-Widgets & Markov Chains on GPUs", authors=authors)
    server.works[DOI] = {
        "DOI": DOI, "type": "journal-article", "title": ["Dense <i>Networks</i>"], "volume": "7",
        "author": [{"given": "Ada", "family": "Lloyd Example"}], "issue": "2", "page": "1-12",
        "container-title": ["Widget Letters"], "issued": {"date-parts": [[2022]]},
    }  # fmt: skip


def read_back(text, form):
    command = ["pandoc", "-f", form, "-t", "csljson"]
    return json.loads(subprocess.run(command, input=text.encode(), capture_output=True).stdout)


@pytest.mark.parametrize(("ours", "theirs"), [("csl-json", "csljson"), ("ris", "ris")])
def test_pandoc_reads_it_back(paperread, pandoc, ours, theirs):
    preprint, article = read_back(paperread("cite", ID, DOI, "--format", ours).out, theirs)
    assert preprint["title"].replace('<span class="nocase">', "").replace("</span>", "") == TITLE
    assert preprint["id"] == "probe2021sparse"
    assert preprint["author"][0]["given"] == "Éric"
    assert "The WIDGET Collaboration" in preprint["author"][2].values()
    assert preprint["URL"] == f"https://arxiv.org/abs/{ID}"
    assert article["author"] == [{"family": "Lloyd Example", "given": "Ada"}]
    expected = {"type": "article-journal", "container-title": "Widget Letters", "DOI": DOI}
    expected |= {"volume": "7", "issue": "2", "page": "1-12", "issued": {"date-parts": [[2022]]}}
    assert {name: article[name] for name in expected} == expected


def test_ris(paperread):
    assert paperread("cite", DOI, "-f", "ris").out.splitlines() == [
        "TY  - JOUR", "ID  - lloydexample2022dense", "TI  - Dense Networks",
        "AU  - Lloyd Example, Ada", "PY  - 2022", "T2  - Widget Letters", "VL  - 7", "IS  - 2",
        "SP  - 1", "EP  - 12", f"DO  - {DOI}", f"UR  - https://doi.org/{DOI}", "ER  - ",
    ]  # fmt: skip


def test_apa(paperread):
    assert paperread("cite", ID, DOI, "-f", "APA").out.split("\n\n") == [
        "van der Probe, É., Sample, J.-L., Jr., & The WIDGET Collaboration. (2021). Sparse "
        f"α-widgets & Markov chains on GPUs (arXiv:{ID}). arXiv. https://arxiv.org/abs/{ID}",
        "Lloyd Example, A. (2022). Dense networks. Widget Letters, 7(2), 1–12. "
        f"https://doi.org/{DOI}\n",
    ]


def test_ieee(paperread):
    assert paperread("cite", DOI, "-f", "ieee").out == (
        "A. Lloyd Example, “Dense networks,” Widget Letters, vol. 7, no. 2, pp. 1–12, 2022, "
        f"doi: {DOI}.\n"
    )


def test_long_lists_are_cut_as_each_style_asks(paperread, server):
    server.add("2301.00043", authors=tuple(f"Ada Name{chr(97 + n)}" for n in range(25)))
    assert "Names, A., . . . Namey, A. (2021)" in paperread("cite", "2301.00043", "-f", "apa").out
    assert paperread("cite", "2301.00043", "-f", "ieee").out.startswith("A. Namea et al., “")


def test_a_title_stays_text_in_markdown(paperread, server, pandoc):
    server.add("2301.00043", title="A](http://x) <b>*bold*</b> @key")
    written = paperread("cite", "2301.00043", "-f", "markdown").out
    html = subprocess.check_output(["pandoc", "--wrap=none"], input=written.encode()).decode()
    assert 'abs/2301.00043">A](http://x) &lt;b&gt;*bold*&lt;/b&gt; @key</a>' in html


def test_biblatex_prints_the_id_once_and_the_doi_as_it_is(paperread, tex):
    paperread("cite", ID, DOI, "--format", "biblatex", "--append", "refs.bib")
    text, errors = typeset((paperread.cwd / "refs.bib").read_bytes(), "biblatex")
    assert (errors, text.count(ID), text.count(DOI)) == ([], 1, 1)


def test_an_imported_paper(paperread):
    (paperread.cwd / "old.bib").write_text(
        '@phdthesis{Mine, title={On {Markov} Models}, author={M{\\"u}ller, Jan and others},'
        " school={Example University}, year=1999, month=dec}\n@misc{bare, title={Notes?}}",
        encoding="utf-8",
    )
    paperread("import", "old.bib")
    assert "school = {Example University}," in paperread("cite", "Mine").out
    assert paperread("cite", "Mine", "bare", "-f", "apa").out == (
        "Müller, J., et al. (1999). On Markov models "
        "[Doctoral dissertation, Example University].\n\nNotes? (n.d.).\n"
    )
    assert paperread("cite", "Mine", "-f", "csl-json").json[0]["type"] == "thesis"


def test_only_bib_formats_can_be_appended(paperread):
    assert "not ris" in paperread("cite", ID, "-f", "ris", "-a", "refs.bib", code=2).error
    assert "apa" in paperread("cite", ID, "-f", "mla", code=2).error


def test_a_format_given_as_a_style_is_pointed_out(paperread):
    assert "--format apa" in paperread("cite", ID, "--style", "apa", code=2).error
