"""What TeX's commands mean, by their names without the backslash.

Whatever reads or writes TeX asks here. A second name for a command is one entry of `_SAME`.
"""

import re
from functools import cache


def _pairs(words: str) -> dict[str, str]:
    listed = words.split()
    return dict(zip(listed[::2], listed[1::2], strict=True))


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SAME = _pairs(
    "dfrac frac tfrac frac cfrac frac nicefrac frac sfrac frac dbinom binom tbinom binom"
    " overset stackrel leqslant leq geqslant geq varnothing emptyset lvert vert rvert vert"
    " lVert Vert rVert Vert hslash hbar implies Longrightarrow dotsc ldots dotsb cdots mod bmod"
    " varkappa kappa dag dagger sun odot smallsetminus setminus cdotp cdot coloneq coloneqq"
    " intercal top Bbb mathbb mathds mathbb mathbbm mathbb frak mathfrak mathscr mathcal"
    " bold mathbf boldsymbol bm pmb bm operatorname mathrm Bra bra Ket ket Braket braket"
)
# Commands of one character, and the word that prints the same.
SPELLED_OUT = _pairs("{ lbrace } rbrace | Vert")

GREEK = _pairs(
    "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι"
    " kappa κ lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ"
    " upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π"
    " Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω ell ℓ hbar ℏ"
)
# These need no package. Where two commands print one sign, the first is the one that we write.
KERNEL_SIGNS = _pairs(
    "cdot · times × div ÷ pm ± mp ∓ odot ⊙ otimes ⊗ oplus ⊕ ominus ⊖ oslash ⊘ circ ∘ ast ∗ star ⋆"
    " bullet ∙ diamond ⋄ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ ll ≪ gg ≫ approx ≈ simeq ≃ cong ≅"
    " equiv ≡ sim ∼ asymp ≍ propto ∝ doteq ≐ succ ≻ prec ≺ succeq ⪰ preceq ⪯ leftarrow ← gets ←"
    " longleftarrow ← to → rightarrow → longrightarrow → mapsto ↦ longmapsto ⟼ Rightarrow ⇒"
    " Leftarrow ⇐ Longrightarrow ⟹ Longleftarrow ⟸ Leftrightarrow ⇔ iff ⟺ Longleftrightarrow ⟺"
    " leftrightarrow ↔ longleftrightarrow ⟷ hookleftarrow ↩ hookrightarrow ↪ leftharpoonup ↼"
    " rightharpoonup ⇀ rightleftharpoons ⇌ uparrow ↑ Uparrow ⇑ downarrow ↓ Downarrow ⇓"
    " updownarrow ↕ nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ in ∈ ni ∋ notin ∉ subset ⊂ subseteq ⊆"
    " supset ⊃ supseteq ⊇ sqsubseteq ⊑ sqsupseteq ⊒ cup ∪ cap ∩ uplus ⊎ sqcap ⊓ sqcup ⊔"
    " setminus ∖ backslash ∖ emptyset ∅ forall ∀ exists ∃ land ∧ wedge ∧ lor ∨ vee ∨ neg ¬ lnot ¬"
    " vdash ⊢ dashv ⊣ models ⊧ sum ∑ prod ∏ coprod ∐ int ∫ oint ∮ bigcup ⋃ bigcap ⋂ bigsqcup ⨆"
    " bigvee ⋁ bigwedge ⋀ bigodot ⨀ bigoplus ⨁ bigotimes ⨂ biguplus ⨄ partial ∂ nabla ∇ infty ∞"
    " top ⊤ perp ⊥ bot ⊥ dagger † ddagger ‡ prime ′ surd √ aleph ℵ imath ı jmath ȷ wp ℘ Re ℜ Im ℑ"
    " angle ∠ triangle △ bigtriangleup △ bigtriangledown ▽ triangleleft ◃ triangleright ▹"
    " bigcirc ○ wr ≀ amalg ⨿ bowtie ⋈ smile ⌣ frown ⌢ flat ♭ natural ♮ sharp ♯ clubsuit ♣"
    " diamondsuit ♢ heartsuit ♡ spadesuit ♠ dots … ldots … cdots ⋯ vdots ⋮ ddots ⋱ langle ⟨"
    " rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ mid ∣ Vert ‖ parallel ‖ vert | lbrace { rbrace }"
    " lbrack [ rbrack ] colon :"
)
SIGNS = KERNEL_SIGNS | _pairs(
    "lt < gt > lesssim ≲ gtrsim ≳ triangleq ≜ coloneqq ≔ eqqcolon ≕ nmid ∤ iint ∬ llbracket ⟦"
    " rrbracket ⟧ Box □ degree °"
)
GREEK_NAMES = {letter: name for name, letter in GREEK.items()}
SIGN_NAMES = {sign: name for name, sign in reversed(SIGNS.items()) if not sign.isascii()}
# Those that print their own name, upright.
OPERATORS = _names(
    "arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf"
    " limsup ln log max min Pr sec sin sinh sup tan tanh"
)

