"""A drag over real papers keeps the words between its ends, as `text` has them."""

import os
import random
import re
from pathlib import Path

import pytest

from paperread.actions import open_store
from paperread.actions.study.understanding.pages import Pages, held_folder
from paperread.model.notation import skeleton
from tests.web.dragging import Poppler, drag, keep
from tests.web.support import open_paper

SHARED = Path(__file__).resolve().parents[3] / "shared"
PDFS = {pdf.parent.name: pdf for pdf in sorted(SHARED.glob("papers/*/paper.pdf"))}
PDFS |= {pdf.stem: pdf for pdf in sorted(SHARED.glob("more-papers/*.pdf"))}
USUAL = ("1512.03385", "1706.03762", "clicks", "dcn")  # with SEED set, it is all of them
EACH = 8
AT_ONCE = 60  # words, which `find` must all find
SEED = os.environ.get("SEED")
each_paper = pytest.mark.parametrize("title", PDFS if SEED else USUAL)


def added(paperread, pdf):
    (paper,) = paperread("add", pdf, "--json").json
    return paper["id"]


def is_only_there(text, passage, ends):
    """Poppler does not see a word that a line's end breaks, and may have found its twin."""
    words, whole = text.split(), skeleton(passage["text"])
    return all(whole.count(skeleton("".join(own))) == 1 for own in (words[:3], words[-3:])) and all(
        any(
            (
                area["page"] == number
                and area["x0"] < x < area["x1"]
                and area["top"] < y < area["bottom"]
            )
            for area in passage["areas"]
        )
        for number, x, y in (end.point() for end in ends)
    )


def selections(passages, poppler, chance):
    """Half of them go over the end of a column or a page, as far as the paper has such."""
    running = [p for p in passages if p["kind"] in ("abstract", "paragraph", "item", "reference")]
    broken = [passage for passage in running if len(passage["areas"]) > 1]
    found = {}
    for attempt in range(3000):
        wants_break = broken and len(found) < EACH / 2 and attempt < 2000
        passage = chance.choice(broken if wants_break else running)
        words = passage["text"].split()
        start = chance.randrange(len(words))
        text = " ".join(words[start : start + chance.randint(3, 60)])
        ends = poppler.ends_of(text)
        if ends and is_only_there(text, passage, ends):
            first, last = ends
            is_broken = last.page > first.page or last.bottom < first.top
            if is_broken or not wants_break:
                found[text] = ends
        if len(found) == EACH:
            break
    return found


@each_paper
def test_seeded_drags(shared, tex, paperread, site, page, title):
    pdf = PDFS[title]
    name, chance = added(paperread, pdf), random.Random(f"{SEED} {title}")
    wanted = selections(paperread("text", name, "--json").json["passages"], Poppler(pdf), chance)
    open_paper(page, site, paper=name)
    kept = []
    for text, (first, last) in wanted.items():
        # Just outside the word, or on it. A bracket or a stop is taken only if it is covered.
        on_first, on_last = (
            sign.isalnum() and chance.random() < 0.5 for sign in (text[0], text[-1])
        )
        ends = [first.point(0.3) if on_first else first.point(0, -1)]
        ends += [last.point(0.7) if on_last else last.point(1, 1)]
        drag(page, *ends[:: chance.choice((1, 1, -1))])
        kept.append(keep(page))
    wrong = [pair for pair in zip(wanted, kept, strict=True) if pair[0] != pair[1]]
    assert not wrong, "\n".join(f"wanted: {text}\n  kept: {quote}" for text, quote in wrong)
    assert len(kept) == EACH
    quoted = paperread("digest", name, "--json").json[0]["remarks"]
    assert sorted(highlight["quote"] for highlight in quoted) == sorted(wanted)


@each_paper
def test_every_word_of_text_is_found(shared, paperread, client, library, title):
    client.paper = name = added(paperread, PDFS[title])
    passages = paperread("text", name, "--json").json["passages"]
    tables = paperread("outline", name, "--json").json["tables"]
    texts = [passage["text"] for passage in passages if passage["areas"]]
    texts += [cell for table in tables for row in table["rows"] or () for cell in row]
    words = sorted({word for text in texts for word in text.removesuffix("…").split()})
    assert len(words) > 500
    search = Pages(open_store(), held_folder(open_store(), name)).search
    assert [word for word in words if not search.find(word)] == []
    for word in random.Random(1).sample(words, 20):
        assert client("matches", typed=word)["found"]
    typed = [re.sub('["“”]', " ", word) for word in words if skeleton(word)]
    groups = [typed[start : start + AT_ONCE] for start in range(0, len(typed), AT_ONCE)]
    lacking = [word for group in groups if not library.find(*group) for word in group]
    assert [word for word in lacking if not library.find(word)] == []
