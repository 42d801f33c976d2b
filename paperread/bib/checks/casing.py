"""Checks titles for capitals that BibTeX's styles will lower."""

import re
from collections.abc import Iterator

from paperread.bib.capitals import is_proper_name
from paperread.bib.checks.findings import Finding, Subject, finding
from paperread.bib.editing import Edit, layout_of, literal
from paperread.bib.reading import group_end, unbraced
from paperread.model.tex.commands import TEXT_ACCENTS, TEXT_LETTERS
from paperread.model.text import first_few

# The styles set these titles in italics, as they are written.
_KEPT = frozenset({"book", "inbook", "proceedings", "manual", "phdthesis"})
_TOKEN = re.compile(
    r"\{|\$(?:\\.|[^$\\])+\$|\\[A-Za-z]+|\\.|(?<![^\W_])(?=[^\W_]*[A-Z])[^\W_]++(?:\+\+)?",
    re.DOTALL,
)
_WORD = re.compile("[A-Z][a-z]+")
_SURE_SIGN = re.compile(r"[A-Z](?:(?![a-z])|(?<=[\w\\].))|\$")  # most titles have none


def capitals(subject: Subject) -> Iterator[Finding]:
    for entry in subject.whole:
        if entry.type in _KEPT or not (lost := _lost(title := entry.fields.get("title", ""))):
            continue
        words = list(dict.fromkeys(title[start:end] for start, end in lost))
        field = next(f for f in layout_of(subject.text, entry).fields if f.name == "title")
        edits = []
        if found := literal(subject.text, field):
            at, written = found
            for start, end in lost if written == title else _lost(written):
                # In one pair of braces, a command counts as an accent, and is lowered all the same.
                depth = 2 if written[start] == "\\" else 1
                new = "{" * depth + written[start:end] + "}" * depth
                edits.append(Edit(at + start, at + end, new))
        message = f"BibTeX will lower {first_few(words, 4)}"
        yield finding("capitals", entry, message, edits)


def _lost(title: str) -> list[tuple[int, int]]:
    """Only what is surely meant: acronyms, letters as labels, maths and well-known names."""
    if not _SURE_SIGN.search(title) and not any(map(is_proper_name, _WORD.findall(title))):
        return []
    if sum(map(str.isupper, title)) > 0.6 * sum(map(str.isalpha, title)) and title.count(" ") > 1:
        return []  # written all in capitals, so that lowering it is a kindness
    lost, at = [], 0
    while found := _TOKEN.search(title, at):
        word, (start, at) = found[0], found.span()
        if word == "{":
            at = group_end(title, start) or len(title)
        elif _needs_braces(word, title[:start], title[at : at + 2]):
            lost.append((start, at))
    return lost


def _needs_braces(word: str, before: str, after: str) -> bool:
    if word == word.lower():
        return False
    if word[0] == "$":
        return word.count("{") == word.count("}") and bool(re.search("[A-Z]", unbraced(word)))
    if word[0] == "\\":
        return word[1:] not in TEXT_ACCENTS | TEXT_LETTERS and (after == "{}" or after[:1] != "{")
    if re.search(r"\\(?:[^A-Za-z\s&%#_$]|[A-Za-z] )$", before[-3:]):  # the letter under an accent
        return False
    if word[1:] != word[1:].lower():
        return True
    if not before or (before[-1].isspace() and before.rstrip().endswith(":")):
        return False  # BibTeX keeps this one
    if len(word) == 1:
        is_word = word == "A" and after[:1] in " \n\r\t" and after != ""
        return not is_word and after[:1] not in ("{", "\\", "'", "’") and before[-1] != "}"
    return is_proper_name(word) or bool(re.fullmatch(r"[A-Z](?:\d\w*|\+\+)", word))
