"""Who pays whom, as a message for the players' chat."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext, gettext_noop

from common import dates, languages, money
from poker.event.settling import BOX, HOST, Party, Transfer
from poker.words import capitalised
from tournaments.models import Tournament

# By payer and payee, where None is any player.
_SENTENCES: dict[tuple[Party | None, Party | None], str] = {
    (None, None): gettext_noop("%(payer)s pays %(payee)s %(amount)s"),
    (None, BOX): gettext_noop("%(payer)s pays the box %(amount)s"),
    (None, HOST): gettext_noop("%(payer)s pays the host %(amount)s"),
    (BOX, None): gettext_noop("The box pays %(payee)s %(amount)s"),
    (BOX, HOST): gettext_noop("The box pays the host %(amount)s"),
    (HOST, None): gettext_noop("The host pays %(payee)s %(amount)s"),
    (HOST, BOX): gettext_noop("The host pays the box %(amount)s"),
}


def for_a_chat(
    tournament: Tournament, transfers: Sequence[Transfer], names: Mapping[Party, str]
) -> str:
    """List these payments in the night's language. With none, there is nothing to copy."""
    if not transfers:
        return ""
    with languages.in_language_of(tournament):
        night = {"name": tournament.name, "day": dates.written_date(tournament.day, "long")}
        lines = [gettext("%(name)s, %(day)s: who pays whom") % night]
        for payer, payee, amount in transfers:
            sentence = gettext(_SENTENCES[_unless_a_player(payer), _unless_a_player(payee)])
            facts = {"payer": names[payer], "payee": names[payee]}
            lines.append(
                capitalised(sentence % (facts | {"amount": money.written(amount, tournament)}))
            )
    return "\n".join(lines)


def _unless_a_player(party: Party) -> Party | None:
    return party if party in (BOX, HOST) else None
