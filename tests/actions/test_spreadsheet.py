import csv

import pytest

from paperread.actions.spreadsheet import to_csv


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("=1+1", "'=1+1"),
        ("\t @SUM(A1)", "'@SUM(A1)"),
        ("+ BiLSTM", "'+ BiLSTM"),
        ("-2+3", "'-2+3"),
        ("a;=B1", "a;'=B1"),
        ("a\n  b\n=B1", "a\n  b\n'=B1"),
        ("  =1\na", "'  =1\na"),
        ("−2.5", "-2.5"),
        ("+3.9%", "+3.9%"),
        ("-", "-"),
        ('a, "b"\x1b', 'a, "b"'),
    ],
)
def test_no_cell_is_a_formula(cell, expected):
    assert list(csv.reader(to_csv([["x", cell]]).splitlines(keepends=True))) == [["x", expected]]
