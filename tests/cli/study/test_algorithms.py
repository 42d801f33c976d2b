"""A real paper's algorithm box, from its PDF to a check of the reader's code."""

import inspect

import numpy as np
import pytest


def ftrl(x, y, alpha, beta, lambda_1, lambda_2):
    z, n = np.zeros((2, len(x[0])))
    for features, label in zip(np.array(x), y, strict=True):
        shrunk = np.sign(z) * np.maximum(abs(z) - lambda_1, 0)
        w = -shrunk / ((beta + np.sqrt(n)) / alpha + lambda_2)
        g = (1 / (1 + np.exp(-features @ w)) - label) * features
        z, n = z + g - (np.sqrt(n + g * g) - np.sqrt(n)) / alpha * w, n + g * g
    return z, n


@pytest.fixture
def clicks(paperread, shared):
    paperread("add", shared / "more-papers" / "ftrl.pdf")


def test_explain_steps_through_it(paperread, clicks):
    steps = paperread("explain", "Algorithm 1", "--json").json["part"]["steps"]
    given = {each["name"]: each["value"] for each in steps["inputs"]}
    wanted = ftrl(*(given[name] for name in ("x", "y", "α", "β", "λ₁", "λ₂")))
    assert np.allclose([each["value"] for each in steps["results"]], wanted)
    shown = paperread("explain", "Algorithm 1", env={"COLUMNS": "80"}).out.splitlines()
    rows = [line for line in shown if line.startswith("    t = ")]
    assert rows and max(map(len, rows)) <= 80


def test_check_passes_other_code_and_the_worked_answer(paperread, clicks):
    folder = paperread.cwd / "work"
    paperread("reproduce", "--dir", folder, "--solution")
    own = f"import numpy as np\n{inspect.getsource(ftrl)}".replace("ftrl", "algorithm_1")
    for code in (own, (folder / "worked_answer.py").read_text("utf-8")):
        (folder / "solution.py").write_text(code, "utf-8")
        steps = paperread("check", "--json", code=1 if code == own else 0).json["steps"]
        assert {step["name"]: step["status"] for step in steps}["algorithm_1"] == "right"
