"""Lists a paper's implementations, and says whose each is and where its link is from."""

from dataclasses import astuple, dataclass, field, replace

from paperread.actions.study.understanding.structure import cache_name, outline_of
from paperread.errors import PaperreadError
from paperread.extract.prose.addresses import code_in_abstract
from paperread.library.cache import DAY, Cache
from paperread.library.store import Library
from paperread.model.links import without_scheme
from paperread.model.outline import WHOSE_CODE, CodeKind
from paperread.model.paper import Paper
from paperread.services.huggingface import paper_links

_ASK_AGAIN, _AFTER_FAILURE = 30 * DAY, 3600


@dataclass(frozen=True)
class Implementation:
    url: str
    origin: str
    kind: CodeKind

    @property
    def description(self) -> str:
        """Such as "the authors' own; from the paper, p. 2"."""
        return f"{WHOSE_CODE[self.kind]}; {self.origin}"


@dataclass
class Implementations:
    links: list[Implementation] = field(default_factory=list)
    problem: str | None = None  # why Hugging Face's links are not known

    @property
    def own(self) -> list[Implementation]:
        """The links that the authors offer as their own code."""
        return [link for link in self.links if link.kind == "own"]


def implementations(library: Library, paper: Paper, ask: bool = True) -> Implementations:
    """Every link, the authors' own first. Without `ask`, Hugging Face's come from the cache."""
    cache = library.cache("code")
    links = _in_the_paper(library, paper, cache)
    for place, text in (("abstract", paper.abstract), ("comment on arXiv", paper.comment)):
        found = code_in_abstract(text or "")
        links += [Implementation(link.url, f"from the {place}", link.kind) for link in found]
    listed, problem = _on_hugging_face(library, paper, cache, ask)
    merged: dict[str, Implementation] = {}
    for link in sorted(links, key=lambda link: link.kind != "own"):
        merged.setdefault(without_scheme(link.url), link)
    for link in listed:
        first = merged.get(without_scheme(link.url))
        both = first and replace(first, origin=f"{first.origin}, and {link.origin}")
        merged[without_scheme(link.url)] = both or link
    return Implementations(list(merged.values()), problem)


def _in_the_paper(library: Library, paper: Paper, cache: Cache) -> list[Implementation]:
    folder = library.folder(paper)
    if not folder.has_pdf:
        return []
    if not (cached := cache.get(name := f"links {cache_name(folder)}")):
        cached = cache.put(name, [*map(astuple, outline_of(library, paper).code)])
    return [
        Implementation(url, f"from the paper, p. {n}" if n else "from the paper", kind)
        for url, n, kind in cached.value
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
            Implementation(url, f"a {kind} from Hugging Face", "added")
            for url, kind in cached.value
        ], None
    return [], failure.value if failure else None
