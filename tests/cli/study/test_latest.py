"""plan --refresh --latest, from a paper's first version to one with another section in front."""

import random
import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pytest

from paperread.actions import open_store
from paperread.actions.study.notes import latest
from paperread.actions.study.notes.session import ReadingSession
from paperread.errors import PaperreadError
from paperread.model.highlight import Highlight
from paperread.notes.document import Document
from tests.support.editions import ID, offer
from tests.support.zotero import Zotero

MOVE = ("plan", ID, "--refresh", "--latest")
# What the first version's steps are in the third.
RENUMBERED = {
    "read.figure-1": "read.figure-2",
    "read.equation-1": "read.equation-2",
    "read.equation-2": "read.equation-3",
    "read.section-2": "read.section-3",
    "read.section-3": "read.v1-section-3",
    "reproduce.task-equation_1": "reproduce.task-equation_2",
    "reproduce.task-equation_2": "reproduce.task-equation_3",
}
# By their words: the page in the first version, and in the third if they are there.
QUOTES = {
    "first litre goes much faster": (1, 1),
    "an ideal fluid that has neither viscosity": (1, 2),
    "the law fits on one line": (2, 2),
    "Frost stops the flow": (2, None),
}
TYPED = (
    "one line",
    "two\nlines",
    "# a heading\n\nand more",
    "- [ ] a to-do\n- an item",
    "```\ncode\n\n- [ ] no step\n```",
    "$$\nx^2\n$$",
    "**Is this a question?**",
    "größer als α & <eos>",
)


class Reader:
    def __init__(self, paperread):
        self.run, self.folder = paperread, paperread.folder(ID)

    @property
    def notes(self):
        return Path(self.run("show", ID, "--json").json["notes"])

    @property
    def text(self):
        return self.notes.read_text("utf-8")

    @property
    def document(self):
        return Document(self.text)

    def session(self):
        return ReadingSession(open_store(self.run.home), ID)

    def answer(self, step, text):
        session = self.session()
        session.go_to(step)
        session.answer(text)
        return session

    def answers_under(self, step):
        return [
            question.answer for question in self.document.step(step).questions if question.answer
        ]

    def write_under(self, anchor, text):
        line = next(line for line in self.text.splitlines(True) if anchor in line)
        self.notes.write_text(self.text.replace(line, f"{line}\n{text}\n", 1), "utf-8")

    def remarks(self):
        found = self.run("digest", ID, "--json").json
        return (found[0] if isinstance(found, list) else found)["remarks"]

    def words(self):
        return Counter(
            (own["kind"], text, own["quote"])
            for own in self.remarks()
            for text in (own["text"].split("\n\n") if own["kind"] == "note" else [own["text"]])
        )

    def linked(self, line):
        return [self.notes.parent / unquote(to) for to in re.findall(r"\]\(([^)#:]+)[#)]", line)]


@pytest.fixture
def reader(paperread, server, editions, request):
    offer(server, editions)
    paperread("fetch", f"{ID}v1")
    if getattr(request, "param", False):
        (vault := paperread.cwd / "Vault").mkdir()
        (paperread.home / "config.toml").write_text(f"notes = '{vault}'\n", "utf-8")
    paperread("plan")
    assert "--refresh --latest" in paperread("fetch", f"{ID}v3").out
    with paperread.in_this_process():
        yield Reader(paperread)


