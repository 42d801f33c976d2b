"""Finds the thresholds of the PDF reader that no near-miss test holds in place.

    python benchmarks/thresholds.py

Each number that is named at the top of a module in extract/pdf or extract/tables is made half as
large again, and then a third smaller. A threshold is held if the tests in
tests/extract/test_near_*.py notice both changes.
"""

import ast
import importlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).resolve().parents[1]
FACTOR = 1.5
# These run in the worker, or are no part of reading a paper's body.
ELSEWHERE = {"engine", "marks", "worker", "reading", "titlepage", "written"}


def thresholds() -> Iterator[tuple[ModuleType, str]]:
    for package in ("pdf", "tables"):
        for path in sorted((ROOT / "paperread" / "extract" / package).glob("[a-z]*.py")):
            if path.stem in ELSEWHERE:
                continue
            module = importlib.import_module(f"paperread.extract.{package}.{path.stem}")
            for statement in ast.parse(path.read_text(encoding="utf-8")).body:
                if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
                    name = statement.targets[0].id
                    if isinstance(getattr(module, name), int | float):
                        yield module, name


def near_misses() -> list[Callable[[], None]]:
    sys.path.insert(0, str(ROOT))
    tests = []
    for path in sorted((ROOT / "tests" / "extract").glob("test_near_*.py")):
        module = importlib.import_module(f"tests.extract.{path.stem}")
        for name, test in vars(module).items():
            if name == "test_near_miss":
                tests += [lambda c=case, t=test: t(*c) for case in module.CASES.values()]
            elif name.startswith("test_"):
                tests.append(test)
    return tests


def is_noticed(tests: list[Callable[[], None]], home: ModuleType, name: str, new: float) -> bool:
    old = getattr(home, name)
    ours = [m for key, m in sys.modules.items() if key.startswith("paperread.extract.")]
    users = [home] if name.startswith("_") else [m for m in ours if getattr(m, name, None) is old]
    for module in users:
        setattr(module, name, new)
    try:
        for test in tests:
            test()
    except (AssertionError, IndexError):
        return True
    finally:
        for module in users:
            setattr(module, name, old)
    return False


def main() -> None:
    tests, named, loose = near_misses(), list(thresholds()), 0
    for module, name in named:
        old = getattr(module, name)
        changes = (old * FACTOR, old / FACTOR)
        changes = tuple(map(round, changes)) if isinstance(old, int) else changes
        if missed := [new for new in changes if not is_noticed(tests, module, name, new)]:
            loose += 1
            listed = " or ".join(f"{new:.3g}" for new in missed)
            print(f"{module.__name__.split('.', 2)[2]}.{name} = {old:.3g} could be {listed}")
    print(f"{len(named) - loose} of {len(named)} thresholds are held.")


if __name__ == "__main__":
    main()
