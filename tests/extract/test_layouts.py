"""One paper, typeset in several ways, must always be read alike."""

import pytest
from PIL import Image

from paperread.extract.front import read_front
from paperread.extract.outline import extract
from paperread.extract.transcript import read_transcript
from tests.extract import typeset

ROMAN = r"""\documentclass[twocolumn]{article}
\renewcommand{\thesection}{\Roman{section}}\renewcommand{\thesubsection}{\Alph{subsection}}
\let\plainappendix\appendix
\renewcommand{\appendix}{\plainappendix\renewcommand{\thesection}{Appendix \Alph{section}:}}"""
LAYOUTS = {
    "article": (r"\documentclass{article}", typeset.FRONT),
    "bookmarks": (r"\documentclass[12pt,twoside]{article}\usepackage{hyperref}", typeset.FRONT),
    "two columns": (r"\documentclass[twocolumn]{article}\usepackage{lmodern}", typeset.FRONT),
    "flush left": (r"\documentclass[fleqn]{article}\pagestyle{headings}", typeset.FRONT),
    "ams": (r"\documentclass{amsart}", typeset.AMS_FRONT),
    "roman": (ROMAN, typeset.FRONT),
}
TITLES = [
    "Introduction",
    "The Model",
    "Outflow Through a Small Hole",
    "Energy",
    "Experiments",
    "Conclusion",
    "Proof of the Law",
    "References",
]


@pytest.fixture(scope="module", params=LAYOUTS)
def files(request, tex, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    return (*typeset.typeset(folder, typeset.source(*LAYOUTS[request.param])), request.param)


@pytest.fixture(scope="module")
def outline(files):
    return extract(files[0], None, files[0].parent / "pictures")


def test_sections(files, outline):
    numbers = "I II A B III IV A" if files[2] == "roman" else "1 2 2.1 2.2 3 4 A"
    assert [s.number for s in outline.sections] == [*numbers.split(), ""]
    assert [s.title for s in outline.sections] == TITLES
    assert [s.level for s in outline.sections] == [1, 1, 2, 2, 1, 1, 1, 1]
    assert [s.title for s in outline.sections if s.appendix] == ["Proof of the Law"]
    roles = "introduction body body body results conclusion proof references"
    assert [s.role for s in outline.sections] == roles.split()
    assert outline.sections[5].opening.text == "Buckets leak in a lawful way."
    assert outline.sections[5].words == 6 + len(typeset.FILLER.split())
    assert outline.warnings == ()


def test_floats(outline):
    (figure,), (table,) = outline.figures, outline.tables
    assert figure.caption == (
        "A bucket seen from the side. The hole is too small to be drawn, but it lies at the "
        "bottom, where the pressure is greatest."
    )
    assert figure.mention.text == "Figure 1 shows the bucket that we have in mind."
    assert (figure.mentions, figure.section) == (1, 2)
    assert (table.caption, table.section) == ("Time to empty, in seconds.", 4)


def test_a_crop_holds_the_float_and_nothing_else(outline):
    # The frame is 120 by 60 points, drawn at two pixels to the point within a margin of 8.
    assert outline.figures[0].image.endswith("figure-1.png")
    with Image.open(outline.figures[0].image) as image:
        assert image.size == pytest.approx((257, 137), abs=3)
    with Image.open(outline.tables[0].image) as image:
        assert 85 < image.height < 110


def test_equations_without_a_source(outline):
    first, second, third, fourth = outline.equations
    assert [e.number for e in outline.equations] == ["1", "2", "3", ""]
    assert first.text == "q_out = a√(2gh)"
    assert second.text == "E₁ = m/2 v²,"
    assert third.text.count("\n") == 1
    assert fourth.text == "E₁ + E₂ = αC"
    assert all(e.image and e.latex_origin == "page" for e in outline.equations)
    assert first.lead.text == "Following [1], the outflow is given by"
    assert first.mentions == 1


def test_symbols(outline):
    symbols = {symbol.latex: symbol for symbol in outline.equations[0].symbols}
    assert symbols["h"].definition.text == "Let h be the height of the water."
    assert symbols["a"].definition.text.startswith("where a is the area of the hole")
    assert [(v.value, v.number) for v in symbols["g"].values] == [("9.81", 9.81)]


def test_equations_with_a_source(files, tmp_path):
    equations = extract(files[0], files[1], tmp_path).equations
    assert [(e.number, e.latex) for e in equations] == [
        ("1", r"q_{\mathrm{out}} = a \sqrt{2 g h}"),
        ("2", r"E_1 = \frac{m}{2} v^2,"),
        (
            "3",
            r"\begin{aligned} E_2 &= m g h + \sum_{k=1}^n c_k \\ &\quad + \beta z. \end{aligned}",
        ),
        ("", r"E_1 + E_2 = \alpha C"),
    ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["figure-1.png", "table-1.png"]


def test_prose(outline):
    assert outline.abstract == typeset.ABSTRACT.replace("\\%", "%")
    assert [(a.short, a.long) for a in outline.acronyms] == [
        ("ODE", "ordinary differential equation")
    ]
    assert [(u.short, u.reference) for u in outline.unexplained] == [("LSODA", 1), ("CPU", None)]
    assert [(c.kind, c.quote.text[:10]) for c in outline.claims] == [
        ("contribution", "We propose"),
        ("result", "We show th"),
    ]
    assert [link.url for link in outline.code] == ["https://github.com/example/buckets"]
    assert [proof.title for proof in outline.proofs] == ["Proof of the Law"]


def test_references(outline):
    first, second = outline.references
    assert (first.label, first.title, first.year) == ("1", "On the motion of heavy water", 1999)
    assert (first.arxiv_id, second.doi) == ("2101.00001", "10.1234/jb.2004.7")
    assert (first.citations, first.sections) == (2, (0, 2))
    assert first.weight > second.weight > 0


def test_front(files):
    front = read_front(files[0])
    assert front.title.lower() == typeset.TITLE.lower()
    assert front.authors == typeset.AUTHORS
    assert (front.arxiv_id, front.problem) == (None, None)


def test_page_texts_have_whole_words(files, outline):
    pages = read_transcript(files[0]).page_texts()
    assert len(pages) == outline.pages
    assert "the first litre goes much faster than the last" in pages[0]
    assert all(page.isprintable() for page in pages)
