"""Saved structures and formats."""

from django.db import models

from poker.event.schedules import Period
from poker.hand.variants import HOLDEM
from tournaments.models.json_types import TemplateContent
from tournaments.models.tournaments import read_period


class Template(models.Model):
    """A saved structure, or a whole tournament's settings. Whoever uses it takes a copy."""

    name = models.CharField(max_length=80)
    is_whole = models.BooleanField()
    content: "models.JSONField[TemplateContent, TemplateContent]" = models.JSONField()

    class Meta:
        ordering = ["name", "is_whole"]
        constraints = [
            models.UniqueConstraint(fields=["name", "is_whole"], name="one_template_a_name"),
        ]

    @property
    def schedule(self) -> list[Period]:
        return list(map(read_period, self.content["levels"]))

    @property
    def variant(self) -> str:
        return self.content["settings"].get("variant", HOLDEM.key)
