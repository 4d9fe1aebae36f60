"""A structure is checked as a whole, and its grid can be corrected."""

import pytest

from poker.files.structures import guess_structure, read_grid, read_structure
from tests.poker.files.examples import LAYOUTS, SAVE, brief, workbook

NIGHT = "25/50@20 50/100@20 100/200@20"

MINUTE_RANGES = [
    "0-20 (min) 25/50\n20-40 50/100\n40-60 100/200",
    "1-20 min: 25/50\n21-40 min: 50/100\n41-60 min: 100/200",
    "25-50 (0-20 min)\n50-100 (20-40 min)\n100-200 (40-60 min)",
    "0 - 20 mins 25 50\n20 - 40 mins 50 100\n40 - 60 mins 100 200",
    "Minutes,SB,BB\n0-20,25,50\n20-40,50,100\n40-60,100,200",
    "Time\tBlinds\n0–20\t25/50\n20–40\t50/100\n40–60\t100/200",
    "0-20,25,50\n20-40,50,100\n40-60,100,200",
    "25,50,0-20\n50,100,20-40\n100,200,40-60",
    "Minutes 0 to 20: $25/$50\nMinutes 20 to 40: $50/$100\nMinutes 40 to 60: $100/$200",
]
HOUR_HEADINGS = [
    "Time SB BB\n19:00\n20 25 50\n20 50 100\n20:00\n20 100 200",
    "Time,SB,BB\n7pm,,\n20,25,50\n20,50,100\n8pm,,\n20,100,200",
    "Blinds\tTime\n7 p.m.\n25/50\t20\n50/100\t20\n8 p.m.\n100/200\t20",
    "1st hour\n25/50 20 min\n50/100 20 min\n2nd hour\n100/200 20 min",
    "19h\n25/50 20 min\n50/100 20 min\n20h\n100/200 20 min",
    "Time SB BB\n7pm - 8pm\n20 25 50\n20 50 100\n8pm - 9pm\n20 100 200",
]
LENGTHS_IN_OTHER_CELLS = [
    "Level,SB,BB\n1 - 20 min,25,50\n2 (20m),50,100\n3 (20 mins; last rebuy),100,200",
    "Level,SB,BB\n1 (0:20),25,50\n2 (0:20),50,100\n3 (0:20),100,200",
    "Round;Blinds\n1;25/50 (20 min)\n2;50/100 (20 min)\n3;100/200 (20 min)",
    "Level,SB,BB\n1,25,50 (20 min)\n2,50,100 (20 min)\n3,100,200 (20 min)",
    "1 (20 mins)\t25\t50\n2 (20 mins)\t50\t100\n3 (20 mins)\t100\t200",
]
RANGES_IN_NOTES = [
    "25-50\n50-100\n100-200\nAbout 2-3 hours with 20 minute levels",
    "SB,BB\n25,50\n50,100\n100,200\n3-4 hrs at 20 mins per level",
    "Levels: 20 min (3-4 hours total)\n25/50\n50/100\n100/200",
    "25 50\n50 100\n100 200\n1500 or 3000 chips, 20 min levels = 2 to 3 hours",
    "6-9 players\n25-50 20 min\n50-100 20 min\n100-200 20 min\nCall 555-1234",
]
TABLES = ["Min,SB,BB,Min,SB,BB\n20,25,50,20,100,200\n20,50,100"]
READABLE = MINUTE_RANGES + HOUR_HEADINGS + LENGTHS_IN_OTHER_CELLS + RANGES_IN_NOTES + TABLES


