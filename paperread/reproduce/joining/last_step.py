"""Writes `run_method`. A paper's words reach it only as comments and as quoted strings."""

import re
import textwrap
from collections.abc import Iterator

import numpy as np

from paperread.maths import (
    Array,
    Neutral,
    feedback_of,
    identifier,
    latex_of,
    shown,
    to_function,
    unique,
    with_imports,
)
from paperread.model.text import one_line, shorten
from paperread.reproduce.comments import comment
from paperread.reproduce.joining.contrasts import Contrast, contrasts
from paperread.reproduce.joining.toy import EXAMPLES, Datum, ToyStage, toy_run
from paperread.reproduce.source import RUN_METHOD
from paperread.reproduce.tasks import Task

_STEPS = 5  # of an update
_TRIES = 8  # sets of toy data, in search of one on which a choice turns on the idea
_LONGEST_LABEL = 60
_INDENT = " " * 4
_CHOOSES = re.compile(r"(?i)maximi[sz]|highest|largest")
_GUIDE = (
    "Last step: the method runs. This is written for you. It joins your functions on toy data, "
    "and `paperread check` shows what it prints once they are right. The data, and the choice of "
    "what to leave out, are paperread's and say nothing of the paper's results. Change them freely."
)
_SHOW = """def show(label, value):
    text = np.array2string(np.asarray(value), formatter={"all": "{:.4g}".format})
    print(f"{label}: {' '.join(text.split())}")"""


def last_step(tasks: list[Task]) -> str:
    """`tasks` are in the order in which they feed each other. Nothing, if none of them runs."""
    if not (parts := [task for task in tasks if task.exercise]):
        return ""
    left_out = [t.title for t in tasks if not t.exercise and (t.equations or t.algorithm)]
    stages, found = _telling_run(parts)
    writer = _MethodWriter(dict(zip(stages, parts, strict=True)))
    body = "\n\n".join(filter(None, writer.blocks(found)))
    remarks = "".join(
        f"#\n{comment(remark)}" for remark in _left_to_the_reader(writer.parts, left_out)
    )
    return (
        f"{comment(_GUIDE)}{remarks}def {RUN_METHOD}():\n{textwrap.indent(body, _INDENT)}\n\n\n"
        f'if __name__ == "__main__":\n{_INDENT}{RUN_METHOD}()\n'
    )


def _telling_run(parts: list[Task]) -> tuple[list[ToyStage], list[Contrast]]:
    runs = []
    for seed in range(_TRIES):
        stages = toy_run([part.exercise.solution for part in parts if part.exercise], seed)
        own = dict(zip(stages, parts, strict=True))
        found = contrasts(stages, sorted(stages, key=lambda stage: -own[stage].worth))
        choices = [each for each in found if _is_a_choice(each.outcome, own[each.outcome])]
        if all(each.without.argmax() != each.outcome.result.value.argmax() for each in choices):
            return stages, found
        runs.append((stages, found))
    return runs[0]


def _is_a_choice(stage: ToyStage, part: Task) -> bool:
    """Whether it scores each of several things, of which the paper takes the best."""
    is_score = stage.result.is_batch and stage.result.value.ndim == 1 and not stage.solution.left
    lead = part.equations[0].lead
    return is_score and bool(lead and _CHOOSES.search(lead.text))


def _left_to_the_reader(parts: dict[ToyStage, Task], left_out: list[str]) -> Iterator[str]:
    results = {stage.result for stage in parts}
    terms = (
        q.shown
        for s in parts
        for q, datum in s.arguments.items()
        if q.is_term and datum not in results
    )
    if names := list(dict.fromkeys(terms)):
        yield f"Left to you: made-up numbers stand in for {', '.join(names)}."
    for stage, part in parts.items():
        for quantity in stage.loose:
            why = "the one that is worked out before it does not fit"
            yield f"Left to you: {part.title} gets a made-up {quantity.shown}, since {why}."
    if left_out:
        yield f"Left to you: {', '.join(left_out)} {'are' if left_out[1:] else 'is'} not joined in."


