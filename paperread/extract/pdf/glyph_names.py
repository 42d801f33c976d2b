"""The characters that the names of glyphs stand for, where Adobe's list lacks or misreads them."""

import re
import string
import sys

from paperread.extract.pdf.fonts import font_named
from paperread.model.notation import UNKNOWN, styled

# The parts of which TeX builds a tall bracket, a tall root and a brace over or under a formula.
_PIECES = (
    "parenlefttp ⎛ parenleftex ⎜ parenleftbt ⎝ parenrighttp ⎞ parenrightex ⎟ parenrightbt ⎠"
    " bracketlefttp ⎡ bracketleftex ⎢ bracketleftbt ⎣ bracketrighttp ⎤ bracketrightex ⎥"
    " bracketrightbt ⎦ bracelefttp ⎧ braceleftmid ⎨ braceleftbt ⎩ braceex ⎪ bracerighttp ⎫"
    " bracerightmid ⎬ bracerightbt ⎭ radicalbt √ radicalvertex ⎷ radicaltp ⎷ vextendsingle |"
    " barex | vextenddouble ‖ bardblex ‖ bracehtipupleft ╰ bracehtipupright ╯"
    " bracehtipdownleft ╭ bracehtipdownright ╮ bracehext ╌"
)
# They come in several sizes, as parenleftBig and summationdisplay.
_SIZED = (
    "parenleft ( parenright ) bracketleft [ bracketright ] braceleft { braceright } floorleft ⌊"
    " floorright ⌋ ceilingleft ⌈ ceilingright ⌉ angbracketleft ⟨ angbracketright ⟩ angleleft ⟨"
    " angleright ⟩ dblbracketleft ⟦ dblbracketright ⟧ llbracket ⟦ rrbracket ⟧ slash / backslash \\"
    " radical √ radicallow √ summation ∑ product ∏ coproduct ∐ integral ∫ contintegral ∮"
    " hat ˆ tilde ˜"
)
# A large operator is another character than the sign of the same name.
_LARGE_OPERATORS = (
    "union ⋃ intersection ⋂ unionsq ⨆ unionmulti ⨄ logicaland ⋀ logicalor ⋁ circledot ⨀"
    " circleplus ⨁ circlemultiply ⨂"
)
_LETTERS = (
    "epsilon ε epsilon1 ϵ phi ϕ phi1 φ theta1 ϑ pi1 ϖ rho1 ϱ sigma1 ς kappa1 ϰ mu μ lscript ℓ"
    " Gamma1 Γ Delta Δ Delta1 Δ Theta1 Θ Lambda1 Λ Xi1 Ξ Pi1 Π Sigma1 Σ Upsilon1 Υ Phi1 Φ Psi1 Ψ"
    " Omega Ω Omega1 Ω dotlessj ȷ g1 𝑔 y1 𝑦 v1 𝑣 w1 𝑤 Rfractur ℜ Ifractur ℑ planckover2pi ℏ"
    " planckover2pi1 ℏ f_f ﬀ f_i ﬁ f_l ﬂ f_f_i ﬃ f_f_l ﬄ"
)
_SIGNS = (
    "periodcentered · minus − openbullet ∘ diamondmath ⋄ circleminus ⊖ circledivide ⊘ circledot ⊙"
    " circlecopyrt ○ equivasymptotic ≍ precedesequal ⪯ followsequal ⪰ lessmuch ≪ greatermuch ≫"
    " follows ≻ arrownortheast ↗ arrowsoutheast ↘ arrownorthwest ↖ arrowsouthwest ↙ similarequal ≃"
    " prime ′ minute ′ owner ∋ triangle △ triangleinv ▽ negationslash \u0338 mapsto ↦ latticetop ⊤"
    " unionmulti ⊎ turnstileleft ⊢ turnstileright ⊣ bardbl ‖ arrowbothv ↕ wreathproduct ≀"
    " unionsq ⊔ intersectionsq ⊓ subsetsqequal ⊑ supersetsqequal ⊒ arrowlefttophalf ↼"
    " arrowrighttophalf ⇀ arrowhookleft ↪ triangleright ▹ triangleleft ◃ star ⋆ flat ♭ natural ♮"
    " sharp ♯ slurbelow ⌣ slurabove ⌢ vector \u20d7 vec \u20d7 macron ¯ transpose ⊤ intercal ⊺"
    " lessorequalslant ⩽ greaterorequalslant ⩾ lessorsimilar ≲ greaterorsimilar ≳ defines ≜"
    " lessorapproxeql ⪅ greaterorapproxeql ⪆ followsorcurly ≽ precedesorcurly ≼ square □ Box □"
    " squaresolid ■ squareplus ⊞ squaremultiply ⊠ squaredot ⊡ circleasterisk ⊛ check ✓"
    " Check-mark ✓ trianglesolid ▲ triangledownsld ▼ trianglerightsld ▶ squiggleright ⇝"
    " subsetnoteql ⊊ notsubseteql ⊈ notbar ∤ notexistential ∄ nexists ∄ multicloseleft ⋉"
    " multicloseright ⋊ integerdivide ∖ harpoonrightleft ⇌ colonequal ≔ equalcolon ≕ nequal ≠"
    " equal1 = minus1 − dotacc ˙ ddotacc ¨ notforces ⊮ notforcesextra ⊯"
    " nelement ∉ nequivalence ≢ doteq ≐ simequal ≅ a19 ✓ a20 ✔ a21 ✕ a22 ✖ a23 ✗ a24 ✘"
)
# These fonts call each glyph after the one that a text font or Dingbats has in its place.
_MISNAMED = {
    "TeX-matha": '` + ´ − ˆ × ˜ ÷ ¨ · ˝ ∘ ˚ ∗ ˘ ± ¯ ∓ ‚ • ‹ ⋆ “ = ” ≡ „ ∼ « ≈ » ≃ – ≅ ‰ ≠ ! ≪ " ≫'
    " 1 ′ 2 ″ 8 ∞ 9 ∝ : † p ( q ) r [ s ] t { u } x ⟨ y ⟩ z ∖ { / | | } ‖ @ ∀ B ∂ D ∃ H ∅ J ⊤ K ⊥"
    " P ∈ R ∉ X ∩ Y ∪ ^ ∧ _ ∨ Ă ⊂ Ď ⊆ ă < ą > ď ≤ ě ≥ À ≲ Á ≳ Ð ← Ñ → Ò ↑ Ó ↓ Ø ↔ Þ ↦ ñ ⇒ ô ⇔ ‘ ⊕"
    " b ⊗ d ⊙ ? √",
    "TeX-mathx": "ř ∑ ÿ ∑ ś ∏ ź ∏ ş ∫ ż ∫ ` ( ´ ( ˆ ( ˜ ( ˘ ) ¯ ) ˙ ) ¸ ) “ [ ” [ „ [ « [ ‰ ] ı ]"
    ' ȷ ] ﬀ ] ␣ { ! { " { # { ( } ) } * } + } p ˆ r ˜ a √ b √ c √ d √',
    "LASY": "✶ ⋈ ✷ □ ✸ ◇ ❀ ⇝",
}
# Cairo calls a glyph after its place in TeX's encoding, where the text layer had nothing better.
_BY_PLACE = {
    "CMEX": dict(zip("\0\1\2\3\4\5\6\7\b\t\n\v\f\r", "()[]⌊⌋⌈⌉{}⟨⟩|‖", strict=True))
    | dict(zip(map(chr, range(0x10, 0x2C)), "()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩", strict=True))
    | dict(zip("0123456789:;<=>@ABCDE", "⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⎝⎠⎜⎟⟨⟩", strict=True))
    | dict(zip("FGHIJKLMNOPQRSTUVWXYZ[\\]^_", "⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁", strict=True))
    | dict(zip("bcdefghijklmnopqrstuvz{|}", "ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√⎷⎷╭╮╰╯", strict=True)),
    "CMSY": dict(zip("0367>bcdehikt", "′∋\u0338↦⊤⌊⌋⌈⌉⟨⟩‖⊔", strict=True)),
}
# Word embeds Cambria Math without names, and its map lacks the glyphs for scripts and tall signs.
_CAMBRIA_SCRIPTS = {
    2868: string.digits + "+−=",
    2885: string.ascii_uppercase + string.ascii_lowercase,
    2996: "<>",
    3000: "≤",
    3002: styled(string.ascii_uppercase + string.ascii_lowercase, "italic"),
}
_CAMBRIA_SMALLEST = 248  # further on stand the same for the scripts of scripts
_CAMBRIA = {
    first + level + at: character
    for first, characters in _CAMBRIA_SCRIPTS.items()
    for at, character in enumerate(characters)
    for level in (0, _CAMBRIA_SMALLEST)
} | {3493: "√", 3533: "∑", 3537: "∏", 3630: "‖", 4593: "′"}
_CAMBRIA |= dict.fromkeys((3435, 4672, 4678), "(") | dict.fromkeys((3439, 4673, 4679), ")")
_DIGITS = "zero one two three four five six seven eight nine".split()
_SIZE = re.compile(r"([Bb]igg?|text|display|wide(r|st)?|(?<=hat)\d|(?<=tilde)\d)$")
_CODE_POINT = re.compile(r"uni([0-9A-F]{4})|u([0-9A-F]{4,5})")


