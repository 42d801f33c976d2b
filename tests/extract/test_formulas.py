"""Formulas that TeX has typeset are read back from the page, or declined."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.actions.study.understanding.paper_markdown import to_markdown
from paperread.extract import limits
from paperread.extract.outline import extract, extract_whole
from paperread.model.tex import to_unicode
from tests.extract.random_formulas import (
    SETTINGS,
    TOO_DEEP,
    Formulas,
    crowded_page,
    printed,
    printed_as,
    read_back,
)
from tests.extract.scenes import LARGE, MATHS, ROMAN, Scene, Text, amid, rule
from tests.extract.typeset import FILLER

# Each is read back letter for letter.
AS_WRITTEN = [
    r"\eta_t = \frac{1}{\sqrt{t}}",
    r"y = x_{i_j}^{2^k} + e^{-\frac{x^2}{2\sigma^2}}",
    r"r = \sqrt[3]{a + b} + \binom{n}{k}",
    r"s = \sum_{\substack{i<n \\ j\neq i}}x_{ij}\int_0^{\infty}f",
    r"\hat{\theta} = \arg\min_{\theta}\overline{xy} + \underline{z}",
    r"u = \mathbf{x} + \boldsymbol{\theta} + \theta + \mathcal{L} + \mathbb{E} + \mathfrak{g}",
    r"\epsilon \neq \varepsilon, \qquad \phi \notin \varphi, \qquad \ell = 1\ldots L",
    r"f = \begin{cases} 1 & \text{if }x \geq 0 \\ 0 & \text{otherwise} \end{cases}",
    r"A = \begin{pmatrix} a & \cdots \\ \vdots & \ddots \\ c & d \\ e & f \end{pmatrix}",
    r"v = \begin{bmatrix} a & b \end{bmatrix}^T",
    r"\begin{aligned} a &= b + c \\ &\leq d \end{aligned}",
    r"R^a{}_{bc} ={}^{14}C",
    r"L = \underbrace{a + b}_{\mathrm{fit}} + \overbrace{c + d}^{\mathrm{size}}",
    r"g \overset{\mathrm{def}}{=} h \mapsto k \Longrightarrow m",
    r"p = \left(\frac{\sum_ix_i}{\frac{a}{b}}\right)^2\mathrm{softmax}(z)",
    r"n = step\_num \cdot \hbar",
    r"n = \left|\left|\frac{a}{b}\right|\right|^2",
    r"P = x \quad \text{where }\mathrm{head}_i = y",
    r"S \subseteq V\ disjoint",
    r"y = \pi_{r_{e,e'}}^u",
]
# These are written in another way than they were typed.
RESPELT = {
    r"\mu = I\!E[X] + I\!R": r"\mu = \mathbb{E}[X] + \mathbb{R}",
    r"y = \pmb{x}": r"y = \boldsymbol{x}",
    r"y = {A^{-1}}^T b": r"y = {A^{-1}}^Tb",
    r"y = \Biggl( \Biggl( x \Biggr) \Biggr)": r"y = \left(\left(x\right)\right)",
}
DECLINED = [
    r"y = x + \vbox{\hbox{\font\lines=lcircle10 \lines a}}",
    r"y = x + \rule{5pt}{5pt} + z",
    TOO_DEEP,
]
# What stands in a sentence, and what `text` prints for it.
INLINE = {
    r"a rate of $\frac{1}{\sqrt{t}}$ is": r"a rate of $\frac{1}{\sqrt{t}}$ is",
    r"the loss ($L_0$) falls": r"the loss ($L_0$) falls",
    r"the pair $(x, y)$ is": r"the pair $(x, y)$ is",
    r"with $k$ rows and $k$-fold cuts": r"with $k$ rows and $k$-fold cuts",
    r"both $\boldsymbol{\theta}$ and $\theta$ are": r"both $\boldsymbol{\theta}$ and $\theta$ are",
    r"so $\mathrm{softmax}(z)_i > 0$ holds": r"so $\mathrm{softmax}(z)_i > 0$ holds",
    r"we put $g \stackrel{\rm def}{=} h$ here": r"we put $g \overset{\mathrm{def}}{=} h$ here",
    r"3.5$\pm$0.2 litres and a $\surd$ mark": "3.5±0.2 litres and a √ mark",
    r"\textbf{M}omentum \textbf{C}ontrast": "Momentum Contrast",
    r"size $x\vbox{\hbox{\font\lines=lcircle10 \lines a}}_i$ is": "size [formula] is",
    r"weights $w_{vx}$ \textit{i.e.}, all": "weights $w_{vx}$ i.e., all",
    r"at $p_{\overline{B}} > 1$ or": r"at $p_{\overline{B}} > 1$ or",
    r"not \rlap{\rule[2pt]{14pt}{.4pt}}the other": "not the other",
    r"with $b = {}^{\alpha^2}/q$ again": "with [formula] again",
    r"so $P = \frac{e^{s_i}}{\sum_j e^{s_j}}$ is": r"so $P = \frac{e^{s_i}}{\sum_je^{s_j}}$ is",
    r"as shown\textsuperscript{12 13} before": "as shown^(12 13) before",
    r"a note\footnote{Its text is whole.} too": "Its text is whole.",
}


def markdown_of(folder, body, packages="amssymb"):
    outline, content = extract_whole(printed_as(folder, body, packages), None, None)
    assert outline.warnings == ()
    return to_markdown(content.passages, outline, content)


@pytest.fixture(scope="module")
def read(tex, tmp_path_factory):
    formulas = [*AS_WRITTEN, *RESPELT, *DECLINED]
    return dict(zip(formulas, read_back(tmp_path_factory.mktemp("tex"), formulas), strict=True))


@pytest.mark.parametrize("latex", [*AS_WRITTEN, *RESPELT])
def test_a_display_is_read_back(read, latex):
    assert read[latex] == RESPELT.get(latex, latex)


@pytest.mark.parametrize("latex", DECLINED, ids=["a glyph", "a drawing", "the depth"])
def test_what_is_not_certain_is_declined(read, latex):
    assert read[latex] is None


@pytest.mark.parametrize("name", SETTINGS)
def test_random_formulas_are_right_or_declined(maths_fonts, tmp_path, name):
    made = Formulas(seed=21)
    formulas = [made.display() for _ in range(50)]
    pairs = zip(formulas, read_back(tmp_path, formulas, *SETTINGS[name]), strict=True)
    found = [(truth, latex) for truth, latex in pairs if latex]
    assert [pair for pair in found if printed(pair[0]) != printed(pair[1])] == []
    assert len(found) >= 47


@pytest.fixture(scope="module", params=["amssymb", "times", "txfonts"])
def markdown(maths_fonts, tmp_path_factory, request):
    body = "\n\n".join(f"In a bucket {words} as before. {FILLER}" for words in INLINE)
    return markdown_of(tmp_path_factory.mktemp("tex"), body, request.param)


@pytest.mark.parametrize("shown", INLINE.values())
def test_maths_in_a_sentence(markdown, shown):
    assert shown in markdown


def test_each_row_goes_to_its_number(tex, tmp_path):
    rows = r"a &= b \\ &= c \nonumber \\ &\quad + d \\ e &= f \\ &\quad + g \nonumber \\ h &= i"
    body = rf"\begin{{align}}{rows}\end{{align}} and \begin{{equation}}k = l\end{{equation}}"
    equations = extract(printed_as(tmp_path, body), None, None).equations
    assert [(equation.number, equation.text) for equation in equations] == [
        ("1", "a = b"),
        ("2", "a = c\n+d"),
        ("3", "e = f\n+g"),
        ("4", "h = i"),
        ("5", "k = l"),
    ]


def test_a_display_that_goes_on_over_the_page_is_one(tex, tmp_path):
    body = r"\begin{align} a &= b + c \nonumber \displaybreak \\ &\quad + d \end{align}"
    (equation,) = extract(printed_as(tmp_path, body), None, None).equations
    assert (equation.number, equation.page) == ("1", 2)
    assert equation.latex == r"\begin{aligned} a &= b + c \\ &+ d \end{aligned}"


def test_a_fraction_of_words_is_a_display(maths_fonts, tmp_path):
    latex = r"\mathrm{Accuracy} = \frac{\text{Number of right answers}}{\text{Number of all}}"
    assert f"$$\n{latex}\n$$" in markdown_of(tmp_path, rf"\[{latex}\]", "times")


def test_a_fraction_stays_in_its_cell_and_a_tight_rule_is_none(tex, tmp_path):
    rows = {
        "Mean": r"$m = \frac{a+b}{2}$",
        "Share": r"$\frac{x}{x+y}$",
        "Sum": r"$\sum_i\frac{1}{\log n_i}$",
        "Norm": r"$n = x^2$",
    }
    cells = "".join(rf"{name} & {latex} \\ \hline " for name, latex in rows.items())
    table = rf"\begin{{tabular}}{{@{{}}lr@{{}}}}\hline Score & Its formula \\ \hline {cells}"
    body = rf"\begin{{table}}[h]\caption{{Scores.}}{table}\end{{tabular}}\end{{table}}"
    markdown = markdown_of(tmp_path, body)
    assert "| Score | Its formula |" in markdown
    assert [name for name, latex in rows.items() if f"| {name} | {latex} |" not in markdown] == []


def test_maths_in_a_cell_that_shares_its_run_with_the_next(tex, tmp_path):
    rows = "".join(rf"Flow & {n}.5 + $x_{n}$ & \textbf{{Draining a bucket}} \\" for n in range(4))
    table = rf"\begin{{tabular}}{{lll}}\hline Kind & Rate & Use \\ \hline {rows} \hline"
    body = rf"\begin{{table}}[h]\caption{{Rates.}}{table}\end{{tabular}}\end{{table}}"
    assert "| Flow | $2.5 + x_2$ | **Draining a bucket** |" in markdown_of(tmp_path, body)


def test_an_algorithm_goes_on_after_a_rule_within_it(tex, tmp_path):
    rule = r"\smallskip\hrule\smallskip\noindent "
    first = r"Walk the graph\\ \hspace*{1em}set $p = 1$"
    second = r"Take a step\\ \hspace*{1em}set $q = p^2$\\ \hspace*{1em}set $r = q + 1$"
    box = rule + rule.join([r"\textbf{Algorithm 1} A walk.", first, second, ""])
    outline = extract(printed_as(tmp_path, rf"\par\bigskip {box}\par\bigskip"), None, None)
    assert outline.equations == ()
    assert [line.strip() for line in outline.algorithms[0].lines[2:4]] == [
        "Take a step",
        "set q = p²",
    ]


def test_an_algorithm_over_its_caption_with_maths_as_in_a_display(tex, tmp_path):
    lines = [r"$\mu = \frac{1}{m}\sum_{i=1}^mx_i$", r"$y = \frac{x - \mu}{\sqrt{v + \epsilon}}$"]
    steps = r"\\[2mm]".join(line.replace("$", r"$\displaystyle ", 1) + " for all" for line in lines)
    box = rf"\fbox{{\parbox{{8cm}}{{Take the batch\\[2mm] {steps}}}}}"
    caption = r"\renewcommand{\figurename}{Algorithm}\caption{Scaling a batch.}"
    markdown = markdown_of(tmp_path, rf"\begin{{figure}}[h]{box}{caption}\end{{figure}}")
    assert f"Take the batch  \n{lines[0]} for all  \n{lines[1]} for all" in markdown


def test_a_terminal_keeps_a_fraction_a_fraction():
    assert to_unicode(r"-\log\frac{\exp(s)}{Z}") == "−log(exp(s)/Z)"
    assert to_unicode(r"\frac{a + b}{\sqrt{t}}") == "(a + b)/√t"


def test_a_page_of_fifty_thousand_glyphs_is_declined(tmp_path):
    outline = extract(crowded_page(tmp_path), None, None)
    assert outline.warnings == ()
    assert not any(equation.latex for equation in outline.equations)


def test_a_formula_of_too_many_glyphs_is_declined():
    def latex(count):
        signs = Text("+x" * count, 210, 300, font=MATHS, x1=210 + count / 10)
        number = Text("(1)", 457, 300)
        return Scene(amid(Text("y=", 200, 300, font=MATHS), signs, number)).draft.displays[0].latex

    assert latex(limits.FORMULA_GLYPHS // 2 - 2)
    assert latex(limits.FORMULA_GLYPHS // 2) is None


GLYPHS = st.builds(
    Text,
    st.sampled_from([*"x2=+−/|‖(){}[]∑∫√ˆ⎛⎜⎝╰╮╭╯.·′\u0338\u20d7", "log", "if a", "_"]),
    st.integers(0, 12).map(lambda step: 200 + 3 * step),
    st.integers(-5, 5).map(lambda step: 300 + 2 * step),
    st.sampled_from([10, 10, 7, 5]),
    st.sampled_from([ROMAN, MATHS, LARGE]),
    height=st.just(0.7),
    is_measured=st.just(True),
    x1=st.none(),
)
RULES = st.builds(rule, st.integers(198, 215), st.integers(288, 310), st.integers(218, 240))


@given(st.lists(GLYPHS | RULES, max_size=14), st.booleans())
def test_any_glyphs_give_latex_that_typesets_or_none(things, is_numbered):
    number = [Text("(1)", 457, 300)] if is_numbered else []
    draft = Scene(amid(*things, *number)).draft
    for latex in [*draft.inline, *(display.latex for display in draft.displays if display.latex)]:
        assert printed(latex)
