import pytest

from poker.files.names import MAX_NAMES
from poker.files.rosters import read_roster
from poker.files.rows import MAX_ROWS
from poker.refusal import Refusal

STAMPS = [
    "[18:02, 26/12/2026] ",
    "[6:02 PM, 12/26/2026] ",
    "[6:02 p.m., 2026-12-26] ",
    "[26/12/2026, 18:02:11] ",
    "\u200e[12/26/26, 6:02:11\u202fPM] ",
    "[26.12.26, 18:02:11] ",
    "[26/12/2026 18:02:11] ~\u202f",
    "[26/12, 18:02] ",
    "[12/26, 6:02\u202fpm] ",
    "[26.12., 18:02] ",
    "[26/12 à 18:02] ",
    "[18:02] ",
    "26/12/2026, 18:02 - ",
    "12/26/26, 6:02\u202fPM - ",
    "26.12.26, 18:02 - ",
    "26/12/2026 à 18:02 - ",
    "26/12/26, 6:02 p.\xa0m. - ",
    "2026-12-26 18:02 - ",
    "26.12.2026 klo 18.02 - ",
    "2026/12/26 下午6:02 - ",
]


def chat(*messages, stamp=STAMPS[0]):
    return "\n".join(stamp + message for message in messages)


def brief(text, encoding="utf-8"):
    """Such as "Al|-Bo|Cy?": Al is playing, Bo is left out, and the host is asked about Cy."""
    lines = read_roster(text.encode(encoding))
    assert all(line.name or line.reason for line in lines)
    shown = ((f"-{n.absent}" if n.absent else n.name) + "?" * bool(n.doubt) for n in lines)
    return "|".join(filter(None, shown))


@pytest.mark.parametrize("stamp", STAMPS)
def test_every_platform(stamp):
    said = ("Al: I'm in", "Bo Lee: sorry, can't make it", 'Cy: is it at 8: "late', "Zoë 🎲: yes!")
    assert brief(chat(*said, stamp=stamp)) == "Al|-Bo Lee|Cy?|Zoë"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_saved_chat(encoding):
    text = "Poker on Friday\n\n" + chat("Zoë: in", "Bo: no")
    assert brief(text.replace("\n", "\r\n"), encoding) == "Zoë|-Bo"


ANSWERS = {
    "yes": "in|IN!!|I’m in 🎉|Im in|Yes please|count me in, thanks|👍🏽|yep, see you there"
    "|I'll be there|I'm in too|in for Friday|Yes, can't wait!|Bin dabei|oui|Sí|sim|*yes*"
    "|yes <This message was edited>|I can make it after all|Bin doch dabei",
    "no": "no|Nope|out|I'm out, sorry|Can't make it this week|sorry guys, can't come, working late"
    "|not this time|No, sorry|👎|kann leider nicht|no puedo|I won't be there|not this week"
    "|sorry can't make it after all|Can't come any more, sorry|kann doch nicht|al final no puedo",
    "maybe": "maybe|I might be in|probably|yes, maybe|if I finish work|not sure yet",
    "reserve": "put me on the waiting list|reserve",
    "unclear": "in?|in +1|I'm in, and Tom|yes but late|in Spain|in next week|no problem|ok|me too"
    "|No, it starts at eight|can't wait|can't come until 9|can't come, but Tom can|no, I'm in"
    "|<Media omitted>|who's in|yesterday|Tom is in|I was in|~in~|out of beer|1|in 5",
}


