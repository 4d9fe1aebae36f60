"""Django's password validators, with plainer messages."""

from django.contrib.auth import password_validation


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return "That is too short: the least is %(min_length)d characters."


class CommonPasswordValidator(password_validation.CommonPasswordValidator):
    def get_error_message(self) -> str:
        return "That password is among the first that anyone would guess."
