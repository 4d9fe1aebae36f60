"""Keep the last level of each sale right when the levels change, and tell the host about it.

Changing the levels never reopens a sale that has closed, and never closes one on the spot.
"""

from poker.event.offers import UNTIL_BREAK, Sale, StoredOffers, StoredTerms
from poker.event.schedules import Schedule, level_played, levels_before_a_break
from poker.words import capitalised
from tournaments.commands.details import SaleEndChange, SideEffects
from tournaments.models import Tournament

# By the "why" of a `SaleEndChange`.
_SENTENCES = {
    "break": "{sales} follow the first break, so their last level is now {after}",
    "no_break": "There is no break, so the last level for {sales} is {after}",
    "open": "{sales} stay open, and their last level is {after}",
    "closed": "{sales} closed after level {after}, and stay closed",
}


def adjust(
    tournament: Tournament, new: Schedule, *, was_at: int, now_at: int, keep: bool = False
) -> dict[str, SaleEndChange]:
    """Fit each sale's last level to the new levels, and return the changes for the journal.

    Call this before the new levels are stored. `was_at` and `now_at` are the clock's position in
    the old levels and in the new. With `keep`, no sale moves with the first break.
    """
    old, offers = tournament.schedule, dict(tournament.offers)
    changes: dict[str, SaleEndChange] = {}
    level, first_break = level_played(new, now_at), levels_before_a_break(new)
    for sale, terms in tournament.offers.items():
        if (before := terms.get("until")) is None or not tournament.offer(Sale(sale)).offered:
            continue
        followed, is_open = bool(terms.get(UNTIL_BREAK)), level_played(old, was_at) <= before
        after, why = (max(before, level), "open") if is_open else (min(before, level - 1), "closed")
        if followed and not _has_a_break(new) and is_open:
            after, why = after if tournament.started_at or keep else first_break, "no_break"
        elif followed and is_open and level <= first_break and not keep:
            after, why = first_break, "break"
        follows = followed and (why == "no_break" or after == first_break)
        offers[sale] = with_last_level(terms, after, follows=follows)
        if offers[sale] != terms or (why == "no_break" and _has_a_break(old)):
            changes[sale] = {"before": before, "followed": followed, "after": after, "why": why}
    tournament.offers = offers
    return changes


def undo_adjustment(tournament: Tournament, offers: StoredOffers, details: SideEffects) -> None:
    """Undo `adjust`, after the old levels are restored. `offers` are from just before that."""
    restored, schedule = dict(tournament.offers), tournament.schedule
    for sale, terms in offers.items():
        change = details.get("sales", {}).get(sale)
        if change and terms.get("until") == change["after"]:
            fits = not _has_a_break(schedule) or change["before"] == levels_before_a_break(schedule)
            follows = change["followed"] and fits
            restored[sale] = with_last_level(terms, change["before"], follows=follows)
        elif not terms.get(UNTIL_BREAK):
            restored[sale] = terms
    tournament.offers = restored


def before_the_edit(offers: StoredOffers, details: SideEffects) -> StoredOffers:
    """Return the offers without the changes that an edit of the levels made to them."""
    return offers | {
        sale: with_last_level(offers[sale], change["before"], follows=change["followed"])
        for sale, change in details.get("sales", {}).items()
        if offers.get(sale, {}).get("until") == change["after"]
    }


def with_last_level(terms: StoredTerms, level: int, *, follows: bool) -> StoredTerms:
    """Return a copy that ends at this level. With `follows`, it moves with the first break."""
    changed: StoredTerms = {**terms, "until": level, UNTIL_BREAK: True}
    if not follows:
        del changed[UNTIL_BREAK]
    return changed


def sentences(details: SideEffects) -> list[str]:
    """Say what a change of levels did to each sale. The sentences have no full stop."""
    changes = details.get("sales", {})
    return [_sentence(sale, change["why"], change["after"]) for sale, change in changes.items()]


def without_a_break(tournament: Tournament) -> str:
    """If the levels have no break, say when each sale that should close at the first one ends."""
    return ". ".join(
        _sentence(sale, "no_break", terms["until"])
        for sale, terms in tournament.offers.items()
        if terms.get("offered") and terms.get(UNTIL_BREAK) and not _has_a_break(tournament.schedule)
    )


def _sentence(sale: str, why: str, last_level: int) -> str:
    return capitalised(_SENTENCES[why].format(sales=Sale(sale).plural, after=last_level))


def _has_a_break(schedule: Schedule) -> bool:
    return any(period.is_break for period in schedule)
