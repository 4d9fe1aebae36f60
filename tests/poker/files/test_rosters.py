import pytest

from poker.files.names import parse_names
from poker.files.rosters import read_roster, read_roster_grid, roster_grids
from poker.refusal import Refusal
from tests.poker.files.examples import ROSTERS, SAVE, workbook


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo\nZoë",
        "\r\n  Ann   Lee \r\n\r\nBo\t\r\nZoe\u0308\r\n",
        "1. Ann Lee\n2) Bo\n3.Zoë",
        "- Ann Lee\n• Bo\n* Zoë",
        "Ann Lee, Bo; Zoë,",
        "Ann\x00Lee\nBo\nZoë",
    ],
)
def test_a_pasted_list(text):
    assert parse_names(text) == ["Ann Lee", "Bo", "Zoë"]


def test_commas_and_digits_in_names_are_kept():
    assert parse_names("Lee, Ann\n50 Cent") == ["Lee, Ann", "50 Cent"]


def test_namesakes_are_numbered():
    assert parse_names("Dave\nDAVE\nDave") == ["Dave", "DAVE (2)", "Dave (3)"]


def test_a_name_has_a_limit():
    with pytest.raises(Refusal, match="too long"):
        parse_names("x" * 61)


def names(data, encoding=None):
    lines = read_roster(data.encode() if isinstance(data, str) else data, encoding)
    return [line.name + "?" * bool(line.doubt) for line in lines if line.name or line.doubt]


@pytest.mark.parametrize("text", ROSTERS)
def test_one_roster_in_many_layouts(text):
    assert names(text) == ["Ann Lee", "Zoë Roy"]


def test_a_workbook_and_a_save():
    assert names(workbook(Notes=[["Bring chairs"]], Two=[["Name", "Paid"], ["Bo", 20]])) == ["Bo"]
    assert names(SAVE) == ["Zoë", "Ace"]


def test_names_that_look_like_something_else():
    people = ["Nick", "Gary Player", "50 Cent", "Poker Pete", "Al Roy, Jr."]
    assert names("\n".join(people)) == people


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1252", ["Zoë Müller", "João Peña", "Søren O’Neil"]),
        ("cp1250", ["Łucja Żmija", "Paweł Wąs"]),
        ("cp1251", ["Иван Петров", "Мария Соколова", "Сергей Волков"]),
        ("mac_roman", ["René Müller", "José Peña"]),
        ("utf-16-le", ["山田 花子", "Bo"]),
    ],
)
def test_encodings(encoding, people):
    assert names("\n".join(people).encode(encoding), encoding) == people


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Al\nBo\nal", ["Al", "Bo", "al?"]),
        ("1. Al\n2. Bo +1\nWaitlist:\n1. Cy", ["Al", "Bo?", "Cy?"]),
        ("Name,RSVP\nAl,yes\nBo,no", ["Al", "Bo?"]),
        ("Name,Email\nAl,\n,b@example.com", ["Al", "?"]),
    ],
)
def test_doubts(text, expected):
    assert names(text) == expected


