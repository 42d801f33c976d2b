import signal
import socket
import sys
import time
from itertools import pairwise

import pytest

from tests.support.server import HTML, SOURCE, Reply, feed, json_reply, tiny_pdf

ID = "2301.00042"
PDF = tiny_pdf("x" * 200_000)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def gaps(requests):
    return [later.time - earlier.time for earlier, later in pairwise(requests)]


def test_retry_after_is_honoured(paperread, server):
    ids = [server.add(f"2301.{n:05}").id for n in range(1, 51)]
    server.script["api"] = [Reply(429, b"Rate exceeded.", {"Retry-After": 2})] * 2
    paperread("fetch", "--no-pdf", *ids[:-1], env={"PAPERREAD_ARXIV_DELAY": "3"})
    assert len(server.asked("api")) == 3
    assert min(gaps(server.asked("api"))) >= 3
    paperread("fetch", "--no-pdf", *ids)
    assert server.asked("api")[-1].query["id_list"] == ids[-1]


def test_a_long_retry_after_binds_the_next_command_too(paperread, server):
    server.script["api"] = [Reply(429, b"Rate exceeded.", {"Retry-After": 600})]
    for _ in range(2):
        assert "Try again in 10 min" in paperread("fetch", ID, code=1).error
    assert len(server.asked("api")) == 1


def test_backing_off_has_an_end(paperread, server):
    server.script["api"] = [Reply(503)] * 9
    assert "HTTP 503" in paperread("fetch", ID, "2301.00043", code=1).error
    first, second = gaps(server.asked("api"))
    assert first >= 1 and second >= 2


def test_the_pace_holds_across_processes_and_libraries(paperread, server):
    ids = [server.add(f"2301.0000{n}").id for n in (1, 2, 3)]
    slow = {"PAPERREAD_ARXIV_DELAY": "0.7"}
    homes = ({"PAPERREAD_HOME": str(paperread.cwd / name)} for name in ids)
    running = [paperread.start("fetch", n, env=slow | h) for n, h in zip(ids, homes, strict=True)]
    for process in running:
        process.communicate()
        assert process.returncode == 0
    assert min(gaps(server.asked("api")) + gaps(server.asked("pdf"))) >= 0.7


@pytest.mark.parametrize("body", [HTML, feed([], total=1), feed(["<entry><id>x</id>" * 9])[:-40]])
def test_a_garbled_feed_is_asked_for_again(paperread, server, body):
    server.add(ID)
    server.script["api"] = [Reply(body=body)]
    assert paperread("fetch", "--no-pdf", "--json", ID).json[0]["authors"] == ["Ada Example"]


@pytest.mark.parametrize(
    "replies",
    [
        [Reply(429)] * 2,
        [Reply(500)] * 2,
        [Reply(hang=True)],
        [Reply(body=HTML)] * 2,
        [json_reply({"data": 1})],
        [json_reply({"error": "No valid paper ids given"}, 400)],
        [json_reply([{"citationCount": None}])],
    ],
)
def test_semantic_scholar_never_fails_a_fetch(paperread, server, replies):
    server.add(ID)
    server.script["s2"] = list(replies)
    done = paperread("fetch", "--no-pdf", ID)
    assert "citation count unknown" in done.out
    assert "fetch --refresh" in done.out + done.err
    assert paperread("show", "--json").json["citation_count"] is None
    assert "12 citations" in paperread("fetch", "--no-pdf", "--refresh").out


def test_a_failed_refresh_keeps_the_old_count(paperread, server):
    server.add(ID)
    paperread("fetch", "--no-pdf", ID)
    server.script["s2"] = [Reply(403)]
    assert "12 citations" in paperread("fetch", "--no-pdf", "--refresh").out


