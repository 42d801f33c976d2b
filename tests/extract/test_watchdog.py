import pytest

from paperread.extract import limits
from paperread.extract.watchdog import attempt

pytestmark = pytest.mark.portable


def test_endless_work_becomes_a_warning(monkeypatch):
    monkeypatch.setattr(limits, "STAGE_SECONDS", 0.05)
    warnings = []
    with attempt("The text", warnings):
        while True:
            pass
    assert warnings == ["The text could not be read within the limit of time."]


def test_a_bug_is_called_a_bug():
    warnings = []
    with attempt("The text", warnings):
        raise IndexError
    assert warnings == ["The text could not be read, owing to a bug in paperread (IndexError)."]
