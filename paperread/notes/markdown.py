"""Puts maths, links and names into Markdown, as GitHub, VS Code and Obsidian all understand."""

import json
import os
import re
import zlib
from pathlib import Path
from urllib.parse import quote

from paperread.model.tex.commands import SPELLED_OUT
from paperread.model.text import one_line, words

# GitHub takes a backslash before punctuation for Markdown's own, even inside maths.
_SPELLED_OUT = {f"\\{sign}": f"\\{word} " for sign, word in SPELLED_OUT.items()} | {
    r"\,": r"\thinspace ", r"\;": r"\ ", r"\:": r"\ ", r"\!": "", "\\\\": r"\cr ", "<": r"\lt ",
    "*": r"\ast ", "|": r"\vert ", "`": "",
    "_": "_ ",  # after a bracket it would open emphasis, which a space prevents
}  # fmt: skip
_IN_MATHS = re.compile(
    r"\\(?:text\w*|mbox)\s*\{[^{}]*\}|\\begin\{array\}\{[^{}]*\}|\\(?:begin|end)\{\w+\*\}"
    r"|\\\\\[[^\[\]]*\]|\\.|[<*|`]|(?<![^\W_])_(?! )"
)

_MATHS_IN_TEXT = re.compile(r"\\text\{(?:\\[,;! ]| )*\\\(((?:\\[^)]|[^\\])*)\\\) *\}")
_OPERATOR = re.compile(r"\\operatorname(?![A-Za-z])\s*(\*?)\s*(\{(?:[^{}]|\{[^{}]*\})*\})?")


class Markdown(str):
    """Text that is Markdown already, and goes into the notes as it is."""

    __slots__ = ()


def file_link(path: Path, notes: Path) -> str:
    real = Path(os.path.realpath(path.parent)) / path.name
    try:
        relative = os.path.relpath(real, os.path.realpath(notes.parent))
    except ValueError:  # on another Windows drive
        return real.as_uri()
    return quote(os.fsencode(Path(relative).as_posix()))


def slug(text: str) -> Markdown:
    """A name for an anchor."""
    digest = f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"[:4]
    return Markdown("-".join([*(word[:20] for word in words(text)[:3]), digest]))


def display_maths(latex: str) -> Markdown:
    """Return maths on one line, to stand between two lines of $$."""
    text = _portable(latex, keep="|")
    return Markdown(f"{{}}{text}" if re.match(r"$|[-+>#=~$]|\d+[.)] ", text) else text)


def inline_maths(latex: str) -> Markdown:
    text = _portable(latex.replace("$", ""), keep="").replace("|", "∣")
    return Markdown(f"${text or '{}'}$")


def yaml_value(value: object) -> Markdown:
    """JSON is YAML too. A "<" is spelled out, so that no value can hold an anchor or a tag."""
    text = json.dumps(value, ensure_ascii=False)
    return Markdown("".join(c if c.isprintable() and c != "<" else _spelled(c) for c in text))


def _spelled(character: str) -> str:
    return f"\\U{ord(character):08x}" if ord(character) > 0xFFFF else f"\\u{ord(character):04x}"


def _upright(operator: re.Match[str]) -> str:
    """GitHub refuses \\operatorname."""
    has_limits, name = operator[1], operator[2]
    if not name:
        return r"\mathrm "
    is_before_letter = re.match(r"\s*[A-Za-z]", operator.string[operator.end() :])
    return rf"\mathop{{\mathrm{name}}}" if has_limits or is_before_letter else rf"\mathrm{name}"


def _portable(latex: str, keep: str) -> str:
    has_rows = "\\begin" in latex or "\\substack" in latex

    def spelled(found: re.Match[str]) -> str:
        token = "\\\\" if found[0].startswith("\\\\") else found[0]
        if token == keep or (token == "\\\\" and not has_rows):
            return found[0]
        return _SPELLED_OUT.get(token, token)

    text = _OPERATOR.sub(_upright, _MATHS_IN_TEXT.sub(r"{\1}", one_line(latex)))
    text = re.sub(" +", " ", _IN_MATHS.sub(spelled, text))
    text = re.sub(r"<(?=[A-Za-z/!?])", "< ", text).replace("$$", "$ $").replace("](", "] (")
    return re.sub(r"(?<!\\)\\$", "", text.strip()).strip()
