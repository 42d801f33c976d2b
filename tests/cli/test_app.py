import re
from pathlib import Path

import pytest
import typer

from paperread import __version__
from paperread.cli.app import COMMANDS, app
from paperread.settings import URLS

ROOT = Path(__file__).parents[2]
MANUAL = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("docs/*.md")))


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
    for parameter in command.params:
        assert parameter.help, parameter.name
        assert [flag for flag in parameter.opts if flag[:2] == "--" and flag not in MANUAL] == []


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
        return paperread(env={"_PAPERREAD_COMPLETE": "complete_bash", **words}).out.split()

    assert completed("paperread fe") == ["fetch"]
    assert completed("paperread show ex") == ["example2021sparse"]


def test_quick_commands_import_nothing_heavy(paperread, server):
    server.add("2101.00001")
    paperread("fetch", "2101.00001")
    for command in (["cite"], ["cite", "--json"], ["show"], ["list"], ["find", "sparse"]):
        log = paperread(*command, env={"PYTHONPROFILEIMPORTTIME": "1"}).err
        loaded = set(re.findall(r"\| +(\w+)$", log, re.MULTILINE))
        assert ("typer" in loaded) == (command[-1] in ("--json", "show"))
        assert not loaded & {
            "requests",
            "feedparser",
            "jinja2",
            "pypdfium2",
            "numpy",
            "bibtexparser",
        }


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


def test_an_ascii_locale_loses_no_letters_and_never_crashes(paperread, server):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    server.add("2101.00001", title="Über α")
    assert "Über α" in paperread("fetch", "2101.00001", env=plain).out
    (paperread.home / "config.toml").write_text("bib = 'Zoë.bib'", "utf-8")
    done = paperread("export", env=plain, code=None)
    assert "Zoë.bib" in done.out + done.err
