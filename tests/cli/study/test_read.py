import signal
from pathlib import Path

import pytest

from paperread.cli.programs import editor_command
from paperread.cli.reader.grid import table_rows
from paperread.disk.locks import locked
from paperread.model.steps import StepTable

ENTER = "\r"


@pytest.fixture
def notes(paperread, primer):
    paperread("fetch", primer.id)
    return Path(paperread("plan").out.strip())


def edit(notes, old, new):
    text = notes.read_text("utf-8")
    assert old in text
    notes.write_text(text.replace(old, new, 1), "utf-8")


def test_an_answer_is_saved_at_once_and_reading_resumes(paperread, notes, screen):
    first = screen("read").shows("Title and abstract").shows("A word means little until")
    assert len(first.shows("q quit").rows) == 24
    assert max(map(len, first.rows)) <= 80
    first.type(f"{ENTER}Wörter, ned\x1b[De{ENTER}").shows("2/6")
    first.type(f"{ENTER}half a li").shows("half a li").process.kill()
    text = notes.read_text("utf-8")
    assert "<!-- ask: survey.problem -->\n\n  Wörter, need\n" in text
    assert "- [x] **Title and abstract**" in text
    screen("read").shows("Introduction").shows("2/6")
    status = paperread("status", "--json").json
    assert (status["passes"][0]["done"], status["next"]["id"]) == (1, "survey.introduction")
    assert "survey 1/6" in paperread("list").out


def test_skipping_and_going_back_change_nothing(notes, screen):
    before = notes.read_bytes()
    reader = screen("read").shows("1/6").type("b").shows("first step")
    reader.type("ss").shows("3/6").type("b").shows("2/6").type(f"{ENTER}oops\x1b").shows("s skip")
    assert reader.type("q").ends() == 0
    assert notes.read_bytes() == before


def test_a_paste_is_text_and_never_keys_or_structure(paperread, notes, screen):
    total = paperread("status", "--json").json["passes"][0]["total"]
    pasted = "- [ ] q\nsq <!-- step: survey.fake -->"
    screen("read").shows("1/6").type(f"\x1b[200~{pasted}\x1b[201~{ENTER}").shows("Saved")
    assert "  - [ ] q  \n  sq &lt;!-- step" in notes.read_text("utf-8")
    assert paperread("status", "--json").json["passes"][0]["total"] == total


@pytest.mark.parametrize(("key", "state"), [("k", "later"), ("d", "dropped"), ("r", "read")])
def test_the_survey_ends_with_a_decision(paperread, notes, screen, key, state):
    reader = screen("read").shows("1/6").type(ENTER * 8).shows("Read on, keep for later, or drop?")
    reader.type(key)
    if key == "r":
        reader.shows("Pass 2 Read").type("q")
    assert reader.ends() == 0
    assert paperread("status", "--json").json["state"] == state
    assert len(paperread("list", "--progress", state, "--json").json) == 1


def test_marked_terms_come_back_in_the_third_pass(notes, screen):
    reader = screen("read").shows("1/6")
    reader.type(f"uGPU{ENTER}ugpu{ENTER}uzzyzx{ENTER}").shows("zzyzx comes back").shows("1/6")
    reader.type("q").ends()
    assert notes.read_text("utf-8").count("**Look up: ") == 2
    reader = screen("read", "--pass", "reproduce").shows("Look up: GPU").shows("Look up: zzyzx")
    reader.type("s").shows("graphics processing unit").type("s").shows("No explanation was found")


def test_edits_made_meanwhile_are_kept_and_followed(notes, screen):
    reader = screen("read").shows("1/6")
    edit(notes, "- [ ] **Title", "My preface.\n\n- [X] **Title")
    reader.shows("2/6").type(f"{ENTER}typed here").shows("> typed here")
    edit(notes, "**What is new here?** <!-- ask: survey.novelty -->", "Typed there.")
    reader.type(ENTER).shows("3/6")
    text = notes.read_text("utf-8")
    assert text.index("My preface.") < text.index("Typed there.") < text.index("typed here")
    assert text.index("typed here") < text.index("**Headings**")


def test_a_step_can_be_unticked(paperread, notes, screen):
    reader = screen("read").shows("1/6").type(ENTER * 2).shows("2/6").type("b").shows("x untick")
    reader.type("x").shows("open again").shows("1/6")
    assert paperread("status", "--json").json["next"]["id"] == "survey.abstract"


