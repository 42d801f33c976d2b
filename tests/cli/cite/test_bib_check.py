import codecs
import os
import sys

import pytest

from paperread.bib.reading import read_bib
from tests.bib.records import scholar, work
from tests.bib.typesetting import typeset
from tests.support.server import Reply

ID, DOI = "2101.00001", "10.1145/1"
LOST = "% mine\n@misc{a, title = {Caf\xe9}}\n\n@misc{b,\n  title = {On GPUs}\n}"
KEPT = LOST.replace("GPUs", "{GPUs}")
PREPRINT = f"""@article{{Mine,
  title={{Sparse Widgets}},
  author={{Example, Ada}},
  journal={{arXiv preprint arXiv:{ID}}},
  shelf={{B4}},
  year={{2021}}
}}
"""


@pytest.fixture
def refs(paperread):
    return paperread.cwd / "references.bib"


def check(paperread, *options, code=1, **more):
    return paperread("bib", "check", *options, code=code, **more)


def names(done):
    return [(found["check"], found["key"]) for found in done.json["findings"]]


def test_findings_have_lines_and_fail_ci(paperread, server, refs):
    refs.write_bytes(LOST.encode())
    assert "   4  capitals*  b    BibTeX will lower GPUs" in check(paperread, "--offline").out
    [found] = check(paperread, "--offline", "--json").json["findings"]
    assert found.pop("message") == "BibTeX will lower GPUs"
    assert found == {"check": "capitals", "line": 4, "key": "b", "fixable": True}
    assert "no findings" in check(paperread, "--offline", "--ignore", "capitals", code=0).out
    assert (server.requests, refs.read_bytes()) == ([], LOST.encode())
    assert not paperread.home.exists()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("title = {Caf", "title = {T}, file = {Caf").encode("latin-1"),
    ],
)
def test_fix_changes_only_what_it_mends_and_only_once(paperread, refs, saved):
    refs.write_bytes(saved(LOST))
    for _ in range(2):
        check(paperread, "--offline", "--fix", "--yes", "--ignore", "encoding", code=0)
        assert refs.read_bytes() == saved(KEPT)
        assert [path.read_bytes() for path in paperread.cwd.glob("*.bak")] == [saved(LOST)]


@pytest.mark.parametrize(("answer", "advice"), [("n\n", "Answer y"), ("", "--yes")])
def test_fix_shows_a_diff_and_needs_a_yes(paperread, refs, answer, advice):
    refs.write_bytes(LOST.encode())
    done = check(paperread, "--offline", "--fix", stdin=answer)
    assert "@@ -4,3 +4,3 @@\n @misc{b,\n-  title = {On GPUs}\n+  title = {On {GPUs}}" in done.out
    assert advice in done.error
    assert [path.read_bytes() for path in paperread.cwd.iterdir()] == [LOST.encode()]


def test_an_edit_while_the_question_is_open_is_kept(paperread, refs):
    refs.write_bytes(LOST.encode())
    with paperread.start("bib", "check", "--offline", "--fix") as process:
        process.stderr.read(6)
        refs.write_bytes(edited := LOST.encode() + b"\n% later")
        _, said = process.communicate(b"y\n")
    assert b"has changed since it was read" in said
    assert (process.returncode, refs.read_bytes()) == (1, edited)


def test_a_backup_is_never_overwritten(paperread, refs):
    refs.write_bytes(LOST.encode())
    (older := paperread.cwd / "references.bib.bak").write_bytes(b"older")
    report = check(paperread, "--offline", "--fix", "--yes", "--json", code=0).json
    assert (older.read_bytes(), report["findings"], len(report["fixed"])) == (b"older", [], 1)
    assert report["backup"].endswith("references.bib.2.bak")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_fix_keeps_links_and_modes_and_survives_a_full_disk(paperread, refs, tmp_path, link):
    import resource

    (real := tmp_path / "real.bib").write_bytes(LOST.encode())
    real.chmod(0o640)
    link(real, refs)
    fixing = ("bib", "check", refs, "--offline", "--fix", "-y")
    for size in (10, len(LOST.encode())):  # too little for the backup, then for the new text

        def limit(size=size):
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        assert "space" in paperread.in_a_process(*fixing, code=1, preexec_fn=limit).error
        assert real.read_bytes() == LOST.encode()
    check(paperread, "--offline", "--fix", "--yes", code=0)
    assert refs.samefile(real)
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (KEPT.encode(), 0o640)


