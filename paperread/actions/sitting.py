"""One sitting with a paper: where the reader is, and what each of their moves does.

The notes file is the only record. Every move reads it afresh and changes it at once, and the
place is held by the step's name, so the file may be edited at any time.
"""

from contextlib import suppress
from pathlib import Path

from paperread import system
from paperread.actions.explain import Explainer
from paperread.actions.progress import budget_of, notes_of
from paperread.errors import PaperreadError
from paperread.library.store import Library
from paperread.library.timesheet import Timesheet
from paperread.model.budgets import Budget
from paperread.model.explanation import Explanation
from paperread.model.paper import Paper
from paperread.notes import authorship, editing, terms
from paperread.notes.display import Line, Shown, show_step, title_of
from paperread.notes.document import Document, Question, Step
from paperread.notes.progress import DECISION, DECISIONS
from paperread.notes.schedule import schedule


class Sitting:
    def __init__(self, library: Library, paper: Paper, pass_name: str | None = None) -> None:
        self.library, self.paper = library, paper
        self.notes = notes_of(library, paper)
        self.folder = library.folder(library.get(paper.id) or paper)
        self.time = Timesheet(self.folder.path)
        self._explainer = Explainer(library, paper)
        self._stamp = system.stamp(self.notes)
        self.document = editing.read_notes(self.notes)
        steps = [step for step in self.document.steps if pass_name in (None, step.pass_name)]
        if not steps:
            raise PaperreadError(
                f"{self.notes} has no steps{f' in the {pass_name} pass' * bool(pass_name)}. "
                "Add them with: paperread plan --refresh"
            )
        # A pass that is asked for by name can be gone through again.
        self.step = next((s for s in steps if not s.done), steps[0] if pass_name else None)

    @property
    def budget(self) -> Budget:
        return budget_of(self.library, self.document, self._here.pass_name)

    @property
    def position(self) -> tuple[int, int]:
        """The step's number in its pass, and how many there are."""
        ids = [step.id for step in self.document.steps if step.pass_name == self._here.pass_name]
        return ids.index(self._here.id) + 1 if self._here.id in ids else 0, len(ids)

    @property
    def asks_decision(self) -> bool:
        return any(question.block.id == DECISION for question in self._here.questions)

    def shown(self) -> Shown:
        shown = show_step(self._here)
        if self._here.id == terms.OVERVIEW:
            marked = [Line("item", title_of(step)) for step in terms.marked_terms(self.document)]
            shown.lines += [Line("blank"), *(marked or [Line("text", "You marked none.")])]
        return shown

    def glossary(self, shown: Shown) -> list[Explanation]:
        if self._here.pass_name == "reproduce" and not self._here.id.startswith("reproduce.task"):
            return []
        parts = schedule(self._explainer.outline, 1)
        section = next((p.index for p in parts if f"read.{p.anchor}" == self._here.id), None)
        return self._explainer.needed_for(shown.text, section)

    def pictures(self, shown: Shown) -> list[Path]:
        """Only images are ever opened, whatever a line of the notes may name."""
        paths = (self.notes.parent / name for name in shown.pictures)
        return [p for p in paths if p.suffix.lower() in (".png", ".jpg", ".jpeg") and p.is_file()]

    def follow_edits(self, keep_place: bool = False) -> bool:
        """Take in what an editor has saved. A step that was ticked or deleted there is left."""
        stamp = system.stamp(self.notes)
        if stamp is None or stamp == self._stamp or not self.step:
            return False
        old, later = self.step, self._later()
        with suppress(PaperreadError):
            document = editing.read_notes(self.notes)
            if document.steps:  # an editor may empty the file for a moment as it saves
                self._stamp = stamp
                self._adopt(document)
                now = document.step(old.id)
                if not keep_place and (not now or (now.done and not old.done)):
                    following = (document.step(step.id) for step in later)
                    self.step = next((s for s in following if s and not s.done), None)
                return True
        return False

    def answer(self, question: Question | None, text: str) -> None:
        self._adopt(editing.add_answer(self.notes, self._here, question, text))

    def finish(self) -> None:
        """Tick the step, and go to the next one that is not done."""
        self._adopt(editing.set_ticks(self.notes, [self._here.id]))
        self.step = next((step for step in self._later() if not step.done), None)

    def decide(self, decision: str) -> None:
        question = next(q for q in self._here.questions if q.block.id == DECISION)
        self.answer(question, DECISIONS[decision])
        self.finish()
        if decision != "read":
            self.step = None

    def skip(self) -> None:
        self.step = next(iter(self._later()), None)

    def back(self) -> bool:
        earlier = self.document.steps[: -len(self._later()) - 1]
        if earlier:
            self.step = earlier[-1]
        return bool(earlier)

    def mark(self, term: str) -> list[Explanation]:
        """Put a term on the list for the third pass, and return what is known of it."""
        known = self._explainer.explain(term).explanations
        lines = terms.term_lines(term, title_of(self._here), known)
        authorship.remember(self.folder.path, "\n".join(lines[1:]))
        self._adopt(terms.add_term(self.notes, term, lines))
        return known

    @property
    def _here(self) -> Step:
        assert self.step, "the sitting is over"
        return self.step

    def _later(self) -> list[Step]:
        steps = self.document.steps
        if (here := self.document.step(self._here.id)) is None:
            return [step for step in steps if step.block.start >= self._here.block.start]
        return steps[steps.index(here) + 1 :]

    def _adopt(self, document: Document) -> None:
        self.document = document
        self.step = document.step(self._here.id) or self.step
