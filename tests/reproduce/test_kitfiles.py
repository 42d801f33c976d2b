import codecs

import pytest

from paperread.errors import PaperreadError
from paperread.reproduce.kitfiles import find_kit
from tests.reproduce.support import check, edited

FILES = {
    "kit.toml": """\
title = "Café"
papers = ["arXiv:2401.00001v2"]

[[steps]]
name = "double"
hints = ["Add it to itself."]
places."2401.00001" = { page = 2, equations = ["1"] }

[[steps.cases]]
call = "double(normal(3))"

[[steps.mistakes]]
says = "That is the square."
old = "2 * x"
new = "x * x"
""",
    "starter.py": "def double(x):\n    raise NotImplementedError\n",
    "answer.py": "def double(x):\n    return 2 * x\n",
}


def write_kit(templates, files=FILES, encode=str.encode):
    folder = templates / "kits" / "mine"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(encode(text))


@pytest.mark.parametrize(
    ("paper", "folder"),
    [
        ("1706.03762", "attention"),
        ("demo", "attention"),
        ("1412.6980", "adam"),
        ("1502.03167", "batch-norm"),
        ("1312.6114", "vae"),
        ("2106.09685", "lora"),
    ],
)
def test_shipped_kits_are_found_by_id(tmp_path, paper, folder):
    assert find_kit(paper, tmp_path).folder.name == folder
    assert find_kit(paper[:-1], tmp_path) is None


def test_a_teachers_kit_works_and_overrides_ours(tmp_path):
    write_kit(tmp_path, FILES | {"kit.toml": FILES["kit.toml"].replace("2401.00001", "1706.03762")})
    kit = find_kit("1706.03762", tmp_path)
    assert check(kit, "def double(x): return x + x", tmp_path).passed
    (verdict,) = check(kit, "def double(x): return x ** 2", tmp_path).verdicts
    assert verdict.message == "That is the square."
    assert find_kit("demo", tmp_path).folder.name == "attention"


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("latin-1"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_a_kit_reads_the_same_however_it_was_saved(tmp_path, encode):
    write_kit(tmp_path)
    clean = find_kit("2401.00001", tmp_path)
    write_kit(tmp_path, encode=encode)
    assert find_kit("2401.00001", tmp_path) == clean


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        ("kit.toml", '"Café"', "Café", "not valid TOML"),
        ("kit.toml", '["arXiv:2401.00001v2"]', "[2401.00001]", "in quotes"),
        ("kit.toml", 'papers = ["arXiv:2401.00001v2"]', "", "names no paper"),
        ("kit.toml", "hints", "hint", "Use hints"),
        ("kit.toml", 'name = "double"', "", "step 1: name is missing"),
        ("kit.toml", "[[steps]]", "[steps]", "double brackets"),
        ("kit.toml", 'places."2401.00001"', "places.2401.00001", "Put the id in quotes"),
        ("kit.toml", "page = 2", 'page = "2"', "whole number"),
        ("kit.toml", "normal(3))", "normal(3)", "case 1: call is not valid Python"),
        ("kit.toml", '"double(n', '"y = double(n', "gives no value"),
        ("kit.toml", '"2 * x"', '"2*x"', "answer.py does not contain"),
        ("kit.toml", '"x * x"', '"x *"', "not valid Python"),
        ("kit.toml", "normal(3)", "nromal(3)", "fails with answer.py (NameError"),
        ("kit.toml", "normal(3)", "np.random.default_rng().random(3)", "another result each time"),
        ("kit.toml", "normal(3)", "2", "passes every case"),
        ("starter.py", "double", "twice", "starter.py has no function or class named 'double'"),
        ("answer.py", "(x):", "(x)", "answer.py, line 1"),
        ("answer.py", "def ", "import nothing_here\ndef ", "answer.py does not run"),
    ],
)
def test_a_teachers_slip_gets_one_line(tmp_path, file, old, new, says):
    write_kit(tmp_path, FILES | {file: edited(FILES[file], old, new)})
    with pytest.raises(PaperreadError) as raised:
        kit = find_kit("2401.00001", tmp_path)
        check(kit, kit.answer, tmp_path, audit=True)
    assert says in str(raised.value)
    assert "mine" in str(raised.value) and "\n" not in str(raised.value)


def test_a_broken_kit_harms_only_its_own_paper(tmp_path):
    write_kit(tmp_path, {"kit.toml": FILES["kit.toml"]})
    assert find_kit("1412.6980", tmp_path).folder.name == "adam"
    with pytest.raises(PaperreadError, match=r"has no starter\.py"):
        find_kit("2401.00001", tmp_path)
