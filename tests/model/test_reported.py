import pytest

from paperread.model.measures import DataSets, data_set_key
from paperread.model.outline import Table
from paperread.model.reported import reported_in

KNOWN = DataSets(["We use the Buckets and Big Pails datasets."])


def read(caption, *rows, heads=1):
    table = Table("1", caption, 1, rows=tuple(tuple(r.split("|")) for r in rows), header_rows=heads)
    return [
        (r.data_set, r.metric, r.method, r.setting, r.value) for r in reported_in(table, 0, KNOWN)
    ]


def test_heads_name_the_data_set_and_the_metric():
    assert read(
        "Of different models", "|Buckets|Buckets", "|AUC ↑|Depth", "FM|0.79|3", heads=2
    ) == [("Buckets", "AUC", "FM", "", "0.79")]


def test_a_row_across_the_table_names_the_data_set_below_it():
    assert read("On Buckets and Big Pails", "Model|log loss", "Big Pails|Big Pails", "FM|.4") == [
        ("Big Pails", "Logloss", "FM", "", ".4")
    ]


def test_the_caption_names_what_the_heads_do_not():
    assert read("Accuracy on CIFAR-100.", "Net|Dev|Params", "Ours|71.2 ± 0.3|5") == [
        ("CIFAR-100", "Accuracy", "Ours", "Dev", "71.2 ± 0.3")
    ]


def test_methods_may_run_across():
    assert read("Best results", "Model|A|B", "Logloss|0.44|-") == [
        (None, "Logloss", "A", "", "0.44")
    ]


def test_a_bare_number_beside_a_method_keeps_its_head():
    assert read("On MNIST", "Net|layers|Test error (%)", "Deep|20|8.75") == [
        ("MNIST", "Error", "Deep, layers 20", "Test", "8.75")
    ]


@pytest.mark.parametrize(
    "caption", ["On Buckets and MNIST", "Pre-trained on ImageNet", "Scores. See MNIST for more."]
)
def test_a_data_set_is_never_guessed(caption):
    assert read(caption, "Model|F1", "A|0.5") == [(None, "F1", "A", "", "0.5")]


@pytest.mark.parametrize(
    ("caption", "head", "cell"),
    [
        ("On MNIST", "Accuracy drop", "1.5"),
        ("Differences in accuracy on MNIST", "Test", "1.5"),
        ("On MNIST", "Accuracy", "+1.5"),
        ("Accuracy and F1 on MNIST", "Test", "1.5"),
    ],
)
def test_what_is_not_the_metric_itself_is_left_out(caption, head, cell):
    assert read(caption, f"Model|{head}", f"A|{cell}") == []


def test_spellings_of_one_data_set():
    assert data_set_key("MS COCO") == data_set_key("COCO")
    assert data_set_key("CIFAR10") == data_set_key("CIFAR-10") != data_set_key("CIFAR-100")
