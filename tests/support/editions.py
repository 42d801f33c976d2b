"""Versions of one small paper, typeset with real TeX, and a server that has them all."""

import gzip

from tests.extract.typeset import typeset
from tests.support.server import HTML, Reply

ID = "2301.00077"

FIRST = r"""
\documentclass{article}
\usepackage{amsmath}
\newcommand{\drawn}[1]{\centering\framebox(160,50){#1}}
\begin{document}
\title{On Leaking Buckets}\author{Ada Example}\date{}\maketitle
\begin{abstract}We propose a simple law for the level of water in a leaking bucket. We show that
the bucket empties in finite time, and that a wider hole shortens this time in every trial.
\end{abstract}
\section{Introduction}
A bucket with a hole in it loses water at a pace that depends on how full it is. Anyone who has
carried one across a garden knows that the first litre goes much faster than the last. The classic
treatment~\cite{torri} ignores the handle entirely and nobody has complained. We keep the discussion
elementary, because the interesting behaviour already appears in the simplest representation.
Section~\ref{model} states our law, which a standard solver~\cite{soda} integrates
without difficulty.\footnote{Our buckets were borrowed from a neighbour.}
%BEFORE THE MODEL
\section{The Model}\label{model}
We treat the water as an ideal fluid that has neither viscosity nor any wish to swirl about.
Figure~\ref{side} shows the bucket that we have in mind. Then the outflow is given by
\begin{equation} q = a \sqrt{2 g h} \label{outflow} \end{equation}
where $a$ is the area of the hole and $h$ is the height of the water. Nothing else enters the
calculation, not even the colour of the bucket. The energy of a falling drop is
\begin{equation} E = m v^2 + c \end{equation}
where $m$ is its mass and $v$ is its speed. Equation~\eqref{outflow} follows from its conservation.
\begin{figure}[h]\drawn{rim handle water hole}
\caption{A bucket seen from the side, with the hole at its bottom.}\label{side}\end{figure}
%WEATHER
\section{Weather}
Rain refills an open bucket slowly, and sunshine empties it more slowly still. Both are negligible
on the afternoons on which gardeners are willing to help with a measurement. Frost stops the flow
altogether and spoils the container, so that we worked only between April and September.
%END
\section{Experiments}
We filled each bucket 12 times and timed it with a kitchen clock. Table~\ref{times} lists the times
that we measured. The predictions are close for both holes, and the remaining error is probably due
to the clock, which was made for boiling eggs and not for science.
\begin{table}[h]\caption{Time to empty, in seconds.}\label{times}\centering
\begin{tabular}{lrr}\hline Hole & Measured & Predicted \\ \hline
small & 80.5 & 78.1 \\ medium & 64.0 & 63.2 \\ large & 50.2 & 49.9 \\ \hline\end{tabular}\end{table}
%CLOSING
\section{Conclusion}
Buckets leak in a lawful way, and the law fits on one line. Whoever must carry water far should
walk quickly at first and may then take their time, since little remains to be lost by dawdling.
%END
\begin{thebibliography}{9}
%WORKS
\bibitem{torri} Eva Torri and Carl Elli. On the motion of heavy water. Garden Letters, 1999.
%END
\bibitem{soda} Lin Soda. A solver for stiff problems. Journal of Buckets, 2004.
\bibitem{can} Tin Can. Watering without tears or spills. Journal of Buckets, 2011.
\end{thebibliography}
\end{document}
"""

_BACKGROUND = r"""
\section{Background}
Clepsydras measured the speeches of lawyers long before anybody could explain why they worked.
Their makers shaped the vessel so that the surface would sink evenly, as Figure~\ref{clock} shows.
Its radius must grow like
\begin{equation} r = k z^{1/4} \end{equation}
with $z$ the distance from the floor, which ancient potters found by patient trial.
\begin{figure}[h]\drawn{float pointer scale}
\caption{An ancient water clock whose pointer sinks evenly.}\label{clock}\end{figure}
\newpage
"""


def block(name):
    return FIRST.partition(f"%{name}\n")[2].partition("%END")[0]


def edited(text, *pairs):
    for old, new in pairs:
        assert old in text, old
        text = text.replace(old, new)
    return text


_OTHER_ORDER = (block("WORKS"), ""), (r"\end{thebib", block("WORKS") + r"\end{thebib")
_OTHER_SETTING = (
    r"\setlength{\textwidth}{260pt}\linespread{1.15}\sloppy\begin{document}"
    r"\setcounter{equation}{4}\setcounter{figure}{3}\setcounter{table}{1}"
)
# It says the same as the first, on other lines and pages and with other numbers.
RESET = edited(FIRST, *_OTHER_ORDER, (r"\begin{document}", _OTHER_SETTING))
REVISED = edited(
    FIRST,
    *_OTHER_ORDER,
    ("%BEFORE THE MODEL", _BACKGROUND),
    (block("WEATHER"), ""),
    (r"\section{Experiments}", r"\section{Trials in a Garden}"),
    ("12 times", "15 times"),
    ("63.2", "63.7"),
    (r"large & 50.2 & 49.9 \\", r"large & 50.2 & 49.9 \\ huge & 21.3 & 20.8 \\"),
    ("m v^2 + c", "m v^3 + c"),
    ("walk quickly", r"run \texttt{<b>} quickly"),
)
REORDERED = edited(FIRST, (block("CLOSING"), ""), ("%BEFORE THE MODEL", block("CLOSING")))
EXCHANGED = edited(FIRST, ("80.5 & 78.1", "78.1 & 80.5"))
TEXTS = {1: FIRST, 2: RESET, 3: REVISED, 4: REORDERED, 5: EXCHANGED}


def typeset_all(folders):
    return {
        v: typeset(folders.mktemp("edition"), text)[0].read_bytes() for v, text in TEXTS.items()
    }


def offer(server, pdfs, sourceless=()):
    server.add(ID, title="On Leaking Buckets", version=max(pdfs))
    for version, pdf in pdfs.items():
        source = Reply(body=gzip.compress(TEXTS[version].encode()))
        server.site[f"/pdf/{ID}v{version}"] = Reply(body=pdf)
        server.site[f"/src/{ID}v{version}"] = Reply(404, HTML) if version in sourceless else source
    server.site[f"/pdf/{ID}v9"] = Reply(404, HTML)
