import pytest

from paperread.model.identifiers import parse

SHA = "204e3073870fae3d05bcbc2f6a8e263d9b72e776"


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        (f"https://www.semanticscholar.org/paper/Sparse-Widgets-Example/{SHA}?sort=x", SHA),
        (SHA.upper(), SHA),
        ("https://api.semanticscholar.org/CorpusID:13756489", "CorpusId:13756489"),
        ("https://pubmed.ncbi.nlm.nih.gov/26017442/", "PMID:26017442"),
        ("pmid: 26017442", "PMID:26017442"),
        ("https://www.ncbi.nlm.nih.gov/pmc/articles/PMC2323736/", "PMCID:2323736"),
        ("https://aclanthology.org/2023.acl-long.1.pdf", "ACL:2023.acl-long.1"),
        ("https://www.aclweb.org/anthology/n19-1423/", "ACL:N19-1423"),
        (
            "https://www.biorxiv.org/content/10.1101/2020.01.02.123456v2.full.pdf",
            "10.1101/2020.01.02.123456",
        ),
        (
            "https://www.medrxiv.org/content/10.64898/2025.12.02.25000001v1.full-text",
            "10.64898/2025.12.02.25000001",
        ),
        ("bioRxiv 2020.01.02.123456", "10.1101/2020.01.02.123456"),
        ("bioRxiv:654321", "10.1101/654321"),
        ("bioRxiv 2026.01.02.123456v2", "10.64898/2026.01.02.123456"),
        (
            "https://www.biorxiv.org/content/early/2025/12/04/2025.12.01.123456.full.pdf",
            "10.64898/2025.12.01.123456",
        ),
        ("https://www.nature.com/articles/nature14539.pdf", "10.1038/nature14539"),
        ("https://dl.acm.org/doi/pdf/10.1145/3065386?download=true", "10.1145/3065386"),
        ("https://onlinelibrary.wiley.com/doi/10.1002/wid.12/full", "10.1002/wid.12"),
        ("https://link.springer.com/content/pdf/10.1007/s1-2-3.pdf", "10.1007/s1-2-3"),
        ("https://journals.plos.org/plosone/article?id=10.1371/pone.01&x=1", "10.1371/pone.01"),
        ("https://iopscience.iop.org/article/10.1088/1742/2008/P1/meta", "10.1088/1742/2008/p1"),
    ],
)
def test_a_link_gives_its_papers_name(pasted, name):
    assert parse(pasted).id == name


@pytest.mark.parametrize(
    "pasted", ["https://openreview.net/forum?id=YicbFdNTTy", "26017442", "https://example.org/10"]
)
def test_these_name_no_paper(pasted):
    assert parse(pasted) is None
