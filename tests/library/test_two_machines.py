"""Seeded rounds of work on two machines, against a plain model of what should be there."""

import gzip
import json
import os
import random
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from paperread import open_library
from paperread.actions import open_store
from paperread.actions.study.notes.session import ReadingSession
from paperread.actions.study.recall.review import rate
from paperread.library.review_log import read_review_log
from paperread.model.highlight import Highlight
from tests.conftest import require
from tests.support.machines import Git, SyncedFolder

ROUNDS = 200 if os.environ.get("CI") else 20
ROUNDS_A_PAPER = 20
SEED = int(os.environ.get("SEED", 1))
NEAR = 3  # steps: the two readers stay this close, so that their changes meet
A = "2101.00001"
# Git shares out lines with which both sides begin or end, so here those differ.
SHAPES = [
    "NAME first\nNAME second\nNAME third",
    "Pros of NAME:\n- fast\n- like NAME",
    "NAME opens.\n\nNAME ends.",
    "In NAME:\n```\nNAME = 1\n\nreturn NAME\n```\nSo NAME.",
]


@pytest.fixture(params=[Git, SyncedFolder])
def machines(request, paperread, server, tmp_path):
    require(shutil.which("git"), "needs git")
    paperread("fetch", server.add(A).id)
    with paperread.in_this_process():
        yield request.param(paperread.home, tmp_path / "there")


@pytest.fixture
def both(machines):
    return open_library(machines.here), open_library(machines.there)


def test_corrections_of_symbols_from_both_machines_survive(server, machines, both):
    source = r"\documentclass{article}\begin{document}\[y = h(x + b)\]\end{document}"
    paper = server.add("2101.00002", source=gzip.compress(source.encode())).id
    here, there = both
    here.fetch(paper)
    next(machines.here.rglob(f"*{paper}*/paper.pdf")).unlink()
    here.plan(paper)
    machines.sync()
    here.explain("h", paper=paper, is_="function")
    there.explain("x", paper=paper, is_="vector")
    machines.sync()
    here.explain("b", paper=paper, means="the offset")
    there.explain("h", paper=paper, means="the hidden layer")
    machines.sync()
    for library in both:
        said = library.outline(paper).outline.corrections
        assert {one.latex: one.words for one in said} == {
            "h": "the hidden layer (a function)",
            "x": "a vector",
            "b": "the offset",
        }


class Reader:
    """One machine's work on one paper. Each move also says what it has done to `expected`."""

    def __init__(self, home, paper, expected, chance, deletes_anywhere):
        self.deletes_anywhere = deletes_anywhere  # or else only where the other changes nothing
        self.library, self.store, self.paper = open_library(home), open_store(home), paper
        self.expected, self.chance, self.now = expected, chance, 0.0
        self.first = 0  # of the steps that the last round chose from
        self.session = ReadingSession(self.store, paper, clock=lambda: self.now)

    def work(self, progress, token):
        steps = [step for step in self.session.document.steps if "term-" not in step.id]
        first = int(progress * (len(steps) - NEAR))
        passed = steps[: self.first] if self.store.home.name == "there" else []
        self.first = first
        self.passed = {question.block.id for step in passed for question in step.questions}
        step = self.chance.choice(steps[first : first + NEAR])
        moves = [self.answer, self.answer, self.finish, self.sit, self.type_in_an_editor]
        moves += [self.tag, self.mark, self.rate, self.highlight, self.mark_a_term]
        for move in self.chance.sample([*moves, self.delete, self.remove_a_highlight], 3):
            self.session.go_to(step.id)
            move(f"{token}x{self.chance.randrange(10**6)}")

    def answer(self, token):
        step = self.session.step
        if not step.asks_decision:
            for question in step.questions:
                self.session.answer(token + question.id[-3:], question)
                self.expected["answers"][token + question.id[-3:]] = question.id

    def finish(self, _):
        if not self.session.step.asks_decision:
            self.expected["ticks"].add(self.session.step.id)
            if self.store.get(self.paper).mark:
                self.expected["mark"] = None
            self.session.finish()

    def type_in_an_editor(self, token):
        self.session.follow_edits(keep_place=True)
        document, step = self.session.document, self.session.step
        if step.questions and not step.asks_decision:
            block, lines = document.find(step.questions[0].id), document.lines.copy()
            lines.insert(block.start + 1, f"\n  {token}\n")
            self.session.notes.write_text("".join(lines), "utf-8")
            self.expected["answers"][token] = block.id

    def delete(self, _):
        text, old = self.session.notes.read_text("utf-8"), self.expected["old"]
        held = sorted(token for token in old if f"\n  {token}\n" in text)
        if held := [token for token in held if self.deletes_anywhere or old[token] in self.passed]:
            token = self.chance.choice(held)
            self.session.notes.write_text(text.replace(f"  {token}\n", ""), "utf-8")
            self.expected["answers"].pop(token, None)

    def sit(self, _):
        self.now += 2
        self.session.tick()
        self.session.close()
        self.expected["seconds"] += 2

    def tag(self, _):
        tag = self.chance.choice("abc")
        if tag in self.store.get(self.paper).tags:
            self.library.tag(self.paper, remove=tag)
            self.expected["tags"].discard(tag)
        else:
            self.library.tag(self.paper, tag)
            self.expected["tags"].add(tag)

    def mark(self, _):
        others = [m for m in ("later", "done", None) if m != self.store.get(self.paper).mark]
        self.expected["mark"] = mark = self.chance.choice(others)
        self.library.mark(self.paper, mark or "clear")

    def rate(self, _):
        self.expected["reviews"] += 1
        moment = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=self.expected["reviews"])
        rate(self.store, f"{self.paper}#survey.problem", "good", moment)

    def highlight(self, token):
        self.session.keep(Highlight(1, f"quote {token}", f"comment {token}"))
        self.expected["highlights"].add((f"quote {token}", f"comment {token}"))

    def remove_a_highlight(self, _):
        old = [one for one in self.session.highlights if one.quote in self.expected["old"]]
        if held := self.session.highlights if self.deletes_anywhere else old[:-1]:
            self.session.remove(chosen := self.chance.choice(held))
            self.expected["highlights"].discard((chosen.quote, chosen.comment))

    def mark_a_term(self, token):
        self.session.mark(token)
        self.expected["terms"].add(token)

    def found(self):
        remarks, paper = self.library.digest(self.paper)[0].remarks, self.store.get(self.paper)
        self.session.follow_edits(keep_place=True)
        steps = self.session.document.steps
        answers = [(line, r.id) for r in remarks if r.kind == "answer" for line in r.text.split()]
        assert not [block.id for block in self.session.document.blocks if "~" in block.id]
        assert not [remark for remark in remarks if remark.kind == "note"]
        reviews, _ = read_review_log(self.store)
        return {
            "answers": dict(answers),
            "ticks": {step.id for step in steps if step.done},
            "seconds": sum(part.seconds for part in self.library.status(self.paper).passes),
            "tags": set(paper.tags),
            "mark": paper.mark,
            "reviews": sum(review.card.startswith(self.paper) for review in reviews),
            "highlights": {(r.quote, r.text) for r in remarks if r.kind == "highlight"},
            "terms": {remark.question for remark in remarks if remark.kind == "term"},
        }


