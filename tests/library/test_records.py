import json
import re

from hypothesis import example, given
from hypothesis import strategies as st

from paperread.library import records
from paperread.library.folders import folder_name
from paperread.model.paper import Paper, Publication

# A record of format 1 with every field. It must open like this for as long as paperread exists.
FORMAT_1 = b"""{"id": "hep-th/9711200", "title": "T", "key": "k", "authors": ["A B"],
"family_names": ["B"], "abstract": "x", "year": 1997, "arxiv_id": "hep-th/9711200", "version": 3,
"categories": ["hep-th"], "doi": "10.5555/x", "comment": "c", "journal_ref": "j",
"publication": {"kind": "article", "venue": "V", "year": 1998, "mine": 1}, "citation_count": 0,
"citations_checked": "2026-01-01", "tags": ["t"], "added": "2026-01-01T00:00:00+00:00",
"pages": 2, "pdf_version": 2, "pdf_sha256": "ab", "sourceless_version": 2, "notes_file": "/n.md",
"provisional": true, "entry_type": "misc", "entry_fields": {"title": "{T}"}, "shelf": "B4"}"""


def test_format_1_opens_whole_and_keeps_what_is_not_ours():
    old = records.loads(FORMAT_1)
    paper = records.to_paper(old)
    assert paper.publication == Publication("article", "V", 1998)
    assert (paper.citation_count, paper.tags, paper.pdf_version) == (0, ("t",), 2)
    fresh, kept = (records.loads(records.dumps(paper, over)) for over in (None, old))
    del fresh["field_dates"]
    assert fresh | {"publication": 0, "shelf": "B4"} == old | {"publication": 0}
    assert (kept["shelf"], kept["publication"]["mine"]) == ("B4", 1)


def test_an_id_that_is_none_never_reaches_a_request():
    record = records.loads(records.dumps(Paper("x", "T", "k", arxiv_id="../../x")))
    assert records.to_paper(record).arxiv_id is None


@given(st.text(), st.text())
@example("con", "CON")
@example("10.1/a:b", "10.1/a_b")
@example("..", "a.")
def test_folder_names_are_safe_everywhere_and_distinct(one, other):
    assert re.fullmatch(
        r"(?!(con|nul|aux|prn)\b)[a-z0-9][a-z0-9._-]{0,79}(?<!\.)", folder_name(one)
    )
    assert (folder_name(one) == folder_name(other)) == (one == other)


def test_a_tag_outlives_a_merge_that_drops_its_line():
    def saved(old, *tags):
        return records.loads(records.dumps(Paper("x", "T", "k", tags=tags), old))

    base = saved(None, "old")
    here, there = (json.dumps(saved(base, *tags)["field_dates"]) for tags in (("old", "new"), ()))
    merged = (
        f'{{"title": "T", "key": "k", "field_dates": {here}, "field_dates": {there}, "id": "x"}}'
    )
    assert records.to_paper(records.loads(merged.encode())).tags == ("new",)
