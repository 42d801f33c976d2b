"""What the environment says. Read once, then passed in."""

import math
import os
import zlib
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from paperread.errors import PaperreadError

ARXIV_DELAY = 3.0
OFFLINE = "PAPERREAD_OFFLINE"
URLS = {
    "PAPERREAD_ARXIV_API_URL": "https://export.arxiv.org/api/query",
    "PAPERREAD_ARXIV_URL": "https://arxiv.org",
    "PAPERREAD_ARXIV_OAI_URL": "https://oaipmh.arxiv.org/oai",
    "PAPERREAD_S2_URL": "https://api.semanticscholar.org",
    "PAPERREAD_HF_URL": "https://huggingface.co",
    "PAPERREAD_CROSSREF_URL": "https://api.crossref.org",
    "PAPERREAD_DATACITE_URL": "https://api.datacite.org",
}


class Settings:
    """Values for the services are checked when used, so a bad one stops no offline command."""

    def __init__(self, home: Path, shared_cache: Path, variables: Mapping[str, str]) -> None:
        self.home, self.shared_cache, self.variables = home, shared_cache, variables

    @classmethod
    def from_environment(
        cls, environment: Mapping[str, str] = os.environ, home: Path | None = None
    ) -> "Settings":
        variables = {
            name: value.strip()
            for name, value in environment.items()
            if name.startswith(("PAPERREAD_", "S2_API_KEY", "XDG_CACHE_HOME")) and value.strip()
        }
        named = home or variables.get("PAPERREAD_HOME")
        home = Path(named) if named else platformdirs.user_documents_path() / "paperread-library"
        cache = variables.get("XDG_CACHE_HOME")
        if cache and Path(cache).is_absolute():
            shared_cache = Path(cache) / "paperread"
        else:
            shared_cache = platformdirs.user_cache_path("paperread", appauthor=False)
        return cls(absolute(home), shared_cache, variables)

    @property
    def cache(self) -> Path:
        """This library's own cache folder."""
        path = os.fsencode(os.path.realpath(self.home))
        return self.shared_cache / f"library-{zlib.crc32(path):08x}{zlib.adler32(path):08x}"

    def url(self, variable: str) -> str:
        url = self.variables.get(variable, URLS[variable]).rstrip("/")
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise PaperreadError(f"{variable} is not an http(s) address. Correct it or unset it.")
        return url

    def arxiv_delay(self, url: str) -> float:
        """Seconds between requests to `url`. arXiv itself never gets less than its terms ask."""
        try:
            delay = float(self.variables.get("PAPERREAD_ARXIV_DELAY", ARXIV_DELAY))
        except ValueError:
            delay = math.nan
        if not 0 <= delay <= 3600:
            raise PaperreadError(
                "PAPERREAD_ARXIV_DELAY must be a number of seconds from 0 to 3600. "
                "Correct it or unset it."
            )
        host = f".{urlsplit(url).hostname}".rstrip(".")
        return max(delay, ARXIV_DELAY) if host.endswith(".arxiv.org") else delay

    @property
    def is_offline(self) -> bool:
        """Any value that does not plainly say no counts as yes."""
        return self.variables.get(OFFLINE, "0").lower() not in ("0", "false", "no", "off")

    @property
    def s2_key(self) -> str | None:
        return self.variables.get("PAPERREAD_S2_API_KEY") or self.variables.get("S2_API_KEY")


def absolute(path: Path) -> Path:
    """Expand ~ and make a path absolute, leaving symlinks as the user named them."""
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111
