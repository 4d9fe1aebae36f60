"""The `shuffleup` command."""

import io
import sys
from typing import Any

import click

from poker.refusal import Refusal
from shuffleup.cli import access, backups, deals, hands, odds, opening, points, reading, serving


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # An old console may lack the card suits.
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None


main = _Commands(
    help="Direct a live poker tournament. With no command, it starts the server.",
    commands=[
        serving.serve,
        serving.demo,
        access.token,
        access.link,
        backups.backup,
        backups.restore,
        opening.migrate_and_exit,
        hands.showdown,
        hands.replay,
        odds.odds,
        deals.deal,
        points.points,
        reading.read,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
