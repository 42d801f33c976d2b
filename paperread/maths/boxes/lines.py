"""Gives a box's lines without their numbers and comments, with one character for each formula."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from paperread.maths.limits import CannotRunError
from paperread.model.maths_text import pieces
from paperread.model.text import one_line, shorten

FORMULA = "[\ue000-\uefff]"
HEADER = re.compile(
    r"(?i)(?:(?:require[sd]?|given|procedure|function)\b|(?:inputs?|data|(?:hyper-?)?parameters?)"
    rf"(?= ?:| {FORMULA})|(?P<output>ensure|outputs?|results?)\b) ?:?"
)
OPENER = re.compile(r"(?i)(for(?:each|all)?|while|repeat|loop|if|else(?:if)?|procedure|function)\b")
# Words that make a statement conditional, or anything else than a plain assignment.
HEDGE = re.compile(
    r"(?i)\b(if|unless|when(ever)?|only|optional(ly)?|otherwise|else|or|every|each|until|while|"
    r"solve|find|such|where|satisf\w+|s\.t|with probability|check|assert|ensure|assume|repeat|"
    r"mod)\b"
)
_FIRST_FORMULA = 0xE000
_MOST_LINES, _MOST_FORMULAS = 60, 400
_QUOTED = 60  # characters of a line in a message
_NUMBER = re.compile(r" *(\d{1,3})[:.]?(?= |$)")
_COMMENT = re.compile(r"(?:[▷▹⊲⊳◁►#%]|//|/\*|\{(?=[A-Za-z]{2})).*")
_REMARK = re.compile(r"(?<=[ ;])\((?:[A-Za-z]{2}|\d(?:st|nd))[^()]*(?:\([^()]*\)[^()]*)*\)")
_TRIANGLE = re.compile(r"\\(?:triangleright|rhd|vartriangleright)(?![a-z])")


@dataclass(frozen=True, eq=False)
class Line:
    number: str
    printed: str
    text: str
    depth: int
    formulas: list[str]  # of the whole box

    @property
    def name(self) -> str:
        quoted = f"“{shorten(self.printed, _QUOTED)}”"
        return f"line {self.number}, {quoted}" if self.number else f"the line {quoted}"

    def latex(self, text: str) -> str:
        """A part of the line, with its formulas put back."""
        return re.sub(
            FORMULA, lambda mark: self.formulas[ord(mark[0]) - _FIRST_FORMULA] + " ", text
        )


class LineError(CannotRunError):
    def __init__(
        self, line: Line, reason: object = "It is in words, or in an unknown form."
    ) -> None:
        words = re.sub(r"^[A-Z](?=[a-z])", lambda letter: letter[0].lower(), str(reason))
        super().__init__(f"It stops at {line.name}: {words}")
        self.line = line


def lines_of(printed: Sequence[str]) -> list[Line]:
    """A line that was wrapped is one again."""
    formulas: list[str] = []
    texts = [_masked(row, formulas) for row in printed]
    if len(texts) > _MOST_LINES or len(formulas) > _MOST_FORMULAS:
        raise CannotRunError("It is too long to follow.")
    is_numbered = sum(bool(_NUMBER.match(text)) for text in texts) >= 2
    lines: list[Line] = []
    for row, text in zip(printed, texts, strict=True):
        number = _NUMBER.match(text) if is_numbered else None
        start = number.end() if number else 0
        depth = len(text) - len(text[start:].lstrip())
        line = Line(
            number[1] if number else "", one_line(row[start:]), text[depth:], depth, formulas
        )
        if lines and _continues(lines[-1], line):
            last = lines.pop()
            whole = f"{last.printed} {line.printed}"
            line = replace(last, printed=whole, text=f"{last.text} {line.text}")
        lines.append(line)
    numbers = [int(line.number) for line in lines if line.number]
    if numbers and (numbers[0] > 1 or numbers != list(range(numbers[0], numbers[-1] + 1))):
        raise CannotRunError("Its line numbers show that not all of its lines were found.")
    plain = (replace(line, text=_without_comments(line.text)) for line in lines)
    return [line for line in plain if line.text]


def _masked(row: str, formulas: list[str]) -> str:
    text = ""
    for words, latex in pieces(row):
        if latex is None:
            text += re.sub(FORMULA, "?", words)
            continue
        latex, *comment = _TRIANGLE.split(latex)
        for position, part in enumerate(latex.split(r"\forall")):
            text += " for all " if position else ""
            if part.strip():
                text += chr(_FIRST_FORMULA + min(len(formulas), _MOST_FORMULAS))
                formulas.append(part)
        text += "▷" if comment else ""
    return text


def _continues(last: Line, line: Line) -> bool:
    has_statement = re.search(r"[←=≔∼]| (do|then)$", line.printed)
    if (
        line.number
        or HEADER.match(line.text)
        or (re.search(" (do|then)$", line.text) and OPENER.match(line.text))
    ):
        return False
    if has_statement and (_COMMENT.search(last.text) or HEADER.match(last.text)):
        return last.text.endswith(",") and not _COMMENT.search(last.text)
    if last.number or last.text.count("(") > last.text.count(")"):
        return True
    if OPENER.match(last.text) or OPENER.match(line.text) or not _without_comments(last.text):
        return False
    return last.text.endswith(",") or line.depth > last.depth


def _without_comments(text: str) -> str:
    text = _REMARK.sub(
        lambda said: said[0] if HEDGE.search(said[0]) else "", _COMMENT.sub("", text)
    )
    return " ".join(text.split()).rstrip(" ;.,")
