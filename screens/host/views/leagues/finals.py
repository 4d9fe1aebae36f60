"""The page that starts a league's final, and afterwards changes its share of the season's pot."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from common.tokens import digest, new_secret
from floor.planning import finals, payable_blinds
from players.leagues import final_draw, league_table, season_pot
from screens.form_commands import run_form
from screens.guards import house_page
from screens.host.forms.leagues.finals import FinalForm, PayoutForm
from screens.host.views.leagues.seasons import locked_for_a_post
from screens.parts.finals import summary
from tournaments.commands.journal import Origin
from tournaments.models import Final, League, Template


@house_page
@login_required
def page(request: HttpRequest, code: str) -> HttpResponse:
    with locked_for_a_post(request):
        league = get_object_or_404(League, code=code.upper())
        if final := season_pot.final_of(league):
            return _change(request, final)
        if request.POST and "parts_from" not in request.POST:
            messages.info(request, "Nothing was changed, because that final has been deleted")
        elif plan := finals.plan(league):
            return _start(request, league, plan)
        else:
            messages.info(request, "Play a night first. The final is drawn from the standings")
        return redirect("league", league.code)


def _start(request: HttpRequest, league: League, plan: Template) -> HttpResponse:
    pots = season_pot.set_aside(league)
    currencies = list(pots) or [plan.content["settings"]["currency"]]
    currency = request.GET.get("currency", currencies[0] if len(currencies) == 1 else "")
    context = {"league": league, "pots": pots.values(), "pot": pots.get(currency)}
    if currency not in currencies:
        return render(request, "host/leagues/final_currency.html", context)
    form = FinalForm(request.POST or None, league, plan, currency)
    is_a_preview = "HX-Request" in request.headers
    if not (is_a_preview or form.is_redrawn) and form.selection.is_valid() and form.is_valid():
        data = form.cleaned_data
        night = finals.create(
            league,
            plan,
            form.finalists,
            draw=form.draw,
            name=data["name"],
            currency=currency,
            buy_in=data["buy_in"] or 0,
            from_pot=data["from_pot"],
            scores_points=data["scores_points"],
            occasion=form.plan,
            origin=Origin(new_secret(), user_id=request.user.pk),
        )
        messages.success(request, f"{night.name} is created. Check each player in as they come")
        if warning := payable_blinds.warning(night):
            messages.info(request, warning)
        return redirect("console", night.code)
    if is_a_preview:
        return render(request, "host/leagues/final.html#players", {"form": form})
    context |= {
        "form": form,
        "unscored": league_table.unscored(league),
        "unfinished": list(
            league.tournaments.filter(finished_at=None).values_list("name", flat=True)
        ),
    }
    return render(request, "host/leagues/final.html", context)


def _change(request: HttpRequest, final: Final) -> HttpResponse:
    league, night = final.league, final.tournament
    if "parts_from" in request.POST:  # A second tap on the button, or a second director.
        if "HX-Request" in request.headers:
            return HttpResponse(headers={"HX-Refresh": "true"})
        messages.info(request, f"{league.name} has a final already, and this is it")
        return redirect("console", night.code)
    changes = final_draw.changes(final)
    mark = digest(repr(changes))
    if "keep" in request.POST:
        if changes and request.POST["keep"] != mark:
            messages.info(request, "The standings have changed again. Check what differs now")
            return redirect("final", league.code)
        final_draw.keep(final)
        messages.success(request, f"{night.name} stays as it is")
        return redirect("league", league.code)
    form = PayoutForm(request.POST or None, league, night)
    if form.is_valid():
        amount = form.cleaned_data["from_pot"]
        if run_form(
            request, night, form, "edit_settings", finals.pay_out, league=league, amount=amount
        ):
            messages.success(request, "The final’s share of the pot is saved")
            return redirect("league", league.code)
    context = {"league": league, "form": form, **summary(final)}
    context |= {"changes": changes, "changes_mark": mark}
    context["pots"] = season_pot.set_aside(league).values()
    return render(request, "host/leagues/final_payout.html", context)
