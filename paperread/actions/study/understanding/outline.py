"""outline: a paper's sections, floats, equations and acronyms, and why they were read so."""

import re
from dataclasses import asdict, dataclass
from typing import Any

from paperread.actions.results import Fields, Result
from paperread.actions.study.understanding.equation import runs
from paperread.actions.study.understanding.explain import Explainer
from paperread.actions.study.understanding.structure import no_pdf, outline_of, warn_of_gaps
from paperread.errors import MissingFileError, NotFoundError, UsageError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.decision import Decision
from paperread.model.equation_labels import labels_of
from paperread.model.notation import skeleton
from paperread.model.outline import Float, Outline
from paperread.model.paper import Paper
from paperread.model.text import one_line, shorten

_LINE_LETTERS = 20  # a line with so many is meant, if it is only a part of what was asked for
_ECHOED_CHARACTERS = 60


@dataclass(frozen=True)
class PaperOutline(Result):
    paper: Paper
    outline: Outline

    def fields(self) -> Fields:
        """The JSON's "sections" are the displayed ones. A letter's own come first, in "run_ins"."""
        fields, hidden = asdict(self.outline), len(self.outline.run_ins)
        del fields["formulas"], fields["long_names"]  # These only feed the reading of equations.
        del fields["definitions"]  # `symbols` has the clearest, and each equation the nearest
        for symbol in fields["symbols"]:
            del symbol["letter_meaning"]
        for figure in fields["figures"]:
            figure |= figure.pop("drawing")
            del figure["opening"], figure["bitmap_share"]
        for index, equation in enumerate(fields["equations"]):
            del equation["nearby"], equation["beside"], equation["formulas_before"]
            del equation["paragraph"], equation["in_sentence"]
            equation["text"] = self.outline.equations[index].text
            for symbol in equation["symbols"]:
                del symbol["letter_meaning"]
            equation["runs"] = runs(self.outline, index)
        displays, labels = len(self.outline.displays), labels_of(self.outline)
        labelled = zip(labels[displays:], fields["equations"][displays:], strict=True)
        fields["inline_equations"] = [{"label": label, **own} for label, own in labelled]
        fields["equations"] = fields["equations"][:displays]
        sections = fields.pop("sections")
        split = {"sections": sections[hidden:], "run_ins": sections[:hidden]}
        if hidden:
            fields, split = _renumbered(fields, hidden), _renumbered(split, hidden)
        return {"id": self.paper.id, **split, **fields}


@dataclass(frozen=True)
class Reasons(Result):
    paper: Paper
    decisions: list[Decision]

    def fields(self) -> Fields:
        return {"id": self.paper.id, "decisions": self.decisions}


def outline(library: Library, name: str | None) -> PaperOutline:
    paper = lookup.choose(library, name)
    read = Explainer(library, paper).outline
    warn_of_gaps(library, read)
    return PaperOutline(paper, read)


def why(library: Library, name: str | None, text: str) -> Reasons:
    """What was decided about each line that holds `text`. The paper is read afresh."""
    from paperread.extract.decisions import recording
    from paperread.extract.outline import extract

    if not (wanted := skeleton(text)):
        raise UsageError("There is nothing to look for. Give some words of the paper, as printed.")
    paper = lookup.choose(library, name)
    folder = library.folder(paper)
    if not folder.has_pdf:
        raise MissingFileError(no_pdf(paper), paper.id)
    library.watcher.status("Reading the paper")
    with recording() as decisions:
        warn_of_gaps(library, extract(folder.pdf, folder.held_source, None))
    found = [decision for decision in decisions if _is_about(skeleton(decision.text), wanted)]
    if not found:
        raise NotFoundError(
            f'No line of the PDF holds "{shorten(one_line(text), _ECHOED_CHARACTERS)}". '
            "Try a few words from one line; the text inside a picture is not read.",
            paper.id,
        )
    return Reasons(paper, sorted(dict.fromkeys(found), key=lambda decision: decision.page))


def figure(library: Library, name: str | None, number: str) -> Float:
    paper = lookup.choose(library, name)
    figures = outline_of(library, paper).figures
    wanted = re.sub(r"(?i)^fig(ure|\.)? ?", "", number.strip()).lower()
    if found := next((one for one in figures if one.number.lower() == wanted), None):
        return found
    listed = shorten(", ".join(one.number for one in figures), _ECHOED_CHARACTERS) or "none"
    raise NotFoundError(f"The paper has no such figure. It has {listed}.", paper.id)


def _is_about(line: str, wanted: str) -> bool:
    return wanted in line or (len(line) >= _LINE_LETTERS and line in wanted)


def _renumbered(value: Any, hidden: int) -> Any:
    """Make every index of a section one into those that are displayed."""
    if isinstance(value, list | tuple):
        return [_renumbered(item, hidden) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {name: _renumbered(item, hidden) for name, item in value.items()}
    if fields.get("section") is not None:
        fields["section"] = fields["section"] - hidden if fields["section"] >= hidden else None
    if "cited_in" in fields:
        fields["sections"] = [index - hidden for index in fields["sections"] if index >= hidden]
    return fields
