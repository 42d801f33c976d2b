"""One difference between two versions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from paperread.actions.discover.versions.wording import TextStretch
from paperread.actions.results import Fields, Result

How = Literal["added", "removed", "changed", "moved", "renamed"]
_NUMERIC = re.compile(r"[\W_]*[\d⁰-⁹¹²³](?:[\W\d⁰-⁹¹²³]|(?<=\d)[eKkMB])*")


class Side(NamedTuple):
    """What one version has."""

    text: str
    page: int
    section: int | None
    name: str = ""  # such as "Table 2"
    printed: str = ""  # an equation's signs, as the page has them


@dataclass(frozen=True)
class VersionChange(Result):
    kind: str  # text, section, equation, figure, table, algorithm, footnote or reference
    old: Side | None
    new: Side | None
    stretches: Sequence[TextStretch] = ()
    how_else: How = "changed"  # where both versions have it
    row: str | None = None
    column: str | None = None
    in_same_grid: bool = False  # both versions of its table have as many rows and columns

    @property
    def how(self) -> How:
        return "added" if not self.old else "removed" if not self.new else self.how_else

    @property
    def numbers(self) -> list[tuple[str, str]]:
        """Each that took the place of another, with that one first."""
        edits = ((old.strip(), new.strip()) for old, new, differs in self.stretches if differs)
        return [edit for edit in edits if all(map(_NUMERIC.fullmatch, edit))]

    def fields(self) -> Fields:
        sides = {
            which: side and {"name": side.name or None, "text": side.text, "page": side.page}
            for which, side in (("old", self.old), ("new", self.new))
        }
        numbers = [{"old": old, "new": new} for old, new in self.numbers]
        place = {"row": self.row, "column": self.column}
        return {"kind": self.kind, "how": self.how} | sides | place | {"numbers": numbers}
