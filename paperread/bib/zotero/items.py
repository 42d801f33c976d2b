"""Zotero's items with all that hangs on them, without the trash and the feeds.

The tables are those of resource/schema/userdata.sql in Zotero's source.
"""

import json
import re
import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from paperread.bib.zotero.database import opened

_BETTER_BIBTEX = "better-bibtex.sqlite"
_PINNED_KEY = re.compile(r"^(?:citation[ -]?key|bibtex):\s*(\S+)\s*$", re.IGNORECASE | re.MULTILINE)
_LINK_TO_THE_WEB = 3  # an attachment's linkMode
_ONE_FIELD = 1  # a creator's fieldMode


class Creator(NamedTuple):
    role: str
    given: str
    family: str


class Annotation(NamedTuple):
    page: int  # of the file, counted from 1
    quote: str
    comment: str


@dataclass
class ZoteroPdf:
    key: str
    path: str  # "storage:NAME", "attachments:RELATIVE", or a whole one
    annotations: list[Annotation] = field(default_factory=list)


@dataclass
class ZoteroItem:
    key: str  # Zotero's own, after its group's number if it is in a group
    kind: str  # "journalArticle"; a PDF or a note with no parent is an "attachment" or a "note"
    citation_key: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    creators: list[Creator] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)  # with the names of its collections
    pdfs: list[ZoteroPdf] = field(default_factory=list)  # the one that Zotero opens comes first
    notes: list[str] = field(default_factory=list)  # HTML


def read_items(database: Path) -> list[ZoteroItem]:
    """Oldest first."""
    keys = _keys_of_better_bibtex(database.with_name(_BETTER_BIBTEX))
    with opened(database) as db:
        items = _items(db, keys)
        _read_descriptions(db, items)
        _read_collections(db, items)
        children = _read_children(db, items)
    for item in items.values():
        pinned = _PINNED_KEY.search(item.fields.get("extra", ""))
        own = item.fields.get("citationKey", pinned[1] if pinned else "").strip()
        item.citation_key = own or item.citation_key
    return [item for number, item in items.items() if number not in children]


def _keys_of_better_bibtex(database: Path) -> dict[tuple[int, str], str]:
    """By library and item. Since Zotero 8 they are a field of the item instead."""
    if not database.is_file():
        return {}
    with opened(database) as db:
        if not _has_table(db, "citationkey"):
            return {}
        rows = db.execute("SELECT libraryID, itemKey, citationKey FROM citationkey")
        return {(library, item): str(key or "") for library, item, key in rows}


def _items(db: sqlite3.Connection, keys: dict[tuple[int, str], str]) -> dict[int, ZoteroItem]:
    """In a group, the notes and highlights of other members are not the reader's."""
    rows = db.execute("""
        SELECT itemID, libraryID, key, groupID, typeName
        FROM items JOIN itemTypes USING (itemTypeID) LEFT JOIN groups USING (libraryID)
            LEFT JOIN groupItems USING (itemID)
        WHERE itemID NOT IN (SELECT itemID FROM deletedItems)
            AND itemID NOT IN (SELECT itemID FROM feedItems)
            AND NOT (typeName IN ('note', 'annotation') AND createdByUserID IS NOT NULL
                AND createdByUserID NOT IN (
                    SELECT value FROM settings WHERE setting = 'account' AND key = 'userID'))
        ORDER BY dateAdded, itemID""")
    return {
        number: ZoteroItem(f"{group}/{key}" if group else key, kind, keys.get((library, key), ""))
        for number, library, key, group, kind in rows
    }


