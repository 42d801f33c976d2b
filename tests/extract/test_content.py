"""The whole text of a typeset paper, from its PDF with and without its source."""

import json
from pathlib import Path

import pypdfium2
import pytest

from paperread.actions.study.understanding.paper_markdown import to_markdown
from paperread.extract.latex.inline import InlineFormulas, inline_in
from paperread.extract.outline import extract_whole
from paperread.model.content import Content
from paperread.model.notation import END, SUP
from paperread.model.outline import Outline
from paperread.model.plain_data import rebuild
from paperread.model.tex import to_marked
from paperread.model.tex.tokens import tokenize
from tests.extract import whole
from tests.extract.typeset import source, typeset

TIMES = (
    ("", "", "Measured", "Measured", "Predicted", "Predicted"),
    ("Bucket", "Hole", "Time", "Loss", "Time", "Loss"),
    ("Tin", "small", "80.1 ± 0.3", "1.5", "78.0", "1.4"),
    ("Tin", "large [2]", "50.2", "", "49.0", "−2.5"),
    ("Oak", "=1+1", "none", "none", "10³", "✓"),
)


@pytest.fixture(scope="module")
def files(tex, tmp_path_factory):
    return typeset(tmp_path_factory.mktemp("whole"), source(whole.PREAMBLE, body=whole.BODY))


@pytest.fixture(scope="module")
def alone(files):
    return extract_whole(files[0], None, files[0].with_name("pictures"))


@pytest.fixture(scope="module")
def sourced(files):
    return extract_whole(*files, None)


@pytest.fixture(params=["alone", "sourced"])
def either(request):
    return request.getfixturevalue(request.param)


def printed_in(pdf, area):
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[area.page - 1]
        top, bottom = page.get_height() - area.top, page.get_height() - area.bottom
        return page.get_textpage().get_text_bounded(area.x0 + 1, bottom + 2, area.x1 - 1, top - 2)


def test_a_section_is_in_reading_order_with_its_footnotes_last(either):
    passages = either.content.in_section(0)
    assert [(p.kind, p.marker, p.depth, p.text[:14]) for p in passages] == [
        ("heading", "1", 0, "Introduction"),
        ("paragraph", "", 0, "A bucket with "),
        ("label", "", 0, "Preparation."),
        ("paragraph", "", 0, "Take these ste"),
        ("item", "1.", 0, "Fill the bucke"),
        ("item", "•", 1, "Use cold water"),
        ("item", "•", 1, "Stop at the br"),
        ("item", "2.", 0, "Wait until it "),
        ("footnote", "1", 0, "We ignore β² h"),
    ]
    assert either.outline.warnings == ()


def test_sections_may_be_called_algorithm_example_or_proof(alone):
    titles = [section.title for section in alone.outline.sections]
    assert titles[1:4] == ["Algorithm", "Example", "Proof"]


def test_inline_maths_is_the_latex_of_the_source(alone, sourced):
    assert sourced.content.in_section(0)[1].formulas == ("h_t", r"\sqrt{t}")
    assert [passage.formulas for passage in sourced.content.around(0, reach=1)] == [
        (r"\mathbf{x} \in \mathbb{R}^{n \times d}", "W^Q_i"),
        ("a",),
    ]


def test_inline_maths_is_read_from_the_page_without_a_source(alone):
    assert alone.content.in_section(0)[1].formulas == ("h_t", r"\sqrt{t}")
    assert [passage.formulas for passage in alone.content.around(0, reach=1)] == [
        (r"\mathbf{x} \in \mathbb{R}^{n\times d}", "W_i^Q"),
        ("a",),
    ]


def test_inline_maths_with_a_raised_prime_is_found():
    formulas = InlineFormulas(inline_in(tokenize("$x'$")))
    printed = f"Let {to_marked('x')}{SUP}′{END} be new."
    assert [(printed[end:], latex) for _, end, latex in formulas.find(printed)] == [
        (" be new.", "x'")
    ]


def test_each_span_has_the_box_in_which_it_is_printed(files, alone):
    passage = alone.content.in_section(0)[1]
    found = [
        (s.kind, s.name, s.target, "".join(printed_in(files[0], a) for a in s.areas))
        for s in passage.spans
    ]
    assert [(*rest, "".join(text.split())) for *rest, text in found] == [
        ("acronym", "ODE", None, "ODE"),
        ("maths", "h_t", None, "ht"),
        ("symbol", "h_t", None, "ht"),
        ("maths", r"\sqrt{t}", None, "√t"),
        ("symbol", "t", None, "t"),
        ("citation", "1", 0, "1"),
        ("footnote", "1", None, "1"),
        ("acronym", "ODE", None, "ODE"),
        ("section", "2", 1, "Section2"),
        ("table", "1", 0, "Table1"),
        ("citation", "1", 0, "1"),
        ("citation", "2", 1, "2"),
    ]
    assert [passage.text[s.start : s.end] for s in passage.spans[:2]] == ["ODE", "hₜ"]
    assert printed_in(files[0], passage.areas[0]).split()[-1].endswith("(here).")


