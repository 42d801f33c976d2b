"""Writes the TypeScript declarations of the browser's routes, from their Python signatures.

Run it after changing a route, or a class that one takes or gives. `tsc` then shows which of the
scripts disagree.
"""

import json
from collections.abc import Callable
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from paperread.web.problems import Problem
from paperread.web.routes import Png, Route, Upload, alternatives, is_record, parameters
from paperread.web.server import ROUTES

TARGET = Path(__file__).resolve().parents[1] / "paperread/web/static/routes.d.ts"
_HEAD = "// Written by scripts/declare_routes.py. The Python classes say what each field means.\n"
_SCALARS: dict[Any, str] = {
    str: "string",
    Path: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Png: "Blob",
    Upload: "Blob",
    Any: "unknown",
}


class Declarations:
    def __init__(self) -> None:
        self._records: dict[str, type] = {}
        self._interfaces: dict[str, list[str]] = {}

    def add(self, route: Route) -> None:
        """As a member of Get, Post or Follow, after the function of server.js that asks it."""
        asker = "Follow" if route.is_stream else route.method.title()
        gives = self.type_of(get_args(route.gives)[0] if route.is_stream else route.gives)
        member = f'"{route.name}": {{ takes: {self._takes(route.function)}; gives: {gives} }}'
        self._interfaces.setdefault(asker, []).append(member)

    def text(self) -> str:
        lines = ["declare namespace Api {"]
        for name, members in sorted(self._interfaces.items()):
            lines += [f"  interface {name} {{", *(f"    {member};" for member in members), "  }"]
        return "\n".join([_HEAD, *lines, "}\n"])

    def _takes(self, function: Callable[..., Any]) -> str:
        members = [
            f"{name}{'?' if is_optional else ''}: {self.type_of(kind)}"
            for name, kind, is_optional in parameters(function)
        ]
        return f"{{ {'; '.join(members)} }}" if members else "Record<string, never>"

    def type_of(self, kind: Any) -> str:
        origin, inner = get_origin(kind), get_args(kind)
        if len(alternatives(kind)) > 1:
            return " | ".join(dict.fromkeys(map(self.type_of, inner)))
        if origin is Literal:
            return " | ".join(map(json.dumps, inner))
        if origin is dict:
            return f"Record<{self.type_of(inner[0])}, {self.type_of(inner[1])}>"
        if origin is tuple and inner[-1] is not Ellipsis:
            return f"[{', '.join(map(self.type_of, inner))}]"
        if origin in (list, tuple, frozenset):
            item = self.type_of(inner[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        return self._record(kind) if is_record(kind) else _SCALARS[kind]

    def _record(self, kind: type) -> str:
        name = kind.__name__
        if name not in self._records:
            self._records[name] = kind
            fields = get_type_hints(kind).items()
            self._interfaces[name] = [f"{field}: {self.type_of(inner)}" for field, inner in fields]
        if self._records[name] is not kind:
            raise TypeError(f"Two classes that the routes use are called {name}. Rename one.")
        return name


def declarations() -> str:
    found = Declarations()
    found.type_of(Problem)  # which any route gives when it fails
    for route in ROUTES:
        found.add(route)
    return found.text()


if __name__ == "__main__":
    TARGET.write_text(declarations(), "utf-8", newline="\n")
