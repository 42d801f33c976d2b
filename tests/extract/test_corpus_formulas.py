"""Formulas of real PDFs without a source, checked against their pages."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from paperread.actions.study.understanding.paper_markdown import to_markdown
from paperread.extract.outline import extract_whole
from paperread.maths import walk_of


@pytest.fixture(scope="module")
def read(shared):
    return cache(lambda name: extract_whole(shared / "more-papers" / f"{name}.pdf", None, None))


def numbered(outline, number):
    return [equation.number for equation in outline.equations].index(number)


@pytest.mark.parametrize(
    ("name", "number", "latex"),
    [
        (
            "moco",
            "1",
            r"\mathcal{L}_q = -\log\frac{\exp(q\cdot k_+/\tau)}"
            r"{\sum_{i=0}^K\exp(q\cdot k_i/\tau)}",
        ),
        ("ftrl", "2", r"\eta_{t,i} = \frac{\alpha}{\beta + \sqrt{\sum_{s=1}^tg_{s,i}^2}},"),
        ("bandits", "2", r"\mathbb{E}[T_j(n)] \leq \frac{8}{\Delta_j^2}\ln n"),
        ("vit", "4", r"\mathbf{y} = \mathrm{LN}(\mathbf{z}_L^0)"),
    ],
)
def test_a_display(read, name, number, latex):
    outline = read(name).outline
    equation = outline.equations[numbered(outline, number)]
    assert (equation.latex, equation.latex_origin) == (latex, "page")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("ftrl", r"$\eta_t = \frac{1}{\sqrt{t}}$"),
        ("ftrl", r"\sigma_i = \frac{1}{\alpha}\left(\sqrt{n_i + g_i^2} - \sqrt{n_i}\right)"),
        ("ftrl", r"\begin{cases} 0 &\text{if }|z_i| \leq \lambda_1 \\ -\left(\frac{\beta+"),
        ("dcn", r"\neq"),
        ("xdeepfm", r"y_ilog\hat{y}_i"),
        ("clicks", "live traffic"),
        ("alphago", r"with weights $\theta$, [formula]. This neural network"),
        ("alphago", "an action space [formula] defining the legal actions"),
    ],
)
def test_maths_in_the_text(read, name, shown):
    outline, content = read(name)
    assert shown in to_markdown(content.passages, outline, content)


def test_a_range_beside_a_display_is_no_factor(read):
    outline = read("vit").outline
    reading = walk_of(outline, numbered(outline, "2")).reading
    assert reading.endswith("ell equals 1, and so on, L.") and "product" not in reading


def test_fonts_without_names_give_no_formula(read):
    outline, content = read("taylor")
    assert outline.equations and not any(equation.latex for equation in outline.equations)
    assert "A formula stands here, on page 3" in to_markdown(content.passages, outline, content)


def test_the_page_agrees_with_the_source(shared):
    command = Path(sys.executable).with_name("paperread")
    scorer = [sys.executable, shared / "score-printed", "--paperread", command]
    done = subprocess.run(scorer, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_loss_from_the_page_checks_the_readers_code(paperread, shared):
    (paper,) = paperread("add", shared / "more-papers/moco.pdf", "--json").json
    symbols = paperread("equation", "1", "--json").json["symbols"]
    assert [symbol["usual"] for symbol in symbols if symbol["latex"] == "k_i"] == [None]
    paperread("reproduce")
    solution = Path(paper["pdf"]).with_name("reproduce") / "solution.py"
    starter = solution.read_text(encoding="utf-8")
    for scale, status in (("tau", "right"), ("1", "wrong")):
        loss = f"np.logaddexp.reduce(k @ q / {scale}) - q @ k_plus / {scale}"
        code = f"def equation_1(q, k_plus, tau, k):\n    return {loss}\n"
        solution.write_text(f"{starter}\n{code}", encoding="utf-8")
        assert re.search(rf"^{status} +equation_1", paperread("check", code=None).out, re.M)
