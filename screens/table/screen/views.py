"""The table screen's sheets, and the heartbeat that tells the console that it is on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from floor import conflicts, log_sentences, undo
from players import entries, penalties
from players.models import Entry
from players.money import bounties, sales
from poker.event.offers import Sale
from screens.guards import floor_role, translated
from screens.parts.presence import record_presence
from screens.table.guards import table_page
from tables.hands import table_commands
from tables.models import Table
from tables.seating import table_moves
from tournaments.models import Tournament


@table_page
@translated
def player_sheet(
    request: HttpRequest, tournament: Tournament, table: Table, entry: int
) -> HttpResponse:
    here = entries.live(tournament).filter(pk__in=table.seats.values("entry"))
    player, now = here.filter(pk=entry).first(), timezone.now()
    context: dict[str, object] = {"tournament": tournament, "table": table, "entry": player}
    if player:
        asks_who = bounties.knockouts_count(tournament)
        rebuys = player.purchases.filter(kind=Sale.REBUY, at__gt=now - conflicts.ACROSS_ROOMS_FOR)
        context |= {
            "rivals": here.exclude(pk=entry).order_by("player__key"),
            "asks_who": asks_who,
            "may_rebuy": not asks_who and not sales.why_closed(tournament, now, Sale.REBUY, player),
            "rebuy_price": tournament.offer(Sale.REBUY).price,
            "bought": sales.times_bought(player, Sale.REBUY),
            "serving": penalties.among(tournament, [entry], now).away.get(entry),
            "has_just_rebought": rebuys.exists(),
        }
    return render(request, "table/screen/player_sheet.html", context)


@table_page
@translated
def move_sheet(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    move = table_moves.asked_of(tournament, table)
    context: dict[str, object] = {"tournament": tournament}
    if move and move.table:
        movable = table.seats.filter(locked=False, entry__status=Entry.Status.LIVE)
        context |= {"move": move, "seats": movable.select_related("entry__player")}
        context["has_locks"] = len(move.table.movable) < len(move.table.taken)
    return render(request, "table/screen/move_sheet.html", context)


@table_page
@translated
def more_sheet(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    context: dict[str, object] = {
        "tournament": tournament,
        "table": table,
        "runs_the_floor": floor_role(request, tournament),
    }
    last = table_commands.next_to_undo(tournament, table.number)
    # A step of a hand is undone on the dealer's screen, where the hand can be seen.
    if (
        last
        and "hand" not in last.details
        and not last.routine
        and not undo.why_left_to_the_director(last)
    ):
        context |= {"last": last, "last_words": log_sentences.sentence(last)}
    return render(request, "table/screen/more_sheet.html", context)


@csrf_exempt  # It only says that a screen is on, so a forged request gains nothing.
@require_POST
@table_page
def presence(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    form = record_presence(request, tournament, table.number)
    return HttpResponse(status=204 if form.is_valid() else 400)
