"""Keeps the reasons for the extractor's choices, for the log and for `outline --why`."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from paperread.model.decision import Decision
from paperread.model.notation import plain_unicode

_log = logging.getLogger(__name__)
_recorded: ContextVar[list[Decision] | None] = ContextVar("decisions", default=None)


def decide(page: int, text: str, verdict: str, reason: str = "") -> None:
    recorded = _recorded.get()
    if recorded is not None or _log.isEnabledFor(logging.DEBUG):
        text = plain_unicode(text.replace("\x02", "-").replace("\n", " "))
        _log.debug("p. %d: %r: %s", page, text, f"{verdict}: {reason}" if reason else verdict)
        if recorded is not None:
            recorded.append(Decision(page, text, verdict, reason))


@contextmanager
def recording() -> Iterator[list[Decision]]:
    """Collect the decisions that this thread makes inside the block."""
    decisions: list[Decision] = []
    token = _recorded.set(decisions)
    try:
        yield decisions
    finally:
        _recorded.reset(token)
