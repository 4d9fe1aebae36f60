import pytest

from poker.event import conduct
from poker.event.conduct import Kind, Sanction, SitOut, parse_sanction, penalty_label, when_they_end
from poker.refusal import Refusal

STORED = {
    "warning": Sanction(Kind.WARNING),
    "1 minute": Sanction(Kind.MINUTES, 1),
    "15 minutes": Sanction(Kind.MINUTES, 15),
    "1,440 minutes": Sanction(Kind.MINUTES, 1_440),
    "1 hand": Sanction(Kind.HANDS, 1),
    "2 hands": Sanction(Kind.HANDS, 2),
    "1 round": Sanction(Kind.ROUNDS, 1),
    "2 rounds": Sanction(Kind.ROUNDS, 2),
    "disqualification": Sanction(Kind.DISQUALIFICATION),
}


@pytest.mark.parametrize(
    ("text", "kind", "amount"),
    [
        ("15", Kind.MINUTES, 15),
        ("5 Min.", Kind.MINUTES, 5),
        ("1 hand", Kind.HANDS, 1),
        ("2 rounds", Kind.ROUNDS, 2),
        ("DQ", Kind.DISQUALIFICATION, 0),
    ],
)
def test_a_penalty_as_it_is_typed(text, kind, amount):
    sanction = parse_sanction(text)
    assert sanction == parse_sanction(str(sanction)) == (kind, amount)


@pytest.mark.parametrize("text", ["1 h", "1 hour", "0 hands", "-5", "9999 minutes", "forever"])
def test_a_doubtful_penalty_is_refused(text):
    with pytest.raises(Refusal, match="penalty"):
        parse_sanction(text)


@pytest.mark.parametrize(("code", "sanction"), STORED.items())
def test_a_stored_code_reads_back_and_has_a_label(code, sanction):
    assert sanction.code == str(sanction) == code
    assert parse_sanction(code) == sanction
    assert penalty_label(code) == sanction.label == code


def test_rewording_a_label_does_not_change_the_stored_code(monkeypatch):
    monkeypatch.setitem(conduct._LABELS, Kind.MINUTES, ("{amount} Minute", "{amount} Minuten"))
    assert penalty_label("15 minutes") == "15 Minuten"
    assert Sanction(Kind.MINUTES, 15).code == "15 minutes"


def test_the_released_name_of_a_sit_out_still_works():
    first = conduct.Sentence(entry=1, start=0, length_ms=500)
    assert when_they_end(sentences=[first, SitOut(1, start=100, length_ms=200)]) == [500, 700]
