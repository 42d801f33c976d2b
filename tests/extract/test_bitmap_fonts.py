"""Fonts without names: TeX's bitmaps are read by their shapes, and others are left alone."""

import pytest

from paperread.extract.annotated import highlights_of
from paperread.extract.outline import extract_whole
from paperread.extract.pdf.running_text import BULLET
from paperread.extract.transcript import read_transcript
from tests.extract.handmade import document, paragraph, stream, write_pdf
from tests.extract.typeset import source, typeset

# These maps have no outlines for TS1 and T1, whatever is installed.
SYMBOLS_ONLY = r"\pdfmapfile{cm.map}"
T1 = SYMBOLS_ONLY + r"\usepackage[T1]{fontenc}"
EVERYTHING = r"\pdfmapfile{}"

BODY = r"""
\section{Introduction}
FILLER FILLER

Signs: a\dag{} b\ddag{} \S 2 \P 3 20\textdegree C \copyright{} \$5 \texteuro 6 \pounds 7
3\texttimes 4 8\textdiv 2 \textpm 1 \textminus 9 Tin\texttrademark{} 5\textperthousand{}
2 k\textohm{} a\textrightarrow b \textbf{c\dag} \emph{d\ddag}.

The first office is ``flat'' --- see 1--2.
\begin{itemize}\item One
\begin{itemize}\item Two
\begin{itemize}\item Three
\begin{itemize}\item Four \item Five
\end{itemize}\end{itemize}\end{itemize}
\item Six\end{itemize}

FILLER FILLER
"""
SIGNS = "Signs: a† b‡ §2 ¶3 20°C © $5 €6 £7 3×4 8÷2 ±1 −9 Tin™ 5‰ 2 kΩ a→b c† d‡."
LIGATURES = "The first office is “flat” — see 1–2."


def page_of(folder, body, preamble):
    pdf, _ = typeset(folder, document(body, preamble + r"\pagestyle{empty}"))
    return pdf


@pytest.fixture(scope="module", params=[SYMBOLS_ONLY, T1], ids=["OT1", "T1"])
def paper(tex, tmp_path_factory, request):
    text = source(r"\documentclass{article}" + request.param, body=BODY)
    return typeset(tmp_path_factory.mktemp("bitmaps"), text)[0]


def test_signs_and_lists_of_four_levels(paper):
    passages = extract_whole(paper, None, None).content.in_section(0)
    assert [passage.text for passage in passages[2:4]] == [SIGNS, LIGATURES]
    assert [(p.marker, p.depth, p.text) for p in passages if p.kind == "item"] == [
        ("•", 0, "One"),
        ("–", 1, "Two"),
        ("∗", 2, "Three"),
        ("·", 3, "Four"),
        ("·", 3, "Five"),
        ("•", 0, "Six"),
    ]


def test_the_plain_text_has_them_too(paper):
    expected = f"{SIGNS} {LIGATURES} • One – Two ∗ Three · Four · Five • Six"
    assert expected in " ".join(read_transcript(paper).page_texts())


def test_the_same_codes_are_letters_in_t1(tex, tmp_path):
    words = "Ďurčo Ěva Ğül Ĺubo Ľuba Łódź Dvořák Kraśko Erdős Öl Größe cœur Ţară"
    pdf = page_of(tmp_path, rf"{words} \textbullet{{}} \emph{{Straße}}", T1)
    assert read_transcript(pdf).page_texts() == [f"{words} • Straße"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"\texteuro", "€"),
        (r"\textohm", "Ω"),
        (r"\textbf{\pounds 5}", "£5"),
        (r"\textbf{W} \textsf{W} \emph{O} \texttt{*} \textsl{=}", "W W O * ="),
        (r"\textbf{Ö} \textsf{ö}", "Ö ö"),
        (r"\rotatebox{90}{\texteuro}", "€"),
    ],
)
def test_a_font_that_draws_little(tex, tmp_path, body, expected):
    assert read_transcript(page_of(tmp_path, body, T1 + r"\usepackage{graphicx}")).page_texts() == [
        expected
    ]


def test_a_pound_alone_is_no_euro(tex, tmp_path):
    assert "€" not in read_transcript(page_of(tmp_path, r"\pounds", T1)).page_texts()[0]


def test_bitmaps_of_maths_get_no_signs_of_ts1(tex, tmp_path):
    pdf = page_of(tmp_path, r"$\pi = \sim$ \newpage $\xi$ \newpage $W$", EVERYTHING)
    assert [text.strip() for text in read_transcript(pdf).page_texts()] == ["� =�", "�", "W"]


def test_highlights_and_the_words_on_a_screen(tex, tmp_path):
    mark = r"\pdfannot width 5cm height 1cm depth 1cm {/Subtype /Highlight}"
    pdf = page_of(tmp_path, rf"\leavevmode{mark}only \texteuro 5\dag", SYMBOLS_ONLY)
    assert [highlight.quote for highlight in highlights_of(pdf)] == ["only €5†"]
    assert read_transcript(pdf).page_texts() == ["only €5†"]


@pytest.mark.parametrize(
    ("entry", "bottom", "top", "drawn", "expected"),
    [
        ("", 60, 440, r"\210", "•"),
        ("", 0, 700, r"\210", "�"),
        ("", 60, 440, r"\210 \210", "� �"),
        ("", 60, 440, r"\210A", "�A"),
        ("/BaseFont /DejaVuSans", 60, 440, r"\210", "�"),
        ("/ToUnicode 6 0 R", 60, 440, r"\210", "∞"),
    ],
    ids=["as TeX's", "another shape", "with spaces", "with letters", "named", "with Unicode"],
)
def test_type_3_fonts_of_other_programs(tmp_path, entry, bottom, top, drawn, expected):
    glyph = stream(f"500 0 60 {bottom} 440 {top} d1 60 {bottom} 380 {top - bottom} re f")
    font = (
        "<< /Type /Font /Subtype /Type3 /FontBBox [0 0 500 700] /FontMatrix [.001 0 0 .001 0 0]"
        f" /FirstChar 32 /LastChar 136 /Widths [{'500 ' * 105}]"
        " /Encoding << /Differences [32 /a32 65 /a65 136 /a136] >>"
        f" /CharProcs << /a32 5 0 R /a65 5 0 R /a136 5 0 R >> {entry} >>"
    )
    unicode = stream("1 beginbfchar <88> <221E> endbfchar")
    content = paragraph(1) + f"BT /F2 10 Tf 72 600 Td ({drawn}) Tj ET"
    fonts = "/Font << /F1 3 0 R /F2 4 0 R >>"
    pdf = write_pdf(tmp_path, content, extra=[font, glyph, unicode], resources=fonts)
    assert read_transcript(pdf).page_texts()[0].partition("again.")[2].strip() == expected


def test_a_row_of_dots_is_no_mark_of_a_list():
    assert BULLET.match("· Four") and not BULLET.match("· · · x")
