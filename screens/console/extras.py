"""The Money tab's list of who has bought rebuys, re-entries and add-ons."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from players import entries
from poker.event.offers import Sale
from poker.words import listed
from tournaments.models import Tournament

_EXTRAS = (Sale.REBUY, Sale.RE_ENTRY, Sale.ADD_ON)


def by_what_was_bought(
    tournament: Tournament, names: Mapping[int, str]
) -> list[tuple[str, list[str]]]:
    """List each player once, with those who bought the same, as in ("1 add-on", ["Ann", "Bo"]).

    Those who bought most come first. `names` is by player.
    """
    rows = entries.purchases(tournament).filter(kind__in=_EXTRAS).order_by("entry__player__key")
    bought: dict[int, Counter[str]] = defaultdict(Counter)
    for player, kind in rows.values_list("entry__player", "kind"):
        bought[player][kind] += 1
    groups: dict[str, list[str]] = defaultdict(list)
    for player, counts in sorted(bought.items(), key=lambda item: -item[1].total()):
        what = listed(
            f"{count} {sale.noun if count == 1 else sale.plural}"
            for sale in _EXTRAS
            if (count := counts[sale])
        )
        groups[what].append(names[player])
    return list(groups.items())
