"""What is read from sentences, which are written here as LaTeX."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.extract.draft import BibItem, Caption, Display, Draft, Heading, Paragraph
from paperread.extract.hyphens import Speller
from paperread.extract.prose.references import read_entry
from paperread.extract.prose.sentences import split_text
from paperread.model.tex import to_marked
from tests.extract.scenes import assemble


def read(*texts, **parts):
    paragraphs = [Paragraph(to_marked(text, text=True), [(0, 1)], 0) for text in texts]
    return assemble(Draft([Heading("1", "Introduction", 1, 1)], paragraphs, **parts))


def test_sentences_do_not_end_at_abbreviations():
    sentences = [
        "See Fig. 2 and Eq. (3) of Li et al. [4].",
        "J. Smith gets 3.5 (cf. Table 1. It is large).",
        "It is in Appendix B.",
        "Why?",
    ]
    assert [text for _, text in split_text(" ".join(sentences))] == sentences


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("atten\x02tion", "attention"),
        ("self\x02attention", "self-attention"),
        ("fine\x02tuning", "fine-tuning"),
        ("with\x02out", "without"),
        ("English\x02German", "English-German"),
        ("CIFAR\x0210", "CIFAR-10"),
        ("success\x02fully", "successfully"),
        ("abdominal\x02related", "abdominal-related"),
        ("parameter-by\x02parameter", "parameter-by-parameter"),
        ("person\x02of-interest", "person-of-interest"),
        ("Temple\x02ton", "Templeton"),
        ("over\x02fitting", "overfitting"),
        ("k\x02means", "k-means"),
        ("𝑑\x02dimensional", "𝑑-dimensional"),
        ("e\x02nough", "enough"),
    ],
)
def test_hyphens_at_the_end_of_a_line(broken, whole):
    assert Speller("attention with fine-tuning is out").mend(broken) == whole


@pytest.mark.parametrize(
    ("lines", "breaks", "whole"),
    [
        (100, 0, "sub-optimal"),
        (99, 0, "suboptimal"),
        (399, 1, "suboptimal"),
        (400, 1, "sub-optimal"),
    ],
)
def test_a_paper_that_breaks_no_words_keeps_its_hyphens(lines, breaks, whole):
    speller = Speller("water flows\n" * lines + "atten\x02\ntion " * breaks)
    assert speller.mend("sub\x02optimal") == whole
    assert speller.mend("atten\x02tion to walk\x02ing") == "attention to walking"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We train two large language models (LLMs).", ("LLM", "large language models")),
        ("It is a mixture of experts [3] (MoE).", ("MoE", "mixture of experts")),
        ("We use a Graph Attention Network (GAT).", ("GAT", "Graph Attention Network")),
        (
            "We thank the Clean Water Fund of Norway (CWF).",
            ("CWF", "Clean Water Fund of Norway"),
        ),
        ("We use batch normalization (BN; Ioffe, 2015).", ("BN", "batch normalization")),
        ("An SVM (support vector machine) is used.", ("SVM", "support vector machine")),
        (
            "It is GAN, which stands for generative adversarial net.",
            ("GAN", "generative adversarial net"),
        ),
        ("They are residual nets (ResNets).", ("ResNet", "residual nets")),
        ("In fifth generation (5G) networks it is so.", ("5G", "fifth generation")),
        (
            "The quantum Fourier transform circuits (QFT) work.",
            ("QFT", "quantum Fourier transform"),
        ),
        ("We ran it on a cluster (GPU).", None),
        ("It is built on JAX/XLA (XLA).", None),
        ("It is shown in the second part (II).", None),
        ("We use the net of LeCun et al. (LeNet).", None),
    ],
)
def test_acronyms(text, expected):
    assert [(a.short, a.long) for a in read(text).acronyms] == [expected] * bool(expected)


def test_unexplained_acronyms_are_real_and_credited_with_care():
    outline = read(
        "We score $QK$ and $D_{\\text{PT}}$ in Part II with BLEU [1] on GPUs.",
        "Many NLP tasks [2] are VERY hard, and very slow.",
        entries=[BibItem("1", "A. One. Scores. 2002."), BibItem("2", "B. Two. Tasks. 2018.")],
    )
    assert [(u.short, u.reference) for u in outline.unexplained] == [
        ("BLEU", 0),
        ("GPU", None),
        ("NLP", None),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We use $d_k=d_v=d/h=64$ here.", [("d_k", "64", 64), ("d_v", "64", 64)]),
        (r"We take $\epsilon=10^{-9}$.", [(r"\epsilon", "10^-9", 1e-9)]),
        (r"We take $\eta=3\times10^{-4}$.", [(r"\eta", "3 × 10^-4", 3e-4)]),
        (r"The rate $\lambda$ is set to 0.5.", [(r"\lambda", "0.5", 0.5)]),
        (r"We use $warmup\_steps=4000$.", [(r"\mathit{warmup\_steps}", "4000", 4000)]),
        (r"It holds for $i=1,\ldots,n$.", []),
        ("If $n=2$ it is easy.", []),
        ("We know $y=2x$ and $a+b=7$ and $z^2=4$.", []),
    ],
)
def test_values(text, expected):
    assert [(v.latex, v.value, v.number) for v in read(text).values] == expected


@pytest.mark.parametrize(
    ("text", "defines"),
    [
        ("Here $x$ denotes the input.", True),
        (r"Let $x\in\mathbb{R}^d$ be a point.", True),
        ("Both $w$ and $x$ are learned vectors.", True),
        ("We pack them into matrices $w$ and $x$.", True),
        ("The input is denoted by $x$.", True),
        ("The size of $x$ is the same.", False),
        ("Then $f(w, x)$ is the loss.", False),
        ("Here $x^2$ is the square.", False),
        ("Here $x_1$ is the first entry.", False),
        ("We see that $x$ is large.", False),
        ("Then $w + x$ is the sum.", False),
    ],
)
def test_only_a_definition_defines(text, defines):
    outline = read(text, "So we have", displays=[Display("1", "", 1, 0, 1, latex="y = x")])
    symbols = {symbol.latex: symbol.definition for symbol in outline.equations[0].symbols}
    assert bool(symbols["x"]) == defines


def test_the_nearest_definition_wins():
    texts = ("Let $n$ be the number of hats.", "Now we have", "where $n$ is the number of shoes.")
    (equation,) = read(*texts, displays=[Display("1", "", 1, 0, 1, latex="n")]).equations
    assert "shoes" in equation.symbols[0].definition.text


def test_mentions():
    outline = read(
        "It is unlike Figure 2 of [7]. We plot it in Figs. 1-3. Figure 2(b) is the best of them.",
        captions=[Caption("figure", number, "A plot.", 1) for number in "1234"],
    )
    assert [figure.mentions for figure in outline.figures] == [1, 2, 1, 0]
    assert outline.figures[1].mention.text == "We plot it in Figs. 1-3."


@pytest.mark.parametrize(
    ("text", "label", "title"),
    [
        (
            "Ann Abel and Bo B. Berg. Wet things. In Meeting, 2019.",
            "Abel and Berg, 2019",
            "Wet things",
        ),
        (
            "Abel, A., Berg, B., and Cole, C. Wet things. Water, 2019b.",
            "Abel et al., 2019b",
            "Wet things",
        ),
        (
            "A. Abel, “Wet things,” IEEE Trans. Water, pp. 2001–2010, 2019.",
            "Abel, 2019",
            "Wet things",
        ),
        ("Abel, A., Berg, B.: Wet things. In: Meeting (2019)", "Abel and Berg, 2019", "Wet things"),
        (
            "A. Abel and B. Berg, Wet things, Phys. Rev. D 9 (2019) 12.",
            "Abel and Berg, 2019",
            "Wet things",
        ),
        ("A. van Abel, Phys. Rev. D 22, 1882 (2019).", "van Abel, 2019", None),
        ("Abel A., Berg B., 2019, MNRAS, 482, 100", "Abel and Berg, 2019", None),
    ],
)
def test_entries(text, label, title):
    reference = read_entry(BibItem("", text))
    assert (reference.label, reference.title, reference.year) == (label, title, 2019)


@pytest.mark.parametrize("name", ["Aa Bb Cc ", "A. Bb Cc, ", "Aa, A.-B.C., ", "Aa Bb, "])
def test_an_endless_list_of_names_is_no_trap(name):
    assert read_entry(BibItem("1", name * 100)).year is None


WORDS = [
    *r"where is the Let be ( ) [1] [1-999] Figure 1 . , = 10 0 / AB (AB) a b et al. 2019".split(),
    *r"$x$ $x_i^2$ $\hat{x}'$ $x=0^{-1}$ $x=1/0$ $x=9e999$ $_{_{x}}$ Proof. http://a.b".split(),
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=40).map(" ".join))
def test_any_text_gives_quotes_without_marks(text):
    outline = read(
        text, entries=[BibItem("", text)], displays=[Display("1", "", 1, 0, 0, latex=text)]
    )
    quotes = [outline.sections[0].opening, outline.equations[0].lead]
    for quote in filter(None, quotes + [value.quote for value in outline.values]):
        assert not any(c < " " or "\ue000" <= c <= "\uf8ff" for c in quote.text)
