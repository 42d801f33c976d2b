"""outline: a paper's sections, floats, equations and acronyms."""

from dataclasses import asdict, dataclass

from paperread.actions.results import Fields, Result
from paperread.actions.study.explain import Explainer
from paperread.actions.study.structure import warn_of_gaps
from paperread.library import lookup
from paperread.library.store import Library
from paperread.maths.unicode import to_unicode
from paperread.model.outline import Equation, Outline
from paperread.model.paper import Paper


@dataclass(frozen=True)
class PaperOutline(Result):
    paper: Paper
    outline: Outline

    def fields(self) -> Fields:
        return {"id": self.paper.id, **asdict(self.outline)}


def outline(library: Library, name: str | None) -> PaperOutline:
    paper = lookup.choose(library, name)
    read = Explainer(library, paper).outline
    warn_of_gaps(library, read)
    return PaperOutline(paper, read)


def as_unicode(equation: Equation) -> str:
    return to_unicode(equation.latex) if equation.latex else equation.text
