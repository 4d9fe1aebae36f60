"""The bonus for arriving before a time."""

from datetime import UTC, date, datetime, time

import pytest

from players.guests import early_bonus
from tournaments.models import Tournament

FRIDAY = date(2026, 3, 6)


def at(moment):
    """Such as "6 19:30", which is on that day of March in Athens."""
    return datetime.fromisoformat(f"2026-03-0{moment}+02:00").astimezone(UTC)


@pytest.mark.parametrize(
    ("settings", "early", "late"),
    [
        ({"planned_date": FRIDAY, "planned_time": time(19)}, ["3 21:00", "6 18:59"], ["6 19:00"]),
        (
            {"planned_date": FRIDAY, "planned_time": time(23, 30), "early_until": "00:15"},
            ["6 23:50", "7 00:14"],
            ["7 00:15"],
        ),
        (
            {"planned_date": FRIDAY, "planned_time": time(0, 30), "early_until": "23:45"},
            ["5 23:44"],
            ["5 23:50", "6 00:10"],
        ),
        ({"planned_date": FRIDAY, "early_until": "00:30"}, ["6 21:00"], ["7 00:31"]),
        ({"early_until": "19:30"}, ["6 06:00", "6 19:29"], ["6 19:30", "7 00:10"]),
        ({"early_until": "19:30", "started_at": at("6 19:00")}, ["6 19:20"], ["7 03:00"]),
        ({"started_at": at("6 19:00")}, [], ["6 19:00"]),
        ({}, ["6 23:00"], []),
        # It is played three days sooner than planned.
        (
            {"planned_date": FRIDAY, "planned_time": time(19), "started_at": at("3 18:50")},
            ["3 18:55"],
            ["3 20:00"],
        ),
    ],
)
def test_who_is_early(settings, early, late):
    night = Tournament(time_zone="Europe/Athens", early_bonus=500, **settings)
    due = {moment: early_bonus.due(night, at(moment)) for moment in (*early, *late)}
    assert due == dict.fromkeys(early, 500) | dict.fromkeys(late, 0)
