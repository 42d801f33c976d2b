import gzip

import pytest

from paperread.actions.study.understanding.explain import Explainer
from paperread.library.glossary import Glossary
from paperread.resources import shipped_templates

PAPER = r"""\documentclass{article}\begin{document}\section{Introduction}
%s
\begin{thebibliography}{9}
\bibitem{a} Ann Abel and Bo Berg. Recurrent neural networks for buckets. In Meeting, 2019.
\bibitem{b} Cy Cole and Di Dean. Wet things of every size. In Meeting, 2020.
\end{thebibliography}\end{document}"""


@pytest.fixture
def hold(paperread, server):
    """Put a paper with this text into the library. It has a source and no PDF."""

    def fetch(name, text):
        server.add(name, title=f"Paper {name}", source=gzip.compress((PAPER % text).encode()))
        paperread("fetch", name)
        (paperread.folder(name) / "paper.pdf").unlink()
        paperread("outline", name)
        return name

    return fetch


def explained(paperread, *arguments):
    return paperread("explain", *arguments, "--json").json["explanations"]


def test_the_library_comes_first_then_the_cited_work_then_the_glossary(paperread, hold, primer):
    def origins(name):
        terms = ("RNN", "NLP", "WTX")
        return [explained(paperread, term, "--paper", name)[0]["origin"] for term in terms]

    text = r"We run an RNN~\cite{a} for our NLP~\cite{b}. It is scored with WTX~\cite{b} as usual."
    user = hold("2301.00001", text)
    # The work cited for NLP has nothing to do with it, and the glossary does not know WTX.
    assert origins(user) == ["reference", "glossary", "reference"]
    paperread("fetch", primer.id)
    assert origins(user) == ["library", "library", "reference"]
    assert explained(paperread, "NLP", "--paper", primer.id)[0]["origin"] == "paper"
    out = paperread("explain", "NLP", user).out
    assert "natural language processing" in out
    assert "in your library" in out


def test_a_symbol_is_found_however_it_is_typed(paperread, hold):
    hold(
        "2301.00001",
        r"We use a rate of $\beta_1 = 0.9$ here. We denote the depth as $L$ and the width as $H$. "
        r"It follows at once that \begin{equation} y_t = 2 z \end{equation}",
    )
    for term in (r"\beta_1", "β1", "β₁", "beta_1", "beta1", r"$\beta_{1}$"):
        assert explained(paperread, term)[0]["meaning"] == "“We use a rate of β₁ = 0.9 here.”"
    assert "the width as H" in explained(paperread, "H")[0]["meaning"]
    (result,) = explained(paperread, "y_t")
    assert (result["meaning"], result["source"]) == ("yₜ = 2z", "Equation 1 of this paper")
    assert '"z"' in paperread("explain", "z", code=1).error


def test_a_symbol_comes_with_its_definition_value_and_page(paperread):
    paperread("add", shipped_templates() / "demo" / "paper.pdf")
    out = paperread("explain", "d_k").out
    assert out.splitlines().count("dₖ") == 1
    assert out.index("number of entries in one key") < out.index("dₖ = 8")
    assert "From this paper, p. 2." in out


def test_the_glossary_answers_without_a_paper(paperread):
    assert explained(paperread, "label", "smoothing")[0]["origin"] == "glossary"
    assert "From the glossary." in paperread("explain", "bleu").out
    assert "Did you mean softmax" in paperread("explain", "softmaks", code=1).error
    assert not paperread.home.exists()


def test_a_sign_and_groundwork_come_with_examples(paperread):
    assert explained(paperread, "O(n)")[0]["meaning"].startswith("Big O.")
    assert explained(paperread, "⊙")[0]["example"] == "(1, 2) ⊙ (3, 4) = (3, 8)"
    assert "Example: [1 2; 3 4]ᵀ = [1 3; 2 4]" in paperread("explain", "transpose").out
    assert explained(paperread, "byte-pair", "encoding")[0]["term"] == "BPE"


def test_a_symbol_has_its_phrase_and_a_citation_its_sentences(paperread, hold):
    hold("2401.00007", r"Here $V$ is the vocabulary size. Buckets were studied before \cite{b}.")
    assert explained(paperread, "V")[0]["phrase"] == "the vocabulary size"
    for citation in ("[2]", "Cole and Dean, 2020"):
        entry, sentence = (found["meaning"] for found in explained(paperread, citation))
        assert "Wet things" in entry and "studied before" in sentence


def test_a_papers_groundwork_is_simplest_first(paperread, primer, library):
    paperread("fetch", "2301.00042")
    with library._store() as store:
        terms = [found.term for found in Explainer(store, store.get("2301.00042")).groundwork()]
        levels = [Glossary(store.templates).loosely(term).level for term in terms]
    assert levels == sorted(levels) and levels[0] < levels[-1] and len(set(terms)) == 5


def test_the_papers_own_definition_comes_before_ours(paperread, hold):
    hold("2401.00008", "Bandits pull levers. The regret is the reward that a player forgoes.")
    own, ours = explained(paperread, "regret")
    assert own["meaning"] == "“The regret is the reward that a player forgoes.”"
    assert (own["origin"], ours["origin"]) == ("paper", "glossary")


def test_a_term_that_is_only_used_is_shown_as_just_that(paperread, hold):
    hold("2401.00008", "We open the sluice at noon on each day.")
    found = paperread("explain", "sluice", code=1)
    assert "First used: “We open the sluice at noon on each day.”" in found.out


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("We slide a kernel over each image. The kernel has a stride of two.", "In convolutions"),
        ("Take a homomorphism of rings. Its kernel then vanishes at once.", "In algebra"),
        ("We roast each kernel until it pops. One kernel in ten stays shut.", None),
    ],
)
def test_our_entry_is_given_only_in_the_papers_sense(paperread, hold, text, sense):
    hold("2401.00008", text)
    found = paperread("explain", "kernel", "--json", code=0 if sense else 1).json
    senses = [one["meaning"].partition(":")[0] for one in found["explanations"]]
    assert senses == ([sense] if sense else [])
    assert ("in algebra" in found["other_senses"]) == (not sense)


@pytest.mark.parametrize(("beside", "is_listed"), [("the gradient", True), ("the puck", False)])
def test_groundwork_leaves_out_a_word_in_another_sense(paperread, hold, beside, is_listed):
    name = hold("2401.00008", f"We give {beside} some momentum. More momentum keeps it going.")
    paperread("plan")
    notes = (paperread.folder(name) / "notes.md").read_text("utf-8")
    assert ("- momentum: In optimisers:" in notes) == is_listed


def test_a_star_is_explained_as_the_paper_uses_it(paperread, hold):
    hold("2401.00008", r"The best lever pays $\mu^*$ on average in each round.")
    assert [one["term"] for one in explained(paperread, "∗")] == ["x*"]


def test_an_entry_of_ones_own_may_name_its_cues(paperread, hold):
    hold("2401.00008", "We hash each word into a bucket. We then empty the pail at once.")
    (paperread.home / "templates").mkdir(exist_ok=True)
    (paperread.home / "templates/glossary.toml").write_text(
        '[bucket]\nmeans = "A slot."\nsense = "in hashing"\ncues = ["hash"]\n'
        '[pail]\nmeans = "A tub."\nbeside = "water"\n',
        "utf-8",
    )
    assert explained(paperread, "bucket")[0]["meaning"] == "In hashing: A slot."
    paperread("explain", "pail", code=1)
