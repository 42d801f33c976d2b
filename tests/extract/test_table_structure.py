"""Tables in parts, in groups, over several pages and on their side, typeset with real TeX."""

import pytest

from paperread.actions.study.understanding.paper_markdown import to_markdown
from paperread.extract.outline import extract_whole
from tests.extract.typeset import source, typeset

PACKAGES = "booktabs,graphicx,longtable,pdflscape,rotating,subcaption"
CAPTION = r"\caption{Drops counted at each tap.}"
HEAD = r"\toprule Tap & Drops & Minutes \\ \midrule "


@pytest.fixture
def read(tex, tmp_path):
    def run(body, options=""):
        head = rf"\documentclass[{options}]{{article}}\usepackage{{{PACKAGES}}}"
        text = rf"\section{{Introduction}}{'FILLER ' * 4}\par {body}\section{{End}}{'FILLER ' * 20}"
        return extract_whole(typeset(tmp_path, source(head, "", text))[0], None, None)

    return run


def cells(count, first=0):
    return [(f"Tap {n}", str(100 + 3 * n), f"{n / 10:.1f}") for n in range(first, first + count)]


def rows(count, first=0):
    return "".join(" & ".join(row) + "\\\\\n" for row in cells(count, first))


def tabular(count, first=0):
    return rf"\begin{{tabular}}{{lrr}}{HEAD}{rows(count, first)}\bottomrule\end{{tabular}}"


def long(heads):
    return rf"\begin{{longtable}}{{lrr}}{CAPTION}\\{HEAD}{heads} {rows(100)}\end{{longtable}}"


AGAIN = rf"\endfirsthead {HEAD}\endhead"
WHOLE = {
    "with no head on later pages": (long(""), 100),
    "with its head again": (long(AGAIN), 100),
    "with its caption again": (long(r"\endhead\bottomrule\endfoot"), 100),
    "with a notice below": (
        long(AGAIN + r"\multicolumn{3}{r}{Continued on next page}\\\endfoot\endlastfoot"),
        100,
    ),
    "with a notice above": (
        long(rf"\endfirsthead\multicolumn{{3}}{{c}}{{Table 1 -- continued}}\\{HEAD}\endhead"),
        100,
    ),
    "as two floats": (
        rf"\begin{{table}}[p]\centering{CAPTION}{tabular(40)}\end{{table}}"
        r"\begin{table}[p]\ContinuedFloat\centering\caption{Drops (continued).}"
        rf"{tabular(40, 40)}\end{{table}}",
        80,
    ),
    "over turned pages": (rf"\begin{{landscape}}{long(AGAIN)}\end{{landscape}}", 100),
    "on a turned page": (
        rf"\begin{{sidewaystable}}\centering{CAPTION}{tabular(8)}\end{{sidewaystable}}",
        8,
    ),
    "turned under its caption": (
        rf"\begin{{table}}[h]\centering{CAPTION}\rotatebox{{90}}{{{tabular(8)}}}\end{{table}}",
        8,
    ),
    "turned under its caption, alone on a page": (
        rf"\begin{{table}}[p]\centering{CAPTION}\rotatebox{{90}}{{{tabular(24)}}}\end{{table}}",
        24,
    ),
    "turned with its caption, among text": (
        r"\begin{table}[h]\centering\rotatebox{90}{\begin{minipage}{7cm}\centering"
        rf"{CAPTION}{tabular(8)}\end{{minipage}}}}\end{{table}}",
        8,
    ),
    "beside its caption": (
        rf"\begin{{table}}[t]\begin{{minipage}}{{.6\linewidth}}{tabular(20)}\end{{minipage}}"
        rf"\begin{{minipage}}{{.35\linewidth}}{CAPTION}\end{{minipage}}\end{{table}}",
        20,
    ),
}


@pytest.mark.parametrize("name", WHOLE)
def test_a_table_is_read_whole(read, name):
    body, count = WHOLE[name]
    outline, content = read(body)
    (table,) = outline.tables
    assert table.rows == (("Tap", "Drops", "Minutes"), *cells(count))
    others = " ".join(passage.text for passage in content.passages if passage.kind != "table")
    assert "Minutes" not in others and "ontinued" not in others


