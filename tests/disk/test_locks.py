"""One lock for every writer, and patience with a program that has a file open."""

import asyncio
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from mcp import Client, StdioServerParameters

from paperread import FileError
from paperread.disk import editors, files
from paperread.disk.locks import locked
from tests.support.terminal import Screen
from tests.web.support import Client as Browser

A = "2101.00001"
TURNS = 30
PYTHON = """
import sys, paperread
library = paperread.open_library()
session = library.session()
print(flush=True)
sys.stdin.readline()
for number in range(int(sys.argv[1])):
    session.answer(f"python-{number}.")
    library.tag(f"python{number}")
"""


def test_four_front_ends_at_once_each_with_its_own_home(paperread, server, tmp_path):
    paperread("fetch", server.add(A).id)
    others = [server.add(f"2102.{n:05}", title=f"Kind {n}", year=1990 + n).id for n in range(TURNS)]
    notes = paperread.folder(A) / "notes.md"

    def own(name):
        (folder := tmp_path / name).mkdir()
        return dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME"), str(folder))

    def terminal():
        with closing(Screen(paperread, "read", env=own("terminal"))) as screen:
            screen.shows("Title and abstract")
            ready.wait()
            keys = "".join(f"aterminal-{number}.\r" for number in range(TURNS))
            assert screen.type(f"{keys}q").ends() == 0

    def browser():
        with paperread.start("read", "--web", "--no-browser", "--port", 0, env=own("web")) as web:
            try:
                ask = Browser(web.stdout.readline().decode().partition("read?")[0], A)
                ask("step")
                ready.wait()
                for number in range(TURNS):
                    place = {"step": "survey.abstract", "question": "survey.problem"}
                    ask("answer", place | {"text": f"browser-{number}."})
            finally:
                web.kill()

    def python():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        command = [sys.executable, "-c", PYTHON, str(TURNS)]
        with subprocess.Popen(command, env=paperread.env | own("python"), **pipes) as child:
            child.stdout.readline()
            ready.wait()
            child.communicate(b"\n")
        assert child.returncode == 0

    async def assistant():
        program, *arguments = paperread.command("mcp")
        environment = paperread.env | own("mcp")
        settings = StdioServerParameters(command=program, args=arguments, env=environment)
        async with Client(settings) as client:
            ready.wait()
            for name in others:
                assert not (await client.call_tool("cite", {"papers": [name]})).is_error

    ready = threading.Barrier(4, timeout=120)
    with ThreadPoolExecutor(4) as pool:
        jobs = (terminal, browser, python, lambda: asyncio.run(assistant()))
        for job in [pool.submit(job) for job in jobs]:
            job.result()
    wanted = [f"{who}-{n}." for who in ("terminal", "browser", "python") for n in range(TURNS)]
    assert sorted(re.findall(r"(?m)^  (\w+-\d+\.)$", notes.read_text("utf-8"))) == sorted(wanted)
    assert len(paperread("show", "--json").json["tags"]) == TURNS
    assert len(paperread("list", "--json").json) == TURNS + 1


@pytest.mark.portable
def test_a_writer_that_has_to_wait_says_so(paperread, server):
    paperread("fetch", "--no-pdf", server.add(A).id)
    with locked(paperread.cwd, print):
        process = paperread.start("cite", "--append", "refs.bib")
        assert b"Waiting for another paperread" in process.stderr.readline()
        assert not list(paperread.cwd.iterdir())
    process.communicate()
    assert process.returncode == 0 and [p.name for p in paperread.cwd.iterdir()] == ["refs.bib"]


@pytest.mark.portable
def test_the_lock_of_a_killed_process_is_free(tmp_path):
    code = (
        "import sys, pathlib; from paperread import system; "
        "system.try_lock(pathlib.Path(sys.argv[1])); print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], **pipes) as holder:
        holder.stdout.readline()
        assert not files.system.try_lock(tmp_path)
        holder.kill()
    with locked(tmp_path, print):
        assert not files.system.try_lock(tmp_path)


@pytest.mark.portable
@pytest.mark.parametrize("name", ["paper.json", "notes.md"])
def test_a_file_that_a_scanner_has_open_is_written_when_it_lets_go(library, server, name):
    library.fetch(server.add(A).id)
    session = library.session()
    with (session.folder.path / name).open("rb") as scanner:
        threading.Timer(0.5, scanner.close).start()
        session.answer("Kept.")
        library.tag("kept")
    assert "Kept." in session.notes.read_text("utf-8") and library.show().paper.tags == ("kept",)


@pytest.mark.portable
def test_nothing_is_appended_to_a_bib_file_in_the_middle_of_a_save(library, server, paperread):
    library.fetch(server.add(A).id, no_pdf=True)
    refs, text = paperread.cwd / "refs.bib", b"@book{k, title={Mine}}\n"
    with refs.open("wb", buffering=0) as file:
        saving = threading.Timer(0.05, lambda: (file.write(text), file.close()))
        saving.start()
        library.cite(append=refs)
        saving.join()
    assert refs.read_bytes().startswith(text) and b"example2021sparse" in refs.read_bytes()


@pytest.mark.portable
def test_a_save_in_the_last_instant_keeps_its_place(tmp_path, monkeypatch):
    (path := tmp_path / "refs.bib").write_bytes(b"seen")
    exchange, saves = editors.system.exchange, [b"unseen"]

    def save_first(draft, target):
        if saves:
            target.write_bytes(saves.pop())
        return exchange(draft, target)

    monkeypatch.setattr(editors.system, "exchange", save_first)
    with pytest.raises(FileError, match="left alone"):
        editors.rewrite(path, b"seen", b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"refs.bib": b"unseen"}
