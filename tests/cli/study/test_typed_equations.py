"""An equation that could not be read, and the LaTeX that a reader types for it in the notes."""

from pathlib import Path

import pytest

from paperread import open_library
from paperread.cli.reader.layout import body
from tests.support.declined import ID, LINE, fetch_declined, type_in

TYPED = r"q = a \sqrt{2 g h}"


@pytest.fixture
def notes(paperread, server, tex, tmp_path):
    return fetch_declined(paperread, server, tmp_path)


def first_equation(paperread):
    return paperread("outline", "--json").json["equations"][0]


def test_what_was_not_read_is_a_picture_and_nothing_else(paperread, notes):
    found = first_equation(paperread)
    nothing = {"latex": None, "latex_origin": None, "text": "", "symbols": [], "runs": False}
    assert nothing.items() <= found.items() and Path(found["image"]).is_file()
    assert "could not read with certainty.)* (1)" in paperread("text").out
    assert "*(A formula stands here, on page 1, that" in paperread("text").out
    assert "Equation 1 p. 1  (not read: see the page)" in paperread("outline").out
    walk = paperread("equation", "1", "--json").json
    assert (walk["reading"], walk["symbols"], walk["value"], walk["text"]) == ("", [], None, "")
    out = " ".join(paperread("equation", "1").out.split())
    assert found["image"] in out and str(notes) in out and LINE in out
    assert found["image"] in paperread("explain", "(1)").out
    script = Path(paperread("reproduce", "--json").json["file"])
    assert "√(2gh" not in script.read_text("utf-8") + notes.read_text("utf-8")
    written = notes.read_text("utf-8")
    assert "(figures/equation-1.png)" in written and written.count(f"  - {LINE}\n") == 1


def test_a_typed_equation_works_everywhere_as_the_readers(paperread, notes):
    type_in(notes, f"${TYPED}$")
    paperread("plan", "--refresh")
    assert f"LaTeX: ${TYPED}$" in notes.read_text("utf-8") and LINE not in notes.read_text("utf-8")
    assert "Read aloud: q equals a times the square root" in notes.read_text("utf-8")
    found = first_equation(paperread)
    assert (found["latex"], found["latex_origin"], found["runs"]) == (TYPED, "reader", True)
    walk = paperread("equation", "1", "--let", "a=3", "--let", "g=2", "--let", "h=4", "--json").json
    assert walk["value"] == 12 and "square root" in walk["reading"]
    meanings = {symbol["latex"]: symbol["meaning"] for symbol in walk["symbols"]}
    assert (meanings["a"], meanings["q"]) == ("the area of the hole", "the outflow")
    assert f"$$\n{TYPED} \\tag{{1}}\n$$\n\n*(As you typed it" in paperread("text").out
    for command in (["equation", "1"], ["outline"], ["explain", "(1)"]):
        assert "as you typed it" in paperread(*command).out.lower()
    assert TYPED in paperread("digest").out

    script = Path(paperread("reproduce", "--json").json["file"])
    start = script.read_text("utf-8")
    assert "# As you typed it in your notes." in start
    script.write_text(f"{start}\ndef equation_1(a, g, h):\n    return a * g * h\n", "utf-8")
    assert "as you typed it" in paperread("check", code=1).err
    script.write_text(f"{start}\ndef equation_1(a, g, h):\n    return a * (2*g*h)**0.5\n", "utf-8")
    assert "agrees with the equation as you typed it" in paperread("check", code=None).out


@pytest.mark.parametrize(
    "typed",
    [
        "y = 2 x",
        "$ y = 2 x $",
        "`y = 2 x`",
        "$ $ y = 2 x",
        "$$y = 2 x$$",
        "$ $\n\n$$\ny =\n2 x\n$$",
        r"\begin{equation} y = 2 x \label{a} \end{equation}",
    ],
)
def test_it_may_be_typed_in_several_ways(paperread, notes, typed):
    type_in(notes, typed)
    assert first_equation(paperread)["latex"] == "y = 2 x"


def test_a_line_anywhere_replaces_what_was_read_and_the_last_counts(paperread, notes):
    lines = ["Equation 2, LaTeX: $y = x$", "- Equation 2, LaTeX: $y = 2x$"]
    lines.append("```\nEquation 2, LaTeX: $y = 3x$\n```")
    notes.write_text("\n\n".join([notes.read_text("utf-8"), *lines]), "utf-8")
    assert paperread("equation", "2", "--let", "x=5", "--json").json["value"] == 10


def test_a_line_that_cannot_be_followed_gets_one_warning(paperread, notes):
    written = notes.read_text("utf-8")
    for line, says in {
        r"Equation 1, LaTeX: $y = \frac{a}{b$": "Each { needs its }.",
        r"Equation 1, LaTeX: $y = \fraq{a}{b}$": r"The command \fraq is not known.",
        r"Equation 1, LaTeX: $y = \left( a$": "do not pair up",
        "Equation 1, LaTeX: $y = x^$": "out of place",
        "Equation 1, LaTeX: $y = x": "between two dollars",
        "Equation 1, LaTeX: $y = x$ I think": "between two dollars",
        "Equation 1, LaTeX: y = " + "{" * 500 + "}" * 500: "not valid",
        "Equation 9, LaTeX: $y = x$": "no equation 9.",
        "Equation 1, page 7, LaTeX: $y = x$": "no equation 1 on page 7.",
    }.items():
        notes.write_text(f"{written}\n{line}\n", "utf-8")
        done = paperread("equation", "1", "--json")
        warning = " ".join(done.err.split())
        assert says in warning and warning.count("Warning") == 1
        assert f"Line {written.count(chr(10)) + 2} of" in warning and done.json["latex"] is None


def test_older_notes_gain_the_line_and_keep_their_answers(paperread, notes):
    question = "  **In your own words, what does it say?**\n"
    written = notes.read_text("utf-8").replace(f"  - {LINE}\n", f"{question}\n  It leaks.\n", 1)
    older = (line for line in written.splitlines(keepends=True) if "LaTeX" not in line)
    notes.write_text("".join(older), "utf-8")
    paperread("plan", "--refresh")
    assert f"{LINE}\n\n{question}\n  It leaks.\n" in notes.read_text("utf-8")


def test_read_follows_what_is_typed_beside_it(paperread, notes):
    with paperread.in_this_process():
        session = open_library().session(ID)
        session.go_to("read.equation-1")
        assert not session.step.walk.reading and session.step.pictures
        type_in(notes, f"${TYPED}$")
        session.follow_edits()
        assert session.step.walk.runs
        shown = "\n".join("".join(map(piece_text, row)) for row in body(session.step, 80, False))
        assert "q = a√(2gh)\nAs you typed it" in shown and "could not read" not in shown


def piece_text(piece):
    return piece if isinstance(piece, str) else piece[0]


@pytest.mark.parametrize("form", ["${}$", "$ {} $", "{}"])
def test_it_may_be_given_as_an_answer(paperread, notes, form):
    latex = r"y = \|x_{ij}\| * \alpha"
    with paperread.in_this_process():
        session = open_library().session(ID)
        session.go_to("read.equation-1")
        session.answer(f"Equation 1, LaTeX: {form.format(latex)}")
        assert session.step.walk.latex == latex
