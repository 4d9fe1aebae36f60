"""Journal rows as sentences. Names are looked up on reading, so the journal holds none."""

from collections.abc import Sequence

from floor import money_wording
from floor.seat_wording import (
    MOST_NAMED,
    Names,
    chair_name,
    consequences,
    entered,
    gone_out,
    moved,
    table_name,
)
from players.models import Entry
from poker.event.conduct import Kind, Sanction
from poker.words import capitalised, counted, listed
from tables import seats
from tournaments import sale_ends
from tournaments.journal import Details
from tournaments.models import Command, Tournament

_ABOUT_TABLES = {"table", "chair", "chairs", "moves", "moved_back", "displaced"}
_PLAIN = {
    "create": "The tournament is created",
    "edit_settings": "The settings are changed",
    "edit_levels": "The levels are changed",
    "draw": "Seats are drawn afresh",
    "start": "Shuffle up and deal",
    "pause": "The clock is paused",
    "resume": "The clock is running again",
    "break_table": "{Table} is broken",
    "replan": "The levels are re-planned to finish by {time}",
    "tick": "The break's checklist is changed",
    "chip_race": "The {old:,}s are raced at {table}: the chips in play change by {change:+,}",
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
    "block": "Seat {seat} at {table} is blocked",
    "unblock": "Seat {seat} at {table} is open again",
    "add_table": "{Table} is added",
    "edit_table": "{Table} is changed",
    "start_hand_for_hand": "Play is hand for hand",
    "next_hand": "The clock moves on by a hand",
    "end_hand_for_hand": "Hand-for-hand play is over",
    "lift_penalty": "{name}'s penalty is lifted",
    "miss_hand": "{name} has missed a hand",
    "call_director": "{Table} calls the director",
    "announce": "An announcement is on the screens",
    "show_scene": "The TV's scene is changed",
    "test_sound": "The TV's sound is tested",
    "mute": "A sound is muted",
    "unmute": "A sound is on again",
    "set_theme": "The TV's theme is changed",
    "renew_helper_link": "There is a new helper's link",
    "renew_dealer_link": "{Table} has a new dealer's link",
    "deal": "Hand {number} is dealt at {table}",
    "misdeal": "A misdeal in hand {number} at {table}",
    "reopen_hand": "Hand {number} at {table} is reopened",
    "call_clock": "The clock is called on {name}",
    "report": "{name} is reported to the director under rule {rule}",
    "dismiss_report": "The report on {name} is dismissed",
    "show_on_tv": "An all-in at {table} is on the TV",
    "show_cards_on_tv": "An all-in at {table} is on the TV",
    "clear_tv": "The all-in is off the TV",
    "void_hand": "Hand {number} at {table} is void",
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
    named = {entry for each in (*commands, *subjects) for entry in _entries(each.details)}
    rows = Entry.objects.filter(pk__in=named).values_list("pk", "player__name") if named else ()
    names = dict(rows)
    has_tables = any(c.table or c.details.keys() & _ABOUT_TABLES for c in (*commands, *subjects))
    tables = dict(seats.tables(tournament).values_list("number", "name")) if has_tables else {}
    return [
        ("Undone: " if command.kind == "undo" else "")
        + _word(subject, names, tables)
        + (", by override" if subject.details.get("overridden") else "")
        + "".join(f". {each}" for each in consequences(command, names, tables))
        + "".join(f". {each}" for each in money_wording.consequences(command, names))
        + sale_ends.news(command.details)
        for command, subject in zip(commands, subjects, strict=True)
    ]


def _entries(details: Details) -> list[int]:
    ids = [
        details.get("entry"),
        details.get("other"),
        details.get("winner"),
        *details.get("by_entries", ()),
        *details.get("victims", ()),
        *details.get("entries", [])[:MOST_NAMED],
        *details.get("once", [])[:MOST_NAMED],
    ]
    for out in details.get("out", ()):
        ids += [out["entry"], *out["by"], *out.get("tied", ())[:MOST_NAMED]]
    for key in (
        "now_placed",
        "moved_back",
        "displaced",
        "uncredited",
        "now_owing",
        "over_refunded",
    ):
        ids += [row[0] for row in details.get(key, ())[:MOST_NAMED]]
    return [entry for entry in ids if entry]


def _word(command: Command, names: Names, tables: Names) -> str:
    details = command.details
    name = names.get(details.get("entry"), "")
    table = table_name(tables, details.get("table") or command.table or 0)
    match command.kind:
        case "next_level" | "previous_level":
            target = f"level {details['level']}" if details["level"] else "the break"
            return f"The clock is set to {target}"
        case "add_time":
            minutes, seconds = divmod(abs(details["seconds"]), 60)
            change = "added to" if details["seconds"] > 0 else "taken off"
            return f"{minutes}:{seconds:02} is {change} the clock"
        case "enter_many" if "heads" in details:
            return f"The head count is {details['heads']:,}"
        case "enter" | "enter_many":
            return entered(details, names, tables)
        case "act":
            action = _ACTIONS.get(details["verb"], "An action").format(**details, name=name)
            ruling = "" if command.routine else ", by a ruling"
            return f"{action} in hand {details['number']} at {table}{ruling}"
        case "bust" | "bust_many" | "knock_out" | "record_all_in" | "decline":
            out = [gone_out(each, names, command.tournament) for each in details["out"]]
            if declined := len(details.get("declined", ())):
                out.append(
                    f"{name} stays out" if name else f"No rebuy for {counted(declined, 'player')}"
                )
            winner = f". {names[details['winner']]} wins" if details["winner"] else ""
            return ". ".join(out) + winner
        case "correct_bust":
            instead = gone_out(details["out"][0], names, command.tournament)
            winner = f". {names[details['winner']]} wins" if details.get("winner") else ""
            victims = listed(names[entry] for entry in details.get("victims", ()))
            credit = victims and f". {name} is credited with knocking out {victims}"
            return f"{instead}, and {name} is still in{credit}{winner}"
        case "next_hand" if details.get("after_a_break"):
            return "The break is over, and hand-for-hand play goes on"
        case "rebuy" | "rebuy_at_table" | "re_enter":
            return f"{name} {'re-enters' if command.kind == 're_enter' else 'rebuys'}" + (
                f": {chair_name(tables, details['chair'])}" if details["chair"] else ""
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
            return moved(details, name, tables)
        case "count":
            return f"{_COUNTS[details['event']]}: {details['live']} left"
        case "call_from_phone":
            return f"{name or 'A player'} calls the director"
        case "take_call" | "note_ruling":
            source = table if details["table"] else "a player"
            noted = "has a note corrected" if details.get("corrected") else "has its ruling noted"
            outcome = "is taken" if command.kind == "take_call" else noted
            return f"The call from {source} {outcome}"
        case "penalise":
            out = [gone_out(each, names, command.tournament) for each in details.get("out", ())]
            return ". ".join([_penalised(details, name), *out])
        case "change_penalty":
            change = "extended" if details["by"] > 0 else "shortened"
            return f"{name}'s penalty is {change} by {counted(abs(details['by']), details['unit'])}"
    words = {"name": name, "other_name": names.get(details.get("other"))}
    return _PLAIN[command.kind].format_map(
        details | words | {"table": table, "Table": capitalised(table)}
    )


def _penalised(details: Details, name: str) -> str:
    sanction = Sanction(Kind(details["kind"]), details["amount"])
    verbs = {Kind.WARNING: "is warned", Kind.DISQUALIFICATION: "is disqualified"}
    when = ", after this hand" if details["waits"] else ""
    verb = verbs.get(sanction.kind, f"sits out {sanction}")
    return f"{name} {verb} for rule {details['rule']}{when}"
