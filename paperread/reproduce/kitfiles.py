"""Finds a paper's kit and reads it, with one clear line for each slip that a teacher can make."""

import ast
import difflib
import hashlib
import re
import tomllib
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from paperread.disk.text import read_text
from paperread.errors import PaperreadError
from paperread.model.explanation import TeachingNote
from paperread.reproduce.kit import AnswerEdit, Case, Kit, KitStep, Picture, Place
from paperread.reproduce.source import definitions
from paperread.resources import shipped_templates

_LIMIT = 2**20
_KINDS = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}
T = TypeVar("T")


def find_kit(paper_id: str, user_templates: Path) -> Kit | None:
    """Return the kit for a paper. One in the user's templates wins over a shipped one."""
    for templates in (user_templates, shipped_templates()):
        for path in sorted((templates / "kits").glob("*/kit.toml")):
            # Only a kit that mentions this paper is parsed, so a broken one harms no other paper.
            if paper_id in _read(path) or paper_id.replace("/", "_") == path.parent.name:
                papers = _papers(_parse(path))
                if paper_id in papers or paper_id.replace("/", "_") == path.parent.name:
                    return load_kit(path.parent)
    return None


def digest_of_kit(kit: Kit) -> str:
    """Changes with any of the kit's code, and with any module beside it that it could import."""
    modules = sorted(path for path in kit.folder.rglob("*.py") if path.is_file())
    code = (kit.steps, kit.starter, kit.answer, kit.helpers, kit.pictures, *map(_read, modules))
    return hashlib.sha256(repr(code).encode(errors="replace")).hexdigest()


def load_kit(folder: Path) -> Kit:
    top = _parse(folder / "kit.toml")
    top.allow("title", "papers", "steps", "heatmap", "notes")
    papers = _papers(top)
    starter, answer = _code(folder / "starter.py"), _code(folder / "answer.py")
    helpers = _code(folder / "helpers.py") if (folder / "helpers.py").exists() else ""
    steps = tuple(_step(table, starter, answer) for table in top.tables("steps", "step"))
    names = [step.name for step in steps]
    if not steps:
        top.fail("there are no steps", "Add a [[steps]] table")
    if twice := next((name for name in names if names.count(name) > 1), None):
        top.fail(f"two steps are named {twice}", "Rename one")
    pictures = tuple(_picture(table, names) for table in top.tables("heatmap", "heatmap"))
    notes = [_notes(table, papers) for table in top.tables("notes", "note")]
    by_paper = {paper: tuple(note[paper] for note in notes if paper in note) for paper in papers}
    title = top.get("title", str, folder.name)
    return Kit(folder, title, steps, starter, answer, helpers, pictures, by_paper)


class _Table:
    """A TOML table that knows how to say where it is."""

    def __init__(self, data: dict[str, Any], where: str) -> None:
        self.data = data
        self.where = where

    def fail(self, problem: str, remedy: str = "Correct it") -> NoReturn:
        raise PaperreadError(f"{self.where}: {problem}. {remedy}.")

    def allow(self, *keys: str) -> None:
        for key in self.data:
            if key not in keys:
                close = difflib.get_close_matches(key, keys, 1) or keys
                self.fail(f"{key!r} is not a setting here", f"Use {' or '.join(close)}")

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self.data.get(key, default)
        if value is None:
            self.fail(f"{key} is missing", "Add it")
        if kind is float and type(value) is int:
            value = float(value)
        if type(value) is not kind:
            self.fail(f"{key} must be {_KINDS[kind]}")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.data.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            self.fail(f"{key} must be a list of texts", "Put each one in quotes")
        return tuple(items)

    def table(self, key: str) -> "_Table":
        value = self.data.get(key, {})
        if not isinstance(value, dict):
            self.fail(f"{key} must be a table")
        return _Table(value, f"{self.where}, {key}")

    def tables(self, key: str, noun: str) -> list["_Table"]:
        value = self.data.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            self.fail(f"{key} must be a list of tables", "Head each with double brackets")
        return [_Table(item, f"{self.where}, {noun} {n}") for n, item in enumerate(value, 1)]

    def call(self) -> str:
        call = self.get("call", str).strip()
        try:
            body = _compile(call).body
        except SyntaxError as error:
            self.fail(f"call is not valid Python ({error.msg})")
        if not body or not isinstance(body[-1], ast.Expr):
            self.fail("call gives no value", "End it with the expression to compare")
        return call


def _read(path: Path) -> str:
    return read_text(path, _LIMIT)


def _parse(path: Path) -> _Table:
    try:
        return _Table(tomllib.loads(_read(path)), str(path))
    except tomllib.TOMLDecodeError as error:
        raise PaperreadError(f"{path} is not valid TOML: {error}. Correct that line.") from error


