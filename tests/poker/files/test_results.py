import contextlib
from random import Random

import pytest

from poker.files import rows
from poker.files.names import MAX_NAMES
from poker.files.results import is_save, read_result_grid, read_results, result_grids, reverse
from poker.refusal import Refusal
from tests.poker.files.examples import SAVE, workbook


def brief(lines):
    """Such as "1 Al 70 x2|2 Bo?": Al won 70 and made two knockouts, and Bo is in doubt."""
    shown = [
        (f"{n.place} {n.name}" + f" {n.prize:g}" * bool(n.prize) if n.name else "")
        + f" x{n.knockouts}" * bool(n.knockouts)
        + "?" * bool(n.doubt)
        for n in sorted(lines, key=lambda line: line.place or 99)
    ]
    return "|".join(filter(None, shown))


def read(data):
    return brief(read_results(data.encode() if isinstance(data, str) else data))


PAID = [
    "Player,Position,Winnings\nAnn Lee,1,70\nZoë,2,30\nCy,3,0",
    "Friday poker\n\nPos;Name;Buy-in;Prize;Points\n3;Cy;20;;1\n2;Zoë;20;30;5\n1;Ann Lee;20;70;9\n"
    "Total;;60;100",
    "Platz\tVorname\tNachname\tGewinn\n1.\tAnn\tLee\t70 €\n2.\tZoë\t\t30,- €\n3.\tCy\t\t-",
    "#,Name,Won,Knocked out by\n1,Ann Lee,$70,\n2,Zoë,$30,Ann Lee\n3,Cy,,Zoë",
    "Name,Prize\nAnn Lee,70\nZoë,30\nCy,",
    "| Place | Player | Payout |\n|---|---|---|\n| 1st | Ann Lee | £70 |\n| 2nd | Zoë | £30 |\n"
    "| 3rd | Cy | |",
    "Place  Name     Prize\n1      Ann Lee  70\n2      Zoë      30\n3      Cy",
    "1st\tAnn Lee\t$70\n2nd\tZoë\t$30\n3rd\tCy",
    "Place,Name,Cash paid,Prize\n1,Ann Lee,20,70\n2,Zoë,20,30\n3,Cy,20,",
    "1,Ann Lee,70\n2,Zoë,30\n3,Cy,0",
    "Cup\nAnn Lee\t1\t$70\nZoë\t2\t$30\nCy\t3",
    "Friday results\n1st Ann Lee $70\n2nd Zoë $30\n3rd Cy",
    "26 December 2026\n12 players, $20 buy-in\n1. Ann Lee - £70\n2) Zoë (£30)\n3 - Cy\nThanks all!",
    "🥇 Ann Lee 70€\n🥈 2nd Zoë 30 €\n🥉 Cy\nPrize pool: 100€",
    "Winner: Ann Lee wins $70\nRunner-up: Zoë, $30\nThird place: Cy",
    "Ann Lee - 1st - $70\nZoë (2nd) $30\nCy 3rd",
    "Results: 1st Ann Lee $70, 2nd Zoë $30, 3rd Cy",
    "[22:41, 26/12/2026] Rob: Tonight\n*1st* Ann Lee $70 🎉\n*2nd* Zoë $30\n*3rd* Cy",
    "Ann Lee $70\nZoë $30\nCy",
    '[{"place": 1, "name": "Ann Lee", "prize": 70}, {"place": 2, "name": "Zoë", "prize": 30},'
    '{"place": 3, "name": "Cy"}]',
]


