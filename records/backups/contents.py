"""What a backup holds, and what restoring it would take away from the present data."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from players.models import Player
from records.backups import archive, backup_files
from tournaments.models import League, Tournament


class Night(NamedTuple):
    name: str
    started: datetime  # in its own zone. One that has not started gives when it was created
    status: str


class Contents(NamedTuple):
    made: datetime
    is_older: bool  # It was made by an earlier version.
    nights: list[Night]  # the latest first
    players: int
    leagues: int
    has_a_running_clock: bool
    lost: list[Tournament]  # those that are here, and not in the backup
    set_back: list[tuple[Tournament, int]]  # with the number of later entries in their log


class Present(NamedTuple):
    nights: int
    players: int
    leagues: int


def present() -> Present:
    return Present(Tournament.objects.count(), Player.objects.count(), League.objects.count())


def of(path: Path, *, called: str) -> Contents:
    manifest = archive.check(path, called=called)
    try:
        rows = archive.rows_of(path, *(model._meta.label for model in (Tournament, Player, League)))
        tournaments, players, leagues = rows.values()
        sequences = {row["code"]: int(row["sequence"]) for row in tournaments}
        nights = [
            Night(
                row["name"],
                datetime.fromisoformat(row["started_at"] or row["created_at"]).astimezone(
                    ZoneInfo(row["time_zone"])
                ),
                Tournament.Status(row["status"]).label,
            )
            for row in tournaments
        ]
    except backup_files.LOAD_ERRORS as error:
        raise backup_files.damaged(called, error) from None
    here = list(Tournament.objects.order_by("-pk"))
    return Contents(
        manifest.made,
        manifest.migrations != archive.applied(),
        sorted(nights, key=lambda night: night.started, reverse=True),
        len(players),
        len(leagues),
        has_a_running_clock=any(row.get("clock_since") for row in tournaments),
        lost=[night for night in here if night.code not in sequences],
        set_back=[
            (night, night.sequence - sequences[night.code])
            for night in here
            if night.sequence > sequences.get(night.code, night.sequence)
        ],
    )
