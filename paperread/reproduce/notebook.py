"""Turns a workspace's code into a Jupyter notebook, and a notebook back into code."""

import ast
import json
import re
import warnings
from pathlib import Path

from paperread.errors import PaperreadError
from paperread.reproduce import source

_INTRODUCTION = (
    "# Reproduce\n\nWork through the cells from the top. `paperread check` reads this notebook "
    "as it was last **saved**, and runs its code cells in order."
)
_MAGIC = re.compile(r"^([ \t]*)(?:[%!?].*|\w+\s*=\s*[%!].*|[\w.]+\?\??)$", re.MULTILINE)
# Cell magics whose body is still Python.
_PYTHON_MAGIC = re.compile(r"\s*%%(?:time|timeit|capture|prun)\b")


def to_notebook(code: str) -> str:
    """One cell for each function or class, with the comment above it and what follows it."""
    lines = code.split("\n")
    starts = [0]
    for node in source.definitions(_parse(code) or ast.Module([], [])).values():
        start = source.first_line(node) - 1
        while start > 0 and lines[start - 1].startswith("#"):
            start -= 1
        starts.append(start)
    starts = sorted(set(starts))
    chunks = ("\n".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True))
    cells: list[dict[str, object]] = [{"cell_type": "markdown", "source": _INTRODUCTION}]
    cells += [
        {
            "cell_type": "code",
            "execution_count": None,
            "outputs": [],
            "source": chunk.strip("\n").splitlines(keepends=True),
        }
        for chunk in chunks
    ]
    notebook = {
        "cells": [cell | {"id": f"cell-{n}", "metadata": {}} for n, cell in enumerate(cells, 1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def from_notebook(text: str, path: Path) -> tuple[str, list[tuple[int, int]]]:
    """Return the code, and for each of its lines the cell and the line there, counted from 1."""
    try:
        cells = [
            (number, "".join(cell["source"]))
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise PaperreadError(
            f"{path} is not a whole notebook. Save it again from Jupyter, or move it away."
        ) from error
    lines: list[str] = []
    origins: list[tuple[int, int]] = []
    for number, cell in cells:
        rows = _without_magics(re.sub("\r\n?", "\n", cell)).split("\n")
        lines += rows
        origins += [(number, row) for row in range(1, len(rows) + 1)]
    return "\n".join(lines) + "\n", origins


def _without_magics(cell: str) -> str:
    if cell.lstrip().startswith("%%") and not _PYTHON_MAGIC.match(cell):
        return ""
    # In valid Python, a line that starts with % is the rest of an expression or of a string.
    return cell if _parse(cell) else _MAGIC.sub(r"\1pass", cell)


def _parse(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
