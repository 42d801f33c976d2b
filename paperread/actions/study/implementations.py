"""Lists a paper's implementations, and says where each link is from."""

import re
from dataclasses import dataclass, field

from paperread.actions.study.structure import cache_name, outline_of
from paperread.errors import PaperreadError
from paperread.library.cache import DAY, Cache
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.services.huggingface import paper_links

_FORGE = re.compile(r"https?://(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org)/[\w./-]*[\w-]")
_ASK_AGAIN, _AFTER_FAILURE = 30 * DAY, 3600


@dataclass(frozen=True)
class Implementation:
    url: str
    origin: str


@dataclass
class Implementations:
    links: list[Implementation] = field(default_factory=list)
    problem: str | None = None  # why Hugging Face's links are not known


def implementations(library: Library, paper: Paper, ask: bool = True) -> Implementations:
    """Both sources are cached. Without `ask`, no request is made."""
    cache = library.cache("code")
    links = _in_the_paper(library, paper, cache)
    for place, text in (("abstract", paper.abstract), ("comment on arXiv", paper.comment)):
        links += [Implementation(url, f"from the {place}") for url in _FORGE.findall(text or "")]
    listed, problem = _on_hugging_face(library, paper, cache, ask)
    merged: dict[str, Implementation] = {}
    for link in links:
        merged.setdefault(_same(link.url), link)
    for link in listed:
        first = merged.get(_same(link.url))
        origin = f"{first.origin}, and {link.origin}" if first else link.origin
        merged[_same(link.url)] = Implementation(link.url, origin)
    return Implementations(list(merged.values()), problem)


def _in_the_paper(library: Library, paper: Paper, cache: Cache) -> list[Implementation]:
    folder = library.folder(paper)
    if not folder.has_pdf:
        return []
    if not (cached := cache.get(name := cache_name(folder))):
        cached = cache.put(name, [(x.url, x.page) for x in outline_of(library, paper).code])
    return [
        Implementation(url, f"from the paper, p. {n}" if n else "from the paper")
        for url, n in cached.value
    ]


def _on_hugging_face(
    library: Library, paper: Paper, cache: Cache, ask: bool
) -> tuple[list[Implementation], str | None]:
    if not paper.arxiv_id or "/" in paper.arxiv_id:  # it has no pages for the old ids
        return [], None
    name = f"huggingface {paper.arxiv_id}"
    failure = cache.get(f"{name} failed", _AFTER_FAILURE)
    if ask and not library.settings.is_offline and not failure and not cache.get(name, _ASK_AGAIN):
        try:
            cache.put(name, paper_links(library.settings, paper.arxiv_id))
        except PaperreadError as error:
            failure = cache.put(f"{name} failed", getattr(error, "cause", str(error)))
    if cached := cache.get(name):
        return [
            Implementation(url, f"a {kind} from Hugging Face") for url, kind in cached.value
        ], None
    return [], failure.value if failure else None


def _same(url: str) -> str:
    return re.sub(r"^https?://(?:www\.)?|(?:\.git)?/*$", "", url.lower())
