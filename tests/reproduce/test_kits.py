import builtins
import sys

import pytest

from paperread.reproduce.child.judge import Judge
from paperread.reproduce.child.reader import ReaderCode
from tests.reproduce.solutions import BY_KIT, ONE_MATRIX, THREE_AXES
from tests.reproduce.support import KITS, by_name, check, edited

MHA, SDPA = "MultiHeadAttention", "scaled_dot_product_attention"
MASKING = "scores[mask == 1] = -1e9"
ADAM_STEP = "alpha * (m / (1 - beta1**t)) / ((v / (1 - beta2**t)) ** 0.5 + eps)"


@pytest.fixture
def judge(monkeypatch):
    """Judge one step in this process: a child for each of some 250 edits would take a minute."""
    for owner, name in ((sys, "stdout"), (sys, "stderr"), (builtins, "input")):
        monkeypatch.setattr(owner, name, getattr(owner, name))

    def verdict(kit, step, code):
        reader = ReaderCode(code)
        assert not list(reader.load())
        return Judge(KITS[kit]).check(step, reader)

    return verdict


@pytest.mark.parametrize("kit", KITS)
def test_the_worked_answer_passes_and_the_kit_is_sound(kit, tmp_path):
    assert check(kit, KITS[kit].answer, tmp_path, audit=True).passed


@pytest.mark.parametrize("kit", KITS)
def test_an_answer_in_another_style_passes(kit, tmp_path):
    result = check(kit, KITS[kit].starter + BY_KIT[kit], tmp_path)
    assert [verdict for verdict in result.verdicts if verdict.status != "right"] == []
    assert result.passed


@pytest.mark.parametrize("kit", KITS)
def test_the_starter_is_not_started_and_has_hints(kit, tmp_path):
    result = check(kit, KITS[kit].starter, tmp_path)
    assert {verdict.status for verdict in result.verdicts} == {"not_started"}
    assert not result.passed and not result.problems and not result.heat_map
    assert all(len(step.hints) == 3 and step.places for step in KITS[kit].steps)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("kit", "step", "mistake"),
    [
        pytest.param(name, step.name, mistake, id=f"{name}-{step.name}-{number}")
        for name, kit in KITS.items()
        for step in kit.steps
        for number, mistake in enumerate(step.mistakes)
    ],
)
def test_every_listed_mistake_is_named(judge, kit, step, mistake):
    verdict = judge(kit, step, mistake.apply(KITS[kit].answer))
    assert (verdict.status, verdict.message) == ("wrong", mistake.says)


@pytest.mark.parametrize("layer", [ONE_MATRIX, THREE_AXES, edited(ONE_MATRIX, "@ W)", "@ W.T)")])
def test_weights_may_be_kept_in_any_layout(judge, layer):
    layer = layer.replace("@ self.W_O\n", "@ self.W_O.T\n") if "W.T" in layer else layer
    assert judge("attention", MHA, BY_KIT["attention"] + layer).status == "right"


