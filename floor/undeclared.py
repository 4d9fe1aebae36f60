# mypy: ignore-errors
# ruff: noqa: ANN001, ANN003, ANN201, ANN202
"""The commands that have no declaration beside their function yet."""

from datetime import timedelta
from functools import partial
from pkgutil import resolve_name

from floor import money_wording
from floor.seat_wording import Names, chair_name, entered, gone_out, moved, table_name
from poker.event.conduct import Kind, Sanction
from poker.words import capitalised, counted, listed
from tournaments import registry
from tournaments.journal import Details
from tournaments.models import Command
from tournaments.registry import Clash, Duplicate, Final


class _Lookup:
    def __init__(self, find) -> None:
        self.find = find

    def __getitem__(self, key) -> str:
        return self.find(key)

    def get(self, key, default=""):
        return self.find(key) if key else default


def _row(name, roles, perform, form, undo, final="", **others):
    if any(kind.name == name for kind in registry.every()):
        return

    def inverse(context, command, details):
        function = resolve_name(undo)
        return function(*(context, command, details)[: function.__code__.co_argcount])

    registry.command(
        name,
        roles=getattr(registry, roles),
        form=form and resolve_name(form),
        undo=inverse if undo else Final(final),
        describe=lambda _, say: _word(say.command, _Lookup(say.name), _Lookup(say.name_of_table)),
        **others,
    )(perform and partial(resolve_name(perform[0]), **perform[1]))


