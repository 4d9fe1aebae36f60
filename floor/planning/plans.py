"""What the host planned for a night, apart from what happened in it.

A tournament's row holds both, so the plan is found by taking the night's changes back out, with
the help of the journal. Prices and what comes out of them are as they stand now, since a change to
those corrects every sale from the start. The rest is as it stood when the clock started.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from common import money
from poker.event.offers import UNTIL_BREAK, following_the_break
from poker.event.schedules import Period, Schedule
from tables import seats
from tournaments import journal, sale_ends
from tournaments.clock_commands import EDITING_KINDS
from tournaments.journal import Details
from tournaments.models import Command, League, Tournament

SEATING = ("most_tables", "final_table_size")
DEALING = ("bet_cap", "cap_lifts", "antes_count", "hide_stacks", "seconds_to_act")
PENALTIES = ("penalties_on_wall_time", "penalty_ladder")
PRIZE_KINDS = ("set_prizes", "pay_bubble")

# The currency is the house's to choose. It is here to say what the amounts are in.
_AS_THEY_STAND = (
    *("name", "starting_stack", "table_size", "stack_chips", "expected_rebuys"),
    *("currency", "buy_in", "fee", "bounty", "season_cut"),
)
_AMOUNTS = ("guarantee", "note")
_AS_AT_THE_START = (*_AMOUNTS, *SEATING, *DEALING, *PENALTIES)
SETTINGS = (*_AS_THEY_STAND, *_AS_AT_THE_START, "league_id", "offers", "ladder", "antes", "game")
_AVAILABILITY = ("offered", "limit", "until", UNTIL_BREAK)


def of(tournament: Tournament) -> Details:
    """In the form of a whole template's content."""
    then, edits = settings_at_the_start(tournament), _unplanned_edits(tournament)
    schedule = levels_before(edits[0]) if edits else tournament.schedule
    old_unit, unit = money.unit(money.Currency(then["currency"])), money.unit(tournament)
    settings = {
        **{name: getattr(tournament, name) for name in _AS_THEY_STAND},
        **{name: then[name] for name in _AS_AT_THE_START},
        **{name: then[name] * unit // old_unit for name in _AMOUNTS if then[name]},
        **{name: edits[0].details[name] if edits else then[name] for name in ("antes", "game")},
        "league_id": tournament.league_id or _deleted_league(tournament),
        "offers": following_the_break(_offers(then["offers"], tournament.offers), schedule),
        "ladder": _ladder(tournament),
    }
    in_play = _in_play(tournament, "add_table", "edit_table", "block", "unblock", "balance")
    return {"settings": settings, "levels": schedule, "tables": _tables(tournament, in_play)}


def start_of(tournament: Tournament) -> int:
    """The number of the command that started the clock, or of the latest if none has."""
    start = journal.in_effect(tournament).filter(kind="start").first()
    return start.sequence if start else tournament.sequence


def settings_at_the_start(tournament: Tournament) -> Details:
    then: Details = {name: getattr(tournament, name) for name in SETTINGS}
    changes = journal.in_effect(tournament).filter(
        kind__in=("edit_settings", *PRIZE_KINDS, *EDITING_KINDS)
    )
    unplanned, began = _unplanned_edits(tournament), start_of(tournament)
    for command in changes:  # The newest comes first, so the earliest value is left.
        if command in unplanned:
            then["offers"] = sale_ends.before_the_edit(then["offers"], command.details)
        elif command.sequence > began and command.kind in PRIZE_KINDS:
            then["ladder"], then["note"] = command.details["before"]
        elif command.sequence > began:
            then |= command.details["before"]
    return then


def levels_before(edit: Command) -> list[Period]:
    return [Period(*row[1:])._replace(limits=tuple(row[-1])) for row in edit.details["before"]]


def unplanned_levels(tournament: Tournament) -> list[list[Period]]:
    """Each list of levels that a re-plan, or an edit in play, has given it."""
    had = [*map(levels_before, _unplanned_edits(tournament)), tournament.schedule]
    return [schedule for schedule in had if schedule != had[0]]


def replan_within(tournament: Tournament) -> str:
    """The time of a re-plan that an edit before the start has made a part of the plan, if any."""
    edits = journal.in_effect(tournament).filter(kind__in=EDITING_KINDS)
    early = list(edits.filter(sequence__lte=start_of(tournament)).reverse())
    planned = of(tournament)["levels"]
    for replan, following in pairwise(early):
        made, replaced = levels_before(following), levels_before(replan)
        if replan.kind == "replan" and keeps_some(planned, of=made, not_of=replaced):
            return str(replan.details["time"])
    return ""


def keeps_some(schedule: Schedule, *, of: Schedule, not_of: Schedule) -> bool:
    return bool(set(schedule) & set(of) - set(not_of))


def _in_play(tournament: Tournament, *kinds: str) -> list[Command]:
    commands = journal.in_effect(tournament).filter(kind__in=kinds)
    return list(commands.filter(sequence__gt=start_of(tournament)))


def _unplanned_edits(tournament: Tournament) -> list[Command]:
    """Every change to the levels since the host's last edit before the start, in order."""
    began = start_of(tournament)
    edits = tournament.commands.filter(kind__in=EDITING_KINDS).order_by("sequence")
    planned = edits.filter(kind="edit_levels", sequence__lte=began, undone=False).last()
    # An undo in play may put back only the levels still to come, so its edit still counts.
    undos = tournament.commands.filter(kind="undo", sequence__gt=began)
    undone_in_play = {undo.details["command"] for undo in undos}
    later = edits.filter(sequence__gt=planned.sequence if planned else 0)
    return [edit for edit in later if not edit.undone or edit.sequence in undone_in_play]


def _deleted_league(tournament: Tournament) -> int | None:
    """The id of the league that it was last in, if that is gone."""
    changes = journal.in_effect(tournament).filter(kind="edit_settings")
    left = changes.filter(details__before__has_key="league_id").first()
    league = left.details["before"]["league_id"] if left else None
    return None if League.objects.filter(pk=league or 0).exists() else league


def _offers(then: Mapping[str, Details], now: Mapping[str, Details]) -> dict[str, Details]:
    """What was on sale at the start and for how long, at the prices as they were corrected."""
    offers = {
        sale: {name: n for name, n in then.get(sale, {}).items() if name in _AVAILABILITY}
        | {name: n for name, n in now.get(sale, {}).items() if name not in _AVAILABILITY}
        for sale in {**then, **now}
    }
    return {sale: terms for sale, terms in offers.items() if terms}


def _ladder(tournament: Tournament) -> Details:
    """The last before the start that suits any pool. Amounts were for that night's."""
    changes = journal.in_effect(tournament).filter(kind__in=PRIZE_KINDS)
    earlier = changes.filter(sequence__lte=start_of(tournament))
    first = settings_at_the_start(tournament)["ladder"]
    ladders = (first, *(change.details["before"][0] for change in earlier))
    return shares(next((ladder for ladder in ladders if "amounts" not in ladder), {}))


def shares(ladder: Details) -> Details:
    return {"percents": ladder["percents"]} if "percents" in ladder else {}


def _tables(tournament: Tournament, in_play: Sequence[Command]) -> list[Sequence[Any]]:
    """A table keeps a name or a smaller size that it was given in play, but no extra seat."""
    tables = {table.number: table for table in seats.tables(tournament)}
    for command in in_play:
        details = command.details
        if (table := tables.get(details.get("table"))) is None:
            continue
        if command.kind == "add_table":
            table.name, table.size, table.blocked = "", tournament.table_size, []
        elif command.kind == "edit_table":
            table.size = min(table.size, details["before"][1])
        elif "final" in details:
            table.size = min(table.size, details["final"]["size"])
        elif command.kind in ("block", "unblock"):
            table.blocked = sorted({*table.blocked} ^ {details["seat"]})
    rows = [(t.number, t.name, t.size, t.blocked) for _, t in sorted(tables.items())]
    return furnished(rows, tournament.table_size)


def furnished(tables: Sequence[Sequence[Any]], size: int) -> list[Sequence[Any]]:
    """Up to the last that the host named or arranged. Plain tables open as they are needed."""
    last = max((number for number, *rest in tables if rest != ["", size, []]), default=0)
    return [table for table in tables if table[0] <= last]
