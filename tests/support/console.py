"""Runs a command in a hidden Windows console, types into it, and reads its screen.

A process has one console at most, so this file runs as a go-between in a process of its own. It
takes a line of JSON with the keys to type, and answers with the screen and the exit code.

Wine's console does not obey escape codes, and keeps them as text. There only the start of a line
that was drawn whole can be found.
"""

import ctypes
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from ctypes import wintypes

_KEY_EVENT = 1
_KEY_CODES = {"\r": 0x0D, "\x1b": 0x1B}


class Console:
    """Offers what `terminal.Screen` does, as far as the portable tests need it."""

    def __init__(self, paperread, *arguments):
        self._between = subprocess.Popen(
            [sys.executable, "-P", __file__, *paperread.command(*arguments)],
            env=paperread.env,
            cwd=paperread.cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        self._text, self._code = "", None

    def type(self, keys):
        self._between.stdin.write(json.dumps(keys).encode() + b"\n")
        self._between.stdin.flush()
        answer = self._between.stdout.readline()
        assert answer.startswith(b"["), (answer + self._between.stdout.read()).decode("latin-1")
        self._text, self._code = json.loads(answer)
        return self

    def shows(self, text):
        return self._wait(lambda: text in self._text, text)

    def ends(self):
        self._wait(lambda: self._code is not None, "the end")
        assert "Traceback" not in self._text, self._text
        return self._code

    def close(self):
        self._between.communicate(timeout=60)

    def _wait(self, condition, name):
        give_up = time.monotonic() + 60
        while self.type("") and not condition():
            can_come = self._code is None and time.monotonic() < give_up
            assert can_come, f"never saw {name!r}:\n{self._text}"
            time.sleep(0.05)
        return self


class _KeyRecord(ctypes.Structure):
    _fields_ = (
        ("kind", wintypes.WORD),
        ("is_down", wintypes.BOOL),
        ("repeats", wintypes.WORD),
        ("key_code", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("character", wintypes.WCHAR),
        ("modifiers", wintypes.DWORD),
    )


def _call(function, device, *arguments):
    import msvcrt

    handle = wintypes.HANDLE(msvcrt.get_osfhandle(device))
    if not getattr(ctypes.windll.kernel32, function)(handle, *arguments):
        raise ctypes.WinError()


@contextmanager
def _device(name):
    descriptor = os.open(name, os.O_RDWR)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _press(keyboard, key):
    for is_down in (True, False):
        record = _KeyRecord(_KEY_EVENT, is_down, 1, _KEY_CODES.get(key, 0), 0, key, 0)
        written = wintypes.DWORD()
        _call("WriteConsoleInputW", keyboard, ctypes.byref(record), 1, ctypes.byref(written))
    # One key at a time, since several that are read together may be taken for a paste.
    waiting, give_up = wintypes.DWORD(1), time.monotonic() + 2
    while waiting.value and time.monotonic() < give_up:
        time.sleep(0.02)
        _call("GetNumberOfConsoleInputEvents", keyboard, ctypes.byref(waiting))


def _screen():
    with _device("CONOUT$") as screen:  # opened anew, since a program may change to another
        info = (wintypes.SHORT * 11)()
        _call("GetConsoleScreenBufferInfo", screen, info)
        columns, last_row = info[0], max(info[3], info[8])  # the cursor's, or the window's
        size, read = columns * (last_row + 1), wintypes.DWORD()
        cells = ctypes.create_unicode_buffer(size)
        _call("ReadConsoleOutputCharacterW", screen, cells, size, 0, ctypes.byref(read))
    return " ".join(cells[: read.value].split())


def _go_between(command):
    with _device("CONIN$") as keyboard, _device("CONOUT$") as screen:
        _call("SetConsoleWindowInfo", screen, True, (wintypes.SHORT * 4)(0, 0, 79, 23))
        process = subprocess.Popen(command, stdin=keyboard, stdout=screen, stderr=screen)
        try:
            for line in sys.stdin:
                for key in json.loads(line):
                    _press(keyboard, key)
                code = process.poll()
                sys.stdout.write(json.dumps([_screen(), code]) + "\n")
                sys.stdout.flush()
        finally:
            process.kill()


if __name__ == "__main__":
    _go_between(sys.argv[1:])
