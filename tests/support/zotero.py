"""Builds a data folder as Zotero keeps one, with the columns that paperread reads."""

import json
import sqlite3
from contextlib import closing
from itertools import count

TABLES = """
CREATE TABLE itemTypes (itemTypeID INTEGER PRIMARY KEY, typeName);
CREATE TABLE fields (fieldID INTEGER PRIMARY KEY, fieldName);
CREATE TABLE creatorTypes (creatorTypeID INTEGER PRIMARY KEY, creatorType);
CREATE TABLE settings (setting, key, value);
CREATE TABLE groups (groupID INTEGER PRIMARY KEY, libraryID, name, description, version);
CREATE TABLE groupItems (itemID INTEGER PRIMARY KEY, createdByUserID);
CREATE TABLE items (itemID INTEGER PRIMARY KEY, itemTypeID, dateAdded, libraryID, key);
CREATE TABLE itemDataValues (valueID INTEGER PRIMARY KEY, value UNIQUE);
CREATE TABLE itemData (itemID INT, fieldID INT, valueID, PRIMARY KEY (itemID, fieldID));
CREATE TABLE creators (creatorID INTEGER PRIMARY KEY, firstName, lastName, fieldMode,
    UNIQUE (lastName, firstName, fieldMode));
CREATE TABLE itemCreators (itemID, creatorID, creatorTypeID, orderIndex);
CREATE TABLE tags (tagID INTEGER PRIMARY KEY, name UNIQUE);
CREATE TABLE itemTags (itemID, tagID, type);
CREATE TABLE collections (collectionID INTEGER PRIMARY KEY, collectionName, parentCollectionID,
    libraryID, key);
CREATE TABLE collectionItems (collectionID, itemID);
CREATE TABLE itemNotes (itemID INTEGER PRIMARY KEY, parentItemID, note);
CREATE TABLE itemAttachments (itemID INTEGER PRIMARY KEY, parentItemID, linkMode, contentType,
    path);
CREATE TABLE itemAnnotations (itemID INTEGER PRIMARY KEY, parentItemID, type, text, comment,
    pageLabel, sortIndex, position, isExternal);
CREATE TABLE deletedItems (itemID INTEGER PRIMARY KEY);
CREATE TABLE deletedCollections (collectionID INTEGER PRIMARY KEY);
CREATE TABLE feedItems (itemID INTEGER PRIMARY KEY, guid);
"""
STORED, LINKED = 0, 2
HIGHLIGHT, STICKY_NOTE = 1, 2


class Zotero:
    """While it is open it runs as Zotero does: with the lock, and its changes only in the log."""

    def __init__(self, folder, tables=TABLES):
        self.folder, self._keys = folder, count(1)
        folder.mkdir(parents=True)
        self.db = sqlite3.connect(folder / "zotero.sqlite", isolation_level=None)
        self.db.executescript(tables)
        for setting in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = OFF"):
            self.db.execute(f"PRAGMA {setting}")

    def close(self):
        self.db.close()

    def insert(self, table, **values):
        marks = ", ".join("?" * len(values))
        sql = f"REPLACE INTO {table} ({', '.join(values)}) VALUES ({marks})"
        return self.db.execute(sql, [*values.values()]).lastrowid

    def _named(self, table, **values):
        condition = " AND ".join(f"{name} = ?" for name in values)
        sql = f"SELECT rowid FROM {table} WHERE {condition}"
        held = self.db.execute(sql, [*values.values()]).fetchone()
        return held[0] if held else self.insert(table, **values)

    def item(self, kind="journalArticle", people=(), tags=(), library=1, **fields):
        """A person is "Family, Given", or a name of one piece; "editor: " may stand before it."""
        number = self.insert(
            "items",
            itemTypeID=self._named("itemTypes", typeName=kind),
            dateAdded="2020-01-01 00:00:00",
            libraryID=library,
            key=f"K{next(self._keys):07}",
        )
        self.set(number, **fields)
        for place, person in enumerate(people):
            role, _, name = person.rpartition(": ")
            family, _, given = name.partition(", ")
            who = self._named("creators", firstName=given, lastName=family, fieldMode=not given)
            role = self._named("creatorTypes", creatorType=role or "author")
            self.insert(
                "itemCreators", itemID=number, creatorID=who, creatorTypeID=role, orderIndex=place
            )
        self.tag(number, *tags)
        return number

    def key_of(self, item):
        return self.db.execute("SELECT key FROM items WHERE itemID = ?", [item]).fetchone()[0]

    def set(self, item, **fields):
        for name, value in fields.items():
            field = self._named("fields", fieldName=name)
            self.db.execute("DELETE FROM itemData WHERE itemID = ? AND fieldID = ?", [item, field])
            if value:
                value = self._named("itemDataValues", value=value)
                self.insert("itemData", itemID=item, fieldID=field, valueID=value)

    def tag(self, item, *tags):
        """Give it these tags and no others."""
        self.db.execute("DELETE FROM itemTags WHERE itemID = ?", [item])
        for tag in tags:
            self.insert("itemTags", itemID=item, tagID=self._named("tags", name=tag), type=0)

    def collection(self, name, *items, parent=None):
        number = self.insert(
            "collections",
            collectionName=name,
            parentCollectionID=parent,
            libraryID=1,
            key=f"C{next(self._keys):07}",
        )
        for item in items:
            self.insert("collectionItems", collectionID=number, itemID=item)
        return number

    def pdf(self, parent, data=None, link=None, **fields):
        """Stored, unless it has a link. With no data, the file has not been synced."""
        number = self.item("attachment", **fields)
        if data:
            (folder := self.folder / "storage" / self.key_of(number)).mkdir(parents=True)
            (folder / "Full Text.pdf").write_bytes(data)
        self.insert(
            "itemAttachments",
            itemID=number,
            parentItemID=parent,
            linkMode=LINKED if link else STORED,
            contentType="application/pdf",
            path=str(link or "storage:Full Text.pdf"),
        )
        return number

    def highlight(self, pdf, page, quote, comment=None, number=None):
        return self.insert(
            "itemAnnotations",
            itemID=number or self.item("annotation"),
            parentItemID=pdf,
            type=HIGHLIGHT if quote else STICKY_NOTE,
            text=quote,
            comment=comment,
            pageLabel=str(page + 100),
            sortIndex=f"{page - 1:05}|000000|00000",
            position=json.dumps({"pageIndex": page - 1, "rects": [[72, 680, 300, 692]]}),
            isExternal=0,
        )

    def note(self, parent, html, number=None):
        note = f'<div class="zotero-note znv1">{html}</div>'
        number = number or self.item("note")
        return self.insert("itemNotes", itemID=number, parentItemID=parent, note=note)

    def trash(self, item):
        self.insert("deletedItems", itemID=item)

    def better_bibtex(self, keys):
        """Keep citation keys, by item, as the plugin did up to Zotero 7."""
        with closing(sqlite3.connect(self.folder / "better-bibtex.sqlite")) as db, db:
            db.execute("CREATE TABLE citationkey (itemID, itemKey, libraryID, citationKey, pinned)")
            rows = [(item, self.key_of(item), 1, key, 0) for item, key in keys.items()]
            db.executemany("INSERT INTO citationkey VALUES (?, ?, ?, ?, ?)", rows)