def _compile(code: str) -> ast.Module:
    if "\0" in code:
        raise SyntaxError("it holds a null character", ("", 1, 1, ""))
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(code)


def _code(path: Path) -> str:
    if not path.exists():
        raise PaperreadError(f"The kit in {path.parent} has no {path.name}. Add one.")
    code = _read(path)
    try:
        _compile(code)
    except SyntaxError as error:
        raise PaperreadError(f"{path}, line {error.lineno}: {error.msg}. Correct it.") from error
    return code


def _papers(top: _Table) -> list[str]:
    papers = [_bare_id(paper) for paper in top.texts("papers")]
    if not papers:
        top.fail("it names no paper", 'Add a line such as papers = ["1706.03762"]')
    return papers


def _bare_id(paper: str) -> str:
    found = re.search(r"\d{4}\.\d{4,5}|[a-z-]+/\d{7}", paper)
    is_arxiv = found and (found.start() == 0 or "arxiv" in paper.lower())
    return found[0] if found and is_arxiv else paper.strip()


def _step(table: _Table, starter: str, answer: str) -> KitStep:
    table.allow(*KitStep.__dataclass_fields__)
    name = table.get("name", str)
    for file, code in (("starter.py", starter), ("answer.py", answer)):
        if name not in definitions(_compile(code)):
            table.fail(f"{file} has no function or class named {name!r}", "Make the names agree")
    places = table.table("places")
    tolerance = table.get("tolerance", float, KitStep.tolerance)
    if not 0 <= tolerance < 1:
        table.fail("tolerance must be at least 0 and less than 1")
    cases = tuple(_case(case) for case in table.tables("cases", "case"))
    if not cases:
        table.fail("there is nothing to check", "Add a [[steps.cases]] table")
    return KitStep(
        name=name,
        title=table.get("title", str, name),
        cases=cases,
        hints=tuple(hint.strip() for hint in table.texts("hints")),
        mistakes=_edits(table.tables("mistakes", "mistake"), answer, says=None),
        alternatives=_edits(table.tables("alternatives", "alternative"), answer, says=""),
        returns=table.texts("returns"),
        tolerance=tolerance,
        squeeze=table.get("squeeze", bool, False),
        places={_bare_id(paper): _place(places.table(paper)) for paper in places.data},
        praise=table.get("praise", str, ""),
    )


def _case(table: _Table) -> Case:
    table.allow("about", "call", "advice", "on_error")
    call = table.call()
    advice = table.get("advice", str, "")
    return Case(table.get("about", str, call), call, advice, table.get("on_error", str, advice))


def _edits(tables: list[_Table], answer: str, says: str | None) -> tuple[AnswerEdit, ...]:
    edits = []
    for table in tables:
        table.allow("says", "old", "new")
        old = table.get("old", str)
        if not old or old not in answer:
            table.fail(f"answer.py does not contain {old!r}", "Copy old from it exactly")
        if not table.texts("new"):
            table.fail("new is missing", "Add it")
        for new in table.texts("new"):
            edit = AnswerEdit(old, new, table.get("says", str, says))
            try:
                _compile(edit.apply(answer))
            except SyntaxError as error:
                table.fail(f"with {new!r}, answer.py is not valid Python ({error.msg})")
            edits.append(edit)
    return tuple(edits)


def _place(table: _Table) -> Place:
    if any(key.isdigit() for key in table.data):
        table.fail("the dot splits the paper's id in two", "Put the id in quotes")
    table.allow("page", "equations", "find", "label")
    page = table.get("page", int) if "page" in table.data else None
    if page is not None and page < 1:
        table.fail("pages count from 1")
    return Place(page, table.texts("equations"), table.texts("find"), table.get("label", str, ""))


def _notes(table: _Table, papers: list[str]) -> dict[str, TeachingNote]:
    """One note, as it stands in each of the papers that it is for."""
    table.allow("title", "text", "at")
    note = TeachingNote(table.get("title", str), table.get("text", str).strip())
    places = table.table("at")
    notes = {}
    for paper in places.data:
        place = places.table(paper)
        place.allow("section", "figure", "equation")
        if len(place.data) > 1:
            place.fail("a note has one place", "Keep one of section, figure and equation")
        notes[_bare_id(paper)] = replace(note, **{key: place.get(key, str) for key in place.data})
    return notes or dict.fromkeys(papers, note)


def _picture(table: _Table, steps: list[str]) -> Picture:
    table.allow("after", "title", "call", "labels", "caption")
    after = table.get("after", str)
    if after not in steps:
        table.fail(f"no step is named {after!r}", f"Use {' or '.join(steps)}")
    if not (labels := table.texts("labels")):
        table.fail("labels is missing", "Give one for each row")
    return Picture(
        after, table.get("title", str), table.call(), labels, table.get("caption", str, "")
    )
