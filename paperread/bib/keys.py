"""Citation keys, such as vaswani2017attention."""

import re
from collections.abc import Callable
from itertools import count, product
from string import ascii_lowercase

from paperread.errors import FileError, Remedy
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import words

_EMPTY_WORDS = frozenset(
    "a an and are as at by can do does for from how in is it of on or the to toward towards what "
    "when where which why with".split()
)


def make_key(paper: Paper) -> str:
    """Join the first author's family name, the year and the title's first telling word."""
    author = ""
    for name in paper.creators[:3]:
        parts = words(plain(name.family))
        author = author or "".join([p for p in parts if p != "the"][: 1 if name.is_group else 3])
    title = words(re.sub("['’]", "", plain(paper.title)))
    word = next((word for word in title if word not in _EMPTY_WORDS), "".join(title[:1]))
    return f"{author[:30] or 'anon'}{paper.year or ''}{word[:30]}"


def is_citable(key: str) -> bool:
    """Whether a key stays a key in a .bib file and in \\cite. TeX reads ^^5c as a backslash."""
    return key.isprintable() and not re.search(r'^$|[\s\\{}%#",=]|\^\^', key)


def citable_key(paper: Paper) -> str:
    """A record may have been edited, or have come with someone else's library."""
    if not is_citable(paper.key):
        remedy = Remedy("Give it another", "key", paper.id, "NEW")
        raise FileError(f"The key of {paper.id} cannot be used in LaTeX.", paper.id, remedy)
    return paper.key


def free_key(key: str, is_taken: Callable[[str], bool]) -> str:
    """Return the key, or if that is taken the first free one of keyb, keyc, …"""
    letters = ("".join(s) for size in count(1) for s in product(ascii_lowercase, repeat=size))
    candidates = (key if suffix == "a" else key + suffix for suffix in letters)
    return next(candidate for candidate in candidates if not is_taken(candidate))
