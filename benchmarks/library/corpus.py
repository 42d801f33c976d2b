"""A made-up bibliography, the same on every run, with words as unevenly common as real ones."""

import random
from dataclasses import dataclass
from itertools import accumulate, product

RARE_WORD = "quokka"  # in the titles of exactly RARE_PAPERS papers, and nowhere else
BODY_WORD = "wombat"  # on page 3 of exactly RARE_PAPERS papers
RARE_PAPERS = 10
NOTED_EVERY = 10  # one paper in so many has notes
PAGES, WORDS_A_PAGE = 8, 500

_SYLLABLES = [a + b for a in "bdfglmnprstv" for b in "aeiou"]
_WORDS = ["".join(parts) for parts in product(_SYLLABLES, repeat=3)]
random.Random(0).shuffle(_WORDS)
_WORDS = _WORDS[:30_000]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))
COMMON_WORD = _WORDS[20]  # in the text of every paper


@dataclass(frozen=True)
class Work:
    number: int
    key: str
    title: str
    authors: list[tuple[str, str]]  # family, given
    year: int
    abstract: str
    is_rare: bool

    @property
    def arxiv_id(self) -> str:
        return f"{self.year % 100}01.{self.number:05}"

    @property
    def author_list(self) -> str:
        return " and ".join(f"{family}, {given}" for family, given in self.authors)

    @property
    def fields(self) -> dict[str, str]:
        names = ("title", "year", "abstract", "eprint")
        values = (self.title, str(self.year), self.abstract, self.arxiv_id)
        return dict(zip(names, values, strict=True))

    @property
    def bibtex(self) -> str:
        fields = {"author": self.author_list, **self.fields}
        return (
            f"@misc{{{self.key},\n"
            + "".join(f"  {n} = {{{v}}},\n" for n, v in fields.items())
            + "}\n"
        )

    def pages(self) -> list[str]:
        chance = random.Random(self.number)
        pages = [_text(chance, WORDS_A_PAGE) for _ in range(PAGES)]
        pages[2] += f" {BODY_WORD}" * self.is_rare
        return pages


def works(count: int) -> list[Work]:
    chance = random.Random(1)
    made = []
    for number in range(1, count + 1):
        is_rare = number % (count // RARE_PAPERS) == 0
        authors = [
            (chance.choice(_WORDS).title(), chance.choice(_WORDS).title())
            for _ in range(chance.randint(1, 7))
        ]
        title = (
            _text(chance, chance.randint(5, 10)) + (f" {RARE_WORD}" if is_rare else "")
        ).title()
        year, abstract = chance.randint(2015, 2025), _text(chance, 150).capitalize() + "."
        made.append(Work(number, f"key{number:05}", title, authors, year, abstract, is_rare))
    return made


def _text(chance: random.Random, count: int) -> str:
    return " ".join(chance.choices(_WORDS, cum_weights=_WEIGHTS, k=count))
