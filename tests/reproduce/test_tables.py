"""A table of results goes into the workspace whole, and its margins are checked."""

import ast
import math

import pytest

from paperread.model.metrics import is_lower_better
from paperread.model.outline import Outline, Table, TablePart
from paperread.reproduce import starter
from paperread.reproduce.runner import Job, run
from paperread.reproduce.scores import scores_in
from paperread.reproduce.tasks import core_tasks

ANSWER = """
def table_1(scores, lower_is_better):
    ranked = np.sort(np.where(lower_is_better, scores, -scores), axis=0)
    return ranked[1] - ranked[0]
"""


def paper_with(*lines, caption="Results."):
    rows = tuple(tuple(cell.strip() for cell in line.split("|")) for line in lines)
    body = tuple(range(1, len(rows)))
    part = TablePart("", rows[:1], body, ("",) * len(body), len(rows[0]))
    return Outline(tables=(Table("1", caption, 3, rows=rows, header_rows=1, parts=(part,)),))


def workspace_of(outline):
    code, names = starter.from_outline(outline, core_tasks(outline), ""), {}
    exec(code, names)
    return code, names["TABLE_1"]


def test_rows_are_compared_within_their_data_set_and_keep_their_names():
    outline = paper_with(
        "Dataset | Method | Accuracy | Error",
        "Pails | Old | 20.0 | 9.0",
        "Pails | Mid | 25.0 | 8.0",
        "Pails | DIFF-Ours | 29.00 (+4.0) | 5.5 (-2.5)",
        "Tubs | Old | 80.0 | 1.0",
        "Tubs | #1 with dropout | 80.5 ± 0.1 | 3.0",
    )
    pails, tubs = workspace_of(outline)[1]
    assert (pails["title"], pails["lower_is_better"]) == ("Pails", [False, True])
    assert pails["rows"][-1] == ("DIFF-Ours", [29.0, 5.5])
    assert tubs["rows"] == [("Old", [80.0, 1.0]), ("#1 with dropout", [80.5, 3.0])]
    assert [group.margins for group in scores_in(outline)[0].groups] == [[4.0, 2.5], [0.5, 2.0]]


def test_gaps_stay_and_what_is_left_out_is_named(tmp_path):
    outline = paper_with(
        "Method | BLEU | Error | Fluency | Params",
        "Old | 20.0 | - | - | 10",
        "Mid | 21.0/22.0 | 4.0 | - | 20",
        "Ours | 23.0 | 3.0 | 0.5 | 30",
    )
    code, (group,) = workspace_of(outline)
    assert group["columns"] == ["BLEU", "Error", "Fluency"] and math.isnan(group["rows"][0][1][1])
    assert "Left out: the column “Params”." in code and "“21.0/22.0” in the row “Mid”" in code
    assert "only assumed to be better in Fluency." in code
    assert run(Job(code + ANSWER, tmp_path, ("table_1",))).passed
    highest_only = ANSWER.replace("lower_is_better, scores, -scores", "False, scores, -scores")
    highest_only = highest_only.replace("ranked[1] - ranked[0]", "ranked[0] - ranked[1]")
    assert not run(Job(code + highest_only, tmp_path, ("table_1",))).passed


def test_a_table_with_its_methods_above_is_turned():
    outline = paper_with(" | Old | Mid | Ours", "Pails | 1.0 | 2.0 | 4.0", "Tubs | 9.0 | 7.0 | 8.5")
    (group,) = workspace_of(outline)[1]
    assert group["columns"] == ["Pails", "Tubs"] and group["rows"][2] == ("Ours", [4.0, 8.5])


def test_a_name_stays_text():
    name = '\\", print(1), """ \\N{x} \'\ud800\u202e'
    outline = paper_with("Method | F1", f"{name} | 1.0", "Mid | 2.0", "Ours | 3.0")
    code, (group,) = workspace_of(outline)
    assert not any(isinstance(node, ast.Call) for node in ast.walk(ast.parse(code)))
    assert group["rows"][0][0].startswith('\\", print(1), """ \\N{x}')


@pytest.mark.parametrize(
    ("heading", "is_lower"),
    [
        ("top-1 err.", True),
        ("LogLoss", True),
        ("NLL ↑", False),
        ("Score ↓", True),
        ("AUC", False),
        ("Time to empty (lower is better).", True),
        ("Accuracy and loss of each model.", None),
        ("Pails", None),
    ],
)
def test_which_way_is_better(heading, is_lower):
    assert is_lower_better(heading) is is_lower
