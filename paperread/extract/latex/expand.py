"""Expands a source's macros and inputs into one list of tokens, within limits."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable

from paperread.extract import limits
from paperread.extract.latex import packages
from paperread.extract.latex.katex import known_commands
from paperread.extract.latex.macros import NO_VALUE, Definitions, read_definition
from paperread.model.tex.tokens import Stream, tokenize

_DEFINES = re.compile(
    r"\\(?:[egx]?def|(?:new|renew|provide)(?:command|robustcmd)|(?:re)?newenvironment"
    r"|Declare(?:MathOperator|PairedDelimiter|RobustCommand|MathAlphabet)"
    r"|(?:New|Renew|Declare|Provide)Document(?:Command|Environment))"
)
# Styles redefine these in terms of TeX's insides. Their usual meaning is the useful one.
_KEPT = re.compile(
    r"\\(?:(?:sub)*(?:section|paragraph)|chapter|appendix|caption|label|(?:eq|c|C|auto)?ref|cite\w*"
    r"|item|bibitem|begin|end|input|include|maketitle|title|author|footnote|par|left|right|[\[\]\\]"
    r"|multi(?:row|column)|(?:top|c?mid|bottom)rule|s?hline"
    r"|text\w\w|emph|small|footnotesize|scriptsize|tiny|normalsize|[lL]arge|url|href|tag|nonumber"
    r"|(?:begin|end)\{(?:abstract|document|thebibliography|proof|equation|eqnarray|align|figure"
    r"|table|itemize|enumerate|algorithm(?:ic)?)\*?\})"
)
_NOT_CONDITIONAL = re.compile(r"\\if(?:f|thenelse|toggle|bool|def|undef|str\w+|blank|num[a-z]+)")
_IGNORED = re.compile(
    r"\\begin\{(verbatim\*?|[vV]erbatim|lstlisting|minted|comment|alltt|filecontents\*?)\}"
    r"|\\lstinline(?:\[[^\]\n]{0,99}\])?\{[^}\n]{0,200}\}"
    r"|\\(?:verb\*?|lstinline(?:\[[^\]\n]{0,99}\])?)([^\w\s]).{0,200}?\2"
    r"|(?P<kept>\\[\\%])|%.*(?:\n[ \t]*(?![ \t\n]))?"
)
_INPUTS_OF_ONE_FILE = 20
_DEEPEST_INPUT = 15


def expand(files: dict[str, str], main: str, warnings: list[str]) -> list[str]:
    """The tokens of the document's body."""
    return _Expander(files, main, warnings).run()


def _without_comments(text: str) -> str:
    parts, position = [], 0
    while found := _IGNORED.search(text, position):
        parts += [text[position : found.start()], found["kept"] or ""]
        position = found.end()
        if found[1]:
            closer = f"\\end{{{found[1]}}}"
            end = text.find(closer, position)
            position = len(text) if end < 0 else end + len(closer)
        elif found[0][0] == "%" and re.search(r"\\[A-Za-z]+$", parts[-2][-40:]):
            parts.append(" ")
    return "".join(parts) + text[position:]