def test_a_reference_knows_the_sentences_that_cite_it(alone):
    first, second = alone.outline.references
    assert [quote.text[:11] for quote in first.cited_in] == ["An ordinary", "The ODE is "]
    assert second.cited_in == first.cited_in[1:]


def test_algorithms_and_listings_have_lines_and_pictures(alone):
    algorithm, listing = alone.outline.algorithms
    assert (algorithm.caption, algorithm.section, algorithm.mentions) == ("drain a bucket", 1, 1)
    assert algorithm.lines[0].startswith("1: while h > 0 do")
    assert algorithm.lines[1:] == ("2:   h ← h − qₜ", "3: return t")
    assert (listing.kind, listing.lines) == ("listing", ("def fill(bucket):", "  bucket.level = 1"))
    assert all(Path(thing.image).is_file() for thing in (algorithm, listing))
    code = [passage.text for passage in alone.content.passages if passage.kind == "code"]
    assert code == ["for hole in holes:\n  drain(hole)"]


def test_cells_with_heads_spans_and_bold(files, either):
    table, cells = either.outline.tables[0], either.content.cells[0]
    assert (table.rows, table.header_rows) == (TIMES, 2)
    spanning = [(c.text, c.height, c.width) for c in cells if c.height * c.width > 1]
    assert spanning == [("Measured", 1, 2), ("Predicted", 1, 2), ("Tin", 2, 1), ("none", 1, 2)]
    assert [printed_in(files[0], cell.area).strip() for cell in cells if cell.bold] == ["50.2"]


def test_a_crowded_table_with_bars_and_a_cell_that_wraps(either):
    assert either.outline.tables[1].rows == (
        ("Name", "What it means", "10", "20"),
        ("lid_size", "the width of the lid across its middle", "11.25", "12.25"),
        ("rim", "its edge", "13.25", "14.25"),
    )


def test_text_between_rules_is_one_column(either):
    question = "How long does a bucket of tin take to empty?"
    assert either.outline.tables[3].rows == (("Question",), (question,))


def test_two_tables_under_one_caption_keep_only_their_picture(alone):
    table = alone.outline.tables[2]
    assert (table.rows, table.header_rows, alone.content.cells[2]) == (None, 0, ())
    assert Path(table.image).is_file()


def test_the_source_alone_gives_cells(files):
    table = extract_whole(None, files[1], None).outline.tables[0]
    assert (table.rows[:4], table.header_rows) == (TIMES[:4], 2)


def test_an_old_source_changes_no_number_and_no_formula(files, tmp_path):
    old = files[1].read_text(encoding="utf-8")
    for new, older in (("78.0", "99.9"), (r"\sqrt{2 g", r"\sqrt{3 g"), (r"\sqrt{t}", r"\sqrt{s}")):
        old = old.replace(new, older)
    (tmp_path / "old.tex").write_text(old, encoding="utf-8")
    outline, content = extract_whole(files[0], tmp_path / "old.tex", None)
    assert outline.tables[0].rows == TIMES
    first = outline.equations[0]
    assert (first.latex, first.latex_origin) == (r"q_{\mathrm{out}} = a\sqrt{2gh}", "page")
    assert content.in_section(0)[1].formulas == ("h_t", r"\sqrt{t}")


def test_as_markdown(sourced):
    outline, content = sourced
    markdown = to_markdown(content.passages, outline, content)
    for expected in (
        "<!-- page 1 -->\n\nOn Leaking Buckets",
        "## Abstract\n\nWe propose",
        r"gives the level $h_t$ after $\sqrt{t}$ minutes [1].",
        r"It costs \$5 for a",
        r"a [link]\(here).",
        "**Preparation.** Take these steps.\n\n1. Fill the bucket.\n\n    - Use cold water.",
        r"> Footnote 1: We ignore $\beta^2$ here.",
        "$$\nq_{\\mathrm{out}} = a \\sqrt{2 g h} \\tag{1}\n$$\n\nwhere $a$ is",
        "| Bucket | Hole | Measured Time | Measured Loss | Predicted Time | Predicted Loss |",
        "| Tin | large [2] | **50.2** |  | 49.0 | −2.5 |",
        "### 2.1 Example",
        "- [2] Lin Soda.",
    ):
        assert expected in markdown


def test_both_parts_come_back_whole_from_json(sourced):
    for kind, value in zip((Outline, Content), sourced, strict=True):
        assert rebuild(kind, json.loads(json.dumps(value, default=vars))) == value
    assert rebuild(Content, {"passages": [{"kind": "item"}]}) is None
