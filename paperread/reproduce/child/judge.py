"""Checks a step of a kit by running its cases on the reader's code and on the worked answer.

A classic mistake is an edit of the worked answer. It is named when the edited answer gives the
same numbers as the reader's code, so it is found however the reader happened to write it.
"""

import ast
import itertools
import traceback
from contextlib import suppress
from typing import Any

import numpy as np

from paperread.model.verdicts import HeatMap, Verdict
from paperread.reproduce.child.compare import as_numbers, difference
from paperread.reproduce.child.reader import ReaderCode, explain, line_of_error
from paperread.reproduce.kit import AnswerEdit, Case, Kit, KitStep, Picture

_CASE_FILE = "<case>"
_HELPERS_FILE = "helpers.py"


class KitError(Exception):
    """The fault is the kit's and not the reader's."""


class Judge:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self._steps = {step.name: step for step in kit.steps}
        self.names = list(self._steps)
        self._helpers = self._load(kit.helpers, _HELPERS_FILE)
        self._answer = self._load(kit.answer, "answer.py")

    def check(self, name: str, reader: ReaderCode) -> Verdict:
        step = self._steps[name]
        # The reader must agree throughout with one of the right answers, not with each in turn.
        right: list[tuple[AnswerEdit, ...]] = [(), *((edit,) for edit in step.alternatives)]
        for case in step.cases:
            want = self._expected(step, case)
            got, error = reader.attempt(self._evaluate, case.call, reader.names)
            if error is not None:
                return self._failure(step, case, error, reader)
            right = [edits for edits in right if self._gives(got, step, case, edits)]
            if not right:
                found = _difference(got, want, step) or "It is right in only some of the cases."
                printed = reader.printed
                message = self._diagnose(step, case, self._results(step, reader))
                message = message or f"{found} {case.advice}".strip()
                return Verdict(name, "wrong", message, case.about, reader.line_of(name), printed)
        return Verdict(name, "right", step.praise)

    def audit(self, name: str) -> None:
        """Make sure that each of a step's mistakes is caught, and under its own description."""
        step = self._steps[name]
        for mistake in step.mistakes:
            where = f"{self.kit.folder / 'kit.toml'}, step {name}: the mistake {mistake.new!r}"
            for case in step.cases:
                try:
                    got = self._edited(case, (mistake,))
                except Exception as error:
                    raise KitError(
                        f"{where} raises {type(error).__name__}, so it cannot be recognised. "
                        "Put a case first on which it gives wrong numbers."
                    ) from error
                if _difference(got, self._expected(step, case), step):
                    if self._diagnose(step, case, self._mistaken(step, mistake)) != mistake.says:
                        raise KitError(f"{where} looks like an earlier one. Change the case.")
                    break
            else:
                raise KitError(f"{where} passes every case. Add a case that it fails.")

    def draw(self, picture: Picture, reader: ReaderCode) -> HeatMap | None:
        size = len(picture.labels)

        def grid(names: dict[str, Any]) -> Any:
            values = as_numbers(reader.attempt(self._evaluate, picture.call, names)[0])
            if values is None or values.shape != (size, size) or not np.isfinite(values).all():
                return None
            return values.real.tolist()

        if grid(self._answer) is None:
            raise KitError(
                f"{self.kit.folder / 'kit.toml'}, heatmap: call does not give {size} by {size} "
                "numbers with answer.py. Correct it, or the labels."
            )
        values = grid(reader.names)
        return HeatMap(picture.title, picture.labels, values, picture.caption) if values else None

    def _failure(
        self, step: KitStep, case: Case, error: BaseException, reader: ReaderCode
    ) -> Verdict:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        line = line_of_error(error)
        by_kit = frame.f_code.co_filename in (_CASE_FILE, _HELPERS_FILE)
        if isinstance(error, AssertionError) and by_kit and str(error):
            message = str(error)
        elif isinstance(error, NotImplementedError):
            message = explain(error)
        elif line is None and isinstance(error, TypeError):
            message = f"{explain(error)} Keep the arguments that the starter code had."
        else:
            message = f"{explain(error)} {case.on_error}".strip()
        return Verdict(step.name, "wrong", message, case.about, line or reader.line_of(step.name))

    def _results(self, step: KitStep, reader: ReaderCode) -> dict[Case, Any]:
        """What the reader's code gives in each case in which it runs."""
        attempts = {c: reader.attempt(self._evaluate, c.call, reader.names) for c in step.cases}
        return {case: got for case, (got, error) in attempts.items() if error is None}

    def _mistaken(self, step: KitStep, mistake: AnswerEdit) -> dict[Case, Any]:
        results = {}
        for case in step.cases:
            with suppress(Exception):  # An edit need not make sense for every case.
                results[case] = self._edited(case, (mistake,))
        return results

    def _diagnose(self, step: KitStep, failed: Case, results: dict[Case, Any]) -> str | None:
        pairs = (p for p in itertools.combinations(step.mistakes, 2) if p[0].old != p[1].old)
        for edits in itertools.chain(((mistake,) for mistake in step.mistakes), pairs):
            if self._gives(results.get(failed), step, failed, edits) and self._is_borne_out(
                step, failed, results, edits
            ):
                return " Also: ".join(dict.fromkeys(edit.says for edit in edits))
        return None

    def _is_borne_out(
        self, step: KitStep, failed: Case, results: dict[Case, Any], edits: tuple[AnswerEdit, ...]
    ) -> bool:
        """Two mistakes can agree on one case by chance, so a second case has its say if it can."""
        agreements = []
        for case, got in results.items():
            with suppress(Exception):
                edited = self._edited(case, edits)
                if case != failed and _difference(edited, self._edited(case, ()), step):
                    agreements.append(_difference(got, edited, step) is None)
        return any(agreements) or not agreements

    def _gives(self, got: Any, step: KitStep, case: Case, edits: tuple[AnswerEdit, ...]) -> bool:
        try:
            return _difference(got, self._edited(case, edits), step) is None
        except Exception:  # An edit need not make sense for every case.
            return False

    def _edited(self, case: Case, edits: tuple[AnswerEdit, ...]) -> Any:
        code = self.kit.answer
        for edit in edits:
            code = edit.apply(code)
        return self._evaluate(case.call, self._load(code, "answer.py") if edits else self._answer)

    def _expected(self, step: KitStep, case: Case) -> Any:
        where = f"{self.kit.folder / 'kit.toml'}, step {step.name}: the case {case.about!r}"
        try:
            first, second = self._edited(case, ()), self._edited(case, ())
        except Exception as error:
            raise KitError(
                f"{where} fails with answer.py ({_brief(error)}). Correct one of them."
            ) from error
        if first is None:
            raise KitError(f"{where} gives None with answer.py. Make it return its result.")
        if _difference(first, second, step):
            raise KitError(f"{where} gives another result each time. Use normal() or uniform().")
        return first

    def _evaluate(self, call: str, names: dict[str, Any]) -> Any:
        """Run a case on inputs made afresh, so that code which works in place does no harm."""
        random = np.random.default_rng(0)
        np.random.seed(0)
        scope = {
            "np": np,
            "normal": lambda *shape: random.standard_normal(shape),
            "uniform": lambda *shape: random.random(shape),
            **self._helpers,
            **{name: names[name] for name in self._steps if name in names},
        }
        *statements, last = ast.parse(call).body
        assert isinstance(last, ast.Expr)
        exec(compile(ast.Module(statements, []), _CASE_FILE, "exec", optimize=0), scope)
        return eval(compile(ast.Expression(last.value), _CASE_FILE, "eval"), scope)

    def _load(self, code: str, file: str) -> dict[str, Any]:
        names: dict[str, Any] = {"__name__": __name__}
        try:
            exec(compile(code, file, "exec", optimize=0), names)
        except Exception as error:
            raise KitError(
                f"{self.kit.folder / file} does not run ({_brief(error)}). Correct it."
            ) from error
        return names


def _difference(got: Any, want: Any, step: KitStep) -> str | None:
    return difference(got, want, step.tolerance, step.returns, step.squeeze)


def _brief(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:200]
