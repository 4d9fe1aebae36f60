"""The `showdown` and `replay` commands. They need no database and no server."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from poker.files import phh
from poker.hand.cards import parse_cards
from poker.hand.variants import of_hands
from poker.hand.verdicts import judge, title
from poker.refusal import Refusal
from poker.words import listed

_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.command()
@click.option("--board", required=True, help='Five cards, such as "Ah 9c 9d 5s 2h".')
@click.argument("hands", nargs=-1, required=True)
@_json_option
def showdown(board: str, hands: tuple[str, ...], as_json: bool) -> None:
    """Say which of the HANDS wins, and why. Hands of four cards are Omaha."""
    holes = [parse_cards(hand) for hand in hands]
    names = [f"Hand {number}" for number in range(1, len(hands) + 1)]
    verdict = judge(parse_cards(board), holes, names, of_hands(holes, names))
    if as_json:
        best = [{"name": title(h), "cards": [str(c) for c in h.cards]} for h in verdict.hands]
        click.echo(json.dumps({"winners": verdict.winners, "hands": best}))
        return
    winners = listed(names[i] for i in verdict.winners)
    if len(verdict.winners) == 1:
        click.echo(f"{winners} wins. {verdict.reason}")
    else:
        click.echo(f"{winners} tie. {verdict.reason}")
    for name, hole, hand in zip(names, holes, verdict.hands, strict=True):
        held, played = (" ".join(map(str, cards)) for cards in (hole, hand.cards))
        click.echo(f"{name}  {held}  plays {played}  {title(hand)}")


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@_json_option
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    """Check the hands in PHH FILES, and print the stacks at the end of each."""
    failed = False
    for path in files:
        for label, result in _settle(path):
            if isinstance(result, Refusal):
                failed = True
                click.echo(f"Error: {label}: {result}", err=True)
                if as_json:
                    click.echo(json.dumps({"error": str(result)}))
            elif as_json:
                click.echo(json.dumps({"finishing_stacks": result}))
            else:
                click.echo(f"{label}: {' '.join(map(str, result))}")
    if failed:
        raise SystemExit(1)


def _settle(path: Path) -> Iterator[tuple[str, tuple[int, ...] | Refusal]]:
    try:
        hands = list(phh.read_hands(path.read_bytes()))
    except OSError as error:
        yield str(path), Refusal(f"Cannot read the file: {error.strerror}.")
        return
    except Refusal as refusal:
        yield str(path), refusal
        return
    for label, record in hands:
        try:
            result = record if isinstance(record, Refusal) else phh.finishing_stacks(record)
        except Refusal as refusal:
            result = refusal
        yield f"{path}, hand {label}", result
