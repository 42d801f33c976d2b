"""Rebuild templates/demo/paper.pdf from paper.tex. Needs pdflatex with TikZ.

The same TeX installation always gives the same bytes. The experiment behind the paper's table is
run again first, so the paper cannot state numbers that the experiment does not give.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pypdfium2

DEMO = Path(__file__).resolve().parent.parent / "templates" / "demo"
# Leaves out the dates, the file id and the name of the TeX installation.
REPRODUCIBLE = r"\pdfinfoomitdate=1 \pdftrailerid{} \pdfsuppressptexinfo=-1 \input{paper.tex}"
PAGES = 3


def largest_weight(scores: np.ndarray) -> float:
    return float(np.mean(1 / np.exp(scores - scores.max(-1, keepdims=True)).sum(-1)))


def table_row(d_k: int) -> str:
    random = np.random.default_rng(0)
    queries = random.standard_normal((2000, 1, d_k))
    keys = random.standard_normal((2000, 8, d_k))
    scores = (queries * keys).sum(-1)
    unscaled, scaled = largest_weight(scores), largest_weight(scores / d_k**0.5)
    return rf"{d_k} & {scores.std():.1f} & {unscaled:.2f} & {scaled:.2f} \\"


def main() -> None:
    source = (DEMO / "paper.tex").read_text(encoding="utf-8")
    for row in map(table_row, (2, 8, 64, 512)):
        if row not in source:
            sys.exit(f"The table in paper.tex should have this row: {row}")
    if not shutil.which("pdflatex"):
        sys.exit("pdflatex was not found. Install TeX Live or MiKTeX.")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(DEMO / "paper.tex", folder)
        command = ["pdflatex", "-interaction=nonstopmode", "-jobname=paper", REPRODUCIBLE]
        for _ in range(3):  # References and bookmarks settle on the third run.
            run = subprocess.run(command, cwd=folder, capture_output=True, check=False)
            if run.returncode:
                sys.exit(run.stdout.decode("utf-8", "replace"))
        pdf = (Path(folder) / "paper.pdf").read_bytes()
    if (pages := len(pypdfium2.PdfDocument(pdf))) != PAGES:
        sys.exit(f"The paper has {pages} pages, and its title promises {PAGES}.")
    (DEMO / "paper.pdf").write_bytes(pdf)
    print(f"Wrote {DEMO / 'paper.pdf'} ({len(pdf):,} bytes)")


if __name__ == "__main__":
    main()
