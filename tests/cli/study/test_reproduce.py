import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from paperread.actions.study.code.check import check
from paperread.actions.study.code.reproduction import Reproduction, teaching_notes
from paperread.errors import PaperreadError
from paperread.resources import shipped_templates
from tests.reproduce.support import KITS

ATTENTION = KITS["attention"]


@pytest.fixture
def workspace(paperread, server):
    """The attention paper is held without its PDF, which a kit does not need."""
    server.add("1706.03762", title='Attention "Is"\\ All')
    paperread("fetch", "--no-pdf", "1706.03762")
    return paperread.folder("1706.03762") / "reproduce"


def test_it_makes_a_starter_and_never_overwrites(paperread, workspace):
    done = paperread("reproduce")
    script = workspace / "solution.py"
    assert str(script) in done.out and "paperread check\n" in done.out
    assert "(Equation 1, page 4)\ndef scaled_dot" in script.read_text(encoding="utf-8")
    script.write_bytes(b"mine \xff\r\n")
    again = paperread("reproduce", "--json").json
    assert (again["created"], again["file"], again["kit"]) == (False, str(script), "Attention")
    assert again["steps"][1]["equations"] == ["1"]
    assert script.read_bytes() == b"mine \xff\r\n"


def test_the_worked_answer_goes_over_nothing(paperread, workspace):
    first = Path(paperread("reproduce", "--solution", "--json").json["answer"])
    assert first.read_text(encoding="utf-8") == ATTENTION.answer
    assert "NotImplementedError" in (workspace / "solution.py").read_text(encoding="utf-8")
    assert str(first) in paperread("reproduce", "--solution").out
    first.write_text("my remarks", encoding="utf-8")
    assert "worked_answer_2.py" in paperread("reproduce", "--solution").out
    assert first.read_text(encoding="utf-8") == "my remarks"


def test_hints_grow_and_follow_the_reader(paperread, workspace):
    paperread("reproduce")
    first = paperread("reproduce", "--hint").out
    assert ATTENTION.steps[0].hints[0] in first and "Hint 2" not in first
    for count in (2, 3, 3):
        hints = paperread("reproduce", "--step", "1", "--json").json["hints"]
        assert hints == {"step": "softmax", "given": list(ATTENTION.steps[0].hints[:count])}
    softmax_only = ATTENTION.answer.partition("def scaled")[0]
    (workspace / "solution.py").write_text(softmax_only, encoding="utf-8")
    assert ATTENTION.steps[1].hints[0] in paperread("reproduce", "--hint").out
    assert "MultiHeadAttention" in paperread("reproduce", "--step", "attention", code=2).error
    (workspace / "solution.py").write_text("def (", encoding="utf-8")
    assert "--step" in paperread("reproduce", "--hint", code=1).error


def test_a_notebook_starts_from_the_readers_code(paperread, workspace):
    workspace.mkdir()
    (workspace / "solution.py").write_text("def softmax(x):\n    return 7\n", encoding="utf-8")
    paperread("reproduce", "--notebook")
    notebook = json.loads((workspace / "solution.ipynb").read_text(encoding="utf-8"))
    assert "".join(notebook["cells"][-1]["source"]) == "def softmax(x):\n    return 7"
    assert paperread("reproduce", "--notebook", "--json").json["created"] is False


def test_a_folder_serves_one_paper(paperread, server, workspace):
    paperread("reproduce", "--dir", "my work")
    server.add("1412.6980", title="Adam")
    paperread("fetch", "--no-pdf", "1412.6980")
    refused = paperread("reproduce", "1412.6980", "--dir", "my work", code=1)
    assert "holds the work on 1706.03762" in refused.error
    assert re.search(r"paperread check \w+\n", paperread("reproduce", "1706.03762").out)
    (paperread.cwd / "file").touch()
    assert "is a file" in paperread("reproduce", "--dir", "file", code=1).error
    assert not workspace.exists()


