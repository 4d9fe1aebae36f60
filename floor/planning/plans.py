"""Work out what the host planned for a tournament, apart from what happened on the night.

A tournament's row holds both, so the plan is found by reversing the night's changes with the help
of the journal. Prices, the fee and the bounty are taken as they are now, since changing those
corrects every sale from the start. Everything else is taken as it was when the clock started.
"""

from collections.abc import Sequence
from itertools import pairwise

from common import money
from floor.planning import prize_commands
from floor.planning.finish_time import Replan
from floor.planning.settings_commands import SettingsEdit
from poker.event.offers import StoredOffers, StoredTerms, following_the_break
from poker.event.schedules import Period, Schedule
from tables import seats
from tables.seating.proposals import Balancing
from tables.seating.room_layout import BlockChange, TableEdit
from tournaments import levels, sale_ends
from tournaments.clock_commands import LEVEL_EDIT_KINDS
from tournaments.commands import journal
from tournaments.commands.details import SideEffects, Subjects, Undone
from tournaments.models import Command, League, Template, Tournament
from tournaments.models.json_types import Ladder, StoredTable, TemplateContent, TemplateSettings

# The columns of a tournament that are part of its plan.
SETTINGS = tuple(TemplateSettings.__annotations__)


def of(tournament: Tournament) -> TemplateContent:
    """Return the tournament's plan, as the content of a whole template."""
    now, then = tournament, at_the_start(tournament)
    schedule, antes, game, variant = now.schedule, then.antes, then.game, then.variant
    if edits := _unplanned_edits(now):
        first = edits[0].details_as(levels.LevelsEdit)
        schedule, antes, game = levels_before(edits[0]), first["antes"], first["game"]
        variant = levels.variant_before(first)
    unit, old_unit = money.unit(now), money.unit(then)
    settings = TemplateSettings(
        antes=antes,
        game=game,
        variant=variant,
        starting_stack=now.starting_stack,
        name=now.name,
        league_id=now.league_id or _deleted_league(now),
        table_size=now.table_size,
        stack_chips=now.stack_chips,
        expected_rebuys=now.expected_rebuys,
        currency=now.currency,
        buy_in=now.buy_in,
        fee=now.fee,
        bounty=now.bounty,
        fees_to_charity=now.fees_to_charity,
        season_amount=now.season_amount,
        season_cut=now.season_cut,
        early_bonus=then.early_bonus,
        early_until=then.early_until,
        guarantee=then.guarantee * unit // old_unit,
        note=then.note and then.note * unit // old_unit,
        offers=following_the_break(_planned_offers(then.offers, now.offers), schedule),
        ladder=_planned_ladder(now),
        most_tables=then.most_tables,
        final_table_size=then.final_table_size,
        bet_cap=then.bet_cap,
        cap_lifts=then.cap_lifts,
        antes_count=then.antes_count,
        hide_stacks=then.hide_stacks,
        seconds_to_act=then.seconds_to_act,
        penalties_on_wall_time=then.penalties_on_wall_time,
        penalty_ladder=then.penalty_ladder,
    )
    return {"settings": settings, "levels": schedule, "tables": _planned_tables(now)}


def start_of(tournament: Tournament) -> int:
    """Return the number of the command that started the clock, or else of the latest command."""
    start = journal.in_effect(tournament).filter(kind="start").first()
    return start.sequence if start else tournament.sequence


def at_the_start(tournament: Tournament) -> Tournament:
    """Return an unsaved tournament with the `SETTINGS` that this one had when the clock started."""
    then = Tournament(**{name: getattr(tournament, name) for name in SETTINGS})
    changes = journal.in_effect(tournament).filter(
        kind__in=("edit_settings", *prize_commands.KINDS, *LEVEL_EDIT_KINDS)
    )
    unplanned, began = _unplanned_edits(tournament), start_of(tournament)
    for command in changes:  # The newest comes first, so the earliest value is left.
        if command in unplanned:
            then.offers = sale_ends.before_the_edit(then.offers, command.details_as(SideEffects))
        elif command.sequence > began and command.kind in prize_commands.KINDS:
            prizes = command.details_as(prize_commands.PrizeChange)
            then.ladder, then.note = prizes["before"]
        elif command.sequence > began:
            edit = command.details_as(SettingsEdit)
            for name, value in edit["before"].items():
                setattr(then, name, value)
    return then


def levels_before(edit: Command) -> list[Period]:
    return [row.period for row in levels.rows_before(edit.details_as(levels.LevelsEdit))]


def unplanned_levels(tournament: Tournament) -> list[list[Period]]:
    """Return every schedule that it was given by a re-plan, or by an edit during play."""
    had = [*map(levels_before, _unplanned_edits(tournament)), tournament.schedule]
    return [schedule for schedule in had if schedule != had[0]]


def replan_within(tournament: Tournament) -> str:
    """Return the finish time of any re-plan whose levels have become part of the plan.

    That happens when the host re-plans and then edits the levels, all before the start.
    """
    edits = journal.in_effect(tournament).filter(kind__in=LEVEL_EDIT_KINDS)
    early = list(edits.filter(sequence__lte=start_of(tournament)).reverse())
    planned = Template(content=of(tournament)).schedule
    for replan, following in pairwise(early):
        made, replaced = levels_before(following), levels_before(replan)
        if replan.kind == "replan" and keeps_some(planned, of=made, not_of=replaced):
            details = replan.details_as(Replan)
            return details["time"]
    return ""


