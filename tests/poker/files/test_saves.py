from decimal import Decimal
from random import Random

import pytest

from poker.files.saves import read_save
from poker.refusal import Refusal
from tests.saves import REBUY_NIGHT, save


def outcome(data):
    return [(run.place, run.name, run.prize) for run in read_save(data).runs]


@pytest.mark.parametrize("old", [False, True])
def test_five_buy_ins_make_four_places(old):
    assert outcome(save(REBUY_NIGHT, old=old)) == [
        (1, "Di", 63),
        (2, "Åsa", 27),
        (3, "Cy", 0),
        (4, "Bo", 0),
    ]


def test_a_rebuy_while_still_in_is_no_win_and_equal_times_tie():
    night = {"A": [(0, None, None), (5, 50, None)], "B": [(0, 50, None)], "C": [(0, None, None)]}
    assert outcome(save(night)) == [(1, "C", 63), (2, "A", 13.5), (2, "B", 13.5)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (save(REBUY_NIGHT | {"Cy": [(0, None, None)]}), "not finished: Cy and Di are still in"),
        (save({}), "Fewer than two"),
        (save(REBUY_NIGHT)[:400], "Row 1"),
        (save(REBUY_NIGHT).replace(b"Amount: 20", b"Amount: -20"), "Åsa: Amount is not a figure"),
    ],
    ids=["unfinished", "empty", "cut short", "negative"],
)
def test_refusals(data, message):
    with pytest.raises(Refusal, match=message):
        read_save(data)


def test_any_value_in_any_place_gives_results_or_a_refusal():
    rng, parts, read = Random(0), save(REBUY_NIGHT).split(b": "), 0
    for _ in range(400):
        spoilt = list(parts)
        odd = rng.choice(
            [b"null", b"[]", b"[[1]]", b'"x"', b"{}", b"1e999", b"-1", b"true", b"0.5"]
        )
        at = rng.randrange(1, len(parts))
        spoilt[at] = odd + b", Was: " + spoilt[at]
        try:
            read += read_save(b": ".join(spoilt)).runs[0].place
        except Refusal:
            continue
    assert 100 < read < 400


def daves(first, second, last_name=""):
    night = {first: [(0, None, None)], second: [(0, 9, None)], "Al": [(0, 5, None)]}
    data = save(night).replace(b'Nickname: "A"', b'Nickname: "Dave"')
    more = f', Firstname: "David", Lastname: "{last_name}"' if last_name else ""
    return read_save(data.replace(b'Nickname: "B"', f'Nickname: "Dave"{more}'.encode()))


@pytest.mark.parametrize("order", ["AB", "BA"])
@pytest.mark.parametrize(("last_name", "other"), [("", "Dave (2)"), ("Roy", "David Roy")])
def test_namesakes_keep_their_names_whoever_wins(order, last_name, other):
    night = daves(*order, last_name)
    assert {r.key: r.name for r in night.runs} == {"id-A": "Dave", "id-B": other, "id-Al": "Al"}
    assert night.remarks == [f"Players who share a name are entered as Dave and {other}."]


def test_a_prize_that_is_not_for_a_place():
    data = save(REBUY_NIGHT).replace(b"Type: 0, Recipient: 2", b"Type: 1, Recipient: 2")
    assert [prize for *_, prize in outcome(data)] == [63, 0, 0, 0]
    assert read_save(data).remarks == ["No winner is named for prize 2: check the prizes."]
    data = data.replace(b"Recipient: 2", b'AwardedToPlayers: ["id-Bo"]')
    assert [prize for *_, prize in outcome(data)] == [63, 0, 0, 27]
    assert not read_save(data).remarks


@pytest.mark.parametrize(
    ("prizes", "shares"), [((50, 20), "6.67 6.67 6.66"), ((50, 20, 10), "10 10 10")]
)
def test_a_tie_is_shared_in_cents_that_add_up(prizes, shares):
    night = {"W": [(0, None, None)]} | {name: [(0, 9, None)] for name in "ABC"}
    paid = [prize for *_, prize in outcome(save(night, prizes=prizes))]
    assert paid[1:] == [Decimal(share) for share in shares.split()]