@pytest.mark.parametrize("text", PAID)
def test_one_night_in_many_layouts(text):
    assert read(text) == "1 Ann Lee 70|2 Zoë 30|3 Cy"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Al\nBo\nCy", "1 Al|2 Bo|3 Cy"),
        ("Poker results\nName\nAl\nPoker Pete\nCy", "1 Al|2 Poker Pete|3 Cy"),
        ("Friday\nAl\nBo", "1 Al|2 Bo"),
        ("Al, Bo, Cy", "1 Al|2 Bo|3 Cy"),
        ("1 Al\n2= Bo\n2= Cy\n4 Di", "1 Al|2 Bo|2 Cy|4 Di"),
        ("Place,Name\n1,Al\nT2,Bo\n=2,Cy\n4-5,Di\n4-5,Ed", "1 Al|2 Bo|2 Cy|4 Di|4 Ed"),
        ("1st Al & Bo $50 each\n3rd Cy", "1 Al 50|1 Bo 50|3 Cy"),
        ("1st Al $1,250 (3 KOs)\n2nd Bo $1,100, 1 KO", "1 Al 1250 x3|2 Bo 1100 x1"),
        ("1. Al 1 250,50 €\n2. Bo 12,50 €", "1 Al 1250.5|2 Bo 12.5"),
        ("Rank,Player,KOs,Prize\n1,Al,2,40\n2,Bo,0,", "1 Al 40 x2|2 Bo"),
        ("1. Al 10 pts\n2. Bo 5 pts", "1 Al|2 Bo"),
        ("1st Al wins $70\n2nd was Bo\nPot $70", "1 Al 70|2 Bo"),
        ("1. Raj ₹9,000\n2. Dev Rs. 5000\n3. Om", "1 Raj 9000|2 Dev 5000|3 Om"),
        ("1. Al-$70\n2. Bo - $30\n3. Cy", "1 Al 70|2 Bo 30|3 Cy"),
        ("1. Fleur 70\n2. Bakr 30\n3. Cy", "1 Fleur 70|2 Bakr 30|3 Cy"),
        ("Friday:\nAl\nBo", "1 Al|2 Bo"),
        ("Last game of the year\n1st Al\n2nd Bo", "1 Al|2 Bo"),
        ("Finishing order\nAl\nBo\nCy", "1 Al|2 Bo|3 Cy"),
        ("Last night's results:\nAl 🏆\nBo\nCy", "1 Al|2 Bo|3 Cy"),
        ("Jan van der Berg\nPot Luck\nAl d'Arc", "1 Jan van der Berg|2 Pot Luck|3 Al d'Arc"),
        ("1st Poker Pete\n2nd 50 Cent", "1 Poker Pete|2 50 Cent"),
    ],
)
def test_orders_ties_and_knockouts(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Al\n2. Bo\n4. Cy", "1 Al|2 Bo|4 Cy?"),
        ("1. Al\n2. Bo\n2. Cy\n3. Di", "1 Al|2 Bo|2 Cy|3 Di?"),
        ("1. Al\n2. Bo\nCy", "1 Al|2 Bo|0 Cy?"),
        ("1. Al\n2. Bo\n3. al", "1 Al|2 Bo|3 al?"),
        ("Place,Name\n1,Al\n2,\n3,Cy", "1 Al|?|3 Cy?"),
        ("Al\nBo $30\nCy $70", "1 Al|2 Bo 30?|3 Cy 70?"),
        ("1st Al $70 + $10\n2nd Bo", "1 Al?|2 Bo"),
        ("1st Al & Bo $100\n3rd Cy", "1 Al 100?|1 Bo 100?|3 Cy"),
        ("1,Al,10\n2,Bo,7\n3,Cy,5", "1 Al 10?|2 Bo 7|3 Cy 5"),
        ("1,Al,70,2\n2,Bo,0,0", "1 Al 70?|2 Bo"),
        ("#,Name,Points\n1,Al,5\n2,Bo,9", "1 Al?|2 Bo"),
        ("3rd Friday game\n1st Al\n2nd Bo", "1 Al|2 Bo|3 Friday game?"),
        ("1st Al chopped with Bo\n2nd Cy", "1 Al chopped with Bo?|2 Cy"),
        ("Name,Out\nAl,1\nBo,2", "1 Al?|2 Bo"),
        ("Order of elimination:\n1. Al\n2. Bo", "1 Al?|2 Bo"),
        ("Place,Name,Prize,Cash\n1,Al,70,50\n2,Bo,30,10", "1 Al 70?|2 Bo 30"),
        ("Place,Name,Prize\n1,Al,1,250\n2,Bo,0", "1 Al 1?|2 Bo"),
        ("Place,Name,Prize\n1,Al,70%\n2,Bo,-20", "1 Al?|2 Bo?"),
        ("Place,Name,Bounties\n1,Al,$10\n2,Bo,", "1 Al?|2 Bo"),
        ("Al\nBo went out at 9pm\nCy", "1 Al|2 Bo went out at 9pm?|3 Cy"),
        ("1. Al +$40\n2. Bo -$20\n3. Cy −20 €", "1 Al 40?|2 Bo?|3 Cy?"),
        ("1. Al $40\n2. Bo $-30\n3. Cy (-$10)", "1 Al 40|2 Bo?|3 Cy?"),
        ("Al 40\nBo -30\nCy –10", "1 Al 40|2 Bo?|3 Cy?"),
        ("1. Al $40\n2. Bo ($20)\n3. Cy ($20)", "1 Al 40|2 Bo 20|3 Cy 20?"),
        ("1. Al $20\n2. Bo lost $20", "1 Al 20|2 Bo lost 20?"),
        ("Place,Name,Prize\n1,Al,70\n2,Bo,3\nTotal,,100", "1 Al 70|2 Bo 3|?"),
        ("1. Al $70\n2. Bo $3\nPrize pool: $100", "1 Al 70|2 Bo 3|?"),
        ("1. Al (9 KOs)\n2. Bo\n3. Cy", "1 Al x9?|2 Bo|3 Cy"),
        ("1. Al $70\n2. Piet R50", "1 Al 70|2 Piet R50?"),
        ("1. Al PKR 700\n2. Bo PKR 300\n3. Cy", "1 Al PKR 700?|2 Bo PKR 300?|3 Cy"),
        ("Name,Out at\nAl,21:00\nBo,22:00\nCy,", "1 Al?|2 Bo|3 Cy"),
        ("Turkey Shoot\nAl\nBo\nCy", "1 Turkey Shoot?|2 Al|3 Bo|4 Cy"),
        ("Spring Cup\nAl Day\nBo Lee", "1 Spring Cup?|2 Al Day|3 Bo Lee"),
        ("Riverside\nAl Day\nBo Lee\nCy Fox", "1 Riverside?|2 Al Day|3 Bo Lee|4 Cy Fox"),
        ("Dave's Garage\nAl Day\nBo Lee", "1 Dave's Garage?|2 Al Day|3 Bo Lee"),
        ("FREEZEOUT\nAl\nBo", "1 FREEZEOUT?|2 Al|3 Bo"),
        ("Name,Nickname\nAl,\n,Ace\nBo,", "1 Al|2 Bo|?"),
        ("Riverside\n\nAl\nBo", "1 Riverside?|2 Al|3 Bo"),
        ("Al Day\nBo Lee\nWell played", "1 Al Day|2 Bo Lee|3 Well played?"),
        ("Al\nBo\nCy 🏆", "1 Al|2 Bo|3 Cy?"),
        ("Al\nBo\nCy wins", "1 Al|2 Bo|3 Cy?"),
        ("1. Al\n2. Bo\nAlso played: Cy, Di", "1 Al|2 Bo|0 Cy?|0 Di?"),
    ],
)
def test_doubts(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("colon", ["", ":"])
@pytest.mark.parametrize(
    "heading",
    [
        "Knocked out",
        "Last to first",
        "Reverse order",
        "Order of elimination",
        "First out to last out",
        "Busted",
        "From the bottom up",
        "Results, last place first",
    ],
)
def test_the_order_of_going_out_is_asked_about_and_can_be_reversed(heading, colon):
    text = f"{heading}{colon}\nCy\nBo\nAl"
    assert read(text) == "1 Cy?|2 Bo|3 Al"
    (grid,) = result_grids(text.encode())
    assert brief(read_result_grid(grid, backwards=True)) == "1 Al|2 Bo|3 Cy"


def test_reversing_keeps_ties():
    assert reverse([1, 2, 2, 0, 4]) == [4, 2, 2, 0, 1]


def test_a_workbook():
    night = [["Place", "Name", "Prize"], [1, "Al", 12.5], [2, "Bo", None]]
    assert read(workbook(Notes=[["Bring chairs"]], May=night)) == "1 Al 12.5|2 Bo"
    assert read(workbook(May=night, June=night)) == "1 Al 12.5?|2 Bo"


def test_a_corrected_grid():
    (grid,) = result_grids(b"1,Al,2,70\n2,Bo,0,30\n3,Cy,0,0")
    grid = grid._replace(
        roles=["place", "name", "knockouts", "prize"], marks=["keep"] * 2 + ["drop"]
    )
    assert brief(read_result_grid(grid)) == "1 Al 70 x2|2 Bo 30"


def test_a_save_is_never_read_as_a_list():
    assert is_save(SAVE.encode("utf-16"))
    assert is_save(SAVE.encode()[:40])
    with pytest.raises(Refusal, match="Tournament Director save"):
        read(SAVE)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Al", 'No results were found from row 1 \\("Al"\\)'),
        (b"Al\n" * (MAX_NAMES + 1), "2,000 names"),
        (b"1,Al\n" * (rows.MAX_ROWS + 1), "5,000 rows"),
        (b"x" * (rows.MAX_TEXT_BYTES + 1), "larger than 2 MB"),
        (b"[" * 51 + b"]" * 51, "nesting"),
    ],
    ids=range(5),
)
def test_refusals(data, message):
    with pytest.raises(Refusal, match=message):
        read(data)


