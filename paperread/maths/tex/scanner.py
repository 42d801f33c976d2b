"""Turns LaTeX into atoms. Fonts, spacing and alignment end here."""

import re
from collections.abc import Callable
from dataclasses import replace

from paperread.maths import limits
from paperread.maths.limits import CannotRunError
from paperread.maths.tex.atoms import ROW_BREAK, WIDE_SPACE, Atom, Atoms, every_atom, sign
from paperread.maths.tex.fences import ALONE, CLOSES, OPENS, pair_fences
from paperread.maths.tex.joining import join_atoms
from paperread.maths.tex.single_atoms import FONTS, character_atom, command_atoms, text_atoms
from paperread.model.tex import commands
from paperread.model.tex.commands import (
    ACCENT_NAMES,
    ALPHABETS,
    GREEK,
    MATHS_ACCENTS,
    SWITCHES,
    WRAPPERS,
)
from paperread.model.tex.tokens import Stream, split, tokenize

# What follows the 3 of 3e-4, with no space.
_EXPONENT = re.compile(
    r"(?:e|\\(?:mathrm|text\w*)\{[eE]\})(\{[-+]?\d{1,3}\}|(?:[-+]?|\{[-+]\})\d{1,3}(?!\.?\d))"
)
_EXPONENT_TOKENS = 14  # as many as it takes to tell
_FACTOR = re.compile(
    rf"[\w^(]|\\(?:{'|'.join((*GREEK, *ALPHABETS, *MATHS_ACCENTS))}|left)(?![a-z])"
)
_JOINING_WORDS = ("and", "for", "if", "where", "with")
_BOLD_PRODUCT = re.compile("[A-Z][a-z]")  # as in \textbf{Wx}
_THOUSANDS = re.compile(r"(?<=\d)\{,\}(?=\d{3})")
_SPLIT_NAME = re.compile(r"\\mathrm\{([a-ce-z])\}([a-z]{2,})")  # what \mathrm mean turns into
_AFTER_A_FACTOR = ("log", "exp", "diag")  # as in "ylog(p)", whose writer left out the backslash
# "i = 1 … n" is a range without its commas, and no product.
_RANGE = re.compile(r"(?<==) ?(\d+) ?(?:\\l?dots\b|\.\.\.?|…)(?= ?(?:[A-Za-z\d]|\\ell))")
_DELIMITERS = re.compile(r"\s*(?:\$\$?(.*?)\$\$?|\\\[(.*)\\\]|\\\((.*)\\\))\s*", re.DOTALL)

# Whether a run of italic letters is one name, given whether a bracket follows it.
IsWord = Callable[[str, bool], bool]


def scan(latex: str, is_word: IsWord) -> Atoms:
    if len(latex) > limits.MOST_CHARACTERS:
        raise CannotRunError(f"It is longer than {limits.MOST_CHARACTERS} characters.")
    if delimited := _DELIMITERS.fullmatch(latex):
        latex = next(inner for inner in delimited.groups() if inner is not None)
    printable = "".join(c if c.isprintable() else " " for c in latex)
    printable = _THOUSANDS.sub("", _SPLIT_NAME.sub(r"\\mathrm{\1\2}", printable))
    printable = _RANGE.sub(r"\1, \\ldots, ", printable)
    atoms = _Scanner(is_word).row(tokenize(printable), "italic", 0)
    _check_nesting(atoms, 0)
    if len(atoms) > limits.MOST_IN_A_ROW:
        raise CannotRunError(f"It chains more than {limits.MOST_IN_A_ROW} signs and names.")
    return atoms


def _check_nesting(atoms: Atoms, depth: int) -> None:
    if depth > limits.MOST_NESTING:
        raise CannotRunError(f"It is nested more than {limits.MOST_NESTING} deep.")
    for atom in atoms:
        for inner in filter(None, (*atom.parts, atom.sub, atom.sup)):
            _check_nesting(inner, depth + 1)


