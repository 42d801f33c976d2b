"""Writes references in any style of the Citation Style Language, through citeproc-py."""

import io
import json
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paperread.disk.text import plain_text, read_bytes
from paperread.errors import FileError

_LARGEST = 4 * 2**20
_DECLARATION = re.compile(r"\A<\?xml.*?\?>")  # names an encoding that no longer holds
_WHERE = "Take one from zotero.org/styles."


def styled(items: Sequence[dict[str, Any]], style_file: Path) -> list[str]:
    """Return a line for each CSL-JSON item, in their order."""
    import citeproc
    from citeproc.source.json import CiteProcJSON

    text = plain_text(read_bytes(style_file, _LARGEST))
    data = _DECLARATION.sub("", text.lstrip()).encode()
    if b"independent-parent" in data:
        raise FileError(f"{style_file} only points to another style. Name that one's file.")
    numbered = [item | {"id": str(number)} for number, item in enumerate(items)]
    try:
        with warnings.catch_warnings(action="ignore"):  # of fields that it does not know
            style = citeproc.CitationStylesStyle(io.BytesIO(data), validate=False)
            if not style.has_bibliography():
                raise FileError(f"{style_file} is a style without a bibliography. {_WHERE}")
            source = CiteProcJSON(json.loads(json.dumps(numbered)))
            listing = citeproc.CitationStylesBibliography(style, source, citeproc.formatter.plain)
            for item in numbered:
                listing.register(citeproc.Citation([citeproc.CitationItem(item["id"])]))
            lines = [str(line) for line in listing.bibliography()]
    except FileError:
        raise
    except Exception as error:  # citeproc-py lets out whatever lxml or Python raises
        raise FileError(
            f"{style_file} is no CSL style that citeproc-py can use. {_WHERE}"
        ) from error
    if len(lines) != len(items):
        raise FileError(f"{style_file} leaves out this type of work. Choose another style.")
    return lines
