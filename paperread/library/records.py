"""paper.json, to and from a `Paper`."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from paperread import system
from paperread.disk import files
from paperread.disk.copies import copies_of
from paperread.library import RECORD, history
from paperread.library.history import Json as Json
from paperread.library.repairs import repaired
from paperread.model.identifiers import Identifier, parse_arxiv
from paperread.model.paper import OF_THE_VERSION, Paper, Publication

_NUMBERS = frozenset(
    {"year", "version", "citation_count", "pages", "pdf_version", "sourceless_version"}
)
_LISTS = frozenset(
    """authors family_names editors editor_family_names categories tags former_keys other_ids
    corrected former_fields notes_tags""".split()
)
_FIELDS = tuple(field.name for field in fields(Paper))
_PUBLICATION = tuple(field.name for field in fields(Publication))


def load(folder: Path) -> tuple[Json, list[Path]] | None:
    """A folder's record joined with the copies that a sync tool has made of it, and those copies.

    Raises ValueError, with a reason, if it cannot be believed.
    """
    path, library = folder / RECORD, folder.parents[1]
    try:
        with os.scandir(folder) as entries:
            is_link = {entry.name: entry.is_symlink() for entry in entries}
    except (FileNotFoundError, NotADirectoryError):
        return None
    if RECORD not in is_link:
        return None
    if (is_link[RECORD] or folder.is_symlink()) and not files.is_inside(library, path):
        raise ValueError("a link leads from it out of the library")
    record, others = loads(system.patiently(path.read_bytes)), {}
    for copy in copies_of(path, is_link):
        with suppress(ValueError):  # `doctor` names it
            if to_paper(other := loads(copy.read_bytes())).id == record.get("id"):
                others[copy] = other
    if others:
        record = history.joined([*others.values(), record], are_whole=True)
    return record, list(others)


def loads(data: bytes) -> Json:
    """Raises ValueError, with a reason, if the bytes are no JSON object."""
    try:
        record = json.loads(data, object_pairs_hook=_joined)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno} is not valid JSON") from error
    except UnicodeError as error:
        raise ValueError("it is not UTF-8") from error
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
    if not isinstance(record, dict):
        raise ValueError("it is not a JSON object")
    return record


def to_paper(record: Json) -> Paper:
    """Raises ValueError, with a reason, if a field holds what it cannot."""
    values = {name: _value(name, record[name]) for name in _FIELDS if record.get(name) is not None}
    for name in ("id", "title", "key"):
        if not values.get(name):
            raise ValueError(f'it has no "{name}"')
    # The id goes into requests and file names, so it is believed only if it is one.
    name = values.get("arxiv_id") or values["id"]
    values["arxiv_id"] = name if parse_arxiv(name) == Identifier(name) else None
    by_hand = history.typed_by_hand(record, (*OF_THE_VERSION, "publication"))
    values["corrected"] = tuple(dict.fromkeys([*values.get("corrected", ()), *by_hand]))
    return repaired(Paper(**values))


def dumps(paper: Paper, old: Json | None = None) -> bytes:
    """Write the record over `old`, so that the fields that we do not know are kept."""
    record = dict(old or {})
    for name in _FIELDS:
        value = getattr(paper, name)
        if isinstance(value, Publication):
            value = {**(record.get(name) or {}), **asdict(value)}
        if value in (None, (), {}):
            record.pop(name, None)
        else:
            record[name] = value
    record.pop(history.HISTORY, None)
    record = json.loads(json.dumps(record))  # with lists for tuples, as `old` has
    record[history.HISTORY] = history.updated(old or {}, record)
    # With a line for each field and the id last, git's union merge of two records is valid JSON.
    record["id"] = record.pop("id")
    lines = (json.dumps({name: value}, ensure_ascii=False)[1:-1] for name, value in record.items())
    return ("{\n  " + ",\n  ".join(lines) + "\n}\n").encode("utf-8", "backslashreplace")


def _joined(pairs: list[tuple[str, Any]]) -> Json:
    """After such a merge, a field stands once for each side that differs."""
    record = dict(pairs)
    if len(record) == len(pairs):
        return record
    values = {name: [value for field, value in pairs if field == name] for name in record}
    sides = range(max(map(len, values.values())))
    versions = [{name: some[min(n, len(some) - 1)] for name, some in values.items()} for n in sides]
    return history.joined(versions, are_whole=False)


def _value(name: str, value: object) -> Any:
    if name in _NUMBERS:
        if type(value) in (int, str) and str(value).isdecimal() and len(str(value)) < 16:
            return int(str(value))
    elif name in _LISTS:
        if isinstance(value, str):
            return (value,)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return tuple(value)
    elif name == "publication":
        if isinstance(value, dict):
            known = {n: value[n] for n in _PUBLICATION if value.get(n) is not None}
            parts = {n: _value(n, v) if n == "year" else str(v) for n, v in known.items()}
            return Publication(**{"kind": "misc", **parts})  # type: ignore[arg-type]
    elif name in ("provisional", "guessed"):
        return bool(value)
    elif name in ("entry_fields", "sources"):
        if isinstance(value, dict) and all(isinstance(item, str) for item in value.values()):
            return value
    elif isinstance(value, str):
        return value
    raise ValueError(f'"{name}" holds the wrong kind of value')
