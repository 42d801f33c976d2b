"""The way into a figure or a table: in `explain`, `outline`, the notes and a step."""

from contextlib import closing

import pytest

from paperread.actions.study.understanding.guides.tables import TableReading
from paperread.model.metrics import is_lower_better_on_axis
from paperread.model.outline import Table, TablePart
from tests.extract.drawn import BLUE, RED, legend, plot, tower, write_figure

FINDING = "Figure 1 shows that the error of Cloth falls faster than that of Ours."
DEFINITION = "A funnel is a cone that leads the water into one narrow stream."


def add(paperread, folder, *drawing, **options):
    return paperread("add", write_figure(folder, *drawing, **options), "--json").json[0]["id"]


@pytest.fixture
def plotted(paperread, tmp_path):
    drawing = plot(up=("10^0", "10^1", "10^2")) + legend(("Ours", RED), ("Cloth", BLUE))
    return add(paperread, tmp_path, drawing, text=[FINDING])


def test_a_plot_is_the_same_in_explain_the_notes_and_its_step(paperread, library, plotted):
    said = [
        "Across: “Minutes” (linear).",
        "Up: “Error” (log scale: equal steps multiply; lower is better).",
        "The legend has “Ours” (red) and “Cloth” (blue).",
        "By name, the authors' own: “Ours”.",
        FINDING,
        "Find “Cloth” (blue) and “Ours” (red) early in “Minutes”: which is lower",
    ]
    explained = paperread("explain", "Fig. 1").out
    notes = library.plan().notes.read_text("utf-8")
    with closing(library.session()) as session:
        session.go_to("read.figure-1")
        step = " ".join([session.step.text.text, session.step.questions[0].text])
    for shown in (explained, notes, step):
        assert [shown.count(words) for words in said] == [1] * len(said)


def test_outline_gives_a_figures_kind_labels_and_findings(paperread, plotted):
    (figure,) = paperread("outline", "--json").json["figures"]
    assert (figure["kind"], figure["panels"]) == ("plot", [])
    assert sorted(figure["labels"]) == ["Cloth", "Error", "Minutes", "Ours"]
    assert [(quote["text"], quote["page"]) for quote in figure["findings"]] == [(FINDING, 1)]


def test_a_diagram_says_where_to_start_and_what_defines_a_box(paperread, tmp_path):
    add(paperread, tmp_path, tower("Funnel", "Sieve", "Spout"), text=[DEFINITION])
    out = paperread("explain", "Figure 1").out
    assert "Most of its arrows point up, so start at “Input”." in out
    assert f"Funnel: “{DEFINITION}” (from this paper, p. 1)" in out and "Sieve:" not in out


def test_a_panel_is_asked_for_by_its_letter(paperread, tmp_path):
    add(paperread, tmp_path, plot(), caption="Two lids. \\(a\\) One of tin. \\(b\\) One of oak.")
    out = paperread("explain", "Fig 1b").out
    assert "Two lids." in out and "(b) One of oak." in out and "One of tin" not in out


def test_an_acronym_that_only_a_figure_has_is_explained(paperread, tmp_path):
    add(paperread, tmp_path, plot(titles=("Field of lids", "RMSE")))
    terms = paperread("explain", "Figure 1", "--json").json["part"]["guide"]["terms"]
    assert [(term["term"], term["origin"]) for term in terms] == [("RMSE", "glossary")]


def test_nothing_is_said_of_the_inside_of_a_bitmap(paperread, tmp_path):
    bitmap = "q 200 0 0 150 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 20 80> EI Q"
    add(paperread, tmp_path, bitmap, caption="Error as a function of time.")
    guide = paperread("explain", "Figure 1", "--json").json["part"]["guide"]
    assert guide["remarks"][0].startswith("It seems to be a plot. Most of it is a bitmap")
    assert (guide["boxes"], len(guide["remarks"])) == ([], 1)


@pytest.mark.parametrize(
    ("title", "caption", "expected"),
    [
        ("Test error (%)", "", True),
        ("Accuracy", "", False),
        ("Time per tree (s)", "", True),
        ("Average return", "", False),
        ("Negative perplexity", "", None),
        ("Error reduction", "", None),
        ("Wetness", "The error of each lid.", None),
        ("Wetness", "Lower is better.", True),
    ],
)
def test_which_way_is_better_on_an_axis(title, caption, expected):
    assert is_lower_better_on_axis(title, caption) is expected


