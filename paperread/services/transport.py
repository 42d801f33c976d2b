"""Sends one request with requests, which is slow to import, and puts its failures in our words.

The text of its errors is never shown, since it can quote a header with a key.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import requests

from paperread import __version__
from paperread.errors import UnavailableError
from paperread.services.replies import GarbledError, Reply, SilenceError

USER_AGENT = f"paperread/{__version__} (a command-line assistant for reading papers)"
_CONNECT_SECONDS = 4.0
_CHUNK_BYTES = 2**14


class Transport:
    def __init__(self, name: str, secret_headers: Mapping[str, str]) -> None:
        self._name = name
        self._session = requests.Session()
        self._session.headers.update({"User-Agent": USER_AGENT, **secret_headers})
        # requests would carry our own headers along to whichever host a redirect names.
        self._follows_redirects = not secret_headers

    @contextmanager
    def send(self, url: str, silence: float, **options: Any) -> Iterator[Reply]:
        """`options` are those of requests; `data` or `json` makes it a POST."""
        with self._translating():
            response = self._session.request(
                "POST" if options.keys() & {"data", "json"} else "GET",
                url,
                stream=True,
                timeout=(min(_CONNECT_SECONDS, silence), silence),
                allow_redirects=self._follows_redirects,
                **options,
            )
        with response:
            yield Reply(response.status_code, response.headers, self._chunks(response))

    def _chunks(self, response: requests.Response) -> Iterator[bytes]:
        with self._translating():
            yield from response.iter_content(_CHUNK_BYTES)

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except requests.RequestException as error:
            raise self._in_our_words(error) from error

    def _in_our_words(self, error: requests.RequestException) -> Exception:
        inner = type(error.args[0]).__name__ if error.args else ""
        if isinstance(error, requests.ReadTimeout) or inner == "ReadTimeoutError":
            return SilenceError()
        if isinstance(error, requests.exceptions.SSLError):
            advice = "Check this machine's clock and certificates, or sign in to the network."
            return UnavailableError(f"No secure connection to {self._name} could be made", advice)
        if isinstance(error, requests.ConnectionError) and inner != "ProtocolError":
            advice = "Check the network connection; papers already held still work."
            return UnavailableError(f"Could not reach {self._name}", advice)
        return GarbledError("broke off the connection")
