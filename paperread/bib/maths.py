"""Rewrites TeX maths so that it typesets in a document that loads no package.

The maths is parsed, not pattern-matched, so that even a broken formula comes out well formed.
"""

import re
import unicodedata
from collections.abc import Callable

from paperread.model.tex import commands
from paperread.model.text import to_ascii

# What LaTeX's kernel has: the commands without arguments, and how many each of the others takes.
_SYMBOLS = frozenset(
    (*commands.GREEK, *commands.KERNEL_SIGNS, *commands.OPERATORS, *commands.SWITCHES)
) | frozenset(
    """not bmod quad qquad it displaystyle textstyle scriptstyle scriptscriptstyle
    , ; : ! | # % & _ $""".split()
)
_ARGUMENTS = dict.fromkeys(
    """mathrm mathit mathbf mathsf mathtt mathcal mathnormal underline sqrt mathop mathbin mathrel
    mathord pmod""".split(),
    1,
)
_ARGUMENTS |= dict.fromkeys(commands.MATHS_ACCENTS, 1) | {"frac": 2, "stackrel": 2}
_NEAREST = dict.fromkeys(("mathbb", "mathfrak", "bm"), "mathbf")
_FACES = {"textit": "mathit", "textbf": "mathbf", "textsf": "mathsf", "texttt": "mathtt"}
_BUILT = {
    "lesssim": r"\stackrel{<}{\sim}", "gtrsim": r"\stackrel{>}{\sim}", "lt": "<", "gt": ">",
    "coloneqq": ":=", "degree": r"{}^\circ", "AA": r"\textrm{\AA}", "nmid": r"\not\mid",
}  # fmt: skip
_BRACKETS = {
    "pmatrix": ("(", ")"), "bmatrix": ("[", "]"), "Bmatrix": (r"\{", r"\}"), "vmatrix": ("|", "|"),
    "Vmatrix": (r"\|", r"\|"), "cases": (r"\{", "."), "dcases": (r"\{", "."),
}  # fmt: skip
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.?|\s+|.", re.DOTALL)
_LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο−∗", "ABEZHIKMNOPTXo-*", strict=True))
_DEEPEST = 40
_ENDS_CELL = ("&", "\\\\", r"\end")
_LOOKS_ONLY = re.compile(r"\\(?:left|right)\s*\.|(?<=\\operatorname)\*|(?<=\\\\)\[[\d.]+[a-z]{2}\]")


def safe_maths(source: str, changes: list[str], as_text: Callable[[str], str] | None = None) -> str:
    """Return the maths without its $ signs. `changes` hears of whatever will look different.

    `as_text` writes a character that maths lacks. Without it, that becomes the nearest ASCII.
    """
    return _Rewriter(source, changes, as_text).sequence(0).strip()


def maths_for(character: str) -> str | None:
    """Return maths that prints a Greek letter or a symbol, if LaTeX's kernel has any."""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    if character in _LIKE_LATIN:
        return _LIKE_LATIN[character]
    own = {"×": r"\times", "±": r"\pm", "·": r"\cdot", "÷": r"\div", "¬": r"\neg", "µ": r"\mu"}
    own |= {"°": r"{}^\circ", "′": r"{}^\prime", "→": r"\to", "←": r"\gets", "☉": r"\odot"}
    own |= {"↑": r"\uparrow", "↓": r"\downarrow", "√": r"\surd", "∆": r"\Delta"}
    rule: str = own.get(character) or get_builtin_uni2latex_dict().get(ord(character), "")
    found = re.fullmatch(r"(?:\\ensuremath\{)?\\([A-Za-z]+)(\{[A-Z]\})?\}?", rule)
    name = commands.usual_name(found[1]) if found else ""
    known = name in _SYMBOLS or name in _BUILT or name in _NEAREST or name in _ARGUMENTS
    if found and known and "ensuremath" in rule:
        return f"\\{found[1]}{found[2] or ''}"
    return own.get(character)


