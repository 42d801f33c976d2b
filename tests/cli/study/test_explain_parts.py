"""`explain` knows a paper's figures, tables, sections, algorithms and equations by name."""

import gzip
from pathlib import Path

import pytest

from paperread.actions import open_store
from paperread.actions.study.understanding.cards import Cards
from paperread.actions.study.understanding.parts import PaperParts, PartName
from paperread.model.content import Content, Passage
from paperread.model.outline import Algorithm, Outline

SOURCE = r"""\documentclass{article}\begin{document}
\section{Buckets}They leak.\subsection{Holes}A hole lets water out.
\begin{equation}q = a h\end{equation}
\begin{figure}\caption{A bucket from above.}\end{figure}
\begin{figure}\caption{A bucket with a hole.}\end{figure}
\begin{table}\caption{Litres lost.}\begin{tabular}{ll}a & 1\\ b & 2\end{tabular}\end{table}
\appendix\section{Mops}A mop helps.
\end{document}"""


@pytest.fixture
def buckets(paperread, server):
    name = server.add("2101.00001", source=gzip.compress(SOURCE.encode())).id
    paperread("fetch", name)
    (paperread.folder(name) / "paper.pdf").unlink()


def test_each_form_gives_the_papers_own_words(paperread, library, buckets):
    for names, title, words in [
        (
            ["Figure 2", "Fig. 2", "fig2", "Figure 2b", "Fig. 2(b)"],
            "Figure 2",
            "A bucket with a hole.",
        ),
        (["Table 1", "tab. 1"], "Table 1", "Litres lost."),
        (["Section 1.1", "Sec. 1.1", "§1.1"], "Section 1.1", "A hole lets water out."),
        (["Appendix A", "Section A"], "Appendix A", "A mop helps."),
        (["(1)", "Equation 1", "Eq. (1)", "eqn 1"], "Equation 1", "q = ah"),
    ]:
        for name in names:
            (said,) = library.explain(name).explanations
            assert (said.term, said.origin, said.meaning) == (title, "paper", words), name
        assert f"{title}\n" in (out := paperread("explain", *names[0].split()).out) and words in out
    part = paperread("explain", "(1)", "--json").json["part"]
    assert (part["kind"], part["number"], part["latex"]) == ("equation", "1", "q = a h")


def test_a_part_that_is_not_there_is_not_taken_for_another(paperread, library, buckets):
    assert paperread("explain", "Figure 12", code=1).error == (
        "Error: No Figure 12 was found in the paper. Those that were found are: 1, 2."
    )
    for name in ("(2)", "Section 1.2", "Appendix 1", "Listing 1"):
        explained = library.explain(name)
        assert (explained.explanations, explained.part) == ([], None)
        assert explained.lack.startswith("No ")


@pytest.mark.parametrize(
    "term", ["figure", "table lookup", "Tabla", "SECT", "figs", "eqs", "apps", "(x)", "4", "[4]"]
)
def test_other_terms_name_no_part(term):
    assert PartName.read(term) is None


def test_a_look_up_gives_the_card_that_pointing_does(paperread, library, primer):
    paper = library.fetch(primer.id)[0].paper
    cards = Cards(open_store(), paper)
    spots = (spot for page in range(1, paper.pages + 1) for spot in cards.spots(page))
    pointed = [
        cards.card(spot.id) for spot in spots if spot.kind in ("figure", "table", "equation")
    ]
    assert {card.kind for card in pointed} == {"figure", "table", "equation"}
    assert [cards.look_up(card.title) for card in pointed] == pointed
    part = paperread("explain", "Figure 1", "--json").json["part"]
    assert part["text"] == cards.outline.figures[0].caption and part["page"]
    assert Path(part["image"]).is_file()
    assert cards.look_up("Figure 99").remark.startswith("No Figure 99 was found")


def test_an_algorithm_is_told_from_a_listing_with_its_number():
    boxes = (Algorithm("1", "A script.", 2, kind="listing"), Algorithm("1", "Bailing.", 3))
    printed = (Passage("algorithm", box.caption, box.page, target=n) for n, box in enumerate(boxes))
    parts = PaperParts(Outline(algorithms=boxes), Content(tuple(printed)), lambda *_: None)
    said = [parts.named(PartName.read(name)).explanation for name in ("Alg. 1", "Listing 1")]
    assert [(one.term, one.meaning, one.page) for one in said] == [
        ("Algorithm 1", "Bailing.", 3),
        ("Listing 1", "A script.", 2),
    ]
