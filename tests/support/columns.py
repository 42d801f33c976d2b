"""A paper in two columns, with all that can come between the halves of a sentence."""

from tests.extract.typeset import source, typeset

ACROSS_COLUMNS = (
    "A wide bucket stands in the shade of the old walnut tree, where nobody ever looks, and there "
    "it goes on dripping through the whole of the long night."
)
ACROSS_PAGES = (
    "The gardener returns at dawn to an empty vessel, and she blames the weather for what was "
    "plainly the overfitting of a lid."
)
HYPHENS = "Our English-to-German manual calls this hydrodynamically sound."

_BODY = r"""
\section{Introduction}
FILLER A ``plain'' lid has $3\times3$ holes, and each is fully convolutional. We scale the flow by
$\frac{1}{\sqrt{d_k}}$ at all times. Our English-\newline to-German manual calls this
hydro-\newline dynamically sound. The English-to-German one does too.\footnote{A footnote about
gutters.}

A wide bucket stands in the shade of the old walnut tree, where nobody ever
looks,\pagebreak\linebreak and there it goes on dripping through the whole of the long night. FILLER

\begin{figure}[t]\centering\setlength{\unitlength}{1pt}
\begin{picture}(120,60)\put(0,0){\framebox(120,60){ticks 10 20 30}}
\put(-12,5){\rotatebox{90}{litres lost}}\end{picture}
\caption{A bucket seen from the side.}\label{bucket}\end{figure}

The proof is in Table~\ref{times}, far from here. FILLER

It is late in the long autumn by now.\footnote{Another footnote, about drains.}
\mbox{The gardener returns} at dawn to an empty vessel,
and she blames the weather for what was plainly the over-\pagebreak\linebreak
fitting of a lid. FILLER

\section{The Model}
FILLER The outflow is
\begin{equation} q = a \sqrt{2 g h} \end{equation}
where $a$ is the area of the hole. The valve obeys
\begin{equation} f(s) = \left\{\begin{array}{ll} s & s > 0 \\ 0 & s \le 0 \end{array}\right.
\end{equation}
whenever it is clean. MANY

\section{Experiments}
MANY MANY
\begin{table}[t]\caption{Time to empty.}\label{times}\centering
\begin{tabular}{lr}\hline Hole & Measured \\ \hline small & 80 \\ large & 50 \\ \hline\end{tabular}
\end{table}
FILLER The last bucket was made of zinc.

FILLER So the study ends.
"""


def two_columns(folder):
    head = r"\documentclass[twocolumn]{article}\usepackage{graphicx}"
    body = _BODY.replace("MANY", "FILLER FILLER FILLER\n\n" * 8)
    return typeset(folder, source(head, body=body))[0]
