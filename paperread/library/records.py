"""paper.json, to and from a `Paper`."""

import json
from dataclasses import asdict, fields
from typing import Any

from paperread.model.identifiers import Identifier, parse_arxiv
from paperread.model.paper import Paper, Publication

Json = dict[str, Any]

_NUMBERS = frozenset(
    {"year", "version", "citation_count", "pages", "pdf_version", "sourceless_version"}
)
_LISTS = frozenset(
    "authors family_names editors editor_family_names categories tags former_keys other_ids".split()
)
_FIELDS = tuple(field.name for field in fields(Paper))
_PUBLICATION = tuple(field.name for field in fields(Publication))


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
    return Paper(**values)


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
    # With a line for each field and the id last, git's union merge of two records is valid JSON.
    record["id"] = record.pop("id")
    lines = (json.dumps({name: value}, ensure_ascii=False)[1:-1] for name, value in record.items())
    return ("{\n  " + ",\n  ".join(lines) + "\n}\n").encode("utf-8", "backslashreplace")


def _joined(pairs: list[tuple[str, Any]]) -> Json:
    """After such a merge a field may stand twice. The later counts, but no tag or key is lost."""
    record = dict(pairs)
    if len(record) < len(pairs):
        for name in ("tags", "former_keys", "other_ids"):
            lists = [value for field, value in pairs if field == name and isinstance(value, list)]
            if name == "former_keys":
                lists.append(
                    [key for field, key in pairs if field == "key" and key != record["key"]]
                )
            if members := [str(member) for members in lists for member in members]:
                record[name] = list(dict.fromkeys(members))
    return record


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
    elif name == "entry_fields":
        if isinstance(value, dict) and all(isinstance(item, str) for item in value.values()):
            return value
    elif isinstance(value, str):
        return value
    raise ValueError(f'"{name}" holds the wrong kind of value')
