"""The main job on a real paper, under every fault of the corpus's stand-in for the services."""

import subprocess
import sys

import pytest

FATAL = ["offline", "arxiv-503", "arxiv-stall", "arxiv-html", "pdf-html", "pdf-404"]
SURVIVED = """arxiv-429 arxiv-cut arxiv-empty-page pdf-cut pdf-slow pdf-no-length src-403 s2-429
    s2-403 s2-500 s2-stall s2-unknown hf-500 crossref-503""".split()
JOB = "fetch 1706.03762", "cite --append refs.bib", "plan"


def run_job(paperread, shared, *options):
    script = " && ".join(f'"$0" -m paperread {words}' for words in JOB)
    command = [
        sys.executable,
        shared / "standin",
        *options,
        "--",
        "sh",
        "-c",
        script,
        sys.executable,
    ]
    done = subprocess.run(
        command, env=paperread.env, cwd=paperread.cwd, capture_output=True, encoding="utf-8"
    )
    assert "Traceback" not in done.stderr
    assert not list(paperread.home.rglob("*.part"))
    return done


@pytest.mark.parametrize("fault", FATAL + SURVIVED)
def test_the_job_succeeds_or_fails_in_one_line(paperread, shared, fault):
    done = run_job(paperread, shared, "--fault", fault)
    if fault in FATAL:
        assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
        done = run_job(paperread, shared)
    assert done.returncode == 0, done.stderr
    assert "\\cite{vaswani2017attention}" in done.stdout
    held = paperread.folder("1706.03762")
    assert (held / "paper.pdf").read_bytes() == (
        shared / "papers/1706.03762/paper.pdf"
    ).read_bytes()
    assert "Scaled Dot-Product Attention" in (held / "notes.md").read_text("utf-8")
