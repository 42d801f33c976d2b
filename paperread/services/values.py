"""Takes values out of a service's JSON, where anything may be missing or of another type."""

from typing import Any

from paperread.model.text import one_line


def text(value: object) -> str | None:
    return one_line(value) or None if isinstance(value, str) else None


def integer(value: object) -> int | None:
    return value if type(value) is int and 0 <= value < 2**53 else None


def items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
