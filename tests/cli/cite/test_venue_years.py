"""A venue is cited with its own year, or not at all."""

import json

import pytest

from tests.bib.records import scholar, work
from tests.support.server import Reply

ID, DOI = "2101.00001", "10.1145/1"
PREPRINT = (
    f"@misc{{mine, title={{Sparse Widgets}}, author={{Ada Example}}, year=2021, eprint={{{ID}}}}}\n"
)
MEETING = "9th Conference on Widgets, 2003. Proceedings. (IEEE Cat. No.2004X)"

# The corpus's records whose venue has another year than Semantic Scholar's `year`. These are
# model-labelled, from the volumes and the meetings' numbers.
LATER_AT_THE_VENUE = {
    "1412.6980": 2015, "1508.07909": 2016, "1509.06664": 2016, "1512.06055": 2016,
    "1605.05274": 2017, "1611.02683": 2017, "1611.09842": 2017, "1704.05426": 2018,
    "1705.04304": 2018, "1708.09645": 2018, "1711.00043": 2018, "1803.00164": 2019,
    "1904.09828": 2021, "1908.07219": 2020, "2012.12828": 2021, "2107.13163": 2022,
    "2107.13704": 2022, "2207.14382": 2023, "2304.05376": 2024, "2310.20216": 2024,
    "2405.08007": 2025, "journals/mima/Goncalves23": 2023, "conf/tac/BentivogliCDG10": 2010,
}  # fmt: skip
AT_CROSSREF = {
    "article-number": 2022, "conference": 2018, "isbn": 1999, "journal-article": 2024,
    "markup-in-title": 2021, "no-authors": 2023, "plos": 2012, "preprint": 2024,
    "proceedings": 2003, "sparse": 2009,
}  # fmt: skip


def offer(server, journal=None, **ids):
    server.add(ID)
    server.scholar[f"ARXIV:{ID}"] = scholar(**ids) | ({"journal": journal} if journal else {})


def store(paperread, publication, **fields):
    """A record as a release that kept no source for the year wrote it."""
    record = {"id": ID, "key": "old", "title": "Sparse Widgets", "authors": ["Ada Example"]}
    record |= {"year": 2021, "publication": {"kind": "inproceedings", **publication}, **fields}
    (folder := paperread.home / "papers" / ID).mkdir(parents=True)
    (folder / "paper.json").write_text(json.dumps(record), "utf-8")


@pytest.mark.parametrize(
    ("told", "year"),
    [
        ({"DBLP": "conf/widget/Example22"}, 2022),
        ({"DBLP": "conf/widget/Example21a"}, 2021),
        ({"DBLP": "conf/iclr/YaoZYDSN023"}, 2023),
        ({"DBLP": "conf/widget/0001L0Z22"}, 2022),
        ({"DBLP": "journals/corr/Example21", "ACL": "2022.widget-long.7"}, 2022),
        ({"journal": {"name": "Proceedings of the 2023 Conference on Widgets"}}, 2023),
    ],
)
def test_the_year_comes_from_what_describes_the_venue(paperread, server, told, year):
    offer(server, **told)
    out = paperread("cite", ID, "--published").out
    assert out.startswith("@inproceedings")
    assert f"year = {{{year}}}" in out
    assert f"year = {{{year}}}" in paperread("cite", ID, "--published").out  # from the library
    assert len(server.asked("s2")) == 1


@pytest.mark.parametrize(
    "told",
    [
        {},
        {"DBLP": "journals/corr/Example21"},
        {"DBLP": "journals/iacr/Example21"},
        {"DBLP": "journals/widgets/Example24"},  # a journal's key, beside a conference's name
        {"DBLP": "conf/widget/Example22", "ACL": "2023.widget-long.7"},
        {"DBLP": "conf/widget/Example19"},
    ],
)
def test_without_the_venues_year_the_preprint_is_cited(paperread, server, told):
    offer(server, **told)
    server.preprints[ID].comment = "Published at WC 2022"
    done = paperread("cite", ID, "--published")
    assert done.out == paperread("cite", ID).out
    assert "published in Widget Conference, but no service says in which year" in done.err
    assert "Published at WC 2022" in done.err
    assert "Venue   Widget Conference, 5-9\n" in paperread("show", ID).out


def test_no_file_gets_a_venue_without_its_year(paperread, server):
    offer(server)
    (bib := paperread.cwd / "refs.bib").write_text(PREPRINT, "utf-8")
    (found,) = paperread("bib", "check", bib, "--fix", "-y", "--json", code=1).json["findings"]
    assert (found["check"], found["fixable"]) == ("published", False)
    assert "Widget Conference" in found["message"]
    assert bib.read_text("utf-8") == PREPRINT
    (paperread.cwd / "paper.tex").write_text(f"\\cite{{arXiv:{ID}}}", "utf-8")
    paperread("bib", "sync", "paper.tex", "--published", "--bib", "new.bib")
    assert (paperread.cwd / "new.bib").read_text("utf-8").startswith("@misc")