@pytest.mark.parametrize(
    ("answer", "said"), [(a, said) for a, all_ in ANSWERS.items() for said in all_.split("|")]
)
def test_only_a_clear_answer_is_taken(answer, said):
    (line,) = read_roster(chat(f"Al: {said}").encode())
    assert (line.answer, line.name or line.absent) == (answer, "Al")
    assert bool(line.doubt) == (answer not in ("yes", "no"))
    assert bool(line.name) == (answer != "no")


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["Al: in", "Bo: no", "Al: out", "Bo: in"], "-Al|Bo"),
        (["Al: in", "Al: what time?"], "Al?"),
        (["Al: in\nactually no", "Bo: yes\nthanks"], "Al?|Bo"),
        (["+44 7700 900123: in", "Bo: in"], "+44 7700 900123?|Bo"),
        (["Messages and calls are end-to-end encrypted.", "Al added Bo", "Bo: in"], "Bo"),
        (["Poker: \u200eAl created this group", "Bo: in", "Cy: \u200eCy joined"], "Bo"),
        (["Al: Friday\n1. Al\n2. Bo", "Cy: Friday\n1. Al\n2. Bo\n3. Cy"], "Al|Bo|Cy"),
        (["Bo: no", "Al: 1. Al\n2. Bo\n3. Cy", "Cy: out", "Di: in"], "Al|Bo|-Cy|Di"),
        (["Al: Ann\nBo\nCy"], "Ann|Bo|Cy"),
        (["Sue: 1. Al\n2. Raj", "Raj Patel: out", "Al Roy: in"], "Al|Raj?|-Raj Patel|Al Roy?"),
        (["Al: 1. Al\n2. Sue", "Susan Hill: out"], "Al|Sue|-Susan Hill?"),
        (["Al: 1. Al\n2. Al Roy\n3. Zoe", "Al Roy: in", "Zoë: out"], "Al|Al Roy|-Zoë"),
        (["Al: in", "Bo Lee: in", "Bo Lee left"], "Al|Bo Lee|?"),
        (["Al: in", "Bo: in", "Bo: \u200eBo hat die Gruppe verlassen"], "Al|Bo|?"),
        (["Al: in", "Bo: in", "Al removed Bo", "Al added Cy"], "Al|Bo|?"),
        (["Bo left", "Bo: in"], "Bo"),
    ],
)
def test_a_conversation(messages, expected):
    assert brief(chat(*messages)) == expected


def test_an_answer_whose_sender_was_not_copied_is_a_question():
    assert brief("I'm in\n" + chat("Bo: in")) == "?|Bo"


@pytest.mark.parametrize(
    ("stamp", "days", "expected"),
    [
        ("{}/2026, 18:02 - ", "04/12 27/12 28/12", "Al?|Bo|Cy"),
        ("[{}/26, 6:02:11 PM] ", "11/20 11/21 12/28", "Al?|Bo?|Cy"),
        ("[18:02, {}/2026] ", "02/12 09/12 09/12", "Al?|Bo|Cy"),
        ("[2026-{}, 18:02] ", "12-01 12-20 12-21", "Al?|Bo|Cy"),
        ("[{}., 18:02] ", "20.12 02.01 03.01", "Al?|Bo|Cy"),
        ("[18.02, {}.2026] ", "04.12 27.12 28.12", "Al?|Bo|Cy"),
        ("[18:02, {}/2026] ", "01/12 03/12 07/12", "Al|Bo|Cy"),
        ("[{}, 6:02 PM] ", "12/31 1/1 1/2", "Al|Bo|Cy"),
        ("[{}] ", "9.05 10.01 12.11", "Al|Bo|Cy"),
    ],
)
def test_a_yes_from_an_earlier_week_is_a_question(stamp, days, expected):
    sent = zip(days.split(), ["Al", "Bo", "Cy"], strict=True)
    assert brief("\n".join(f"{stamp.format(day)}{name}: in" for day, name in sent)) == expected


def test_the_limits_apply():
    with pytest.raises(Refusal, match="5,000 rows"):
        read_roster(chat(*["Al: in"] * (MAX_ROWS + 1)).encode())
    with pytest.raises(Refusal, match="2,000 names"):
        read_roster(chat(*[f"Al{n}: in" for n in range(MAX_NAMES + 1)]).encode())


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (("out", "👍"), "Al?"),
        (("out", "what a shame", "👍", "👍🏻"), "Al?"),
        (("in", "👎"), "Al?"),
        (("in", "No, thanks!"), "Al?"),
        (("in", "👍"), "Al"),
        (("maybe", "no thanks"), "-Al"),
        (("in", "no"), "-Al"),
        (("in", "no thanks, can't make it"), "-Al"),
        (("out", "I'm in 👍"), "Al"),
    ],
)
def test_an_offhand_reply_that_reverses_an_answer_is_a_question(said, expected):
    assert brief(chat(*(f"Al: {text}" for text in said))) == expected
