"""The roster of players."""

from django.db import models

from players.models.json_types import MergeDetails


class Player(models.Model):
    name = models.CharField(max_length=60)
    key = models.CharField(max_length=180, db_index=True)  # the name, for matching
    erased = models.BooleanField(default=False)
    email = models.EmailField(blank=True)
    # A duplicate stays, as another name for the same person, and so that it can be split off again.
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="aliases")
    merged_entries: "models.JSONField[list[int], list[int]]" = models.JSONField(default=list)
    merged_details: "models.JSONField[MergeDetails, MergeDetails]" = models.JSONField(default=dict)
