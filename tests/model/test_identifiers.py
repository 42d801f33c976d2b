import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.actions.collect.lists import read_list
from paperread.model.identifiers import Identifier, parse


@pytest.mark.parametrize("name", ["1412.0007", "1501.00007", "2310.10000", "0704.0001"])
def test_zeros_stay(name):
    assert parse(name) == Identifier(name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://arxiv.org/pdf/2301.00042v3.pdf?download=1#page=2", "2301.00042v3"),
        ("arXiv:2301.00042", "2301.00042"),
        ("ARXIV:2301.00042V2", "2301.00042v2"),
        ("arXiv: 2301.00042 [cs.LG]", "2301.00042"),
        ("arxiv.org/abs/2301.00042?context=cs", "2301.00042"),
        ("http://export.arxiv.org/abs/2301.00042/", "2301.00042"),
        ("https://arxiv.org/html/2301.00042v1#S3.E1", "2301.00042v1"),
        ("https://doi.org/10.48550/arXiv.2301.00042", "2301.00042"),
        ("doi:10.48550/ARXIV.HEP-TH/9711200", "hep-th/9711200"),
        ("https://huggingface.co/papers/2301.00042", "2301.00042"),
        ("https://www.alphaxiv.org/overview/2301.00042v2", "2301.00042v2"),
        ("https://ar5iv.labs.arxiv.org/html/2301.00042", "2301.00042"),
        ("(<https://arxiv.org/abs/2301.00042>).", "2301.00042"),
        ("“2301.00042”,", "2301.00042"),
        ("\u200b2301.00042\xa0", "2301.00042"),
        ("math.DG/0211159v1", "math/0211159v1"),
        ("cond-mat.str-el/0211159", "cond-mat/0211159"),
        ("arxiv.org/abs/solv-int%2F9901001", "solv-int/9901001"),
        ("arxiv.org/ftp/arxiv/papers/2301/2301.00042.pdf", "2301.00042"),
        ("https://dl.acm.org/doi/pdf/10.1145/123.456?download=true", "10.1145/123.456"),
        ("hep‐th/9711200", "hep-th/9711200"),
        ("https://doi.org/10.1038/Nature14539.", "10.1038/nature14539"),
        ("(doi:10.1016/S0140-6736(20)30183-5)", "10.1016/s0140-6736(20)30183-5"),
    ],
)
def test_spellings(text, expected):
    assert str(parse(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1706.0376",
        "1713.03762",
        "1706.037621",
        "1706.03762v0",
        "https://example.org/1706.03762",
        "https://notarxiv.org/abs/1706.03762",
        "../../9711200",
        "10.48550/arXiv.nonsense",
    ],
)
def test_what_is_no_id_is_refused(text):
    assert parse(text) is None


def test_a_list_as_people_keep_it():
    text = """# to read: 9901.00001
- Title(2301.00001), \\url{arxiv.org/abs/2301.00002}; arXiv: 2301.00003 [cs.LG]

1. [After 2301.09999 (again)](https://arxiv.org/abs/2301.00004#fig) with https://example.org/code
* [x] 2301.00005v2  Some title  # not 2301.00099
---
2301.00006, 2301.007
no id here
"""
    listed = read_list(text)
    assert [str(item.identifier) for item in listed if item.identifier] == [
        *(f"2301.0000{n}" for n in range(1, 5)),
        "2301.00005v2",
        "2301.00006",
    ]
    assert [item[:2] for item in listed if not item.identifier] == [
        (7, "2301.007"),
        (8, "no id here"),
    ]


ARXIV_IDS = st.from_regex(r"(1[5-9]|2[0-5])(0[1-9]|1[0-2])\.[0-9]{5}(v[1-9])?", fullmatch=True)
DOIS = st.from_regex(r"10\.[1-3][0-9]{3}/[a-z0-9]([a-z0-9./-]{0,12}[a-z0-9])?", fullmatch=True)


@given(st.lists(ARXIV_IDS | DOIS, min_size=1, max_size=5), st.sampled_from([" ", ", ", "\n- "]))
def test_whatever_is_written_reads_back_the_same(names, separator):
    assert [str(item.identifier) for item in read_list(separator.join(names))] == names


@given(st.text("0123456789.v/:[]()arXivhep-t%#, \n", max_size=60) | st.text())
def test_no_text_hides_an_id_on_the_next_line(text):
    assert str(read_list(f"{text}\n2301.00042")[-1].identifier) == "2301.00042"