class _MethodWriter:
    def __init__(self, parts: dict[ToyStage, Task]) -> None:
        self.parts = parts
        self._taken = {part.function for part in parts.values()} | {
            "show",
            "joined",
            "i",
            "print",
            RUN_METHOD,
        }
        self._names: dict[Datum, str] = {}
        for stage in parts:
            for datum in stage.arguments.values():
                if datum not in self._names:
                    self._names[datum] = unique(identifier(datum.latex), self._taken)
            left = stage.solution.left
            name = identifier(latex_of(left[:1])) if left and left[0].is_name else "value"
            is_update = stage.solution.statement.relations[:1] == ("←",)
            self._names[stage.result] = unique(f"new_{name}" if is_update else name, self._taken)

    def blocks(self, found: list[Contrast]) -> Iterator[str]:
        results = {stage.result for stage in self.parts}
        data = ((name, datum) for datum, name in self._names.items() if datum not in results)
        yield "\n".join(f"{name} = {_literal(datum.value)}" for name, datum in data)
        changed = dict.fromkeys(self._changed(contrast) for contrast in found)
        lines = [line for stage in self.parts for line in self._call(stage)]
        lines += [
            "return {",
            *(f"{_INDENT}{self._label(s)!r}: {self._names[s.result]}," for s in self.parts),
            "}",
        ]
        yield f"def joined({', '.join(f'{name}={name}' for name in changed)}):\n" + textwrap.indent(
            "\n".join(lines), _INDENT
        )
        yield _SHOW
        yield "for label, result in joined().items():\n    show(label, result)"
        for outcome in dict.fromkeys(contrast.outcome for contrast in found):
            yield self._contrasted(outcome, [each for each in found if each.outcome is outcome])
        if not found:
            yield comment(
                "No part was found that it could be run without. Try leaving one out yourself."
            ).rstrip()

    def _call(self, stage: ToyStage) -> list[str]:
        name, function = self._names[stage.result], self.parts[stage].function
        arguments = {
            q: self._names[datum] + ("[i]" if q in stage.each else "")
            for q, datum in stage.arguments.items()
        }
        call = f"{function}({', '.join(arguments.values())})"
        if stage.each:
            return [f"{name} = np.array([{call} for i in range({EXAMPLES})])"]
        if not self._is_repeated(stage) or not (feedback := feedback_of(stage.solution)):
            return [f"{name} = {call}"]
        first, arguments[feedback.state] = arguments[feedback.state], f"{name}[-1]"
        return [
            f"{name} = [{first}]",
            f"for i in range({_STEPS}):",
            f"{_INDENT}{name}.append({function}({', '.join(arguments.values())}))",
        ]

    def _is_repeated(self, stage: ToyStage) -> bool:
        """Whether it is an update that needs only its own result, which nothing else takes."""
        feedback = feedback_of(stage.solution)
        is_taken = any(stage.result in other.arguments.values() for other in self.parts)
        is_simple = feedback and len(feedback.sources) == 1 and not feedback.counter
        return bool(is_simple) and not (is_taken or stage.each)

    def _label(self, stage: ToyStage) -> str:
        solution = stage.solution
        name = shorten(one_line(shown(solution.left or solution.side)), _LONGEST_LABEL)
        steps = f", over {_STEPS} steps" if self._is_repeated(stage) else ""
        part = self.parts[stage]
        is_shared = sum(other.title == part.title for other in self.parts.values()) > 1
        return f"{name} ({part.name if is_shared else part.title}{steps})"

    def _changed(self, contrast: Contrast) -> str:
        """The name of the setting or of the function that gives way."""
        if not isinstance(contrast.ablation, Neutral):
            return self.parts[contrast.stage].function
        datum = contrast.stage.arguments[contrast.ablation.quantity]
        sources = (part.function for stage, part in self.parts.items() if stage.result is datum)
        return next(sources, self._names[datum])

    def _contrasted(self, outcome: ToyStage, found: list[Contrast]) -> str:
        """Prints one result in full, and then without each part."""
        label = self._label(outcome)
        runs, functions = {"In full": f"joined()[{label!r}]"}, []
        for contrast in found:
            words, other, function = self._without(contrast)
            runs[words] = f"joined({self._changed(contrast)}={other})[{label!r}]"
            functions.append(function)
        lines = [
            f"print({chr(10) + label!r})",
            *(f"show({'  ' + words!r}, {run})" for words, run in runs.items()),
        ]
        if _is_a_choice(outcome, self.parts[outcome]):
            lines += [
                f"show({f'  {words}, the largest is number'!r}, np.argmax({run}) + 1)"
                for words, run in runs.items()
            ]
        return "\n\n".join([*filter(None, functions), "\n".join(lines)])

    def _without(self, contrast: Contrast) -> tuple[str, str, str]:
        """Its words, the argument that takes the part's place, and any code that this needs."""
        ablation, changed = contrast.ablation, self._changed(contrast)
        if isinstance(ablation, Neutral):
            is_worked_out = any(changed == part.function for part in self.parts.values())
            value = f"{'lambda *_: ' if is_worked_out else ''}{ablation.value}"
            return f"With {ablation.quantity.shown} = {ablation.value}", value, ""
        name = unique(f"{changed}_without", self._taken)
        helpers, function = to_function(ablation.program, name)
        code = with_imports([*helpers, function]).replace("import numpy as np\n", "")
        words = f"Without {shorten(one_line(ablation.part), _LONGEST_LABEL)}"
        return words, name, re.sub(r"\n{3,}", "\n\n", code).strip()


def _literal(value: Array) -> str:
    """Whole numbers stay whole only where they are single, since arrays are divided in place."""
    if not value.shape:
        number = value.item()
        return repr(int(number) if isinstance(number, float) and number.is_integer() else number)
    return f"np.array({np.asarray(value).tolist()})"
