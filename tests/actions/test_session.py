import pytest

from paperread import NotFoundError, NotHeldError, UsageError
from paperread.actions import open_store
from paperread.actions.study.notes.session import ReadingSession
from paperread.model.highlight import Highlight


@pytest.fixture
def session(library, primer, clock):
    library.fetch(primer.id)
    return ReadingSession(open_store(), None, clock=clock.monotonic)


def test_a_line_goes_to_the_first_open_question_and_then_to_the_last(session):
    session.answer("one")
    session.answer("two")
    assert [question.answer for question in session.step.questions] == ["one\n\ntwo"]


def test_the_survey_cannot_be_finished_without_a_decision(library, session):
    with pytest.raises(UsageError):
        session.decide("later")
    while not session.step.asks_decision:
        session.finish()
    with pytest.raises(UsageError):
        session.finish()
    session.answer("Drop a line to the authors.")
    assert library.status().decision is None
    session.decide("later")
    assert (session.step, library.status().state) == (None, "later")


def test_a_pause_stops_the_clock(library, session, clock):
    for paused in (False, True, True, False):
        session.pause(paused)
        clock.sleep(2)
        session.tick()
    session.close()
    assert library.status().to_dict()["passes"][0]["seconds"] == 4


def test_going_to_a_step(session):
    session.go_to("reproduce.workspace")
    assert session.step.pass_name == "reproduce"
    with pytest.raises(NotFoundError):
        session.go_to("read.nothing")


def test_two_sessions_lose_nothing(library, session):
    other = library.session()
    session.answer("from one")
    other.answer("from the other")
    other.finish()
    session.follow_edits()
    assert session.step.id == other.step.id
    session.back()
    assert session.step.questions[0].answer == "from one\n\nfrom the other"


@pytest.mark.parametrize("move", ["finish", "follow_edits"])
def test_it_stops_when_its_paper_is_removed(library, session, clock, move):
    clock.sleep(2)
    session.tick()
    library.remove()
    with pytest.raises(NotHeldError):
        getattr(session, move)()
    session.close()
    assert not session.folder.path.exists()


def test_an_untick_stays_at_its_step_and_outlasts_an_old_buffer(library, session):
    first = session.step.id
    session.finish()
    old_buffer = session.notes.read_bytes()
    session.back()
    session.untick()
    assert (session.step.id, session.step.done) == (first, False)
    session.notes.write_bytes(old_buffer)
    assert library.session().step.id == first


def test_struck_out_words_are_told_from_a_highlight(library, session):
    marked = [Highlight(1, "a ~ b", "No.", is_struck=True), Highlight(1, "a ~ b")]
    for highlight in marked:
        session.keep(highlight)
    assert session.highlights == marked
    assert "> ~~a \\~ b~~ ([p. 1]" in session.notes.read_text("utf-8")
    (digest,) = library.digest()
    assert [remark.kind for remark in digest.remarks] == ["struck", "highlight"]
    assert "**Struck out, p. 1**\n\n> ~~a \\~ b~~\n\nNo." in digest.markdown


def test_a_hint_is_for_the_function_of_the_step(session):
    *_, last = (step.id for step in session.document.steps if step.id.startswith("reproduce.task-"))
    session.go_to(last)
    assert f"reproduce.task-{session.workspace(hint=True).hints.step}" == last
