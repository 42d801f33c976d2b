"""Values kept in the cache folder. One that cannot be read or written is simply not there."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from paperread.disk import files
from paperread.errors import PaperreadError

DAY = 24 * 3600


class Cached(NamedTuple):
    value: Any
    time: float

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d", time.localtime(self.time))


class Cache:
    """JSON values by name, one file each. A dataclass is stored as its fields."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, name: str, max_age: float | None = None) -> Cached | None:
        try:
            stored = json.loads(self._path(name).read_bytes())
            found = Cached(stored["value"], float(stored["time"]))
        except (OSError, ValueError, KeyError, TypeError):
            return None
        return found if max_age is None or 0 <= time.time() - found.time <= max_age else None

    def put(self, name: str, value: Any) -> Cached:
        stored = Cached(value, time.time())
        with suppress(PaperreadError, OSError):
            for folder in (self._folder.parent, self._folder):  # they tell what the reader reads
                files.make_private_folder(folder)
            text = json.dumps(stored._asdict(), default=vars)
            files.write_text(self._path(name), text, private=True)
        return stored

    def each(
        self, name: str, stamps: Mapping[str, int], make: Callable[[str], Any]
    ) -> dict[str, Any]:
        """A value for each key, made anew only if its stamp has changed. None is not kept."""
        cached = self.get(name)
        known = cached.value if cached and isinstance(cached.value, dict) else {}
        kept = {}
        for key, stamp in stamps.items():
            match known.get(key):
                case [known_stamp, value] if known_stamp == stamp:
                    kept[key] = [stamp, value]
                case _ if (value := make(key)) is not None:
                    kept[key] = [stamp, value]
        if kept != known:
            self.put(name, kept)
        return {key: value for key, (_, value) in kept.items()}

    def _path(self, name: str) -> Path:
        digest = hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()
        return self._folder / f"{digest[:32]}.json"
