"""Two machines with a library each, and the two ways in which people keep them in step."""

import shutil
import subprocess
from itertools import count


class Git:
    def __init__(self, here, there):
        self.here, self.there = here, there
        self._git(here, "init")
        self._commit(here)
        self._git(here, "clone", ".", there)

    def sync(self, winner=0):
        """Fails on any conflict. The side that pulls first is git's "ours"."""
        first, second = (self.here, self.there)[:: -1 if winner else 1]
        self._commit(first)
        self._commit(second)
        self._git(first, "pull", "--no-rebase", "--no-edit", second)
        self._git(second, "pull", "--ff-only", first)

    def _commit(self, home):
        self._git(home, "add", "--all")
        self._git(home, "commit", "--allow-empty", "--message", "Reading")

    @staticmethod
    def _git(home, *words):
        settings = ["user.name=Test", "user.email=test@example.org", "maintenance.auto=false"]
        settings += ["core.fsync=none", "core.compression=0"]
        options = [word for setting in settings for word in ("-c", setting)]
        done = subprocess.run(["git", *options, "-C", home, *words], capture_output=True, text=True)
        assert not done.returncode, done.stdout + done.stderr


class SyncedFolder:
    """Copies what one side changed. Of a file that both changed, the loser's becomes a copy."""

    NAMES = (
        "{} (laptop's conflicted copy 2026-12-31 {}){}",
        "{}.sync-conflict-20261231-{:06}-ABCDEFG{}",
    )

    def __init__(self, here, there):
        self.here, self.there = here, there
        shutil.copytree(here, there)
        self._base, self._numbers = self._files(here), count()

    def sync(self, winner=0):
        homes = (self.here, self.there)[:: -1 if winner else 1]
        ours, theirs = sides = [self._files(home) for home in homes]
        merged = {}
        for name in sorted({*ours, *theirs}):
            old, one, other = (files.get(name) for files in (self._base, ours, theirs))
            changed = [data for data in dict.fromkeys((one, other)) if data != old] or [old]
            merged[name], *losers = [data for data in changed if data is not None] or [None]
            for loser in losers:
                number = next(self._numbers)
                copy = self.NAMES[number % 2].format(name.stem, number, name.suffix)
                merged[name.with_name(copy)] = loser
        for home, files in zip(homes, sides, strict=True):
            for name, data in merged.items():
                if data is None:
                    (home / name).unlink(missing_ok=True)
                elif data != files.get(name):
                    (home / name).parent.mkdir(parents=True, exist_ok=True)
                    (home / name).write_bytes(data)
        self._base = {name: data for name, data in merged.items() if data is not None}

    @staticmethod
    def _files(home):
        places = [home.glob("*"), (home / "papers").rglob("*"), (home / ".local").rglob("*")]
        paths = (path for place in places for path in place if path.is_file())
        return {path.relative_to(home): path.read_bytes() for path in paths}