def test_the_kit_in_the_docs_works(paperread, server):
    page = (Path(__file__).parents[3] / "docs" / "kits.md").read_text(encoding="utf-8")
    folder = paperread.home / "templates" / "kits" / "energy"
    folder.mkdir(parents=True)
    for name, text in re.findall(r"^`(\w+\.\w+)`:\n\n```\w+\n(.*?)```", page, re.M | re.S):
        (folder / name).write_text(text, encoding="utf-8")
    server.add("2401.00001")
    paperread("fetch", "--no-pdf", "2401.00001")
    assert "The kit is sound" in paperread("check", "--kit", "--trust-kit").out
    script = Path(paperread("reproduce", "--json").json["file"])
    script.write_text("def energy(m, v):\n    return m * v * v\n", encoding="utf-8")
    assert "The half is missing." in paperread("check", code=1).out


@pytest.fixture
def own_kit(paperread, workspace):
    folder = paperread.home / "templates" / "kits" / "mine"
    return shutil.copytree(shipped_templates() / "kits" / "attention", folder)


def test_a_kit_from_the_library_is_named_and_asked_about_once(paperread, own_kit, library):
    paperread("reproduce")
    assert str(own_kit) in paperread("reproduce", "--hint", code=1).err
    asked = []

    def run(answer):
        with library._store() as store:
            return check(store, None, agrees=lambda folder: asked.append(folder) or answer)

    with pytest.raises(PaperreadError, match="was not run"):
        run(False)
    assert run(True).run.verdicts and run(False).run.verdicts and asked == [own_kit] * 2
    with (own_kit / "helpers.py").open("a", encoding="utf-8") as file:
        file.write("CHANGED = True\n")
    with pytest.raises(PaperreadError, match="was not run"):
        run(False)


def test_a_kit_is_found_by_the_arxiv_id(paperread, library):
    entry = "@misc{k, title={Adam}, author={A B}, year={2014}, eprint={1412.6980}}\n"
    (paperread.cwd / "a.bib").write_text(entry, encoding="utf-8")
    paperread("import", "a.bib")
    with library._store() as store:
        paper = replace(store.get("1412.6980"), id="bib-k")
        assert teaching_notes(store, paper)[0].title == "The idea in plain words"
        steps = Reproduction(store, paper, None, KITS["adam"]).steps()
    assert steps[0].place == "Algorithm 1, page 2"


def test_a_folder_in_the_library_is_remembered_when_the_library_moves(paperread, workspace):
    paperread("reproduce", "--dir", paperread.home / "code")
    new = paperread.home.rename(paperread.home.with_name("new"))
    prepared = paperread("reproduce", "--json", env={"PAPERREAD_HOME": str(new)}).json
    assert (Path(prepared["dir"]), prepared["created"]) == (new / "code", False)


def test_the_default_folder_follows_no_link_out_of_the_library(paperread, workspace, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (paperread.folder("1706.03762") / "reproduce").symlink_to(outside)
    assert "leads out of the library" in paperread("reproduce", code=1).error
    assert not list(outside.iterdir())


def test_the_readers_own_heat_map_is_never_drawn_over(paperread, workspace):
    paperread("reproduce")
    (workspace / "solution.py").write_text(ATTENTION.answer, encoding="utf-8")
    (workspace / "heatmap.png").write_bytes(b"mine")
    for _ in range(2):
        assert Path(paperread("check", "--json").json["heatmap"]) == workspace / "heatmap.1.png"
    assert (workspace / "heatmap.png").read_bytes() == b"mine"


def test_a_damaged_count_of_hints_is_not_overwritten(paperread, workspace):
    paperread("reproduce")
    (marker := workspace / ".paperread.json").write_bytes(b"<<<<<<< HEAD")
    assert str(marker) in paperread("reproduce", "--hint", code=1).error
    assert str(marker) in paperread("doctor", code=1).out and marker.read_bytes() == b"<<<<<<< HEAD"