def test_damaged_files_give_a_reading_or_a_refusal():
    rng, readings = Random(0), 0
    scraps = [s.encode() for s in (*',;\t\n"/-:.()=$0²٣ſ ', "1st", "9" * 40, " KOs")]
    for _ in range(500):
        data = bytearray(rng.choice(PAID).encode())
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 1, 9])] = rng.choice(scraps)
        with contextlib.suppress(Refusal):
            for line in read_results(bytes(data)):
                assert line.reason or (line.name and (line.place or line.doubt))
            readings += 1
    assert readings > 250


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1st Al $70 + $5 bounty\n2nd Bo $30\n3rd Cy", "1 Al 70|2 Bo 30|3 Cy"),
        ("1st Al $70 ($10 bounties)\n2nd Bo $30\n3rd Cy", "1 Al 70|2 Bo 30|3 Cy"),
        ("1st Al £70, £5 bounty\n2nd Bo $30\n3rd Cy", "1 Al 70|2 Bo 30|3 Cy"),
        ("1st Al 70€ + 5€ in bounties\n2nd Bo $30\n3rd Cy", "1 Al 70|2 Bo 30|3 Cy"),
        ("1st Al $70 (+$2.50 KO)\n2nd Bo $30\n3rd Cy", "1 Al 70|2 Bo 30|3 Cy"),
        ("1st Al ($70, $5 bounty)\n2nd Bo (2 KOs, $10 bounties)", "1 Al 70|2 Bo x2"),
        ("1st Al $70 $5 bounty\n2nd Bo 30€ 2 KOs\n3rd Cy", "1 Al 70?|2 Bo 30 x2|3 Cy"),
        ("1st Al $70\n2nd Bo (£20 rebuy)\n3rd Cy owes £20", "1 Al 70|2 Bo|3 Cy"),
    ],
)
def test_other_money_is_neither_a_prize_nor_a_count(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Place,Name,Paid\n1,Al,$70\n2,Bo,$30\n3,Cy,$0", "1 Al?|2 Bo|3 Cy"),
        ("Place,Name,Take\n1,Al,70\n2,Bo,\n3,Cy,", "1 Al?|2 Bo|3 Cy"),
        ("Place,Name,Paid,Points\n1,Al,$20,30\n2,Bo,$20,20", "1 Al|2 Bo"),
        (
            "1st\tCanada\tAl Roy\t$70\n2nd\tPeru\tBo Lee\t$30",
            "1 Canada Al Roy 70?|2 Peru Bo Lee 30",
        ),
    ],
)
def test_a_column_that_is_ignored_or_joined_is_asked_about(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "🏆 Christmas Cup 🏆\n🥇 Al £70\n🥈 Bo £30\nThanks all, next one 8 Jan",
            "1 Al 70|2 Bo 30",
        ),
        ("🏆 Al\n🥈 Bo", "1 Al|2 Bo"),
        ("Al and Bo chopped for $80 each\n3rd Cy $40", "3 Cy 40|0 Al 80?|0 Bo 80?"),
        ("1st Al $70\n2nd Bo $30\nBubble: Cy", "1 Al 70|2 Bo 30|0 Cy?"),
    ],
)
def test_the_lines_around_the_places(text, expected):
    assert read(text) == expected


def test_bounties_in_money_are_not_knockouts():
    header = "Place,Player,Prize (EUR),Bounties (EUR),Rebuys,Knockouts,Points,Other prize"
    assert read(f"{header}\n1,Al,70,15,0,2,9,Cup\n2,Bo,30,0,1,0,5,") == "1 Al 70 x2|2 Bo 30"
