import csv
import io
import re
import subprocess

import pytest

NAMES = ("wide-and-deep", "deepfm", "dcn", "xdeepfm")


def test_four_papers_on_click_prediction(paperread, shared):
    pdfs = [shared / f"more-papers/{name}.pdf" for name in NAMES]
    keys = [paper["key"] for paper in paperread("add", *pdfs, "--json").json]
    comparison = paperread("compare", *keys, "--json").json
    cites = [{cited["key"] for cited in paper["cites"]} for paper in comparison["papers"]]
    assert cites == [set(), {keys[0]}, {keys[0]}, set(keys[:3])]
    assert "DeepFM" in comparison["papers"][3]["cites"][1]["sentence"]
    shared_groups = [group for group in comparison["results"] if group["shared"]]
    assert [(g["data_set"], g["metric"]) for g in shared_groups] == [
        ("Criteo", "AUC"),
        ("Criteo", "Logloss"),
    ]
    own = [n for n in shared_groups[0]["numbers"] if n["method"] == "DeepFM"]
    assert [(n["key"], n["value"], n["table"], n["page"]) for n in own] == [
        (keys[1], "0.8007", "2", 5),
        (keys[3], "0.8025", "3", 7),
    ]
    rows = list(csv.reader(io.StringIO(paperread("compare", *keys, "--results", "-f", "csv").out)))
    assert len(rows) == 1 + sum(len(group["numbers"]) for group in comparison["results"])


@pytest.fixture
def odd(paperread, server, primer, library):
    paperread("fetch", primer.id, server.add("2101.00001", title="=SUM(A1) & [50%] of_ | x").id)
    library.session("2101.00001").answer(r"\input{secret} {#1 → ∞ 語")
    return primer.id, "2101.00001"


def test_text_stays_text_in_markdown_and_csv(paperread, odd):
    rows = paperread("compare", *odd, "-f", "markdown").out.splitlines()
    assert {len(re.findall(r"(?<!\\)\|", row)) for row in rows} == {4}
    heads, _, last = csv.reader(io.StringIO(paperread("compare", *odd, "-f", "csv").out))
    assert last[heads.index("Title")].startswith("'=SUM")


def test_the_latex_compiles_with_no_package(paperread, odd, tex):
    fragment = paperread("compare", *odd, "--results", "-f", "latex").out
    assert r"\cite{example2021primer}" in fragment
    document = rf"\documentclass{{article}}\begin{{document}}{fragment}\end{{document}}"
    (paperread.cwd / "p.tex").write_text(document, "ascii")
    subprocess.run(["pdflatex", "-halt-on-error", "p"], cwd=paperread.cwd, check=True, input=b"")
    text = subprocess.check_output(["pdftotext", "p.pdf", "-"], cwd=paperread.cwd, text=True)
    assert "secret" in text and "50%" in text


def test_one_paper_is_no_comparison(paperread, odd):
    assert "2 to 30" in paperread("compare", odd[0], code=2).error
