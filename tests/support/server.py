"""The services, on loopback, as their documentation describes them."""

import gzip
import json
import re
import ssl
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

LONG_SILENCE = 100  # seconds
DRIP_SECONDS = 5
HTML = b"<!DOCTYPE html><html><body>Are you a robot?</body></html>"
SOURCE = gzip.compress(rb"\documentclass{article}\begin{document}Hello.\end{document}", mtime=0)


def tiny_pdf(*pages):
    """Return a PDF with one page for each text, set line by line."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for n, text in enumerate(pages):
        lines = (re.sub(r"[\\()]", r"\\\g<0>", line) for line in text.splitlines())
        body = "BT /F 11 Tf 14 TL 72 700 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{font}"
            f"/Contents {4 + 2 * n} 0 R>>",
            f"<</Length {len(body)}>>\nstream\n{body}\nendstream",
        ]
    out, offsets = "%PDF-1.5\n", []
    for number, body in enumerate(objects, 1):
        offsets.append(len(out))
        out += f"{number} 0 obj {body} endobj\n"
    size = len(objects) + 1
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    out += f"xref\n0 {size}\n0000000000 65535 f \n{table}trailer <</Size {size}/Root 1 0 R>>\n" + (
        f"startxref\n{len(out)}\n%%EOF\n"
    )
    return out.encode("latin-1", "replace")


@dataclass
class Preprint:
    id: str
    title: str = "Sparse Widgets"
    authors: tuple = ("Ada Example",)
    year: int = 2021
    version: int = 1
    abstract: str = "We study sparse widgets."
    category: str = "cs.LG"
    doi: str | None = None
    comment: str | None = None
    journal_ref: str | None = None
    pdf: bytes | None = None
    source: bytes | None = SOURCE

    def entry(self, version=None):
        extras = {"doi": self.doi, "comment": self.comment, "journal_ref": self.journal_ref}
        return (
            f"<entry><id>http://arxiv.org/abs/{self.id}v{version or self.version}</id>"
            f"<title>{escape(self.title)}</title><summary>{escape(self.abstract)}</summary>"
            f"<published>{self.year}-02-03T00:00:00Z</published>"
            "<updated>2025-01-01T00:00:00Z</updated>"
            + "".join(f"<author><name>{escape(name)}</name></author>" for name in self.authors)
            + "".join(f"<arxiv:{k}>{escape(v)}</arxiv:{k}>" for k, v in extras.items() if v)
            + f'<arxiv:primary_category term="{self.category}"/>'
            f'<category term="{self.category}"/></entry>'
        )

    def raw_record(self):
        versions = "".join(
            f'<version version="v{n + 1}"><date>Wed, 3 Feb {self.year + n} 00:00:00 GMT</date>'
            "</version>"
            for n in range(self.version)
        )
        return (
            '<GetRecord><record><metadata><arXivRaw xmlns="http://arxiv.org/OAI/arXivRaw/">'
            f"<id>{self.id}</id>{versions}<title>{escape(self.title)}</title>"
            f"<authors>{escape(' and '.join(self.authors))}</authors>"
            f"<categories>{self.category}</categories><abstract>{escape(self.abstract)}</abstract>"
            "</arXivRaw></metadata></record></GetRecord>"
        )


def feed(entries, total=None):
    return (
        '<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom" '
        'xmlns:arxiv="http://arxiv.org/schemas/atom" '
        'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"><opensearch:totalResults>'
        f"{len(entries) if total is None else total}</opensearch:totalResults>"
        f"{''.join(entries)}</feed>"
    ).encode()


def error_feed(message):
    entry = "<entry><id>https://arxiv.org/api/errors#x</id><title>Error</title>"
    return Reply(400, feed([f"{entry}<summary>{message}</summary></entry>"]))


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    stop_at: int | None = None  # send only this many bytes of the body
    sized: bool = True
    hang: bool = False  # then keep the connection open until the client leaves
    drip: int = 0  # send the body in pieces of so many bytes, DRIP_SECONDS apart


def json_reply(value, status=200):
    return Reply(status, json.dumps(value).encode())


@dataclass
class Request:
    service: str  # api, oai, pdf, src, s2, hf, crossref or datacite
    path: str
    query: dict
    body: bytes
    headers: dict
    time: float


class Server:
    """`script[service]` holds replies, or functions of the request, to be used first."""

    def __init__(self, clock, certificate=None):
        self.clock = clock
        self.preprints = {}
        self.scholar = {}  # paper objects by "ARXIV:id" or "DOI:doi"
        self.works = {}  # Crossref works by DOI
        self.deposits = {}  # DataCite's attributes by DOI
        self.has_oai = False  # so that a fault of the query API shows unless a test wants both
        self.site = {}  # replies by their path and query, as a publisher's site has them
        self.script = defaultdict(list)
        self.requests = []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            certificate.configure_cert(context)
            self._http.socket = context.wrap_socket(self._http.socket, server_side=True)
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self._http.server_port}"

    def add(self, id, citations=12, **fields):
        self.preprints[id] = Preprint(id, **fields)
        if citations is not None:
            self.scholar[f"ARXIV:{id}"] = {"paperId": id, "citationCount": citations}
        return self.preprints[id]

    def asked(self, service):
        return [request for request in self.requests if request.service == service]

    def stop(self):
        self._http.shutdown()
        self._http.server_close()

    def _answer(self, request, address):
        self.requests.append(request)
        if address in self.site:
            return self.site[address]
        if self.script[request.service]:
            reply = self.script[request.service].pop(0)
            return reply(request) if callable(reply) else reply
        return getattr(self, f"_{request.service}", lambda _: Reply(404))(request)

    def _api(self, request):
        query = request.query | dict(parse_qsl(request.body.decode()))
        entries = []
        for name in sorted(filter(None, query.get("id_list", "").split(","))):
            bare, version = re.fullmatch(r"(.+?)(?:v(\d+))?", name).groups()
            if bare in self.preprints and int(version or 0) <= self.preprints[bare].version:
                entries.append(self.preprints[bare].entry(version))
        return Reply(body=feed(entries[: int(query.get("max_results", 10))], len(entries)))

    def _oai(self, request):
        if not self.has_oai:
            return Reply(404)
        preprint = self.preprints.get(request.query["identifier"].removeprefix("oai:arXiv.org:"))
        inner = preprint.raw_record() if preprint else '<error code="idDoesNotExist"/>'
        body = f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{inner}</OAI-PMH>'
        return Reply(body=body.encode())

    def _datacite(self, request):
        deposit = self.deposits.get(request.path.removeprefix("dois/"))
        return json_reply({"data": {"attributes": deposit}}) if deposit else json_reply({}, 404)

    def _pdf(self, request):
        if preprint := self.preprints.get(request.path.rpartition("v")[0]):
            return Reply(body=preprint.pdf or tiny_pdf(f"{preprint.title}\n{request.path}", "Two"))
        return Reply(404, HTML)

    def _src(self, request):
        preprint = self.preprints.get(request.path.rpartition("v")[0])
        return Reply(body=preprint.source) if preprint and preprint.source else self._pdf(request)

    def _s2(self, request):
        if request.path != "graph/v1/paper/batch":
            return json_reply({"error": "Not found"}, 404)
        papers = [self.scholar.get(name) for name in json.loads(request.body)["ids"]]
        if any(papers):
            return json_reply(papers)
        return json_reply({"error": "No valid paper ids given"}, 400)

    def _crossref(self, request):
        if request.path == "works":
            dois = [part.removeprefix("doi:") for part in request.query["filter"].split(",")]
            return json_reply({"message": {"items": [*filter(None, map(self.works.get, dois))]}})
        work = self.works.get(request.path.removeprefix("works/"))
        return json_reply({"message": work}) if work else Reply(404, b"Resource not found.")

    def _handler(self):
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                service, _, path = unquote(url.path).lstrip("/").partition("/")
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                headers = {name.lower(): value for name, value in self.headers.items()}
                query = dict(parse_qsl(url.query))
                now = server.clock.time()
                request = Request(service, path, query, body, headers, now)
                reply = server._answer(request, self.path)
                try:
                    self.deliver(reply)
                except ConnectionError:
                    return

            def do_POST(self):
                self.do_GET()

            def deliver(self, reply):
                if reply.body or not reply.hang:
                    self.send_response(reply.status)
                    length = {"Content-Length": len(reply.body)} if reply.sized else {}
                    for name, value in (length | reply.headers).items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    body = reply.body[: reply.stop_at]
                    for start in range(0, len(body), reply.drip) if reply.drip else ():
                        self.wfile.write(body[start : start + reply.drip])
                        server.clock.sleep(DRIP_SECONDS)
                        time.sleep(0.01)
                    self.wfile.write(b"" if reply.drip else body)
                if reply.hang:
                    if not reply.body:
                        server.clock.sleep(LONG_SILENCE)
                    self.rfile.read(1)

            def log_message(self, *_):
                pass

        return Handler
