import pytest

from tournaments.models import Tournament

FORM = {
    "key": "k",
    "name": "Kitchen Open",
    "names": "Ann\nBo\nCy",
    "buy_in": "12.50",
    "currency": "EUR",
    "time_zone": "Europe/Berlin",
    "starting_stack": "5,000",
    "table_size": "6",
    "preset": "turbo",
    "antes": "",
}


def test_creating_seats_the_names_and_a_double_tap_makes_one(director):
    first, second = director.post("/new", FORM), director.post("/new", FORM)
    tournament = Tournament.objects.get()
    assert first.url == second.url == f"/t/{tournament.code}/console/"
    state = director.get(f"/t/{tournament.code}/state.json").json()
    assert (state["status"], state["prize_pool"]) == ("setup", 37_50)
    assert sorted(entry["seat"] for entry in state["entries"]) == [1, 2, 3]
    assert (tournament.starting_stack, tournament.antes) == (5_000, "none")


def test_names_can_wait(director):
    assert "Nobody has entered yet" in director.post("/new", FORM | {"names": ""}, follow=True).text
    assert (
        "The tournament is created"
        in director.get(f"/t/{Tournament.objects.get().code}/console/log").text
    )


def test_the_world_series_brings_its_antes(director):
    director.post("/new", FORM | {"preset": "wsop2004"})
    assert [period.ante for period in Tournament.objects.get().schedule] == [0, 0, 0, 25, 50]


@pytest.mark.parametrize(
    ("change", "field", "message"),
    [
        ({"buy_in": "twenty"}, "buy_in", "is not a figure"),
        ({"buy_in": "NaN"}, "buy_in", "is not a figure"),
        ({"buy_in": "-5"}, "buy_in", "cannot be negative"),
        ({"currency": "JPY"}, "buy_in", "JPY have no decimal places"),
        ({"names": "\n".join(f"P{i}" for i in range(2_001))}, "names", "at most 2,000"),
        ({"table_size": "11"}, "table_size", "the most is 10"),
        ({"starting_stack": "0"}, "starting_stack", "the least is 1"),
        ({"time_zone": "Mars/Olympus"}, "time_zone", "not one of the choices"),
    ],
)
def test_bad_input_is_told_beside_the_field_and_kept(director, change, field, message):
    response = director.post("/new", FORM | change)
    assert message in response.context["form"].errors[field][0]
    assert f'id="id_{field}_error"' in response.text
    assert 'value="Kitchen Open"' in response.text
    assert not Tournament.objects.exists()


def test_a_wrong_buy_in_is_corrected_for_everyone_and_can_be_put_back(director, night):
    night.do("rebuy", "Ann")
    director.post(f"/t/{night.code}/console/settings", FORM)
    assert (night.state()["prize_pool"], night.tournament.starting_stack) == (62_50, 1_000)
    night.undo(night.tournament.commands.latest("sequence"))
    assert (night.state()["prize_pool"], night.state()["name"]) == (100_00, "Test night")


def test_before_the_start_the_stack_and_the_tables_can_change(director, make_night):
    night = make_night(start=False)
    director.post(f"/t/{night.code}/console/settings", FORM | {"table_size": 2})
    assert set(night.stacks().values()) == {5_000}
    assert sorted(night.chairs().values()) == [(1, 1), (1, 2), (2, 1), (2, 2)]


@pytest.mark.parametrize(
    ("betting", "game", "limits"),
    [
        ("pot_limit", "pot_limit", ()),
        ("fixed_limit_3", "fixed_limit", (50, 100, 200)),
        ("spread_limit_4", "spread_limit", (50, 250, 500, 500)),
    ],
)
def test_the_betting_structure_sets_limits_on_each_level(director, betting, game, limits):
    director.post("/new", FORM | {"betting": betting})
    tournament = Tournament.objects.get()
    assert (tournament.game, tournament.schedule[0].limits) == (game, limits)
