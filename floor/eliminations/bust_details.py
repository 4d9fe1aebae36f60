"""The journal details and log sentences that the commands which put players out share."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext, gettext_noop, ngettext

from poker.words import ordinal, paragraph
from tournaments.commands.details import VacatedSeat
from tournaments.commands.wording import MOST_NAMED, Wording

# By whether there is a knockout, a tie and a prize to mention.
_PLAYER_OUT = {
    (False, False, False): gettext_noop("{name} is out in {place}"),
    (False, False, True): gettext_noop("{name} is out in {place}, with a prize of {prize}"),
    (False, True, False): gettext_noop("{name} is out in {place}, tied with {tied}"),
    (False, True, True): gettext_noop(
        "{name} is out in {place}, tied with {tied}, with a prize of {prize}"
    ),
    (True, False, False): gettext_noop("{name} is out in {place}, to {by}"),
    (True, False, True): gettext_noop("{name} is out in {place}, to {by}, with a prize of {prize}"),
    (True, True, False): gettext_noop("{name} is out in {place}, to {by}, tied with {tied}"),
    (True, True, True): (
        gettext_noop("{name} is out in {place}, to {by}, tied with {tied}, with a prize of {prize}")
    ),
}

# The id of an elimination whose player chose not to buy back in, and the seat that they gave up.
DeclinedOffer = tuple[int, VacatedSeat | None]


class PlayerOut(TypedDict):
    entry: int
    chair: VacatedSeat | None  # None if they were waiting for a seat
    stack: int  # as it was on record
    by: list[int]  # the entries who knocked them out
    played_ms: NotRequired[int]  # the tournament's time played when they went out
    # place_changes.py adds these to each item of a row's "out", once the command has run.
    place: NotRequired[int]
    prize: NotRequired[int]
    words: NotRequired[str]  # what they win besides money
    tied: NotRequired[list[int]]  # entries who went out earlier, and share the place


class Busts(TypedDict):
    out: list[PlayerOut]
    winner: int | None  # the entry who won, if this ended the tournament
    entry: NotRequired[int]  # if the command was about one player
    declined: NotRequired[list[DeclinedOffer]]


def describe_busts(details: Busts, say: Wording) -> str:
    sentences = [describe_player_out(out, say) for out in details["out"]]
    if (declined := details.get("declined")) and "entry" in details:
        sentences.append(gettext("%(name)s stays out") % {"name": say.name(details["entry"])})
    elif declined:
        count = len(declined)
        sentence = ngettext(
            "No rebuy for %(count)s player", "No rebuy for %(count)s players", count
        )
        sentences.append(sentence % {"count": count})
    if details["winner"]:
        sentences.append(gettext("%(name)s wins") % {"name": say.name(details["winner"])})
    return paragraph(sentences)


def describe_player_out(out: PlayerOut, say: Wording) -> str:
    tied, prize = out.get("tied", []), say.prize(out.get("prize", 0), out.get("words", ""))
    return gettext(_PLAYER_OUT[bool(out["by"]), bool(tied), bool(prize)]).format(
        name=say.name(out["entry"]),
        place=ordinal(out["place"]),
        by=say.names(out["by"]),
        tied=gettext("%(players)s others") % {"players": len(tied)}
        if len(tied) > MOST_NAMED
        else say.names(tied),
        prize=prize,
    )
