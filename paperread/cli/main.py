"""The entry point, and the one place that turns a failure into a line and an exit code."""

import gc
import io
import os
import sys
from contextlib import suppress

from paperread import __version__
from paperread.errors import PaperreadError, ReportedError, describe_os_error


def main() -> None:
    gc.set_threshold(50_000)  # a command makes many objects and few cycles
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal may lack some of a paper's characters. A pipe or a file need not.
            keeps_own = stream.isatty() and stream.encoding != "ascii"
            stream.reconfigure(encoding=None if keeps_own else "utf-8", errors="replace")
    try:
        try:
            code = _run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except ReportedError as error:
        code = error.exit_code
    except PaperreadError as error:
        code = _fail(str(error), error.exit_code)
    except KeyboardInterrupt:
        code = 130
    except UnicodeEncodeError as error:
        if error.encoding == "utf-8":
            raise
        code = _fail(f"This locale cannot name the file {error.object}. Set PYTHONUTF8=1.", 1)
    except BrokenPipeError:
        code = _abandon_output(0, 1)
    except OSError as error:
        code = _abandon_output(_fail(describe_os_error(error, _doing(error)), 1), 1)
    if code == 130:
        _fail("Interrupted. Run the command again to go on.", code, label="")
        _abandon_output(code, 1, 2)
    gc.freeze()  # spares the last collection, as the process ends
    sys.exit(code)


def _run(arguments: list[str]) -> int:
    if arguments == ["--version"]:
        sys.stdout.write(f"paperread {__version__}\n")
        return 0
    from paperread.cli.quick import quick_command

    if command := quick_command(arguments):
        command()
        return 0
    return _parse_and_run()


def _parse_and_run() -> int:
    import typer

    from paperread.cli.app import app

    try:
        code = typer.main.get_command(app)(prog_name="paperread", standalone_mode=False)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "paperread")
        message = error.format_message().rstrip(".")
        stop = "" if message.endswith(("?", ")")) else "."
        return _fail(f"{message}{stop} See: {command} --help", error.exit_code)
    except typer.Abort:
        return 130
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # typer's own answer to a closed pipe
            raise stop.__context__ from None
        raise
    return code if isinstance(code, int) else 0


def _doing(error: OSError) -> str:
    return "" if error.filename else "write the output"


def _fail(message: str, code: int, label: str = "Error") -> int:
    from paperread.cli import ui

    with suppress(OSError):  # the terminal may be gone
        ui.problem(message, label, "red")
    return code


def _abandon_output(code: int, *descriptors: int) -> int:
    """Keep the interpreter from trying to flush these streams once more as it ends."""
    for descriptor in descriptors:
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    return code
