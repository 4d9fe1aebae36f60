"""What to tell the host about a night that is made from an earlier one, or from a template."""

from common import money
from floor.planning import formats, old_nights, payable_blinds, plans
from poker.event.offers import Sale
from poker.words import listed
from tournaments import house, sale_ends
from tournaments.journal import Details
from tournaments.models import Template, Tournament

_DECISIONS = {
    "the guarantee": ("guarantee",),
    "the smallest note": ("note",),
    "the seating": plans.SEATING,
    "the dealing settings": plans.DEALING,
    "the settings for penalties": plans.PENALTIES,
}
_CORRECTIONS = {
    "buy_in": "the buy-in",
    "fee": "the house fee",
    "bounty": "the bounty",
    "season_cut": "the cut for the season's pot",
}


def on_repeating(source: Template, new: Tournament) -> list[str]:
    night = Tournament.objects.filter(code=source.content.get("like", "")).first()
    remarks = [
        *(about(night) if night else _about_a_template(source)),
        _league(source.content["settings"], new),
        _guarantee(new),
        _cash_box(night, new),
        sale_ends.without_a_break(new),
        payable_blinds.warning(new),
    ]
    return [remark for remark in remarks if remark]


def about(night: Tournament, *, as_played: bool = False) -> list[str]:
    """How its plan differs from the night as it stands, and what may not belong in the plan."""
    plan = plans.of(night)
    planned, ladder = plan["settings"], night.ladder
    remarks = _naming(
        "Not copied from that night",
        {
            "changes to the levels": night.schedule != plan["levels"] and not as_played,
            "changes to what was on sale": any(
                _open(night, sale) != _open(Tournament(**planned), sale) for sale in Sale
            ),
            **{
                f"a change to {words}": any(getattr(night, name) != planned[name] for name in names)
                for words, names in _DECISIONS.items()
            },
            "a change to the prize percentages": "amounts" not in ladder
            and plans.shares(ladder) != planned["ladder"],
            "prize amounts": "amounts" in ladder,
            "the paid bubble": ladder.get("bubbles"),
            "added money": night.added,
        },
    )
    then = plans.settings_at_the_start(night)
    remarks += _naming(
        "Copied as changed during that night",
        {words: then[name] != getattr(night, name) for name, words in _CORRECTIONS.items()}
        | {
            f"the terms of {sale.plural}": _cost(then["offers"], sale) != _cost(night.offers, sale)
            for sale in Sale
            if Tournament(**planned).offer(sale).offered
        },
    )
    if time := plans.replan_within(night):
        remarks.append(
            f"The levels still have that night's “Finish by {time}” in them, "
            "because they were edited after it. Check them"
        )
    return [*remarks, *old_nights.plan_of(night)[1]]


def _about_a_template(template: Template) -> list[str]:
    stored = template.content["settings"]
    lacking = {
        "prize amounts": stored["ladder"] != plans.shares(stored["ladder"]),
        "added money": stored.get("added"),
        "its list of chips": stored.get("chip_set", []) not in ([], house.current().chip_set),
    }
    rules = ["It has the rules that were saved in this template"]
    return [
        *_naming("Not copied from that night", lacking),
        *old_nights.content_of(template)[1],
        *rules * bool(formats.own_rules(template)),
    ]


def _naming(heading: str, things: Details) -> list[str]:
    named = [words for words, applies in things.items() if applies]
    return [f"{heading}: {listed(named)}"] if named else []


def _open(tournament: Tournament, sale: Sale) -> tuple[bool, int | None, int | None]:
    offer = tournament.offer(sale)
    return offer.offered, offer.limit, offer.until


def _cost(offers: Details, sale: Sale) -> list[int | None]:
    return [offers.get(sale, {}).get(term) for term in ("price", "chips")]


def _league(planned: Details, new: Tournament) -> str:
    if new.league_id:
        return ""
    if planned["league_id"]:
        cut = f", and no longer takes {planned['season_cut']}% for a season's pot"
        return "Its league was deleted, so this night is in none" + cut * bool(
            planned["season_cut"]
        )
    if new.season_cut:
        return f"It takes {new.season_cut}% for a season's pot, but it is in no league"
    return ""


def _guarantee(new: Tournament) -> str:
    if not new.guarantee:
        return ""
    pool = money.written(new.guarantee, new)
    return f"It guarantees a pool of {pool}. If the entries come to less, you add the rest"


def _cash_box(night: Tournament | None, new: Tournament) -> str:
    if not night or not night.keeps_cash_box or new.keeps_cash_box:
        return ""
    return "The cash box starts closed. To have it every time, use Settings on the home page"
