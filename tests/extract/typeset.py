"""Typesets one small paper with real TeX, in whatever class and layout a test asks for."""

import subprocess

FILLER = (
    "A bucket with a hole in it loses water at a pace that depends on how full it is, and anyone "
    "who has carried one across a garden knows that the first litre goes much faster than the "
    "last. We keep the discussion elementary, because the interesting behaviour already appears "
    "in the simplest representation of the problem and nothing is gained by generality. "
)

MACROS = r"""
\usepackage{amsmath}
\newcommand{\level}{h}
\newcommand{\rate}[1][out]{q_{\mathrm{#1}}}
\def\half#1{\frac{#1}{2}}
"""

ABSTRACT = (
    "We propose a simple law for the level of water in a leaking bucket. We show that the bucket "
    "empties in finite time, and that a wider hole shortens this time by 37.5\\% in every trial "
    "that we were patient enough to run."
)

BODY = r"""
\section{Introduction}
FILLER An ordinary differential equation (ODE) describes the level, as in the classic
treatment~\cite{torricelli}. We solve it with LSODA~\cite{solver} on one CPU.\footnote{Our code is
available at https://github.com/example/buckets.} FILLER

FILLER FILLER
\begin{enumerate}
\item \textbf{Fill} the bucket to the brim.
\item \textbf{Wait} until it is empty.
\end{enumerate}

\section{The Model}
\subsection{Outflow Through a Small Hole}
FILLER Following~\cite{torricelli}, the outflow is given by
\begin{equation}
  \rate = a \sqrt{2 g \level} \label{eq:outflow}
\end{equation}
where $a$ is the area of the hole and $g$ denotes the pull of gravity. Let $\level$ be the height
of the water. We use $g = 9.81$ throughout. FILLER
Figure~\ref{fig:bucket} shows the bucket that we have in mind. FILLER

\begin{figure}[t]
\centering
\setlength{\unitlength}{1pt}
\begin{picture}(120,60)
\put(0,0){\framebox(120,60){water}}
\end{picture}
\caption{A bucket seen from the side. The hole is too small to be drawn, but it lies at the bottom,
where the pressure is greatest.}
\label{fig:bucket}
\end{figure}

\subsection{Energy}
FILLER The two kinds of energy are
\begin{align}
  E_1 &= \half{m} v^2, \\
  E_2 &= m g \level + \sum_{k=1}^{n} c_k \nonumber \\
      &\quad + \beta z.
\end{align}
Their total never changes, so that
\[ E_1 + E_2 = \alpha C \]
holds at all times. Equation~\eqref{eq:outflow} follows at once. FILLER

FILLER FILLER

\section{Experiments}
Table~\ref{tab:times} lists the times that we measured. FILLER FILLER

\begin{table}[t]
\caption{Time to empty, in seconds.}
\label{tab:times}
\centering
\begin{tabular}{lrr}
\hline
Hole & Measured & Predicted \\
\hline
small & 80 & 78 \\
large & 50 & 49 \\
\hline
\end{tabular}
\end{table}

FILLER FILLER FILLER

FILLER FILLER FILLER

\section{Conclusion}
Buckets leak in a lawful way. FILLER

\appendix
\section{Proof of the Law}
FILLER FILLER

\begin{thebibliography}{9}
\bibitem{torricelli} Eva Torri and Carl Elli. On the motion of heavy water. In Proceedings of the
Garden Society, 1999. arXiv:2101.00001.
\bibitem{solver} Lin Soda. A solver for stiff problems. Journal of Buckets, 2004.
doi:10.1234/jb.2004.7.
\end{thebibliography}
"""

TITLE = "On Leaking Buckets"
AUTHORS = ("Ada Example", "José Müller")
FRONT = r"""
\title{On Leaking Buckets}
\author{Ada Example\thanks{Supported by a garden centre.} \and Jos\'e M\"uller\\
University of Somewhere}
\date{}
\maketitle
\begin{abstract}ABSTRACT\end{abstract}
"""
AMS_FRONT = r"""
\title{On Leaking Buckets}\author{Ada Example}\author{Jos\'e M\"uller}
\begin{abstract}ABSTRACT\end{abstract}
\maketitle
"""


def source(head=r"\documentclass{article}", front=FRONT, body=BODY):
    text = f"{head}\n{MACROS}\n\\begin{{document}}\n{front}\n{body}\n\\end{{document}}\n"
    return text.replace("ABSTRACT", ABSTRACT).replace("FILLER", FILLER)


def typeset(folder, text):
    """The paths of the PDF and of its source."""
    (folder / "paper.tex").write_text(text, encoding="utf-8")
    for _ in range(2):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        assert done.returncode == 0, done.stdout.decode("utf-8", "replace")[-1500:]
    return folder / "paper.pdf", folder / "paper.tex"