def test_rounds_of_work_lose_nothing_and_bring_nothing_back(machines, server, primer):
    chance, homes = random.Random(SEED), (machines.here, machines.there)
    is_synced = isinstance(machines, SyncedFolder)
    for number in range(ROUNDS):
        paper_number, turn = divmod(number, ROUNDS_A_PAPER)
        if not turn:  # both fetch and plan it, each for itself
            paper = f"2302.{paper_number + 1:05}"
            files = {"pdf": primer.pdf, "source": primer.source} if paper_number % 5 == 0 else {}
            expected = {name: set() for name in ("ticks", "tags", "highlights", "terms")}
            expected |= {"answers": {}, "old": {}, "seconds": 0, "reviews": 0, "mark": None}
            for citations, home in enumerate(homes):
                server.add(paper, title=f"Paper {paper}", citations=citations, **files)
                open_library(home).fetch(paper)
            readers = [Reader(home, paper, expected, chance, is_synced) for home in homes]
        for reader in chance.sample(readers, 2):
            reader.work(turn / ROUNDS_A_PAPER, f"t{number}")
        machines.sync(chance.randrange(2))
        for reader in readers if turn == ROUNDS_A_PAPER - 1 else chance.sample(readers, 1):
            for name, found in reader.found().items():
                if name == "answers":
                    assert set(found.items()) ^ set(expected[name].items()) == set(), number
                assert found == expected[name], (number, name)
        expected["old"] = expected["answers"] | dict(expected["highlights"])
    for home in homes:
        for held in open_library(home).list():
            open_library(home).plan(held.paper.id)
        assert open_library(home).doctor().problems == 0


def test_a_cleared_mark_and_a_removed_tag_stay_gone(machines, both):
    here, there = both
    here.tag(A, "old", "kept")
    here.mark(A, "later")
    machines.sync()
    here.tag(A, remove="old")
    here.mark(A, "clear")
    there.tag(A, "new")
    machines.sync(winner=1)
    for library in both:
        (listed,) = library.list(tag="new")
        assert (sorted(listed.paper.tags), listed.progress) == (["kept", "new"], "unread")
        assert not library.list(tag="old")


@pytest.mark.parametrize("winner", [0, 1])
def test_a_title_corrected_by_hand_outlives_the_other_machines_change(machines, both, winner):
    record = machines.here / "papers" / A / "paper.json"
    record.write_text(record.read_text("utf-8").replace("Sparse Widgets", "Sparse"), "utf-8")
    both[1].key(A, "widgets")
    machines.sync(winner)
    for library in both:
        paper = library.tag("example2021sparse", "x").paper
        assert (paper.title, paper.key) == ("Sparse", "widgets")
    assert json.loads(record.read_text("utf-8"))["title"] == "Sparse"


