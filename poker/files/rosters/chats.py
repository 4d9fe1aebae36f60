"""Read who is coming from messages that were copied or exported from WhatsApp."""

import re
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from poker.files.decoding import EncodingRefusal, decode
from poker.files.matching import MAX_CELL_LENGTH, any_of, fold
from poker.files.names import MAX_NAME_LENGTH, letters, one_line, unaccented
from poker.files.roster_lines import Answer, NameLine
from poker.files.rosters import name_text
from poker.files.rosters.answers import clear_answer
from poker.files.rosters.lists import has_list_mark, read_list
from poker.files.rows import MAX_ROWS, MAX_TEXT_BYTES, Row, make_row, require_at_most

# Phones and the web put the date and the time in brackets, in either order and in the phone's
# language. Android's exported file has a dash after them instead.
_STAMP = re.compile(
    r'"?(?P<stamp>\[(?=[^\]]{0,30}\d[:.h]\d\d)[^\]]{4,40}\] ?'
    r"|\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\D{1,12}\d\d?[:.h]\d\d(?::\d\d)?\D{0,14}? [-–] )"
    r"(?:(?P<sender>[^:]{1,80}):(?: |$))?(?P<text>.*)"
)
# A full stop also divides a time, as in 18.02, so a date needs a second one.
_DAY = re.compile(r"(?<!\d)(\d\d?)(?:[/-]|\. ?(?=\d\d?\.))(\d\d?)(?!\d)")
_EDITED = re.compile(r" ?<[^<>@]{0,40}(?:edit|bearbeitet|modifi)[^<>@]{0,20}>$")
_ENCRYPTION = any_of(r"end-to-end|ende-zu-ende|bout en bout|extremo a extremo|ponta a ponta")
_HARMLESS_NOTICE = any_of(r"added|changed|created|joined|pinned|admin|omitted|deleted|poll")
# It may answer any message in the chat, such as the offer of a lift.
_OFFHAND = re.compile(r"\W*(?:n\w+\W+(?:thanks?|thx|cheers|danke|merci)(?: \w+)?\W*)?")
SUPERSEDED = _EARLIER_LIST, _EARLIER_MESSAGE = (
    "an earlier copy of the list",
    "they wrote again later",
)


class Message(NamedTuple):
    sender: str  # empty for WhatsApp's own notices, and for any text above the first message
    first: Row  # as it was copied
    rows: list[Row]  # without the time and the sender
    day: tuple[str, ...] = ()  # the day and the month, in either order

    @property
    def text(self) -> str:
        return _EDITED.sub("", ", ".join(row.source for row in self.rows)[:MAX_CELL_LENGTH])


def text_or_nothing(data: bytes, encoding: str | None) -> str:
    """Return the text, or "" for a file that `read_sheets` has to open or to refuse."""
    try:
        return decode(data, encoding) if len(data) <= MAX_TEXT_BYTES else ""
    except EncodingRefusal:
        return ""


