from datetime import time

import pytest

from poker.event.schedules import PRESETS, Antes, Period, preset_schedule
from poker.files.structure_export import write_structure
from poker.files.structures import read_structure
from poker.refusal import Refusal
from tests.poker.files.examples import LAYOUTS, SAVE, brief, workbook

NIGHT = "25/50@20 100/200/25@20 break@10 500/1000/100@15"


@pytest.mark.parametrize("text", LAYOUTS)
def test_one_night_in_many_layouts(text):
    assert brief(text) == NIGHT


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Levels are 20 minutes\n25/50\n50/100", "25/50@20 50/100@20"),
        ("Level length,15\nSB,BB\n25,50\n50,100", "25/50@15 50/100@15"),
        ('{"levelDuration": 12, "levels": ["25/50", "50/100"]}', "25/50@12 50/100@12"),
        ("25/50, 50/100, break, 100/200", "25/50 50/100 break 100/200"),
        ("100,200\n200,400\n300,600", "100/200 200/400 300/600"),
        ("1,2\n2,4\n3,6\n4,8", "1/2 2/4 3/6 4/8"),
        ("1 100/200\n2 600/1 200\n3 1 500/3 000", "100/200 600/1200 1500/3000"),
        ("1 - 100 - 200\n2 - 200 - 400", "100/200 200/400"),
        ("500k/1M 1h30\n1M/2M 1 hour", "500000/1000000@90 1000000/2000000@60"),
        ("Start,SB,BB\n11:40 pm,5,10\n12:00 am,10,20\n12:20 am,20,40", "5/10@20 10/20@20 20/40"),
        ("Level,Blinds,,Min\n,Small,Big,\n1,5,10,20\n2,10,20,20", "5/10@20 10/20@20"),
        ("SB,BB,Notes\n5,10,10 min break after\n10,20,Break", "5/10 10/20"),
        ("5/10\nColour up\n10/20", "5/10 10/20"),
        ("5,10\n10,20\n20,40\nPlace,Prize\n1,300\n2,200", "5/10 10/20 20/40"),
        ("Time,SB,BB\n10,1,2\n15,2,4\n20,3,6\n30,4,8", "1/2@10 2/4@15 3/6@20 4/8@30"),
        ("7:00 PM 5/10\n7:20 PM Break\n7:30 PM 10/20", "5/10@20 break@10 10/20"),
        ("Level Small Blind Big Blind Ante\n1 5 10\n2 10 20 5", "5/10 10/20/5"),
        ("Ante,BB Ante,SB,BB\n0,10,5,10\nPlayers,,,12", "5/10/10"),
        ("25\n50\n50\n100", "25/50 50/100"),
        ("Starting blinds: 5/10\nLevel 1: 5/10\nLevel 2: 10/20", "5/10 10/20"),
        ("[12/03/26, 19:02] Al: 5/10\n10/20", "5/10 10/20"),
        ('[{"sb": 5, "bb": 10}, {"break": 15}, {"sb": 10, "bb": 20}]', "5/10 break@15 10/20"),
        ('```json\n// Friday\n[{"sb": 5, "bb": 10}]\n```', "5/10"),
        ("SB,BB\n5.0E+02,1e3", "500/1000"),
        (",SB,BB\n,5,10\n,10,20\nTotal,15,30", "5/10 10/20"),
        ("5/10\n10/20\n1st: 70%\n2nd: 30%", "5/10 10/20"),
        (SAVE, "5/10@20 break@5 10/20/2@15"),
    ],
)
def test_other_kinds(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SB,BB,Duration\n25,50,900", "25/50@15?"),
        ("Level,SB,BB\n1,25,50\n2,5O,100\n3,100,200", "25/50 0/100? 100/200"),
        ("Level,SB,BB\n1,25,50\n2,,\n3,100,200", "25/50 ? 100/200"),
        ("Level,SB,BB\n1,25,50\n2,50,", "25/50 50/100?"),
        ("25/50\n200/100", "25/50 200/100?"),
        ("25/50\n100/200\n50/100", "25/50 100/200 50/100?"),
        ("25/50\n50\n100/200", "25/50 ? 100/200"),
        ("#REF!,10\n10,20\n20,40", "? 10/20 20/40"),
        ("SB,BB\nn/a,50", "0/50?"),
        ("SB,BB,Min\n25,50,soon", "25/50?"),
        ("SB,BB\n0.25,0.50", "0/0?"),
        ("50,100,10\n75,150,15\n100,200,20", "50/100@10? 75/150@15 100/200@20"),
    ],
)
def test_a_doubt_keeps_the_best_guess(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " | ", "   "])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_however_a_table_is_saved(separator, encoding):
    table = "Niveau,SB,BB,Ante,Durée\n1,25,50,0,20\n2,100,200,25,20\nPause,,,,10\n3,500,1000,100,15"
    for case, end, title in [
        (str, "\n", ""),
        (str.upper, "\r\n\r\n", "Mai 2026\n"),
        (str.lower, "\r", ""),
    ]:
        text = case(title + table).replace(",", separator).replace("\n", end)
        assert brief(text.encode(encoding), encoding) == NIGHT
        if not encoding.startswith("utf-16-"):  # These have no byte order mark to be known by.
            assert brief(text.encode(encoding)) == NIGHT


