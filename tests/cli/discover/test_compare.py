import csv
import io
import re
import subprocess

import pytest

from tests.support.typed import PARAGRAPHS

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
    own = [n for n in shared_groups[0]["numbers"] if n["method"].split(",")[0] == "DeepFM"]
    assert [(n["key"], n["value"], n["table"], n["page"]) for n in own] == [
        (keys[1], "0.8007", "2", 5),
        (keys[3], "0.8025", "3", 7),
    ]
    rows = list(csv.reader(io.StringIO(paperread("compare", *keys, "--results", "-f", "csv").out)))
    assert len(rows) == 1 + sum(len(group["numbers"]) for group in comparison["results"])


@pytest.fixture
def odd(paperread, server, primer, library):
    paperread("fetch", primer.id, server.add("2101.00001", title="=SUM(A1) & [50%] of_ | x").id)
    library.session("2101.00001").answer(r"\input{secret} {#1 → ∞")
    return primer.id, "2101.00001"


def test_text_stays_text_in_markdown_and_csv(paperread, odd):
    rows = paperread("compare", *odd, "-f", "markdown").out.splitlines()
    assert {len(re.findall(r"(?<!\\)\|", row)) for row in rows} == {4}
    heads, _, last = csv.reader(io.StringIO(paperread("compare", *odd, "-f", "csv").out))
    assert last[heads.index("Title")].startswith("'=SUM")


def test_the_latex_compiles_with_no_package(paperread, odd, tex):
    fragment = paperread("compare", *odd, "--results", "-f", "latex").out
    assert r"\cite{example2021primer}" in fragment
    text = typeset(paperread, fragment)
    assert "secret" in text and "50%" in text


def typeset(paperread, fragment):
    document = rf"\documentclass{{article}}\begin{{document}}{fragment}\end{{document}}"
    (paperread.cwd / "p.tex").write_text(document, "ascii")
    subprocess.run(["pdflatex", "-halt-on-error", "p"], cwd=paperread.cwd, check=True, input=b"")
    return subprocess.check_output(["pdftotext", "p.pdf", "-"], cwd=paperread.cwd, text=True)


@pytest.fixture
def compared(paperread, server, library):
    """Compares two papers, of which one has this answer."""

    def compare(answer, form):
        ids = server.add("2101.00001", title="At $10^{-3}$").id, server.add("2101.00002").id
        paperread("fetch", "--no-pdf", *ids)
        library.session(ids[0]).answer(answer)
        return paperread("compare", *ids, "-f", form)

    return compare


IN_LATEX = {
    "$2^{10}$ steps, $O(n^2)$, $x²$": "$2^{10}$ steps, $O(n^2)$, $x^{2}$",
    "10⁵ of xᵢ": r"10\textsuperscript{5} of x\textsubscript{i}",
    "$$\nL = a\n\n+ \\frac{b}{c}\n$$": r"$L = a + \frac{b}{c}$",
    "$$\na &= b \\\\\n[c]\n$$": r"\begin{array}{ll}a&= b\\{}[c]\end{array}",
    r"$\begin{cases} a & b \end{cases}$": r"\left\{\begin{array}{ll}a&b\end{array}\right.",
    "US$5, or 10$ in $HOME/$USER": r"US\$5, or 10\$ in \$HOME/\$USER",
    "- a\n  - b": r"- a\par \hspace*{1em}- b",
    "```py\nif a:\n    b_c\n```": r"\texttt{if\ a:}\par \hspace*{2em}\texttt{b\symbol{95}c}",
    "**b** ~~c~~ [d](e.md) --f": r"\textbf{b} {$\sim$}{$\sim$}c{$\sim$}{$\sim$} d (e.md) -{}-f",
}


def test_latex_keeps_maths_scripts_and_indents(paperread, compared, tex):
    result = compared("\n\n".join(IN_LATEX), "latex")
    assert [latex for latex in IN_LATEX.values() if latex not in result.out] == []
    assert r"At 10\textsuperscript{{$-$}3}" in result.out
    assert "LaTeX" not in result.err
    assert "US$5" in typeset(paperread, result.out)


def test_a_readers_maths_only_prints(paperread, compared, tex):
    acting = r"$\input{a} \write18{b} \def\c{d} ^^5cinput }} {$ $\begin{e} & \\ {\end{document}$"
    result = compared("\n\n".join([acting, r"$x^2 \rm '$", *PARAGRAPHS[:-1]]), "latex")
    assert not re.search(r"\\(input|write|def|end\{document)|\^\^", result.out)
    assert r"\input as input" in result.err
    assert "Metrics" in typeset(paperread, result.out + "Metrics")


def test_latex_keeps_characters_that_it_cannot_spell_and_warns_once(compared):
    result = compared("Внимание 注意力 ✅ ① $x_注$", "latex")
    assert r"Внимание 注意力 ✅ ① $x_{\textrm{注}}$" in result.out
    assert result.err.count("XeLaTeX or LuaLaTeX") == 1


def test_markdown_keeps_maths_code_and_indents(compared, pandoc):
    typed = "$$\na\n\n+ |b|\n$$\n- c\n  - $\\|d|$\n```\nif `e`:\n    f | *g\n```"
    command = ["pandoc", "--from=gfm+tex_math_dollars", "--katex", "--wrap=none"]
    shown = subprocess.check_output(
        command, input=compared(typed, "markdown").out, encoding="utf-8"
    )
    assert re.findall(r"<td>(<span.*)</td>", shown.replace("\u00a0", "·"))[0].split("<br>") == [
        r'<span class="math display">a + \vert b\vert</span>',
        "- c",
        r'··- <span class="math inline">\|d|</span>',
        "<code>if `e`:</code>",
        "····<code>f | *g</code>",
    ]


def test_a_cell_of_csv_keeps_the_lines_of_an_answer(compared):
    typed = "if a:\n    b | c\n\nd"
    heads, first, _ = csv.reader(io.StringIO(compared(typed, "csv").out))
    assert first[heads.index("Your answer: problem")] == typed


def test_one_paper_is_no_comparison(paperread, odd):
    assert "2 to 30" in paperread("compare", odd[0], code=2).error
