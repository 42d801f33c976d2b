"""What must work on every system, through the installed command and in processes of its own."""

import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
import requests

import paperread as package
from tests.reproduce.support import KITS, edited
from tests.support.console import Console
from tests.support.running import Paperread
from tests.support.terminal import Screen

pytestmark = pytest.mark.portable

ENTER = "\r"
ANSWER = KITS["attention"].answer
WORDS = "Wörter, λ and 注意"  # more than any one code page holds
WRITERS, TURNS = 3, 6
# Each writer says when it has started up, and waits until all have.
WRITER = """
import sys
from paperread import open_library
from paperread.cli.main import run

job, *items = sys.argv[1:]
session = open_library().session() if job == "answer" else None
print("ready", flush=True)
sys.stdin.readline()
for item in items:
    if session:
        session.answer(item)
    elif code := run(["cite", item, "--append", "refs.bib"]):
        sys.exit(code)
"""


class Installed(Paperread):
    """Starts the program that pip made, which is paperread.exe on Windows."""

    def command(self, *arguments):
        program = shutil.which("paperread", path=sysconfig.get_path("scripts"))
        assert program, "paperread is not installed beside this Python"
        return [program, *map(str, arguments)]


@pytest.fixture
def paperread(tmp_path, server):
    folder = tmp_path / "Zoë's 论文"
    folder.mkdir()
    return Installed(folder, server.url)


@pytest.fixture
def notes(paperread, primer):
    paperread("fetch", primer.id)
    return Path(paperread("plan").out.strip())


@contextmanager
def ended(process):
    with process:
        try:
            yield process
        finally:
            process.kill()


def test_without_the_checkout_on_the_path_the_wheel_is_tested(pytestconfig):
    if not pytestconfig.getini("pythonpath"):
        assert Path(package.__file__).parents[1].samefile(sysconfig.get_path("purelib"))


def test_the_main_job(paperread, primer):
    primer.authors = ("Paul Erdős",)
    refs, old = paperread.cwd / "refs.bib", b"@book{k,\r\n  title = {Caf\xe9}\r\n}\r\n"
    refs.write_bytes(old)
    assert "Paul Erdős" in paperread.in_a_process("fetch", primer.id).out
    held = paperread.folder(primer.id)
    assert (held / "paper.pdf").read_bytes() == primer.pdf

    cited = paperread.in_a_process("cite", "--append", "refs.bib")
    assert cited.out == "\\cite{erdos2021primer}\n"
    new = refs.read_bytes()
    assert new.startswith(old) and new.count(b"{erdos2021primer,") == 1
    assert new.count(b"\n") == new.count(b"\r\n")
    paperread.in_a_process("cite", "--append", "refs.bib")
    assert refs.read_bytes() == new

    planned = paperread.in_a_process("plan")
    assert Path(planned.out.strip()) == held / "notes.md"
    assert "Warning" not in planned.err
    text = (held / "notes.md").read_text("utf-8")
    assert "Paul Erdős" in text and "softmax" in text
    pictures = re.findall(r"!\[[^\]]*\]\(([^)]+)\)", text)
    assert pictures and all("\\" not in name and (held / name).is_file() for name in pictures)
    assert not list(paperread.cwd.parent.rglob("*.part"))


def write_at_once(paperread, job, items, apart):
    """Share the items among processes. `apart` gives each its own home and temporary folder."""
    with ExitStack() as stack:
        writers = []
        for number in range(WRITERS):
            own = paperread.cwd.parent / f"writer-{number if apart else 0}"
            own.mkdir(exist_ok=True)
            names = ("TEMP", "TMP", "TMPDIR", "HOME", "USERPROFILE")
            process = subprocess.Popen(
                [sys.executable, "-c", WRITER, job, *items[number::WRITERS]],
                env=paperread.env | dict.fromkeys(names, str(own)),
                cwd=paperread.cwd,
                **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
            )
            writers.append(stack.enter_context(ended(process)))
        for writer in writers:
            assert writer.stdout.readline().strip() == b"ready", writer.stderr.read().decode()
        for writer in writers:
            writer.stdin.write(b"\n")
            writer.stdin.flush()
        for writer in writers:
            _, err = writer.communicate(timeout=180)
            assert writer.returncode == 0, err.decode(errors="replace")


surroundings = pytest.mark.parametrize("apart", [False, True], ids=["alike", "apart"])


@surroundings
def test_the_lock_loses_no_citation(paperread, server, apart):
    ids = [f"2301.{number:05}" for number in range(1, WRITERS * TURNS + 1)]
    for number, name in enumerate(ids):
        server.add(name, title=f"Widgets of Kind {number}", year=2001 + number)
    paperread("fetch", "--no-pdf", *ids)
    # A long file takes long to read, which gives another writer the time to come between.
    old = "".join(f"@book{{old{n}, title = {{Old {n}}}}}\n" for n in range(300))
    refs = paperread.cwd / "refs.bib"
    refs.write_bytes(old.encode())
    write_at_once(paperread, "cite", ids, apart)
    text = refs.read_text("utf-8")
    assert text.startswith(old)
    assert sorted(re.findall(r"eprint\s*= \{(.+?)\}", text)) == ids