def _read_descriptions(db: sqlite3.Connection, items: dict[int, ZoteroItem]) -> None:
    for number, name, value in db.execute("""
        SELECT itemID, fieldName, CAST(value AS TEXT)
        FROM itemData JOIN fields USING (fieldID) JOIN itemDataValues USING (valueID)"""):
        if number in items and value:
            items[number].fields[name] = value
    for number, role, given, family, mode in db.execute("""
        SELECT itemID, creatorType, firstName, lastName, fieldMode
        FROM itemCreators JOIN creators USING (creatorID) JOIN creatorTypes USING (creatorTypeID)
        ORDER BY orderIndex"""):
        if number in items and (given or family):
            is_whole = mode == _ONE_FIELD or not family
            name = ("", family or given) if is_whole else (given or "", family)
            items[number].creators.append(Creator(role, *name))
    for number, tag in db.execute(
        "SELECT itemID, name FROM itemTags JOIN tags USING (tagID) ORDER BY name"
    ):
        if number in items:
            items[number].tags.append(tag)


def _read_collections(db: sqlite3.Connection, items: dict[int, ZoteroItem]) -> None:
    """An item is also in the collections above its own. One under a deleted one is deleted."""
    rows = db.execute("SELECT collectionID, collectionName, parentCollectionID FROM collections")
    collections = {number: (name, parent) for number, name, parent in rows}
    deleted = _has_table(db, "deletedCollections") and "SELECT collectionID FROM deletedCollections"
    trash = {number for (number,) in db.execute(deleted)} if deleted else set()
    for number, own in db.execute("SELECT itemID, collectionID FROM collectionItems").fetchall():
        chain: list[int] = []
        while own in collections and own not in chain:
            chain.insert(0, own)
            own = collections[own][1]
        if number in items and trash.isdisjoint(chain):
            items[number].tags += [collections[link][0] for link in chain]


def _read_children(db: sqlite3.Connection, items: dict[int, ZoteroItem]) -> set[int]:
    """Hang PDFs, notes and annotations on their items. Returns the numbers of all such children."""
    children = {number for number, item in items.items() if item.kind == "annotation"}
    annotations = _annotations(db, items)
    attached: dict[int, list[tuple[bool, int, ZoteroPdf]]] = defaultdict(list)
    age = {number: place for place, number in enumerate(items)}
    for number, parent, mode, kind, path in db.execute(
        "SELECT itemID, parentItemID, linkMode, contentType, path FROM itemAttachments"
    ):
        children |= {number} if parent else set()
        is_pdf = kind == "application/pdf" or str(path).lower().endswith(".pdf")
        if (
            path
            and is_pdf
            and mode != _LINK_TO_THE_WEB
            and {number, parent or number} <= age.keys()
        ):
            own, of_parent = (items[n].fields.get("url") for n in (number, parent or number))
            pdf = ZoteroPdf(items[number].key.rpartition("/")[2], path, annotations[number])
            attached[parent or number].append((not own or own != of_parent, age[number], pdf))
    for number, pdfs in attached.items():
        items[number].pdfs = [pdf for *_, pdf in sorted(pdfs, key=lambda row: row[:2])]
    for number, parent, note in db.execute("SELECT itemID, parentItemID, note FROM itemNotes"):
        children |= {number} if parent else set()
        if note and number in items and (owner := items.get(parent or number)):
            owner.notes.append(note)
    return children


def _annotations(
    db: sqlite3.Connection, items: dict[int, ZoteroItem]
) -> defaultdict[int, list[Annotation]]:
    """By attachment, in the order of the text. One in a web page or an e-book has no page."""
    found: defaultdict[int, list[Annotation]] = defaultdict(list)
    if not _has_table(db, "itemAnnotations"):  # before Zotero 6
        return found
    for number, parent, quote, comment, position in db.execute("""
        SELECT itemID, parentItemID, text, comment, position FROM itemAnnotations
        ORDER BY sortIndex, itemID"""):
        if number in items and (quote or comment) and (index := _page_index(position)) is not None:
            found[parent].append(Annotation(index + 1, quote or "", comment or ""))
    return found


def _page_index(position: str) -> int | None:
    try:
        index = json.loads(position)["pageIndex"]
    except (ValueError, TypeError, KeyError):
        return None
    return index if type(index) is int and index >= 0 else None


def _has_table(db: sqlite3.Connection, name: str) -> bool:
    sql = "SELECT 1 FROM sqlite_master WHERE name = ? COLLATE NOCASE"
    return bool(db.execute(sql, [name]).fetchone())
