"""Rewrites a formula so that it stands alone, in KaTeX's words wherever KaTeX has them.

What KaTeX lacks stays as it is, if its meaning is known. Anything else makes the formula unusable.
"""

import re
from collections.abc import Mapping

from paperread.extract.latex.katex import known_commands
from paperread.model.tex import commands
from paperread.model.tex.commands import SIZED, TEXT_BOXES
from paperread.model.tex.tokens import Stream, join, split, tokenize

_TEXT_COMMANDS = re.compile(r"[ ,;:!%&#_{}$'`\"^~]|q?quad|l?dots|rm|bf|it|sf|tt|S|ss|o|i")
_ENVIRONMENTS = re.compile(
    r"aligned(at)?|gathered|(sub)?array|[pbBvV]?(small)?matrix\*?|[dr]?cases"
)
_RENAMED = {"split": "aligned", "multlined": "gathered", "cases*": "cases", "dcases*": "dcases"}
# Besides the accents, alphabets and wrappers.
_ONE_ARGUMENT = re.compile(
    r"math(?!ellipsis|strut|sterling)\w+|widecheck|(over|under)(line|brace|\w*arrow)|boxed"
    r"|[hv]?phantom|[bx]?cancel|substack|pmod|pod|utilde|sqrt|smash|x\w+arrow"
)
_LENGTH = re.compile(r"\s*([-+]?\s*(?:\d+\.?\d*|\.\d+))\s*(?:true)?\s*(pt|em|ex|mm|cm|in|mu|bp|pc)")
_SPACES = (" ", "~", "\\", "\\ ", "\\,", "\\;", "\\!", "\\quad", "\\qquad")
_DEEPEST = 40
_UNPAIRED = "Its \\left and \\right do not pair up."


class UnusableError(Exception):
    """Its message is a sentence that says why."""

    def __init__(self, why: str = "A brace, a script or an argument is out of place.") -> None:
        super().__init__(why)


def standalone(rows: list[list[str]], labels: Mapping[str, str]) -> str | None:
    """One formula for the rows of a display, if it is usable."""
    try:
        return rewritten(rows, labels) or None
    except UnusableError:
        return None


def rewritten(rows: list[list[str]], labels: Mapping[str, str]) -> str:
    """`labels` gives the numbers of other equations."""
    lines = [_FormulaWriter(labels).row(row, 0) for row in rows]
    lines = [line for line in lines if line.strip("& ")]
    if len(lines) == 1 and len(cells := split(tokenize(lines[0]), "&")) <= 2:
        return _tidy(" ".join(map(join, cells)))
    name = "aligned" if any(len(split(tokenize(line), "&")) > 1 for line in lines) else "gathered"
    return _tidy(f"\\begin{{{name}}} {_stacked(lines)} \\end{{{name}}}") if lines else ""


def _stacked(lines: list[str]) -> str:
    return " \\\\ ".join("{}" + line if line.startswith("[") else line for line in lines)


def _tidy(latex: str) -> str:
    tokens = tokenize(re.sub(r"\s+", " ", latex))
    while tokens and tokens[-1] in _SPACES:
        tokens.pop()
    return "".join(tokens).strip()


def rows_of(tokens: list[str]) -> list[list[str]]:
    """Split at each \\\\, and drop the star or the extra space that may follow it."""
    rows = split(tokens, "\\\\")
    for index, row in enumerate(rows[1:], start=1):
        stream = Stream(row)
        stream.accept("*")
        if stream.peek() == "[" and re.match(r"\s*\[\s*[-+.\d\\]+[\w\\ ]*\]", "".join(row[:14])):
            stream.optional()
        rows[index] = stream.stack[::-1]
    return rows


