"""The TV's snapshot. It stays small in any field: long lists are scenes, fetched when shown."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext

from common import languages, money
from common.dates import written_date
from common.phrases import listed
from floor import hand_for_hand
from players import chip_demand, entries, penalties
from players.results import awards, night_points
from poker import figures
from poker.event import chips
from poker.event.chips import Chip
from poker.event.clock import epoch_ms
from poker.event.conduct import Kind, Sanction
from poker.event.offers import EXTRAS, Sale
from poker.event.schedules import MINUTE_MS, Period
from poker.short_names import shortened
from poker.words import ordinal
from screens import links
from screens.tv import busts
from tables.hands import all_in_on_tv
from tables.seating import moves
from tournaments import tv_commands
from tournaments.models import Tournament
from tournaments.words import chip_words, sale_words
from tournaments.words.conduct_words import penalty_label

_ROOM_FOR_PRIZES = 25  # beside the clock, in the units of the next two
_FIGURE_HEIGHT, _WORDS_HEIGHT = 5, 3
_LONGEST_BESIDE = 12  # characters of a prize's words that fit beside its place
_LONGEST_NAME = 12  # characters that fit in a notice, with four side by side
_MOST_NOTICES = 12  # of each kind
_MOVES_FOR_A_SCENE = 3  # fewer fit beside the clock
_MOVES_SCENE_MS = 45_000
_ANNOUNCEMENT_SCENE_MS = 20_000


def tv_snapshot(tournament: Tournament, now: datetime) -> dict[str, Any]:
    totals, moved = entries.totals(tournament), moves.recent(tournament, now)
    rebuys, to_cover = tournament.offer(Sale.REBUY), chip_demand.to_cover(tournament, now)
    conduct = penalties.current(tournament, now)
    seated = moves.whereabouts(tournament, [*conduct.away, *conduct.back, *moved])
    all_in = all_in_on_tv.on_tv(tournament, now)
    contenders = all_in["names"] if all_in else []
    short = _short_names(tournament, [*(each["name"] for each in seated.values()), *contenders])
    for each in seated.values():
        if each["name"] in short:
            each["short"] = short[each["name"]]
    wording = (languages.locale_in_force(), figures.style())
    return {
        "name": tournament.name,
        "club": tournament.club_name,
        "address": links.server_urls()[:1],  # A new one makes the TV fetch its QR code again.
        "scoring": night_points.fingerprint(tournament),  # A new one makes it fetch its scene.
        "logo": reverse("logo", args=[tournament.logo_id], query={"theme": tournament.theme})
        if tournament.logo_id
        else "",
        "theme": tournament.theme,
        "muted": tournament.muted,
        "soundTest": tournament.sound_test,
        "start": _planned_start(tournament),
        "entries": totals.entries,
        "live": totals.live,
        "rebuys": totals.rebuys,
        "rebuysUntil": rebuys.until if rebuys.offered and not tournament.deals else None,
        "lastCalls": {} if tournament.deals else last_calls(tournament),
        "averageStack": totals.average_stack,
        "startingStack": 0
        if tournament.started_at or tournament.is_final
        else tournament.starting_stack,
        "pool": money.written(totals.pool, tournament) if totals.pool else "",
        "bounty": money.written(tournament.bounty, tournament) if tournament.bounty else "",
        "bounties": money.written(totals.bounties, tournament) if totals.bounties else "",
        "prizes": [] if tournament.deals else _prizes(tournament, totals),
        "bubble": hand_for_hand.is_reached(tournament, totals) and totals.live > 2,
        **_chips(tuple(tournament.schedule), tuple(tournament.chips), to_cover, wording),
        "cues": _cues(tournament, moved, now),
        "busts": busts.announcements(tournament, totals, now, partial(_short_names, tournament)),
        "announcement": tv_commands.announcement(tournament, now),
        "allIn": all_in and all_in | {"names": [short.get(name, name) for name in contenders]},
        "penalties": [
            seated[entry] | {"terms": _terms(serving)}
            for entry, serving in conduct.away.items()
            if entry in seated
        ][:_MOST_NOTICES],
        "back": [
            seated[entry] | {"id": penalty.pk}
            for entry, penalty in conduct.back.items()
            if entry in seated
        ][:_MOST_NOTICES],
        "moves": [
            seated[entry] | {"id": move.command, "until": epoch_ms(move.until)}
            for entry, move in moved.items()
            if entry in seated
        ][-_MOST_NOTICES:],
    }


def _prizes(tournament: Tournament, totals: entries.Totals) -> list[list[str]]:
    """List the top prizes that fit, each as its place, its figure and any line below those."""
    prizes = awards.by_place(tournament, totals)
    remarks = awards.remarks_on_points(tournament, totals) if any(p.points for p in prizes) else []
    rows, room = [], _ROOM_FOR_PRIZES - _WORDS_HEIGHT * len(remarks)
    # A prize that is only words goes beside its place. If one is too long for that, all go small.
    has_long_words = any(
        len(prize.words) > _LONGEST_BESIDE and not (prize.amount or prize.points)
        for prize in prizes
    )
    for prize in prizes:
        figure = money.written(prize.amount, tournament) if prize.amount else prize.written_points
        place = ordinal(prize.place)
        if figure or not has_long_words:
            row = [
                place,
                figure or prize.words,
                *[f"+ {prize.words}"] * bool(figure and prize.words),
            ]
            room -= _FIGURE_HEIGHT + _WORDS_HEIGHT * len(row[2:])
        else:
            row = ["", "", f"{place} {prize.words}"]
            room -= _WORDS_HEIGHT
        if room < 0:
            break
        rows.append(row)
    return rows + [["", "", remark] for remark in remarks]


def last_calls(tournament: Tournament) -> dict[int, str]:
    """Return the last-call notice for each position in the schedule after which a sale closes."""
    closing = defaultdict(list)
    for sale in EXTRAS:
        if (position := tournament.offer(sale).last_position(tournament.schedule)) is not None:
            closing[position].append(sale_words.plural(sale))
    return {
        position: gettext("Last call for %(sales)s") % {"sales": listed(sales)}
        for position, sales in closing.items()
    }


def _planned_start(tournament: Tournament) -> dict[str, Any] | None:
    """Describe the start for the countdown. "wall" is its local time, written as if in UTC."""
    day, start = tournament.planned_date, tournament.planned_start
    if day is None or tournament.status != Tournament.Status.SETUP:
        return None
    return {
        "at": epoch_ms(start) if start else None,
        "wall": epoch_ms(start.replace(tzinfo=UTC)) if start else None,
        "day": written_date(day, "weekday_long"),
        "date": written_date(day, "short"),
        "weekday": written_date(day, "weekday"),
    }


def _short_names(tournament: Tournament, names: Sequence[str]) -> Mapping[str, str]:
    """Shorten the names that are too long for a notice, keeping each unique in the field."""
    long = [name for name in names if len(name) > _LONGEST_NAME]
    if not long:
        return {}
    field = entries.field(tournament).values_list("player__name", flat=True)
    short = _shortened(frozenset([*field, *long]))
    return {name: short[name] for name in long}


@lru_cache(maxsize=8)
def _shortened(names: frozenset[str]) -> Mapping[str, str]:
    return shortened(sorted(names), _LONGEST_NAME)


@lru_cache(maxsize=32)
def _chips(
    schedule: tuple[Period, ...], chip_set: tuple[Chip, ...], total: int, wording: object
) -> dict[str, Any]:
    """List each chip as [value, colour, position of its colour-up], and the colour-up notices.

    `wording` keeps each language's and way of writing's notices apart in the cache.
    """
    leaving = chips.colour_ups(schedule, chip_set, total)
    leaves = {chip: at for at, gone in leaving.items() for chip in gone}
    return {
        "chips": [[chip.value, chip.colour, leaves.get(chip)] for chip in chip_set],
        "colourUps": chip_words.colour_ups(schedule, chip_set, total),
    }


def _cues(
    tournament: Tournament, moved: Mapping[int, moves.Moved], now: datetime
) -> list[Mapping[str, object]]:
    """List the scenes that replace the clock for a while. The TV shows the newest unexpired one."""
    called = tv_commands.called_scene(tournament, now)
    cues: list[Mapping[str, object]] = [called] if called else []

    def cue(scene: str, since: int, length_ms: int) -> None:
        cues.append({"scene": scene, "since": since, "until": since + length_ms})

    announcement = tv_commands.announcement(tournament, now)
    changed = tournament.finished_at or tournament.started_at or tournament.created_at
    if announcement and announcement["since"] >= epoch_ms(changed):
        cue("announcement", announcement["since"], _ANNOUNCEMENT_SCENE_MS)
    if tournament.status == Tournament.Status.RUNNING:
        movers = Counter(move.command for move in moved.values())
        for move in {move.command: move for move in moved.values()}.values():
            if move.to_final_table or movers[move.command] >= _MOVES_FOR_A_SCENE:
                scene = "final_table" if move.to_final_table else "moves"
                cue(scene, epoch_ms(move.at), _MOVES_SCENE_MS)
    return cues


def _terms(serving: penalties.Serving) -> list[dict[str, Any]]:
    """List the current penalty and those queued after it, so that a TV can count them down."""
    terms = [{"id": serving.penalty.pk, "ends": serving.ends_ms, "words": serving.words}]
    ends = serving.ends_ms
    for queued in serving.queued:
        timed = queued.kind == Kind.MINUTES and queued.start_ms is not None
        ends = ends + queued.due * MINUTE_MS if ends is not None and timed else None
        length = Sanction(Kind.MINUTES if queued.kind == Kind.MINUTES else Kind.HANDS, queued.due)
        terms.append({"id": queued.pk, "ends": ends, "words": penalty_label(length)})
    return terms
