"""Read who is coming from messages that were copied or exported from WhatsApp."""

import re
from typing import NamedTuple

from poker.files.decoding import EncodingRefusal, decode
from poker.files.matching import MAX_CELL_LENGTH, any_of, fold
from poker.files.names import MAX_NAME_LENGTH, letters, one_line
from poker.files.roster_lines import NameLine
from poker.files.rosters import name_text
from poker.files.rosters.answers import clear_answer
from poker.files.rosters.lists import has_list_mark, read_list
from poker.files.rows import MAX_ROWS, MAX_TEXT_BYTES, Row, make_row, require_at_most

# Phones and the web put the date and the time in brackets, in either order and in the phone's
# language. Android's exported file has a dash after them instead.
_STAMP = re.compile(
    r'"?(?:\[(?=[^\]]{0,30}\d[:.h]\d\d)[^\]]{4,40}\] ?'
    r"|\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\D{1,12}\d\d?[:.h]\d\d(?::\d\d)?\D{0,14}? [-–] )"
    r"(?:(?P<sender>[^:]{1,80}):(?: |$))?(?P<text>.*)"
)
_EDITED = re.compile(r" ?<[^<>@]{0,40}(?:edit|bearbeitet|modifi)[^<>@]{0,20}>$")
_ENCRYPTION = any_of(r"end-to-end|ende-zu-ende|bout en bout|extremo a extremo|ponta a ponta")
_HARMLESS_NOTICE = any_of(r"added|changed|created|joined|pinned|admin|omitted|deleted|poll")


class Message(NamedTuple):
    sender: str  # empty for WhatsApp's own notices, and for any text above the first message
    first: Row  # as it was copied
    rows: list[Row]  # without the time and the sender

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
    for number, line in lines:
        row = make_row(number, [one_line(line[: 2 * MAX_CELL_LENGTH])])
        if found := _STAMP.match(row.source):
            # An iPhone gives a notice a sender, and starts its text with a left-to-right mark.
            is_notice = _ENCRYPTION.search(fold(found["text"])) or (
                ": \u200e" in line and clear_answer(found["text"]) == "unclear"
            )
            sender = "" if is_notice else found["sender"] or ""
            messages.append(Message(sender, row, [make_row(number, [found["text"]])]))
        elif messages:
            messages[-1].rows.append(row)
        else:
            messages.append(Message("", row, [row]))
    return messages if any(message.sender for message in messages) else []


def read_chat(messages: list[Message]) -> list[NameLine]:
    """Read each sender's last message, and the last copy of any list that was passed round."""
    lists = [m for m in messages if sum(map(has_list_mark, m.rows)) > 1]
    if len(messages) == 1 and len(messages[0].rows) > 2:
        lists = messages
    listed = list(read_list([row for row in lists[-1].rows if row.cells])) if lists else []
    list_rows = {message.first.number for message in lists}
    last = {message.sender.lstrip("~ "): message for message in messages}
    lines, replies = [], []
    for message in messages:
        line = NameLine(message.first.number, message.first.source)
        if lists and message is lists[-1]:
            lines += listed
            continue
        if line.row in list_rows:
            line.reason = "an earlier copy of the list"
        elif not message.sender:
            line.reason = "not a message from anybody"
            line.doubt = _doubt_about_unsigned(message)
        elif last[message.sender.lstrip("~ ")] is not message:
            line.reason = "they wrote again later"
        else:
            _read_reply(line, message)
            replies.append(line)
        lines.append(line)
    if entries := [line for line in listed if line.name]:
        _compare(replies, entries)
    _ask_about_leavers(lines, messages)
    return lines


def _words(text: str) -> list[str]:
    return [letters(word) for word in text.split()[:20] if any(map(str.isalnum, word))]


def _compare(replies: list[NameLine], listed: list[NameLine]) -> None:
    """Match senders to the list. A phone may know the list's Raj as Raj Patel, or as anything."""
    by_name = {letters(entry.name): entry for entry in listed}
    strangers = []
    for reply in replies:
        if entry := by_name.pop(letters(reply.name or reply.absent), None):
            stale = reply if reply.row < entry.row else entry
            stale.reason = f"a later message says whether {entry.name} is coming"
            stale.name = stale.absent = stale.doubt = stale.answer = stale.guess = ""
        else:
            strangers.append(reply)
    by_word: dict[str, list[NameLine]] = {}
    for entry in by_name.values():
        for word in _words(entry.name):
            by_word.setdefault(word, []).append(entry)
    for reply in strangers:
        sender = reply.name or reply.absent
        alike = [e for word in _words(sender) if len(word) > 1 for e in by_word.get(word, ())[:9]]
        if alike and reply.answer == "yes":
            reply.answer = "unclear"
            reply.doubt = f"{alike[0].name} is on the list already. Is {sender} somebody else?"
        elif reply.absent and not alike and reply.row > listed[0].row:
            reply.doubt = f"{sender} is not coming. Are they on the list under another name?"
        for entry in alike if reply.absent else ():
            entry.answer = "unclear"
            entry.doubt = f"{sender} is not coming. Is {entry.name} somebody else, who is playing?"


def _ask_about_leavers(lines: list[NameLine], messages: list[Message]) -> None:
    """Ask about anyone whom a later notice names, since "Al left" can be in any language."""
    notices: dict[str, Message] = {}
    for message in messages:
        if not message.sender and not _HARMLESS_NOTICE.search(fold(message.text)):
            words = _words(message.text.rpartition(" removed ")[2])
            for start in range(len(words)):
                notices |= {"".join(words[start : start + n]): message for n in range(1, 6)}
    for line in lines:
        notice = notices.get("".join(_words(line.name)))
        if notice and notice.first.number > line.row:
            line.answer = "unclear"
            line.doubt = f'The chat later says "{notice.text[:40]}". Is {line.name} still playing?'


def _doubt_about_unsigned(message: Message) -> str:
    """Ask about a name or an answer whose time and sender were missed in copying."""
    text = message.text.rpartition(": ")[2]
    is_data = clear_answer(text) != "unclear" or (text.istitle() and len(text.split()) == 1)
    return "This has no sender. Is it somebody who is playing?" if is_data else ""


def _read_reply(line: NameLine, message: Message) -> None:
    sender = message.sender.strip('~ "')
    name = (name_text.without_emoji(sender) or sender)[:MAX_NAME_LENGTH].strip()
    line.answer = clear_answer(message.text.strip('"'))
    if line.answer == "no":
        line.absent, line.reason = name, f"{name} is not coming"
        return
    line.name = name
    if line.answer != "yes":
        line.doubt = f'{name} wrote "{message.text[:40]}". Are they playing?'
    elif not any(map(str.isalpha, name)):
        line.doubt = f"{name} is playing. What is their name?"
