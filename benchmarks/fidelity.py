"""Measures what is read from a PDF alone against what the paper's LaTeX source says.

    python benchmarks/fidelity.py PAPERS... [--misses]

Each folder in PAPERS is searched for a paper.pdf with a source.tar.gz beside it.

words    The source's words of running text, without maths and floats, that the PDF's paragraphs
         give in the same order.
tables   The source's tables with one tabular to which the PDF gives cells.
printed  The same share of all tables in the PDF, with pictures and several under one caption.
numbers  The numbers in those cells that stand in the source's row and column. Rows and columns are
         paired in order, one to one, so that a blank line or a longer head shifts nothing.

Exits 1 if the totals are below 98% for words and numbers, or 90% for tables.
"""

import argparse
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from paperread.extract.outline import Extraction, extract_whole
from paperread.extract.tables.grid import is_number
from paperread.model.content import Cell, Passage
from paperread.model.outline import Table

TARGETS = {"words": 0.98, "tables": 0.90, "printed": 0.90, "numbers": 0.98}
RUNNING_TEXT = ("abstract", "paragraph", "item")
PRINTED_TEXT = (*RUNNING_TEXT, "front", "label", "heading", "code")
LEAST_CAPTION_LIKENESS = 0.6
SHOWN_WORDS = 4  # a shorter run of missed words is counted but not listed

Rows = Sequence[Sequence[str]]


def words_in(text: str) -> list[str]:
    """Hyphens are dropped, since one at the end of a line may or may not be the word's own."""
    plain = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return re.findall("[a-z]{2,}", plain.lower().replace("-", ""))


def without_maths(passage: Passage) -> str:
    text = passage.text
    for span in passage.spans:
        if span.kind == "maths":
            text = text[: span.start] + " " * (span.end - span.start) + text[span.end :]
    return text


def score_words(truth: Extraction, read: Extraction, misses: list[str]) -> tuple[int, int]:
    written = [p for p in truth.content.passages if p.kind in RUNNING_TEXT]
    wanted = [word for passage in written for word in words_in(without_maths(passage))]
    found = [w for p in read.content.passages if p.kind in PRINTED_TEXT for w in words_in(p.text)]
    right = 0
    for change, a, b, _, _ in SequenceMatcher(None, wanted, found, autojunk=False).get_opcodes():
        if change == "equal":
            right += b - a
        elif b - a >= SHOWN_WORDS:
            misses.append(f"{b - a} words: {' '.join(wanted[a:b])[:150]}")
    return right, len(wanted)


def digits(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text)
    return "".join(re.findall(r"\d|\.(?=\d)", plain)) if is_number(plain) else ""


def paired(ours: Rows, theirs: Rows) -> dict[int, int]:
    """The order-keeping pairing of rows under which the most numbers agree."""
    a, b = ([Counter(filter(None, map(digits, row))) for row in rows] for rows in (ours, theirs))
    best: list[tuple[int, dict[int, int]]] = [(0, {})] * (len(b) + 1)
    for i, own in enumerate(a):
        above, best = best, best[:1]
        for j, other in enumerate(b):
            taken = (above[j][0] + (own & other).total(), above[j][1] | {i: j})
            best.append(max(above[j + 1], best[j], taken, key=lambda option: option[0]))
    return best[-1][1]


def misplaced(cells: list[Cell], ours: Rows, theirs: Rows) -> list[Cell]:
    rows = paired(ours, theirs)
    columns = paired(list(zip(*ours, strict=True)), list(zip(*theirs, strict=True)))

    def is_right(cell: Cell) -> bool:
        return all(
            row in rows
            and column in columns
            and digits(theirs[rows[row]][columns[column]]) == digits(cell.text)
            for row in range(cell.row, cell.row + cell.height)
            for column in range(cell.column, cell.column + cell.width)
        )

    return [cell for cell in cells if not is_right(cell)]


def counterpart(table: Table, tables: Sequence[Table]) -> int | None:
    def likeness(index: int) -> tuple[float, bool]:
        matcher = SequenceMatcher(None, words_in(table.caption), words_in(tables[index].caption))
        return round(matcher.ratio(), 1), tables[index].number == table.number

    best = max(range(len(tables)), key=likeness, default=None)
    return best if best is not None and likeness(best)[0] > LEAST_CAPTION_LIKENESS else None


def score(folder: Path, misses: list[str]) -> Counter[str]:
    truth = extract_whole(None, folder / "source.tar.gz", None)
    read = extract_whole(folder / "paper.pdf", None, None)
    counts: Counter[str] = Counter()
    counts["words right"], counts["words"] = score_words(truth, read, misses)
    counts["printed"] = len(read.outline.tables)
    counts["printed right"] = sum(bool(table.rows) for table in read.outline.tables)
    for table in (table for table in truth.outline.tables if table.rows):
        counts["tables"] += 1
        index = counterpart(table, read.outline.tables)
        rows = None if index is None else read.outline.tables[index].rows
        if index is None or not rows:
            misses.append(f"Table {table.number}: {'not found' if index is None else 'no cells'}")
            continue
        numbers = [cell for cell in read.content.cells[index] if digits(cell.text)]
        wrong = misplaced(numbers, rows, table.rows or ())
        counts.update({"tables right": 1, "numbers": len(numbers)})
        counts["numbers right"] += len(numbers) - len(wrong)
        if wrong:
            listed = [cell.text for cell in wrong[:8]]
            misses.append(f"Table {table.number}: {len(wrong)} of {len(numbers)} numbers: {listed}")
    return counts


def show(name: str, counts: Counter[str]) -> None:
    shares = (
        f"{counts[f'{kind} right']:6}/{counts[kind]:<6} "
        + (f"{counts[f'{kind} right'] / counts[kind]:6.1%}" if counts[kind] else " " * 6)
        for kind in TARGETS
    )
    print(f"{name:12}", *shares, flush=True)


def main() -> int:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("papers", type=Path, nargs="+", metavar="PAPERS")
    parser.add_argument("--misses", action="store_true", help="list the disagreements")
    args = parser.parse_args()
    folders = [path.parent for top in args.papers for path in sorted(top.rglob("source.tar.gz"))]
    if not folders:
        parser.error("found no source.tar.gz")
    print(f"{'':12}", *(f"{kind:^20}" for kind in TARGETS))
    total: Counter[str] = Counter()
    for folder in folders:
        misses: list[str] = []
        counts = score(folder, misses)
        show(folder.name, counts)
        for miss in misses if args.misses else ():
            print("    ", miss)
        total += counts
    show("all", total)
    return int(any(total[f"{kind} right"] < share * total[kind] for kind, share in TARGETS.items()))


if __name__ == "__main__":
    sys.exit(main())