@pytest.mark.parametrize(
    ("kit", "step", "old", "new"),
    [
        ("attention", SDPA, MASKING, "scores = np.where(mask, -np.inf, scores)"),
        ("attention", SDPA, MASKING, "scores += mask * -1e9"),
        ("attention", SDPA, MASKING, "scores[mask.astype(bool)] = float('-inf')"),
        ("attention", SDPA, MASKING, "scores -= 10000 * mask"),
        (
            "attention",
            SDPA,
            MASKING,
            "w = softmax(scores) * (1 - mask); w /= w.sum(1)[:, None]; return w @ V, w",
        ),
        ("attention", SDPA, "weights.dot(V), weights", "[weights.dot(V), weights.tolist()]"),
        ("attention", "softmax", "powers])", "powers], dtype=np.float32)"),
        (
            "attention",
            "softmax",
            "    if x.ndim > 1:",
            "    return np.exp(x - np.logaddexp.reduce(x, -1, keepdims=True))\n    if 0:",
        ),
        (
            "attention",
            "positional_encoding",
            "pos / 10000 ** (even / d_model)",
            "np.float32(pos * math.exp(-even * math.log(1e4) / d_model))",
        ),
        ("adam", "adam", ADAM_STEP, "alpha * (1-beta2**t)**.5 / (1-beta1**t) * m / (v**.5 + eps)"),
        ("vae", "log_likelihood", "b + 1e-7", "b"),
    ],
)
def test_other_right_ways_are_accepted(judge, kit, step, old, new):
    verdict = judge(kit, step, edited(BY_KIT[kit], old, new))
    assert verdict.status == "right", verdict


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("kit", "step", "old", "new", "says"),
    [
        ("attention", SDPA, " / len(key) ** 0.5", "", "not scaled"),
        ("attention", SDPA, "len(key) ** 0.5", "len(key)", "divide the scores by d_k"),
        ("attention", SDPA, "len(key) ** 0.5", "8 ** 0.5", "wrong size"),
        ("attention", "softmax", "for row in x])", "for row in x.T]).T", "wrong axis"),
        ("attention", "softmax", "score - max(x)", "score", "overflow"),
        ("attention", "softmax", "score - max(x)", "np.clip(score, -500, 500)", "overflow"),
        ("attention", SDPA, "mask == 1", "mask == 0", "inverted"),
        ("attention", SDPA, "mask == 1", "mask", "mask == 1"),
        ("attention", SDPA, "mask is not None", "mask", "is not None"),
        (
            "attention",
            SDPA,
            MASKING,
            "w = softmax(scores); w[mask == 1] = 0; return w @ V, w",
            "after the softmax",
        ),
        ("attention", SDPA, "weights.dot(V), weights", "weights.dot(V)", "return output, weights"),
        ("attention", SDPA, "return weights.dot(V), weights", "weights", "`return` missing"),
        ("attention", MHA, "np.hstack(heads) @ self.W_O", "np.hstack(heads)", "W_O is left out"),
        ("attention", MHA, "np.hstack(heads)", "np.reshape(heads, X.shape)", "joined without"),
        ("attention", MHA, "self.W_O", "self.Wo", "should make self.W_O"),
        ("attention", MHA, "rng.normal(size=", "np.ones(shape=", "random numbers"),
        ("attention", MHA, "d_model // h", "d_model / h", "Divide with //"),
        ("attention", "feed_forward", "hidden[hidden < 0] = 0", "pass", "max(0, ...) is missing"),
        ("attention", "positional_encoding", "(even /", "(2 * even /", "twice"),
        ("attention", "positional_encoding", "10000 **", "10000 ^", "a power is **"),
        ("adam", "adam", ADAM_STEP, "alpha * m / (v**0.5 + eps)", "bias correction is left out"),
        ("adam", "adam", ") ** 0.5 + eps)", " + eps) ** 0.5)", "inside the square root"),
        ("adam", "update_parameters", "(eps + v_hat**0.5)", "(eps + v_hat)**0.5", "inside"),
        ("batch-norm", "batch_statistics", "var(X, 0,", "var(X, 0, ddof=1,", "m - 1"),
        (
            "batch-norm",
            "batch_norm",
            "column.var() + eps) ** 0.5",
            "column.std() + eps)",
            "outside",
        ),
        ("batch-norm", "population_statistics", ", ddof=1", "", "m / (m - 1) is missing"),
        ("batch-norm", "batch_norm_backward", " - dY.mean(0)", "", "dmean / m"),
        ("vae", "reparameterize", "np.sqrt(np.exp(log_var))", "np.exp(log_var)", "the variance"),
        ("vae", "reparameterize", "eps * np", "np.random.randn(len(mu)) * np", "draw no noise"),
        ("vae", "kl_divergence", "return float", "return -float", "sign"),
        ("vae", "lower_bound", " / len(eps)", "", "Average them"),
        ("lora", "lora_forward", " * alpha / len(A)", "", "not scaled"),
        ("lora", "merge", "return W0 + sum(", "W0 += 1; return W0 + sum(", "stay frozen"),
        ("lora", "init_lora", "[[0] * r]", "[[1] * r]", "B is not zero"),
        ("lora", "init_lora", "0, 0.02", "0, 0", "both zero"),
        ("lora", "init_lora", "normal(0,", "uniform(0,", "both sides of 0"),
        ("lora", "init_lora", "normal(0,", "uniform(-0.02,", "spread evenly"),
        ("lora", "init_lora", "(r, k)", "(k, r)", "should have shape (r, k)"),
    ],
)
def test_a_mistake_is_named_however_it_is_written(judge, kit, step, old, new, says):
    verdict = judge(kit, step, edited(BY_KIT[kit], old, new))
    assert verdict.status == "wrong"
    assert says in verdict.message


