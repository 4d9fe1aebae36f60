import pytest

from poker.files.rosters import parse_names
from poker.refusal import Refusal


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo\nZoë",
        "\r\n  Ann   Lee \r\n\r\nBo\t\r\nZoe\u0308\r\n",
        "1. Ann Lee\n2) Bo\n3.Zoë",
        "- Ann Lee\n• Bo\n* Zoë",
        "Ann Lee, Bo; Zoë,",
        "Ann\x00Lee\nBo\nZoë",
    ],
)
def test_a_pasted_list(text):
    assert parse_names(text) == ["Ann Lee", "Bo", "Zoë"]


def test_commas_and_digits_in_names_are_kept():
    assert parse_names("Lee, Ann\n50 Cent") == ["Lee, Ann", "50 Cent"]


def test_namesakes_are_numbered():
    assert parse_names("Dave\nDAVE\nDave") == ["Dave", "DAVE (2)", "Dave (3)"]


def test_a_name_has_a_limit():
    with pytest.raises(Refusal, match="too long"):
        parse_names("x" * 61)
