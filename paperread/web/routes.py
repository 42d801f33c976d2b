"""A route is a function whose signature says what it takes and what it gives.

Its parameters are read from the address of a GET or from the JSON of a POST, or from its
address if its body is an `Upload`. The scripts' declarations are made from the same annotations, by
scripts/declare_routes.py.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import IO, Any, Literal, NewType, TypeVar, Union, get_args, get_origin, get_type_hints

from flask import Response, request

from paperread.errors import FileError, UsageError
from paperread.web.messages import as_json, reply

Png = NewType("Png", bytes)
_Function = TypeVar("_Function", bound=Callable[..., object])


class Upload:
    """A PDF that is the body of the request."""

    def content(self, name: str, limit: int) -> IO[bytes]:
        if request.mimetype != "application/pdf":  # which no form can send
            raise UsageError("The request holds no PDF. Reload the page.")
        if (request.content_length or 0) > limit:
            raise FileError(f"{name} is over the limit of {limit // 2**20} MB. Add a smaller copy.")
        request.max_content_length = limit
        return request.stream


@dataclass(frozen=True)
class Route:
    method: Literal["GET", "POST"]
    name: str
    function: Callable[..., Any]

    @cached_property
    def gives(self) -> Any:
        return get_type_hints(self.function)["return"]

    @property
    def is_stream(self) -> bool:
        """Whether it replies with a line of JSON for each thing that happens."""
        return get_origin(self.gives) is Iterator

    def answer(self) -> Response:
        has_json = self.method == "POST" and Upload not in get_type_hints(self.function).values()
        given = request.get_json() if has_json else _in_address(self.function)
        result = _called(self.function, given)
        if self.gives is Png:  # Its address holds the paper's version, so it can be kept.
            lasting = {"Cache-Control": "private, max-age=3600"}
            return Response(result, mimetype="image/png", headers=lasting)
        if self.is_stream:
            lines = (f"{as_json(event)}\n" for event in result)
            return Response(lines, mimetype="application/x-ndjson")
        return reply(result)


class Routes(list[Route]):
    def get(self, name: str) -> Callable[[_Function], _Function]:
        return self._adding("GET", name)

    def post(self, name: str) -> Callable[[_Function], _Function]:
        return self._adding("POST", name)

    def _adding(
        self, method: Literal["GET", "POST"], name: str
    ) -> Callable[[_Function], _Function]:
        def add(function: _Function) -> _Function:
            self.append(Route(method, name, function))
            return function

        return add


@cache
def parameters(function: Callable[..., Any]) -> tuple[tuple[str, Any, bool], ...]:
    """The name and the type of each, and whether it may be left out."""
    kinds = get_type_hints(function)
    return tuple(
        (name, kinds[name], parameter.default is not parameter.empty)
        for name, parameter in inspect.signature(function).parameters.items()
    )


def is_record(kind: Any) -> bool:
    """Whether it is a dataclass or a named tuple, which JSON holds as an object."""
    return is_dataclass(kind) or hasattr(kind, "_fields")


def alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _in_address(function: Callable[..., Any]) -> dict[str, object]:
    """The address's parameters as JSON would hold them. A number that is none stays text."""
    given: dict[str, object] = {}
    for name, kind, _ in parameters(function):
        if kind is Upload:
            given[name] = Upload()
        elif get_origin(kind) is list:
            given[name] = request.args.getlist(name)
        elif name in request.args:
            number = next((one for one in alternatives(kind) if one in (int, float)), str)
            given[name] = request.args.get(name, request.args[name], type=number)
    return given


def _called(function: Callable[..., Any], given: object) -> Any:
    if not isinstance(given, dict):
        raise UsageError("The request names nothing. Reload the page.")
    arguments = {}
    for name, kind, is_optional in parameters(function):
        if name in given or not is_optional:
            try:
                arguments[name] = _read(kind, given.get(name))
            except TypeError:
                raise UsageError(f"The request has no proper {name}. Reload the page.") from None
    return function(**arguments)


def _read(kind: Any, value: Any) -> Any:
    """The value as its type has it. Raises TypeError if it is of another."""
    if value is None and NoneType in alternatives(kind):
        return None
    kind = alternatives(kind)[0]
    origin, inner = get_origin(kind), get_args(kind)
    if is_record(kind):
        return _called(kind, value)
    if origin is list and type(value) is list:
        return [_read(inner[0], item) for item in value]
    if origin is dict and type(value) is dict:
        return {_read(str, key): _read(inner[1], item) for key, item in value.items()}
    if kind is str and type(value) is str:  # A browser can send half of a character.
        return value.encode("utf-8", "replace").decode()
    is_number = kind is float and type(value) is int
    if kind is type(value) or is_number or (origin is Literal and value in inner):
        return value
    raise TypeError
