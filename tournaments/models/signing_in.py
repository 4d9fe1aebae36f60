"""The directors' ways in, and the record of their use."""

from django.conf import settings
from django.db import models


class SignInLink(models.Model):
    """Signs a director in, once."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    landing = models.CharField(max_length=100)
    expires_at = models.DateTimeField()
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )

    @property
    def is_from_a_colleague(self) -> bool:
        return self.invited_by_id not in (None, self.user_id)


class Admission(models.Model):
    """Somebody came into a director's account by a link that a colleague had made."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_first = models.BooleanField()  # nobody had signed in to it before
    at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Guess(models.Model):
    """A wrong password, counted against one of the limits on them."""

    key = models.CharField(max_length=64, db_index=True)  # a digest of what the limit is on
    at = models.DateTimeField()
