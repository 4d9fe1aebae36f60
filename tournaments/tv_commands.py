"""Commands that choose what the room sees and hears."""

from datetime import datetime

from django import forms

from common.forms.base_form import Form
from common.forms.fields import LineField
from poker.event.clock import epoch_ms
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.registry import FLOOR, Clash, Final, command
from tournaments.models import Command, Tournament
from tournaments.models.json_types import Announcement, CalledScene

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
# How long a chosen scene stays up during play. A host who is in a hand forgets to switch back.
_SCENE_MS = 3 * 60_000
_ANNOUNCEMENT_MS = 5 * 60_000


class SceneForm(Form):
    scene = forms.ChoiceField(choices=SCENES)


@command(
    "show_scene",
    form=SceneForm,
    undo=Final("Call up another scene, or let the TV follow the night."),
    describe="The TV's scene is changed",
    roles=FLOOR,
    public=True,
)
def show_scene(context: Context, *, scene: str) -> NoDetails:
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


def called_scene(tournament: Tournament, now: datetime) -> CalledScene | None:
    """Return the chosen scene, until its time is up or the tournament starts or ends."""
    called = tournament.called_scene
    if not called or called["status"] != tournament.status:
        return None
    return None if called["until"] and called["until"] <= epoch_ms(now) else called


class AnnouncementForm(Form):
    text = LineField(
        max_length=140,
        error_messages={
            "required": "Type the announcement first.",
            "max_length": "An announcement has at most 140 characters.",
        },
    )


def undo_announcement(context: Context, command: Command, details: NoDetails) -> None:
    latest = announcement(context.tournament, context.now)
    if not latest or latest["id"] != command.sequence:
        raise Refusal("That announcement is no longer on the screens.")
    context.tournament.announcement = None


@command(
    "announce",
    form=AnnouncementForm,
    undo=undo_announcement,
    describe="An announcement is on the screens",
    roles=FLOOR,
    public=True,
    clashes=(Clash(("announce",)),),
)
def announce(context: Context, *, text: str) -> NoDetails:
    """Put a message on the screens. It may contain names, so it stays out of the journal."""
    now = epoch_ms(context.now)
    context.tournament.announcement = {
        "id": context.tournament.sequence,
        "text": text,
        "since": now,
        "until": now + _ANNOUNCEMENT_MS,
    }
    return {}


def announcement(tournament: Tournament, now: datetime) -> Announcement | None:
    latest = tournament.announcement
    return latest if latest and latest["until"] > epoch_ms(now) else None


@command(
    "test_sound",
    undo=Final("It has been played."),
    describe="The TV's sound is tested",
    roles=FLOOR,
    public=True,
)
def try_sound(context: Context) -> NoDetails:
    context.tournament.sound_test = context.tournament.sequence
    context.routine = True
    return {}


class SoundForm(Form):
    sound = forms.ChoiceField(choices=SOUNDS)


@command(
    "mute",
    form=SoundForm,
    undo=Final("Turn the sound on again."),
    describe="A sound is muted",
    roles=FLOOR,
    public=True,
)
def mute(context: Context, *, sound: str) -> NoDetails:
    others = [name for name in context.tournament.muted if name != sound]
    context.tournament.muted = [*others, sound]
    context.routine = True
    return {}


@command(
    "unmute",
    form=SoundForm,
    undo=Final("Mute the sound again."),
    describe="A sound is on again",
    roles=FLOOR,
    public=True,
)
def unmute(context: Context, *, sound: str) -> NoDetails:
    context.tournament.muted = [name for name in context.tournament.muted if name != sound]
    context.routine = True
    return {}


class ThemeForm(Form):
    theme = forms.ChoiceField(choices=Tournament.Theme.choices)


@command(
    "set_theme",
    form=ThemeForm,
    undo=Final("Choose the other theme again."),
    describe="The TV's theme is changed",
    roles=FLOOR,
    public=True,
)
def set_theme(context: Context, *, theme: str) -> NoDetails:
    context.tournament.theme = theme
    context.routine = True
    return {}
