import pytest

from poker.refusal import Refusal
from tournaments.commands import journal


def test_a_retry_acts_once_and_gets_the_same_answer(night):
    first = night.do("rebuy", "Ann", key="tap")
    assert night.do("rebuy", "Ann", key="tap") == first
    assert (night.state()["prize_pool"], night.tournament.sequence) == (100_00, first.sequence)


def test_a_key_cannot_serve_two_commands(night):
    night.do("rebuy", "Ann", key="tap")
    with pytest.raises(Refusal, match="different command"):
        night.do("rebuy", "Bo", key="tap")


def test_a_refusal_part_way_leaves_nothing_behind(night):
    before = night.state(), night.tournament.sequence

    def half_done(context):
        context.tournament.levels.all().delete()
        raise Refusal("No.")

    with pytest.raises(Refusal):
        journal.run(night.pk, "edit_levels", half_done, origin=night.origin(), request=None)
    assert (night.state(), night.tournament.sequence) == before


def test_the_journal_holds_no_names(night):
    night.do("enter", name="Zebedee")
    night.do("bust", "Zebedee")
    assert "Zebedee" not in str(list(night.tournament.commands.values()))
