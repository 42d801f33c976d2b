"""Reads what a request gives, and writes replies as JSON."""

import json
import math
import os
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from flask import Response, current_app, request

from paperread.errors import PaperreadError, UsageError
from paperread.web.desk import Desk, OpenPaper, worded

DESK = "paperread"
_Asked = TypeVar("_Asked")
_Given = TypeVar("_Given", str, int, float, bool, dict[str, Any], list[Any])


def desk() -> Desk:
    found: Desk = current_app.extensions[DESK]
    return found


def open_paper() -> OpenPaper:
    return desk().open(asked("paper", str))


def asked(name: str, kind: Callable[[str], _Asked]) -> _Asked:
    """A parameter of the address."""
    if (value := request.args.get(name, type=kind)) is None:
        raise UsageError(f"The request has no proper {name}. Reload the page.")
    return value


def sent(name: str, kind: type[_Given]) -> _Given:
    """A field of the request's JSON."""
    if (value := sent_if_any(name, kind)) is None:
        raise UsageError(f"The request has no proper {name}. Reload the page.")
    return value


def sent_if_any(name: str, kind: type[_Given]) -> _Given | None:
    body = request.get_json()
    value = body.get(name) if isinstance(body, dict) else None
    if type(value) is str:  # a browser can send half of a character, which no file can hold
        value = value.encode("utf-8", "replace").decode()
    return value if type(value) is kind else None


def reply(value: object, status: int = 200) -> Response:
    """With the warnings that have come up since the last one."""
    body = as_json({"value": value, "notices": desk().notices.take()})
    return Response(body, status, mimetype="application/json")


def failure(error: PaperreadError, status: int) -> Response:
    return Response(as_json({"error": described(error)}), status, mimetype="application/json")


def described(error: PaperreadError) -> str:
    return worded(str(error), error.remedy)


def as_json(value: object) -> str:
    return json.dumps(_plain(value), separators=(",", ":"))


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return [_plain(item) for item in value]
