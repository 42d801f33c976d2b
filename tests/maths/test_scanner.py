import pytest

from paperread.maths.notation.names import scan, symbol_key
from paperread.maths.tex.atoms import latex_of
from paperread.maths.walking import walk
from paperread.model.tex.commands import GREEK, SIGNS


def drawn(atoms):
    """Each pair of bars by its name, so that a test can see how they were paired."""
    names = {"||": "abs", "‖‖": "norm", "()": "", "{}": "set"}
    return "".join(
        (f"{names[a.text]}({drawn(a.inside)})" if a.kind == "fence" else a.text)
        + (f"_{drawn(a.sub)};" if a.sub else "")
        + (f"^{drawn(a.sup)};" if a.sup else "")
        for a in atoms
    )


@pytest.mark.parametrize(
    ("latex", "paired"),
    [
        ("||a-b|-c|", "abs(abs(a-b)-c)"),
        ("||a|-|b||", "abs(abs(a)-abs(b))"),
        ("||a|-2|b||", "abs(abs(a)-2abs(b))"),
        ("|a-|b||", "abs(a-abs(b))"),
        ("|2|x|-1|", "abs(2abs(x)-1)"),
        ("|a||b|", "abs(a)abs(b)"),
        ("||x||_2", "norm(x)_2;"),
        ("||x-y||^2", "norm(x-y)^2;"),
        ("||x|| ||y||", "norm(x)norm(y)"),
        ("||x||^2||y||", "norm(x)^2;norm(y)"),
        (r"||x\|", "norm(x)"),
        (r"\||x|\|_1", "norm(abs(x))_1;"),
        (r"\lvert \lVert x \rVert - 1 \rvert", "abs(norm(x)-1)"),
        ("D(p||q)", "D(p‖q)"),
        (r"D(p\|q)", "D(p‖q)"),
        ("P(|x|>1|y)", "P(abs(x)>1∣y)"),
        (r"\{x||x|<1\}", "set(x∣abs(x)<1)"),
        (r"\left. f \right|_{x=0}", "f|_x=0;"),
        (r"f\big|_{x=0}", "f|_x=0;"),
        (r"f\mid_{x=0}", "f|_x=0;"),
        ("f|_{a}^{b} + |c|", "f|_a;^b;+abs(c)"),
        ("f|_{x=0} - g|_{x=1}", "f|_x=0;-g|_x=1;"),
        ("|f|_{x=0}|", "abs(f|_x=0;)"),
        (r"\left| \left. f \right|_a \right|", "abs(f|_a;)"),
    ],
)
def test_bars_are_paired_as_a_reader_would(latex, paired):
    assert drawn(scan(latex)) == paired


@pytest.mark.parametrize(
    ("latex", "value"),
    [
        ("3e-4", 0.0003),
        ("6.5e3 + 1", 6501),
        ("12e+2", 1200),
        (r"3\mathrm{e}{-4}", 0.0003),
        (r"1\text{e}{-}2", 0.01),
        (r"\text{5e-1}", 0.5),
        (r"\frac{1}{2e-3}", 500),
    ],
)
def test_a_number_with_an_exponent_is_one_number(latex, value):
    assert walk(f"y = 0 + {latex}").value == pytest.approx(value)
    assert scan(latex_of(scan(latex))) == scan(latex)


@pytest.mark.parametrize(
    "latex", ["2e-x", "2e^{x}", "3 e - 4", "x^2e-1", "2e-3x", "2e-0.5", r"2e+2\Lambda", "2e+2 b"]
)
def test_any_other_e_is_a_letter(latex):
    assert "e" in [atom.text for atom in scan(latex)]


def test_every_letter_and_sign_is_written_back_as_itself():
    for name in (*GREEK, *SIGNS):
        atoms = scan(f"a \\{name} b")
        assert scan(latex_of(atoms)) == atoms, name


def test_letters_that_look_alike_stay_apart():
    names = [r"\phi", r"\varphi", r"\epsilon", r"\varepsilon", r"x^\top", "x^T", r"\mathbf{x}", "x"]
    assert len({symbol_key(latex_of(scan(name))) for name in names}) == len(names)
    assert symbol_key(r"\upmu") == symbol_key(r"\mu")
