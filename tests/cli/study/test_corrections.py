import gzip

import pytest

from paperread import open_library
from paperread.cli.output.walk import walk_lines
from paperread.model.walk import Walk, WalkSymbol

SOURCE = r"""\documentclass{article}\begin{document}\section{Method}
A plan is worth
\begin{equation} U = \sum_{t=0}^{T} \delta^t u_t + \varepsilon \end{equation}
where $u_t$ is the payoff. We then predict with
\begin{equation} y = h(\mathbf{x} + d_{\text{in}}) \end{equation}
The angles $\phi$ and $\varphi$ and the guess $\hat{y}$ play no part.
\end{document}"""
ID = "2301.00007"


@pytest.fixture
def notes(paperread, server):
    """Where the notes of a paper that has none yet will be."""
    server.add(ID, source=gzip.compress(SOURCE.encode()))
    paperread("fetch", ID)
    (paperread.folder(ID) / "paper.pdf").unlink()
    return paperread.folder(ID) / "notes.md"


def said(paperread):
    found = paperread("outline", "--json").json["corrections"]
    return [(one["latex"], one["kind"], one["means"]) for one in found]


def add_line(notes, line):
    notes.write_text(f"{notes.read_text('utf-8')}\n{line}\n", "utf-8")


def test_a_correction_is_one_line_that_outlasts_a_refresh_and_can_be_deleted(paperread, notes):
    out = paperread("explain", "h", "--is", "function").out
    assert "a function" in out
    assert "From your notes." in out
    paperread("explain", "h", "--means", "the hidden layer")
    before = notes.read_text("utf-8")
    paperread("explain", "h", "--is", "Function")
    paperread("plan", "--refresh")
    assert notes.read_text("utf-8") == before
    (line,) = [line for line in before.splitlines() if "Symbol `" in line]
    assert line.startswith("- Symbol `h`, kind: function, means: the hidden layer <!--")
    assert said(paperread) == [("h", "function", "the hidden layer")]
    assert "kind: function, means: the hidden layer" in paperread("digest").out

    notes.write_text(before.replace("kind: function", "kind: matrix"), "utf-8")
    assert said(paperread) == [("h", "matrix", "the hidden layer")]
    notes.write_text(before.replace(line, ""), "utf-8")
    assert said(paperread) == []


def test_a_save_from_before_the_correction_does_not_lose_it(paperread, notes):
    paperread("plan")
    stale = notes.read_bytes()
    paperread("explain", "h", "--is", "function")
    notes.write_bytes(stale)
    assert said(paperread) == [("h", "function", None)]


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("delta^t", r"\delta^t"),
        ("δ", r"\delta"),
        ("epsilon", r"\varepsilon"),
        ("x", r"\mathbf{x}"),
        ("d_in", r"d_{\text{in}}"),
        ("uₜ", "u_t"),
        (r"$\phi$", r"\phi"),
        ("hat y", r"\hat{y}"),
        ("y", "y"),
    ],
)
def test_a_name_is_kept_as_the_paper_writes_it(paperread, notes, typed, latex):
    paperread("explain", typed, "--means", "mine")
    assert said(paperread) == [(latex, None, "mine")]
    assert paperread("explain", typed, "--json").json["explanations"][0]["origin"] == "reader"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["h", "--is", "gadget"], "“gadget” is no kind. Choose from number, vector"),
        (["w", "--is", "vector"], "The paper has no symbol “w”."),
        (["u^t", "--is", "power"], "The paper has no symbol “u^t”."),
        (["phi", "--is", "number"], r"fits several symbols: \phi, \varphi"),
        (["delta", "--is", "power"], r"Give the name with it, as in \delta^t."),
        (["h", "--means", " "], "The meaning is empty."),
        (["h", "--means", "long " * 100], "The meaning is too long."),
    ],
)
def test_what_cannot_be_kept_is_refused_and_writes_nothing(paperread, notes, arguments, cause):
    assert cause in paperread("explain", *arguments, code=2).error
    assert not notes.exists()


