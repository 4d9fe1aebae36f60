"""The house's Settings page, and the offer to switch to the browser's time zone."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from common import transactions
from common.tokens import new_secret
from floor import tonight
from floor.planning import house_changes
from poker.refusal import Refusal
from screens.guards import house_page
from screens.host.forms.chip_set import chip_formset
from screens.host.forms.house import HouseForm
from screens.host.forms.rules import numbered, rule_formset
from screens.uploads import takes_files
from tournaments import house, locality
from tournaments.commands.journal import Origin
from tournaments.models import House, Tournament


@house_page
@login_required
@takes_files
def settings(request: HttpRequest) -> HttpResponse:
    stored, nights, data = house.current(), tonight.unfinished(timezone.now()), request.POST or None
    form = HouseForm(data, request.FILES or None, stored, nights)
    chips, rules = chip_formset(data, stored.chips, form), rule_formset(data, stored.rules, form)
    if all([form.is_valid(), chips.is_valid(), rules.is_valid()]):
        values = form.settings | {
            "chip_set": chips.merged(),
            "rules": numbered(rules.merged(), rules.stored),
        }
        chosen = [night for night in nights if night.code in form.cleaned_data["nights"]]
        try:
            if not form.errors:
                origin = Origin(form.command_key, user_id=request.user.pk)
                # Save only what changed, so as not to overwrite a simultaneous save.
                before = house.values_of(stored, *values)
                changes = {name: value for name, value in values.items() if value != before[name]}
                remarks = house_changes.save(changes | form.language_changes, chosen, origin)
                ticked = Tournament.objects.filter(code__in=form.cleaned_data["nights"])
                remarks += [
                    f"{night.name} is no longer under way, so it keeps its own settings"
                    for night in ticked
                    if night not in chosen
                ]
                for message in (form.saved("The settings are saved"), *remarks):
                    messages.success(request, message)
                return redirect("home")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "chips": chips, "formset": rules}
    return render(request, "host/house.html", context)


@never_cache
@login_required
def zone_offer(request: HttpRequest) -> HttpResponse:
    """Offer to switch the house to the browser's time zone, or apply the posted answer.

    A GET has an empty response if there is nothing to offer.
    """
    stored, now = house.current(), timezone.now()
    zone = (request.POST or request.GET).get("zone", "")
    should_offer = zone in dict(locality.time_zones()) and not any(
        locality.keep_the_same_time(zone, other, now) for other in _zones_not_to_offer(stored)
    )
    nights = [t for t in tonight.unfinished(now) if t.time_zone == stored.time_zone]
    # Dollars and UTC are the defaults for a computer with no time zone, so nobody chose them.
    is_unset = stored.currency == "USD" and locality.keep_the_same_time(
        stored.time_zone, "UTC", now
    )
    local_settings = locality.usual_in(zone, stored.language) if should_offer and is_unset else None
    if local_settings and local_settings["currency"] == stored.currency:
        local_settings = None
    if request.method != "POST":
        browser_zone, house_zone = map(locality.zone_name, (zone, stored.time_zone))
        context = {
            "zone": zone,
            "browser_zone": browser_zone,
            "house_zone": house_zone,
            "nights": [night.name for night in nights],
            "local_settings": local_settings,
        }
        return render(request, "host/zone_offer.html", context) if should_offer else HttpResponse()
    if should_offer and request.POST.get("answer") == "keep":
        with transactions.writing():
            house.change({"declined_zones": [*house.locked().declined_zones, zone]})
    elif should_offer and request.POST.get("answer") in ("zone", "money"):
        values = (request.POST["answer"] == "money" and local_settings) or {"time_zone": zone}
        origin = Origin(new_secret(), user_id=request.user.pk)
        done = f"The house is now on {locality.zone_name(zone)} time"
        for message in (done, *house_changes.save(values, nights, origin)):
            messages.success(request, message)
    return redirect("new" if request.POST.get("from") == "new" else "home")


def _zones_not_to_offer(stored: House) -> list[str]:
    return [stored.time_zone, *stored.declined_zones]
