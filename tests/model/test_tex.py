import pytest

from paperread.model.tex import plain, split_maths


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"{BERT} for $\alpha$", "BERT for α"),
        (r"M{\"u}ller, Garc\'{\i}a and {\L}ukasz", "Müller, García and Łukasz"),
        (r"\emph{This}~\& \{that\}", "This & {that}"),
        (r"A spin-$\frac{1}{2}$ chain in $\mathbb{R}^3$", "A spin-1/2 chain in ℝ³"),
        (r"CO$_2$ at $\sqrt{s} = 7$~TeV", "CO₂ at √s = 7 TeV"),
        ("From $5 to $10", "From $5 to $10"),
    ],
)
def test_plain(source, text):
    assert plain(source) == text


def test_an_escaped_dollar_opens_no_maths():
    assert split_maths(r"\$1 or \(x\)") == [(r"\$1 or ", False), ("x", True)]