@pytest.mark.parametrize(
    ("reader", "seed"), [(n % 3 == 0, n) for n in range(6)], indirect=["reader"]
)
def test_every_answer_tick_and_highlight_is_kept(reader, editions, seed):
    chance, session = random.Random(seed), reader.session()
    steps = [step.id for step in reader.document.steps if step.id != "survey.decide"]
    answers = {
        step: f"{n}: {chance.choice(TYPED)}" if n % 2 else f"{chance.choice(TYPED)}\n\n{n}."
        for n, step in enumerate(chance.sample(steps, 9))
    }
    ticks, quotes = chance.sample(steps, 8), chance.sample(sorted(QUOTES), 3)
    for step, text in answers.items():
        session.go_to(step)
        session.answer(text)
    session.mark("viscosity")
    for step in ticks:
        session.go_to(step)
        session.finish()
    for quote in quotes:
        session.keep(Highlight(QUOTES[quote][0], quote, chance.choice(("", *TYPED))))
    reader.run("explain", "h", "--means", "the level")
    anchors = re.findall(r"<!-- (?:step|part): (?!saved|symbol)\S+|^### .*", reader.text, re.M)
    for number, anchor in enumerate(chance.sample(anchors, 5)):
        reader.write_under(anchor, f"{'  ' * ('step' in anchor)}Aside {number}, from an editor.")
    before, old_text = reader.words(), reader.text

    moved = reader.run(*MOVE, "--json").json

    assert (moved["outcome"], moved["version"]) == ("moved", 3)
    assert reader.words() == before
    assert Path(moved["old_notes"]).read_text("utf-8") == old_text
    for step, text in answers.items():
        assert reader.answers_under(RENUMBERED.get(step, step)) == [text]
    done = {step.id for step in reader.document.steps if step.done}
    assert done == {RENUMBERED.get(step, step) for step in ticks}
    for quote in quotes:
        old_page, new_page = QUOTES[quote]
        line = next(line for line in reader.text.splitlines() if line.startswith(f"> {quote} (["))
        assert (f"[p. {new_page}]" if new_page else f"[p. {old_page} of v1]") in line
        assert reader.linked(line)[0].read_bytes() == editions[3 if new_page else 1]
    assert all(path.exists() for path in reader.linked(reader.text))
    text = reader.text
    assert "No newer version" in reader.run(*MOVE).err
    assert reader.text == text


def test_what_has_no_place_is_marked_and_leads_to_the_old_pdf(reader, editions):
    reader.answer("read.section-3", "Rain does not matter.")
    reader.run(*MOVE)
    step = reader.document.step("read.v1-section-3")
    assert step.block.label.startswith("About v1: **Read 3 Weather**")
    assert reader.answers_under(step.id) == ["Rain does not matter."]
    assert not reader.answers_under("read.section-3")
    assert (reader.folder / "paper-v1.pdf").read_bytes() == editions[1]
    assert (reader.folder / "paper.pdf").read_bytes() == editions[3]
    assert "Background" in reader.text


def test_a_second_move_leaves_what_the_first_left_behind(reader):
    reader.answer("read.section-3", "Rain.")
    reader.run(*MOVE)
    reader.answer("read.figure-1", "A clock.")
    picture, before = (reader.folder / "figures/figure-1.png").read_bytes(), reader.words()
    reader.run("fetch", f"{ID}v4")
    reader.run(*MOVE)
    assert reader.words() == before
    assert reader.answers_under("read.v1-section-3") == ["Rain."]
    assert reader.answers_under("read.v3-figure-1") == ["A clock."]
    body = " ".join(reader.document.step("read.v3-figure-1").body)
    assert reader.linked(body)[0].read_bytes() == picture
    assert reader.text.count("About v") == 2


def test_a_highlight_is_found_although_its_citation_was_renumbered(reader):
    reader.session().keep(Highlight(1, "The classic treatment [1] ignores the handle entirely"))
    reader.run(*MOVE)
    assert "> The classic treatment [3] ignores the handle entirely ([p. 1]" in reader.text


def test_a_typed_equation_follows_only_one_that_is_printed_as_it_was(reader):
    typed = "  - Equation 1, LaTeX: $q = a z$\n\n  - Equation 2, LaTeX: $E = m w$"
    reader.write_under("step: read.summary", typed)
    assert "not followed" not in reader.run(*MOVE).err
    equations = reader.run("outline", "--json").json["equations"]
    assert [own["latex"] for own in equations if own["latex_origin"] == "reader"] == ["q = a z"]
    assert equations[1]["latex"] == "q = a z"
    assert "Equation 2 of v1, LaTeX: $E = m w$" in reader.text


def test_reviews_follow_their_equation_and_the_code_is_left_alone(reader, library):
    session = reader.session()
    session.go_to("read.equation-1")
    session.finish()
    library.rate(f"{ID}#read.equation-1", "easy")
    reader.run("reproduce")
    code = next(reader.folder.rglob("solution.py"))
    before = code.read_bytes()
    assert "equation_1 is equation_2" in reader.run(*MOVE).err
    assert code.read_bytes() == before
    assert (reader.run.home / "review.log").read_text().endswith(f"\teasy\t{ID}#read.equation-2\n")
    assert f"{ID}#read.equation" not in reader.run("review", "--json").out


