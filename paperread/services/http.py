"""The one HTTP client: paced, bounded in time, and patient with refusals."""

import json
import math
import queue
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, TypeVar

from paperread.errors import ServiceError, UnavailableError
from paperread.model.budgets import duration
from paperread.services.pace import Pace
from paperread.services.reach import Reach
from paperread.services.replies import GarbledError, Reply, SilenceError
from paperread.settings import OFFLINE, Settings

if TYPE_CHECKING:
    from paperread.services.transport import Transport

_T = TypeVar("_T")
_PASSING_REFUSALS = (406, 429)  # arXiv sends 406 now and then to callers that keep its pace
LARGEST_REPLY = 64 * 2**20
LONGEST_REPLY_SECONDS = 600
_PIECES_AHEAD = 64
_GRACE_SECONDS = 0.5  # in which the socket's own time-out, which says more, can come first
_LOOK_SECONDS = 0.2


class NoAnswerError(UnavailableError):
    """The service took the request, and stayed silent."""


class InternalError(ServiceError):
    """The service answered 500, which may be about the one thing that was asked for."""


_KINDS_OF_REFUSAL: dict[int, type[ServiceError]] = {
    500: InternalError,
    **dict.fromkeys((*_PASSING_REFUSALS, 503), UnavailableError),
}


@dataclass(frozen=True)
class RetryPolicy:
    tries: int = 4
    silence: float = 15.0  # seconds without a piece of the reply after which a try has failed
    backoff: float = 1.0  # the first wait after a failure; it doubles each time
    longest_wait: float = 60.0  # a service that asks for more is not waited for
    retry_silence: bool = True  # whether a service that stayed silent is asked once more


