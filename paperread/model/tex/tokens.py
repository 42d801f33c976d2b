"""Splits TeX into tokens and reads arguments off them.

pylatexenc's parser neither expands macros nor reads their delimited arguments, and takes longer
over one source than everything else here takes over the PDF, so only its tables are used.
"""

import re

# A word is one token, for speed; whoever wants a single letter splits it.
_TOKEN = re.compile(r"\\[A-Za-z@]+|\\.|#+\d|[A-Za-z]+|\s+|.", re.DOTALL)


def tokenize(text: str) -> list[str]:
    return _TOKEN.findall(text)


def is_command(token: str) -> bool:
    """Whether this is a control word, which a following letter would lengthen."""
    return token[:1] == "\\" and token[-1].isalpha()


def join(tokens: list[str]) -> str:
    parts, after_command = [], False
    for token in tokens:
        if token:
            parts.append(" " + token if after_command and token[0].isalpha() else token)
            after_command = is_command(token)
    return "".join(parts)


class Stream:
    """Tokens to be read, onto which more can be pushed. At the end every read gives nothing."""

    def __init__(self, tokens: list[str]) -> None:
        self.stack = tokens[::-1]

    def __bool__(self) -> bool:
        return bool(self.stack)

    def push(self, tokens: list[str]) -> None:
        self.stack.extend(reversed(tokens))

    def next(self) -> str:
        return self.stack.pop() if self.stack else ""

    def peek(self) -> str:
        """The next token that is not a space."""
        return next((token for token in reversed(self.stack) if not token.isspace()), "")

    def skip_spaces(self) -> None:
        while self.stack and self.stack[-1].isspace():
            self.stack.pop()

    def accept(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self.skip_spaces()
        self.stack.pop()
        return True

    def argument(self) -> list[str]:
        """A group without its braces, or else one character or command."""
        if self.peek() in ("}", ""):
            return []
        self.skip_spaces()
        token = self.next()
        if token == "{":
            return self.until("}")
        if len(token) > 1 and token.isalpha():
            self.stack.append(token[1:])
            return [token[0]]
        return [token]

    def name(self) -> str:
        return "".join(self.argument()).strip()

    def optional(self) -> list[str] | None:
        return self.until("]") if self.accept("[") else None

    def until(self, closer: str) -> list[str]:
        """Everything before the next `closer` outside braces, which is dropped."""
        tokens, depth, stack = [], 0, self.stack
        while stack:
            token = stack.pop()
            if token == closer and depth == 0:
                break
            if token == "{":
                depth += 1
            elif token == "}":
                if depth == 0:
                    stack.append(token)
                    break
                depth -= 1
            tokens.append(token)
        return tokens

    def maths(self, closer: str) -> list[str]:
        """Like `until`, but a blank line ends it too: one stray dollar must not spoil the rest."""
        tokens, depth, stack = [], 0, self.stack
        while stack and stack[-1].count("\n") < 2 and (depth or stack[-1] != "}"):
            token = stack.pop()
            if token == closer and depth == 0:
                break
            depth += (token == "{") - (token == "}")
            tokens.append(token)
        return tokens

    def environment(self, name: str) -> list[str]:
        """Everything before the \\end of the environment that was just begun."""
        tokens, depth = [], 0
        while self.stack:
            token = self.stack.pop()
            if token not in ("\\begin", "\\end"):
                tokens.append(token)
                continue
            inner = self.argument()
            if "".join(inner).strip() == name:
                depth += 1 if token == "\\begin" else -1
                if depth < 0:
                    break
            tokens += [token, "{", *inner, "}"]
        return tokens


def split(tokens: list[str], separator: str) -> list[list[str]]:
    """Split at each `separator` that stands outside braces and inner environments."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in ("{", "\\begin")) - (token in ("}", "\\end"))
        if token == separator and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts
