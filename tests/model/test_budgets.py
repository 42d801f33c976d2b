import pytest

from paperread.model.budgets import duration, parse_budget


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("45", "45 min"),
        ("5–10 min", "5-10 min"),
        ("3-5 h", "3-5 h"),
        ("1h30", "90 min"),
        ("1,5 Hours", "90 min"),
    ],
)
def test_a_budget_reads_back(text, shown):
    assert str(parse_budget(text)) == shown
    assert parse_budget(shown) == parse_budget(text)


@pytest.mark.parametrize("text", ["", "0", "-5", "10-5", "soon", "101h", "1e3"])
def test_what_is_no_budget(text):
    assert parse_budget(text) is None


def test_durations():
    assert [duration(s) for s in (0, 40, 720, 3900)] == ["0 min", "40 s", "12 min", "1 h 05 min"]
