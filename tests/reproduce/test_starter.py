import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperread.maths.identifiers import identifier
from paperread.model.outline import Equation, Outline, Quote, Section, Symbol, Value
from paperread.reproduce import starter
from paperread.reproduce.answer import worked_answer
from paperread.reproduce.notebook import from_notebook, to_notebook
from paperread.reproduce.tasks import core_tasks, tasks_for
from tests.reproduce.support import KITS

AWKWARD = ['"""', "'", "\\", "\n", "\r", "\0", "\x0c", "\u2028", "\ud800", "\u202e", "=", "lambda"]
AWKWARD += ["coding: utf-16", "\nboom()\n", "np", "EXAMPLES", "x", "X", "{", "%", "None", "ﬁ", "1"]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=4).map("".join)
pages = st.integers(1, 30)
quotes = st.builds(Quote, texts, pages)
values = st.builds(Value, texts, texts, st.none() | st.floats(), quotes)


def several(strategy):
    return st.lists(strategy, max_size=4).map(tuple)


symbols = st.builds(Symbol, texts, st.none() | quotes, several(values))
equations = st.builds(
    Equation,
    number=texts,
    latex=st.none() | texts.map("y = {}".format),
    page=pages,
    image=st.none() | texts,
    lead=st.none() | quotes,
    symbols=several(symbols),
)
outlines = st.builds(Outline, equations=several(equations), values=several(values))


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(outlines, texts)
def test_any_outline_gives_a_file_in_which_the_paper_is_only_text(outline, title):
    tasks = core_tasks(outline)
    code = starter.from_outline(outline, tasks, title)
    tree = ast.parse(code.encode("utf-8"))
    is_joined = any(task.exercise for task in tasks)
    nodes = [node for part in tree.body[: -2 if is_joined else None] for node in ast.walk(part)]
    assert not any(isinstance(node, ast.Call | ast.Attribute) for node in nodes)
    strings = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    assert all(string.isidentifier() for string in strings)
    names = {"__name__": "solution"}
    exec(compile(tree, "solution.py", "exec"), names)
    if is_joined:
        exec(worked_answer(tasks), {"__name__": "__main__"})
    assert list(names["EXAMPLES"]) == [task.name for task in tasks if not task.exercise]
    assert all(callable(names[task.name]) for task in tasks)
    assert names["np"].__name__ == "numpy"
    for name, (example,) in names["EXAMPLES"].items():
        with pytest.raises(NotImplementedError):
            names[name](**example["inputs"])
    again, _ = from_notebook(to_notebook(code), Path("solution.ipynb"))
    assert ast.dump(ast.parse(again)) == ast.dump(tree)


@pytest.mark.parametrize(
    ("latex", "name"),
    [
        (r"d_{\text{model}}", "d_model"),
        (r"\hat{m}_t", "m_hat_t"),
        (r"\widetilde{\mathbf{x}}", "x_tilde"),
        (r"W_i^Q", "W_i_Q"),
        (r"\varepsilon", "epsilon"),
        (r"\lambda", "lambda_"),
        ("β₁", "beta_1"),
        ("Σ", "Sigma"),
        ("x'", "x_prime"),
        ("2", "x_2"),
        ("", "symbol"),
    ],
)
def test_symbols_become_names(latex, name):
    assert identifier(latex) == name


def test_a_function_comes_with_its_equation_definitions_and_values():
    said = Quote("We use a mass of m = 2.", 3)
    mass = Symbol("m", Quote("Here m is the mass.", 2), (Value("m", "2", 2.0, said),))
    equation = Equation("4", r"E = \int m v \, dv", 2, symbols=(Symbol("E"), mass, Symbol("v")))
    outline = Outline(equations=(equation,))
    code = starter.from_outline(outline, core_tasks(outline), "Motion")
    assert "# Equation 4, page 2\n" in code
    assert '# m (page 2): "Here m is the mass."\n' in code and "def equation_4(m, v):" in code
    assert '# Page 3: "We use a mass of m = 2."\nM = 2\n' in code
    assert '"inputs": {"m": M, "v": ...}' in code


