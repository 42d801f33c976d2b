import codecs
import ctypes
import os
import sys

import pytest

from paperread.bib.appending import append
from paperread.bib.entries import entry_for
from paperread.bib.reading import read_bib
from paperread.model.paper import Paper
from paperread.model.watcher import Watcher

ID, KEY = "2301.00042", "example2021sparse"
OLD = "@book{k, title={Caf\xe9}, pages={\n1--2\n}}\n"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def refs(paperread, server):
    server.add(ID, version=2)
    return paperread.cwd / "refs.bib"


def cite(paperread, **options):
    run = paperread.in_a_process if "preexec_fn" in options else paperread
    return run("cite", ID, "--append", "refs.bib", **options)


def test_a_bare_and_a_versioned_id_twice_are_one_entry(paperread, refs):
    arguments = ("cite", ID, f"{ID}v2", "--append", "refs.bib")
    assert paperread(*arguments).out == f"\\cite{{{KEY}}}\n"
    first = refs.read_bytes()
    assert paperread(*arguments).out == f"\\cite{{{KEY}}}\n"
    assert refs.read_bytes() == first
    assert first.count(b"@") == 1


@pytest.mark.parametrize(
    "old",
    [
        OLD.encode(),
        OLD.encode("latin-1"),
        OLD.encode("utf-16"),
        codecs.BOM_UTF16_BE + OLD.encode("utf-16-be"),
        codecs.BOM_UTF8 + OLD.replace("\n", "\r\n").encode(),
        OLD.replace("\n", "\r").encode(),
        OLD.rstrip().encode(),
    ],
)
def test_every_old_byte_stays(paperread, refs, old):
    refs.write_bytes(old)
    cite(paperread)
    assert refs.read_bytes().startswith(old)
    bib = read_bib(refs)
    assert [entry.key for entry in bib.entries] == ["k", KEY]
    assert not {"\r", "\n"} & set(bib.decoded.text.replace(bib.decoded.newline, ""))


def test_an_unfinished_entry_is_named_and_kept(paperread, refs):
    old = b'@string{j = "J"}\n@misc{title={Draft}}\n% the end'
    refs.write_bytes(old)
    done = cite(paperread)
    assert refs.read_bytes().startswith(old + b"\n\n@misc{" + KEY.encode())
    assert "line 2: @misc{title={Draft}} does not parse" in done.err


@pytest.mark.parametrize(
    "fields",
    [
        f"title={{Renamed}}, journal={{arXiv preprint arXiv:{ID}}}",
        f"title={{Renamed}}, url={{https://arxiv.org/abs/{ID}v1}}",
        "title={{S}parse widgets.}, author={Example, A.}, journal={J}, doi={10.5555/1}",
    ],
)
def test_a_paper_cited_under_another_key_is_not_added(paperread, refs, fields):
    refs.write_text(old := f"@article{{Mine, {fields}}}", encoding="utf-8")
    assert cite(paperread).out == "\\cite{Mine}\n"
    assert refs.read_text(encoding="utf-8") == old


def test_the_same_title_by_other_authors_is_another_paper(paperread, refs):
    refs.write_text(
        f"@misc{{{KEY.upper()}, title={{Sparse Widgets}}, author={{Z. Other}}}}", "utf-8"
    )
    assert cite(paperread).out == f"\\cite{{{KEY}b}}\n"


def test_a_commented_out_entry_is_no_citation_but_bibtex_sees_its_key(paperread, refs):
    refs.write_text(f"% @misc{{{KEY},\n%   eprint = {{{ID}}}}}\n", encoding="utf-8")
    assert cite(paperread).out == f"\\cite{{{KEY}b}}\n"


def test_twenty_appends_at_once_lose_nothing(paperread, server, refs):
    names = [server.add(f"2302.{n:05}", title=f"Sparse Widgets {n}").id for n in range(1, 21)]
    running = [paperread.start("cite", name, "--append", "refs.bib") for name in names]
    printed = [process.communicate(timeout=180)[0].decode().strip() for process in running]
    keys = {entry.fields["eprint"]: entry.key for entry in read_bib(refs).entries}
    assert printed == [f"\\cite{{{keys[name]}}}" for name in names]
    assert len(set(printed)) == 20


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_and_the_mode_stay(paperread, refs, tmp_path, link):
    (real := tmp_path / "real.bib").write_text(OLD, encoding="utf-8")
    real.chmod(0o640)
    link(real, refs)
    cite(paperread)
    assert refs.samefile(real)
    assert KEY in real.read_text(encoding="utf-8")
    assert real.stat().st_mode & 0o777 == 0o640


@posix
def test_a_read_only_file_is_refused(paperread, refs):
    refs.write_bytes(OLD.encode())
    refs.chmod(0o444)

    def bound_by_modes():
        # Root may write to any file, unless it gives up that right (CAP_DAC_OVERRIDE).
        if os.geteuid() == 0:
            assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0  # PR_CAPBSET_DROP

    assert "permission" in cite(paperread, code=1, preexec_fn=bound_by_modes).error
    assert refs.read_bytes() == OLD.encode()


@posix
@pytest.mark.parametrize("hard_linked", [False, True])
def test_a_full_disk_loses_nothing(paperread, refs, tmp_path, hard_linked):
    import resource

    paperread("cite", ID)
    refs.write_bytes(old := OLD.encode() + b"%" * 500_000)
    if hard_linked:
        os.link(refs, tmp_path / "twin.bib")
    limit = (len(old) + 20,) * 2
    done = cite(
        paperread, code=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert "Free some space" in done.error
    assert refs.read_bytes() == old
    assert list(paperread.cwd.iterdir()) == [refs]


@pytest.mark.parametrize(
    "content", [b"%PDF-1.5\n", b"\\documentclass{article}\n", b"PK\0\0\3x\0\1\2\3"]
)
def test_another_kind_of_file_is_left_alone(paperread, refs, content):
    refs.write_bytes(content)
    assert "not a BibTeX file" in cite(paperread, code=1).error
    assert refs.read_bytes() == content


def test_real_files(shared, tmp_path):
    authors = ("Ashish Vaswani", "Noam Shazeer", "Niki Parmar")
    paper = Paper(
        "1706.03762", "Attention Is All You Need", "vaswani2017attention", authors, year=2017,
        arxiv_id="1706.03762",
    )  # fmt: skip
    cited_already = set()
    for source in (shared / "bibs").glob("*.bib"):
        (copy := tmp_path / source.name).write_bytes(old := source.read_bytes())
        [first] = append(copy, [paper], Watcher(), entry_for, {})
        once = copy.read_bytes()
        [second] = append(copy, [paper], Watcher(), entry_for, {})
        assert once.startswith(old)
        assert (second.key, second.entry, copy.read_bytes()) == (first.key, None, once)
        if not first.entry:
            cited_already.add(source.name.partition("-")[0].removesuffix(".bib"))
    assert cited_already >= {"ads", "dblp", "mendeley", "scholar", "zotero"}


@pytest.mark.parametrize("name", ["solution.py", "notes.md", "paper.tex"])
def test_a_file_that_is_no_bibliography_is_refused(paperread, refs, name):
    (path := paperread.cwd / name).write_text("@dataclass\nclass Widget: ...\n", "utf-8")
    assert name in paperread("cite", ID, "--append", name, code=1).error
    assert path.read_text("utf-8") == "@dataclass\nclass Widget: ...\n"
