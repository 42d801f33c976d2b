"""Runs the real command on a pseudo-terminal, and keeps the screen that `read` draws."""

import os
import re
import select
import struct
import time

_TOKEN = re.compile(r"\x1b\[([?\d;]*)[ ]?([A-Za-z])|([^\x1b])", re.DOTALL)


def screen_after(written, columns):
    """Play the few control codes with which prompt_toolkit draws on the other screen."""
    cells, row, column = {}, 0, 0
    for digits, code, character in _TOKEN.findall(written.rpartition("\x1b[?1049h")[2]):
        count = int(digits) if digits.isdecimal() else 1
        if (digits, code) == ("?1049", "l"):
            break
        if code == "J":
            cells = {at: old for at, old in cells.items() if at < (row, column)}
        elif code == "K":
            cells = {at: old for at, old in cells.items() if at[0] != row or at[1] < column}
        elif character == "\r":
            column = 0
        elif character.isprintable() and character:
            cells[row, column] = character
            column = min(column + 1, columns - 1)
        else:
            row += {"A": -count, "B": count, "\n": 1}.get(code or character, 0)
            column += {"C": count, "D": -count, "\b": -1}.get(code or character, 0)
    rows = range(max((at[0] for at in cells), default=-1) + 1)
    return ["".join(cells.get((y, x), " ") for x in range(columns)).rstrip() for y in rows]


class Screen:
    def __init__(self, paperread, *arguments, size=(80, 24), env=None):
        import fcntl
        import pty
        import termios

        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.process = paperread.start(
            *arguments,
            env={"TERM": "xterm", "NO_COLOR": "1"} | (env or {}),
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self._bytes, self._columns = b"", size[0]

    @property
    def written(self):
        return self._bytes.decode("utf-8", "replace")

    @property
    def rows(self):
        return screen_after(self.written, self._columns) if "\x1b[?1049h" in self.written else []

    def type(self, keys):
        os.write(self._master, keys.encode())
        return self

    def shows(self, text):
        """Wait until the screen holds the text."""
        return self._wait(lambda: text in " ".join(self.rows), text)

    def wrote(self, text, times=1):
        """Wait until the text has been written, on whichever screen."""
        return self._wait(lambda: self.written.count(text) >= times, text)

    def ends(self):
        self._wait(lambda: self.process.poll() is not None, "the end")
        while self._read(0):
            pass
        assert "Traceback" not in self.written, self.written
        return self.process.returncode

    def hang_up(self):
        os.close(self._master)
        self._master = None

    def close(self):
        self.process.kill()
        self.process.wait()
        if self._master is not None:
            self.hang_up()

    def _wait(self, condition, name):
        give_up = time.monotonic() + 60
        while not condition():
            screen = "\n".join(self.rows) or self.written
            assert time.monotonic() < give_up, f"never saw {name!r}:\n{screen}"
            self._read(0.02)
        return self

    def _read(self, seconds):
        try:
            ready = self._master is not None and select.select([self._master], [], [], seconds)[0]
            data = os.read(self._master, 65536) if ready else b""
        except OSError:
            data = b""
        self._bytes += data
        return data
