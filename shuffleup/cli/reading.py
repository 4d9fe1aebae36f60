"""`shuffleup read` shows how a file will be imported. It needs no database or server."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from poker.files.names import one_line
from poker.refusal import Refusal
from poker.words import counted, ordinal


class Reading(NamedTuple):
    """How one row was read, whichever reader read it."""

    row: int
    source: str
    value: object  # for --json; None if the row was passed over
    shown: str  # how it was read, or why it was passed over
    doubt: str


# The readers are imported on use, so that serving starts without compiling their patterns.
def _structure(data: bytes, encoding: str | None) -> Iterator[Reading]:
    from poker.files.structures import read_structure

    structure = read_structure(data, encoding)
    ante = "big-blind ante" if structure.big_blind_ante else "ante"
    for line in structure.lines:
        value: dict[str, object] = {"kind": line.kind}
        parts = ["Break"]
        if line.kind == "level":
            value |= {
                "small_blind": line.small_blind,
                "big_blind": line.big_blind,
                "ante": line.ante,
            }
            parts = [f"{line.small_blind:,}/{line.big_blind:,}"]
            parts += [f"{ante} {line.ante:,}"] if line.ante else []
            parts += ["limits " + "/".join(f"{n:,}" for n in line.limits)] if line.limits else []
            named = {name: text for name, text in line.override._asdict().items() if text}
            value |= named
            parts += [
                text if name == "label" else text.replace("_", " ") for name, text in named.items()
            ]
        parts.append(f"{line.minutes} min" if line.minutes else "no length given")
        if line.kind == "skipped":
            yield Reading(line.row, line.source, None, line.reason, line.doubt)
        else:
            value["minutes"] = line.minutes
            yield Reading(line.row, line.source, value, ", ".join(parts), line.doubt)


def _roster(data: bytes, encoding: str | None) -> Iterator[Reading]:
    from poker.files.rosters import read_roster

    for line in read_roster(data, encoding):
        shown = f"{line.name} <{line.email}>" if line.name and line.email else line.name
        yield Reading(line.row, line.source, line.name or None, shown or line.reason, line.doubt)


def _results(data: bytes, encoding: str | None) -> Iterator[Reading]:
    from poker.files.results import is_save, read_results

    if is_save(data, encoding):
        yield from _save(data, encoding)
        return
    for line in sorted(read_results(data, encoding), key=lambda n: n.place if n.name else 0):
        parts = [ordinal(line.place) if line.place else "no place", line.name]
        parts += [f"wins {line.prize:,.2f}"] if line.prize else []
        parts += [counted(line.knockouts, "knockout")] if line.knockouts else []
        value = {"place": line.place, "name": line.name} if line.name else None
        yield Reading(line.row, line.source, value, line.reason or ", ".join(parts), line.doubt)


def _save(data: bytes, encoding: str | None) -> Iterator[Reading]:
    from poker.files.saves import read_save

    save = read_save(data, encoding)
    for remark in save.remarks:
        click.echo(remark, err=True)
    for row, run in enumerate(save.runs, start=1):
        shown = f"{ordinal(run.place)}, {run.name}, {counted(len(run.buys), 'buy-in')}"
        shown += f", wins {run.prize:,.2f}" if run.prize else ""
        yield Reading(row, run.name, {"place": run.place, "name": run.name}, shown, "")


READERS: dict[str, Callable[[bytes, str | None], Iterator[Reading]]] = {
    "structure": _structure,
    "roster": _roster,
    "results": _results,
}


@click.command()
@click.argument("kind", type=click.Choice(list(READERS)))
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--encoding", help="The encoding of a text file, such as cp1250. Guessed if omitted.")
def read(kind: str, file: Path, as_json: bool, encoding: str | None) -> None:
    """Show how a file will be imported."""
    from poker.files.decoding import ENCODINGS, EncodingRefusal
    from poker.files.sheets import guessed_encoding

    data = _contents(file)
    guess = None if encoding else guessed_encoding(data)
    try:
        readings = list(READERS[kind](data, encoding))
    except EncodingRefusal as refusal:
        raise Refusal(f"{refusal} Use --encoding to name one.") from None
    if not as_json:
        for reading in readings:
            click.echo(
                _describe(reading) + (f"  ? {one_line(reading.doubt)}" if reading.doubt else "")
            )
    if doubts := [reading for reading in readings if reading.doubt]:
        first = doubts[0]
        others = f" {len(doubts)} rows are in doubt in all." if len(doubts) > 1 else ""
        raise Refusal(one_line(f"Row {first.row} ({_quote(first.source)}): {first.doubt}{others}"))
    if guess:
        click.echo(
            f"The encoding was assumed to be {ENCODINGS[guess]}. "
            "If any letters look wrong, name another with --encoding.",
            err=True,
        )
    if as_json:
        for reading in readings:
            if reading.value is None:
                click.echo(_describe(reading), err=True)
        # Escaped, so that a console of any code page passes every name on unharmed.
        values = [json.dumps(reading.value) for reading in readings if reading.value is not None]
        click.echo("[\n  " + ",\n  ".join(values) + "\n]")


def _contents(file: Path) -> bytes:
    from poker.files.rows import MAX_BYTES

    try:
        with file.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from None


def _describe(reading: Reading) -> str:
    if reading.value is None:
        return (
            f"Row {reading.row}: passed over {_quote(reading.source)} ({one_line(reading.shown)})"
        )
    return f"Row {reading.row}: {reading.shown}"


def _quote(source: str) -> str:
    return f'"{one_line(source[:60])}{"…" if len(source) > 60 else ""}"'
