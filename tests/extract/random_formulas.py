"""Seeded random formulas, their typesetting, and a comparison by the MathML that they give."""

import random
import re
import subprocess
import unicodedata
from xml.etree import ElementTree

from math_core import LatexToMathML

from paperread.extract import limits
from paperread.extract.outline import extract
from tests.extract.handmade import paragraph, text_at, write_pdf
from tests.extract.typeset import FILLER

LETTERS = [*"abcfghijkmnpqrstuvwxyzABDFKLMNPQTVWXY"]
GREEK = r"\alpha \beta \gamma \delta \eta \theta \lambda \mu \pi \rho \sigma \tau \phi \varphi \psi"
GREEK = f"{GREEK} \\omega \\epsilon \\ell \\Delta \\Gamma \\Omega \\Sigma \\partial \\nabla".split()
SIGNS = r"+ - + - \cdot \times \pm \otimes \odot \cup \cap".split()
RELATIONS = r"= = = < > \leq \geq \neq \approx \sim \in \notin \to \equiv \propto \mapsto".split()
ACCENTS = r"\hat \tilde \bar \dot \vec".split()
BRACKETS = [("(", ")"), ("[", "]"), (r"\{", r"\}"), ("|", "|"), (r"\|", r"\|")]
BRACKETS += [(r"\langle ", r"\rangle "), (r"\lfloor ", r"\rfloor ")]


class Formulas:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def display(self):
        kind = self.random.random()
        if kind < 0.1:
            rows = (f"{self.sum(1)} & \\text{{if }} {self.statement(0)}" for _ in range(self.few()))
            return f"{self.name()} = " + self.environment("cases", rows)
        if kind < 0.2:
            width = self.pick((2, 3))
            rows = (" & ".join(self.term(1) for _ in range(width)) for _ in range(self.few()))
            return f"{self.name()} = " + self.environment(self.pick(("pmatrix", "bmatrix")), rows)
        if kind < 0.3:
            rows = (f"&= {self.sum(1)}" for _ in range(self.few()))
            return self.environment("aligned", rows, self.name())
        return self.statement(2)

    def environment(self, name, rows, first=""):
        return f"\\begin{{{name}}} {first}" + r" \\ ".join(rows) + f" \\end{{{name}}}"

    def few(self):
        return self.pick((2, 2, 3))

    def statement(self, depth):
        return f"{self.name()} {self.pick(RELATIONS)} {self.sum(depth)}"

    def sum(self, depth):
        more = f" {self.pick(SIGNS)} {self.term(depth)}" if self.random.random() < 0.5 else ""
        return self.term(depth) + more

    def letter(self):
        return self.pick(LETTERS) if self.random.random() < 0.7 else self.pick(GREEK) + " "

    def name(self):
        kind, capital = self.random.random(), self.pick("ABCDELNRX")
        if kind < 0.6:
            return self.letter()
        if kind < 0.75:
            return f"{self.pick(ACCENTS)}{{{self.letter()}}}"
        face = self.pick((r"\mathbf", r"\mathcal", r"\mathbb"))
        return f"{face}{{{capital}}}"

    def script(self, depth):
        if depth > 0 and self.random.random() < 0.3:
            return self.sum(depth - 1)
        return self.pick((self.letter(), self.letter(), "2", "0", "-1", "t+1", r"\mathrm{out}"))

    def scripts(self, depth):
        lower, upper = f"_{{{self.script(depth)}}}", f"^{{{self.script(depth)}}}"
        return self.pick(("", "", lower, lower, upper, lower + upper, "'"))

    def term(self, depth):
        if depth <= 0:
            return self.pick((self.name() + self.scripts(0), str(self.random.randrange(100))))
        inner, (left, right) = self.sum(depth - 1), self.pick(BRACKETS)
        limits = f"_{{{self.letter()}=1}}^{{{self.letter()}}}"
        operator = self.pick((r"\sum", r"\sum", r"\prod", r"\int"))
        function = self.pick((r"\log", r"\exp", r"\sin", r"\mathrm{softmax}"))
        return self.pick(
            (
                self.name() + self.scripts(depth),
                self.name() + self.scripts(depth) + " " + self.term(depth - 1),
                f"\\frac{{{inner}}}{{{self.sum(depth - 1)}}}",
                f"\\frac{{{inner}}}{{{self.sum(depth - 1)}}}",
                f"\\sqrt{{{inner}}}",
                f"\\left{left}{inner}\\right{right}" + self.pick(("", "^2", "_2^2")),
                f"{operator}{limits} {inner}",
                f"{function}({inner})",
                f"\\max_{{{self.letter()}}} {inner}",
                f"\\overline{{{self.letter()}{self.letter()}}}",
            )
        )


