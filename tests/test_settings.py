import pytest

from paperread.errors import PaperreadError
from paperread.settings import URLS, Settings


def settings(tmp_path, **variables):
    places = {"PAPERREAD_HOME": str(tmp_path / "a"), "XDG_CACHE_HOME": str(tmp_path)}
    return Settings.from_environment(places | variables)


def test_arxiv_itself_never_gets_a_shorter_delay(tmp_path):
    hasty = settings(tmp_path, PAPERREAD_ARXIV_DELAY="0")
    assert hasty.arxiv_delay(URLS["PAPERREAD_ARXIV_API_URL"]) == 3
    assert hasty.arxiv_delay("https://ARXIV.org.:443") == 3
    assert hasty.arxiv_delay("http://127.0.0.1:1") == 0
    assert settings(tmp_path).arxiv_delay("http://127.0.0.1:1") == 3


@pytest.mark.parametrize("value", ["soon", "-1", "nan", "inf"])
def test_a_bad_delay_is_named(tmp_path, value):
    with pytest.raises(PaperreadError, match="PAPERREAD_ARXIV_DELAY"):
        settings(tmp_path, PAPERREAD_ARXIV_DELAY=value).arxiv_delay("")


def test_each_library_has_its_own_cache(tmp_path):
    assert settings(tmp_path).cache != settings(tmp_path, PAPERREAD_HOME=str(tmp_path)).cache


def test_the_key_has_two_names_and_never_shows(tmp_path):
    keyed = settings(tmp_path, S2_API_KEY=" hush\n")
    assert keyed.s2_key == "hush"
    assert "hush" not in repr(keyed)