class _FormulaWriter:
    def __init__(self, labels: Mapping[str, str]) -> None:
        self._labels = labels

    def row(self, tokens: list[str], depth: int) -> str:
        return " &".join(self._maths(cell, depth) for cell in split(tokens, "&")).lstrip()

    def _maths(self, tokens: list[str], depth: int) -> str:
        if depth > _DEEPEST:
            raise UnusableError
        stream, out, scripts, fences = Stream(tokens), [], "", 0
        while stream:
            token = stream.next()
            if token in ("^", "_"):
                # Tensors give one letter many scripts, which KaTeX takes for a mistake.
                if (script := self._group(stream, depth, bare=True)) != "{}":
                    out.append(("{}" if token in scripts else "") + token + script)
                    scripts = token if token in scripts else scripts + token
                continue
            if token == "'" and "^" in scripts:
                out.append("{}")
                scripts = ""
            fences += (token == "\\left") - (token == "\\right")
            if fences < 0 or (token == "\\middle" and not fences):
                raise UnusableError(_UNPAIRED)
            out.append(self._item(token, stream, depth))
            scripts = scripts if not out[-1].strip() else ""
        if fences:
            raise UnusableError(_UNPAIRED)
        written = "".join(_apart(out)).strip(" ")
        return written + " " if written.endswith("\\") else written

    def _group(self, stream: Stream, depth: int, *, bare: bool = False) -> str:
        """One argument in braces, with the arguments of its own that an unbraced command takes."""
        if stream.peek()[:1] == "\\":
            stream.skip_spaces()
            inner = self._item(stream.next(), stream, depth + 1)
        elif stream.peek() in ("", "}", "^", "_"):
            raise UnusableError
        else:
            inner = self._maths(stream.argument(), depth + 1)
        return inner if bare and len(inner) == 1 and inner.isalnum() else f"{{{inner}}}"

    def _item(self, token: str, stream: Stream, depth: int) -> str:
        if depth > _DEEPEST or token in ("}", "&", "$", "\\") or token[0] == "#":
            raise UnusableError
        if token == "{":
            return f"{{{self._maths(stream.until('}'), depth + 1)}}}"
        if token[0] != "\\":
            return " " if token.isspace() else token if token.isprintable() else ""
        name = token[1:]
        if (common := self._either_mode(name, stream)) is not None:
            return common
        if name in TEXT_BOXES:
            return f"\\{TEXT_BOXES[name]}{{{self._text(stream.argument(), depth + 1)}}}"
        if name in ("ref", "eqref"):
            return f"\\text{{{self._reference(name, stream)}}}"
        if name == "multicolumn":
            stream.argument()
            stream.argument()
        if name in ("ensuremath", "multicolumn"):
            return self._maths(stream.argument(), depth + 1)
        if name == "begin":
            return self._environment(stream, depth + 1)
        for known in (name, commands.usual_name(name)) if name.isalpha() else ():
            if known in known_commands() or known in commands.WRAPPERS:
                return f"\\{known}{self._arguments(known, stream, depth)}"
        if name.isspace() or name in tuple(",;:!>{}|%#&_$"):
            return "\\ " if name.isspace() else token
        if name.isalpha() and (character := commands.printed_by(name)) and not character.isascii():
            return f"\\text{{{character}}}"
        raise UnusableError(f"The command {token} is not known.")

    def _arguments(self, name: str, stream: Stream, depth: int) -> str:
        if SIZED.fullmatch(name):
            delimiter = "".join(stream.argument()).strip()
            is_sign = delimiter[:1] == "\\" and (
                delimiter[1:] in known_commands() or commands.printed_by(delimiter[1:])
            )
            if not is_sign and (len(delimiter) != 1 or delimiter.isalnum()):
                raise UnusableError(f"No bracket follows \\{name}.")
            return delimiter
        if name == "substack":
            rows = [self.row(row, depth + 1) for row in rows_of(stream.argument())]
            return f"{{{_stacked(rows)}}}"
        usual = commands.usual_name(name)
        if usual in commands.TWO_ARGUMENTS:
            return self._group(stream, depth) + self._group(stream, depth)
        tables = (commands.MATHS_ACCENTS, commands.ALPHABETS, commands.WRAPPERS)
        if not (any(usual in table for table in tables) or _ONE_ARGUMENT.fullmatch(name)):
            return ""
        star = "*" if name == "operatorname" and stream.accept("*") else ""
        option = stream.optional() if re.match("sqrt|smash|x", name) else None
        written = f"[{self._maths(option, depth + 1)}]" if option else ""
        return star + written + self._group(stream, depth)

    def _either_mode(self, name: str, stream: Stream) -> str | None:
        if commands.LAYOUT.fullmatch(name):
            return ""
        if commands.LAYOUT_WITH_ARGUMENT.fullmatch(name) or name.endswith("intertext"):
            stream.accept("*")
            stream.argument()
            return ""
        if name in ("hspace", "mspace"):
            stream.accept("*")
            return _space(stream.name())
        if name in ("kern", "mkern", "hskip", "mskip", "vskip"):
            ahead = "".join(stream.stack[-12:][::-1])
            if not (length := _LENGTH.match(ahead)):
                raise UnusableError
            del stream.stack[-12:]
            stream.push(tokenize(ahead[length.end() :]))
            return "" if name == "vskip" else _space(length[0])
        return None

    def _reference(self, name: str, stream: Stream) -> str:
        if not (number := self._labels.get(stream.name())):
            raise UnusableError
        return f"({number})" if name == "eqref" else number

    def _text(self, tokens: list[str], depth: int) -> str:
        if depth > _DEEPEST:
            raise UnusableError
        stream, out = Stream(tokens), []
        while stream:
            token = stream.next()
            name = token[1:] if token[0] == "\\" else None
            if token in ("$", "\\(", "\\ensuremath"):
                closer = {"$": "$", "\\(": "\\)"}.get(token)
                inner = stream.until(closer) if closer else stream.argument()
                # Not between dollars, which would end the formula in some Markdown viewers.
                out.append(f"\\({self._maths(inner, depth + 1)}\\)")
            elif token == "{":
                out.append(f"{{{self._text(stream.until('}'), depth + 1)}}}")
            elif name is None:
                out.append(_plain(token))
            elif (common := self._either_mode(name, stream)) is not None:
                out.append(common)
            elif name in ("ref", "eqref"):
                out.append(self._reference(name, stream))
            elif name in TEXT_BOXES:
                out.append(self._item(token, stream, depth + 1))
            elif _TEXT_COMMANDS.fullmatch(name):
                out.append(token)
            else:
                out.append(f"\\({self._item(token, stream, depth + 1)}\\)")
        return "".join(_apart(out))

    def _environment(self, stream: Stream, depth: int) -> str:
        written = stream.name()
        name = _RENAMED.get(written, written)
        if not _ENVIRONMENTS.fullmatch(name):
            raise UnusableError(f"The environment {written} is not known.")
        body, head = Stream(stream.environment(written)), ""
        if re.match(r"\s*\[[tbclr]\]", "".join(body.stack[-4:][::-1])):
            body.optional()
        if name.endswith(("array", "alignedat")):
            head = body.name()
        rows = rows_of(body.stack[::-1])
        if written.endswith("cases*"):
            rows = [_with_text_column(row) for row in rows]
        if name.endswith("array"):
            columns = re.sub(r"[@!>p]\{[^{}]*\}|[^lcr|]", "", head)
            width = max(len(split(row, "&")) for row in rows)
            fits = len(columns.replace("|", "")) >= width and "*" not in head
            head = columns if fits else "l" * width
        lines = [self.row(row, depth) for row in rows]
        if len(lines) > 1 and not lines[-1]:
            lines.pop()
        head = f"{{{head}}}" if head else ""
        return f"\\begin{{{name}}}{head} {_stacked(lines)} \\end{{{name}}}"


def _with_text_column(row: list[str]) -> list[str]:
    value, *conditions = split(row, "&")
    return [*value, *(token for cell in conditions for token in ("&", "\\text", "{", *cell, "}"))]


def _plain(token: str) -> str:
    if token in ("}", "&", "^", "_") or token[0] == "#":
        raise UnusableError
    return " " if token.isspace() else token


def _space(length: str) -> str:
    """Spaces that were measured for the paper's column mean little outside it."""
    found = _LENGTH.match(length)
    if not found or found[1].startswith("-"):
        return ""
    points = float(found[1].replace(" ", "")) * {"pt": 1, "mu": 0.5, "mm": 3, "ex": 4}.get(
        found[2], 15
    )
    return "\\quad" if points > 7 else "\\,"


def _apart(parts: list[str]) -> list[str]:
    """Keep a command from running into the letter after it."""
    result, before = [], ""
    for part in filter(None, parts):
        joins = part[0].isalpha() and re.search(r"\\[A-Za-z]+$", before[-30:])
        result.append(" " + part if joins else part)
        before = part
    return result