class _Scanner:
    def __init__(self, is_word: IsWord) -> None:
        self._is_word = is_word
        self._lefts: list[str] = []  # the bracket of each \left that awaits its \right

    def row(self, tokens: list[str], style: str, depth: int) -> Atoms:
        return pair_fences(join_atoms(self._flat(tokens, style, depth)))

    def _flat(self, tokens: list[str], style: str, depth: int) -> list[Atom]:
        """Atoms whose brackets are not yet paired, since a pair may span groups and rows."""
        _check_nesting((), depth)
        for infix, name in (("\\over", "frac"), ("\\choose", "binom")):
            if len(halves := split(tokens, infix)) == 2:
                return [Atom("command", name, tuple(self.row(h, style, depth + 1) for h in halves))]
        stream, spaced = Stream(tokens), False
        atoms: list[Atom] = []
        while stream:
            token = stream.next()
            if token == "~" or (token[0] == "\\" and token[1:] in commands.THIN_SPACES):
                spaced = True
            elif token[0] == "\\" and token[1:] in SWITCHES:
                style = SWITCHES[token[1:]]
            elif token in ("_", "^"):
                plain = style if style == "upright" else "italic"  # \mathbf{x_i} has the index i
                _attach(atoms, token, self.row(_argument(stream), plain, depth + 1))
            elif token in ("'", "′", "’") and atoms:
                atoms[-1] = replace(atoms[-1], primes=atoms[-1].primes + 1)
            elif token in ACCENT_NAMES and atoms:
                atoms[-1] = replace(atoms[-1], accent=ACCENT_NAMES[token])
            elif token == "{" and atoms and atoms[-1].is_sign("/"):  # {1}/{2x}
                atoms += _divisor(self._flat(stream.until("}"), style, depth + 1))
            elif found := self._read(token, stream, style, depth + 1):
                atoms += [replace(found[0], spaced=True), *found[1:]] if spaced else found
                spaced = False
        return atoms

    def _read(self, token: str, stream: Stream, style: str, depth: int) -> list[Atom]:
        if token == "{":
            return _group(self._flat(stream.until("}"), style, depth), stream)
        if token.isspace() or token in ("&", "}", "$"):
            return []
        if token[0] == "\\" and len(token) > 1:
            return self._command(token[1:], stream, style, depth)
        if token.isascii() and token.isalpha():
            return self._letters(token, stream, style)
        if token.isascii() and token.isdigit():
            return [Atom("number", token + _exponent(stream), font=FONTS.get(style, style))]
        return [character_atom(sign, FONTS.get(style, style)) for sign in token]

    def _letters(self, run: str, stream: Stream, style: str) -> list[Atom]:
        font = FONTS.get(style, style)
        while stream.stack[-1:] == ["\\_"] and stream.stack[-2:-1] and stream.stack[-2].isalnum():
            run += stream.next()[1] + stream.next()
        called = stream.peek() in ("(", "\\left")
        if style == "upright" and run in _JOINING_WORDS:
            return text_atoms(run)
        if style != "upright" and called and run[1:] in _AFTER_A_FACTOR:
            return [Atom("letter", run[0], font=font), Atom("word", run[1:], is_upright=True)]
        if len(run) > 1 and (style == "upright" or "_" in run or self._is_word(run, called)):
            return [Atom("word", run, is_upright=True)]
        return [Atom("letter", letter, font=font, is_upright=style == "upright") for letter in run]

    def _command(self, written: str, stream: Stream, style: str, depth: int) -> list[Atom]:
        def argument() -> Atoms:
            return self.row(_argument(stream), style, depth)

        name = commands.usual_name(written)
        if name in ("\\", "cr", "newline"):
            if stream.stack[-1:] == ["["]:
                stream.optional()
            return [sign(ROW_BREAK)]
        if name in commands.WIDE_SPACES:
            return [sign(WIDE_SPACE)]
        if name in ALPHABETS:
            stream.accept("*")
            inner = style if style.startswith("bold") and written == "mathrm" else ALPHABETS[name]
            return self._styled(_argument(stream), name, inner, stream, depth)
        if name in MATHS_ACCENTS:
            return [_accented(argument(), ACCENT_NAMES[MATHS_ACCENTS[name]])]
        if name in ("frac", "binom"):
            return [Atom("command", name, (argument(), argument()))]
        if name == "sqrt":
            degree = self.row(stream.optional() or [], style, depth)
            return [Atom("command", "sqrt", (argument(), degree) if degree else (argument(),))]
        if name in ("norm", "abs", "floor", "ceil"):
            return [Atom("fence", WRAPPERS[name], (argument(),))]
        if name in ("stackrel", "underset"):
            script, base = argument(), list(argument())
            if name == "underset" and base:
                base[-1] = replace(base[-1], sub=script)
            elif base and base[-1].is_sign("⊕⊗⊙∗∘×"):  # which makes it a sign of the paper's own
                base[-1] = replace(base[-1], sup=script)
            return base
        if name in ("underbrace", "overbrace"):
            braced = self._flat(_argument(stream), style, depth)
            if stream.accept("_") or stream.accept("^"):
                stream.argument()  # the label is a remark
            signs = [atom for atom in pair_fences(braced) if atom.is_sign("+-=")]
            return [Atom("fence", "", (pair_fences(join_atoms(braced)),))] if signs else braced
        if name == "substack":
            rows = self._flat(_argument(stream), style, depth)
            return [sign(",") if atom.is_sign(ROW_BREAK) else atom for atom in rows]
        if name == "begin":
            return self._environment(stream, style, depth)
        if re.fullmatch("[lr][vV]ert", written):
            return [sign((OPENS if written[0] == "l" else CLOSES) + commands.SIGNS[name])]
        if sided := re.fullmatch(r"(left|right)|[bB]igg?([lr])", name):
            side = OPENS if (sided[1] or sided[2])[0] == "l" else CLOSES
            if name == "left":
                self._lefts.append(stream.peek())
            elif name == "right" and self._lefts and self._lefts.pop() == ".":
                side = ALONE
            return _delimiter(stream, side)
        if commands.hides_its_argument(name):
            stream.accept("*")
            stream.argument()
            return []
        return command_atoms(name, FONTS.get(style, style))

    def _styled(
        self, tokens: list[str], command: str, style: str, stream: Stream, depth: int
    ) -> list[Atom]:
        if command == "textbf" and _BOLD_PRODUCT.fullmatch("".join(tokens)):
            style = "bold"
        if style != "text":
            plain = "".join(tokens).strip()
            is_name = command == "mathit" and plain.isalpha()
            if style == "upright" and re.fullmatch(
                r"([A-Za-z]{2,}|\w(?=-\w{3}))(-[A-Za-z]*|\d)+|s\.t\.", plain
            ):
                return text_atoms(plain)
            return _group(self._flat(tokens, "upright" if is_name else style, depth), stream)
        atoms: list[Atom] = []
        dollars = ["$" if token in ("\\(", "\\)") else token for token in tokens]
        for position, piece in enumerate(split(dollars, "$")):
            if position % 2:
                atoms += self._flat(piece, "italic", depth)
            else:
                words = (" " if t in ("~", "\\ ", "\\,") else t.replace("\\_", "_") for t in piece)
                atoms += text_atoms("".join(w for w in words if w[0] not in "\\{}"))
        if command == "textbf" and len(atoms) == 1 and atoms[0].kind == "letter":
            return [replace(atoms[0], font="bold")]
        return atoms

    def _environment(self, stream: Stream, style: str, depth: int) -> list[Atom]:
        name = stream.name()
        if name.rstrip("*") in commands.HAS_COLUMN_LIST:
            stream.optional()
            stream.argument()
        body = stream.environment(name)
        rows = [
            [self.row(cell, style, depth) for cell in split(line, "&")]
            for line in map(_without_gap, split(body, "\\\\"))
        ]
        rows = [row for row in rows if any(row)]
        follows_brace = stream.peek() == "\\right" and "." in stream.stack[-3:]
        is_cases = "cases" in name or (follows_brace and "matrix" not in name[1:])
        has_relation = any(a.is_sign("=←≔") for row in rows for c in row for a in every_atom(c))
        is_matrix = "matrix" in name or (name == "array" and not has_relation)
        if not rows or not (is_cases or is_matrix):
            return self._flat(_with_gaps_between_columns(body), style, depth)
        columns = max(map(len, rows))
        cells = tuple(cell for row in rows for cell in (*row, *[()] * (columns - len(row))))
        table = Atom("table", "cases" if is_cases else "matrix", cells, columns=columns)
        return [Atom("fence", "||", ((table,),))] if name == "vmatrix" else [table]


