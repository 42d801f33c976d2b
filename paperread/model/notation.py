"""Marked text: the one form that maths takes, whether it came from a PDF or from LaTeX.

Variables are written in Unicode's mathematical alphabets, so that the variable 𝑎 differs from the
article "a", and scripts stand between private marks. `plain_unicode` gives what people see.
"""

import re
import unicodedata
from functools import cache

SUB, SUP, END = "\ue000", "\ue001", "\ue002"
PIN = "\u2063"  # an invisible character that holds a place while marked text is made plain
UNKNOWN = "\ufffd"  # stands for a character that the PDF's font does not name

# The first code point of each alphabet, and the letters that Unicode had already placed elsewhere.
_ALPHABETS = {
    "bold": (0x1D400, {}),
    "italic": (0x1D434, {"h": "ℎ"}),
    "bold-italic": (0x1D468, {}),
    "script": (0x1D49C, dict(zip("BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ", strict=True))),
    "fraktur": (0x1D504, dict(zip("CHIRZ", "ℭℌℑℜℨ", strict=True))),
    "blackboard": (0x1D538, dict(zip("CHNPQRZ", "ℂℍℕℙℚℝℤ", strict=True))),
}
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
STYLES: dict[str, dict[int, str]] = {
    style: {ord(c): holes.get(c, chr(first + i)) for i, c in enumerate(_LETTERS)}
    for style, (first, holes) in _ALPHABETS.items()
}
STYLE_OF = {c: (style, chr(plain)) for style, table in STYLES.items() for plain, c in table.items()}
BOLD_GREEK = {
    int(unicodedata.decomposition(chr(code)).split()[1], 16): chr(code)
    for code in range(0x1D71C, 0x1D756)
    if chr(code).isalpha()
}
STYLE_OF |= {bold: ("bold-italic", chr(plain)) for plain, bold in BOLD_GREEK.items()}
VARIABLE = (
    "\U0001d71c-\U0001d734\U0001d736-\U0001d74e\U0001d750-\U0001d755"
    + "\U0001d400-\U0001d56bℎℬℰℱℋℐℒℳℛℯℊℴℭℌℑℜℨℂℍℕℙℚℝℤℓα-ωΓΔΘΛΞΠΣΥΦΨΩϵϑϕϱϖ"
)

_UNSTYLED = {
    ord(c): plain
    for c, (style, plain) in STYLE_OF.items()
    if style in ("bold", "italic", "bold-italic")
}
_LOWERED = dict(
    zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_RAISED = dict(
    zip(
        "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW⊤",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵀ",
        strict=True,
    )
)
_INNERMOST = re.compile(f"([{SUB}{SUP}])([^{SUB}{SUP}{END}]*){END}")
_SCRIPT_OR_MARK = re.compile(f"[{SUB}{SUP}][^{SUB}{SUP}{END}]*{END}")
_LOOSE_SPACE = re.compile(r"(?<!\d) | (?!\d)")  # which parts no two numbers
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\uf8ff\ufffe\uffff]")
_ATOM = re.compile(r"√?(?:[\d.]+|[A-Za-z]+|[∂∇]?\w[\u0300-\u036f]?)[!′]*(?:\([^()]*\))?")


def styled(text: str, style: str) -> str:
    """Write the Latin letters of `text` in one of the mathematical alphabets."""
    return text.translate(STYLES[style])


def fraction(above: str, below: str) -> str:
    return f"{grouped(above)}/{grouped(below)}"


def grouped(text: str) -> str:
    """Put brackets around `text` unless it is a single quantity."""
    text = text.strip()
    bare = _SCRIPT_OR_MARK.sub("", _SCRIPT_OR_MARK.sub("", text))
    whole = re.fullmatch(r"\([^()]*\)|\[[^\[\]]*\]|\|[^|]*\||‖[^‖]*‖", bare)
    return text if whole or _ATOM.fullmatch(bare) else f"({text})"


def plain_unicode(marked: str) -> str:
    """Plain Unicode for people: dₖ and x², or d_model where Unicode has no small letters."""
    if marked.isascii() and marked.isprintable():
        return marked.strip()
    text, count = marked.translate(_UNSTYLED), 1
    while count:
        text, count = _INNERMOST.subn(_show_script, text)
    text = re.sub(rf"\x00(?={PIN}*[^\W_ʰ-˿ᴬ-ᶿ⁰-₟²³¹])", " ", text)
    text = re.sub(" {2,}", " ", _UNPRINTABLE.sub("", text))
    return unicodedata.normalize("NFC", text).strip()


def _show_script(found: re.Match[str]) -> str:
    return _script(found[1] == SUB, found[2].replace("\x00", "").strip())


@cache
def _script(lowered: bool, body: str) -> str:
    if not body or (not lowered and not body.strip("′*∗†‡")):
        return body
    if not lowered and body == "◦":
        return "°"
    table, tight = _LOWERED if lowered else _RAISED, _LOOSE_SPACE.sub("", body)
    if all(c in table for c in tight) and not re.search("[A-Za-z]{3}", tight):
        return "".join(table[c] for c in tight)
    sign = "_" if lowered else "^"
    if len(tight) == 1 or re.fullmatch(r"[^\W_]+|[−-]?[\d.]+", body):
        # The null stands for a space that is needed only if a letter follows.
        return f"{sign}{body}\x00"
    return sign + (tight if re.fullmatch(r"\([^()]*\)", tight) else f"({tight})")


def skeleton(text: str) -> str:
    """Only the letters and digits, in lower case: for comparing two spellings of one text."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).lower()
