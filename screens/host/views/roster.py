"""The roster, and a page for each player."""

from collections import Counter
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from common import money, transactions
from common.forms.edit_form import EditForm
from common.tokens import new_secret
from players import penalties, roster, roster_merges
from players.debts import carrying
from players.guests import reserves
from players.models import Player, Result
from players.roster_commands import edit_roster
from poker.figures import figure
from poker.refusal import Refusal
from records import erasure
from screens.guards import house_page
from screens.host.forms.roster import PlayerForm
from tournaments.commands import journal
from tournaments.commands.details import SideEffects
from tournaments.commands.journal import Origin
from tournaments.models import Tournament


@house_page
@login_required
def index(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "host/roster/index.html",
        {"players": roster.everyone(), "invited": roster.only_invited()},
    )


@house_page
@login_required
def page(request: HttpRequest, player: int) -> HttpResponse:
    is_post = request.method == "POST"
    with transactions.writing() if is_post else transactions.reading():
        if is_post:
            roster_merges.lock([player, _other_player_id(request)])
        person = get_object_or_404(Player, pk=player)
        if keeper := person.merged_into:
            # A second tap on Merge needs no warning.
            if is_post and _other_player_id(request) != keeper.pk:
                messages.warning(
                    request,
                    f"Nothing was changed: {person.name} has since been merged into {keeper.name}",
                )
            return redirect("player", keeper.pk)
        form = PlayerForm(
            request.POST if "name" in request.POST else None,
            initial={"name": person.name, "email": person.email},
        )
        # Merging and erasing affect every alias, so the page must have shown them all.
        aliases_form = EditForm(request.POST if is_post and not form.is_bound else None)
        aliases = list(person.aliases.order_by("key"))
        aliases_form.basis = {"This player": " or ".join(each.name for each in [person, *aliases])}
        problem = None
        if is_post:
            try:
                if shown := _change(request, person, form, aliases_form):
                    return redirect("player", shown.pk)
            except Refusal as refusal:
                problem = refusal
        context = {
            "player": Player.objects.get(pk=player),
            "aliases": aliases,
            "others": [
                each
                for each in (*roster.everyone(), *roster.only_invited())
                if not each.erased and each != person
            ],
            "chosen": _other_player_id(request),
            "form": form,
            "aliases_form": aliases_form,
            "problem": problem,
        }
        return render(request, "host/roster/player.html", context | _statistics(person))


def _statistics(person: Player) -> dict[str, object]:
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


def _other_player_id(request: HttpRequest) -> int:
    """Return the id of the player to merge into or to split off, or 0."""
    chosen = request.POST.get("into") or request.POST.get("split", "")
    return int(chosen[:18]) if chosen.isdecimal() else 0


def _change(
    request: HttpRequest, person: Player, form: PlayerForm, aliases_form: EditForm
) -> Player | None:
    """Apply the posted change. Return the player to show next, or None if a form is invalid."""
    if person.erased:
        if "erase" in request.POST:
            return person  # A second tap.
        raise Refusal("Nothing was changed: this player’s details have been erased.")
    other = Player.objects.filter(pk=_other_player_id(request)).first()
    nights = Tournament.objects.filter(
        Q(pk__in=person.entries.values("tournament"))
        | Q(pk__in=person.invitations.values("tournament"))
    )
    playing = list(nights.filter(finished_at=None).order_by("pk"))
    if other:  # A command on a finished night also works out its open debts again.
        playing += carrying.nights_affected_by_merging(person)
    places = {tournament: reserves.places(tournament) for tournament in playing}
    with transactions.writing():
        if form.is_bound:
            if not form.is_valid():
                return None
            person.email = form.cleaned_data["email"]
            roster.rename(person, form.cleaned_data["name"])
            done = form.saved("Saved")
        elif other and "split" in request.POST:
            roster_merges.split_off(other, person)
            done = f"{other.name} is a separate player again"
        elif not aliases_form.is_valid():
            return None
        elif "erase" in request.POST:
            erasure.erase(person)
            done = "Their personal details are erased"
        elif other:
            roster_merges.merge(person, into=other)
            done = f"{person.name} is merged into {other.name}"
            if person.email.casefold() not in ("", other.email.casefold()):
                done = (
                    f"{person.name} is merged into {other.name}. "
                    f"Results go to {other.email}, and not to {person.email}"
                )
        else:
            raise Refusal("Choose a player first.")
        for tournament in playing:  # The command makes its screens redraw.
            origin = Origin(new_secret(), user_id=request.user.pk)
            edit = partial(edit_roster, before=places[tournament])
            row = journal.run(tournament.pk, "edit_roster", edit, origin=origin, request=None)
            if over := row.details_as(SideEffects).get("over_limit"):
                done += (
                    f". {tournament.name} now has {figure(over[0])} players in or coming, "
                    f"and its limit is {figure(over[1])}"
                )
    messages.success(request, done)
    return other or person


@house_page
@login_required
def history(request: HttpRequest, player: int) -> HttpResponse:
    offender = get_object_or_404(Player, pk=player)
    given = penalties.history(offender).select_related("entry__tournament", "rule")
    context = {"player": offender, "penalties": given.prefetch_related("changes")}
    return render(request, "host/roster/penalty_history.html", context)
