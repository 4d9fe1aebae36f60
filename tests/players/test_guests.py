"""The guest list: inviting people, and their replies."""

import pytest

from players.models import Player
from poker.refusal import Refusal


@pytest.mark.parametrize("start", [False, True])
def test_a_guest_is_not_an_entry(make_night, start):
    night = make_night(start=start)
    before = night.state(), night.totals()
    assert night.say("invite", name="Zoë", reply="yes") == "Zoë is coming"
    assert night.replies() == {"Zoë": "yes"}
    assert (night.state(), night.totals()) == before


@pytest.mark.parametrize("typed", ["Mary-Zoë", "MARY-ZOE", " mary  zoe ", "MaryZoe"])
def test_inviting_somebody_again_changes_their_reply(night, typed):
    first = night.invite("Mary-Zoë", "maybe")
    assert night.invite(typed, "no") == first
    assert night.replies() == {"Mary-Zoë": "no"}
    assert Player.objects.count() == 5


def test_an_initial_is_not_the_end_of_a_name(night):
    assert night.invite("Dana") != night.invite("Dan A") == night.invite("dan a.")


def test_a_reply_that_is_left_out_is_kept(night):
    night.do("invite", name="Ed")
    assert night.replies() == {"Ed": "none"}
    night.invite("Ed", "Maybe")
    night.invite("Ed", "")
    assert night.replies() == {"Ed": "maybe"}
    night.invite("Ed", "none")
    assert night.replies() == {"Ed": "none"}


@pytest.mark.parametrize("reply", ["perhaps", "removed"])
def test_an_unknown_reply_is_refused(night, reply):
    with pytest.raises(Refusal, match="must be yes, maybe, no, reserve or none"):
        night.invite("Ed", reply)
