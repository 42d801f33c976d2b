"""Decides which section a float belongs to, and which sentence leads into a display."""

import re
from statistics import mode

from paperread.extract.draft import Caption, Draft
from paperread.extract.prose.sentences import Sentence
from paperread.model.notation import plain_unicode, skeleton

_NEAR = 1  # pages that TeX may move a float from the text about it
_NAME = re.compile(r"[A-Za-z]{4,}")


def home_of(caption: Caption, mentions: list[Sentence], draft: Draft) -> int | None:
    """The section that discusses a float, which an early "see Table 3" does not."""
    placed = [sentence for sentence in mentions if sentence.section is not None]
    near = [sentence for sentence in placed if abs(sentence.page - caption.page) <= _NEAR]
    if near:
        return mode(sentence.section for sentence in near)
    # Manuscripts gather all their floats at the end, behind any appendix.
    if _in_appendix(caption, draft) and not _in_appendix(draft.captions[0], draft):
        return caption.section
    return placed[0].section if placed else caption.section


def lead_of(marked: str, before: list[Sentence], section: int | None) -> Sentence | None:
    """The sentence that runs into a display, or else the last one to name its left side."""
    if not before or before[-1].section != section or before[-1].text.count(" ") < 2:
        return None
    last = before[-1]
    name = _NAME.match(plain_unicode(marked))
    if name and last.is_whole:
        for sentence in reversed(before):
            if sentence.paragraph == last.paragraph and name[0].lower() in skeleton(sentence.text):
                return sentence
    return last


def _in_appendix(caption: Caption, draft: Draft) -> bool:
    return caption.section is not None and draft.headings[caption.section].appendix
