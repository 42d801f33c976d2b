import shutil
from pathlib import Path

import pytest

from paperread.extract import limits
from tests.support.server import tiny_pdf

A, B = "2301.00001", "2301.00002"


@pytest.fixture
def two(paperread, server):
    pages = ("A wombat digs.", "The naive quokka\nsmiles at a C++ compiler (NEAR OR not).")
    server.add(A, title="Burrows", authors=("Łukasz Gödel",), pdf=tiny_pdf(*pages))
    server.add(B, title="Quokka Studies", abstract="深度学习 smiles.", pdf=tiny_pdf("Nothing."))
    paperread("fetch", A, B)


def found(paperread, words):
    return [(p["id"], p["where"], p["page"]) for p in paperread("find", "--json", "--", words).json]


def test_words_are_found_ranked_and_placed(paperread, two):
    for words, expected in {
        "quokka": [(B, "title", None), (A, "text", 2)],
        "NAÏVE quokka smiles": [(A, "text", 2)],
        "quokka smiles": [(A, "text", 2), (B, "abstract", None)],
        '"smiles quokka"': [],
        "lukasz godel": [(A, "authors", None)],
        "wombats": [(A, "text", 1)],
        "wom_bat": [(A, "text", 1)],
        "womb": [(A, "text", 1)],
        "学习": [(B, "abstract", None)],
        'c++ (NEAR OR "not*': [(A, "text", 2)],
        "-- ' ; ^": [],
    }.items():
        assert found(paperread, words) == expected, words
    assert "A *wombat* digs." in paperread("find", "wombat").out


def test_only_the_readers_own_words_in_the_notes_count(paperread, two):
    notes = Path(paperread("plan").out.strip())
    text = notes.read_text("utf-8")
    assert "deserves your hour" in text
    notes.write_text(text.replace("[ ]", "[x]") + "\n> Reminds me of a platypus\n", "utf-8")
    assert found(paperread, "platypus") == [(B, "notes", None)]
    assert found(paperread, "deserves") == found(paperread, "headings") == []
    notes.write_text(text, "utf-8")
    assert found(paperread, "platypus") == []


def test_changes_behind_its_back_are_noticed(paperread, two):
    assert found(paperread, "wombat")
    (paperread.folder(A) / "paper.pdf").write_bytes(tiny_pdf("", "", "An echidna."))
    assert (found(paperread, "wombat"), found(paperread, "echidna")) == ([], [(A, "text", 3)])
    shutil.move(paperread.folder(A), paperread.cwd / "away")
    assert found(paperread, "echidna") == []
    shutil.move(paperread.cwd / "away", paperread.folder(A))
    assert found(paperread, "echidna") == [(A, "text", 3)]


def test_filters_and_the_passages_of_one_paper(paperread, server):
    filler = "\n".join(["and so on and so forth"] * 9)
    pages = f"A leaky bucket.\n{filler}\nMore buckets leak.", "No such thing.", "The last bucket."
    server.add("2101.00001", pdf=tiny_pdf(*pages))
    server.add("2101.00002", title="Buckets", year=2019)
    paperread("fetch", "2101.00001", "2101.00002")

    def found(*words):
        return [(hit["id"][-1], hit["page"]) for hit in paperread("find", *words, "--json").json]

    assert found("bucket", "--year", "2021", "--limit", "1") == [("1", 1)]
    assert found("bucket", "--sort", "year") == [("1", 1), ("2", 1)]
    assert found("bucket", "--tag", "none") == []
    assert found("bucket", "--paper", "2101.00001") == [("1", 1), ("1", 1), ("1", 3)]
    assert found("last", "bucket", "--paper", "2101.00001") == [("1", 3)]
    assert found('"bucket last"', "--paper", "2101.00001") == []


def holding(paperread, server, *pages):
    """A paper for each text, and a function that gives the numbers of those that are found."""
    ids = [f"2301.0000{number}" for number in range(len(pages))]
    for name, page in zip(ids, pages, strict=True):
        server.add(name, title=f"Paper {name}", pdf=tiny_pdf(page))
    paperread("fetch", *ids)
    return lambda words: [int(hit[0][-1]) for hit in found(paperread, words)]


