"""No file is misread, however short it is or however few its accents."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import limits
from rules.words.decoding import decode

MARKED = ["utf-8-sig", "utf-16", "utf-32"]
UNMARKED = ["utf-16-le", "utf-16-be"]
WINDOWS_LETTERS = bytes(range(128, 256)).decode("cp1252", "ignore")
FILES = [
    "x{} HD 1",
    "F{}e HD 1\n",
    "HD,Name\r\n1,Caf{}",
    'token = "abc" # {}\n',
    '{{"format":1,"name":"Zo{}"}}',
    "| Name | HD |\n|------|----|\n| F{}e  | 1  |\n",
    "Name,HD,HP,AC,,,,\nF{}e,1,3,6,,,,\n" + ",,,,,,,\n" * 200,
    "Newt HD 1\n" * 400 + "Caf{} HD 2\n",
]
TEXT = st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufeff") | st.sampled_from("\t\r\n"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", *MARKED, *UNMARKED])
@pytest.mark.parametrize("file", FILES, ids=lambda file: file[:12])
def test_one_accented_letter(file, encoding):
    texts = [file.format(letter) for letter in WINDOWS_LETTERS]
    assert [text for text in texts if decode(text.encode(encoding), lenient=True) != text] == []


@given(TEXT, st.sampled_from(["utf-8", *MARKED]), st.booleans())
def test_any_text_in_utf_8_or_with_a_mark(text, encoding, lenient):
    assert decode(text.encode(encoding), lenient=lenient) == text


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize(
    "text",
    ["", "a", "é", "€", "{}", "BM Fée HD 1", "OTTO HD 1", "# coding: cp1252\nFée", "+AGE- ~{ab~}", "Fée\0\0", "é\x1a"],
)
def test_utf_8_that_looks_like_something_else(text, lenient):
    assert decode(text.encode(), lenient=lenient) == text


@pytest.mark.parametrize("encoding", UNMARKED)
@pytest.mark.parametrize(
    "text", ["Orc HD 1", "Name,HD,HP,AC,,,,\nFee,1,3,6,,,,\n", "Name,HD\nГоблин,1\nОрк,2", "2 勇者 HD 1"]
)
def test_short_utf_16_without_a_mark(text, encoding):
    assert decode(text.encode(encoding), lenient=True) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_is_at_the_end_of_the_largest_file(encoding):
    text = "Newt HD 1\n" * (limits.UPLOAD_BYTES // 10 - 1) + "Fée HD 1"
    assert decode(text.encode(encoding), lenient=True)[-20:] == text[-20:]


def test_bad_bytes_raise_unless_lenient():
    with pytest.raises(UnicodeError):
        decode(b"F\xe9e \x81 HD 1")
    assert decode(b"F\xe9e \x81 HD 1", lenient=True) == "Fée \x81 HD 1"
