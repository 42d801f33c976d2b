"""What is typed in any front end comes back unchanged from every command that gives it back."""

import csv
import html
import io
import re
import threading

import pytest
from hypothesis import HealthCheck, given, settings

from paperread.model.highlight import Highlight
from paperread.model.typed_text import from_markdown
from paperread.web.server import Site
from tests.support.typed import PARAGRAPHS, anything, ordinary
from tests.web.support import Client

A, B = "2101.00001", "2101.00002"
STEP, QUESTION = "survey.abstract", "survey.problem"
ASKED = f"<!-- ask: {QUESTION} -->\n\n"


def rounds(count):
    """Each round begins its notes anew, so the fixtures can stay."""
    return settings(max_examples=count, suppress_health_check=list(HealthCheck))


@pytest.fixture
def blank(paperread, server, library):
    """Gives the first paper's notes, with nothing written in them."""
    paperread("fetch", "--no-pdf", server.add(B, title="Other").id, server.add(A).id)
    notes = library.plan(A).notes
    unwritten = notes.read_bytes()

    def begin_anew():
        for journal in paperread.home.glob(".local/typed/*/*.log"):
            journal.unlink()
        notes.write_bytes(unwritten)
        return notes

    return begin_anew


@pytest.fixture
def client(paperread):
    with paperread.in_this_process(), Site(0) as site:
        thread = threading.Thread(target=site.serve)
        thread.start()
        yield Client(site.address, A)
        site.stop()
        thread.join()


def in_anki(paperread):
    paperread("review", "--export", "cards.txt")
    deck = (paperread.cwd / "cards.txt").read_text("utf-8")
    (card,) = (row for row in csv.reader(io.StringIO(deck), "excel-tab") if row[0][0] != "#")
    return card[2]


def assert_comes_back(paperread, library, typed):
    session = library.session(A)
    assert session.step.questions[0].answer_lines == typed.split("\n")
    assert [step.done for step in session.document.steps if step.pass_name == "survey"] == [
        False
    ] * 6
    (remark,) = paperread("digest", A, "--json").json[0]["remarks"]
    assert (remark["question"], remark["text"]) == ("What problem does it solve?", typed)
    assert from_markdown(paperread("digest", A).out.partition("solve?**\n\n")[2]) == typed
    assert [card["back"] for card in paperread("review", "--json").json["due"]] == [typed]
    assert paperread("compare", A, B, "--json").json["papers"][0]["answers"] == {"problem": typed}
    tags = set(re.findall(r"<(\w+)", in_anki(paperread)))
    assert tags <= {"div", "br", "pre", "code", "em", "strong", "s", "a"}


@rounds(25)
@given(typed=anything)
def test_through_python(paperread, library, blank, typed):
    blank()
    library.session(A).answer(typed)
    assert_comes_back(paperread, library, typed)


@rounds(15)
@given(typed=anything)
def test_through_the_browser(paperread, library, blank, client, typed):
    blank()
    client("answer", {"step": STEP, "question": QUESTION, "text": typed})
    assert_comes_back(paperread, library, typed)


@rounds(15)
@given(typed=ordinary)
def test_through_an_editor(paperread, library, blank, typed):
    notes = blank()
    notes.write_text(notes.read_text("utf-8").replace(ASKED, f"{ASKED}{typed}\n\n"), "utf-8")
    assert_comes_back(paperread, library, typed)


@rounds(5)
@given(typed=ordinary | anything.filter(lambda text: "\x1b" not in text))
def test_through_the_terminal(paperread, library, blank, screen, typed):
    blank()
    pasted = typed.replace("\n", "\r")  # as terminals send it
    reader = screen("read", A).shows("1/6").type(f"\x1b[200~{pasted}\x1b[201~\r").shows("Saved")
    assert reader.type("q").ends() == 0
    assert_comes_back(paperread, library, typed)


def test_the_terminal_takes_and_shows_several_lines(blank, screen):
    notes = blank()
    reader = screen("read", A).shows("1/6").type("aif a:\x0e    b  = 2*c\r").shows("Saved")
    assert "      b  = 2*c" in reader.shows("b  = 2*c").rows
    assert "  if a:  \n      b  = 2\\*c\n" in notes.read_text("utf-8")


def test_a_review_and_a_comparison_print_each_line(paperread, library, blank):
    typed = "\n\n".join(PARAGRAPHS[:-1])
    library.session(A).answer(typed)
    asked = paperread("review", stdin="\nq\n").out
    assert "\n".join(f"  {line}".rstrip() for line in typed.split("\n")) in asked
    compared = paperread("compare", A, B).out
    assert all(f"{line}\n" in compared for line in typed.split("\n"))
    table = paperread("compare", A, B, "--format", "markdown").out
    assert r"stops at &lt;eos>; cost 2\*n\*d<br><br>&lt;script>" in table
    assert {len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()} == {4}


def test_anki_gets_maths_and_code_whole(paperread, library, blank):
    maths = "L = \\begin{cases} x^2 & x < 1 \\\\\nx \\end{cases}"
    code = "if a < b:\n\n    c = 2*n*d  # $x$"
    library.session(A).answer(f"At <eos>, `a*b`:\n\n$$\n{maths}\n$$\n```py\n{code}\n```\n- $y_i$")
    assert in_anki(paperread) == (
        "<div>At &lt;eos&gt;, <code>a*b</code>:</div><div><br></div>"
        f"<div>\\[{html.escape(' '.join(maths.splitlines()))}\\]</div>"
        f'<pre style="text-align: left"><code>{"<br>".join(html.escape(code).splitlines())}</code>'
        "</pre><div>- \\(y_i\\)</div>"
    )


def test_anki_gets_maths_across_a_blank_line_and_no_price_as_maths(paperread, library, blank):
    library.session(A).answer("US$5, or 10$ each in $HOME/$USER\n$$\na = b\n\n+ c\n$$")
    assert in_anki(paperread) == (
        r"<div>US$5, or 10$ each in $HOME/$USER</div><div>\[a = b + c\]</div>"
    )


@pytest.mark.parametrize("word", ["alpha", "α", "nabla", "lambda"])
def test_maths_is_found_by_the_name_that_was_typed(library, blank, word):
    library.session(A).answer("The rate $\\alpha$ in\n$$\n\\nabla f + \\lambda_k\n$$")
    assert [found.hit.place for found in library.find(word)] == ["notes"]


def test_a_hit_in_the_notes_names_its_place_and_has_no_markup(paperread, library, blank):
    session = library.session(A)
    session.answer("- **Sparse** `f(x)` of $d_k$ at <eos>, 2*n*d\n\n## Why")
    session.keep(Highlight(3, "a *quoted* word", "A `quokka`"))
    (hit,) = paperread("find", "sparse", "--json").json[:1]
    assert (hit["where"], hit["step"], hit["page"]) == ("notes", STEP, None)
    assert hit["snippet"] == "Sparse f(x) of dₖ at <eos>, 2*n*d Why"
    assert hit["in_paper"] == {
        "where": "abstract",
        "page": None,
        "snippet": "We study sparse widgets.",
    }
    assert "We study *sparse* widgets." in paperread("find", "sparse").out.partition("Other")[0]
    (hit,) = paperread("find", "quokka", "--paper", A, "--json").json
    assert (hit["where"], hit["step"], hit["page"]) == ("notes", None, 3)
    assert (hit["snippet"], hit["in_paper"]) == ("a *quoted* word A quokka", None)
