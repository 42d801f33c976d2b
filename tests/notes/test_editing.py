import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.notes.display import show_step
from paperread.notes.document import Document
from paperread.notes.editing import Answer, Ticks
from paperread.notes.encoding import decode_notes, encode_notes
from paperread.notes.merging import merge
from paperread.notes.progress import progress_of

NOTES = r"""# Title <!-- part: title -->

## Pass 1: Survey (7 min) <!-- part: survey -->

- [ ] **One**, [p. 4](paper.pdf#page=4) (2 min) <!-- step: survey.one 120s -->

  > It costs \$5 \* d_k.

  $$
  \sqrt{d_k}
  $$

  | symbol | the paper says | value |
  |---|---|---|
  | $h$ | heads \| tails | 8 |

  **Why?** <!-- ask: survey.why -->

- [ ] **Two** <!-- step: survey.two -->

  **Read on?** <!-- ask: survey.decision -->

## Pass 2: Read <!-- part: read -->

- [ ] **Three** <!-- step: read.three -->
"""
LINES = NOTES.splitlines(keepends=True)
OWN = ["mine\n", "```\n", "# Mine\n", "- [x] mine\n", "  **Mine?**\n", "\n", "<!--\n", "$$\n"]
edited = st.lists(st.sampled_from(LINES + OWN), max_size=25).map("".join)


def keeps(old, new):
    remaining = iter(new.splitlines())
    return all(line in remaining for line in old.splitlines())


def ticked(data):
    old = decode_notes(data, "notes.md")
    return encode_notes(old, Ticks(("survey.two",)).apply(Document(old.text)))


def test_a_step_reads_as_plain_text():
    shown = show_step(Document(NOTES).steps[0])
    assert (shown.title, shown.page) == ("One, p. 4", 4)
    assert [line.text for line in shown.lines if line.text] == [
        "It costs $5 * d_k.",
        "√dₖ",
        "h = 8: heads | tails",
    ]


def test_notes_whose_anchors_were_stripped_still_work():
    bare = Document("".join(line.partition(" <!--")[0].rstrip() + "\n" for line in LINES))
    assert [step.pass_name for step in bare.steps] == ["survey", "survey", "read"]
    assert (bare.steps[0].questions[0].text, str(bare.budget("survey"))) == ("Why?", "7 min")
    assert merge(bare, Document(NOTES), set()) == (bare.lines, 0)


def test_a_decision_typed_in_an_editor_counts_until_reading_goes_on():
    dropped = NOTES.replace("decision -->", "decision --> drop it")
    assert progress_of(Document(dropped)).state == "dropped"
    assert progress_of(Document(dropped.replace("[ ]", "[x]"))).state == "done"


def test_a_latin1_file_keeps_its_bytes():
    data = f"Für mich\n{NOTES}".replace("\n", "\r\n").encode("latin-1")
    assert ticked(data) == data.replace(b"[ ] **Two", b"[x] **Two")


@given(edited, st.text(st.characters(codec="utf-8", categories=["L", "P", "S", "Zs"])))
def test_an_answer_is_kept_whatever_became_of_the_file(text, typed):
    step = Document(NOTES).steps[0]
    answered = "".join(Answer.to(step, step.questions[0], f"{typed} zebra").apply(Document(text)))
    document = Document(answered)
    assert keeps(text, answered)
    assert "zebra" in "".join(document.lines[document.find("survey.why").start :])
    assert not any("<!-- step" in show_step(step).title for step in document.steps)


@given(edited)
def test_a_refresh_only_adds_and_a_second_adds_nothing(text):
    merged = "".join(merge(Document(text), Document(NOTES), set())[0])
    assert keeps(text, merged)
    assert merge(Document(merged), Document(NOTES), set())[1] == 0


@pytest.mark.parametrize(
    "quoted",
    [
        "```\n- [ ] no step\n```\n",
        "````md\n```\n- [ ] no step\n```\n````\n",
        "~~~\n```\n- [ ] no step <!-- step: read.copied -->\n~~~\n",
        "<!--\n- [ ] no step\n\n- [ ] nor this\n-->\n",
        "```\n- [ ] left open\n",
        "<!--\n- [ ] left open\n",
        "```a``` is no fence\n",
    ],
)
def test_a_checkbox_in_a_fence_or_a_comment_is_no_step(quoted):
    text = NOTES.replace("- [ ] **Two", f"{quoted}\n- [ ] **Two")
    assert [step.id for step in Document(text).steps] == ["survey.one", "survey.two", "read.three"]


def test_notes_that_mix_encodings_keep_their_bytes_and_their_letters():
    answers = "\n  Für mich\n".encode("latin-1") + "\n  α – β\n".encode()
    data = NOTES.encode().replace(b"survey.why -->\n", b"survey.why -->\n" + answers)
    assert (
        Document(decode_notes(data, "notes.md").text).steps[0].questions[0].answer
        == "Für mich\n\nα – β"
    )
    assert ticked(data) == data.replace(b"[ ] **Two", b"[x] **Two")
