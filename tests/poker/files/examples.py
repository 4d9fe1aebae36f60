"""Ways to make files, and to compare readings of them."""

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


def brief(data):
    """Such as "25/50/5@20 break@10", with a question mark on whatever is in doubt."""
    parts = []
    for line in read_structure(data.encode() if isinstance(data, str) else data).lines:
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
