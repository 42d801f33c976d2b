"""A full-screen terminal: keys in, rows out."""

import re
import shutil
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from paperread import system
from paperread.cli import ui
from paperread.model.text import one_line

Row = Sequence[ui.Piece]

# The other screen, with no wrapping and with pastes marked, so that a paste is never keys.
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?7l\x1b[?2004h", "\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_KEY = re.compile(r"\x1b\[200~(.*?)\x1b\[201~|\x1b(?:\[[\d;]*|O)[A-Za-z~]|\r\n|.", re.DOTALL)
_NAMES = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "1~": "home",
    "4~": "end", "3~": "delete", "5~": "page up", "6~": "page down", "\r": "enter", "\n": "enter",
    "\r\n": "enter", "\x1b": "escape", "\x7f": "backspace", "\x08": "backspace", "\x01": "home",
    "\x05": "end", "\x15": "clear", "\x17": "word", "\x04": "eof", "\x1a": "pause",
    "\x0c": "redraw",
}  # fmt: skip


class Key(NamedTuple):
    name: str  # "enter", "up", …; "text" for a character; "paste"
    text: str = ""


class Terminal:
    def __init__(self) -> None:
        self._stack = ExitStack()
        self._read: Callable[[float], str] = lambda _: ""
        self._keys: deque[Key] = deque()
        self._drawn: list[str] = []
        self._size = (0, 0)
        self._colour = ui.has_colour(sys.stdout)

    @property
    def size(self) -> tuple[int, int]:
        columns, rows = shutil.get_terminal_size()
        return max(columns, 20), max(rows, 10)

    def open(self) -> None:
        self._read = self._stack.enter_context(system.raw_keyboard())
        self._write(_ENTER)
        self._size = (0, 0)

    def close(self) -> None:
        with suppress(EOFError):
            self._write(_LEAVE)
        self._stack.close()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Give the ordinary screen to another program."""
        self.close()
        try:
            yield
        finally:
            self.open()

    def key(self, seconds: float) -> Key | None:
        """Raises KeyboardInterrupt on Ctrl-C, and EOFError when the terminal is gone."""
        if not self._keys:
            typed = self._read(seconds)
            while _is_unfinished(typed) and (more := self._read(0.05 + 0.5 * ("200~" in typed))):
                typed += more
            self._keys.extend(map(_key, _KEY.finditer(typed)))
        key = self._keys.popleft() if self._keys else None
        if key and key.name == "interrupt":
            raise KeyboardInterrupt
        if key and key.name == "redraw":
            self._size = (0, 0)
        return key

    def draw(self, rows: Sequence[Row], cursor: tuple[int, int] | None = None) -> None:
        """Write only the rows that have changed. `cursor` is a row and a column, from 0."""
        lines = [ui.styled(row, self._colour) for row in rows]
        out = ""
        if self._size != self.size:
            out, self._size, self._drawn = "\x1b[2J", self.size, []
        for number, line in enumerate(lines):
            if self._drawn[number : number + 1] != [line]:
                out += f"\x1b[{number + 1};1H\x1b[2K{line}"
        place = f"\x1b[{cursor[0] + 1};{cursor[1] + 1}H\x1b[?25h" if cursor else "\x1b[?25l"
        if out or self._drawn[-1:] != [place]:
            self._write(out + place)
        self._drawn = [*lines, place]

    @staticmethod
    def _write(text: str) -> None:
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError as error:
            raise EOFError from error


def _is_unfinished(typed: str) -> bool:
    in_paste = typed.rfind("\x1b[200~") > typed.rfind("\x1b[201~")
    return in_paste or bool(re.search(r"\x1b(?:\[[\d;]*|O)?\Z", typed[-12:]))


def _key(found: re.Match[str]) -> Key:
    if found[1] is not None:
        return Key("paste", one_line(found[1]))
    if len(code := found[0]) == 1 and code.isprintable():
        return Key("text", code)
    if code == "\x03":
        return Key("interrupt")
    return Key(_NAMES.get(code[2:] or code, "other"))
