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


@pytest.mark.parametrize(
    ("kind", "venue"),
    [("book-chapter", "Book"), ("proceedings-article", "Book"), ("journal-article", "Series")],
)
def test_a_series_is_named_before_its_book(kind, venue):
    paper = parse_work(work(type=kind, **{"container-title": ["Series", "Book"]}))
    assert paper.publication.venue == venue


@pytest.mark.parametrize(
    ("marked", "title"),
    [
        ('<formula formulatype="inline"><tex Notation="TeX">$L_2$</tex></formula>', "$L_2$"),
        ('<formula formulatype="inline"> <tex>$a&lt;b$</tex> </formula>', "$a<b$"),
        ('<formula formulatype="inline"> <img src="/1.gif" alt="L_2"> </formula>', "$L_2$"),
        ('&lt;formula&gt;&lt;tex Notation="TeX"&gt;$L_2$&lt;/tex&gt;&lt;/formula&gt;', "$L_2$"),
        ('<emphasis emphasistype="italic">Wet</emphasis> SiO<inf>2</inf>', "Wet SiO₂"),
        ("m<superscript>2</superscript> of O<subscript>3</subscript>", "m² of O₃"),
    ],
)
def test_the_markup_of_ieee(marked, title):
    assert parse_work(work(title=f"On {marked} Widgets")).title == f"On {title} Widgets"
