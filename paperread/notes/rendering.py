"""Fills the notes template. docs/notes.md lists what a template is given."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any
from urllib.parse import quote

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from paperread import maths
from paperread.disk.text import read_text
from paperread.errors import PaperreadError
from paperread.extract.latex.katex import renders
from paperread.extract.prose.sentences import first_sentence
from paperread.model import identifiers
from paperread.model.budgets import Budget
from paperread.model.equation_labels import line_to_fill
from paperread.model.explanation import Explanation, TeachingNote
from paperread.model.guide import Guide
from paperread.model.markdown import (
    escape,
    escape_inline,
    escape_opening,
    with_dollars,
    with_fixed_spaces,
)
from paperread.model.maths_text import MathsText
from paperread.model.outline import Equation, Float, Outline
from paperread.model.paper import Paper
from paperread.model.tex import unicode_text
from paperread.model.text import counted, printable, shorten
from paperread.notes import markdown, selection, wording
from paperread.notes.markdown import Markdown
from paperread.notes.schedule import apportion, schedule, summing_up
from paperread.reproduce.tasks import Task
from paperread.resources import shipped_templates

TEMPLATE = "notes.md.j2"
_LONGEST_READING = 160  # characters
_LETTERS_TO_A_SIGN = 2  # at the least, when a formula is read aloud
_TOO_LONG = 1.2  # times the budget


@dataclass(frozen=True)
class Material:
    """What the notes are made from."""

    paper: Paper
    outline: Outline
    budgets: Mapping[str, Budget]
    guide: Callable[[str, int], Guide | None]  # of a figure or a table, by its kind and index
    glossary: Sequence[Explanation] = ()
    tasks: Sequence[Task] = ()
    code: Sequence[tuple[str, str]] = ()  # links to implementations, each with whose it is
    read_first: Sequence[tuple[str, str | None, str]] = ()  # title, arXiv id or DOI, and reason
    pdf: Path | None = None
    groundwork: Sequence[Explanation] = ()
    teaching: Sequence[TeachingNote] = ()
    cited: Sequence[tuple[Paper, str, Path]] = ()  # held papers, their folders' names and notes
    kept: Collection[str] = ()  # steps that are set out, whatever their rank


class _Sandbox(SandboxedEnvironment):
    """A template may have come with someone else's library, and gets only plain values and ours.

    Jinja would let it go from one of our modules to `os`, or ask an array to write a file.
    """

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        package = type(obj).__module__.partition(".")[0]
        is_plain = package in ("builtins", "jinja2", "paperread")
        is_ours = (
            not isinstance(obj, ModuleType) or getattr(value, "__module__", "") == obj.__name__
        )
        return is_plain and is_ours and super().is_safe_attribute(obj, attr, value)


class NotesTemplate:
    """Ours, with the user's files in place of those of the same names."""

    def __init__(self, user_templates: Path) -> None:
        self._user_templates = user_templates
        self._theirs: list[str] = []  # the user's files that were loaded
        self._environment = _Sandbox(
            loader=jinja2.FunctionLoader(self._load),
            undefined=jinja2.StrictUndefined,
            finalize=_as_markdown,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            optimized=False,  # It is rendered once.
        )
        self._environment.tests["renderable"] = lambda latex: bool(latex) and renders(latex)
        self._environment.filters |= {
            "display": markdown.display_maths,
            "inline": markdown.inline_maths,
            "indented": _indented,
            "yaml": markdown.yaml_value,
            "unicode": unicode_text,
            "shorten": shorten,
            "counted": counted,
            "slug": markdown.slug,
            "name": wording.section_name,
            "number": wording.number,
            "listing": wording.listing,
            "first_sentence": first_sentence,
            "question": wording.question,
            "excerpt": wording.excerpt,
            "without_id": wording.without_id,
        }

    def preparations(self) -> list[Callable[[], object]]:
        """Each compiles one of our parts, which `render` would otherwise have to do."""
        names = (f"notes/{path.name}" for path in (shipped_templates() / "notes").glob("*.j2"))
        ours = (name for name in names if not (self._user_templates / name).exists())
        return [partial(self._environment.get_template, name) for name in sorted(ours)]

    def render(self, material: Material, target: Path, picture: Callable[[Path], Path]) -> str:
        """Return notes to be stored as `target`. `picture` says where they will find an image."""
        context, theirs = _context(material, target, picture), self._theirs
        try:
            return self._environment.get_template(TEMPLATE).render(context)
        except Exception as error:  # a template can raise whatever Python can
            if not theirs or isinstance(error, PaperreadError):
                raise
            running = (frame.filename for frame in reversed(extract_tb(error.__traceback__)))
            own = next((file for file in running if file in theirs), theirs[-1])
            line = f", line {error.lineno}" if isinstance(error, jinja2.TemplateSyntaxError) else ""
            raise PaperreadError(
                f"Your template {own}{line} failed: {str(error).rstrip('.')}. Mend it, or move it "
                "away to use the built-in one."
            ) from error

    def _load(self, name: str) -> tuple[str, str, None] | None:
        own = name.startswith("default/")  # lets a user's template extend ours
        folders = (self._user_templates, shipped_templates())[own:]
        paths = (folder / name.removeprefix("default/") for folder in folders)
        path = next((p for p in paths if ".." not in Path(name).parts and p.is_file()), None)
        if path == self._user_templates / name:
            self._theirs.append(str(path))
        return (read_text(path, 2**20), str(path), None) if path else None


