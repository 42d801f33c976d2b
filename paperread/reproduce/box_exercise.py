"""An algorithm box as something to write: its arguments, hints and worked answer."""

from collections.abc import Iterator

from paperread.maths import BoxProgram, BoxVariable, box_lines, figure, shown


def box_contract(box: BoxProgram) -> Iterator[str]:
    """What each argument is, what to return, and what was assumed."""
    for variable, source in box.sources.items():
        name, written = box.arguments[variable], shown(source.written)
        facts = [_shape(variable.shape, variable.is_whole)]
        facts += [_entries(name, variable)] if variable.spans else []
        facts += [f'"{source.meaning}"'] if source.meaning else []
        facts += [f"{figure(source.stated)} in the paper"] if source.stated is not None else []
        yield f"{name if name == written else f'{name} ({written})'}: {', '.join(facts)}"
    _, run = box.example
    returned = (
        f"{name} ({_shape(value.shape)})"
        for name, value in zip(box.returned, run.result, strict=True)
    )
    yield f"Return {', '.join(returned)}, as at the end."
    yield from box.assumptions


def box_hints(box: BoxProgram) -> tuple[str, ...]:
    """One for each line, in order."""
    lines: dict[str, list[str]] = {}
    for statement, code in box_lines(box):
        is_result = statement is box.statements[-1]
        before = lines.setdefault("The result" if is_result else statement.line.name, [])
        before += ["    " * sum(row.endswith(":") for row in before) + row for row in code]
    return tuple(
        "\n    ".join([f"{name[0].upper()}{name[1:]}:", *code])
        for name, code in lines.items()
        if code
    )


def _entries(name: str, variable: BoxVariable) -> str:
    letters = [shown(index.letter.atoms) if index.letter else "k" for index in variable.indices]
    spans = zip(letters, variable.spans, strict=True)
    places = (
        f"{letter} {'-' if span.start > 0 else '+'} {abs(span.start)}" if span.start else letter
        for letter, span in spans
    )
    return f"with {name}[{', '.join(places)}] for each {' and '.join(letters)}"


def _shape(shape: tuple[int, ...], is_whole: bool = False) -> str:
    return f"shape {shape}" if shape else "one whole number" if is_whole else "one number"