@pytest.mark.parametrize(
    "stage", ["_switch", "make_main", "_move_notes", "_warn_of_functions", "_rename_reviews"]
)
def test_an_interruption_loses_nothing_and_a_rerun_completes_it(reader, monkeypatch, stage):
    reader.answer("read.equation-1", "The outflow.")
    reader.answer("read.equation-2", "The energy.")
    before = reader.words()

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(latest, stage, interrupt)
        assert reader.run(*MOVE, code=None).code
    assert reader.words() == before
    assert "--refresh --latest" in reader.run("plan", "--refresh", code=1).error
    reader.run(*MOVE)
    assert reader.words() == before
    assert reader.answers_under("read.equation-2") == ["The outflow."]
    assert reader.answers_under("read.equation-3") == ["The energy."]


def test_an_editor_that_saves_the_old_notes_does_not_undo_the_move(reader):
    reader.answer("read.figure-1", "A bucket.")
    buffer = reader.text
    reader.run(*MOVE)
    reader.answer("read.figure-1", "A clock.")
    reader.notes.write_text(buffer.replace("A bucket.", "A leaking bucket."), "utf-8")
    reader.run("plan")
    assert reader.answers_under("read.figure-1") == ["A clock."]
    assert reader.answers_under("read.figure-2") == ["A leaking bucket."]


def test_notes_that_are_emptied_get_their_answers_back_under_the_new_numbers(reader):
    reader.answer("read.figure-1", "A bucket.")
    reader.run(*MOVE)
    reader.notes.write_text("")
    reader.run("plan")
    assert reader.answers_under("read.figure-2") == ["A bucket."]
    assert not reader.answers_under("read.figure-1")


def test_an_answer_in_a_session_from_before_the_move_finds_its_figure(reader):
    session = reader.answer("read.figure-1", "A bucket.")
    reader.run(*MOVE)
    session.follow_edits()
    with pytest.raises(PaperreadError, match="moved to a new version"):
        session.answer("It leaks.")
    assert reader.answers_under("read.figure-2") == ["A bucket.\n\nIt leaks."]


def test_a_version_that_is_known_and_not_held_is_named(reader):
    (reader.folder / "paper-v3.pdf").unlink()
    assert f"paperread fetch {ID}v3" in reader.run(*MOVE, code=1).error
    assert "with --refresh" in reader.run("plan", "--latest", code=2).error


def test_notes_whose_pdf_is_gone_are_not_mixed_with_the_new_version(reader):
    (reader.folder / "paper.pdf").unlink()
    reader.answer("read.figure-1", "A bucket.")
    assert f"paperread compare {ID}v1 {ID}v3" in reader.run(*MOVE, code=1).error
    reader.run("compare", f"{ID}v1", f"{ID}v3")
    reader.run(*MOVE)
    assert reader.answers_under("read.figure-2") == ["A bucket."]


def test_an_unreadable_version_changes_nothing(reader):
    (reader.folder / "paper-v3.pdf").write_bytes(b"%PDF-1.4 broken")
    before = reader.text, reader.run.files(ID)
    assert "No text could be read" in reader.run(*MOVE, code=1).error
    assert (reader.text, reader.run.files(ID)) == before


def test_zoteros_highlights_in_the_old_version_go_on_being_followed(paperread, server, editions):
    offer(server, editions)
    paperread("fetch", f"{ID}v1")
    zotero = Zotero(paperread.cwd / "Zotero")
    item = zotero.item("preprint", title="On Leaking Buckets", archiveID=f"arXiv:{ID}")
    pdf, fluid = zotero.pdf(item, editions[1]), "an ideal fluid that has neither viscosity"
    mark = zotero.highlight(pdf, 1, fluid, "Before")
    for command in (("import", "Zotero"), ("plan",), ("fetch", f"{ID}v3"), MOVE):
        paperread(*command)
    zotero.highlight(pdf, 1, fluid, "After", number=mark)
    zotero.highlight(pdf, 2, "Frost stops the flow")
    assert paperread("import", "Zotero", "--json").json["pdfs"] == 0
    zotero.close()
    paperread("plan", "--refresh")
    found = {(r["quote"], r["page"], r["text"], r["question"]) for r in Reader(paperread).remarks()}
    assert found == {(fluid, 2, "After", ""), ("Frost stops the flow", 2, "", "in v1")}
