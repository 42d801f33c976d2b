"""The seconds spent on each step of a paper, and the days on which it was read."""

import json
import re
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path

from paperread.disk import files
from paperread.disk.locks import locked
from paperread.library import records

FILE = "time.json"
_DAYS = "days"
LONGEST_GAP = 3.0
_SAVE_EVERY = 5.0


class Timesheet:
    """Counts time for as long as it is ticked at least every few seconds.

    A longer gap means that the machine slept or the process was stopped, and is not counted.
    """

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._folder, self._clock = folder, clock
        self._saved = self._read()
        self._new: dict[str, float] = {}
        self._ticked = clock()

    def tick(self, step: str | None) -> None:
        """Credit the time since the last tick to a step, or with None to nothing."""
        now = self._clock()
        gap, self._ticked = now - self._ticked, now
        if step and 0 < gap <= LONGEST_GAP:
            self._new[step] = self._new.get(step, 0.0) + gap
        if sum(self._new.values()) >= _SAVE_EVERY:
            self.save()

    def of_step(self, step: str) -> float:
        return self._saved.get(step, 0.0) + self._new.get(step, 0.0)

    def of_pass(self, name: str) -> float:
        steps = self._saved.keys() | self._new.keys()
        return sum(self.of_step(step) for step in steps if step.startswith(f"{name}."))

    def save(self) -> None:
        """Add to what is on disk now, since another sitting may be open."""
        new, self._new = self._new, {}
        if new:
            with locked(self._folder):
                total = self._read()
                total |= {step: round(total.get(step, 0) + new[step], 2) for step in new}
                days = sorted({*days_read(self._folder), date.today().isoformat()})
                text = json.dumps({**total, _DAYS: days}, indent=2)
                files.write_text(self._folder / FILE, f"{text}\n")
            self._saved = total

    def _read(self) -> dict[str, float]:
        stored = _stored(self._folder)
        return {k: v for k, v in stored.items() if type(v) in (int, float) and 0 <= v < 1e9}


def days_read(folder: Path) -> list[str]:
    days = _stored(folder).get(_DAYS)
    listed = map(str, days) if isinstance(days, list) else ()
    return sorted(day for day in listed if re.fullmatch(r"\d{4}-\d\d-\d\d", day))


def _stored(folder: Path) -> records.Json:
    try:
        return records.loads((folder / FILE).read_bytes())
    except (OSError, ValueError):
        return {}
