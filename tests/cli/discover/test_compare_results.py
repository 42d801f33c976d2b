"""compare --results on real papers, and the LaTeX that a researcher pastes."""

import re
import subprocess

import pytest

from tests.extract.typeset import source, typeset

PAPERS = {
    "moco": "more-papers/moco.pdf",
    "afm": "more-papers/afm.pdf",
    "dcn": "more-papers/dcn.pdf",
    "vit": "more-papers/vit.pdf",
    "bert": "papers/1810.04805/paper.pdf",
    "resnet": "papers/1512.03385/paper.pdf",
}
# The paper, the table and the value; then the data set, the metric, the method and the setting.
RIGHT = {
    ("moco", "1", "68.4†"): ("ImageNet", "Accuracy", "CMC ", "contrastive"),
    ("moco", "1", "63.9"): ("ImageNet", "Accuracy", "MoCo, architecture: RX50", ""),
    ("moco", "1", "68.6"): ("ImageNet", "Accuracy", "MoCo, architecture: R50w4×", ""),
    ("moco", "2", "81.1 (−0.3)"): ("PASCAL VOC", "AP₅₀", "MoCo IN-1M", "(a) Faster R-CNN, R50-dil"),
    ("moco", "2", "82.2 (+0.9)"): ("PASCAL VOC", "AP₅₀", "MoCo IG-1B", "(b) Faster R-CNN, R50-C4"),
    ("afm", "2", "0.4325"): ("MovieLens", "RMSE", "AFM, Param#: 23.26M", ""),
    ("dcn", "3", "0.4423"): (None, "Logloss", "DCN", "#Params: 2.5 × 10⁶"),
    ("vit", "2", "88.55 ± 0.04"): ("ImageNet", "Accuracy", "Ours-JFT (ViT-H/14)", ""),
    ("vit", "5", "77.91"): ("ImageNet", "Top-1 accuracy", "ViT-B/16", "ImageNet"),
    ("bert", "1", "72.1"): ("QQP", "F1", "BERT_LARGE", ""),
    ("bert", "2", "93.2"): ("SQuAD 1.1", "F1", "BERT_LARGE (Ens.", "Ours, Test"),
    ("resnet", "6", "6.43 (6.61±0.16)"): ("CIFAR-10", "Error", "ResNet, # layers: 110", ""),
}


def overfull(paperread, fragment, options):
    """Typesets it, and gives TeX's complaints of what does not fit."""
    document = rf"\documentclass[{options}]{{article}}\begin{{document}}{fragment}\end{{document}}"
    (paperread.cwd / "p.tex").write_text(document, "ascii")
    command = ["pdflatex", "-halt-on-error", "p"]
    log = subprocess.run(command, cwd=paperread.cwd, check=True, input=b"", capture_output=True)
    return re.findall(rb"Overfull.*", log.stdout)


def test_real_tables_are_labelled_rightly_or_named_and_their_latex_fits(paperread, shared, tex):
    added = paperread("add", *(shared / path for path in PAPERS.values()), "--json").json
    names = {paper["key"]: name for paper, name in zip(added, PAPERS, strict=True)}
    comparison = paperread("compare", *names, "--json").json
    found = {
        (names[n["key"]], n["table"], n["value"]): (group, n)
        for group in comparison["results"]
        for n in group["numbers"]
    }
    for place, (data_set, metric, method, setting) in RIGHT.items():
        group, number = found[place]
        assert (group["data_set"], group["metric"]) == (data_set, metric)
        assert method in number["method"] and setting in (number["setting"] or "")

    left_out = {(names[one["key"]], one["table"]): one for one in comparison["left_out"]}
    assert left_out["bert", "1"]["as_printed"][0]["rows"][-1][-1] == "82.1"
    for key, name in names.items():
        tables = {(name, t["number"]) for t in paperread("outline", key, "--json").json["tables"]}
        assert tables <= {place[:2] for place in found} | set(left_out)

    code = {names[paper["key"]]: paper["code"] for paper in comparison["papers"]}
    assert code["bert"] == ["https://github.com/google-research/bert"]

    fragment = paperread("compare", *names, "--results", "-f", "latex").out
    assert re.findall(r"\[\d+[\d, ]*\]", fragment) == []
    assert overfull(paperread, fragment, "twocolumn,11pt") == []
    assert overfull(paperread, fragment, "12pt") == []


