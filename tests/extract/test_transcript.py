"""The one text of a PDF, which searches, quotations and a viewer's highlights all use."""

import pypdfium2
import pytest
from pypdfium2 import raw

from paperread.actions.study.understanding.word_search import WordSearch
from paperread.extract import limits
from paperread.extract.annotated import highlights_of
from paperread.extract.outline import extract_whole
from paperread.extract.transcript import read_transcript
from paperread.model.highlight import Highlight
from paperread.model.text import one_line
from tests.extract.scenes import BOLD, Scene, Text, prose, rule
from tests.support.annotating import annotate
from tests.support.columns import ACROSS_COLUMNS, ACROSS_PAGES, HYPHENS, two_columns
from tests.support.server import tiny_pdf


@pytest.fixture(scope="module")
def pdf(tex, tmp_path_factory):
    return two_columns(tmp_path_factory.mktemp("columns"))


@pytest.fixture(scope="module")
def search(pdf):
    return WordSearch(read_transcript(pdf))


def found(search, typed):
    return [search.transcript.text_of(words) for words in search.find(typed)]


def marked(pdf, tmp_path, *marks):
    """Each mark is a page, and then what `annotate` takes."""
    document = pypdfium2.PdfDocument(pdf)
    for number, *given, options in marks:
        annotate(document[number - 1], *given, **options)
    document.save(tmp_path / "marked.pdf")
    return highlights_of(tmp_path / "marked.pdf")


@pytest.mark.parametrize("sentence", [ACROSS_COLUMNS, ACROSS_PAGES, HYPHENS])
def test_a_sentence_is_whole_whatever_breaks_it(search, sentence):
    (words,) = search.find(sentence[10:30])
    assert search.transcript.text_of(search.sentence_around(words)) == sentence


def test_the_paper_does_break_them(search):
    columns, pages = (search.find(text)[0] for text in (ACROSS_COLUMNS, ACROSS_PAGES))
    first, *_, last = search.transcript.areas_of(columns)
    assert first.page == last.page and first.x1 < last.x0
    assert [area.page for area in search.transcript.words[pages[-5]].areas] == [1, 2]


def test_every_passage_of_text_stands_in_it(pdf, search):
    whole = search.transcript.text_of(range(len(search.transcript.words)))
    passages = extract_whole(pdf, None, None).content.passages
    assert len(passages) > 30
    assert [passage.text for passage in passages if one_line(passage.text) not in whole] == []


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("OVERFITTING", ["overfitting"]),
        ("fully-convolutional", ["fully convolutional"]),
        ("english to german", ["English-to-German"] * 2),
        ("3x3", ["3 × 3"]),
        ('"plain"', ["“plain”"]),
        ("by 1/√d_k", ["by 1/√dₖ"]),
        ("litres lost", ["litres lost"]),
        ("jose muller", ["José Müller"]),
        ("walnuttree", []),
        ("gar dener", []),
        ("gutters. Another", []),
        (" ", []),
        ("(.*", []),
    ],
)
def test_words_are_found_as_people_type_them(search, typed, expected):
    assert found(search, typed) == expected


def test_a_selection_stays_in_the_stream_where_it_began(search):
    (text,), (note,) = search.find("So the study ends"), search.find("about gutters")
    between, text_of = search.transcript.between, search.transcript.text_of
    assert text_of(between(text[0], note[0])) == "So the study ends."
    assert text_of(between(note[0], text[0])) == "¹ A footnote about"


@pytest.mark.parametrize("quote", ["Englishto-German manual", "english-to-german  manual"])
def test_a_quotation_is_located_by_its_letters(search, quote):
    words = search.locate(Highlight(1, quote))
    assert search.transcript.text_of(words) == "English-to-German manual"
    assert search.locate(Highlight(2, quote)) == []


def test_a_quotation_holds_no_formula_that_may_be_misread(search):
    (first,), (last,) = search.find("The outflow is"), search.find("it is clean")
    quote = search.transcript.quotation_of(range(first.start, last.stop))
    assert quote == (
        "The outflow is q = a√(2gh) (1) where a is the area of the hole. "
        "The valve obeys [formula] whenever it is clean"
    )
    words = search.locate(Highlight(search.transcript.words[first.start].page, quote))
    assert (words[0], words[-1]) == (first[0], last[-1])
    alone = search.locate(Highlight(search.transcript.words[last[0]].page, "[formula]", start=0))
    assert "f(s)" in search.transcript.text_of(alone)


