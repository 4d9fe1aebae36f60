"""The console's sheets for adding players and for acting on one player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from floor.eliminations import wrong_busts
from floor.entries import add_ons, no_shows
from floor.planning import formats
from players import entries, penalties, placings, roster
from players.models import Bonus, Elimination, Entry
from players.money import bounties, cash_box, sales
from players.results import knockouts
from poker.event.conduct import USUAL_CHOICES, USUAL_PENALTY, next_step, parse_ladder
from poker.event.offers import Sale
from screens.console import debts, money
from screens.guards import floor_page
from screens.live import responses
from tables import seats
from tournaments.models import Tournament

_NEIGHBOURS = 6  # how many places above and below to offer when correcting a place


@floor_page
def entry_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context: dict[str, object] = {"tournament": tournament, "regulars": roster.regulars(tournament)}
    if not entries.field(tournament).exists():
        context |= {"is_empty": True, "last_time": formats.last_time(tournament)}
    return render(request, "console/sheets/players/add_players.html", context)


@floor_page
def search(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return responses.search(request, tournament, on_the_console=True)


@floor_page
def player_sheet(request: HttpRequest, tournament: Tournament, entry: int) -> HttpResponse:
    player = get_object_or_404(entries.field(tournament), pk=entry)
    room, chair, now = seats.room(tournament), seats.chair_of(player), timezone.now()
    earlier = list(penalties.log(tournament).filter(entry=player))
    exit_ = placings.eliminations(tournament).filter(entry=player).first()
    # A host often allows a rebuy as a favour, so it always shows. The others show only if offered.
    other = Sale.RE_ENTRY if exit_ else Sale.ADD_ON
    kinds = [Sale.REBUY, other] if tournament.offer(other).offered else [Sale.REBUY]
    on_sale = [sale for sale in kinds if not sales.why_closed(tournament, now, sale, player)]
    if tournament.bounty and not exit_ and player.stack and Sale.REBUY in on_sale:
        on_sale.remove(Sale.REBUY)  # The bust must come first, or its bounty would be lost.
    may_allow = exit_ and request.user.is_authenticated and tournament.offer(Sale.ADD_ON).offered
    if may_allow and player in add_ons.just_out(tournament, now):
        on_sale.append(Sale.ADD_ON)
    beside = seats.occupied(tournament).filter(table__number=chair.table if chair else 0)
    context = {
        "tournament": tournament,
        "entry": player,
        "chair": chair,
        "layout": room[chair.table] if chair else None,
        "place": placings.places(tournament).get(entry),
        "exit": exit_,
        "knockout": knockouts.last_bust(tournament, player),
        "was_corrected": exit_ and wrong_busts.corrections(tournament, exit_.sequence),
        "is_correctable": exit_ and wrong_busts.is_correctable(exit_),
        "asks_who": bounties.knockouts_count(tournament),
        "rebuys": sales.times_bought(player, Sale.REBUY),
        "on_sale": money.priced(tournament, player, on_sale),
        "closed": money.priced(tournament, player, (sale for sale in kinds if sale not in on_sale)),
        "may_surrender": not exit_ and tournament.offer(Sale.RE_ENTRY).offered,
        "owes": money.debts(tournament).get(player.player_id),
        "earlier_debt": debts.notes(tournament).get(player.player_id),
        "rivals": entries.live(tournament)
        .filter(pk__in=beside.values("entry"))
        .exclude(pk=entry)
        .order_by("player__key"),
        **_extra_chips(tournament, player),
        "may_be_no_show": not no_shows.has_played(player, but_for_blinds=True),
        "is_regular": player.player.entries.exclude(tournament=tournament).exists(),
        "hand": seats.open_hand_of(player),
        "free_seats": [
            t for t in room.values() if t.free and (t.taken or not tournament.started_at)
        ],
        "usual_penalty": USUAL_PENALTY,
        "usual_penalties": USUAL_CHOICES,
        "earlier": earlier,
        "other_nights": penalties.history(player.player).count() - len(earlier),
        "next_step": next_step(parse_ladder(tournament.penalty_ladder), len(earlier)),
    }
    return render(request, "console/sheets/players/player.html", context)


def _extra_chips(tournament: Tournament, player: Entry) -> dict[str, object]:
    bonuses = list(player.bonuses.all()) if player.bonus_chips else []
    may_be_early = tournament.early_bonus and all(each.reason != Bonus.EARLY for each in bonuses)
    return {
        "bonuses": bonuses,
        "early_reason": Bonus.EARLY if may_be_early else "",
        "is_unplayed": not no_shows.has_played(player),
    }


@floor_page
def place_sheet(request: HttpRequest, tournament: Tournament, entry: int) -> HttpResponse:
    player = get_object_or_404(entries.field(tournament), pk=entry)
    out = [row for row in placings.current(tournament) if row.exit]
    at = next((i for i, row in enumerate(out) if row.entry == player), 0)
    near = out[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
    others = [row for row in near if row.entry != player]
    context = {"tournament": tournament, "entry": player, "others": others}
    return render(request, "console/sheets/players/place.html", context)


@floor_page
def wrong_bust_sheet(request: HttpRequest, tournament: Tournament, entry: int) -> HttpResponse:
    """List the players who may really be out instead, with those of the same first name first."""
    player = get_object_or_404(entries.field(tournament), pk=entry)
    first_name = player.player.key.split()[0]
    others = sorted(
        entries.live(tournament).order_by("player__key"),
        key=lambda other: not other.player.key.startswith(first_name),
    )
    context = {"tournament": tournament, "entry": player, "others": others}
    return render(request, "console/sheets/players/wrong_bust.html", context)


@floor_page
def knockout_sheet(request: HttpRequest, tournament: Tournament, knockout: int) -> HttpResponse:
    exit_ = get_object_or_404(Elimination, entry__tournament=tournament, pk=knockout)
    context = {
        "tournament": tournament,
        "exit": exit_,
        "rivals": entries.field(tournament)
        .exclude(player=exit_.entry.player_id)
        .order_by("player__key"),
        "credited": list(exit_.by.values_list("pk", flat=True)),
    }
    return render(request, "console/sheets/players/knockout.html", context)


@floor_page
def payment_sheet(request: HttpRequest, tournament: Tournament, entry: int) -> HttpResponse:
    payer = get_object_or_404(Entry, tournament=tournament, pk=entry)
    owed = cash_box.balances(tournament)[payer.player_id]
    context = {
        "tournament": tournament,
        "entry": payer,
        "owes": -owed,
        "amount": abs(owed),
        "paid_in": cash_box.paid_in(tournament)[payer.player_id],
        "written_off": abs(debts.forgiven(tournament)[payer.player_id]),
        "earlier_debt": debts.notes(tournament).get(payer.player_id),
        "last_payment": cash_box.paid_for_latest(tournament, payer.player_id, last_payment=True),
        "purchases": entries.purchases(tournament)
        .filter(entry__player=payer.player_id)
        .order_by("pk"),
    }
    return render(request, "console/sheets/money/payment.html", context)
