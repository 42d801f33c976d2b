"""Typesets a bibliography with real TeX, in a document that loads nothing but its fonts."""

import re
import subprocess
import tempfile
import unicodedata
from pathlib import Path

STYLES = ("plain", "plainnat", "abbrv", "alpha", "biblatex")


def typeset(bib, style, cite=r"\nocite{*}", encoding="T1"):
    """Return the printed text and the errors. `bib` is the file's text or bytes."""
    setup = {
        "biblatex": r"\usepackage[maxnames=99]{biblatex}\addbibresource{refs.bib}",
        "plainnat": r"\usepackage[numbers]{natbib}",
    }.get(style, "")
    listing = rf"\bibliographystyle{{{style}}}\bibliography{{refs}}"
    listing = r"\printbibliography" if style == "biblatex" else listing
    document = (
        rf"\documentclass{{article}}\usepackage{{lmodern}}\usepackage[{encoding}]{{fontenc}}{setup}"
        r"\setlength\pdfpagewidth{70in}\setlength\textwidth{65in}"
        rf"\begin{{document}}\raggedright {cite}{listing}\end{{document}}"
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "refs.bib").write_bytes(bib if isinstance(bib, bytes) else bib.encode())
        (folder / "doc.tex").write_text(document, encoding="utf-8")

        def run(*command):
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
            return done.stdout.decode("utf-8", "replace")

        latex = ("pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "doc")
        run(*latex)
        said = run("biber" if style == "biblatex" else "bibtex", "doc")
        run(*latex)
        said += run(*latex)
        text = run("pdftotext", "-raw", "doc.pdf", "-")
    trouble = (
        r"^! .*|^Missing character.*|^ERROR.*|.*---line \d+.*|^Too many commas.*|^Name \d+ in.*"
        r"|.*Duplicate entry.*|.*Citation .* undefined.*"
    )
    errors = re.findall(trouble, said, re.MULTILINE)
    return " ".join(unicodedata.normalize("NFC", text).split()), errors
