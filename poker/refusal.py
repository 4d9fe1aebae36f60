"""The exception that is raised for any request that the rules do not allow."""

from typing import NamedTuple


class Remedy(NamedTuple):
    """A way to get past a refusal: a button's label, and the flag to resend the request with."""

    label: str
    flag: str = "override"


class Refusal(Exception):
    """A refused request. The message is shown to the user, and says what to do instead."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy
