"""Turns a text file into a string, however it was saved."""

import codecs
from pathlib import Path
from typing import NamedTuple

from paperread.errors import PaperreadError, describe_os_error

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Bytes that are not UTF-8 are read as Windows-1252, of which Latin-1's letters are a subset.
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


class Decoded(NamedTuple):
    """A file's text, with what it takes to write the very same bytes again.

    A byte that is not valid in the encoding stands in `text` as a lone surrogate, so one file
    may mix UTF-8 and Latin-1. `readable` turns those into letters.
    """

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    @property
    def newline(self) -> str:
        """The line end that most of the file uses."""
        pairs = self.text.count("\r\n")
        counts = {"\n": self.text.count("\n") - pairs, "\r\n": pairs}
        counts["\r"] = self.text.count("\r") - pairs
        return max(counts, key=counts.__getitem__)

    def encode(self, text: str) -> bytes:
        """Encode a whole new text as this file was encoded."""
        return self.mark + text.encode(self.encoding, _handler(self.encoding))


def decode(data: bytes) -> Decoded:
    """Decode without loss. Raises UnicodeError only for UTF-16 or UTF-32 that is cut short."""
    mark, encoding = next(((m, e) for m, e in _MARKS if data.startswith(m)), (b"", "utf-8"))
    if not mark and len(head := data[:4096]) >= 4:
        # Mostly-ASCII UTF-16 without a mark has a zero in every other byte.
        even, odd = head[::2].count(0), head[1::2].count(0)
        if max(even, odd) > len(head) // 3 and min(even, odd) <= len(head) // 20:
            encoding = "utf-16-be" if even > odd else "utf-16-le"
    return Decoded(data[len(mark) :].decode(encoding, _handler(encoding)), encoding, mark)


def readable(text: str) -> str:
    """Replace the stray bytes that `decode` kept by the letters they most likely are."""
    return text if text.isascii() else text.translate(_STRAY_BYTES)


def plain_text(data: bytes) -> str:
    """Decode for reading only: letters for stray bytes, and \\n for every line end."""
    try:
        text = decode(data).text
    except UnicodeError:
        text = data.decode("utf-16", "replace")
    return readable(text).replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a user's file, refusing one of more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise PaperreadError(describe_os_error(error, f"read {path}")) from error
    if len(data) > limit:
        raise PaperreadError(
            f"{path} is larger than the limit of {limit // 2**20} MB. Check that it is the right "
            "file, or split it."
        )
    return data


def _handler(encoding: str) -> str:
    return "surrogateescape" if encoding == "utf-8" else "surrogatepass"