def messages_in(data: bytes, encoding: str | None) -> list[Message]:
    """Return the messages, or [] if the file is not a chat."""
    text = text_or_nothing(data, encoding)
    lines = [(n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
    if not any(_STAMP.match(one_line(line[:MAX_CELL_LENGTH])) for _, line in lines[:MAX_ROWS]):
        return []
    require_at_most(len(lines), MAX_ROWS, "rows")
    messages: list[Message] = []
    spellings: dict[str, str] = {}  # José and Jose are one sender.
    for number, line in lines:
        row = make_row(number, [one_line(line[: 2 * MAX_CELL_LENGTH])])
        if found := _STAMP.match(row.source):
            # An iPhone gives a notice a sender, and starts its text with a left-to-right mark.
            is_notice = _ENCRYPTION.search(fold(found["text"])) or (
                ": \u200e" in line and clear_answer(found["text"]) == "unclear"
            )
            sender = "" if is_notice else (found["sender"] or "").strip('~ "')
            sender = spellings.setdefault(unaccented(sender), sender)
            day = _DAY.search(found["stamp"])
            said = [make_row(number, [found["text"]])]
            messages.append(Message(sender, row, said, day.groups() if day else ()))
        elif messages:
            messages[-1].rows.append(row)
        else:
            messages.append(Message("", row, [row]))
    return messages if any(message.sender for message in messages) else []


def read_chat(messages: list[Message]) -> list[NameLine]:
    """Read each sender's last message, and the last copy of any list that was passed round."""
    lists = _lists(messages)
    listed = list(read_list([row for row in lists[-1].rows if row.cells])) if lists else []
    list_rows = {message.first.number for message in lists}
    last = {message.sender: message for message in messages}
    lines, replies, recent = [], [], _first_recent_row(messages)
    earlier: dict[str, str] = {}  # each sender's last clear answer
    said: dict[str, tuple[Answer, str]] = {}  # the same for this week, with maybes and reserves
    for message in messages:
        line = NameLine(message.first.number, message.first.source)
        if lists and message is lists[-1]:
            lines += listed
            continue
        if line.row in list_rows:
            line.reason = _EARLIER_LIST
        elif not message.sender:
            line.reason = "not a message from anybody"
            if line.row >= recent and _may_matter(message.text, is_first=message is messages[0]):
                line.doubt = (
                    f'The chat says "{message.text[:40]}". Does that change who is playing?'
                )
        elif last[message.sender] is not message:
            line.reason = _EARLIER_MESSAGE
            is_firm = message.sender not in earlier or not _OFFHAND.fullmatch(fold(message.text))
            if is_firm and (answer := clear_answer(message.text)) != "unclear":
                if answer in ("yes", "no"):
                    earlier[message.sender] = answer
                if line.row >= recent:
                    said[message.sender] = answer, line.source
        else:
            _read_reply(line, message, earlier.get(message.sender, ""))
            if clear_answer(message.text.strip('"')) == "unclear":
                line.said_before = said.get(message.sender)
            replies.append(line)
        lines.append(line)
    if entries := [line for line in listed if line.name]:
        _compare(replies, entries)
    for line in lines:
        if line.name and line.row < recent and not line.doubt:
            line.ask(f"{line.name} answered a week or more before the chat ends. Is it this game?")
    return lines


def _lists(messages: list[Message]) -> list[Message]:
    """Return the messages that are numbered lists. A long message by itself is a list too."""
    if len(messages) == 1 and len(messages[0].rows) > 2:
        return messages
    return [m for m in messages if sum(has_list_mark(row.source) for row in m.rows) > 1]


def _words(text: str) -> list[str]:
    return [letters(word) for word in text.split()[:20] if sum(map(str.isalnum, word)) > 1]


def _compare(replies: list[NameLine], listed: list[NameLine]) -> None:
    """Match senders to the list. A phone may know the list's Raj as Raj Patel, or as anything."""
    by_name = {letters(entry.name): entry for entry in listed}
    by_word = {word: entry.name for entry in listed for word in _words(entry.name)}
    for reply in replies:
        sender = reply.name or reply.absent
        alike = [by_word[word] for word in _words(sender) if word in by_word]
        if entry := by_name.get(letters(sender)):
            stale = reply if reply.row < entry.row else entry
            if reply.answer == "unclear" and entry.answer != "unclear":
                reply.said_before = reply.said_before or (entry.answer or "yes", entry.source)
            stale.reason = f"a later message says whether {sender} is coming"
            stale.name = stale.absent = stale.doubt = stale.answer = stale.guess = ""
        elif alike and reply.answer == "yes":
            reply.ask(f"{alike[0]} is on the list already. Is {sender} somebody else?")
        elif alike and reply.absent:
            for name in alike:
                by_name[letters(name)].ask(f"{sender} is not coming. Is {name} somebody else?")
        elif reply.absent and reply.row > listed[0].row:
            reply.doubt = f"{sender} is not coming. Are they on the list under another name?"


def _first_recent_row(messages: list[Message]) -> int:
    """Return the row from which every message is less than a week older than the last.

    03/04 can be read in two ways, so take the one that makes the chat shorter.
    """
    dated = [(m.first.number, *map(int, m.day)) for m in messages if m.day]
    readings = []
    for days in (dated, [(row, second, first) for row, first, second in dated]):
        with suppress(ValueError):  # Some stamps have no year, so all are put in one leap year.
            dates = [(row, date(2000, month, day)) for row, month, day in days]
            readings.append([(row, (dates[-1][1] - sent).days % 366) for row, sent in dates])
    ages = min(readings, key=lambda ages: sum(age for _, age in ages), default=[])
    return max((below for (_, age), (below, _) in pairwise(ages) if age >= 7), default=0)


def _may_matter(unsigned: str, *, is_first: bool) -> bool:
    """A notice such as "Al left" may be in any language. Text at the top may be a title."""
    if is_first:  # Its time and sender may have been missed in copying.
        said = unsigned.rpartition(": ")[2]
        return clear_answer(said) != "unclear" or (said.istitle() and " " not in said)
    return not (_HARMLESS_NOTICE.search(fold(unsigned)) or _ENCRYPTION.search(fold(unsigned)))


def _read_reply(line: NameLine, message: Message, earlier: str) -> None:
    name = (name_text.without_emoji(message.sender) or message.sender)[:MAX_NAME_LENGTH].strip()
    line.answer = clear_answer(message.text.strip('"'))
    if {earlier, line.answer} == {"yes", "no"} and _OFFHAND.fullmatch(fold(message.text)):
        line.name = name
        line.ask(f'{name} said {earlier}, and later wrote "{message.text[:40]}". Are they playing?')
        return
    if line.answer == "no":
        line.absent, line.reason = name, f"{name} is not coming"
        return
    line.name = name
    if line.answer != "yes":
        line.doubt = f'{name} wrote "{message.text[:40]}". Are they playing?'
    elif not any(map(str.isalpha, name)):
        line.doubt = f"{name} is playing. What is their name?"
