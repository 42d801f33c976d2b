"""Writes the worked answer to a paper without a kit."""

from paperread.maths import box_function, to_function, with_imports
from paperread.reproduce.joining.last_step import last_step
from paperread.reproduce.tasks import Task

_HEAD = '"""The method as printed. Yours may look quite different and be just as right."""'


def worked_answer(tasks: list[Task]) -> str:
    """Each function that can be checked, after the helpers that they need, and the last step."""
    helpers: dict[str, None] = {}
    functions: list[str] = []
    for task in tasks:
        if task.exercise:
            needed, function = to_function(task.exercise.solution.program, task.name)
        elif task.box:
            needed, function = box_function(task.box, task.name)
        else:
            continue
        helpers |= dict.fromkeys(needed)
        functions += filter(None, (function, task.second_name))
    parts = [*helpers, *functions, last_step(tasks).rstrip()]
    return f"{_HEAD}\n\n{with_imports([part for part in parts if part])}"