@pytest.mark.parametrize("text", READABLE)
def test_other_figures_are_not_taken_for_blinds(text):
    assert brief(text) == NIGHT


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0-20 5/10\n20-30 min Break\n30-60 10/20", "5/10@20 break@10 10/20@30"),
        (",5,10\n2,10,20\n3,15,30\n4,20,40", "5/10? 10/20 15/30 20/40"),
        ("Level 1 50-100 - 20\nLevel 2 75-150 - 20", "50/100@20 75/150@20"),
        ("Level,SB,BB\n1,5,10\n2,Break\n3,10,20", "5/10 break 10/20"),
        ("1;-;100-200\n2;400;200-400\n3;600;300-600", "100/200 200/400/400 300/600/600"),
        ("0 100/200\n25 200/400\n50 300/600", "100/200? 200/400/25 300/600/50"),
        ("10-20\n20-40\n40-80", "10/20 20/40 40/80"),
        ("5/10\nBreak, colour up 25/100\n10/20", "5/10 break 10/20"),
        ("Min SB BB\n20 5 10\n10 Dinner break\n20 10 20", "5/10@20 break@10 10/20@20"),
        ("Level SB BB Ante Min\n1 5 10 - 20\n2 10 20 5 20", "5/10@20 10/20/5@20"),
        ("5,10,1,10\n10,20,2,10\n15,30,3,10", "5/10/1@10? 10/20/2@10 15/30/3@10"),
        ("Level\nSB\nBB\nAnte\n1\n5\n10\n0\n2\n10\n20\n3\n3\n15\n30\n3", "5/10 10/20/3 15/30/3"),
    ],
)
def test_what_only_looks_like_those(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # A cell holds two values.
        ("25/50\n50/100 or 75/150\n100/200", "25/50 50/100? 100/200"),
        ("20-40 25/50\n40-60 50/100", "20/40? 40/60?"),
        ("25/50 15-20 min\n50/100 20 min", "25/50? 50/100@20"),
        ("Level,SB,BB,Min\n1 (15 min),25,50,20\n2,50,100,20", "25/50? 50/100@20"),
        ("Blinds,Ante\n25/50/5,10\n50/100,10", "25/50/5? 50/100/10"),
        ("Level,SB,BB,SB,BB\n1,25,50,25,50\n2,50,100,75,150", "25/50 0/0?"),
        # Something that looks like data would be passed over.
        ("25/50\n50/100\n100x200\n200/400", "25/50 50/100 ? 200/400"),
        ("25/50\n50/100\n100:200", "25/50 50/100 ?"),
        ("Level 1: 25/50\nLevel 2: 50/100\nLevel 3: twice that", "25/50 50/100 ?"),
        ("Level,SB,BB\n1,about 25,50\n2,50,100\n3,100,200", "? 50/100 100/200"),
        ("about 25,50\n50,100\n100,200", "25/50? 50/100 100/200"),
        ("SB,BB,\n25,50,20\n50,100,20", "25/50@20? 50/100@20"),
        ("SB,BB,Ante,Min\n500,1000,100,20\n1000,2000,1,000,20", "500/1000/100@20? 1000/2000/1?"),
        # A row is not like its neighbours.
        ("25/50\n50/100\nFinal table 100/200", "25/50 50/100 100/200?"),
        ("20/40 buy-in\n25/50\n50/100\n100/200", "20/40? 25/50 50/100 100/200"),
        ("1. 25/50\n2. 50/100\n75/150\n3. 100/200", "25/50 50/100 75/150? 100/200"),
        ("Level,SB,BB\n1,25,50\n2,50,100\n4,150,300", "25/50 50/100 150/300?"),
        ("SB,BB,Min\n25,50,20\n50,100,200", "25/50@20 50/100@200?"),
        ("SB,BB,Ante\n200,400,50\n300,600,7", "200/400/50 300/600/7?"),
        ("25/50\n50/100\nThen the blinds double", "25/50 50/100 ?"),
        ("SB BB Ante Min\n25 50 5 20\n50 100 10", "25/50/5@20 50/100@10?"),
    ],
)
def test_a_reading_that_does_not_hold_together_is_asked_about(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0-20 5/10\n20-40 10/20\n50-70 20/40", "5/10@20 10/20@20 20/40@20?"),
        ("0-20 5-10\n30-50 10-20\n50-65 20-40", "5/10@20 10/20@20? 20/40@15"),
        ("Time,Blinds\n0-20,5/10\n20-40,10/20\n60-80,20/40", "5/10@20 10/20@20 20/40@20?"),
        ("0-20 5/10\nBreak 10 min\n0-15 10/20\n15-30 20/40", "5/10@20 break@10 10/20@15 20/40@15"),
        ("1-20 5/10\n21-40 10/20\nBreak\n51-70 20/40", "5/10@20 10/20@20 break@10 20/40@20"),
        ("7:00 5/10\n7:20 10/20\nBreak until 7:50\n7:50 20/40", "5/10@20 10/20@30 break 20/40?"),
        ("Level 1-2: 5/10 (20 min)\nLevel 3: 10/20 (15 min)", "5/10@20? 5/10@20 10/20@15"),
        ("Level,SB,BB\n1,5,10\n2-3,10,20", "5/10 10/20? 10/20"),
        ("Level 1, 2: 5/10\nLevel 3, 4: 10/20", "5/10? 5/10 10/20? 10/20"),
        ("Levels 1, 2 and 3: 5/10\nLevel 4: 10/20", "5/10? 5/10 5/10 10/20"),
        ('Level,SB,BB\n"1, 2",5,10\n3,10,20', "5/10? 5/10 10/20"),
        ("0-20 5/10\n15-40 10/20\n40-60 20/40", "5/10@20 10/20@25? 20/40@20"),
        ("Time,Blinds\n7:00-7:20,5/10\n7:10-7:40,10/20", "5/10@20 10/20@30?"),
        ("Blinds,Min,Starts\n5/10,20,7:00\n10/20,20,7:35", "5/10@20 10/20@20?"),
        ("Start,End,SB,BB\n7:00,7:20,5,10\n7:20,7:30,10,20", "5/10@20 10/20@10"),
        ("0 min: 5/10\n15 min: 10/20\n30 min: 20/40", "5/10@15 10/20@15 20/40"),
        ("Level 1-25/50\nLevel 2 - 50 100", "25/50 50/100"),
    ],
)
def test_ranges_of_times_and_of_levels(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5/10\n(20 mins each)\n10/20\n20/40\n(15 mins each)", "5/10@20 10/20@15 20/40@15"),
        ("20 min each\n5/10\n10/20\n15 min each\n20/40", "5/10@20 10/20@20 20/40@15"),
        ("20 minute levels\n5/10\n10/20\nAfter level 1, levels are 15 minutes", "5/10@20 10/20@15"),
        ("5/10\n10/20\nLevels 1-1 last 30 min. Levels 2+ last 40 min", "5/10@30 10/20@40"),
        ("5/10\n10/20\nAll levels will last 40 minutes", "5/10@40 10/20@40"),
        ("5/10\n10/20\n20 minute levels with a 10 minute break", "5/10@20 10/20@20 ?"),
        ("SB,BB,Time limit\n5,10,20\n10,20,15", "5/10@20 10/20@15"),
        ("5/10\n10/20\nLevels are 20 minutes (15 minutes after level 1)", "5/10@20 10/20@15"),
        ("20 minute levels\n5/10\nAfter the break levels are 15 min\n10/20", "5/10@20 10/20@15"),
        ("Level (20 min),SB,BB\n1,5,10\n2,10,20", "5/10@20 10/20@20"),
        # A length that no level was given is a question.
        ("20 minute levels\n5/10\n10/20\nFirst level is 30 minutes", "5/10@20 10/20@20 ?"),
        ("20 minute levels\n5/10\n10/20\nLast level is 30 minutes", "5/10@20 10/20@20 ?"),
        ("5/10\n10/20\n20 minute levels, 15 after level 1", "5/10@20 10/20@20 ?"),
        ("5/10\n10/20\nFinal table levels are 30 minutes", "5/10 10/20 ?"),
        ("SB,BB,Turbo (min),Regular (min)\n5,10,10,20\n10,20,10,20", "5/10? 10/20?"),
        ("Level,Blinds,Turbo,Regular\n1,5/10,10 min,20 min", "5/10?"),
    ],
)
def test_a_second_length_is_used_or_asked_about(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Level 1: 50 ante 300/600\nLevel 2: ante 75 400/800", "300/600/50 400/800/75"),
        ("100/200\n200/400 + BB ante\n300/600 no ante", "100/200 200/400/400 300/600"),
        ("100/200\n200/400\nBig blind ante from level 2", "100/200 200/400 ?"),
        ("100/200\n200/400\nAntes start at level 2", "100/200 200/400 ?"),
        ("100/200\n200/400 antes begin\n300/600", "100/200 200/400? 300/600"),
        ("100/200\n200/400\nNo antes", "100/200 200/400"),
    ],
)
def test_antes_in_words_are_used_or_asked_about(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("25/50\nAfter the break: 50/100\n100/200", "25/50 50/100? 100/200"),
        ("25/50\n50/100\nCash game afterwards, blinds 1/2", "25/50 50/100"),
        ("25/50\n50/100\nGame usually ends around 100/200", "25/50 50/100 100/200?"),
        ("Friday $10/$20 rebuy tournament\n25/50\n50/100", "25/50 50/100"),
        ("25/50\n50/100\nAdd-on 100/200 chips", "25/50 50/100"),
        ("Level 1: blinds of 25 and 50 for 20 minutes", "25/50@20"),
    ],
)
def test_sentences_that_hold_blinds(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Level 1: post 25 then 50\nLevel 2: post 50 then 100", {"25": "small", "50": "big"}),
        ("20-40 25/50\n40-60 50/100", {"20-40": ""}),
    ],
)
def test_each_figure_of_a_sentence_has_a_column_to_choose(text, roles):
    grid = guess_structure(text.encode()).grids[0]
    chosen = [roles.get(*pair) for pair in zip(grid.rows[0].cells, grid.roles, strict=True)]
    levels = read_grid(grid._replace(roles=chosen)).levels
    assert [(n.small_blind, n.big_blind, n.doubt) for n in levels] == [(25, 50, ""), (50, 100, "")]


