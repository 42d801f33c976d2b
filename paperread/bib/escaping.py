"""Turns text into ASCII LaTeX that bibtex and biber both typeset, whatever the document loads."""

import re
import unicodedata
from collections.abc import Callable
from itertools import accumulate

from paperread.bib.maths import maths_for, safe_maths
from paperread.model import tex
from paperread.model.tex.commands import TEXT_ACCENTS, TEXT_LETTERS
from paperread.model.text import one_line, printable, to_ascii

# biber turns accent commands back into letters, so only the letters that LaTeX knows may be used.
_KNOWN_LETTER = re.compile(
    "[À-ÖØ-öø-ĥĨ-ıĴ-ķĹ-ľŁ-ňŊ-ťŨ-žǍ-ǔǦ-ǫǰǴǵȲȳḂḃḍḞḟḥḰḱḷẎẏṃṅṇṛṣṭẐẑỲỳḠḡ]",
)
_COMMANDS = {mark: command for command, mark in TEXT_ACCENTS.items()}
_LETTERS = {letter: f"\\{command}" for command, letter in TEXT_LETTERS.items()}
_NEEDS_T1 = re.compile(r"\\(?:k|dj|dh|th|ng)\b", re.IGNORECASE)
_CEDILLA = str.maketrans("ȘșȚț", "ŞşŢţ")
_MARKS = {
    "&": r"\&", "%": r"\%", "#": r"\#", "_": r"\_", "$": r"\$", "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}", "}": r"\textbraceright{}", "^": r"\textasciicircum{}",
    "~": r"{$\sim$}", "<": "{$<$}", ">": "{$>$}", "|": "{$|$}", '"': "''", "“": "``", "”": "''",
    "„": "``", "‘": "`", "’": "'", "ʼ": "'", "´": "'", "«": "``", "»": "''", "–": "--", "—": "---",
    "‐": "-", "‑": "-", "‒": "--", "―": "---", "−": "{$-$}", "…": r"\ldots{}", "§": r"{{\S}}",
    "¶": r"{{\P}}", "†": r"\dag{}", "£": r"\pounds{}", "©": r"\copyright{}", "¡": "!`", "¿": "?`",
    "®": r"\textregistered{}", "™": r"\texttrademark{}", "€": r"\texteuro{}",
}  # fmt: skip
_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ₀₁₂₃₄₅₆₇₈₉₊₋", "0123456789+-n0123456789+-", strict=True))
_SCRIPTS = re.compile(r"([_^]\{[^{}]*\})|([⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+)|([₀-₉₊₋]+)")
_WORD = re.compile(r"([^\W_]+(?:['’][a-z]+)?)")
_HARMLESS = re.compile(r"[A-Za-z0-9 ,.:;?!()'/+-]*")
# A journal's macro, such as \apj, may have any name, so it is the acting commands that are listed.
_ACTS = re.compile(
    r"\^\^|\\(?:[a-z]*(?:input|includ|import|write|file|shell|lua|catcode|csname|tokens|package|hook"
    r"|environment)|(?:[egx]?def|(?:future)?let|read(?:line)?|open(?:in|out)|special|immediate|begin"
    r"|end|font|CSVread|DTLloaddb)(?![a-z])|(?:re)?new[a-z]*command|(?:provide|declare)[a-z]*command"
    r"|pdf|makeatletter|ExplSyntax|UseName|ExpandArgs|cs(?:use|[egx]?def|let)|every)",
    re.IGNORECASE,
)
_OPEN, _CLOSE = "\x01", "\x02"

Protect = Callable[[str, str], bool]


def escape(text: str, changes: list[str], protect: Protect | None = None) -> str:
    """Return text, which may hold TeX and maths, as the value of a BibTeX field.

    `changes` hears of whatever will look different. `protect` is given each word and the text
    before it, and says whether to brace the word.
    """
    out, before = [], ""
    if _HARMLESS.fullmatch(text := one_line(text)):  # most titles, at a fraction of the cost
        parts = _WORD.split(text)
        for index in range(1, len(parts), 2) if protect else ():
            before += parts[index - 1]
            if protect and protect(word := parts[index], before):
                parts[index] = f"{{{word}}}"
            before += word
        return "".join(parts)
    for piece, is_maths in _pieces(text):
        if is_maths:
            maths = safe_maths(piece, changes)
            out.append(f"{{${maths}$}}" if maths else "")
            before += "x"
            continue
        for index, part in enumerate(_WORD.split(piece)):
            escaped = escape_characters(part, changes, before[-1:])
            # A style that lowers a title would make "t1" of the font encoding too.
            braced = protect and ("{T1}" in escaped or (index % 2 and protect(part, before)))
            out.append(f"{{{escaped}}}" if braced else escaped)
            before += part
    return " ".join("".join(out).split())