MATHS_ACCENTS = _pairs(
    "hat \u0302 widehat \u0302 tilde \u0303 widetilde \u0303 bar \u0304 overline \u0304 dot \u0307"
    " ddot \u0308 vec \u20d7 overrightarrow \u20d7 overleftarrow \u20d6 check \u030c breve \u0306"
    " acute \u0301 grave \u0300 mathring \u030a underline \u0332"
)
ACCENT_NAMES = {mark: name for name, mark in reversed(MATHS_ACCENTS.items())}
TEXT_ACCENTS = _pairs(
    "` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030a H \u030b"
    " v \u030c d \u0323 c \u0327 k \u0328 b \u0331"
)
TEXT_LETTERS = _pairs(
    "ss ß o ø O Ø l ł L Ł ae æ AE Æ oe œ OE Œ aa å AA Å i ı dj đ DJ Đ dh ð DH Ð th þ TH Þ ng ŋ NG Ŋ"
)
_TEXT_SIGNS = _pairs(
    "textbackslash \\ textunderscore _ textless < textgreater > textbar | textquotesingle '"
    " textasciicircum ^ sqrt √ pounds £"
)

# Each box of text, and the plainest command for its face.
TEXT_BOXES = _pairs(
    "text text mbox text hbox text textsc text textup text textmd text textnormal text"
    " textrm textrm textbf textbf textit textit emph textit textsl textit textsf textsf"
    " texttt texttt"
)
# The style in which a command sets its argument, and in which a switch sets what follows it.
ALPHABETS = dict.fromkeys(TEXT_BOXES, "text") | _pairs(
    "mathbf bold bm bold-italic mathcal script mathfrak fraktur mathbb blackboard mathit italic"
    " mathnormal italic mathrm upright mathsf upright mathtt upright"
)
SWITCHES = _pairs("rm upright sf upright tt upright bf bold cal script")

# The brackets that a command sets around its argument, and an environment around its rows.
WRAPPERS = _pairs("norm ‖‖ abs || floor ⌊⌋ ceil ⌈⌉ bra ⟨| ket |⟩ braket ⟨⟩")
BRACKETED = _pairs("pmatrix () bmatrix [] Bmatrix {} vmatrix || cases {} dcases {}")
HAS_COLUMN_LIST = _names("array subarray alignedat alignat")
TWO_ARGUMENTS = _names("frac binom stackrel underset")

THIN_SPACES = frozenset(",;: \n") | _names("thinspace medspace thickspace enspace")
WIDE_SPACES = _names("quad qquad")
SIZED = re.compile(r"left|right|middle|[bB]igg?[lrm]?")  # before a bracket
# They lay out the page or choose a text font, so a formula is the same without them.
LAYOUT = re.compile(
    r"nonumber|notag|relax|protect|xspace|allowdisplaybreaks|displaybreak|qedhere|centering|hfill?"
    r"|noindent|(un)?boldmath|footnotemark|nobreak|allowbreak|(small|med|big)skip|par|strut|em|sc|sl"
    r"|normalfont|selectfont|upshape|itshape|bfseries|scshape|(rm|sf|tt)family|ignorespaces|unskip"
    r"|leavevmode|expandafter|(begin|end)group|IEEEyes(sub)?number|displaylimits|(top|mid|bottom)rule"
    r"|span|newline|linebreak|tiny|(script|footnote|normal)size|small|[lL]arge|LARGE|[hH]uge|[-/@*]"
)
LAYOUT_WITH_ARGUMENT = re.compile(
    r"label|tag|vspace|footnote|index|noalign|cline|(ref)?stepcounter|raisetag"
)
# They change how maths looks, and not what it says.
_LOOKS = re.compile(
    r"(display|text|script|scriptscript)style|(no)?limits|hline|math(op|bin|rel|ord|open|close"
    r"|punct|inner|[clr]lap)|(under|over)brace|boxed|it|smash|ensuremath|negthinspace|!"
)
_LOOKS_WITH_ARGUMENT = re.compile(r"[hv]?phantom|hspace|(text)?color")


@cache
def usual_name(name: str) -> str:
    """The name under which these tables know a command: frac for dfrac, and mu for upmu."""
    name = _SAME.get(name) or SPELLED_OUT.get(name, name)
    letters = (name, name.removeprefix("up"), name.removeprefix("var"))
    return next((letter for letter in letters if letter in GREEK), name)


def prints_nothing(name: str) -> bool:
    return any(names.fullmatch(name) for names in (SIZED, LAYOUT, _LOOKS))


def hides_its_argument(name: str) -> bool:
    return bool(LAYOUT_WITH_ARGUMENT.fullmatch(name) or _LOOKS_WITH_ARGUMENT.fullmatch(name))


@cache
def printed_by(name: str) -> str | None:
    """The characters that a command without arguments prints, if it is known."""
    name = usual_name(name)
    for table in (GREEK, SIGNS, TEXT_LETTERS, _TEXT_SIGNS):
        if name in table:
            return table[name]
    if name in THIN_SPACES or name in WIDE_SPACES:
        return " "
    if prints_nothing(name):
        return ""
    if name in OPERATORS or not name.isalpha():
        return name
    return _rarer_commands().get(name)


@cache
def _rarer_commands() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs()
    printed = {spec.macroname: spec.simplify_repl for spec in specs}
    return {n: text for n, text in printed.items() if isinstance(text, str) and "%" not in text}
