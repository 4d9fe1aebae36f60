"""The types of the JSON columns of this app's models."""

from typing import TypedDict

# Sorts eliminations: when the player went out, and then their stack. The greater places higher.
ExitOrder = tuple[int, int]


class MergeDetails(TypedDict, total=False):
    """What a merge changed besides the entries, so that splitting the players can restore it."""

    gave_email_to: int  # the player who took the duplicate's address
    name: str  # the duplicate's name, before a rename swapped it with the other player's
    guests: list[int]  # the duplicate's rows on guest lists
    replaced_guests: list[tuple[int, str]]  # where both were invited: the spare row and its reply
    made_a_guest_in: list[int]  # the leagues in which it made the other player a guest too
