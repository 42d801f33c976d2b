import re
import sys
from collections import Counter
from pathlib import Path

import pytest
import typer

from paperread import __version__
from paperread.cli.app import COMMANDS, app
from paperread.settings import URLS

ROOT = Path(__file__).parents[2]
PAGES = [path.read_text("utf-8") for path in sorted(ROOT.glob("docs/*.md"))]
MANUAL = "".join(PAGES)


def commands():
    root = typer.main.get_command(app)
    for name in COMMANDS:
        command = root.get_command(None, name)
        inner = getattr(command, "commands", None) or {"": command}
        yield from ((f"{name} {sub}".strip(), found) for sub, found in inner.items())


@pytest.mark.parametrize(("name", "command"), dict(commands()).items())
def test_every_command_has_help_and_is_in_the_manual(paperread, name, command):
    out = paperread(*name.split(), "--help", env={"COLUMNS": "80"}).out
    assert f"paperread {name}" in out.partition("Example")[2]
    assert max(map(len, out.splitlines())) <= 80
    assert "list[" not in out
    assert f"paperread {name}" in MANUAL
    pages = [page for page in PAGES if f"paperread {name}" in page]
    for parameter in command.params:
        assert parameter.help, parameter.name
        for flag in (flag for flag in parameter.opts if flag[:2] == "--" and flag != "--json"):
            assert any(re.search(rf"{flag}(?![\w-])", page) for page in pages), flag


def test_every_variable_is_in_the_manual():
    assert [name for name in URLS if name not in MANUAL] == []


def test_the_manuals_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_version_and_bare_help(paperread):
    assert paperread("--version").out == f"paperread {__version__}\n"
    assert "paperread fetch 1706.03762" in paperread().out


@pytest.mark.parametrize(
    ("words", "hint"),
    [("fecth", "paperread fetch"), ("1706.03762", "fetch 1706.03762"), ("list --x", "list --help")],
)
def test_a_wrong_command_line_is_one_line(paperread, words, hint):
    done = paperread(*words.split(), code=2)
    assert done.err.count("\n") == 1
    assert hint in done.error


def test_the_shell_completes_commands_and_keys(paperread, server):
    server.add("2101.00001")
    paperread("fetch", "--no-pdf", "2101.00001")

    def completed(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return paperread.in_a_process(
            env={"_PAPERREAD_COMPLETE": "complete_bash", **words}
        ).out.split()

    assert completed("paperread fe") == ["fetch"]
    assert completed("paperread show ex") == ["example2021sparse"]


@pytest.mark.parametrize("command", ["cite", "show", "list", "find sparse", "--help"])
def test_quick_commands_import_nothing_heavy(paperread, server, command):
    server.add("2101.00001")
    paperread("fetch", "2101.00001")
    log = paperread.in_a_process(*command.split(), env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    loaded = set(re.findall(r"\| +(\w+)$", log, re.MULTILINE))
    assert "typer" in loaded
    heavy = "requests feedparser jinja2 pypdfium2 numpy bibtexparser prompt_toolkit filelock"
    assert not loaded & set(heavy.split())
    if command.startswith(("cite", "find")):
        assert not re.search(r"paperread\.(services|notes|bib\.reading)", log)


def test_the_demo_needs_no_network_and_leaves_the_library_alone(paperread, server):
    out = paperread("demo").out
    assert "@misc{" in out
    assert "arXiv" not in out
    assert [f"Pass {n}" in out for n in (1, 2, 3)] == [True] * 3
    assert paperread("demo", "read", "--json").json["id"] == "survey.abstract"
    assert paperread("demo", "read", "--pass", "reproduce", "--json").json["pass"] == "reproduce"
    paperread("demo", "reproduce")
    assert "softmax" in paperread("demo", "check", code=1).out.lower()
    assert paperread("demo").out == out
    assert not server.requests
    assert not paperread.home.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the locale name files")
def test_an_ascii_locale_loses_no_letters_and_never_crashes(paperread, server):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    server.add("2101.00001", title="Über α")
    assert "Über α" in paperread.in_a_process("fetch", "2101.00001", env=plain).out
    (paperread.home / "config.toml").write_text("bib = 'Zoë.bib'", "utf-8")
    refused = paperread.in_a_process("export", env=plain, code=1).error
    assert "Zoë.bib" in refused
    assert "PYTHONUTF8=1" in refused
    paperread.in_a_process("export", env=plain | {"PYTHONUTF8": "1"})
    assert "example2021uber" in (paperread.cwd / "Zoë.bib").read_text("utf-8")


def test_debugging_shows_the_traceback(paperread):
    with paperread.start("show", env={"PAPERREAD_DEBUG": "1"}) as process:
        err = process.communicate()[1].decode()
    assert "Traceback" in err
    assert err.splitlines()[-1].startswith("Error: The library is empty")


def test_no_class_name_means_two_things():
    sources = (path.read_text("utf-8") for path in (ROOT / "paperread").rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class (\w+)", text))
    assert [name for name, count in names.items() if count > 1] == []
