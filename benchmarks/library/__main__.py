"""Times whole commands of paperread, papis, pubs and cobib on the same library.

    python -m benchmarks.library WORK_FOLDER

Each peer is installed into its own environment under WORK_FOLDER, where the libraries are kept
for the next run. Needs Linux, for the memory figures.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.library import corpus, reader, zotero
from benchmarks.library.tools import TOOLS, Tool, environment

PEERS = {"papis": ["papis"], "pubs": ["pubs", "bibtexparser<2"], "cobib": ["cobib"]}
ROUNDS = 15
ENOUGH_SECONDS = 30  # a command that has taken this long in all sits out the later rounds
# A child's peak memory starts from its parent's, so a small process stands between.
_MEASURE = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
open(sys.argv[1], "w").write(f"{time.perf_counter() - began} {usage.ru_maxrss / 1024} {status}")
"""


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


def run(command: list[str], home: Path, limit: float) -> Run | None:
    """None if the command was stopped at the limit."""
    (written := home / "out.bib").unlink(missing_ok=True)
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        child = subprocess.Popen(
            [sys.executable, "-S", "-c", _MEASURE, str(home / "measured"), *command],
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            cwd=home,
            env=environment(home),
            start_new_session=True,
        )
        try:
            child.wait(limit)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, 9)
            child.wait()
            return None
        seconds, megabytes, status = map(float, (home / "measured").read_text("ascii").split())
        out.seek(0)
        err.seek(0)
        if status:
            sys.exit(f"{command} failed: {err.read()[-1000:].decode(errors='replace')}")
        output = written.read_bytes() if written.exists() else out.read()
    return Run(seconds, megabytes, output.decode())


def program_of(tool: Tool, work: Path) -> str:
    if tool.program not in PEERS:
        return str(Path(sys.executable).with_name(tool.program))
    place = work / "environments" / tool.program
    if not (program := place / "bin" / tool.program).exists():
        subprocess.run([sys.executable, "-m", "venv", place], check=True)
        subprocess.run([place / "bin/pip", "install", "-q", *PEERS[tool.program]], check=True)
    return str(program)


def is_right(row: str, output: str, works: list[corpus.Work]) -> bool:
    keys = set(re.findall(r"key\d{5}", output))
    if row == "start-up":
        return bool(re.search(r"\d\.\d", output))
    if row in ("review", "review, cold", "front page"):
        shown, cards = json.loads(output), len(works[:: corpus.NOTED_EVERY]) * reader.CARDS_A_PAPER
        has_papers = row != "front page" or len(shown["papers"]) == reader.PAPERS_A_PAGE
        return has_papers and shown["total"] == cards and len(shown["due"]) > 0
    if row == "find a common word":
        return len(keys) == 20
    if row in ("cite one", "cite by id", "show one"):
        return keys == {middle(works).key} and middle(works).authors[0][0] in output
    if row == "import Zotero":
        return keys == {work.key for work in works[: zotero.ITEMS]}
    rare = row in ("search", "find in text")
    return keys == {work.key for work in works if work.is_rare or not rare}


def middle(works: list[corpus.Work]) -> corpus.Work:
    return works[len(works) // 2]


@dataclass
class Cell:
    """One tool's command on one library."""

    tool: Tool
    row: str
    works: list[corpus.Work]
    work: Path
    limit: float
    runs: list[Run] = field(default_factory=list)
    was_stopped: bool = False

    @property
    def wants_more(self) -> bool:
        spent = sum(each.seconds for each in self.runs)
        return not self.was_stopped and spent < ENOUGH_SECONDS

    def time(self) -> None:
        folder = self.work / str(len(self.works))
        program = program_of(self.tool, self.work)
        home = folder / re.sub(r"\W+", "-", self.tool.name + self.tool.edition)
        one = middle(self.works)
        stand_ins = {"KEY": one.key, "ID": one.arxiv_id, "FILE": str(folder / "all.bib")}
        stand_ins["ZOTERO"] = str(folder / "Zotero")
        words = self.tool.rows[self.row]
        command = [
            program,
            *(re.sub("|".join(stand_ins), lambda m: stand_ins[m[0]], w) for w in words),
        ]
        listing = [program, *self.tool.rows["list"]]
        if self.row == "import Zotero" and not (folder / "Zotero").exists():
            zotero.write(folder / "Zotero", self.works[: zotero.ITEMS])
        if self.row.startswith("import"):  # into an empty library, which must then list every paper
            shutil.rmtree(home := folder / "empty", ignore_errors=True)
            self.tool.create(home, [])
            home.mkdir(exist_ok=True)
            timed = run(command, home, self.limit)
            answer = timed and run(listing, home, 3600)
        else:
            if not home.exists():
                self.tool.create(home, self.works)
                run(listing, home, 3600)  # builds the tool's cache
            if not self.runs:
                self.once(command, home)  # warms it
            timed = answer = self.once(command, home)
        if not timed or not answer:
            self.was_stopped = True
        elif is_right(self.row, answer.output, self.works):
            self.runs.append(timed)
        else:
            sys.exit(f"{self.tool.name} gave a wrong answer to {self.row}: {answer.output[:500]}")

    def once(self, command: list[str], home: Path) -> Run | None:
        if self.row == "front page":
            seconds, output = reader.front_page(command, environment(home))
            return Run(seconds, 0, output)
        if self.row == "review, cold":
            for cache in home.glob(".cache/paperread/*/review"):
                shutil.rmtree(cache)
        return run(command, home, self.limit)

    def __str__(self) -> str:
        if self.was_stopped:
            return f"> {self.limit:g}"
        peak = max(each.megabytes for each in self.runs)
        shows_memory = peak and self.tool.name == "paperread"
        return median(self.runs) + (f" ({peak:.0f} MB)" if shows_memory else "")


def median(runs: list[Run]) -> str:
    return f"{statistics.median(each.seconds for each in runs):#.3g}"


def take_turns(cells: list[Cell], work: Path) -> str:
    """Time the cells in rounds, so that a machine whose speed drifts treats them all alike.

    Returns the time of `import typer` in the same rounds.
    """
    bare = []
    for _ in range(ROUNDS):
        for cell in cells:
            if cell.wants_more:
                cell.time()
        bare.append(run([sys.executable, "-c", "import typer"], work, 60))
    return median([each for each in bare if each])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=lambda path: Path(path).resolve())
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--tools", nargs="+", default=[tool.name for tool in TOOLS])
    parser.add_argument("--rows", nargs="+", default=list(TOOLS[0].rows))
    parser.add_argument("--limit", type=float, default=60, help="seconds for one command")
    options = parser.parse_args()
    tools = [tool for tool in TOOLS if tool.name in options.tools]
    libraries = {size: corpus.works(size) for size in options.sizes}
    for size, works in libraries.items():
        (folder := options.work / str(size)).mkdir(parents=True, exist_ok=True)
        (folder / "all.bib").write_text("\n".join(work.bibtex for work in works), "utf-8")
    print(f"| seconds | papers | {' | '.join(tool.name for tool in tools)} | `import typer` |")
    print("|---" * (len(tools) + 3) + "|")
    for row in options.rows:
        cells = {
            (size, tool.name): Cell(tool, row, works, options.work, options.limit)
            for size, works in libraries.items()
            for tool in tools
            if row in tool.rows
        }
        bare = take_turns(list(cells.values()), options.work)
        for size in libraries:
            shown = " | ".join(str(cells.get((size, tool.name), "")) for tool in tools)
            print(f"| {row} | {size:,} | {shown} | {bare} |", flush=True)


if __name__ == "__main__":
    main()
