"""Finds the file of an attachment: in Zotero's storage, or where it is linked from."""

import json
import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from paperread.bib.attachments import find_pdf
from paperread.bib.zotero.items import ZoteroPdf
from paperread.errors import MissingFileError

_STORED, _RELATIVE = "storage:", "attachments:"
_PROFILES = (
    "~/.zotero/zotero",
    "~/Library/Application Support/Zotero/Profiles",
    "~/AppData/Roaming/Zotero/Zotero/Profiles",
)
_BASE_DIRECTORY = re.compile(r'"extensions\.zotero\.baseAttachmentPath",\s*("(?:[^"\\]|\\.)*")')


class Storage:
    def __init__(self, data_folder: Path, linked: Path | None) -> None:
        self._data_folder, self._linked = data_folder, linked

    def file_of(self, pdf: ZoteroPdf) -> Path:
        """Raises MissingFileError, which says what would help."""
        if pdf.path.startswith(_STORED):
            storage, name = self._data_folder / "storage", pdf.path.removeprefix(_STORED)
            path = Path(os.path.normpath(storage / pdf.key / name))
            if path.is_relative_to(os.path.normpath(storage)) and os.path.isfile(path):  # noqa: PTH113
                return path
            raise MissingFileError(f"{name} is not on this machine; open it in Zotero once")
        name = pdf.path.removeprefix(_RELATIVE)
        if name == pdf.path:
            found, advice = find_pdf([name], []), ""
        else:
            places = [str(base / name) for base in self._bases]
            found, advice = find_pdf(places, []), "; name its base directory with --linked"
        if not found:
            raise MissingFileError(f"the linked file {name} was not found{advice}")
        return found

    @cached_property
    def _bases(self) -> list[Path]:
        """The base directory is not in the data folder, but among the settings of a profile."""
        if self._linked:
            return [self._linked.absolute()]
        bases = []
        for profiles in _PROFILES:
            for settings in sorted(Path(profiles).expanduser().glob("*/prefs.js")):
                with suppress(OSError, ValueError):
                    found = _BASE_DIRECTORY.findall(settings.read_text("utf-8"))
                    bases += [Path(json.loads(quoted)) for quoted in found]
        return bases
