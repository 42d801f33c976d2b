"""Checks the fields that styles print for characters that will stop LaTeX."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from paperread.bib.checks.findings import Finding, Subject, finding
from paperread.bib.editing import Edit, layout_of, literal
from paperread.bib.escaping import exactly
from paperread.bib.names import is_extended, split_names
from paperread.bib.reading import FileEntry, unbraced
from paperread.disk.text import letters
from paperread.model.text import first_few

_ALWAYS = "author editor title subtitle titleaddon note addendum year translator"
_OF_A_BOOK = "publisher address location series edition volume number pages chapter"
_PRINTED = {
    kind: frozenset(f"{_ALWAYS} {names}".split())
    for kinds, names in {
        "article": "journal journaltitle series volume number issue pages",
        "book inbook incollection": f"booktitle {_OF_A_BOOK}",
        "inproceedings conference proceedings": f"booktitle eventtitle organization {_OF_A_BOOK}",
        "phdthesis mastersthesis thesis": "school institution address type",
        "techreport report": "institution address type number",
        "manual": "organization address edition publisher",
        "misc": "howpublished organization",
    }.items()
    for kind in kinds.split()
}
# What LaTeX's own UTF-8 tables hold for the T1 and TS1 font encodings.
_TYPESETS = (
    "\t\n\x0c\r -~"
    "\xa0-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e\u0192"
    "\u01c4-\u01d4\u01e2\u01e3\u01e6-\u01eb\u01f0\u01f4\u01f5\u0218-\u021b\u0232\u0233\u0237\u02c6"
    "\u02c7\u02d8\u02d9\u02db-\u02dd\u0e3f\u1e02\u1e03\u1e0d\u1e1e-\u1e21\u1e25\u1e30\u1e31\u1e37"
    "\u1e43\u1e45\u1e47\u1e5b\u1e63\u1e6d\u1e8e-\u1e91\u1e9e\u1ef2\u1ef3\u200c\u2010-\u2016"
    "\u2018-\u201a\u201c-\u201e\u2020-\u2022\u2026\u2030\u2031\u2039-\u203b\u203d\u2044\u204e\u2052"
    "\u20a1\u20a4\u20a6\u20a9\u20ab\u20ac\u20b1\u2103\u2116\u2117\u211e\u2120\u2122\u2126\u2127"
    "\u212e\u2190-\u2193\u2329\u232a\u2422\u2423\u25e6\u25ef\u266a\u27e8\u27e9\u3008\u3009"
    "\ufb00-\ufb06\ufeff"
)
_SUSPECT = re.compile(r"[^\t\n\r !\"'-\]`-~](?<![^\\]\\[&%#_^])|\\i\b|\\\W}")
_TOKEN = re.compile(
    r"\\(?:url|href|path|doi|nolinkurl|[a-z]*cite[a-z]*|ref|label)\s*\{[^{}]*\}|\\verb(.).*?\1"
    r"|\\ensuremath\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\\\(.*?\\\)"
    r"|(?P<entity>\\?&(?:amp|lt|gt|quot|apos|\\?#\d+|\\?#x[0-9a-fA-F]+);)"
    r"""|(?P<dotless>\\['`^"~=](?:\{\\i\s*\}|\\i\b(?:\{\}| ?)))"""
    r"""|(?P<accent>\\['`^"~=]\})|\\[ -~]"""
    r"|(?P<dollar>\$\$?)|(?P<sign>[&%#_^])"
    rf"|(?P<letter>[^\W\d_][\u0300-\u036f]+|[\udc80-\udcff]+|[^{_TYPESETS}])",
    re.DOTALL,
)
_LIKELY_LATIN = re.compile("[À-ÖØ-öø-ÿŒœŠšŽž‘’“”–—…]{1,2}")
_NAME_PART = re.compile(r"[^\s,~-]+")


def characters(subject: Subject) -> Iterator[Finding]:
    for entry in subject.whole:
        yield from characters_of(subject.text, entry)


def characters_of(text: str, entry: FileEntry) -> Iterator[Finding]:
    for name in ("author", "editor"):
        if (value := entry.fields.get(name, "")).count(",") > value.count(
            " and "
        ) + 1 or value.endswith(","):
            yield from _commas(entry, name)
    printed = _PRINTED.get(entry.type, _PRINTED["misc"])
    suspects = {n for n, value in entry.fields.items() if n in printed and _SUSPECT.search(value)}
    # A stray byte is a letter in `fields`, so a value beyond ASCII is looked at as it is written.
    suspects = {n for n in suspects if not entry.fields[n].isascii() or _faults(n, entry.fields[n])}
    for field in layout_of(text, entry).fields if suspects else ():
        if field.name not in suspects:
            continue
        suspects.remove(field.name)  # of a repeated field, only the first counts
        start, value = literal(text, field) or (None, entry.fields[field.name])
        if faults := _faults(field.name, value):
            shown = list(dict.fromkeys(what for what, _, _ in faults))
            message = f"{field.name} has {first_few(shown, 3)}"
            edits = [
                Edit(start + first, start + last, new)
                for _, (first, last), new in faults
                if start is not None and new is not None
            ]
            yield finding("characters", entry, message, edits if len(edits) == len(faults) else ())


def _commas(entry: FileEntry, name: str) -> Iterator[Finding]:
    for written in split_names(entry.fields[name]):
        if not is_extended(written) and (unbraced(written).count(",") > 2 or written.endswith(",")):
            message = f'{name} has too many commas in one name; join names with "and"'
            yield finding("characters", entry, message)
            return


_Fault = tuple[str, tuple[int, int], str | None]  # what it is, where, and what mends it


@lru_cache(maxsize=4096)  # journals and authors recur
def _faults(name: str, value: str) -> list[_Fault]:
    faults: list[_Fault] = []
    tokens = list(_TOKEN.finditer(value))
    odd = sum(found["dollar"] is not None for found in tokens) % 2
    in_maths = False
    for found in tokens:
        written, span = found[0], found.span()
        if found["dollar"] and odd:  # a price is plain to see; any other may lack its partner
            is_price = value.count("$") == 1 and not re.search(r"[\\^_]", value)
            faults.append(("an odd $", span, "\\$" if is_price else None))
        elif found["dollar"]:
            in_maths = not in_maths
        elif found["entity"] and (written[0] == "&" or re.search(r"(?<!\\)#", written)):
            meant = html.unescape(written.replace("\\", ""))
            faults.append((f"the HTML {written}", span, None if in_maths else exactly(meant)))
        elif found["sign"] and (written in "%#&" or not in_maths):
            is_script = written == "^" or (written == "_" and (odd or "_{" in value))
            faults.append((f"a bare {written}", span, None if is_script else f"\\{written}"))
        elif found["dotless"] and not in_maths:
            faults.append((f"{written[:2]}\\i, which biber garbles", span, f"{written[:2]}{{i}}"))
        elif found["accent"]:
            faults.append((f"the accent {written[:2]} without a letter", span, None))
        elif found["letter"]:
            new = None if in_maths else _spelled(written, name, value[: found.start()])
            faults.append((_described(written), span, new))
    if name in ("author", "editor") and not value.isascii():
        faults += _cut_letters(value, {first for _, (first, _), _ in faults})
    return sorted(faults, key=lambda fault: fault[1])


def _described(written: str) -> str:
    if "\udc80" <= written[0] <= "\udcff":
        shown = letters(written)[:8]
        return f"{shown if shown.isprintable() else 'a character'} not in UTF-8"
    shown = unicodedata.normalize("NFC", written)
    code = f"U+{ord(written[-1]):04X}"
    return f"{shown} ({code})" if shown.isprintable() and not shown.isspace() else code


def _spelled(written: str, name: str, before: str) -> str | None:
    """Return LaTeX for the very same characters, or None where that would be a guess."""
    if before.endswith("\\") or written.isascii():  # a control code is often a lost "fi"
        return None
    if "\udc80" <= written[0] <= "\udcff":
        if not _LIKELY_LATIN.fullmatch(written := letters(written)):
            return None
    elif unicodedata.category(written[0]) in ("Zs", "Cf"):
        return " " if written.isspace() else ""
    composed = unicodedata.normalize("NFC", written.replace("ı", "i") if written[1:] else written)
    if re.search("[\u0370-\u03ff]{2}", before[-1:] + composed) or (
        name in ("author", "editor") and not all(c.isalpha() and c < "\u0370" for c in composed)
    ):
        return None  # Greek words are no maths, and a style may cut a name anywhere
    parts = [exactly(letter) for letter in composed]
    spelled = None if None in parts else "".join(filter(None, parts))
    return f"{{{spelled}}}" if spelled and "{T1}" in spelled and name == "title" else spelled


def _cut_letters(value: str, known: set[int]) -> Iterator[_Fault]:
    """BibTeX counts bytes: abbrv takes one of a given name, alpha one or three of a family's."""
    names, at = split_names(value), 0
    for index, written in enumerate(names):
        at = value.find(written, at)
        if not written.isascii() and not written.startswith("{"):
            starts = [found.start() for found in _NAME_PART.finditer(written)]
            comma = written.find(",")
            given = [i for i in starts if i > comma] if comma >= 0 else starts[:-1]
            family = [i for i in starts if i not in given]
            if len(names) == 1 and len(family) == 1:
                is_third = written[family[0] :][:2].isascii()
                family = [family[0] + 2] if is_third and family[0] + 2 < len(written) else []
            is_in_label = index < 3 or len(names) == 4
            for place in given + family if is_in_label else given:
                letter, span = written[place], (at + place, at + place + 1)
                if not letter.isascii() and letter.isalpha() and span[0] not in known:
                    yield f"{letter}, which abbrv or alpha cuts in half", span, exactly(letter)
        at += len(written)
