"""What publishers, stamping tools and word processors do to a PDF."""

import pytest
from PIL import Image

from paperread.extract.front import read_front
from paperread.extract.outline import extract
from paperread.extract.pdf.fonts import font_named
from tests.extract.handmade import LINE, paragraph, stream, text_at, write_pdf

FORM = "/Subtype /Form /BBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >>"
OPENING = text_at("1 Introduction", y=520, size=14) + paragraph(y=500)
STAMP = "".join(
    text_at(words, y=60 - 10 * index, size=8)
    for index, words in enumerate(["Proceedings of a Meeting", "pages 84-91", "A Publisher", "84"])
)


def with_form(folder, outside, inside):
    options = {"extra": [stream(inside, FORM)], "resources": "/XObject << /X 4 0 R >>"}
    return write_pdf(folder, f"/X Do {outside}", **options)


def title_page(*lines, abstract="Buckets with a hole are easy to find and hard to carry."):
    """Each line is its text, x, y and size."""
    head = "".join(text_at(*line) for line in lines)
    return head + text_at("Abstract", y=600, size=12) + text_at(abstract, y=580) + OPENING


@pytest.mark.parametrize("stamp", ["", STAMP])
def test_a_page_wrapped_in_a_form(tmp_path, stamp):
    assert extract(with_form(tmp_path, stamp, OPENING), None, None).sections[0].opening.text == LINE


def test_a_figure_that_shows_a_page_is_not_read(tmp_path):
    outline = extract(with_form(tmp_path, text_at("Figure 1: A page.", y=420), OPENING), None, None)
    assert [figure.caption for figure in outline.figures] == ["A page."]
    assert outline.sections == ()


def test_a_picture_that_is_drawn_before_all_the_text(tmp_path):
    page = "100 320 120 90 re f\n" + OPENING + text_at("Figure 1: A block.", y=300)
    (figure,) = extract(write_pdf(tmp_path, page), None, tmp_path / "pictures").figures
    with Image.open(figure.image) as image:
        assert image.size == pytest.approx((2 * 120 + 16, 2 * 90 + 16), abs=4)


def test_words_that_are_drawn_letter_by_letter(tmp_path):
    letters = " ".join(f"({letter}) Tj" for letter in "On Leaking Buckets")
    page = f"BT /F1 20 Tf 72 720 Td {letters} ET\n" + title_page()
    assert read_front(write_pdf(tmp_path, page)).title == "On Leaking Buckets"


def test_an_abstract_that_begins_with_the_words_of_the_title(tmp_path):
    page = title_page(
        ("A Law for", 72, 720, 20),
        ("Leaking Buckets in Small Gardens", 72, 696, 20),
        ("Ada Example", 72, 660, 12),
        abstract="Leaking buckets in small gardens are easy to find and hard to carry.",
    )
    front = read_front(write_pdf(tmp_path, page))
    assert front.title == "A Law for Leaking Buckets in Small Gardens"
    assert front.authors == ("Ada Example",)


def test_a_journals_name_and_a_note_in_the_margin_are_no_part_of_the_title(tmp_path):
    page = title_page(
        ("Garden Letters 12 2017", 240, 770, 7),
        ("Garden Letters", 240, 745, 18),
        ("A Law for", 240, 690, 18),
        ("Open access", 72, 680, 9),
        ("Leaking Buckets", 240, 668, 18),
    )
    assert read_front(write_pdf(tmp_path, page)).title == "A Law for Leaking Buckets"


def test_a_first_page_with_little_but_the_arxiv_stamp(tmp_path):
    stamp = "BT /F1 20 Tf 0 1 -1 0 30 230 Tm (arXiv:2101.00001v2 [cs.LG] 4 Jan 2021) Tj ET\n"
    second = title_page(("On Leaking Buckets", 72, 720, 20))
    front = read_front(write_pdf(tmp_path, stamp + text_at("1", y=40), second))
    assert (front.arxiv_id, front.version, front.title) == ("2101.00001", 2, "On Leaking Buckets")


@pytest.mark.parametrize(
    ("name", "bold", "italic"),
    [
        ("t1-gul-bold", True, False),
        ("t1-gul-regular-italic", False, True),
        ("NimbusRomNo9L-MediItal", True, True),
        ("TrumpMediaeval-Roman", False, False),
    ],
)
def test_the_names_of_fonts(name, bold, italic):
    assert (font_named(name).bold, font_named(name).italic) == (bold, italic)