class _Expander:
    def __init__(self, files: dict[str, str], main: str, warnings: list[str]) -> None:
        self._files, self._main, self._warnings = files, main, warnings
        self._macros: Definitions = {}
        self._aliases: dict[str, str] = {}  # from \let, for commands that are not macros
        self._flags = {"\\iftrue": True, "\\iffalse": False, "\\ifmmode": True}
        self._inputs: Counter[str] = Counter()
        self._open: list[tuple[str, int]] = []  # each file being read, and where it ends
        self._output: list[str] = []
        self._stream = Stream([])
        self._budget = limits.SOURCE_TOKENS
        self._handlers: dict[str, Callable[[str], None]] = {
            **dict.fromkeys(("\\input", "\\include", "\\subfile", "\\import"), self._input),
            **dict.fromkeys(("\\usepackage", "\\RequirePackage", "\\documentclass"), self._package),
            **dict.fromkeys(("\\IfNoValueTF", "\\IfValueTF", "\\IfBooleanTF"), self._choose),
            **dict.fromkeys(("\\begin", "\\end"), self._environment),
            **dict.fromkeys(("\\else", "\\fi", "\\newif"), self._conditional),
            "\\let": self._let,
            "\\bibliography": self._input,
            "\\endinput": self._end_input,
        }

    def run(self) -> list[str]:
        self._harvest(packages.ALWAYS)
        self._push_file(self._main)
        stack, low, fuel = self._stream.stack, len(self._stream.stack), 0
        while stack and self._budget > 0:
            self._budget -= 1
            token = stack.pop()
            if len(stack) < low:  # all that the last macro in the text produced has been read
                low, fuel = len(stack), limits.MACRO_TOKENS
            if token[0] != "\\":
                self._output.append(token)
                continue
            before = len(stack)
            token = self._with_environment(token)
            macro = self._macros.get(token)
            if not macro:
                self._command(self._aliases.get(token, token))
                if len(stack) > before:  # a file was opened, whose text is no macro's doing
                    self._budget -= (len(stack) - before) // 8
                    low = len(stack)
                continue
            tokens = macro.expand(self._stream, fuel)
            fuel -= len(tokens) + 1
            self._budget -= abs(before - len(stack)) // 8 + len(tokens) // 8
            low = min(low, len(stack))
            if fuel < 0:
                self._warn(
                    f"The macro {token[:40]} never stops expanding, so it was left as it is."
                )
                self._macros.pop(token, None)
                del stack[low:]
                self._output += tokenize(token)
            else:
                self._stream.push(tokens)
        if stack:
            self._warn("The source expands to more than the limit, so only a part was read.")
        return self._output

    def _with_environment(self, token: str) -> str:
        """\\begin{x} as one token, if the authors have defined x."""
        if token in ("\\begin", "\\end") and "}" in self._stream.stack[-6:]:
            name = self._stream.argument()
            if (whole := f"{token}{{{''.join(name)}}}") in self._macros:
                return whole
            self._stream.push(["{", *name, "}"])
        return token

    def _command(self, token: str) -> None:
        if handler := self._handlers.get(token):
            handler(token)
        elif _DEFINES.fullmatch(token):
            self._define(token, self._stream)
        elif token in self._flags:
            if not self._flags[token]:
                self._skip_branch()
        elif (
            switch := re.fullmatch(r"\\(\w+)(true|false)", token)
        ) and f"\\if{switch[1]}" in self._flags:
            self._flags[f"\\if{switch[1]}"] = switch[2] == "true"
        else:
            self._output.append(token)

    def _warn(self, warning: str) -> None:
        if warning not in self._warnings and len(self._warnings) < 8:
            self._warnings.append(warning)

    def _define(self, command: str, stream: Stream) -> None:
        definitions = read_definition(command, stream)
        tokens = (token for macro in definitions.values() for token in macro.body)
        if any("@" in token and len(token) > 2 for token in tokens):
            return  # It needs TeX's insides.
        for name, macro in definitions.items():
            exists = name in self._macros or name[1:] in known_commands()
            if not (_KEPT.fullmatch(name) or (exists and "rovide" in command)):
                self._macros[name] = macro

    def _harvest(self, text: str) -> None:
        """Take the definitions from a style file, and nothing else."""
        stream = Stream(tokenize(_without_comments(text)))
        self._budget -= len(stream.stack) // 4
        while stream:
            if (token := stream.next())[0] == "\\" and _DEFINES.fullmatch(token):
                self._define(token, stream)

    def _let(self, _: str) -> None:
        name = self._stream.name()
        self._stream.accept("=")
        self._stream.skip_spaces()
        meaning = self._stream.next()
        if _KEPT.fullmatch(name) or not meaning or "@" in meaning:
            return
        self._macros.pop(name, None)
        if meaning in self._macros:
            self._macros[name] = self._macros[meaning]
        elif meaning in self._flags:
            self._flags[name] = self._flags[meaning]
        elif meaning not in ("\\relax", "\\undefined"):
            self._aliases[name] = self._aliases.get(meaning, meaning)

    def _package(self, _: str) -> None:
        self._stream.optional()
        for name in map(str.strip, self._stream.name().split(",")):
            own = self._find(name + ".sty")
            self._inputs[own or name] += 1
            if self._inputs[own or name] == 1:
                self._harvest(packages.BY_PACKAGE.get(name) or (self._files[own] if own else ""))

    def _find(self, name: str) -> str | None:
        """Names are only looked up among the files in memory, so none can lead outside them."""
        folders = (posixpath.dirname(self._main), "")
        paths = (posixpath.join(f, name + end) for f in folders for end in (".tex", ""))
        return next((p for p in map(posixpath.normpath, paths) if p in self._files), None)

    def _input(self, command: str) -> None:
        if self._stream.peek() == "{":
            name = self._stream.name()
        else:
            self._stream.skip_spaces()
            name = ""
            while self._stream and re.fullmatch(r"[\w./-]+", self._stream.stack[-1]):
                name += self._stream.next()
        if command == "\\import":
            name = posixpath.join(name, self._stream.name())
        if command == "\\bibliography":
            name = posixpath.splitext(self._main)[0] + ".bbl"
        if path := self._find(name.strip('"')):
            self._push_file(path)

    def _push_file(self, path: str) -> None:
        self._close_finished()
        self._inputs[path] += 1
        again = any(path == name for name, _ in self._open)
        if again or len(self._open) > _DEEPEST_INPUT or self._inputs[path] > _INPUTS_OF_ONE_FILE:
            self._warn(f"The source inputs {path[:60]!r} in a loop, which was not followed.")
            return
        self._open.append((path, len(self._stream.stack)))
        self._stream.push([*tokenize(_without_comments(self._files[path])), " "])

    def _close_finished(self) -> None:
        while self._open and self._open[-1][1] >= len(self._stream.stack):
            self._open.pop()

    def _end_input(self, _: str) -> None:
        self._close_finished()
        if self._open:
            del self._stream.stack[self._open[-1][1] :]

    def _environment(self, command: str) -> None:
        name = self._stream.argument()
        self._close_finished()
        if name != ["document"]:
            self._output += [command, "{", *name, "}"]
        elif command == "\\end":
            self._end_input(command)
        elif not self._inputs["\\begin"]:
            self._inputs["\\begin"] += 1
            self._output.clear()

    def _choose(self, command: str) -> None:
        missing = self._stream.argument() == [NO_VALUE]
        first, second = self._stream.argument(), self._stream.argument()
        self._stream.push(first if missing == (command == "\\IfNoValueTF") else second)

    def _conditional(self, command: str) -> None:
        """A condition that cannot be judged counts as true, so its \\else is skipped."""
        if command == "\\newif":
            self._flags[self._stream.name()] = False
        elif command == "\\else":
            self._skip_branch()

    def _skip_branch(self) -> None:
        stack, depth = self._stream.stack, 0
        for index in range(len(stack) - 1, -1, -1):
            token = stack[index]
            if token.startswith("\\if") and not _NOT_CONDITIONAL.fullmatch(token):
                depth += 1
            elif token == "\\fi" and depth:
                depth -= 1
            elif token in ("\\fi", "\\else") and not depth:
                del stack[index:]
                return
        self._budget -= len(stack)
