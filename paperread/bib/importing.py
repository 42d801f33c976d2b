"""Makes a library record from an entry of someone's .bib file."""

import hashlib
import re
import zlib
from collections.abc import Iterable
from dataclasses import replace

from paperread.bib.escaping import exactly
from paperread.bib.fields import private
from paperread.bib.identity import as_paper
from paperread.bib.keys import is_citable
from paperread.bib.reading import BibFile, FileEntry, parse_bib
from paperread.disk.text import Decoded, letters
from paperread.model.journals import venue_text, written_venue
from paperread.model.paper import Paper, Publication
from paperread.model.tex import plain, plain_piece, split_maths
from paperread.model.text import one_line

# These describe the owner's disk and tools, or are kept in the record itself.
_NOT_KEPT = re.compile(
    r"files?|pdf|local-url|abstract|crossref|xdata|bdsk-.*|owner|timestamp|papis_id"
)
_OTHER_SCRIPT = re.compile("[\udca0-\udcff]{4}")  # as `decode` keeps bytes that are not UTF-8
_LONGEST_TAG = 100
_VERBATIM = ("url", "doi", "eprint")


def record_of(entry: FileEntry) -> Paper:
    """The record keeps the entry's own fields, inherited ones included."""
    fields, seen = entry.fields, as_paper(entry, most_names=None)
    category = one_line(fields.get("primaryclass", fields.get("eprintclass", "")))
    record = replace(
        seen,
        key=entry.key if is_citable(entry.key) else "",
        title=_text(seen.title),
        abstract=_text(fields.get("abstract", "")) or None,
        categories=(category,) if re.fullmatch(r"[A-Za-z.-]+", category) else (),
        tags=_tags(fields),
        publication=_publication(entry.type, fields, seen),
        provisional=True,
        entry_fields={
            name: _portable(name, value)
            for name, value in fields.items()
            if value.strip() and re.fullmatch(r"[a-z][\w:+-]*", name)
            if not _NOT_KEPT.fullmatch(name)
        },
    )
    return replace(record, id=record.arxiv_id or record.doi or own_id(record))


def with_private_fields(held: Paper, record: Paper) -> dict[str, str]:
    """A held paper's fields, and beside them what its reader wrote in another entry for it."""
    fields = dict(held.entry_fields)
    for name, value in private(record.entry_fields).items():
        if value not in private(fields).values():
            # Named by its words, so that two machines never give one name to two remarks.
            fields[f"{name}-{zlib.crc32(value.encode('utf-8', 'replace')):08x}"] = value
    return fields


def own_id(record: Paper, with_place: bool = False) -> str:
    """An id that is the same whenever this entry is imported.

    Only a namesake in another place gets it too, unless it is made `with_place`.
    """
    telling = ("subtitle", "volume", "part", "edition", "version", "number", "pages", "url")
    details = [record.entry_fields.get(name) for name in telling]
    who = [name.family for name in record.creators] or record.key
    identity = f"{plain(record.title).lower()} {who} {record.year} {details}"
    identity += kind_and_venue(record) if with_place else ""
    return f"bib-{hashlib.sha256(identity.encode()).hexdigest()[:10]}"


def kind_and_venue(record: Paper) -> str:
    return f"{record.entry_type} {written_venue(record.entry_fields)}"


def _tags(fields: dict[str, str]) -> tuple[str, ...]:
    listed = ",".join(fields.get(name, "") for name in ("keywords", "keyword", "mendeley-tags"))
    return as_tags(map(plain, re.split(r"[,;]", listed)))


def as_tags(keywords: Iterable[str]) -> tuple[str, ...]:
    """Each once, whatever its capitals, and none that is too long for a tag."""
    tags = map(one_line, keywords)
    return tuple({tag.casefold(): tag for tag in tags if 0 < len(tag) <= _LONGEST_TAG}.values())


def first_unreadable_line(bib: BibFile) -> int | None:
    """The first entry with a word of bytes that spells nothing in a Western language."""
    text = bib.decoded.text
    return next((e.line for e in bib.entries if _OTHER_SCRIPT.search(text, e.start, e.end)), None)


def forgiven(entry: FileEntry, bib: BibFile) -> FileEntry:
    """Read an entry again without what only BibTeX minds: odd spaces, and % comments inside it."""
    written = letters(bib.decoded.text[entry.start : entry.end])
    text = re.sub(r"[^\S\r\n]|[\u200b\ufeff]", " ", written)
    text = re.sub(r'(?m)^ *%.*$|(?<=[}",]) +%[^{}\n]*$', "", text)
    strings = "".join(f"@string{{{name} = {{{value}}}}}\n" for name, value in bib.strings.items())
    again = parse_bib(Decoded(strings + text)).entries
    if len(again) != 1 or again[0].error:
        return entry
    return replace(entry, key=again[0].key, fields=again[0].fields, error=None)


def _text(value: str) -> str:
    """Plain text around the maths, as arXiv gives a title."""
    if "$" not in value:
        return one_line(plain(value))
    marked = [f"${p}$" if maths else p for p, maths in split_maths(value)]
    return one_line("".join(p if p[:1] == "$" else plain_piece(p) for p in marked))


def _publication(kind: str, fields: dict[str, str], seen: Paper) -> Publication | None:
    def value(*names: str) -> str | None:
        return next((one_line(plain(fields[name])) for name in names if fields.get(name)), None)

    venue = one_line(venue_text(written_venue(fields)))
    if not venue or re.search(r"\b(?:arxiv|corr)\b", venue, re.IGNORECASE):
        return None
    details = (value("volume"), value("number", "issue"), value("pages"), value("publisher"))
    return Publication(kind, venue, seen.year, *details, seen.doi)


def _portable(name: str, value: str) -> str:
    """Write in ASCII whatever can be without loss, so that it suits a file of any encoding."""

    def ascii_form(found: re.Match[str]) -> str:
        escaped = exactly(found[0])
        return found[0] if escaped is None or ("$" in escaped and "$" in value) else escaped

    value = one_line(value)
    return value if value.isascii() or name in _VERBATIM else re.sub(r"[^ -~]", ascii_form, value)
