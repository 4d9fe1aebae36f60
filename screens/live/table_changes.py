"""Find which dealers' screens a command has changed, without rendering them all.

A table's fingerprint must hold everything on its screen that can change without a tap by its own
dealer. Anything that is left out goes stale on that screen.
"""

from collections import defaultdict
from datetime import datetime

from players import penalties
from poker.event.balancing import must_halt
from tables import calls, seats
from tables.hands import missed_hands
from tables.seating import moves
from tournaments.models import Tournament

# The clock is sent apart from the page. `agreed` and `spotlight` are added below, for only the
# tables that they concern. The rest of these fields never show at a table.
_NOT_SHOWN = {
    *("sequence", "clock_position", "clock_remaining_ms", "clock_played_ms", "clock_since"),
    *("agreed", "spotlight", "called_scene", "announcement", "sound_test", "muted", "theme"),
    *("ticked", "chips_raced", "keeps_cash_box", "ladder", "deal_on_tv"),
}
_SHOWN = [f.attname for f in Tournament._meta.concrete_fields if f.attname not in _NOT_SHOWN]


def fingerprints(tournament: Tournament, now: datetime) -> dict[int, object]:
    room, conduct = seats.room(tournament), penalties.current(tournament, now)
    everywhere = (
        [getattr(tournament, name) for name in _SHOWN],
        tournament.schedule,
        tournament.clock_at(now).position,
    )
    local: dict[int, list[object]] = defaultdict(list)
    for layout in room.values():
        local[layout.number] += [layout.name, layout.size]
        for entry in layout.taken.values():
            if serving := conduct.away.get(entry):
                local[layout.number].append((entry, serving.ends_ms, serving.words))
            elif entry in conduct.back:
                local[layout.number].append(entry)
    for table in missed_hands.tables_behind(tournament, now):
        local[table].append("missed hands")
    for table, entry in seats.uncounted(tournament):
        local[table].append(("uncounted", entry))
    for layout in must_halt(list(room.values())):
        local[layout.number].append("halts")
    for move in moves.recent(tournament, now).values():
        for table in move.tables:
            local[table].append(move.command)
    for call in calls.on_the_console(tournament, now):
        local[call.table.number if call.table else 0].append((call.pk, call.taken_by))
    for table in tournament.agreed["tables"] if tournament.agreed else ():
        local[table].append("agreed")
    if tournament.spotlight:
        local[tournament.spotlight["table"]].append(tournament.spotlight)
    return {number: (everywhere, local[number]) for number in room}
