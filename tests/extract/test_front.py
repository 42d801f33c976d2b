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


@pytest.mark.parametrize(
    ("lines", "year", "venue"),
    [
        (["Bucket Letters, 47, 235-256, 2002"], 2002, "Bucket Letters"),
        (["Bucket Letters 61 (2015) 1985-2017"], 2015, "Bucket Letters"),
        (["Int J Buckets (2015) 115:211-252"], 2015, "Int J Buckets"),
        (["IEEE PAPERS ON PAILS, VOL. 1, NO. 3, MARCH 2016"], 2016, "IEEE Papers on Pails"),
        (["PAIL 2014, August 24 - 27 2014, Leeds, UK"], 2014, "PAIL 2014"),
        (["A. Probe (Eds.): PAIL 2014, LNCS 9351, pp. 234-241, 2015."], 2015, "PAIL 2014"),
        (["Published as a conference paper at ICLR 2018"], 2018, "ICLR 2018"),
        (
            ["Proceedings of the 9th Conference on", "Pails, Leeds, PMLR 97, 2019. Copyright 2019"],
            2019,
            "Proceedings of the 9th Conference on Pails",
        ),
        (
            ["Proceedings of the Pail Meeting, pages 1999-2005", "Leeds, July 5-10, 2020."],
            2020,
            "Proceedings of the Pail Meeting",
        ),
        (["Accepted in 2010", "Copyright 2011 Bucket Press"], 2011, None),
        (["Under review as a conference paper at ICLR 2018"], None, None),
        (
            ["A short version appeared in", "Proceedings of the Pail Meeting, Leeds, 1998."],
            None,
            None,
        ),
        (["JOURNAL OF LATEX CLASS FILES, VOL. 14, NO. 8, AUGUST 2015"], None, None),
        (["Woodstock 18, June 03-05, 2018, Woodstock, NY", "Copyright 2018 ACM"], None, None),
    ],
)
def test_a_year_and_a_venue_are_right_or_unknown(tmp_path, lines, year, venue):
    escaped = (line.replace("(", r"\(").replace(")", r"\)") for line in lines)
    foot = "".join(text_at(line, y=70 - 10 * n, size=8) for n, line in enumerate(escaped))
    title = text_at("Leaking Buckets", y=680, size=18) + text_at("Ann Example", y=650)
    front = read_front(write_pdf(tmp_path, title + paragraph(12, y=600) + foot))
    assert (front.year, front.publication and front.publication.venue) == (year, venue)


@pytest.mark.parametrize(
    ("file", "fields"),
    [
        ("random-forest", [r"{F{\'e}raud, Rapha{\"e}l and", r"Cl{\'e}rot, Fabrice}", "{2016}"]),
        ("bandits", ["journal = {Machine Learning}", "{2002}", "{47}", "{235--256}"]),
        ("clicks", ["ADKDD", "year = {2014}", "10.1145/2648584.2648589"]),
    ],
)
def test_what_page_1_prints_is_cited(paperread, shared, file, fields):
    paperread("add", shared / f"more-papers/{file}.pdf")
    cited = paperread("cite").out
    assert [field for field in fields if field not in cited] == []


@pytest.mark.parametrize(
    ("byline", "last", "is_doubted"),
    [
        ("Ann Example, In So Probe", "In So Probe", False),
        (r"Ann Example, Bo \(Bob\) Sample", "Bo Sample", False),
        ("Ann Example, Cy Probe, Bo S?mple", "Cy Probe", True),
    ],
)
def test_no_author_is_lost_in_silence(tmp_path, byline, last, is_doubted):
    title = text_at("Leaking Buckets", y=680, size=18) + text_at(byline, y=650)
    front = read_front(write_pdf(tmp_path, title + paragraph(12, y=600)))
    assert (front.authors[-1], bool(front.doubt)) == (last, is_doubted)
