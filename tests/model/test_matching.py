import pytest

from paperread.model.matching import describes, titles_agree, titles_related
from paperread.model.paper import Paper
from paperread.model.venues import withdrawal
from paperread.model.works import same_work

LONG = "Observation of a New Widget in the Search for Gadgets"


@pytest.mark.parametrize(
    ("one", "other", "agree", "related"),
    [
        ("{B}ayesian Optimisation.", "Bayesian optimization", True, True),
        ("Sparse Widgets at Scale: A Study", "Sparse widgets at scale", True, True),
        (LONG, LONG.replace("Widget", "Widgets"), True, True),
        (f"{LONG} I", f"{LONG} II", False, True),
        (LONG, f"Erratum: {LONG}", False, True),
        ("Attention Is All You Need", "Attention Is Not All You Need", False, True),
        ("Deep Learning for Widgets", "Deep Residual Networks in Vision", False, False),
    ],
)
def test_titles(one, other, agree, related):
    assert (titles_agree(one, other), titles_related(one, other)) == (agree, related)


def test_authors_decide_between_equal_titles():
    ours = Paper("a", LONG, authors=("Jan Müller", "Ann van der Probe"))
    assert same_work(ours, Paper("b", LONG, authors=("Mueller, J.",)))
    assert not same_work(ours, Paper("b", LONG, authors=("Z. Other",)))
    assert describes(Paper("b", LONG, authors=("The WIDGET Collaboration",)), ours)
    assert not describes(ours, Paper("b", LONG))


@pytest.mark.parametrize(
    ("comment", "withdrawn"),
    [
        ("This paper has been withdrawn by the author due to an error", True),
        ("12 pages. Withdrawn", True),
        ("We have decided to withdraw this manuscript", True),
        ("arXiv admin note: This submission has been withdrawn", True),
        ("Supersedes the withdrawn paper arXiv:2101.00001", False),
        ("Section 3 has been withdrawn", False),
        ("Withdrawn from ICLR", False),
    ],
)
def test_withdrawals(comment, withdrawn):
    assert bool(withdrawal(Paper("a", "T", comment=comment))) == withdrawn
