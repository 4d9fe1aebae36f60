"""Put the Floor tab's notices in order, and fold all but two, so that the players stay in view."""

from collections.abc import Iterator, Sized
from typing import Any, NamedTuple

from screens.template_context import TemplateContext
from tournaments.models import Tournament

_SHOWN = 2
_PINNED = ("offer", "proposal")  # The first notice, if it is one, stays beside the clock.
_AT_THE_DOOR = ("report", "penalty", "chip_warning", "short_stack", "level_warning")
_MOST_NAMED = 3


class Notice(NamedTuple):
    partial: str  # its name in templates/console/notices/index.html
    title: str  # for the row that it is folded into
    about: Any = None

    @property
    def template(self) -> str:
        return f"console/notices/index.html#{self.partial}"


class Notices(NamedTuple):
    pinned: list[Notice]
    shown: list[Notice]
    folded: list[Notice]
    until: int | None  # when the first of them ends and another takes its place, in ms since 1970

    @property
    def folded_titles(self) -> str:
        titles = list(dict.fromkeys(notice.title for notice in self.folded))
        return " · ".join(titles[:_MOST_NAMED] + ["…"] * (len(titles) > _MOST_NAMED))


def arranged(tournament: Tournament, floor: TemplateContext, calls: Sized) -> Notices:
    """`floor` is the rest of the tab's context. Calls are above it all, and take one place."""
    notices = list(_by_urgency(tournament, floor))
    if floor["door"] and not tournament.started_at:
        notices = [notice for notice in notices if notice.partial in _AT_THE_DOOR]
    pinned = [notice for notice in notices[:1] if notice.partial in _PINNED]
    room = _SHOWN - bool(calls)
    ends = [move["until"] for move in floor["moved"]]
    ends += [floor["table_news"].until] if floor["table_news"] else []
    return Notices(pinned, notices[len(pinned) : room], notices[room:], min(ends, default=None))


def _by_urgency(tournament: Tournament, floor: TemplateContext) -> Iterator[Notice]:
    """First what holds up a table, then warnings about figures, and then news and chores."""
    for row, ways in floor["undecided"]:
        yield Notice("offer", f"Is {row.entry.name} coming back?", (row, ways))
    # With a few tables, the answer about a rebuy is likely to change the proposal.
    if floor["proposal"] and (not floor["undecided"] or len(floor["in_play"]) > 4):
        yield Notice("proposal", "A change of seats")
    if floor["bubble"]:
        yield Notice("bubble", "Hand for hand" if tournament.hand_for_hand else "The bubble")
    for table in () if floor["in_a_break"] else floor["halting"]:
        yield Notice("halt", "A table is too short", table)
    for report in floor["reports"]:
        yield Notice("report", f"A report about {report[0].entry.name}", report)
    for name, title in (
        ("prize_warning", "Check the prizes"),
        ("guest_messages", "Guests are waiting"),
        ("moved", "New seats"),
        ("table_news", "News from a table"),
    ):
        if floor[name]:
            yield Notice(name, title)
    checklist = [Notice("checklist", "The break’s checklist")] if floor["checklist"] else []
    has_chores = checklist and not all(task.done for task in floor["checklist"].tasks)
    yield from checklist if has_chores else ()
    for serving in floor["away"].values():
        yield Notice("penalty", f"{serving.penalty.entry.name}’s penalty", serving)
    if floor["chip_warning"]:
        yield Notice("chip_warning", "Check the chips")
    if not tournament.started_at:
        if floor["depth"] < 25:
            yield Notice("short_stack", "Check the levels")
        for warning in floor["warnings"]:
            yield Notice("level_warning", "Check the levels", warning)
    elif 1 < len(floor["debts"]) == floor["totals"].entries:
        yield Notice("buy_ins", "Nobody is marked paid")
    yield from () if has_chores else checklist
    if floor["namesake"]:
        yield Notice("namesake", "Two players have one name")