def test_every_row_is_accounted_for():
    lines = read_structure(b"Friday\n\nSB,BB\n5,10\n,\n10,20\nGood luck").lines
    assert [(line.row, line.kind, bool(line.reason)) for line in lines] == [
        (1, "skipped", True),
        (3, "skipped", True),
        (4, "level", False),
        (6, "level", False),
        (7, "skipped", True),
    ]


def test_a_workbook_with_time_cells_merged_cells_and_other_sheets():
    levels = [["SB", "BB", "Length"], [5, 10, time(0, 20)], [10, 20], ["Break", None, time(0, 5)]]
    data = workbook(merged=["C2:C3"], Prizes=[["Place", "Prize"], [1, 50]], Blinds=levels)
    assert brief(data) == "5/10@20 10/20@20 break@5"
    assert brief(workbook(Turbo=levels[:3], Deep=levels[:3])) == "5/10@20? 10/20"


@pytest.mark.parametrize("antes", Antes)
@pytest.mark.parametrize("limits", [(), (1, 2), (1, 1, 2, 4)])
def test_an_export_reads_back_the_same(antes, limits):
    for preset in PRESETS:
        schedule = preset_schedule(preset, stack=10_000, antes=antes, limits=limits)
        read = read_structure(write_structure(schedule, antes).encode())
        periods = [
            Period(n.minutes, n.small_blind, n.big_blind, n.ante, n.limits) for n in read.lines
        ]
        assert periods[1:] == schedule
        assert read.big_blind_ante == (antes is Antes.BIG_BLIND)
        assert not any(line.doubt for line in read.lines)


def test_a_file_without_blinds_is_refused():
    with pytest.raises(Refusal, match="No blinds were found from row 1"):
        read_structure(b"Ann\nBo")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Round 1: 25p/50p\nRound 2: 50p/£1\nRound 3: £1/£2", "25/50? 50/1? 1/2"),
        ("5c/10c\n10¢/20¢", "5/10? 10/20?"),
        ("25/50\n50/100\n1OO/2OO\n200/400", "25/50 50/100 100/200? 200/400"),
        ("25/5O\n50/100\nl00/200", "25/50? 50/100 100/200?"),
        ("25/50\n1x0/2x0\n200/400", "25/50 ? 200/400"),
        ("Level,Blinds\n1,05-Oct\n2,Oct-20\n3,15/30", "? ? 15/30"),
        ("25/50\nPizza 20 min\n50/100", "25/50 break@20? 50/100"),
        ("25/50\nLate registration 60 min\n50/100", "25/50 50/100"),
        ("12/25 Christmas game\n25/50\n50/100", "25/50 50/100"),
        ("25/12 at Al's\n25/50\n50/100", "25/50 50/100"),
        ("5/10 poker night\n25/50\n50/100", "5/10? 25/50 50/100"),
        ("12/25\n25/50\n50/100", "12/25? 25/50 50/100"),
        ("10/25 rebuys open\n25/50", "10/25 25/50"),
        ("25/50, 50/100, 400/800 - 20 mins each", "25/50@20 50/100@20 400/800@20"),
        ("25/50, 50/100, 400/800, 20 mins each", "25/50@20 50/100@20 400/800@20"),
        ("1/2, 2/4, 3/6 - 20 min\n4/8, 5/10 - 9 min", "1/2@20 2/4@20 3/6@20 4/8@9 5/10@9"),
        ("25/50 (20 min each)\nBreak\n50/100", "25/50@20 break 50/100@20"),
        ("25/50\n50/100 20 min", "25/50 50/100@20"),
    ],
)
def test_lists_as_people_write_them(text, expected):
    assert brief(text) == expected
