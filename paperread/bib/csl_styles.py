"""Writes references in any style of the Citation Style Language, with pandoc as the processor.

pandoc is handed its own syntax tree, so that it parses nothing that a paper says.
"""

import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from paperread.bib.citation_item import CitationItem
from paperread.bib.csl_and_ris import csl_item, csl_title_parts
from paperread.bib.pandoc import Refusal, run_pandoc
from paperread.disk.text import plain_text, read_bytes
from paperread.errors import FileError
from paperread.model.text import one_line

_LARGEST = 4 * 2**20
_NAMESPACE = "http://purl.org/net/xbiblio/csl"
_CSL = {"": _NAMESPACE}
_TREE_VERSION = [1, 23]  # that of pandoc 3
_NO_LIMIT = 1_000_000  # authors
_WHERE = "Take one from zotero.org/styles."
# A preprint's number names arXiv, and some styles put its publisher right before that.
_ARXIV_TWICE = re.compile(r"\barXiv[:,]? (?=arXiv:)")

Node = dict[str, Any]


def styled(works: Sequence[CitationItem], style_file: Path) -> dict[int, str]:
    """Return a line for each work by its index, in the order in which the style lists them."""
    style = _read_style(style_file)
    if not works:
        return {}
    document = _document(works, _most_before_last(style))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "style.csl").write_bytes(_for_pandoc(style))
        options = ["--from=json", "--to=html", "--wrap=none", "--citeproc", "--csl=style.csl"]
        try:
            page = run_pandoc(options, json.dumps(document), Path(folder))
        except Refusal as error:
            raise FileError(f"{style_file} cannot be used: {error}. {_WHERE}") from error
    lines = _entries(page)
    if len(lines) != len(works) or not all(lines.values()):
        raise FileError(f"{style_file} leaves out this type of work. Choose another style.")
    return {index: _ARXIV_TWICE.sub("", line) for index, line in lines.items()}


def _read_style(file: Path) -> ElementTree.Element:
    try:
        style = ElementTree.fromstring(plain_text(read_bytes(file, _LARGEST)).lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise FileError(f"{file} is no CSL style. {_WHERE}") from error
    if style.tag != f"{{{_NAMESPACE}}}style":
        raise FileError(f"{file} is no CSL style. {_WHERE}")
    if style.find("info/link[@rel='independent-parent']", _CSL) is not None:
        raise FileError(f"{file} only points to another style. Name that one's file.")
    if style.find("bibliography", _CSL) is None:
        raise FileError(f"{file} is a style without a bibliography. {_WHERE}")
    defined = {macro.get("name") for macro in style.findall("macro", _CSL)}
    if missing := {user.attrib["macro"] for user in style.findall(".//*[@macro]")} - defined:
        raise FileError(f"{file} uses the macro {min(missing)!r}, which it lacks. {_WHERE}")
    return style


def _for_pandoc(style: ElementTree.Element) -> bytes:
    """The style, with two of its defaults spelled out."""
    # Without a limit, pandoc would print "others" as a name.
    style.attrib.setdefault("et-al-min", str(_NO_LIMIT))
    # Where a style leaves <name> implied, pandoc would put the label first: "editorThird C".
    for names in style.findall(".//names[label]", _CSL):
        if names.find("name", _CSL) is None:
            names.insert(0, ElementTree.Element(f"{{{_NAMESPACE}}}name"))
    return ElementTree.tostring(style)


def _most_before_last(style: ElementTree.Element) -> int:
    """How many authors a style such as APA names before it skips to the last one."""
    skipping = style.findall(".//*[@et-al-use-last='true']")
    counts = (element.get("et-al-use-first", "") for element in skipping)
    return min(map(int, filter(str.isdecimal, counts)), default=_NO_LIMIT)


def _document(works: Sequence[CitationItem], most_before_last: int) -> Node:
    """A document with no text, which cites every work."""
    references = [
        _reference(work, str(index), most_before_last) for index, work in enumerate(works)
    ]
    citations = [_citation(str(index)) for index in range(len(works))]
    meta = {
        "references": _node("MetaList", references),
        "nocite": _node("MetaInlines", [_node("Cite", [citations, []])]),
        "link-bibliography": _node("MetaBool", False),
    }
    return {"pandoc-api-version": _TREE_VERSION, "meta": meta, "blocks": []}


def _reference(work: CitationItem, name: str, most_before_last: int) -> Node:
    item: dict[str, Any] = csl_item(work) | {"id": name}
    if work.more_authors:  # pandoc writes "et al." for the last, "others", unless it skips to it
        del item["author"][most_before_last:-1]
    fields = {field: _value(value) for field, value in item.items()}
    return _node("MetaMap", fields | {"title": _title(work)})


def _title(work: CitationItem) -> Node:
    inlines = []
    for part, is_protected in csl_title_parts(work):
        text = _node("Str", part)
        inlines.append(_node("Span", [["", ["nocase"], []], [text]]) if is_protected else text)
    return _node("MetaInlines", inlines)


def _value(value: object) -> Node:
    if isinstance(value, dict):
        return _node("MetaMap", {name: _value(part) for name, part in value.items()})
    if isinstance(value, list):
        return _node("MetaList", [_value(part) for part in value])
    return _node("MetaString", str(value))


def _citation(name: str) -> Node:
    return {
        "citationId": name,
        "citationPrefix": [],
        "citationSuffix": [],
        "citationMode": {"t": "NormalCitation"},
        "citationNoteNum": 0,
        "citationHash": 0,
    }


def _node(kind: str, content: object) -> Node:
    return {"t": kind, "c": content}


def _entries(page: str) -> dict[int, str]:
    """The text of each entry in pandoc's HTML. Its blocks, such as the number, stand apart."""
    body = ElementTree.fromstring(f"<body>{page}</body>")
    for block in body.iter("div"):
        block.text, block.tail = f" {block.text or ''}", f" {block.tail or ''}"
    entries = body.findall(".//div[@class='csl-entry']")
    return {
        int(entry.attrib["id"].removeprefix("ref-")): one_line("".join(entry.itertext()))
        for entry in entries
    }
