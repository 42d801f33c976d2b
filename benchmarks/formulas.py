"""Typesets seeded random formulas in several fonts, and counts those that are read back rightly.

    python -m benchmarks.formulas [--seed N] [--count N]

Needs TeX with its extra fonts, LuaLaTeX, Ghostscript and Poppler. Two formulas are the same if
their MathML is, apart from spaces, slant and the size of brackets. Then times the reading of two
pages that are past a limit.
"""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

from paperread.extract.outline import extract
from tests.extract.random_formulas import (
    PDFLATEX,
    SETTINGS,
    TOO_DEEP,
    Formulas,
    crowded_page,
    printed,
    printed_as,
    read_back,
)

MORE_SETTINGS = {
    "newtx": ("newtxtext,newtxmath", PDFLATEX),
    "Libertine": ("libertine}\\usepackage[libertine]{newtxmath", PDFLATEX),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=200)
    args = parser.parse_args()
    made = Formulas(args.seed)
    formulas = [made.display() for _ in range(args.count)]
    for name, setting in (SETTINGS | MORE_SETTINGS).items():
        with tempfile.TemporaryDirectory() as folder:
            read = read_back(Path(folder), formulas, *setting)
        verdicts = Counter(
            "declined" if not latex else "right" if printed(latex) == printed(truth) else "wrong"
            for latex, truth in zip(read, formulas, strict=True)
        )
        counts = (f"{verdicts[kind]:4} {kind}" for kind in ("right", "wrong", "declined"))
        print(f"{name:24}", *counts, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        nested = printed_as(Path(folder), f"\\begin{{equation}}{TOO_DEEP}\\end{{equation}}")
        for name, pdf in (("50,000 glyphs", crowded_page(Path(folder))), ("too deep", nested)):
            start = time.perf_counter()
            read = [equation.latex for equation in extract(pdf, None, None).equations]
            print(f"{name:24} {time.perf_counter() - start:.2f} s, {sum(map(bool, read))} read")


if __name__ == "__main__":
    main()
