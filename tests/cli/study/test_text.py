import csv

import pytest
from markdown_it import MarkdownIt

from paperread.actions.study.understanding.paper_markdown import to_markdown
from paperread.model.content import Content, Passage, Span
from paperread.model.outline import Outline
from tests.extract.handmade import write_pdf


def test_the_whole_paper_a_section_and_a_table(paperread, primer):
    paperread("fetch", primer.id)
    whole = paperread("text").out
    assert whole.startswith("# A Primer")
    order = ("## Abstract", "## 1 Introduction", r"\tag{1}", "<!-- page 2 -->", "**Table 1** (p.")
    assert sorted(order, key=whole.index) == list(order)

    section = paperread("text", "--section", "3").out
    headings = [line for line in section.splitlines() if line.startswith("#")]
    assert headings[0].startswith("## 3 ")
    assert headings[1] == "### 3.1 Scaled Dot-Product Attention"
    assert all(heading.startswith("### 3.") for heading in headings[1:])
    assert "$d_k$" in section
    by_title = paperread("text", primer.id, "--section", "scaled dot-product").out
    assert by_title == paperread("text", "--section", "§3.1").out
    assert paperread("text", "--section", "abstract").out.count("#") == 2

    table = paperread("outline", "--json").json["tables"][0]
    assert table["header_rows"] == 1
    written = paperread("text", "--table", "1", "--csv").out
    assert list(csv.reader(written.splitlines())) == table["rows"]
    as_json = paperread("text", "--table", "1", "--json").json
    assert as_json["table"]["rows"] == table["rows"]
    assert as_json["table"]["cells"][0]["area"]["page"] == table["page"]
    assert [passage["kind"] for passage in as_json["passages"]] == ["table"]
    assert table["rows"][0][0] == "dₖ"
    assert f"| $d_k$ | {' | '.join(table['rows'][0][1:])} |" in as_json["markdown"]


def test_what_is_not_there_is_named(paperread, primer, tmp_path):
    paperread("fetch", primer.id)
    for arguments, code, expected in (
        (["--section", "9.9"], 1, 'no section "9.9". Name one of these: 1, 2, 3'),
        (["--section", "ention"], 1, "Several sections fit"),
        (["--table", "7"], 1, 'no table "7". Name one of these: 1'),
        (["--csv"], 2, "Use it with --table NUMBER"),
        (["--table", "1", "--section", "1"], 2, "Name one of them"),
    ):
        done = paperread("text", *arguments, code=code)
        assert (done.out, expected in done.err) == ("", True), done.err
    paperread("add", str(write_pdf(tmp_path, "")), "--title", "A Scan")
    assert "It may be a scan" in paperread("text", code=1).err


def test_a_paper_without_files_says_how_to_get_them(paperread, primer):
    paperread("fetch", "--no-pdf", primer.id)
    assert f"paperread fetch {primer.id}" in paperread("text", code=1).err


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <!-- x --> &amp; <https://example.org>",
        "![a](https://example.org/a.png) [b](c) *d* _e_ `f` \\g ~~h~~",
        "# no heading",
        "1. no list",
        "> no quotation",
        "[a]: https://example.org",
        "---",
    ],
)
def test_the_papers_text_stays_text(text):
    markdown = to_markdown([Passage("paragraph", text + "\x1b", 0)], Outline(), Content())
    tokens = MarkdownIt().enable("strikethrough").parse(markdown)
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(child.type, child.content) for child in tokens[1].children] == [("text", text)]


def test_maths_makes_no_tag_where_it_is_not_typeset():
    passage = Passage("paragraph", "a<b>c", 0, spans=(Span("maths", 0, 5, "a<b>c"),))
    assert to_markdown([passage], Outline(), Content()) == "$a< b>c$\n"
