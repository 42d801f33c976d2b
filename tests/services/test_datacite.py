from itertools import pairwise

import pytest

from paperread.services.datacite import parse_doi_record

DEPOSIT = {"titles": [{"title": "Widget Counts"}], "publicationYear": 2020}


@pytest.mark.parametrize(
    ("creator", "given", "surname"),
    [
        ({"name": "Ada Example", "familyName": "Ada Example"}, "Ada", "Example"),
        ({"familyName": "Example, Ada", "nameType": "Personal"}, "Ada", "Example"),
        ({"name": "Example, Ada", "familyName": "Example, Ada"}, "Ada", "Example"),
        ({"name": "Lloyd Example, Ada", "familyName": "Lloyd Example"}, "Ada", "Lloyd Example"),
        ({"familyName": "Lloyd Example", "givenName": "Ada"}, "Ada", "Lloyd Example"),
        ({"familyName": "Ada Example", "givenName": "Ada"}, "Ada", "Example"),
        ({"familyName": "Example, Ada", "givenName": "Ada"}, "Ada", "Example"),
        ({"familyName": "Wei", "givenName": "Wei"}, "Wei", "Wei"),
        ({"familyName": "Widget Works", "nameType": "Organizational"}, "", "Widget Works"),
        ({"familyName": "The Widget Team"}, "", "The Widget Team"),
    ],
)
def test_a_family_name_may_be_the_whole_name(creator, given, surname):
    reply = {"data": {"attributes": DEPOSIT | {"creators": [creator]}}}
    (name,) = parse_doi_record("10.5281/zenodo.1", reply).names
    assert (name.given, name.surname) == (given, surname)


def test_at_most_500_requests_fit_in_five_minutes(paperread, server):
    server.deposits |= {f"10.5281/zenodo.{number}": DEPOSIT for number in range(3)}
    paperread("cite", *server.deposits)
    first, second = (b.time - a.time for a, b in pairwise(server.asked("datacite")))
    assert min(first, second) >= 0.6
