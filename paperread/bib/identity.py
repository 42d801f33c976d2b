"""Works out which paper an entry in someone's file cites."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from paperread.bib.reading import FileEntry
from paperread.model import identifiers
from paperread.model.matching import same_paper, title_key
from paperread.model.paper import Paper
from paperread.model.tex import plain

_ID_FIELDS = ("eprint", "arxivid", "arxiv", "eprintid")
# In order of trust. An id in an abstract, an annotation or a file name is another paper's.
_PLACES = (
    "doi", "url", "journal", "journaltitle", "volume", "eid", "howpublished", "booktitle", "pages",
    "number", "publisher", "institution", "series", "ee", "link", "bdsk-url-1", "note", "addendum",
)  # fmt: skip
_MENTION = re.compile(
    r"(?:(?:arxiv|\bcorr\b)[\w\s:.,/~=\[\](){}-]{0,30}?|\babs/|(?:huggingface|hf)\.co/papers/"
    rf"|alphaxiv\.org/\w+/|(?=[a-z-]+/\d{{7}}))(?<![\d]){identifiers.ARXIV_ID}(?!\d)",
    re.IGNORECASE,
)
_ID_SHAPE = re.compile(r"\.\d{4}|[/_]\d{7}")  # far quicker than _MENTION at saying no
_DOI_IN_TEXT = re.compile(r"(?:doi\.org/|\bdoi:?\s*)10\.\d{4,9}/\S+", re.IGNORECASE)
_NOT_OF_A_DOI = re.compile(r"\\url|\\textunderscore\s*|\\textless|\\textgreater|[\\{}$]")
_ABOUT_ANOTHER = re.compile(r"\b(?:see|cf|extends|supersedes|based on|reply to|comment on)\b", re.I)


def arxiv_id_of(fields: dict[str, str]) -> str | None:
    for name in _ID_FIELDS:
        if (value := fields.get(name)) and (found := identifiers.parse_arxiv(plain(value))):
            return found.id
    for name in (*_ID_FIELDS, *_PLACES):
        if not (value := fields.get(name)) or not _ID_SHAPE.search(value):
            continue
        if name in ("note", "addendum") and _ABOUT_ANOTHER.search(value):
            continue
        on_arxiv = re.search(r"arxiv|\bcorr\b", fields.get("journal", ""), re.IGNORECASE)
        mention = _MENTION.search(f"arXiv {value}" if on_arxiv and name != "doi" else value)
        if mention and (found := identifiers.from_match(mention)):
            return found.id
    return None


def doi_of(fields: dict[str, str]) -> str | None:
    for name in ("doi", "url", "ee", "howpublished", "note"):
        if "10." not in (value := fields.get(name, "")):
            continue
        value = _NOT_OF_A_DOI.sub(_doi_character, value)
        if name != "doi":
            mention = None if _ABOUT_ANOTHER.search(value) else _DOI_IN_TEXT.search(value)
            value = mention[0] if mention else ""
        if value and (found := identifiers.parse_doi(value)):
            return found.id
    return None


def keys_of(entry: FileEntry) -> list[str]:
    """Return the entry's key, and the aliases that biblatex allows it."""
    aliases = entry.fields.get("ids", "").split(",")
    return [key for key in (entry.key, *map(str.strip, aliases)) if key]


def split_authors(value: str) -> list[str]:
    """Split a list of names at each "and" outside braces. A name that is all in braces stays so."""
    names, depth, start = [], 0, 0
    for found in re.finditer(r"[{}]|\s+and\s+", value, re.IGNORECASE):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif depth <= 0:
            names.append(value[start : found.start()])
            start = found.end()
    names = [name.strip() for name in [*names, value[start:]]]
    return [name for name in names if name and name.lower() != "others"]


def as_paper(entry: FileEntry) -> Paper:
    """Describe an entry as a paper with no id, for comparing."""
    fields = entry.fields
    year = re.search(r"\d{4}", fields.get("year") or fields.get("date") or "")
    authors = [plain(name) for name in split_authors(fields.get("author", ""))[:200]]
    return Paper(
        id="",
        key=entry.key,
        title=fields.get("title", ""),
        authors=tuple(re.sub(r",? et\.? al\.?$", "", name) for name in authors),
        year=int(year[0]) if year else None,
        arxiv_id=arxiv_id_of(fields),
        doi=doi_of(fields),
    )


class Citations:
    """The entries of a file, ready to be asked about many papers."""

    def __init__(self, entries: Iterable[FileEntry]) -> None:
        self._by_name: dict[str | None, list[FileEntry]] = defaultdict(list)
        for entry in entries:
            title = title_key(entry.fields.get("title", ""))
            for name in filter(None, (arxiv_id_of(entry.fields), doi_of(entry.fields), title)):
                self._by_name[name].append(entry)

    def of(self, paper: Paper) -> Iterator[FileEntry]:
        """Yield the entries that cite the paper, as a preprint or as published."""
        for name in (paper.arxiv_id, paper.doi, title_key(paper.title)):
            for entry in self._by_name.get(name, ()):
                other = as_paper(entry)
                if same_paper(paper, other) or _same_without_authors(paper, entry, other):
                    yield entry


def _same_without_authors(paper: Paper, entry: FileEntry, other: Paper) -> bool:
    """Where a side names no author, or only a collaboration, a long title is evidence enough."""
    if paper.arxiv_id and other.arxiv_id:
        return False
    title = title_key(paper.title)
    if title != title_key(other.title):
        return False
    if not paper.authors and not other.authors:
        return entry.key == paper.key or len(title) >= 40
    sides = (paper.names, other.names)
    unnamed = any(all(name.is_group for name in names) for names in sides)
    return len(title) >= 40 and (unnamed or "collaboration" in entry.fields)


def _doi_character(found: re.Match[str]) -> str:
    return {"underscore": "_", "less": "<", "greater": ">"}.get(found[0].strip()[5:], "")