def declare_the_rest():
    _row(
        "edit_settings",
        roles="DIRECTOR_ONLY",
        perform=None,
        form=None,
        undo="floor.opening:undo_settings",
        changes_places=True,
    )
    _row(
        "edit_levels",
        roles="DIRECTOR_ONLY",
        perform=None,
        form=None,
        undo="tournaments.levels:undo_edit",
    )
    _row(
        "replan",
        roles="DIRECTOR_ONLY",
        perform=("floor.planning.finish_time:replan", {}),
        form="floor.planning_forms:ReplanForm",
        undo="tournaments.levels:undo_edit",
        public=True,
        wrong_role="Only the director can change the levels.",
    )
    _row(
        "chip_race",
        roles="FLOOR",
        perform=("floor.breaks:chip_race", {}),
        form="floor.planning_forms:RaceForm",
        undo="floor.breaks:undo_race",
        public=True,
    )
    _row(
        "start",
        roles="FLOOR",
        perform=("floor.opening:start", {}),
        form="django.forms.forms:Form",
        undo="floor.opening:undo_start",
        public=True,
    )
    _row(
        "pause",
        roles="FLOOR",
        perform=("tournaments.clock_commands:pause", {}),
        form="django.forms.forms:Form",
        undo="tournaments.clock_commands:undo_pause",
        public=True,
        clashes=(Clash(("pause", "resume"), if_unnoticed=True),),
    )
    _row(
        "resume",
        roles="FLOOR",
        perform=("tournaments.clock_commands:resume", {}),
        form="django.forms.forms:Form",
        undo="tournaments.clock_commands:undo_resume",
        public=True,
        clashes=(Clash(("pause", "resume"), if_unnoticed=True),),
    )
    _row(
        "next_level",
        roles="FLOOR",
        perform=("tournaments.clock_commands:next_level", {}),
        form="django.forms.forms:Form",
        undo="tournaments.clock_commands:undo_change",
        public=True,
        clashes=(Clash(("next_level", "previous_level")),),
    )
    _row(
        "previous_level",
        roles="FLOOR",
        perform=("tournaments.clock_commands:previous_level", {}),
        form="django.forms.forms:Form",
        undo="tournaments.clock_commands:undo_change",
        public=True,
        clashes=(Clash(("next_level", "previous_level")),),
    )
    _row(
        "add_time",
        roles="FLOOR",
        perform=("tournaments.clock_commands:add_time", {}),
        form="floor.forms:TimeForm",
        undo="tournaments.clock_commands:undo_change",
        public=True,
        clashes=(Clash(("next_level", "previous_level", "add_time")),),
    )
    _row(
        "enter",
        roles="FLOOR",
        perform=("floor.entries.registration:enter", {}),
        form="floor.forms:NameForm",
        undo="floor.entries.registration:undo_entries",
        public=True,
        changes_places=True,
        clashes=(Clash(("enter", "enter_many"), only_with="namesake"),),
    )
    _row(
        "enter_many",
        roles="FLOOR",
        perform=("floor.entries.pasted_names:enter_or_count", {}),
        form="floor.forms:NamesForm",
        undo="floor.entries.pasted_names:undo",
        public=True,
        changes_places=True,
        clashes=(Clash(("enter", "enter_many"), only_with="namesake"),),
    )
    _row(
        "withdraw",
        roles="FLOOR",
        perform=("floor.entries.no_shows:withdraw", {}),
        form="floor.money_forms:WithdrawalForm",
        undo="floor.entries.no_shows:undo",
        public=True,
        changes_places=True,
        takes_cash=True,
    )
    _row(
        "bust",
        roles="FLOOR",
        perform=("floor.eliminations.busts:bust", {}),
        form="floor.forms:BustForm",
        undo="floor.eliminations.busts:undo_eliminations",
        public=True,
        changes_places=True,
        clashes=(Clash(("rebuy", "rebuy_at_table"), same="player"),),
    )
    _row(
        "knock_out",
        roles="TABLE",
        perform=("floor.eliminations.busts:knock_out", {}),
        form="django.forms.forms:Form",
        undo="floor.eliminations.busts:undo_eliminations",
        changes_places=True,
    )
    _row(
        "bust_many",
        roles="FLOOR",
        perform=("floor.eliminations.busts:bust_many", {}),
        form="floor.forms:BustManyForm",
        undo="floor.eliminations.busts:undo_eliminations",
        public=True,
        changes_places=True,
        clashes=(Clash(("rebuy", "rebuy_at_table"), same="player"),),
    )
    _row(
        "correct_bust",
        roles="FLOOR",
        perform=("floor.eliminations.wrong_busts:correct", {}),
        form="floor.forms:WrongBustForm",
        undo="floor.eliminations.wrong_busts:undo",
        public=True,
        changes_places=True,
        clashes=(
            Clash(("swap_places", "tie_places", "place_above", "correct_bust"), same="player"),
        ),
    )
    _row(
        "decline",
        roles="FLOOR",
        perform=("floor.eliminations.busts:decline", {}),
        form="floor.forms:EntryForm",
        undo="floor.eliminations.busts:undo_eliminations",
        public=True,
        clashes=(Clash(("rebuy", "rebuy_at_table"), same="player"),),
    )
    _row(
        "rebuy",
        roles="FLOOR",
        perform=("floor.entries.rebuys:rebuy", {}),
        form="floor.money_forms:RebuyForm",
        undo="floor.entries.rebuys:undo_purchase",
        public=True,
        changes_places=True,
        clashes=(Clash(("edit_settings",)),),
    )
    _row(
        "rebuy_at_table",
        roles="TABLE",
        perform=("floor.entries.rebuys:rebuy_at_table", {}),
        form="floor.forms:EntryForm",
        undo="floor.entries.rebuys:undo_purchase",
        changes_places=True,
    )
    _row(
        "add_on",
        roles="FLOOR",
        perform=("floor.entries.rebuys:add_on", {}),
        form="floor.money_forms:AddOnForm",
        undo="floor.entries.rebuys:undo_purchase",
        public=True,
        changes_places=True,
        clashes=(Clash(("edit_settings",)),),
    )
    _row(
        "re_enter",
        roles="FLOOR",
        perform=("floor.entries.rebuys:re_enter", {}),
        form="floor.money_forms:ReEntryForm",
        undo="floor.entries.rebuys:undo_re_entry",
        public=True,
        changes_places=True,
        clashes=(Clash(("edit_settings",)),),
    )
    _row(
        "credit_knockout",
        roles="FLOOR",
        perform=("players.results.result_versions:credit_knockout", {}),
        form="floor.forms:KnockoutForm",
        undo="players.results.result_versions:undo_credit",
        clashes=(
            Clash(("credit_knockout",), same="knockout"),
            Clash(("correct_bust", "correct_results")),
        ),
    )
    _row(
        "swap_places",
        roles="FLOOR",
        perform=("players.results.place_commands:swap", {}),
        form="floor.forms:SwapForm",
        undo="players.results.place_commands:undo",
        public=True,
        changes_places=True,
        clashes=(
            Clash(("swap_places", "tie_places", "place_above", "correct_bust"), same="player"),
        ),
    )
    _row(
        "tie_places",
        roles="FLOOR",
        perform=("players.results.place_commands:tie", {}),
        form="floor.forms:SwapForm",
        undo="players.results.place_commands:undo",
        public=True,
        changes_places=True,
        clashes=(
            Clash(("swap_places", "tie_places", "place_above", "correct_bust"), same="player"),
        ),
    )
    _row(
        "place_above",
        roles="FLOOR",
        perform=("players.results.place_commands:place_above", {}),
        form="floor.forms:SwapForm",
        undo="players.results.place_commands:undo",
        public=True,
        changes_places=True,
        clashes=(
            Clash(("swap_places", "tie_places", "place_above", "correct_bust"), same="player"),
        ),
    )
    _row(
        "count_chips",
        roles="FLOOR",
        perform=("tables.chip_counts:count_chips", {}),
        form="floor.money_forms:ChipCountForm",
        undo="tables.chip_counts:undo_count",
        public=True,
        clashes=(
            Clash(("count_chips", "set_stack", "add_on", "rebuy", "rebuy_at_table"), same="player"),
        ),
    )
    _row(
        "set_prizes",
        roles="DIRECTOR_ONLY",
        perform=None,
        form=None,
        undo="players.money.prize_commands:undo",
        changes_places=True,
    )
    _row(
        "pay_bubble",
        roles="FLOOR",
        perform=("players.money.prize_commands:pay_the_bubble", {}),
        form="floor.money_forms:BubbleForm",
        undo="players.money.prize_commands:undo",
        public=True,
        changes_places=True,
    )
    _row(
        "make_deal",
        roles="FLOOR",
        perform=("floor.deals.deal_commands:agree", {}),
        form="floor.money_forms:DealForm",
        undo="floor.deals.deal_commands:undo",
        public=True,
        changes_places=True,
    )
    _row(
        "open_cash_box",
        roles="FLOOR",
        perform=("players.money.payment_commands:set_kept", {"kept": True}),
        form="django.forms.forms:Form",
        undo="players.money.payment_commands:undo_kept",
        public=True,
    )
    _row(
        "close_cash_box",
        roles="FLOOR",
        perform=("players.money.payment_commands:set_kept", {"kept": False}),
        form="django.forms.forms:Form",
        undo="players.money.payment_commands:undo_kept",
        public=True,
    )
    _row(
        "pay",
        roles="FLOOR",
        perform=("players.money.payment_commands:pay", {}),
        form="floor.money_forms:PaymentForm",
        undo="players.money.payment_commands:undo_payments",
        public=True,
        takes_cash=True,
    )
    _row(
        "pay_all",
        roles="FLOOR",
        perform=("players.money.payment_commands:pay_all", {}),
        form="floor.money_forms:PayAllForm",
        undo="players.money.payment_commands:undo_payments",
        public=True,
    )
    _row(
        "owe",
        roles="FLOOR",
        perform=("players.money.payment_commands:owe", {}),
        form="floor.money_forms:CreditForm",
        undo="players.money.payment_commands:undo_debt",
        public=True,
        takes_cash=True,
        clashes=(
            Clash(("owe", "pay", "add_on", "rebuy", "rebuy_at_table"), same="player"),
            Clash(("pay_all", "settle")),
        ),
    )
    _row(
        "settle",
        roles="FLOOR",
        perform=("players.money.payment_commands:settle_line", {}),
        form="floor.money_forms:SettlementForm",
        undo="players.money.payment_commands:undo_payments",
        takes_cash=True,
    )
    _row(
        "move",
        roles="FLOOR",
        perform=("tables.seating.moves:move", {}),
        form="floor.forms:MoveForm",
        undo="tables.seating.moves:undo_moves",
        public=True,
        clashes=(Clash(("move", "swap", "break_table", "balance"), same="player"),),
    )
    _row(
        "break_table",
        roles="FLOOR",
        perform=("tables.seating.moves:break_table", {}),
        form="floor.forms:TableForm",
        undo="tables.seating.moves:undo_moves",
        public=True,
        clashes=(Clash(("move", "swap", "break_table", "balance")),),
    )
    _row(
        "swap",
        roles="FLOOR",
        perform=("tables.seating.moves:swap", {}),
        form="floor.forms:SwapForm",
        undo="tables.seating.moves:undo_moves",
        public=True,
        clashes=(Clash(("move", "swap", "break_table", "balance"), same="player"),),
    )
    _row(
        "balance",
        roles="FLOOR",
        perform=("tables.seating.proposals:confirm", {}),
        form="floor.forms:BalanceForm",
        undo="tables.seating.proposals:undo",
        public=True,
    )
    _row(
        "lock",
        roles="FLOOR",
        perform=("tables.seating.room_layout:set_lock", {"locked": True}),
        form="floor.forms:EntryForm",
        undo="tables.seating.room_layout:undo_lock",
        public=True,
    )
    _row(
        "unlock",
        roles="FLOOR",
        perform=("tables.seating.room_layout:set_lock", {"locked": False}),
        form="floor.forms:EntryForm",
        undo="tables.seating.room_layout:undo_lock",
        public=True,
    )
    _row(
        "block",
        roles="FLOOR",
        perform=("tables.seating.room_layout:set_block", {"blocked": True}),
        form="floor.forms:SeatForm",
        undo="tables.seating.room_layout:undo_block",
        public=True,
    )
    _row(
        "unblock",
        roles="FLOOR",
        perform=("tables.seating.room_layout:set_block", {"blocked": False}),
        form="floor.forms:SeatForm",
        undo="tables.seating.room_layout:undo_block",
        public=True,
    )
    _row(
        "edit_table",
        roles="FLOOR",
        perform=("tables.seating.room_layout:edit_table", {}),
        form="floor.forms:EditTableForm",
        undo="tables.seating.room_layout:undo_edit",
        public=True,
        clashes=(Clash(("edit_table",), same="table"),),
    )
    _row(
        "start_hand_for_hand",
        roles="FLOOR",
        perform=("floor.hand_for_hand:start", {}),
        form="django.forms.forms:Form",
        undo="floor.hand_for_hand:undo",
        public=True,
    )
    _row(
        "next_hand",
        roles="FLOOR",
        perform=("floor.hand_for_hand:next_hand", {}),
        form="floor.forms:RoundForm",
        undo="floor.hand_for_hand:undo",
        public=True,
        clashes=(Clash(("next_hand",), if_unnoticed=True),),
    )
    _row(
        "end_hand_for_hand",
        roles="FLOOR",
        perform=("floor.hand_for_hand:end", {}),
        form="django.forms.forms:Form",
        undo="floor.hand_for_hand:undo",
        public=True,
    )
    _row(
        "edit_rules",
        roles="DIRECTOR_ONLY",
        perform=None,
        form=None,
        undo="tournaments.rulebook:undo_edit",
    )
    _row(
        "penalise",
        roles="FLOOR",
        perform=("floor.discipline:penalise", {}),
        form="floor.forms:PenaltyForm",
        undo="floor.discipline:undo_penalty",
        public=True,
        changes_places=True,
        clashes=(
            Clash(("penalise",), same="player"),
            Clash(("edit_rules",)),
        ),
        duplicate=Duplicate(("entry", "rule"), timedelta(minutes=2)),
    )
    _row(
        "change_penalty",
        roles="FLOOR",
        perform=("players.penalties:change", {}),
        form="floor.forms:PenaltyChangeForm",
        undo="players.penalties:undo_change",
        public=True,
        clashes=(Clash(("change_penalty",)),),
    )
    _row(
        "lift_penalty",
        roles="FLOOR",
        perform=("players.penalties:lift", {}),
        form="floor.forms:ReasonForm",
        undo="players.penalties:undo_change",
        public=True,
    )
    _row(
        "miss_hand",
        roles="FLOOR",
        perform=("players.penalties:count_missed_hand", {}),
        form="floor.forms:MissedHandForm",
        undo="players.penalties:undo_missed_hand",
        public=True,
        clashes=(Clash(("miss_hand",), if_unnoticed=True),),
    )
    _row(
        "count",
        roles="FLOOR",
        perform=("floor.entries.head_count:count", {}),
        form="floor.forms:CountForm",
        undo="floor.entries.head_count:undo_count",
        public=True,
        clashes=(Clash(("count",), same="event"),),
    )
    _row(
        "announce",
        roles="FLOOR",
        perform=("tournaments.tv_commands:announce", {}),
        form="floor.forms:AnnouncementForm",
        undo="tournaments.tv_commands:undo_announcement",
        public=True,
        clashes=(Clash(("announce",)),),
    )
    _row(
        "take_call",
        roles="FLOOR",
        perform=("tables.calls:take", {}),
        form="floor.forms:CallForm",
        undo="tables.calls:undo_take",
    )
    _row(
        "dismiss_report",
        roles="FLOOR",
        perform=("players.breach_reports:dismiss_report", {}),
        form="floor.forms:ReportForm",
        undo="players.breach_reports:undo_dismissal",
    )
    _row(
        "record_all_in",
        roles="TABLE",
        perform=None,
        form=None,
        undo="floor.eliminations.busts:undo_eliminations",
        changes_places=True,
    )
    _row(
        "misdeal",
        roles="TABLE",
        perform=("tables.hands.hand_corrections:misdeal", {}),
        form="django.forms.forms:Form",
        undo="tables.hands.hand_corrections:undo_misdeal",
    )
    _row(
        "call_clock",
        roles="TABLE",
        perform=("tables.hands.dealing:call_clock", {}),
        form="django.forms.forms:Form",
        undo="tables.hands.hand_corrections:undo_clock",
    )
    _row(
        "deal",
        roles="TABLE",
        perform=("tables.hands.dealing:deal", {}),
        form="tables.forms:DealForm",
        undo="tables.hands.hand_corrections:undo_deal",
    )
    _row(
        "act",
        roles="TABLE",
        perform=("tables.hands.dealing:act", {}),
        form="tables.forms:ActionForm",
        undo="tables.hands.hand_corrections:undo_act",
    )
    _row(
        "void_hand",
        roles="TABLE",
        perform=("tables.hands.hand_corrections:void_hand", {}),
        form="django.forms.forms:Form",
        undo="tables.hands.hand_corrections:undo_void",
    )
    _row(
        "set_stack",
        roles="TABLE",
        perform=("tables.hands.hand_corrections:set_stack", {}),
        form="tables.forms:StackForm",
        undo="tables.hands.hand_corrections:undo_set_stack",
    )
    _row(
        "create",
        roles="DIRECTOR_ONLY",
        perform=None,
        form=None,
        undo=None,
        final="The tournament itself stays. Change its settings or its players instead.",
    )
    _row(
        "draw",
        roles="FLOOR",
        perform=("floor.opening:draw", {}),
        form="django.forms.forms:Form",
        undo=None,
        final="A draw cannot be taken back. Draw again, or move a player.",
        public=True,
        clashes=(Clash(("draw", "move", "swap")),),
    )
    _row(
        "renew_dealer_link",
        roles="DIRECTOR_ONLY",
        perform=("tables.links:renew_dealers", {}),
        form="floor.forms:TableForm",
        undo=None,
        final="The old link stays dead. Give the dealer the new one.",
        public=True,
        wrong_role="Only the director can change who has a link.",
        clashes=(Clash(("renew_dealer_link",), same="table"),),
    )
    _row(
        "renew_helper_link",
        roles="DIRECTOR_ONLY",
        perform=("tables.links:renew_helpers", {}),
        form="django.forms.forms:Form",
        undo=None,
        final="The old link stays dead. Give the helper the new one.",
        public=True,
        wrong_role="Only the director can change who has a link.",
        clashes=(Clash(("renew_helper_link",)),),
    )
    _row(
        "add_table",
        roles="FLOOR",
        perform=("tables.seating.room_layout:add_table", {}),
        form="django.forms.forms:Form",
        undo=None,
        final="An empty table does no harm: it is used only when it is needed.",
        public=True,
        clashes=(Clash(("add_table",)),),
    )
    _row(
        "call_director",
        roles="TABLE",
        perform=("tables.calls:call", {}),
        form="django.forms.forms:Form",
        undo=None,
        final="Take the call instead.",
        checks_revision=False,
    )
    _row(
        "call_from_phone",
        roles="PLAYERS",
        perform=("tables.calls:call_from_phone", {}),
        form="floor.forms:CallerForm",
        undo=None,
        final="Take the call instead.",
    )
    _row(
        "show_scene",
        roles="FLOOR",
        perform=("tournaments.tv_commands:show_scene", {}),
        form="floor.forms:SceneForm",
        undo=None,
        final="Call up another scene, or let the TV follow the night.",
        public=True,
    )
    _row(
        "show_deal",
        roles="FLOOR",
        perform=("floor.deals.deal_commands:show", {}),
        form="floor.money_forms:ProposalForm",
        undo=None,
        final="Call up another scene, or let the TV follow the night.",
        public=True,
    )
    _row(
        "rename",
        roles="FLOOR",
        perform=("players.roster:rename_entry", {}),
        form="floor.forms:RenameForm",
        undo=None,
        final="The log keeps no names. Tap the player, and rename them again.",
        public=True,
        clashes=(Clash(("rename",), same="player"),),
    )
    _row(
        "edit_roster",
        roles="DIRECTOR_ONLY",
        perform=None,
        form=None,
        undo=None,
        final="Change it back on the player's page.",
    )
    _row(
        "tick",
        roles="FLOOR",
        perform=("floor.breaks:tick", {}),
        form="floor.planning_forms:TickForm",
        undo=None,
        final="Tap it again on the checklist.",
    )
    _row(
        "correct_results",
        roles="DIRECTOR_ONLY",
        perform=None,
        form=None,
        undo=None,
        final="Every version stays. Correct the results again.",
    )
    _row(
        "import",
        roles="DIRECTOR_ONLY",
        perform=None,
        form=None,
        undo=None,
        final="It came from a file. Correct its results instead.",
    )
    _row(
        "set_back",
        roles="SERVER_ONLY",
        perform=None,
        form=None,
        undo=None,
        final="Add or take off time on the Clock tab.",
    )
    _row(
        "test_sound",
        roles="FLOOR",
        perform=("tournaments.tv_commands:try_sound", {}),
        form="django.forms.forms:Form",
        undo=None,
        final="It has been played.",
        public=True,
    )
    _row(
        "mute",
        roles="FLOOR",
        perform=("tournaments.tv_commands:set_muted", {"muted": True}),
        form="floor.forms:SoundForm",
        undo=None,
        final="Turn the sound on again.",
        public=True,
    )
    _row(
        "unmute",
        roles="FLOOR",
        perform=("tournaments.tv_commands:set_muted", {"muted": False}),
        form="floor.forms:SoundForm",
        undo=None,
        final="Mute the sound again.",
        public=True,
    )
    _row(
        "set_theme",
        roles="FLOOR",
        perform=("tournaments.tv_commands:set_theme", {}),
        form="floor.forms:ThemeForm",
        undo=None,
        final="Choose the other theme again.",
        public=True,
    )
    _row(
        "note_ruling",
        roles="FLOOR",
        perform=("tables.calls:note_ruling", {}),
        form="floor.forms:RulingForm",
        undo=None,
        final="Correct the note under More, Penalties and calls.",
    )
    _row(
        "report",
        roles="TABLE",
        perform=("tables.breach_reports:report", {}),
        form="floor.forms:BreachForm",
        undo=None,
        final="The report has been seen. Dismiss it on the Floor tab.",
        checks_revision=False,
    )
    _row(
        "show_on_tv",
        roles="TABLE",
        perform=("tables.hands.all_in_on_tv:show_hand", {}),
        form="django.forms.forms:Form",
        undo=None,
        final="Take it off the TV from the dealer's screen.",
    )
    _row(
        "show_cards_on_tv",
        roles="TABLE",
        perform=None,
        form=None,
        undo=None,
        final="It leaves the TV by itself, or from the dealer's screen.",
    )
    _row(
        "clear_tv",
        roles="TABLE",
        perform=("tables.hands.all_in_on_tv:clear", {}),
        form="django.forms.forms:Form",
        undo=None,
        final="Put it on the TV again from the dealer's screen.",
    )


