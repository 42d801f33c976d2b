"""Times `paperread equation` on a paper that has been read, against importing typer.

    python benchmarks/equation.py [--home LIBRARY --paper PAPER]

By default it asks for Equation 2 of the demo paper. Each side runs as a whole process, the two take
turns, and the median counts. Exits 1 if the command takes more than 5 times as long as the import.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 15
TARGET = 5


def timed(command: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """Seconds on the clock, and seconds of processor time."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    elapsed, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return elapsed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--home", help="a library that holds the paper")
    parser.add_argument("--paper")
    arguments = parser.parse_args()
    paperread = str(Path(sys.executable).with_name("paperread"))
    asked = (
        ["equation", "1", "--paper", arguments.paper]
        if arguments.paper
        else ["demo", "equation", "2"]
    )
    commands = {
        "import typer": [sys.executable, "-c", "import typer"],
        "import numpy": [sys.executable, "-c", "import numpy"],
        "equation": [paperread, *asked],
    }
    with tempfile.TemporaryDirectory() as scratch:
        folders = {"PAPERREAD_HOME": arguments.home or f"{scratch}/library"}
        folders |= {"XDG_CACHE_HOME": f"{scratch}/cache", "XDG_DATA_HOME": f"{scratch}/data"}
        environment = os.environ | folders
        timed(commands["equation"], environment)  # reads the paper
        rounds = [[timed(c, environment) for c in commands.values()] for _ in range(ROUNDS)]
    medians = {}
    for name, times in zip(commands, zip(*rounds, strict=True), strict=True):
        medians[name], processor = map(statistics.median, zip(*times, strict=True))
        print(f"{name:14}{medians[name]:.3f} s, {processor:.3f} s of processor time")
    ratio = medians["equation"] / medians["import typer"]
    print(f"equation takes {ratio:.1f} times the import of typer (target {TARGET})")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
