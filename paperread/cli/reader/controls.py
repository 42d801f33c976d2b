"""Turns the reader's keys into the session's moves, and says what came of them."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from paperread.actions.study.notes.overview import pace_of
from paperread.actions.study.notes.session import AskedQuestion, CurrentStep, ReadingSession
from paperread.actions.study.understanding.explain import Explained
from paperread.cli import programs
from paperread.cli.output import ui
from paperread.cli.output.verdicts import show_check
from paperread.cli.output.workspace import kit_consent, show_prepared
from paperread.errors import NotHeldError, PaperreadError
from paperread.maths import mark
from paperread.model.text import one_line, shorten
from paperread.model.walk import WalkQuestion

_DECISIONS = {"r": "read", "k": "later", "d": "dropped"}
_LONGEST_HINT = 110


@dataclass
class Prompt:
    """What is being typed."""

    label: str
    help: str
    take: Callable[[str], None]


class Controls:
    def __init__(self, session: ReadingSession) -> None:
        self._session = session
        self.buffer = Buffer(multiline=False)
        self.prompt: Prompt | None = None
        self.has_quit = False
        self.looked_up: Explained | None = None  # shown in place of the step, until the next key
        self.tried: set[str] = set()  # the steps whose equation's question has been answered
        self._message = ""
        self._errand: Callable[[], None] | None = None

    @property
    def leaves_screen(self) -> bool:
        return self.has_quit or bool(self._errand) or not self._session.step

    def tick(self) -> None:
        self._session.tick()
        self._session.follow_edits(keep_place=self.prompt is not None)

    def press(self, key: str) -> None:
        session, step = self._session, self._session.step
        was_paused, self._message = session.is_paused, ""
        session.pause(key == "p" and not was_paused)
        looked_up, self.looked_up = self.looked_up, None
        if looked_up and key != "l":
            if key == "u":
                self._attempt(lambda: self._mark(looked_up.term))
            return
        self.has_quit = key == "q"
        if not step or was_paused or key in ("p", "q"):
            return
        if move := self._moves(step).get(key):
            self._attempt(move)
        else:
            self._message = "To write something, press a first."

    def paste(self, text: str) -> None:
        self.looked_up = None
        if not self.prompt:
            self.press("a")
        if self.prompt:
            self.buffer.insert_text(re.sub(r"\r\n?", "\n", text))

    def submit(self) -> None:
        """A line that cannot be saved stays on the screen."""
        prompt, text = self.prompt, self.buffer.text
        self.prompt = None
        if prompt and not self._attempt(lambda: prompt.take(text)):
            self._ask(Prompt(f"Not saved. {self._message}", prompt.help, prompt.take), text)

    def cancel(self) -> None:
        self.prompt = None
        self.buffer.reset()

    def run_errand(self) -> None:
        errand, self._errand = self._errand, None
        if errand:
            self._attempt(errand)

    def note(self, step: CurrentStep) -> str:
        session = self._session
        if session.is_paused:
            return "Paused: the clock is stopped. Any key goes on."
        if self._message or self.looked_up:
            return self._message
        if remark := pace_of(session, step).remark:
            return remark
        question = next((question.text for question in step.open_questions), "")
        return question if step.asks_decision else question and f"Next: {question}"

    def offered(self, step: CurrentStep) -> list[tuple[str, str]]:
        if self.looked_up:
            return [
                ("Enter", "back to the step"),
                ("u", "mark it for pass 3"),
                ("l", "look up more"),
            ]
        keys = [
            ("Enter", "answer and go on" if step.open_questions else "done"),
            ("a", "add a note"),
        ]
        if step.asks_decision:
            keys = [("r", "read on"), ("k", "keep for later"), ("d", "drop")]
        if step.done:
            keys.append(("x", "untick"))
        if step.pass_name == "reproduce":
            keys += [("w", "write code"), ("c", "check it"), ("h", "hint")]
        if step.walk and step.walk.question:
            keys.append(("t", "try the question"))
        keys += [("l", "look up"), ("u", "unknown term"), ("o", "open PDF")]
        if step.pictures:
            keys.append(("f", "figure"))
        return [
            *keys,
            ("s", "skip"),
            ("b", "back"),
            ("e", "edit notes"),
            ("p", "pause"),
            ("q", "quit"),
        ]

    def _moves(self, step: CurrentStep) -> dict[str, Callable[[], None]]:
        moves: dict[str, Callable[[], None]] = {
            "enter": lambda: self._finish(step),
            "a": lambda: self._ask_for_answer(
                step.next_question, "Enter saves, Ctrl-N adds a line"
            ),
            "s": self._session.skip,
            "b": self._back,
            "l": self._ask_what_to_look_up,
            "u": self._ask_for_term,
            "o": lambda: self._open_pdf(step),
            "f": lambda: self._open_pictures(step),
            "e": self._off_screen(lambda: self._edit_notes(step)),
        }
        if step.done:
            moves["x"] = self._untick
        if step.walk and (question := step.walk.question):
            moves["t"] = lambda: self._ask_to_try(step, question)
        if step.asks_decision:
            moves |= {key: partial(self._session.decide, said) for key, said in _DECISIONS.items()}
        if step.pass_name == "reproduce":
            moves["w"] = self._off_screen(self._write_code)
            moves["c"] = self._off_screen(self._check_code)
            moves["h"] = self._off_screen(self._give_hint)
        return moves

    def _attempt(self, move: Callable[[], None]) -> bool:
        before = self._session.step
        try:
            move()
        except NotHeldError:
            raise
        except PaperreadError as error:
            self._message = ui.worded(str(error), error.remedy)
            return False
        if before and (now := self._session.step) and now.pass_name != before.pass_name:
            self._message = f"Now in the {now.pass_name} pass, which has {now.budget}."
        return True

    def _off_screen(self, errand: Callable[[], None]) -> Callable[[], None]:
        def put_off() -> None:
            self._errand = errand

        return put_off

    def _ask(self, prompt: Prompt, text: str = "") -> None:
        self.prompt = prompt
        self.buffer.reset(Document(text))

    def _finish(self, step: CurrentStep) -> None:
        if step.asks_decision and not step.done:
            self._message = "Press r to read on, k to keep it for later, or d to drop it."
        else:
            self._ask_in_turn(step.open_questions)

    def _ask_in_turn(self, questions: list[AskedQuestion]) -> None:
        if not questions:
            self._session.finish()
            return
        help = "Enter saves and goes on, Ctrl-N adds a line"
        self._ask_for_answer(questions[0], help, lambda: self._ask_in_turn(questions[1:]))

    def _ask_for_answer(
        self, question: AskedQuestion | None, help: str, then: Callable[[], None] = lambda: None
    ) -> None:
        def take(text: str) -> None:
            if text.strip():
                self._session.answer(text, question)
                self._message = "Saved in the notes."
            self.buffer.reset()
            self._attempt(then)

        self._ask(Prompt(question.text if question else "Your note:", help, take))

    def _ask_for_term(self) -> None:
        self._ask(Prompt("Which term is unknown?", "Enter marks it for pass 3", self._mark))

    def _mark(self, term: str) -> None:
        if term := one_line(term):
            known = self._session.mark(term)
            hint = f" For now: {shorten(known[0].meaning, _LONGEST_HINT)}" if known else ""
            self._message = f"{shorten(term, _LONGEST_HINT)} comes back in pass 3.{hint}"
        self.buffer.reset()

    def _ask_what_to_look_up(self) -> None:
        def take(term: str) -> None:
            self.looked_up = self._session.look_up(term) if term.strip() else None
            self.buffer.reset()

        label = "Look up a term, a symbol such as d_k, a citation such as [13], or Figure 2:"
        self._ask(Prompt(label, "Enter shows it", take))

    def _ask_to_try(self, step: CurrentStep, question: WalkQuestion) -> None:
        help = "Enter marks it; with nothing typed, it shows how"

        def take(text: str) -> None:
            marking = mark(question, text)
            self.buffer.reset()
            if not text.strip() or marking.outcome == "right":
                verdict = f"{marking.words} " if text.strip() else ""
                self._message = verdict + question.working
                self.tried.add(step.id)
            elif marking.outcome == "unreadable":
                self._ask(Prompt(marking.words, help, take), text)
            else:
                self._message = f"{marking.words} Press t."

        self._ask(Prompt(question.text, help, take))

    def _untick(self) -> None:
        self._session.untick()
        self._message = "This step is open again."

    def _back(self) -> None:
        self._message = "" if self._session.back() else "This is the first step."

    def _open_pdf(self, step: CurrentStep) -> None:
        page = step.text.page
        is_at_page = programs.view(self._session.pdf(), page)
        self._message = f"The PDF is open at page {page}." if is_at_page else "The PDF is open."
        if page and not is_at_page:
            self._message += f" Go to page {page}."

    def _open_pictures(self, step: CurrentStep) -> None:
        for picture in step.pictures:
            programs.view(picture)
        self._message = (
            "Opened." if step.pictures else "This step has no picture. Press o for the PDF."
        )

    def _edit_notes(self, step: CurrentStep) -> None:
        programs.edit(self._session.notes, step.line, self._session.tick)
        self._session.follow_edits()

    def _write_code(self) -> None:
        prepared = self._session.workspace(agrees=kit_consent())
        if prepared.created:
            show_prepared(prepared)
            _wait_for_enter()
        programs.edit(prepared.file, self._session.line_in(prepared.file), self._session.tick)
        self._message = "Press c to check your code."

    def _check_code(self) -> None:
        show_check(self._session.check_code(kit_consent()))
        _wait_for_enter()

    def _give_hint(self) -> None:
        show_prepared(self._session.workspace(True, kit_consent()), wants_hint=True)
        _wait_for_enter()


def _wait_for_enter() -> None:
    ui.write("\nPress Enter to go back to the steps. ")
    sys.stdout.flush()
    sys.stdin.readline()
