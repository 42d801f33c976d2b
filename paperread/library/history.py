"""Dates the changes to a record, so that two machines' versions of it can be joined.

A record is taken apart into facts: each field, and each member of a set or a table. Its history
says when paperread gave a fact a value, by a checksum of that value. Where two versions disagree,
the value with the later date stands. One that no history knows was typed by hand, and comes last.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

Json = dict[str, Any]
_Fact = tuple[str, ...]  # a field's name, and perhaps a member's
_Dates = dict[str, dict[str, str]]  # by the fact's label, and then by the value's checksum

HISTORY = "field_dates"
_SETS = ("tags", "former_keys", "other_ids", "corrected", "former_fields")
_TABLES = ("entry_fields", "sources")
_REMEMBERED = 8  # values of one fact
_NEVER, _LONG_AGO, _BY_HAND = "", "0", "now"  # these sort around every date
_ABSENT = "none"


def updated(old: Json, new: Json) -> Json:
    """Return the history of a record that goes from `old` to `new`."""
    dates, before, after = _dates([old]), _facts(old), _facts(new)
    found_at = _after(dates) if dates else _LONG_AGO  # for values that paperread did not date
    for fact, value in before.items():
        if _latest(dates, _label(fact)) != _checksum(value):
            dates.setdefault(_label(fact), {})[_checksum(value)] = found_at
    now, present = _after(dates), {_label(fact): value for fact, value in after.items()}
    for label in [*present, *dates]:
        if _latest(dates, label) != (checksum := _checksum(present.get(label))):
            dates.setdefault(label, {})[checksum] = now
    # Git drops a set's line if it happens to equal one that the other machine has replaced.
    return _stored(dates) | {name: new[name] for name in _SETS if name in new}


def typed_by_hand(record: Json, names: Iterable[str]) -> list[str]:
    """Those of the fields that hold what paperread has not given them, as far as it has dates."""
    dates = _dates([record])
    held = (name for name in names if dates and record.get(name) is not None)
    return [name for name in held if _checksum(record[name]) not in dates.get(name, {})]


def joined(versions: Sequence[Json], are_whole: bool) -> Json:
    """Return one record for several versions. Where no date decides, the last version does.

    Only what a whole version lacks may have been deleted by hand. Git's sides are pieced together.
    """
    dates = _dates(versions)
    sides: list[tuple[dict[_Fact, Any], _Dates]] = [
        (_facts(_sets_in_history(version)), {}) for version in versions
    ]
    sides += [(_facts(version), _dates([version])) for version in versions]

    def rank(fact: _Fact, value: Any, own: _Dates) -> str:
        known = dates.get(_label(fact), {})
        if value is not None:
            return known.get(_checksum(value), _BY_HAND)
        is_deleted_by_hand = are_whole and _latest(own, _label(fact)) not in (None, _ABSENT)
        return _BY_HAND if is_deleted_by_hand else known.get(_ABSENT, _NEVER)

    winners: dict[_Fact, Any] = {}
    for fact in dict.fromkeys(fact for facts, _ in reversed(sides) for fact in facts):
        # Git keeps a line that one side deleted if the other changed the next, so None always runs.
        values = [(facts.get(fact), own) for facts, own in reversed(sides)] + [(None, {})]
        winners[fact] = max(values, key=lambda pair: rank(fact, *pair))[0]
    record = _record((fact, value) for fact, value in winners.items() if value is not None)
    keys = (version.get("key") for version in versions)
    for key in sorted({key for key in keys if isinstance(key, str)} - {record.get("key")}):
        former = record.setdefault("former_keys", [])
        if isinstance(former, list) and key not in former:  # a document may cite by it
            former.append(key)
    return record | {HISTORY: _stored(dates)}


def _sets_in_history(record: Json) -> Json:
    history = record.get(HISTORY)
    return {name: history.get(name) for name in _SETS} if isinstance(history, dict) else {}


def _facts(record: Json) -> dict[_Fact, Any]:
    facts: dict[_Fact, Any] = {}
    for name, value in record.items():
        if name in _SETS and isinstance(value, list | str):
            members = [value] if isinstance(value, str) else value
            facts |= {(name, str(member).casefold()): member for member in members}
        elif name in _TABLES and isinstance(value, dict):
            facts |= {(name, key): item for key, item in value.items()}
        elif name != HISTORY and value is not None:
            facts[name,] = value
    return facts


def _record(facts: Iterable[tuple[_Fact, Any]]) -> Json:
    record: Json = {}
    for (name, *member), value in facts:
        if not member:
            record[name] = value
        elif name in _SETS and isinstance(record.setdefault(name, []), list):
            record[name].append(value)
        elif isinstance(record.setdefault(name, {}), dict):
            record[name][member[0]] = value
    return record


def _label(fact: _Fact) -> str:
    """A member is named by its checksum, so that a removed tag leaves no word behind."""
    name, *member = fact
    return f"{name}.{_checksum(member[0])}" if member else name


def _checksum(value: Any) -> str:
    if value is None:
        return _ABSENT
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"


def _latest(dates: _Dates, label: str) -> str | None:
    known = dates.get(label, {})
    return max(known, key=known.__getitem__, default=None)


def _after(dates: _Dates) -> str:
    """Now, or if another machine's clock is ahead, just after its last change."""
    last = max((date for known in dates.values() for date in known.values()), default=_NEVER)
    try:
        moment = max(datetime.now(UTC), datetime.fromisoformat(last) + timedelta(microseconds=1))
    except (ValueError, TypeError, OverflowError):
        moment = datetime.now(UTC)
    return moment.isoformat(timespec="microseconds")


def _dates(records: Iterable[Json]) -> _Dates:
    dates: _Dates = {}
    for date, label, checksum in sorted(entry for record in records for entry in _entries(record)):
        dates.setdefault(label, {})[checksum] = date
    return dates


def _entries(record: Json) -> Iterator[tuple[str, str, str]]:
    history = record.get(HISTORY)
    for date, changes in history.items() if isinstance(history, dict) else ():
        if isinstance(changes, dict):
            yield from ((date, label, str(checksum)) for label, checksum in changes.items())


def _stored(dates: _Dates) -> Json:
    history: Json = {}
    for label, known in dates.items():
        for checksum in sorted(known, key=known.__getitem__)[-_REMEMBERED:]:
            history.setdefault(known[checksum], {})[label] = checksum
    return dict(sorted(history.items()))
