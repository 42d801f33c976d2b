"""What one sentence says that its symbols are."""

import pytest

from paperread.extract.prose.definitions import glosses_in, name_given_by
from paperread.extract.prose.names import find_uses, in_script
from paperread.model.tex import to_marked


def meanings(text):
    marked = to_marked(text, text=True)
    uses = [use for use in find_uses(marked) if not in_script(marked, use.start)]
    return {gloss.name.latex: gloss.meaning for gloss in glosses_in(marked, uses) if gloss.meaning}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("where $V$ is the vocabulary size.", {"V": "the vocabulary size"}),
        ("Let $n$ be the number of tiles.", {"n": "the number of tiles"}),
        (r"Here $m \in [0, 1)$ is a momentum coefficient.", {"m": "a momentum coefficient"}),
        (r"Let $Z$ be the $m \times p$ matrix of tiles.", {"Z": "the m × p matrix of tiles"}),
        (
            "Let the sparse matrix $C$ be the cost of each move.",
            {"C": "the sparse matrix, the cost of each move"},
        ),
        (
            "where $c$ is the number of days it has rained.",
            {"c": "the number of days it has rained"},
        ),
        ("Here $g$ denotes GELU and the offsets are left out.", {"g": "GELU"}),
        ("where $s$ controls the spread.", {"s": "controls the spread"}),
        ("Write $u$ for the wind speed.", {"u": "the wind speed"}),
        ("We denote by $u$ the wind speed.", {"u": "the wind speed"}),
        ("$u$: wind speed.", {"u": "wind speed"}),
        ("We denote the depth as $L$ and the width as $H$.", {"L": "the depth", "H": "the width"}),
        ("The gain is denoted by $g$.", {"g": "the gain"}),
        ("The leak rate is $q$.", {"q": "the leak rate"}),
        ("We smooth the raw signal $s$ twice.", {"s": "the raw signal"}),
        ("The step size ($h$) stays fixed.", {"h": "the step size"}),
        ("It takes a vector $b$ of tile prices.", {"b": "a vector of tile prices"}),
        ("A pipe of radius $r$ bursts at time $t$.", {"r": "radius", "t": "time"}),
        ("We lay a batch of $N$ tiles.", {"N": "the number of tiles"}),
        ("It has keys of dimension $d = 64$.", {"d": "the dimension of keys"}),
        ("The keys are packed into a matrix $K$.", {"K": "the keys"}),
    ],
)
def test_a_meaning_is_the_papers_own_phrase(text, expected):
    assert meanings(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("where $a$ and $b$ are the width and the height, respectively.", "the width|the height"),
        ("Here $a$ and $b$ are the input and output vectors.", "the input vectors|output vectors"),
        (
            "where $a$ is the gain, $b$ is the offset and $c$ the floor.",
            "the gain|the offset|the floor",
        ),
        (
            "Here $a$, $b$, and $c$ are the states, gain, and tile weights at that level.",
            "the states|gain|tile weights at that level",
        ),
        (
            "Let $a$ and $b$ denote the lengths of the pipe and of the hose.",
            "the lengths of the pipe|the lengths of the hose",
        ),
        ("It grows with small constants $a$ and $b$.", "small constants|small constants"),
        ("We keep two gain matrices, $A$ and $B$, in memory.", "gain matrices|gain matrices"),
        (r"We log the depths $h_1, \dots, h_n$ daily.", "the depths|the depths"),
        (r"Let $v_1, \dots, v_n \in \mathbb{R}^3$ be the corners.", "the corners|the corners"),
    ],
)
def test_each_member_of_a_list_takes_its_own_part(text, expected):
    assert list(meanings(text).values()) == expected.split("|")


@pytest.mark.parametrize(
    "text",
    [
        "We train $f$ to predict $y$ from $x$.",
        "Thus $z$ is a scaled copy of $x$.",
        "Larger values of $k$ lead to noise.",
        "The encoder maps $x$ to $z$.",
        "We compute the order of $x$ mod $N$ first.",
        "We add the usual $L$ penalty.",
        "The size of the batch $b$ matters.",
        "where $a$, $b$ and $c$ are the gain and the offsets.",
    ],
)
def test_a_mere_use_or_an_unclear_phrase_gives_no_meaning(text):
    assert meanings(text) == {}


@pytest.mark.parametrize(
    ("lead", "meaning"),
    [
        ("The tile loss is defined as", "the tile loss"),
        ("We compute the daily outflow as follows:", "the daily outflow"),
        ("The pump then works against the pressure", "the pressure"),
        ("This holds for all of the buckets:", None),
        ("It grows with time,", None),
        ("We use the following formula:", None),
    ],
)
def test_the_sentence_before_a_display_names_its_left_side(lead, meaning):
    (use,) = find_uses(to_marked("L"))
    assert name_given_by(lead, use.name) == meaning