def test_the_reader_can_enter_the_year(paperread, server):
    offer(server, DOI=DOI)
    paperread("cite", ID, "--published")
    record = json.loads((path := paperread.folder(ID) / "paper.json").read_bytes())
    record["publication"]["year"] = 2021
    path.write_text(json.dumps(record), "utf-8")
    paperread("tag", ID, "mine")  # which writes the record again
    assert paperread("cite", ID, "--published").out.startswith("@inproceedings")
    (refs := paperread.cwd / "refs.bib").write_text(PREPRINT, "utf-8")
    assert "--fix" in paperread("cite", ID, "--published", "--append", refs).err
    paperread("bib", "check", refs, "--fix", "--yes")
    assert refs.read_text("utf-8").startswith("@inproceedings{mine,")
    assert "booktitle={Widget Conference}" in refs.read_text("utf-8")


def test_a_stored_year_that_may_be_the_preprints_is_asked_for_again(paperread, server):
    store(paperread, {"venue": "Widget Conference", "year": 2021})
    assert paperread("show", ID, "--json").json["publication"]["year"] is None
    server.script["s2"] = [Reply(403)]
    done = paperread("cite", ID, "--published")
    assert done.out.startswith("@misc")
    assert "not checked" in done.err
    offer(server, DBLP="conf/widget/Example0022")
    assert "year = {2022}" in paperread("cite", ID, "--published").out


@pytest.mark.parametrize("told", [{"year": 2022}, {"year": 2021, "publisher": "Widget Press"}])
def test_a_stored_year_from_dblp_or_crossref_stays(paperread, server, told):
    store(paperread, {"venue": "Widget Conference", **told})
    assert f"year = {{{told['year']}}}" in paperread("cite", ID, "--published").out
    assert not server.requests


def test_a_stored_year_of_deposit_is_mended(paperread):
    place = {"venue": MEETING, "year": 2004, "publisher": "IEEE", "doi": "10.1109/w.1"}
    store(paperread, place, id="10.1109/w.1", year=2004)
    assert "year = {2003}" in paperread("cite", "old").out
    assert paperread("list", "--json").json[0]["year"] == 2003


def test_a_stored_title_loses_the_tags_of_ieee(paperread):
    store(paperread, {}, title='On <formula formulatype="inline">$L_2$</formula> Widgets')
    assert "title = {On {$L_2$} {Widgets}}" in paperread("cite", "old").out


@pytest.mark.parametrize(
    ("told", "issued"),
    [
        ({"container-title": [MEETING]}, [[2003]]),
        ({"event": {"start": {"date-parts": [[2002, 5]]}}}, [[2002]]),
        ({"container-title": ["Widgets 1998 and 1999"]}, None),
        ({"container-title": ["Widgets 2000"], "type": "journal-article"}, None),
    ],
)
def test_the_day_of_deposit_is_no_date(paperread, server, told, issued):
    dates = {"issued": {"date-parts": [[None]]}, "created": {"date-parts": [[2004, 6, 22]]}}
    server.works[DOI] = work(type="proceedings-article", **dates) | told
    (item,) = paperread("cite", DOI, "-f", "csl-json").json
    assert item.get("issued", {}).get("date-parts") == issued


def test_a_doi_that_only_semantic_scholar_knows_gets_no_preprints_year(paperread, server):
    server.scholar[f"DOI:{DOI}"] = scholar(DOI=DOI, ArXiv=ID)
    out = paperread("cite", DOI).out
    assert "Widget Conference" in out
    assert "year" not in out


def papers_in(reply):
    if isinstance(reply, dict) and reply.get("paperId") and reply.get("title"):
        yield reply
    elif isinstance(reply, dict | list):
        for part in reply.values() if isinstance(reply, dict) else reply:
            yield from papers_in(part)


def test_no_recorded_paper_is_cited_with_a_year_that_its_venue_contradicts(
    paperread, server, shared
):
    replies = [json.loads(f.read_bytes()) for f in sorted(shared.glob("recordings/s2/*.json"))]
    records = {r["paperId"]: r for r in papers_in(replies) if r.get("venue") and r.get("year")}
    cited, wrong = 0, {}
    for name, record in records.items():
        ids = record.get("externalIds") or {}
        server.scholar[name] = server.scholar[f"DOI:{ids.get('DOI', '').lower()}"] = record
        if "ArXiv" in ids:
            name, authors = ids["ArXiv"], [author["name"] for author in record["authors"]]
            server.add(name, title=record["title"], authors=authors, year=record["year"])
            server.scholar[f"ARXIV:{name}"] = record
        (item,) = paperread("cite", name, "--published", "-f", "csl-json").json
        if "container-title" in item and "issued" in item:
            cited += 1
            ((year,),) = item["issued"]["date-parts"]
            later = LATER_AT_THE_VENUE.get(name) or LATER_AT_THE_VENUE.get(ids.get("DBLP"))
            if year != (later or record["year"]):
                wrong[name] = year
    assert wrong == {}
    assert cited >= 160, "most have a year that is known"


def test_each_recorded_doi_is_cited_with_its_venues_year(paperread, server, shared):
    years = {}
    for path in shared.glob("recordings/crossref/work-*.json"):
        record = json.loads(path.read_bytes())["message"]
        server.works[record["DOI"]] = record
        (item,) = paperread("cite", record["DOI"], "-f", "csl-json").json
        ((years[path.stem.removeprefix("work-")],),) = item["issued"]["date-parts"]
    assert years == AT_CROSSREF
