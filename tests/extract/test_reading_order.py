"""Pages that browsers, word processors and publishers draw otherwise than TeX does."""

import pytest

from paperread.actions.study.understanding.paper_markdown import to_markdown
from paperread.extract.outline import extract_whole
from paperread.extract.transcript import read_transcript
from tests.extract.handmade import LINE, paragraph, text_at, write_pdf
from tests.extract.scenes import BOLD, MATHS, WORDS, Scene, Text, lines, prose, rule

SUMMARY = "Buckets that leak are easy to find and hard to carry for any distance at all, as we say"


def passages(pdf):
    return [(p.kind, p.text) for p in extract_whole(pdf, None, None).content.passages]


def markdown(pdf):
    outline, content = extract_whole(pdf, None, None)
    return to_markdown(content.passages, outline, content)


def formula(letter, x, y):
    return [Text(letter, x, y, font=MATHS), Text("= 1", x + 8, y), Text("β", x + 24, y, font=MATHS)]


def summary(x=72, y=700, size=10):
    return "".join(text_at(SUMMARY, x, y - 12 * n, size) for n in range(2))


def test_displays_that_are_drawn_last_stand_between_their_paragraphs(tmp_path):
    text = "".join(paragraph(3, y) for y in (700, 600, 500))
    displays = "".join(
        text_at(f"{letter} = 2", 190, y) + text_at(f"\\({number}\\)", 351, y)
        for number, (letter, y) in enumerate([("a", 640), ("b", 540)], start=1)
    )
    pdf = write_pdf(tmp_path, text_at("1 Introduction", y=730, size=14) + text + displays)
    kinds = [kind for kind, _ in passages(pdf)]
    assert kinds == ["heading", "paragraph", "equation", "paragraph", "equation", "paragraph"]
    words = "".join(word.text for word in read_transcript(pdf).words)
    assert [part.count(LINE) for part in words.split("=")] == [3, 3, 3]


def two_columns(*late):
    tops = (100, 300)
    return Scene([t for x in (40, 320) for y in tops for t in prose(y, 9, x, x + 250)] + [*late])


def test_two_displays_that_are_level_go_each_into_its_column():
    scene = two_columns(*formula("α", 150, 250), *formula("γ", 430, 250))
    assert [line.kind for line in scene.pages[0].lines].index("display") == 9
    assert [(display.after, display.clip.box[0] < 306) for display in scene.draft.displays] == [
        (0, True),
        (1, False),
    ]


def test_a_late_display_at_the_foot_of_the_left_column_precedes_the_right_one():
    columns = [*prose(100, 9, 40, 290), *prose(100, 30, 320, 570)]
    scene = Scene([*columns, *formula("α", 150, 250)])
    assert [line.kind for line in scene.pages[0].lines].index("display") == 9


def test_a_formula_that_is_drawn_last_fills_the_hole_in_its_line():
    host = [Text(WORDS, 72, 100, x1=200), Text("and", 211, 100)]
    late = [Text("α", 203, 100, font=MATHS), Text("β", 229, 100, font=MATHS)]
    first, *others = lines(*host, *prose(112, 5), *late)
    assert first.text == f"{WORDS} α and β"
    assert len(others) == 5


def test_an_overfull_line_does_not_take_the_maths_of_the_next_column():
    overfull = Text(WORDS, 72, 100, x1=316)
    found = lines(overfull, *prose(112, 5, x1=300), Text("α", 320, 100, font=MATHS))
    assert found[0].text == WORDS


def test_blocks_that_stand_side_by_side_keep_their_order():
    authors = [
        Text(f"{name} writes some plain words {row}", x, 100 + 12 * row)
        for name, x in (("Ada", 72), ("Bob", 300))
        for row in range(3)
    ]
    found = Scene([*authors, *prose(300, 20)]).pages[0].lines
    assert [line.text for line in found[:6]] == [text.text for text in authors]


