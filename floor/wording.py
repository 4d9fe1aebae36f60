"""Journal rows as sentences. Names are looked up on reading, so the journal holds none."""

from collections.abc import Sequence

from players.models import Entry
from poker.words import counted, listed, ordinal
from tournaments.journal import Details
from tournaments.models import Command, Tournament

_PLAIN = {
    "create": "The tournament is created",
    "edit_settings": "The settings are changed",
    "edit_levels": "The levels are changed",
    "draw": "Seats are drawn afresh",
    "start": "Shuffle up and deal",
    "pause": "The clock is paused",
    "resume": "The clock is running again",
    "withdraw": "{name} is taken off the list",
    "break_table": "Table {table} is broken",
    "penalise": "{name} sits out {minutes} minutes for rule {rule}",
    "renew_dealer_link": "Table {table} has a new dealer's link",
    "deal": "Hand {number} is dealt at table {at}",
    "act": "An action in hand {number} at table {at}",
    "void_hand": "Hand {number} at table {at} is void",
    "set_stack": "{name}'s stack is corrected from {before:,} to {chips:,}",
}


def sentence(command: Command) -> str:
    return sentences(command.tournament, [command])[0]


def sentences(tournament: Tournament, commands: Sequence[Command]) -> list[str]:
    numbers = [command.details["command"] for command in commands if command.kind == "undo"]
    earlier = tournament.commands.filter(sequence__in=numbers) if numbers else ()
    undone = {command.sequence: command for command in earlier}
    subjects = [undone[c.details["command"]] if c.kind == "undo" else c for c in commands]
    named = {entry for subject in subjects for entry in _entries(subject.details)}
    rows = Entry.objects.filter(pk__in=named).values_list("pk", "player__name") if named else ()
    names = dict(rows)
    return [
        ("Undone: " if command.kind == "undo" else "") + _word(subject, names)
        for command, subject in zip(commands, subjects, strict=True)
    ]


def _entries(details: Details) -> list[int]:
    ids = [details.get("entry"), details.get("winner"), *details.get("entries", [])[:1]]
    return [entry for entry in ids if entry] + [out["entry"] for out in details.get("out", [])]


def _word(command: Command, names: dict[int, str]) -> str:
    details = command.details
    name = names.get(details.get("entry"), "")
    match command.kind:
        case "next_level" | "previous_level":
            target = f"level {details['level']}" if details["level"] else "the break"
            return f"The clock is set to {target}"
        case "add_time":
            minutes, seconds = divmod(abs(details["seconds"]), 60)
            change = "added to" if details["seconds"] > 0 else "taken off"
            return f"{minutes}:{seconds:02} is {change} the clock"
        case "enter" | "enter_many":
            return _entered(details, names)
        case "bust" | "knock_out":
            out = (f"{names[o['entry']]} is out in {ordinal(o['place'])}" for o in details["out"])
            winner = f". {names[details['winner']]} wins" if details["winner"] else ""
            return listed(out) + winner
        case "rebuy" | "rebuy_at_table":
            return f"{name} rebuys" + (f": {_chair(details['chair'])}" if details["chair"] else "")
        case "move":
            return f"{name} moves to {_chair(details['moves'][0][2])}"
    return _PLAIN[command.kind].format(**details, name=name, at=command.table)


def _entered(details: Details, names: dict[int, str]) -> str:
    alone = len(details["entries"]) == 1
    who = f"{names[details['entries'][0]]} is" if alone else None
    who = who or f"{counted(len(details['entries']), 'player')} are"
    if details["drawn"]:
        return f"{who} in, and seats are drawn afresh"
    return f"{who} in: {_chair(details['chairs'][0])}" if alone else f"{who} in"


def _chair(chair: Sequence[int]) -> str:
    return f"table {chair[0]}, seat {chair[1]}"
