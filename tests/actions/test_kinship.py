from dataclasses import replace

from paperread.actions.kinship import are_related
from paperread.model.outline import Outline, Reference
from paperread.model.paper import Paper

CLICKS = Paper(
    "a",
    "Predicting clicks",
    authors=("Ada Example",),
    abstract="We propose a method for recommending adverts from sparse features.",
    categories=("cs.LG",),
)
OTHER = Paper(
    "b",
    "Forgetting in language models",
    authors=("Zed Other",),
    abstract="We propose a method against catastrophic forgetting during refinement.",
    categories=("cs.LG",),
)


def test_a_category_alone_is_no_tie():
    assert not are_related(CLICKS, Outline(), OTHER)


def test_a_citation_an_author_or_a_subject_is():
    cited = Outline(references=(Reference("1", "Z. Other. Forgetting in language models. 2020."),))
    assert are_related(CLICKS, cited, OTHER)
    assert are_related(CLICKS, Outline(), replace(OTHER, authors=CLICKS.authors))
    assert are_related(CLICKS, Outline(), replace(OTHER, abstract="Sparse features of adverts."))
