import gzip
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.extract import limits
from paperread.extract.latex.archive import read_source
from paperread.extract.outline import extract
from paperread.resources import shipped_templates
from tests.extract import typeset
from tests.extract.handmade import document, write_archive

SIMPLE = document(r"\section{One} Text. \[ a = b \]")


def formulas(tmp_path, body, preamble="", **others):
    outline = read(write_archive(tmp_path, {"main.tex": document(body, preamble), **others}))
    return [equation.latex for equation in outline.equations]


def read(path):
    outline = extract(None, path, None)
    assert not any("bug" in warning for warning in outline.warnings)
    return outline


@pytest.mark.parametrize("form", ["w:gz", "w", "gzip", "plain"])
def test_every_form_is_told_by_its_content(tmp_path, form):
    path = tmp_path / "source"
    if form.startswith("w"):
        write_archive(tmp_path, {"./paper/main.tex": SIMPLE, "a.png": b"\x89PNG"}, form)
    else:
        path.write_bytes(gzip.compress(SIMPLE.encode()) if form == "gzip" else SIMPLE.encode())
    assert [equation.latex for equation in read(path).equations] == ["a = b"]


def test_the_source_alone_gives_an_outline(tmp_path):
    outline = read(write_archive(tmp_path, {"main.tex": typeset.source()}))
    assert [s.number for s in outline.sections] == ["1", "2", "2.1", "2.2", "3", "4", "A"]
    assert [e.number for e in outline.equations] == ["1", "2", "3", ""]
    assert outline.abstract.startswith("We propose a simple law")
    assert outline.figures[0].mention.text == "Figure 1 shows the bucket that we have in mind."
    assert [reference.citations for reference in outline.references] == [2, 1]
    assert [(value.latex, value.number) for value in outline.values] == [("g", 9.81)]
    assert (outline.pages, outline.sections[0].page, len(outline.warnings)) == (None, 0, 1)


@pytest.mark.parametrize(
    ("preamble", "written", "expected"),
    [
        (r"\newcommand{\v}[2][x]{#1_{#2}}", r"\v{1} + \v[y]{ab}", "x_1 + y_{ab}"),
        (r"\def\pair(#1,#2){#2:#1}", r"\pair(a,b)", "b:a"),
        (r"\let\old\hat \renewcommand{\hat}[1]{\old{\bm#1}}", r"\hat x", r"\hat{\boldsymbol{x}}"),
        (r"\DeclareMathOperator*{\amax}{amax}", r"\amax_x", r"\operatorname*{amax}_x"),
        (r"\DeclarePairedDelimiter\ceil\lceil\rceil", r"\ceil*{x}", r"\left\lceil x\right\rceil"),
        (r"\NewDocumentCommand\f{o m}{\IfNoValueTF{#1}{#2}{#1}}", r"\f{a}\f[b]{c}", "ab"),
        (r"\newcommand\R{\ensuremath{\mathbb R}\xspace}", r"\R^2", r"\mathbb{R}^2"),
        (r"\newif\iflong\iflong\def\a{1}\else\def\a{2}\fi", r"\a", "2"),
        (r"\providecommand\alpha{a}\def\g{\gamma}", r"\alpha\g x", r"\alpha\gamma x"),
        (r"\usepackage{physics}", r"\braket{a}{b}", r"\langle a|b\rangle"),
        ("", "a % b\n + 5\\%", r"a + 5\%"),
        ("", r"a \label{x} \mbox{if $b$}", r"a \text{if \(b\)}"),
        ("", r"T^a_b^c", "T^a_b{}^c"),
        (
            "",
            r"\begin{split} a &= b \\[2pt] &= c \end{split}",
            r"\begin{aligned} a &= b \\ &= c \end{aligned}",
        ),
        ("", r"\unheardof{x}", None),
        ("", r"\left( x", None),
        ("", r"\href{https://example.org}{x}", None),
    ],
)
def test_formulas_stand_alone(tmp_path, preamble, written, expected):
    assert formulas(tmp_path, rf"\[ {written} \]", preamble) == [expected]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be x \ee", ["x"]),
        (r"\newenvironment{eq}{\begin{equation}}{\end{equation}}\begin{eq}x\end{eq}", ["x"]),
        (r"$a$$b$ $$ c $$", ["c"]),
        (r"\begin{eqnarray} a &=& b \\ &=& c \end{eqnarray}", ["a = b", "a = c"]),
        (r"\begin{align} a &< b \\ &= c \end{align}", ["a < b", "= c"]),
        (r"\iffalse \[ a \] \fi \begin{comment} \[ b \] \end{comment} \[ c \]", ["c"]),
        (r"\verb|$$| \lstinline/\[/ \[ a \]", ["a"]),
        ("It costs $5.\n\n\\[ a \\]", ["a"]),
    ],
)
def test_displays_are_found(tmp_path, body, expected):
    assert formulas(tmp_path, body) == expected


