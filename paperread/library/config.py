"""Reads the library's config.toml."""

import os
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paperread.disk.text import read_text
from paperread.errors import FileError
from paperread.model.budgets import BUDGET_HELP, DEFAULT_BUDGETS, PASSES, Budget, parse_budget
from paperread.settings import absolute


@dataclass(frozen=True)
class Config:
    budgets: dict[str, Budget] = field(default_factory=DEFAULT_BUDGETS.copy)
    bib: Path = Path("references.bib")
    notes: Path | None = None  # the folder for new notes, if they are not to be in the library


def read_config(path: Path, warn: Callable[[str], None]) -> Config:
    """Settings that this release does not know get a warning, since a newer one may share them."""
    if not path.exists():
        return Config()
    try:
        table = _lowered(tomllib.loads(read_text(path, 2**20)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FileError(
            f"{path} is not valid TOML: {error}. Correct it; use plain spaces and straight quotes, "
            "and 'single' ones for a Windows path."
        ) from error
    given, bib = table.pop("budgets", {}), table.pop("bib", None)
    notes = _notes_folder(path, table.pop("notes", None))
    if not isinstance(given, dict):
        raise FileError(f"{path}: budgets must be a table. Start it with the line [budgets].")
    budgets = DEFAULT_BUDGETS.copy()
    for name, value in _lowered(given).items():
        if name not in PASSES:
            table[f"budgets.{name}"] = value
        elif budget := parse_budget(str(value)):
            budgets[name] = budget
        else:
            raise FileError(f"{path}: {value!r} is no budget for {name}. {BUDGET_HELP}")
    for name in table:
        warn(
            f"{path}: {name} is not a setting and was ignored. The settings are bib, notes and, "
            f"below them under [budgets], {', '.join(PASSES)}."
        )
    if bib is None:
        return Config(budgets, notes=notes)
    if not isinstance(bib, str) or not bib.strip() or min(bib) < " ":
        raise FileError(f"{path}: bib must be a path. Write it as bib = 'refs.bib'.")
    file = Path(bib.strip())
    file = absolute(file) if bib.startswith("~") else file
    # The setting may have come with someone else's library, and `export` creates the file.
    if Path(os.path.realpath(file)).suffix.lower() not in (".bib", ".bibtex"):
        raise FileError(f"{path}: bib must name a .bib file. Write it as bib = 'refs.bib'.")
    return Config(budgets, file, notes)


def _notes_folder(config: Path, given: object) -> Path | None:
    """A path that is not whole counts from the library."""
    if given is None:
        return None
    if not isinstance(given, str) or not given.strip() or min(given) < " ":
        raise FileError(f"{config}: notes must be a folder. Write it as notes = '~/Vault/Papers'.")
    name = given.strip()
    return absolute(Path(name) if name.startswith("~") else config.parent / name)


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    return {name.strip().lower(): value for name, value in table.items()}