def test_a_turned_cell_is_placed_where_it_stands_on_the_upright_page(read):
    _, content = read(WHOLE["turned under its caption"][0])
    area = {cell.text: cell.area for cell in content.cells[0]}
    assert area["Tap 1"].x1 < area["Tap 3"].x0
    assert area["Minutes"].bottom < area["Drops"].top


def test_a_display_after_a_table_that_ends_a_page_is_no_part_of_it(read):
    outline, _ = read(
        rf"\begin{{table}}[b]\centering{CAPTION}{tabular(3)}\end{{table}}\clearpage"
        r"\[ a = \frac{b + c}{d} \qquad\qquad e = f + g \]"
    )
    assert len(outline.tables[0].rows) == 4
    assert len(outline.equations) == 1


def part(title, first, is_title_above, labels=True):
    body = tabular(3, first)
    if not labels:
        lines = "".join(f"{drops} & {minutes}\\\\" for _, drops, minutes in cells(3, first))
        body = rf"\begin{{tabular}}{{rr}}\toprule Drops & Minutes\\\midrule {lines}\bottomrule"
        body += r"\end{tabular}"
    caption = rf"\caption{{{title}}}"
    inside = caption + body if is_title_above else body + caption
    return rf"\begin{{subtable}}{{.48\linewidth}}\centering {inside}\end{{subtable}}"


@pytest.mark.parametrize("is_title_above", [True, False])
@pytest.mark.parametrize("between", [r"\par", r"\hfill"])
def test_each_part_has_its_own_title(read, is_title_above, between):
    parts = part("Cold water", 0, is_title_above), part("Hot water", 3, is_title_above)
    outline, content = read(
        rf"\begin{{table}}[t]\centering{between.join(parts)}{CAPTION}\end{{table}}"
    )
    (table,) = outline.tables
    assert [(own.title, [table.rows[n] for n in own.body]) for own in table.parts] == [
        ("(a) Cold water", cells(3)),
        ("(b) Hot water", cells(3, 3)),
    ]
    shown = to_markdown(content.passages, outline, content)
    assert "(b) Hot water\n\n| Tap | Drops | Minutes |\n| --- | --- | --- |\n| Tap 3 |" in shown


def test_parts_that_stand_far_apart_are_one_table(read):
    parts = part("Cold water", 0, True) + r"\par\vspace{40pt}" + part("Hot water", 3, True)
    (table,) = read(rf"\begin{{table}}[t]\centering{parts}{CAPTION}\end{{table}}").outline.tables
    assert [own.title for own in table.parts] == ["(a) Cold water", "(b) Hot water"]


def test_a_footnote_above_a_table_is_no_head_of_it(read):
    table = rf"\begin{{table}}[b]\centering{tabular(3)}{CAPTION}\end{{table}}"
    outline, _ = read(r"Taps drip.\footnote{All but the tap in the hall.}" + table)
    assert outline.tables[0].rows == (("Tap", "Drops", "Minutes"), *cells(3))


def test_a_part_without_labels_shares_those_to_its_left(read):
    parts = part("Cold water", 0, False) + part("Hot water", 3, False, labels=False)
    (table,) = read(rf"\begin{{table}}[t]\centering{parts}{CAPTION}\end{{table}}").outline.tables
    assert table.flat(table.parts[1])[1] == ["Tap 0", "109", "0.3"]


def labels_of(read, *lines):
    body = r"\toprule Pail & Size & Minutes\\\midrule " + r"\\".join(lines) + r"\\\bottomrule"
    table = rf"\begin{{table}}[t]\centering{CAPTION}\begin{{tabular}}{{llr}}{body}\end{{tabular}}"
    return [row[0] for row in read(table + r"\end{table}").outline.tables[0].rows[1:]]


def test_a_label_on_its_first_row_is_not_taken_for_centred(read):
    lines = "Tin & S & 1.0", "& M & 2.0", "Oak & L & 3.0", "& XL & 4.0"
    assert labels_of(read, *lines) == ["Tin", "Tin", "Oak", "Oak"]


@pytest.mark.parametrize(("row", "lift"), [(1, "-1"), (3, "1")])
def test_a_centred_label_begins_or_ends_with_the_row_that_it_is_drawn_in(read, row, lift):
    lines = ["Tin & S & 1.0", "& M & 2.0", "& L & 3.0", "& XL & 4.0"]
    lines[row] = rf"\smash{{\raisebox{{{lift}\normalbaselineskip}}{{Oak}}}} {lines[row]}"
    assert labels_of(read, *lines) == ["Tin", "Oak", "Oak", "Oak"]


