"""Definitions that stand in sentences become equations, and other inline formulas do not."""

import pytest

from paperread.extract.outline import extract
from paperread.maths import context_of, walk_of
from paperread.model.equation_labels import labels_of
from paperread.model.outline import Equation, Outline
from tests.extract.typeset import FILLER, source, typeset

DEFINITIONS = [
    ("The level after one step is ${}$, as anyone can see.", "u = h - a \\sqrt{h}"),
    ("We update the guess by ${}$ in each round.", "w \\leftarrow w - \\eta g"),
    ("The fit of two buckets is defined as ${}$, which is never small.", "a \\cdot b + c"),
    ("We fill the bucket that maximizes ${}$ and wait.", "m_j + \\sqrt{2 / n_j}"),
    ("Each bucket gets the share ${}$ of the water.", "p_i = e^{z_i} / \\sum_j e^{z_j}"),
    ("We use the gate ${}$ for it.", "y = \\sigma(w \\cdot x)"),
    ("If it leaks, the loss is given by ${}$.", "L(x) = \\sum_{i \\in S} x_i"),
    ("The weights are ${}$.", "W = A + B \\in \\mathbb{R}^{n \\times n}"),
]
OTHERS = [
    "We use $k = 3$ and $\\epsilon = 10^{-9}$ in all runs.",
    "Each head has $d_k = d / h$ entries.",
    "Here $P = H W / s^2$ is the number of patches.",
    "The entropy is $H = \\log(a + b) = 1.4$ in our runs.",
    "The inputs are $x = (a + 1, b + 1)$ and $z = [z_1, \\ldots, z_n]$.",
    "The set $S = \\{a + b\\}$ holds $x \\in A + B$.",
    "The query is $q = f(x, y)$, and the key is $k = g^{-1}(x)$.",
    "We take $y = a x + b$ if it rains, and nothing otherwise.",
    "If $y = a x + b$, then nothing is lost.",
    "It follows, and thus $y = a x + b$ holds.",
    "We go on to step $t = s + 1$ at once.",
    "The levels obey $a + b = c + d$ at all times.",
    "The noise is $q(x) = \\mathcal{N}(a x, s I)$ in each step.",
    "The kernel is defined by $k$ alone.",
    "We take $f = a x$ mod $N$ for it.",
    "The flow is \\[ q = a v \\] where $v = \\sqrt{2 g h}$ is the speed.",
    "The flow is \\[ q = a v. \\] Here the speed is $v = \\sqrt{2 g h}$, as usual.",
    "The flow is \\[ q = a v + c. \\] It is simple. We like the law $q = a v + c$ for that.",
    "Nothing. \\appendix \\section{More} The level is $u = h - a \\sqrt{h}$ there.",
]


@pytest.fixture
def read(tmp_path):
    def run(body):
        path = tmp_path / "paper.tex"
        head = r"\documentclass{article}\begin{document}\section{Method}"
        path.write_text(rf"{head} {body} \end{{document}}", encoding="utf-8")
        return extract(None, path, None)

    return run


def in_sentences(outline):
    return [equation for equation in outline.equations if equation.in_sentence]


@pytest.mark.parametrize(("sentence", "latex"), DEFINITIONS)
def test_a_definition_is_an_equation(read, sentence, latex):
    outline = read(sentence.replace("{}", latex))
    assert [(e.latex, e.latex_origin) for e in in_sentences(outline)] == [(latex, "source")]
    assert labels_of(outline) == ["s1"] and not outline.displays


@pytest.mark.parametrize("sentence", OTHERS)
def test_other_formulas_are_none(read, sentence):
    outline = read(sentence)
    assert outline.formulas and not in_sentences(outline)


def test_it_is_read_from_a_pdf_alone(tex, tmp_path):
    body = rf"""\section{{Method}} {FILLER * 3} Let $a$ be the area of the hole. The outflow is
    computed as $q = a \sqrt{{2 h}}$, where $h$ is the height of the water. {FILLER}"""
    pdf, _ = typeset(tmp_path, source(r"\documentclass{article}", "", body))
    outline = extract(pdf, None, None)
    (found,) = in_sentences(outline)
    assert (found.page, found.latex_origin) == (1, "page")
    assert outline.sections[found.section].title == "Method"
    assert found.lead.text.startswith("The outflow is computed as")
    assert "height of the water" in next(s.meaning for s in found.symbols if s.latex == "h")
    assert "h" in found.nearby and found.latex not in found.nearby
    assert walk_of(outline, outline.equations.index(found), {"a": 3, "h": 8}).value == 12


def test_it_stands_among_the_displays_where_its_sentence_does(read):
    outline = read(
        r"""One is \[ f(x) = 2x. \] That is all. \section{Next} Another is \[ g(x) = 3x. \]
        That is all. The output is $y = f(x) + g(x)$. That is all. A third is \[ k(x) = 4x. \]
        A fourth is \[ m(x) = 5x. \]"""
    )
    assert labels_of(outline) == ["u1", "u2", "u3", "u4", "s1"]
    assert [latex[0] for latex in context_of(outline, 4).defining] == ["g", "k"]
    assert not any(latex.startswith("y") for latex in context_of(outline, 3).displays)


def test_a_label_is_never_the_number_of_a_supplement():
    equations = Equation("S1", "y = 2x", 9), Equation("", "z = xy", 2, in_sentence=True)
    assert labels_of(Outline(equations=equations)) == ["S1", "s2"]


def test_the_span_score_of_bert(shared):
    outline = extract(shared / "papers" / "1810.04805" / "paper.pdf", None, None)
    score = next(e for e in in_sentences(outline) if "candidate span" in e.lead.text)
    assert (score.text, score.page) == ("S · Tᵢ + E · Tⱼ", 6)
