"""The value that every stage works on: a glyph, or what several have been folded into."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paperread.extract import limits
from paperread.extract.pdf.tolerances import AXIS_EM
from paperread.model.notation import UNKNOWN

SMALLER_RATIO = 0.9  # of the size of the type beside it, as a script is
X_HEIGHT_EM = 0.42  # of the lowest letters

OPENERS = frozenset("([{⟨⌊⌈⟦")
CLOSERS = frozenset(")]}⟩⌋⌉⟧")
BARS = frozenset("|‖")
FENCES = OPENERS | CLOSERS | BARS
LARGE_OPERATORS = frozenset("∑∏∐∫∬∭∮⋃⋂⨆⨄⋀⋁⨀⨁⨂")
RELATIONS = frozenset("=<>≤≥⩽⩾≠≈≡≢∼≃≅≍∝∈∉∋⊂⊆⊃⊇⊊≪≫≲≳≺≻⪯⪰≼≽≜≔≕≐→←↔↦⇒⇐⇔⟶⟵⟷⟼⟹⟸⟺↪⇀⫫")
OPERATIONS = frozenset("+−±∓×·÷∗⋆⊗⊕⊙⊖⊘∘∪∩∧∨∖")

_DOUBT = re.compile(f"{UNKNOWN}([^{UNKNOWN}]*){UNKNOWN}")


class TooDeepError(Exception):
    pass


class Part(NamedTuple):
    """Its box is in points from the page's top left corner."""

    character: str  # "" once it is more than one sign
    face: str  # a key of writing.py's alphabets
    x0: float
    top: float
    x1: float
    bottom: float
    y: float  # its baseline
    size: float
    first: int  # of its glyphs, in the order of drawing
    last: int
    is_centred: bool = False  # on the axis, as a fraction is, so that `y` is only an estimate
    latex: str = ""  # of what is no single sign
    sub: str = ""
    sup: str = ""
    under: str = ""
    over: str = ""
    depth: int = 0
    is_smallest: bool = False  # the script of a script, below which type shrinks no more

    @property
    def is_on_axis(self) -> bool:
        """A bracket of ordinary size may have grown too, from one of a script's size."""
        return self.is_centred or self.character in FENCES

    @property
    def axis(self) -> float:
        return self.y - AXIS_EM * self.size

    @property
    def is_bare(self) -> bool:
        return not (self.sub or self.sup or self.under or self.over)

    def around(self, others: Sequence["Part"]) -> "Part":
        """The same, grown to hold these too."""
        _, _, x0s, tops, x1s, bottoms, _, _, firsts, lasts, *_, depths, _ = zip(
            self, *others, strict=True
        )
        if max(depths) > limits.FORMULA_DEPTH:
            raise TooDeepError
        return self._replace(
            x0=min(x0s),
            top=min(tops),
            x1=max(x1s),
            bottom=max(bottoms),
            first=min(firsts),
            last=max(lasts),
            depth=max(depths),
        )

    def folded(self, latex: str, others: Sequence["Part"]) -> "Part":
        """One part for this and the others, on this one's baseline."""
        whole = self.around(others)._replace(sub="", sup="", under="", over="")
        return whole._replace(character="", face="", latex=latex, depth=whole.depth + 1)

    def on_axis(self, axis: float) -> "Part":
        return self._replace(y=axis + AXIS_EM * self.size, is_centred=True)


Row = list[Part]  # parts on one baseline, from left to right


def centre_of(row: Sequence[Part]) -> float:
    return (row[0].x0 + row[-1].x1) / 2


def main_part(row: Sequence[Part]) -> Part:
    """The one that tells the row's baseline and size best."""
    return max(row, key=lambda part: (not part.is_on_axis, part.size))


def is_smaller(part: Part, other: Part) -> bool:
    return part.size < SMALLER_RATIO * other.size


def is_name(part: Part) -> bool:
    """A letter, with or without an accent."""
    return part.character.isalpha() or (part.latex.startswith("\\") and not part.is_centred)


def doubt(reason: str) -> str:
    """What stands in LaTeX for something that is not certain. It declines the whole formula."""
    return f"{UNKNOWN}{reason}{UNKNOWN}"


def doubt_in(latex: str) -> str | None:
    found = _DOUBT.search(latex)
    return found[1] if found else None
