"""The main job on a real paper, under every fault of the corpus's stand-in for the services."""

import os
import shlex
import subprocess
import sys
from contextlib import contextmanager

import pytest

from paperread.services import http
from tests.support.clock import HastyClock

FATAL = ["offline", "pdf-html", "pdf-404", "pdf-403"]
SURVIVED = """arxiv-429 arxiv-cut arxiv-empty-page pdf-cut pdf-slow pdf-no-length src-403 s2-429
    s2-403 s2-500 s2-stall s2-unknown hf-500 crossref-503 arxiv-503 arxiv-stall arxiv-html
    arxiv-406 oai-503 s2-slow s2-later-429 crossref-alias""".split()
JOB = "fetch 1706.03762", "cite --append refs.bib", "plan"


@contextmanager
def standin(shared, *options):
    """Yield the variables that point paperread at it."""
    command = [sys.executable, shared / "standin", *options, "--", "sh", "-c", "env; echo; cat"]
    env = {"PATH": os.environ["PATH"], "PAPERREAD_HOME": "unused"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=env, encoding="utf-8", **pipes) as process:
        pairs = (line.strip().partition("=") for line in iter(process.stdout.readline, "\n"))
        yield {name: value for name, _, value in pairs if name.endswith("_URL")}


def run_job(paperread, shared, *options):
    """Return the commands' results, as far as they succeed."""
    results = []
    with standin(shared, *options) as env:
        for words in JOB:
            results.append(paperread(*shlex.split(words), env=env, code=None))
            if results[-1].code:
                break
    assert not list(paperread.home.rglob("*.part"))
    return results


@pytest.mark.parametrize("fault", FATAL + SURVIVED)
def test_the_job_succeeds_or_fails_in_one_line(paperread, shared, monkeypatch, fault):
    with monkeypatch.context() as patch:
        if fault.endswith("stall"):
            patch.setattr(http, "time", HastyClock())
        results = run_job(paperread, shared, "--fault", fault)
    if fault in FATAL:
        assert [(done.code, done.err.count("\n")) for done in results] == [(1, 1)], results
        results = run_job(paperread, shared)
    assert [done.code for done in results] == [0, 0, 0], results
    assert "\\cite{vaswani2017attention}" in results[1].out
    held = paperread.folder("1706.03762")
    assert (held / "paper.pdf").read_bytes() == (
        shared / "papers/1706.03762/paper.pdf"
    ).read_bytes()
    assert "Scaled Dot-Product Attention" in (held / "notes.md").read_text("utf-8")