class _Rewriter:
    def __init__(
        self, source: str, changes: list[str], as_text: Callable[[str], str] | None
    ) -> None:
        self._tokens = _TOKEN.findall(_LOOKS_ONLY.sub("", source))[::-1]
        self._changes, self._as_text = changes, as_text

    def sequence(self, depth: int, closers: tuple[str, ...] = ()) -> str:
        """Read up to a closer. A second script of one kind gets a base of its own."""
        out, scripts = "", ""
        while self._tokens and self._tokens[-1] not in closers:
            token = self._tokens.pop()
            if token in ("^", "_", "'"):
                kind = "_" if token == "_" else "^"
                follows_prime = kind == "^" and out.endswith("'")
                if kind in scripts and not follows_prime:
                    out, scripts = out + "{}", ""
                scripts += kind
                out += token if token == "'" else token + self._argument(depth, bare=True)
            elif piece := self._atom(token, depth):
                is_unseen = piece.isspace() or piece[1:] in (*commands.SWITCHES, "it")
                scripts = scripts if is_unseen else ""
                joins = piece[0].isalpha() and re.search(r"\\[A-Za-z]+$", out[-30:])
                out += f" {piece}" if joins else piece
        return out

    def _enclosed(self, depth: int, closer: str) -> str:
        inside = self.sequence(depth + 1, (closer,))
        del self._tokens[-1:]
        return inside

    def _environment(self, depth: int) -> str:
        """Each becomes an array, which is the one that needs no package."""
        name = self._argument(depth).strip("{*}")
        if name in commands.HAS_COLUMN_LIST:
            self._argument(depth)
        rows: list[list[str]] = [[]]
        while True:
            rows[-1].append(self.sequence(depth + 1, _ENDS_CELL).strip())
            closer = self._tokens.pop() if self._tokens else r"\end"
            if closer == r"\end":
                break
            if closer != "&":
                rows.append([])
        self._argument(depth)
        body = r"\\{}".join("&".join(row) for row in rows)  # lest a row's [ or * be an option
        array = rf"\begin{{array}}{{{'l' * max(map(len, rows))}}}{body}\end{{array}}"
        left, right = _BRACKETS.get(name, (".", "."))
        return rf"{{\left{left}{array}\right{right}}}"

    def _argument(self, depth: int, bare: bool = False) -> str:
        while self._tokens and self._tokens[-1].isspace():
            self._tokens.pop()
        if not self._tokens or self._tokens[-1] in "}^_" or depth > _DEEPEST:
            return "{}"
        token = self._tokens.pop()
        piece = self._atom(token, depth + 1)
        if token == "{" and piece:
            return piece
        return piece if bare and len(piece) == 1 and piece.isalnum() else f"{{{piece}}}"

    def _atom(self, token: str, depth: int) -> str:
        if token == "{":
            return "{" + self._enclosed(depth, "}") + "}" if depth <= _DEEPEST else ""
        if token[0] == "\\":
            return self._command(token[1:], depth)
        if token.isspace():
            return " "
        if token.isascii():
            return {"}": "", '"': "{}''"}.get(token, f"\\{token}" if token in "#%&$" else token)
        if (source := maths_for(token)) is None:
            if self._as_text:
                return rf"\textrm{{{self._as_text(token)}}}"
            source = to_ascii(token).replace("\\", "")
            if unicodedata.normalize("NFKC", token) != source:
                self._changes.append(f"{token} as {source or 'nothing'}")
        return safe_maths(source, self._changes)

    def _command(self, written: str, depth: int) -> str:
        name = {" ": ";", "|": "|"}.get(written) or commands.usual_name(written)
        name = _FACES.get(commands.TEXT_BOXES.get(name, ""), name)
        name = _NEAREST.get(name, name)
        if name in ("mathbf", "mathcal") and written not in (name, "textbf"):
            self._changes.append(f"\\{written} as \\{name}")
        if name in _SYMBOLS:
            return f"\\{name}"
        if name in _BUILT:
            return _BUILT[name]
        if name in commands.TEXT_BOXES:
            inner = self._argument(depth)[1:-1]
            if re.fullmatch(r"[A-Za-z0-9 .,:;()/+-]*", inner):
                return f"\\textrm{{{inner}}}"
            return f"\\mathrm{{{inner}}}"
        if name == "sqrt" and self._tokens[-1:] == ["["] and depth <= _DEEPEST:
            self._tokens.pop()
            return f"\\sqrt[{{{self._enclosed(depth, ']')}}}]{self._argument(depth)}"
        if name in _ARGUMENTS:
            return f"\\{name}" + "".join(self._argument(depth) for _ in range(_ARGUMENTS[name]))
        if name == "begin" and depth <= _DEEPEST:
            return self._environment(depth)
        if name == "binom":
            return f"{{{self._argument(depth)}\\choose{self._argument(depth)}}}"
        if commands.prints_nothing(name) or not written.isascii() or not written.isalpha():
            return ""
        self._changes.append(f"\\{written} as {written}")
        return f"\\mathrm{{{written}}}"