def test_addresses_are_kept_and_tell_namesakes_apart():
    lines = read_roster(b"E-mail,Name\na@example.com,Al\nb@example.com,Al")[1:]
    assert [(n.email, n.doubt) for n in lines] == [("a@example.com", ""), ("b@example.com", "")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Lee\tBob Ray\nCy Young\tDee Dee", "Ann Lee?|Cy Young"),
        ("Ann Lee, Bob Ray\nCy Young, Dee Dee", "Ann Lee?|Cy Young"),
        ("Ann Lee\tBob\nCy Young\tDee", "Ann Lee?|Cy Young"),
        ("Ann Lee\tNot Paid\nCy Young\tPaid", "Ann Lee|Cy Young"),
        ("Table 1\tTable 2\nAnn\tDee\nBob\tEd\n\tFlo", "Ann|Dee|Bob|Ed|Flo"),
        ("Seat,Table A,Table B\n1,Ann,Dee\nSeat,Table C,Table D\n1,Bob,", "Ann|Dee|Bob"),
        ("In,Waitlist\nAnn,Dee\nBob,", "Ann|Dee?|Bob"),
        ("Name,Paid,Name,Paid\nAnn,20,Dee,20", "Ann|Dee"),
        ("Name,RSVP\nAl,Going\nBo,Can't Go\nCy,Invited\nDi,No response\nEd,", "Al|Bo?|Cy?|Di?|Ed?"),
        ("Name,RSVP\nAl,\nBo,", "Al|Bo"),
        ("Name,Status\nAl,Gold\nBo,Invited\nCy,", "Al|Bo?|Cy"),
        ("Al Roy,going\nBo Lee,can't go", "Al Roy|Bo Lee?"),
        ("Al - yes\nBob - no\nCy - can't make it\nDi ✅\nEd ❌\n~Flo~", "Al|Bob?|Cy?|Di|Ed?|Flo?"),
        ("Al\nBo - arriving at 8pm\nCy - in Spain\nDi (can’t come)", "Al|Bo|Cy?|Di?"),
        ("Not coming:\nAl\nIn:\nBo", "Al?|Bo"),
        ('Ann Lee <a@x.com>; Bob Ray <b@x.com>; "Doe, Jane" <j@x.com>', "Ann Lee|Bob Ray|Jane Doe"),
        ("Lee, Ann <a@x.com>; Doe, Jane <j@x.com>", "Ann Lee|Jane Doe"),
        ('Al <a@x.com>, "Doe, Jo" <j@x.com>,\nBo <b@x.com>, Cy <c@x.com>', "Al|Jo Doe|Bo|Cy"),
        ("John Smith, Jr.\nAnn Lee\nMartin King, III", "John Smith, Jr.|Ann Lee|Martin King, III"),
        ("John Smith, Jr., Ann Lee, JR", "John Smith, Jr.|Ann Lee|JR"),
        ("Ann Lee\nCy Young\nDee\nBob, Sue", "Ann Lee|Cy Young|Dee|Sue Bob?"),
        ("Name\nYoung, Trae\nLi, Si Yuan\nBrian Cant", "Trae Young|Si Yuan Li|Brian Cant"),
        ("Smith, John, Jr.\nLee, Ann", "John Smith, Jr.|Ann Lee"),
        ("1. Mike\n2. Sarah + Tom\n3. Big Al - bringing beer", "Mike|Sarah|Tom|Big Al"),
        ("Al & Bo\nCy + guest\nMr & Mrs Lee", "Al|Bo|Cy?|Mr & Mrs Lee?"),
        ("Ann $20\nBob 20€ venmo\nCy 20\nDee x2\n50 Cent", "Ann|Bob|Cy|Dee?|50 Cent"),
        ("First name,Last name,Guest\nAnn,Lee,Tom Day\nBo,Ray,", "Ann Lee|Bo Ray"),
        ("Name,First name,Last name\nAnn Lee,Ann,\nBo Ray,Bo,Ray", "Ann Lee|Bo Ray"),
        ("Nome,Apelido\nAna Rita,Sá\nRui,Reis\nZé,Luz", "Ana Rita Sá|Rui Reis|Zé Luz"),
        ("Nome,Apelido\nAna Sá,Aninha\nRui Reis,Rei", "Ana Sá|Rui Reis"),
        ("Name,Payment status\nAl,Pending\nBo,Paid", "Al|Bo"),
        ("Lee, Ann (IT) <a@x.com>; Doe, Jane <j@x.com>", "Ann Lee (IT)|Jane Doe"),
        ("Al $20\nBo owes 20", "Al|Bo"),
        ("Dave 1\nDave 2\nAl (2)\nAl (N)\nAnn-Marie", "Dave 1|Dave 2|Al (2)|Al (N)|Ann-Marie"),
    ],
)
def test_rosters_as_people_write_them(text, expected):
    assert names(text) == expected.split("|")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Ann Lee" <a@example.com>\n"bo" <b@example.com>', "Ann Lee|bo"),
        ('"Ann Lee" <a@example.com>', "Ann Lee"),
        ('"Lee, Ann" <a@example.com>,\n"Roy, Zoë" <z@example.com>', "Ann Lee|Zoë Roy"),
        ("Lee, Ann <a@example.com>\nRoy, Zoë <z@example.com>", "Ann Lee|Zoë Roy"),
        (r'"Al \"Ace\" Roy" <a@example.com>, Bo <b@example.com>', 'Al "Ace" Roy|Bo'),
        (
            "To: 'Ann Lee' <a@example.com>; Bo <b@example.com>\nCc: Cy <c@example.com>",
            "Ann Lee|Bo|Cy",
        ),
        ("a@example.com (Ann Lee)\nb@example.com (Bo)", "Ann Lee|Bo"),
        ("Ann Lee a@example.com\nBo O'Hara - b@example.com", "Ann Lee|Bo O'Hara"),
        ("1. J. R. Lee <a@example.com>\n2. Bo <mailto:b@example.com>", "J. R. Lee|Bo"),
        ('"Ann" <poker@example.com>\n"Bo" <list2026@example.com>', "Ann|Bo"),
        ('"a@example.com" <a@example.com>, Bo <b@example.com>, c@example.com', "?|Bo|?"),
        ("Ann <a@example.com> (maybe)\nBo <b@example.com> - paid", "Ann?|Bo"),
    ],
)
def test_addresses(text, expected):
    assert names(text) == expected.split("|")
    assert all("@" in line.email for line in read_roster(text.encode()) if line.name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Friday 8pm, max 16\nAl (paid)\nBo ✅\nCy - maybe\nReserves:\nDi", "Al|Bo|Cy?|Di?"),
        ("Al\nBo\nWaiting list\nCy", "Al|Bo|Cy?"),
        ("1. Al\n2. Bo\n*Reserves (2)*\n1. Cy\n2. Di", "Al|Bo|Cy?|Di?"),
        ("In: Al, Bo\nMaybe: Cy\nOut: Di, Ed", "Al|Bo|Cy?|Di?|Ed?"),
        ("Name,Paid\nAl,20\nReserves,\nBo,", "Al|Bo?"),
        ("Al\nBo gets here at 8pm\nCy", "Al|?|Cy"),
        ("Al\nBo\nSee you there", "Al|Bo|See you there?"),
        ("Al: I'm in\nBo: what time\nCy: no", "Al|Bo?|Cy?"),
        ("Al\nI'm in\nBo\nyes", "Al|I'm?|Bo|yes?"),
        ("Al in\nBo out\nCy", "Al?|Bo?|Cy"),
        ("Al (vegetarian)\nBo (Smith)", "Al?|Bo (Smith)"),
        ("Al 07700 900123\nBo +44 7700 900124", "Al|Bo"),
        ("Friday\nAl\nBo (guest of Al)\nCy", "Friday?|Al|Bo?|Cy"),
        ("Ann Lee,20\nName,Paid\nBo,20", "Bo?"),
        ("Ann\tAnn Lee <a@example.com>\nBo\tBo <b@example.com>", "Ann|Bo"),
        ("Paid\n20\n20", "Paid?"),
        ("Al / Bo\nCy\nDi", "Al / Bo?|Cy|Di"),
        ("Name,Paid\nLee, Ann,20\nBo,20", "Lee?|Bo"),
        ("Seat,Name,Paid\n1,Al,20\nBo,,20\n3,,", "Al|?"),
    ],
)
def test_nothing_is_misread_in_silence(text, expected):
    assert names(text) == expected.split("|")


