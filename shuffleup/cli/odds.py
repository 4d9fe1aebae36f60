"""The `odds` command. It needs no database and no server."""

import json
from random import Random

import click

from poker.hand import equity
from poker.hand.cards import parse_cards


@click.command()
@click.option("--board", default="", help='Three, four or five cards, such as "Qd 7c 2s".')
@click.argument("hands", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def odds(board: str, hands: tuple[str, ...], as_json: bool) -> None:
    """Print each of the HANDS' share of the pot. Hands of four cards are Omaha."""
    holes = [parse_cards(hand) for hand in hands]
    shares, exact = equity.odds(holes, parse_cards(board), Random(0))
    if as_json:
        click.echo(json.dumps({"shares": shares, "exact": exact}))
        return
    for number, (hole, share) in enumerate(zip(holes, shares, strict=True), 1):
        click.echo(f"Hand {number:<2} {' '.join(map(str, hole))}  {share:7.2%}")
    click.echo("The odds are exact." if exact else "The odds are approximate, from a sample.")
