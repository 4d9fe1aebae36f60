"""Keep the guests within the limit on players, and move reserves up when places come free.

A place is taken by everybody who has entered, and by each guest who has said yes and is still to
come. A maybe holds no place.
"""

from collections.abc import Collection
from typing import NamedTuple

from players import entries
from players.guests import guest_list
from players.models import Guest, Player
from players.money import sales
from poker.event.offers import Sale
from poker.figures import figure
from poker.refusal import Refusal, Remedy
from tournaments.access.roles import DIRECTOR
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects
from tournaments.models import Tournament


class Places(NamedTuple):
    taken: int
    limit: int | None

    @property
    def is_full(self) -> bool:
        return self.limit is not None and self.taken >= self.limit


def places(tournament: Tournament) -> Places:
    taken = entries.field(tournament).count() + guest_list.coming(tournament).count()
    return Places(taken, tournament.offer(Sale.LATE_ENTRY).limit or None)


def require_places(tournament: Tournament, players: Collection[Player], *, override: bool) -> bool:
    """Keep the places of those who said yes until the start. Return whether that was overridden."""
    if tournament.started_at or not (limit := tournament.offer(Sale.LATE_ENTRY).limit):
        return False
    coming = set(guest_list.coming(tournament).values_list("player", flat=True))
    others = sum(player.pk not in coming for player in players)
    if not others or entries.field(tournament).count() + len(coming) + others <= limit:
        return False
    if not override:
        raise Refusal(
            f"The field is limited to {figure(limit)} players, "
            "counting each place that is kept for a guest who said yes.",
            Remedy("Allow it anyway"),
        )
    return True


def move_up(context: Context, freed: int, *, besides: Collection[int] = ()) -> SideEffects:
    """Give places that have just come free to the first reserves, as far as the limit allows.

    A place that was free all along moves nobody, so the host can keep somebody in reserve.
    """
    tournament = context.tournament
    waiting = guest_list.reserves(tournament).values_list("pk", flat=True) if freed > 0 else ()
    queue = [guest for guest in waiting if guest not in besides]
    if not queue or _entry_has_closed(context):
        return {}
    taken, limit = places(tournament)
    moved = queue[: freed if limit is None else max(0, min(freed, limit - taken))]
    Guest.objects.filter(pk__in=moved).update(
        reply=Guest.Reply.YES, has_moved_up_unseen=context.role != DIRECTOR
    )
    return {"moved_up": moved} if moved else {}


def follow(context: Context, before: Places) -> SideEffects:
    """Fill the places that a higher limit or a smaller field has freed since `before`."""
    after = places(context.tournament)
    if before.limit is None:
        return excess(context.tournament, before)
    raised = (after.limit or entries.MAX_ENTRIES) - before.limit
    freed = raised + before.taken - after.taken
    return move_up(context, freed) | excess(context.tournament, before)


def excess(tournament: Tournament, before: Places) -> SideEffects:
    """Report that there are now more players than places. Nobody loses a place because of it."""
    taken, limit = places(tournament)
    was_over_by = max(0, before.taken - before.limit) if before.limit else 0
    if limit and taken - limit > was_over_by and guest_list.coming(tournament).exists():
        return {"over_limit": (taken, limit)}
    return {}


def drop_out(context: Context, player: int, details: SideEffects) -> None:
    """Stop expecting a withdrawn player, give their place to a reserve, and add both to details."""
    if guest := guest_list.of(context.tournament).filter(player=player).first():
        details["dropped_out"] = (guest.pk, guest.reply)
        guest.reply = Guest.Reply.NO
        guest.save()
    details.update(move_up(context, 1))


def move_back(context: Context, details: SideEffects) -> SideEffects:
    """Reverse `move_up` and `drop_out`. Anybody who has come or answered since is left alone."""
    tournament = context.tournament
    if "dropped_out" in details:
        guest, reply = details["dropped_out"]
        guest_list.of(tournament).filter(pk=guest, reply=Guest.Reply.NO).update(reply=reply)
    moved = guest_list.coming(tournament).filter(pk__in=details.get("moved_up", []))
    back = list(moved.order_by("turn", "pk").values_list("pk", flat=True))
    Guest.objects.filter(pk__in=back).update(reply=Guest.Reply.RESERVE, has_moved_up_unseen=False)
    return {"back_in_reserve": back} if back else {}


def _entry_has_closed(context: Context) -> bool:
    tournament = context.tournament
    if tournament.started_at is None:
        return False
    closed = sales.why_closed(tournament, context.now, Sale.LATE_ENTRY)
    return bool(tournament.finished_at or closed)