def figures(structure):
    kept = [line for line in structure.lines if line.kind != "skipped"]
    return [(n.kind, n.small_blind, n.big_blind, n.ante, n.minutes) for n in kept]


@pytest.mark.parametrize("text", [*LAYOUTS, *READABLE, SAVE])
def test_a_grid_that_is_not_changed_gives_the_same_reading(text):
    structure = read_structure(text.encode())
    again = read_grid(structure.grids[0])
    assert (again.levels, again.big_blind_ante) == (structure.levels, structure.big_blind_ante)
    assert figures(again) == figures(structure)


def test_the_hosts_roles_and_marks_decide():
    grid = read_structure(b"SB,BB,Ante\n5,10,20\nPizza,,15\n10,20,20\n1,2,3").grids[0]
    assert [row.cells for row in grid.rows][1:3] == [("5", "10", "20"), ("Pizza", "", "15")]
    marks = ["drop", "keep", "break", "keep", "drop"]
    structure = read_grid(grid._replace(roles=["small", "big", "length"], marks=marks))
    assert figures(structure) == [
        ("level", 5, 10, 0, 20),
        ("break", 0, 0, 0, 15),
        ("level", 10, 20, 0, 20),
    ]
    assert not any(line.doubt for line in structure.levels)


def test_a_table_without_blinds_still_has_a_grid():
    structure = guess_structure(b"Ciemne;Czas\n50;20\n100;20\n200;20")
    assert not structure.levels
    corrected = read_grid(structure.grids[0]._replace(roles=["big", "length"]))
    assert [(line.big_blind, line.minutes) for line in corrected.levels] == [
        (50, 20),
        (100, 20),
        (200, 20),
    ]


