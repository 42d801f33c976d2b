import pytest

from paperread.model.venues import is_published, withdrawal
from paperread.services.crossref_works import parse_work
from paperread.services.scholar_records import parse_record
from tests.bib.records import work


def test_markup_and_subtitles():
    title = "H<sub>2</sub>O in\n <i>vivo</i> &amp; x < y"
    assert parse_work(work(title=title, subtitle=["A Study"])).title == (
        "H₂O in vivo & x < y: A Study"
    )


def test_an_article_number_stands_for_pages():
    paper = parse_work(work(page=None, **{"article-number": "022212"}))
    assert paper.publication.pages == "022212"


def test_posted_content_is_not_published():
    assert not is_published(parse_work(work(type="posted-content")).publication)


def test_a_retraction():
    assert "Retracted" in withdrawal(parse_work(work(**{"updated-by": [{"type": "retraction"}]})))


@pytest.mark.parametrize("odd", [None, "", 7, [], [None], {}, [{"name": 1}], {"date-parts": [[]]}])
def test_any_field_may_hold_anything(odd):
    assert (
        parse_work(dict.fromkeys([*work(), "updated-by"], odd) | {"DOI": "10.5555/A"}).doi
        == "10.5555/a"
    )
    names = ("title", "authors", "venue", "journal", "publicationVenue", "externalIds", "year")
    assert parse_record(dict.fromkeys(names, odd)).paper.id == ""
