"""Page data for the previews of a list of players, and of a night's results."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.http import QueryDict

from players import entries, roster
from players.models import Player
from poker.figures import figure
from poker.files.names import letters, name_key, one_line
from poker.files.roster_lines import NameLine
from poker.files.rosters import read_roster, read_roster_grid, roster_grids
from poker.files.rosters.chats import SUPERSEDED
from poker.refusal import Refusal
from screens.host.forms.importing.imports import MOST_ROWS, CandidateFormSet, PlayerGridForm

PageData = dict[str, Any]
RowMaker = Callable[[list[NameLine]], Any]  # It returns the formset of a preview.


def is_confirmed(data: QueryDict) -> bool:
    """Return whether a post comes from a preview's own button."""
    return "form-TOTAL_FORMS" in data


def of_file(
    data: bytes, encoding: str | None, present: Collection[int], ticked: Sequence[int]
) -> PageData:
    return read_file(data, encoding, partial(_rows, present=present, ticked=ticked))


def of_grid(data: QueryDict, present: Collection[int], ticked: Sequence[int]) -> PageData:
    return read_grid(data, partial(_rows, present=present, ticked=ticked))


def read_file(data: bytes, encoding: str | None, rows_of: RowMaker) -> PageData:
    """A table opens in the grid, and so does anything in which no names were found."""
    grids, problem = roster_grids(data, encoding), ""
    try:
        lines = read_roster(data, encoding)
    except Refusal as refusal:
        if not grids:
            raise
        lines, problem = read_roster_grid(grids[0]), str(refusal)
    is_a_table = grids and 2 * sum(len(r.cells) > 1 for r in grids[0].rows) > len(grids[0].rows)
    grid_form = PlayerGridForm(grids) if problem or is_a_table or len(grids) > 1 else None
    rows = rows_of(list(_with_regulars_apart(lines)))
    return {"rows": rows, "grid_form": grid_form, "problem": problem}


def _with_regulars_apart(lines: list[NameLine]) -> Iterator[NameLine]:
    """Read "Ann, Bo" as two players if both are regulars, and Bo Ann is not."""
    cells = [re.split(r" ?[,;\t] ?", line.source, maxsplit=9) for line in lines[:MOST_ROWS]]
    is_guessed = any(line.guess for line in lines)
    names = [*(line.name for line in lines[:MOST_ROWS]), *(cell for row in cells for cell in row)]
    known = roster.known_as(names if is_guessed else [])
    for line, row in zip(lines, cells, strict=False):
        is_several = len(row) > 1 and all(name_key(cell) in known for cell in row)
        if is_several and " " in line.name and name_key(line.name) not in known:
            doubt = f'"{line.source}" is read as {len(row)} regulars. Is that right?'
            yield replace(line, name=row[0], doubt=doubt)
            yield from (replace(line, name=cell, doubt="", guess="") for cell in row[1:])
        else:
            yield line
    yield from lines[MOST_ROWS:]


def read_grid(data: QueryDict, rows_of: RowMaker) -> PageData:
    grid_form = PlayerGridForm.corrected(data)
    try:
        rows = rows_of(read_roster_grid(grid_form.grid))
    except Refusal as refusal:
        return {"grid_form": grid_form, "problem": str(refusal)}
    return {"rows": rows, "grid_form": grid_form}


def _rows(lines: list[NameLine], present: Collection[int], ticked: Sequence[int]) -> Any:
    lines = [line for line in lines if line.reason not in SUPERSEDED]
    return CandidateFormSet(initial=list(candidates(lines_to_show(lines, ticked), present)))


def lines_to_show(lines: list[NameLine], ticked: Sequence[int]) -> list[NameLine]:
    """Return a line for each ticked regular, and then the file's. Refuse if there are too many."""
    regulars = Player.objects.filter(pk__in=ticked, merged_into=None).order_by("key")
    lines = [*(NameLine(0, "", player.name) for player in regulars), *lines]
    if len(lines) > MOST_ROWS:  # A long chat has many messages from few people.
        lines = [line for line in lines if line.name or line.absent or line.doubt]
    if len(lines) > MOST_ROWS:
        raise Refusal(
            f"That has {figure(len(lines))} rows. "
            f"A tournament holds {figure(entries.MAX_ENTRIES)} players."
        )
    return lines


def candidates(lines: Sequence[NameLine], present: Collection[int]) -> Iterator[dict[str, Any]]:
    """Yield the initial values of a `CandidateForm` for each line."""
    names = [name for line in lines if (name := line.name or line.absent)]
    known, respelt = roster.known_as(names), roster.respelt_regulars(names)
    like = roster.lookalikes([name for name in names if name_key(name) not in known]) | respelt
    already, listed = roster.respellings(names, present, letters), set()
    regulars = {*known, *map(name_key, respelt)}
    for line in lines:
        typed = line.name or line.absent
        player = known.get(name_key(typed))
        name, regular = player.name if player else typed, player or respelt.get(typed)
        key = name_key(regular.name if regular else name)
        is_taken = typed in already or key in listed
        if not line.name:
            status = f"Left out: {line.reason}".rstrip(". :")
        elif typed in already:
            spelt = "" if player else f", as {already[typed].name}"
            status = f"Already in{spelt}. Tick it if this is somebody else"
        elif is_taken:
            status = "Listed twice. Tick it if this is somebody else"
        else:
            status = "A regular" if regular else "New"
        is_suspect = bool(line.suspect) and name_key(line.suspect) not in regulars
        under = f'{name} is under "{line.suspect}", which may be a heading. Are they playing?'
        guess = line.guess if line.name and not regular else ""
        about = {
            "source": f"Row {line.row}: {one_line(line.source)[:80]}" if line.row else "Ticked",
            "status": status,
            "doubt": line.doubt or guess or under * bool(is_suspect and line.name),
            "email": line.email,
            "answer": line.answer,
            "like": like[typed].name if typed in like and not is_taken else "",
            "taken": name if is_taken else "",
        }
        # Somebody who has not said yes would be charged a buy-in, so the host has to tick them.
        enters = bool(line.name) and not (is_taken or is_suspect) and line.answer in ("", "yes")
        yield {"enter": enters, "name": name, "same": typed in respelt, "about": about}
        listed |= {key} if enters else set()