def test_turned_heads_of_different_lengths_are_one_row(read):
    heads = ("Jug", "Watering can", "Tub", "Galvanised bucket")
    turned = " & ".join(rf"\rotatebox{{90}}{{{head}}}" for head in heads)
    body = rf"\toprule & {turned}\\\midrule A & 1.0 & 2.0 & 3.0 & 4.0\\B & 5.0 & 6.0 & 7.0 & 8.0\\"
    table = rf"\begin{{table}}[t]\centering{CAPTION}\begin{{tabular}}{{lcccc}}{body}\bottomrule"
    assert read(table + r"\end{tabular}\end{table}").outline.tables[0].rows[0] == ("", *heads)


def test_a_head_that_touches_the_caption_is_no_part_of_it(read):
    body = r"\hline Pail & Hall & Attic\\\hline Tin & 8.1 & 9.5\\Oak & 7.9 & 9.4\\\hline"
    table = (
        rf"\begin{{table}}[t]\centering\caption{{Water on floors.}}\begin{{tabular}}{{lrr}}{body}"
    )
    (table,) = read(table + r"\end{tabular}\end{table}").outline.tables
    assert (table.caption, table.rows[0]) == ("Water on floors.", ("Pail", "Hall", "Attic"))


def test_heads_that_nearly_touch_are_parted(read):
    body = r"\toprule Pail & top-1 & top-5\\\midrule Tin & 8.1 & 9.5\\Oak & 7.9 & 9.4\\\bottomrule"
    table = rf"\begin{{table}}[t]\centering{CAPTION}\begin{{tabular}}{{lc@{{ }}c}}{body}"
    (table,) = read(table + r"\end{tabular}\end{table}").outline.tables
    assert table.rows[0] == ("Pail", "top-1", "top-5")


def test_a_head_that_is_flush_with_the_first_of_its_columns_spans_them(read):
    heads = r"Pail & Drops & \multicolumn{2}{l}{Improvement over} \\ & & tin & oak \\"
    body = rf"\toprule {heads}\midrule Jug & 8.1 & 9.5 & 1.5\\Tub & 7.9 & 9.4 & 2.5\\\bottomrule"
    table = rf"\begin{{table}}[t]\centering{CAPTION}\begin{{tabular}}{{llll}}{body}"
    (table,) = read(table + r"\end{tabular}\end{table}").outline.tables
    assert [row[2:] for row in table.rows[:2]] == [("Improvement over",) * 2, ("tin", "oak")]


def test_a_short_label_goes_on_after_a_joining_word_and_in_a_citation(read):
    labels = ("Pail +", "Lid"), ("Jug with", "Spout"), ("Tub", "(Example, 2001)")
    body = "".join(rf"{one} & 9.5\\{other} &\\" for one, other in labels)
    table = rf"\begin{{table}}[t]\centering{CAPTION}\begin{{tabular}}{{lr}}\toprule "
    table += rf"Vessel that holds the water & Drops\\\midrule {body}\bottomrule\end{{tabular}}"
    (table,) = read(table + r"\end{table}").outline.tables
    assert [row[0] for row in table.rows[1:]] == [" ".join(lines) for lines in labels]


@pytest.mark.parametrize("indent", ["", r"\quad"])
def test_the_smaller_second_line_of_a_cell_is_no_subscript(read, indent):
    note = rf"\\[-5pt]{indent}\scriptsize from the garden"
    cell = rf"\begin{{tabular}}{{@{{}}l@{{}}}}Tin{note}\end{{tabular}}"
    body = rf"{HEAD}{cell} & 7 & 0.5\\ Oak$_{{\mathrm{{old}}}}$ & 8 & 0.6\\{rows(2)}\bottomrule"
    found = read(
        rf"\begin{{table}}{CAPTION}\begin{{tabular}}{{lrr}}{body}\end{{tabular}}\end{{table}}"
    )
    assert found.outline.tables[0].rows[1:3] == (
        ("Tin from the garden", "7", "0.5"),
        ("Oak_old", "8", "0.6"),
    )