def test_hints_and_workspaces_merge(machines, both, server, tmp_path):
    paper = server.add("1706.03762", title="Attention").id
    for library, hints in zip(both, (1, 2), strict=True):
        library.fetch(paper, no_pdf=True)
        for _ in range(hints):
            library.reproduce(paper, hint=True)
        library.reproduce(paper, dir=tmp_path / f"code{hints}")
    machines.sync()
    shutil.rmtree(tmp_path / "code2")  # as it is not on this machine
    assert both[0].reproduce(paper).file == tmp_path / "code1" / "solution.py"
    shutil.rmtree(tmp_path / "code1")
    assert len(both[0].reproduce(paper, hint=True).hints.given) == 3


def test_remarks_imported_on_each_machine_are_both_kept(machines, both, tmp_path):
    for library, remark in zip(both, ("Weak.", "Strong."), strict=True):
        entry = f"@misc{{k, title={{Sparse Widgets}}, eprint={{{A}}}, annote={{{remark}}}}}"
        (tmp_path / "own.bib").write_text(entry, "utf-8")
        library.import_(tmp_path / "own.bib")
    machines.sync()
    assert {remark.text for remark in both[0].digest(A)[0].remarks} == {"Weak.", "Strong."}


def test_a_step_reworded_on_one_machine_and_ticked_on_the_other_stands_once(machines, both):
    notes = both[0].plan(A).notes
    machines.sync()
    notes.write_text(notes.read_text("utf-8").replace("**Title and abstract**", "Skim"), "utf-8")
    session = both[1].session(A)
    session.answer("Widgets.")
    session.finish()
    machines.sync()
    first, second = both[0].session(A).document.steps[:2]
    assert (first.block.label, first.done) == ("Skim, [p. 1](paper.pdf#page=1) (3 min)", True)
    assert (first.questions[0].answer, second.id) == ("Widgets.", "survey.introduction")


def test_a_highlight_that_was_removed_can_be_kept_again(machines, both):
    here, highlight = both[0].session(A), Highlight(1, "Some words", "Why?")
    here.keep(highlight)
    here.remove(highlight)
    machines.sync()
    both[1].session(A).keep(highlight)
    machines.sync()
    assert both[0].session(A).highlights == [highlight]


def test_notes_begun_anew_do_not_get_the_other_machines_old_answers(machines, both):
    both[1].session(A).answer("An early thought.")
    machines.sync()
    notes = both[0].open(A, notes=True)
    notes.rename(notes.with_name("notes-old.md"))
    both[0].plan(A)
    machines.sync()
    assert "early" not in both[1].plan(A).notes.read_text("utf-8")
    assert "early" in notes.with_name("notes-old.md").read_text("utf-8")


def test_notes_in_a_vault_that_the_other_machine_displaces_are_named(machines, both, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    both[0].plan(A, output=vault / "widgets.md")
    both[0].session(A).answer("Private.")
    machines.sync()
    away = vault.rename(tmp_path / "away")
    both[1].plan(A)
    away.rename(vault)
    machines.sync()
    assert "Private." not in both[0].plan(A).notes.read_text("utf-8")
    assert "widgets.md is not read" in both[0].doctor().findings["files"][0].message


@pytest.mark.parametrize("winner", [0, 1])
def test_an_untick_and_a_later_tick_each_outlive_a_change_beside_them(machines, both, winner):
    def reword(library, old, new):
        notes = library.plan(A).notes
        notes.write_text(notes.read_text("utf-8").replace(old, new), "utf-8")

    def first_is_done():
        return [library.session(A).document.steps[0].done for library in both]

    here = both[0].session(A)
    first = here.step.id
    here.finish()
    machines.sync()
    here.go_to(first)
    here.untick()
    reword(both[1], "**Title and abstract**", "**Skim**")
    machines.sync(winner)
    assert first_is_done() == [False, False]
    machines.sync()
    both[1].session(A).finish()
    reword(both[0], "**Skim**", "**Glance**")
    machines.sync(winner)
    assert first_is_done() == [True, True]


@pytest.mark.parametrize("seed", range(3))
def test_answers_of_many_lines_from_both_machines_each_stay_whole(machines, both, seed):
    chance, typed = random.Random(seed), {}
    both[0].plan(A)
    machines.sync()
    for turn in range(3):
        for side, library in enumerate(both):
            session = library.session(A)
            session.go_to(chance.choice(["survey.abstract", "survey.introduction"]))
            text = chance.choice(SHAPES).replace("NAME", f"name{turn}{side}")
            typed[text] = session.step.questions[0].id
            session.answer(text)
            if chance.randrange(2):
                session.finish()
        machines.sync(chance.randrange(2))
    answers = {remark.id: remark.text for remark in both[0].digest(A)[0].remarks}
    assert [text for text, asked in typed.items() if text not in answers[asked]] == []
    assert set(answers) == set(typed.values())