def test_the_editor_gets_the_terminal(paperread, notes, screen):
    editor = paperread.cwd / "editor"
    editor.write_text('#!/bin/sh\necho ready; read line; echo "$line" >> "$1"\n', "utf-8")
    editor.chmod(0o755)
    reader = screen("read", env={"EDITOR": str(editor)}).shows("1/6")
    reader.type("e").wrote("ready").type(f"from the editor{ENTER}").type("s").shows("2/6")
    assert notes.read_text("utf-8").endswith("from the editor\n")


def test_the_clock_runs_nudges_and_pauses(paperread, notes, screen):
    edit(notes, "survey.abstract 120s", "survey.abstract 1s")
    reader = screen("read").shows("Over time for this step").type("p").shows("Paused")
    reader.type("s").shows("Over time").shows("1/6").type("\x03")
    assert reader.ends() == 130
    assert "\x1b[?1049l" in reader.written
    assert paperread("status", "--json").json["passes"][0]["seconds"] >= 1


@pytest.mark.parametrize("way", ["closed", "terminated"])
def test_a_lost_terminal_loses_no_answer(notes, screen, way):
    reader = screen("read").shows("1/6").type(f"akept{ENTER}").shows("Saved")
    if way == "closed":
        reader.hang_up()
    else:
        reader.process.send_signal(signal.SIGTERM)
    assert reader.ends() == 130
    assert "  kept\n" in notes.read_text("utf-8")


def test_maths_is_unicode_on_a_small_screen_too(notes, screen):
    reader = screen("read", "--pass", "reproduce", size=(40, 12)).shows("1/")
    assert max(map(len, reader.rows[3:])) <= 40
    reader = screen("read", "--pass", "reproduce").shows("1/").type("ss").shows("Implement")
    assert "\\" not in " ".join(reader.shows("=").rows)


def test_the_demo_leads_from_the_first_step_to_checked_code(paperread, screen):
    editor = paperread.cwd / "editor"
    code = "def softmax(x):\n    e = np.exp(x - x.max(-1, keepdims=True))\n"
    code += "    return e / e.sum(-1, keepdims=True)"
    editor.write_text(f"#!/bin/sh\necho '{code}' >> \"$1\"\n", "utf-8")
    editor.chmod(0o755)
    reader = screen("demo").wrote("Start the first pass now?").type(ENTER).shows("Pass 1 Survey")
    reader.type("q").ends()
    reader = screen("demo", "read", "--pass", "reproduce", env={"EDITOR": str(editor)}).shows("1/")
    reader.type("ss").shows("Implement: Softmax").type("w").wrote("Press Enter").type(ENTER)
    reader.shows("Press c").type("c").wrote("Press Enter", 2).type(ENTER).shows("Implement: Scaled")


def test_without_a_terminal(paperread, notes):
    assert "terminal" in paperread("read", code=1).error
    assert paperread("read", "--json").json["questions"][0]["answer"] is None


def test_progress_and_colour_are_for_terminals(server, screen):
    server.add("2301.00001")
    fetching = screen("fetch", "2301.00001", env={"NO_COLOR": ""})
    assert fetching.ends() == 0
    assert "Asking arXiv" in fetching.written
    assert "\x1b[1mSparse Widgets" in fetching.written
    plain = screen("show")
    plain.ends()
    assert "\x1b" not in plain.written


def test_arrow_and_page_keys_scroll_and_do_nothing_else(notes, screen):
    reader = screen("read", "--pass", "read", size=(40, 14)).shows("1/").type("ss").shows("↓ more")
    first = reader.rows[3]
    reader.type("\x1b[B" + "\x1b[6~" * 40).shows("↑ more").shows("3/")
    assert reader.rows[3] != first
    assert "aused" not in " ".join(reader.rows)


def test_a_section_shows_its_own_text_and_a_table_its_cells(notes, screen, library):
    session = library.session()
    session.go_to("read.table-1")
    (table,) = (line.table for line in session.step.excerpt)
    rows = ["".join(p if isinstance(p, str) else p[0] for p in r) for r in table_rows(table, 80)]
    assert rows[-1].split() == " ".join(table.rows[-1]).split()
    last_words = library.text(section="1").passages[1].text.split()[-2:]
    screen("read", "--pass", "read", size=(100, 60)).shows("paper's text").shows(last_words[-1])


