import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.model.tex import to_unicode


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\mathrm{softmax}\left(\frac{QK^T}{\sqrt{d_k}}\right)V", "softmax((QKᵀ)/√dₖ)V"),
        (r"d_{\text{model}}=512", "d_model = 512"),
        (r"W\in\mathbb{R}^{d\times k}", "W ∈ ℝ^(d×k)"),
        (r"-\hat{y}\log p", "−ŷ log p"),
        (r"\frac{a+b}{2}x", "(a + b)/2 x"),
        (r"\alpha^2\not\in\mathcal{L}", "α² ∉ ℒ"),
        (r"\begin{aligned}a&=b\\&\le c\end{aligned}", "a = b\n≤ c"),
        (r"\begin{cases}1&\text{if }x>0\\0&\text{else}\end{cases}", "{1 if x > 0; 0 else}"),
        (r"\begin{pmatrix}a&b\\c&d\end{pmatrix}", "(a b; c d)"),
        ("{" * 5000, "…"),
    ],
    ids=lambda text: text[:30],
)
def test_maths_is_readable(latex, expected):
    assert to_unicode(latex) == expected


PIECES = r"{ } ^ _ & $ \\ \frac \sqrt [ \begin{cases} \end{cases} \hat \text \over \not x".split()


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30))
def test_nothing_unprintable_reaches_a_terminal(pieces):
    text = to_unicode("".join(pieces))
    assert not any((c < " " and c != "\n") or "\x7f" <= c <= "\x9f" for c in text)