def test_it_takes_what_people_type(paperread, server):
    texts = (
        "InfoNCE uses a softmax on Criteo after fine-tuning.",
        "Factorization on Avazu, by Bayes rule.",
        "Said the WHO on vitamin C and a rule.",
        "Vitamin A is it.",
    )
    numbers = holding(paperread, server, *texts)
    for words, expected in {
        "what is InfoNCE": [0],
        "What's InfoNCE?": [0],
        "how does InfoNCE work?": [0],
        "InfoNCE's softmaxes": [0],
        "finetuning": [0],
        "softmax criteo OR avazu": [0],
        "softmax AND avazu": [],
        "WHO rule": [2],
        '"the" rule': [2],
        "is it": [3],
        "vitamin a": [3, 2],
        "OR avazu OR": [1],
        "text:avazu": [],
        "-avazu* ^(bayes) {rule}": [1],
        "NEAR(avazu bayes)": [],
        '"avazu': [1],
    }.items():
        assert numbers(words) == expected, words
    assert sorted(numbers("criteo OR avazu")) == sorted(numbers("criteo or avazu")) == [0, 1]
    assert sorted(numbers('"bayes rule" OR infonce')) == [0, 1]
    assert "*Factorization* on Avazu" in paperread("find", "factorisation").out
    hits = paperread("find", "zebra OR avazu rules", "--paper", "2301.00001", "--json").json
    assert [hit["snippet"] for hit in hits] == [texts[1]]
    assert "Give fewer" in paperread("find", "aa-bb " * 11, "--paper", "2301.00001", code=2).error


def test_words_on_several_pages_give_the_page_with_most_of_them(paperread, server):
    server.add(A, pdf=tiny_pdf("A wombat.", "A quokka and an emu.", "More.", "More.", "More."))
    paperread("fetch", A)
    assert found(paperread, "wombat quokka emu") == [(A, "text", 2)]


def test_british_and_american_spellings_find_each_other(paperread, server):
    british = "regularised analyse neighbourhood centres modelling defence catalogue haemoglobin"
    american = "regularizing analyze neighborhoods centered modeling defense catalog hemoglobin"
    numbers = holding(paperread, server, f"{british} grey", f"{american} gray", "for regular use")
    for word in f"{british} {american} grey gray".split():
        assert sorted(numbers(word)) == [0, 1], word
    assert sorted(numbers('"regularized analyze"')) == [0, 1]
    assert numbers("four") == []


def test_the_very_word_ranks_above_one_with_its_stem(paperread, server):
    numbers = holding(paperread, server, "General, in general.", "In general it is\ngenerative.")
    assert numbers("generative") == [1, 0]
    assert "In general it is *generative*." in paperread("find", "generative").out


def test_a_phrase_comes_first_with_or_without_its_hyphen(paperread, server):
    numbers = holding(paperread, server, "Tuning of a hyperparameter.", "Hyper-parameter tuning.")
    assert numbers("hyperparameter tuning") == [1, 0]


def test_marks_stay_on_their_words_whatever_is_folded(paperread, server):
    abstract = "½ of Straße™ ´ ㎏ Ελλάδα 深度学习 ⼤⼩ 한국어 हिन्दी x² colour ﬁnal quokka end"
    server.add(A, abstract=abstract, pdf=tiny_pdf("Nothing."))
    paperread("fetch", A)
    for typed, marked in {
        "quokka": "ﬁnal *quokka* end",
        "strasse": "*Straße*™",
        "ελλαδα": "*Ελλάδα*",
        "学习": "深度*学习* ",
        "大小": "*大小*",
        "한국어": "*한국어*",
        "हिन्दी": "*हिन्द",
        "final": "*ﬁnal*",
    }.items():
        assert marked in paperread("find", typed).out, typed


def test_a_bibliography_ranks_below_the_text_and_the_notes(paperread, server):
    entries = [f"[{n}] A. Smith. Quokka habits and quokka ways. Marsupials, 200{n}." for n in "123"]
    prose = "\n".join(["We have looked at many animals in the course of the years."] * 12)
    numbers = holding(
        paperread,
        server,
        "\n".join([prose, "", "References", "", *entries]),
        f"Its habits are odd.\n{prose}\nWe also saw a quokka.",
        prose,
    )
    (paperread.folder("2301.00002") / "notes.md").write_text("The habits of a quokka\n", "utf-8")
    assert numbers("quokka habits") == numbers("quokka") == [2, 1, 0]
    hits = paperread("find", "quokka", "--json").json
    assert [hit["in_bibliography"] for hit in hits] == [False, False, True]
    assert (hits[2]["where"], hits[2]["page"]) == ("text", 1)
    assert "bibliography, p. 1" in paperread("find", "marsupials", "--paper", "2301.00000").out


def test_it_says_what_was_past_the_limit(paperread, server, monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_PAGES", 2)
    server.add(A, pdf=tiny_pdf("A wombat.", "More.", "A quokka.", "End."))
    server.add(B, year=1999, pdf=tiny_pdf("A wombat.", "More."))
    paperread("fetch", A, B)
    for words in (["quokka"], ["wombat"], ["quokka", "--paper", A]):
        assert "from p. 3 of 4 on" in " ".join(paperread("find", *words).err.split())
    for words in (["--paper", B], ["--year", "1999"]):
        assert not paperread("find", "wombat", *words).err
