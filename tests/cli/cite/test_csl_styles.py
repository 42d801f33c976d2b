"""cite --style, on small styles of our own and on the commonest ones beside citeproc-js."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.conftest import require

ROOT = Path(__file__).resolve().parents[3]
CITEPROC_JS = ROOT / ".tools/node/node_modules/citeproc"
STYLES = ROOT / ".tools/csl/citeproc_styles/styles"
LOCALE = ROOT / ".tools/csl/citeproc/data/locales/locales-en-US.xml"
COMMONEST = """apa chicago-author-date modern-language-association harvard-cite-them-right ieee
    nlm-citation-sequence nature american-medical-association american-chemical-society
    association-for-computing-machinery elsevier-harvard
    springer-lecture-notes-in-computer-science""".split()
WORKS = r"""
@article{article, author={Example, Ada and van der Probe, Bo and Fisher, III, John W.}, year=2020,
  title={Sorting $\alpha$-widgets on {GPUs}}, journal={Widget Letters}, volume=7, number=2,
  pages={436--444}, doi={10.5555/a_b}}
@article{again, author={Example, Ada and van der Probe, Bo and Fisher, III, John W.}, year=2020,
  title={More on {Markov} widgets}, journal={Widget Letters}, volume=8, pages={022212}}
@misc{preprint, author={Zed, {\'E}ric and {The Widget Collaboration}}, year=2017,
  title={Widgets are all you need}, eprint={1706.00001}}
@inproceedings{talk, author={Sample, Jean-Luc}, year=2019, title={Do widgets sort?},
  booktitle={Proceedings of the Widget Conference}, pages={1--9}, publisher={Press}}
@incollection{chapter, author={Other, Di}, year=2018, title={Sorting}, booktitle={Widgets},
  editor={Third, Cy}, publisher={Press}, address={Oslo}, pages={11--19}}
@book{book, editor={Fourth, Ed}, year=2016, title={Widgets}, edition=2, publisher={Press}}
@phdthesis{thesis, author={Young, Flo}, year=2015, title={Buckets}, school={Bucket University}}
@techreport{report, author={Ash, Gus}, year=2014, title={Pails}, institution={Lab}, number=12}
"""
KEYS = "article again preprint talk chapter book thesis report".split()
# Where the processors differ: what citeproc-js writes, and what pandoc does.
DIFFERENCES = {
    "apa": {"É. & The": "É., & The"},
    "chicago-author-date": {"Éric and The": "Éric, and The"},
    "modern-language-association": {"Éric and The": "Éric, and The", "———.": "———, et al."},
    "harvard-cite-them-right": {"?,”": "?”"},
    "ieee": {"?,”": "?”", "[Online]. ": "", "arXiv: arXiv:": "arXiv:"},
}
STYLE = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<info><title>Test</title><id>test</id></info>
<macro name="title"><text variable="title"/></macro>
<citation><layout><text macro="title"/></layout></citation>
<bibliography second-field-align="flush"><layout>
<text variable="citation-number" prefix="[" suffix="]"/>
<group delimiter=" / ">
<names variable="author"><name initialize="false" initialize-with=". "/></names>
<text macro="title"/><text variable="container-title"/></group></layout></bibliography></style>"""


@pytest.fixture
def held(paperread, pandoc):
    (paperread.cwd / "works.bib").write_text(WORKS, "utf-8")
    (paperread.cwd / "mine.csl").write_text(STYLE, "utf-8")
    paperread("import", "works.bib")


def by_citeproc_js(paperread, style, keys=KEYS):
    require(CITEPROC_JS.is_dir() and STYLES.is_dir(), "needs citeproc-js and styles: run .ci/run")
    command = ["node", ROOT / "tests/support/citeproc.cjs", CITEPROC_JS, style, LOCALE]
    items = paperread("cite", *keys, "-f", "csl-json").out.encode()
    return [" ".join(e.split()) for e in json.loads(subprocess.check_output(command, input=items))]


def lines(done):
    return [citation["citation"].strip() for citation in done.json]


@pytest.mark.parametrize("name", COMMONEST)
def test_it_agrees_with_citeproc_js(paperread, held, name):
    expected = by_citeproc_js(paperread, style := STYLES / f"{name}.csl")
    written = lines(paperread("cite", *KEYS, "--style", style, "--json"))
    for theirs, ours in DIFFERENCES.get(name, {}).items():  # a later pandoc may agree there too
        expected, written = ([a.replace(theirs, ours) for a in own] for own in (expected, written))
    assert written == expected


def test_our_own_apa_agrees_with_citeproc_js(paperread, held):
    keys = ["article", "chapter", "book", "report"]
    expected = by_citeproc_js(paperread, STYLES / "apa.csl", keys)
    assert sorted(lines(paperread("cite", *keys, "-f", "apa", "--json"))) == sorted(expected)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_given_names_stay_whole_and_the_number_stands_apart(paperread, held, encoding):
    (paperread.cwd / "mine.csl").write_text(STYLE, encoding)
    assert paperread("cite", "preprint", "--style", "mine.csl").out.strip() == (
        "[1] Éric Zed, The Widget Collaboration / Widgets are all you need"
    )


def test_each_line_of_a_sorted_list_belongs_to_its_paper(paperread, held):
    by_title = STYLE.replace('"flush">', '"flush"><sort><key variable="title"/></sort>')
    (paperread.cwd / "mine.csl").write_text(by_title, "utf-8")
    cited = paperread("cite", "report", "thesis", "--style", "mine.csl", "--json").json
    assert [(one["key"], one["citation"].strip()) for one in cited] == [
        ("thesis", "[1] Flo Young / Buckets"),
        ("report", "[2] Gus Ash / Pails"),
    ]


@pytest.mark.parametrize(
    ("limits", "names"),
    [
        ("", "Al One, Bo Two, et al."),
        ('et-al-min="3" et-al-use-first="1" et-al-use-last="true"', "Al One et al."),
    ],
)
def test_a_list_that_ends_in_others_says_so(paperread, pandoc, limits, names):
    entry = "@misc{cut, author={Al One and Bo Two and others}, title={Notes}}"
    (paperread.cwd / "cut.bib").write_text(entry, "utf-8")
    (paperread.cwd / "mine.csl").write_text(STYLE.replace("<name ", f"<name {limits} "), "utf-8")
    paperread("import", "cut.bib")
    assert paperread("cite", "cut", "--style", "mine.csl").out == f"[1] {names} / Notes\n"


@pytest.mark.parametrize(
    "text", ["<b>x</b> *y* [z](u) @key", "a &amp; b <script> c_d_e `f`", "B⁺ and CO₂ --- 1<2"]
)
def test_what_a_paper_says_stays_text(paperread, held, text):
    (path,) = (p for p in paperread.home.glob("papers/*/paper.json") if b"Pails" in p.read_bytes())
    record = json.loads(path.read_bytes()) | {"title": text}
    record["entry_fields"]["journal"] = text.replace("-", "{-}")  # which is TeX
    path.write_text(json.dumps(record), "utf-8")
    out = paperread("cite", "report", "--style", "mine.csl").out
    assert out == f"[1] Gus Ash / {text} / {text}\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is no CSL style"),
        ("<html></html>", "is no CSL style"),
        (STYLE[:200], "is no CSL style"),
        (STYLE.replace("bibliography", "other"), "without a bibliography"),
        (STYLE.replace("<id>", '<link rel="independent-parent" href="x"/><id>'), "only points"),
        (STYLE.replace('name="title"', 'name="other"'), "the macro 'title'"),
        (STYLE.replace('text variable="title"', 'text macro="title"'), "cannot be used"),
        (
            STYLE.split("<bibliography")[0] + "<bibliography><layout/></bibliography></style>",
            "leaves",
        ),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_usable_style(paperread, held, content, cause):
    (paperread.cwd / "mine.csl").write_text(content, "utf-8")
    error = paperread("cite", "book", "--style", "mine.csl", code=1).error
    assert "mine.csl" in error
    assert cause in error


@pytest.mark.parametrize("version", [None, "2.17.1"])
def test_without_a_recent_pandoc_it_asks_for_one(paperread, held, version):
    if version:
        (paperread.cwd / "pandoc").write_text(f"#!/bin/sh\necho pandoc {version}\n", "utf-8")
        (paperread.cwd / "pandoc").chmod(0o755)
    words = ("cite", "report", "--style", "mine.csl")
    assert "pandoc 3.9" in paperread(*words, env={"PATH": str(paperread.cwd)}, code=1).error


def test_a_preprints_number_names_arxiv_once(paperread, held):
    require(STYLES.is_dir(), "needs styles: run .ci/run")
    assert (
        "2017, arXiv:1706.00001"
        in paperread("cite", "preprint", "--style", STYLES / "ieee.csl").out
    )


def test_a_style_prints_what_stands_for_a_year(paperread, pandoc):
    require(STYLES.is_dir(), "needs styles: run .ci/run")
    entry = "@article{a, author={Al One}, title={Pails}, journal={J}, year={in press}}"
    (paperread.cwd / "a.bib").write_text(entry, "utf-8")
    paperread("import", "a.bib")
    assert "(in press)" in paperread("cite", "a", "--style", STYLES / "apa.csl").out
