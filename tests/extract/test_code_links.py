"""Only code that the authors offer is called their own."""

import pytest

from paperread.extract.draft import Draft, Heading, Paragraph
from paperread.extract.outline import extract
from paperread.extract.prose.addresses import code_in_abstract
from paperread.extract.prose.code_links import find_code
from paperread.extract.prose.sentences import split_sentences
from paperread.model.notation import END, SUP

URL = "https://github.com/example/gears"
OTHER = "https://github.com/sample/cogs"


def kinds(text, footnote=None, section="Experiments", targets=()):
    """Of the links on page 5. A ^ is the footnote's mark."""
    text = text.replace("URL", URL).replace("OTHER", OTHER).replace("^", f"{SUP}3{END}")
    paragraphs = [Paragraph(text, [(0, 5)], 0)]
    if footnote:
        note = footnote.replace("URL", URL)
        paragraphs.append(Paragraph(note, [(0, 5)], 0, "footnote", marker="3"))
    draft = Draft([Heading("4", section, 1, 5)], paragraphs, links=[(url, 5) for url in targets])
    return {link.url: link.kind for link in find_code(draft, split_sentences(paragraphs))}


@pytest.mark.parametrize(
    "words",
    [
        ["Our PyTorch implementation is available at URL."],
        ["We have released the source code of GearNet at URL."],
        ["We make GearNet available at: URL"],
        ["The code we used to turn the gears can be found at URL."],
        ["Scripts to reproduce the figures are provided in URL."],
        ["We turn each gear twice. The code and the data are available at URL."],
        ["Our code^ is publicly available.", "URL"],
        ["We release our code and models.^", "See URL."],
        ["We release GearNet at URL and will keep it turning."],
        ["Our experiment code^ turns the gears.", "The source code with demo data: URL"],
        ["We turn it. The weights, pretraining code and evaluation code are open sourced at URL."],
        ["We turn each gear. All the code is online at URL."],
        ["In this section we test GearNet on brass.^", "Source code: URL"],
    ],
)
def test_offered(words):
    assert kinds(*words) == {URL: "own"}


@pytest.mark.parametrize("section", ["Introduction", "Experiments"])
@pytest.mark.parametrize(
    "words",
    [
        ["Our implementation is based on the open-source code available at URL."],
        ["We use the official implementation at URL."],
        ["Their code is available at URL."],
        ["The code of CogNet is available at URL."],
        ["The CogNet library is available at URL."],
        ["CogNet [4] stacks two cogs. The code is available at URL."],
        ["We compare with CogNet. Code is available at URL."],
        ["Code to reproduce the results of Probe et al. is available at URL."],
        ["We thank Ann Probe, whose code is available at URL."],
        ["Our code and models are also available at Cog Kit: URL"],
        ["Our data set is available at URL."],
        ["We make the data set available at URL."],
        ["We release our code, written in Cogs (URL)."],
        ["Our code calls a solver that is available at URL."],
        ["Our code calls CogNet, available at URL."],
        ["We make use of the solver available at URL."],
        ["The COGS code used in this work is available at URL."],
        ["The library used in our experiments is available at URL."],
        ["We provide results for the code available at URL."],
        ["We share our code, which needs the solver at URL."],
        ["We release our code, written in PyCog^.", "URL"],
        ["This is the TensorFlow implementation^ of CogNet [4].", "URL"],
        ["We use CogNet as it is.^", "Code is available at URL."],
    ],
)
def test_only_mentioned(words, section):
    assert kinds(*words, section=section) == {URL: "mentioned"}


@pytest.mark.parametrize(
    ("claim", "kind"),
    [
        ("We propose Gears, a way to turn.", "own"),
        ("We call our approach GEARS.", "own"),
        ("We present a new turning method (Gears).", "own"),
        ("We propose Cogs, which beats Gears.", "mentioned"),
        ("We propose an extension of a method called Gears.", "mentioned"),
        ("We propose Gears-based turning.", "mentioned"),
    ],
)
def test_an_offered_repository_with_the_name_that_the_paper_coins(claim, kind):
    text = f"{claim} Turning is old [4].^"
    assert kinds(text, "Code: URL", section="Introduction") == {URL: kind}
    assert kinds(text, "A third-party implementation is at URL", "Introduction") == {
        URL: "mentioned"
    }


def test_a_footnote_that_ran_into_the_text_is_read_by_itself():
    text = "We test our model on brass.^ As in [4], it is a kind of ^Code is available at URL"
    assert kinds(text) == {URL: "own"}


def test_a_licence_is_no_code():
    licence = f"{URL}/blob/main/LICENSE"
    assert kinds(f"Gears: URL, MIT license: {licence}.", targets=[licence]) == {URL: "mentioned"}


def test_a_bare_offer_counts_where_the_paper_speaks_of_itself():
    text = "CogNet stacks two cogs. The code is available at URL."
    assert kinds(text, section="Conclusion") == {URL: "own"}
    assert kinds(text, section="Related Work") == {URL: "mentioned"}


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Our code is available at URL (the model) and OTHER (the plots).", "own"),
        ("Our code is available at URL, and builds on OTHER.", "mentioned"),
        ("Our code is available at URL and the data at OTHER.", "mentioned"),
    ],
)
def test_each_link_of_a_sentence_is_judged(text, other):
    assert kinds(text) == {URL: "own", OTHER: other}


def test_a_broken_address_takes_the_target_that_it_spells():
    text = "Our code is available at https://github.com/ example/gears."
    assert kinds(text, targets=[OTHER, URL]) == {URL: "own", OTHER: "mentioned"}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"12 pages. Code: {URL}", "own"),
        (rf"GearNet code will be released at \url{{{URL}}}.", "own"),
        (f"The trained GearNet models and the source code were released at: {URL}", "own"),
        (f"We study the Cogs package, available at {URL}.", "mentioned"),
        (f"12 pages, see {URL}", "mentioned"),
    ],
)
def test_an_abstract_or_a_comment(text, kind):
    assert [(link.url, link.kind) for link in code_in_abstract(text)] == [(URL, kind)]


@pytest.mark.parametrize(
    ("file", "own", "mentioned"),
    [
        ("more-papers/afm.pdf", "hexiangnan", "geffy"),
        ("more-papers/vit.pdf", "google-research", "csrhddlam"),
        ("papers/1810.04805/paper.pdf", "google-research", "tensorflow"),
    ],
)
def test_real_papers(shared, file, own, mentioned):
    links = extract(shared / file, None, None).code
    found = [(link.url.split("/")[3], link.kind) for link in links]
    assert found == [(own, "own"), (mentioned, "mentioned")]
