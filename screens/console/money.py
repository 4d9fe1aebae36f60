"""The context of the console's Money tab and cash box, and of the toast after a purchase."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext

from common.compiled_queries import prepared
from common.money import as_typed, written
from floor.deals import comparison
from floor.entries.door import Admission
from floor.planning import prize_commands
from players import entries, placings
from players.debts import open_debts
from players.leagues import season_pot
from players.models import Entry
from players.money import bounties, cash_box, sales
from players.results import result_versions
from poker.event.offers import EXTRAS, Offer, Sale
from poker.event.settling import BOX, HOST, Party
from poker.words import ordinal
from screens.console import debts as earlier_debts
from screens.console import extras, settlement_text
from screens.parts import finals, player_lists, prizes
from screens.template_context import TemplateContext
from tournaments.commands.details import SideEffects, Subjects, Undone
from tournaments.commands.wording import MOST_NAMED
from tournaments.models import Command, Tournament
from tournaments.words import prize_words

_VERBS = {Sale.REBUY: "Rebuy", Sale.RE_ENTRY: "Re-enter", Sale.ADD_ON: "Add-on"}
_SALE_KINDS = ("enter", "enter_many", "rebuy", "add_on", "add_on_many", "re_enter")
_DOOR_KINDS = ("check_in", "walk_in", "accept_arrival")
_MOST_ROWS = 20  # in a large field, for a list that would otherwise name every player


class Priced(NamedTuple):
    """What the button for a rebuy, re-entry or add-on shows and sends."""

    sale: Sale
    verb: str
    price: int
    bought: int


class Account(NamedTuple):
    entry: int
    name: str
    charged: int
    paid: int
    received: int
    due: int  # owed to the player, or negative if the player owes
    written_off: int = 0  # It would otherwise be part of `due`, and has the same sign.
    waiting: int = 0  # It counts as received, but the host has yet to hand it over.
    earlier: str = ""  # what they owe or are owed from earlier nights

    @property
    def won(self) -> int:
        return self.due + self.written_off + self.charged - self.paid + self.received

    @property
    def over_refunded(self) -> int:
        return max(-self.paid, 0)

    @property
    def owes(self) -> int:
        return -self.due

    def summary(self, tournament: Tournament) -> str:
        """List the account's figures, such as "Bought $40, paid $20, won $60"."""
        facts = [("Bought {amount}", self.charged)]
        if self.over_refunded:
            facts.append(("refunded {amount} too much", self.over_refunded))
        else:
            facts.append(("paid {amount}", self.paid))
        if self.won:
            facts.append(("won {amount}", self.won))
        if self.due and self.received > self.waiting:
            facts.append(("has had {amount}", self.received - self.waiting))
        if self.written_off:
            facts.append(("{amount} written off", abs(self.written_off)))
        return ", ".join(fact.format(amount=written(amount, tournament)) for fact, amount in facts)


def priced(tournament: Tournament, entry: Entry, kinds: Iterable[Sale]) -> list[Priced]:
    return [
        Priced(s, _VERBS[s], tournament.offer(s).price, sales.times_bought(entry, s)) for s in kinds
    ]


def debts(tournament: Tournament) -> dict[Party, int]:
    """Return what each player owes. There are no debts unless the host keeps a cash box."""
    if not tournament.keeps_cash_box:
        return {}
    return {party: -owed for party, owed in _still_owed(tournament).items() if owed < 0}


def _still_owed(tournament: Tournament) -> Counter[Party]:
    owed = cash_box.balances(tournament).copy()
    owed.subtract(earlier_debts.forgiven(tournament))
    return owed


def toast_context(command: Command) -> TemplateContext:
    """Return what the command's one player owes, is owed or could put on credit, for the toast."""
    tournament = command.tournament
    if command.kind in ("withdraw", "undo"):
        return _refund_due(command)
    if command.kind in _DOOR_KINDS:
        return _owed_at_the_door(command)
    if paid := command.details_as(SideEffects).get("paid_cash"):
        return _paid_in_cash(tournament, dict(paid[:MOST_NAMED]))
    concerned = _entries_in(command)
    is_a_sale = command.kind in _SALE_KINDS
    if len(concerned) != 1 or not (is_a_sale or command.kind in ("bust", "decline")):
        return {}
    entry = Entry.objects.get(pk=concerned[0])
    owes = debts(tournament).get(entry.player_id)
    may_owe = is_a_sale and tournament.started_at and cash_box.is_untracked(tournament)
    price = may_owe and entry.purchases.order_by("pk").values_list("amount", flat=True).last()
    return {"tournament": tournament, "entry": entry, "owes": owes, "price": price}


