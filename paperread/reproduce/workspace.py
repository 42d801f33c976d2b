"""The folder that holds a reader's code. Nothing that the reader wrote there is ever replaced."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from paperread.disk import files
from paperread.disk.locks import locked
from paperread.disk.text import plain_text, read_bytes
from paperread.errors import PaperreadError
from paperread.reproduce.notebook import from_notebook

_CODE_LIMIT = 2 * 2**20
_NOTEBOOK_LIMIT = 100 * 2**20  # Notebooks keep their pictures inside.


@dataclass(frozen=True)
class Code:
    path: Path
    text: str
    origins: list[tuple[int, int]] | None = None  # in a notebook, each line's cell and line

    def locate(self, line: int) -> tuple[int | None, int, str]:
        """Return the cell, the line as the reader's editor counts it, and what stands there."""
        rows = self.text.rstrip("\n").split("\n")
        index = max(min(line, len(rows)) - 1, 0)
        cell, number = self.origins[index] if self.origins else (None, index + 1)
        return cell, number, rows[index].strip()


@dataclass(frozen=True)
class Workspace:
    folder: Path

    @property
    def script(self) -> Path:
        return self.folder / "solution.py"

    @property
    def notebook(self) -> Path:
        return self.folder / "solution.ipynb"

    @property
    def picture(self) -> Path:
        return self.folder / "heatmap.png"

    @property
    def latest(self) -> Path | None:
        """The script or the notebook, whichever was saved last."""
        held = [path for path in (self.script, self.notebook) if path.exists()]
        return max(held, key=lambda path: path.stat().st_mtime_ns, default=None)

    @property
    def paper_id(self) -> str | None:
        paper = self._state().get("paper")
        return paper if isinstance(paper, str) else None

    def read(self, path: Path) -> Code:
        if not path.is_file():
            raise PaperreadError(f"{path} is not a file. Move it away, or choose another --dir.")
        if path == self.notebook:
            return Code(path, *from_notebook(plain_text(read_bytes(path, _NOTEBOOK_LIMIT)), path))
        return Code(path, plain_text(read_bytes(path, _CODE_LIMIT)))

    def claim(self, paper_id: str) -> None:
        """Create the folder, and note whose it is so that a command run inside it knows."""
        files.remove_partials(files.make_folder(self.folder))
        if self.paper_id != paper_id:
            self._save({"paper": paper_id})

    def create(self, path: Path, text: str) -> bool:
        """Write a file unless there is one, and say whether it was written."""
        with locked(self.folder):
            if os.path.lexists(path):
                return False
            files.write_text(path, text)
        return True

    def add_answer(self, answer: str) -> Path:
        """Write the worked answer. A copy that the reader has changed is theirs, and stays."""
        path, count = self.folder / "worked_answer.py", 1
        while not self.create(path, answer):
            if path.is_file() and plain_text(read_bytes(path, _CODE_LIMIT)) == answer:
                break
            count += 1
            path = self.folder / f"worked_answer_{count}.py"
        return path

    def next_hint(self, step: str, available: int) -> int:
        """Count one more hint as given, and return how many of the step's now are."""
        state = self._state()
        hints = state["hints"] if isinstance(state.get("hints"), dict) else {}
        given = hints[step] if isinstance(hints.get(step), int) else 0
        given = min(max(given, 0) + 1, available)
        self._save(state | {"hints": hints | {step: given}})
        return int(given)

    @property
    def _marker(self) -> Path:
        return self.folder / ".paperread.json"

    def _state(self) -> dict[str, Any]:
        # Losing this file costs only the count of hints, so a damaged one is simply empty.
        with suppress(PaperreadError, ValueError, RecursionError):
            if isinstance(state := json.loads(read_bytes(self._marker, 2**20)), dict):
                return state
        return {}

    def _save(self, state: dict[str, Any]) -> None:
        files.write_text(self._marker, json.dumps(state, indent=2) + "\n")


def default_workspace(paper_folder: Path) -> Workspace:
    return Workspace(paper_folder / "reproduce")


def remembered(paper_folder: Path) -> Workspace | None:
    """The folder that was last chosen for a paper with --dir."""
    with suppress(PaperreadError):
        if line := os.fsdecode(read_bytes(_pointer(paper_folder), 2**20)).strip("\ufeff\r\n"):
            return (
                Workspace(Path(os.path.normpath(paper_folder / line))) if "\0" not in line else None
            )
    return None


def remember(paper_folder: Path, workspace: Workspace, library: Path) -> None:
    """A folder inside the library is noted by its way from the paper's, so the library can move."""
    folder = os.fspath(workspace.folder)
    if workspace.folder.resolve().is_relative_to(library.resolve()):
        folder = Path(
            os.path.relpath(workspace.folder.resolve(), paper_folder.resolve())
        ).as_posix()
    if folder == default_workspace(paper_folder).folder.name:
        _pointer(paper_folder).unlink(missing_ok=True)
    elif workspace != remembered(paper_folder):
        files.write_bytes(_pointer(paper_folder), os.fsencode(folder) + b"\n")


def _pointer(paper_folder: Path) -> Path:
    return paper_folder / "workspace.txt"