def _pairs(*texts: str) -> dict[str, str]:
    words = " ".join(texts).split()
    return dict(zip(words[::2], words[1::2], strict=True))


_NAMED = _pairs(_PIECES, _SIZED, _LETTERS, _SIGNS)
_NAMED |= {f"{name}oldstyle": str(digit) for digit, name in enumerate(_DIGITS)}
_NAMED |= {name: str(digit) for digit, name in enumerate(_DIGITS)}
_DRAWN = {font: _pairs(signs) for font, signs in _MISNAMED.items()}
_IN_SIZES = _pairs(_SIZED, _LARGE_OPERATORS)


def character_named(name: str) -> str | None:
    """The character for a name such as "lscript", "parenleftBig", "uni2207" or "prime.var"."""
    name = re.sub(r"(?<=tp|bt|ex)A$", "", name.partition(".")[0])
    if code := _CODE_POINT.fullmatch(name):
        return chr(min(int(code[1] or code[2], 16), sys.maxunicode))
    return _NAMED.get(name) or (_IN_SIZES.get(_SIZE.sub("", name)) if _SIZE.search(name) else None)


def character_numbered(number: int, font_name: str) -> str | None:
    """For a glyph without a name, in a font that is embedded with its own numbers."""
    return _CAMBRIA.get(number) if font_name == "CambriaMath" else None


def as_drawn(character: str, font_name: str) -> str:
    """What a glyph of this name shows, which differs only in a font whose names are false."""
    if character == "д" and font_name.startswith("LinLibertine") and font_named(font_name).math:
        return "g"  # for which its maths borrows the italic Cyrillic letter
    signs = _DRAWN.get(font_name.rstrip("0123456789"))
    return character if signs is None else signs.get(character, UNKNOWN)


def by_place(code: str, font_name: str) -> str | None:
    """The sign at this place of one of TeX's fonts, none of whose own glyphs is named so."""
    return _BY_PLACE.get(font_name.rstrip("0123456789"), {}).get(code)
