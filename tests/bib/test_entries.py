import random
from dataclasses import replace

import pytest

from paperread.bib.entries import entry_for
from paperread.bib.keys import free_key, make_key
from paperread.bib.reading import parse_bib
from paperread.disk.text import Decoded
from paperread.model.paper import Paper, Publication
from paperread.services.arxiv_feed import parse_feed
from tests.bib.typesetting import STYLES, typeset


def paper(title="Sparse Widgets", *authors, **more):
    fields = {"id": "2301.00042", "arxiv_id": "2301.00042", "key": "k", "year": 2023} | more
    return Paper(title=title, authors=authors or ("Ada Example",), **fields)


def bibliography(papers):
    return "\n".join(str(entry_for(replace(p, key=f"k{n}"))) for n, p in enumerate(papers))


@pytest.mark.parametrize(
    ("title", "written"),
    [
        ("Attention Is All You Need", "Attention Is All You Need"),
        ("BERT and Markov on GPUs", "{BERT} and {Markov} on {GPUs}"),
        ("Q&A on 5% of #tags in snake_case", r"Q\&{A} on 5\% of \#tags in snake\_case"),
        (r"An $O(n^2 \log k)$ Bound", r"An {$O(n^2 \log k)$} Bound"),
        (r"Fitting in $\mathbb{R}$", r"Fitting in {$\mathbf{R}$}"),
        ("α-decay", r"{$\alpha$}-decay"),
        ("From $5 to $10", r"From \$5 to \$10"),
        ("An odd { brace", r"An odd \textbraceleft{} brace"),
        (r"A \input{secret} title", "A secret title"),
    ],
)
def test_titles(title, written):
    assert entry_for(paper(title)).fields["title"] == written


def test_the_abstract_tells_names_from_words():
    abstract = "We train a Transformer on gadgets and study the Be stars."
    title = entry_for(paper("On Gadgets, Be Stars and the Transformer", abstract=abstract))
    assert title.fields["title"] == "On Gadgets, {Be} Stars and the {Transformer}"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Łukasz Kaiser", r"Kaiser, {\L}ukasz"),
        ("Éric Moulines", r"Moulines, {\'E}ric"),
        ("John W. Fisher III", "Fisher, III, John W."),
        ("Aäron van den Oord", r"van den Oord, A{\"a}ron"),
        ("Q.R. Sample Jr.", "Sample, Jr., Q. R."),
        ("Ann van der Probe", "van der Probe, Ann"),
        ("The ATLAS Collaboration", "{The ATLAS Collaboration}"),
        ("Qingyao Ai", "Ai, Qingyao"),
        ("Mausam", "Mausam"),
    ],
)
def test_names(name, written):
    assert entry_for(paper("T", name)).fields["author"] == written


def test_what_cannot_be_typeset_is_replaced_with_a_warning():
    entry = entry_for(paper("深 learning", "An Nguyễn"))
    assert str(entry).isascii()
    assert "深 as Shen" in entry.warning
    assert "ễ as ê" in entry.warning


def test_a_long_list_ends_with_others():
    authors = entry_for(paper("T", *(f"A. Author{n}" for n in range(3000)))).fields["author"]
    assert authors.endswith("Author19, A. and others")


def test_keys():
    assert make_key(paper("The Widget", "Q.R. Sample Jr.")) == "sample2023widget"
    assert make_key(paper("A/B Tests", "Łukasz Müller", doi="10.5555/a/b")) == "muller2023b"
    assert free_key("k", {"k", "kb"}.__contains__) == "kc"


@pytest.mark.parametrize("style", STYLES)
def test_the_traps_typeset(tex, style):
    chapter = Publication("incollection", "A & B", 1999, doi="10.5555/a_b#c", publisher="P")
    papers = [
        paper("BERT and Markov on GPUs", "Łukasz Kaiser", "Éric Moulines"),
        paper("Q&A on 5% of #tags in snake_case", "John W. Fisher III"),
        paper(r"An $L_2$ bound for $\text{x} \in \mathbb{R}$", "The ATLAS Collaboration"),
        paper("α and 深", "An Nguyễn", "Jan Dąbrowski"),
        paper("Chapter", arxiv_id=None, publication=chapter),
    ]
    text, errors = typeset(bibliography(papers), style)
    assert errors == []
    for expected in ("BERT and Markov on GPUs", "Q&A on 5% of #tags in snake_case", "An L2"):
        assert expected in text
    for expected in ("The ATLAS Collaboration", "Dąbrowski", "Ł", "É", "2301.00042", "A & B"):
        assert expected in text
    assert "John W. Fisher" in text or "J. W. Fisher, III" in text
    assert typeset(bibliography(papers), style, encoding="OT1")[1] == []


def nonsense(chance, size):
    pieces = (
        r"$ $ $ { } \ \\ _ ^ & % # ~ @ , , and - -- . ' ` \" \' \k \c \frac \sqrt \left( \right "
        r"\mathbb \text \alpha \foo \par \( \) \[ \] \end{x} [ ] ( ) = Word word x Jr. van de A. "
        r'" \{ \} \$ ^^ ! ? < | others'
    ).split()
    ranges = [(0x20, 0x17F), (0x180, 0x52F), (0x1E00, 0x22FF), (0x2300, 0xD7FF), (0x1D400, 0x1F6FF)]
    parts = (
        chr(chance.randint(*chance.choice(ranges)))
        if chance.random() < 0.3
        else chance.choice(pieces)
        for _ in range(chance.randint(1, size))
    )
    return "".join(part + chance.choice(("", "", " ")) for part in parts)


@pytest.mark.parametrize("style", STYLES)
def test_any_title_and_name_typesets(tex, style):
    chance = random.Random(STYLES.index(style))
    papers = [
        paper(nonsense(chance, 14), *(nonsense(chance, 6) for _ in range(chance.randint(1, 3))))
        for _ in range(250)
    ]
    written = bibliography(papers)
    assert written.isascii()
    assert [entry.error for entry in parse_bib(Decoded(written)).entries] == [None] * len(papers)
    text, errors = typeset(written, style)
    assert errors == []
    assert text.count("2301.00042") >= len(papers)


@pytest.mark.parametrize("style", ["alpha", "biblatex"])
def test_every_recorded_entry_typesets_with_its_id(tex, shared, style):
    feeds = (shared / "recordings" / "arxiv").glob("[no][el][wd]-*.xml")
    papers = {p.id: p for feed in feeds for p in parse_feed(feed.read_bytes()).papers}
    text, errors = typeset(bibliography(papers.values()), style)
    assert errors == []
    assert len(papers) > 300
    assert [name for name in papers if name not in text] == []
