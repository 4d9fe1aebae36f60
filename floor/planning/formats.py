"""Templates and "Same as last time": start a night from a plan, with the house's settings."""

import re
from collections.abc import Callable
from copy import deepcopy
from datetime import time
from typing import cast

from django.db.models import F, Max

from common import money, transactions
from floor import new_tournament
from floor.planning import old_nights, plans
from players import entries, roster
from players.results import result_versions
from tables.models import Table
from tournaments import house, rulebook
from tournaments.commands.journal import Origin
from tournaments.creation import Settings
from tournaments.models import House, League, Template, Tournament
from tournaments.models.json_types import Occasion, TemplateContent, TemplateSettings

_NUMBERED = re.compile(r"(#|\b(?:week|night|game|round|event|no)\.? ?)([0-9]{1,3})$", re.I)
_LONGEST_NAME = Tournament._meta.get_field("name").max_length
_MOST_OFFERED = 6


def recent() -> list[Tournament]:
    """Return the tournaments to offer for repeating, with the most recently played first."""
    order = (F("started_at").desc(nulls_last=True), "-created_at", "-pk")
    nights = result_versions.run_here().filter(is_final=False)
    return list(nights.select_related("league").order_by(*order)[:_MOST_OFFERED])


def newest() -> int:
    """Return the latest tournament's id. A page sends it back, to show which it has not seen."""
    return Tournament.objects.aggregate(newest=Max("pk"))["newest"] or 0


def capture(tournament: Tournament, *, whole: bool, as_played: bool = False) -> TemplateContent:
    """Return a template's content: the whole plan, or only its structure.

    With `as_played`, it has the present levels, including any changes made during play.
    """
    plan, _ = old_nights.plan_of(tournament)
    if as_played:
        plan["levels"] = tournament.schedule
        plan["settings"] |= {
            "antes": tournament.antes,
            "game": tournament.game,
            "variant": tournament.variant,
        }
    if whole:
        occasion = _occasion(tournament)
        return plan | {"occasion": occasion} if any(occasion.values()) else plan
    planned = plan["settings"]
    structure = TemplateSettings(
        antes=planned["antes"],
        game=planned["game"],
        variant=planned["variant"],
        starting_stack=planned["starting_stack"],
    )
    return {"settings": structure, "levels": plan["levels"]}


def _occasion(tournament: Tournament) -> Occasion:
    hour = tournament.planned_time
    return Occasion(
        had_a_date=tournament.planned_date is not None,
        time=f"{hour:%H:%M}" if hour else None,
        venue=tournament.venue,
        guests_may_reply=tournament.guests_may_reply,
    )


def save(tournament: Tournament, name: str, *, whole: bool, as_played: bool = False) -> None:
    """Save a template, replacing any other of the same name and kind."""
    with transactions.writing():
        content = {"content": capture(tournament, whole=whole, as_played=as_played)}
        Template.objects.update_or_create(name=name, is_whole=whole, defaults=content)


def template_from(last: Tournament) -> Template:
    """Return an unsaved template for "Same as last time". The name "Week 3" becomes "Week 4"."""
    content = capture(last, whole=True)
    next_name = _NUMBERED.sub(lambda found: f"{found[1]}{int(found[2]) + 1}", last.name)
    content["settings"]["name"] = next_name[:_LONGEST_NAME]
    return Template(name=last.name, content=content | {"like": last.code})


def in_currency(template: Template, currency: str) -> Template | None:
    """Return the template with the same figures in another currency, so that $20 becomes €20.

    The result is None if the other currency has too few decimal places for some amount.
    """
    settings = template.content["settings"]
    old, new = (money.unit(money.Currency(code)) for code in (settings["currency"], currency))
    if _each_amount(settings, lambda amount: amount - amount * new % old) != settings:
        return None
    settings = _each_amount(settings, lambda amount: amount * new // old)
    settings["currency"] = currency
    return Template(name=template.name, content=template.content | {"settings": settings})


def _each_amount(settings: TemplateSettings, change: Callable[[int], int]) -> TemplateSettings:
    changed = deepcopy(settings)
    for name in ("buy_in", "fee", "bounty", "season_amount", "guarantee", "note"):
        if name in changed and (amount := changed[name]):
            changed[name] = change(amount)
    if "fixed" in changed["ladder"]:
        changed["ladder"]["fixed"] = [change(amount) for amount in changed["ladder"]["fixed"]]
    for terms in changed["offers"].values():
        for term in ("price", "fee"):
            if term in terms:
                terms[term] = change(terms[term])
    return changed


def play_again(template: Template, origin: Origin, league: League | None = None) -> Tournament:
    """Create a tournament from a template, in the template's currency and with no players yet."""
    content, _ = old_nights.content_of(template)
    planned = content["settings"].copy()
    league = league or _season_now(planned["league_id"])
    if planned["league_id"] and not league:  # It was deleted, so there is no pot to pay into.
        planned["season_cut"] = planned["season_amount"] = 0
    planned["league_id"] = league.pk if league else None
    planned["ladder"] = plans.for_any_pool(planned["ladder"])
    with transactions.writing():
        settings = house.values_of(house.locked(), *house.LOCALITY)
        # A template from an earlier release also holds the house's settings and that night's money.
        settings |= {name: value for name, value in planned.items() if name in plans.SETTINGS}
        if occasion := template.content.get("occasion"):
            settings |= {
                "planned_time": time.fromisoformat(occasion["time"]) if occasion["time"] else None,
                "venue": occasion["venue"],
                "guests_may_reply": occasion["guests_may_reply"],
            }
        tournament = new_tournament.create(
            cast(Settings, settings),  # mypy cannot follow keys that are chosen by name.
            schedule=template.schedule,
            antes=planned["antes"],
            game=planned["game"],
            names=[],
            like=template.content.get("like", ""),
            origin=origin,
        )
        if tournament.sequence == 1:  # After a double tap, it may already be in use.
            if rules := own_rules(template):
                rulebook.store(tournament, rules)
            tables = plans.arranged_tables(template.content["tables"], tournament.table_size)
            for number, name, size, blocked in tables:
                layout = {"name": name, "size": size, "blocked": blocked}
                Table.objects.update_or_create(
                    tournament=tournament, number=number, defaults=layout
                )
    return tournament


def own_rules(template: Template) -> list[rulebook.Row]:
    """Return the rules that release 0.1 saved in a template, if the host had changed them."""
    rules = list(map(rulebook.Row._make, template.content.get("rules", ())))
    usual = [[list(row) for row in each] for each in (House().rules, house.current().rules)]
    return [] if list(map(list, rules)) in usual else rules


def last_time(tournament: Tournament) -> list[int]:
    """Return the players of the tournament that this one repeats, or else of the likeliest one."""
    created = new_tournament.creation_details(tournament) or {}
    source = Tournament.objects.filter(code=created.get("like", "")).first()
    if not source:
        return roster.last_time(tournament)
    return list(entries.field(source).filter(player__erased=False).values_list("player", flat=True))


def _season_now(league: int | None) -> League | None:
    """Return this league, or the latest season that the host has linked to follow it."""
    found = League.objects.filter(pk=league or 0).first()
    return found and found.latest_season
