"""Finds the paper that a request is about, and writes replies as JSON."""

import json
import math
import os
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from flask import Response, current_app, request

from paperread.errors import PaperreadError
from paperread.web.open_papers import OpenPaper, OpenPapers
from paperread.web.problems import problem_of

OPEN_PAPERS = "open_papers"


def open_papers() -> OpenPapers:
    found: OpenPapers = current_app.extensions[OPEN_PAPERS]
    return found


def open_paper() -> OpenPaper:
    """The one that the address names, as that of every request from a reading page does."""
    return open_papers().open(request.args.get("paper", ""))


def reply(value: object, status: int = 200) -> Response:
    """With the warnings that have come up since the last one."""
    body = as_json({"value": value, "notices": open_papers().notices.take()})
    return Response(body, status, mimetype="application/json")


def failure(error: PaperreadError, status: int) -> Response:
    return Response(as_json(problem_of(error)), status, mimetype="application/json")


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
