"""What the host planned for a night, apart from what happened in it.

A tournament's row holds both, so the plan is found by taking the night's changes back out, with
the help of the journal. The levels, the room and the times of the sales are as they stood when the
clock started. Prices, fees and percentages are as they stand now, since a change to those corrects
the night from its start.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from poker.event.offers import UNTIL_BREAK, Sale, following_the_break
from poker.event.schedules import Period
from poker.words import listed
from tables import seats
from tournaments import house, journal
from tournaments.journal import Details
from tournaments.models import Command, Template, Tournament
from tournaments.timekeeping import EDITING_KINDS

# The currency is the house's to choose. It is here to say what the amounts are in.
_AS_THEY_STAND = (
    *("name", "league_id", "starting_stack", "table_size", "stack_chips", "expected_rebuys"),
    *("currency", "buy_in", "fee", "bounty", "season_cut", "guarantee", "note"),
    *("bet_cap", "cap_lifts", "antes_count", "hide_stacks", "seconds_to_act"),
    *("penalties_on_wall_time", "penalty_ladder"),
)
_AS_AT_THE_START = ("most_tables", "final_table_size")
SETTINGS = (*_AS_THEY_STAND, *_AS_AT_THE_START, "offers", "ladder", "antes", "game")
_AVAILABILITY = ("offered", "limit", "until", UNTIL_BREAK)


def of(tournament: Tournament) -> Details:
    """In the form of a whole template's content."""
    start = journal.standing(tournament).filter(kind="start").first()
    began = start.sequence if start else tournament.sequence
    in_play = list(
        journal.standing(tournament).filter(
            sequence__gt=began,
            kind__in=("edit_settings", "add_table", "edit_table", "block", "unblock", "balance"),
        )
    )
    then: Details = {name: getattr(tournament, name) for name in (*_AS_AT_THE_START, "offers")}
    for command in in_play:  # The newest comes first, so the earliest value is left.
        if command.kind == "edit_settings":
            then |= command.details["before"]
    schedule, betting = _levels(tournament, began)
    settings = {
        **{name: getattr(tournament, name) for name in _AS_THEY_STAND},
        **{name: then[name] for name in _AS_AT_THE_START},
        **betting,
        "offers": following_the_break(_offers(then["offers"], tournament.offers), schedule),
        "ladder": _ladder(tournament),
    }
    return {"settings": settings, "levels": schedule, "tables": _tables(tournament, in_play)}


def left_out(source: Template) -> str:
    """Tells the host what the night that is repeated had, and its copy will not."""
    stored = source.content["settings"]
    night = Tournament.objects.filter(code=source.content.get("like", "")).first()
    actual = {name: getattr(night, name) for name in (*SETTINGS, "added")} if night else stored
    differences = {
        "changes to the levels": night and night.schedule != source.schedule,
        "changes to what was on sale": night
        and any(_open(night, sale) != _open(Tournament(**stored), sale) for sale in Sale),
        "prize amounts": actual["ladder"] != shares(stored["ladder"]),
        "added money": actual.get("added"),
        "its list of chips": stored.get("chip_set", []) not in ([], house.current().chip_set),
    }
    lacking = [words for words, differs in differences.items() if differs]
    return f"Not copied from that night: {listed(lacking)}" if lacking else ""


def _open(tournament: Tournament, sale: Sale) -> tuple[bool, int | None, int | None]:
    offer = tournament.offer(sale)
    return offer.offered, offer.limit, offer.until


def _levels(tournament: Tournament, began: int) -> tuple[list[Period], Details]:
    """As they were before any re-plan, and before any edit in play."""
    edits = tournament.commands.filter(kind__in=EDITING_KINDS).order_by("sequence")
    planned = edits.filter(kind="edit_levels", sequence__lte=began, undone=False).last()
    # An undo in play may put back only the levels still to come, so its edit still counts.
    undos = tournament.commands.filter(kind="undo", sequence__gt=began)
    undone_in_play = {undo.details["command"] for undo in undos}
    for edit in edits.filter(sequence__gt=planned.sequence if planned else 0):
        if not edit.undone or edit.sequence in undone_in_play:
            rows = edit.details["before"]
            schedule = [Period(*row[1:])._replace(limits=tuple(row[-1])) for row in rows]
            return schedule, {name: edit.details[name] for name in ("antes", "game")}
    return tournament.schedule, {"antes": tournament.antes, "game": tournament.game}


def _offers(then: Mapping[str, Details], now: Mapping[str, Details]) -> dict[str, Details]:
    """What was on sale at the start and for how long, at the prices as they were corrected."""
    offers = {
        sale: {name: n for name, n in then.get(sale, {}).items() if name in _AVAILABILITY}
        | {name: n for name, n in now.get(sale, {}).items() if name not in _AVAILABILITY}
        for sale in {**then, **now}
    }
    return {sale: terms for sale, terms in offers.items() if terms}


def _ladder(tournament: Tournament) -> Details:
    """The latest that suits any pool. Amounts and a paid bubble were for that night's."""
    changes = journal.standing(tournament).filter(kind__in=("set_prizes", "pay_bubble"))
    ladders = (tournament.ladder, *(change.details["before"][0] for change in changes))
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
