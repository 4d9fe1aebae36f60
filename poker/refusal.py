"""The one exception for a request that the rules do not allow."""

from typing import NamedTuple


class Remedy(NamedTuple):
    """The same request goes through if this flag is added to it."""

    label: str
    flag: str = "override"


class Refusal(Exception):
    """Its message says what is wrong and what to do instead, in words fit for a screen."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy
