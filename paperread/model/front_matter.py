"""Reads and changes the YAML at the top of a Markdown file, and leaves all else in it as it is."""

import json
import re
from collections.abc import Sequence
from typing import Any

_BLOCK = re.compile(r"\ufeff?---[ \t]*(\r\n|\r|\n)((?:.*?[\r\n])??)---[ \t]*(?=[\r\n]|\Z)", re.S)
_NOT_IN_A_TAG = re.compile(r"[\s!-,.:-@\[-^`{-~]+")  # by Obsidian's rule


def name_under(name: str, text: str) -> str | None:
    """A property of one word. It is found even while the rest is being mistyped."""
    block = _BLOCK.match(text)
    found = block and re.search(rf"(?m)^{name}:[ \t]*([\"']?)(\S+?)\1[ \t]*\r?$", block[2])
    return found[2] if found else None


def tags_in(text: str) -> list[str] | None:
    """None if the front matter is no valid YAML."""
    if (properties := _properties(text)) is None:
        return None
    value = properties["tags"][1].value if "tags" in properties else []
    if isinstance(value, str):
        listed = re.split(r"[,\s]+", "" if value in ("null", "~") else value)
    else:
        listed = [getattr(item, "value", None) for item in value]
    tags = (tag.strip().lstrip("#") for tag in listed if isinstance(tag, str))
    return [tag for tag in tags if tag]


def as_written(tag: str) -> str:
    """A tag as Obsidian takes it: "to read" is "to-read"."""
    spelled = tag.lstrip("#").replace("+", " plus ").replace("#", " sharp ")  # C++ is not C#
    return _NOT_IN_A_TAG.sub("-", spelled).strip("-") or tag


def with_property(text: str, name: str, value: str | Sequence[str]) -> str:
    """Set a property, unless the front matter is no valid YAML."""
    line = f"{name}: {json.dumps(value, ensure_ascii=False)}".replace("<", "\\u003c")
    if not (block := _BLOCK.match(text)):
        return f"---\n{line}\n---\n\n{text}"
    if (properties := _properties(text)) is None:
        return text
    start = end = block.end(2)
    if name in properties:
        key, held = properties[name]
        last = held.value[-1] if isinstance(held.value, list) and not held.flow_style else held
        start = block.start(2) + key.start_mark.index
        rest = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)").match(
            text, block.start(2) + last.end_mark.index
        )
        end = min(rest.end(), end) if rest else end
    return text[:start] + line + block[1] + text[end:]


def _properties(text: str) -> dict[str, tuple[Any, Any]] | None:
    """YAML's nodes for the name and the value of each."""
    import yaml

    block = _BLOCK.match(text)
    try:
        top = yaml.compose(block[2], yaml.BaseLoader) if block else None
    except (yaml.YAMLError, RecursionError):
        return None
    if top is None:
        return {}
    if not isinstance(top, yaml.MappingNode) or top.flow_style:
        return None
    properties = {str(key.value): (key, value) for key, value in top.value}
    is_odd = "tags" in properties and isinstance(properties["tags"][1], yaml.MappingNode)
    return None if is_odd else properties