def _exponent(stream: Stream) -> str:
    """Take the power of ten that follows a digit, as "e-4", if there is one.

    In 2e-3x and 2e+2 \\Lambda, the e is a name and the digits belong to the next term.
    """
    ahead = "".join(reversed(stream.stack[-_EXPONENT_TOKENS:]))
    if not (found := _EXPONENT.match(ahead)):
        return ""
    rest = ahead[found.end() :]
    if found[0][0] == "e" and _FACTOR.match(rest.lstrip() if "+" in found[0] else rest):
        return ""
    del stream.stack[-len(tokenize(found[0])) :]
    return "e" + re.sub("[{}]", "", found[1])


def _with_gaps_between_columns(body: list[str]) -> list[str]:
    """In "a &= b & c &= d", every second & starts another statement."""
    tokens = []
    for line in split(body, "\\\\"):
        for column, cell in enumerate(split(line, "&")):
            tokens += [*(["\\quad"] if column and column % 2 == 0 else []), *cell]
        tokens.append("\\\\")
    return tokens[:-1]


def _without_gap(row: list[str]) -> list[str]:
    """Drop the [2pt] of a row's \\\\[2pt]."""
    gap = re.match(r"\[-?[\d.]+ ?(pt|ex|em|mm|cm)\]", "".join(row[:10]))
    return row[row.index("]") + 1 :] if gap else row


