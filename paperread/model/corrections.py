"""What a reader says that a symbol is, which outranks the paper and every habit."""

from dataclasses import dataclass
from typing import Literal, get_args

Kind = Literal[
    "number",
    "vector",
    "matrix",
    "function",
    "operator",
    "index",
    "probability",
    "set",
    "power",  # its superscript raises it
    "label",  # its superscript is part of its name
    "transpose",  # its T or prime transposes it
]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Correction:
    latex: str  # the symbol, as the paper writes it
    kind: Kind | None = None
    means: str | None = None
