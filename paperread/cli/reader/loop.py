"""Shows one step at a time, and turns keys into the sitting's moves."""

import sys
from collections.abc import Callable
from contextlib import suppress

from paperread.actions.sitting import Sitting
from paperread.cli import programs
from paperread.cli.reader import layout
from paperread.cli.reader.line import Line
from paperread.cli.reader.terminal import Key, Row, Terminal
from paperread.errors import PaperreadError
from paperread.model.text import shorten
from paperread.notes.display import Shown
from paperread.notes.document import Question, Step

_TICK = 0.25
_DECISIONS = {"r": "read", "k": "later", "d": "dropped"}


class Reader:
    def __init__(self, sitting: Sitting, terminal: Terminal) -> None:
        self._sitting, self._terminal = sitting, terminal
        self._message, self._paused, self._quit = "", False, False
        self._scroll = self._room = 0
        self._laid_out: tuple[Step, int, Shown, list[Row]] | None = None
        self._moves: dict[str, Callable[[Step], object]] = {
            "enter": self._finish,
            "a": self._add_answer,
            "s": lambda _: sitting.skip(),
            "b": self._back,
            "u": self._mark,
            "o": self._open_pdf,
            "f": self._open_pictures,
            "e": self._edit_notes,
            "w": self._write_code,
            "c": self._check_code,
            "h": lambda _: self._command("reproduce", "--hint"),
        }

    def run(self) -> None:
        sitting = self._sitting
        while (step := sitting.step) and not self._quit:
            key = self._next_key(step)
            if key is None:
                sitting.follow_edits()
            elif not self._scrolls(key):
                self._message = ""
                try:
                    self._move(step, key)
                except PaperreadError as error:
                    self._message = str(error)
            if (now := sitting.step) and now.id != step.id:
                self._scroll = 0
                if now.pass_name != step.pass_name and not self._message:
                    self._message = f"Now in the {now.pass_name} pass, which has {sitting.budget}."

    def _move(self, step: Step, key: Key) -> None:
        name = key.text.lower() if key.name == "text" else key.name
        name = {"right": "s", "left": "b", "eof": "q", "pause": "p"}.get(name, name)
        was_paused, self._paused = self._paused, name == "p" and not self._paused
        if name == "q":
            self._quit = True
        elif was_paused or name in ("p", "redraw"):
            return
        elif self._sitting.asks_decision and name in _DECISIONS:
            self._sitting.decide(_DECISIONS[name])
        elif name == "paste":
            self._add_answer(step, key.text)
        elif name in self._moves and (name not in "wch" or step.pass_name == "reproduce"):
            self._moves[name](step)
        else:
            self._message = "To write something, press a first."

    def _finish(self, step: Step) -> None:
        if self._sitting.asks_decision and not step.done:
            self._message = "Press r to read on, k to keep it for later, or d to drop it."
            return
        for question in (question for question in step.questions if not question.answer):
            if not self._answer(step, question, "", "Enter saves; with nothing typed, it goes on"):
                return
        self._sitting.finish()

    def _add_answer(self, step: Step, text: str = "") -> None:
        unanswered = [question for question in step.questions if not question.answer]
        question = next(iter(unanswered or step.questions[-1:]), None)
        self._answer(step, None if self._sitting.asks_decision else question, text, "Enter saves")

    def _answer(self, step: Step, question: Question | None, text: str, help: str) -> bool:
        """False if the reader backs out. A line that cannot be saved stays on the screen."""
        line = Line(question.text if question else "Your note:", help, text, len(text))
        while self._typed(step, line):
            try:
                if line.text.strip():
                    self._sitting.answer(question, line.text)
                    self._message = "Saved in the notes."
            except PaperreadError as error:
                line.label = f"Not saved. {error}"
            else:
                return True
        return False

    def _mark(self, step: Step) -> None:
        line = Line("Which term is unknown?", "Enter marks it for pass 3")
        if self._typed(step, line) and (term := shorten(line.text.strip(), 100)):
            known = self._sitting.mark(term)
            hint = f" For now: {shorten(known[0].meaning, 110)}" if known else ""
            self._message = f"{term} comes back in pass 3.{hint}"

    def _back(self, _: Step) -> None:
        self._message = "" if self._sitting.back() else "This is the first step."

    def _open_pdf(self, step: Step) -> None:
        folder = self._sitting.folder
        if not folder.pdf.is_file():
            raise PaperreadError(f"The PDF is not in the library. {folder.how_to_get_pdf}")
        programs.view(folder.pdf)
        page = self._content(step)[0].page
        self._message = "The PDF is open." + (f" Go to page {page}." if page else "")

    def _open_pictures(self, step: Step) -> None:
        pictures = self._sitting.pictures(self._content(step)[0])
        for picture in pictures:
            programs.view(picture)
        self._message = "Opened." if pictures else "This step has no picture. Press o for the PDF."

    def _edit_notes(self, step: Step) -> None:
        with self._terminal.lent():
            programs.edit(self._sitting.notes, step.block.start + 1, self._tick)
        self._sitting.follow_edits()

    def _write_code(self, step: Step) -> None:
        from paperread.actions.reproduce import usual_workspace

        sitting = self._sitting
        if not usual_workspace(sitting.library, sitting.paper).latest:
            self._command("reproduce")
        if not (path := usual_workspace(sitting.library, sitting.paper).latest):
            return
        name = step.id.removeprefix("reproduce.task-")
        lines = path.read_text("utf-8", "replace").splitlines()
        starts = (f"def {name}(", f"class {name}:")
        line = next((n for n, text in enumerate(lines, 1) if text.startswith(starts)), None)
        with self._terminal.lent():
            programs.edit(path, line, self._tick)
        self._message = "Press c to check your code."

    def _check_code(self, _: Step) -> None:
        self._command("check")
        self._sitting.follow_edits()

    def _command(self, *words: str) -> None:
        with self._terminal.lent():
            programs.run(
                [sys.executable, "-m", "paperread", *words, self._sitting.paper.key], self._tick
            )
            sys.stdout.write("\nPress Enter to go back to the steps. ")
            sys.stdout.flush()
            sys.stdin.readline()

    def _typed(self, step: Step, line: Line) -> bool:
        """Let the reader edit the line. True on Enter, False on Escape."""
        while True:
            if (key := self._next_key(step, line)) is None:
                self._sitting.follow_edits(keep_place=True)
            elif key.name in ("enter", "escape"):
                return key.name == "enter"
            elif key.name == "text" or not self._scrolls(key):
                line.take(key)

    def _scrolls(self, key: Key) -> bool:
        page = max(self._room - 2, 1)
        steps = {"down": 1, "up": -1, " ": page, "page down": page, "page up": -page}
        distance = 0 if self._paused else steps.get(key.text or key.name, 0)
        self._scroll += distance
        return bool(distance)

    def _tick(self) -> None:
        step = self._sitting.step
        with suppress(PaperreadError):  # a clock that cannot be saved must not stop the reading
            self._sitting.time.tick(step.id if step and not self._paused else None)

    def _next_key(self, step: Step, line: Line | None = None) -> Key | None:
        self._draw(self._sitting.step or step, line)
        key = self._terminal.key(_TICK)
        self._tick()
        return key

    def _content(self, step: Step) -> tuple[Shown, list[Row]]:
        width = self._terminal.size[0]
        if not self._laid_out or self._laid_out[0] is not step or self._laid_out[1] != width:
            shown = self._sitting.shown()
            rows = layout.body(step, shown, self._sitting.glossary(shown), width)
            self._laid_out = step, width, shown, rows
        return self._laid_out[2:]

    def _draw(self, step: Step, line: Line | None) -> None:
        width, height = self._terminal.size
        top = layout.header(self._sitting, step, width, self._paused)
        shown, rows = self._content(step)
        cursor = None
        if line:
            typed, (row, column) = line.rows(width)
            label = layout.wrapped(line.label, width, "bold")[:3]
            hint: Row = [(f"{line.help}. Esc goes back.", "dim")]
            bottom: list[Row] = [*label, *([text] for text in typed), hint]
            cursor = height - len(bottom) + len(label) + row, column
        else:
            bottom = layout.wrapped(self._note(step), width, "yellow")[:3]
            bottom += layout.key_rows(self._keys(step, shown), width)
        self._room = room = max(height - len(top) - len(bottom) - 1, 1)
        self._scroll = at = max(min(self._scroll, len(rows) - room), 0)
        visible = (rows[at : at + room] + [[]] * room)[:room]
        rule = layout.rule(width, at > 0, at + room < len(rows))
        self._terminal.draw([*top, *visible, rule, *bottom][-height:], cursor)

    def _note(self, step: Step) -> str:
        if self._paused:
            return "Paused: the clock is stopped. Any key goes on."
        question = next((q.text for q in step.questions if not q.answer), "")
        asked = question if self._sitting.asks_decision else question and f"Next: {question}"
        return self._message or layout.nudge(self._sitting, step) or asked

    def _keys(self, step: Step, shown: Shown) -> list[tuple[str, str]]:
        asks = any(not question.answer for question in step.questions)
        keys = [("Enter", "answer and go on" if asks else "done"), ("a", "add a note")]
        if self._sitting.asks_decision:
            keys = [("r", "read on"), ("k", "keep for later"), ("d", "drop")]
        if step.pass_name == "reproduce":
            keys += [("w", "write code"), ("c", "check it"), ("h", "hint")]
        keys += [
            ("u", "unknown term"),
            ("o", "open PDF"),
            *[("f", "figure")] * bool(shown.pictures),
        ]
        return [
            *keys,
            ("s", "skip"),
            ("b", "back"),
            ("e", "edit notes"),
            ("p", "pause"),
            ("q", "quit"),
        ]
