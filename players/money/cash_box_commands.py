"""The commands that start and stop tracking who has paid."""

from typing import TypedDict

from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, command
from tournaments.models import Command


class BoxChange(TypedDict):
    kept: bool  # whether the cash box is now open


def undo_box_change(context: Context, command: Command, details: BoxChange) -> None:
    _set_open(context, is_open=not details["kept"])


@command(
    "open_cash_box", undo=undo_box_change, describe="The cash box is open", roles=FLOOR, public=True
)
def open_cash_box(context: Context) -> BoxChange:
    return _set_open(context, is_open=True)


@command(
    "close_cash_box",
    undo=undo_box_change,
    describe="The cash box is put away",
    roles=FLOOR,
    public=True,
)
def close_cash_box(context: Context) -> BoxChange:
    """Stop showing debts. The payments that have been recorded are kept."""
    return _set_open(context, is_open=False)


def _set_open(context: Context, *, is_open: bool) -> BoxChange:
    tournament = context.tournament
    if tournament.head_count:
        raise Refusal("A cash box needs names, and this tournament keeps a head count.")
    if tournament.keeps_cash_box == is_open:
        raise Refusal(
            "The cash box is already open." if is_open else "The cash box is already put away."
        )
    tournament.keeps_cash_box = is_open
    return {"kept": is_open}
