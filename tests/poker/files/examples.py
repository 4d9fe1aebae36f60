"""Files to read, ways to make more, and ways to compare readings of them."""

import io

import openpyxl

from poker.files.structures import read_structure


def workbook(merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
        for cells in merged:
            page.merge_cells(cells)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def brief(data, encoding=None):
    """Such as "25/50/5@20 break@10", with a question mark on whatever is in doubt."""
    parts = []
    for line in read_structure(data.encode() if isinstance(data, str) else data, encoding).lines:
        blinds = f"{line.small_blind}/{line.big_blind}" + (f"/{line.ante}" if line.ante else "")
        text = {"level": blinds, "break": "break", "skipped": ""}[line.kind]
        parts.append(text + (f"@{line.minutes}" if line.minutes else "") + "?" * bool(line.doubt))
    return " ".join(filter(None, parts))


SAVE = """{ V: "3.7.2", T: new Tournament({Title: "A \\"B\\"\\n", Rake: new LO.Rake([0]),
Players: new GamePlayers({Players: Map.from([
["a", new GamePlayer({Name: new PlayerName({Nickname: "Zoë", Firstname: ""}), Seat: undefined})],
["b", new GamePlayer({Name: new PlayerName({Nickname: "Ace", Firstname: "Al", Lastname: "Roy"})})]
])}), Old: new Map({"k": -1.5}), Levels: new GameLevels({Levels: [
new GameRound({Minutes: 20, SmallBlind: 5, BigBlind: 10, Ante: 0, Limits: [10, 20, 0]}),
new GameBreak({Minutes: 5, ChipUp: true}),
new GameRound({Minutes: 15, SmallBlind: 10, BigBlind: 20, Ante: 2, Limit1: 0, Limit2: 0})]})}) }"""

HAND = """
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [100, 200, 300]
actions = [
  "d dh p1 AhAd", "d dh p2 KhKd", "d dh p3 ????",  # é
  "p3 f", "p1 cbr 100 # a shove", "p2 cc", "p1 sm AhAd", "p2 sm -",
  "d db 2c7d9h", "d db Js", "d db 3c",
]
finishing_stacks = [1, 2, 3]
"""

ROSTERS = [
    "Ann Lee, Zoë Roy",
    "Lee, Ann\nRoy, Zoë",
    "Name\nLee, Ann\nRoy, Zoë",
    "Friday poker\n\nAnn Lee\nZoë Roy\nTotal: 2",
    "Who's in?\n1. \u2060Ann Lee ✅\n2 - Zoë Roy (paid)\n3.\nBring cash, doors open at 7pm",
    "Ann Lee <a@example.com>\nZoë Roy <z@example.com>",
    "1,Ann Lee,yes\n2,Zoë Roy,yes",
    "Ann\tLee\t20\nZoë\tRoy\t20",
    "Mai 2026\nName;Vorname;Bezahlt\nLee;Ann;ja\nRoy;Zoë;nein\nSumme;;2",
    "Friday Night\n1 Ann Lee\n2 Zoë Roy\nSee you there",
    "Name of player,Paid\nAnn Lee,20\nZoë Roy,20\nPrize pool,40",
    '{"title": "Cup", "players": ["Ann Lee", "Zoë Roy"]}',
    "Member #,First Name,Last Name,Paid\n101,Ann,Lee,20\n102,Zoë,Roy,20",
    "Member,First Name,Last Name\nM-101,Ann,Lee\nM-102,Zoë,Roy",
    "Member #,Player\n101,Ann Lee\n102,Zoë Roy",
    "First name,Last name,Member type,Spouse name\nAnn,Lee,Full,Bo\nZoë,Roy,Social,Cy",
    "Prénom;Nom\nAnn;Lee\nZoë;Roy",
    "Apellidos,Nombre,Apodo\nLee,Ann,Ace\nRoy,Zoë,",
    "Nome,Sobrenome\nAnn,Lee\nNome,Sobrenome\nZoë,Roy",
    "Player ID,Team name,Player\n1,Reds,Ann Lee\n2,Reds,Zoë Roy",
    "| # | Player |\n|---|---|\n| 1 | Ann Lee |\n| 2 | Zoë Roy |",
    '["Ann Lee", "Zoë Roy"]',
    '{"name": "Cup", "players": [{"firstName": "Ann", "lastName": "Lee"},'
    '{"firstName": "Zoë", "lastName": "Roy"}]}',
]

LAYOUTS = [
    "Min,Ante,BB,SB\n20,,50,25\n20,25,200,100\n10,,Break,\n15,100,1000,500",
    "1,25,50,0,20\n2,100,200,25,20\nBreak,,,,10\n3,500,1000,100,15",
    "20,0,25,50,0\n20,25,100,200,20\n10,,Break,,40\n15,100,500,1000,50",
    "1 25 50 20\n2 100 200 25 20\nBreak 10\n3 500 1,000 100 15",
    "19:00;25;50;;0:20\n19:20;100;200;25;0:20\n19:40;Pause;;;0:10\n19:50;500;1.000;100;0:15",
    "sep=;\nStufe;Blinds;Ante;Dauer\n1;25/50;-;20'\n2;100/200;25;20'\nPause;;;10'\n"
    "3;500/1.000;100;15'",
    "Nivel\tCiega pequeña\tCiega grande\tAnte\tDuración\n1\t25\t50\t\t20:00\n"
    "2\t100\t200\t25\t20:00\n"
    "Descanso\t\t\t\t10:00\n3\t500\t1 000\t100\t15:00",
    "# Friday\n| Level | Blinds | Ante | Time |\n|---|:-:|---|---|\n| 1 | $25/$50 | – | 20m |\n"
    "| 2 | $100/$200 | $25 | 20m |\n| **Break** | | | 10m |\n| 3 | $500/$1,000 | $100 | 15m |",
    "Game on 10/12\nLevel 1: 25/50 (20 min)\n"
    "Level 2: 100/200 ante 25 (20 min), then a 10 min break\n"
    "10-minute break\nLevel 3: 500/1,000 ante 100 (15 min)\nPayouts 50/30/20",
    "Level 1: 25/50, 20 min\nLevel 2: 100/200, 25 ante, 20 min\nBreak, 10 min\n"
    "Level 3: 500/1,000, ante 100, 15 min",
    "1. 25/50 20 min\n2. 100/200/25 20 min\nBreak (10 min)\n3. 500/1k (100) 15 min",
    "SB 25 BB 50 20 min\nSB 100 BB 200 Ante 25 20 min\nBreak 10 min\n"
    "SB 500 BB 1000 Ante 100 15 min",
    "Level\nSmall Blind\nBig Blind\nAnte\nMinutes\n1\n25\n50\n20\n2\n100\n200\n25\n20\nBreak\n10\n"
    "3\n500\n1,000\n100\n15",
    "Level 1\n25/50\n20 min\nLevel 2\n100/200\nAnte 25\n20 min\nBreak\n10 min\n"
    "Level 3\n500/1000\nAnte 100\n15 min",
    "Level,Small,Big,,Length\n,Blind,Blind,Ante,(sec)\n1,25,50,,1200\n2,100,200,25,1200\n"
    "Break,,,,600\n"
    "Level,Small,Big,,Length\n,Blind,Blind,Ante,(sec)\n3,500,1000,100,900",
    "Level,SB,BB,Ante,Mins,,Place,Prize\n1,25,50,,20,,1,300\n2,100,200,25,20,,2,200\n"
    "Break,,,,10,,3,100\n"
    "3,500,1000,100,15,,,\n,,,,,,Total,600\nPlace,Prize,Share\n1,300,50\n2,200,30\n"
    "Breaks are short",
    "Level  Small  Big    Ante  Minutes\n1      25     50           20\n"
    "2      100    200    25    20\n"
    "Break                      10\n3      500    1,000  100   15",
    "Level,1,2,Break,3\nSmall blind,25,100,,500\nBig blind,50,200,,1000\nAnte,0,25,,100\n"
    "Minutes,20,20,10,15",
    "Level,SB,BB,Ante,Min,Level,SB,BB,Ante,Min\n1,25,50,,20,Break,,,,10\n"
    "2,100,200,25,20,3,500,1000,100,15",
    "Levels 1-2: 20 minutes\nLevels 3+: 15 minutes\n25/50\n100/200/25\nBreak\n500/1000/100\n"
    "Breaks are 10 minutes",
    "Time,Blinds,Ante\n7:00-7:20,25/50,\n7:20-7:40,100/200,25\n7:40-7:50,Break,\n"
    "7:50-8:05,500/1000,100",
    '[{"sb":25,"bb":50,"minutes":20},{"sb":100,"bb":200,"ante":25,"minutes":20},'
    '{"type":"break","minutes":10},{"sb":500,"bb":1000,"ante":100,"minutes":15}]',
    '{"t":{"levels":[{"blinds":{"small":25,"big":50},"durationSeconds":1200},'
    '{"blinds":{"small":100,"big":200},"ante":25,"durationSeconds":1200},'
    '{"blinds":{"small":500,"big":1000},"ante":100,"durationSeconds":900}],'
    '"breaks":[{"afterLevel":2,"durationSeconds":600}],"payouts":[50,30,20]}}',
    "[[25,50,0,20],[100,200,25,20],[0,0,0,10],[500,1000,100,15]]",
]
