import pytest

from paperread.actions import open_store
from paperread.library.timesheet import Timesheet
from paperread.model.paper import Paper

CONFLICT = b'{\n<<<<<<< HEAD\n  "read.a": 5\n=======\n  "read.a": 7\n>>>>>>> other\n}\n'


@pytest.fixture
def folder(tmp_path):
    folder = open_store(tmp_path).folder(Paper("x", "X"))
    folder.path.mkdir(parents=True)
    return folder


def sit(folder, step):
    sheet = Timesheet(folder, iter([0, 2]).__next__)
    sheet.tick(step)
    return sheet


def test_sleep_and_pauses_are_not_reading_time(folder):
    moments = iter([0, 1, 2, 3602, 3603, 3604, 3605])
    sheet = Timesheet(folder, lambda: next(moments))
    for step in ("survey.a", "survey.a", "survey.a", None, "survey.b", "read.a"):
        sheet.tick(step)
        sheet.save(print)
    saved = Timesheet(folder)
    assert (saved.of_step("survey.a"), saved.of_pass("survey"), saved.of_pass("read")) == (2, 3, 1)


def test_sittings_add_up_with_an_earlier_releases_totals(folder):
    (folder.path / "time.json").write_text('{"read.a": 10, "days": ["2020-01-02"]}', "utf-8")
    for sheet in [sit(folder, "read.a"), sit(folder, "read.a")]:
        sheet.save(print)
    saved = Timesheet(folder)
    assert (saved.of_pass("read"), saved.days[0], len(saved.days)) == (14, "2020-01-02", 2)


@pytest.mark.parametrize("name", ["time.json", "time.log"])
def test_what_cannot_be_read_is_named_and_kept(folder, name):
    (folder.path / name).write_bytes(CONFLICT)
    sit(folder, "read.b").save(print)
    saved = Timesheet(folder)
    assert saved.of_step("read.b") == 2 and name in saved.problems[0]
    assert (folder.path / name).read_bytes().startswith(CONFLICT)