def test_heads_may_take_every_hth_column(judge):
    layer = edited(ONE_MATRIX, "self.h, -1).swapaxes(0, 1)", "-1, self.h).transpose(2, 0, 1)")
    code = BY_KIT["attention"] + edited(layer, "->nhd", "->ndh")
    assert judge("attention", MHA, code).status == "right"


def test_a_stack_of_heads_given_to_code_for_one_head(judge):
    code = edited(KITS["attention"].answer, "K.swapaxes(-1, -2)", "K.T")
    assert judge("attention", SDPA, code).status == "right"
    assert "K.swapaxes(-1, -2)" in judge("attention", MHA, code).message


def test_two_mistakes_at_once_are_both_named(judge):
    layer = edited(ONE_MATRIX, "(len(X), self.h, -1).swapaxes(0, 1)", "(self.h, len(X), -1)")
    message = judge(
        "attention", MHA, BY_KIT["attention"] + edited(layer, " @ self.W_O", "")
    ).message
    assert "split without the transpose" in message
    assert "W_O is left out" in message


def test_an_unknown_mistake_gets_the_numbers_and_no_guess(judge):
    code = edited(BY_KIT["attention"], "hidden.dot(W2) + b2", "hidden.dot(W2) + b2 + 1")
    assert judge("attention", "feed_forward", code).message.startswith("The result at [0, 0] is ")


def test_the_heat_map_holds_the_readers_weights(tmp_path):
    heat_map = check("attention", BY_KIT["attention"], tmp_path).heat_map
    assert [sum(row) for row in heat_map.values] == pytest.approx([1] * 7)
    row = heat_map.values[heat_map.labels.index("it")]
    assert heat_map.labels[row.index(max(row))] == "cat"


def test_a_step_is_not_blamed_for_the_one_it_uses(tmp_path):
    code = edited(BY_KIT["attention"], "power / sum(powers)", "power")
    verdicts = by_name(check("attention", code, tmp_path))
    assert verdicts[SDPA].message == verdicts[MHA].message
    assert verdicts[MHA].message == "It uses softmax, so get that right first."
    assert verdicts["feed_forward"].status == "right"


@pytest.mark.parametrize("size", ["64", "512"])
def test_a_size_of_the_papers_model_is_not_taken_for_another_mistake(judge, size):
    code = edited(KITS["attention"].answer, "np.sqrt(d_k)", f"np.sqrt({size})")
    assert "size of the paper's model" in judge("attention", SDPA, code).message


def test_a_mistake_that_fits_one_case_by_chance_is_not_named(judge):
    code = edited(KITS["attention"].answer, "np.sqrt(d_k)", "7")
    assert "You divide the scores by d_k" not in judge("attention", SDPA, code).message


def test_bank_attends_to_the_word_that_settles_it():
    names = {}
    exec(KITS["attention"].answer, names)
    for sentence in ("the bank approved my loan", "my dog sat on the bank river"):
        weights = names["attention_of"]("bank", sentence.split())
        assert weights[-1] > 0.5


@pytest.mark.parametrize("kit", KITS)
def test_each_paper_of_a_kit_has_teaching_notes(kit):
    for notes in KITS[kit].notes.values():
        assert notes[0].title == "The idea in plain words" and len(notes) > 1
