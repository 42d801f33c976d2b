import pytest

from paperread.bib.manuscripts import read_manuscript


def read(tmp_path, text, name="paper.tex"):
    (tmp_path / name).write_bytes(text.encode())
    return read_manuscript([tmp_path / name])


@pytest.mark.parametrize(
    "text",
    [
        r"\cite{a,b}",
        "\\cite{ a , % not c\n b,}",
        r"\citep[see][p.~{[3]}]{a} \Citet*{b}",
        r"\autocite [3] {a} \textcite{b}{\em c}",
        r"\parencites(see)()[1]{a}[2][3]{b}" + "\n\n{c}",
        r"\volcite[see]{2}[3]{a} \nocite{b}",
        r"5\% \cite{a} \url{x%20y} \cite{b} \\% \cite{c}",
        r"\cite{a}\verb|\cite{c}|\begin{verbatim}\cite{c}\end{verbatim}\citeauthor{b}",
        r"\iffalse \ifx\a\b\fi \cite{c} \else \cite{a} \fi \let\ifdraft\iffalse \cite{b}",
        r"\newcommand{\mine}[1]{\cite{#1}}\setcitestyle{round}\citetext{c}\cite{a,b}",
        "\\cite{a}\r\\cite{b}\r\\end{document}\r\\cite{c}",
    ],
)
def test_latex(tmp_path, text):
    assert list(read(tmp_path, text).citations) == ["a", "b"]


@pytest.mark.parametrize(
    "text",
    [
        "[see @a, p. 3; -@b].",
        "@a says so. So does @{b}, but not ada@example.org or @fig:c.",
        "`@c` <!-- @c -->\n```\n@c\n```\n@a [link](https://example.org/@c) \\@c \\cite{b}",
    ],
)
def test_markdown(tmp_path, text):
    assert list(read(tmp_path, text, "notes.md").citations) == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.tex", r"\bibliographystyle{plain}\bibliography{x, y.bib}"),
        ("p.tex", r"\addbibresource[label=a]{x.bib}\addbibresource{y.bib}"),
        ("p.tex", r"\addbibresource{\subfix{x.bib}}\bibliography{\subfix{y}}"),
        ("p.tex", r"\bibliography{\subfix{x},\subfix{y}}"),
        ("p.md", "---\nbibliography: [x.bib, 'y.bib']\ntitle: T\n---\n"),
        ("p.md", "---\nbibliography:\n  - x.bib\n  - y.bib\n---\n"),
    ],
)
def test_the_bibliographies_named(tmp_path, name, text):
    assert read(tmp_path, text, name).bibs == [tmp_path / "x.bib", tmp_path / "y.bib"]


def test_parts_are_followed_once(tmp_path):
    (parts := tmp_path / "parts").mkdir()
    (parts / "one.tex").write_bytes(b"\n\\cite{a}\\input{paper}\\input parts/two ")
    (parts / "two.tex").write_bytes("\\cite{b}".encode("utf-16"))
    (parts / "three.tex").write_bytes(b"\\cite{c}")
    document = read(tmp_path, r"\include{parts/one}\import{parts/}{three}\input{lost}")
    assert list(document.citations) == ["a", "b", "c"]
    assert document.citations["a"][1:] == (parts / "one.tex", 2)
    assert ["lost was not found" in line for line in document.missing_files] == [True]


def test_subfix_counts_from_the_subfile_which_has_the_bibliography_of_the_whole(tmp_path):
    (parts := tmp_path / "parts").mkdir()
    one = r"\documentclass[../paper]{subfiles}\input{\subfix{two}}\bibliography{\subfix{own}}"
    (parts / "one.tex").write_text(one, "utf-8")
    (parts / "two.tex").write_text(r"\cite{a}", "utf-8")
    (tmp_path / "two.tex").write_text(r"\cite{wrong}", "utf-8")
    whole = read(tmp_path, r"\addbibresource{\subfix{all.bib}}\subfile{parts/one}")
    alone = read_manuscript([parts / "one.tex"])
    for document in (whole, alone):
        assert list(document.citations) == ["a"] and document.is_biblatex
        assert {bib.resolve() for bib in document.bibs} == {tmp_path / "all.bib", parts / "own.bib"}