TABLES = r"""\section{Introduction}FILLER We build on the primer~\cite{primer} and on \cite{sieve}.
\begin{table}[h]\centering\caption{Accuracy on MNIST.}\begin{tabular}{llr}\hline
Method & Lid & Accuracy\\\hline Sieve \cite{sieve} & & 1.5\\Primer \cite{primer} & $\surd$ & 2.5\\
Jug \cite{sieve} & & 3.5\\Jug \cite{jug} & & 4.5\\\hline\end{tabular}\end{table} FILLER
\stepcounter{table}
\begin{table}[h]\centering\caption{Wetness of floors.}\begin{tabular}{lrr}\hline
Method & Hall & Attic\\\hline Sieve & 0.25 & 0.75\\Jug & 0.15 & 0.35\\\hline\end{tabular}\end{table}
FILLER \begin{thebibliography}{9}
\bibitem{sieve} Eva Torri and Carl Elli. Sieves hold no water. In Proceedings of Gardens, 1999.
\bibitem{primer} Ada Example. A primer. arXiv:PRIMER, 2021.
\bibitem{jug} Lin Soda and Bo Berg. Jugs hold some water. In Proceedings of Gardens, 2004.
\end{thebibliography}"""


@pytest.fixture
def pair(paperread, primer, tex, tmp_path):
    """The keys of a paper with tables, and of one that it cites."""
    pdf, _ = typeset(tmp_path, source(body=TABLES.replace("PRIMER", primer.id)))
    (cited,) = paperread("fetch", primer.id, "--json").json
    return paperread("add", pdf, "--json").json[0]["key"], cited["key"]


def test_every_form_shows_or_names_what_is_not_merged(paperread, pair):
    shown = paperread("compare", *pair, "--results").out
    assert re.search(r"As printed.*Table 3.*Sieve +0\.25 +0\.75.*Left out", shown, re.DOTALL)
    assert re.search(r"Table 2\s+all of it, since it was not found", shown)
    assert "| Jug | 0.15 | 0.35 |" in paperread("compare", *pair, "--results", "-f", "markdown").out
    sheet = paperread("compare", *pair, "--results", "-f", "csv")
    assert "0.75" not in sheet.out and "Table 3" in sheet.err


def test_a_paper_without_tables_is_named_as_left_out(paperread, pair, tex, tmp_path):
    (folder := tmp_path / "bare").mkdir()
    pdf, _ = typeset(folder, source(body="FILLER " * 9))
    key = paperread("add", pdf, "--title", "Only words", "--year", "2001", "--json").json[0]["key"]
    shown = paperread("compare", pair[0], key, "--results").out
    assert re.search(rf"{key}, figures and text\s+all of its results, since no table", shown)
    sheet = paperread("compare", pair[0], key, "--results", "-f", "csv")
    assert f"{key}: left out whole or in part: figures and text" in " ".join(sheet.err.split())


def test_a_papers_own_citations_do_not_reach_the_latex(paperread, pair):
    fragment = paperread("compare", *pair, "--results", "-f", "latex").out
    assert not re.search(r"\[\d\]", fragment)
    assert "Sieve &" in fragment and rf"Primer \cite{{{pair[1]}}}, Lid: " in fragment
    assert "Jug ``Jugs hold some water''" in fragment
    assert rf"the primer \cite{{{pair[1]}}} and on [\ldots{{}}]" in fragment


def test_the_latex_cites_by_the_keys_of_the_readers_bib(paperread, pair, primer):
    own = f"@misc{{mine, title={{{primer.title}}}, eprint={{{primer.id}}}}}\n"
    other = f"@book{{{pair[0]}, title={{Another Work}}, author={{Zed Other}}, year=1950}}\n"
    (paperread.cwd / "refs.bib").write_text(own + other, "utf-8")
    done = paperread("compare", *pair, "-f", "latex")
    assert set(re.findall(r"\\cite\{(.*?)\}", done.out)) == {"mine", f"{pair[0]}b"}
    assert "--append refs.bib" in done.err
    assert paperread("cite", pair[0], "--append", "refs.bib", "--json").json[0]["key"] in done.out

    (paperread.cwd / "old.bib").write_text(own.replace("mine", "older"), "utf-8")
    assert "--bib FILE" in paperread("compare", *pair, "-f", "latex", code=2).error
    assert r"\cite{older}" in paperread("compare", *pair, "-f", "latex", "--bib", "old.bib").out
    assert (
        "gone.bib" in paperread("compare", *pair, "-f", "latex", "--bib", "gone.bib", code=1).error
    )
    assert "--format latex" in paperread("compare", *pair, "--bib", "old.bib", code=2).error
