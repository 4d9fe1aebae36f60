"""The types of the JSON columns of this app's models."""

from typing import TypedDict


class CalledScene(TypedDict):
    """The scene that the host has put on the TV. Times are milliseconds since 1970."""

    scene: str
    since: int
    until: int | None  # None if the tournament was not running
    status: str  # the tournament's, when the scene was chosen


class Announcement(TypedDict):
    """The latest announcement. Times are milliseconds since 1970."""

    id: int  # the number of the command that made it
    text: str
    since: int
    until: int
