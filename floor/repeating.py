"""Templates: a night's structure or all of its settings, to be played again."""

import re

from floor import opening
from tables import seats
from tables.models import Table
from tournaments import rulebook, transactions
from tournaments.journal import Details, Origin
from tournaments.models import League, Template, Tournament

_NUMBERED = re.compile(r"(#|\b(?:week|night|game|round|event|no)\.? ?)([0-9]{1,3})$", re.I)
_LONGEST_NAME = Tournament._meta.get_field("name").max_length
_STRUCTURE = ("antes", "game", "starting_stack")
_WHOLE = (
    *("name", "buy_in", "currency", "locale", "time_zone", "table_size"),
    *("bet_cap", "cap_lifts", "antes_count", "hide_stacks", "seconds_to_act"),
    *("most_tables", "final_table_size", "penalties_on_wall_time", "penalty_ladder"),
    *("offers", "fee", "bounty", "season_cut", "added", "guarantee", "note", "ladder"),
    *("chip_set", "stack_chips", "expected_rebuys", "league_id"),
)


def capture(tournament: Tournament, *, whole: bool) -> Details:
    names = (*_STRUCTURE, *_WHOLE) if whole else _STRUCTURE
    content = {
        "settings": {n: getattr(tournament, n) for n in names},
        "levels": tournament.schedule,
    }
    if not whole:
        return content
    tables = seats.tables(tournament).values_list("number", "name", "size", "blocked")
    return content | {"rules": rulebook.rows(tournament), "tables": list(tables)}


def save(tournament: Tournament, name: str, *, whole: bool) -> None:
    """In place of any other of that name."""
    with transactions.writing():
        content = {"content": capture(tournament, whole=whole)}
        Template.objects.update_or_create(name=name, is_whole=whole, defaults=content)


def play_again(template: Template, origin: Origin, league: League | None = None) -> Tournament:
    """With nobody in it yet: who comes differs from night to night."""
    settings = template.content["settings"]
    league = league or _season_now(settings.get("league_id"))
    settings = settings | {"league_id": league and league.pk}
    with transactions.writing():
        tournament = opening.create(
            settings,
            schedule=template.schedule,
            antes=settings["antes"],
            game=settings["game"],
            names=[],
            origin=origin,
        )
        if tournament.sequence == 1:  # A double tap finds it already furnished, or in use.
            rulebook.store(tournament, list(map(rulebook.Row._make, template.content["rules"])))
            for number, name, size, blocked in template.content["tables"]:
                furniture = {"name": name, "size": size, "blocked": blocked}
                Table.objects.update_or_create(
                    tournament=tournament, number=number, defaults=furniture
                )
    return tournament


def like(last: Tournament) -> Template:
    """For "same as last time". After "Week 3" comes "Week 4"."""
    content = capture(last, whole=True)
    counted_on = _NUMBERED.sub(lambda found: f"{found[1]}{int(found[2]) + 1}", last.name)
    content["settings"]["name"] = counted_on[:_LONGEST_NAME]
    return Template(content=content)


def _season_now(league: int | None) -> League | None:
    """A season gives way only to one that the host has linked to it."""
    found = League.objects.filter(pk=league or 0).first()
    return found and found.latest_season
