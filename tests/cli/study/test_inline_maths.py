"""Maths in quotations, captions, cells and algorithms: LaTeX in Markdown, and Unicode elsewhere."""

import gzip

import pytest

from paperread.model.markdown import with_dollars
from paperread.model.maths_text import MathsText, formulas_in
from paperread.model.text import shorten
from paperread.notes.wording import excerpt
from tests.extract.typeset import source, typeset

ID = "2301.00009"
HEAD = r"\documentclass{article}\usepackage{algorithm,algpseudocode}"
BODY = r"""\section{Method} FILLER The level falls to
\begin{equation} y = h - \eta_t q \end{equation}
where $\eta_t$ is the share of 5\$ that is lost. FILLER
Table~\ref{t} has the costs for each $d_k$ that we tried. FILLER
\begin{table}[h]\caption{Costs by $d_k$ and *hole*.}\label{t}\centering
\begin{tabular}{lrr}\hline Hole & $d_k$ & Cost \\\hline
small & 80 & $|x_i|$ \\ large & 50 & $n^2$ \\\hline\end{tabular}\end{table} FILLER
\begin{algorithm}[H]\caption{Draining}\begin{algorithmic}[1]
\While{$h > 0$} \State $h \gets h - q_t$ \EndWhile \end{algorithmic}\end{algorithm} FILLER"""


@pytest.fixture
def notes(paperread, server, tex, tmp_path):
    pdf, written = typeset(tmp_path, source(HEAD, "", BODY))
    server.add(ID, pdf=pdf.read_bytes(), source=gzip.compress(written.read_bytes()))
    paperread("fetch", ID)
    paperread("outline")  # so that all below comes from the cache
    return paperread.folder(ID) / "notes.md"


def test_markdown_has_latex_and_json_has_unicode(paperread, notes):
    text = paperread("text").out
    assert r"Costs by $d_k$ and \*hole\*." in text
    assert "| Hole | $d_k$ | Cost |" in text and r"| small | 80 | $\vert x_i\vert$ |" in text
    assert "1: while $h > 0$ do  \n2:\xa0\xa0 $h \\gets h - q_t$  \n3: end while" in text
    paperread("plan")
    written = notes.read_text("utf-8")
    assert r"| $\eta_t$ | the share (" in written
    assert r"> Costs by $d_k$ and \*hole\*." in written
    outline = paperread("outline", "--json").json
    (table,), (algorithm,) = outline["tables"], outline["algorithms"]
    assert (table["caption"], table["rows"][2]) == (
        "Costs by dₖ and *hole*.",
        ["large", "50", "n²"],
    )
    assert algorithm["lines"][1] == "2:   h ← h − qₜ"
    assert "where ηₜ is the share" in paperread("explain", "eta_t").out
    assert "large,50,n²" in paperread("text", "--table", "1", "--csv").out


def test_a_users_template_gets_the_maths_or_plain_text(paperread, notes):
    templates = notes.parents[2] / "templates"
    templates.mkdir(exist_ok=True)
    (templates / "notes.md.j2").write_text(
        "{% set caption = outline.tables[0].caption %}"
        "{{ caption | shorten(16) }}\n{{ caption.upper()[:5] }} {{ caption ~ '!' }}\n"
        "{{ outline.algorithms[0].lines[1] | indented }}\n",
        "utf-8",
    )
    paperread("plan")
    assert notes.read_text("utf-8").splitlines()[:3] == [
        "Costs by $d_k$…",
        r"COSTS Costs by dₖ and \*hole\*.!",
        "2:\xa0\xa0 $h \\gets h - q_t$",
    ]


def test_shortening_never_cuts_a_formula():
    text = MathsText("We let a + b + c = d hold for all of x", [(7, 20, "a+b+c=d"), (37, 38, "x")])
    for limit in range(8, len(text)):
        short = shorten(text, limit)
        assert len(short) <= limit and ("+" in short) == bool(formulas_in(short))
    for limit in range(10, len(text)):
        short = excerpt(text, "x", limit)
        assert ("=" in short) == ("a + b + c = d" in short)
        assert all(short[a:b] in ("x", "a + b + c = d") for a, b, _ in formulas_in(short))


def test_a_dollar_touches_neither_a_digit_nor_another():
    text = MathsText("2xy3", [(1, 2, "x"), (2, 3, "y")])
    assert with_dollars(text, str, "${}$".format) == "2 $x$ $y$ 3"
