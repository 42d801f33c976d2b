"""The folder that holds a reader's code. Nothing that the reader wrote there is ever replaced."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from paperread.disk import files
from paperread.disk.copies import copies_of
from paperread.disk.editors import BeingSavedError, swap_in
from paperread.disk.locks import Say, locked
from paperread.disk.text import plain_text, read_bytes
from paperread.errors import FileError, PaperreadError
from paperread.library import WORKSPACE_MARKER, WORKSPACE_POINTER
from paperread.library.folders import Folder
from paperread.reproduce.notebook import from_notebook

_CODE_LIMIT = 2 * 2**20
_STATE_LIMIT = 2**20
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
    def latest(self) -> Path | None:
        """The script or the notebook, whichever was saved last."""
        held = [path for path in (self.script, self.notebook) if path.exists()]
        return max(held, key=lambda path: path.stat().st_mtime_ns, default=None)

    @property
    def paper_id(self) -> str | None:
        with suppress(PaperreadError):
            if isinstance(paper := self.state().get("paper"), str):
                return paper
        return None

    def read(self, path: Path) -> Code:
        if not path.is_file():
            raise PaperreadError(f"{path} is not a file. Move it away.")
        if path == self.notebook:
            return Code(path, *from_notebook(plain_text(read_bytes(path, _NOTEBOOK_LIMIT)), path))
        return Code(path, plain_text(read_bytes(path, _CODE_LIMIT)))

    def claim(self, paper_id: str, say: Say) -> None:
        """Create the folder, and note whose it is so that a command run inside it knows."""
        files.remove_partials(files.make_folder(self.folder))
        with locked(self.folder, say):
            if self.state().get("paper") != paper_id:
                self._save({"paper": paper_id})

    def create(self, path: Path, text: str, say: Say) -> bool:
        """Write a file unless there is one, and say whether it was written."""
        with locked(self.folder, say), suppress(BeingSavedError):
            if not os.path.lexists(path):
                swap_in(path, None, text.encode("utf-8"))
                return True
        return False

    def add_answer(self, answer: str, say: Say) -> Path:
        """Write the worked answer. A copy that the reader has changed is theirs, and stays."""
        path, count = self.folder / "worked_answer.py", 1
        while not self.create(path, answer, say):
            if path.is_file() and plain_text(read_bytes(path, _CODE_LIMIT)) == answer:
                break
            count += 1
            path = self.folder / f"worked_answer_{count}.py"
        return path

    def next_hint(self, step: str, available: int, say: Say) -> int:
        """Count one more hint as given, and return how many of the step's now are."""
        with locked(self.folder, say):
            state = self.state()
            hints: dict[str, int] = state.get("hints", {})
            given = min(hints.get(step, 0) + 1, available)
            self._save(state | {"hints": hints | {step: given}})
        return given

    @property
    def _marker(self) -> Path:
        return self.folder / WORKSPACE_MARKER

    def state(self) -> dict[str, Any]:
        """The marker holds a JSON object, or after a merge one for each machine."""
        state: dict[str, Any] = {}
        hints: dict[str, int] = {}
        for path in filter(Path.is_file, (*copies_of(self._marker), self._marker)):
            for version in _objects_in(path) if not path.is_symlink() else ():
                given = version.get("hints")
                for step, count in given.items() if isinstance(given, dict) else ():
                    hints[step] = max(hints.get(step, 0), count if type(count) is int else 0)
                state |= version
        return state | {"hints": hints}

    def _save(self, state: dict[str, Any]) -> None:
        files.write_text(self._marker, json.dumps(state) + "\n")


def _objects_in(path: Path) -> Iterator[dict[str, Any]]:
    text = plain_text(read_bytes(path, _STATE_LIMIT))
    while text := text.lstrip():
        try:
            value, end = json.JSONDecoder().raw_decode(text)
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            raise FileError(f"{path} is damaged. Delete it; it only counts the hints given.")
        yield value
        text = text[end:]


def default_workspace(folder: Folder) -> Workspace:
    return Workspace(folder.path / "reproduce")


def remembered(folder: Folder) -> list[Workspace]:
    """The folders that were chosen for a paper with --dir, on any machine, the latest first."""
    pointer, lines = folder.path / WORKSPACE_POINTER, list[bytes]()
    for path in (*copies_of(pointer), pointer):
        with suppress(PaperreadError):
            lines += read_bytes(files.inside(folder.home, path), _STATE_LIMIT).splitlines()
    names = (os.fsdecode(line).strip("\ufeff \t") for line in reversed(lines) if b"\0" not in line)
    return [Workspace(Path(os.path.normpath(folder.path / name))) for name in names if name]


def remember(folder: Folder, workspace: Workspace, say: Say) -> None:
    """A folder inside the library is noted by its way from the paper's, so the library can move."""
    place, name = workspace.folder.resolve(), os.fspath(workspace.folder)
    if files.is_inside(folder.home, place):
        name = Path(os.path.relpath(place, folder.path.resolve())).as_posix()
    with locked(folder.path, say):
        here = (last for last in remembered(folder) if last.folder.is_dir())
        if next(here, default_workspace(folder)).folder.resolve() != place:
            pointer = files.inside(folder.home, folder.path / WORKSPACE_POINTER)
            gap = b"\n" if pointer.exists() and pointer.read_bytes()[-1:] not in b"\n" else b""
            files.append(pointer, gap + os.fsencode(name) + b"\n")
