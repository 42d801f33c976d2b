"""Writes the characters of an equation on a page as LaTeX that is good enough to be spoken."""

import re
import unicodedata

from paperread.maths.limits import CannotRunError

# A font that does not name its large brackets and sums leaves these in their place.
_MISREAD = re.compile("[“”´¨˘˙˜˚¸˝˛ÿÞÕÖÍÎ]")


def latex_from_text(text: str) -> str:
    if _MISREAD.search(text):
        raise CannotRunError("The PDF's fonts hide some of its signs.")
    latex = re.sub(r"([_^])\(([^()]*)\)", r"\1{\2}", text)
    latex = re.sub(r"([_^])([A-Za-z]{2,})", r"\1{\\text{\2}}", latex.replace("\n", r" \\ "))
    latex = re.sub(
        r"√\(([^()]*)\)|√(\w)", lambda m: f"\\sqrt{{{m[1] or m[2]}}}", _unscripted(latex)
    )
    return re.sub(r"(?<![_^a-z]){([^{}]*(?:{[^{}]*}[^{}]*)*)}", r"\\{\1\\}", latex)


def _unscripted(text: str) -> str:
    """Write Unicode's small letters as scripts, and take accents off their letters."""
    pieces, mark = [], ""
    for character in text:
        kind = unicodedata.decomposition(character).partition(" ")[0]
        wanted = {"<sub>": "_", "<super>": "^"}.get(kind, "")
        if wanted != mark:
            pieces += ["}" if mark else "", f"{wanted}{{" if wanted else ""]
        pieces.append(
            unicodedata.normalize("NFKD" if wanted else "NFD", character)
            if character.isalpha() or wanted
            else character
        )
        mark = wanted
    return "".join([*pieces, "}" if mark else ""])
