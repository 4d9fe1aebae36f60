"""A table's page, its stream and its taps, and the sheets of the dealer's screen."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common import languages
from floor import dispatch
from poker import short_names
from poker.event.conduct import USUAL_PENALTY
from poker.event.schedules import common_chips
from poker.hand import rulings, state
from poker.hand.cards import DECK, write_cards
from poker.hand.state import Verb
from poker.refusal import Refusal
from screens.form_commands import origin_of
from screens.guards import floor_role
from screens.htmx import HtmxHttpRequest
from screens.live import responses
from screens.live.snapshots import Audience, language_of, signed_in
from screens.table.forms import GestureForm
from screens.table.guards import table_page
from screens.table.screen.page_data import toast_context
from tables import seats
from tables.hands import all_in_on_tv, missed_hands, stored_hands
from tables.hands.hand_actions import ActionForm
from tables.models import Table
from tournaments.access import roles, staff_links
from tournaments.commands import registry
from tournaments.models import Command, Tournament


def _audience(request: HttpRequest, tournament: Tournament, table: Table) -> Audience:
    secrets = {roles.DIRECTOR: None, roles.HELPER: tournament.helper_secret}
    role = floor_role(request, tournament) or roles.DEALER
    secret = secrets.get(role, table.dealer_secret)
    return Audience("dealer", table.number, secret=secret, director=signed_in(request.user))


@never_cache
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Store the link's secret in the session and redirect, to keep it out of the address bar."""
    table = Table.objects.filter(dealer_secret=secret).first()
    if table is None:
        return render(request, "host/signing_in/withdrawn.html", {"is_unknown": True}, status=403)
    staff_links.admit(request.session, secret, roles.DEALER, table.tournament.code, table.number)
    return redirect("dealer", table.tournament.code, table.number)


@table_page
def page(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    audience = _audience(request, tournament, table)
    return responses.live_page(request, "table/page.html", tournament, audience, table=table)


@table_page
def stream(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    return responses.stream(request, tournament, _audience(request, tournament, table))


@table_page
def seat_sheet(
    request: HttpRequest, tournament: Tournament, table: Table, entry: int
) -> HttpResponse:
    seat = get_object_or_404(table.seats, entry=entry)
    context: dict[str, Any] = {
        "tournament": tournament,
        "table": table,
        "seat": seat,
        "usual_penalty": USUAL_PENALTY,
        "has_missed": missed_hands.at_table(
            tournament, table, stored_hands.latest(table), timezone.now()
        ),
    }
    if row := seats.open_hand_of(seat.entry):
        hand, player = stored_hands.load(row), row.entries.index(entry)
        context |= {"hand": hand, "player": player, "used": write_cards(hand.cards_seen)}
        context["hint"] = f"shows {hand.setup.variant.whole_hand}"
        context["shown"] = hand.players[player].shown
        context["in_it"] = player in hand.live and not hand.players[player].shown
    return render(request, "table/seat_sheet.html", context)


@table_page
def card_sheet(
    request: HttpRequest, tournament: Tournament, table: Table, card: str
) -> HttpResponse:
    """Show the deck, to replace a card that was entered wrongly."""
    wrong = next((each for each in DECK if str(each) == card), None)
    if wrong is None:
        raise Http404
    row = stored_hands.latest(table)
    context = {
        "tournament": tournament,
        "table": table,
        "card": wrong,
        "heading": f"Change the {wrong.label}",
        "used": write_cards(stored_hands.load(row).cards_seen) if row else "",
    }
    return render(request, "table/card_sheet.html", context)


@table_page
def more_sheet(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    row, seated = stored_hands.latest(table), table.seats.select_related("entry__player")
    context: dict[str, Any] = {
        "tournament": tournament,
        "table": table,
        "runs_the_floor": floor_role(request, tournament),
        "row": row,
        "is_old": stored_hands.pick_up_since(table, row)
        or missed_hands.at_table(tournament, table, row, timezone.now()),
        "seats": seated,
        "short_names": short_names.at_a_table(seat.entry.name for seat in seated),
        "on_tv": all_in_on_tv.is_showing(tournament, table, timezone.now()),
    }
    if hand := _open_hand(table):
        shown = write_cards(card for player in hand.players for card in player.shown)
        context |= {"hand": hand, "used": shown, "ruling": rulings.miscounted_pot(hand)}
    return render(request, "table/more_sheet.html", context)


@table_page
def ruling_sheet(request: HtmxHttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    """Show the form for what a player said or pushed, and the ruling on what has been entered."""
    hand = _open_hand(table)
    context: dict[str, Any] = {
        "tournament": tournament,
        "table": table,
        "trouble": "Nobody is betting at the moment.",
    }
    if hand and hand.turn is not None:
        form = GestureForm({"player": hand.turn} | request.GET.dict(), hand)
        own = [chip.value for chip in tournament.chips if chip.value >= hand.setup.chip]
        context |= {"form": form, "hand": hand, "chips": own[:5] or common_chips(hand.setup.chip)}
        try:
            gesture, row = form.gesture(), stored_hands.open_hand(table)
            if gesture.said is rulings.Said.ALL_IN and row.entries[gesture.player] in row.uncounted:
                raise Refusal(
                    f"{hand.setup.names[gesture.player]} is all in with chips that nobody has "
                    "counted. Close this, and tap All in… at their turn."
                )
            context["ruling"] = rulings.rule(hand, gesture)
        except Refusal as refusal:
            context["trouble"] = refusal
    partial = "#ruling" if request.htmx.target == "ruling" else ""
    return render(request, f"table/ruling_sheet.html{partial}", context)


@require_POST
@table_page
def tap(request: HttpRequest, tournament: Tournament, table: Table, kind: str) -> HttpResponse:
    if kind not in registry.for_tables():
        raise Http404

    def submit() -> Command:
        origin = origin_of(request, tournament, responses.idempotency_key(request))
        return dispatch.submit_at_table(tournament, table.number, kind, request.POST, origin)

    def remedies() -> rulings.Ruling | None:
        form = ActionForm(request.POST)
        fresh = request.POST.get("revision") == str(table.revision)
        if fresh and form.is_valid() and form.cleaned_data["verb"] == Verb.RAISE:
            hand = _open_hand(table)
            return hand and rulings.remedies(hand, form.cleaned_data["amount"] or 0)
        return None

    with languages.speaking(language_of(tournament, Audience("dealer", table.number))):
        return responses.answer_tap(request, submit, remedies=remedies, afterwards=toast_context)


def _open_hand(table: Table) -> state.Hand | None:
    row = stored_hands.find_open(table)
    return stored_hands.load(row) if row else None
