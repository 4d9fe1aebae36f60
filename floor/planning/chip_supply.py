"""Check that the host has enough chips for the players and for what they buy."""

from datetime import datetime

from players import chip_demand, entries
from players.guests import turnout
from players.money import sales
from poker.event import chips, stacks, supply
from poker.event.offers import Sale
from poker.figures import figure
from poker.words import listed
from tournaments.models import Tournament


def starting_chips(tournament: Tournament, players: int) -> stacks.Breakdown:
    """Return the designed stack if there are enough chips for it, or else the handiest possible."""
    designed = _designed(tournament)
    if designed and not supply.lacking(designed, players):
        return designed
    return stacks.break_down(tournament.starting_stack, tournament.chips, max(players, 1)) or []


def warnings(tournament: Tournament, totals: entries.Totals, now: datetime) -> list[str]:
    """Return warnings about running short of chips, with the most urgent first."""
    if tournament.finished_at or all(chip.owned is None for chip in tournament.chips):
        return []
    expected = chip_demand.expected_chips(tournament, totals, now)
    position = tournament.clock_at(now).position
    pressing = _for_sales if tournament.started_at else _for_stacks
    ahead = supply.warnings(tournament.schedule, tournament.chips, expected, position)
    return [*filter(None, [pressing(tournament, totals, now)]), *ahead]


def on_the_floor(tournament: Tournament, totals: entries.Totals, now: datetime) -> str:
    """Return the one warning for the Floor tab. During play, that is only an empty chip case."""
    if not tournament.started_at:
        return next(iter(warnings(tournament, totals, now)), "")
    return "" if tournament.finished_at else _for_sales(tournament, totals, now)


def for_colour_up(tournament: Tournament, totals: entries.Totals, at: int, now: datetime) -> str:
    """Say what to fetch from the case in the break at this position."""
    schedule, chip_set = tournament.schedule, tournament.chips
    if not chip_set:
        return "List your chips, and this will say how many to fetch."
    expected = chip_demand.expected_chips(tournament, totals, now)
    if advice := supply.to_keep(schedule, chip_set, expected, at):
        return advice
    guests = turnout.to_come(tournament) or 0
    breakdown = starting_chips(tournament, totals.sold[Sale.BUY_IN] + guests)
    if not breakdown:
        return "Count those on the tables, and fetch as much in bigger chips."
    # Late entries get the same stack for as long as the case has the chips for it.
    players = totals.entries + guests
    dealt = {chip.value: min(n * players, chip.owned or n * players) for chip, n in breakdown}
    chip, count = chips.to_fetch(schedule, chip_set, dealt, at)
    value = count * chip.value
    earlier = (
        chips.to_fetch(schedule, chip_set, dealt, before)
        for before in chips.colour_ups(schedule, chip_set)
        if before < at
    )
    out = dealt.get(chip.value, 0) + sum(n for other, n in earlier if other == chip)
    if chip.owned is not None and out + count > chip.owned:
        return f"Fetch about {figure(value)} in bigger chips. The {chip.plural} alone will not do."
    return f"Fetch about {figure(count)} {chip.plural}, or {figure(value)} in any bigger chips."


def _designed(tournament: Tournament) -> stacks.Breakdown:
    by_value = {chip.value: chip for chip in tournament.chips}
    designed = [(by_value[v], count) for v, count in tournament.stack_chips if v in by_value]
    return designed if stacks.value(designed) == tournament.starting_stack else []


def _for_stacks(tournament: Tournament, totals: entries.Totals, now: datetime) -> str:
    players, stack = turnout.players(tournament), tournament.starting_stack
    if starting_chips(tournament, players):
        needed = totals.chips + chip_demand.for_guests(tournament, now)
        if (extra := needed - chips.worth(tournament.chips)) > 0:
            return (
                f"With the bonuses and bigger stacks, you need {figure(extra)} more in chips "
                "than your set has. Borrow some."
            )
        if short := supply.lacking(_designed(tournament), players):
            return (
                f"For {figure(players)} players, the stack as designed needs {listed(short)}. "
                "It is now made up differently."
            )
        return ""
    if not starting_chips(tournament, 1):
        return f"Your chips do not make a handy stack of {figure(stack)}. Try another stack."
    return (
        f"You have too few chips for {figure(players)} stacks of {figure(stack)}. "
        "Try a smaller stack."
    )


def _for_sales(tournament: Tournament, totals: entries.Totals, now: datetime) -> str:
    """Warn if the case has too few chips left for something that is still on sale."""
    spare = chips.worth(tournament.chips) - totals.chips
    if spare < 0:
        return f"There are {figure(-spare)} more chips in play than your set has. Borrow some."
    likely = [Sale.REBUY, Sale.RE_ENTRY, Sale.ADD_ON]
    # Late entries are open all night by default, so they count only once one has been sold.
    likely += [Sale.LATE_ENTRY] if totals.sold[Sale.LATE_ENTRY] else []
    for sale in likely:
        if spare < tournament.offer(sale).chips and not sales.why_closed(tournament, now, sale):
            return f"The case has {figure(spare)} left in chips: too few for another {sale.noun}."
    return ""
