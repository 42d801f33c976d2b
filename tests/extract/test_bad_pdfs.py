import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.extract import limits
from paperread.extract.front import read_front
from paperread.extract.outline import extract
from paperread.extract.pdf.document import read_pages
from paperread.extract.pdf.lines import build_pages
from paperread.extract.pdf.titlepage import read_title_page
from paperread.extract.transcript import read_transcript
from paperread.resources import shipped_templates
from tests.extract.handmade import LINE, paragraph, stream, text_at, write_pdf
from tests.extract.scenes import assemble, edges

DEMO = shipped_templates() / "demo"


@pytest.mark.parametrize("content", [b"", b"<html>Not found</html>", b"%PDF-1.4\n" + b"\xff" * 99])
def test_a_file_that_is_no_pdf(tmp_path, content):
    path = tmp_path / "paper.pdf"
    path.write_bytes(content)
    outline = extract(path, None, tmp_path / "pictures")
    assert (outline.pages, outline.warnings) == (None, ("The PDF is damaged.",))
    assert read_front(path).problem == "The PDF is damaged."
    assert read_transcript(path).page_texts() == []


def test_missing_files(tmp_path):
    assert len(extract(tmp_path / "a.pdf", tmp_path / "b.tar.gz", None).warnings) == 2
    assert len(extract(None, None, None).warnings) == 1


def test_an_encrypted_pdf(tmp_path):
    lock = f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
    path = write_pdf(tmp_path, paragraph(), extra=[lock], trailer="/Encrypt 4 0 R /ID [<00><00>]")
    assert extract(path, None, None).warnings == ("The PDF is encrypted.",)


def test_a_scan_falls_back_on_the_source(tmp_path):
    path = write_pdf(tmp_path, "72 72 400 600 re f")
    outline = extract(path, DEMO / "paper.tex", tmp_path / "pictures")
    assert outline.pages == 1
    assert "may be a scan" in outline.warnings[0]
    assert (outline.sections[0].title, outline.sections[0].page) == ("Introduction", 0)
    assert "scan" in read_front(path).problem


def test_a_thousand_pages(tmp_path):
    path = write_pdf(tmp_path, *[paragraph(2)] * 1000)
    outline = extract(path, None, None)
    assert outline.pages == 1000
    assert outline.warnings == ("Only the first 200 of the PDF's 1000 pages were read.",)


