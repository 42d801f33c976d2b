import doctest
import inspect
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import paperread as package
from paperread.cli.app import COMMANDS
from paperread.resources import shipped_templates
from tests.support.server import Reply

MANUAL = Path(__file__).parents[1] / "docs/python.md"
ID = "2301.00042"


def as_json(result):
    return [item.to_dict() for item in result] if isinstance(result, list) else result.to_dict()


def test_the_manuals_examples_run(paperread, server):
    pdf = (shipped_templates() / "demo/paper.pdf").read_bytes()
    attention = {"title": "Attention Is All You Need", "authors": ("Ashish Vaswani",)}
    server.add("1706.03762", year=2017, pdf=pdf, source=None, **attention)
    text = MANUAL.read_text("utf-8").replace("```\n", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    with paperread.in_this_process():
        failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried) == (0, text.count(">>> "))


def test_every_command_has_a_method_in_the_manual():
    methods = {name for name, _ in inspect.getmembers(package.PaperLibrary) if name[0] != "_"}
    commands = ({*COMMANDS} - {"demo", "mcp", "bib", "import"}) | {
        "bib_check",
        "bib_sync",
        "import_",
    }
    assert commands <= methods
    assert [name for name in methods if f"`{name}(" not in MANUAL.read_text("utf-8")] == []


@pytest.mark.parametrize(
    ("words", "method", "arguments", "options"),
    [
        (f"fetch {ID}", "fetch", [ID], {}),
        ("fetch --refresh --all", "fetch", [], {"refresh": True, "all": True}),
        ("cite -f apa", "cite", [], {"format": "apa"}),
        ("cite --append refs.bib", "cite", [], {"append": "refs.bib"}),
        ("export refs.bib --year 2021", "export", ["refs.bib"], {"year": 2021}),
        ("import refs.bib", "import_", ["refs.bib"], {}),
        ("bib check refs.bib --offline", "bib_check", ["refs.bib"], {"offline": True}),
        ("plan", "plan", [], {}),
        ("outline primer", "outline", ["primer"], {}),
        ("explain softmax", "explain", ["softmax"], {}),
        ("read --pass read", "read", [], {"pass_": "read"}),
        ("status", "status", [], {}),
        ("reproduce", "reproduce", [], {}),
        ("check", "check", [], {}),
        ("related", "related", [], {}),
        ("list --author example", "list", [], {"author": "example"}),
        ("find softmax", "find", ["softmax"], {}),
        (f"show {ID}", "show", [ID], {}),
        ("use primer", "use", ["primer"], {}),
        ("tag a b", "tag", ["a", "b"], {}),
        ("doctor", "doctor", [], {}),
    ],
)
def test_a_result_is_what_json_prints(
    paperread, library, primer, words, method, arguments, options
):
    library.fetch(ID)
    library.cite(append="refs.bib")
    getattr(library, "reproduce" if method == "check" else method)(*arguments, **options)
    result = as_json(getattr(library, method)(*arguments, **options))
    assert result == paperread(*words.split(), "--json", code=None).json
    assert json.loads(json.dumps(result)) == result


def test_a_failure_has_a_kind_and_a_paper_and_words_no_command(library, server):
    server.add(ID)
    library.fetch(ID, no_pdf=True)
    server.script["api"] = [Reply(429, b"", {"Retry-After": 600})]
    for call, kind, paper_id, action in [
        (lambda: library.show("2301.00001"), "not_held", "2301.00001", "fetch"),
        (lambda: library.open(), "missing_file", ID, "fetch"),
        (lambda: library.check(), "missing_file", ID, "reproduce"),
        (lambda: library.cite(format="mla"), "usage", None, None),
        (lambda: library.import_("absent.bib"), "file", None, None),
        (lambda: library.fetch("2301.00002"), "unavailable", "2301.00002", None),
    ]:
        with pytest.raises(package.PaperreadError) as raised:
            call()
        error = raised.value
        assert (error.kind, error.paper_id, error.remedy and error.remedy.action) == (
            kind,
            paper_id,
            action,
        )
        assert "paperread " not in str(error)


