import io
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pypdfium2
import pytest
import requests
from PIL import Image, ImageChops

from paperread.extract import viewer
from paperread.web.mathml import typeset, typeset_if_possible
from tests.extract.typeset import source
from tests.extract.typeset import typeset as typeset_paper
from tests.support.server import tiny_pdf

WHOLE_PAGE = {"page": 1, "scale": 1, "x": 0, "y": 0, "width": 792, "height": 792}


def add(paperread, client, pdf):
    (paperread.cwd / "own.pdf").write_bytes(pdf)
    client.paper = paperread("add", "own.pdf", "--title", "Own", "--json").json[0]["id"]


def test_the_command_prints_its_address_and_stops_gently(paperread):
    with paperread.start("demo", "read", "--web", "--no-browser", "--port", "0") as process:
        try:
            address = process.stdout.readline().decode()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/read\?paper=demo\n", address)
            assert "<title>paperread" in requests.get(address.strip(), timeout=60).text
            process.send_signal(signal.SIGTERM)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, out) == (0, b"")
    assert urlsplit(address).path.split("/")[1].encode() not in err


def test_the_command_refuses_what_cannot_work(paperread):
    assert "--web" in paperread("read", "--port", "8000", code=2).error
    assert "--json" in paperread("read", "--web", "--json", code=2).error
    assert "has no paper" in paperread("read", "1706.03762", "--web", "--port", "0", code=1).error
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in paperread("read", "--web", "--port", port, code=1).error


def test_an_empty_library_opens_at_the_front_page(site):
    assert site.address_of(None) == site.address


def test_every_request_needs_the_secret_and_our_host_and_origin(site, demo, client):
    root = f"http://{urlsplit(site.address).netloc}"
    for path in ("/", "/read.js", "/api/paper?paper=demo", "/wröng/api/paper?paper=demo"):
        assert requests.get(root + path, timeout=60).status_code == 403
    answer = {"step": "survey.abstract", "question": "survey.problem", "text": "Planted"}
    for headers in (
        {"Host": "other.invalid"},
        {"Origin": "http://other.invalid"},
        {"Origin": "null"},
    ):
        assert client.send("answer", answer, headers).status_code == 403
    as_form = requests.post(f"{site.address}api/check?paper=demo", data={"a": "b"}, timeout=60)
    assert as_form.status_code == 415
    assert not demo.notes.exists()
    allowed = client.send("paper", headers={"Origin": root})
    assert allowed.ok and "default-src 'none'" in allowed.headers["Content-Security-Policy"]


def test_only_our_files_and_the_librarys_papers_are_served(site, demo, client):
    for name in ("..%2Fserver.py", "types.d.ts", "styles"):
        assert requests.get(site.address + name, timeout=60).status_code == 404
    for name in ("../demo", str(demo.path), ""):
        assert "not in the library" in client.send("paper", paper=name).json()["error"]


def test_code_runs_only_when_that_is_asked_for(demo, client):
    file = client("workspace", {})["file"]
    with open(file, "a", encoding="utf-8") as code:  # noqa: PTH123
        code.write(f"\nopen({str(demo.path / 'ran')!r}, 'w').close()\n")
    client("step", pass_name="reproduce")
    client("workspace")
    assert not client.send("check").ok
    assert not (demo.path / "ran").exists()
    assert client("check", {})["verdicts"]
    assert (demo.path / "ran").exists()


def test_bad_requests_get_one_line(demo, client):
    beyond = {"latex": "Q", "entry": 99, "typed": "1"}
    refused = [
        client.send("tile", **WHOLE_PAGE | {"width": 50_000}),
        client.send("tile", **WHOLE_PAGE | {"scale": "nan"}),
        client.send("tile", **WHOLE_PAGE | {"page": 4}),
        client.send("words", page="x"),
        client.send("quotation", first=0, last=10**6),
        client.send("card", spot=-1),
        client.send("walk", {"equation": 99}),
        client.send("walk/edit", {"equation": 1, "part": 1, "edits": [beyond]}),
        client.send("walk/try", {"equation": 99, "part": 1, "answer": "1"}),
        client.send("answer", [1]),
        client.send("answer", {"step": "gone", "question": "", "text": "x"}),
        client.send("finish", {"step": "survey.decide"}),
        client.send("keep", {"highlight": {"page": 9, "quote": "x"}}),
        client.send("fetch", {"name": " "}),
    ]
    for response in refused:
        assert response.status_code in (400, 409), response.text
        assert "\n" not in response.json()["error"]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_words_lie_on_their_ink_however_the_page_is_turned(paperread, client, rotation):
    pdf, turned = pypdfium2.PdfDocument(tiny_pdf("HELLO")), io.BytesIO()
    pdf[0].set_rotation(rotation)
    pdf[0].set_cropbox(30, 40, 600, 780)
    pdf.save(turned)
    add(paperread, client, turned.getvalue())
    ((frame,), (word,)) = client("frames"), client("words", page=1)
    tile = client.send("tile", **WHOLE_PAGE, turn=frame["turn"])
    box = [word["areas"][0][edge] for edge in ("x0", "top", "x1", "bottom")]
    assert word["text"] == "HELLO "
    ink = ImageChops.invert(Image.open(io.BytesIO(tile.content))).getbbox()
    assert box == pytest.approx(ink, abs=5)