def test_the_late_rest_of_a_float_does_not_part_the_text():
    page = [*prose(100, 9), *prose(300, 9), Text("Source: the garden", 200, 250)]
    assert Scene(prose(100, 9), page).pages[1].lines[-1].text == "Source: the garden"


def test_a_title_and_an_abstract_that_are_drawn_last(tmp_path):
    body = paragraph(8, 600) + text_at("1 Buckets", y=480, size=14) + paragraph(8, 460)
    pdf = write_pdf(tmp_path, body + text_at("Leaks", y=740, size=20) + summary(size=8))
    kinds = [kind for kind, _ in passages(pdf)]
    assert kinds == ["front", "abstract", "paragraph", "heading", "paragraph"]
    assert passages(pdf)[1][1] == f"{SUMMARY} {SUMMARY}"
    assert "Abstract" not in markdown(pdf)


@pytest.mark.parametrize(
    ("label", "heading"),
    [("Abstract", "Abstract"), ("A B S T R A C T", "Abstract"), ("Summary", "Summary")],
)
def test_the_abstract_has_the_heading_that_the_page_prints(tmp_path, label, heading):
    section = text_at("1 Buckets", y=620, size=14) + paragraph(8, 600)
    pdf = write_pdf(tmp_path, text_at(label, y=725, size=12) + summary() + section)
    assert f"## {heading}\n\n{SUMMARY}" in markdown(pdf)


def opening(*first):
    return Scene([*first, *prose(200, 9), *prose(330, 9)]).draft.paragraphs[0].kind


def test_an_abstract_without_a_label_is_set_off_from_the_text():
    ending = Text("End.", 72, 148)
    assert opening(*prose(100, 4), ending) == "body"
    assert opening(*prose(100, 4, size=9), ending) == "abstract"
    assert opening(*prose(100, 4, x=100, x1=444), ending._replace(x=100)) == "abstract"
    assert opening(*(text._replace(font=BOLD) for text in prose(100, 4)), ending) == "abstract"


def test_a_small_abstract_under_a_rule_is_no_footnote():
    first = [rule(72, 305, 472), Text("Abstract", 72, 318, 9), *prose(336, 9, size=9, leading=11)]
    kinds = [paragraph.kind for paragraph in Scene(first, prose(100, 40)).draft.paragraphs]
    assert "abstract" in kinds
    assert "footnote" not in kinds


def test_the_lines_beside_a_dropped_capital_stay_apart():
    beside = [Text("ver the years", 100, 100), Text("water has", 100, 112)]
    found = lines(Text("O", 72, 124, 40, x1=99), *beside, Text("leaked out", 100, 124))
    assert [line.text for line in found] == ["Over the years", "water has", "leaked out"]


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ("(we)-125(will)", "we will"),
        ("(leaks.)-125(The)", "leaks. The"),
        ("(wa)-50(ter)", "water"),
    ],
)
def test_the_spaces_of_a_tight_line(tmp_path, drawn, read):
    tight = f"BT /F1 10 Tf -1.1 Tw 72 700 Td [(Some plain words about ){drawn}] TJ 0 Tw ET\n"
    pdf = write_pdf(tmp_path, tight + paragraph(y=688))
    assert f"about {read} The quick" in passages(pdf)[0][1]
    word = read.split()[-1]
    placed = next(w for w in read_transcript(pdf).words if w.text.strip() == word)
    assert 150 < placed.areas[0].x0 < placed.areas[0].x1 < 230


def test_a_wide_gap_that_is_drawn_as_letter_spacing_is_a_space(tmp_path):
    spaced = "BT /F1 10 Tf 72 700 Td 10 Tc (3T) Tj 0 Tc 21.7 0 Td (anks of water leak.) Tj ET\n"
    pdf = write_pdf(tmp_path, spaced + paragraph(y=688))
    assert "3 Tanks of water" in " ".join(text for _, text in passages(pdf))
