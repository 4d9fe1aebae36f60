"""The `shuffleup deal` command. It needs no database and no server."""

import json
import re
from decimal import Decimal

import click

from poker.amounts import parse_amount, parse_chips
from poker.event import deals
from poker.refusal import Refusal

_MOST = 10**12


@click.command()
@click.option("--stacks", required=True, help="Each player's chips, such as 5000,3000,2000.")
@click.option("--prizes", required=True, help="The prizes still to be won, such as 500,300,200.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def deal(stacks: str, prizes: str, as_json: bool) -> None:
    """Split the prizes by ICM and by chip chop, to the cent."""
    chips = [parse_chips(item) for item in _items(stacks)]
    cents = [_cents(item) for item in _items(prizes)]
    if max(*chips, *cents) > _MOST:
        raise Refusal("One of those figures is too large. Check the zeros.")
    if 0 in chips:
        raise Refusal("Every stack must be above zero. Leave out players who have no chips.")
    icm, chop = deals.icm(chips, cents), deals.chip_chop(chips, cents)
    if as_json:
        click.echo(
            json.dumps({"icm": [n / 100 for n in icm], "chip_chop": [n / 100 for n in chop]})
        )
    else:
        click.echo(f"{'Chips':>14}{'ICM':>14}{'Chip chop':>14}")
        for stack, *shares in zip(chips, icm, chop, strict=True):
            click.echo(f"{stack:>14,}" + "".join(f"{Decimal(n) / 100:>14,.2f}" for n in shares))
    if max(chop) > cents[0]:
        click.echo("Warning: the chip chop pays more than first prize.", err=True)


def _items(text: str) -> list[str]:
    items = [item.strip().strip("$€£") for item in text.split(",")]
    if any(re.fullmatch(r"0\d+", item) for item in items):
        raise Refusal(f'In "{text}", commas separate the figures. Write 5000 or 5k, not 5,000.')
    return items


def _cents(text: str) -> int:
    amount = parse_amount(text, decimal_mark=".")
    if int(amount.as_tuple().exponent) < -2 and text[-1].isdigit():
        raise Refusal(f'"{text}" has more than two decimal places.')
    return int(amount * 100)