@pytest.mark.parametrize(
    ("latex", "arguments"), [("x^l_k = 2 z", "z"), ("x_k^l = x_k^l + z", "x_k_l, z")]
)
def test_what_an_equation_defines_is_no_argument(latex, arguments):
    equation = Equation("1", latex, 1, symbols=(Symbol("x_k^l"), Symbol("z")))
    outline = Outline(equations=(equation,))
    assert f"def equation_1({arguments}):" in starter.from_outline(outline, core_tasks(outline), "")


def test_the_left_side_of_every_row_is_no_argument():
    symbols = (Symbol("u", is_result=True), Symbol("z"), Symbol("v", is_result=True))
    rows = r"\begin{gathered} u = 2 z \\ v = 3 z \end{gathered}"
    outline = Outline(equations=(Equation("1", rows, 1, symbols=symbols),))
    assert "def equation_1(z):" in starter.from_outline(outline, core_tasks(outline), "")


def test_a_kit_finds_its_equations_without_pages(tmp_path):
    heads = Equation("", r"\mathrm{MultiHead}(Q) = C", 0)
    assert tasks_for("1706.03762", Outline(equations=(heads,)), tmp_path)[2].equations == (heads,)


def test_core_equations_are_those_leaned_on_and_computable():
    sections = (Section("1", "Method", 1, 1), Section("A", "Proofs", 1, 9, "proof", True))
    plain = [Equation(str(n), "y = a + b", 1, section=0) for n in range(1, 9)]
    others = [
        Equation("9", r"y \le a", 2, mentions=9, section=0),
        Equation("10", r"y = \int \nabla f", 2, section=0),
        Equation("11", "y = a + b", 2, mentions=3, section=0),
        Equation("A.1", "y = a + b", 9, mentions=3, section=1),
    ]
    tasks = core_tasks(Outline(sections=sections, equations=(*plain, *others)))
    assert [task.name for task in tasks] == [f"equation_{n}" for n in (1, 2, 3, 4, 5, 11)]


def test_a_kits_tasks_point_at_the_equations_of_each_paper(tmp_path):
    one, heads = Equation("1", "A = B", 4), Equation("", r"\mathrm{MultiHead}(Q) = C", 5)
    outline = Outline(equations=(one, Equation("", "x = 1", 5), heads))
    tasks = tasks_for("1706.03762", outline, tmp_path)
    assert [task.equations for task in tasks] == [(), (one,), (heads,), (), (), ()]
    assert [task.page for task in tasks_for("demo", Outline(), tmp_path)] == [1, 2, 2, 2, 3, 2]


@pytest.mark.parametrize("kit", KITS)
def test_a_kits_starter_keeps_its_code_and_gains_headings(kit):
    paper = next(iter(KITS[kit].steps[0].places))
    code = starter.from_kit(KITS[kit], paper, 'A "title"\nboom()')
    assert ast.dump(ast.parse(code)) == ast.dump(ast.parse(KITS[kit].starter))
    assert code.count("\n# Step ") == len(KITS[kit].steps)
    assert "noqa" not in code
    assert len(json.loads(to_notebook(code))["cells"]) == len(KITS[kit].steps) + 2


def test_a_notebooks_magics_are_skipped_and_its_lines_are_traced():
    sources = ["%matplotlib inline\n!ls\nnp.sum?\na = 7", "%%bash\nls -l", "b = (a\n% 4)"]
    cells = [{"cell_type": "markdown", "source": "boom("}]
    cells += [{"cell_type": "code", "source": source} for source in sources]
    code, origins = from_notebook(json.dumps({"cells": cells}), Path("solution.ipynb"))
    names = {}
    exec(code, names)
    assert names["b"] == 3
    assert origins[code.split("\n").index("% 4)")] == (4, 2)


def test_the_parent_process_needs_no_numpy():
    modules = ", ".join(f"paperread.reproduce.{m}" for m in ("tasks", "runner", "starter"))
    code = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
