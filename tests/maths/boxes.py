"""Algorithm boxes as a paper's outline holds them, written with their maths between dollars."""

import textwrap

from paperread.model.maths_text import MathsText, joined
from paperread.model.outline import Algorithm, Outline
from paperread.model.tex import to_unicode

ADAM = r"""
    Require: $\alpha$: the step size
    Require: $\beta_1, \beta_2 \in [0, 1)$: rates of decay
    Require: $\theta_0$: the first parameter vector
      $m_0 \gets 0$, $v_0 \gets 0$ (the two moments)
      $t \gets 0$
      while $\theta_t$ not converged do
        $t \gets t + 1$
        $g_t \gets \nabla_\theta f_t(\theta_{t-1})$ (gradient at step $t$)
        $m_t \gets \beta_1 m_{t-1} + (1 - \beta_1) g_t$
        $v_t \gets \beta_2 v_{t-1} + (1 - \beta_2) g_t^2$
        $\hat{m}_t \gets m_t / (1 - \beta_1^t)$
        $\hat{v}_t \gets v_t / (1 - \beta_2^t)$ ▷ no more bias
        $\theta_t \gets \theta_{t-1} - \alpha \hat{m}_t / (\sqrt{\hat{v}_t} + \epsilon)$
      end while
      return $\theta_t$
"""
PERCEPTRON = r"""
      Data: examples $(\mathbf{x}_i, y_i)$ with $y_i \in \{-1, +1\}$
      Result: weights $\mathbf{w}$ and bias $b$
    1 $\mathbf{w} \gets \mathbf{0}$, $b \gets 0$;
    2 for $e = 1$ to $E$ do
    3   for $i = 1$ to $n$ do
    4     if $y_i(\mathbf{w}^\top \mathbf{x}_i + b) \leq 0$ then
    5       $\mathbf{w} \gets \mathbf{w} + y_i \mathbf{x}_i$;
    6       $b \gets b + y_i$; // a mistake
"""
LARGEST = r"""
    $y_i \gets x_i^2$
    $c \gets \arg\max_i y_i$
    return $c$
"""


def with_maths(text):
    parts = (
        MathsText(shown := to_unicode(part), [(0, len(shown), part)]) if number % 2 else part
        for number, part in enumerate(text.split("$"))
    )
    return joined(parts)


def paper_with(lines, caption="Steps."):
    printed = textwrap.dedent(lines).strip("\n").split("\n")
    algorithm = Algorithm("1", with_maths(caption), 1, lines=tuple(map(with_maths, printed)))
    return Outline(algorithms=(algorithm,))
