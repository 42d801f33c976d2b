"""Recognises the symbols in marked text, and writes them as LaTeX."""

import re
import unicodedata
from typing import NamedTuple

from paperread.model.notation import END, STYLE_OF, STYLES, SUB, SUP, VARIABLE

_SCRIPT = f"[{SUB}{SUP}](?:[^{SUB}{SUP}{END}]|[{SUB}{SUP}][^{END}]*{END})*{END}"
_ITALIC = "".join(STYLES["italic"].values())
_UNIT = re.compile(
    f"([{_ITALIC}]+(?:_[{_ITALIC}]+)+|[{_ITALIC}]{{2,}}|[{VARIABLE}])([\u0300-\u030c\u0332\u20d7]?)(′*)((?:{_SCRIPT}){{0,3}})"
)
_GREEK = dict(
    zip(
        "αβγδϵεζηθϑικλμνξπϖρϱσςτυϕφχψωΓΔΘΛΞΠΣΥΦΨΩℓ",
        "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu"
        " xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta"
        " Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell".split(),
        strict=True,
    )
)
_COMMANDS = {
    "bold": "mathbf",
    "bold-italic": "boldsymbol",
    "script": "mathcal",
    "fraktur": "mathfrak",
    "blackboard": "mathbb",
}
_ACCENTS = {
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u20d7": "vec",
    "\u030c": "check",
    "\u0306": "breve",
    "\u0332": "underline",
}
_SIGNS = {
    "−": "-",
    "∗": "*",
    "′": "'",
    "∞": r"\infty ",
    "±": r"\pm ",
    "⋆": r"\star ",
    "×": r"\times ",
    "⊥": r"\perp ",
    "→": r"\to ",
    "⊤": r"\top ",
    "†": r"\dagger ",
    "≤": r"\le ",
    "≥": r"\ge ",
}


_FUNCTIONS = frozenset(("sin", "cos", "tan", "tanh", "log", "ln", "exp", "max", "min", "mod"))


class SymbolName(NamedTuple):
    """A symbol: its letter with any accent and primes, and its scripts."""

    base: str
    sub: str = ""
    sup: str = ""

    @property
    def letter(self) -> "SymbolName":
        """Without its accent, primes and scripts."""
        return SymbolName(self.base.rstrip("′" + "".join(_ACCENTS)))

    @property
    def latex(self) -> str:
        letters = self.base.rstrip("′")
        accent = _ACCENTS.get(letters[-1])
        base = _latex(letters.rstrip("".join(map(chr, range(0x300, 0x30D))) + "\u0332\u20d7"))
        text = (f"\\{accent}{{{base}}}" if accent else base) + "'" * (len(self.base) - len(letters))
        for sign, script in (("^", self.sup), ("_", self.sub))[:: 1 if "'" in text else -1]:
            if body := _latex(script):
                text += sign + (body if len(body) == 1 and body != "'" else f"{{{body}}}")
        return text


class Use(NamedTuple):
    name: SymbolName
    start: int
    end: int


def unstyled(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace(" ", "")


def find_uses(marked: str, words: frozenset[str] = frozenset()) -> list[Use]:
    """The symbols of a text. Adjacent letters are a product, unless they are among `words`."""
    uses = []
    for unit in _UNIT.finditer(marked):
        letters, start = unit[1], unit.start()
        if len(letters) > 1 and unstyled(letters) in _FUNCTIONS:
            continue
        if len(letters) > 1 and letters not in words and not is_word(letters):
            uses += [Use(SymbolName(c), at, at + 1) for at, c in enumerate(letters[:-1], start)]
            start, letters = start + len(letters) - 1, letters[-1]
        sub, sup, primes = "", "", unit[3]
        for script in re.findall(_SCRIPT, unit[4]):
            body = script[1:-1]
            if script[0] == SUB:
                sub = body
            elif not body.strip("′"):
                primes += body
            else:
                sup = body
        uses.append(Use(SymbolName(letters + unit[2] + primes, sub, sup), start, unit.end()))
    return uses


def in_script(marked: str, offset: int) -> bool:
    opened = marked.count(SUB, 0, offset) + marked.count(SUP, 0, offset)
    return opened > marked.count(END, 0, offset)


def is_word(letters: str) -> bool:
    """Whether italic letters are one name, such as "lrate" or "warmup_steps"."""
    plain = unstyled(letters)
    return "_" in plain or bool(
        re.fullmatch(r"[A-Za-z][a-z]{3,}(?:[A-Z][a-z]+)*", plain)
        and re.search("[aeiou]", plain[1:])
    )


def _latex(text: str) -> str:
    """Only what is sure to render: other characters are left out."""
    plain = unstyled(text)
    if re.fullmatch(r"[A-Za-z][A-Za-z_-]+", plain) and (
        text.isascii() or (len(plain) > 2 and is_word(text))
    ):
        return ("\\text{%s}" if text.isascii() else "\\mathit{%s}") % plain.replace("_", r"\_")
    parts, depth = [], 0
    for c in text:
        style, letter = STYLE_OF.get(c, ("", c))
        if style in _COMMANDS:
            letter = f"\\{_GREEK[letter]}" if letter in _GREEK else letter
            parts.append(f"\\{_COMMANDS[style]}{{{letter}}}")
        elif c in _GREEK:
            parts.append(f"\\{_GREEK[c]} ")
        elif c in (SUB, SUP):
            if not parts or parts[-1] == "}":
                parts.append("{}")
            parts.append("_{" if c == SUB else "^{")
            depth += 1
        elif c == END and depth:
            parts.append("}")
            depth -= 1
        elif letter.isascii() and (letter.isalnum() or letter in ",+-*()[]|:<>=/.;"):
            parts.append(letter)
        else:
            parts.append(_SIGNS.get(c, "").replace("'", r"\prime "))
    return re.sub(r" (?![A-Za-z])", "", "".join(parts) + "}" * depth)
