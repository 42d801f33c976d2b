"""Typesets LaTeX as MathML. The browser gets a tree of plain data, never markup."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from paperread.actions.study.notes.formulas import LatexPiece
from paperread.maths import symbol_key
from paperread.model.tex import to_unicode

_LONGEST = 10_000  # characters of LaTeX
_TAGS = frozenset(
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow "
    "mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover".split()
)
_ATTRIBUTES = frozenset(
    "accent accentunder columnspan depth display displaystyle form height largeop linethickness "
    "lspace mathvariant maxsize minsize movablelimits rspace scriptlevel stretchy style symmetric "
    "voffset width".split()
)
# Papers put maths in a box to change its size, and the converter takes none inside text.
_MATHS_IN_TEXT = re.compile(r"\\text\{([^{}]*?)\\\(((?:(?!\\\)).)*)\\\)([^{}]*)\}")
_ROW_END = re.compile(r"\\cr(?![A-Za-z])")  # as the notes write it, which the converter lacks
_HTML_ENTITY = re.compile(r"&(?!lt;|gt;|amp;|quot;)\w+;")  # which XML lacks
_SCRIPT_MARKS = {"msub": "_", "msup": "^", "msubsup": "_^"}
_LONGEST_SYMBOL = 200  # characters of LaTeX


@dataclass
class MathNode:
    tag: str
    text: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["MathNode"] = field(default_factory=list)
    symbol: int | None = None  # which of the walk's symbols it is


Pieces = list[str | MathNode]


def typeset_pieces(pieces: Iterable[str | LatexPiece]) -> Pieces:
    return [
        piece if isinstance(piece, str) else typeset(piece.latex, block=piece.is_display)
        for piece in pieces
    ]


def typeset(latex: str, symbols: Sequence[str] = (), block: bool = False) -> MathNode:
    """What cannot be typeset is given in Unicode."""
    return typeset_if_possible(latex, symbols, block) or MathNode(
        "math", children=[MathNode("mtext", to_unicode(latex[:_LONGEST]))]
    )


def typeset_if_possible(latex: str, symbols: Sequence[str], block: bool) -> MathNode | None:
    if not (tree := _converted(latex, block)):
        return None
    trees = ((_converted(symbol, False), index) for index, symbol in enumerate(symbols))
    _mark(tree, {symbol_key(_latex(found)): index for found, index in trees if found})
    return tree


def _converted(latex: str, block: bool) -> MathNode | None:
    if len(latex) > _LONGEST:
        return None
    converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
    latex = _ROW_END.sub(r"\\\\", latex)
    latex = _MATHS_IN_TEXT.sub(r"{\\text{\1}{\2}\\text{\3}}", latex).replace(r"\text{}", "")
    try:
        markup = converter.convert_with_local_state(latex, displaystyle=block)
        return _node(ElementTree.fromstring(_HTML_ENTITY.sub(_character, markup)))
    except (LatexError, ElementTree.ParseError, RecursionError):
        return None


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0])


def _node(element: ElementTree.Element) -> MathNode:
    return MathNode(
        element.tag if element.tag in _TAGS else "mrow",
        element.text or "",
        {name: value for name, value in element.items() if name in _ATTRIBUTES},
        [_node(child) for child in element],
    )


def _mark(node: MathNode, symbols: dict[str, int]) -> None:
    """The largest part that is a symbol gets its number: d_k, and not the d in it."""
    readings = [node]
    if node.tag == "msubsup":  # a symbol with one script may carry a power or an index too
        base, below, above = node.children
        readings.append(MathNode("msub", children=[base, below]))
        readings.append(MathNode("msup", children=[base, above]))
    keys = (symbol_key(latex) for latex in map(_latex, readings) if len(latex) <= _LONGEST_SYMBOL)
    node.symbol = next((symbols[key] for key in keys if key in symbols), None)
    if node.symbol is None:
        for child in node.children:
            _mark(child, symbols)


def _latex(node: MathNode) -> str:
    """LaTeX that is good for telling symbols apart. An accent or a fraction is its tag's name."""
    parts = [_latex(child) for child in node.children]
    if marks := _SCRIPT_MARKS.get(node.tag):
        return parts[0] + "".join(f"{m}{{{p}}}" for m, p in zip(marks, parts[1:], strict=False))
    text = re.sub(r"[{}^_~&$#]", r"\\\g<0>", node.text.strip())
    inner = text + "".join(parts)
    return f"{node.tag}({inner})" if parts and node.tag not in ("math", "mrow") else inner
