"""What there is to reproduce in a paper: the same list for the notes and for the workspace."""

import builtins
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from paperread.maths import CannotRunError, unique
from paperread.model.equation_labels import numbers_of
from paperread.model.outline import Algorithm, Equation, Outline
from paperread.model.text import enumerated
from paperread.reproduce import method
from paperread.reproduce.kit import Kit, Place
from paperread.reproduce.kitfiles import find_kit
from paperread.reproduce.scores import Scores, scores_in
from paperread.reproduce.source import RUN_METHOD

if TYPE_CHECKING:
    from paperread.maths import BoxProgram
    from paperread.reproduce.exercise import Exercise

MOST_TASKS = 6  # equations
SET_UP = "set_up"
_MOST_ALGORITHMS = 2
_MOST_IN_SENTENCES = 3
_MOST_CANDIDATES = 10  # equations that are worked out in the search for tasks, the best first
_MOST_TRIED = 40  # equations that the reader's functions are named after
_MOST_PARTS = 3  # of one display


@dataclass(frozen=True)
class Task:
    name: str  # of the function or class to write; stable, and safe as an anchor
    title: str
    equations: tuple[Equation, ...]
    page: int | None
    exercise: "Exercise | None" = None  # where the equation itself can check the code
    algorithm: Algorithm | None = None
    scores: Scores | None = None
    box: "BoxProgram | None" = None  # the algorithm, once `with_boxes` has found that it runs
    worth: float = 0.0  # of its equation
    own_name: str | None = None  # the paper's, where it has one

    @property
    def function(self) -> str:
        """What other code calls it by."""
        return self.own_name or self.name

    @property
    def second_name(self) -> str:
        """The line that gives its function the paper's name too."""
        return f"{self.own_name} = {self.name}  # under the paper's name" if self.own_name else ""


def tasks_for(paper_id: str, outline: Outline, user_templates: Path) -> list[Task]:
    """The steps of the paper's kit, or else those of its method. A broken kit is an error."""
    kit = find_kit(paper_id, user_templates)
    return kit_tasks(kit, paper_id, outline) if kit else core_tasks(outline)


def load_exercises() -> None:
    """Loads NumPy and the rest of what runs an equation, for a caller that has time to spare."""
    import_module("paperread.reproduce.exercise")


def kit_tasks(kit: Kit, paper_id: str, outline: Outline) -> list[Task]:
    tasks = []
    for step in kit.steps:
        place = step.places.get(paper_id, Place())
        equations = tuple(equation for equation in outline.displays if _is_at(equation, place))
        page = equations[0].page if equations else place.page
        tasks.append(Task(step.name, step.title, equations, page))
    return tasks


def core_tasks(outline: Outline) -> list[Task]:
    """The algorithms and equations of the paper's own method, or else its set-up and results.

    What it defines in sentences fills the room that its displays leave.
    """
    equations = _display_tasks(outline)
    in_sentences = _sentence_tasks(outline, equations)
    boxes = [box for box in outline.algorithms if not outline.is_in_appendix(box.section)]
    taken: set[str] = set()
    algorithms = [
        Task(
            unique(name_for(box.kind, box.number), taken),
            f"{box.kind.title()} {box.number}",
            (),
            box.page,
            algorithm=box,
        )
        for box in (boxes or (() if equations else outline.algorithms))[:_MOST_ALGORITHMS]
    ]
    others = [] if equations else _without_equations(outline)
    return _named(_in_feeding_order(equations + in_sentences)) + algorithms + others


def with_boxes(tasks: list[Task], outline: Outline) -> list[Task]:
    """Stepping through a box takes a while, so a mere list of the tasks does without."""
    return [_with_box(task, outline) for task in tasks]


def tasks_named(outline: Outline, names: set[str]) -> list[Task]:
    """The equations that these functions are named after, whether or not they were planned."""
    named = enumerate(function_names(outline))
    asked = [
        (n, name) for n, name in named if any(f"{own}_".startswith(f"{name}_") for own in names)
    ]
    tasks = (task for n, name in asked[:_MOST_TRIED] for task in _tasks_of(outline, n, name))
    return [task for task in tasks if task.name in names]


def describe(numbers: tuple[str, ...], page: int | None, label: str = "") -> str:
    """Say where something is, as in "Equations 3 and 4, page 2"."""
    parts = [label] if label else []
    if len(numbers) > 1:
        parts.append(f"Equations {enumerated(numbers)}")
    elif numbers:
        parts.append(f"Equation {numbers[0]}")
    return ", ".join([*parts, f"page {page}"] if page else parts)


def _in_feeding_order(tasks: list[Task]) -> list[Task]:
    """Those that run, each after those that feed it, and then the others."""
    running = sorted((t for t in tasks if t.exercise), key=lambda task: task.equations[0].paragraph)
    if not running:
        return tasks
    from paperread.reproduce.joining.order import feeding_order

    order = feeding_order([task.exercise.solution for task in running if task.exercise])
    return [running[place] for place in order] + [task for task in tasks if not task.exercise]


def _named(tasks: list[Task]) -> list[Task]:
    """No function takes the name of another, or of any argument."""
    if not (exercises := [task.exercise for task in tasks if task.exercise]):
        return tasks
    from paperread.maths import RESERVED_NAMES

    reserved = {name for exercise in exercises for name in exercise.names.values()}
    reserved |= {RUN_METHOD, *RESERVED_NAMES, *dir(builtins)}
    taken = {*reserved, *(task.name for task in tasks)}
    names = (task.exercise.own_name if task.exercise else None for task in tasks)
    return [
        replace(task, own_name=unique(f"compute_{name}" if name in reserved else name, taken))
        if name
        else task
        for task, name in zip(tasks, names, strict=True)
    ]


def _with_box(task: Task, outline: Outline) -> Task:
    if task.algorithm:
        from paperread.reproduce.boxes import box_of

        with suppress(CannotRunError):
            return replace(task, box=box_of(outline, task.algorithm))
    return task


def _is_at(equation: Equation, place: Place) -> bool:
    if equation.number:
        return equation.number in place.equations
    written = re.sub(r"\s", "", f"{equation.latex or ''}{equation.text}")
    return equation.page in (0, place.page) and any(text in written for text in place.find)


def _display_tasks(outline: Outline) -> list[Task]:
    """In reading order. Beside equations that run, only the chief one is kept if it does not."""
    own = [n for n, found in enumerate(outline.displays) if method.is_of_method(found, outline)]
    own.sort(key=lambda n: -method.worth(outline.equations[n], outline))
    names = function_names(outline)
    running: dict[int, list[Task]] = {}
    for n in own[:_MOST_CANDIDATES]:
        if len(running) < MOST_TASKS and (tasks := _tasks_of(outline, n, names[n]))[0].exercise:
            running[n] = tasks
    recipes = [n for n in own if method.is_a_recipe(outline.equations[n])][:MOST_TASKS]
    if running:
        recipes = [
            n for n in own[:1] if n in recipes and method.has_arithmetic(outline.equations[n])
        ]
    chosen = {n: [_task(outline, n, names[n])] for n in recipes} | running
    return [task for n in sorted(chosen) for task in chosen[n]]


def _sentence_tasks(outline: Outline, displayed: list[Task]) -> list[Task]:
    """The first that run. A method without displays may define its scores among the experiments."""
    room = min(MOST_TASKS - len({task.equations for task in displayed}), _MOST_IN_SENTENCES)
    names, every = function_names(outline), range(len(outline.displays), len(outline.equations))
    own = [n for n in every if method.is_of_method(outline.equations[n], outline)]
    tasks = (_tasks_of(outline, n, names[n])[0] for n in (own if own or displayed else every))
    return list(islice((task for task in tasks if task.exercise), max(room, 0)))


def _tasks_of(outline: Outline, index: int, name: str) -> list[Task]:
    task = _task(outline, index, name)
    if not outline.equations[index].latex:
        return [task]
    from paperread.reproduce.exercise import exercises_of

    if not (exercises := exercises_of(outline, index)):
        return [task]
    first, *later = exercises[:_MOST_PARTS]
    return [
        replace(task, exercise=first),
        *(
            replace(
                task, name=f"{name}_part_{e.part}", title=f"{task.title}, part {e.part}", exercise=e
            )
            for e in later
        ),
    ]


def _task(outline: Outline, index: int, name: str) -> Task:
    equation, number = outline.equations[index], numbers_of(outline)[index]
    title = f"Equation {number}" if number else "Unnumbered equation"
    return Task(name, title, (equation,), equation.page, worth=method.worth(equation, outline))


def function_names(outline: Outline) -> list[str]:
    taken: set[str] = set()
    return [
        unique(name_for("equation", number) if number else f"equation_on_page_{abs(e.page)}", taken)
        for e, number in zip(outline.equations, numbers_of(outline), strict=True)
    ]


def name_for(kind: str, number: str) -> str:
    slug = re.sub(r"[^a-z0-9]+", "_", number.lower()).strip("_")[:20]
    return f"{kind}_{slug or 'marked'}"


def _without_equations(outline: Outline) -> list[Task]:
    tasks, taken = [], set[str]()
    if outline.values:
        tasks.append(Task(SET_UP, "A number from the set-up", (), outline.values[0].quote.page))
    for scores in scores_in(outline):
        name = unique(name_for("table", scores.table.number), taken)
        tasks.append(
            Task(
                name,
                f"The margins in Table {scores.table.number}",
                (),
                scores.table.page,
                scores=scores,
            )
        )
    return tasks
