import gzip

import pytest

TITLES = ["Training GearNet 2 on Brass", "Training GearNet 25", "Cogs in 3D", "The 1990 Survey"]


@pytest.fixture
def gears(paperread, server):
    body = "".join(rf"\section{{{title}}} Words about part {n}." for n, title in enumerate(TITLES))
    source = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    paperread("fetch", server.add("2301.00001", source=gzip.compress(source.encode())).id)
    (paperread.folder("2301.00001") / "paper.pdf").unlink()


@pytest.mark.parametrize(
    ("name", "part"), [("GearNet 2", 0), ("gearnet-25", 1), ("3D", 2), ("1990 survey", 3), ("2", 1)]
)
def test_a_part_of_a_title_may_hold_digits(paperread, gears, name, part):
    assert f"Words about part {part}." in paperread("text", "--section", name).out


@pytest.mark.parametrize("name", ["25", "90 Survey", "in"])
def test_a_bare_number_or_half_of_one_names_no_title(paperread, gears, name):
    assert "no section" in paperread("text", "--section", name, code=1).error