def test_the_readers_meaning_is_marked_as_theirs_and_stays_text(paperread, notes):
    meaning = r"*gain* <!-- step: read.x --> [a](b) `c` \n &amp; $5, kind: set"
    paperread("explain", "u_t", "--means", meaning)
    assert said(paperread) == [("u_t", None, meaning)]
    assert "<!-- step: read.x" not in notes.read_text("utf-8")
    symbols = {s["latex"]: s for s in paperread("equation", "1", "--json").json["symbols"]}
    assert (symbols["u_t"]["meaning"], symbols["u_t"]["meaning_origin"]) == (meaning, "reader")
    assert "kind: set (your words)" in " ".join(paperread("equation", "1").out.split())
    known = paperread("explain", "u_t", "--json").json["explanations"]
    assert [one["origin"] for one in known] == ["reader", "paper"]


def test_a_line_written_by_hand_counts_and_can_be_corrected_again(paperread, notes):
    paperread("explain", "h", "--is", "function")
    add_line(notes, "* symbol `delta^t` kind: label means: a weight")
    add_line(notes, "```\n- Symbol `y`, kind: set\n```")
    assert said(paperread)[1:] == [(r"\delta^t", "label", "a weight")]
    paperread("explain", r"\delta^t", "--is", "power")
    assert said(paperread)[1:] == [(r"\delta^t", "power", "a weight")]
    assert notes.read_text("utf-8").count("delta^t`") == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("- Symbol `y`, kind: gadget", "“gadget” is no kind."),
        ("- Symbol `w`, kind: set", "The paper has no symbol “w”."),
        ("- y is a vector", "It cannot be read. Write it like this: - Symbol `h`"),
    ],
)
def test_a_line_that_cannot_be_followed_is_named(paperread, notes, line, cause):
    paperread("explain", "h", "--is", "function")
    add_line(notes, line)
    number = notes.read_text("utf-8").splitlines().index(line) + 1
    warned = " ".join(paperread("equation", "2").err.split())
    assert f"Line {number} of {notes} is not followed. {cause}" in warned
    assert said(paperread) == [("h", "function", None)]


def test_an_open_session_follows_a_correction(paperread, notes):
    with paperread.in_this_process():
        library = open_library()
        session = library.session()
        session.go_to("read.equation-1")
        library.explain("u_t", means="the gain")
        session.follow_edits()
        assert "the gain" in [symbol.meaning for symbol in session.step.walk.symbols]
        assert session.look_up("u_t").explanations[0].meaning == "the gain"


def test_check_names_a_correction_when_older_code_fails(paperread, notes):
    paperread("reproduce")
    script = next(notes.parent.rglob("solution.py"))
    script.write_text("def equation_2(only):\n    return only\n", "utf-8")
    paperread("explain", "x", "--is", "vector")
    warned = " ".join(paperread("check", code=1).err.split())
    assert "Equation 2 is read as your notes say: x is a vector." in warned


@pytest.mark.parametrize(("given", "cause"), [("h", "not NAME=KIND"), ("h=thing", "is no kind")])
def test_a_kind_for_one_run_must_be_well_formed(paperread, given, cause):
    assert cause in paperread("equation", "--latex", "y = h(x)", "--is", given, code=2).error


def test_a_usual_meaning_is_marked_as_our_guess():
    symbols = (
        WalkSymbol(r"\eta", usual="the learning rate"),
        WalkSymbol("h", "the head", usual="a height", kind="function", evidence="reader"),
    )
    texts = [getattr(line, "text", "") for line in walk_lines(Walk("", "", symbols))]
    assert "usually the learning rate (our guess)" in texts
    assert "“the head”; a function, as you say" in texts


def test_a_line_written_by_hand_may_give_the_kind_last(paperread, notes):
    paperread("plan")
    add_line(notes, "- Symbol `h`, means: the hidden layer, kind: function")
    assert said(paperread) == [("h", "function", "the hidden layer")]
