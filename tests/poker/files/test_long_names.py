"""Normalising a run of accents takes time that grows with its square, so none may be long."""

import contextlib
import unicodedata

import pytest

from poker.files import names
from poker.files.rosters import read_roster
from poker.files.structures import read_structure
from poker.refusal import Refusal

# Out of order, so that they have to be sorted. The last two become accents when normalised.
RUNS = ["\u0301\u0316" * 20_000, "\u0f73" * 40_000, "\uff9e\u0316" * 20_000]


@pytest.fixture
def lengths(monkeypatch):
    """Of each text that is normalised."""
    seen, normalize = [], unicodedata.normalize

    def recording(form, text):
        seen.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", recording)
    return seen


@pytest.mark.parametrize("run", RUNS, ids=range(len(RUNS)))
class TestAHugeRunOfAccents:
    @pytest.mark.parametrize("read", [names.clean_name, names.parse_names])
    def test_is_refused_as_a_name(self, lengths, run, read):
        with pytest.raises(Refusal, match="too long for a name"):
            read(f"Bo{run}")
        assert max(lengths) <= 300

    @pytest.mark.parametrize("tidy", [names.one_line, names.unaccented, names.letters])
    def test_is_tidied_in_short_pieces(self, lengths, run, tidy):
        assert tidy(f"Bo{run}").lower().startswith("b")
        assert max(lengths) <= 300

    @pytest.mark.parametrize(
        ("read", "text"),
        [
            (read_roster, "Zoë\nBo@@\nCy"),
            (read_roster, "Name,Email,Note@@\nZoë,z@example.org,@@\nBo@@,@@,"),
            (read_roster, '[{"name": "Zoë"}, {"name": "Bo@@"}]'),
            (read_structure, "Level é,SB,BB,Note@@\n1,25,50,@@\n2,50@@,100,\n3,100,200,"),
            (read_structure, "Léé@@\n25/50 @@ 20 min\n50/100 20@@ min\nBreak@@"),
        ],
    )
    def test_is_read_in_short_pieces(self, lengths, run, read, text):
        with contextlib.suppress(Refusal):
            read(text.replace("@@", run).encode())
        assert max(lengths) <= 1_000


def test_accents_are_still_composed_all_through_a_long_text():
    assert names.one_line("Zoe\u0308  " * 500) == " ".join(["Zoë"] * 500)
