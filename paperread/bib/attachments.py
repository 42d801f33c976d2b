"""Finds the PDF that an entry's `file` field names, in the forms that reference managers write."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from paperread.model.tex import decode_commands

_FIELDS = ("file", "files", "pdf", "local-url")


def search_folders(bib: Path, text: str) -> list[Path]:
    """Paths count from the file's folder, or from those that JabRef has noted in it."""
    folder = Path(os.path.realpath(bib)).parent
    noted = re.findall(r"jabref-meta:\s*fileDirectory[^:]*:([^;\n]+);", text)
    return [bib.absolute().parent, folder, *(folder / _unescaped(name) for name in noted)]


def named_pdfs(fields: dict[str, str]) -> list[str]:
    """Read "path", "Title:path:type;…" (Zotero, JabRef) and ":path:pdf" (Mendeley)."""
    names = []
    for value in (fields[name] for name in _FIELDS if name in fields):
        value = re.sub(r"\s*\n\s*", " ", value).replace("$\\backslash$", "\\")
        items = re.split(r"(?<!\\);|(?<=\.pdf)'?,\s*", value)
        for item in (
            item.strip(" []'\"") for item in [*items, value][: len(items) + (";" in value)]
        ):
            parts = re.split(r"(?<!\\):(?![\\/]{1,3}\w)|(?<![A-Z\\])(?<!file):", item)
            path = ":".join(parts[1:-1]) if len(parts) > 2 else parts[-1]
            names += [name for name in (path, item, parts[0]) if name.lower().endswith(".pdf")]
    return list(dict.fromkeys(names))


def find_pdf(names: list[str], folders: list[Path]) -> Path | None:
    for name in names:
        for spelling in dict.fromkeys(_spellings(name)):
            path = os.path.expanduser(spelling)  # noqa: PTH111
            # Mendeley leaves out the first slash.
            for candidate in [*(folder / path for folder in folders), Path("/") / path]:
                # A network share is never touched, and isfile takes a name that is too long.
                if not str(candidate).startswith(("//", "\\\\")) and os.path.isfile(candidate):  # noqa: PTH113
                    return candidate
    return None


def _spellings(name: str) -> Iterator[str]:
    yield name
    if name.startswith("file:"):
        yield re.sub(r"^file:(?://(?:localhost)?)?(?:/(?=[A-Za-z]:))?", "", unquote(name))
    yield _unescaped(name)
    yield _unescaped(name).replace("\\", "/")
    yield re.sub("[{}]", "", decode_commands(name))


def _unescaped(name: str) -> str:
    return re.sub(r"\\([\\:;_&%#$])", r"\1", name)