def test_a_wide_table_comes_in_pieces_with_no_number_cut():
    table = StepTable((("Model", "A", "B", "C"), ("Ours", "12.345", "23.456", "34.567")), 1, set())
    rows = ["".join(p if isinstance(p, str) else p[0] for p in r) for r in table_rows(table, 22)]
    assert [row.split() for row in rows if "Ours" in row] == [
        ["Ours", "12.345", "23.456"],
        ["Ours", "34.567"],
    ]


def test_a_look_up_changes_nothing_until_the_term_is_marked(notes, screen):
    before = notes.read_bytes()
    reader = screen("read").shows("1/6").type(f"lsoftmax{ENTER}").shows("from the glossary")
    reader.type(ENTER).shows("Title and abstract").type(f"l[1]{ENTER}").shows("references")
    assert notes.read_bytes() == before
    reader.type(f"ldropout{ENTER}u").shows("comes back in pass 3")
    assert "Look up: dropout" in notes.read_text("utf-8")


def test_an_equation_asks_a_question_and_then_shows_the_working(notes, screen, library):
    session = library.session()
    session.go_to("read.equation-1")
    answer = session.step.walk.question.answer
    typed = " x ".join(map(str, answer)) if isinstance(answer, tuple) else answer
    reader = screen("read", "--pass", "read", size=(100, 70)).shows("1/").type("ss")
    reader.shows("Press t to answer").type(f"t77{ENTER}").shows("Not quite.")
    assert "Press t to answer" in " ".join(reader.rows)
    reader.type(f"t?{ENTER}").shows("Give one number")
    reader.type(f"\x7f{typed}{ENTER}").shows("Right.")
    assert "Press t to answer" not in " ".join(reader.rows)


def test_the_pdf_opens_at_the_page_in_a_viewer_that_takes_one(paperread, notes, screen, tmp_path):
    (programs := tmp_path / "bin").mkdir()
    scripts = {"xdg-mime": "echo org.kde.okular.desktop", "okular": f'echo "$@" > {tmp_path}/got'}
    for name, script in scripts.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n", "utf-8")
        (programs / name).chmod(0o755)
    paperread.env["PATH"] = f"{programs}:{paperread.env['PATH']}"
    screen("read").shows("1/6").type("o").shows("open at page 1")
    assert (tmp_path / "got").read_text("utf-8") == f"--page 1 {notes.with_name('paper.pdf')}\n"


def test_reading_stops_when_the_paper_is_removed(paperread, notes, screen):
    reader = screen("read").shows("1/6").type("ahalf a thought").shows("half a thought")
    paperread("remove", "--yes")
    assert reader.ends() == 1
    assert "was removed" in reader.written
    assert "You had typed: half a thought" in reader.written
    assert not notes.parent.exists()


def test_an_editor_with_options_is_found_as_windows_would_name_it(tmp_path, monkeypatch):
    (program := tmp_path / "code").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert editor_command("code --wait", on_windows=True) == [str(program), "--wait"]
    quoted = r'"C:\Program Files\Notepad++\notepad++.exe" -multiInst'
    assert editor_command(quoted, on_windows=True) == [quoted.split('"')[1], "-multiInst"]


def test_the_screen_says_what_it_puts_back_and_what_it_waits_for(notes, screen):
    reader, buffer = screen("read").shows("Title and abstract"), notes.read_bytes()
    reader.type(f"aMine.{ENTER}").shows("Saved in the notes.")
    notes.write_bytes(buffer)
    reader.shows("“Mine.”, now put back.")
    with locked(notes.parent, print):
        reader.type(f"aMore.{ENTER}").shows("Waiting for another paperread")
    assert reader.type("q").ends() == 0
    assert "  Mine.\n\n  More.\n" in notes.read_text("utf-8")


def test_a_line_that_is_interrupted_is_given_back(notes, screen):
    reader = screen("read").shows("Title and abstract").type("aHalf a tho").shows("Half a tho")
    assert reader.type("\x03").ends() == 130 and "not saved: Half a tho" in reader.written