def test_uncited_entries(paperread, refs):
    refs.write_bytes(b"@misc{a, crossref={p}}\n@misc{p, title={P}}\n@misc{b, title={B}}")
    (tex := paperread.cwd / "paper.tex").write_bytes(b"\\cite{a} % \\cite{b}")
    assert names(check(paperread, "--tex", "paper.tex", "--json")) == [("uncited", "b")]
    for unsure in (b"\\nocite{*}", b"\\input{absent}"):
        tex.write_bytes(unsure)
        check(paperread, "--tex", "paper.tex", code=0)


def test_a_preprint_is_upgraded_in_place(paperread, server, refs, tex):
    server.add(ID)
    server.scholar[f"ARXIV:{ID}"] = scholar(DOI="10.1145/a_b")
    server.works["10.1145/a_b"] = work("10.1145/a_b", type="proceedings-article")
    refs.write_bytes(PREPRINT.encode())
    assert "was published in Widget Letters 7, 1-12, 2022" in check(paperread).out
    check(paperread, "--fix", "--yes", code=0)
    assert refs.read_text(encoding="utf-8") == (
        "@inproceedings{Mine,\n  title={Sparse Widgets},\n  author={Example, Ada},\n"
        "  shelf={B4},\n  year={2022},\n  booktitle={Widget Letters},\n  volume={7},\n"
        "  pages={1--12},\n  publisher={Widget Press},\n  doi={10.1145/a\\_b},\n"
        f"  eprint={{{ID}}},\n  archivePrefix={{arXiv}}\n}}\n"
    )
    check(paperread, code=0)
    assert typeset(refs.read_bytes(), "plainnat", r"\cite{Mine}")[1] == []


def test_invented_references(paperread, server, refs):
    server.add(ID, title="Quite Another Matter", authors=("Z. Other",), doi=DOI)
    server.add("2101.00002", comment="This paper has been withdrawn by the author")
    server.works[DOI] = work(title="Quite Another Matter", family="Other")
    refs.write_bytes(old := (
        PREPRINT + "@misc{gone, title={Sparse Widgets}, eprint={2101.00002}}\n"
        "@misc{none, title={A}, eprint={2101.99999}}\n"
        "@misc{month, title={B}, howpublished={arXiv:2113.00001}}\n"
        f"@misc{{other, title={{Dense Gadgets}}, doi={{{DOI}}}}}\n"
        "@misc{made, title={C}, doi={10.1145/404}}\n"
        "@misc{data, title={D}, doi={10.5281/zenodo.1}}\n"
    ).encode())  # fmt: skip
    done = check(paperread, "--json", "--fix", "--yes")
    assert names(done) == [
        ("wrong-title", "Mine"), ("withdrawn", "gone"), ("unknown-id", "none"),
        ("unknown-id", "month"), ("wrong-title", "other"), ("unknown-id", "made"),
    ]  # fmt: skip
    assert ["data"] in [group["keys"] for group in done.json["not_checked"]]
    assert refs.read_bytes() == old


@pytest.mark.parametrize(("author", "code"), [("Ada Example", 0), ("Z. Other", 1)])
def test_a_similar_title_is_wrong_only_with_other_authors(paperread, server, refs, author, code):
    server.add(ID, title="Sparse Widgets Revisited", authors=(author,))
    refs.write_bytes(PREPRINT.encode())
    assert names(check(paperread, "--json", code=code)) == [("wrong-title", "Mine")] * code


def test_a_paper_retitled_by_the_same_authors_gets_its_title(paperread, server, refs):
    server.add(ID, title="Gadgets on GPUs")
    refs.write_bytes(PREPRINT.encode())
    check(paperread, "--fix", "--yes", code=0)
    assert refs.read_bytes() == PREPRINT.replace("Sparse Widgets", "Gadgets on {GPUs}").encode()


