"""Writes pictures, and never over one that the reader has made or drawn on.

Each carries a digest of itself in a text chunk, which any change to the file makes untrue.
"""

import hashlib
import zlib
from itertools import count
from pathlib import Path

from paperread.disk import files

_END = b"\0\0\0\0IEND\xaeB`\x82"
_KEYWORD = b"tEXtpaperread\0"


def save_picture(folder: Path, name: str, png: bytes) -> Path:
    """As NAME.png or, if that is the reader's now, as NAME.1.png."""
    sealed = _sealed(png)
    for attempt in count():
        path = folder / (f"{name}.{attempt}.png" if attempt else f"{name}.png")
        with files.failing_to(f"read {path}"):
            if path.is_symlink() or path.is_dir():
                continue
            old = path.read_bytes() if path.exists() else None
        if old in (png, sealed):
            break
        if old is None or _is_untouched(old):
            files.write_bytes(path, sealed)
            break
    return path


def _sealed(png: bytes) -> bytes:
    chunk = _KEYWORD + hashlib.sha256(png).hexdigest().encode()
    size = (len(chunk) - len(b"tEXt")).to_bytes(4)
    return png.removesuffix(_END) + size + chunk + zlib.crc32(chunk).to_bytes(4) + _END


def _is_untouched(data: bytes) -> bool:
    return data == _sealed(data[: -len(_sealed(_END))] + _END)
