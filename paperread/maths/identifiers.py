r"""Python names for a paper's symbols: \hat{m}_t becomes m_hat_t."""

import keyword
import re
import unicodedata

_ACCENTS = "hat|widehat|bar|overline|tilde|widetilde|dot|ddot|vec|underline"
_ACCENTED = re.compile(rf"\\({_ACCENTS})(?![A-Za-z])\s*(\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|\\?\w+)")
_STYLE = re.compile(
    r"\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|bm|pmb|rm|bf|it|cal|sf|tt|left|right"
    r"|mbox|hbox|displaystyle|scriptstyle)(?![A-Za-z])"
)
_DERIVATIVE = re.compile(r"\\frac\{(?:\\partial|d) ?([^}].*?)\}\{(?:\\partial|d) ?(.+)\}")
_MARKS = {"'": " prime ", "′": " prime ", "*": " star ", "∗": " star ", "+": " plus "}
_MARKS |= {"-": " minus ", "−": " minus ", "\u0302": " hat ", "\u0304": " bar "}
_MARKS |= {"\u0303": " tilde "}
_RESERVED = {"np", "EXAMPLES", "NotImplementedError", "sum", "max", "min", "abs", "len", "range"}


def identifier(latex: str) -> str:
    """An ASCII name that is always valid, whatever `latex` holds."""
    text = _STYLE.sub(" ", _DERIVATIVE.sub(r"d\1 d\2", latex[:200]))
    text = re.sub(r"\\frac\{\\partial\}\{\\partial", " d_d", text).replace(r"\ast", "*")
    text = text.replace(r"\mid", " given ").replace(r"\nabla", " grad ")
    text = _ACCENTED.sub(lambda m: f" {m[2]} {m[1].removeprefix('wide')} ", text)
    text = re.sub(r"\\var(?=[a-z])", r"\\", text).replace("overline", "bar")
    text = "".join(_spell(character) for character in unicodedata.normalize("NFKD", text))
    name = "_".join(re.findall(r"[A-Za-z0-9]+", text))[:40].rstrip("_") or "symbol"
    if name[0].isdigit():
        name = f"x_{name}"
    return f"{name}_" if keyword.iskeyword(name) or name in _RESERVED else name


def unique(name: str, taken: set[str]) -> str:
    """Number a name that is in use, and note the result as taken."""
    result, count = name, 1
    while result in taken:
        count += 1
        result = f"{name}_{count}"
    taken.add(result)
    return result


def _spell(character: str) -> str:
    if character in _MARKS:
        return _MARKS[character]
    words = unicodedata.name(character, "").split()
    if words[:1] != ["GREEK"]:
        return character
    letter = words[-1].lower().replace("lamda", "lambda")
    return f" {letter.capitalize() if 'CAPITAL' in words else letter} "
