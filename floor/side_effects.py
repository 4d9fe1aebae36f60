"""Sentences about what a command changed besides what it was asked to: seats, places and money."""

from collections.abc import Iterator

from django.utils.translation import gettext, ngettext

from poker.figures import figure
from poker.words import counted, ordinal
from tournaments import sale_ends
from tournaments.commands.details import OthersPlaced, SideEffects
from tournaments.commands.wording import MOST_NAMED, Wording


def sentences(details: SideEffects, say: Wording) -> Iterator[str]:
    yield from _seats(details, say)
    yield from _places(details, say)
    yield from _knockouts(details, say)
    yield from _money(details, say)
    yield from _reserves(details, say)
    yield from sale_ends.sentences(details)


def _seats(details: SideEffects, say: Wording) -> Iterator[str]:
    # A rebuy has a "chair", and its own sentence gives that seat.
    displaced = [] if details.get("chair") else details.get("displaced", [])
    seated = {entry: chair for entry, _, chair in (*details.get("moved_back", []), *displaced)}
    if len(seated) > MOST_NAMED:
        yield gettext("%(players)s players change seats, as the Floor tab and the TV show") % {
            "players": len(seated)
        }
    else:
        for entry, chair in seated.items():
            name = say.name(entry)
            yield (
                gettext("%(name)s now sits at %(chair)s")
                % {"name": name, "chair": say.chair(chair)}
                if chair
                else gettext("%(name)s is waiting for a seat") % {"name": name}
            )

    once = details.get("once", [])
    if len(once) > MOST_NAMED:
        yield f"{len(once)} players were both ticked and typed, and are in once"
    elif len(once) > 1:
        yield f"{say.names(once)} were both ticked and typed, and are in once"
    elif once:
        yield f"{say.names(once)} was both ticked and typed, and is in once"

    if details.get("redrawn"):
        yield "Seats are drawn afresh"


def _places(details: SideEffects, say: Wording) -> Iterator[str]:
    words = dict(details.get("now_winning", []))
    for entry, number, prize in details.get("now_placed", []):
        name, place = say.name(entry), ordinal(number)
        if prize is None:
            yield gettext("%(name)s is now %(place)s") % {"name": name, "place": place}
        elif won := say.prize(prize, words.get(entry, "")):
            yield gettext("%(name)s is now %(place)s, with a prize of %(prize)s") % {
                "name": name,
                "place": place,
                "prize": won,
            }
        else:
            yield gettext("%(name)s is now %(place)s, with no prize") % {
                "name": name,
                "place": place,
            }
    if "others_placed" in details:
        yield _others(details["others_placed"], some_were_named="now_placed" in details)


def _others(others: OthersPlaced, *, some_were_named: bool) -> str:
    count, down = others["players"], others["down"]
    if some_were_named:
        players = ngettext("%(count)s other player", "%(count)s other players", count)
    else:
        players = ngettext("%(count)s player", "%(count)s players", count)
    facts = {"players": players % {"count": figure(count)}, "count": figure(abs(down))}
    if down > 0:
        sentence = ngettext(
            "%(players)s who went out will finish %(count)s place lower",
            "%(players)s who went out will finish %(count)s places lower",
            down,
        )
    elif down < 0:
        sentence = ngettext(
            "%(players)s who went out will finish %(count)s place higher",
            "%(players)s who went out will finish %(count)s places higher",
            -down,
        )
    else:
        sentence = gettext("The place or the prize has changed for %(players)s who went out")
    return sentence % facts


def _knockouts(details: SideEffects, say: Wording) -> Iterator[str]:
    victims = [entry for entry, _, _ in details.get("uncredited", [])]
    if len(victims) > 1:
        who = f"{len(victims)} players" if len(victims) > MOST_NAMED else say.names(victims)
        yield f"The knockouts of {who} no longer fit the places, so nobody is credited with them"
        yield "Tap each player to say who made it"
    elif victims:
        name = say.name(victims[0])
        yield f"The knockout of {name} no longer fits the places, so nobody is credited with it"
        yield f"Tap {name} to say who made it"


def _money(details: SideEffects, say: Wording) -> Iterator[str]:
    if paid := details.get("paid_cash"):
        yield gettext("Paid %(amount)s in cash") % {
            "amount": say.money(sum((amount for _, amount in paid)))
        }
    if "cash_back" in details:
        yield gettext("Give back %(amount)s from the box") % {
            "amount": say.money(details["cash_back"])
        }
    for entry, debt in details.get("now_owing", []):
        yield gettext("%(name)s now owes %(amount)s") % {
            "name": say.name(entry),
            "amount": say.money(debt),
        }
    if "owed_back" in details:
        players, total = details["owed_back"]
        yield f"{say.money(total)} is owed back to {counted(players, 'player')}"
    for entry, excess in details.get("over_refunded", [])[:MOST_NAMED]:
        name, amount = say.name(entry), say.money(excess)
        yield f"{name} has been refunded {amount} more than is marked as paid"
    if short := details.get("box_short"):
        yield f"That leaves the box {say.money(short)} short"


def _reserves(details: SideEffects, say: Wording) -> Iterator[str]:
    back = details.get("back_in_reserve", [])
    if len(back) > MOST_NAMED:
        yield f"{len(back)} guests are reserves again"
    elif len(back) > 1:
        yield f"{say.guests(back)} are reserves again"
    elif back:
        yield f"{say.guests(back)} is a reserve again"

    moved = details.get("moved_up", [])
    if len(moved) > MOST_NAMED:
        yield f"{len(moved)} guests move up from the reserves"
    elif len(moved) > 1:
        yield f"{say.guests(moved)} move up from the reserves"
    elif moved:
        yield f"{say.guests(moved)} moves up from the reserves"

    if "over_limit" in details:
        taken, limit = details["over_limit"]
        yield f"{figure(taken)} players are in or coming, and the limit is {figure(limit)}"
