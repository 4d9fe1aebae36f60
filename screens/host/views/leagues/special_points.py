"""The page for a league's multipliers, adjustments and guests."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from common.tokens import digest
from players.leagues import league_table, special_points
from players.models import Adjustment
from poker.event import points
from poker.refusal import Refusal
from screens.guards import house_page
from screens.host.forms.leagues.special_points import AdjustmentForm, MultiplierForm, NonScorerForm
from screens.host.views.leagues.seasons import locked_for_a_post
from tournaments.models import League


@house_page
@login_required
def page(request: HttpRequest, code: str) -> HttpResponse:
    with locked_for_a_post(request):
        league, sent = get_object_or_404(League, code=code.upper()), request.POST
        multiplier = MultiplierForm(sent if "times" in sent else None, league)
        adjustment = AdjustmentForm(sent if "points" in sent else None, league)
        non_scorer = NonScorerForm(sent if "guest" in sent else None, league)
        if done := (
            _multiply(league, multiplier)
            or _adjust(league, adjustment)
            or _add_non_scorer(league, non_scorer)
            or _remove(request, league)
        ):
            messages.success(request, done)
            return redirect("special-points", league.code)
        times, made = league_table.multipliers(league), Adjustment.objects.filter(league=league)
        nights = league.tournaments.filter(pk__in=times).order_by("created_at", "pk")
        context = {
            "league": league,
            "multiplier": multiplier,
            "adjustment": adjustment,
            "non_scorer": non_scorer,
            "multiplied": [(night, times[night.pk]) for night in nights],
            "adjustments": made.select_related("player__merged_into").order_by("at", "pk"),
            "non_scorers": list(special_points.non_scorers(league)),
        }
        return render(request, "host/leagues/special_points.html", context)


def _multiply(league: League, form: MultiplierForm) -> str | None:
    if not form.is_valid():
        return None
    night, times = form.cleaned_data["night"], form.cleaned_data["times"]
    special_points.set_multiplier(league, night.pk, times)
    return f"The points of {night.name} are multiplied by {points.written(times)}"


def _adjust(league: League, form: AdjustmentForm) -> str | None:
    key, done = digest(form.command_key), "The adjustment is saved"
    if form.is_bound and Adjustment.objects.filter(creation_key=key).exists():
        return done  # A second tap on the button.
    if not form.is_valid():
        return None
    player, amount, reason = (form.cleaned_data[name] for name in ("player", "points", "reason"))
    try:
        special_points.adjust(
            league, player, points=amount, reason=reason, key=key, now=timezone.now()
        )
    except Refusal as refusal:
        form.add_error("player", str(refusal))
        return None
    return done


def _add_non_scorer(league: League, form: NonScorerForm) -> str | None:
    if not form.is_valid():
        return None
    guest = form.cleaned_data["guest"]
    special_points.set_non_scorer(league, guest, is_guest=True)
    return f"{guest.name} is a guest, and scores nothing this season"


def _remove(request: HttpRequest, league: League) -> str | None:
    """Remove what a row's button names. If it has gone already, there is nothing to do."""
    kind, _, number = request.POST.get("remove", "").partition("-")
    pk = int(number[:18]) if number.isdecimal() else 0
    match kind:
        case "multiplier":
            special_points.set_multiplier(league, pk, points.POINT)
            return "The multiplier is removed"
        case "adjustment":
            Adjustment.objects.filter(league=league, pk=pk).delete()
            return "The adjustment is removed"
        case "guest" if guest := special_points.non_scorers(league).filter(pk=pk).first():
            special_points.set_non_scorer(league, guest, is_guest=False)
            return f"{guest.name} is a member, and scores for every night of this season"
    return None
