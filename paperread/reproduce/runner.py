"""Runs the reader's code in a child process, and starts another when one hangs or dies."""

import json
import os
import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paperread.errors import FileError, PaperreadError, describe_os_error
from paperread.model.corrections import Correction
from paperread.model.verdicts import CheckRun, HeatMap, Verdict
from paperread.reproduce.kit import Kit

if TYPE_CHECKING:
    from paperread.maths import BoxProgram
    from paperread.reproduce.exercise import Exercise

TIME_LIMIT = 10.0
# What the reader's code is called in tracebacks, wherever it came from.
READER_FILE = "solution.py"
_START_UP = 30.0
OWN_WORK = 30.0  # seconds in each step, for choosing inputs and looking for the mistake
# The child must import this very copy of the package, installed or not.
_BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]); import paperread; del sys.path[0]; "
    "from paperread.reproduce.child.main import main; main(sys.argv[2])"
)


@dataclass(frozen=True)
class Job:
    code: str
    folder: Path
    names: tuple[str, ...]
    kit: Kit | None = None
    time_limit: float = TIME_LIMIT  # for loading the file, and again for each step
    audit: bool = False  # also make sure that the kit's cases catch each of its mistakes
    done: tuple[Verdict, ...] = ()  # by an earlier child
    exercises: Mapping[str, "Exercise"] = field(default_factory=dict)  # by the function's name
    boxes: Mapping[str, "BoxProgram"] = field(default_factory=dict)  # likewise


def run(job: Job) -> CheckRun:
    while True:
        events, dump, timed_out = _spawn(job)
        verdicts, problems, heat_map, method = list(job.done), [], None, None
        current: dict[str, Any] | None = None
        for event in events:
            match event.pop("event"):
                case "begin":
                    current = event
                case "verdict":
                    verdicts.append(_verdict(event))
                case "problem":
                    problems.append(_verdict(event))
                case "heat_map":
                    rows = tuple(tuple(row) for row in event["values"])
                    labels = tuple(event["labels"])
                    heat_map = HeatMap(event["title"], labels, rows, event["caption"])
                case "method":
                    method = event["printed"]
                case "fault":
                    raise PaperreadError(event["message"])
                case "end":
                    return CheckRun(tuple(verdicts), tuple(problems), heat_map, method)
        if current is None:
            reason = dump.strip().rpartition("\n")[2] or "it gave no reason"
            raise PaperreadError(
                f"Python could not start the check ({reason}). Reinstall paperread and NumPy."
            )
        stop = _stopped(current["name"], dump, timed_out, job.time_limit)
        if not stop.name or any(verdict.name == stop.name for verdict in verdicts):
            return CheckRun(tuple(verdicts), (*problems, stop))
        job = replace(job, done=(*verdicts, stop))


def _verdict(event: dict[str, Any]) -> Verdict:
    correction = event.pop("correction")
    return Verdict(**event, correction=correction and Correction(**correction))


def _spawn(job: Job) -> tuple[list[dict[str, Any]], str, bool]:
    """Return the child's events, its last words, and whether it ran out of time."""
    package_root = str(Path(__file__).resolve().parents[2])
    # Small arrays gain nothing from threads, and a plot window would wait for ever.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg"}
    try:
        with tempfile.TemporaryDirectory(prefix="paperread-", ignore_cleanup_errors=True) as name:
            exchange = Path(name)
            (exchange / "job").write_bytes(pickle.dumps(job))
            (exchange / "events").touch()
            with (exchange / "dump").open("wb") as errors:
                try:
                    # The child keeps its own time, to the line. This limit is the backstop.
                    subprocess.run(
                        [sys.executable, "-P", "-c", _BOOT, package_root, name],
                        stdin=subprocess.DEVNULL,
                        stdout=subprocess.DEVNULL,
                        stderr=errors,
                        env=environment,
                        timeout=_START_UP + (job.time_limit + OWN_WORK) * (len(job.names) + 2),
                        check=False,
                    )
                    killed = False
                except subprocess.TimeoutExpired:
                    killed = True
            dump = (exchange / "dump").read_text(encoding="utf-8", errors="replace")
            lines = (exchange / "events").read_text(encoding="utf-8").split("\n")[:-1]
    except OSError as error:
        raise FileError(describe_os_error(error, "run the check")) from error
    return [json.loads(line) for line in lines], dump, killed or "Timeout (" in dump


def _stopped(name: str, dump: str, timed_out: bool, limit: float) -> Verdict:
    where = re.search(rf'File "{re.escape(READER_FILE)}", line (\d+)', dump)
    if timed_out:
        message = (
            f"Still running after {limit:g} s, so it was stopped. Look for a loop that never ends."
        )
    else:
        cause = re.search(r"(?:Fatal Python error|Windows fatal exception): (.+)", dump)
        message = f"Python itself stopped while running this{f' ({cause[1]})' if cause else ''}."
    line = int(where[1]) if where else None
    return Verdict(name, "wrong", message, line=line, stopped=True, timed_out=timed_out)
