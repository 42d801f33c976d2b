"""A paper's highlights and notes as Zotero had them at the last import, one JSON value a line."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass

from paperread.disk import files, logs
from paperread.library import ZOTERO_REMARKS
from paperread.library.folders import Folder
from paperread.model.highlight import Highlight
from paperread.model.plain_data import rebuild


@dataclass(frozen=True)
class ZoteroRemark:
    item: str  # Zotero's key for the item that it belongs to
    text: str  # a note, or the comment on a highlight
    page: int | None = None  # None for a note
    quote: str = ""
    pdf_sha256: str | None = None  # of the file that is marked

    @property
    def highlight(self) -> Highlight | None:
        return Highlight(self.page, self.quote, self.text) if self.page else None


def read(folder: Folder) -> list[ZoteroRemark]:
    remarks = []
    for line in logs.all_lines(folder.home, folder.path / ZOTERO_REMARKS):
        with suppress(ValueError, RecursionError):  # the next import mends it
            remarks.append(rebuild(ZoteroRemark, json.loads(line)))
    return list(dict.fromkeys(filter(None, remarks)))


def write(folder: Folder, remarks: Iterable[ZoteroRemark]) -> None:
    path = folder.path / ZOTERO_REMARKS
    lines = [json.dumps(asdict(remark), ensure_ascii=False) for remark in dict.fromkeys(remarks)]
    for copy in logs.lines_of(folder.home, path).keys() - {path}:  # `read` has taken it in
        copy.unlink()
    if lines or path.exists():
        text = "".join(f"{line}\n" for line in lines)
        files.write_bytes(path, text.encode("utf-8", "backslashreplace"))
