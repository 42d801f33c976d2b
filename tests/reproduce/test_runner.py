import sys

import pytest

from paperread.reproduce.runner import Job, run
from tests.reproduce.support import KITS, by_name, check, edited

pytestmark = pytest.mark.portable

ANSWER = KITS["attention"].answer
SHIFT = "    shifted = x - x.max(axis=-1, keepdims=True)\n"
LINE = ANSWER[: ANSWER.index(SHIFT)].count("\n") + 1
END = ANSWER.count("\n") + 1


def with_first_line(statement):
    return edited(ANSWER, SHIFT, f"    {statement}\n{SHIFT}")


@pytest.mark.parametrize(
    ("statement", "says", "limit"),
    [
        ("1 / 0", "ZeroDivisionError", 60),
        ("input('x? ')", "input()", 60),
        ("import sys; sys.exit(0)", "ends the program", 60),
        ("raise KeyboardInterrupt", "KeyboardInterrupt", 60),
        ("softmax(x)", "calling itself", 60),
        ("np.ones((10**9, 10**9))", "MemoryError", 60),
        ("assert False, 'mine'", "AssertionError: mine", 60),
        ("raise NotImplementedError", "Delete the raise", 60),
        ("while True: print('again' * 1000)", "Still running after 1 s", 1),
        ("sum(range(10**15))", "Still running after 1 s", 1),
        ("import faulthandler; faulthandler._sigsegv()", "Python itself stopped", 60),
    ],
)
def test_a_failure_points_at_its_line_and_spares_other_steps(tmp_path, statement, says, limit):
    result = check("attention", with_first_line(statement), tmp_path, time_limit=limit)
    verdicts = by_name(result)
    assert says in verdicts["softmax"].message
    # The stack is read while the code runs on, so a loop of calls can hide its line.
    lines = (LINE, None) if statement.startswith("while") else (LINE,)
    assert verdicts["softmax"].status == "wrong" and verdicts["softmax"].line in lines
    assert "uses softmax" in verdicts["MultiHeadAttention"].message
    assert verdicts["positional_encoding"].status == "right"
    assert not result.passed


def test_leaving_without_a_word_is_no_pass(tmp_path):
    result = check("attention", ANSWER + "import os; os._exit(0)\n", tmp_path)
    assert "Python itself stopped" in result.problems[0].message
    assert not result.passed


@pytest.mark.parametrize("line", ["def broken(:", "  x = 1", "return 1", "x = '\0'"])
def test_code_that_python_cannot_read(tmp_path, line):
    result = check("attention", f"{ANSWER}{line}\n", tmp_path)
    assert result.verdicts == ()
    assert result.problems[0].message.startswith("Python cannot read this")
    assert result.problems[0].line == END or "\0" in line


def test_a_failed_experiment_outside_the_functions_hides_none_of_them(tmp_path):
    result = check("attention", f"import no_such_module\n{ANSWER}exit()\n", tmp_path)
    assert [problem.line for problem in result.problems] == [1, END + 1]
    assert {verdict.status for verdict in result.verdicts} == {"right"}
    assert not result.passed


def test_an_endless_loop_outside_the_functions(tmp_path):
    result = check("attention", ANSWER + "while True: pass\n", tmp_path, time_limit=1)
    assert [(problem.line, problem.stopped) for problem in result.problems] == [(END, True)]


def test_ordinary_habits_do_no_harm(tmp_path):
    (tmp_path / "mine.py").write_text("TWO = 2\n", encoding="utf-8")
    (tmp_path / "json.py").write_text("raise SystemExit\n", encoding="utf-8")
    (tmp_path / "data.txt").write_text("1", encoding="utf-8")
    code = f"""from __future__ import annotations
import dataclasses, os, sys, threading, time
from mine import TWO
{with_first_line("print('√', x); print(x, file=sys.stderr); os.write(1, b'{}')")}
@dataclasses.dataclass
class Settings:
    size: NotDefinedAnywhere = int(open("data.txt").read())
threading.Thread(target=time.sleep, args=(1000,)).start()
sys.stdout.reconfigure(encoding="utf-8")
breakpoint()
normal = "a name that the cases use too"
if __name__ == "__main__":
    input()
"""
    assert check("attention", code, tmp_path).passed
    assert not (tmp_path / "__pycache__").exists()


