"""paperread bib check"""

import gc
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, open_library
from paperread.errors import PaperreadError, UsageError
from paperread.model.text import counted, one_line, shorten

if TYPE_CHECKING:
    from paperread.actions.bib_check import Checked
    from paperread.bib.checks.findings import Finding

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def command(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="Default: the file that --tex names, else references.bib or bib in config.toml.",
            show_default=False,
        ),
    ] = None,
    offline: Annotated[bool, typer.Option("--offline", help="Ask no service.")] = False,
    tex: Annotated[
        list[Path] | None,
        typer.Option("--tex", metavar="DOCUMENT", help="Also list what this never cites."),
    ] = None,
    ignore: Annotated[
        list[str] | None,
        typer.Option("--ignore", metavar="CHECK", help="Leave a check out, such as capitals."),
    ] = None,
    fix: Annotated[
        bool, typer.Option("--fix", help="Show a diff, ask, back up, and mend what is safe.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="With --fix, do not ask.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Find what is wrong in a .bib file, and mend it.

    Finds broken and repeated entries, missing fields, characters that stop LaTeX, lost capitals,
    preprints since published, withdrawn papers, and ids that do not exist or are another paper's.
    Exits with 1 if there are findings or a service did not answer.

    \b
    Examples:
      paperread bib check
      paperread bib check refs.bib --offline --tex paper.tex
      paperread bib check refs.bib --fix
    """
    from paperread.actions.bib_check import check_file
    from paperread.cli.progress import watching

    if yes and not fix:
        raise UsageError("--yes only answers the question that --fix asks. Add --fix.")
    gc.disable()  # on a large file it would search a million objects for cycles, and find none
    ignored = {name.strip() for names in ignore or () for name in names.split(",")}
    documents = [path.expanduser() for path in tex or ()]
    with watching() as watcher:
        checked = check_file(
            open_library, file and file.expanduser(), documents, ignored, offline, watcher
        )
    ui.finish(warnings=checked.warnings)
    findings, fixed, backup = checked.findings, [], None
    if fix and any(found.edits for found in findings):
        fixed = [found for found in findings if found.edits]
        findings, backup = _fix(checked, yes, as_json)
    if as_json:
        ui.say_json(_json(checked, findings, fixed, backup))
    else:
        if backup:
            ui.paragraph(f"Mended {counted(len(fixed), 'finding')}. The old file is {backup}.")
        _show(findings)
        _sum_up(checked, findings, offline, after_fix=fix)
    if findings or any(group.failed for group in checked.not_checked):
        raise typer.Exit(1)


def _fix(checked: "Checked", yes: bool, as_json: bool) -> "tuple[list[Finding], Path]":
    from paperread.bib.rewriting import diff, rewrite

    mended = checked.mended()
    show = ui.tell if as_json else ui.say
    for line in diff(checked.path, mended.pieces):
        show((line, _COLOURS.get(line[0], "")))
    changed = counted(sum(old != new for old, new in mended.pieces), "entry", "entries")
    question = f"Change {changed} in {checked.path}, keeping a backup?"
    if not yes and not ui.confirm(question, "Add --yes to mend it without being asked."):
        raise PaperreadError("Nothing was changed. Answer y to mend it.")
    return mended.remaining, rewrite(checked.path, checked.subject.bib.decoded, mended.subject.text)


def _show(findings: "list[Finding]") -> None:
    """A message is never cut: on a narrow terminal it goes below its row."""
    from paperread.cli.tables import show_table

    if not findings:
        return
    rows = [(str(f.line), f.check + "*" * bool(f.edits), f.key, f.message) for f in findings]
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    if not sys.stdout.isatty() or sum(widths) + 10 <= ui.width():
        show_table(("Line", "Check", "Key", "Finding"), rows, right=("Line",))
        return
    for line, check, key, message in rows:
        ui.say((f"{line:>{widths[0]}}  ", "dim"), (check, "yellow"), "  ", (one_line(key), "bold"))
        ui.paragraph(message, indent=" " * (widths[0] + 2))


def _sum_up(checked: "Checked", findings: "list[Finding]", offline: bool, after_fix: bool) -> None:
    entries = counted(len(checked.subject.bib.entries), "entry", "entries")
    counts = Counter(found.check for found in findings).most_common()
    kinds = ", ".join(f"{number:,} {check}" for check, number in counts)
    if findings:
        ui.say()
        left = " left for you" if after_fix else ""
        ui.paragraph(
            f"{checked.path}: {counted(len(findings), 'finding')}{left} ({kinds}).", "bold"
        )
    elif any(group.failed for group in checked.not_checked):
        ui.paragraph(f"{checked.path}: no findings so far, but the check is incomplete.", "bold")
    else:
        where = "" if after_fix else f" in {entries}"
        ui.paragraph(f"{checked.path}: no findings{where}.", "green")
    for reason, keys, _ in checked.not_checked:
        named = shorten(", ".join(filter(None, keys[:20])), 50)
        count = counted(len(keys), "entry", "entries") + f" ({named})" * bool(named)
        ui.paragraph(f"Not checked: {count}. {reason}")
    if offline:
        ui.paragraph("Not checked: ids, DOIs and published versions, because of --offline.", "dim")
    if fixable := sum(bool(found.edits) for found in findings):
        ui.paragraph(f"Add --fix to mend the {fixable:,} marked *; it shows a diff and asks first.")


def _json(
    checked: "Checked", findings: "list[Finding]", fixed: "list[Finding]", backup: Path | None
) -> dict[str, Any]:
    def rows(some: "list[Finding]") -> list[dict[str, Any]]:
        return [
            {
                "check": check,
                "line": line,
                "key": key or None,
                "message": text,
                "fixable": bool(edits),
            }
            for check, line, key, text, edits in some
        ]

    return {
        "file": checked.path.absolute(),
        "entries": len(checked.subject.bib.entries),
        "offline": checked.answers is None,
        "findings": rows(findings),
        "not_checked": [group._asdict() for group in checked.not_checked],
        "fixed": rows(fixed),
        "backup": backup and backup.absolute(),
    }
