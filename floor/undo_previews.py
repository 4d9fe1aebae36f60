"""What undoing a command would do, found by doing it and rolling it back."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from common import money
from floor import undo
from players import entries, penalties, placings
from players.debts import open_debts
from players.guests import early_bonus, guest_list
from players.money import bounties, cash_box, sales
from poker.event.schedules import level_number
from poker.event.settling import BOX, HOST
from poker.figures import figure
from poker.words import capitalised, counted, duration, ordinal
from tables import seats
from tables.hands import stored_hands
from tournaments.commands import journal
from tournaments.commands.journal import Origin
from tournaments.models import Tournament

_SETTINGS = {
    "name": "The name",
    "starting_stack": "The starting stack",
    "table_size": "Seats per table",
    "currency": "The currency",
    "time_zone": "The time zone",
}


def of_undo(
    tournament: Tournament, command: int, origin: Origin, *, with_corrections: bool = False
) -> list[tuple[str, str, str]]:
    """List each change as a label, the old value and the new. It raises what the undo would."""
    with journal.rehearsal(tournament.pk, origin) as context:
        before = _facts(context.tournament, context.now)
        undo.undo(context, command=command, with_corrections=with_corrections)
        after = _facts(context.tournament, context.now)
    changed = (key for key in before | after if before.get(key) != after.get(key))
    return [(key[0], before.get(key, "none"), after.get(key, "none")) for key in changed]


def _facts(tournament: Tournament, now: datetime) -> dict[tuple[str, int], str]:
    """The figures that an undo may change, keyed by label and by an id, as names can repeat."""
    totals, clock, schedule = (
        entries.totals(tournament),
        tournament.clock_at(now),
        tournament.schedule,
    )
    minutes, seconds = divmod(clock.remaining_ms // 1000, 60)
    time = f"{minutes}:{seconds:02}"
    period = (
        "break"
        if schedule[clock.position].is_break
        else f"level {level_number(schedule, clock.position)}"
    )

    def written(amount: int) -> str:
        return money.written(amount, tournament)

    overall = {
        "The tournament": tournament.get_status_display().lower(),
        "The clock": f"{period}, {time}" if clock.running else f"{period}, {time}, stopped",
        "Players left": f"{totals.live} of {totals.entries}",
        "The prize pool": written(totals.pool),
        "The prizes": ", ".join(map(written, placings.ladder(tournament, totals)[:10])),
        "The fixed prizes": _by_place(n and written(n) for n in tournament.ladder.get("fixed", ())),
        "The other prizes": _by_place(tournament.ladder.get("words", ())),
        "The season's pot": written(totals.season_cut),
        "From the season's pot": written(tournament.from_pot),
        "The fees": "go to a charity" if tournament.fees_to_charity else "go to the house",
        "The bonus for being early": _early_bonus(tournament),
        "Chips in play": figure(totals.chips),
        **{label: str(getattr(tournament, name)) for name, label in _SETTINGS.items()},
    }
    for sale, offer in sales.terms(tournament).items():
        terms = [
            f"{written(offer.price)} for {figure(offer.chips)} chips",
            offer.bounty and f"bounty {written(offer.bounty)}",
            offer.fee and f"fee {written(offer.fee)}",
            offer.limit and f"at most {offer.limit}",
            offer.until and f"to level {offer.until}",
        ]
        overall[capitalised(sale.plural)] = _joined(terms) if offer.offered else "none"
    overall["The levels"] = f"{len(schedule)}, over {duration(sum(p.minutes for p in schedule))}"
    on_record = sum(entries.live(tournament).values_list("stack", flat=True))
    overall["The stacks on record"] = "add up" if on_record == totals.chips else "need counting"
    owed = cash_box.balances(tournament) if tournament.keeps_cash_box else None
    if owed is not None:
        moved = open_debts.moved_to_later_nights(tournament)
        overall["In the box"] = written(open_debts.taken(tournament)[BOX] - owed[BOX] - moved[BOX])
        overall["With the host"] = written(cash_box.in_hand(tournament)[HOST] - moved[HOST])
    overall["Debts carried over"] = str(len(open_debts.shown_at(tournament)))
    for hand in seats.open_hands(tournament).select_related("table"):
        overall[capitalised(hand.table.label)] = (
            f"hand {hand.number}, pot {figure(stored_hands.load(hand).pot)}"
        )
    facts = {(label, 0): words for label, words in overall.items()}

    chairs, away = seats.chairs(tournament), penalties.current(tournament, now).away
    labels = {table.number: table.label for table in seats.tables(tournament)}
    won = bounties.winnings(tournament, bounties.tally(tournament))
    for row in placings.current(tournament, totals):
        entry, chair, player = row.entry, chairs.get(row.entry.pk), row.entry.player_id
        seat = f"{labels[chair.table]}, seat {chair.seat}" if chair else "waiting for a seat"
        parts = [
            ordinal(row.place) if row.place else f"{seat}, {figure(entry.stack)} chips",
            row.exit and row.exit.offered and "may buy back in",
            row.prize and f"wins {written(row.prize)}",
            won[player] and f"{written(won[player])} in bounties",
            owed and owed[player] < 0 and f"owes {written(-owed[player])}",
            entry.pk in away
            and f"penalty of {counted(away[entry.pk].penalty.due, away[entry.pk].penalty.unit)}",
        ]
        facts[entry.name, player] = _joined(parts)
    for guest in guest_list.not_here(tournament).order_by("pk"):
        facts[guest.name, guest.player_id] = f"guest, {guest.get_reply_display().lower()}"
    if queue := list(guest_list.reserves(tournament).values_list("player__name", flat=True)):
        facts["The reserves", 0] = ", ".join(queue)
    return facts


def _early_bonus(tournament: Tournament) -> str:
    chips, until = tournament.early_bonus, early_bonus.limit_in_words(tournament)
    return f"{figure(chips)} before {until}" if chips else "none"


def _by_place(prizes: Iterable[object]) -> str:
    numbered = enumerate(prizes, start=1)
    return _joined([prize and f"{ordinal(place)} {prize}" for place, prize in numbered]) or "none"


def _joined(parts: Sequence[object]) -> str:
    return ", ".join(str(part) for part in parts if part)
