"""Made-up Tournament Director saves."""

import json

EVENING_MS = 1_700_000_000_000


def _buy(minute, bust, knocker):
    at = EVENING_MS + minute * 60_000
    fields = f"Time: {at}, Round: 1, Amount: 20, Rake: new PerPlayerRake([2]), Chips: 5000"
    if bust is not None:
        by = json.dumps([f"id-{knocker}"] if knocker else [])
        out = f"Time: {EVENING_MS + bust * 60_000}, Round: {1 + bust // 20}, HitmanUUID: {by}"
        fields += f", BustOut: new GameBustOut({{{out}}})"
    return f"new GameBuyin({{{fields}}})"


def save(players, *, start=0, old=False, prizes=(63, 27), title="Höstspelet"):
    """Each player has a list of buy-ins, as (minute bought, minute out, knocked out by)."""
    pairs = [
        (
            json.dumps(f"id-{name}"),
            f'new GamePlayer({{Name: new PlayerName({{Nickname: "{name}"}}), '
            f"Buyins: [{', '.join(_buy(*buy) for buy in buys)}], AddOns: [], Seat: undefined}})",
        )
        for name, buys in players.items()
    ]
    if old:
        people = f"new Map({{{', '.join(f'{key}: {value}' for key, value in pairs)}}})"
    else:
        people = f"Map.from([{', '.join(f'[{key}, {value}]' for key, value in pairs)}])"
    ladder = ", ".join(
        f"new GamePrize({{Type: 0, Recipient: {place}, AmountType: 1, CalculatedAmount: {amount}}})"
        for place, amount in enumerate(prizes, start=1)
    )
    text = (
        f'{{ V: "3.7.2", T: new Tournament({{UUID: "same", Title: "{title}", LeagueName: "Club", '
        f'SeasonName: "2023", StartTime: {EVENING_MS + start * 60_000}, '
        f"Players: new GamePlayers({{Players: {people}}}), "
        f"Prizes: new GamePrizes({{Prizes: [{ladder}]}})"
        "}) }"
    )
    return text.encode("cp1252" if old else "utf-8")


# Åsa busts and rebuys; then Bo, Cy and Åsa bust. Eve never bought in.
REBUY_NIGHT = {
    "Åsa": [(0, 10, "Bo"), (11, 90, "Di")],
    "Bo": [(0, 30, "Åsa")],
    "Cy": [(0, 60, None)],
    "Di": [(0, None, None)],
    "Eve": [],
}
