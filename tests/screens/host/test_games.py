"""Choosing the game, and keeping each level's game through whatever rewrites or copies levels."""

import pytest

from floor.planning import formats
from poker.event.games import in_turn
from poker.event.schedules import Override, Period
from tests.editing import Page, again, chips, create
from tests.pages import form_fields, words
from tournaments.models import Template, Tournament

PLAIN, PLO, RAZZ = Override(), Override("omaha", "pot_limit"), Override(label="Razz")
MIXED = in_turn([Period(20, 25 * n, 50 * n) for n in (1, 2, 4, 8)], [PLAIN, PLO, RAZZ])


def games(tournament, count=3):
    tournament = Tournament.objects.get(pk=tournament.pk)
    played = [tournament.game_at(at) for at in range(count)]
    return [f"{game.betting} {game.variant.key if game.variant else game.label}" for game in played]


def edit(director, night, **typed):
    assert Page(director, "../levels", night).save(**typed)
    return night.tournament.commands.latest("sequence")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({}, ["no_limit holdem"] * 2),
        ({"variant": "omaha"}, ["pot_limit omaha"] * 2),
        ({"variant": "omaha", "betting": "no_limit"}, ["no_limit omaha"] * 2),
        ({"variant": "holdem+omaha"}, ["no_limit holdem", "pot_limit omaha"]),
        (
            {"variant": "holdem+omaha", "betting": "fixed_limit"},
            ["fixed_limit holdem", "fixed_limit omaha"],
        ),
    ],
)
def test_one_choice_sets_a_new_tournaments_games(director, typed, expected):
    assert games(create(director, **typed), 4) == expected * 2


def test_saved_levels_bring_their_games_unless_another_is_chosen(director):
    formats.save(create(director, variant="omaha"), "PLO", whole=False)
    preset = f"saved-{Template.objects.get().pk}"
    assert games(create(director, preset=preset), 1) == ["pot_limit omaha"]
    assert games(create(director, preset=preset, variant="holdem"), 1) == ["no_limit holdem"]


def test_a_saved_level_keeps_its_own_limits_under_other_betting(director, make_night):
    own = Period(20, 50, 100, 0, (100, 200, 400)).with_override(Override(game="fixed_limit"))
    formats.save(make_night(schedule=[MIXED[0], own]).tournament, "Mix", whole=False)
    new = create(director, preset=f"saved-{Template.objects.get().pk}", betting="pot_limit")
    assert new.schedule == [MIXED[0], own]


def test_the_settings_change_the_game_and_undo_changes_it_back(director, make_night):
    night = make_night(schedule=MIXED)
    assert Page(director, "settings", night).save(name="Friday")
    assert night.tournament.schedule == MIXED
    assert Page(director, "settings", night).save(variant="omaha")
    assert games(night) == ["pot_limit omaha"] * 3
    night.undo(night.tournament.commands.latest("sequence"))
    assert (night.tournament.variant, night.tournament.schedule) == ("holdem", MIXED)


def test_turns_that_are_chosen_in_play_leave_the_level_on_the_clock_alone(director, night):
    night.wait(minutes=25)
    assert Page(director, "settings", night).save(variant="holdem+omaha")
    assert [period.override for period in night.tournament.schedule] == [*[PLAIN] * 3, PLO]
    assert night.clock() == ("level 2", "15:00")


def test_the_editor_keeps_the_games_and_gives_a_limit_level_its_limits(director, make_night):
    night = make_night(schedule=MIXED)
    command = edit(director, night, **{"form-3-game": "spread_limit"})
    spread = MIXED[3]._replace(limits=(400, 2_000)).with_override(Override(game="spread_limit"))
    assert night.tournament.schedule == [*MIXED[:3], spread]
    edit(director, night, **{"form-0-minutes": "30"})
    assert night.tournament.schedule[1:] == [*MIXED[1:3], spread]
    night.undo(night.tournament.commands.latest("sequence"))
    night.undo(command)
    assert night.tournament.schedule == MIXED


def test_the_journal_row_of_a_plain_edit_is_as_it_always_was(director, night):
    details = edit(director, night, **{"form-0-minutes": "30"}).details
    assert details.keys() == {"antes", "game", "before", "clock"}
    assert details["before"][0][1:] == [20, 25, 50, 0, []]


def test_one_editors_game_and_anothers_minutes_both_stay(director, night):
    phone = Page(director, "../levels", night)
    edit(director, night, **{"form-1-label": "Razz"})
    assert phone.save(**{"form-0-minutes": "30"})
    first, second, *_ = night.tournament.schedule
    assert (first.minutes, second.override) == (30, RAZZ)


def test_same_as_last_time_has_the_games_that_were_planned(director, make_night):
    night = make_night(schedule=MIXED, variant="omaha")
    edit(director, night, variant="holdem", **{"form-2-label": ""})
    new = again(director, night)
    assert (new.variant, new.schedule) == ("omaha", MIXED)


def test_games_take_turns_in_blinds_that_are_refitted_to_the_chips(director):
    new = create(director, variant="holdem+omaha", starting_stack="5000")
    assert Page(director, "chips", new).save(**chips(100, 500))
    schedule = Tournament.objects.get().schedule
    assert schedule[0].small_blind == 100
    assert schedule == in_turn(schedule, [PLAIN, PLO])


def imported(director, night, text):
    preview = director.post(f"/t/{night.code}/levels/import", {"pasted": text})
    assert director.post(f"/t/{night.code}/levels", form_fields(preview.text)).status_code == 302


def test_exported_levels_bring_their_games_to_another_night(director, make_night):
    source = make_night(schedule=[MIXED[0], *MIXED[2:]], variant="omaha", game="pot_limit")
    other = make_night(start=False)
    imported(director, other, director.get(f"/t/{source.code}/levels.csv").text)
    assert games(other) == ["pot_limit omaha", "pot_limit Razz", "pot_limit omaha"]


def test_imported_blinds_that_name_no_game_keep_the_turns(director):
    new = create(director, variant="holdem+omaha")
    imported(director, new, "25/50 20 min\n50/100 20 min\n100/200 20 min")
    assert games(new) == ["no_limit holdem", "pot_limit omaha", "no_limit holdem"]


def test_the_printed_schedule_names_the_games_unless_it_is_plain_holdem(director, make_night):
    bold = MIXED[3].with_override(Override(label="<b>Stud</b>"))
    mixed, plain = make_night(schedule=[*MIXED[:3], bold]), make_night()
    sheet = words(director.get(f"/t/{mixed.code}/print/schedule"))
    for name in ("No-limit Hold'em", "Pot-limit Omaha", "Razz", "<b>Stud</b>"):
        assert name in sheet
    assert "Hold'em" not in words(director.get(f"/t/{plain.code}/print/schedule"))
    assert mixed.state()["game"] == {"variant": "holdem", "betting": "no_limit", "label": ""}
    assert "game" not in plain.state()