def test_one_rising_column_is_not_paired_into_blinds():
    structure = guess_structure(b"25\n50\n100\n200")
    assert not structure.levels
    corrected = read_grid(structure.grids[0]._replace(roles=["small"]))
    assert [line.big_blind for line in corrected.levels] == [50, 100, 200, 400]


def test_every_sheet_has_a_grid_and_the_one_that_was_read_is_first():
    book = workbook(Prizes=[["Place", "Prize"], [1, 50]], Blinds=[["SB", "BB"], [5, 10]])
    assert [grid.name for grid in read_structure(book).grids] == ["Blinds", "Prizes"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "LEVEL ANTE BLINDS\n1 - 100-100\n2 - 100-200\n3 300 200-300\n4 400 200-400",
            "100/100 100/200 200/300/300 200/400/400",
        ),
        ("1 - 25-50\n2 - 50-100\n3 - 100-200", "25/50 50/100 100/200"),
        ("1 opening at 25 or so\n2 50/100\n3 100/200\n4 200/400", "? 50/100 100/200 200/400"),
        ("1 25/50\n2 50/100\n3 100/200\n4 double that, to 400", "25/50 50/100 100/200 ?"),
        ("1 rebuy for 20\n1 25/50\n2 50/100\n3 100/200\n9 players pay 20", "25/50 50/100 100/200"),
    ],
)
def test_a_row_that_is_numbered_like_the_levels_is_never_a_note(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("25/50\n50/100\n10 minute break after every 3 levels", "25/50 50/100 ?"),
        ("Break every hour\n25/50\n50/100", "? 25/50 50/100"),
        ("25/50\nBreak\n50/100\nBreaks are 10 minutes", "25/50 break@10 50/100"),
        ("20 minute levels, no breaks\n25/50\n50/100", "25/50@20 50/100@20"),
    ],
)
def test_a_note_about_breaks_is_asked_about_if_there_are_none(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7.00pm - 25/50\n7.20pm - break\n7.30pm - 50/100", "25/50@20 break@10 50/100"),
        ("7.00-7.20pm 25/50\n7.20-7.40pm 50/100", "25/50@20 50/100@20"),
        ("Blinds go up every half hour\n25-50\n50-100", "25/50@30 50/100@30"),
    ],
)
def test_times_as_people_write_them(text, expected):
    assert brief(text) == expected
