"""Rewrites TeX maths so that it typesets in a document that loads no package.

The maths is parsed, not pattern-matched, so that even a broken formula comes out well formed.
"""

import re
import unicodedata

from paperread.model.text import to_ascii

_SYMBOLS = frozenset(
    """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi
    pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta
    Lambda Xi Pi Sigma Upsilon Phi Psi Omega aleph hbar imath jmath ell wp Re Im partial infty
    prime emptyset nabla surd top bot angle triangle forall exists neg lnot flat natural sharp
    clubsuit diamondsuit heartsuit spadesuit backslash sum prod coprod int oint bigcap bigcup
    bigsqcup bigvee bigwedge bigodot bigotimes bigoplus biguplus pm mp setminus cdot times ast star
    diamond circ bullet div cap cup uplus sqcap sqcup triangleleft triangleright wr bigcirc
    bigtriangleup bigtriangledown vee lor wedge land oplus ominus otimes oslash odot dagger ddagger
    amalg leq le prec preceq ll subset subseteq sqsubseteq in vdash smile frown geq ge succ succeq
    gg supset supseteq sqsupseteq ni notin dashv mid parallel equiv sim simeq asymp approx cong
    bowtie propto models doteq perp neq ne not to gets leftarrow Leftarrow rightarrow Rightarrow
    leftrightarrow Leftrightarrow mapsto hookleftarrow hookrightarrow leftharpoonup rightharpoonup
    rightleftharpoons longleftarrow Longleftarrow longrightarrow Longrightarrow longleftrightarrow
    Longleftrightarrow longmapsto iff uparrow Uparrow downarrow Downarrow updownarrow nearrow
    searrow swarrow nwarrow ldots cdots vdots ddots dots colon langle rangle lfloor rfloor lceil
    rceil vert Vert lbrace rbrace lbrack rbrack arccos arcsin arctan arg cos cosh cot coth csc deg
    det dim exp gcd hom inf ker lg lim liminf limsup ln log max min Pr sec sin sinh sup tan tanh
    bmod quad qquad rm it bf sf tt cal displaystyle textstyle scriptstyle scriptscriptstyle
    , ; : ! | # % & _ $""".split()
)
_ARGUMENTS = dict.fromkeys(
    """mathrm mathit mathbf mathsf mathtt mathcal mathnormal hat check breve acute grave tilde bar
    vec dot ddot mathring widehat widetilde overline underline overrightarrow overleftarrow sqrt
    mathop mathbin mathrel mathord pmod""".split(),
    1,
) | {"frac": 2, "stackrel": 2}
# Commands of common packages, and the kernel's own way to print the same.
_SAME = {
    "operatorname": "mathrm", "dfrac": "frac", "tfrac": "frac", "nicefrac": "frac",
    "overset": "stackrel", "leqslant": "leq", "geqslant": "geq", "varnothing": "emptyset",
    "lvert": "vert", "rvert": "vert", "lVert": "Vert", "rVert": "Vert", "hslash": "hbar",
    "implies": "Rightarrow", "dotsc": "ldots", "dotsb": "cdots", "mod": "bmod", "{": "lbrace",
    "}": "rbrace", " ": ";", "varkappa": "kappa", "dag": "dagger", "sun": "odot", "Bbb": "mathbb",
    "textit": "mathit", "emph": "mathit", "textbf": "mathbf", "textsf": "mathsf",
    "texttt": "mathtt", "smallsetminus": "setminus", "frak": "mathfrak", "boldsymbol": "bm",
}  # fmt: skip
_NEAREST = {"mathbb": "mathbf", "mathbbm": "mathbf", "mathds": "mathbf", "mathfrak": "mathbf"}
_NEAREST |= {"mathscr": "mathcal", "bm": "mathbf", "pmb": "mathbf", "bold": "mathbf"}
_BUILT = {
    "lesssim": r"\stackrel{<}{\sim}", "gtrsim": r"\stackrel{>}{\sim}", "lt": "<", "gt": ">",
    "coloneqq": ":=", "degree": r"{}^\circ", "AA": r"\textrm{\AA}", "nmid": r"\not\mid",
}  # fmt: skip
_TEXT = frozenset({"text", "mbox", "hbox", "textrm", "textnormal", "textup", "textsc"})
_IGNORED = re.compile(r"left|right|middle|[Bb]igg?[lrm]?|(?:no)?limits|ensuremath|boldmath|[\\/-]?")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.?|\s+|.", re.DOTALL)
_LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο−∗", "ABEZHIKMNOPTXo-*", strict=True))
_DEEPEST = 40


