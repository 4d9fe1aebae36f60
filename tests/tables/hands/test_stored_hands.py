import json

from poker.hand.state import Setup
from poker.hand.structures import Game, Limit
from tables.hands import stored_hands
from tables.models import Hand


def test_every_field_of_a_setup_is_stored_and_read_back():
    limit = Limit(Game.FIXED_LIMIT, (50, 100), cap=5, cap_lifts_for_two=True, antes_count=True)
    setup = Setup(
        names=("Ann", "Bo"),
        stacks=(900, 1_100),
        antes=(0, 50),
        blinds=(0, 50),
        opener=1,
        min_bet=50,
        chip=25,
        dead_antes=True,
        absent=(0,),
        dead_blind=20,
        limit=limit,
        smaller_chips=(5,),
        fixed_chip=True,
    )
    stored = json.loads(json.dumps(stored_hands.dump_setup(setup)))
    assert stored.keys() == set(Setup._fields) - {"names"}
    assert stored["limit"].keys() == set(Limit._fields)
    assert stored_hands.setup_of(Hand(setup=stored), setup.names) == setup