_PLAIN = {
    "create": "The tournament is created",
    "edit_settings": "The settings are changed",
    "edit_levels": "The levels are changed",
    "draw": "Seats are drawn afresh",
    "start": "Shuffle up and deal",
    "pause": "The clock is paused",
    "resume": "The clock is running again",
    "break_table": "{Table} is broken",
    "replan": "The levels are re-planned to finish by {time}",
    "tick": "The break's checklist is changed",
    "chip_race": "The {old:,}s are raced at {table}: the chips in play change by {change:+,}",
    "correct_results": "The results are corrected, as version {version}",
    "import": "The tournament is read from a Tournament Director file",
    "set_back": "The computer's clock went back {seconds:,} seconds, and the level kept its time",
    "rename": "A player is now called {name}",
    "edit_roster": "A player is renamed, merged or erased",
    "add_on": "{name} takes an add-on",
    "swap_places": "{name} and {other_name} swap places",
    "tie_places": "{name} ties with {other_name}",
    "place_above": "{name} is placed just above {other_name}",
    "set_prizes": "The prizes are changed",
    "show_deal": "The ways to deal are on the TV",
    "open_cash_box": "The cash box is open",
    "close_cash_box": "The cash box is put away",
    "edit_rules": "The rules are changed",
    "swap": "{name} and {other_name} swap seats",
    "lock": "{name} is locked to the seat",
    "unlock": "{name} may be moved again",
    "block": "Seat {seat} at {table} is blocked",
    "unblock": "Seat {seat} at {table} is open again",
    "add_table": "{Table} is added",
    "edit_table": "{Table} is changed",
    "start_hand_for_hand": "Play is hand for hand",
    "next_hand": "The clock moves on by a hand",
    "end_hand_for_hand": "Hand-for-hand play is over",
    "lift_penalty": "{name}'s penalty is lifted",
    "miss_hand": "{name} has missed a hand",
    "call_director": "{Table} calls the director",
    "announce": "An announcement is on the screens",
    "show_scene": "The TV's scene is changed",
    "test_sound": "The TV's sound is tested",
    "mute": "A sound is muted",
    "unmute": "A sound is on again",
    "set_theme": "The TV's theme is changed",
    "renew_helper_link": "There is a new helper's link",
    "renew_dealer_link": "{Table} has a new dealer's link",
    "deal": "Hand {number} is dealt at {table}",
    "misdeal": "A misdeal in hand {number} at {table}",
    "reopen_hand": "Hand {number} at {table} is reopened",
    "call_clock": "The clock is called on {name}",
    "report": "{name} is reported to the director under rule {rule}",
    "dismiss_report": "The report on {name} is dismissed",
    "show_on_tv": "An all-in at {table} is on the TV",
    "show_cards_on_tv": "An all-in at {table} is on the TV",
    "clear_tv": "The all-in is off the TV",
    "void_hand": "Hand {number} at {table} is void",
    "set_stack": "{name}'s stack is corrected from {before:,} to {chips:,}",
}
_COUNTS = {
    "out": "One player is out",
    "in": "One more player is in",
    "rebuy": "One rebuy",
    "add_on": "One add-on",
    "no_show": "One player never came",
}
_ACTIONS = {
    "fold": "{name} folds",
    "check": "{name} checks",
    "call": "{name} calls",
    "show": "{name} shows",
    "deal": "The board is dealt",
    "raise": "{name} makes it {amount:,}",
    "muck": "{name} mucks",
    "kill": "{name}'s hand is killed",
    "amend": "The bet is corrected to {amount:,}",
    "award": "The pot is awarded to {name}",
    "reset_board": "The board is corrected",
}


