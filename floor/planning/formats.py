"""Templates and "Same as last time": start a night from a plan, with the house's settings."""

import re
from collections.abc import Callable

from django.db.models import F, Max

from common import money, transactions
from floor import opening
from floor.planning import old_nights, plans
from players import entries, roster
from tables.models import Table
from tournaments import house, rulebook
from tournaments.journal import Details, Origin
from tournaments.models import House, League, Template, Tournament

_NUMBERED = re.compile(r"(#|\b(?:week|night|game|round|event|no)\.? ?)([0-9]{1,3})$", re.I)
_LONGEST_NAME = Tournament._meta.get_field("name").max_length
_STRUCTURE = ("antes", "game", "starting_stack")
_AMOUNTS = ("buy_in", "fee", "bounty", "guarantee", "note")
_MOST_OFFERED = 6


def recent() -> list[Tournament]:
    """The nights to offer for repeating, the latest that was played first."""
    order = (F("started_at").desc(nulls_last=True), "-created_at", "-pk")
    return list(Tournament.objects.select_related("league").order_by(*order)[:_MOST_OFFERED])


def newest() -> int:
    """The id of the latest tournament, so that a later tap can tell which are new to its page."""
    return Tournament.objects.aggregate(newest=Max("pk"))["newest"] or 0


def capture(tournament: Tournament, *, whole: bool, as_played: bool = False) -> Details:
    """With `as_played`, the levels are the present ones, whatever was changed in play."""
    plan, _ = old_nights.plan_of(tournament)
    if as_played:
        plan["levels"] = tournament.schedule
        plan["settings"] |= {"antes": tournament.antes, "game": tournament.game}
    if whole:
        return plan
    return {"settings": {n: plan["settings"][n] for n in _STRUCTURE}, "levels": plan["levels"]}


def save(tournament: Tournament, name: str, *, whole: bool, as_played: bool = False) -> None:
    """In place of any other of that name."""
    with transactions.writing():
        content = {"content": capture(tournament, whole=whole, as_played=as_played)}
        Template.objects.update_or_create(name=name, is_whole=whole, defaults=content)


def like(last: Tournament) -> Template:
    """For "same as last time". After "Week 3" comes "Week 4"."""
    content = capture(last, whole=True)
    counted_on = _NUMBERED.sub(lambda found: f"{found[1]}{int(found[2]) + 1}", last.name)
    content["settings"]["name"] = counted_on[:_LONGEST_NAME]
    return Template(name=last.name, content=content | {"like": last.code})


def in_currency(template: Template, currency: str) -> Template | None:
    """The same figures in other money, so that $20 becomes €20. None if it has no such coins."""
    settings = template.content["settings"]
    old, new = (money.unit(money.Currency(code)) for code in (settings["currency"], currency))
    if _each_amount(settings, lambda amount: amount - amount * new % old) != settings:
        return None
    settings = _each_amount(settings, lambda amount: amount * new // old) | {"currency": currency}
    return Template(name=template.name, content=template.content | {"settings": settings})


def _each_amount(settings: Details, change: Callable[[int], int]) -> Details:
    def changed(terms: Details, *names: str) -> Details:
        return terms | {name: change(terms[name]) for name in names if terms.get(name)}

    offers = {sale: changed(terms, "price") for sale, terms in settings["offers"].items()}
    return changed(settings, *_AMOUNTS) | {"offers": offers}


def play_again(template: Template, origin: Origin, league: League | None = None) -> Tournament:
    """With nobody in it yet, and in the currency that the template's amounts are in."""
    # A template from an earlier release also holds the house's settings and that night's money.
    content, _ = old_nights.content_of(template)
    planned = {name: content["settings"][name] for name in plans.SETTINGS}
    league = league or _season_now(planned["league_id"])
    if planned["league_id"] and not league:  # It was deleted, so there is no pot to pay into.
        planned["season_cut"] = 0
    with transactions.writing():
        settings = house.values_of(house.locked(), *house.LOCALITY) | planned
        settings |= {"league_id": league and league.pk, "ladder": plans.shares(planned["ladder"])}
        tournament = opening.create(
            settings,  # type: ignore[arg-type]
            schedule=template.schedule,
            antes=settings["antes"],
            game=settings["game"],
            names=[],
            like=template.content.get("like", ""),
            origin=origin,
        )
        if tournament.sequence == 1:  # A double tap finds it already furnished, or in use.
            if rules := own_rules(template):
                rulebook.store(tournament, rules)
            tables = plans.furnished(template.content["tables"], tournament.table_size)
            for number, name, size, blocked in tables:
                furniture = {"name": name, "size": size, "blocked": blocked}
                Table.objects.update_or_create(
                    tournament=tournament, number=number, defaults=furniture
                )
    return tournament


def own_rules(template: Template) -> list[rulebook.Row]:
    """Release 0.1 saved rules in a template. They are used if the host had changed them."""
    rules = list(map(rulebook.Row._make, template.content.get("rules", ())))
    usual = [[list(row) for row in each] for each in (House().rules, house.current().rules)]
    return [] if list(map(list, rules)) in usual else rules


def last_time(tournament: Tournament) -> list[int]:
    """The players of the night that this one repeats, or else of the likeliest one."""
    created = tournament.commands.filter(kind="create").first()
    source = created and Tournament.objects.filter(code=created.details.get("like", "")).first()
    if not source:
        return roster.last_time(tournament)
    return list(entries.field(source).filter(player__erased=False).values_list("player", flat=True))


def _season_now(league: int | None) -> League | None:
    """A season gives way only to one that the host has linked to it."""
    found = League.objects.filter(pk=league or 0).first()
    return found and found.latest_season
