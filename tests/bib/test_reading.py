import pytest

from paperread.bib.identity import arxiv_id_of, doi_of
from paperread.bib.names import read_names, split_names
from paperread.bib.reading import parse_bib
from paperread.disk.text import Decoded


def entries(text):
    return parse_bib(Decoded(text)).entries


@pytest.mark.parametrize(
    "text",
    [
        "@misc{k, title = {T}}",
        '@MISC(k, TITLE = "T",)',
        "@misc\n{k,\n title\n=\n{T}\n}",
        "@ misc {k, title={T}, title={Again}}",
        '@string{t = "T"}\n@misc{k, title = t # ""}',
        "@misc{k,\r title = {T}\r}\r",
        "@misc{k, file = {C:\\papers\\}, title = {T}}",
        "% @misc{old,\n%  title = {O}}\n@comment{\n@misc{older, title={O}}}\n@misc{k, title={T}}",
    ],
)
def test_one_entry_however_it_is_written(text):
    [entry] = entries(text)
    assert (entry.type, entry.key, entry.fields["title"], entry.error) == ("misc", "k", "T", None)
    assert text[entry.start] == "@"
    assert text[entry.end - 1] in "})"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("@misc{k, title = {T}\n year = 2020}", "a comma is missing"),
        ("@misc{title={Draft}}", "the key is missing"),
        ("@misc{my key, title = {T}}", "the key has a space in it"),
        ("@misc{k, title = {T},\n", "the entry is never closed"),
        ("@misc{k, title = {{{T}, year = 2020}", "the value of title has an odd brace or quote"),
        ("@misc{k, pages = 1-2}", "the value of pages needs braces around it"),
        ("@misc{k,\n% note = {N},\n title = {T}}", "BibTeX allows no % comment inside an entry"),
        ("@misc{k,\n\xa0title = {T}}", "U+00A0 looks like a space but is none"),
    ],
)
def test_a_broken_entry_says_why_and_spares_the_next(text, reason):
    broken, whole = entries(f"{text}\n@misc{{next, title = {{N}}}}")
    assert broken.error == reason
    assert (whole.key, whole.error, whole.line) == ("next", None, text.count("\n") + 2)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"eprint": "1706.03762v5"}, "1706.03762"),
        ({"journal": "arXiv preprint arXiv:1706.03762"}, "1706.03762"),
        ({"journal": "CoRR", "volume": "abs/1706.03762"}, "1706.03762"),
        ({"doi": "10.48550/ARXIV.1706.03762"}, "1706.03762"),
        ({"url": "http://arxiv.org/pdf/hep-th/9711200v3"}, "hep-th/9711200"),
        ({"abstract": "We extend arXiv:1706.03762."}, None),
        ({"note": "See also arXiv:1706.03762"}, None),
        ({"journal": "Corrosion Science", "url": "https://example.org/2010.12345"}, None),
    ],
)
def test_where_an_arxiv_id_stands(fields, expected):
    assert arxiv_id_of(fields) == expected


@pytest.mark.parametrize(
    "fields",
    [
        {"doi": r"10.5555/A\_b"},
        {"doi": r"https://doi.org/10.5555/a{\textunderscore }b"},
        {"url": "https://dx.doi.org/10.5555/a_b"},
        {"note": r"doi: \url{10.5555/a_b}"},
    ],
)
def test_where_a_doi_stands(fields):
    assert doi_of(fields) == "10.5555/a_b"


def test_authors_are_split_outside_braces():
    assert split_names("A, B AND {C and D} and others") == ["A, B", "{C and D}"]


def test_a_name_may_be_given_in_parts():
    (name,) = read_names("family=Probe, given=Ann, prefix=van der, suffix=Jr.")
    assert tuple(name)[:4] == ("Probe", "Ann", "van der", "Jr.")
