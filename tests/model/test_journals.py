import pytest

from paperread.model.journals import may_be_one_journal


@pytest.mark.parametrize(
    ("cited", "name"),
    [
        ("Phys. Rev. A", "Physical Review A"),
        ("Phys.Rev.", "Physical Review D"),
        ("Proc. Natl. Acad. Sci. U.S.A.", "Proceedings of the National Academy of Sciences"),
        ("PNAS", "Proceedings of the National Academy of Sciences"),
        ("A&A", "Astronomy & Astrophysics"),
        ("Lancet", "The Lancet"),
        ("Plos one", "PLoS ONE"),
        ("Bioinformatics (Oxford, England)", "Bioinformatics"),
        ("Physica A", "Physica A: Statistical Mechanics and its Applications"),
        ("Neuro Image", "NeuroImage"),
        ("Z. Phys.", "Zeitschrift für Physik"),
        (r"\ourjournal", "Widget Letters"),
    ],
)
def test_spellings_of_one_journal(cited, name):
    assert may_be_one_journal(cited, name)


@pytest.mark.parametrize(
    ("cited", "name"),
    [
        ("Nature", "Nature Machine Intelligence"),
        ("Nature Physics", "Nature"),
        ("Phys. Rev. B", "Physical Review A"),
        ("Phys. Rev. Lett.", "Physical Review A"),
        ("Science", "Scientific Reports"),
        ("IEEE Trans. Robotics", "IEEE Transactions on Image Processing"),
    ],
)
def test_other_journals(cited, name):
    assert not may_be_one_journal(cited, name)
