"""A paper whose first equation holds a sign that neither its page nor its source can name."""

import gzip

from tests.extract.typeset import source, typeset

ID = "2301.00008"
LINE = "Equation 1, page 1, LaTeX: $ $"
_HEAD = r"\documentclass{article}\font\lines=lcircle10"
DECLINED = r"""\section{Method} FILLER The outflow is given by
\begin{equation} q = a \sqrt{2 g h} + \vbox{\hbox{\lines a}} \end{equation}
where $a$ is the area of the hole and $g$ denotes the pull of gravity. FILLER
"""
_READ = r"""The step size $\eta_t$ is the share that is lost at time $t$. The level then falls to
\begin{equation} y = h - \eta_t q \end{equation} FILLER"""


def fetch_declined(paperread, server, folder, body=DECLINED + _READ):
    """The path of its notes."""
    pdf, tex = typeset(folder, source(_HEAD, "", body))
    server.add(ID, pdf=pdf.read_bytes(), source=gzip.compress(tex.read_bytes()))
    paperread("fetch", ID)
    paperread("plan")
    return paperread.folder(ID) / "notes.md"


def type_in(notes, typed):
    written = notes.read_text("utf-8")
    assert LINE in written
    notes.write_text(written.replace(LINE, LINE.replace("$ $", typed)), "utf-8")