def test_a_fresh_worker_takes_over_unnoticed(demo, client, monkeypatch):
    first = client.send("tile", **WHOLE_PAGE).content
    monkeypatch.setattr(viewer, "_SHIFT_SECONDS", 0)
    assert [client.send("tile", **WHOLE_PAGE).content for _ in range(2)] == [first, first]


def test_the_pages_come_without_an_analysis(demo, client):
    assert len(client("paper")["sheets"]) == 3
    assert client.send("tile", **WHOLE_PAGE).content.startswith(b"\x89PNG")
    assert not demo.notes.exists() and not demo.figures.exists()


def test_each_kind_of_spot_has_its_card(demo, client):
    symbol = client.card(2, "dₖ", "symbol")
    assert "number of entries in one key" in symbol["quote"]["text"]
    assert (symbol["values"][0]["value"], symbol["place"]["page"]) == ("8", 2)
    assert "feed-forward network" in client.card(2, "FFN", "acronym")["explanations"][0]["meaning"]
    figure = client.card(1, "Figure 1", "figure")
    assert figure["picture"]["page"] == 2 and figure["text"].startswith("A soft look-up")
    assert client.card(3, "Equation 2", "equation")["maths"]["tag"] == "math"
    assert ("softmax", "term") in [(s["label"], s["kind"]) for s in client("spots", page=1)]


def test_a_symbol_means_what_its_own_section_says(demo, client):
    assert "list of scores" in client.card(1, "x", "symbol")["quote"]["text"]
    spots = [s for s in client("spots", page=2) if s["label"] == "x"]
    assert "one token’s vector" in client("card", spot=spots[-1]["id"])["quote"]["text"]


def test_answers_from_many_tabs_and_an_editor_all_stay(demo, client):
    client("step")
    places = [("survey.abstract", "survey.problem"), ("survey.conclusion", "survey.result")]

    def answer(number):
        step, question = places[number % 2]
        client("answer", {"step": step, "question": question, "text": f"Answer {number}."})

    demo.notes.write_text(demo.notes.read_text("utf-8") + "\nFrom the editor.\n", "utf-8")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(answer, range(8)))
    for parity, (step, _) in enumerate(places):
        lines = client("step", step=step)["step"]["questions"][0]["answer"]
        assert sorted(filter(None, lines)) == [f"Answer {n}." for n in range(parity, 8, 2)]
    assert "From the editor." in demo.notes.read_text("utf-8")


def test_a_highlight_that_was_edited_meanwhile_is_not_removed(demo, client):
    kept = {"page": 1, "quote": "A word", "comment": "Mine", "start": 7}
    client("keep", {"highlight": kept})
    demo.notes.write_text(demo.notes.read_text("utf-8") + "And more\n", "utf-8")
    client("unkeep", {"highlight": kept})
    (edited,) = client("highlights")
    assert edited["highlight"]["comment"] == "Mine\nAnd more"
    client("unkeep", {"highlight": edited["highlight"]})
    assert client("highlights") == []


def marked(node):
    own = [] if node.symbol is None else [(node.tag, node.symbol)]
    return own + [mark for child in node.children for mark in marked(child)]


def test_a_symbol_is_coloured_whole_wherever_it_stands():
    tree = typeset(
        r"\frac{d}{\sqrt{d_{k}}} + d_k^2 + \mathbf{d} + \hat{d}", ["d", "d_k", r"\hat d"]
    )
    assert marked(tree) == [("mi", 0), ("msub", 1), ("msubsup", 1), ("mover", 2)]


def test_what_cannot_be_typeset_is_still_shown_as_text():
    (text,) = typeset(r"x \nosuchcommand{<b>}").children
    assert text.tag == "mtext" and text.text.startswith("x")


@pytest.mark.parametrize(
    "latex", [r"\text{if } \max(0, x)", r"a < b \text{ \& c}", r"{}^{\text{\, \(n\)}}h"]
)
def test_spaces_and_signs_of_markup_are_typeset(latex):
    assert typeset_if_possible(latex, [], block=True)


def test_maths_inside_a_text_box_is_typeset():
    (power,) = typeset(r"h^{\text{\(n\)}}").children
    assert [child.text for child in power.children] == ["h", "n"]


def test_a_range_of_citations_is_one_spot_that_offers_each(paperread, client, shared):
    add(paperread, client, (shared / "papers/1607.06463/paper.pdf").read_bytes())
    choices = client.card(1, "17–19", "citation")["choices"]
    assert [choice["label"] for choice in choices] == ["17", "18", "19"]
    assert client("card", spot=choices[2]["spot"])["title"] == "[19]"


def test_a_definition_in_a_sentence_has_a_walk(paperread, client, tex):
    body = r"\section{Method} FILLER FILLER The outflow is given by $q = a \sqrt{2 h}$. FILLER"
    pdf, _ = typeset_paper(paperread.cwd, source(body=body))
    add(paperread, client, pdf.read_bytes())
    assert "square root" in str(client("walk", {"equation": 0}))
