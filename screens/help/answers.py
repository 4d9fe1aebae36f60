"""The calculators' answers. Each raises a refusal if the question is incomplete."""

from collections.abc import Iterator, Sequence

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext

from common import languages
from poker.figures import figure
from poker.hand import questions, rulings
from poker.hand.cards import require_distinct
from poker.hand.decisions import decide
from poker.hand.limits import options, why_illegal
from poker.hand.showdown import knocked_out_by
from poker.hand.state import Hand
from poker.hand.structures import Limit
from poker.hand.wording.reasons import reason
from poker.refusal import Refusal
from screens.help.forms import PotOddsForm, RaiseForm, SplitForm, WinnerForm, require_valid
from screens.parts import verdicts
from screens.template_context import TemplateContext
from tables.hands import odds


def winner(form: WinnerForm) -> TemplateContext:
    data = require_valid(form)
    board = data["board"]
    holes = {str(field.label): data[field.name] for field in form.hands if data[field.name]}
    require_distinct([*board, *(card for hole in holes.values() for card in hole)])
    is_short = any(len(hole) < form.chosen.hole_cards for hole in holes.values())
    if len(holes) < 2 or is_short or len(board) in (1, 2):
        raise Refusal(gettext("Tap each card: the board, and two hands or more."))
    names, cards = list(holes), list(holes.values())
    if len(board) < 5:
        return {"odds": odds.address(cards, board, form.chosen), "contenders": names}
    decision = decide(board, cards, names, form.chosen)
    holdings = verdicts.holdings(decision, cards, board, form.chosen)
    ranked = sorted(range(len(names)), key=lambda i: decision.hands[i].strength, reverse=True)
    return {
        "winners": [names[i] for i in decision.winners],
        "reason": reason(decision, translation, most_mistakes=0),  # Each is beside its hand.
        "holdings": [holdings[i] for i in ranked],
    }


def split(form: SplitForm, language: str) -> TemplateContext:
    """Work out an all-in. Its verdict is in this language, and the rest is in English."""
    rows = form.players()
    if len(rows) < 2:
        raise Refusal("Choose the players who put chips in: two or more.")
    stakes = [row.stake() for row in rows]
    result, board = form.split(stakes), form.cleaned_data["board"]
    names = [stake.name for stake in stakes]
    live = [i for i, stake in enumerate(stakes) if not stake.folded]
    to_ask = form.not_known_all_in(stakes, result)
    out = [] if to_ask else sorted(result.out, key=lambda i: -stakes[i].chips)
    lost = {rows[i].key: stakes[i].chips for i in out}
    placed = form.table.places(lost) if form.table and out else [0] * len(out)
    context: TemplateContext = {
        "to_ask": to_ask,
        "rake": result.rake,
        "doubts": list(_split_warnings(form, stakes, result)),
        "out": [
            (names[i], place, [names[j] for j in knocked_out_by(i, result.awards)])
            for i, place in zip(out, placed, strict=True)
        ],
        "out_names": [names[i] for i in result.out],
    }
    holes = [stakes[i].cards for i in live]
    is_known = all(len(hole) == form.chosen.hole_cards for hole in holes)
    with languages.speaking(language):
        if len(live) > 1 and is_known and len(board) not in (1, 2):
            context["odds"] = odds.address(holes, board, form.chosen)
            context["contenders"] = [names[i] for i in live]
        pots = _pots(form, stakes, result)
        return context | {"verdict": render_to_string("help/split_verdict.html", context | pots)}


def _pots(
    form: SplitForm, stakes: Sequence[questions.Stake], result: questions.Split
) -> TemplateContext:
    names, shown = [stake.name for stake in stakes], [stake.cards for stake in stakes]
    board = form.cleaned_data["board"]
    return {
        "returned": verdicts.uncalled(names, result.returned),
        "results": verdicts.pot_results(result.awards, names, shown, board, form.chosen),
        "pots": [
            (verdicts.pot_title(i, len(result.pots)), pot.amount, [names[p] for p in pot.players])
            for i, pot in enumerate(result.pots)
        ],
    }


def _split_warnings(
    form: SplitForm, stakes: Sequence[questions.Stake], result: questions.Split
) -> Iterator[str]:
    """Yield a warning for each assumption that affects who gets what."""
    data, table = form.cleaned_data, form.table
    is_shared = any(len(award.winners) > 1 for award in result.awards)
    chip = form.dividing_chip(stakes)
    if chip < (data["chip"] or 1) and (is_shared or result.rake):
        yield (
            f"Those amounts cannot be bet in {figure(data['chip'])}s, "
            f"so the pots are divided in {figure(chip)}s."
        )
    if table and any(len(set(award.shares)) > 1 for award in result.awards):
        first = dict(table.seated).get(data["first"], table.seated[0][1])
        yield (
            f"This takes {first} to be first to the button's left. "
            "If that is wrong, change it under Dead money and odd chips."
        )
    total = sum(stake.chips for stake in stakes) + (data["dead"] or 0)
    if table and total > table.chips_in_play:
        yield (
            f"That comes to {figure(total)}, "
            f"but the tournament has only {figure(table.chips_in_play)} "
            "in play. Are the amounts right?"
        )


def legal_raise(form: RaiseForm, house: Limit) -> TemplateContext:
    hand = form.betting_round(house)
    may, amount = options(hand), form.cleaned_data["amount"]
    fault = why_illegal(hand, may, amount) if amount else ""
    ruling = rulings.remedies(hand, amount) if fault else None
    return {
        "may": may,
        "hand": hand,
        "unbounded": may.largest >= questions.DEEP,
        "amount": amount,
        "wagers": [figure(wager) for wager in form.cleaned_data["wagers"] or ()],
        "closed": questions.in_plain_case(may.closed),
        "fault": questions.in_plain_case(f"{fault} {ruling.words}" if ruling else fault),
        "unless_acted": not may.closed and _closes_if_acted(hand),
    }


def _closes_if_acted(hand: Hand) -> bool:
    """Return whether the player could not raise if they had already acted.

    The amounts alone cannot tell a big blind from a limper, or a check from a turn still to come.
    """
    player = hand.players[0]
    if player.bet == hand.level or (not hand.street and player.bet < hand.setup.min_bet):
        return False
    return bool(options(hand.with_player(0, player._replace(acted_at=player.bet))).closed)


def pot_odds(form: PotOddsForm) -> TemplateContext:
    data = require_valid(form)
    if not data["pot"] or not data["to_call"]:
        raise Refusal("Enter the pot and the price of the call.")
    if data["to_call"] > data["pot"]:
        raise Refusal(
            f"A call of {figure(data['to_call'])} is more than the pot of {figure(data['pot'])}. "
            "Does the pot include the bet?"
        )
    outs = data["outs"]
    return {
        "needed": 100 * questions.pot_odds(data["pot"], data["to_call"]),
        "ratio": data["pot"] / data["to_call"],
        "is_only_the_bet": data["pot"] == data["to_call"],
        "outs": outs,
        "hits": [100 * questions.chance_to_hit(outs, cards, form.chosen) for cards in (1, 2)]
        if outs
        else [],
    }
