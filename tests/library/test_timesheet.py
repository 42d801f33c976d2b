from paperread.library.timesheet import Timesheet


def test_sleep_and_pauses_are_not_reading_time(tmp_path):
    moments = iter([0, 1, 2, 3602, 3603, 3604, 3605])
    sheet = Timesheet(tmp_path, lambda: next(moments))
    for step in ("survey.a", "survey.a", "survey.a", None, "survey.b", "read.a"):
        sheet.tick(step)
    sheet.save()
    saved = Timesheet(tmp_path)
    assert (saved.of_step("survey.a"), saved.of_pass("survey"), saved.of_pass("read")) == (2, 3, 1)


def test_two_sittings_add_up_over_a_damaged_file(tmp_path):
    (tmp_path / "time.json").write_text("{", "utf-8")
    sheets = [Timesheet(tmp_path, iter([0, 2]).__next__) for _ in range(2)]
    for sheet in sheets:
        sheet.tick("read.a")
        sheet.save()
    assert Timesheet(tmp_path).of_pass("read") == 4
