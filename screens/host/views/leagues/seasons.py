"""Editing and deleting a league, and starting its next night or its next season."""

import contextlib
from collections.abc import Iterator

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from common import transactions
from common.forms.edit_form import EditForm
from common.tokens import digest, new_secret
from floor import tonight
from floor.planning import formats
from players.leagues import league_table, season_cut, season_pot, seasons, special_points
from poker.refusal import Refusal
from poker.words import counted
from screens.guards import house_page
from screens.host.forms.leagues.seasons import FormulaForm, LeagueForm
from screens.host.views.formats import start_from_template
from tournaments.commands.journal import Origin
from tournaments.models import League


@house_page
@login_required
def edit(request: HttpRequest, code: str | None = None) -> HttpResponse:
    with locked_for_a_post(request):
        league = _find(code) if code else League()
        form = LeagueForm(request.POST or None, league)
        if saved := _save(request, form):
            return redirect("league", saved.code)
        title = "Scoring and nights" if code else "Start a league"
        context = {"form": form, "league": league, "title": title, "parent": code and league}
        return render(request, "host/leagues/edit.html", context)


@house_page
@login_required
def next_season(request: HttpRequest, code: str) -> HttpResponse:
    with locked_for_a_post(request):
        old = _find(code)
        form = LeagueForm(request.POST or None, seasons.after(old))
        if new := old.next_season:
            if new.creation_key != digest(form.command_key):
                messages.info(request, f"{old.name} has a next season already, and this is it")
            return redirect("league", new.code)
        if saved := _save(request, form, old):
            return redirect("league", saved.code)
        context = {"form": form, "title": "Start a new season", "parent": old, "before": old}
        context["non_scorers"] = special_points.non_scorers(old)
        return render(request, "host/leagues/edit.html", context)


@house_page
@login_required
def preview(request: HttpRequest) -> HttpResponse:
    """Each place's points under the formula that the host is typing."""
    form, context = FormulaForm(request.GET), dict[str, object]()
    if not form.is_valid():
        context["problems"] = [error for field in form for error in field.errors]
    elif form.cleaned_data["expression"]:
        try:
            context["by_place"] = form.by_place()
        except Refusal as refusal:
            context["problems"] = [refusal]
    return render(request, "host/leagues/edit.html#preview", context)


@house_page
@require_POST
@login_required
def next_night(request: HttpRequest, code: str) -> HttpResponse:
    """Start the league's next night. A repeated request opens the night that the first created."""
    with locked_for_a_post(request):
        league = _find(code)
        if night := tonight.of_league(league, timezone.now()):
            return redirect("console", night.code)
        last = seasons.last_night(league)
        if last is None:
            return redirect(reverse("new", query={"league": league.pk}))
        if request.POST.get("last", last.code) != last.code:
            messages.info(request, f"No night was made, because the latest one is now {last.name}")
            return redirect("league", league.code)
        return start_from_template(request, formats.template_from(last), _origin(request), league)


@house_page
@login_required
def delete(request: HttpRequest, code: str) -> HttpResponse:
    with locked_for_a_post(request):
        if request.method == "POST" and not League.objects.filter(code=code.upper()).exists():
            return redirect("leagues")  # A second tap on the button.
        league = _find(code)
        nights = league.tournaments.count()
        form = EditForm(request.POST if request.method == "POST" else None)
        form.basis = {"This league": f"{league.name}, with {counted(nights, 'night')}"}
        if form.is_valid():
            unfinished = league.tournaments.filter(finished_at=None)
            paying_in = list(unfinished.exclude(season_cut=0, season_amount=0))
            seasons.delete(league, _origin(request))
            messages.success(request, f"{league.name} is deleted")
            for night in paying_in:
                cut = season_cut.in_words(night.season_amount, night.season_cut, night)
                messages.warning(
                    request,
                    f"{night.name} still takes {cut} for the season's pot. "
                    "You can change that under its Money tab",
                )
            return redirect("leagues")
        context = {"form": form, "league": league, "nights": nights}
        context["final"] = season_pot.final_of(league)
        context["has_special_points"] = special_points.exist(league)
        return render(
            request, "host/leagues/delete.html", context | {"pot": league_table.pot(league)}
        )


@contextlib.contextmanager
def locked_for_a_post(request: HttpRequest) -> Iterator[None]:
    """Lock the leagues during a POST, so nothing changes between validating and saving."""
    if request.method != "POST":
        with transactions.reading():
            yield
        return
    with transactions.writing():
        seasons.lock()
        yield


def _find(code: str) -> League:
    return get_object_or_404(League, code=code.upper())


def _origin(request: HttpRequest) -> Origin:
    return Origin(new_secret(), user_id=request.user.pk)


def _save(request: HttpRequest, form: LeagueForm, old: League | None = None) -> League | None:
    league, key, origin = form.league, digest(form.command_key), _origin(request)
    if (
        form.is_bound
        and not league.pk
        and (made := League.objects.filter(creation_key=key).first())
    ):
        return made  # A second tap on the button.
    if not form.is_valid():
        return None
    if league.pk:
        for name, value in form.settings.items():
            setattr(league, name, value)
    else:
        league = seasons.create(form.settings | ({"follows": old} if old else {}), key, origin)
        if old:
            special_points.copy_non_scorers(old, league)
    joining, leaving = form.ticked - form.members, form.members - form.ticked
    seasons.save(league, joining=joining, leaving=leaving, origin=origin)
    if form.kept:
        messages.success(request, form.saved("The league is saved"))
    return league
