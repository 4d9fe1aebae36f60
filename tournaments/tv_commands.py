"""Commands that choose what the room sees and hears."""

from datetime import datetime

from poker.event.clock import epoch_ms
from poker.refusal import Refusal
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament

FOLLOW = "auto"
SCENES = {
    FOLLOW: "Follow the night",
    "clock": "Clock",
    "welcome": "Welcome and rules",
    "seats": "Seats",
    "break": "Next break",
    "moves": "Table moves",
    "bubble": "Bubble and prizes",
    "final_table": "Final table",
    "deal": "The deal",
    "results": "Results",
    "league": "League standings",
}
SOUNDS = {
    "minute": "One minute left",
    "level": "A new level",
    "speech": "Spoken blinds",
    "break": "A break",
    "move": "A move",
    "penalty": "The end of a penalty",
    "announcement": "An announcement",
}
_SCENE_MS = 3 * 60_000  # during play; a host who is in a hand forgets to put the clock back
_ANNOUNCEMENT_MS = 5 * 60_000


def show_scene(context: Context, *, scene: str) -> Details:
    tournament, now = context.tournament, epoch_ms(context.now)
    playing = tournament.status == Tournament.Status.RUNNING
    tournament.called_scene = {
        "scene": scene,
        "since": now,
        "until": now + _SCENE_MS if playing else None,
        "status": tournament.status,
    }
    context.routine = True
    return {}


def called_scene(tournament: Tournament, now: datetime) -> Details | None:
    """It lapses with its time, and when the tournament starts or ends."""
    called: Details | None = tournament.called_scene
    if not called or called["status"] != tournament.status:
        return None
    return None if called["until"] and called["until"] <= epoch_ms(now) else called


def announce(context: Context, *, text: str) -> Details:
    """The text may hold names, so it stays out of the journal."""
    now = epoch_ms(context.now)
    context.tournament.announcement = {
        "id": context.tournament.sequence,
        "text": text,
        "since": now,
        "until": now + _ANNOUNCEMENT_MS,
    }
    return {}


def announcement(tournament: Tournament, now: datetime) -> Details | None:
    latest: Details | None = tournament.announcement
    return latest if latest and latest["until"] > epoch_ms(now) else None


def undo_announcement(context: Context, command: Command) -> None:
    latest = announcement(context.tournament, context.now)
    if not latest or latest["id"] != command.sequence:
        raise Refusal("That announcement is no longer on the screens.")
    context.tournament.announcement = None


def try_sound(context: Context) -> Details:
    context.tournament.sound_test, context.routine = context.tournament.sequence, True
    return {}


def set_muted(context: Context, *, sound: str, muted: bool) -> Details:
    others = [name for name in context.tournament.muted if name != sound]
    context.tournament.muted, context.routine = [*others, sound] if muted else others, True
    return {}


def set_theme(context: Context, *, theme: str) -> Details:
    context.tournament.theme, context.routine = theme, True
    return {}
