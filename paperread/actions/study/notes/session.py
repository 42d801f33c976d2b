"""read: a session with a paper, which knows where the reader is and what each move does.

The notes file is the record. Every move reads it afresh and changes it at once, and the
place is held by the step's name, so the file may be edited at any time.
"""

import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from paperread import maths
from paperread.actions.collect.add import with_title_page_read
from paperread.actions.results import Fields, Result
from paperread.actions.study.code.check import CodeCheck, check
from paperread.actions.study.code.reproduce import Prepared, reproduce
from paperread.actions.study.code.reproduction import TASK_PREFIX, KitConsent
from paperread.actions.study.notes.excerpts import Excerpts
from paperread.actions.study.notes.plan import plan_paper
from paperread.actions.study.notes.status import budget_of
from paperread.actions.study.understanding.explain import Explained, Explainer
from paperread.actions.study.understanding.structure import notes_stamps
from paperread.disk.editors import BeingSavedError
from paperread.disk.text import plain_text
from paperread.errors import (
    FileError,
    NotFoundError,
    NotHeldError,
    PaperreadError,
    Remedy,
    UsageError,
)
from paperread.library import lookup
from paperread.library.store import Library
from paperread.library.timesheet import Timesheet
from paperread.model.budgets import PASSES, Budget
from paperread.model.content import Passage
from paperread.model.explanation import Explanation
from paperread.model.guide import Guide, with_guide
from paperread.model.highlight import Highlight
from paperread.model.outline import Equation
from paperread.model.steps import StepLine, StepText
from paperread.model.text import shorten
from paperread.model.walk import Plotted, Walk
from paperread.notes import authorship, terms
from paperread.notes.attachments import link_to
from paperread.notes.corrections import symbol_lines
from paperread.notes.display import show_step, title_of
from paperread.notes.document import Document, Question, Step
from paperread.notes.editing import Answer, NotesEdit, Ticks, Unticks
from paperread.notes.highlights import (
    NewHighlight,
    RemovedHighlight,
    earlier_version,
    highlight_in,
    highlights_in,
)
from paperread.notes.progress import DECISION, DECISIONS
from paperread.notes.reading import read_notes
from paperread.notes.traces import Traces
from paperread.notes.typed_equations import typed_equations
from paperread.notes.writing import NotesWriter

_LONGEST_TERM = 100
_FOLLOWING_SECONDS = 0.25  # that following an editor waits for its save
_PICTURES = (".png", ".jpg", ".jpeg")


class AskedQuestion(NamedTuple):
    id: str
    text: str
    answer: str  # as it was typed

    @property
    def answer_lines(self) -> list[str]:
        return self.answer.split("\n") if self.answer else []


@dataclass(frozen=True)
class CurrentStep(Result):
    id: str
    pass_name: str
    number: int  # in its pass
    count: int  # of the steps in its pass
    line: int  # in the notes
    done: bool
    seconds: int | None
    budget: Budget  # of its pass
    text: StepText
    pictures: list[Path]
    glossary: list[Explanation]
    questions: list[AskedQuestion]
    passages: list[Passage]  # of the paper, which the step is about
    excerpt: list[StepLine]  # their text, as far as the notes do not hold it
    equation: Equation | None
    walk: Walk | None  # of that equation
    guide: Guide | None  # of its figure or table, whose lines are among those of `text`

    @property
    def asks_decision(self) -> bool:
        return any(question.id == DECISION for question in self.questions)

    @property
    def task(self) -> str | None:
        """The name of the function that is written at this step."""
        return self.id.removeprefix(TASK_PREFIX) if self.id.startswith(TASK_PREFIX) else None

    @property
    def open_questions(self) -> list[AskedQuestion]:
        return [question for question in self.questions if not question.answer]

    @property
    def next_question(self) -> AskedQuestion | None:
        """Where what the reader writes goes: the first open question, or else the last."""
        questions = [] if self.asks_decision else self.open_questions or self.questions[-1:]
        return questions[0] if questions else None

    def fields(self) -> Fields:
        return {
            "id": self.id,
            "pass": self.pass_name,
            "title": self.text.title,
            "page": self.text.page,
            "seconds": self.seconds,
            "text": [line.text for line in self.text.lines if line.text],
            "excerpt": [line.text for line in self.excerpt if line.text],
            "glossary": self.glossary,
            "questions": [{"text": q.text, "answer": q.answer or None} for q in self.questions],
        }