def safe_maths(source: str, changes: list[str]) -> str:
    """Return the maths without its $ signs. `changes` hears of whatever will look different."""
    return _Rewriter(source, changes).sequence(0).strip()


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
    name = _SAME.get(found[1], found[1]) if found else ""
    known = name in _SYMBOLS or name in _BUILT or name in _NEAREST or name in _ARGUMENTS
    if found and known and "ensuremath" in rule:
        return f"\\{found[1]}{found[2] or ''}"
    return own.get(character)


class _Rewriter:
    def __init__(self, source: str, changes: list[str]) -> None:
        source = re.sub(r"\\(?:left|right)\s*\.|(?<=\\operatorname)\*", "", source)
        self._tokens = _TOKEN.findall(source)[::-1]
        self._changes = changes

    def sequence(self, depth: int, closer: str = "}") -> str:
        """Read up to the closing brace. A second script of one kind gets a base of its own."""
        out, scripts = "", ""
        while self._tokens:
            token = self._tokens.pop()
            if token == closer and depth:
                break
            if token in ("^", "_", "'"):
                kind = "_" if token == "_" else "^"
                follows_prime = kind == "^" and out.endswith("'")
                if kind in scripts and not follows_prime:
                    out, scripts = out + "{}", ""
                scripts += kind
                out += token if token == "'" else token + self._argument(depth, bare=True)
            elif piece := self._atom(token, depth):
                scripts = scripts if piece.isspace() else ""
                joins = piece[0].isalpha() and re.search(r"\\[A-Za-z]+$", out[-30:])
                out += f" {piece}" if joins else piece
        return out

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
            return f"{{{self.sequence(depth + 1)}}}" if depth <= _DEEPEST else ""
        if token[0] == "\\":
            return self._command(token[1:], depth)
        if token.isspace():
            return " "
        if token.isascii():
            return {"}": "", '"': "{}''"}.get(token, f"\\{token}" if token in "#%&$" else token)
        if (source := maths_for(token)) is None:
            source = to_ascii(token).replace("\\", "")
            if unicodedata.normalize("NFKC", token) != source:
                self._changes.append(f"{token} as {source or 'nothing'}")
        return safe_maths(source, self._changes)

    def _command(self, written: str, depth: int) -> str:
        name = _SAME.get(written, written)
        if name in _NEAREST:
            name = _NEAREST[name]
            self._changes.append(f"\\{written} as \\{name}")
        name = re.sub(r"^(?:up|var(?=[A-Z]))", "", name) if name not in _SYMBOLS else name
        if name in _SYMBOLS:
            return f"\\{name}"
        if name in _BUILT:
            return _BUILT[name]
        if name in _TEXT:
            inner = self._argument(depth)[1:-1]
            if re.fullmatch(r"[A-Za-z0-9 .,:;()/+-]*", inner):
                return f"\\textrm{{{inner}}}"
            return f"\\mathrm{{{inner}}}"
        if name == "sqrt" and self._tokens[-1:] == ["["] and depth <= _DEEPEST:
            self._tokens.pop()
            return f"\\sqrt[{{{self.sequence(depth + 1, ']')}}}]{self._argument(depth)}"
        if name in _ARGUMENTS:
            return f"\\{name}" + "".join(self._argument(depth) for _ in range(_ARGUMENTS[name]))
        if name == "binom":
            return f"{{{self._argument(depth)}\\choose{self._argument(depth)}}}"
        if _IGNORED.fullmatch(written) or not written.isascii() or not written.isalpha():
            return ""
        self._changes.append(f"\\{written} as {written}")
        return f"\\mathrm{{{written}}}"
