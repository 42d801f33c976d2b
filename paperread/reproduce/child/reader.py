"""Loads and calls the reader's code, and puts its failures in words."""

import ast
import builtins
import difflib
import io
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from types import ModuleType
from typing import Any, NoReturn

import numpy as np

from paperread.model.verdicts import Verdict
from paperread.reproduce import source
from paperread.reproduce.runner import READER_FILE

_MOST_PRINTED = 8000
_MOST_PROBLEMS = 3
_ADVICE = {
    "could not be broadcast": "Print the .shape of each side. A sum or max may need "
    "keepdims=True, and a matrix product is @, not *.",
    "mismatch in its core dimension": "In A @ B, A needs as many columns as B has rows. "
    "Print the .shape of both.",
    "not aligned": "In a matrix product, the first needs as many columns as the second has rows.",
    "truth value of an array": "To ask whether an array was given, write `is not None`.",
    "arrays can be converted to Python scalars": "Use NumPy's function (np.exp, np.sqrt), "
    "since those in math take one number at a time.",
    "object is not callable": "An argument such as f_x is the value f(x), and no function.",
    "ufunc 'bitwise_xor'": "In Python a power is **, not ^.",
    "for ^:": "In Python a power is **, not ^.",
    "'float' object cannot be interpreted as an integer": "Divide with // to get a whole number.",
}


class _Screen(io.BytesIO):
    """Keeps the start of what is printed, however much that is."""

    shown = b""

    def write(self, data: Any) -> int:
        self.shown += bytes(data[: _MOST_PRINTED - len(self.shown)])
        return len(data)


class _NoKeyboardError(BaseException):
    """Not an Exception, so that a loop which retries input() on any error still ends."""


def _no_input(prompt: object = "") -> NoReturn:
    raise _NoKeyboardError


def syntax_problem(code: str) -> Verdict | None:
    try:
        compile(code, READER_FILE, "exec", dont_inherit=True)
    except SyntaxError as error:
        message = f"Python cannot read this: {error.msg.rstrip('.')}."
        return Verdict("", "wrong", message, line=error.lineno)
    except (ValueError, RecursionError, MemoryError) as error:
        return Verdict("", "wrong", f"Python cannot read this file: {error}.")
    return None


class ReaderCode:
    def __init__(
        self, code: str, timed: Callable[[], AbstractContextManager[None]] = nullcontext
    ) -> None:
        self._timed = timed
        self._tree = ast.parse(code)
        self._flags = compile(code, READER_FILE, "exec", dont_inherit=True).co_flags
        self._screen = _Screen()
        self.defined = source.definitions(self._tree)
        # Registered as a module because dataclasses and pickle look their classes up there.
        module = sys.modules["solution"] = ModuleType("solution")
        self.names: dict[str, Any] = module.__dict__
        self.names["__file__"] = READER_FILE
        builtins.input = _no_input
        sys.breakpointhook = lambda *_, **__: None

    @property
    def printed(self) -> str:
        """What the latest call printed."""
        return self._screen.shown.decode("utf-8", "replace")

    def load(self) -> Iterator[Verdict]:
        """Run the file one statement at a time, so that a failed experiment hides no function."""
        import __future__

        flags = self._flags & __future__.annotations.compiler_flag
        problems = 0
        for statement in self._tree.body:
            code = compile(ast.Module([statement], []), READER_FILE, "exec", flags, True, 0)
            _, error = self.attempt(exec, code, self.names)
            if error is not None and (problems := problems + 1) <= _MOST_PROBLEMS:
                yield Verdict("", "wrong", explain(error), line=line_of_error(error))
        for name, other in source.second_names(self._tree).items():
            if other in self.defined and other in self.names:  # which may be defined anew below
                self.names[name] = self.names[other]

    def attempt(
        self, function: Callable[..., Any], /, *args: Any, **kwargs: Any
    ) -> tuple[Any, BaseException | None]:
        """Return the result of a call, or what it raised."""
        self._screen = _Screen()
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self._screen, "utf-8", "replace", "\n", write_through=True
        )
        np.random.seed(0)
        try:
            with self._timed():
                return function(*args, **kwargs), None
        except BaseException as error:
            return None, error

    def line_of(self, name: str) -> int | None:
        return self.defined[name].lineno if name in self.defined else None

    def describe_missing(self, name: str) -> str:
        close = difflib.get_close_matches(name, list(self.defined), 1, 0.85)
        # Numbered names differ by one character and are still different things.
        if close and close[0] != name and not any(map(str.isdigit, name)):
            return f"Nothing is called {name}. If {close[0]} is meant for it, rename that."
        return f"Nothing is called {name}. Define it under that name."


def line_of_error(error: BaseException) -> int | None:
    """The reader's line that is nearest to where an error arose."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == READER_FILE]
    return lines[-1] if lines else None


def explain(error: BaseException) -> str:
    if isinstance(error, _NoKeyboardError):
        return "input() has nobody to ask during a check. Use the function's arguments instead."
    if isinstance(error, SystemExit):
        return "This ends the program. Take out the call to exit."
    if isinstance(error, NotImplementedError):
        return "This part is not written yet. Delete the raise once your code is there."
    if isinstance(error, RecursionError):
        return "RecursionError: a function keeps calling itself and never stops."
    if isinstance(error, MemoryError):
        return "MemoryError: this asks for far too much memory. Check the sizes and the loops."
    last = traceback.format_exception_only(error)[-1]
    advice = next((advice for sign, advice in _ADVICE.items() if sign in last), "")
    text = " ".join(last.split())[:300].replace(" with gufunc signature (n?,k),(k,m?)->(n?,m?)", "")
    return f"{text.rstrip('.')}. {advice}".strip()
