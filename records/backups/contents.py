"""What a backup holds, and what restoring it would take away from the present data."""

from collections import Counter, defaultdict
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User
from django.db.models import Model

from players.leagues import seasons
from players.models import Adjustment, Edition, Entry, Multiplier, NonScorer, Player, Result
from records.backups import archive, backup_files, corruption
from tournaments.access import directors
from tournaments.models import ApiToken, Command, League, Tournament

_Rows = dict[type[Model], dict[int, dict[str, Any]]]  # by model, and then by id
_Outcome = tuple[int, str, int]  # a place, its player's name and their prize
# A league's exceptions to its scoring, with the columns that tell one from another.
_EXCEPTIONS: dict[type[Model], tuple[str, ...]] = {
    Multiplier: ("tournament_id", "times"),
    Adjustment: ("player_id", "points"),
    NonScorer: ("player_id",),
}
_READ: tuple[type[Model], ...] = (
    Tournament,
    Player,
    League,
    *_EXCEPTIONS,
    Entry,
    Edition,
    Result,
    ApiToken,
    User,
)


class Night(NamedTuple):
    name: str
    day: date
    status: str
    winners: list[str]


class Setback(NamedTuple):
    tournament: Tournament
    steps: int  # the rows of its log that the backup lacks
    changes_results: bool


class Counts(NamedTuple):
    nights: int
    players: int
    leagues: int


class Contents(NamedTuple):
    made: datetime
    is_older: bool  # It was made by an earlier version.
    counts: Counts
    present: Counts  # of the data that it would replace
    nights: list[Night]  # the latest first
    has_a_running_clock: bool
    lost: list[Tournament]  # those that are here, and not in the backup
    set_back: list[Setback]
    other_leagues: list[League]  # those that are here, and that it lacks or scores differently
    other_tokens: int  # These and the next have no access now, and would have.
    other_directors: list[str]


def of(path: Path, *, called: str) -> Contents:
    manifest = archive.check(path, called=called)
    try:
        return _read(path, manifest)
    except backup_files.LOAD_ERRORS as error:
        corruption.refuse_if_found()  # It is compared with the present data, which may be at fault.
        raise backup_files.damaged(called, error) from None


def _read(path: Path, manifest: archive.Manifest) -> Contents:
    models = {model._meta.label: model for model in _READ}
    rows: _Rows = {model: {} for model in _READ}
    for label, row in archive.rows_of(path, *models):
        rows[models[label]][row["id"]] = row
    codes = {pk: row["code"] for pk, row in rows[Tournament].items()}
    outcomes, here = _outcomes(rows), list(Tournament.objects.order_by("-pk"))
    nights = [_night(row, outcomes[row["code"]]) for row in rows[Tournament].values()]
    tokens = set(ApiToken.objects.values_list("digest", flat=True))
    names = set(directors.directors().values_list("username", flat=True))
    kept = set(codes.values())
    return Contents(
        manifest.made,
        is_older=manifest.migrations != archive.applied(),
        counts=Counts(len(nights), len(rows[Player]), len(rows[League])),
        present=Counts(len(here), Player.objects.count(), League.objects.count()),
        nights=sorted(nights, key=lambda night: night.day)[::-1],
        has_a_running_clock=any(
            row["clock_since"] and not row["finished_at"] for row in rows[Tournament].values()
        ),
        lost=[night for night in here if night.code not in kept],
        set_back=_setbacks(path, [night for night in here if night.code in kept], codes, outcomes),
        other_leagues=[league for league in League.objects.all() if _differs(league, rows)],
        other_tokens=sum(row["digest"] not in tokens for row in rows[ApiToken].values()),
        other_directors=[
            row["username"]
            for row in rows[User].values()
            if row["is_active"] and row["username"] not in names
        ],
    )


def _night(row: dict[str, Any], outcomes: set[_Outcome]) -> Night:
    began = datetime.fromisoformat(row["started_at"] or row["created_at"])
    planned = not row["started_at"] and row.get("planned_date")
    return Night(
        row["name"],
        date.fromisoformat(planned)
        if planned
        else began.astimezone(ZoneInfo(row["time_zone"])).date(),
        Tournament.Status(row["status"]).label,
        sorted(name for place, name, _ in outcomes if place == 1),
    )


def _differs(league: League, rows: _Rows) -> bool:
    """No journal holds a league's changes, so its rules and its exceptions are compared."""
    saved = next((row for row in rows[League].values() if row["code"] == league.code), None)
    if saved is None:
        return True
    defaults = League()  # An older backup lacks some of the rules.
    if any(saved.get(n, getattr(defaults, n)) != getattr(league, n) for n in seasons.RULES):
        return True
    for model, columns in _EXCEPTIONS.items():
        here = model._default_manager.filter(league=league).values_list(*columns)
        there = (row for row in rows[model].values() if row["league_id"] == saved["id"])
        if Counter(here) != Counter(tuple(row[name] for name in columns) for row in there):
            return True
    return False


def _outcomes(rows: _Rows) -> dict[str, set[_Outcome]]:
    """Return the backup's current results, by the tournament's code."""
    found = defaultdict(set)
    for result in rows[Result].values():
        if (edition := rows[Edition][result["edition_id"]])["current"]:
            player = rows[Player][rows[Entry][result["entry_id"]]["player_id"]]
            code = rows[Tournament][edition["tournament_id"]]["code"]
            found[code].add((result["place"], player["name"], result["prize"]))
    return found


def _setbacks(
    path: Path, nights: list[Tournament], codes: dict[int, str], outcomes: dict[str, set[_Outcome]]
) -> list[Setback]:
    """Compare the journals row by row. After an earlier restore, two of one length can differ."""
    commands = archive.rows_of(path, Command._meta.label)
    saved = {hash((codes[row["tournament_id"]], row["key"])) for _, row in commands}
    journal = Command.objects.values_list("tournament__code", "key").iterator()
    steps = Counter(code for code, key in journal if hash((code, key)) not in saved)
    results = defaultdict(set)
    for code, *outcome in Result.objects.filter(edition__current=True).values_list(
        "edition__tournament__code", "place", "entry__player__name", "prize"
    ):
        results[code].add(tuple(outcome))
    setbacks = [
        Setback(night, steps[code], bool(results[code]) and results[code] != outcomes[code])
        for night in nights
        if (code := night.code)
    ]
    return [setback for setback in setbacks if setback.steps or setback.changes_results]
