import re

import pytest
from hypothesis import given
from markdown_it import MarkdownIt

from paperread.model.markdown import escape, unescape
from paperread.model.tex import to_unicode
from paperread.model.text import one_line
from paperread.notes.markdown import display_maths, inline_maths, slug
from tests.notes.support import hostile

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def after_markdown(text):
    """The text of a single paragraph, which must hold no markup."""
    opening, inline, _ = PARSER.parse(text)
    assert opening.type == "paragraph_open"
    assert {child.type for child in inline.children} == {"text"}
    return "".join(child.content for child in inline.children)


@given(hostile.filter(one_line))
def test_escaped_text_is_shown_as_it_is(text):
    assert after_markdown(escape(text)) == one_line(text)
    assert unescape(escape(text)) == one_line(text)


@pytest.mark.parametrize(
    "text", ["d_model is 5% (see [3, 4]) of a < b & c > d", "C# and x^2 = -1", "3.2 Attention"]
)
def test_ordinary_text_gains_no_backslash(text):
    assert escape(text) == text


@pytest.mark.parametrize("text", ["[[note]]", "a #tag", "==lit==", "%%hidden%%", "[^1]", "$x$"])
def test_obsidians_own_markup_is_broken_up(text):
    assert not re.search(r"(?<!\\)(\[\[|#|==|%%|\[\^|\$)", escape(text))


@pytest.mark.parametrize(
    "latex",
    [
        r"\hat{f}_i + d_{k} + \mathbf{W}_{up} x_{j}",
        r"a^* b^* \{x\}\,\|y\|",
        r"\begin{aligned} a &= b \\ c &< d \end{aligned}",
        r"{}^{\text{\,\(\{n\}\)}}h",
    ],
)
def test_maths_survives_a_viewer_that_reads_markdown_first(latex):
    for written in (display_maths(latex), inline_maths(latex)):
        assert after_markdown(written) == written
    assert to_unicode(display_maths(latex)).split() == to_unicode(latex).split()


def test_the_gap_between_rows_is_not_printed():
    assert "2pt" not in display_maths(r"\begin{gathered} a \\[2pt] b \end{gathered}")


def test_a_bar_cannot_end_a_cell_and_still_rules_an_array():
    assert "|" not in inline_maths(r"P(a|b) \text{x|y}")
    assert "{c|c}" in display_maths(r"\begin{array}{c|c} a & b \end{array}")


@given(hostile)
def test_a_slug_is_safe_in_an_anchor(text):
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", slug(text))
