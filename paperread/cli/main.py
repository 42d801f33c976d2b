"""The entry point, and the one place that turns a failure into a line and an exit code."""

import errno
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import typer

from paperread.cli.app import app
from paperread.cli.output import ui
from paperread.errors import PaperreadError, UsageError, describe_os_error

FAILED, MISUSED, INTERRUPTED = 1, 2, 130
_OBJECTS_TO_A_COLLECTION = 200_000  # Reading a paper makes many, and hardly any cycles.


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal may lack some of a paper's characters. A pipe or a file need not.
            keeps_own = stream.isatty() and stream.encoding != "ascii"
            stream.reconfigure(encoding=None if keeps_own else "utf-8", errors="replace")
    if os.environ.get("PAPERREAD_DEBUG"):
        logging.basicConfig(format="%(name)s: %(message)s")
        logging.getLogger("paperread").setLevel(logging.DEBUG)
    gc.set_threshold(_OBJECTS_TO_A_COLLECTION)
    code = run(sys.argv[1:])
    gc.freeze()  # or the interpreter would go through every object as it ends
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # or the interpreter would try once more as it ends, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        try:
            code = _parse_and_run(arguments)
        finally:
            ui.activity.clear()
            sys.stdout.flush()
    except PaperreadError as error:
        code = MISUSED if isinstance(error, UsageError) else FAILED
        return _fail(ui.worded(str(error), error.remedy), code)
    except (KeyboardInterrupt, typer.Abort):
        code = INTERRUPTED
    except UnicodeEncodeError as error:
        if error.encoding == "utf-8":
            raise
        return _fail(f"This locale cannot name the file {error.object}. Set PYTHONUTF8=1.")
    except OSError as error:
        if _is_closed_pipe(error):
            return 0
        return _fail(describe_os_error(error, "" if error.filename else "write the output"))
    if code == INTERRUPTED:
        _fail("Interrupted. Run the command again to go on.", label="")
    return code


def _parse_and_run(arguments: Sequence[str]) -> int:
    try:
        code = typer.main.get_command(app)(arguments, "paperread", standalone_mode=False)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "paperread")
        message = error.format_message().rstrip(".")
        stop = "" if message.endswith(("?", ")")) else "."
        return _fail(f"{message}{stop} See: {command} --help", error.exit_code)
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # typer's own answer to a closed pipe
            raise stop.__context__ from None
        raise
    return code if isinstance(code, int) else 0


def _is_closed_pipe(error: OSError) -> bool:
    is_so_on_windows = error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_so_on_windows)


def _fail(message: str, code: int = FAILED, label: str = "Error") -> int:
    logging.getLogger("paperread").debug("The command failed", exc_info=True)
    with suppress(OSError):  # the terminal may be gone
        ui.problem(message, label, "red")
    return code
