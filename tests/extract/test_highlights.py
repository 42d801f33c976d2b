"""The figure and the result that a survey should not miss, and the sentences that cite a work."""

import pytest

from paperread.extract.draft import BibItem, Caption, Draft, Heading, Paragraph
from paperread.model.citing import cited_works
from tests.extract.scenes import BOLD, Scene, Text, amid, assemble

TITLES = ("Introduction", "Preliminaries", "Method", "Experiments")
HEADINGS = [Heading(str(n + 1), title, 1, n + 1) for n, title in enumerate(TITLES)]
PROPOSAL = "We propose LidNet, a model that keeps the water inside of a bucket."
WORKS = (
    "Jacob Devlin, Ming-Wei Chang, and Kenton Lee. 2019. Deep lids. In Proc. of Buckets.",
    "Kevin Clark and Matt Gardner. 2018a. Simple holes. In Proc. of Buckets.",
    "Ann Lee and Jacob Devlin. 2019. Shallow lids. In Proc. of Buckets.",
)


def read(*texts, abstract=PROPOSAL, **parts):
    """Each text is (section, words)."""
    paragraphs = [Paragraph(abstract, [(0, 1)], None, "abstract")]
    paragraphs += [Paragraph(text, [(0, section + 1)], section) for section, text in texts]
    return assemble(Draft(HEADINGS, paragraphs, **parts))


@pytest.mark.parametrize(
    ("captions", "expected"),
    [
        (
            [(0, "Training error of plain nets."), (2, "A building block."), (2, "Architectures.")],
            1,
        ),
        ([(1, "The architecture of FM."), (2, "A hole."), (2, "The layers of LidNet.")], 2),
        ([(0, "An overview of our method."), (3, "The architecture that we compare with.")], 0),
        ([(2, "Accuracy as a function of depth."), (3, "A bucket.")], None),
    ],
)
def test_the_figure_that_the_method_rests_on(captions, expected):
    figures = [Caption("figure", str(n), text, s + 1, s) for n, (s, text) in enumerate(captions)]
    assert read(captions=figures).method_figure == expected


def test_the_main_result_is_the_papers_own_and_has_a_number():
    asides = [
        (0, "Earlier work improved the level by 12.5% over a plain bucket [1]."),
        (0, "We obtain an explicit form for the flow, stated in Lemma 3.1."),
        (3, "However, our model improves the level by only 0.5% without its lid."),
    ]
    result = "LidNet outperforms the best bucket by 3.9% on the garden benchmark."
    assert read(*asides).main_result is None
    assert read(*asides, (3, result)).main_result.text == result
    claim = "It achieves 28.4 litres, which is more than any other bucket holds."
    assert read((3, result), abstract=f"{PROPOSAL} {claim}").main_result.text == claim


def test_what_the_authors_noticed_beforehand_is_no_result():
    motive = "By our study in a garden, we found that people often fill buckets at meal-time."
    finding = "We found that a lid keeps far more of the water than a cloth does."
    outline = read((0, f"{motive} In this paper, we propose a lid for all such cases. {finding}"))
    assert [claim.quote.text for claim in outline.claims if claim.kind == "result"] == [finding]


@pytest.mark.parametrize(
    ("numbered", "citation", "expected"),
    [
        (True, "[2]", [1]),
        (True, "[1, 2-3]", [0, 1, 2]),
        (True, "[9]", []),
        (True, "[.1, .95]", []),
        (True, "[-1, +2]", []),
        (True, "Devlin et al., 2019", [0]),
        (True, "BLEU", []),
        (False, "Devlin et al., 2019", [0]),
        (False, "(devlin et al 2019)", [0]),
        (False, "Clark & Gardner (2018a)", [1]),
        (False, "Clark, 2018", [1]),
        (False, "Devlin et al., 2020", []),
        (False, "[1]", []),
    ],
)
def test_a_citation_finds_its_work_and_the_sentences(numbered, citation, expected):
    entries = [BibItem(str(n + 1) if numbered else "", text) for n, text in enumerate(WORKS)]
    cited = "[1-3]" if numbered else "(Devlin et al., 2019; Clark and Gardner, 2018a)"
    sentence = f"Lids are well understood {cited}."
    references = read((0, f"Water is wet. {sentence}"), entries=entries).references
    works = cited_works(citation, references)
    assert works == [references[index] for index in expected]
    assert all([quote.text for quote in work.cited_in] == [sentence] for work in works)


def test_entries_whose_labels_are_authors_and_years():
    labels = ("Boulanger-Lewandowski et al., 2013", "Rendle and Schmidt-Thieme, 2010")
    listed = [
        Text(f"[{label}] A. Author. On water.", 72, 280 + 14 * n) for n, label in enumerate(labels)
    ]
    page = amid(
        Text(f"As in [{labels[1]}].", 72, 208), Text("References", 72, 260, 12, BOLD), *listed
    )
    references = assemble(Scene(page[:-5]).draft).references
    assert [(r.label, r.title) for r in references] == [(label, "On water") for label in labels]
