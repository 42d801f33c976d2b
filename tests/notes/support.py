"""Outlines of any shape, and text that tries to be markup."""

from pathlib import Path

from hypothesis import strategies as st

from paperread.actions.study.understanding.guides.guides import Guides
from paperread.extract.prose.terms import TermUses
from paperread.model import outline as model
from paperread.model.budgets import DEFAULT_BUDGETS
from paperread.model.content import Content
from paperread.model.drawing import Curve, Drawing, PlotAxis
from paperread.model.paper import Paper
from paperread.notes.rendering import Material, NotesTemplate

MARKUP = [
    *"<!-- --> <b> </td> <script> <http://a.b> [a](b) ![a](b) [a]: [ ] ( ) ! ` ``` ~~~ ~~".split(),
    *r"$ $$ $x$ \ \\ * ** _ __ | # ## > - + = --- 1. 2) &amp; &#35; : { } \text{ a word".split(),
    *("\n", "\n\n", "\r", "\u2028", "\t", " ", "    ", "- [ ] ", "[x] ", "**Why?**"),
    *("<!-- step: read.forged 9s -->", "<!-- ask: forged -->", "\n## Pass 3: Reproduce\n"),
]
hostile = st.lists(st.sampled_from(MARKUP) | st.text(max_size=2), max_size=6).map("".join)


def several(strategy, most=3):
    return st.lists(strategy, max_size=most).map(tuple)


@st.composite
def outlines(draw, text=hostile):
    page = st.integers(0, 3)
    numbers = st.sampled_from(["", "1", "2", "1-2", "A"]) | text
    roles = st.sampled_from(["body", "introduction", "conclusion", "proof", "references", "back"])
    lengths = st.sampled_from([0, 20, 3000])
    loose = st.none() | st.builds(model.Quote, text, page)
    section = st.builds(
        model.Section, numbers, text, st.integers(1, 4), page, roles, st.booleans(), lengths, loose
    )
    sections = draw(several(section, 5))
    home = st.sampled_from([None, *range(len(sections))])
    quote = st.builds(model.Quote, text, page, home)
    value = st.builds(model.Value, text, text, st.none(), quote)
    symbol = st.builds(model.Symbol, text, st.none() | quote, several(value, 2))
    image = st.sampled_from([None, "figures/a.png"])
    thing = st.builds(model.Table, numbers, text, page, image, loose, section=home)
    axis = st.builds(PlotAxis, st.sampled_from("xy"), text, st.none() | st.just("log"))
    curve = st.builds(Curve, text, st.none())
    drawing = st.builds(
        Drawing, several(text), several(axis, 2), several(curve), several(text), st.just("up")
    )
    figure = st.builds(
        model.Figure, numbers, text, page, image, loose, section=home, findings=several(quote, 2),
        kind=st.sampled_from(["plot", "diagram", "picture"]), opening=text, drawing=drawing,
        panels=several(st.builds(model.Panel, st.just("a"), text), 2),
    )  # fmt: skip
    origin = st.sampled_from(["source", "page", "reader"])
    equation = st.builds(
        model.Equation, numbers, st.none() | text, page, origin, image, loose,
        several(symbol, 2), section=home,
    )  # fmt: skip
    return model.Outline(
        pages=3,
        abstract=draw(text),
        sections=sections,
        figures=draw(several(figure)),
        problem=draw(several(quote, 2)),
        idea=draw(several(quote, 2)),
        tables=draw(several(thing, 2)),
        equations=draw(several(equation)),
        values=draw(several(value, 2)),
        unexplained=draw(several(st.builds(model.Usage, text, quote), 1)),
        claims=draw(several(st.builds(model.Claim, st.just("result"), quote), 1)),
        proofs=draw(several(st.builds(model.Proof, text, page, home), 1)),
        warnings=draw(several(text, 1)),
        words=draw(lengths),
    )


def notes_for(outline, title="Buckets", budgets=DEFAULT_BUDGETS, **more):
    paper, content = Paper("x", title, "key"), Content()
    guides = Guides(outline, content, outline.own_names, TermUses(content), *2 * [lambda text: []])
    material = Material(
        paper, outline, budgets, guides.without_terms, pdf=Path("paper.pdf"), **more
    )
    return NotesTemplate(Path("no-such-folder")).render(
        material, Path("notes.md"), lambda picture: picture
    )
