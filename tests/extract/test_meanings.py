"""The short meanings of symbols, and which of a symbol's values count."""

import pytest

from paperread.extract.draft import Heading
from paperread.extract.prose.sentences import Sentence
from paperread.extract.prose.symbols import SymbolTable
from paperread.model.tex import to_marked


def sentence(text, section=0, paragraph=0, kind="body"):
    return Sentence(to_marked(text, text=True), 1, section, paragraph, kind)


def meanings(text):
    return {s.latex: s.meaning for s in SymbolTable([sentence(text)]).defined() if s.meaning}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("where $V$ is the vocabulary size.", {"V": "the vocabulary size"}),
        ("Let $n$ be the number of tiles.", {"n": "the number of tiles"}),
        (r"Here $m \in [0, 1)$ is a momentum coefficient.", {"m": "a momentum coefficient"}),
        ("We smooth the raw signal $s$ twice.", {"s": "the raw signal"}),
        ("The step size ($h$) stays fixed.", {"h": "the step size"}),
        ("We denote the depth as $L$ and the width as $H$.", {"L": "the depth", "H": "the width"}),
        ("The gain is denoted by $g$.", {"g": "the gain"}),
        (
            "where $w$ and $h$ are the width and the height, respectively.",
            {"w": "the width", "h": "the height"},
        ),
        (
            "Here $x$ and $y$ are the input and output vectors.",
            {"x": "the input vectors", "y": "output vectors"},
        ),
        (
            "where $a$ is the gain, $b$ is the offset and $c$ the floor.",
            {"a": "the gain", "b": "the offset", "c": "the floor"},
        ),
        ("We draw a batch of $N$ tiles.", {"N": "the number of tiles"}),
        ("It has keys of dimension $d = 64$.", {"d": "the dimension of keys"}),
        ("The keys are packed into a matrix $K$.", {"K": "the keys"}),
        ("We train $f$ to predict $y$ from $x$.", {}),
        ("Thus $z$ is a scaled copy of $x$.", {}),
        ("Larger values of $k$ lead to noise.", {}),
        ("The encoder maps $x$ to $z$.", {}),
    ],
)
def test_a_meaning_is_the_papers_own_phrase(text, expected):
    assert meanings(text) == expected


def test_a_reused_letter_takes_the_nearest_definition():
    filler = [sentence("Nothing is said here.", 1)] * 20
    text = [sentence("Let $k$ be the kernel width."), *filler]
    text += [sentence("Here $k$ is the number of folds.", 2)]
    table = SymbolTable(text)
    for position, section, meaning in ((1, 0, "the kernel width"), (21, 2, "the number of folds")):
        symbols = table.symbols(to_marked("y = 2 k"), position, section)
        assert [s.meaning for s in symbols if s.latex == "k"] == [meaning]


def test_the_sentence_before_a_display_names_its_left_side():
    table = SymbolTable([sentence("The tile loss is defined as")])
    assert table.symbols(to_marked("L = 2 x"), 1, 0)[0].meaning == "the tile loss"


def test_values_come_from_the_main_set_up():
    headings = [
        Heading("1", "Ablations", 1, 1),
        Heading("1.1", "Queue", 2, 1),
        Heading("2", "Set-up", 1, 1),
        Heading("A", "Details", 1, 1, appendix=True),
    ]
    text = [
        sentence("We use $K = 128$ keys.", 1, 0),
        sentence("We set $K = 4096$ and $m = 0.9$.", 2, 1),
        sentence("We use $m = 0.5$ here.", 2, 3),
        sentence("We use $K = 64$ and $b = 32$.", 3, 4),
    ]
    labels = [sentence("Effect of the momentum.", 2, 2, "label")]
    values = SymbolTable(text, headings, labels).values
    assert [(v.latex, v.number) for v in values] == [("K", 4096), ("m", 0.9), ("b", 32)]


def test_an_operator_is_no_meaning():
    assert "mod" not in meanings("We compute the order of $x$ mod $N$ first.").values()
