"""Finds the macros of someone's own, for which `plain` can only give the name."""

import re

from paperread.model.tex import commands
from paperread.model.tex.prose import decode_commands, split_maths
from paperread.model.tex.unicode import to_unicode

_COMMAND = re.compile(r"\\([A-Za-z]+)|\\.")
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})+\}"
_ONE_ARGUMENT = re.compile(rf"{_GROUP}(?!\{{)")


def unknown_command(text: str) -> str | None:
    """Return the first command whose meaning is not known, such as "\\ours".

    In running text, a command with one argument is taken for a font, which prints that argument.
    """
    for piece, is_maths in split_maths(text):
        for found in _COMMAND.finditer(piece):
            name = found[1]
            if not name or _is_known(name):
                continue
            if not is_maths and _ONE_ARGUMENT.match(piece, found.end()):
                continue
            if (to_unicode if is_maths else decode_commands)(found[0]) == name:
                return found[0]
    return None


def _is_known(name: str) -> bool:
    is_logo = name.endswith("TeX")  # which prints its name
    return is_logo or name in commands.TEXT_ACCENTS or commands.printed_by(name) is not None