def test_a_page_that_never_finishes_costs_only_that_page(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STEP_SECONDS", 3.0)
    # Each form draws the next twenty times, which makes 20 ** 9 in all.
    forms = [
        stream(
            "/X Do " * 20,
            f"/Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X {n} 0 R >> >>",
        )
        for n in range(5, 14)
    ]
    forms.append(stream("0 0 1 1 re f", "/Subtype /Form /BBox [0 0 9 9]"))
    good = text_at("1 Introduction", size=14) + paragraph()
    path = write_pdf(tmp_path, "/X Do", good, extra=forms, resources="/XObject << /X 4 0 R >>")
    outline = extract(path, None, None)
    assert outline.warnings == ("1 of the PDF's pages could not be read: 1.",)
    assert [(s.title, s.page) for s in outline.sections] == [("Introduction", 2)]


def test_the_sections_after_lost_pages_are_kept(tmp_path):
    left = [text_at(title, size=14) + paragraph() for title in ("5 Results", "6 Conclusion")]
    outline = extract(write_pdf(tmp_path, "", "", *left), None, None)
    assert [(s.number, s.page) for s in outline.sections] == [("5", 3), ("6", 4)]
    assert outline.warnings == ("Pages 1, 2 of the PDF are empty. It may be damaged.",)


def test_a_folder_that_cannot_be_written_costs_only_the_pictures(tmp_path):
    (tmp_path / "taken").write_bytes(b"")
    outline = extract(DEMO / "paper.pdf", None, tmp_path / "taken")
    assert outline.figures[0].caption
    assert outline.figures[0].image is None
    assert [warning[:28] for warning in outline.warnings] == ["Could not create the folder "]


def test_the_working_directory_is_not_imported_from(tmp_path, monkeypatch):
    (tmp_path / "pypdfium2.py").write_text("raise SystemExit", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert extract(DEMO / "paper.pdf", None, None).warnings == ()


@pytest.mark.parametrize("seed", range(6))
def test_damaged_bytes(tmp_path, seed):
    chance, data = random.Random(seed), bytearray((DEMO / "paper.pdf").read_bytes())
    for _ in range(5 * 2**seed):
        data[chance.randrange(len(data))] = chance.randrange(256)
    (tmp_path / "paper.pdf").write_bytes(data)
    outline = extract(tmp_path / "paper.pdf", DEMO / "paper.tex", tmp_path / "pictures")
    assert outline.sections
    assert not any("bug" in warning for warning in outline.warnings)


@pytest.mark.parametrize(
    ("stamp", "expected"),
    [
        ("arXiv:2101.00001v3 [cs.LG] 2 Feb 2022", ("2101.00001", 3, "cs.LG", 2021)),
        ("arXiv:hep-th/9711200v1 27 Nov 1997", ("hep-th/9711200", 1, "hep-th", 1997)),
        ("arXiv:math/0211159v1 [math.DG] 11 Nov 2002", ("math/0211159", 1, "math.DG", 2002)),
    ],
)
def test_only_the_stamp_in_the_margin_names_the_paper(tmp_path, stamp, expected):
    upright = text_at(stamp, y=300) + paragraph()
    assert read_front(write_pdf(tmp_path, upright)).arxiv_id is None
    margin = f"BT /F1 20 Tf 0 1 -1 0 32 200 Tm ({stamp}) Tj ET\n"
    front = read_front(write_pdf(tmp_path, margin + paragraph()))
    assert (front.arxiv_id, front.version, front.category, front.year) == expected


TEXTS = [
    *("1 Introduction", "A", "II. Results", "2.1 Detail", "Appendix A", "References", "Abstract"),
    *("Figure 1: A", "Table 1.", "TABLE I", "(1)", "(2a)", "[1] A. B, 1999.", "[2] C", "x", "="),
    *("√", "X", "´", "ˆ", "", " ", "□", "7", "²", "where x is the", "well\x02", LINE),
]
FONTS = ["CMR10", "CMBX12", "CMMI10", "CMSY10", "CMEX10", "Times-Italic", "#1"]
across = st.sampled_from([0.0, 72.0, 80.0, 90.0, 300.0, 520.0, 540.0])
down = st.integers(0, 40).map(lambda step: 100.0 + 6 * step)


@st.composite
def marks(draw):
    runs, boxes = [], []
    for order in range(draw(st.integers(1, 30))):
        (x0, x1), y = sorted((draw(across), draw(across))), draw(down)
        if draw(st.integers(0, 4)):
            text, size = draw(st.sampled_from(TEXTS)), draw(st.sampled_from([0, 1, 7, 10, 10, 14]))
            font, sides = draw(st.sampled_from(FONTS)), edges(text, x0, x1)
            runs.append((text, x0, x1, y, y - 7, y + 2, size, False, font, order, sides, b""))
        else:
            boxes.append((x0, y, x1, y + draw(st.sampled_from([0.0, 0.4, 60.0])), order))
    return 612.0, 792.0, 0, runs, boxes, [], [], None, []


@given(st.lists(marks(), min_size=1, max_size=3))
def test_any_marks_give_a_consistent_outline(found):
    pages = build_pages(dict(enumerate(found, start=1)))
    outline = assemble(read_pages(pages, [("Detail", 2, 1)]))
    for item in (*outline.figures, *outline.tables, *outline.equations):
        assert 1 <= item.page <= len(found)
        assert item.section is None or item.section < len(outline.sections)
    assert all(name.isprintable() for name in read_title_page(pages[0], pages, "").authors)
