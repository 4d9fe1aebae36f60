"""Journal rows as sentences. Names are looked up on reading, so the journal holds none."""

from collections.abc import Sequence

from floor import money_wording
from players.models import Entry
from poker.event.balancing import Step
from poker.event.conduct import Kind, Sanction
from poker.words import counted, listed, ordinal
from tables import seats
from tournaments.journal import Details
from tournaments.models import Command, Tournament

Names = dict[int, str]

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
    "replan": "The levels are re-planned to finish by {time}",
    "tick": "The break's checklist is changed",
    "chip_race": "The {old:,}s are raced at table {table}: the chips in play change by {change:+,}",
    "correct_results": "The results are corrected, as version {version}",
    "import": "The tournament is read from a Tournament Director file",
    "set_back": "The computer's clock went back {seconds:,} seconds, and the level kept its time",
    "rename": "A player is now called {name}",
    "edit_roster": "A player is renamed, merged or erased",
    "add_on": "{name} takes an add-on",
    "swap_places": "{name} and {other_name} swap places",
    "tie_places": "{name} ties with {other_name}",
    "place_above": "{name} is placed just above {other_name}",
    "set_prizes": "The prizes are changed",
    "show_deal": "The ways to deal are on the TV",
    "open_cash_box": "The cash box is open",
    "close_cash_box": "The cash box is put away",
    "edit_rules": "The rules are changed",
    "swap": "{name} and {other_name} swap seats",
    "lock": "{name} is locked to the seat",
    "unlock": "{name} may be moved again",
    "block": "Seat {seat} at table {table} is blocked",
    "unblock": "Seat {seat} at table {table} is open again",
    "add_table": "Table {table} is added",
    "edit_table": "Table {table} is changed",
    "start_hand_for_hand": "Play is hand for hand",
    "next_hand": "The clock moves on by a hand",
    "end_hand_for_hand": "Hand-for-hand play is over",
    "lift_penalty": "{name}'s penalty is lifted",
    "miss_hand": "{name} has missed a hand",
    "call_director": "Table {at} calls the director",
    "announce": "An announcement is on the screens",
    "show_scene": "The TV's scene is changed",
    "test_sound": "The TV's sound is tested",
    "mute": "A sound is muted",
    "unmute": "A sound is on again",
    "set_theme": "The TV's theme is changed",
    "renew_helper_link": "There is a new helper's link",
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
_COUNTS = {
    "out": "One player is out",
    "in": "One more player is in",
    "rebuy": "One rebuy",
    "add_on": "One add-on",
    "no_show": "One player never came",
}
_ACTIONS = {
    "fold": "{name} folds",
    "check": "{name} checks",
    "call": "{name} calls",
    "show": "{name} shows",
    "deal": "The board is dealt",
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
    seats_anyone = any(s.details.get(key) for s in subjects for key in ("chair", "chairs", "moves"))
    tables = dict(seats.tables(tournament).values_list("number", "name")) if seats_anyone else {}
    return [
        ("Undone: " if command.kind == "undo" else "")
        + _word(subject, names, tables)
        + (", by override" if subject.details.get("overridden") else "")
        for command, subject in zip(commands, subjects, strict=True)
    ]


def _entries(details: Details) -> list[int]:
    ids = [
        details.get("entry"),
        details.get("other"),
        details.get("winner"),
        *details.get("by_entries", ()),
        *details.get("entries", [])[:_MOST_NAMED],
    ]
    ids += [entry for out in details.get("out", []) for entry in (out["entry"], *out["by"])]
    return [entry for entry in ids if entry]


def _word(command: Command, names: Names, tables: Names) -> str:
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
            return _entered(details, names, tables)
        case "act":
            action = _ACTIONS.get(details["verb"], "An action").format(**details, name=name)
            ruling = "" if command.routine else ", by a ruling"
            return f"{action} in hand {details['number']} at table {command.table}{ruling}"
        case "bust" | "bust_many" | "knock_out" | "record_all_in" | "decline":
            out = [_out(each, names) for each in details["out"]]
            if declined := len(details.get("declined", ())):
                out.append(
                    f"{name} stays out" if name else f"No rebuy for {counted(declined, 'player')}"
                )
            winner = f". {names[details['winner']]} wins" if details["winner"] else ""
            return ". ".join(out) + winner
        case "correct_bust":
            return f"{_out(details['out'][0], names)}, and {name} is still in"
        case "rebuy" | "rebuy_at_table" | "re_enter":
            return f"{name} {'re-enters' if command.kind == 're_enter' else 'rebuys'}" + (
                f": {_chair(tables, details['chair'])}" if details["chair"] else ""
            )
        case "credit_knockout":
            by = listed(names[entry] for entry in details["by_entries"]) or "nobody known"
            return f"{name} was knocked out by {by}"
        case "count_chips":
            agrees = ": they match the chips in play" if details["agrees"] else ""
            return f"Chips are counted for {counted(len(details['counts']), 'player')}{agrees}"
        case kind if kind in money_wording.KINDS:
            return money_wording.sentence(command, name, names.get(details.get("other"), ""))
        case "move" | "balance":
            return _moved(details, name, tables)
        case "count":
            return f"{_COUNTS[details['event']]}: {details['live']} left"
        case "call_from_phone":
            return f"{name or 'A player'} calls the director"
        case "take_call" | "note_ruling":
            source = f"table {details['table']}" if details["table"] else "a player"
            outcome = "is taken" if command.kind == "take_call" else "has its ruling noted"
            return f"The call from {source} {outcome}"
        case "penalise":
            return _penalised(details, name)
        case "change_penalty":
            change = "extended" if details["by"] > 0 else "shortened"
            return f"{name}'s penalty is {change} by {counted(abs(details['by']), details['unit'])}"
    return _PLAIN[command.kind].format(
        **details, name=name, other_name=names.get(details.get("other")), at=command.table
    )


def _out(out: Details, names: Names) -> str:
    by = f", to {listed(names[entry] for entry in out['by'])}" if out["by"] else ""
    return f"{names[out['entry']]} is out in {ordinal(out['place'])}{by}"


def _entered(details: Details, names: Names, tables: Names) -> str:
    newcomers = details["entries"]
    if details["drawn"] or len(newcomers) > _MOST_NAMED:
        who = (
            f"{names[newcomers[0]]} is" if len(newcomers) == 1 else f"{len(newcomers)} players are"
        )
        return f"{who} in" + (", and seats are drawn afresh" if details["drawn"] else "")
    seated = zip(newcomers, details["chairs"], strict=True)
    return ". ".join(f"{names[entry]} is in: {_chair(tables, chair)}" for entry, chair in seated)


def _moved(details: Details, name: str, tables: Names) -> str:
    if details.get("waits"):
        return "Agreed. It happens as soon as the hand is over"
    if not details["moves"]:
        return "The agreed move is dropped: it is no longer needed, or cannot be made"
    match details.get("step"):
        case Step.FINAL_TABLE:
            return "Seats are drawn for the final table"
        case Step.BREAK:
            return f"Table {details['table']} is broken"
    verb = "is seated at" if details.get("step") == Step.SEAT_WAITING else "moves to"
    return f"{name} {verb} {_chair(tables, details['moves'][0][2])}"


def _penalised(details: Details, name: str) -> str:
    sanction = Sanction(Kind(details["kind"]), details["amount"])
    verbs = {Kind.WARNING: "is warned", Kind.DISQUALIFICATION: "is disqualified"}
    when = ", after this hand" if details["waits"] else ""
    verb = verbs.get(sanction.kind, f"sits out {sanction}")
    return f"{name} {verb} for rule {details['rule']}{when}"


def _chair(tables: Names, chair: Sequence[int] | None) -> str:
    if chair is None:
        return "waiting for a seat"
    return f"{tables.get(chair[0]) or f'table {chair[0]}'}, seat {chair[1]}"
