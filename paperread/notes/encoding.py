"""Keeps a notes file in its encoding. A letter that Windows-1252 lacks is written like &#945;."""

import re
import sys
from pathlib import Path

from paperread.disk.text import STRAY_BYTE, Decoded, decode, letters
from paperread.errors import FileError

_REFERENCE = re.compile(r"&#(\d{3,7});")
_SURROGATES = range(0xD800, 0xE000)
_FIRST_BEYOND_LATIN_1 = 0x100


def decode_notes(data: bytes, path: Path) -> Decoded:
    decoded = decode(data)
    if "\x00" in decoded.text.rstrip("\x00"):
        raise FileError(
            f"{path} is not text, or is UTF-16 that is cut short. Open it in an editor and save it "
            "as UTF-8."
        )
    return decoded


def encode_notes(old: Decoded, lines: list[str]) -> bytes:
    """Lines that were in `old` keep their bytes."""
    strays = len(STRAY_BYTE.findall(old.text))
    in_utf_8 = len(old.text) - len(old.text.encode("ascii", "ignore")) - strays
    if not strays or strays < in_utf_8:
        return old.encode("".join(lines))
    return old.mark + b"".join(
        line.encode("utf-8", "surrogateescape")
        if line in old.text
        else letters(line).encode("cp1252", "xmlcharrefreplace")
        for line in lines
    )


def readable(line: str) -> str:
    """Return a line with the letters that its bytes and its references stand for."""
    line = letters(line)
    return _REFERENCE.sub(_character, line) if "&#" in line else line


def _character(reference: re.Match[str]) -> str:
    code = int(reference[1])
    is_letter = _FIRST_BEYOND_LATIN_1 <= code <= sys.maxunicode and code not in _SURROGATES
    return chr(code) if is_letter else reference[0]
