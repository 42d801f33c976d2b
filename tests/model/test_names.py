import pytest

from paperread.model.names import Name, parse_name


@pytest.mark.parametrize(
    ("text", "family", "name"),
    [
        (" Ada  Example", "", Name("Example", "Ada")),
        ("Example, Jr., A.B.", "", Name("Example", "A. B.", suffix="Jr.")),
        ("Luc Van Probe", "", Name("Van Probe", "Luc")),
        ("Ann de la Probe", "", Name("Probe", "Ann", "de la")),
        ("Bin Li (李斌)", "", Name("Li", "Bin")),
        ("Ada Lloyd Example", "Lloyd Example", Name("Lloyd Example", "Ada")),
        ("Widget Team", "", Name("Widget Team", is_group=True)),
        ("Widget AI", "", Name("Widget AI", is_group=True)),
        ("Solo", "", Name("Solo")),
    ],
)
def test_parts(text, family, name):
    assert parse_name(text, family) == name
