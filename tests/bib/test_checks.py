import random

import pytest

from paperread.bib.checks.findings import Subject
from paperread.bib.checks.suite import mend, run
from paperread.bib.reading import parse_bib
from paperread.disk.text import decode
from tests.bib.typesetting import STYLES, typeset


def subject(text):
    return Subject(parse_bib(decode(text if isinstance(text, bytes) else text.encode())))


def checks(text):
    return [found.check for found in run(subject(text), None, ())]


def mended(text):
    old = subject(text)
    result = mend(old, run(old, None, ()), None, ())
    assert "".join(piece for piece, _ in result.pieces) == old.text
    assert not any(found.edits for found in result.remaining)
    return result.subject.text


def article(key="k", **fields):
    fields = {"title": "Widgets", "author": "Ada Example", "journal": "J", "year": 2020} | fields
    listed = ",\n".join(f"  {name} = {{{value}}}" for name, value in fields.items() if value)
    return f"@article{{{key},\n{listed}\n}}\n\n"


MENDS = [
    ("title", "BERT on Markov chains", "{BERT} on {Markov} chains"),
    ("title", "Deep Q-learning in 3D", "Deep {Q}-learning in {3D}"),
    ("title", r"The $L_2$ norm in \LaTeX", r"The {$L_2$} norm in {{\LaTeX}}"),
    ("title", "Costs & 5% of #tags in a_b", r"Costs \& 5\% of \#tags in a\_b"),
    ("title", "A $5 widget", r"A \$5 widget"),
    ("title", "The α\u2009ray ≤ 1\u200b", r"The {$\alpha$} ray {$\leq$} 1"),
    ("title", "Pearson&#x27;s cafe\u0301", r"Pearson's caf{\'e}"),
    ("journal", "This &amp; That", r"This \& That"),
    ("author", "Éric Müller", r"{\'E}ric Müller"),
    ("author", "Ada Ørsted and Jan Müller", r"Ada {\O}rsted and Jan Müller"),
    ("author", "Ada Bré", r"Ada Br{\'e}"),
    ("author", r"Ada Garc{\'\i}a", r"Ada Garc{\'{i}}a"),
]


@pytest.mark.parametrize(("name", "before", "after"), MENDS)
def test_a_field_is_mended_and_nothing_else(name, before, after):
    assert mended(article(**{name: before})) == article(**{name: after})


@pytest.mark.parametrize("style", STYLES)
def test_tex_agrees_with_the_mends(tex, style):
    text = "".join(article(f"k{n}", **{name: value}) for n, (name, value, _) in enumerate(MENDS))
    assert typeset(text, style)[1] != []
    printed, errors = typeset(mended(text), style)
    assert errors == []
    assert "BERT on Markov chains" in printed


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "A Study of Widgets: A Survey of A Few"},
        {"title": "{BERT on Markov Chains}"},
        {"title": "AN OLD TITLE ALL IN CAPITALS"},
        {"title": r"Q-learning with $x_1^2$, \& 5\% of Schr\"odinger's {\'E}cole"},
        {"title": "Café – “quoted” at 5 °"},
        {"note": r"\url{https://example.org/a_b%20c#d}"},
        {"abstract": "50% & α_深", "file": "a_b.pdf", "publisher": "This & That"},
        {"url": "https://example.org/a_b?c&d", "doi": "10.5555/a_b"},
        {"journal": "", "journaltitle": "J", "year": "", "date": "2020-01"},
        {"journal": "", "eprint": "2101.00001"},
        {"journal": "", "crossref": "other"},
    ],
)
def test_what_is_right_is_not_reported(fields):
    assert checks(article(**fields)) == []


@pytest.mark.parametrize(
    ("text", "check"),
    [
        (article(title="The 深 widget"), "characters"),
        (article(title="The $x_1 norm"), "characters"),
        (article(title="On Λόγος"), "characters"),
        (article(title="The \x02rst widget"), "characters"),
        (article(author='Ada M{\\"}uller'), "characters"),
        (article(author="Example, A., Sample, B., Probe, C."), "characters"),
        (article(journal=""), "missing-field"),
        ("@misc{k, title={T},\n% note={N}\n}", "syntax"),
        ("% Ask ada@example.org\n" + article(), "comment"),
        ("% @misc{old,\n% title={T}}\n" + article(), "comment"),
        (article("k") + article("K", title="Other"), "duplicate-key"),
        (article("a") + article("b", title="{W}idgets.", author="Example, A."), "same-paper"),
        (
            article("a", eprint="2101.00001") + article("b", url="arxiv.org/abs/2101.00001"),
            "same-paper",
        ),
        (
            '@string{j = "A & B"}\n@article{k, title={T}, author={A}, journal=j, year=1}',
            "characters",
        ),
    ],
)
def test_what_needs_a_person_is_reported_and_left(text, check):
    assert checks(text) == [check]
    assert mended(text) == text


@pytest.mark.parametrize(
    "other",
    [
        {"author": "Z. Other"},
        {"year": 2024},
        {"volume": 2},
    ],
)
def test_lookalikes_are_different_papers(other):
    assert checks(article("a", volume=1, doi="10.5555/1") + article("b", **other)) == []


def test_a_copy_hands_its_fields_to_the_first():
    assert mended(article() + article(mine="Read!") + article()) == article(mine="Read!")


def test_a_copy_that_disagrees_stays_as_a_comment(tex):
    text = mended(article() + article(journal="Letters"))
    assert text.startswith(article() + "% Repeated: article{k,\n%   title")
    assert "Letters" in text
    assert [typeset(text, style, r"\cite{k}")[1] for style in ("plain", "biblatex")] == [[], []]


def test_another_paper_under_a_used_key_gets_a_free_one():
    rest = article("kb", title="Gizmos")
    assert mended(article() + article(title="Gadgets") + rest) == (
        article() + article("kc", title="Gadgets") + rest
    )


def test_entries_without_keys_get_them_unless_that_would_stop_latex():
    assert mended(article("")) == article("example2020widgets")
    first, stopping = article(""), article("", title="深")
    assert mended(first + stopping + article("", title="Gadgets")) == (
        first + stopping + article("example2020gadgets", title="Gadgets")
    )


def test_one_mend_uncovers_the_next():
    assert mended("@misc{k, note={A & B}\n title={On GPUs}}") == (
        "@misc{k, note={A \\& B},\n title={On {GPUs}}}"
    )


def test_latin_1_is_mended_where_it_is_printed_but_another_script_is_not_guessed():
    text = mended(article(title="Café", abstract="é").encode("latin-1"))
    assert text == article(title="Caf{\\'e}", abstract="\udce9")
    russian = article(title="Теория").encode("cp1251")
    assert mended(russian) == decode(russian).text


def test_damage_never_costs_a_key_and_mending_is_final():
    chance = random.Random(1)
    whole = article("a", title="On GPUs & α") + article("a", note="N") + article("") + article("b")
    for _ in range(400):
        text = whole
        for _ in range(chance.randint(1, 4)):
            at, noise = chance.randrange(len(text)), chance.choice([*'{}",=@%#$\\\n\r', ""])
            text = text[:at] + noise + text[at + chance.randint(0, 2) :]
        once = mended(text)
        assert {e.key for e in subject(text).whole if e.key} <= {e.key for e in subject(once).whole}
        assert mended(once) == once
