"""Interrupts Python code that runs for too long, on any system and in any thread.

The amounts of input are all capped, but a file can be built so that every part of it must be
compared with every other. Signals would not do: Windows has no alarm.
"""

import ctypes
import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from paperread.extract import limits

_BUG = "owing to a bug in paperread"
_log = logging.getLogger(__name__)


class OvertimeError(Exception):
    pass


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise OvertimeError inside the block once it has run for `seconds`."""
    thread = ctypes.c_ulong(threading.get_ident())
    unclaimed = threading.Lock()

    def interrupt() -> None:
        if unclaimed.acquire(blocking=False):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(OvertimeError))

    timer = threading.Timer(seconds, interrupt)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if not unclaimed.acquire(blocking=False):
            timer.join()  # The interruption is on its way, and must arrive here and not later.


@contextmanager
def attempt(what: str, warnings: list[str]) -> Iterator[None]:
    """Papers are too various to foresee. A fault in one stage must not cost the whole notes."""
    try:
        with time_limit(limits.STAGE_SECONDS):
            yield
    except OvertimeError:
        _log.debug("%s took too long.", what, exc_info=True)
        warnings.append(f"{what} could not be read within the limit of time.")
    except Exception as error:
        _log.debug("%s could not be read.", what, exc_info=True)
        warnings.append(f"{what} could not be read, {_BUG} ({type(error).__name__}).")


def met_a_bug(warnings: Iterable[str]) -> bool:
    """Whether a stage was cut short by one, so that its result is not worth keeping."""
    return any(_BUG in warning for warning in warnings)
