from common.tokens import new_secret
from tournaments.models.commands import Command
from tournaments.models.house import House
from tournaments.models.jobs import Job, Upload
from tournaments.models.leagues import Final, League
from tournaments.models.signing_in import Admission, ApiToken, Guess, SignInLink
from tournaments.models.televisions import Television
from tournaments.models.templates import Template
from tournaments.models.tournaments import (
    ANTE_CHOICES,
    GAME_CHOICES,
    LOCALE_CHOICES,
    Level,
    Logo,
    Rule,
    Tournament,
)

__all__ = [
    "ANTE_CHOICES",
    "GAME_CHOICES",
    "LOCALE_CHOICES",
    "Admission",
    "ApiToken",
    "Command",
    "Final",
    "Guess",
    "House",
    "Job",
    "League",
    "Level",
    "Logo",
    "Rule",
    "SignInLink",
    "Television",
    "Template",
    "Tournament",
    "Upload",
    "new_secret",
]
