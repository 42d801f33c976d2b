"""What there is to reproduce in a paper: the same list for the notes and for the workspace."""

import re
from dataclasses import dataclass
from pathlib import Path

from paperread.model.outline import Equation, Outline
from paperread.reproduce.kit import Kit, Place
from paperread.reproduce.kitfiles import find_kit
from paperread.maths.identifiers import unique

MOST_TASKS = 6

DEFINES = re.compile(r"[=←≜≔≡≈≃]|\\(?:leftarrow|gets|triangleq|coloneqq|equiv|approx|simeq)\b")
# Signs of a statement about things, or of a problem to solve, rather than a recipe.
_HARD = re.compile(
    r"\\(?:o?i*int|partial|nabla|forall|exists|lim|sup|inf|arg|le|leq|ge|geq|propto|sim"
    r"|rangle|mapsto|Rightarrow)(?![A-Za-z])|\\mathbb\s*\{?E|argm|\\m(?:in|ax)_|[∫∂∇∀∃≤≥∝∼⟩⇒]"
)
_ARITHMETIC = re.compile(r"[-+/^−×·√∑]|\\(?:frac|sum|prod|sqrt|exp|log|cdot|times|max|min)")
_ROLE_WEIGHT = {"proof": -6.0, "related": -2.0, "results": -1.0, "references": -6.0, "back": -6.0}


@dataclass(frozen=True)
class Task:
    name: str  # of the function or class to write; stable, and safe as an anchor
    title: str
    equations: tuple[Equation, ...]
    page: int | None


def tasks_for(paper_id: str, outline: Outline, user_templates: Path) -> list[Task]:
    """The steps of the paper's kit, or else its core equations. A broken kit is an error."""
    kit = find_kit(paper_id, user_templates)
    return kit_tasks(kit, paper_id, outline) if kit else core_tasks(outline)


def kit_tasks(kit: Kit, paper_id: str, outline: Outline) -> list[Task]:
    tasks = []
    for step in kit.steps:
        place = step.places.get(paper_id, Place())
        equations = tuple(equation for equation in outline.equations if _is_at(equation, place))
        page = equations[0].page if equations else place.page
        tasks.append(Task(step.name, step.title, equations, page))
    return tasks


def core_tasks(outline: Outline) -> list[Task]:
    """The few equations that the text leans on and that can be computed, in reading order."""
    scores = {
        index: _score(equation, outline)
        for index, equation in enumerate(outline.equations)
        if _is_candidate(equation)
    }
    chosen = sorted(sorted(scores, key=lambda index: -scores[index])[:MOST_TASKS])
    taken: set[str] = set()
    return [_task(outline.equations[index], taken) for index in chosen]


def describe(numbers: tuple[str, ...], page: int | None, label: str = "") -> str:
    """Say where something is, as in "Equations 3 and 4, page 2"."""
    parts = [label] if label else []
    if len(numbers) > 1:
        parts.append(f"Equations {', '.join(numbers[:-1])} and {numbers[-1]}")
    elif numbers:
        parts.append(f"Equation {numbers[0]}")
    return ", ".join([*parts, f"page {page}"] if page else parts)


def _is_at(equation: Equation, place: Place) -> bool:
    if equation.number:
        return equation.number in place.equations
    written = re.sub(r"\s", "", f"{equation.latex or ''}{equation.text}")
    return equation.page in (0, place.page) and any(text in written for text in place.find)


def _is_candidate(equation: Equation) -> bool:
    written = equation.latex or equation.text
    # With only a picture to go by, the reader must judge.
    return bool(DEFINES.search(written)) if written else bool(equation.number)


def _score(equation: Equation, outline: Outline) -> float:
    written = equation.latex or equation.text
    score = 1.5 * min(equation.mentions, 4) + (2 if equation.number else 0)
    score += 1 if _ARITHMETIC.search(written) else 0
    score -= 3 * min(len(set(_HARD.findall(written))), 3)
    score -= min(max(len(written) - 160, 0) / 80, 5)
    if equation.symbols:
        defined = sum(symbol.definition is not None for symbol in equation.symbols)
        score += 2 * defined / len(equation.symbols) - max(len(equation.symbols) - 8, 0) / 2
    if equation.section is not None and 0 <= equation.section < len(outline.sections):
        section = outline.sections[equation.section]
        score += _ROLE_WEIGHT.get(section.role, 0) - (4 if section.appendix else 0)
    return score


def _task(equation: Equation, taken: set[str]) -> Task:
    if equation.number:
        slug = re.sub(r"[^a-z0-9]+", "_", equation.number.lower()).strip("_")[:20]
        name, title = f"equation_{slug or 'marked'}", f"Equation {equation.number}"
    else:
        name, title = f"equation_on_page_{abs(equation.page)}", "Unnumbered equation"
    return Task(unique(name, taken), title, (equation,), equation.page)
