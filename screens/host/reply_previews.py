"""Page data for the preview of pasted replies: what each would change on the guest list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from common.tokens import digest
from players import entries, roster
from players.guests import guest_list, pasted_replies
from players.guests.pasted_replies import PastedReply
from players.models import Guest, Player
from poker.files.names import one_line, unmarked
from poker.files.roster_lines import NameLine
from poker.refusal import Refusal
from screens.host import name_previews
from screens.host.forms.importing.replies import ReplyFormSet
from tournaments.commands import journal
from tournaments.commands.journal import Origin
from tournaments.models import Tournament

Reply = Guest.Reply
# The replies that a pasted answer can lead to by itself, by the answer's initial.
_OUTCOMES = {
    "y": (Reply.YES, Reply.RESERVE),
    "r": (Reply.RESERVE, Reply.YES),
    "m": (Reply.MAYBE,),
    "n": (Reply.NO,),
    "u": (Reply.NONE, Reply.REMOVED),
}


@dataclass
class _Person:
    """A line that names somebody, with what is known about them."""

    line: NameLine
    key: str
    player: Player | None = None
    guest: Guest | None = None
    is_here: bool = False
    is_repeat: bool = False  # An earlier line is about the same person.
    is_suspect: bool = False  # The line, or one above it, may be a heading.
    is_outdated: bool = False  # This message was pasted before, and then a different one was.

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.line.name or self.line.absent

    @property
    def current(self) -> str:
        return self.guest.reply if self.guest else Reply.REMOVED

    @property
    def answer(self) -> str:
        return self.line.said_before[0] if self.line.said_before else self.line.answer or Reply.YES

    @property
    def mark(self) -> str:
        """The answer's initial, and a digest that tells one message from the next."""
        return self.answer[0] + digest(unmarked(self.line.source))[:7]

    @property
    def says_it_again(self) -> bool:
        """Whether a new message gives the same answer as at the last paste."""
        return self.guest is not None and self.guest.pasted_answer[:1] == self.answer[0]

    @property
    def is_news(self) -> bool:
        is_old = self.guest and self.guest.pasted_answer == self.mark
        is_waiting = self.says_it_again and (self.answer, self.current) == ("yes", "reserve")
        is_settled = (is_waiting or self.answer == self.current) and not self.line.said_before
        return not (self.is_here or is_old or is_settled)

    @property
    def was_changed_by_hand(self) -> bool:
        """Whether the reply has changed since the last paste, or is a no that no paste gave.

        A message may be older than that change, so it never reverses it without a question.
        """
        if self.guest and self.guest.pasted_answer:
            return self.current not in _OUTCOMES.get(self.guest.pasted_answer[0], ())
        return self.current == Reply.NO

    @property
    def may_be_stale(self) -> bool:
        return self.says_it_again or self.is_outdated or self.was_changed_by_hand

    @property
    def would_lose_a_place(self) -> bool:
        """Whether a reserve who has moved up is listed as a reserve."""
        has_moved_up = self.guest and self.guest.turn and self.current == Reply.YES
        return bool(has_moved_up) and self.answer == Reply.RESERVE

    @property
    def proposal(self) -> str:
        if self.is_repeat or self.is_suspect or self.would_lose_a_place or self.may_be_stale:
            return ""
        is_a_change = self.answer in Guest.ANSWERS and self.answer != self.current
        return self.answer if self.is_news and is_a_change else ""


def rows(
    tournament: Tournament, origin: Origin, lines: list[NameLine], ticked: Sequence[int]
) -> Any:
    """Return a formset with a row for each ticked regular, and for each person in the lines."""
    lines = name_previews.lines_to_show(lines, ticked)
    people = _people(tournament, [line for line in lines if line.name or line.absent])
    if not people:
        raise Refusal("No names were found in that. Paste the chat, or a list of names.")
    outcomes, moved_up = _rehearse(tournament, origin, people)
    named = {person.player for person in people}
    others = [guest.player for guest in guest_list.of(tournament)] + roster.regulars()
    like = roster.lookalikes(
        [person.name for person in people if not person.player],
        among=[player for player in others if player not in named],
    )
    formset: Any = ReplyFormSet(initial=list(_initial(people, outcomes, like)))
    formset.moved_up = moved_up
    formset.left_out = [line for line in lines if not (line.name or line.absent)]
    return formset


