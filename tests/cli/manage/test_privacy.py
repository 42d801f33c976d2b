"""What the reader wrote stays theirs: out of citations, other users' sight and the network."""

import os
import re
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

A = "2101.00001"
PRIVATE = ("annote", "annotation", "comment", "comment-ada", "review", "groups", "mycomment")
UNKNOWN = ("keywords", "verdict", "readstatus")
needs_modes = pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")


def entry(key="k", **fields):
    fields = {"title": "Sparse Widgets", "author": "Example, Ada", "year": 2021} | fields
    return f"@misc{{{key},\n" + "".join(f"  {n} = {{{v}}},\n" for n, v in fields.items()) + "}\n"


@pytest.fixture
def imported(paperread):
    secrets = {name: f"secret {name}" for name in (*PRIVATE, *UNKNOWN)}
    (paperread.cwd / "own.bib").write_text(
        entry(note="In press", url="file:///secret.pdf", **secrets), "utf-8"
    )
    paperread("import", "own.bib")


@pytest.mark.parametrize(
    "words",
    [
        "cite k --append out.bib",
        "export out.bib",
        "bib sync paper.tex",
        "cite k -f biblatex -a out.bib",
    ],
)
def test_a_citation_holds_only_what_describes_the_work(paperread, imported, words):
    (paperread.cwd / "paper.tex").write_text(r"\cite{k}\bibliography{out}", "utf-8")
    paperread(*words.split())
    written = (paperread.cwd / "out.bib").read_text("utf-8")
    assert "secret" not in written and "note = {In press}" in written


@pytest.mark.parametrize("form", ["bibtex", "csl-json", "ris", "markdown", "apa", "ieee"])
def test_no_format_holds_them(paperread, imported, form):
    assert "secret" not in paperread("cite", "k", "--format", form).out


def test_bib_check_points_them_out_and_never_deletes_them(paperread, imported):
    before = (paperread.cwd / "own.bib").read_bytes()
    checked = paperread("bib", "check", "own.bib", "--offline", "--fix", "--yes", "--json", code=1)
    (finding,) = checked.json["findings"]
    assert finding["check"] == "private" and all(name in finding["message"] for name in PRIVATE)
    assert (paperread.cwd / "own.bib").read_bytes() == before
    (paperread.cwd / "ams.bib").write_text(entry(review=r"\MR{123}"), "utf-8")
    paperread("bib", "check", "ams.bib", "--offline")


def test_importing_a_held_paper_keeps_each_remark_once(paperread, server):
    paperread("fetch", "--no-pdf", server.add(A).id)
    entries = entry(eprint=A, annote="Weak.") + entry("again", eprint=A, annote="Has quokkas.")
    (paperread.cwd / "own.bib").write_text(entries, "utf-8")
    assert "1 changed" in paperread("import", "own.bib").out
    assert "0 changed" in paperread("import", "own.bib").out
    paperread("fetch", "--no-pdf", "--refresh", A)
    (digest,) = paperread("digest", "--json").json
    assert [remark["text"] for remark in digest["remarks"]] == ["Weak.", "Has quokkas."]
    assert paperread("find", "quokkas", "--json").json
    assert not re.search("Weak|quokkas", paperread("cite").out)


@needs_modes
def test_no_other_user_can_read_the_cache_or_the_journal(paperread, library, primer):
    paperread("fetch", primer.id)
    (cache,) = paperread.cache.glob("paperread/library-*")
    for path, mode in ((cache, 0o755), (cache / "index.sqlite", 0o644)):  # as a release left them
        path.chmod(mode)
    library.session().answer("A private remark.")
    assert paperread("find", "private remark", "--json").json
    paths = [cache, *cache.rglob("*"), *paperread.home.glob(".local/typed/*/*")]
    assert [path for path in paths if path.stat().st_mode & 0o077] == []


@needs_modes
def test_the_browser_is_not_given_the_secret(paperread, server, tmp_path):
    paperread("fetch", server.add(A).id)
    os.mkfifo(told := tmp_path / "told")
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$@" >{told}\n', "utf-8")
    browser.chmod(0o755)
    env = {"BROWSER": str(browser), "HOME": str(paperread.cwd)}
    with paperread.start("read", "--web", "--port", "0", env=env) as web:
        try:
            address, given = web.stdout.readline().decode().strip(), told.read_text("utf-8").strip()
            page = Path(url2pathname(urlsplit(given).path))
            assert address.split("/")[3] not in given and address in page.read_text("utf-8")
            assert not (page.stat().st_mode | page.parent.stat().st_mode) & 0o077
        finally:
            web.terminate()
    assert not list(paperread.cwd.iterdir())


@pytest.mark.parametrize(
    ("words", "code"),
    [
        *((words, 0) for words in ("show", "reproduce", "plan", "cite", "cite --published")),
        *((words, 0) for words in ("related", "bib check refs.bib")),
        *((f"fetch {name}", 1) for name in (A, "2101.00002", "10.1038/x", "--refresh --all")),
        *((words, 1) for words in ("search widgets", "cite 2101.00002", "bib sync paper.tex")),
    ],
)
def test_offline_no_command_asks_a_service(paperread, server, words, code):
    paperread("fetch", "--no-pdf", server.add(A).id)
    paperread("cite", "--append", "refs.bib")
    (paperread.cwd / "paper.tex").write_text(r"\cite{arXiv:2101.00002}\bibliography{refs}", "utf-8")
    server.requests.clear()
    done = paperread(*words.split(), code=code, env={"PAPERREAD_OFFLINE": "1"})
    assert not server.requests
    assert not code or "PAPERREAD_OFFLINE" in done.out + done.err
