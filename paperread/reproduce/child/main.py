"""Takes a job from the runner and reports on it, one line of JSON at a time."""

import json
import os
import pickle
import sys
import warnings
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from paperread import system
from paperread.model.verdicts import Verdict
from paperread.reproduce import source
from paperread.reproduce.child import examples
from paperread.reproduce.child.judge import Judge, KitError
from paperread.reproduce.child.reader import ReaderCode, explain, line_of_error, syntax_problem
from paperread.reproduce.child.timer import StepTimer
from paperread.reproduce.runner import Job

_MEMORY_LIMIT = 4 * 2**30
_MOST_QUOTED = 2000  # characters of what a wrong step printed
_FAULTY = ("wrong", "not_started")


class _Reporter:
    def __init__(self, exchange: Path, timer: StepTimer) -> None:
        self._events = (exchange / "events").open("a", encoding="utf-8")
        self.timer = timer

    def send(self, event: str, **fields: Any) -> None:
        self._events.write(json.dumps({"event": event, **fields}) + "\n")
        self._events.flush()

    def begin(self, name: str) -> None:
        self.send("begin", name=name)
        self.timer.restart()


def main(exchange: str) -> None:
    job: Job = pickle.loads((Path(exchange) / "job").read_bytes())
    reporter = _Reporter(Path(exchange), StepTimer(job.time_limit))
    system.limit_own_memory(_MEMORY_LIMIT)
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    sys.argv = ["solution.py"]
    os.chdir(job.folder)
    sys.path.append(str(job.folder))
    try:
        _work(job, reporter)
    except KitError as error:
        reporter.send("fault", message=str(error))
    reporter.send("end")
    os._exit(0)  # Threads that the reader started must not keep the process alive.


def _work(job: Job, reporter: _Reporter) -> None:
    reporter.begin("")
    if problem := syntax_problem(job.code):
        reporter.send("problem", **asdict(problem))
        return
    judge = Judge(job.kit) if job.kit else None
    reader = ReaderCode(job.code, reporter.timer.counting)
    for problem in reader.load():
        reporter.send("problem", **asdict(problem))
    verdicts = {verdict.name: verdict for verdict in job.done}
    for name in judge.names if judge else examples.names(reader, job.names):
        if name not in verdicts:
            reporter.begin(name)
            verdicts[name] = _verdict(name, reader, judge, job, verdicts)
            if judge and job.audit:
                judge.audit(name)
            reporter.send("verdict", **asdict(verdicts[name]))
    right = {name for name, verdict in verdicts.items() if verdict.status == "right"}
    earned = [picture for picture in job.kit.pictures if picture.after in right] if job.kit else []
    if judge and earned:
        reporter.begin("")
        if heat_map := judge.draw(earned[-1], reader):
            reporter.send("heat_map", **asdict(heat_map))
    if not judge and _can_join(reader, verdicts):
        reporter.begin("")
        _, error = reader.attempt(reader.names[source.RUN_METHOD])
        if error is None:
            reporter.send("method", printed=reader.printed)
        else:
            failure = Verdict("", "wrong", explain(error), line=line_of_error(error))
            reporter.send("problem", **asdict(failure))


def _can_join(reader: ReaderCode, verdicts: dict[str, Verdict]) -> bool:
    """Whether there is a last step, and all that it uses is written and is not wrong."""
    used = source.uses(source.RUN_METHOD, reader.defined)
    is_faulty = any(name in verdicts and verdicts[name].status in _FAULTY for name in used)
    is_blank = any(source.is_blank(reader.defined[name]) for name in used)
    return bool(used) and source.RUN_METHOD in reader.names and not (is_faulty or is_blank)


def _verdict(
    name: str,
    reader: ReaderCode,
    judge: Judge | None,
    job: Job,
    earlier: dict[str, Verdict],
) -> Verdict:
    is_set = (name in job.exercises or name in job.boxes) and not examples.is_listed(reader, name)
    has_check = judge is not None or is_set or examples.has_check(reader, name)
    if name not in reader.names:
        return Verdict(name, "not_started", reader.describe_missing(name), has_check=has_check)
    if name in reader.defined and source.is_blank(reader.defined[name]):
        return Verdict(name, "not_started", line=reader.line_of(name), has_check=has_check)
    used = source.uses(name, reader.defined)
    faulty = [v for v in earlier.values() if v.name in used and v.status in _FAULTY]
    if not any(verdict.stopped for verdict in faulty):
        verdict = judge.check(name, reader) if judge else _without_kit(name, reader, job)
        if verdict.status != "wrong":
            return verdict
        if not faulty:
            return replace(verdict, printed=(verdict.printed or reader.printed)[:_MOST_QUOTED])
    return Verdict(name, "wrong", f"It uses {faulty[0].name}, so get that right first.")


def _without_kit(name: str, reader: ReaderCode, job: Job) -> Verdict:
    """The reader's own examples come first, and stand if the paper's inputs do not suit it."""
    runs = name in job.exercises or name in job.boxes
    own = examples.check(name, reader) if examples.has_check(reader, name) or not runs else None
    if own and (own.status == "wrong" or not runs):
        return own
    from paperread.reproduce.child import boxes, equations

    if name in job.boxes:
        found = boxes.compare(name, reader, job.boxes[name])
    else:
        found = equations.compare(name, reader, job.exercises[name])
    stands = own and own.status == "right" and found.verdict.status != "right"
    return own if own and stands and not found.is_about_numbers else found.verdict
