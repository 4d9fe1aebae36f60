import pytest

from poker.event.schedules import Period
from screens.host.forms.levels import as_typed
from tournaments import levels


def rows_of(night):
    return [as_typed(level, night.tournament.game) for level in night.tournament.levels.all()]


def save(director, night, rows, antes="every_player", **extra):
    data = {f"form-{i}-{name}": value for i, row in enumerate(rows) for name, value in row.items()}
    data |= {"form-TOTAL_FORMS": len(rows), "form-INITIAL_FORMS": 4, "antes": antes, "key": "k"}
    data |= {"game": "no_limit"} | extra
    return director.post(f"/t/{night.code}/levels", data)


def test_editing_other_levels_never_moves_the_present(director, night):
    night.wait(32)
    rows = rows_of(night)
    rows[0]["minutes"] = 5
    rows[3] |= {"small_blind": "1,500", "big_blind": "3.000"}
    rows.insert(0, {"minutes": 9, "small_blind": 5, "big_blind": 10})
    assert save(director, night, rows).status_code == 302
    assert (night.clock()[1], night.state()["clock"]["big_blind"]) == ("8:00", 100)
    assert night.tournament.schedule[-1] == Period(20, 1_500, 3_000, 25)


@pytest.mark.parametrize(("minutes", "left"), [(30, "18:00"), (15, "3:00"), (5, "1:00")])
def test_the_running_level_keeps_the_time_played_in_it(director, night, minutes, left):
    night.wait(12)
    rows = rows_of(night)
    rows[0]["minutes"] = minutes
    save(director, night, rows)
    assert night.clock() == ("level 1", left)


def test_a_level_added_after_the_last_ran_out_comes_with_a_minutes_notice(director, night):
    night.wait(200)
    save(director, night, [*rows_of(night), {"minutes": 20, "small_blind": 200, "big_blind": 400}])
    assert night.clock() == ("level 3", "1:00")
    night.wait(1)
    assert night.clock() == ("level 4", "20:00")


def test_before_the_start_the_first_level_shows_at_once(director, make_night):
    night = make_night(start=False)
    save(director, night, [{"minutes": 7, "small_blind": 10, "big_blind": 10}])
    assert (night.clock(), night.state()["clock"]["big_blind"]) == (("level 1", "7:00"), 10)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows[1].update(big_blind="lots"), "is not a figure"),
        (lambda rows: rows[1].update(big_blind=10), "cannot be less than the small blind"),
        (lambda rows: rows[1].update(minutes=0), "the least is 1"),
        (lambda rows: rows.append({"minutes": 20}), "Enter the small blind"),
        (lambda rows: rows.pop(0), "on the clock cannot be removed"),
        (lambda rows: rows.pop(), "starts and ends with a level"),
    ],
)
def test_bad_levels_get_a_message_and_keep_what_was_typed(director, night, change, message):
    before, rows = night.tournament.schedule, rows_of(night)
    rows[1]["ante"] = "777"
    change(rows)
    page = save(director, night, rows).text
    assert message in page
    assert 'value="777"' in page
    assert night.tournament.schedule == before


def test_antes_need_somebody_to_pay_them(director, night):
    assert "Choose who pays" in save(director, night, rows_of(night), antes="none").text


def test_an_edit_can_be_undone(director, night):
    before, rows = night.tournament.schedule, rows_of(night)
    save(director, night, [rows[0] | {"minutes": 30}, rows[3]], antes="big_blind")
    night.wait(5)
    night.undo(night.tournament.commands.latest("sequence"))
    assert (night.tournament.schedule, night.tournament.antes) == (before, "every_player")
    assert night.clock() == ("level 1", "15:00")


def test_a_row_cannot_claim_another_tournaments_level(director, night, make_night):
    other = make_night(start=False, seed=1)
    save(director, other, rows_of(night))
    assert night.tournament.levels.count() == other.tournament.levels.count() == 4


def test_undoing_a_mistyped_length_restores_the_time_left(director, night):
    night.wait(10)
    rows = rows_of(night)
    save(director, night, [rows[0] | {"minutes": 2}, *rows[1:]])
    night.wait(2)
    night.undo(night.tournament.commands.latest("sequence"))
    assert night.clock() == ("level 1", "8:00")


def test_an_editor_left_open_does_not_silently_undo_a_newer_edit(director, night):
    rows, version = rows_of(night), levels.version(night.tournament)
    save(director, night, [rows[0] | {"big_blind": 60}, *rows[1:]], version=version)
    warned = save(director, night, rows, version=version)
    assert "changed elsewhere" in warned.text
    assert night.tournament.schedule[0].big_blind == 60
    save(director, night, rows, version=warned.context["version"])
    assert night.tournament.schedule[0].big_blind == 50


def test_limits_set_the_blinds_and_blanks_follow_the_blinds(director, night):
    rows = rows_of(night)
    rows[0] |= {"limits": "25/50/100", "small_blind": ""}
    save(director, night, rows, game="fixed_limit")
    first, second, *_ = night.tournament.schedule
    assert (first, second.limits) == (Period(20, 10, 25, 0, (25, 50, 100)), (100, 200))
    rows[0]["limits"] = "25"
    assert "like 1-5, 1-5-10" in save(director, night, rows, game="spread_limit").text
    save(director, night, rows_of(night))
    assert night.tournament.schedule[0] == Period(20, 10, 25)
