"""Sends one request with requests, which is slow to import, and puts its failures in our words.

The text of its errors is never shown, since it can quote a header with a key.
"""

import os
import re
import socket
import ssl
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import requests
import truststore
from requests.adapters import HTTPAdapter
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool

from paperread import __version__
from paperread.errors import UnavailableError
from paperread.services.reach import Reach
from paperread.services.replies import GarbledError, Reply, SilenceError

USER_AGENT = f"paperread/{__version__} (a command-line assistant for reading papers)"
_CONNECT_SECONDS = 4.0
_PROXY_WANTS_A_PASSWORD = 407
_CHUNK_BYTES = 2**14


class Transport:
    def __init__(
        self, name: str, secret_headers: Mapping[str, str], follows_redirects: bool, reach: Reach
    ) -> None:
        self._name = name
        self._session = requests.Session()
        self._session.headers.update({"User-Agent": USER_AGENT, **secret_headers})
        # requests would carry our own headers along to whichever host a redirect names.
        self._follows_redirects = follows_redirects and not secret_headers
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, _WithinReach(reach))

    @contextmanager
    def send(self, url: str, silence: float, **options: Any) -> Iterator[Reply]:
        """`options` are those of requests; `data` or `json` makes it a POST."""
        if url.startswith("https:"):
            _check_bundles(self._name)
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
            if response.status_code == _PROXY_WANTS_A_PASSWORD:
                raise self._proxy_failure("407")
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
        if isinstance(error, requests.exceptions.InvalidSchema) and "SOCKS" in str(error):
            advice = "Install PySocks beside paperread, or set HTTPS_PROXY to an http proxy."
            return UnavailableError(f"The proxy for {self._name} is a SOCKS proxy", advice)
        if isinstance(error, requests.exceptions.ProxyError | requests.exceptions.InvalidProxyURL):
            refusal = re.search(r"Tunnel connection failed: (\d{3})", str(error))
            return self._proxy_failure(refusal[1] if refusal else None)
        if isinstance(error, requests.exceptions.SSLError):
            advice = (
                "Sign in to the network, check this machine's clock, or name your network's "
                "certificate in SSL_CERT_FILE."
            )
            return UnavailableError(f"No secure connection to {self._name} could be made", advice)
        if isinstance(error, requests.ConnectionError) and inner != "ProtocolError":
            advice = "Check the network connection; papers already held still work."
            return UnavailableError(f"Could not reach {self._name}", advice)
        return GarbledError("broke off the connection")

    def _proxy_failure(self, status: str | None) -> UnavailableError:
        what = f"refused the connection (HTTP {status})" if status else "could not be reached"
        advice = "Check HTTPS_PROXY and HTTP_PROXY, with the name and password in them."
        return UnavailableError(f"The proxy for {self._name} {what}", advice)


class _SystemTrust(HTTPAdapter):
    """Trusts the system's certificates and SSL_CERT_FILE, beside the bundle that requests has."""

    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": self._context} if host["scheme"] == "https" else pool

    @cached_property
    def _context(self) -> ssl.SSLContext:
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if bundle := os.environ.get("SSL_CERT_FILE"):
            context.load_verify_locations(bundle)
        return context


class _WithinReach(_SystemTrust):
    """Every request passes through here, also that for a redirect."""

    def __init__(self, reach: Reach) -> None:
        super().__init__()
        self._reach = reach
        # A proxy has pools of its own, and may well be at a private address.
        self.poolmanager.pool_classes_by_scheme = {
            "http": _checking(HTTPConnectionPool, reach),
            "https": _checking(HTTPSConnectionPool, reach),
        }

    def send(self, request: requests.PreparedRequest, *more: Any, **options: Any) -> Any:
        self._reach.check_link(request.url or "")
        return super().send(request, *more, **options)


def _checking(pool: Any, reach: Reach) -> type:
    """A pool like this one, whose connections show `reach` where they have arrived."""

    def connect(connection: Any) -> socket.socket:
        opened: socket.socket = pool.ConnectionCls._new_conn(connection)
        with ExitStack() as on_refusal:
            on_refusal.callback(opened.close)
            reach.check_connection(connection.host, connection.port, opened.getpeername()[0])
            on_refusal.pop_all()
        return opened

    checked = type("CheckedConnection", (pool.ConnectionCls,), {"_new_conn": connect})
    return type("CheckedPool", (pool,), {"ConnectionCls": checked})


def _check_bundles(service: str) -> None:
    """requests would end in an OSError for some of these, and OpenSSL would ignore the other."""
    for variable in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        if (bundle := os.environ.get(variable)) and not Path(bundle).is_dir():
            try:
                ssl.create_default_context(cafile=bundle)
            except OSError as error:
                fault = "holds no certificate" if Path(bundle).exists() else "is not there"
                cause = (
                    f"{service} cannot be asked, since {bundle}, which {variable} names, {fault}"
                )
                raise UnavailableError(cause, f"Correct {variable} or unset it.") from error
