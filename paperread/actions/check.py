"""Checks the reader's code, ticks what is right, and picks the next hint."""

from dataclasses import dataclass
from pathlib import Path

from paperread.actions.reproduce import Bench, Item, usual_workspace
from paperread.disk import files
from paperread.errors import PaperreadError, UsageError
from paperread.reproduce import heatmap, runner
from paperread.reproduce.kit import Kit, Step
from paperread.reproduce.results import Run
from paperread.reproduce.workspace import Code


@dataclass(frozen=True)
class Checked:
    code: Code
    items: dict[str, Item]  # by name, for every verdict
    run: Run
    picture: Path | None = None


@dataclass(frozen=True)
class Hints:
    step: Step
    given: tuple[str, ...]  # all so far, the newest last


def check(bench: Bench, time_limit: float) -> Checked:
    workspace = bench.workspace
    if not (path := workspace.latest):
        raise PaperreadError(
            f"There is no solution.py in {workspace.folder}. Make one with: paperread reproduce "
            f"{bench.paper.id}, or give its folder with --dir."
        )
    code = workspace.read(path)
    planned = {item.name: item for item in bench.items()}
    run = runner.run(runner.Job(code.text, workspace.folder, tuple(planned), bench.kit, time_limit))
    items = {v.name: Item(v.name, v.name) for v in run.verdicts} | planned
    right = [v.name for v in run.verdicts if v.status == "right" and v.name in planned]
    picture = None
    # The verdicts matter most, so a folder that cannot be written to costs only a warning.
    try:
        if right:
            from paperread.actions.progress import tick_reproduced

            tick_reproduced(bench.library, bench.paper, right)
        if not usual_workspace(bench.library, bench.paper).latest:
            bench.remember()
    except PaperreadError as error:
        bench.library.warn(str(error))
    try:
        if run.heat_map:
            files.write_bytes(workspace.picture, heatmap.to_png(run.heat_map))
            picture = workspace.picture
    except PaperreadError as error:
        bench.library.warn(str(error))
    return Checked(code, items, run, picture)


def check_kit(bench: Bench, time_limit: float) -> Checked:
    """Check a kit's worked answer, and that its cases catch each mistake it lists."""
    kit = bench.need_kit("worked answer")
    items = {item.name: item for item in bench.items()}
    job = runner.Job(kit.answer, kit.folder, tuple(items), kit, time_limit, audit=True)
    return Checked(Code(kit.folder / "answer.py", kit.answer), items, runner.run(job))


def next_hints(bench: Bench, asked: str | None) -> Hints | None:
    """One more hint for a step, by default the first that is not right. None if all are."""
    kit = bench.need_kit("hints")
    step = find_step(kit, asked) if asked else _first_open(bench, kit)
    if not step:
        return None
    if not step.hints:
        raise PaperreadError(f"{step.name} has no hints. See: paperread reproduce --solution")
    return Hints(step, step.hints[: bench.workspace.next_hint(step.name, len(step.hints))])


def find_step(kit: Kit, asked: str) -> Step:
    """By its number, its name, or a part of its name or title that fits no other."""
    word = asked.strip().lower()
    found = [s for n, s in enumerate(kit.steps, 1) if word in (str(n), s.name.lower())]
    found = found or [s for s in kit.steps if word in f"{s.name} {s.title}".lower()]
    if len(found) != 1:
        steps = ", ".join(f"{n} ({step.name})" for n, step in enumerate(kit.steps, 1))
        raise UsageError(f"{asked!r} does not name one step. Give --step one of: {steps}.")
    return found[0]


def _first_open(bench: Bench, kit: Kit) -> Step | None:
    workspace = bench.workspace
    code = workspace.read(workspace.latest or workspace.script)
    names = tuple(step.name for step in kit.steps)
    run = runner.run(runner.Job(code.text, workspace.folder, names, kit))
    if not run.verdicts:
        raise PaperreadError(
            f"{code.path.name} does not run, so it is not clear which step you are on. See why "
            "with: paperread check, or name the step with --step."
        )
    right = {verdict.name for verdict in run.verdicts if verdict.status == "right"}
    return next((step for step in kit.steps if step.name not in right), None)
