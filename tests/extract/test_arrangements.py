"""Arrangements that are easily misread."""

import pytest
from PIL import Image

from paperread.extract.outline import extract
from paperread.maths import walk_of
from tests.extract.typeset import source, typeset


@pytest.fixture
def read(tex, tmp_path):
    def run(body, head=r"\documentclass{article}", with_source=False):
        pdf, tex_file = typeset(tmp_path, source(head, "", r"\section{Introduction}FILLER " + body))
        return extract(pdf, tex_file if with_source else None, tmp_path / "pictures")

    return run


def points(item):
    with Image.open(item.image) as image:
        return pytest.approx(((image.width - 16) / 2, (image.height - 16) / 2), abs=2)


def test_floats_side_by_side_and_stacked(read):
    outline = read(r"""FILLER
        \begin{figure}[t]
        \begin{minipage}{.48\textwidth}\centering\rule{50pt}{40pt}\caption{Left.}\end{minipage}
        \begin{minipage}{.48\textwidth}\centering\rule{90pt}{40pt}\caption{Right.}\end{minipage}
        \end{figure}
        \begin{figure}[t]\centering\rule{200pt}{30pt}\caption{Below.}\end{figure}""")
    assert [figure.caption for figure in outline.figures] == ["Left.", "Right.", "Below."]
    assert [points(figure) for figure in outline.figures] == [(50, 40), (90, 40), (200, 30)]


def test_a_drawing_far_above_its_label_is_part_of_the_figure(read):
    outline = read(r"""FILLER
        \begin{figure}[p]\centering\rule{80pt}{30pt}\\[220pt]{\Huge Sheet}\caption{Far.}
        \end{figure}""")
    with Image.open(outline.figures[0].image) as image:
        assert image.height > 2 * 250


def test_a_float_in_the_text_leaves_the_display_above_it(read):
    outline = read(r"""\begin{equation} x = y + 1 \end{equation} where $y$ is the input.
        \begin{figure}[h]\centering\rule{80pt}{30pt}\caption{Here.}\end{figure}

        FILLER""")
    assert [equation.number for equation in outline.equations] == ["1"]
    assert points(outline.figures[0]) == (80, 30)


def test_cases_that_are_mostly_words_are_one_equation(read):
    cases = r"1, & \text{if at least one drop has left the bucket today} \\ 0, & \text{otherwise}"
    body = rf"\begin{{equation}} v = \begin{{cases}} {cases} \end{{cases}} \end{{equation}} FILLER"
    (equation,) = read(body, with_source=True).equations
    assert "at least one drop" in equation.text
    assert equation.latex.startswith(r"v = \begin{cases}")


def test_a_number_between_two_rows_is_for_both(read):
    outline = read(r"""\begin{equation}\begin{split} a &= b \\ c &= d \end{split}\end{equation}
        \begin{equation} e = f \end{equation} FILLER""")
    assert [equation.text for equation in outline.equations] == ["a = b\nc = d", "e = f"]


def test_text_that_is_pulled_up_to_a_short_caption_is_no_part_of_it(read):
    outline = read(r"""\begin{figure}[h]\centering\rule{80pt}{30pt}\caption{Level.}\vspace{-10pt}
        \end{figure}\par FILLER""")
    assert outline.figures[0].caption == "Level."


def test_a_line_that_begins_with_a_mention_is_no_caption(read):
    outline = read(r"""FILLER as can be seen in\linebreak Figure 3. The rest follows. FILLER

        Table 2 shows nothing. FILLER""")
    assert outline.figures == outline.tables == ()


def test_the_table_of_contents_holds_no_headings(read):
    outline = read(r"\tableofcontents\newpage\section{Method}FILLER\subsection{Detail}FILLER")
    assert [(s.number, s.page) for s in outline.sections] == [("1", 1), ("2", 2), ("2.1", 2)]


def test_a_sentence_runs_on_past_a_footnote_and_a_page_number(read):
    outline = read(r"""The level\footnote{A remark.} that is shown in\pagebreak\linebreak
        Figure~1 falls slowly. FILLER
        \begin{figure}[b]\centering\rule{80pt}{30pt}\caption{Level.}\end{figure}""")
    assert outline.figures[0].mention.text == "The level that is shown in Figure 1 falls slowly."


def test_numbers_come_from_the_page_and_not_from_counting(read):
    outline = read(
        r"""\numberwithin{equation}{section}\setcounter{equation}{6}
        \begin{subequations}\begin{align} u &= v + w \\ p &= q r \end{align}\end{subequations}
        FILLER \begin{equation} s = t^2 \tag{S1}\end{equation} FILLER""",
        with_source=True,
    )
    assert [(e.number, e.latex) for e in outline.equations] == [
        ("1.7a", "u = v + w"),
        ("1.7b", "p = q r"),
        ("S1", "s = t^2"),
    ]


