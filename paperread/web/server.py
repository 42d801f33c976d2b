"""Listens on loopback, and lets in only the browser that was given the address."""

import logging
import secrets
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlencode

from flask import Blueprint, Flask, Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server

from paperread.actions.study.understanding.pages import chosen_folder
from paperread.errors import (
    AmbiguousError,
    NotHeldError,
    PaperreadError,
    UsageError,
    describe_os_error,
)
from paperread.web import (
    cards,
    code,
    compare,
    fetching,
    front,
    highlights,
    pages,
    review,
    steps,
    walks,
    words,
)
from paperread.web.entrance import Entrance
from paperread.web.messages import OPEN_PAPERS, failure
from paperread.web.open_papers import OpenPapers

HOST = "127.0.0.1"
ROUTES = [
    route
    for part in (
        front,
        fetching,
        review,
        compare,
        pages,
        words,
        highlights,
        cards,
        walks,
        steps,
        code,
    )
    for route in part.routes
]
# A browser keeps unsaved text by port, so the same one is taken whenever it is free.
_USUAL_PORT = 27183
_LARGEST_REQUEST = 2**20
_STATIC = Path(__file__).with_name("static")
# Not left to the system, since Windows may have other types registered for these.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "This is not the address that paperread printed. Use that one, whole.\n"
_log = logging.getLogger(__name__)


class Site:
    """The library that the environment names, behind a secret address. Port 0 is any free one."""

    def __init__(self, port: int | None = None) -> None:
        self._open_papers = OpenPapers()
        self._entrance = Entrance()
        secret = secrets.token_urlsafe(24)
        with _listen(port) as listener:
            port = listener.getsockname()[1]
            app = _application(self._open_papers, secret, port, self._entrance.close)
            self._server = make_server(
                HOST, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
            )
        self.address = f"http://{HOST}:{port}/{secret}/"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._entrance.close()
        self._server.server_close()
        self._open_papers.close()

    def address_of(self, name: str | None, pass_name: str | None = None) -> str:
        """Of a paper, which is opened meanwhile. With none named or current, of the front page."""
        try:
            folder = chosen_folder(self._open_papers.library, name)
        except (NotHeldError, AmbiguousError):
            if name is not None:
                raise
            return self.address
        self._open_papers.open_soon(folder.paper.id)
        query = {"paper": folder.paper.id} | ({"pass": pass_name} if pass_name else {})
        return f"{self.address}read?{urlencode(query)}"

    def entrance(self, address: str) -> Path | None:
        """A file to hand to a browser in place of the address. It goes once the page is open."""
        return self._entrance.open(address)

    def serve(self) -> None:
        """Until Ctrl-C, or until another thread calls `stop`."""
        self._server.serve_forever(poll_interval=0.1)

    def stop(self) -> None:
        self._server.shutdown()


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        """A request's line holds the secret, so it is written nowhere."""


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise PaperreadError(
            f"Port {port} is taken or not allowed. Give another --port, or leave it out."
        ) from error


def _application(
    open_papers: OpenPapers, secret: str, port: int, on_entry: Callable[[], None]
) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST
    app.extensions[OPEN_PAPERS] = open_papers
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    @app.before_request
    def admit() -> Response | None:
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        given = request.path[1:].partition("/")[0]
        has_secret = secrets.compare_digest(given.encode(), secret.encode())
        if has_secret and host in hosts and origin in (None, f"http://{host}"):
            on_entry()
            return None
        return Response(_REFUSAL, 403, mimetype="text/plain")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    app.register_error_handler(Exception, _failed)
    app.register_blueprint(_files(), url_prefix=f"/{secret}")
    for route in ROUTES:
        path, endpoint = f"/{secret}/api/{route.name}", f"{route.method} {route.name}"
        app.add_url_rule(path, endpoint, route.answer, methods=[route.method])
    return app


def _files() -> Blueprint:
    """Only files that are listed here can be asked for."""
    routes = Blueprint("files", __name__)
    shipped = (path for path in _STATIC.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(_STATIC).as_posix().removesuffix(".html"): path for path in shipped}

    @routes.get("/", defaults={"name": "library"})
    @routes.get("/<path:name>")
    def file(name: str) -> Response:
        if not (path := files.get(name)):
            return Response("There is no such page.\n", 404, mimetype="text/plain")
        return Response(path.read_bytes(), mimetype=_TYPES[path.suffix])

    return routes


def _failed(error: Exception) -> Response:
    if isinstance(error, PaperreadError):
        return failure(error, 400 if isinstance(error, UsageError) else 409)
    if isinstance(error, HTTPException):
        return failure(UsageError(f"The request was refused: {error.name}."), error.code or 400)
    if isinstance(error, OSError):
        return failure(PaperreadError(describe_os_error(error)), 409)
    _log.debug("A request failed", exc_info=error)
    message = f"That failed owing to a bug in paperread ({type(error).__name__})."
    return failure(PaperreadError(f"{message} Set PAPERREAD_DEBUG=1 to see where."), 500)
