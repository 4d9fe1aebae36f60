"""Every kind of command that a tap or a JSON request can send."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from django.forms import Form

from common import transactions
from floor import (
    breaks,
    conflicts,
    discipline,
    forms,
    hand_for_hand,
    money_forms,
    opening,
    planning_forms,
    undo,
)
from floor.deals import deal_commands
from floor.eliminations import busts, place_changes, wrong_busts
from floor.entries import head_count, no_shows, pasted_names, rebuys, registration
from floor.planning import finish_time
from players import breach_reports, penalties, roster
from players.money import overdrafts, payment_commands, prize_commands
from players.results import place_commands, result_versions
from poker.refusal import Refusal
from tables import breach_reports as reports
from tables import calls, chip_counts, links
from tables import forms as table_forms
from tables.hands import all_in_on_tv, dealing, hand_corrections
from tables.seating import moves, proposals, room_layout
from tournaments import clock_commands, journal, tv_commands
from tournaments.access import roles
from tournaments.context import Context
from tournaments.journal import Details, Origin
from tournaments.models import Command, Tournament


class Kind(NamedTuple):
    perform: Callable[..., Details]
    form: type[Form] = Form


# For the console. Most are public JSON commands too, so their names and arguments are fixed.
FLOOR_KINDS = {
    "draw": Kind(opening.draw),
    "start": Kind(opening.start),
    "pause": Kind(clock_commands.pause),
    "resume": Kind(clock_commands.resume),
    "next_level": Kind(clock_commands.next_level),
    "previous_level": Kind(clock_commands.previous_level),
    "add_time": Kind(clock_commands.add_time, forms.TimeForm),
    "enter": Kind(registration.enter, forms.NameForm),
    "enter_many": Kind(pasted_names.enter_or_count, forms.NamesForm),
    "withdraw": Kind(no_shows.withdraw, money_forms.WithdrawalForm),
    "rename": Kind(roster.rename_entry, forms.RenameForm),
    "bust": Kind(busts.bust, forms.BustForm),
    "bust_many": Kind(busts.bust_many, forms.BustManyForm),
    "correct_bust": Kind(wrong_busts.correct, forms.WrongBustForm),
    "decline": Kind(busts.decline, forms.EntryForm),
    "rebuy": Kind(rebuys.rebuy, money_forms.RebuyForm),
    "add_on": Kind(rebuys.add_on, money_forms.AddOnForm),
    "re_enter": Kind(rebuys.re_enter, money_forms.ReEntryForm),
    "credit_knockout": Kind(result_versions.credit_knockout, forms.KnockoutForm),
    "swap_places": Kind(place_commands.swap, forms.SwapForm),
    "tie_places": Kind(place_commands.tie, forms.SwapForm),
    "place_above": Kind(place_commands.place_above, forms.SwapForm),
    "count_chips": Kind(chip_counts.count_chips, money_forms.ChipCountForm),
    "pay_bubble": Kind(prize_commands.pay_the_bubble, money_forms.BubbleForm),
    "show_deal": Kind(deal_commands.show, money_forms.ProposalForm),
    "make_deal": Kind(deal_commands.agree, money_forms.DealForm),
    "open_cash_box": Kind(partial(payment_commands.set_kept, kept=True)),
    "close_cash_box": Kind(partial(payment_commands.set_kept, kept=False)),
    "pay": Kind(payment_commands.pay, money_forms.PaymentForm),
    "pay_all": Kind(payment_commands.pay_all, money_forms.PayAllForm),
    "owe": Kind(payment_commands.owe, money_forms.CreditForm),
    "settle": Kind(payment_commands.settle_line, money_forms.SettlementForm),
    "move": Kind(moves.move, forms.MoveForm),
    "swap": Kind(moves.swap, forms.SwapForm),
    "break_table": Kind(moves.break_table, forms.TableForm),
    "balance": Kind(proposals.confirm, forms.BalanceForm),
    "lock": Kind(partial(room_layout.set_lock, locked=True), forms.EntryForm),
    "unlock": Kind(partial(room_layout.set_lock, locked=False), forms.EntryForm),
    "block": Kind(partial(room_layout.set_block, blocked=True), forms.SeatForm),
    "unblock": Kind(partial(room_layout.set_block, blocked=False), forms.SeatForm),
    "add_table": Kind(room_layout.add_table),
    "edit_table": Kind(room_layout.edit_table, forms.EditTableForm),
    "start_hand_for_hand": Kind(hand_for_hand.start),
    "next_hand": Kind(hand_for_hand.next_hand, forms.RoundForm),
    "end_hand_for_hand": Kind(hand_for_hand.end),
    "penalise": Kind(discipline.penalise, forms.PenaltyForm),
    "change_penalty": Kind(penalties.change, forms.PenaltyChangeForm),
    "lift_penalty": Kind(penalties.lift, forms.ReasonForm),
    "miss_hand": Kind(penalties.count_missed_hand, forms.MissedHandForm),
    "dismiss_report": Kind(breach_reports.dismiss_report, forms.ReportForm),
    "take_call": Kind(calls.take, forms.CallForm),
    "note_ruling": Kind(calls.note_ruling, forms.RulingForm),
    "replan": Kind(finish_time.replan, planning_forms.ReplanForm),
    "tick": Kind(breaks.tick, planning_forms.TickForm),
    "chip_race": Kind(breaks.chip_race, planning_forms.RaceForm),
    "count": Kind(head_count.count, forms.CountForm),
    "show_scene": Kind(tv_commands.show_scene, forms.SceneForm),
    "announce": Kind(tv_commands.announce, forms.AnnouncementForm),
    "test_sound": Kind(tv_commands.try_sound),
    "mute": Kind(partial(tv_commands.set_muted, muted=True), forms.SoundForm),
    "unmute": Kind(partial(tv_commands.set_muted, muted=False), forms.SoundForm),
    "set_theme": Kind(tv_commands.set_theme, forms.ThemeForm),
    "renew_dealer_link": Kind(links.renew_dealers, forms.TableForm),
    "renew_helper_link": Kind(links.renew_helpers),
    "undo": Kind(undo.undo, forms.UndoForm),
}

# For a dealer's screen. Each is given the table, and names the revision that it was made against.
TABLE_KINDS = {
    "deal": Kind(dealing.deal, table_forms.DealForm),
    "act": Kind(dealing.act, table_forms.ActionForm),
    "call_clock": Kind(dealing.call_clock),
    "misdeal": Kind(hand_corrections.misdeal),
    "void_hand": Kind(hand_corrections.void_hand),
    "set_stack": Kind(hand_corrections.set_stack, table_forms.StackForm),
    "report": Kind(reports.report, forms.BreachForm),
    "call_director": Kind(calls.call),
    "show_on_tv": Kind(all_in_on_tv.show_hand),
    "clear_tv": Kind(all_in_on_tv.clear),
    "knock_out": Kind(busts.knock_out),
    "rebuy_at_table": Kind(rebuys.rebuy_at_table, forms.EntryForm),
    "reopen_hand": Kind(undo.reopen_hand),
    "undo": Kind(undo.undo_at_table),
}


# For anyone with the code.
PLAYER_KINDS = {"call_from_phone": Kind(calls.call_from_phone, forms.CallerForm)}


def submit(
    tournament: Tournament,
    kind: str,
    data: Mapping[str, Any],
    origin: Origin,
    *,
    tapped: bool = False,
) -> Command:
    """`tapped`: it comes from a person at a console, who can be asked a question."""
    perform, form = (PLAYER_KINDS if origin.role == roles.PLAYER else FLOOR_KINDS)[kind]
    arguments = _arguments(form, data)
    page = _arguments(forms.PageForm, data if kind in conflicts.CLASHES else {})

    def do(context: Context) -> Details:
        conflicts.check(context, origin, kind, arguments, **page)
        return perform(context, **arguments)

    ask = tapped and not data.get(overdrafts.GO_AHEAD.flag)
    return _run(tournament, kind, overdrafts.watch(kind, do, ask=ask), origin, arguments)


def submit_at_table(
    tournament: Tournament, table: int, kind: str, data: Mapping[str, Any], origin: Origin
) -> Command:
    perform, form = TABLE_KINDS[kind]
    # A report or a call holds however far the hand has moved on.
    timeless = kind in ("report", "call_director")
    revision = None if timeless else _arguments(table_forms.RevisionForm, data)["revision"]
    return run_at_table(tournament, table, kind, perform, _arguments(form, data), origin, revision)


def run_at_table(
    tournament: Tournament,
    table: int,
    kind: str,
    perform: Callable[..., Details],
    arguments: Mapping[str, Any],
    origin: Origin,
    revision: int | None = None,
) -> Command:
    def do(context: Context) -> Details:
        row = dealing.take_table(context, table, revision)
        details = perform(context, row, **arguments)
        all_in_on_tv.follow(context, row)
        discipline.start_waiting_penalties(context, table)
        return details

    return _run(tournament, kind, do, origin, [table, revision, arguments])


def _run(
    tournament: Tournament,
    kind: str,
    do: Callable[[Context], Details],
    origin: Origin,
    request: object,
) -> Command:
    """A move that was confirmed during a hand follows, as a command of its own, once it can."""
    noted = place_changes.announced(kind, do)
    with transactions.writing():
        command = journal.run(tournament.pk, kind, noted, origin=origin, request=request)
        if proposals.is_due(command.tournament):
            role = command.tournament.agreed["role"]
            then = replace(
                origin, key=f"after {command.sequence} {origin.key}", role=role, user_id=None
            )
            journal.run(tournament.pk, "balance", proposals.carry_out, origin=then, request=None)
    return command


def _arguments(form_class: type[Form], data: Mapping[str, Any]) -> dict[str, Any]:
    form = form_class(data)
    for name, errors in form.errors.as_data().items():
        # The general messages do not say which field they mean; the rest need no label.
        ours = errors[0].code is None or name in ("names", "reason", "ruling", "text")
        raise Refusal(errors[0].messages[0] if ours else f"{name}: {errors[0].messages[0]}")
    return form.cleaned_data
