"""paperread bib check"""

import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.cite.bib_check import BibCheck, Finding, Proposal, bib_check
from paperread.cli.commands.common import (
    JsonOption,
    open_library,
)
from paperread.cli.output import ui
from paperread.cli.output.tables import show_table
from paperread.errors import UsageError
from paperread.model.text import counted, one_line, shorten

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
    if yes and not fix:
        raise UsageError("--yes only answers the question that --fix asks. Add --fix.")
    agrees = partial(_agrees, yes=yes, as_json=as_json) if fix else None
    checked = bib_check(open_library(), file, offline, tex or (), ignore, agrees)
    if as_json:
        ui.say_json(checked)
    else:
        if checked.backup:
            mended = counted(len(checked.fixed), "finding")
            ui.paragraph(f"Mended {mended}. The old file is {checked.backup}.")
        _show(checked.findings)
        _sum_up(checked, after_fix=fix)
    if checked.findings or checked.is_incomplete:
        raise typer.Exit(1)


def _agrees(proposal: Proposal, yes: bool, as_json: bool) -> bool:
    show = ui.tell if as_json else ui.say
    for line in proposal.diff:
        show((line, _COLOURS.get(line[0], "")))
    changed = counted(proposal.entries, "entry", "entries")
    question = f"Change {changed} in {proposal.file}, keeping a backup?"
    return yes or ui.confirm(question, "Add --yes to mend it without being asked.")


def _show(findings: list[Finding]) -> None:
    """A message is never cut: on a narrow terminal it goes below its row."""
    if not findings:
        return
    rows = [
        (str(f.line), f"{f.check}*" if f.edits else f.check, f.key, f.message) for f in findings
    ]
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    if not sys.stdout.isatty() or sum(widths) + 10 <= ui.width():
        show_table(("Line", "Check", "Key", "Finding"), rows, right=("Line",))
        return
    for line, check, key, message in rows:
        ui.say((f"{line:>{widths[0]}}  ", "dim"), (check, "yellow"), "  ", (one_line(key), "bold"))
        ui.paragraph(message, indent=" " * (widths[0] + 2))


def _sum_up(checked: BibCheck, after_fix: bool) -> None:
    findings = checked.findings
    entries = counted(checked.entries, "entry", "entries")
    counts = Counter(found.check for found in findings).most_common()
    kinds = ", ".join(f"{number:,} {check}" for check, number in counts)
    if findings:
        ui.say()
        left = " left for you" if after_fix else ""
        ui.paragraph(
            f"{checked.file}: {counted(len(findings), 'finding')}{left} ({kinds}).", "bold"
        )
    elif checked.is_incomplete:
        ui.paragraph(f"{checked.file}: no findings so far, but the check is incomplete.", "bold")
    else:
        where = "" if after_fix else f" in {entries}"
        ui.paragraph(f"{checked.file}: no findings{where}.", "green")
    for reason, keys, _ in checked.not_checked:
        named = shorten(", ".join(filter(None, keys[:20])), 50)
        count = counted(len(keys), "entry", "entries") + (f" ({named})" if named else "")
        ui.paragraph(f"Not checked: {count}. {reason}")
    if checked.offline:
        ui.paragraph("Not checked: ids, DOIs and published versions, because of --offline.", "dim")
    if fixable := sum(bool(found.edits) for found in findings):
        ui.paragraph(f"Add --fix to mend the {fixable:,} marked *; it shows a diff and asks first.")
