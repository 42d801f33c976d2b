import pytest

from paperread.extract.front import read_front
from paperread.extract.pdf.bylines import is_name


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
