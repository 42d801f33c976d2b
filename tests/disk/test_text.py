import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperread.disk.text import decode, plain_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_the_same(encoding, newline):
    text = "Gödel’s proof\nsecond line\n"
    data = text.replace("\n", newline).encode(encoding)
    assert plain_text(data) == text
    assert decode(data).newline == newline


def test_one_file_may_mix_utf8_and_latin1():
    assert plain_text("é ".encode() + "ü".encode("latin-1")) == "é ü"


@given(st.binary().filter(lambda data: len(data) % 4 == 0 and b"\0\0" not in data))
def test_decoding_loses_no_byte(data):
    decoded = decode(data)
    assert decoded.encode(decoded.text) == data
