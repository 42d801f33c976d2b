"""Reads the definitions of macros, and puts their arguments in."""

import re
from typing import NamedTuple

from paperread.model.tex.tokens import Stream

NO_VALUE = "\\NoValue"


class Parameter(NamedTuple):
    """`kind` is m (mandatory), o ([optional]), g ({optional}), s (a star) or u (up to `tokens`)."""

    kind: str
    tokens: tuple[str, ...] = (NO_VALUE,)  # the default, or the delimiter


class Macro(NamedTuple):
    body: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()
    prefix: tuple[str, ...] = ()  # what must follow its name, as the bracket in \def\a(#1)

    def expand(self, stream: Stream, most: int) -> list[str]:
        """Its body for the arguments in `stream`, cut off once it is longer than `most`."""
        for token in self.prefix:
            stream.accept(token)
        arguments = [_argument(parameter, stream) for parameter in self.parameters]
        tokens: list[str] = []
        for token in self.body:
            if token[0] != "#" or not token[-1].isdecimal():
                tokens.append(token)
            elif len(token) > 2:
                tokens.append(token[len(token) // 2 :])
            elif 0 < int(token[1]) <= len(arguments):
                tokens += arguments[int(token[1]) - 1]
                if len(tokens) > most:
                    break
        return tokens


def _argument(parameter: Parameter, stream: Stream) -> list[str]:
    if parameter.kind == "m":
        return stream.argument()
    if parameter.kind == "u":
        return stream.until(parameter.tokens[0])
    if parameter.kind == "s":
        return ["*"] if stream.accept("*") else [NO_VALUE]
    if parameter.kind == "g":
        return stream.argument() if stream.stack[-1:] == ["{"] else [NO_VALUE]
    given = stream.optional()
    return list(parameter.tokens) if given is None else given


Definitions = dict[str, Macro]


def read_definition(command: str, stream: Stream) -> Definitions:
    """What a defining command defines. An environment x defines \\begin{x} and \\end{x}."""
    starred = stream.accept("*")
    name = stream.name()
    if command.endswith("def"):
        return {name: _plain_macro(stream)}
    if command == "\\DeclareMathOperator":
        star = ["*"] if starred else []
        return {name: Macro(("\\operatorname", *star, "{", *stream.argument(), "}"))}
    if command == "\\DeclarePairedDelimiter":
        body = ("\\left", *stream.argument(), " ", "#3", "\\right", *stream.argument())
        return {name: Macro(body, (Parameter("s"), Parameter("o"), Parameter("m")))}
    if command == "\\DeclareMathAlphabet":
        _, family, series, _ = (stream.name() for _ in range(4))
        alphabet = _ALPHABETS.get(family, "\\mathbf" if "b" in series else "\\mathsf")
        return {name: Macro((alphabet,))}
    parameters = _specified(stream) if "Document" in command else _counted(stream)
    macro = Macro(tuple(stream.argument()), parameters)
    if command.lower().endswith("environment"):
        return {f"\\begin{{{name}}}": macro, f"\\end{{{name}}}": Macro(tuple(stream.argument()))}
    return {name: macro}


_ALPHABETS = {"pzc": "\\mathcal", "cmsy": "\\mathcal", "rsfs": "\\mathscr", "bbold": "\\mathbb"}


def _plain_macro(stream: Stream) -> Macro:
    prefix: list[str] = []
    parameters: list[Parameter] = []
    stream.skip_spaces()
    while stream and stream.stack[-1] != "{" and len(prefix) + len(parameters) < 20:
        token = stream.next()
        if re.fullmatch(r"#\d", token):
            parameters.append(Parameter("m"))
        elif not parameters:
            prefix.append(token)
        elif parameters[-1].kind == "m" and not token.isspace():
            parameters[-1] = Parameter("u", (token,))
    return Macro(tuple(stream.argument()), tuple(parameters), tuple(prefix))


def _counted(stream: Stream) -> tuple[Parameter, ...]:
    count = "".join(stream.optional() or []).strip()
    parameters = [Parameter("m")] * (int(count) if re.fullmatch("[1-9]", count) else 0)
    if parameters and (default := stream.optional()) is not None:
        parameters[0] = Parameter("o", tuple(default))
    return tuple(parameters)


def _specified(stream: Stream) -> tuple[Parameter, ...]:
    """The arguments of \\NewDocumentCommand, such as "s O{1} m"."""
    specification, parameters = Stream(stream.argument()), []
    while specification.peek() not in ("", "}"):
        kind = specification.name()
        if kind == "O":
            parameters.append(Parameter("o", tuple(specification.argument())))
        elif kind in ("m", "o", "s", "g"):
            parameters.append(Parameter(kind))
    return tuple(parameters[:9])
