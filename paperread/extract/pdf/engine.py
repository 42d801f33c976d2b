"""Talks to the worker that runs pdfium, and never waits for it longer than the limits allow."""

import marshal
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Self

from paperread.extract import limits

_START = (
    "import sys; sys.path[:] = sys.argv[1:]; import paperread.extract.pdf.worker as w; w.main()"
)
_DIED = object()
_PIPE_BYTES = 2**18  # room for a page, so that the worker need not wait until it is fetched


class UnreadableError(Exception):
    """The PDF cannot be opened. The message completes "The PDF …"."""


class Engine:
    """One PDF, open in a worker. The worker starts at once, while the caller does other things.

    `meanwhile` is work that the caller will have to do later. It is done in place of waiting.
    """

    def __init__(self, pdf: Path, meanwhile: Iterable[Callable[[], object]] = ()) -> None:
        self._pdf, self._meanwhile = pdf, iter(meanwhile)
        self._process: subprocess.Popen[bytes] | None = None
        self._messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._restarts = 0
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stop()

    def page_count(self) -> int:
        """Wait for the PDF to open. This comes before any other request."""
        answer = list(self._answers(time.monotonic() + limits.STEP_SECONDS))
        if not answer:
            raise UnreadableError("could not be read within the limits of time and memory")
        if isinstance(answer[0], str):
            raise UnreadableError(answer[0])
        return int(answer[0])

    def bookmarks(self) -> list[tuple[str, int, int]]:
        if not self._ready():
            return []
        self._send("bookmarks")
        return list(self._answers(time.monotonic() + limits.STEP_SECONDS))

    def metadata(self) -> dict[str, str]:
        """The PDF's own Title, Author, Subject, Keywords and the like, where it has them."""
        if not self._ready():
            return {}
        self._send("metadata")
        return dict(self._answers(time.monotonic() + limits.STEP_SECONDS))

    def each(self, job: str, items: Sequence[Any], seconds: float) -> Iterator[Any]:
        """Start `job` now, and give its result for each item: None where it fails or is late."""
        if self._ready():
            self._send(job, list(items))
        return self._results(job, list(items), time.monotonic() + seconds)

    def _results(self, job: str, items: list[Any], deadline: float) -> Iterator[Any]:
        done = 0
        try:
            while True:
                for result in self._answers(deadline):
                    done += 1
                    yield result
                if done < len(items):
                    done += 1
                    yield None
                if done == len(items) or time.monotonic() > deadline or not self._ready():
                    break
                self._send(job, items[done:])
        except GeneratorExit:
            self._stop()  # Its remaining answers would be taken for those of the next request.
            raise
        yield from [None] * (len(items) - done)

    def _answers(self, deadline: float) -> Iterator[Any]:
        while self._process:
            while self._messages.empty() and (work := next(self._meanwhile, None)):
                work()
            wait = min(limits.STEP_SECONDS, deadline - time.monotonic())
            try:
                message = self._messages.get(timeout=max(wait, 0))
            except queue.Empty:
                message = _DIED
            if message is None:
                return
            if message is _DIED:
                self._stop()
            else:
                yield message

    def _ready(self) -> bool:
        if not self._process and self._restarts < limits.RESTARTS:
            self._restarts += 1
            self._start()
            try:
                self.page_count()
            except UnreadableError:
                self._restarts = limits.RESTARTS
                self._stop()
        return self._process is not None

    def _start(self) -> None:
        # Without the working directory: a folder of downloads may hold anything.
        paths = [path for path in sys.path if path] + [str(Path(__file__).parents[3])]
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-S", "-c", _START, *paths],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pipesize=_PIPE_BYTES,
            )
            self._messages = queue.SimpleQueue()
            pipes = (self._process.stdout, self._messages)
            threading.Thread(target=_listen, args=pipes, daemon=True).start()
            self._send("open", str(self._pdf))

    def _send(self, name: str, *arguments: Any) -> None:
        if self._process and self._process.stdin:
            data = marshal.dumps((name, arguments))
            with suppress(OSError):
                self._process.stdin.write(len(data).to_bytes(4) + data)
                self._process.stdin.flush()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            process.kill()
            with suppress(OSError):
                process.stdin.close()
            process.wait()


def _listen(pipe: IO[bytes], messages: queue.SimpleQueue[Any]) -> None:
    with pipe, suppress(OSError, EOFError, ValueError, TypeError):
        while header := pipe.read(4):
            messages.put(marshal.loads(pipe.read(int.from_bytes(header))))
    messages.put(_DIED)