def keeps_some(schedule: Schedule, *, of: Schedule, not_of: Schedule) -> bool:
    """Whether the schedule has any level that is in `of` but not in `not_of`."""
    return bool(set(schedule) & set(of) - set(not_of))


def _unplanned_edits(tournament: Tournament) -> list[Command]:
    """Return every change of levels that came after the host's last edit before the start."""
    began = start_of(tournament)
    edits = tournament.commands.filter(kind__in=LEVEL_EDIT_KINDS).order_by("sequence")
    planned = edits.filter(kind="edit_levels", sequence__lte=began, undone=False).last()
    # An undo during play may restore only the levels still to come, so its edit still counts.
    undos = tournament.commands.filter(kind="undo", sequence__gt=began)
    undone_in_play = {undo.details_as(Undone)["command"] for undo in undos}
    later = edits.filter(sequence__gt=planned.sequence if planned else 0)
    return [edit for edit in later if not edit.undone or edit.sequence in undone_in_play]


def _deleted_league(tournament: Tournament) -> int | None:
    """Return the id of the last league that it was in, if that league has been deleted."""
    changes = journal.in_effect(tournament).filter(kind="edit_settings")
    if not (change := changes.filter(details__before__has_key="league_id").first()):
        return None
    details = change.details_as(SettingsEdit)
    league: int | None = details["before"]["league_id"]
    return None if League.objects.filter(pk=league or 0).exists() else league


def _planned_offers(then: StoredOffers, now: StoredOffers) -> StoredOffers:
    """Return what was on sale at the start and for how long, with the present prices and chips."""
    offers = {sale: _planned_terms(then.get(sale, {}), now.get(sale, {})) for sale in then | now}
    return {sale: terms for sale, terms in offers.items() if terms}


def _planned_terms(then: StoredTerms, now: StoredTerms) -> StoredTerms:
    terms = then.copy()
    for name in ("price", "chips", "fee"):
        if name in now:
            terms[name] = now[name]
        elif name in terms:
            del terms[name]
    return terms


def _planned_ladder(tournament: Tournament) -> Ladder:
    """Return the last ladder before the start that was not in amounts, which suit only one pool.

    Its words are taken as they are now, like the tournament's name.
    """
    changes = journal.in_effect(tournament).filter(kind__in=prize_commands.KINDS)
    early = changes.filter(sequence__lte=start_of(tournament))
    earlier = [change.details_as(prize_commands.PrizeChange) for change in early]
    ladders = (at_the_start(tournament).ladder, *(change["before"][0] for change in earlier))
    planned = next((for_any_pool(each) for each in ladders if "amounts" not in each), Ladder())
    planned.pop("words", None)
    if "words" in tournament.ladder:
        planned["words"] = tournament.ladder["words"]
    if "fixed" in planned and planned["fixed"] != tournament.ladder.get("fixed"):
        edits = journal.in_effect(tournament).filter(kind="edit_settings")
        if edits.filter(details__before__has_key="currency").exists():
            del planned["fixed"]  # They may have been typed in another currency.
    return planned


def for_any_pool(ladder: Ladder) -> Ladder:
    """Return the ladder without what suits only one night: its amounts and its paid bubble."""
    kept = ladder.copy()
    kept.pop("amounts", None)
    kept.pop("bubbles", None)
    return kept


def _planned_tables(tournament: Tournament) -> list[StoredTable]:
    """A table keeps a name or a smaller size that it was given during play, but no extra seat."""
    tables = {table.number: table for table in seats.tables(tournament)}
    changes = journal.in_effect(tournament).filter(
        kind__in=("add_table", "edit_table", "block", "unblock", "balance")
    )
    for command in changes.filter(sequence__gt=start_of(tournament)):
        if (table := tables.get(command.details_as(Subjects).get("table") or 0)) is None:
            continue
        if command.kind == "add_table":
            table.name, table.size, table.blocked = "", tournament.table_size, []
        elif command.kind == "edit_table":
            edit = command.details_as(TableEdit)
            table.size = min(table.size, edit["before"][1])
        elif command.kind == "balance":
            balancing = command.details_as(Balancing)
            if "final" in balancing:
                table.size = min(table.size, balancing["final"]["size"])
        else:
            block = command.details_as(BlockChange)
            table.blocked = sorted({*table.blocked} ^ {block["seat"]})
    rows = [(t.number, t.name, t.size, t.blocked) for _, t in sorted(tables.items())]
    return arranged_tables(rows, tournament.table_size)


def arranged_tables(tables: Sequence[StoredTable], size: int) -> list[StoredTable]:
    """Return the tables up to the last that has a name, a size of its own or a blocked seat.

    The rest need not be kept, since plain tables are opened when they are needed.
    """
    last = max((number for number, *rest in tables if rest != ["", size, []]), default=0)
    return [table for table in tables if table[0] <= last]
