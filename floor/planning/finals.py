"""Create a league's final, and change how much of the season's pot it pays out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from common import money, transactions
from floor.planning import formats
from floor.planning.settings_commands import SettingsEdit, edit_settings
from players.leagues import season_pot, seasons
from players.models import Guest
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.journal import Origin
from tournaments.models import Final, League, Template, Tournament
from tournaments.models.json_types import FinalDraw


class Finalist(NamedTuple):
    player: int
    stack: int
    turn: int  # among the reserves, from 1. It is 0 for somebody who has a place.


def plan(league: League) -> Template | None:
    """Return the plan that a final starts from, or None if the league has had no night.

    It is the latest night's. A night that is known only by its results has the standard levels.
    """
    last = seasons.last_night(league) or league.tournaments.order_by("pk").last()
    return formats.template_from(last) if last else None


def create(
    league: League,
    template: Template,
    finalists: Sequence[Finalist],
    *,
    draw: FinalDraw,
    name: str,
    currency: str,
    buy_in: int,
    from_pot: int,
    scores_points: bool,
    occasion: Mapping[str, object],
    origin: Origin,
) -> Tournament:
    """Create the final as a freezeout, with the plan's levels and tables and none of its prices.

    `occasion` has the columns for its date and place. Its usual stack, which goes to anybody who
    was not invited, is the smallest that a player with a place has.
    """
    playing = [each.stack for each in finalists if not each.turn]
    planned = template.content["settings"].copy()
    planned |= {
        "name": name,
        "league_id": None,
        "starting_stack": min(playing),
        "note": planned["note"] if planned["currency"] == currency else None,
        "currency": currency,
        "buy_in": buy_in,
        "offers": {"late_entry": {"limit": len(playing)}},
        "ladder": {},
        "fees_to_charity": False,
        "fee": 0,
        "bounty": 0,
        "season_amount": 0,
        "season_cut": 0,
        "guarantee": 0,
        "early_bonus": 0,
        "expected_rebuys": 0,
    }
    are_equal = len({each.stack for each in finalists}) == 1
    source = Template(content=template.content | {"settings": planned})
    with transactions.writing():
        night = formats.play_again(source, origin, league if scores_points else None)
        Tournament.objects.filter(pk=night.pk).update(is_final=True, from_pot=from_pot, **occasion)
        pot = season_pot.held(league, currency)
        Final.objects.create(league=league, tournament=night, pot=pot, draw=draw)
        Guest.objects.bulk_create(
            Guest(
                tournament=night,
                player_id=player,
                reply=Guest.Reply.RESERVE if turn else Guest.Reply.YES,
                turn=turn,
                stack=None if are_equal else stack,
            )
            for player, stack, turn in finalists
        )
    night.refresh_from_db()
    return night


def require_in_the_pot(league: League, amount: int, style: money.Style) -> int:
    """Refuse to pay out more than the nights have set aside. Return what they have."""
    pot = season_pot.held(league, style.currency)
    if amount > pot:
        raise Refusal(
            f"The season’s pot has only {money.written(pot, style)}. "
            "To add money of your own, use the final’s Money tab."
        )
    return pot


def pay_out(context: Context, *, league: League, amount: int) -> SettingsEdit:
    """Change what the pot adds to the final's prizes, as an "edit_settings"."""
    pot = require_in_the_pot(league, amount, context.tournament)
    Final.objects.filter(league=league).update(pot=pot)
    return edit_settings(context, settings={"from_pot": amount})