def reading(*rows, heads=("Method", "Accuracy", "Error"), bold=(), caption="Results."):
    body = tuple(range(1, len(rows) + 1))
    part = TablePart("", (heads,), body, ("",) * len(rows), len(heads))
    table = Table("1", caption, 1, rows=(heads, *rows), header_rows=1, parts=(part,))
    return TableReading(table, ["LidNet"], bold)


def test_a_table_says_where_the_authors_lead_and_where_they_lose():
    read = reading(
        ("Human", "99.0", "0.10"),
        ("Cloth [3]", "80.10", "0.30"),
        ("Cork", "70.5", "0.40"),
        ("LidNet-S", "78.0", "0.50"),
        ("LidNet-L", "81.25", "0.35"),
    )
    assert list(read.remarks()) == [
        "For “Accuracy”, higher is better.",
        "For “Error”, lower is better.",
        "By name, the authors' own: “LidNet-S” and “LidNet-L”.",
        "Their best against the best other row: ahead in “Accuracy” by 1.15 (81.25 to 80.10 for "
        "“Cloth [3]”); behind in “Error” by 0.05 (0.35 to 0.30 for “Cloth [3]”).",
    ]
    assert read.question().startswith("Find “LidNet-L” and “Cloth [3]” in “Error”")


def test_no_gap_is_given_where_nothing_tells_which_way_is_better():
    rows, heads = [("Cloth", "3.5"), ("Cork", "2.5"), ("Ours", "1.5")], ("Method", "Garden")
    assert list(reading(*rows, heads=heads).remarks()) == ["By name, the authors' own: “Ours”."]
    assert (
        "ahead in “Garden” by 1.0" in list(reading(*rows, heads=heads, bold={(3, 1)}).remarks())[-1]
    )


def test_the_average_leads_and_a_column_that_is_not_compared_is_named():
    heads = ("Method", "Accuracy A", "Mean accuracy", "Wetness")
    rows = [("Cloth", "70.5", "60.5", "1.5"), ("Ours", "71.5", "62.5", "2.5")]
    *_, gaps, left_out = reading(*rows, heads=heads).remarks()
    assert "ahead in “Mean accuracy” by 2.0" in gaps and left_out == "Not compared here: “Wetness”."


def test_a_naive_form_of_the_method_is_not_the_authors():
    rows = [("Naive LidNet", "70.5", "60.5"), ("Cloth", "60.5", "50.5"), ("LidNet", "71.5", "62.5")]
    bold = {(3, 1), (3, 2)}
    assert list(reading(*rows, heads=("Method", "Dry", "Wet"), bold=bold).remarks())[:2] == [
        "For its scores, higher is better.",
        "By name, the authors' own: “LidNet”.",
    ]


@pytest.mark.parametrize(("winner", "is_compared"), [("BigLid", False), ("BigLid [2, 7]", True)])
def test_the_authors_lose_everywhere_only_to_a_row_that_is_surely_not_theirs(winner, is_compared):
    said = " ".join(reading(("LidNet", "70.5", "0.5"), (winner, "80.5", "0.4")).remarks())
    assert (f"for “{winner}”" in said, "authors" in said) == (is_compared, is_compared)


@pytest.mark.parametrize(
    ("caption", "bold"), [("Wins, with the standard error.", ()), ("Error rates.", {(3, 1)})]
)
def test_the_worst_row_is_not_taken_for_the_best(caption, bold):
    rows = [("Cloth [1]", "16.5"), ("Cork [2]", "43.5"), ("Ours", "52.5")]
    read = reading(*rows, heads=("Method", "Garden"), bold=bold, caption=caption)
    assert list(read.remarks()) == ["By name, the authors' own: “Ours”."]


def test_a_cost_is_not_compared_by_the_captions_metric():
    rows = [("Cloth [1]", "171.4"), ("Ours", "8.4")]
    read = reading(*rows, heads=("Method", "Latency @ size=3"), caption="At equal accuracy.")
    assert list(read.remarks()) == ["By name, the authors' own: “Ours”."]
