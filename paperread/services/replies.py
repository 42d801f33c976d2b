"""What comes of one request: a reply, or a reason to ask again."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    chunks: Iterator[bytes]


class GarbledError(Exception):
    """With a phrase such as "sent half a feed"."""


class SilenceError(Exception):
    """Nothing arrived for too long."""