def _as_markdown(value: object) -> str:
    if isinstance(value, Markdown) or hasattr(value, "__html__"):  # the latter after |safe
        return str(value)
    if isinstance(value, MathsText):
        return escape_opening(with_dollars(value, _words, _formula).strip())
    return "" if value is None else escape(str(value))


def _words(text: str) -> str:
    return escape_inline(re.sub(r"\s+", " ", printable(text)), also="|")


def _formula(latex: str) -> str | None:
    return markdown.inline_maths(latex) if renders(latex) else None


def _indented(line: str) -> Markdown:
    """A line of an algorithm, with its number and its depth."""
    written = with_dollars(line, lambda words: escape_inline(printable(words)), _formula)
    return Markdown(escape_opening(with_fixed_spaces(written)))


def _context(material: Material, target: Path, picture: Callable[[Path], Path]) -> dict[str, Any]:
    outline, budgets = material.outline, material.budgets
    minutes = budgets["read"].most
    parts = schedule(outline, minutes, _core(material), material.kept)
    needed = round(sum(part.needed for part in parts))
    pdf = material.pdf and markdown.file_link(material.pdf, target)

    def page(number: int | None) -> Markdown:
        text = f"p. {number}" if number else "page unknown"
        return Markdown(f"[{text}]({pdf}#page={number})" if pdf and number else text)

    def image_link(path: str, title: str) -> Markdown:
        words = escape(title.replace("[", "(").replace("]", ")"))
        return Markdown(f"[{words}]({markdown.file_link(picture(Path(path)), target)})")

    return {
        "paper": material.paper,
        "outline": outline,
        "budgets": budgets,
        "pdf": pdf and Markdown(pdf),
        "parts": parts,
        "needed": needed,
        "too_long": needed > _TOO_LONG * minutes,
        "fits": sum(part.asked for part in parts) <= _TOO_LONG * minutes,
        "summing_up": summing_up(minutes),
        "guide": lambda item: material.guide(item.kind, item.index),
        "glossary": material.glossary,
        "tasks": material.tasks,
        "code": material.code,
        "read_first": material.read_first,
        "cited": [
            (
                held,
                Markdown(re.sub(r"[^\w.-]", "_", name)),
                Markdown(markdown.file_link(notes, target)),
            )
            for held, name, notes in material.cited
        ],
        "groundwork": material.groundwork,
        "teaching": material.teaching,
        "spoken": partial(_spoken, outline),
        "words_label": "Read aloud:",
        "pick": selection,
        "page": page,
        # These two say nothing where only the source was read, and no page is known.
        "at": lambda number: Markdown(f", {page(number)}" if number else ""),
        "cite": lambda number: Markdown(f" ({page(number)})" if number else ""),
        "image": lambda path, title: Markdown(f"!{image_link(path, title)}"),
        "image_link": image_link,
        "line_to_fill": lambda index: Markdown(
            escape(line_to_fill(outline, index)).replace("\\$ \\$", "$ $")
        ),
        "link": _web_link,
        "apportion": apportion,
    }


def _core(material: Material) -> list[Float | Equation]:
    """What the third pass implements, and what a kit has a note on."""
    outline, teaching = material.outline, material.teaching
    return [
        *(equation for task in material.tasks for equation in task.equations),
        *(own for own in outline.displays if selection.notes_on(teaching, "equation", own.number)),
        *(own for own in outline.figures if selection.notes_on(teaching, "figure", own.number)),
    ]


def _spoken(outline: Outline, equation: Equation) -> str:
    """An equation in words, unless they are too many to be of help on a page."""
    if not equation.latex or len(equation.text) > _LONGEST_READING / _LETTERS_TO_A_SIGN:
        return ""
    words = maths.reading_of(outline, outline.equations.index(equation))
    return words if len(words) <= _LONGEST_READING else ""


def _web_link(name: str) -> Markdown:
    """Link to an address, an arXiv id or a DOI."""
    if name.startswith(("http://", "https://")):
        return Markdown(f"<{quote(name, safe=':/?#@!&=+,;%~')}>")
    is_doi = identifiers.is_doi(name)
    url = identifiers.doi_url(name) if is_doi else identifiers.arxiv_url(quote(name))
    return Markdown(f"[{'doi' if is_doi else 'arXiv'}:{escape(name)}]({url})")
