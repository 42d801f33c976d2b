import pytest

from paperread.extract.front import read_front
from paperread.extract.pdf.bylines import is_name
from tests.extract.handmade import paragraph, text_at, write_pdf
from tests.extract.typeset import source, typeset


@pytest.mark.parametrize("name", ["Qing Ai", "Ann van der Probe", "A. B. Example"])
def test_names(name):
    assert is_name(name)


@pytest.mark.parametrize("place", ["Bucket AI", "Bucket University", "Working Paper"])
def test_what_is_no_name(place):
    assert not is_name(place)


@pytest.mark.parametrize(
    ("file", "title", "first", "last"),
    [
        ("alphago", "Mastering the game of Go", "David Silver", "Demis Hassabis"),
        ("bid-aware", "Bid-aware Gradient Descent", "Weinan Zhang", "Jian Xu"),
        ("working-paper", "Customer Acquisition via Display", "Eric M. Schwartz", "Fader"),
    ],
)
def test_banners_marks_and_covers(shared, file, title, first, last):
    front = read_front(shared / f"more-papers/{file}.pdf")
    assert front.title.startswith(title)
    assert front.authors[0] == first and front.authors[-1].endswith(last)


@pytest.mark.parametrize(
    ("lines", "doi"),
    [
        (["https://doi.org/10.5555/buckets-2021-", "0042"], "10.5555/buckets-2021-0042"),
        (["DOI: 10.5555/", "31415.9265, 9 pages"], "10.5555/31415.9265"),
        (["https://doi.org/10.5555/31415.", "9265"], "10.5555/31415.9265"),
        (["https://doi.org/10.", "5555/31415.", "9265"], "10.5555/31415.9265"),
        (["Bucket Letters, https://doi.org/", "10.5555/31415"], "10.5555/31415"),
        (["doi:10.5555/S0001-0002(21", ")00042-7"], "10.5555/S0001-0002(21)00042-7"),
        (["doi:10.5555/3.0.CO;2-E"], "10.5555/3.0.CO;2-E"),
        (["doi:10.5555/31415.", "Received in May"], "10.5555/31415"),
        (["doi:10.5555/31415", "0001-0002/ 2021 Bucket Press"], "10.5555/31415"),
        (["doi:10.5555/314", "15"], None),
        (["doi:10.5555/31415.", "2021 Bucket Press"], None),
        (["doi:10.5555/buck-", "ets.42"], None),
        (["doi:10.5555/buckets-", "Received in May"], None),
        (["doi:10.5555/buckets_"], None),
    ],
)
def test_a_doi_is_whole_or_unknown(tmp_path, lines, doi):
    escaped = (line.replace("(", r"\(").replace(")", r"\)") for line in lines)
    top = "".join(text_at(line, y=760 - 10 * n, size=8) for n, line in enumerate(escaped))
    title = text_at("Leaking Buckets", y=680, size=18) + text_at("Ann Example", y=650)
    assert read_front(write_pdf(tmp_path, top + title + paragraph(12, y=600))).doi == doi


def test_a_link_settles_where_a_doi_ends(tmp_path, tex):
    link = r"\href{https://doi.org/10.5555/buckets}{doi:10.5555/buck\\ets}"
    front = rf"\noindent {link}\par\bigskip{{\LARGE Leaking Buckets}}\par\bigskip Ann Example"
    pdf, _ = typeset(tmp_path, source(r"\documentclass{article}\usepackage{hyperref}", front))
    assert read_front(pdf).doi == "10.5555/buckets"
