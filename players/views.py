"""The roster, and a page for each player."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from players import roster
from players.forms import NamedForm
from players.models import Player
from poker.refusal import Refusal
from tournaments import journal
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
    form, problem = (
        NamedForm(request.POST if "name" in request.POST else None, initial={"name": person.name}),
        None,
    )
    if request.method == "POST":
        try:
            if shown := _change(request, person, form):
                return redirect("player", shown.pk)
        except Refusal as refusal:
            problem = refusal
    others = roster.everyone().exclude(pk=player)
    context = {"player": person, "form": form, "others": others, "problem": problem}
    return render(request, "roster/player.html", context)


def _change(request: HttpRequest, person: Player, form: NamedForm) -> Player | None:
    """Gives whose page to show next."""
    ids = [text for name in ("into", "split") if (text := request.POST.get(name, "")).isdecimal()]
    other = Player.objects.filter(pk__in=ids).first()
    with journal.writing():
        playing = list(
            Tournament.objects.filter(pk__in=person.entries.values("tournament"), finished_at=None)
        )
        if form.is_bound:
            if not form.is_valid():
                return None
            roster.rename(person, form.cleaned_data["name"])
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