@pytest.mark.parametrize("key", ["hush-hush", "hush-hush\nx"])
def test_the_key_goes_to_semantic_scholar_alone(paperread, server, key):
    server.add(ID)
    server.script["s2"] = [Reply(307, b"x", {"Location": f"{server.url}/elsewhere"})]
    done = paperread("fetch", ID, env={"S2_API_KEY": key})
    sent_to = {r.service for r in server.requests if "hush" in str(r.headers)}
    assert sent_to == (set() if "\n" in key else {"s2"})
    stored = [p.read_bytes() for p in paperread.home.parent.rglob("*") if p.is_file()]
    assert not any(b"hush" in data for data in [*stored, done.out.encode(), done.err.encode()])


@pytest.mark.parametrize("sized", [True, False])
def test_a_cut_download_is_done_again(paperread, server, sized):
    server.add(ID, pdf=PDF)
    server.script["pdf"] = [Reply(body=PDF, stop_at=99_000, sized=sized)]
    server.script["src"] = [Reply(body=SOURCE, stop_at=len(SOURCE) - 9, sized=sized)]
    paperread("fetch", ID)
    assert (paperread.folder(ID) / "paper.pdf").read_bytes() == PDF
    assert (paperread.folder(ID) / "source-v1.tex.gz").read_bytes() == SOURCE


@pytest.mark.parametrize("status", [200, 404])
def test_a_web_page_is_never_kept_as_a_pdf(paperread, server, status):
    server.add(ID, version=3)
    server.add("2301.00043", title="Another")
    server.script["pdf"] = [Reply(status, HTML)]
    assert f"paperread fetch {ID}v2" in paperread("fetch", ID, "2301.00043", code=1).error
    assert paperread.files(ID) == ["paper.json"]
    assert "paper.pdf" in paperread.files("2301.00043")
    assert paperread("fetch", f"{ID}v2", "--json").json[0]["pdf"]


def test_a_source_that_fails_is_a_warning_and_is_tried_again(paperread, server):
    server.add(ID)
    server.script["src"] = [Reply(body=HTML)]
    assert "Warning: The LaTeX source" in paperread("fetch", ID).err
    paperread("fetch", ID)
    assert "source-v1.tex.gz" in paperread.files(ID)
    assert len(server.asked("pdf")) == 1


@posix
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_fetch_is_completed_by_the_same_command(paperread, server, name, code):
    server.add(ID, pdf=PDF)
    server.script["pdf"] = [Reply(body=PDF, stop_at=99_000, hang=True)]
    with paperread.start("fetch", ID) as process:
        while not list(paperread.home.glob("papers/*/.*pdf*.part")):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(getattr(signal, name))
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == code
    assert not list(paperread.folder(ID).glob("*.pdf"))
    paperread("fetch", ID)
    assert paperread.files(ID) == ["paper.json", "paper.pdf", "source-v1.tex.gz"]


@posix
def test_a_full_disk_leaves_no_half_file(paperread, server):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    server.add(ID, pdf=PDF)
    assert (
        "Free some space"
        in paperread.in_a_process("fetch", ID, code=1, preexec_fn=small_disk).error
    )
    assert paperread.files(ID) == ["paper.json"]
    assert paperread("fetch", ID, "--json").json[0]["pdf"]


def test_without_a_network_one_line_says_so_and_the_rest_works(paperread, server):
    server.add(ID)
    paperread("fetch", ID)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        offline = {
            name: url for name in paperread.env if name.endswith("_URL") and "PAPERREAD" in name
        }
        done = paperread("fetch", "2301.00001", "2301.00002", env=offline, code=1)
        assert done.err.count("\n") == 1
        assert "network" in done.error
        for command in ("fetch", "cite", "plan", "show", "status"):
            assert paperread(command, ID, env=offline).out


def test_a_withheld_source_is_asked_for_again_only_by_a_refresh(paperread, server):
    server.add(ID)
    server.script["src"] = [Reply(403, HTML)]
    for _ in range(2):
        assert "no LaTeX source" in paperread("fetch", ID).out
    assert "source-v1.tex.gz" in paperread("fetch", "--refresh").out
