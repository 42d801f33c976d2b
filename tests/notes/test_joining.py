"""Whatever two versions of the notes hold, joining them loses no line of the reader's."""

from textwrap import indent

from hypothesis import given
from hypothesis import strategies as st

from paperread.notes.authorship import fingerprint
from paperread.notes.document import Document
from paperread.notes.receipts import receipts_in, with_more_receipts, with_receipts
from paperread.notes.twins import without_twins
from paperread.notes.versions import OtherVersion
from tests.notes.test_editing import LINES, NOTES, OWN, keeps

WRITTEN = set(map(fingerprint, LINES))
OTHERS = [f"<!-- part: saved.{name} -->\n" for name in ("start.0", "a.1", "a.2", "b.3")]
OTHERS += [
    "- [x] **Two** <!-- step: survey.two -->\n",
    "- [ ] Reworded <!-- step: survey.two -->\n",
]


@st.composite
def versions(draw, name):
    """Lines in any order, among which the reader's own are numbered."""
    lines = draw(st.lists(st.sampled_from([*LINES, *OWN, *OTHERS, None, None, None]), max_size=40))
    return Document("".join(line or f"  {name}{n}.\n" for n, line in enumerate(lines)))


def own_lines(document, name):
    return sorted(line for line in document.lines if line.startswith(f"  {name}"))


@given(versions("here"), versions("there"))
def test_a_copy_is_joined_whole(here, there):
    joined = Document("".join(OtherVersion("".join(there.lines), (), ()).apply(here)))
    for document in (joined, without_twins(joined, WRITTEN)):
        assert own_lines(document, "here") == own_lines(here, "here")
        assert own_lines(document, "there") == own_lines(there, "there")


@given(versions("here"))
def test_receipts_change_no_other_line(document):
    receipts = {"start": 0, "a": 7, "b": 3}
    renewed, added = (
        Document("".join(write(document, receipts)))
        for write in (with_receipts, with_more_receipts)
    )
    others = "".join(line for line in document.lines if line.strip() and "saved." not in line)
    assert receipts_in(renewed) == receipts_in(added) == receipts
    assert keeps(others, "".join(renewed.lines)) and "".join(renewed.lines).count("saved.") == 3
    assert keeps("".join(document.lines), "".join(added.lines))


def test_each_sides_answers_return_to_their_questions():
    why, tick = "  **Why?** <!-- ask: survey.why -->\n\n", "**Two** <!-- step: survey.two -->\n"
    merged = NOTES.replace(why, f"{why}  Ours.\n\n- [x] {tick}  Theirs.\n\n")
    first, second, _ = without_twins(Document(merged), WRITTEN).steps
    assert (first.questions[0].answer, second.done) == ("Ours.\n\nTheirs.", True)
    assert second.questions[0].text == "Read on?"


def test_two_answers_with_lines_in_common_each_stay_whole():
    ours = "```\na = 1\n\nreturn x\n```\n\nPros:\n- fast\n- simple\n\n"
    theirs = "```\nb = 2\n\nreturn x\n```\n\nCons:\n- fast\n- hard\n\n"
    here, there = (NOTES.replace("why -->\n\n", f"why -->\n\n{one}") for one in (ours, theirs))
    joined = "".join(OtherVersion(there, (), ()).apply(Document(here)))
    assert joined == NOTES.replace("why -->\n\n", f"why -->\n\n{ours}{theirs}")


def test_two_budgets_for_one_pass_leave_one_heading():
    heading = "## Pass 1: Survey (7 min)\n"
    bare = NOTES.replace(" <!-- part: survey -->", "")
    other = heading.replace("7", "9")
    written = WRITTEN | {fingerprint(heading), fingerprint(other)}
    joined = without_twins(Document(bare.replace(heading, heading + other)), written)
    assert "".join(joined.lines).count("## Pass 1") == 1


def test_code_under_a_question_that_stands_twice_stays_whole():
    why = "  **Why?** <!-- ask: survey.why -->\n\n"
    ours, theirs = (f"```\n{name} = 1\n\nreturn x\n```" for name in "ab")
    both = "".join(f"{why}{indent(code, '  ')}\n\n" for code in (ours, theirs))
    (question,) = without_twins(Document(NOTES.replace(why, both)), WRITTEN).steps[0].questions
    assert question.answer == f"{ours}\n\n{theirs}"