def test_a_list_gives_each_answer():
    lines = read_roster(b"Al\nBo - maybe\nCy - no\nDi +1\nReserves:\nEd")
    assert [n.answer for n in lines if n.name] == ["", "maybe", "no", "", "reserve"]


def ticked(lines):
    """Return who is ticked. Everybody else who is named must come with a question."""
    assert all(line.doubt for line in lines if line.name and line.answer not in ("", "yes"))
    return [line.name for line in lines if line.name and line.answer in ("", "yes")]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Ann\nBo\n\n{heading}\nDi\nEd"
            for heading in ("Apologies", "Regrets:", "Next week:", "Dealer:", "INJURED", "*Ill*")
        ),
        "Ann\nBo\n\nOn holiday\nDi",
        "Ann\nOn holiday:\nDi\nTable 2:\nBo",
        "Injured:\nDi\nPlaying:\nAnn\nBo",
        "1. Ann\n2. Bo\nInjured\n1. Di",
        "- Ann\n- Bo\n\nInjured\n- Di",
        "Game on Sat\n1. Ann\n2. Bo\nConfirmed:",
        "IN\nAnn\nBo",
        "Going (2)\nAnn\nBo\nNo\nDi",
        "☑ Ann\n☐ Di\n☑ Bo",
        "- [x] Ann\n- [ ] Di\n- [X] Bo",
        "[x] Ann\n[ ] Di\n[x] Bo",
        "- [ ] Ann\n- [ ] Bo",
        "Ann Yes\nDi No\nBo Yes",
        "Ann\nDi sick\nBo\nEd dropped out\nCount me in",
        "1. Ann\n2. Bo\n3. free\n4. Open seat\n5. (spare)",
        "Ann / Bo",
        "Playing\tNot playing\nAnn\tDi\nBo\t",
        "Apologies,Confirmed\nDi,Ann\n,Bo",
    ],
)
def test_only_those_who_are_coming_are_ticked(text):
    assert ticked(read_roster(text.encode())) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Are you in?\nAnn,Yes\nDi,No\nBo,Yes",
        "Name,Friday 8 Jan\nAnn,x\nDi,\nBo,x",
        "Name,Friday\nAnn,1\nDi,0\nBo,1",
        "Available,Name\nTRUE,Ann\nFALSE,Di\nTRUE,Bo",
        "Name,Paid,Member,Friday\nAnn,no,y,y\nDi,yes,y,n\nBo,no,y,y",
        "Name,Friday\nAnn,Yes please\nDi,No sorry\nBo,Yes!",
        "Name,Friday\nAnn,Available\nDi,Unavailable\nBo,Available",
        "Ann,Yes\nDi,No\nBo,Yes",
        "Name,Notes\nAnn,no\nDi,can't make it\nBo,bringing beer",
        "Name,Paid\nAnn,20\nBo,20\nNext week:,\nDi,",
        "Name,Has paid?,Rebuy\nAnn,yes,no\nBo,no,yes",
    ],
)
def test_answers_count_in_any_column_that_is_not_about_money(text):
    assert ticked(read_roster(text.encode())) == ["Ann", "Bo"]
    assert ticked(read_roster_grid(roster_grids(text.encode())[0])) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "text",
    [
        "First name,Last name,Nickname\nAnn,Lee,Ace\n,,Shark",
        "Ann\tLee\ta@example.com\nBo\tRay\tb@example.com",
        "In,Waitlist\nAnn,Dee\nBob,",
        "Name,Status\nAl,Gold\nBo,Invited",
    ],
)
def test_an_untouched_grid_reads_as_its_file_does(text):
    def players(lines):
        return [(n.name, n.email, n.answer, n.doubt) for n in lines if n.name]

    (grid,) = roster_grids(text.encode())
    assert players(read_roster_grid(grid)) == players(read_roster(text.encode()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (f"{title}\nAl Day\nBo", [title, "", ""])
            for title in ("Turkey Shoot", "Dave's Garage", "Jan 8", "RIVERSIDE", "Friendly meetup")
        ),
        ("Al\nBo\nThanks", ["", "", "Thanks"]),
        ("Riverside\n\nAl\nBo", ["Riverside", "", ""]),
        ("Al\nBo\n\nInjured\nDi\nEd", ["", "", "Injured", "Injured", "Injured"]),
        ("Al\nBo\n\nInjured\n\nDi\nEd\nIn:\nCy", ["", "", "Injured", "Injured", "Injured", ""]),
        ("Friday poker\n\nAl\nBo", ["", ""]),
        ("Dave Smith\nAl\nBo\nApril", ["", "", "", ""]),
        ("Dave 1\nDave 2\nAl", ["", "", ""]),
        ("ALICE\nROBERT\nBO", ["", "", ""]),
        ("The Shark", [""]),
    ],
)
def test_a_name_that_may_be_a_title_or_a_heading_is_left_to_the_preview(text, expected):
    lines = [line for line in read_roster(text.encode()) if line.name]
    assert [line.suspect for line in lines] == expected
    assert not any(line.doubt for line in lines)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Al 2. Bo Lee 3. Cy", ["Al", "Bo Lee", "Cy"]),
        ("1) Al 2) Bo", ["Al", "Bo"]),
        ("@Al Roy @Bo", ["Al Roy", "Bo"]),
        ("1. Al 2. Bo\n3. Cy\n4. Di", ["Al 2. Bo?", "Cy", "Di"]),
        ("@Al @Bo\n@Cy\n@Di", ["Al @Bo?", "Cy", "Di"]),
        ("Al\nBo late\nReserve Cy\nReserve - Di", ["Al", "Bo?", "Cy?", "Di?"]),
        ("So far: Al, Bo, me\nOut: Cy", ["Al", "Bo", "me?", "Cy?"]),
        ("Dave 2\n50 Cent\nAl 3rd", ["Dave 2", "50 Cent", "Al 3rd"]),
    ],
)
def test_a_line_that_holds_more_than_a_name(text, expected):
    assert names(text) == expected
