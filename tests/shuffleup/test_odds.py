import json

import pytest

from tests.shuffleup.invoking import invoke


def test_odds_as_json():
    result = invoke("odds", "--board", "Qd 7c 2s", "AsAhKsKh", "Jd Td 9c 8c", "--json")
    assert json.loads(result.stdout) == {
        "shares": pytest.approx([0.764634, 0.235366], abs=1e-6),
        "exact": True,
    }


def test_odds_as_text():
    assert invoke("odds", "AhKh", "QsQd").stdout.splitlines() == [
        "Hand 1  Ah Kh   46.21%",
        "Hand 2  Qs Qd   53.79%",
        "The odds are exact.",
    ]


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        (["AhKh", "QsQdJsJd"], "Hand 1 has two cards, as in Hold'em, but Hand 2 has four"),
        (["AhKh"], "Odds need two to ten hands."),
        (["AhKh", "Qx"], '"Qx" is not a card.'),
    ],
)
def test_bad_hands_get_one_message(hands, message):
    result = invoke("odds", *hands)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"Error: {message}")
