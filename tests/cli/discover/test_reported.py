"""What `compare` takes from a table's headings and caption, and what it leaves out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.actions.discover.reported.data_sets import DataSets, data_set_key
from paperread.actions.discover.reported.report import report_of
from paperread.extract.tables.grid import Grid
from paperread.extract.tables.structure import structure_of
from paperread.model.content import Cell
from paperread.model.outline import Table
from paperread.model.wide_tables import column_pieces

SENTENCES = ["We use the Buckets and Big Pails datasets.", "There are two NER datasets."]


def report(caption, *rows, heads=1):
    """A row of "-" is a rule."""
    cells, ruled, texts = [], {heads}, [row for row in rows if row != "-"]
    ruled |= {n - rows[:n].count("-") for n, row in enumerate(rows) if row == "-"}
    for row, line in enumerate(texts):
        cells += [Cell(text, row, n) for n, text in enumerate(line.split("|")) if text]
    read = structure_of([Grid(cells, heads, ruled)])
    shape = {"rows": read.rows, "header_rows": heads, "parts": read.parts, "doubt": read.doubt}
    table = Table("1", caption, 1, **shape)
    return report_of(table, DataSets(SENTENCES, [table]), "We propose GearNet.")


def read(caption, *rows, heads=1):
    numbers = report(caption, *rows, heads=heads).numbers
    return [(n.data_set, n.metric, n.method, n.setting, n.value) for n in numbers]


def test_heads_name_the_data_set_and_the_metric_and_the_rest_is_named_as_left_out():
    table = "Of different models", "|Buckets|Buckets|", "|AUC ↑|F1|FLOPs", "FM|0.79|0.5|3.1"
    assert read(*table, heads=2) == [
        ("Buckets", "AUC", "FM", "", "0.79"),
        ("Buckets", "F1", "FM", "", "0.5"),
    ]
    assert report(*table, heads=2).left_out == "“FLOPs”"


def test_a_setting_under_one_data_set_is_not_given_to_another():
    heads = "|Buckets|Buckets|MNIST|MNIST", "Method|Params|RMSE|Params|RMSE"
    assert read("Error", *heads, "FM|1.4M|0.31|23M|0.43", heads=2) == [
        ("Buckets", "RMSE", "FM, Params: 1.4M", "", "0.31"),
        ("MNIST", "RMSE", "FM, Params: 23M", "", "0.43"),
    ]


def test_a_row_across_the_table_names_the_data_set_below_it():
    assert read("On Buckets and Big Pails", "Model|log loss", "Big Pails|", "FM|.4") == [
        ("Big Pails", "Logloss", "FM", "", ".4")
    ]


def test_a_group_ends_at_the_next_title_or_at_a_rule():
    rows = "Theirs|", "A|1.0", "-", "Published|", "B|2.0", "-", "Mine|3.0"
    assert [(n[2], n[3]) for n in read("On MNIST", "System|F1", *rows)] == [
        ("A", "Theirs"),
        ("B", "Published"),
        ("Mine", ""),
    ]


def test_groups_that_rules_all_divide_go_on_past_them():
    rows = "Small|", "A|1.0", "-", "Mine|2.0", "-", "Large|", "A|3.0", "-", "Mine|4.0"
    assert [n[3] for n in read("On MNIST", "System|F1", *rows)] == ["Small"] * 2 + ["Large"] * 2


def test_a_further_head_replaces_the_first():
    rows = "Net|MNIST|SVHN", "A|1.0|2.0", "-", "Net|COCO|KITTI", "B|3.0|4.0"
    assert [n[0] for n in read("Accuracy", *rows)] == ["MNIST", "SVHN", "COCO", "KITTI"]


def test_a_blank_repeats_the_label_above():
    rows = "A|R50|1.0", "|R99|2.0", "B|S|3.0", "|L|4.0"
    methods = [n[2] for n in read("On MNIST", "Method|net|F1", *rows)]
    assert methods == ["A, net: R50", "A, net: R99", "B, net: S", "B, net: L"]


def test_a_label_in_the_middle_of_its_rows_stands_for_them_all():
    rows = "|A|1.0", "MNIST|B|2.0", "|C|3.0", "|A|4.0", "SVHN|B|5.0", "|C|6.0"
    assert [n[0] for n in read("", "Dataset|Method|F1", *rows)] == ["MNIST"] * 3 + ["SVHN"] * 3


def test_a_blank_among_ticks_repeats_nothing():
    rows = "✓|✓|1.0", "|✓|2.0"
    assert [n[3] for n in read("", "Crop|Flip|F1", *rows)] == ["Crop: ✓, Flip: ✓", "Flip: ✓"]


@pytest.mark.parametrize(
    "value",
    ["29.00 (+3.4)", "88.5 ± 0.1", "87.1_(±.2)", "0.31∗∗", "84.6/83.4", "9.3e-4", "77.1%", "6 [3]"],
)
def test_a_value_stays_as_it_is_printed(value):
    assert read("On MNIST", "Net|F1", f"A|{value}") == [("MNIST", "F1", "A", "", value)]


@pytest.mark.parametrize(
    ("caption", "head", "expected"),
    [
        ("Accuracy on CIFAR-100.", "Dev", ("CIFAR-100", "Accuracy", "Dev")),
        ("Models. We report top-1 accuracy on SVHN.", "Test", ("SVHN", "Top-1 accuracy", "Test")),
        ("Localization error on ImageNet.", "val", ("ImageNet", "Localization error", "val")),
        ("Error rates on ImageNet", "top-5", ("ImageNet", "Top-5 error", "")),
        ("Backbones", "ImageNet top-1 acc.", ("ImageNet", "Top-1 accuracy", "")),
        ("Accuracy", "ImageNet ReaL", ("ImageNet ReaL", "Accuracy", "")),
        ("Models", "MMLU (Pass@1)", ("MMLU", "Pass@1", "")),
        ("Accuracy", "MNLI-m/mm", ("MNLI-m/mm", "Accuracy", "")),
        ("On ImageNet-1%", "Robust accuracy", ("ImageNet-1%", "Robust accuracy", "")),
    ],
)
def test_what_a_head_and_a_caption_say_together(caption, head, expected):
    ((data_set, metric, _, setting, _),) = read(caption, f"Net|{head}", "Ours|71.2")
    assert (data_set, metric, setting) == expected


def test_a_caption_may_give_each_data_set_its_metric():
    caption = "GLUE results. We report F1 for QQP and MRPC, and accuracy for the other tasks."
    table = caption, "System|QQP|MRPC|RTE|Average", "A|1.0|2.0|3.0|2.0"
    assert [n[:2] for n in read(*table)] == [("QQP", "F1"), ("MRPC", "F1"), ("RTE", "Accuracy")]
    assert report(*table).has_more_results


def test_methods_may_run_across():
    assert read("Best results", "Model|A|LR", "Logloss|0.44|0.45") == [
        (None, "Logloss", "A", "", "0.44"),
        (None, "Logloss", "LR", "", "0.45"),
    ]


def test_a_name_among_data_sets_is_one_and_a_row_of_costs_is_no_result():
    table = "Accuracy", "|Mine|Theirs", "MNIST|1.0|2.0", "SVHN|3.0|4.0", "Pets|5.0|6.0"
    costs = "Training days|0.5|0.7"
    assert read(*table, costs)[-1] == ("Pets", "Accuracy", "Theirs", "", "6.0")
    assert report(*table, costs).left_out == "“Training days”"


def test_a_method_may_have_the_name_of_a_metric():
    numbers = read("Accuracy on MNIST", "Net|Dev", "MAE|1.0", "Two layer GRU|2.0", "EM|3.0")
    assert [n[1:3] for n in numbers] == [("Accuracy", m) for m in ("MAE", "Two layer GRU", "EM")]


def test_a_bare_number_keeps_its_head_or_its_corner():
    assert read("On MNIST", "Net|layers|Test error (%)", "Deep|20|8.75") == [
        ("MNIST", "Error", "Deep, layers: 20", "Test", "8.75")
    ]
    assert read("Best logloss", "#Params|5 × 10⁴|1 × 10⁵", "A|0.4|0.3")[0][3] == "#Params: 5 × 10⁴"


@pytest.mark.parametrize(
    "caption",
    [
        "On Buckets and MNIST",
        "On MNIST and Wells",
        "Pre-trained on ImageNet",
        "Trained on Wells and MNIST",
        "ImageNet pre-trained models",
        "Buckets-Base is the best model",
        "NER results",
        "On four Buckets datasets",
        "Scores. See MNIST for more.",
    ],
)
def test_a_data_set_is_never_guessed(caption):
    assert read(caption, "Model|F1", "A|0.5") == [(None, "F1", "A", "", "0.5")]


def test_training_data_is_not_taken_for_the_data_set():
    assert read("On COCO", "pre-train|AP", "ImageNet|1.0", "Places365|2.0")[0][:3] == (
        "COCO",
        "AP",
        "pre-train: ImageNet",
    )


@pytest.mark.parametrize(
    "table",
    [
        ("On MNIST", "Model|Accuracy drop", "A|1.5"),
        ("On MNIST", "Model|Accuracy", "A|+1.5"),
        ("Differences in accuracy on MNIST", "Model|Test", "A|1.5"),
        ("Accuracy deviation on MNIST", "Model|Dev|Test", "A|1.5|0.5"),
        ("Accuracy and F1 on MNIST", "Model|Test", "A|1.5"),
        ("Score and success rate", "Model|Score|SR", "A|1.5|2.5"),
        ("Loss (1 − AUC) of models", "Model|Dev|Test", "A|1.5|2.5"),
        ("Hours needed to reach an accuracy", "Model|Dev|Test", "A|1.5|2.5"),
        ("Accuracy on COCO", "Model|MNIST|SVHN", "A|1.5|2.5"),
        ("On MNIST", "Model|F1|F1", "A|1.5|2.5"),
        ("On MNIST", "Model|F1", "A|1.5", "A|2.5"),
        ("On MNIST", "Model|F1|Rival|AUC", "A|1.5|B|2.5"),
        ("On MNIST", "A|26.9|25.3", "B|1.5|2.5"),
        ("On MNIST", "Model|F1", "A long|1.5", "name|", "B|2.5"),
        ("", "Method|Time [min]|Syntax [%]|Total accuracy [%]", "A|38|63|59", "B|97|63|61"),
        ("Letter-level and word-level accuracy", "Model|Dev|Test", "A|1.5|2.5"),
        ("Accuracy", "Model|char-acc|seq-acc", "A|1.5|2.5"),
        ("Results of the ablation", "Model|AIME", "A|60", "B|50"),
        ("Overlap", "Dataset|Metric|Clean acc/F1|% clean", "MNIST|F1|33.0|0.6", "SVHN|acc|5.1|1.4"),
        ("Accuracy, billions of steps, and speed", "Net|Hall|Attic", "A|1.5|2.5"),
        ("Accuracy", "Dataset|Dev|Test", "Wells|1.5|2.5"),
        ("Accuracy", "|Dev|Test", "MNIST|1.5|2.5", "Wells|1.0|2.0", "Taps|3.0|4.0"),
        ("", "|Net|F1", "|A|1.0", "Tin|B|2.0", "Oak|C|3.0", "|D|4.0", "|E|5.0", "|F|6.0", "|G|7.0"),
    ],
)
def test_a_table_with_an_unsure_label_is_shown_and_not_merged(table):
    own = report(*table)
    assert (own.numbers, own.has_more_results) == ([], True)
    assert own.left_out.startswith("all of it, since ")


@pytest.mark.parametrize(
    ("rows", "method", "setting"),
    [
        (("Model|Seen|Unseen", "Tin|1.5|2.5", "Oak|3.5|4.5"), "Tin", "Seen"),
        (("|Seen|Unseen", "Tin [3]|1.5|2.5", "Oak|3.5|4.5"), "Tin [3]", "Seen"),
        (("|Tin|Ours", "Hall|1.5|2.5", "Attic|3.5|4.5"), "Tin", "Hall"),
        (("|Tin|GearNet", "1458|1.5|2.5", "2259|3.5|4.5"), "Tin", "1458"),
        (("|Tin|Oak", "Hall|1.5|2.5", "Attic|3.5|4.5"), "", "Hall, Tin"),
        (("Rank|Dev|Test", "1|1.5|2.5", "2|3.5|4.5"), "", "Rank: 1, Dev"),
        (("Setting|Dev|Test", "Half full|1.5|2.5", "Full|3.5|4.5"), "", "Half full, Dev"),
    ],
)
def test_a_heading_is_called_the_method_only_where_something_shows_it(rows, method, setting):
    assert read("Accuracy on MNIST", *rows)[0][2:4] == (method, setting)


def test_the_corner_heads_its_column_or_its_row_and_never_both():
    assert read("F1", "Layers|r = 1|r = 2", "1|0.4|0.2", "2|0.6|0.5")[0][3] == "Layers: 1, r = 1"
    assert read("", "warm-up|None|Full", "AUC|0.4|0.2")[0][2] == "warm-up: None"


def test_a_column_of_gains_is_named_as_left_out():
    own = report("", "Method|AUC|AUC gain", "A|0.5|-", "B|0.6|0.1")
    assert (len(own.numbers), own.left_out, own.has_more_results) == (2, "“AUC gain”", False)


def test_signed_changes_are_named_as_left_out_and_label_nothing():
    heads = "Model|MNIST|Avg. Changes|Avg. Changes", "Model|AUC|AUC|Logloss"
    own = report("", *heads, "A|0.80|+0.02|-0.01", "B|0.81|+0.01|-0.03", heads=2)
    assert own.left_out == "“Avg. Changes AUC”, “Avg. Changes Logloss”"


@pytest.mark.parametrize("label", ["%Improv.", "% gain over A", "Rel. improvement", "Imp."])
def test_a_row_of_gains_is_named_as_left_out(label):
    own = report("", "Method|AUC", "A|0.5", "B|0.6", f"{label}|20.0")
    assert ([n.value for n in own.numbers], own.left_out) == (["0.5", "0.6"], f"“{label}”")


def test_a_few_values_in_per_cent_among_fractions_are_not_merged():
    own = report("", "Method|AUC", "A|0.5", "B|0.6", "B vs. A|20.0%")
    assert ([n.value for n in own.numbers], own.has_more_results) == (["0.5", "0.6"], True)


def test_a_part_of_a_method_keeps_the_head_that_says_so():
    assert read("", "Aggregator|AUC", "GCN|0.5", "Sum|0.6")[0][2] == "Aggregator: GCN"
    rows = "|% labelled|10%|20%", "F1|GCN [1]|0.5|0.6", "F1|MLP|0.3|0.4"
    assert read("", *rows)[0][2:4] == ("GCN [1]", "10%")


def test_a_label_with_its_own_unit_leaves_the_corner_to_the_heads():
    rows = "Dimension|512|512", "Memories|0|1", "12 layers|17.7|15.6"
    assert read("Perplexity", *rows, heads=2)[1][3] == "12 layers, Dimension: 512, Memories: 1"


def test_as_many_heads_as_the_caption_counts_are_all_data_sets():
    rows = "|Dataset|Dataset|Dataset", "Model|Toys|MNIST|Games", "(4) Remove Dropout|0.1|0.2|0.3"
    found = read("Accuracy, for three datasets", *rows, heads=2)
    assert [(n[0], n[3]) for n in found] == [("Toys", ""), ("MNIST", ""), ("Games", "")]


def test_the_letter_of_a_list_is_no_unit():
    found = read("", "Metric|(g) GearNet|(h) Caser", "AUC|0.5|0.6")
    assert [n[2] for n in found] == ["(g) GearNet", "(h) Caser"]


def test_equal_labels_side_by_side_are_two_unless_one_spans_both():
    rows = "Keys|Values|BLEU", "Yes|No|25.3", "No|No|12.5", "Plain net|Plain net|11.0"
    assert ["".join(n[2:4]) for n in read("", *rows)] == [
        "Keys: Yes, Values: No",
        "Keys: No, Values: No",
        "Keys: Plain net",
    ]


def test_a_head_that_comes_again_with_other_numbers_holds_for_the_rows_below():
    rows = "Model|1|5", "GearNet|0.5|0.6", "-", "Model|10|50", "GearNet|0.7|0.8"
    assert [n[3:] for n in read("F1", *rows)] == [
        ("1", "0.5"),
        ("5", "0.6"),
        ("10", "0.7"),
        ("50", "0.8"),
    ]


def test_an_altered_data_set_is_not_the_known_one():
    assert read("On permuted MNIST", "Model|Prec@5", "A|0.5")[0][:2] == ("permuted MNIST", "Prec@5")


def test_whole_numbers_under_a_metric_are_results_and_no_labels():
    heads = "Model|Perplexity|Perplexity|Accuracy", "Model|dev|test|test"
    assert [n[1:] for n in read("", *heads, "A|142|139|0.5", heads=2)] == [
        ("Perplexity", "A", "dev", "142"),
        ("Perplexity", "A", "test", "139"),
        ("Accuracy", "A", "test", "0.5"),
    ]


def test_a_piece_of_a_wide_table_has_every_label_to_its_left():
    assert list(column_pieces([1] * 6, [0, 3], room=5)) == [[0, 1, 2, 3, 4], [0, 3, 5]]


def test_a_rank_is_not_always_of_accuracy():
    assert read("", "Net|Top-1 agreement", "A|1.5")[0][1] == "Top-1 agreement"


def test_a_head_that_gives_a_settings_value_stands_over_results():
    heads = "Method|Number of shots|Number of shots", "Method|10|20"
    assert [n[3:] for n in read("F1 on MNIST", *heads, "A|1.5|2.5", heads=2)] == [
        ("Number of shots 10", "1.5"),
        ("Number of shots 20", "2.5"),
    ]


def test_a_remark_under_a_label_is_the_rest_of_it():
    rows = "Tin|dry|1.0", "(large)|wet|2.0", "|full|3.0", "Oak|dry|4.0", "|wet|5.0"
    assert read("", "Model|state|F1", *rows)[2][2] == "Tin (large), state: full"


def test_a_statistic_of_results_is_no_result():
    assert [n[2] for n in read("", "|Mine|p-value", "BLEU|1.5|0.02")] == ["Mine"]


def test_a_table_of_settings_is_only_named():
    own = report("Hyperparameters for MNIST", "|Small|Large", "Momentum|0.9|0.99")
    assert (own.numbers, own.has_more_results) == ([], False)
    assert "no results" in own.left_out


TEXTS = "|||1.5|2.5|7|-|✓|A|Ours|(a) x|MNIST|F1|top-1|Params|Dataset|Test|[1]|%|(|a, b|Δ".split("|")
LINES = st.lists(st.sampled_from(TEXTS), min_size=1, max_size=5).filter(any).map("|".join)


@given(st.lists(LINES, min_size=1, max_size=7), st.integers(0, 2), st.sampled_from(TEXTS))
def test_any_table_has_each_number_from_its_own_cell_or_says_what_is_left_out(rows, heads, caption):
    rows = [row for row in rows if row != "-"] or ["A"]
    own = report(caption, *rows, heads=min(heads, len(rows) - 1))
    assert own.numbers or own.left_out
    assert all(rows[n.row].split("|")[n.column] == n.value for n in own.numbers)


def test_spellings_of_one_data_set():
    assert data_set_key("MS COCO") == data_set_key("COCO")
    assert data_set_key("CIFAR10") == data_set_key("CIFAR-10") != data_set_key("CIFAR-100")
