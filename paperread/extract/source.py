"""A paper's LaTeX source, and what it adds to its PDF."""

from pathlib import Path

from paperread.extract.draft import Draft
from paperread.extract.latex.archive import main_files, read_source
from paperread.extract.latex.displays import find_formulas
from paperread.extract.latex.expand import expand
from paperread.extract.latex.inline import inline_in
from paperread.extract.matching import Pairing
from paperread.extract.tables.pairing import Tabulars
from paperread.extract.tables.written import find_tabulars

_OTHER_DOCUMENTS = 2  # are tried, if the likeliest is not the one that was printed


class Source:
    def __init__(self, files: dict[str, str], mains: list[str], warnings: list[str]) -> None:
        self._files, self._others = files, mains[1 : 1 + _OTHER_DOCUMENTS]
        self._take(expand(files, mains[0], warnings))

    @classmethod
    def read(cls, path: Path, warnings: list[str]) -> "Source | None":
        known = len(warnings)
        files = read_source(path, warnings)
        if mains := main_files(files):
            return cls(files, mains, warnings)
        if len(warnings) == known:
            warnings.append("The source holds no LaTeX.")
        return None

    def _take(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self._formulas = find_formulas(tokens)
        self.inline = inline_in(tokens)
        self.tabulars = Tabulars(find_tabulars(tokens))

    def add_latex(self, draft: Draft, warnings: list[str]) -> None:
        """An archive may also hold an old draft. The document that agrees best is the paper."""
        best = Pairing(draft, self._formulas)
        for name in self._others:
            if best.is_complete:
                break
            tokens = expand(self._files, name, [])
            other = Pairing(draft, find_formulas(tokens))
            if len(other.agreeing) > len(best.agreeing):
                best = other
                self._take(tokens)
        best.add_latex(warnings)
