"""The sentences of journal rows about where players sit and where they finish."""

from collections.abc import Iterator, Sequence

from common import money
from poker.event.balancing import Step
from poker.words import capitalised, counted, listed, ordinal
from tournaments.journal import Details
from tournaments.models import Command, Tournament

Names = dict[int, str]

MOST_NAMED = 3


def consequences(command: Command, names: Names, tables: Names) -> Iterator[str]:
    """What else it changed that somebody had been told: seats, places and prizes."""
    details = command.details
    # A rebuy's own sentence gives the seat.
    asides = () if details.get("chair") else details.get("displaced", ())
    seated = {entry: chair for entry, _, chair in (*details.get("moved_back", ()), *asides)}
    if len(seated) > MOST_NAMED:
        yield f"{len(seated)} players change seats, as the Floor tab and the TV show"
    else:
        for entry, chair in seated.items():
            yield f"{names[entry]} {'now sits at' if chair else 'is'} {chair_name(tables, chair)}"
    if once := details.get("once"):
        who = f"{len(once)} players" if once[MOST_NAMED:] else listed(names[e] for e in once)
        were, are = ("were", "are") if once[1:] else ("was", "is")
        yield f"{who} {were} both ticked and typed, and {are} in once"
    if details.get("redrawn"):
        yield "Seats are drawn afresh"
    for entry, place, prize in details.get("now_placed", ()):
        won = _prize(prize, command.tournament) or ("" if prize is None else ", with no prize")
        yield f"{names[entry]} is now {ordinal(place)}{won}"
    if others := details.get("others_placed"):
        who = counted(others["players"], "other player" if "now_placed" in details else "player")
        if down := others["down"]:
            step = f"{counted(abs(down), 'place')} {'lower' if down > 0 else 'higher'}"
            yield f"{who} who went out will finish {step}"
        else:
            yield f"The place or the prize has changed for {who} who went out"


def gone_out(out: Details, names: Names, tournament: Tournament) -> str:
    by = f", to {listed(names[entry] for entry in out['by'])}" if out["by"] else ""
    tied = out.get("tied", ())
    rivals = f"{len(tied)} others" if len(tied) > MOST_NAMED else listed(names[e] for e in tied)
    tie, prize = f", tied with {rivals}" if tied else "", _prize(out.get("prize"), tournament)
    return f"{names[out['entry']]} is out in {ordinal(out['place'])}{by}{tie}{prize}"


def _prize(amount: int | None, tournament: Tournament) -> str:
    return f", with a prize of {money.written(amount, tournament)}" if amount else ""


def entered(details: Details, names: Names, tables: Names) -> str:
    newcomers = details["entries"]
    if details["drawn"] or len(newcomers) > MOST_NAMED:
        who = (
            f"{names[newcomers[0]]} is" if len(newcomers) == 1 else f"{len(newcomers)} players are"
        )
        return f"{who} in" + (", and seats are drawn afresh" if details["drawn"] else "")
    seated = zip(newcomers, details["chairs"], strict=True)
    return ". ".join(
        f"{names[entry]} is in: {chair_name(tables, chair)}" for entry, chair in seated
    )


def moved(details: Details, name: str, tables: Names) -> str:
    if details.get("waits"):
        if details.get("for_an_answer"):
            return "Agreed. It happens as soon as those without chips have rebought or left"
        return "Agreed. It happens as soon as the hand is over"
    if not details["moves"]:
        return "The agreed move is dropped: it is no longer needed, or cannot be made"
    match details.get("step"):
        case Step.FINAL_TABLE:
            return "Seats are drawn for the final table"
        case Step.BREAK:
            return f"{capitalised(table_name(tables, details['table']))} is broken"
    verb = "is seated at" if details.get("step") == Step.SEAT_WAITING else "moves to"
    return f"{name} {verb} {chair_name(tables, details['moves'][0][2])}"


def chair_name(tables: Names, chair: Sequence[int] | None) -> str:
    if chair is None:
        return "waiting for a seat"
    return f"{table_name(tables, chair[0])}, seat {chair[1]}"


def table_name(tables: Names, number: int) -> str:
    return tables.get(number) or f"table {number}"
