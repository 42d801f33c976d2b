"""What is read from the inside of a figure, and where its picture is cut."""

import pytest
from PIL import Image

from paperread.extract.outline import extract
from paperread.model.drawing import Curve, PlotAxis
from tests.extract.drawn import BLUE, GREEN, RED, centred, figure_of, legend, plot, tower, word
from tests.extract.handmade import paragraph, text_at, write_pdf


@pytest.mark.parametrize(
    ("ticks", "scale"),
    [
        (("0", "5", "10", "15"), "linear"),
        (("-2", "-1", "0", "1"), "linear"),
        (("100", "101", "102", "103"), "linear"),
        (("10^0", "10^1", "10^2", "10^3"), "log"),
        (("10^-3", "10^-2"), "log"),
        (("1k", "10k", "100k", "1M"), "log"),
        (("8", "16", "32", "64"), "log"),
        (("1", "2", "5", "50"), "uneven"),
    ],
)
def test_an_axis_has_its_title_and_the_scale_that_its_numbers_keep(tmp_path, ticks, scale):
    figure = figure_of(tmp_path, plot(up=ticks))
    assert figure.kind == "plot"
    assert figure.drawing.axes == (
        PlotAxis("x", "Minutes", "linear"),
        PlotAxis("y", "Error", scale),
    )


def test_a_panels_name_under_the_numbers_is_no_title(tmp_path):
    drawing = figure_of(tmp_path, plot(titles=("(a) Small holes", "Error"))).drawing
    assert drawing.axes[0] == PlotAxis("x", None, "linear")


def test_a_title_with_a_letter_that_is_only_a_shape_is_left_out(tmp_path):
    letter = "146 6 m 150 6 l 150 11 l 148 12 l 146 11 l h f\n"
    assert figure_of(tmp_path, plot() + letter).drawing.axes[0].title is None


@pytest.mark.parametrize("is_right", [False, True])
def test_a_legend_gives_each_curve_its_look(tmp_path, is_right):
    entries = ("Lid", RED), ("Cloth", BLUE, "3 2"), ("Open", GREEN)
    assert figure_of(tmp_path, plot() + legend(*entries, is_right=is_right)).drawing.legend == (
        Curve("Lid", "red"),
        Curve("Cloth", "blue, broken line"),
        Curve("Open", "green"),
    )


def test_a_legend_is_whole_or_absent(tmp_path):
    entries = ("Lid", RED), ("Cloth", BLUE), ("and string", None)
    drawing = figure_of(tmp_path, plot() + legend(*entries)).drawing
    assert drawing.legend == () and "Cloth" in drawing.labels


def test_a_diagram_has_its_boxes_in_the_order_of_its_arrows(tmp_path):
    figure = figure_of(tmp_path, tower("Funnel", "Filter", "Spout"))
    assert (figure.kind, figure.drawing.flow) == ("diagram", "up")
    assert figure.drawing.boxes == ("Funnel", "Filter", "Spout")
    assert figure.drawing.labels == ("Spout", "Filter", "Funnel", "Input")


def test_numbered_parts_of_a_diagram_are_no_axis(tmp_path):
    numbers = "".join(centred(str(n), 30 * n, 150) for n in range(1, 6)) + centred("Days", 90, 140)
    assert figure_of(tmp_path, tower("Funnel", "Filter") + numbers).drawing.axes == ()


def test_what_a_picture_clips_away_is_neither_shown_nor_read(tmp_path):
    sheet = "0.9 g -90 -400 600 300 re f 0 g\n" + word("Draft", 60, -200)
    figure = figure_of(tmp_path, plot() + sheet)
    assert "Draft" not in figure.drawing.labels
    with Image.open(figure.image) as picture:
        assert picture.size == pytest.approx((2 * 220 + 16, 2 * 150 + 16), abs=12)


@pytest.mark.parametrize(
    ("name", "number", "label"),
    [("vit", "2", "Accuracy [%]"), ("alphago", "1", "Rollout policy"), ("afm", "2", "Frappe")],
)
def test_a_hard_papers_crop_holds_the_figure(shared, name, number, label):
    figures = extract(shared / "more-papers" / f"{name}.pdf", None, None).figures
    labels = next(figure for figure in figures if figure.number == number).drawing.labels
    assert label in labels and max(map(len, labels)) < 50


def test_a_real_plot_and_a_real_diagram(shared):
    figures = extract(shared / "papers/1512.03385/paper.pdf", None, None).figures
    block, curves = figures[1].drawing, figures[3].drawing
    assert (block.boxes, block.axes) == (("weight layer",), ())
    assert [axis.title for axis in curves.axes] == ["iter. (1e4)", "error (%)"]
    assert curves.legend[:2] == (Curve("plain-18", "cyan"), Curve("plain-34", "red"))
    assert figures[0].findings[0].text.startswith("The deeper network has higher training error")


def test_a_caption_in_two_columns_is_shared_out_among_its_panels(shared):
    figures = extract(shared / "more-papers/alphago.pdf", None, None).figures
    assert [panel.label for panel in figures[4].panels] == list("abcdef")
    assert figures[4].panels[3].text.startswith("Move probabilities directly from the SL policy")


def test_an_indented_abstract_is_no_part_of_the_figure_under_it(tmp_path):
    words = "The lid keeps the water in the bucket for a long time."
    abstract = "".join(text_at(words, 130, 690 - 12 * at) for at in range(5))
    page = (
        f"72 740 300 4 re f\n{text_at('Abstract', 220, 710)}{abstract}"
        f"q 1 0 0 1 100 450 cm\n{plot()}Q\n{text_at('Figure 1: A bucket.', y=430)}"
        + paragraph(20, y=400)
    )
    outline = extract(write_pdf(tmp_path, page), None, tmp_path / "figures")
    assert outline.abstract.startswith(words)
    assert sorted(outline.figures[0].drawing.labels) == ["Error", "Minutes"]


def test_a_fault_in_the_inline_formulas_is_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr("paperread.extract.latex.inline.InlineFormulas.__init__", None)
    outline = extract(write_pdf(tmp_path, paragraph(20)), None, None)
    assert [warning.startswith("The text") for warning in outline.warnings] == [True]
