"""The roster, and a page for each player."""

from collections import Counter

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from floor import erasing
from players import penalties, roster
from players.forms import PlayerForm
from players.models import Player, Result
from poker.refusal import Refusal
from tournaments import journal, money, transactions
from tournaments.journal import Origin
from tournaments.models import Tournament, new_secret


@never_cache
@login_required
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "roster/index.html", {"players": roster.everyone()})


@never_cache
@login_required
def page(request: HttpRequest, player: int) -> HttpResponse:
    person = get_object_or_404(Player, pk=player)
    if person.merged_into_id:
        return redirect("player", person.merged_into_id)
    typed = request.POST if "name" in request.POST else None
    form = PlayerForm(typed, initial={"name": person.name, "email": person.email})
    problem = None
    if request.method == "POST":
        try:
            if shown := _change(request, person, form):
                return redirect("player", shown.pk)
        except Refusal as refusal:
            problem = refusal
    others = roster.everyone().exclude(pk=player)
    context = {"player": person, "form": form, "others": others, "problem": problem}
    return render(request, "roster/player.html", context | _record(person))


def _record(person: Player) -> dict[str, object]:
    current = Result.objects.filter(entry__player=person, edition__current=True)
    newest_first = current.order_by("-edition__tournament__started_at", "-edition__tournament")
    results = list(newest_first.select_related("edition__tournament"))
    profit = Counter[money.Currency]()
    for result in results:
        night = result.edition.tournament
        profit[money.Currency(night.currency, night.locale)] += result.profit
    return {
        "results": results,
        "wins": sum(result.place == 1 for result in results),
        "cashes": sum(result.prize > 0 for result in results),
        "knockouts": sum(result.knockouts for result in results),
        "profit": [money.written(amount, style) for style, amount in profit.items()],
        "penalties": penalties.history(person).count(),
    }


def _change(request: HttpRequest, person: Player, form: PlayerForm) -> Player | None:
    """Gives whose page to show next."""
    chosen = request.POST.get("into") or request.POST.get("split", "")
    other = Player.objects.filter(pk=chosen[:18]).first() if chosen.isdecimal() else None
    with transactions.writing():
        nights = Tournament.objects.filter(pk__in=person.entries.values("tournament"))
        playing = list(nights.filter(finished_at=None).order_by("pk"))
        if form.is_bound:
            if not form.is_valid():
                return None
            person.email = form.cleaned_data["email"]
            roster.rename(person, form.cleaned_data["name"])
        elif "erase" in request.POST:
            erasing.erase(person)
        elif other is None:
            raise Refusal("Choose a player first.")
        elif "split" in request.POST:
            roster.split_off(other)
        else:
            roster.merge(person, into=other)
        for tournament in playing:  # so that its screens are redrawn
            origin = Origin(new_secret(), user_id=request.user.pk)
            journal.run(tournament.pk, "edit_roster", lambda _: {}, origin=origin, request=None)
    return other or person