@surroundings
def test_the_lock_loses_no_answer(paperread, notes, apart):
    lines = [f"thought-{number:03}" for number in range(WRITERS * TURNS * 3)]
    write_at_once(paperread, "answer", lines, apart)
    assert sorted(re.findall(r"thought-\d+", notes.read_text("utf-8"))) == lines


def test_a_session_is_resumed_by_another_process(paperread, library, notes):
    notes.write_bytes(notes.read_bytes().replace(b"\n", b"\r\n"))  # as Notepad or git may leave it
    session = library.session()
    session.answer(WORDS)
    step = paperread.in_a_process("read", "--json").json
    assert (step["id"], step["questions"][0]["answer"]) == ("survey.abstract", WORDS)
    session.finish()
    session.close()
    assert paperread.in_a_process("read", "--json").json["id"] == "survey.introduction"
    saved = notes.read_bytes()
    assert WORDS.encode() in saved and saved.count(b"\n") == saved.count(b"\r\n")


def test_reading_on_the_full_screen(paperread, notes):
    start = Console if sys.platform == "win32" else Screen
    with closing(start(paperread, "read")) as reader:
        reader.shows("Title and abstract").shows("A word means little")
        assert reader.type(f"{ENTER}{WORDS}{ENTER}q").ends() == 0
    text = notes.read_text("utf-8")
    assert f"<!-- ask: survey.problem -->\n\n  {WORDS}\n" in text
    assert "- [x] **Title and abstract**" in text


@pytest.fixture
def ask(paperread, primer):
    """Asks `read --web` about the primer, whose first page it has drawn."""
    paperread("fetch", primer.id)
    command = paperread.start("read", "--web", "--no-browser", "--port", "0")
    with ended(command), requests.Session() as browser:
        address = command.stdout.readline().decode().strip()
        assert address.startswith("http://127.0.0.1:"), command.stderr.read().decode()
        root = address.partition("read?")[0]
        browser.trust_env = False  # or a proxy of the system's would be asked

        def send(path, body=None, **query):
            method, query = "POST" if body else "GET", query | {"paper": primer.id}
            response = browser.request(method, root + path, params=query, json=body, timeout=60)
            assert response.ok, response.text
            return response

        tile = send("api/tile", page=1, scale=1, x=0, y=0, width=99, height=99)
        assert tile.content.startswith(b"\x89PNG")
        yield send


def test_reading_over_http(paperread, primer, ask):
    assert "<title>paperread" in ask("read").text
    assert ask("read.js").headers["Content-Type"].startswith("text/javascript")
    assert "mfrac" in ask("api/walk", {"equation": 0}).text
    ask("api/answer", {"step": "survey.abstract", "question": "survey.problem", "text": WORDS})
    following = ask("api/finish", {"step": "survey.abstract"}).json()["value"]["step"]
    assert following["id"] == "survey.introduction"
    assert WORDS in (paperread.folder(primer.id) / "notes.md").read_text("utf-8")


def test_a_pdf_can_be_moved_while_it_is_on_show(paperread, primer, ask):
    """As fetch moves it for a new version. Windows refuses that while a process has it open."""
    pdf = paperread.folder(primer.id) / "paper.pdf"
    ask("api/step")  # so that the paper's analysis is over
    assert pdf.rename(pdf.with_name("paper-v1.pdf")).read_bytes() == primer.pdf


@pytest.fixture
def solution(paperread, server):
    server.add("1706.03762", title="Attention")
    paperread("fetch", "--no-pdf", "1706.03762")
    return Path(paperread.in_a_process("reproduce", "--json").json["file"])


def test_checking_a_wrong_solution_and_then_a_right_one(paperread, solution):
    solution.write_text(edited(ANSWER, " / np.sqrt(d_k)", ""), encoding="utf-8")
    out = paperread.in_a_process("check", code=1).out
    assert "not scaled" in out and "3 of 6 right" in out
    solution.write_text(ANSWER, encoding="utf-8")
    out = paperread.in_a_process("check").out
    assert "6 of 6 right" in out and "█" in out
    assert solution.with_name("heatmap.png").is_file()


@pytest.mark.parametrize(
    ("statement", "seconds", "says"),
    [
        ("while True: pass", 2, "Still running after 2 s"),
        ("import faulthandler; faulthandler._read_null()", 60, r"Python itself stopped.* \(.+\)"),
    ],
    ids=["endless", "crash"],
)
def test_checking_code_that_never_returns(paperread, solution, statement, seconds, says):
    solution.write_text(f"def softmax(x):\n    {statement}\n", encoding="utf-8")
    step = paperread.in_a_process("check", "--timeout", seconds, "--json", code=1).json["steps"][0]
    assert (step["status"], step["line"]) == ("wrong", 2)
    assert re.match(says, step["message"]), step["message"]
