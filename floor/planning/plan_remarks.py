"""What to tell the host about a night that is made from an earlier one, or from a template."""

from collections.abc import Mapping

from common import money
from common.dates import written_time
from floor.planning import formats, old_nights, payable_blinds, plans
from players.guests import early_bonus
from players.leagues import season_cut
from poker.event.offers import Sale, StoredOffers
from poker.figures import figure
from poker.words import listed
from tournaments import house, sale_ends
from tournaments.models import Template, Tournament
from tournaments.models.json_types import TemplateSettings

_NOT_COPIED = "Not copied from that night: {things}"
_COPIED_AS_CHANGED = "Copied as changed during that night: {things}"

# The columns that a copy takes as they were at the start, by the words for a change to them.
_DECISIONS = {
    "a change to the guarantee": ("guarantee",),
    "a change to the smallest note": ("note",),
    "a change to the seating": ("most_tables", "final_table_size"),
    "a change to the dealing settings": (
        "bet_cap",
        "cap_lifts",
        "antes_count",
        "hide_stacks",
        "seconds_to_act",
    ),
    "a change to the settings for penalties": ("penalties_on_wall_time", "penalty_ladder"),
    "a change to the bonus for being early": ("early_bonus", "early_until"),
}
# The columns that a copy takes as they are now.
_CORRECTIONS = {
    "buy_in": "the buy-in",
    "fee": "the house fee",
    "bounty": "the bounty",
    "season_cut": "the cut for the season's pot",
    "season_amount": "the amount for the season's pot",
    "fees_to_charity": "where the fees go",
}


def on_repeating(source: Template, new: Tournament) -> list[str]:
    night = Tournament.objects.filter(code=source.content.get("like", "")).first()
    remarks = [
        *(about(night) if night else _about_a_template(source)),
        _league(source.content["settings"], new),
        _guarantee(new),
        _early_bonus(new),
        _cash_box(night, new),
        sale_ends.without_a_break(new),
        payable_blinds.warning(new),
    ]
    return [remark for remark in remarks if remark]


def about(night: Tournament, *, as_played: bool = False) -> list[str]:
    """Say how the night's plan differs from the night itself, and what may not belong in it."""
    plan = plans.of(night)
    planned, ladder = Tournament(**plan["settings"]), night.ladder
    remarks = _listing(
        _NOT_COPIED,
        {
            "changes to the levels": night.schedule != plan["levels"] and not as_played,
            "a change of game": _differ(night, planned, "variant") and not as_played,
            "changes to what was on sale": any(
                _availability(night, sale) != _availability(planned, sale) for sale in Sale
            ),
            **{words: _differ(night, planned, *names) for words, names in _DECISIONS.items()},
            "a change to the prize percentages": "amounts" not in ladder
            and ladder.get("percents") != planned.ladder.get("percents"),
            "a change to the fixed prizes": "amounts" not in ladder
            and ladder.get("fixed") != planned.ladder.get("fixed"),
            "prize amounts": "amounts" in ladder,
            "the paid bubble": ladder.get("bubbles"),
            "added money": night.added,
        },
    )
    then = plans.at_the_start(night)
    remarks += _listing(
        _COPIED_AS_CHANGED,
        {words: _differ(night, then, name) for name, words in _CORRECTIONS.items()}
        | {
            f"the terms of {sale.plural}": _cost(then.offers, sale) != _cost(night.offers, sale)
            for sale in Sale
            if planned.offer(sale).offered
        },
    )
    if time := plans.replan_within(night):
        remarks.append(
            f"The levels still have that night's “Finish by {written_time(time)}” in them, "
            "because they were edited after it. Check them"
        )
    return [*remarks, *old_nights.plan_of(night)[1]]


def _about_a_template(template: Template) -> list[str]:
    stored = template.content["settings"]
    left_out = {
        "prize amounts": stored["ladder"] != plans.for_any_pool(stored["ladder"]),
        "added money": stored.get("added"),
        "its list of chips": stored.get("chip_set", []) not in ([], house.current().chip_set),
    }
    remarks = [*_listing(_NOT_COPIED, left_out), *old_nights.content_of(template)[1]]
    if formats.own_rules(template):
        remarks.append("It has the rules that were saved in this template")
    return remarks


def _listing(sentence: str, things: Mapping[str, object]) -> list[str]:
    """Fill the sentence with the things whose value is true, or return nothing if there is none."""
    named = [words for words, applies in things.items() if applies]
    return [sentence.format(things=listed(named))] if named else []


def _differ(one: Tournament, other: Tournament, *columns: str) -> bool:
    return any(getattr(one, name) != getattr(other, name) for name in columns)


def _availability(tournament: Tournament, sale: Sale) -> tuple[bool, int | None, int | None]:
    offer = tournament.offer(sale)
    return offer.offered, offer.limit, offer.until


def _cost(offers: StoredOffers, sale: Sale) -> tuple[int | None, ...]:
    terms = offers.get(sale, {})
    return terms.get("price"), terms.get("chips"), terms.get("fee")


def _league(planned: TemplateSettings, new: Tournament) -> str:
    if new.league_id:
        return ""
    was = season_cut.in_words(planned.get("season_amount", 0), planned["season_cut"], new)
    if planned["league_id"] and was:
        return (
            "Its league was deleted, so this night is in none, "
            f"and no longer takes {was} for a season's pot"
        )
    if planned["league_id"]:
        return "Its league was deleted, so this night is in none"
    if cut := season_cut.in_words(new.season_amount, new.season_cut, new):
        return f"It takes {cut} for a season's pot, but it is in no league"
    return ""


def _guarantee(new: Tournament) -> str:
    if not new.guarantee:
        return ""
    pool = money.written(new.guarantee, new)
    return f"It guarantees a pool of {pool}. If the entries come to less, you add the rest"


def _early_bonus(new: Tournament) -> str:
    if not new.early_bonus:
        return ""
    limit = early_bonus.limit_in_words(new)
    return f"Guests who check in before {limit} get {figure(new.early_bonus)} more chips"


def _cash_box(night: Tournament | None, new: Tournament) -> str:
    if not night or not night.keeps_cash_box or new.keeps_cash_box:
        return ""
    return "The cash box starts closed. To have it every time, use Settings on the home page"