def printed(latex):
    """What a formula prints, apart from spaces, line breaks, slant and the size of brackets."""
    latex = re.sub(r"\\(left|right)(?![a-z])|\\mid\b", lambda m: "" if m[1] else "|", latex)
    latex = latex.replace(r"\overline", r"\bar").replace(r"\wide", "\\")
    mathml = LatexToMathML().convert_with_local_state(latex, displaystyle=True)
    return _flat(ElementTree.fromstring(re.sub(r"&(?![lg]t;|amp;)\w+;", "", mathml)))


def _flat(node):
    tag = {"munder": "msub", "mover": "msup", "munderover": "msubsup"}.get(node.tag, node.tag)
    inner = [_flat(child) for child in node]
    if tag in ("msub", "msup", "msubsup"):
        return f"{inner[0]}{tag}({', '.join(inner[1:])})"
    if tag in ("mfrac", "mroot"):
        return f"{tag}({', '.join(inner)})"
    own = "".join(map(_character, node.text or "")) + "".join(inner)
    return f"{tag}({own})" if tag in ("msqrt", "mtr") else own


def _character(character):
    if character.isspace() or unicodedata.category(character) == "Cf" or character == "\ufe00":
        return ""
    is_slanted = re.match("MATHEMATICAL ITALIC|PLANCK", unicodedata.name(character, ""))
    return chr(int(unicodedata.decomposition(character)[7:], 16)) if is_slanted else character


# For each, its packages and the commands that make formulas.pdf of formulas.tex.
PDFLATEX = ["pdflatex -halt-on-error -interaction=batchmode formulas"]
TOO_DEEP = (
    "y = " + r"\frac{1}{1+" * (limits.FORMULA_DEPTH + 2) + "x" + "}" * (limits.FORMULA_DEPTH + 2)
)
SETTINGS = {
    "Computer Modern": ("amssymb", PDFLATEX),
    "Latin Modern": ("amssymb,lmodern", PDFLATEX),
    "Times with Symbol": ("amssymb,mathptmx", PDFLATEX),
    "txfonts": ("txfonts", PDFLATEX),
    "Palatino": ("amssymb,mathpazo", PDFLATEX),
    "OpenType": ("unicode-math", ["lualatex -halt-on-error -interaction=batchmode formulas"]),
    "dvips and Ghostscript": (
        "amssymb",
        [
            "latex -halt-on-error -interaction=batchmode formulas",
            "dvips -q formulas",
            "ps2pdf formulas.ps",
        ],
    ),
    "saved again by Cairo": (
        "amssymb",
        [*PDFLATEX, "mv formulas.pdf first.pdf", "pdftocairo -pdf first.pdf formulas.pdf"],
    ),
}


def printed_as(folder, body, packages="amssymb", commands=PDFLATEX):
    """The PDF of an article with this body."""
    head = f"\\documentclass{{article}}\\usepackage{{amsmath}}\\usepackage{{{packages}}}"
    text = f"{head}\\begin{{document}}\\section{{Water}}{FILLER}\n{body}\n{FILLER}\\end{{document}}"
    (folder / "formulas.tex").write_text(text, encoding="utf-8")
    for command in commands:
        subprocess.run(command.split(), cwd=folder, capture_output=True, check=True)
    return folder / "formulas.pdf"


def read_back(folder, formulas, *setting):
    """The LaTeX that is read from the page for each of these displays, or None."""
    body = "".join(f"{FILLER}\\begin{{equation}}{latex}\\end{{equation}}\n" for latex in formulas)
    equations = extract(printed_as(folder, body, *setting), None, None).equations
    read = {equation.number: equation.latex for equation in equations}
    return [read.get(str(number)) for number in range(1, len(formulas) + 1)]


def crowded_page(folder):
    """The PDF of a numbered display of 50,000 glyphs."""
    rows = "".join(text_at("x=1+" * 125, 100, 560 - 4 * row, size=1.7) for row in range(100))
    number = text_at("(1)", 340, 560)
    return write_pdf(folder, paragraph(8) + number + rows + paragraph(5, y=140))
