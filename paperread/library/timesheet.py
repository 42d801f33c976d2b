"""The seconds spent on each step of a paper, and the days on which it was read.

Each sitting writes lines of its own into time.log, so two machines' logs merge by being joined.
"""

import os
import re
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path

from paperread.disk import files, logs
from paperread.disk.copies import copies_of
from paperread.disk.locks import Say, locked
from paperread.disk.text import read_bytes
from paperread.errors import FileError
from paperread.library import TIME_LOG, records
from paperread.library.folders import Folder

LONGEST_GAP = 3.0
_SAVE_EVERY = 5.0
TOTALS = "time.json"  # of earlier releases: seconds by step, and days. It is only ever read.
_LARGEST = 2**24
_MOST_SECONDS = 1e9
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_LINE = re.compile(rf"({_DAY.pattern})\s+(\w+)\s+(\S+)\s+(\d{{1,9}}(?:\.\d+)?)\s*")


class Timesheet:
    """Counts time for as long as it is ticked at least every few seconds.

    A longer gap means that the machine slept or the process was stopped, and is not counted.
    """

    def __init__(self, folder: Folder, clock: Callable[[], float] = time.monotonic) -> None:
        self._folder, self._clock = folder, clock
        self._sitting = os.urandom(4).hex()
        self._own: dict[tuple[str, str], float] = {}  # by day and step
        self._unsaved = 0.0
        self._ticked = clock()
        self._read()

    def tick(self, step: str | None) -> None:
        """Credit the time since the last tick to a step, or with None to nothing."""
        now = self._clock()
        gap, self._ticked = now - self._ticked, now
        if step and 0 < gap <= LONGEST_GAP:
            place = date.today().isoformat(), step
            self._own[place] = self._own.get(place, 0.0) + gap
            self._unsaved += gap

    @property
    def is_due(self) -> bool:
        """Whether it is time to save."""
        return self._unsaved >= _SAVE_EVERY

    @property
    def days(self) -> list[str]:
        return sorted(self._days)

    def of_step(self, step: str) -> float:
        own = sum(seconds for (_, name), seconds in self._own.items() if name == step)
        return self._others.get(step, 0.0) + own

    def of_pass(self, name: str) -> float:
        steps = {*self._others, *(step for _, step in self._own)}
        return sum(self.of_step(step) for step in steps if step.startswith(f"{name}."))

    def save(self, say: Say) -> None:
        """Replace this sitting's lines, and no others."""
        if not self._unsaved:
            return
        self._unsaved = 0.0
        path = files.inside(self._folder.home, self._folder.path / TIME_LOG)
        own = [
            f"{day}\t{self._sitting}\t{step}\t{seconds:.2f}".encode()
            for (day, step), seconds in self._own.items()
        ]
        with locked(self._folder.path, say):
            old = read_bytes(path, _LARGEST).splitlines() if path.exists() else []
            others = [line for line in old if f"\t{self._sitting}\t".encode() not in line]
            files.write_bytes(path, b"\n".join([*others, *own, b""]))
        self._read()

    def _read(self) -> None:
        self._others: dict[str, float] = {}  # by step, the seconds of all other sittings
        self._days: set[str] = set()
        self.problems: list[str] = []  # with what could not be read, and is left out
        totals = self._folder.path / TOTALS
        for path in [*([totals] if totals.exists() else []), *copies_of(totals)]:
            self._read_totals(path)
        try:
            self._read_log()
        except FileError as error:
            self.problems.append(str(error))

    def _read_log(self) -> None:
        # A merge can keep a line's earlier state beside its later one.
        longest: dict[tuple[str, ...], float] = {}
        for path, lines in logs.lines_of(self._folder.home, self._folder.path / TIME_LOG).items():
            for number, line in enumerate(lines, 1):
                if found := _LINE.fullmatch(line):
                    place = found.group(1, 2, 3)
                    longest[place] = max(longest.get(place, 0.0), float(found[4]))
                elif line.strip():
                    self.problems.append(
                        f"{path}, line {number}, is no time. Correct or delete it."
                    )
        for (day, sitting, step), seconds in longest.items():
            self._days.add(day)
            if sitting != self._sitting:
                self._others[step] = self._others.get(step, 0.0) + seconds

    def _read_totals(self, path: Path) -> None:
        try:
            totals = records.loads(read_bytes(files.inside(self._folder.home, path), _LARGEST))
        except ValueError as error:
            self.problems.append(f"{path} is damaged: {error}. Mend it, and its times count again.")
            return
        except FileError as error:
            self.problems.append(str(error))
            return
        for name, value in totals.items():
            if isinstance(value, list):
                self._days.update(filter(_DAY.fullmatch, map(str, value)))
            elif type(value) in (int, float) and 0 <= value < _MOST_SECONDS:
                self._others[name] = max(self._others.get(name, 0.0), value)
