"""The `shuffleup points` command. It needs no database and no server."""

import json

import click

from poker.amounts import parse_amount
from poker.event import formulas
from poker.event.points import MOST_PLAYERS, POINT, Scoring, written
from poker.words import ordinal


# Unknown options are let through so that a formula may begin with a minus sign.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("formula")
@click.option(
    "--players", required=True, type=click.IntRange(1, MOST_PLAYERS), help="How many played."
)
@click.option("--buy-in", help="The buy-in, such as 20. Without it, the night is free.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def points(formula: str, players: int, buy_in: str | None, as_json: bool) -> None:
    """Print each place's league points under FORMULA, for players who bought in once."""
    price = float(parse_amount((buy_in or "0").strip("$€£"), decimal_mark="."))
    by_place = Scoring("own", expression=formula).by_place(field=players, buy_in=price)
    if as_json:
        click.echo(json.dumps([n / POINT if n % POINT else n // POINT for n in by_place]))
    else:
        click.echo(f"{'Place':>8}{'Points':>16}")
        for place, won in enumerate(by_place, start=1):
            click.echo(f"{ordinal(place):>8}{written(won):>16}")
    if buy_in is None and formulas.parse(formula).names & {"buy_in", "spent"}:
        click.echo("Warning: without --buy-in, buy_in and spent are 0.", err=True)
