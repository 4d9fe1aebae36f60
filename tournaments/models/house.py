"""What the host sets once, for all their tournaments."""

from django.db import models
from django.db.models import Q

from common import languages
from poker.event.chips import Chip
from poker.event.conduct import HOUSE_RULES, USUAL_PENALTY
from tournaments.models.json_types import StoredChipSet, StoredRule
from tournaments.models.tournaments import LOCALE_CHOICES, Logo, Tournament


def usual_rules() -> list[list[int | str]]:
    return [[number, *rule, USUAL_PENALTY] for number, rule in enumerate(HOUSE_RULES, start=1)]


class House(models.Model):
    """There is one row. Each new tournament takes a copy, so a change here rewrites no history."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    time_zone = models.CharField(max_length=64)
    currency = models.CharField(max_length=3)
    locale = models.CharField(max_length=16, choices=LOCALE_CHOICES, default="en")
    locale_is_chosen = models.BooleanField(default=False)  # If not, it follows the language.
    language = models.CharField(max_length=8, default=languages.ENGLISH)
    chip_set: "models.JSONField[StoredChipSet, StoredChipSet]" = models.JSONField(default=list)
    rules: "models.JSONField[list[StoredRule], list[StoredRule]]" = models.JSONField(
        default=usual_rules
    )
    club_name = models.CharField(max_length=60, blank=True)
    logo = models.ForeignKey(Logo, models.PROTECT, null=True, related_name="+")
    theme = models.CharField(max_length=16, choices=Tournament.Theme, default=Tournament.Theme.FELT)
    muted: "models.JSONField[list[str], list[str]]" = models.JSONField(default=list)  # sounds
    players_may_call = models.BooleanField(default=True)
    tables_only_watch = models.BooleanField(default=False)
    keeps_cash_box = models.BooleanField(default=False)
    # Browsers' time zones that the host was offered, and chose not to switch to.
    declined_zones: "models.JSONField[list[str], list[str]]" = models.JSONField(default=list)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_house")]

    @property
    def chips(self) -> list[Chip]:
        return [Chip(*chip) for chip in self.chip_set]
