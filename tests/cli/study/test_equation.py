import gzip
import math
from pathlib import Path

import pytest

from paperread.extract.outline import extract
from paperread.maths import walk_of


def test_a_formula_of_ones_own(paperread):
    lets = ("--let", "W=[[1, 2], [3, 4]]", "--let", "x=[1, 1]", "--let", "b=0")
    out = paperread("equation", "--latex", "y = Wx + b", *lets, "--code").out
    assert "y equals W times x plus b." in out and "[ 3  7 ]" in out and "W @ x + b" in out
    found = paperread("equation", "--latex", "P = 2 p(a=1)", "--let", "p(a=1)=0.25", "--json").json
    assert (found["runs"], found["value"], found["id"]) == (True, 0.5, None)


def test_what_does_not_run_is_no_failure(paperread):
    out = paperread("equation", "--latex", "x \\le 1 \x1b[2J").out
    assert "It is a bound" in out and "at most" in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--latex", "y = 2x", "--let", "x"], "NAME=VALUE"),
        (["--latex", "y = 2x", "--let", "x=[1"], "not JSON"),
        (["--latex", "y = 2x", "--let", "z=1"], "Its inputs are: x"),
        (["--latex", "y = 2x", "--let", "x=1", "--let", "{x}=2"], "same input"),
        (["--latex", "y = 2x", "--let", "{" * 100 + "=1"], "name"),
        (["--latex", " "], "empty"),
        (["1", "--latex", "y = 2x"], "one or the other"),
    ],
)
def test_bad_input_gets_one_line(paperread, arguments, says):
    assert says in paperread("equation", *arguments, code=2).error


def test_an_equation_of_a_paper(paperread, primer):
    paperread("fetch", "2301.00042")
    assert paperread("equation", "--json").json["number"] == "1"
    found = paperread("equation", "(4)", "--json").json
    assert found["runs"] and found["page"] == 2 and any(s["meaning"] for s in found["symbols"])
    assert "It has 1, 2, 3, 4, 5, 6." in paperread("equation", "9", code=1).error


def test_the_third_pass_from_the_equations(paperread, primer):
    paperread("fetch", "2301.00042")
    made = paperread("reproduce", "--hint", "--solution", "--json").json
    assert made["hints"]["step"] == "equation_1" and len(made["hints"]["given"]) == 1
    script = Path(made["file"])
    with script.open("a", encoding="utf-8") as file:
        file.write("def equation_5(x, W_1, b_1, W_2, b_2):\n")
        file.write("    return (x @ W_1 + b_1) @ W_2 + b_2\n")
    assert "It leaves out the max" in paperread("check", code=1).out
    script.write_bytes(Path(made["answer"]).read_bytes())
    out = paperread("check").out
    assert "agrees with the equation as printed" in out and "Well done" not in out


def test_every_display_of_the_corpus_gets_words(shared):
    for source in sorted((shared / "papers").glob("*/source*")):
        outline = extract(None, source, None)
        for index in range(len(outline.equations)):
            found = walk_of(outline, index)
            assert found.reading and (found.runs or found.reason)


def test_a_definition_and_a_shape_come_from_the_text_around(paperread, server):
    text = r"""\documentclass{article}\begin{document}\section{Method}
    The input is $x \in \mathbb{R}^{2}$. Our block is
    \begin{equation} y = F(x) + x \end{equation}
    Here $F = W_2 \sigma(W_1 x)$, in which $\sigma$ denotes ReLU. \end{document}"""
    server.add("2401.00009", source=gzip.compress(text.encode()))
    paperread("fetch", "2401.00009")
    (paperread.folder("2401.00009") / "paper.pdf").unlink()
    found = paperread("equation", "1", "--json").json
    assert "F = W_2 @ np.maximum(0, W_1 @ x)" in found["code"] and len(found["value"]) == 2


def test_an_unclear_name_says_how_to_settle_it(paperread):
    out = paperread("equation", "--latex", "y = 2h(x + 1)").out
    assert "whether h is a function or a number" in out and "--is h=number" in out
    found = paperread("equation", "--latex", "y = 2h(x + 1)", "--is", "h=number", "--json").json
    h, x = (given["value"] for given in found["inputs"])
    assert (found["value"], found["corrections"]) == (2 * h * (x + 1), [])


def test_a_definition_in_a_sentence_is_an_equation_and_an_exercise(paperread, server):
    text = r"""\documentclass{article}\begin{document}\section{Method}
    The score of a pair is defined as $s = a \cdot b + c$, and we keep the best. That is all.
    The loss is \[ L = (y - t)^2. \] \end{document}"""
    server.add("2401.00009", source=gzip.compress(text.encode()))
    paperread("fetch", "2401.00009")
    (paperread.folder("2401.00009") / "paper.pdf").unlink()
    outline = paperread("outline", "--json").json
    assert [e["latex"][0] for e in outline["equations"]] == ["L"]
    assert [(e["label"], e["runs"]) for e in outline["inline_equations"]] == [("s1", True)]
    assert "Equation s1" in paperread("outline").out
    assert paperread("equation", "--json").json["number"] == "u1"
    lets = ("--let", "a=[1, 2]", "--let", "b=[3, 4]", "--let", "c=5")
    assert paperread("equation", "s1", *lets, "--json").json["value"] == 16
    assert "a · b + c" in paperread("explain", "Equation", "s1").out
    made = paperread("reproduce", "--solution", "--json").json
    assert "def equation_s1(a, b, c):" in Path(made["file"]).read_text(encoding="utf-8")
    Path(made["file"]).write_bytes(Path(made["answer"]).read_bytes())
    assert "equation_s1" in paperread("check").out


def test_a_plot_is_drawn_within_the_terminal_and_is_in_the_json(paperread):
    asked = ("equation", "--latex", r"y = \exp(-x / \tau)", "--let", "x=2")
    assert "To see what τ does, add: --plot '\\tau'" in paperread(*asked).out
    curve = paperread(*asked, "--plot", "tau", "--json").json["curve"]
    assert curve["y"] == pytest.approx([math.exp(-2 / x) for x in curve["x"]])
    drawn = paperread(*asked, "--plot", "tau").out.partition("The value as τ changes")[2]
    frame = [line for line in drawn.splitlines() if line.endswith(("│", "┐", "┘"))]
    assert len(frame) > 10 and max(map(len, frame)) <= 80 and "◆" in "".join(frame)
    assert "z is not an input" in paperread(*asked, "--plot", "z", code=2).err


def test_an_update_is_shown_step_after_step(paperread):
    out = paperread("equation", "--latex", r"x \leftarrow x / 2", "--let", "x=8").out
    assert "at first  8\n  after 1   4\n  after 2   2\n" in out
