"""Turns a text file into a string, however it was saved."""

import re
from pathlib import Path
from typing import NamedTuple

from paperread import system
from paperread.disk.files import failing_to
from paperread.errors import FileError

STRAY_BYTE = re.compile("[\udc80-\udcff]")  # as `decode` keeps one that is not UTF-8

# The wide ones count only after their mark, since a few lines of Latin-1 can pass for UTF-16.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_BOM = "\ufeff"


class Decoded(NamedTuple):
    """A file's text, with what it takes to write the very same bytes again.

    In an 8-bit file, each byte that is not UTF-8 stands in `text` as a lone surrogate, so that
    parts which were pasted in as UTF-8 keep their letters too.
    """

    text: str
    encoding: str = "utf_8"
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
        return self.mark + text.encode(self.encoding, "surrogateescape")


def decode(data: bytes) -> Decoded:
    """Decode without loss."""
    encoding = _encoding_of(data) or "utf_8"
    if encoding in ("utf_16", "utf_32"):  # these would be written in this machine's byte order
        encoding += "_le" if data[0] == 0xFF else "_be"
    elif encoding == "cp1252":
        encoding = "utf_8"
    text = data.decode(encoding, "surrogateescape")
    mark = _BOM.encode(encoding) if text.startswith(_BOM) else b""
    return Decoded(text.removeprefix(_BOM), encoding, mark)


def letters(text: str) -> str:
    """Show the stray bytes of a decoded text as the letters that they are in Windows-1252."""
    return STRAY_BYTE.sub(
        lambda stray: bytes([ord(stray[0]) & 0xFF]).decode("cp1252", "replace"), text
    )


def plain_text(data: bytes) -> str:
    """Decode for reading only, with \\n for every line end."""
    return re.sub(r"\r\n?", "\n", letters(decode(data).text))


def read_text(path: Path, limit: int) -> str:
    """Read a user's file of which every letter matters."""
    if not _encoding_of(data := read_bytes(path, limit)):
        raise FileError(f"{path} is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return plain_text(data)


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a user's file, refusing one of more than `limit` bytes."""
    with failing_to(f"read {path}"), system.patiently(lambda: path.open("rb")) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise FileError(
            f"{path} is larger than the limit of {limit // 2**20} MB. Check that it is the right "
            "file, or split it."
        )
    return data


def _encoding_of(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # By default it judges a sample, and rejects Markdown tables and dense TeX as too chaotic.
    whole = max(len(data), 1)
    best = from_bytes(data, steps=1, chunk_size=whole, threshold=1, cp_isolation=_ENCODINGS).best()
    return best.encoding if best else None