class ReadingSession:
    """One reader's place and clock. Any number of sessions may be open on one paper."""

    def __init__(
        self,
        library: Library,
        name: str | None,
        pass_name: str | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if pass_name not in (None, *PASSES):
            raise UsageError(f"{pass_name!r} is no pass. Choose from {', '.join(PASSES)}.")
        self._library = library
        self.paper = paper = with_title_page_read(library, lookup.choose(library, name))
        plan_paper(library, paper)
        self.folder = library.folder(library.get(paper.id) or paper)
        self.time = Timesheet(self.folder, clock)
        self.is_paused = False
        self.step: CurrentStep | None = None  # None once the session is over
        self._questions: dict[str, Question] = {}
        self._explainer = Explainer(library, paper)
        self._plotted: dict[int, Walk] = {}
        self._excerpts = Excerpts(self._explainer.outline, self._explainer.content)
        self._writer = NotesWriter(library, self.folder)
        self._stamps: object = notes_stamps(self.folder)
        self._document = read_notes(self.folder)
        steps = [step for step in self._document.steps if pass_name in (None, step.pass_name)]
        if not steps:
            where = f" in the {pass_name} pass" if pass_name else ""
            remedy = Remedy("Add them", "plan", paper.key, refresh=True)
            raise NotFoundError(f"{self.notes} has no steps{where}.", paper.id, remedy)
        # A pass that is asked for by name can be gone through again.
        self._move_to(next((s for s in steps if not s.done), steps[0] if pass_name else None))

    def tick(self) -> None:
        """Let the clock run. Call it every second or so; a longer gap is not counted."""
        self.time.tick(self._step.id if self._step and not self.is_paused else None)
        if self.time.is_due:
            self._save_time()

    def pause(self, paused: bool = True) -> None:
        self.tick()
        self.is_paused = paused

    def close(self) -> None:
        self._save_time()
        self._changed_notes()

    def follow_edits(self, keep_place: bool = False) -> None:
        """Take in what an editor has saved. A step that was ticked or deleted there is left."""
        self._check_held()
        if not (document := self._changed_notes()):
            return
        old, later = self._step, self._later() if self._step else []
        self._adopt(document)
        now = old and document.step(old.id)
        if old and not keep_place and (not now or (now.done and not old.done)):
            following = (document.step(step.id) for step in later)
            self._move_to(next((s for s in following if s and not s.done), None))

    def answer(self, text: str, question: AskedQuestion | None = None) -> None:
        """Add text under a question, by default the step's next one."""
        asked = question or (self.step and self.step.next_question)
        # As the step was when it was asked, since an editor may have deleted the question since.
        target = self._questions.get(asked.id) if asked else None
        if text.strip():
            self._edit(Answer.to(self._here, target, text))

    def finish(self) -> None:
        """Tick the step, and go to the next one that is not done."""
        if self.step and self.step.asks_decision and not self.step.done:
            raise UsageError("Decide first: read on, keep it for later, or drop it.", self.paper.id)
        self._tick_and_go_on()

    def untick(self) -> None:
        """Take the step's tick back, and stay at it."""
        self._edit(Unticks((self._here.id,)))
        self._library.update(self.paper, mark=None)

    def decide(self, decision: str) -> None:
        """End the survey with "read", "later" or "dropped". The last two end the session."""
        question = (
            next((q for q in self.step.questions if q.id == DECISION), None) if self.step else None
        )
        if not question or decision not in DECISIONS:
            choices = ", ".join(DECISIONS)
            raise UsageError(f"At the survey's last step, choose from {choices}.", self.paper.id)
        self.answer(DECISIONS[decision], question)
        self._tick_and_go_on()
        if decision != "read":
            self._move_to(None)

    def skip(self) -> None:
        self._move_to(next(iter(self._later()), None))

    def back(self) -> bool:
        """False at the first step."""
        if earlier := self._document.steps[: -len(self._later()) - 1]:
            self._move_to(earlier[-1])
        return bool(earlier)

    def go_to(self, step_id: str) -> None:
        self.follow_edits(keep_place=True)
        if not (step := self._document.step(step_id)):
            raise NotFoundError(f"{self.notes} has no step {step_id}.", self.paper.id)
        self._move_to(step)

    def look_up(self, term: str) -> Explained:
        """What is known of a term, a symbol or a citation. The notes do not change."""
        return self._explainer.explain(shorten(term.strip(), _LONGEST_TERM))

    def try_answer(self, text: str) -> bool:
        """Whether this answers the question of the step's equation. The notes do not change."""
        if not self.step or not self.step.walk or not self.step.walk.question:
            raise UsageError("This step has no question to mark. Go to an equation.", self.paper.id)
        return maths.mark(self.step.walk.question, text).outcome == "right"

    def mark(self, term: str) -> list[Explanation]:
        """Put a term on the list for the third pass, and return what is known of it."""
        term = shorten(term.strip(), _LONGEST_TERM)
        known = self._explainer.explain(term).explanations
        lines = terms.term_lines(self._document, term, title_of(self._here), known)
        self._remember(lines[1:])
        self._edit(terms.NewTerm(term, tuple(lines)))
        return known

    @property
    def highlights(self) -> list[Highlight]:
        return highlights_in(self._document)

    @property
    def earlier_versions(self) -> dict[Highlight, str]:
        """Such as "v5", for each highlight that the version of the notes does not have."""
        blocks = (
            (highlight_in(self._document, b), earlier_version(b)) for b in self._document.blocks
        )
        return {highlight: version for highlight, version in blocks if highlight and version}

    @property
    def document(self) -> Document:
        """The notes as the last move or `follow_edits` left them."""
        return self._document

    def keep(self, highlight: Highlight) -> None:
        """Keep a quotation or a comment in the notes. The PDF is never changed."""
        self._remember(self._traces().of_keeping(highlight))
        self._edit(NewHighlight(highlight, link_to(self.folder.pdf, self.notes, self.folder)))

    def remove(self, highlight: Highlight) -> None:
        self._edit(RemovedHighlight(highlight))
        self._remember(self._traces().of_removal(highlight))

    def pdf(self) -> Path:
        if not self.folder.has_pdf:
            raise self.folder.missing_pdf()
        return self.folder.pdf

    def workspace(self, hint: bool = False, agrees: KitConsent | None = None) -> Prepared:
        """Make the file for the reader's code if there is none, and give a hint if asked."""
        task = self.step.task if hint and self.step else None
        return reproduce(self._library, self.paper.id, hint=hint, step=task, agrees=agrees)

    def line_in(self, code: Path) -> int | None:
        """Where this step's function or class begins in the reader's file."""
        start = re.compile(rf"(?:def|class) {re.escape(self._here.id.removeprefix(TASK_PREFIX))}\b")
        lines = enumerate(plain_text(code.read_bytes()).split("\n"), 1)
        return next((number for number, text in lines if start.match(text)), None)

    def check_code(self, agrees: KitConsent | None = None) -> CodeCheck:
        """Check the reader's code, and move on if this step is right."""
        checked = check(self._library, self.paper.id, agrees=agrees)
        self.follow_edits()
        return checked

    @property
    def _here(self) -> Step:
        if not self._step:
            raise UsageError("The session is over. Go to a step, or start another.", self.paper.id)
        return self._step

    def _check_held(self) -> None:
        if not self.folder.path.is_dir():
            raise NotHeldError(
                f"{self.paper.key} was removed from the library or moved while you were reading. "
                "What you saved before is in its notes.",
                self.paper.id,
            )

    def _save_time(self) -> None:
        with suppress(PaperreadError):  # a clock that cannot be saved must not stop the reading
            self._library.prepare_for_merging()
            self.time.save(self._library.waiting)

    def _edit(self, edit: NotesEdit) -> None:
        self._check_held()
        self._stamps = None
        self._adopt(self._writer.edit(edit) or Document("".join(edit.apply(self._document))))

    @property
    def notes(self) -> Path:
        return self._writer.path

    def _remember(self, lines: Iterable[str]) -> None:
        self._check_held()
        authorship.remember(self.folder, lines, self._library.waiting)

    def _traces(self) -> Traces:
        return Traces(self._document, authorship.written_lines(self.folder))

    def _changed_notes(self) -> Document | None:
        """The notes, if anyone has saved them since, and with what that save dropped put back."""
        stamps = notes_stamps(self.folder)
        if stamps == self._stamps or not self.notes.exists():
            return None
        with suppress(PaperreadError):
            try:
                document = self._writer.mend(_FOLLOWING_SECONDS)
            except BeingSavedError:
                return None
            except FileError:  # they cannot be written to
                document = read_notes(self.folder)
            self._stamps = stamps
            return document if document.steps else None
        return None

    def _tick_and_go_on(self) -> None:
        self._edit(Ticks((self._here.id,)))
        self._library.update(self.paper, mark=None)
        self._move_to(next((step for step in self._later() if not step.done), None))

    def _later(self) -> list[Step]:
        steps = self._document.steps
        if (here := self._document.step(self._here.id)) is None:
            return [step for step in steps if step.block.start >= self._here.block.start]
        return steps[steps.index(here) + 1 :]

    def _adopt(self, document: Document) -> None:
        if _amendments(document) != _amendments(self._document):
            self._explainer, self._plotted = Explainer(self._library, self.folder.paper), {}
            self._excerpts = Excerpts(self._explainer.outline, self._explainer.content)
        self._document, asked = document, self._questions
        self._move_to(self._step and (document.step(self._step.id) or self._step))
        self._questions = asked | self._questions

    def _move_to(self, step: Step | None) -> None:
        self._step = step
        self._questions = {q.block.id: q for q in step.questions} if step else {}
        self.step = self._described(step) if step else None

    def _described(self, step: Step) -> CurrentStep:
        text = show_step(step)
        if step.id == terms.OVERVIEW:
            marked = [StepLine("item", title_of(t)) for t in terms.marked_terms(self._document)]
            text.lines += [StepLine("blank"), *(marked or [StepLine("text", "You marked none.")])]
        ids = [other.id for other in self._document.steps if other.pass_name == step.pass_name]
        # Only images are ever offered, whatever a line of the notes may name.
        paths = [self.notes.parent / name for name in text.pictures]
        item = self._excerpts.item_of(step.id)
        equation = item.thing if item and isinstance(item.thing, Equation) else None
        if equation and equation.image and not paths:
            paths = [Path(equation.image)]
        guide = self._explainer.guide_to(item.kind, item.index) if item else None
        if guide:
            text.lines = with_guide(text.lines, guide)
        return CurrentStep(
            id=step.id,
            pass_name=step.pass_name,
            number=ids.index(step.id) + 1 if step.id in ids else 0,
            count=len(ids),
            line=step.block.start + 1,
            done=step.done,
            seconds=step.block.seconds,
            budget=budget_of(self._library, self._document, step.pass_name),
            text=text,
            pictures=[p for p in paths if p.suffix.lower() in _PICTURES and p.is_file()],
            glossary=[] if guide else self._glossary(step, text),
            questions=[AskedQuestion(q.block.id, q.text, q.answer) for q in step.questions],
            passages=self._excerpts.passages(step.id),
            excerpt=self._excerpts.lines(step.id),
            equation=equation,
            walk=self._walk(item.index) if item and equation else None,
            guide=guide,
        )

    def _walk(self, index: int) -> Walk:
        """With the curve along its knob, if it has one."""
        walk = self._explainer.walk(index)
        if walk.knob and index not in self._plotted:
            self._plotted[index] = walk
            with suppress(UsageError):
                outline = self._explainer.outline
                self._plotted[index] = maths.walk_of(outline, index, plot=Plotted(walk.knob))
        return self._plotted.get(index, walk)

    def _glossary(self, step: Step, text: StepText) -> list[Explanation]:
        if step.pass_name == "reproduce" and not step.id.startswith(TASK_PREFIX):
            return []
        return self._explainer.needed_for(text.text, self._excerpts.section_of(step.id))


def _amendments(document: Document) -> list[object]:
    """All by which the notes change the paper's outline."""
    equations = [typed for _, typed in typed_equations(document)]
    return [*equations, *(line.correction for line in symbol_lines(document))]
