"""What makes a run teach: its inputs, its steps in time, its curve and its question."""

import numpy as np
import pytest

from paperread.errors import UsageError
from paperread.maths import mark, walk
from paperread.model.tex import to_unicode
from paperread.model.walk import Plotted

WARM_UP = (
    r"The rate is <<r = \min(step\_num^{-0.5}, step\_num \cdot warmup\_steps^{-1.5})>> "
    r"We used $warmup\_steps = 4000$."
)
SOFTMAX = r"At the temperature $\tau$, <<p_i = \frac{\exp(z_i / \tau)}{\sum_j \exp(z_j / \tau)}>>"


def inputs_of(found):
    return {to_unicode(each.latex): np.array(each.value) for each in found.inputs}


@pytest.mark.parametrize(
    "passage",
    [
        r"For $x \in \R^d$, <<h = x W_{\text{down}}>>",
        r"For $x \in \R^d$ and $W \in \R^{d \times r}$ with $r \ll d$, <<h = x W>>",
        r"For $x \in \R^{768}$ and $W \in \R^{768 \times 64}$, <<h = x W>>",
        r"For $W \in \R^{d \times r}$, where $r$ is the bottleneck dimension, <<h = x W>>",
    ],
)
def test_a_down_projection_narrows(read, passage):
    found = read(passage)
    assert len(found.value) < len(inputs_of(found)["x"])


def test_lengths_that_the_paper_names_apart_differ(read):
    found = read(r"For $A \in \R^{m \times n}$ and $B \in \R^{n \times p}$, <<C = A B>>")
    assert len({*inputs_of(found)["A"].shape, *inputs_of(found)["B"].shape}) == 3


@pytest.mark.parametrize(
    "said",
    [
        "With the mixture weights $w_k$,",
        r"With $\sum_k w_k = 1$,",
        r"The router gives $\mathbf{w} = \text{softmax}(z)$, and",
        r"We have <<w_k = \frac{\exp(z_k)}{\sum_j \exp(z_j)}>> and",
    ],
)
def test_weights_that_share_out_add_up_to_one(read, said):
    weights = inputs_of(read(said + r" <<y = \sum_{k=1}^K w_k v_k>>"))["w"]
    assert weights.sum() == pytest.approx(1) and weights.min() > 0 and len(set(weights)) > 1


def test_accuracies_are_shares_and_counts_are_whole(read):
    found = read(
        r"Where $a_i$ is the accuracy on task $i$ and $n_i$ is the number of its examples, "
        r"<<A = \frac{\sum_i n_i a_i}{\sum_i n_i}>>"
    )
    inputs = inputs_of(found)
    assert ((inputs["a"] > 0) & (inputs["a"] < 1)).all()
    assert inputs["n"].dtype.kind == "i" and inputs["n"].min() > 0


def test_a_momentum_update_mixes_two_values_and_an_indicator_goes_both_ways():
    old, new = list(inputs_of(walk(r"a \leftarrow m a + (1 - m) b")).values())[1:]
    assert old != new
    labels, guesses = inputs_of(walk(r"A = \sum_i \mathbb{1}[y_i = z_i]")).values()
    assert set(labels == guesses) == {True, False}


def test_a_step_lies_within_its_run(read):
    inputs = inputs_of(read(r"At step $t$ of the total steps $T$, <<r = \cos(\pi t / (2T))>>"))
    assert 0 < inputs["t"] < inputs["T"]


def test_an_update_shows_where_it_goes():
    course = walk(r"a \leftarrow m a + (1 - m) b", lets={"a": 0, "m": 0.5, "b": 8}).course
    assert course.values == pytest.approx([8 - 8 / 2**taken for taken in course.steps])
    assert (course.steps[-1], course.held) == (20, ("m", "b"))


def test_a_recurrence_carries_its_earlier_values_and_its_step_along():
    fibonacci = walk("x_{t+1} = x_t + x_{t-1}", lets={"x_t": 1, "x_{t-1}": 1}).course
    assert fibonacci.values[:7] == (1, 2, 3, 5, 8, 13, 144)
    factorial = walk("x_t = t x_{t-1}", lets={"t": 1, "x_{t-1}": 1}).course
    assert factorial.values[:6] == (1, 1, 2, 6, 24, 120)


def test_descent_on_a_loss_that_is_spelled_out_reaches_its_minimum(read):
    passage = r"We have <<L(w) = (w - 3)^2>> and <<w \leftarrow w - \eta \nabla L(w)>>"
    course = read(passage, lets={"w": 0, r"\eta": 0.25}).course
    assert course.values == pytest.approx([3 - 3 / 2**taken for taken in course.steps])


@pytest.mark.parametrize(
    "latex",
    [
        r"\theta \leftarrow \theta - \eta \nabla L(\theta)",
        r"\mathbf{h}_{l+1} = \tanh(\mathbf{W}_l \mathbf{h}_l)",
        r"x \leftarrow x + v, \quad v \leftarrow v - x",
        "y = 2x",
    ],
)
def test_there_are_no_steps_where_another_input_would_change_too(latex):
    found = walk(latex)
    assert found.runs and found.course is None


def test_a_schedule_is_drawn_past_the_peak_at_the_end_of_its_warm_up(read):
    found = read(WARM_UP, plot=Plotted("step_num"))
    x, y = np.array(found.curve.x), np.array(found.curve.y)
    np.testing.assert_allclose(y, np.minimum(x**-0.5, x * 4000**-1.5))
    assert x[y.argmax()] == 4000 and x[-1] >= 8000 and (x == x.round()).all()
    assert found.knob == found.curve.latex


def test_a_curve_takes_in_both_sides_of_a_corner_and_leaves_out_what_has_no_value():
    hinge = walk(r"f(x) = \max(0, x - 30)", plot=Plotted("x")).curve
    assert hinge.x[0] < 0 < 30 < hinge.x[-1]
    assert hinge.y == pytest.approx([max(0, x - 30) for x in hinge.x])
    assert min(walk(r"y = \log(x - 1)", plot=Plotted("x")).curve.x) > 1


def test_one_entry_of_an_array_can_be_plotted_and_a_name_must_be_an_input():
    curve = walk(r"y = \sum_i w_i^2", lets={"w": [1, 2]}, plot=Plotted("w", 1)).curve
    assert curve.y == pytest.approx([1 + x**2 for x in curve.x])
    with pytest.raises(UsageError, match="q is not an input"):
        walk("y = 2x", plot=Plotted("q"))


def test_the_question_asks_what_a_temperature_does(read):
    found = read(SOFTMAX)
    question = found.question
    assert (question.kind, question.answer) == ("trend", "narrow")
    assert question.text.startswith("If τ grows") and question.text.endswith("widen or narrow?")
    typed = ["narrow", "It gets smaller.", "widen", "it does not widen", "0.3"]
    outcomes = ["right", "right", "wrong", "unreadable", "unreadable"]
    assert [mark(question, text).outcome for text in typed] == outcomes


def test_no_trend_is_asked_where_the_value_turns_between_the_two_settings():
    assert walk(r"f(x) = (x - 3)^2", lets={"x": 2}).question.kind == "entry"


def test_the_first_statement_that_runs_is_worked_out():
    latex = r"x \in S, \quad y = 2a"
    assert (walk(latex).part, walk(latex, lets={"a": 4}).value) == (2, 8)
    assert not walk(r"x \in S, \quad \text{where } y = 2a").runs