class Client:
    """Talks to one service. `waiting` is told why, whenever a pause is long enough to notice."""

    def __init__(
        self,
        settings: Settings,
        name: str,
        pace: Pace,
        policy: RetryPolicy,
        waiting: Callable[[str], None] = lambda _: None,
        secret_headers: Mapping[str, str] | None = None,
        reach: Reach | None = None,
    ) -> None:
        """With `reach` it is for a link, and leaves redirects to its caller."""
        self.name, self.pace = name, pace
        self._settings, self._policy, self._waiting = settings, policy, waiting
        self._secret_headers, self._reach = secret_headers or {}, reach
        self._transport: Transport | None = None

    def request(self, url: str, read: Callable[[int, bytes], _T], **options: Any) -> _T:
        """Return what `read` makes of a reply's status and body.

        `options` are those of requests; `data` or `json` makes it a POST.
        """

        def attempt() -> _T:
            with self._send(url, **options) as reply:
                body = bytearray()
                for chunk in reply.chunks:
                    body += chunk
                    if len(body) > LARGEST_REPLY:
                        raise ServiceError(f"{self.name} sent a reply of over 64 MB")
            return read(reply.status, bytes(body))

        return self._retrying(attempt)

    def json(self, url: str, accept: tuple[int, ...] = (), **options: Any) -> tuple[int, Any]:
        """Return the status and the parsed body. A status in `accept` may come with any body."""

        def read(status: int, body: bytes) -> tuple[int, Any]:
            if status != 200 and status not in accept:
                raise ServiceError(f"{self.name} refused the request (HTTP {status})")
            try:
                return status, json.loads(body)
            except (ValueError, RecursionError) as error:
                if status == 200:
                    raise GarbledError("sent a reply that is not JSON") from error
                return status, None

        return self.request(url, read, **options)

    def stream(self, url: str, read: Callable[[Reply], _T]) -> _T:
        """Return what `read` makes of a reply that is too large to hold."""

        def attempt() -> _T:
            with self._send(url, headers={"Accept-Encoding": "identity"}) as reply:
                return read(reply)

        return self._retrying(attempt)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Group requests that need no pause between them. No request is made outside a turn."""
        if self._settings.is_offline:
            raise UnavailableError(
                f"{self.name} was not asked, as {OFFLINE} is set", "Unset it to go online."
            )
        with self.pace.turn(self._pause, self._waiting):
            yield

    @contextmanager
    def _send(self, url: str, **options: Any) -> Iterator[Reply]:
        from paperread.services.transport import Transport

        if not self._transport:  # a service's own address is the user's to set
            reach = self._reach or Reach(url)
            self._transport = Transport(self.name, self._secret_headers, not self._reach, reach)
        silence = self._policy.silence
        with _Arrivals(self.name, self._transport.send(url, silence, **options), silence) as coming:
            reply = coming.reply()
            if reply.status in _PASSING_REFUSALS or reply.status >= 500:
                raise _RefusedError(reply.status, retry_after(reply.headers.get("Retry-After")))
            yield reply

    def _retrying(self, attempt: Callable[[], _T]) -> _T:
        spent, wait = 0, self._policy.backoff
        with self.turn():
            while True:
                try:
                    return attempt()
                except (_RefusedError, GarbledError, SilenceError, UnavailableError) as error:
                    failure, cost = self._describe(error)
                    asked = getattr(error, "seconds", 0.0)
                spent += cost
                self.pace.hold(asked)
                if spent >= self._policy.tries or asked > self._policy.longest_wait:
                    raise failure
                self._waiting(f"{failure.cause}; trying again")
                time.sleep(max(wait, asked, self.pace.delay))
                self.pace.hold(0)
                wait *= 2

    def _describe(self, error: Exception) -> tuple[ServiceError, int]:
        """Put a failure in words, and say how many tries it uses up."""
        name, tries = self.name, self._policy.tries
        if isinstance(error, _RefusedError):
            what = "is limiting requests" if error.status < 500 else "is having trouble"
            when = duration(error.seconds) if error.seconds > 60 else "a few minutes"
            cause = f"{name} {what} (HTTP {error.status})"
            kind = _KINDS_OF_REFUSAL.get(error.status, ServiceError)
            return kind(cause, f"Try again in {when}."), 1
        if isinstance(error, GarbledError):
            return ServiceError(f"{name} {error}"), 1
        if isinstance(error, UnavailableError):
            return error, tries
        cost = math.ceil(tries / 2) if self._policy.retry_silence else tries
        return NoAnswerError(f"{name} did not answer in time"), cost

    def _pause(self, seconds: float) -> None:
        if seconds > max(self._policy.longest_wait, self.pace.delay):
            raise UnavailableError(
                f"{self.name} asked for a pause", f"Try again in {duration(seconds)}."
            )
        if seconds > 1:
            self._waiting(f"Waiting {seconds:.0f} s, as {self.name} asks")
        time.sleep(seconds)


class _RefusedError(Exception):
    def __init__(self, status: int, seconds: float) -> None:
        self.status, self.seconds = status, seconds


def retry_after(header: str | None) -> float:
    """Read a Retry-After header, which holds seconds or a date."""
    try:
        seconds = float(header or 0)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(header or "").timestamp() - time.time()
        except (ValueError, OverflowError):
            return 0.0
    return max(seconds, 0.0) if math.isfinite(seconds) else 0.0


class _Arrivals:
    """Receives a reply in a thread of its own, so that the wait for each piece has an end.

    A socket's time-out covers neither a name look-up that hangs nor a reply that trickles.
    """

    def __init__(self, name: str, sending: AbstractContextManager[Reply], silence: float) -> None:
        self._name, self._silence = name, silence
        self._deadline = time.monotonic() + LONGEST_REPLY_SECONDS
        self._pieces: queue.Queue[Any] = queue.Queue(_PIECES_AHEAD)
        self._is_wanted = True
        threading.Thread(target=self._receive, args=[sending], daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_wanted = False
        while not self._pieces.empty():  # the thread may be waiting for room
            self._pieces.get()

    def reply(self) -> Reply:
        head: Reply = self._next()
        return head._replace(chunks=iter(self._next, None))

    def _receive(self, sending: AbstractContextManager[Reply]) -> None:
        try:
            with sending as reply:
                for piece in chain([reply], reply.chunks):
                    if not self._is_wanted:
                        return
                    self._pieces.put(piece)
            self._pieces.put(None)
        except Exception as error:
            self._pieces.put(error)

    def _next(self) -> Any:
        given_up = time.monotonic() + self._silence + _GRACE_SECONDS
        while (now := time.monotonic()) < self._deadline:
            if now >= given_up:
                raise SilenceError
            with suppress(queue.Empty):
                piece = self._pieces.get(timeout=min(given_up - now, _LOOK_SECONDS))
                if isinstance(piece, Exception):
                    raise piece
                return piece
        raise ServiceError(
            f"{self._name} was still sending after {duration(LONGEST_REPLY_SECONDS)}"
        )
