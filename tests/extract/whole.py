"""A paper with some of everything that has a place on the page."""

PREAMBLE = r"""\documentclass{article}\usepackage{amssymb,booktabs,float,graphicx,listings}
\floatstyle{ruled}\newfloat{algorithm}{tbp}{loa}\floatname{algorithm}{Algorithm}
\newcommand\multirow[3]{\smash{\raisebox{\dimexpr-6pt*(#1-1)}{#3}}}
\lstset{basicstyle=\ttfamily,columns=fullflexible,keepspaces}"""

BODY = r"""
\section{Introduction}
FILLER An ordinary differential equation (ODE) gives the level $\level_t$ after $\sqrt{t}$
minutes~\cite{torricelli}.\footnote{We ignore $\beta^2$ here.} The ODE is solved in
Section~\ref{sec:algorithm} and Table~\ref{tab:times}, as in~\cite{torricelli,solver}. It costs
\$5 for a <b>lid</b> and a [link](here).

\paragraph{Preparation.} Take these steps.
\begin{enumerate}
\item Fill the bucket.
  \begin{itemize}\item Use cold water. \item Stop at the brim.\end{itemize}
\item Wait until it is empty.
\end{enumerate}

\section{Algorithm}\label{sec:algorithm}
FILLER With $\mathbf{x} \in \mathbb{R}^{n \times d}$ and $W^Q_i$, the outflow is
\begin{equation} \rate = a \sqrt{2 g \level} \label{eq:outflow} \end{equation}
where $a$ is the area of the hole. Algorithm~1 follows from Eq.~\eqref{eq:outflow}.
\begin{algorithm}[H]\caption{drain a bucket}
\begin{tabbing}
1:\ \ \=\textbf{while} $h > 0$ \textbf{do} and go on\\
2:\>\qquad $h \leftarrow h - q_t$\\
3:\>\textbf{return} $t$
\end{tabbing}
\end{algorithm}

\subsection{Example}
FILLER
\begin{verbatim}
for hole in holes:
    drain(hole)
\end{verbatim}
FILLER
\begin{lstlisting}[caption=Filling it again]
def fill(bucket):
    bucket.level = 1
\end{lstlisting}

\subsection{Proof}
FILLER

\section{Experiments}
FILLER Table~1 lists the times. In Table~1 they are short.
\begin{table}[H]\caption{Time to empty.}\label{tab:times}\centering
\begin{tabular}{llcccc}\toprule
& & \multicolumn{2}{c}{Measured} & \multicolumn{2}{c}{Predicted} \\
\cmidrule(lr){3-4}\cmidrule(lr){5-6}
Bucket & Hole & Time & Loss & Time & Loss \\ \midrule
\multirow{2}{*}{Tin} & small & $80.1 \pm 0.3$ & 1.5 & 78.0 & \underline{1.4} \\
 & large~\cite{solver} & \textbf{50.2} & & 49.0 & $-2.5$ \\ \midrule
Oak & =1+1 & \multicolumn{2}{c}{none} & $10^{3}$ & \checkmark \\ \bottomrule
\end{tabular}\end{table}
FILLER
\begin{table}[H]\caption{A ruled one.}\centering\setlength\tabcolsep{2pt}
\begin{tabular}{|l|p{90pt}|r|r|}\hline
Name & What it means & 10 & 20 \\ \hline
lid\_size & the width of the lid across its middle & 11.25 & 12.25 \\ \hline
rim & its edge & 13.25 & 14.25 \\ \hline
\end{tabular}\end{table}
FILLER
\begin{table}[H]\caption{Two in one.}\centering
\begin{tabular}{lr}\hline a & 1 \\ b & 2 \\ \hline\end{tabular}\qquad
\begin{tabular}{lr}\hline c & 3 \\ d & 4 \\ \hline\end{tabular}\end{table}
FILLER

\begin{table}[H]\caption{What to ask.}\centering
\begin{tabular}{p{150pt}}\hline Question \\ \hline
How long does a bucket of tin take to empty? \\ \hline\end{tabular}\end{table}

\begin{thebibliography}{9}
\bibitem{torricelli} Eva Torri and Carl Elli. On the motion of heavy water. Garden Press, 1999.
\bibitem{solver} Lin Soda. A solver for stiff problems. Journal of Buckets, 2004.
\end{thebibliography}
"""
