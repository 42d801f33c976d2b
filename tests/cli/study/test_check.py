import codecs
import json
import re
from pathlib import Path

import pytest
from PIL import Image

from paperread.resources import shipped_templates
from tests.reproduce.support import KITS, edited
from tests.support.declined import DECLINED, fetch_declined

ANSWER = KITS["attention"].answer
DEMO_PDF = (shipped_templates() / "demo" / "paper.pdf").read_bytes()


def ticked(notes):
    return re.findall(r"- \[x\].*reproduce\.task-(\w+)", notes.read_text(encoding="utf-8"))


@pytest.fixture
def script(paperread, server):
    server.add("1706.03762", title="Attention")
    paperread("fetch", "--no-pdf", "1706.03762")
    return Path(paperread("reproduce", "--dir", "mine", "--json").json["file"])


def test_from_the_starter_to_a_heat_map_and_ticks(paperread, script):
    notes = Path(paperread("plan").out.strip())
    assert paperread("check", code=1).out.count("not started") == 6
    script.write_text(edited(ANSWER, " / np.sqrt(d_k)", ""), encoding="utf-8")
    out = paperread("check", code=1).out
    assert "not scaled" in out and "3 of 6 right. Next: scaled_dot_product_attention" in out
    assert ticked(notes) == ["softmax", "feed_forward", "positional_encoding"]
    script.write_text(ANSWER, encoding="utf-8")
    out = paperread("check").out
    assert "6 of 6 right" in out and "“loan”" in out and "█" in out
    assert len(ticked(notes)) == 6
    with Image.open(script.with_name("heatmap.png")) as picture:
        assert (8, 64, 129) in {colour for _, colour in picture.getcolors(2**16)}


def test_a_step_whose_code_turns_wrong_is_unticked(paperread, script):
    notes = Path(paperread("plan").out.strip())
    script.write_text(ANSWER, encoding="utf-8")
    paperread("check")
    script.write_text(edited(ANSWER, " / np.sqrt(d_k)", ""), encoding="utf-8")
    paperread("check", code=1)
    assert ticked(notes) == ["softmax", "feed_forward", "positional_encoding"]


@pytest.mark.parametrize("body", ["return x", "raise NotImplementedError", "return (x"])
def test_a_step_whose_code_is_gone_or_broken_is_unticked(paperread, script, body):
    notes = Path(paperread("plan").out.strip())
    script.write_text(ANSWER, encoding="utf-8")
    paperread("check")
    assert "softmax" in ticked(notes)
    script.write_text(f"def softmax(x):\n    {body}\n", encoding="utf-8")
    paperread("check", code=None)
    assert ticked(notes) == []


def test_a_step_that_the_file_lacks_is_not_started(paperread, script):
    script.write_text(ANSWER.partition("def attention_of")[0], encoding="utf-8")
    out = paperread("check", code=1).out
    assert "5 of 6 right" in out and "because" in out


def test_the_workspace_says_which_paper_is_meant(paperread, server, script):
    server.add("1412.6980", title="Adam")
    paperread("fetch", "--no-pdf", "1412.6980")
    assert "paperread reproduce 1412.6980" in paperread("check", code=1).error
    moved = script.parent.rename(paperread.cwd / "moved")
    assert paperread("check", "--dir", "moved", "--json", code=1).json["id"] == "1706.03762"
    found = paperread("check", "1706.03762", "--json", code=1).json["file"]
    assert found == str(moved / "solution.py")
    paperread.cwd = moved
    assert paperread("check", "--json", code=1).json["id"] == "1706.03762"


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("latin-1"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_json_is_the_same_however_the_file_was_saved(paperread, script, encode):
    script.write_bytes(encode("def softmax(x):\n    print('café')\n    return 1 / 0\n"))
    step = paperread("check", "--json", code=1).json["steps"][0]
    assert (step["status"], step["line"], step["printed"]) == ("wrong", 3, "café\n")


def test_what_the_code_prints_cannot_drive_the_terminal(paperread, script):
    code = r"def softmax(x): print('\x1b[2Jhi'); raise ValueError('\x1b]0;x\x07\ud800')"
    script.write_text(code, encoding="utf-8")
    out = paperread("check", code=1).out
    assert "Printed: [2Jhi" in out and "\x1b" not in out


def test_a_notebook_is_checked_and_its_cell_is_named(paperread, script):
    script.unlink()
    path = Path(paperread("reproduce", "--notebook", "--dir", "mine", "--json").json["file"])
    notebook = json.loads(path.read_text(encoding="utf-8"))
    notebook["cells"][2]["source"] = ["%load_ext x\n", "def softmax(x):\n", "    return y\n"]
    path.write_text(json.dumps(notebook), encoding="utf-8")
    assert "Cell 3, line 3: return y" in paperread("check", code=1).out
    path.write_text('{"cells": [', encoding="utf-8")
    assert "not a whole notebook" in paperread("check", code=1).error


def test_a_syntax_error_and_a_time_limit(paperread, script):
    script.write_text("x = 1\ndef softmax(x)\n", encoding="utf-8")
    assert "Line 2: def softmax(x)" in paperread("check", code=1).out
    script.write_text("def softmax(x):\n    while True: pass\n", encoding="utf-8")
    assert "Still running after 1 s" in paperread("check", "--timeout", "1", code=1).out
    assert "--timeout" in paperread("check", "--timeout", "nan", code=2).error


def test_a_paper_without_a_kit_or_an_equation_that_runs(paperread, server, tex, tmp_path):
    notes = fetch_declined(paperread, server, tmp_path, DECLINED)
    made = paperread("reproduce", "--json").json
    assert "has no kit" in paperread("reproduce", "--hint", code=1).error
    script = Path(made["file"])
    with script.open("a", encoding="utf-8") as file:
        file.write("def equation_1(x):\n    return np.maximum(0, x)\n")
    assert "unchecked" in paperread("check", code=1).out
    with script.open("a", encoding="utf-8") as file:
        file.write('EXAMPLES["equation_1"] = [{"inputs": {"x": [-1, 2]}, "value": [0, 2]}]\n')
    steps = paperread("check", "--json", code=None).json["steps"]
    assert [step["name"] for step in steps if step["status"] == "right"] == ["equation_1"]
    assert ticked(notes) == ["equation_1"]


def test_equations_are_checked_from_the_pdf_alone(paperread, server):
    server.add("2401.00002", pdf=DEMO_PDF, source=None)
    paperread("fetch", "2401.00002")
    script = Path(paperread("reproduce", "--json").json["file"])
    with script.open("a", encoding="utf-8") as file:
        file.write("def equation_1(x):\n    return np.exp(x) / np.exp(x).sum()\n")
    steps = paperread("check", "--json", code=None).json["steps"]
    assert [step["name"] for step in steps if step["status"] == "right"] == ["equation_1"]
