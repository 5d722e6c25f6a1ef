import pytest

from unit.read.loaded import Loaded, refusal

WESTERN = ["niño", "café €5", "“hi” – it’s", "Größe", "ÉCOLE", "£5", "µs ±2", "ção", "it’s", "ñu"]
JAPANESE = ["合格", "不合格です", "良い", "はい", "日本語のメモ、です。", "人間"]


def with_note(note, rows_above=2):
    return "human,judge,note\n" + "pass,fail,fine\n" * rows_above + f"fail,fail,{note}\n"


@pytest.mark.parametrize("rows_above", [2, 3_000])
@pytest.mark.parametrize(
    ("encoding", "note"),
    [*(("cp1252", note) for note in WESTERN), *(("cp932", note) for note in JAPANESE)],
)
def test_one_word_in_a_code_page_is_read_as_written(encoding, note, rows_above):
    table = Loaded(with_note(note, rows_above).encode(encoding))
    assert (table["note"][-1], table.settings["encoding"], table.doubts) == (note, encoding, [])
    assert "not UTF-8" in "".join(table.notes.values())


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"])
@pytest.mark.parametrize("note", ["plain", "合格 ✓ 🙂"])
def test_wide_text_is_read_with_or_without_its_mark(encoding, note):
    assert Loaded(with_note(note).encode(encoding))["note"][-1] == note


def test_any_codec_can_be_named():
    assert Loaded(with_note("хорошо").encode("koi8-r"), encoding="KOI8-R")["note"][-1] == "хорошо"


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13"])
def test_what_is_no_text_encoding_is_refused(name):
    assert f"“{name}” is not the name of a text encoding" in refusal(with_note(""), encoding=name)


def test_bytes_that_do_not_fit_are_refused_by_line():
    message = refusal(with_note("café").encode("cp1252"), encoding="utf-8")
    assert message.startswith("Line 4 is not utf-8")
    assert "--encoding" in message


def test_a_file_in_two_encodings_is_asked_about():
    data = with_note("très bien ✓").encode() + "pass,fail,café €5\n".encode("cp1252")
    assert [doubt.code for doubt in Loaded(data).doubts] == ["encoding-unsure"]
