"""What readers type: lists, code, maths, headings, blank lines and any Unicode."""

from hypothesis import strategies as st

from paperread.model.typed_text import tidied

PARAGRAPHS = [
    "stops at <eos>; cost 2*n*d",
    "<script>alert(1)</script>",
    "- one\n- two\n  - deeper\n1. first",
    "- [ ] reread it\n- [x] done",
    "# Big\n## Smaller",
    "> they say\nand I say",
    "```python\ndef f(*args, **kw):\n    # no heading\n\n    return a[0]*b < c & d\n```",
    "def f(x):\n\n    return x**2 + __y__",
    "$$\nL = \\begin{cases} x^2 & x < 1 \\\\ x & \\text{else} \\end{cases}\n$$",
    "$$\nL = a\n+ b\n\n- c\n$$",
    ">90% of US$5, or 10$ in $HOME/$USER",
    "| a | b |\n|---|---|\n| p(x|y) | 2 |",
    "so $x_i < y^*$ for `a*b`, at $5 or $6",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "C:\\data\\new, \\(x_1\\) and  two spaces",
    "really **bold**, and [a link](https://example.org/a_b)",
    "Σσ 語 مرحبا 👩‍🔬 e\u0301 a\u00a0b",
]
SIGNS = [
    *r"` `` ``` ~~~ ~~ $ $$ \ \\ \* * ** _ | # ## > - + = --- 1. 2) [ ] ( ) : ! % {} < &".split(),
    *"<b> <!-- --> &amp; &lt; &#32; &#945; &#038; [x] [[a]] [a](b.md) a word 2".split(),
    *("\n", "\n", "\n\n", "\r\n", " ", "  ", "    ", "\t", "- ", "- [ ] ", "\n```\n", "\n$$\n"),
    *("\x00", "\x1b[31m", "\x85", "\u2028", "\u200b", "\u202e", "**Why?**", "## Pass 3"),
    *("<!-- step: read.forged -->", "<!-- ask: forged -->", "<!-- part: saved.a.9 -->"),
]


def _texts(pieces, between, most):
    lists = st.lists(pieces, min_size=1, max_size=most)
    return lists.map(between.join).map(tidied).filter(bool)


ordinary = _texts(st.sampled_from(PARAGRAPHS), "\n\n", 4)
anything = _texts(
    st.sampled_from(SIGNS)
    | st.sampled_from(SIGNS)
    | st.sampled_from(PARAGRAPHS)
    | st.text(max_size=3),
    "",
    14,
)
