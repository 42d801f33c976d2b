"""Asks Hugging Face's paper pages for the code that their users have linked."""

import re

from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.values import mapping, text
from paperread.settings import Settings

_KINDS = {"githubRepo": "repository", "projectPage": "project page"}


def paper_links(settings: Settings, arxiv_id: str) -> list[tuple[str, str]]:
    """Return each link with its kind. Most papers have no page, and so none."""
    url = settings.url("PAPERREAD_HF_URL")
    policy = RetryPolicy(tries=1, silence=2.0, longest_wait=0.5)
    client = Client(settings, "Hugging Face", Pace(settings.shared_cache, url, 0.0), policy)
    status, page = client.json(f"{url}/api/papers/{arxiv_id}", (400, 404))
    return parse_links(page) if status == 200 else []


def parse_links(page: object) -> list[tuple[str, str]]:
    links = ((text(mapping(page).get(name)) or "", kind) for name, kind in _KINDS.items())
    return [(url, kind) for url, kind in links if re.fullmatch(r"https?://\S+", url)]