def _people(tournament: Tournament, lines: Sequence[NameLine]) -> list[_Person]:
    people, times = [], Counter[str]()
    for line in lines:
        key = roster.spelling(line.name or line.absent)[:170]
        times[key] += 1
        people.append(_Person(line, f"{key} {times[key]}"))
    players = pasted_replies.identify(tournament, {person.key: person.name for person in people})
    rows = guest_list.rows_by_player(tournament)
    here = set(entries.field(tournament).values_list("player", flat=True))
    regulars = roster.matches(list({line.suspect for line in lines if line.suspect}))
    replaced = pasted_replies.replaced_answers(tournament)
    seen: set[Player | str] = set()
    for person in people:
        if player := players.get(person.key):
            person.player, person.guest = player, rows.get(player.pk)
            person.is_here = player.pk in here
        if person.guest:
            person.is_outdated = (person.guest.pk, person.mark) in replaced
        identity = player or roster.spelling(person.name)
        person.is_repeat = identity in seen
        person.is_suspect = person.line.suspect not in ("", *regulars)
        seen.add(identity)
    return people


def _rehearse(
    tournament: Tournament, origin: Origin, people: Sequence[_Person]
) -> tuple[dict[str, str], list[str]]:
    """Return each changed reply as it would end up, by key, and the reserves who would move up."""
    changes = [PastedReply(p.name, p.proposal, p.mark, p.key) for p in people if p.proposal]
    with journal.rehearsal(tournament.pk, origin) as context:
        details = pasted_replies.paste_replies(context, rows=changes)
        after = list(guest_list.of(tournament).order_by("turn", "pk"))
    moved_up = [guest.name for guest in after if guest.pk in details.get("moved_up", ())]
    return {guest.pasted_key: guest.reply for guest in after}, moved_up


def _initial(
    people: Sequence[_Person], outcomes: dict[str, str], like: dict[str, Player]
) -> Iterator[dict[str, Any]]:
    for person in people:
        line, reply = person.line, person.proposal
        about = {
            "source": one_line(line.source)[:120],
            "status": _status(person, outcomes.get(person.key, reply) if reply else ""),
            "doubt": _question(person),
            "like": like[person.name].name if person.name in like else "",
            "email": line.email,
            "name": person.name,
            "key": person.key,
            "answer": person.mark,
            "shown": person.current,
            "proposed": reply,
            "is_known": "1" if person.guest and not person.is_repeat else "",
            "is_here": "1" if person.is_here and not person.is_repeat else "",
        }
        yield {"name": person.name, "reply": reply, "about": about}


def _status(person: _Person, outcome: str) -> str:
    before, is_listed = Reply(person.current).label, person.current != Reply.REMOVED
    if person.is_repeat:
        return "Listed twice"
    if person.is_here:
        return "No change: already here"
    if not outcome:
        if person.is_news:
            return f"Now: {before.lower()}" if is_listed else "Not on the list yet"
        if person.answer in Guest.ANSWERS and person.answer != person.current:
            return f"No change: {before.lower()}, since this reply was pasted before"
        return f"No change: {before.lower()}"
    after = Reply(outcome).label.lower()
    if outcome != person.proposal:
        after = "yes, moving up" if outcome == Reply.YES else "reserve, because the field is full"
    if outcome == person.current:
        return f"No change: {after}"
    return f"{before} → {after}" if is_listed else f"New: {after}"


def _question(person: _Person) -> str:
    """Leave out the reader's question about a clear maybe, no or reserve, which needs no answer."""
    line = person.line
    if person.is_repeat:
        return f"{person.name} is listed twice. If this is somebody else, change the name."
    if not person.is_news:
        return ""
    if person.would_lose_a_place:
        return f"{person.name} has moved up from the reserves. Do they keep their place?"
    if line.said_before:
        earlier = one_line(line.said_before[1])[:120]
        return f'Before that, the chat has "{earlier}". Is {person.name} coming?'
    if line.answer == "unclear" or person.may_be_stale:
        return f"Is {person.name} coming?"
    if person.is_suspect:
        return f'"{line.suspect}" may be a heading. Is {person.name} coming?'
    doubt = line.doubt if person.answer == Reply.YES else ""
    return doubt or ("" if person.player else line.guess)
