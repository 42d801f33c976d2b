"""What is mended, and what is not believed: odd fonts, and sources that are out of date."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.actions.study.understanding.paper_markdown import to_markdown
from paperread.extract.agreement import disagreement
from paperread.extract.outline import extract
from paperread.extract.passages import build_content
from paperread.extract.pdf.fonts import characters, font_named
from paperread.extract.pdf.glyphs import Mender
from paperread.extract.tables.structure import structure_of
from paperread.model.tex import to_marked
from tests.extract.handmade import document, write_archive
from tests.extract.scenes import BOLD, Scene, Text, amid, assemble, centred, rule
from tests.extract.typeset import source, typeset

HEADING = Text("1 Introduction", 72, 230, 12, BOLD)


def test_unnamed_ligatures_are_learnt_from_common_words():
    mender = Mender("\x8ce idea is o\x89en be\x8aer, a\x89er all. \ue049is is it")
    assert mender.mend("\x8corough shi\x89ing of le\x8aers") == "Thorough shifting of letters"
    assert mender.mend("\ue049ree") == "Three"
    assert characters(mender.mend("a \x91 bu\x91et"), font_named("CMR10")) == "a � bu�et"


def test_a_code_that_several_glyphs_share_is_mended_only_by_its_own_word():
    text = "tra\0c, o\0ine, ba\0ed and \0"
    assert (
        characters(Mender(text).mend(text), font_named("CMR9")) == "traffic, offline, ba�ed and �"
    )
    pieces = [
        Text("live tra", 72, 250),
        Text("\0", 112, 250),
        Text("c is slow at times.", 117, 250),
    ]
    assert "live traffic is slow at times." in Scene(amid(HEADING, *pieces)).texts


@pytest.mark.parametrize(("font", "code"), [("CMR10", "\x91"), ("CMR10", "\x01"), ("CMMI10", "\0")])
def test_a_letter_that_cannot_be_known_is_quoted_as_unknown(font, code):
    words = Text("We propose a bucket with a hole of size", 72, 250)
    rest = Text("that holds its water for long.", 282, 250)
    outline = assemble(Scene(amid(HEADING, words, Text(code, 272, 250, font=font), rest)).draft)
    assert [claim.quote.text for claim in outline.claims] == [f"{words.text} � {rest.text}"]


def test_text_whose_c_is_a_carriage_return_is_shown_but_never_quoted():
    line = "We propose a s\rheme for the \row in ea\rh bu\rket whi\rh \rannot \rra\rk on\re."
    body = [Text(line, 72, 250 + 12 * n, x1=472) for n in range(30)]
    heading = HEADING._replace(text="1 Introdu\rtion")
    draft = Scene([heading, *body, centred("Figure 1: A bu\rket.", 700)]).draft
    outline = assemble(draft)
    assert (outline.sections[0].title, outline.sections[0].opening) == ("Introduction", None)
    assert (outline.claims, outline.figures[0].caption) == ((), "")
    assert outline.sections[0].words > 300
    assert "not quoted" in outline.warnings[0]
    content = build_content(draft, outline, None)
    markdown = to_markdown(content.passages, outline, content)
    assert "Read it in the PDF.)*\n\nWe propose a scheme for the flow in each bucket" in markdown


@pytest.mark.parametrize(
    ("written", "printed", "agree"),
    [
        ("(x + y)^2 - w", "(x - y)^2 + w", False),
        ("2 x", "3 x", False),
        (r"a \le b", r"a \ge b", False),
        ("L = x", r"L = x + \lambda w", False),
        (r"L = x + \lambda w", "L = x", False),
        ("x^a_b", "x_b^a", True),
        (r"a = b \\ = c + d", "a = b", True),
        ("a = b", r"a = b \\ c = d", True),
        (r"\mathbb{E} x + y", "x + y", True),
        ("a b x + y", "x + y", False),
    ],
)
def test_a_formula_agrees_with_the_page_or_is_dropped(written, printed, agree):
    assert (disagreement(to_marked(written), to_marked(printed)) is None) == agree


def test_the_document_that_was_printed_is_chosen_over_a_longer_old_draft(tex, tmp_path):
    body = r"\section{Introduction}FILLER The loss is \begin{equation}L = (x %s y)^2\end{equation}"
    pdf, printed = typeset(tmp_path, source(front="", body=body % "-"))
    files = {"main.tex": printed.read_bytes(), "old.tex": document(body % "+" + " more" * 500)}
    outline = extract(pdf, write_archive(tmp_path, files), None)
    assert ([e.latex for e in outline.equations], outline.warnings) == (["L = (x - y)^2"], ())


@pytest.mark.parametrize(
    ("abstract", "figure", "table", "references"),
    [
        ("Zusammenfassung", "Abbildung", "Tabelle", "Literatur"),
        ("Résumé", "Figure", "Tableau", "Références"),
        ("Resumen", "Figura", "Cuadro", "Referencias"),
        ("Sommario", "Figura", "Tabella", "Riferimenti bibliografici"),
        ("Resumo", "Figura", "Tabela", "Referências"),
        ("Samenvatting", "Figuur", "Tabel", "Referenties"),
    ],
)
def test_labels_in_other_languages(abstract, figure, table, references):
    page = [
        centred(abstract, 50, font=BOLD),
        Text("Water.", 90, 70),
        *amid(HEADING, Text(f"Aqua in {figure} 1 et {table} 1.", 72, 250))[9:-5],
        centred(f"{figure} 1: Aqua.", 300),
        centred(f"{table} 1: Aqua.", 350),
        Text(references, 72, 400, 12, BOLD),
        Text("[1] A. Author. On the flow of water. Garden Press, 1999.", 72, 420, x1=472),
    ]
    outline = assemble(Scene(page, amid()).draft)
    assert (outline.abstract, outline.sections[-1].role) == ("Water.", "references")
    assert [thing.mentions for thing in outline.figures + outline.tables] == [1, 1]
    assert len(outline.references) == 1


CELLS = st.builds(
    Text,
    st.sampled_from(["1.5", "12", "jug", "a small one,", "±", "(0.1)", "[3]", "(a) Tin lids"]),
    st.sampled_from([100, 130, 150, 180, 230, 260, 310]),
    st.integers(0, 14).map(lambda step: 250 + 3 * step),
    st.sampled_from([7, 10, 10]),
)
RULES = st.builds(rule, st.sampled_from([100, 180]), st.integers(240, 300), st.just(340))


@given(st.lists(CELLS | CELLS | RULES, max_size=24))
def test_any_table_is_a_rectangle_or_nothing(things):
    pages = Scene(amid(centred("Table 1: Leaks.", 230), *things)).draft.captions[0].printed
    if grids := [grid for page in pages for grid in page.arrange()]:
        grid = structure_of(grids)
        assert len({len(row) for row in grid.rows}) == 1
        assert 0 <= grid.header_rows < len(grid.rows)
        assert all(cell.text and cell.area.page == 1 for cell in grid.cells)
