import gzip

import pytest

from paperread.extract.outline import extract_whole
from paperread.maths import walk_of

PREAMBLE = r"\documentclass{article}\newcommand{\R}{\mathbb{R}}\begin{document}\section{Method} "


@pytest.fixture
def read(tmp_path):
    """Walks the last display of a passage, in which displays stand between << and >>."""

    def walked(passage, number=None, preamble=PREAMBLE, **options):
        body = passage.replace("<<", r"\begin{equation}").replace(">>", r"\end{equation}")
        source = tmp_path / "source.gz"
        source.write_bytes(gzip.compress(rf"{preamble}{body} \end{{document}}".encode()))
        outline, _ = extract_whole(None, source, None)
        numbers = [equation.number for equation in outline.equations if equation.number]
        return walk_of(outline, numbers.index(number or numbers[-1]), **options)

    return walked