def _word(command: Command, names: Names, tables: Names) -> str:
    details = command.details
    name = names.get(details.get("entry"), "")
    table = table_name(tables, details.get("table") or command.table or 0)
    match command.kind:
        case "next_level" | "previous_level":
            target = f"level {details['level']}" if details["level"] else "the break"
            return f"The clock is set to {target}"
        case "add_time":
            minutes, seconds = divmod(abs(details["seconds"]), 60)
            change = "added to" if details["seconds"] > 0 else "taken off"
            return f"{minutes}:{seconds:02} is {change} the clock"
        case "enter_many" if "heads" in details:
            return f"The head count is {details['heads']:,}"
        case "enter" | "enter_many":
            return entered(details, names, tables)
        case "act":
            action = _ACTIONS.get(details["verb"], "An action").format(**details, name=name)
            ruling = "" if command.routine else ", by a ruling"
            return f"{action} in hand {details['number']} at {table}{ruling}"
        case "bust" | "bust_many" | "knock_out" | "record_all_in" | "decline":
            out = [gone_out(each, names, command.tournament) for each in details["out"]]
            if declined := len(details.get("declined", ())):
                out.append(
                    f"{name} stays out" if name else f"No rebuy for {counted(declined, 'player')}"
                )
            winner = f". {names[details['winner']]} wins" if details["winner"] else ""
            return ". ".join(out) + winner
        case "correct_bust":
            instead = gone_out(details["out"][0], names, command.tournament)
            winner = f". {names[details['winner']]} wins" if details.get("winner") else ""
            victims = listed(names[entry] for entry in details.get("victims", ()))
            credit = victims and f". {name} is credited with knocking out {victims}"
            return f"{instead}, and {name} is still in{credit}{winner}"
        case "next_hand" if details.get("after_a_break"):
            return "The break is over, and hand-for-hand play goes on"
        case "rebuy" | "rebuy_at_table" | "re_enter":
            return f"{name} {'re-enters' if command.kind == 're_enter' else 'rebuys'}" + (
                f": {chair_name(tables, details['chair'])}" if details["chair"] else ""
            )
        case "credit_knockout":
            by = listed(names[entry] for entry in details["by_entries"]) or "nobody known"
            return f"{name} was knocked out by {by}"
        case "count_chips":
            agrees = ": they match the chips in play" if details["agrees"] else ""
            return f"Chips are counted for {counted(len(details['counts']), 'player')}{agrees}"
        case kind if kind in money_wording.KINDS:
            return money_wording.sentence(command, name, names.get(details.get("other"), ""))
        case "move" | "balance":
            return moved(details, name, tables)
        case "count":
            return f"{_COUNTS[details['event']]}: {details['live']} left"
        case "call_from_phone":
            return f"{name or 'A player'} calls the director"
        case "take_call" | "note_ruling":
            source = table if details["table"] else "a player"
            noted = "has a note corrected" if details.get("corrected") else "has its ruling noted"
            outcome = "is taken" if command.kind == "take_call" else noted
            return f"The call from {source} {outcome}"
        case "penalise":
            out = [gone_out(each, names, command.tournament) for each in details.get("out", ())]
            return ". ".join([_penalised(details, name), *out])
        case "change_penalty":
            change = "extended" if details["by"] > 0 else "shortened"
            return f"{name}'s penalty is {change} by {counted(abs(details['by']), details['unit'])}"
    words = {"name": name, "other_name": names.get(details.get("other"))}
    return _PLAIN[command.kind].format_map(
        details | words | {"table": table, "Table": capitalised(table)}
    )


def _penalised(details: Details, name: str) -> str:
    sanction = Sanction(Kind(details["kind"]), details["amount"])
    verbs = {Kind.WARNING: "is warned", Kind.DISQUALIFICATION: "is disqualified"}
    when = ", after this hand" if details["waits"] else ""
    verb = verbs.get(sanction.kind, f"sits out {sanction}")
    return f"{name} {verb} for rule {details['rule']}{when}"
