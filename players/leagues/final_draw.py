"""What a final's rules make of the standings, and how that has changed since it was drawn.

The rules' result now is compared with their result then. So what the host changed by hand is no
difference in itself.
"""

from collections.abc import Sequence
from typing import NamedTuple

from players.leagues import finalists, season_pot
from players.leagues.league_table import Row
from players.models import Player
from poker.event import final_stacks
from poker.event.chips import Chip, ChipSet
from poker.figures import figure
from poker.words import ordinal
from tournaments.models import Final, Tournament
from tournaments.models.json_types import FinalDraw, FinalRules, StoredPart
from tournaments.read_cache import cached

# A reserve's part is their turn, such as "2".
PLAYS, LEFT_OUT, TIED = "plays", "out", ""


class Part(NamedTuple):
    part: str
    stack: int


_NO_PART = Part(LEFT_OUT, 0)


def parts(candidates: Sequence[Row], rules: FinalRules, chips: ChipSet) -> dict[int, Part]:
    """By player. Those who tie for the last place are `TIED`, so that the host has to choose."""
    places, reserves = rules["places"], rules["reserves"]
    tied = {row.player for row in finalists.tied_across(candidates, places)}
    stacks, found = _stacks(candidates, rules, chips), {}
    for number, (row, stack) in enumerate(zip(candidates, stacks, strict=True), 1):
        if row.player in tied:
            part = TIED
        elif not row.is_qualified or number > places + reserves:
            part = LEFT_OUT
        else:
            part = PLAYS if number <= places else str(number - places)
        found[row.player] = Part(part, stack)
    return found


def _stacks(candidates: Sequence[Row], rules: FinalRules, chips: ChipSet) -> list[int]:
    """Somebody who has not qualified is offered the smallest stack, in case they are let in."""
    qualified = [(row.rank, row.points) for row in candidates if row.is_qualified]
    least = rules["most"] if rules["rule"] == "equal" else rules["least"]
    stacks = final_stacks.allot(
        rules["rule"],
        qualified,
        places=min(rules["places"], len(qualified)),
        most=rules["most"],
        least=least,
        chips=chips,
    )
    return stacks + [final_stacks.payable(least, chips)] * (len(candidates) - len(qualified))


def stored(by_player: dict[int, Part]) -> list[StoredPart]:
    return [(player, part, stack) for player, (part, stack) in by_player.items()]


def changes(final: Final) -> list[str]:
    """A sentence for each player whom today's standings would treat differently.

    Those who would gain or lose a place come first, since the door has room for only a few.
    """
    draw = final.draw
    if draw is None or final.tournament.finished_at:
        return []
    now, then, chosen = _parts_now(final, draw), _read(draw["by_rules"]), _read(draw["chosen"])
    differences, at_stake = {}, set()
    for player in now | then:
        new, old, has = (each.get(player, _NO_PART) for each in (now, then, chosen))
        if difference := _difference(new, old, has):
            differences[player] = difference
            at_stake |= {player} if (new.part == PLAYS) != (has.part == PLAYS) else set()
    named = Player.objects.filter(erased=False).in_bulk(differences)
    in_order = sorted(differences, key=lambda player: player not in at_stake)
    return [f"{named[pk].name} {differences[pk]}." for pk in in_order if pk in named]


@cached
def changes_at(tournament: Tournament) -> list[str]:
    final = season_pot.final_at(tournament)
    return changes(final) if final else []


def keep(final: Final) -> None:
    """Record that the host has seen today's differences, and wants no more reminders of them."""
    if final.draw:
        final.draw["by_rules"] = stored(_parts_now(final, final.draw))
        final.save(update_fields=["draw"])


def _parts_now(final: Final, draw: FinalDraw) -> dict[int, Part]:
    chips = [Chip(value) for value in draw["chips"]]
    return parts(finalists.candidates(final.league), draw["rules"], chips)


def _read(rows: Sequence[StoredPart]) -> dict[int, Part]:
    """Follow merges. Of two records that are now one player, the higher in the standings wins."""
    merged = Player.objects.exclude(merged_into=None)
    keepers = dict(merged.values_list("pk", "merged_into"))
    found: dict[int, Part] = {}
    for player, part, stack in rows:
        found.setdefault(keepers.get(player) or player, Part(part, stack))
    return found


def _difference(new: Part, old: Part, has: Part) -> str:
    """Compare what the rules give now with what they gave, and with what the player was given."""
    if new.part not in (old.part, has.part):
        has_other_chips = new.part != LEFT_OUT and new.stack != has.stack
        chips = f", with {figure(new.stack)} chips" if has_other_chips else ""
        return f"{_was(has.part)}, but would now {_would(new.part)}{chips}"
    if has.part != LEFT_OUT and new.stack not in (old.stack, has.stack) and new != _NO_PART:
        return f"was given {figure(has.stack)} chips, but would now get {figure(new.stack)}"
    return ""


def _was(part: str) -> str:
    words = {PLAYS: "was given a place", LEFT_OUT: "was not invited"}
    return words.get(part) or f"was the {ordinal(int(part))} reserve"


def _would(part: str) -> str:
    words = {PLAYS: "have a place", LEFT_OUT: "not be invited", TIED: "tie for the last place"}
    return words.get(part) or f"be the {ordinal(int(part))} reserve"
