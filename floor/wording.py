"""Journal rows as sentences. Names are looked up on reading, so the journal holds none."""

from collections.abc import Sequence

from players.models import Entry
from poker.words import listed, ordinal
from tournaments import money
from tournaments.journal import Details
from tournaments.models import Command, Tournament

_MOST_NAMED = 3
_PLAIN = {
    "create": "The tournament is created",
    "edit_settings": "The settings are changed",
    "edit_levels": "The levels are changed",
    "draw": "Seats are drawn afresh",
    "start": "Shuffle up and deal",
    "pause": "The clock is paused",
    "resume": "The clock is running again",
    "break_table": "Table {table} is broken",
    "penalise": "{name} sits out {minutes} minutes for rule {rule}",
    "renew_dealer_link": "Table {table} has a new dealer's link",
    "deal": "Hand {number} is dealt at table {at}",
    "misdeal": "A misdeal in hand {number} at table {at}",
    "reopen_hand": "Hand {number} at table {at} is reopened",
    "call_clock": "The clock is called on {name}",
    "report": "{name} is reported to the director under rule {rule}",
    "dismiss_report": "The report on {name} is dismissed",
    "show_on_tv": "An all-in at table {at} is on the TV",
    "show_cards_on_tv": "An all-in at table {at} is on the TV",
    "clear_tv": "The all-in is off the TV",
    "void_hand": "Hand {number} at table {at} is void",
    "set_stack": "{name}'s stack is corrected from {before:,} to {chips:,}",
}
_ACTIONS = {
    "raise": "{name} makes it {amount:,}",
    "muck": "{name} mucks",
    "kill": "{name}'s hand is killed",
    "amend": "The bet is corrected to {amount:,}",
    "award": "The pot is awarded to {name}",
    "reset_board": "The board is corrected",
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
    ids = [details.get("entry"), details.get("winner"), *details.get("entries", [])[:_MOST_NAMED]]
    ids += [entry for out in details.get("out", []) for entry in (out["entry"], *out["by"])]
    return [entry for entry in ids if entry]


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
        case "act":
            action = _ACTIONS.get(details["verb"], "An action").format(**details, name=name)
            ruling = "" if command.table_only else ", by a ruling"
            return f"{action} in hand {details['number']} at table {command.table}{ruling}"
        case "bust" | "knock_out" | "record_all_in":
            out = (_out(each, names) for each in details["out"])
            winner = f". {names[details['winner']]} wins" if details["winner"] else ""
            return ". ".join(out) + winner
        case "rebuy" | "rebuy_at_table":
            return f"{name} rebuys" + (f": {_chair(details['chair'])}" if details["chair"] else "")
        case "withdraw":
            refund = money.written(details["refund"], command.tournament.currency)
            return f"{name} is taken off the list, and {refund} leaves the pool"
        case "move":
            return f"{name} moves to {_chair(details['moves'][0][2])}"
    return _PLAIN[command.kind].format(**details, name=name, at=command.table)


def _out(out: Details, names: dict[int, str]) -> str:
    by = f", to {listed(names[entry] for entry in out['by'])}" if out["by"] else ""
    return f"{names[out['entry']]} is out in {ordinal(out['place'])}{by}"


def _entered(details: Details, names: dict[int, str]) -> str:
    newcomers = details["entries"]
    if details["drawn"] or len(newcomers) > _MOST_NAMED:
        who = (
            f"{names[newcomers[0]]} is" if len(newcomers) == 1 else f"{len(newcomers)} players are"
        )
        return f"{who} in" + (", and seats are drawn afresh" if details["drawn"] else "")
    seated = zip(newcomers, details["chairs"], strict=True)
    return ". ".join(f"{names[entry]} is in: {_chair(chair)}" for entry, chair in seated)


def _chair(chair: Sequence[int]) -> str:
    return f"table {chair[0]}, seat {chair[1]}"
