"""Shows what changed between two versions: in a terminal, or as Markdown."""

import sys
from collections.abc import Callable, Iterator

from paperread.actions.discover.versions.change import VersionChange
from paperread.actions.discover.versions.compare import VersionComparison
from paperread.cli.output import ui
from paperread.model.markdown import escape, escape_inline, escape_opening
from paperread.model.tex import plain
from paperread.model.text import counted, one_line, printable

_UNREAD = "Not compared in full"
_DRAWINGS = "Figures are compared by their captions and their words, and not by what they draw."
_NO_TEXT = "(it could not be read; see the page)"


def show_versions(comparison: VersionComparison, form: str | None, as_json: bool) -> None:
    if as_json:
        ui.say_json(comparison)
    elif form or not sys.stdout.isatty():
        ui.write(printable("\n\n".join(_markdown(comparison)) + "\n"))
    else:
        _show(comparison)


def _show(comparison: VersionComparison) -> None:
    ui.paragraph(_title(comparison), "bold")
    ui.paragraph(_summary(comparison))
    for section in comparison.sections:
        ui.say()
        ui.paragraph(section.title, "bold")
        for change in section.changes:
            ui.paragraph(_heading(change, comparison), "cyan", "    ", "  ")
            for version, text in _texts(change, comparison, str, "«{}»"):
                style = "red" if version == comparison.old else "green"
                ui.paragraph(text, style, " " * 8, f"    v{version}".ljust(7) + " ")
    if comparison.unread:
        ui.say()
        ui.paragraph(_UNREAD, "bold")
    for line in comparison.unread:
        ui.paragraph(line, "yellow", "    ", "  ")


def _markdown(comparison: VersionComparison) -> Iterator[str]:
    yield f"# {escape(_title(comparison))}"
    yield _summary(comparison)
    for section in comparison.sections:
        yield f"## {escape(section.title)}"
        for change in section.changes:
            texts = _texts(change, comparison, lambda text: escape_inline(text, "|"), "**{}**")
            below = (f"\n  - v{version}: {escape_opening(one_line(t))}" for version, t in texts)
            yield f"- {escape(_heading(change, comparison))}{''.join(below)}"
    if comparison.unread:
        yield f"## {_UNREAD}"
        yield "\n".join(f"- {escape(line)}" for line in comparison.unread)


def _title(comparison: VersionComparison) -> str:
    return f"{plain(comparison.paper.title)}: v{comparison.old} → v{comparison.new}"


def _summary(comparison: VersionComparison) -> str:
    count = sum(len(section.changes) for section in comparison.sections)
    if count:
        found = f"{counted(count, 'change')}."
    elif comparison.unread:
        found = "No change was found, but not all could be read."
    else:
        found = "No change in the text, the equations or the numbers."
    return f"{found} {_DRAWINGS}"


def _heading(change: VersionChange, comparison: VersionComparison) -> str:
    """Such as: Table 2, row “Big”, column “BLEU” changed (p. 8 in v5, p. 9 in v7): 41.0 → 41.8."""
    sides = [(v, s) for v, s in ((comparison.old, change.old), (comparison.new, change.new)) if s]
    was, now = sides[0][1].name, sides[-1][1].name
    name = (now or change.kind.title()) + (f" (was {was})" if was != now else "")
    name += f" of v{comparison.old}" if was and not change.new else ""  # others may have its number
    lines = (("row", change.row), ("column", change.column))
    name += "".join(f", {line} “{label}”" for line, label in lines if label)
    pages = ", ".join(f"p. {side.page} in v{version}" for version, side in sides)
    numbers = ", ".join(f"{old} → {new}" for old, new in change.numbers)
    return f"{name} {change.how} ({pages})" + (f": {numbers}" if numbers else "")


def _texts(
    change: VersionChange, comparison: VersionComparison, words: Callable[[str], str], mark: str
) -> Iterator[tuple[int, str]]:
    """Each version's words, with the `mark` around those that differ."""
    old, new = change.old, change.new
    if old and new and change.row and change.numbers == [(old.text, new.text)]:
        return
    for index, (version, side) in enumerate(((comparison.old, old), (comparison.new, new))):
        if not side or (change.how == "moved" and side is old):
            continue
        pieces = [((own.old, own.new)[index], own.differs) for own in change.stretches]
        text = "".join(
            mark.format(words(piece.rstrip())) + piece[len(piece.rstrip()) :]
            if differs and piece.strip()
            else words(piece)
            for piece, differs in pieces or [(side.text, False)]
        )
        yield version, text or (_NO_TEXT if change.kind == "equation" else "(no words)")