def escape_characters(text: str, changes: list[str], previous: str = "") -> str:
    """Escape text in which no character has a meaning to TeX."""
    if text.isascii() and text.isalnum():
        return text
    out = []
    for character in text:
        opens = character == '"' and previous in ("", " ", "(", "[")
        out.append("``" if opens else _character(character, changes))
        previous = character
    return "".join(out)


def only_prints(value: str) -> bool:
    """Whether a field's LaTeX stays inside its braces, and opens no file and makes no command."""
    depths = list(accumulate(1 if brace == "{" else -1 for brace in re.findall("[{}]", value)))
    is_balanced = not depths or (min(depths) >= 0 and not depths[-1])
    return is_balanced and not _ACTS.search(value) and value == printable(value)


def exactly(character: str) -> str | None:
    """Return ASCII LaTeX that prints this very character, if there is any."""
    changes: list[str] = []
    written = _character(character, changes)
    return None if changes else written


def _pieces(text: str) -> list[tuple[str, bool]]:
    """Split into maths and plain characters. Scripts written outside $…$ count as maths."""
    pieces: list[tuple[str, bool]] = []
    for piece, is_maths in tex.split_maths(text):
        if is_maths:
            pieces.append((piece, True))
            continue
        done = 0
        for found in _SCRIPTS.finditer(piece):
            if found[1] and piece[: found.start()].endswith("\\"):  # an accent, as in \^{o}
                continue
            inner = "".join(_RAISED.get(character, "") for character in found[0])
            script = found[1] or f"{'^' if found[2] else '_'}{{{inner}}}"
            pieces += [(_characters(piece[done : found.start()]), False), (script, True)]
            done = found.end()
        pieces.append((_characters(piece[done:]), False))
    return pieces


def _characters(text: str) -> str:
    """Resolve the TeX in running text. Braces around a list, as in {0,1}, are meant to show."""
    text = re.sub(r"(?<![\w\\}])\{([^{}\\]*,[^{}\\]*)\}", rf"{_OPEN}\1{_CLOSE}", text)
    text = re.sub(r"(?<=[\w.])~(?=[^\W\d])|(?<=\.)~", " ", text)
    text = tex.decode_commands(text, _OPEN + _CLOSE)
    if text.count("{") == text.count("}"):
        text = text.replace("{", "").replace("}", "")
    return unicodedata.normalize("NFC", text.replace(_OPEN, "{").replace(_CLOSE, "}"))


def _character(character: str, changes: list[str]) -> str:
    if character in _MARKS:
        return _MARKS[character]
    if character.isascii():
        return character
    character = character.translate(_CEDILLA)
    if _KNOWN_LETTER.match(character):
        return _letter(character)
    if maths := maths_for(character):
        if maths.isalpha():
            return f"{{{maths}}}"
        return f"{{${safe_maths(maths, changes)}$}}"
    if (same := unicodedata.normalize("NFKC", character)) != character:  # ligatures, wide forms
        return "".join(_character(part, changes) for part in same)
    base, *marks = list(unicodedata.normalize("NFD", character))
    simpler = (unicodedata.normalize("NFC", base + mark) for mark in marks)
    nearest = next((letter for letter in simpler if _KNOWN_LETTER.fullmatch(letter)), None)
    if nearest is None:
        nearest = base if marks and base != character else to_ascii(character)
        if unicodedata.category(character) in ("So", "Mn", "Cf") or nearest.startswith(":"):
            nearest = ""  # emoji and stray accents
    changes.append(f"{character} as {nearest or 'nothing'}")
    return "".join(_character(part, changes) for part in nearest)


def _letter(letter: str) -> str:
    if (command := _LETTERS.get(letter)) is None:
        base, mark = list(unicodedata.normalize("NFD", letter))
        accent = _COMMANDS[mark]
        command = f"\\{accent}{{{base}}}" if accent.isalpha() else f"\\{accent}{base}"
    # LaTeX's default font encoding lacks these, so they bring their own.
    switch = r"\fontencoding{T1}\selectfont" if _NEEDS_T1.match(command) else ""
    return f"{{{switch}{command}}}"