def test_inputs_and_styles(tmp_path):
    files = {
        "parts/one.tex": r"\[ \mine \] \endinput \[ b \]",
        "mine.sty": r"\def\mine{a}\newenvironment{align}{\@begin}{\end{list}}",
        "reply.tex": document("Dear editor"),
    }
    assert formulas(tmp_path, r"\input parts/one \[ c \]", r"\usepackage{mine}", **files) == [
        "a",
        "c",
    ]


@pytest.mark.parametrize(
    "loop",
    [
        r"\def\a{\a}\a",
        r"\def\a{x\a\a}\a",
        r"\def\a{\b}\def\b{\a}\a",
        r"\def\a#1{\a{#1#1}}\a{x}",
        r"\def\a{\def\a{\a\a}\a}\a",
        r"\newenvironment{e}{\begin{e}}{}\begin{e}",
        r"\input{main}",
        r"\input{other}",
    ],
)
def test_a_loop_is_cut_and_the_rest_is_read(tmp_path, loop):
    files = {"main.tex": document(loop + "\n\n" + r"\[ y \]"), "other.tex": r"\input{other}"}
    outline = read(write_archive(tmp_path, files))
    assert [equation.latex for equation in outline.equations] == ["y"]
    assert "loop" in outline.warnings[0] or "never stops" in outline.warnings[0]


def test_endless_work_is_cut_off(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SOURCE_TOKENS", 20_000)
    body = r"\[ y \]\def\a{" + "x " * 1000 + "}" + r"\a" * 1000
    outline = read(write_archive(tmp_path, {"main.tex": document(body)}))
    assert "more than the limit" in outline.warnings[0]
    assert len(outline.equations) == 1


def test_nothing_outside_the_archive_is_read_or_written(tmp_path):
    secret = tmp_path / "secret.tex"
    secret.write_text(r"\[ s \]", encoding="utf-8")
    link = tarfile.TarInfo("link.tex")
    link.type, link.linkname = tarfile.SYMTYPE, str(secret)
    inner = tmp_path / "inner"
    inner.mkdir()
    body = rf"\input{{{secret.as_posix()}}}\input{{../secret}}\input{{link}}\input{{../out}}\[ a \]"
    assert formulas(inner, body, **{"link.tex": link, "../out.tex": r"\[ o \]"}) == ["a"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["inner", "secret.tex", "source"]


@pytest.mark.parametrize("name", ["data.bin", "huge.tex"])
def test_an_archive_that_unpacks_too_far(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 2**22)
    outline = read(write_archive(tmp_path, {"main.tex": SIMPLE, name: bytes(2**23)}))
    assert "unpacks to more than the limit" in outline.warnings[0]
    assert len(outline.equations) == 1


@pytest.mark.parametrize("kind", [tarfile.GNUTYPE_LONGNAME, tarfile.XHDTYPE, tarfile.REGTYPE])
def test_a_header_that_claims_gigabytes(tmp_path, kind):
    header = tarfile.TarInfo("name")
    header.type, header.size = kind, 2**32
    (tmp_path / "source").write_bytes(tarfile.TarInfo("a").tobuf() + header.tobuf())
    assert "more than the limit" in read(tmp_path / "source").warnings[0]


@pytest.mark.parametrize("content", [b"", b"%PDF-1.5 \\x", b"plain words"])
def test_a_source_without_latex(tmp_path, content):
    (tmp_path / "source").write_bytes(content)
    assert read(tmp_path / "source").warnings == ("The source holds no LaTeX.",)


def test_the_source_of_another_paper_changes_no_equation(tmp_path):
    other = write_archive(tmp_path, {"main.tex": typeset.source()})
    outline = extract(shipped_templates() / "demo" / "paper.pdf", other, None)
    assert outline.equations
    assert all(equation.latex_origin == "page" for equation in outline.equations)
    assert "not in the source" in outline.warnings[0]


PIECES = [
    *r"{ } [ ] $ $$ & # #1 ^ _ % \\ \[ \] \a \def \let \newcommand \begin \end {align} x 1".split(),
    *r"{equation} {figure} {array} {e} \newenvironment \iffalse \else \fi \input {main}".split(),
    *r"\left \right ( \frac \text \section \caption \label \ref \cite \tag \hat \sqrt".split(),
    *r"\NewDocumentCommand \DeclareMathOperator \bibitem {thebibliography} \kern ²".split(),
    *(" ", "\n\n", "\\"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_tex_is_read(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.tex"
    path.write_text(document(r"\[ a \]" + "".join(pieces)), encoding="utf-8")
    assert read(path).equations[0].latex == "a"


@given(
    st.lists(st.tuples(st.integers(0, 2047), st.integers(0, 255)), max_size=6), st.integers(0, 3000)
)
def test_any_damage_to_an_archive_is_survived(tmp_path_factory, changes, length):
    path = write_archive(tmp_path_factory.getbasetemp(), {"main.tex": SIMPLE, "b.tex": "b"}, "w")
    data = bytearray(path.read_bytes())
    for offset, byte in changes:
        data[offset] = byte
    for content in (data[:length], gzip.compress(data)[:length]):
        path.write_bytes(content)
        assert sum(map(len, read_source(path, []).values())) <= len(data)
