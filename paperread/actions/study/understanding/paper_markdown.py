"""Writes a paper's passages as Markdown, with LaTeX maths, tables and page marks."""

import re
from collections.abc import Iterator, Sequence

from paperread.model.content import Cell, Content, Passage
from paperread.model.markdown import escape_inline, escape_opening, with_dollars, with_fixed_spaces
from paperread.model.maths_text import formulas_in
from paperread.model.outline import Equation, Outline, Table
from paperread.model.text import one_line, printable

_UNTRUSTED = "*(The PDF's fonts garble what follows. Read it in the PDF.)*"
_DEEPEST_HEADING = 6
_BARS = {"|": r"\vert ", r"\|": r"\Vert "}


def to_markdown(passages: Sequence[Passage], outline: Outline, content: Content) -> str:
    """A page mark precedes the first running text that begins on each page."""
    blocks: list[str] = []
    page, label, trusted = 0, "", True
    for passage in passages:
        placed = passage.kind not in ("figure", "table", "algorithm", "footnote")
        if label and passage.kind != "paragraph":
            blocks.append(label)
            label = ""
        if placed and passage.page > page and not label:
            page = passage.page
            blocks.append(f"<!-- page {page} -->")
        if passage.kind == "abstract" and passage.marker:
            blocks.append(f"## {passage.marker}")
        if trusted and not passage.trusted:
            blocks.append(_UNTRUSTED)
        trusted = passage.trusted or (trusted and passage.kind == "heading")
        if passage.kind == "label":
            label = f"**{inline(passage)}**"
        else:
            blocks.append(
                f"{label} {_block(passage, outline, content)}"
                if label
                else _block(passage, outline, content)
            )
            label = ""
    return "\n\n".join(filter(None, [*blocks, label])) + "\n"


def inline(passage: Passage) -> str:
    """Its text, with LaTeX in place of the maths that has some."""
    return _escaped(passage.with_maths).strip()


def _guarded(latex: str) -> str:
    """TeX ignores these spaces. In a viewer without maths, they undo a tag or a link."""
    return re.sub(r"<(?=[A-Za-z/!?])|\](?=\()", r"\g<0> ", one_line(latex))


def _block(passage: Passage, outline: Outline, content: Content) -> str:
    kind, target, marker = passage.kind, passage.target or 0, _escaped(passage.marker)
    if kind == "heading":
        level = min(outline.sections[target].level + 1, _DEEPEST_HEADING)
        return " ".join(filter(None, ("#" * level, marker, inline(passage))))
    if kind == "item":
        bullet = passage.marker if re.fullmatch(r"\d+[.)]", passage.marker) else "-"
        named = f"{marker} " if bullet == "-" and re.search(r"\w", marker) else ""
        return f"{'    ' * passage.depth}{bullet} {named}{escape_opening(inline(passage))}"
    if kind == "code":
        return _fenced(passage.text.split("\n"))
    if kind == "equation":
        return _display(passage, outline.equations[target])
    if kind == "footnote":
        return f"> Footnote{' ' if marker else ''}{marker}: {inline(passage)}"
    if kind == "reference":
        return (
            f"- [{marker}] {inline(passage)}" if marker else f"- {escape_opening(inline(passage))}"
        )
    if kind in ("figure", "table", "algorithm"):
        return "\n\n".join(_float(passage, outline, content))
    return escape_opening(inline(passage))


def _escaped(text: str, is_cell: bool = False) -> str:
    def maths(latex: str) -> str:
        return f"${_guarded(_without_bars(latex) if is_cell else latex)}$"

    return with_dollars(text, lambda words: escape_inline(printable(words), "|" * is_cell), maths)


def _without_bars(latex: str) -> str:
    """A bar would end a table's cell."""
    return re.sub(r"\\.|\|", lambda sign: _BARS.get(sign[0], sign[0]), latex).rstrip()


def _display(passage: Passage, equation: Equation) -> str:
    remark = equation.remark and f"*({equation.remark})*"
    if not equation.latex:
        return f"{remark} ({_escaped(passage.marker)})" if passage.marker else remark
    tag = f" \\tag{{{passage.marker}}}" if passage.marker else ""
    return f"$$\n{_guarded(equation.latex + tag)}\n$$\n\n{remark}".rstrip()


def _fenced(lines: Sequence[str]) -> str:
    text = printable("\n".join(lines))
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _float(passage: Passage, outline: Outline, content: Content) -> Iterator[str]:
    target = passage.target or 0
    name = outline.algorithms[target].kind if passage.kind == "algorithm" else passage.kind
    page = f" (p. {passage.page})" if passage.page else ""
    yield f"**{name.title()} {_escaped(passage.marker)}**{page}: {inline(passage)}"
    if passage.kind == "algorithm" and outline.algorithms[target].lines:
        yield _algorithm(outline.algorithms[target].lines)
    elif passage.kind == "table":
        yield _table(outline.tables[target], content.cells[target])


def _algorithm(lines: Sequence[str]) -> str:
    """Maths is not typeset in a fence. Two spaces at a line's end keep it apart from the next."""
    if not any(map(formulas_in, lines)):
        return _fenced(lines)
    return "  \n".join(escape_opening(with_fixed_spaces(_escaped(line))) for line in lines if line)


def _table(table: Table, cells: Sequence[Cell]) -> str:
    """Markdown has one row of heads and no spans, so the heads over a column are joined."""
    if not table.rows:
        return "*(Its cells could not be read with certainty. See it in the PDF.)*"
    bold = {(cell.row, cell.column) for cell in cells if cell.bold}
    blocks = []
    for part in table.parts:
        heads, *body = ([_escaped(text, is_cell=True) for text in row] for row in table.flat(part))
        for index, row in zip(part.body, body, strict=True):
            row[:] = [f"**{text}**" if (index, n) in bold else text for n, text in enumerate(row)]
        lines = (f"| {' | '.join(line)} |" for line in [heads, ["---"] * len(heads), *body])
        blocks += [_escaped(part.title), "\n".join(lines)]
    if table.doubt:
        blocks.append(f"*(Check it against the PDF, since {_escaped(table.doubt)}.)*")
    return "\n\n".join(filter(None, blocks))
