"""What a reader says that a symbol is, which outranks the paper and every convention."""

from dataclasses import dataclass
from typing import Literal, get_args

from paperread.errors import UsageError
from paperread.model.text import one_line, shorten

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
SUPERSCRIPT_KINDS: tuple[Kind, ...] = ("power", "label", "transpose")
_ECHOED = 40  # characters in a message


@dataclass(frozen=True)
class Correction:
    latex: str  # the symbol, as the paper writes it
    kind: Kind | None = None
    means: str | None = None

    def over(self, earlier: "Correction") -> "Correction":
        """This one, with what only an earlier one of the same symbol says."""
        return Correction(self.latex, self.kind or earlier.kind, self.means or earlier.means)

    @property
    def words(self) -> str:
        """Such as "the hidden layer (a function)"."""
        kind = kind_words(self.kind) if self.kind else ""
        return f"{self.means} ({kind})" if self.means and kind else self.means or kind


def kind_words(kind: Kind) -> str:
    if kind == "label":
        return "a name with its superscript"
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"


def kind_named(word: str) -> Kind | None:
    return next((kind for kind in KINDS if kind == word.strip().lower()), None)


def read_kind(word: str) -> Kind:
    if kind := kind_named(word):
        return kind
    echo = shorten(one_line(word), _ECHOED)
    raise UsageError(f"“{echo}” is no kind. Choose from {', '.join(KINDS)}.")


def read_correction(typed: str) -> Correction:
    """From NAME=KIND, which is split at its last "="."""
    name, _, kind = typed.rpartition("=")
    if not name.strip():
        echo = shorten(one_line(typed), _ECHOED)
        raise UsageError(f"“{echo}” is not NAME=KIND. Write it as in --is h=function.")
    return Correction(name.strip(), read_kind(kind))