def _paid_in_cash(tournament: Tournament, paid: dict[int, int]) -> TemplateContext:
    """Offer to put each buyer's purchase on credit after all. `paid` is by entry."""
    buyers = Entry.objects.filter(pk__in=paid).select_related("player").order_by("pk")
    unpaid = cash_box.unpaid(tournament)
    rows = [(entry, paid[entry.pk], unpaid[entry.player_id]) for entry in buyers]
    return {"tournament": tournament, "cash_buyers": rows}


def _owed_at_the_door(command: Command) -> TemplateContext:
    """Offer both ways to pay to somebody who came in owing. That is how a transfer is recorded."""
    details = command.details_as(Admission)
    if details["method"] or not details["amount"]:
        return {}
    entry, debt = Entry.objects.get(pk=details["entry"]), details["amount"]
    return {"tournament": command.tournament, "entry": entry, "debt": debt, "owes_again": True}


def _refund_due(command: Command) -> TemplateContext:
    """Return the refund or debt that results from cancelling a purchase, or from restoring one."""
    tournament = command.tournament
    if not tournament.keeps_cash_box:
        return {}
    is_back = "now_owing" in command.details
    if command.kind == "undo":
        command = tournament.commands.get(sequence=command.details_as(Undone)["command"])
    concerned = _entries_in(command)
    if command.kind not in ("withdraw", *_SALE_KINDS, *_DOOR_KINDS) or len(concerned) != 1:
        return {}
    entry = Entry.objects.get(pk=concerned[0])
    owed = cash_box.balances(tournament)[entry.player_id]
    context = {"tournament": tournament, "entry": entry, "refund": max(owed, 0), "debt": -owed}
    return context | {"owes_again": is_back and owed < 0}


def _entries_in(command: Command) -> list[int]:
    details = command.details_as(Subjects)
    return [entry] if (entry := details.get("entry")) else details.get("entries", [])


def offers(tournament: Tournament, now: datetime) -> list[tuple[Sale, Offer, str]]:
    on_offer = [sale for sale in EXTRAS if tournament.offer(sale).offered]
    return [(s, tournament.offer(s), sales.why_closed(tournament, now, s)) for s in on_offer]


def deals(tournament: Tournament) -> list[tuple[str, list[tuple[str, int]], int]]:
    """Merge the deals into one: its title, each player's total, and what is left to play for."""
    if not tournament.deals:
        return []
    terms = placings.terms(tournament, ())
    title, *later = (prize_words.deal_title(deal["method"]) for deal in tournament.deals)
    for each in later:
        title = gettext("%(deal)s, then %(next)s") % {"deal": title, "next": each}
    shares = zip(entries.names(list(terms.shares)), terms.shares.values(), strict=True)
    if later:
        title = gettext("%(deals)s, in all") % {"deals": title}
    return [(title, list(shares), terms.left)]


def money_tab(tournament: Tournament, now: datetime) -> TemplateContext:
    totals, tally = entries.totals(tournament), bounties.tally(tournament)
    paid, most = placings.paid_places(tournament, totals), _most_rows(tournament)
    names = {player: name for _, player, name, _ in _everyone(tournament)}
    is_open = not tournament.finished_at and not tournament.deals
    may_deal = tournament.started_at and not tournament.finished_at and not tournament.head_count
    may_add_a_place = is_open and 0 < len(totals.prizes) < totals.entries
    bubble = (
        prize_commands.usual_for_the_bubble(tournament, totals.prizes) if may_add_a_place else 0
    )
    # A deal or a correction can put other prizes in the place of the table's.
    in_all = sum(prize for _, prize in paid)
    follows_the_table = is_open or [prize for _, prize in paid] == totals.prizes
    listed = prizes.prize_list(tournament)
    shown = listed["expected_totals"] or totals  # The notes are about the prizes that are listed.
    return listed | {
        "totals": totals,
        "prize_warning": prize_commands.warning(tournament, shown) if follows_the_table else "",
        "unreached": [ordinal(place) for place in prize_commands.unreached(tournament, totals)],
        "next_has_words": prize_words.of_place(tournament, len(totals.prizes) + 1),
        "paid_in_prizes": in_all if tournament.finished_at and in_all != totals.pool else 0,
        "rounded_to": shown.rounded_to if follows_the_table else 0,
        "bubbles": prize_commands.bubbles(tournament, shown) if follows_the_table else [],
        **finals.summary(season_pot.final_at(tournament)),
        "sold": [(s, count, totals.taken[s]) for s in Sale if (count := totals.sold[s])],
        "offers": offers(tournament, now),
        "extras": [] if most else extras.by_what_was_bought(tournament, names),
        "hunters": [
            (names[player], tally.knockouts[player], won, won - tally.won[player])
            for player, won in bounties.winnings(tournament, tally).most_common(most)
        ],
        "unclaimed": tally.unclaimed[-(most or 0) :],
        "deals": deals(tournament),
        "deal_is_outdated": bool(tournament.deals) and result_versions.is_corrected(tournament),
        "is_open": is_open,
        "has_add_ons": is_open and tournament.offer(Sale.ADD_ON).offered,
        "bubble_prize": bubble,
        "bubble_as_typed": as_typed(bubble, tournament),
        "may_deal": may_deal and totals.prizes and totals.live <= comparison.MOST_PLAYERS,
    }


