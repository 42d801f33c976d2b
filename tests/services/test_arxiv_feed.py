import json
import time
from email.utils import formatdate

import pytest

from paperread.services.arxiv_feed import parse_feed
from paperread.services.http import retry_after
from paperread.services.huggingface import parse_links
from tests.support.server import HTML, Preprint, error_feed, feed


def test_an_entry_is_tidied():
    preprint = Preprint(
        "math/0301005",
        "If $a<b$ and\n  <b>c</b> & d",
        (" The XYZ Collaboration", ":", "Zoë"),
        doi="10.5555/A/b 10.5555/erratum",
    )
    entry = preprint.entry().replace("</entry>", '<category term="53C"/></entry>')
    (paper,) = parse_feed(feed([entry])).papers
    assert paper.title == "If $a<b$ and <b>c</b> & d"
    assert paper.authors == ("The XYZ Collaboration", "Zoë")
    assert (paper.id, paper.year, paper.doi) == ("math/0301005", 2021, "10.5555/a/b")
    assert paper.categories == ("cs.LG",)


@pytest.mark.parametrize("data", [HTML, b"", feed([Preprint("2101.00001").entry()])[:-80]])
def test_what_is_no_whole_feed_is_refused(data):
    with pytest.raises(ValueError, match="sent"):
        parse_feed(data)


def test_an_error_is_no_paper():
    parsed = parse_feed(error_feed("incorrect id format for abc").body)
    assert (parsed.papers, parsed.error) == ((), "incorrect id format for abc")


def test_every_recorded_entry_is_read(shared):
    paths = sorted((shared / "recordings/arxiv").glob("[no][el][wd]-*.xml"))
    assert paths
    for path in paths:
        parsed = parse_feed(data := path.read_bytes())
        assert len(parsed.papers) == (0 if parsed.error else data.count(b"<entry>")), path
        assert all(p.authors and p.year and p.version and p.categories for p in parsed.papers)


def test_recorded_paper_pages_give_their_repository(shared):
    pages = [json.loads(p.read_bytes()) for p in shared.glob("recordings/huggingface/paper-*")]
    assert [parse_links(page)[0][0] for page in pages] == [page["githubRepo"] for page in pages]
    assert parse_links({"githubRepo": "javascript:x", "projectPage": None}) == []


def test_retry_after_is_seconds_or_a_date():
    assert [retry_after(value) for value in ("2", None, "soon", "-1", "inf")] == [2, 0, 0, 0, 0]
    assert 500 < retry_after(formatdate(time.time() + 600, usegmt=True)) <= 600
