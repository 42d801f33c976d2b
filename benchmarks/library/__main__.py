"""Times whole commands of paperread, papis, pubs and cobib on the same library.

    python -m benchmarks.library WORK_FOLDER

Each peer is installed into its own environment under WORK_FOLDER, where the libraries are kept
for the next run. Needs Linux, for the memory figures.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.library import corpus
from benchmarks.library.tools import TOOLS, Tool, environment

PEERS = {"papis": ["papis"], "pubs": ["pubs", "bibtexparser<2"], "cobib": ["cobib"]}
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
    if row == "find a common word":
        return len(keys) == 20
    if row in ("cite one", "cite by id", "show one"):
        return keys == {middle(works).key} and middle(works).authors[0][0] in output
    rare = row in ("search", "find in text")
    return keys == {work.key for work in works if work.is_rare or not rare}


def middle(works: list[corpus.Work]) -> corpus.Work:
    return works[len(works) // 2]


def measure(tool: Tool, row: str, works: list[corpus.Work], options: argparse.Namespace) -> str:
    folder = options.work / str(len(works))
    program = program_of(tool, options.work)
    home = folder / re.sub(r"\W+", "-", tool.name)
    one = middle(works)
    words = (w.replace("KEY", one.key).replace("ID", one.arxiv_id) for w in tool.rows[row])
    command = [program, *(w.replace("FILE", str(folder / "all.bib")) for w in words)]
    if row == "import":  # once, into an empty library, which must then list every paper
        shutil.rmtree(home := folder / "empty", ignore_errors=True)
        tool.create(home, [])
        home.mkdir(exist_ok=True)
        runs = [run(command, home, options.limit)]
        answer = runs[0] and run([program, *tool.rows["list"]], home, 3600)
    else:
        if not home.exists():
            tool.create(home, works)
            run([program, *tool.rows["list"]], home, 3600)  # builds the tool's cache
        answer = run(command, home, options.limit)
        count = 1 if not answer or answer.seconds > 5 else 3 if answer.seconds > 1 else 9
        runs = [answer and run(command, home, options.limit) for _ in range(count)]
    if not answer or not (done := [each for each in runs if each]):
        return f"> {options.limit:g}"
    if not is_right(row, answer.output, works):
        sys.exit(f"{tool.name} gave a wrong answer to {row}: {answer.output[:500]}")
    memory = f" ({max(each.megabytes for each in done):.0f} MB)" * (tool.name == "paperread")
    return f"{statistics.median(each.seconds for each in done):.3g}{memory}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=lambda path: Path(path).resolve())
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--tools", nargs="+", default=[tool.name for tool in TOOLS])
    parser.add_argument("--rows", nargs="+", default=list(TOOLS[0].rows))
    parser.add_argument("--limit", type=float, default=60, help="seconds for one command")
    options = parser.parse_args()
    tools = [tool for tool in TOOLS if tool.name in options.tools]
    for size in options.sizes:
        works = corpus.works(size)
        (folder := options.work / str(size)).mkdir(parents=True, exist_ok=True)
        (folder / "all.bib").write_text("\n".join(work.bibtex for work in works), "utf-8")
        print(f"\n| {size:,} papers, seconds | {' | '.join(tool.name for tool in tools)} |")
        print("|---" * (len(tools) + 1) + "|")
        for row in options.rows:
            cells = [measure(t, row, works, options) if row in t.rows else "" for t in tools]
            print(f"| {row} | {' | '.join(cells)} |", flush=True)
        bare = [run([sys.executable, "-c", "import typer"], folder, 60) for _ in range(15)]
        print(f"\nimport typer: {statistics.median(one.seconds for one in bare if one):.3g} s")


if __name__ == "__main__":
    main()
