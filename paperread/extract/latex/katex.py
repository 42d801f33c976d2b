"""Says whether KaTeX renders a formula, as the viewers of Markdown need it to."""

import re
from functools import cache
from pathlib import Path

from paperread.model.tex.commands import SIZED

_ENVIRONMENTS = re.compile(
    r"aligned(at)?|gathered|(sub)?array|[pbBvV]?matrix|smallmatrix|[dr]?cases"
)
_DELIMITER = re.compile(
    r"[()\[\]|./<>]|\\([{}|]|[lr](angle|brace|brack|floor|ceil|[vV]ert|group)|[vV]ert|backslash"
    r"|([uU]p|[dD]own)arrow)"
)
# With what follows it: the name of an environment, or else one token.
_COMMAND = re.compile(r"\\([A-Za-z]+)(?=\s*(?:\{([^{}]*)\}|(\\[A-Za-z]+|\\.|.))?)|\\.")
_ALSO_KNOWN = ("cr", "ss", "o", "i")


@cache
def known_commands() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("katex-commands.txt").read_text("ascii").split())


def renders(latex: str) -> bool:
    """Whether it has all the commands, environments and tall brackets that are used."""
    return all(_has(name, group or token) for name, group, token in _COMMAND.findall(latex) if name)


def _has(command: str, following: str) -> bool:
    if command in ("begin", "end"):
        return bool(_ENVIRONMENTS.fullmatch(following))
    if SIZED.fullmatch(command):
        return bool(_DELIMITER.fullmatch(following))
    return command in known_commands() or command in _ALSO_KNOWN
