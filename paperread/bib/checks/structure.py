"""Checks that BibTeX and biber can read the file, and that each entry is complete and cited."""

import re
from collections.abc import Iterator

from paperread.bib.checks.findings import Finding, Subject, finding
from paperread.bib.editing import Edit, layout_of
from paperread.bib.fields import private
from paperread.bib.identity import keys_of
from paperread.bib.reading import group_end
from paperread.bib.syntax import NO_COMMA, lay_out
from paperread.disk.text import STRAY_BYTE

_BY = "author|editor"
_DATE = "year|date|pubstate"
# A preprint has an eprint in place of a journal, and the styles of its field know that.
_REQUIRED = {
    kind: [tuple(choices.split("|")) for choices in needs.split()]
    for kinds, needs in {
        "article": f"author|collaboration title journal|journaltitle|eprint {_DATE}",
        "book": f"{_BY} title publisher {_DATE}",
        "inbook": f"{_BY} title publisher {_DATE}",
        "incollection": f"author title booktitle {_DATE}",
        "inproceedings conference": f"author|collaboration title booktitle|eprint {_DATE}",
        "phdthesis mastersthesis thesis": f"author title school|institution {_DATE}",
        "techreport report": f"author title institution {_DATE}",
        "proceedings": f"title {_DATE}",
        "unpublished": "author title",
        "manual booklet": "title",
        "online electronic www": "title url|doi|eprint|howpublished|note",
        "misc": "title|howpublished|note|url|eprint|doi",
    }.items()
    for kind in kinds.split()
}
_AT = re.compile(r"@(?!\s*(?:comment|string|preamble)\b)", re.IGNORECASE)


def encoding(subject: Subject) -> Iterator[Finding]:
    if (name := subject.bib.decoded.encoding) != "utf_8":
        advice = "which neither BibTeX nor biber reads; save it as UTF-8"
        yield Finding("encoding", 1, "", f"the file is UTF-{name.split('_')[1]}, {advice}")
    elif not subject.text.isascii() and (found := STRAY_BYTE.search(subject.text)):
        line = 1 + _lines(subject.text, 0, found.start())
        message = "the file is not UTF-8, first on this line, so biber stops; save it as UTF-8"
        yield Finding("encoding", line, "", message)


def conflicts(subject: Subject) -> Iterator[Finding]:
    for line in subject.bib.conflict_lines:
        yield Finding("conflict", line, "", "a merge conflict begins here; keep one side of it")


def syntax(subject: Subject) -> Iterator[Finding]:
    for entry in subject.bib.entries:
        if entry.error:
            fault = layout_of(subject.text, entry).fault
            at = fault.at if fault and fault.reason == entry.error else entry.start
            line = entry.line + _lines(subject.text, entry.start, at)
            where = f" on line {line}" if line != entry.line else ""
            edits = [Edit(at, at, ",")] if entry.error == NO_COMMA and at > entry.start else []
            yield finding("syntax", entry, f"does not parse: {entry.error}{where}", edits)


def comments(subject: Subject) -> Iterator[Finding]:
    """BibTeX knows no comments: every @ between entries starts one."""
    text, done, line, reported = subject.text, 0, 1, 0
    keys = {entry.key.lower() for entry in subject.bib.entries}
    spans = [(entry.start, entry.end) for entry in subject.bib.entries]
    counted_to = 0
    for start, end in [*spans, (len(text), 0)]:
        at = done
        while (at := text.find("@", at, start) + 1) > 0:
            layout = lay_out(text, at - 1, start)
            if not _AT.match(text, at - 1):
                is_comment = text[at : at + 7].lower() == "comment"
                at = at if is_comment else _after_block(text, at, start)
                continue
            key = text[slice(*layout.key)]
            line, counted_to = line + _lines(text, counted_to, at), at
            if (layout.fault or key.lower() in keys) and line != reported:
                reported = line
                what = "this commented-out entry" if key else "this @ between entries"
                message = f"BibTeX knows no comments and trips over {what}; delete the @"
                yield Finding("comment", line, key, message)
            at = at if layout.fault else layout.end
        done = end


def missing_fields(subject: Subject) -> Iterator[Finding]:
    for entry in subject.whole:
        fields = entry.fields
        if "crossref" in fields or "xdata" in fields:  # the rest may be inherited
            continue
        lacking = [
            choices[0]
            for choices in _REQUIRED.get(entry.type, ())
            if not fields.get(choices[0]) and not any(map(fields.get, choices))
        ]
        if lacking:
            yield finding(
                "missing-field", entry, f"@{entry.type} has no {' and no '.join(lacking)}"
            )


def private_fields(subject: Subject) -> Iterator[Finding]:
    """Never mended, since the file may be the only place where the remarks stand."""
    for entry in subject.whole:
        if names := list(private(entry.fields)):
            message = f"others can read its {' and '.join(names)}; move that out before sharing"
            yield finding("private", entry, message)


def uncited(subject: Subject) -> Iterator[Finding]:
    if not (manuscript := subject.manuscript) or manuscript.cites_all or manuscript.missing_files:
        return
    by_key = {key.lower(): entry for entry in subject.bib.entries for key in keys_of(entry)}
    used, waiting = set[str](), [key.lower() for key in manuscript.citations]
    while waiting:
        if (entry := by_key.get(waiting.pop())) and entry.key.lower() not in used:
            used.add(entry.key.lower())
            links = ("crossref", "xref", "xdata", "related", "entryset")
            linked = [entry.fields.get(name, "") for name in links]
            linked += re.findall(r"\\\w*cite\w*\{([^{}]*)", " ".join(entry.fields.values()))
            waiting += [key.strip().lower() for key in ",".join(linked).split(",")]
    for entry in subject.bib.entries:
        if entry.key and entry.key.lower() not in used:
            yield finding("uncited", entry, "is never cited")


def _after_block(text: str, at: int, limit: int) -> int:
    """Skip a @string or a @preamble, inside which an @ is harmless."""
    brace = text.find("{", at, limit)
    return at if brace < 0 else min(group_end(text, brace) or limit, limit)


def _lines(text: str, start: int, end: int) -> int:
    lone_returns = text.count("\r", start, end) - text.count("\r\n", start, end)
    return text.count("\n", start, end) + lone_returns