def test_what_katex_cannot_render_is_a_picture_that_runs(read):
    body = r"""\begin{equation} y = \begin{bmatrix*}[r] 1 & -2 \\ 3 & 4 \end{bmatrix*} x
        \end{equation} FILLER \begin{equation}
        z = \begin{cases*} w & if $w > 0$ \\ 0 & otherwise \end{cases*} \end{equation} FILLER"""
    outline = read(body, r"\documentclass{article}\usepackage{mathtools}", with_source=True)
    assert [bool(equation.image) for equation in outline.equations] == [True, False]
    assert walk_of(outline, 0, {"x": [1, 1]}).value == [-1, 7]
    assert walk_of(outline, 1, {"w": -3}).value == 0


def test_a_sources_formula_with_an_unknown_command_is_not_used(read):
    body = r"\begin{equation} x + y = \vbox{\hbox{z}} \end{equation} FILLER"
    (equation,) = read(body, with_source=True).equations
    assert "vbox" not in (equation.latex or "")
    assert equation.image.endswith("equation-1.png")


def test_replacement_text_does_not_hide_a_display(read):
    outline = read(r"""\begin{equation}
        \pdfliteral page{/Span<</ActualText(\string\\alpha \string\\sum  x)>>BDC}
        x = y + 2\pdfliteral page{EMC}\end{equation} FILLER""")
    assert [equation.text for equation in outline.equations] == ["x = y + 2"]


def test_proofs_are_named_after_their_statements(read):
    outline = read(
        r"""\begin{lemma}Water is wet.\end{lemma}\begin{proof}FILLER\end{proof}
        \begin{proof}[Proof of Theorem 3]FILLER\end{proof}""",
        r"\documentclass{article}\usepackage{amsthm}\newtheorem{lemma}{Lemma}",
    )
    assert [proof.title for proof in outline.proofs] == ["Proof of Lemma 1", "Proof of Theorem 3"]


def test_citations_by_author_and_year(read):
    outline = read(
        r"""We follow \citet{a} and others \citep{a,b}. FILLER
        \begin{thebibliography}{}
        \bibitem[Abel et~al.(2019a)]{a} Ann Abel, Bo Berg, and Cy Cole. 2019a. Wet things.
        In Proceedings of a Meeting with a Very Long Name, pages 1--10.
        \bibitem[Dahl and Ek(2020)]{b} Dahl, D. and Ek, E. Dry things. Journal of Weather, 2020.
        \end{thebibliography}""",
        r"\documentclass{article}\usepackage[round]{natbib}",
    )
    assert [(r.label, r.title, r.citations) for r in outline.references] == [
        ("Abel et al., 2019a", "Wet things", 2),
        ("Dahl and Ek, 2020", "Dry things", 1),
    ]


def test_a_row_named_figure_is_no_caption(read):
    outline = read(r"""FILLER \begin{table}[t]\caption{Scores.}\centering\small
        \begin{tabular}{l@{\qquad}r@{\qquad}r}Text & 1.5 & 2.5\\Figure & 9.1 & 8.2\\
        Table & 97.3 & 5.6\end{tabular}\end{table}""")
    assert [float_.number for float_ in (*outline.figures, *outline.tables)] == ["1"]


def test_a_caption_in_small_capitals_with_maths(read):
    small = r"{\fontsize{8}{12}\selectfont %s}\\"
    lines = (
        r"\noindent TABLE I\\",
        small % "THE LEVEL OF THE WATER",
        r"IN TWO BUCKETS WITH\\",
        small % r"THE LEAK $\theta$ THAT WE MADE",
    )
    outline = read(
        r"FILLER \begin{table}[t]\centering "
        + "".join(lines)
        + r"[6pt]\begin{tabular}{ll}\hline a & 1\\b & 2\\\hline\end{tabular}\end{table}"
    )
    assert outline.tables[0].caption.endswith("THE LEAK θ THAT WE MADE")


def test_a_running_head_of_two_lines_is_in_no_figure(read):
    figure = r"\begin{figure}[t]\centering\rule{80pt}{30pt}\caption{Top.}\end{figure}"
    outline = read(
        rf"\newpage {figure} FILLER\newpage FILLER",
        r"""\documentclass{article}\headsep=9pt\makeatletter
        \def\@oddhead{\parbox[b]{\textwidth}{A Title So Long That\\It Wraps\hfill\thepage}}""",
    )
    assert points(outline.figures[0]) == (80, 30)


def test_a_long_appendix_with_wider_margins(read):
    sheet = r"FILLER FILLER FILLER\par " * 60
    outline = read(
        (r"FILLER FILLER\par " * 9 + r"\section{More}") * 6
        + r"FILLER\newgeometry{margin=2cm}"
        + sheet * 2,
        r"\documentclass{article}\usepackage[pass]{geometry}",
    )
    assert [section.number for section in outline.sections] == list("1234567")


def test_numbered_references_in_another_font_are_no_sections(tex, tmp_path):
    entries = "".join(
        rf"\par\bigskip\noindent\textbf{{{n}. Torri E, Elli C. On buckets, part {n}}}"
        for n in range(1, 9)
    )
    body = rf"""\section*{{Introduction}}FILLER\section*{{Results}}FILLER\newpage
        \section*{{References}}{entries}"""
    pdf, _ = typeset(tmp_path, source(front="", body=body))
    titles = [section.title for section in extract(pdf, None, None).sections]
    assert titles == ["Introduction", "Results", "References"]
