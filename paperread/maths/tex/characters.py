"""The characters that the commonest commands print."""


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


GREEK = _table(
    "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι"
    " kappa κ lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ"
    " upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π"
    " Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω ell ℓ hbar ℏ"
)
# Where two commands print one sign, the first is the one that we write.
SIGNS = _table(
    "cdot · cdotp · times × div ÷ pm ± mp ∓ odot ⊙ otimes ⊗ oplus ⊕ oslash ⊘ circ ∘ ast ∗ star ⋆"
    " bullet ∙ le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫"
    " lesssim ≲ gtrsim ≳ approx ≈ simeq ≃ cong ≅ equiv ≡ sim ∼ propto ∝ triangleq ≜ doteq ≐"
    " coloneqq ≔ coloneq ≔ eqqcolon ≕ leftarrow ← gets ← longleftarrow ← to → rightarrow →"
    " longrightarrow → mapsto ↦ Rightarrow ⇒ implies ⟹ Longrightarrow ⟹ Leftrightarrow ⇔ iff ⟺"
    " Longleftrightarrow ⟺ leftrightarrow ↔ in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇"
    " cup ∪ cap ∩ bigcup ⋃ bigcap ⋂ setminus ∖ backslash ∖ emptyset ∅ varnothing ∅ forall ∀"
    " exists ∃ land ∧ wedge ∧ lor ∨ vee ∨ neg ¬ lnot ¬ sum ∑ prod ∏ int ∫ iint ∬ oint ∮"
    " partial ∂ nabla ∇ infty ∞ top ⊤ intercal ⊤ perp ⊥ bot ⊥ dagger † prime ′ succ ≻ prec ≺"
    " succeq ⪰ preceq ⪯ dots … ldots … cdots ⋯ dotsc … dotsb ⋯ vdots ⋮ ddots ⋱ langle ⟨ rangle ⟩"
    " lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ llbracket ⟦ rrbracket ⟧ mid ∣ Vert ‖ parallel ‖ vert |"
    " lbrace { rbrace } lbrack [ rbrack ] colon : bigoplus ⨁ bigotimes ⨂"
)
GREEK_NAMES = {letter: name for name, letter in GREEK.items()}
SIGN_COMMANDS = {sign: name for name, sign in reversed(SIGNS.items()) if not sign.isascii()}