def _argument(stream: Stream) -> list[str]:
    """As TeX reads x_\\mathrm{t}, a command brings its own argument along."""
    is_braced = stream.peek() == "{"
    tokens = stream.argument()
    name = commands.usual_name(tokens[0][1:]) if tokens and tokens[0][0] == "\\" else ""
    if not is_braced and name in (*ALPHABETS, *MATHS_ACCENTS, "sqrt", "frac"):
        for _ in range(2 if name == "frac" else 1):
            tokens += ["{", *stream.argument(), "}"]
    return tokens


def _group(atoms: list[Atom], stream: Stream) -> list[Atom]:
    """Braces mean nothing, unless a script is set on all that they hold."""
    if stream.peek() not in ("^", "_"):
        return atoms
    paired = pair_fences(join_atoms(atoms))
    if len(paired) == 1 and not (paired[0].sup and stream.peek() == "^"):
        return list(paired)
    if paired and (paired[-1].kind in ("sign", "fence") or paired[0].text == "arg"):
        return atoms
    return [Atom("fence", "", (paired,))]


def _divisor(atoms: list[Atom]) -> list[Atom]:
    """Braces after a slash hold all that divides."""
    paired = pair_fences(join_atoms(atoms))
    return [Atom("fence", "", (paired,))] if paired[1:] else list(paired)


def _attach(atoms: list[Atom], mark: str, script: Atoms) -> None:
    if not atoms:
        atoms.append(Atom("fence", "", ((),)))
    last = atoms[-1]
    if mark == "_":
        atoms[-1] = replace(last, sub=(*last.sub, sign(","), *script) if last.sub else script)
        return
    primes = sum(1 + atom.primes for atom in script if atom.is_sign("′"))
    rest = tuple(atom for atom in script if not atom.is_sign("′"))
    atoms[-1] = replace(last, primes=last.primes + primes, sup=(*last.sup, *rest))


def _accented(atoms: Atoms, accent: str) -> Atom:
    if len(atoms) == 1 and atoms[0].is_name and not atoms[0].accent:
        return replace(atoms[0], accent=accent)
    if len(atoms) == 1 and atoms[0].kind == "number" and accent == "vec":
        return replace(atoms[0], font="bold")
    return Atom("fence", "", (atoms,), accent=accent)


def _delimiter(stream: Stream, side: str) -> list[Atom]:
    following = stream.peek()
    printed = commands.printed_by(following[1:]) if following[:1] == "\\" else following
    bar = printed if printed in ("|", "‖") else ""
    if bar or following in (".", "<", ">"):
        stream.accept(following)
    if following in ("<", ">"):
        return [sign("⟨" if following == "<" else "⟩")]
    return [sign(side + bar)] if bar else []