@pytest.mark.parametrize(
    ("service", "name"), [("api", "arXiv"), ("s2", "Semantic Scholar"), ("crossref", "Crossref")]
)
def test_silence_is_not_checked_and_never_fine(paperread, server, refs, service, name):
    server.add(ID)
    server.scholar[f"ARXIV:{ID}"] = scholar(DOI=DOI)
    server.script[service] = [Reply(403)]
    refs.write_bytes(PREPRINT.encode())
    out = check(paperread, "--fix", "--yes").out
    assert "the check is incomplete" in out
    assert f"Not checked: 1 entry (Mine). {name} refused" in out
    assert refs.read_bytes() == PREPRINT.encode()


def test_a_thousand_entries_cost_at_most_twenty_requests(paperread, server, refs):
    entries = []
    for n in range(1000):
        name, doi, title = f"2101.{n + 1:05}", f"10.1145/{n}", f"Widgets {n}"
        server.add(name, title=title)
        server.works[doi] = work(doi, title)
        server.scholar[f"ARXIV:{name}"] = scholar(title, DOI=doi)
        own = f"doi={{{doi}}}, journal={{J}}" if n % 3 == 0 else ""
        own = f"author={{A. Example}}, {own}"
        entries.append(f"@misc{{k{n}, title={{{title}}}, eprint={{{name}}}, {own}}}\n")
    refs.write_text("".join(entries), encoding="utf-8")
    assert len(check(paperread, "--fix", "--yes", "--json", code=0).json["fixed"]) == 666
    assert len(server.requests) <= 20


@pytest.mark.parametrize(
    ("options", "code", "said"),
    [
        ((), 1, "There is no references.bib"),
        (("--yes",), 2, "--fix"),
        (("--ignore", "x"), 2, "capitals"),
    ],
)
def test_bad_command_lines(paperread, options, code, said):
    assert said in check(paperread, *options, code=code).error


def test_real_files_keep_their_keys_and_are_mended_once(paperread, shared, refs):
    for source in (shared / "bibs").glob("*.bib"):
        refs.write_bytes(source.read_bytes())
        check(paperread, "--offline", "--fix", "--yes", code=None)
        old, new = read_bib(source), read_bib(refs)
        assert {e.key for e in old.entries if e.key} <= {e.key for e in new.entries}
        assert not any(
            f["fixable"]
            for f in check(paperread, "--offline", "--json", code=None).json["findings"]
        )


def test_a_merge_conflict_is_reported_and_left_alone(paperread):
    entry = "@misc{a, title={A & B}, year=2020}\n"
    text = f"<<<<<<< HEAD\n{entry}=======\n{entry}>>>>>>> theirs\n"
    (path := paperread.cwd / "merged.bib").write_text(text, "utf-8")
    assert "conflict" in paperread("bib", "check", path, code=1).out
    paperread("bib", "check", path, "--fix", code=1)
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize(("kind", "found"), [("misc", [("same-paper", "b")]), ("incollection", [])])
def test_only_chapters_may_share_a_doi(paperread, refs, kind, found):
    shared = f"author={{Ada Example}}, booktitle={{B}}, publisher={{P}}, year=2020, doi={{{DOI}}}"
    titles = {"a": "Loud tins", "b": "Sound pails"}
    entries = (f"@{kind}{{{key}, title={{{title}}}, {shared}}}" for key, title in titles.items())
    refs.write_text("\n".join(entries), "utf-8")
    assert names(check(paperread, "--offline", "--json", code=None)) == found


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ("journal={Widget}, year=2019", "7, 1-12, 2022; check the journal and the year"),
        ("volume=8", "check the volume"),
        ("author={Smith, Ada}", "is by Example"),
        ("journal={Widg. Lett.}, year=2021", None),
        ("author={Example Ada and others}", None),
        ("author={{The Widget Collaboration}}", None),
        ("journal={arXiv preprint}, year=2018", None),
    ],
)
def test_an_entry_that_its_record_contradicts(paperread, server, refs, first, said):
    """Of two fields with one name, the `first` counts."""
    server.works[DOI] = work(author=[{"given": "Ada", "family": "Example"}])
    right = "title={Sparse Widgets}, author={Ada Example}, journal={Widget Letters}, year=2022"
    refs.write_text(f"@article{{a, {first}, {right}, doi={{{DOI}}}}}", "utf-8")
    findings = check(paperread, "--json", code=None).json["findings"]
    found = [one for one in findings if one["check"] == "wrong-details"]
    assert [(said in one["message"], one["fixable"]) for one in found] == [(True, False)] * bool(
        said
    )