def test_prints_come_back_with_a_wrong_step(tmp_path):
    verdicts = by_name(check("attention", with_first_line("print(x.shape); return x"), tmp_path))
    assert verdicts["softmax"].printed == "(4, 4)\n"


def test_a_misspelt_name_is_pointed_out(tmp_path):
    verdicts = by_name(check("attention", edited(ANSWER, "feed_forward", "feedforward"), tmp_path))
    assert verdicts["feed_forward"].status == "not_started"
    assert "feedforward" in verdicts["feed_forward"].message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_memory_is_limited(tmp_path):
    verdicts = by_name(check("attention", with_first_line("np.empty(10**9)"), tmp_path))
    assert "MemoryError" in verdicts["softmax"].message


EXAMPLES = {
    # name: (body of f(x), its examples, status, part of the message)
    "blank": ("pass", "[]", "not_started", ""),
    "runs": ("return x * 2", '[{"inputs": {"x": ...}, "shape": None}]', "unchecked", "It runs"),
    "needs_a_matrix": ("return x @ x.T[:, :2]", "[]", "unchecked", "It runs"),
    "needs_more": ("return x[7]", "[]", "unchecked", "Put inputs"),
    "typo": ("return y", "[]", "wrong", "NameError"),
    "no_return": ("x + 1", "[]", "wrong", "`return` missing"),
    "value": ("return x / 3", '[{"inputs": {"x": [1, 0]}, "value": [0.333, 0]}]', "right", ""),
    "off": ("return x / 3", '[{"inputs": {"x": 1}, "value": 0.3}]', "wrong", "should be 0.3"),
    "loose": ("return x", '{"inputs": {"x": 1}, "value": 1.1, "tolerance": 0.2}', "right", ""),
    "tiny": ("return x", '[{"inputs": {"x": 1e-20}, "value": 2e-20}]', "wrong", "2e-20"),
    "zero": ("return x", '[{"inputs": {"x": 1}, "value": 0}]', "wrong", "should be 0"),
    "imaginary": ("return x * 1j", '[{"inputs": {"x": 2}, "value": 2j}]', "right", ""),
    "shape": (
        "return x",
        '[{"inputs": {"x": [1, 2]}, "shape": (2)}]',
        "unchecked",
        "State a value too",
    ),
    "other_shape": ("return x", '[{"inputs": {"x": [1]}, "shape": ()}]', "wrong", "shape (1,)"),
    "nan": ("return np.log(x)", '[{"inputs": {"x": -1}, "shape": ()}]', "wrong", "nan"),
    "pair": ("return x, 1", '[{"inputs": {"x": [1, 2]}, "value": ([1, 2], 1)}]', "right", ""),
    "unfilled": ("return x", '[{"inputs": {"x": ...}, "value": 1}]', "wrong", "Put inputs"),
    "misnamed": ("return x", '[{"inputs": {"y": 1}, "value": 1}]', "wrong", "must match"),
    "bad_key": ("return x", '[{"inputs": {"x": 1}, "vlaue": 1}]', "wrong", "no 'vlaue'"),
    "bad_shape": ("return x", '[{"inputs": {"x": 1}, "shape": "n"}]', "wrong", "whole numbers"),
    "bad_form": ("return x", "[3]", "wrong", "like this"),
}


def run_examples(folder, *names):
    code = "import numpy as np\nEXAMPLES = {}\n" + "".join(
        f"def {name}(x):\n    {EXAMPLES[name][0]}\nEXAMPLES[{name!r}] = {EXAMPLES[name][1]}\n"
        for name in names
    )
    return run(Job(code, folder, names[:1]))


@pytest.fixture(scope="module")
def example_verdicts(tmp_path_factory):
    return by_name(run_examples(tmp_path_factory.mktemp("examples"), *EXAMPLES))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_readers_own_examples(example_verdicts, name):
    *_, status, says = EXAMPLES[name]
    assert example_verdicts[name].status == status
    assert says in example_verdicts[name].message


@pytest.mark.parametrize(
    ("names", "passed"),
    [(("blank", "runs"), False), (("blank", "runs", "value"), True), (("typo", "value"), False)],
)
def test_a_pass_needs_something_checked_and_nothing_wrong(tmp_path, names, passed):
    assert run_examples(tmp_path, *names).passed is passed
