"""Times `paperread plan`, with nothing cached, against pymupdf4llm on the same PDFs.

    python -m venv peer && peer/bin/pip install pymupdf4llm
    python benchmarks/plan.py PAPERS --peer peer/bin/python

PAPERS is searched for PDFs. A source.tar.gz beside a PDF is read too. Each side runs as a whole
process, start-up included, and the two take turns. Needs Linux, where memory is read from /proc.
Exits 1 if plan takes more than a fifth of the peer's time on any paper, or 300 MB.
"""

import argparse
import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

PEER = "import sys, pymupdf4llm; pymupdf4llm.to_markdown(sys.argv[1])"
SERVICES = ("ARXIV_API", "ARXIV", "ARXIV_OAI", "DATACITE", "S2", "HF", "CROSSREF")
MOST_SHARE, MOST_MEGABYTES = 0.2, 300


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float


def note_peaks(pid: int, peaks: dict[int, int]) -> None:
    """Record the most memory that a process and each of its children have held so far."""
    with suppress(OSError, IndexError):
        status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
        peaks[pid] = int(status.split("VmHWM:")[1].split()[0])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text(encoding="utf-8")
        for child in children.split():
            note_peaks(int(child), peaks)


def measure(command: list[str], env: dict[str, str]) -> Cost:
    """Wall time, and the sum of the peaks of all the processes, which is an upper bound."""
    peaks: dict[int, int] = {}
    done = threading.Event()
    start, before = time.perf_counter(), os.times()
    process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def watch() -> None:
        while not done.wait(0.02):
            note_peaks(process.pid, peaks)

    watcher = threading.Thread(target=watch)
    watcher.start()
    _, errors = process.communicate()
    seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{errors.decode('utf-8', 'replace')}")
    after = os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return Cost(seconds, sum(peaks.values()) / 1024, cpu)


def plan(paperread: str, pdf: Path) -> Cost:
    with tempfile.TemporaryDirectory() as scratch, unanswered_port() as port:
        env = os.environ | {
            f"PAPERREAD_{name}_URL": f"http://127.0.0.1:{port}" for name in SERVICES
        }
        env |= {"PAPERREAD_HOME": f"{scratch}/library", "XDG_CACHE_HOME": f"{scratch}/cache"}
        env |= {"PAPERREAD_ARXIV_DELAY": "0"}
        command = [paperread, "add", str(pdf), "--json"]
        paper = json.loads(
            subprocess.run(command, env=env, capture_output=True, check=True).stdout
        )[0]
        if (source := pdf.with_name("source.tar.gz")).is_file():
            stem = f"source-v{paper['version']}" if paper["version"] else "source"
            shutil.copyfile(source, Path(paper["pdf"]).with_name(f"{stem}.tar.gz"))
        shutil.rmtree(f"{scratch}/cache", ignore_errors=True)
        return measure([paperread, "plan", paper["id"]], env)


@contextmanager
def unanswered_port() -> Iterator[int]:
    """A loopback port that is ours and refuses every connection."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def summary(costs: list[Cost]) -> Cost:
    seconds, megabytes, cpu_seconds = zip(*costs, strict=True)
    return Cost(statistics.median(seconds), max(megabytes), statistics.median(cpu_seconds))


def show(name: str, ours: Cost, theirs: Cost) -> None:
    print(
        f"{name:24} {ours.seconds:7.2f} {ours.megabytes:7.0f} {theirs.seconds:7.2f}"
        f" {theirs.megabytes:7.0f} {ours.seconds / theirs.seconds:7.1%}"
        f" {ours.cpu_seconds / theirs.cpu_seconds:7.1%}",
        flush=True,
    )


def main() -> int:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("papers", type=Path, metavar="PAPERS")
    parser.add_argument("--peer", required=True, help="a Python that has pymupdf4llm")
    parser.add_argument("--paperread", default=str(Path(sys.executable).with_name("paperread")))
    parser.add_argument("--runs", type=int, default=3, help="the median is reported")
    args = parser.parse_args()
    pdfs = sorted(args.papers.rglob("*.pdf"))
    if not pdfs or args.runs < 1:
        parser.error("needs at least one PDF and one run")

    print(f"{'':24} {'plan s':>7} {'MB':>7} {'peer s':>7} {'MB':>7} {'share':>7} {'of CPU':>7}")
    rows = []
    for pdf in pdfs:
        peer = [args.peer, "-c", PEER, str(pdf)]
        runs = [
            (plan(args.paperread, pdf), measure(peer, dict(os.environ))) for _ in range(args.runs)
        ]
        rows.append([summary(list(side)) for side in zip(*runs, strict=True)])
        show(pdf.parent.name if pdf.stem == "paper" else pdf.stem[:24], *rows[-1])
    ours, theirs = (
        Cost(
            sum(c.seconds for c in side),
            max(c.megabytes for c in side),
            sum(c.cpu_seconds for c in side),
        )
        for side in zip(*rows, strict=True)
    )
    show("all", ours, theirs)
    slow = any(own.seconds > MOST_SHARE * peer.seconds for own, peer in rows)
    return int(slow or ours.megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
