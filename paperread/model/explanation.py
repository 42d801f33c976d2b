"""What is known about a term, and where that is from."""

from dataclasses import dataclass

from paperread.model.outline import Origin


@dataclass(frozen=True)
class Explanation:
    term: str
    origin: Origin
    meaning: str
    source: str  # the origin in words: "this paper", "the work cited for it: …"
    page: int | None = None  # in this paper, if the meaning is quoted from it
    plain: str | None = None  # the glossary's sentence, beside a meaning from elsewhere
    example: str | None = None  # the glossary's, on small numbers
    phrase: str | None = None  # of a symbol: the few words of `meaning` that say what it is

    def __str__(self) -> str:
        page = f", p. {self.page}" if self.page else ""
        plain = f". Glossary: {self.plain}" if self.plain else ""
        return f"{self.meaning} (from {self.source}{page}){plain}"


@dataclass(frozen=True)
class TeachingNote:
    """A kit's own words for the second pass. With no place, it opens the pass."""

    title: str
    text: str  # plain paragraphs, with a blank line between them
    section: str | None = None  # numbers as printed; at most one of the three is set
    figure: str | None = None
    equation: str | None = None
