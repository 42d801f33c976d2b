import pytest

from paperread.bib.importing import record_of
from paperread.bib.reading import parse_bib
from paperread.disk.text import Decoded
from paperread.model.works import difference

USUAL = {"author": "Example, Ada", "title": "The Art of Widgets", "year": "1997"}


def record(kind="book", **fields):
    body = ", ".join(f"{name} = {{{value}}}" for name, value in (USUAL | fields).items() if value)
    (entry,) = parse_bib(Decoded(f"@{kind}{{k, {body}}}")).entries
    return record_of(entry)


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        (record(volume="1"), record(volume="2"), "another volume"),
        (record(), record(volume="2"), "another volume"),
        (record(edition="Second"), record(edition="3rd"), "another edition"),
        (record(part="1"), record(part="II"), "another part"),
        (record(subtitle="Sorting"), record(subtitle="Searching"), "another title"),
        (record(title="Widgets, Part I"), record(title="Widgets, Part II"), "another title"),
        (record("techreport", year="2019"), record("techreport", year="2023"), "another year"),
        (record(title="The C Language"), record(title="The C++ Language"), "another title"),
        (record(title="The C Language"), record(title=r"The C\# Language"), "another title"),
        (record(title="Decays of $B^+$"), record(title="Decays of $B^-$"), "another title"),
        (record(title="Decays of B⁺"), record(title="Decays of B⁻"), "another title"),
        (record(), record(author="Other, Zed"), "other authors"),
        (record(doi="10.5555/a"), record(doi="10.5555/b"), "another DOI"),
        (record(eprint="2101.00001"), record(eprint="2101.00002"), "another arXiv id"),
        (
            record("incollection", doi="10.5555/a", title="Sorting Buckets"),
            record("incollection", doi="10.5555/a", title="Painting Fences"),
            "another title under one DOI",
        ),
    ],
)
def test_other_works(one, other, reason):
    assert difference(one, other) == difference(other, one) == reason


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (record(), record(title="The art of {W}idgets.", author="A. Example")),
        (record(edition="2"), record(edition="Second edition")),
        (record(volume="II"), record(volume="2")),
        (record(subtitle="Sorting"), record(title="The Art of Widgets: Sorting")),
        (record(title="Decays of $B^+$"), record(title="Decays of B⁺")),
        (record("misc", eprint="2101.00001", year="2021"), record("article", year="2023")),
        (record("article", journal="CoRR", year="2021"), record("inproceedings", year="2022")),
        (record("article", doi="10.1101/123456"), record("article", doi="10.1038/x", year="1999")),
        (
            record("article", volume="7", pages="1--12"),
            record("article", volume="7", pages="1-12", year="1998"),
        ),
    ],
)
def test_one_work(one, other):
    assert difference(one, other) is difference(other, one) is None
