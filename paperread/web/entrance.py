"""A page on disk that leads on to the secret address.

Other users of the machine can read any command line, so a browser is given this file instead.
"""

import html
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>paperread</title>
<meta http-equiv="refresh" content="0; url={address}">
<a href="{address}">Open paperread</a></html>
"""
_PRIVATE = 0o600


class Entrance:
    def __init__(self) -> None:
        self._folder: str | None = None

    def open(self, address: str) -> Path | None:
        """Write the page where only this user can read it. None if there is no such place."""
        # A browser that is installed as a snap sees neither /tmp nor hidden folders.
        for place in ("~", tempfile.gettempdir()):
            with suppress(OSError, RuntimeError):
                self._folder = tempfile.mkdtemp(prefix="paperread-", dir=Path(place).expanduser())
                page = Path(self._folder, "open.html").absolute()
                page.touch(_PRIVATE)
                page.write_text(_PAGE.format(address=html.escape(address)), "utf-8")
                return page
        return None

    def close(self) -> None:
        if folder := self._folder:
            self._folder = None
            shutil.rmtree(folder, ignore_errors=True)