def cash_box_tab(tournament: Tournament, now: datetime) -> TemplateContext:
    sheet = cash_sheet(tournament, now)
    listed = sheet["accounts"][: _most_rows(tournament)]
    return sheet | {
        "accounts": listed,
        "summaries": {account.entry: account.summary(tournament) for account in listed},
        "unlisted": len(sheet["accounts"]) - len(listed),
    }


def cash_sheet(tournament: Tournament, now: datetime) -> TemplateContext:
    players = {player: (entry, name, key) for entry, player, name, key in _everyone(tournament)}
    owed, charged = _still_owed(tournament), cash_box.charges(tournament)
    held, forgiven = cash_box.in_hand(tournament), earlier_debts.forgiven(tournament)
    moved = open_debts.moved_to_later_nights(tournament)
    waiting, notes = earlier_debts.waiting(tournament), earlier_debts.notes(tournament)
    with_host = held[HOST] - moved[HOST]
    paid, received = cash_box.paid_in(tournament), cash_box.paid_out(tournament)
    names: dict[Party, str] = {BOX: gettext("the box"), HOST: gettext("the host")}
    names |= {player: name for player, (_, name, _) in players.items()}
    lines = cash_box.settlement(tournament)
    with_accounts = sorted(
        (player for player in players if charged[player] or paid[player] or received[player]),
        key=lambda player: (not owed[player], players[player][2]),
    )
    debts = earlier_debts.for_the_cash_box(tournament, lines)
    unpaid = [line.transfer for line in lines if not line.paid_by]
    return debts | {
        "to_pay": settlement_text.for_a_chat(
            tournament, [t for t in unpaid if t not in debts["written_off"]], names
        ),
        "totals": entries.totals(tournament),
        "in_box": held[BOX] - moved[BOX] + open_debts.taken(tournament)[BOX],
        "box_short": max(-held[BOX], 0),
        "over_refunded": [(names[p], n) for p, n in cash_box.over_refunded(tournament).items()],
        "host_paid": max(-with_host, 0),
        "with_host": with_host,
        "unpaid": sum(-owed[player] for player in players if owed[player] < 0),
        "not_paid_for": cash_box.unpaid(tournament).total(),
        "accounts": [
            Account(
                *(players[p][0], names[p], charged[p], paid[p], received[p], owed[p]),
                written_off=forgiven[p],
                waiting=waiting[p],
                earlier=notes.get(p, ""),
            )
            for p in with_accounts
        ],
        "lines": [(line, names[line.transfer.payer], names[line.transfer.payee]) for line in lines],
        "has_begun": any(line.paid_by for line in lines) or bool(forgiven),
    }


def _most_rows(tournament: Tournament) -> int | None:
    return _MOST_ROWS if player_lists.is_large_field(tournament) else None


@prepared
def _everyone(tournament: Tournament) -> QuerySet[Entry, tuple[int, int, str, str]]:
    """List every entry, no-shows included. A player's current entry comes after their others."""
    counts = Q(status__in=(Entry.Status.LIVE, Entry.Status.OUT))
    rows = Entry.objects.filter(tournament=tournament).order_by(
        Case(When(counts, 1), default=0), "pk"
    )
    return rows.values_list("pk", "player", "player__name", "player__key")
