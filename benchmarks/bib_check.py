"""Times `paperread bib check --offline` against bibtexparser parsing the same file.

    python benchmarks/bib_check.py [--like FILE.bib]

The file is generated, or made of the entries of FILE.bib over and over, each under a key and a
title of its own. Each side runs as a whole process, the two take turns, and the median of their
processor time counts. Exits 1 if the check takes more than 3 times the parser's time on 10,000
entries, or more than 12 times its own on 1,000.
"""

import argparse
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from paperread.bib.reading import read_bib

PEER = "import sys, bibtexparser; bibtexparser.parse_file(sys.argv[1])"
WORDS = "sparse deep robust graph kernel attention model learning network theory bound".split()
NAMES = ("Example", "Sample", "Probe", 'M{\\"u}ller', "van der Test", "Ødegård", "Widget")


def generated(size: int) -> Iterator[str]:
    """A third are preprints, a fifth lose a capital, and one in fifty is there twice."""
    chance = random.Random(0)
    for index in range(size):
        number = index - 1 if index % 50 == 49 else index
        chance.seed(number)
        title = " ".join(chance.sample(WORDS, 7)).title() + ("" if number % 5 else " on GPUs")
        authors = " and ".join(f"{name}, Ada" for name in chance.sample(NAMES, 4))
        place = f"journal = {{Widgets \\& Gadgets}},\n  doi = {{10.5555/{number}}}"
        if number % 3 == 0:
            place = f"journal = {{arXiv preprint arXiv:2101.{number:05}}}"
        yield (
            f"@article{{key{index},\n  title = {{{title} {number}}},\n  author = {{{authors}}},\n"
            f"  {place},\n  volume = {{7}},\n  pages = {{1--12}},\n  year = {{2021}}\n}}\n"
        )


def repeated(path: Path, size: int) -> Iterator[str]:
    bib = read_bib(path)
    texts = [bib.decoded.text[entry.start : entry.end] for entry in bib.entries if not entry.error]
    for index, text in zip(range(size), cycle(texts)):
        text = re.sub(r"\{[^,]*,", f"{{key{index},", text, count=1)
        text = re.sub(r"\b(\d{4})\.\d{4,5}", rf"\1.{index:05}", text)
        yield re.sub(r'(?i)(\btitle\s*=\s*[{"]|\b10\.\d{4,5}/)', rf"\g<1>{index}-", text) + "\n"


def seconds(command: list[str], environment: dict[str, str]) -> float:
    before = os.times()
    done = subprocess.run(command, env=environment, capture_output=True, check=False)
    if done.returncode > 1 or b"Error" in done.stderr:
        sys.exit(done.stderr.decode(errors="replace"))
    after = os.times()
    if sys.platform == "win32":  # which does not count a child's time
        return after.elapsed - before.elapsed
    return sum(after[2:4]) - sum(before[2:4])


def main() -> int:
    parser = argparse.ArgumentParser(description="Time bib check against bibtexparser.")
    parser.add_argument("--like", type=Path, metavar="FILE.bib")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    ours, theirs = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PAPERREAD_HOME": folder, "XDG_CACHE_HOME": folder}
        for size in (1000, 10_000):
            entries = repeated(options.like, size) if options.like else generated(size)
            path = Path(folder) / f"{size}.bib"
            path.write_text("\n".join(entries), encoding="utf-8", errors="replace")
            check = [sys.executable, "-m", "paperread", "bib", "check", "--offline", str(path)]
            commands = (check, [sys.executable, "-c", PEER, str(path)])
            runs = [[seconds(c, environment) for c in commands] for _ in range(options.runs)]
            ours[size], theirs[size] = map(statistics.median, zip(*runs, strict=True))
            print(
                f"{size:>6,} entries: check {ours[size]:.2f} s, bibtexparser {theirs[size]:.2f} s, "
                f"ratio {ours[size] / theirs[size]:.1f}"
            )
    return int(ours[10_000] > 3 * theirs[10_000] or ours[10_000] > 12 * ours[1000])


if __name__ == "__main__":
    sys.exit(main())
