"""What a reader wrote or marked about a paper."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

# The questions that sum a paper up, by their names in the notes, each with a word for a table.
MAIN_QUESTIONS = {
    "survey.problem": "problem",
    "survey.novelty": "novelty",
    "survey.result": "result",
    "read.explanation": "explanation",
    "read.doubts": "doubts",
}


@dataclass(frozen=True)
class OwnRemark:
    kind: Literal["answer", "note", "term", "highlight", "struck"]
    id: str = ""  # its name in the notes, if it has one
    place: str = ""  # such as "Figure 2"
    question: str = ""  # or the term
    text: str = ""  # as the reader typed it
    page: int | None = None
    quote: str = ""  # the paper's words that were highlighted or struck out


class OwnPassage(NamedTuple):
    """The reader's words in one place of their notes, without markup."""

    text: str
    step: str | None = None  # its id
    page: int | None = None  # of a highlight