@pytest.mark.parametrize(
    ("words", "method", "arguments", "options"),
    [
        (f"fetch {ID} --refresh --all", "fetch", [ID], {"refresh": True, "all": True}),
        ("fetch --all", "fetch", [], {"all": True}),
        (
            "fetch --refresh --all --pick 1",
            "fetch",
            [],
            {"refresh": True, "all": True, "pick": "1"},
        ),
        ("cite --append a.bib --style b.csl", "cite", [], {"append": "a.bib", "style": "b.csl"}),
        ("cite --format apa --style b.csl", "cite", [], {"format": "apa", "style": "b.csl"}),
        ("export - --json", "export", ["-"], {}),
        ("add a.pdf --year 99", "add", ["a.pdf"], {"year": 99}),
        ("search a --limit 0", "search", ["a"], {"limit": 0}),
        ("search a --limit 2001", "search", ["a"], {"limit": 2001}),
        ("related --limit 31", "related", [], {"limit": 31}),
        ("list --limit -1", "list", [], {"limit": -1}),
        ("find a --limit 0", "find", ["a"], {"limit": 0}),
        ("digest --min-citations -1", "digest", [], {"min_citations": -1}),
    ],
)
def test_python_refuses_what_the_command_refuses(
    paperread, library, server, words, method, arguments, options
):
    library.fetch(server.add(ID).id, no_pdf=True)
    asked = len(server.requests)
    with pytest.raises(package.UsageError) as raised:
        getattr(library, method)(*arguments, **options)
    assert paperread(*words.split(), code=2).error == f"Error: {raised.value}"
    assert (len(server.requests), list(paperread.cwd.iterdir())) == (asked, [])


@pytest.mark.parametrize("method", ["add", "bib_sync", "explain", "find"])
def test_an_argument_that_the_command_needs_is_needed(library, method):
    with pytest.raises(package.UsageError):
        getattr(library, method)()


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("fetch", {"pick": 0}),
        ("tag", {"remove": True}),
        ("tag", {"paper": [1]}),
        ("search", {"author": 1}),
        ("equation", {"let": 1}),
        ("bib_check", {"ignore": True}),
    ],
)
def test_an_option_that_takes_text_refuses_anything_else(library, method, options):
    with pytest.raises(package.UsageError, match=f"{next(iter(options))} takes text"):
        getattr(library, method)(**options)


def test_a_format_may_have_capitals(library, server):
    library.fetch(server.add(ID).id, no_pdf=True)
    assert library.cite(format="APA")[0].text.startswith("Example, A. (2021)")
    assert library.cite(append="refs.bib", format="BibLaTeX")[0].added


def test_what_was_done_comes_with_the_failure(library, server):
    server.add(ID)
    with pytest.raises(package.PartlyDoneError) as raised:
        library.fetch([ID, "2301.00001"], no_pdf=True)
    assert [result.paper.id for result in raised.value.results] == [ID]
    assert [(f.kind, f.paper_id) for f in raised.value.failures] == [("not_found", "2301.00001")]


def test_it_prints_nothing_and_logs_its_warnings(library, server, capfd, caplog):
    server.add(ID)
    server.script["s2"] = [Reply(500)] * 9
    library.fetch(ID)
    assert capfd.readouterr() == ("", "")
    assert "Semantic Scholar" in caplog.text


def test_a_path_names_another_library(library, server, tmp_path):
    server.add(ID)
    package.open_library(tmp_path / "other").fetch(ID, no_pdf=True)
    assert (tmp_path / "other/papers" / ID).is_dir()
    assert library.list() == []


def test_threads_share_a_library(paperread, library, server):
    ids = [server.add(f"2301.000{n:02}", title=f"Sparse {n}").id for n in range(1, 13)]

    def work(name):
        library.fetch(name, no_pdf=True)
        library.cite(name, append="refs.bib")
        return name in [found.paper.id for found in library.find("sparse")]

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(work, ids))
        list(pool.map(lambda name: library.tag(f"tag{name}", paper=ids[0]), ids))
    assert len({result.paper.key for result in library.list()}) == len(ids)
    assert len(library.show(ids[0]).paper.tags) == len(ids)
    assert (paperread.cwd / "refs.bib").read_text("utf-8").count("@") == len(ids)


def test_importing_the_package_loads_no_use_case():
    code = "import paperread, sys; print(*(m for m in sys.modules if 'paperread' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert sorted(loaded) == ["paperread", "paperread.errors"]