def test_a_viewers_highlights_come_in_the_order_of_reading(pdf, tmp_path):
    highlights = marked(
        pdf,
        tmp_path,
        (1, raw.FPDF_ANNOT_UNDERLINE, "The gardener returns", {}),
        (1, raw.FPDF_ANNOT_STRIKEOUT, "walnut tree", {}),
        (
            1,
            raw.FPDF_ANNOT_HIGHLIGHT,
            "in a leaking bucket. We show",
            {"backwards": 1},
        ),
    )
    assert [(one.quote, one.is_struck) for one in highlights] == [
        ("in a leaking bucket. We show", False),
        ("walnut tree", True),
        ("The gardener returns", False),
    ]


def test_a_viewers_selection_over_a_column_leaves_out_what_lies_between(pdf, tmp_path):
    text = pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()
    swept = text[text.index("nobody ever") : text.index("there it goes") + len("there")]
    assert "gutters" in swept and "seen from the side" in swept
    (highlight,) = marked(pdf, tmp_path, (1, raw.FPDF_ANNOT_HIGHLIGHT, swept, {}))
    assert highlight.quote == "nobody ever looks, and there"


def test_a_selection_that_begins_inside_a_caption_keeps_that_part(pdf, tmp_path):
    text = pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()
    swept = text[text.index("seen from the side") : text.index("there it goes") + len("there")]
    highlights = marked(pdf, tmp_path, (1, raw.FPDF_ANNOT_HIGHLIGHT, swept, "  a\r  b", {}))
    assert {(one.quote, one.comment) for one in highlights} == {
        ("seen from the side.", "  a\n  b"),
        ("and there", ""),
    }


def test_only_markup_that_can_be_seen_is_the_readers(pdf, tmp_path):
    rich = '<?xml version="1.0"?><body><p>a &lt; <b>b</b></p><p>second&#13;third</p></body>'
    highlights = marked(
        pdf,
        tmp_path,
        (1, raw.FPDF_ANNOT_LINK, "", "A link's text", {}),
        (1, raw.FPDF_ANNOT_FILEATTACHMENT, "", "Media File (video/mp4)", {}),
        (1, raw.FPDF_ANNOT_TEXT, "", "Hidden", {"flags": raw.FPDF_ANNOT_FLAG_HIDDEN}),
        (1, raw.FPDF_ANNOT_HIGHLIGHT, "walnut", "", {"flags": raw.FPDF_ANNOT_FLAG_NOVIEW}),
        (1, raw.FPDF_ANNOT_TEXT, "", rich, {"key": b"RC"}),
        (2, raw.FPDF_ANNOT_TEXT, "", "One line\r\rand another", {}),
    )
    assert [one.comment for one in highlights] == [
        "a < b\nsecond\nthird",
        "One line\n\nand another",
    ]


def test_a_pdf_longer_than_a_paper_is_read_in_parts(tmp_path):
    count = limits.PAGES + 2
    (tmp_path / "long.pdf").write_bytes(tiny_pdf(*(f"Leaf number n{n}x" for n in range(count))))
    texts = read_transcript(tmp_path / "long.pdf").page_texts()
    assert texts == [f"Leaf number n{n}x" for n in range(count)]


def test_a_running_foot_of_two_lines_and_a_large_head_are_no_text():
    pages = [
        [
            Text("GARDEN LETTERS", 72, 40, 12),
            *prose(100, 40),
            Text(f"{number} | Buckets | Vol 5", 72, 767, 6),
            Text("All rights reserved", 220, 776, 7),
        ]
        for number in range(1, 5)
    ]
    scene = Scene(*pages)
    assert {scene.kind(text) for text in ("GARDEN", "Vol 5", "All rights")} == {"furniture"}


@pytest.mark.parametrize(("rule_end", "kind"), [(170, "footnote"), (472, "prose")])
def test_notes_on_the_authors_may_be_as_large_as_the_text(rule_end, kind):
    notes = [rule(72, 590, rule_end), Text("∗Now at a garden centre near the old mill.", 72, 600)]
    heading = Text("1 Introduction", 72, 80, 12, BOLD)
    scene = Scene([heading, *prose(100, 30), *notes, *prose(620, 4)])
    assert scene.pages[0].lines[-1].kind == kind


def test_the_corpus(shared):
    clicks = read_transcript(shared / "more-papers/clicks.pdf")
    text = " ".join(clicks.page_texts())
    assert "live traffic" in text and "the belief uncertainty σ." in text
    dcn = WordSearch(read_transcript(shared / "more-papers/dcn.pdf"))
    assert found(dcn, "overfitting") == ["overfitting"]
    resnet = WordSearch(read_transcript(shared / "papers/1512.03385/paper.pdf"))
    assert all(found(resnet, typed) for typed in ("fully-convolutional", "3x3", '"plain"'))
