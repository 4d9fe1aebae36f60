import pytest

from poker.files import decoding
from poker.files.decoding import ENCODINGS, EncodingRefusal
from poker.files.phh import read_hands
from poker.files.rosters import read_roster
from poker.files.saves import read_save
from poker.files.sheets import guessed_encoding
from poker.files.structures import read_structure
from tests.poker.files.examples import HAND, SAVE, workbook
from tests.saves import REBUY_NIGHT, save

WESTERN = ["Zoë Müller", "João Peña", "Søren O’Neil"]
CYRILLIC = ["Иван Петров", "Мария Соколова", "Сергей Волков"]


def names(data, encoding=None):
    return [line.name for line in read_roster(data, encoding) if line.name]


@pytest.mark.parametrize(
    ("encoding", "people", "guess"),
    [
        ("cp1252", WESTERN, "cp1252"),
        ("cp1251", CYRILLIC, "cp1251"),
        ("utf-8", ["Ann", "Bo", "Cy"], None),
        ("utf-8", WESTERN, None),
        ("utf-8", ["Оля", "Ann Lee", "Bo"], None),
        ("utf-8-sig", WESTERN, None),
        ("utf-8-sig", CYRILLIC, None),
        ("utf-16", WESTERN, None),
        ("utf-16", ["山田 花子", "Bo", "Cy"], None),
    ],
)
def test_three_names_in_a_common_encoding_need_no_help(encoding, people, guess):
    data = "\r\n".join(people).encode(encoding)
    assert (names(data), guessed_encoding(data)) == (people, guess)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("people", [["Ann", "Bo", "Cy"], WESTERN, CYRILLIC])
def test_other_wide_encodings_are_refused_until_they_are_named(encoding, people):
    data = "\r\n".join(people).encode(encoding)
    with pytest.raises(EncodingRefusal, match="Choose its encoding"):
        names(data)
    assert names(data, encoding) == people


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_on_the_menu_can_be_read(encoding):
    people = ["Zoë", "Иван", "Łucja", "Νίκος", "דוד", "محمد", "山田"]
    people = [name for name in people if name.encode(encoding, "ignore").decode(encoding) == name]
    assert people
    assert names("\n".join(people).encode(encoding), encoding) == people


def test_every_reader_takes_an_encoding():
    def wide(text):
        return text.encode("utf-16-be"), "utf-16-be"

    assert read_structure(*wide("25/50\n50/100")).levels[1].big_blind == 100
    assert names(*wide(SAVE)) == ["Zoë", "Ace"]
    assert read_save(*wide(save(REBUY_NIGHT).decode())).runs[1].name == "Åsa"
    assert [record["variant"] for _, record in read_hands(*wide(HAND))] == ["NT"]


def test_a_wrong_encoding_is_refused_with_the_row():
    with pytest.raises(EncodingRefusal, match="Row 3 cannot be read as UTF-8"):
        names("Ann\r\nBo\r\nZoë\r\n".encode("cp1252"), "utf_8")


@pytest.mark.parametrize("encoding", ["klingon", "hex", "undefined", "a\0b"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(EncodingRefusal, match="is not a known text encoding"):
        names(b"Ann\nBo", encoding)


def test_a_workbook_has_no_encoding_to_choose():
    book = workbook(Players=[["Zoë"], ["Bo"]])
    assert (guessed_encoding(book), names(book, "cp1251")) == (None, ["Zoë", "Bo"])


@pytest.mark.parametrize(
    "text",
    ["Zoé\nAl\n", "Ann €20\nBob €20\n", "Level,SB,BB,Minutes\n1,€25,€50,20\n2,€50,€100,20\n"],
)
def test_a_short_western_file_is_not_taken_for_cyrillic(text):
    assert decoding.decode(text.encode("cp1252")) == text
