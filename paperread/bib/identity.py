"""Works out which paper an entry in someone's file cites."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from paperread.bib.inheritance import with_inherited
from paperread.bib.names import read_names
from paperread.bib.reading import FileEntry
from paperread.model import identifiers
from paperread.model.matching import title_key
from paperread.model.paper import Paper, with_subtitle
from paperread.model.tex import plain
from paperread.model.works import same_work

_NAMES_COMPARED = 200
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


def as_paper(entry: FileEntry, most_names: int | None = _NAMES_COMPARED) -> Paper:
    """Describe an entry as a paper with no id, for comparing."""
    fields = entry.fields
    year = re.search(r"\d{4}", fields.get("year") or fields.get("date") or "")
    authors, editors = (
        read_names(fields.get(role, ""), most_names) for role in ("author", "editor")
    )
    return Paper(
        id="",
        key=entry.key,
        title=title_of(fields),
        authors=tuple(name.whole for name in authors),
        family_names=tuple(name.surname for name in authors),
        editors=tuple(name.whole for name in editors),
        editor_family_names=tuple(name.surname for name in editors),
        year=int(year[0]) if year else None,
        arxiv_id=arxiv_id_of(fields),
        doi=doi_of(fields),
        entry_type=entry.type or "misc",
        entry_fields=fields,
    )


def title_of(fields: dict[str, str]) -> str:
    title, subtitle = fields.get("title", ""), fields.get("subtitle", "").strip()
    return with_subtitle(title, subtitle) if title and subtitle else title


class Citations:
    """The entries of a file, ready to be asked about many papers."""

    def __init__(self, entries: Sequence[FileEntry]) -> None:
        self._by_name: dict[str | None, list[tuple[FileEntry, FileEntry]]] = defaultdict(list)
        for entry, filled in zip(entries, with_inherited(entries), strict=True):
            title = title_key(title_of(entry.fields))
            for name in filter(None, (arxiv_id_of(entry.fields), doi_of(entry.fields), title)):
                self._by_name[name].append((entry, filled))

    def of(self, paper: Paper) -> Iterator[FileEntry]:
        """Yield the entries that cite the paper, as a preprint or as published."""
        for name in (paper.arxiv_id, paper.doi, title_key(paper.full_title)):
            for entry, filled in self._by_name.get(name, ()):
                if same_work(paper, as_paper(filled)):
                    yield entry


def _doi_character(found: re.Match[str]) -> str:
    return {"underscore": "_", "less": "<", "greater": ">"}.get(found[0].strip()[5:], "")
