"""Two people open the same page and do the same thing. It must take effect once.

The second is refused or questioned, or else changes nothing. Every console command and every
form has a row.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import pytest
from django.apps import apps

from floor.planning import formats
from players.models import Guest, GuestMessage, Player
from tables.models import Call
from tests.consoles import HARMLESS, QUESTIONED, REFUSED, Person, outcome, two_tables
from tests.nights import Night
from tests.pages import form_fields, words
from tests.plays import finish
from tests.servers import ROOT
from tournaments import house
from tournaments.commands import registry
from tournaments.models import League, Level, Template

_NO_MATTER = {"sequence", "sound_test"}  # They count commands.


class Tap(NamedTuple):
    page: str  # In this and in `typed`, a name in braces stands for that player's entry.
    second: str
    typed: dict = {}
    before: Callable = lambda night: None
    night: dict = {}
    control: str = ""  # the command of the form, where a button in it sends another


def doing(kind, who=None, **arguments):
    return lambda night: night.do(kind, who, **arguments)


def out(*names):
    return lambda night: finish(night, *names)


def penalised(penalty):
    return doing("penalise", "Ann", rule=1, penalty=penalty)


def calling(night):
    night.tap("call_director")


def saying(says):
    return lambda night: GuestMessage.objects.create(
        tournament=night.tournament, typed_name="Ivy", says=says
    )


def moved_up(night):
    night.invite("Ivy")
    Guest.objects.update(has_moved_up_unseen=True)


def won(night):
    finish(night, "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus").do("open_cash_box")


def after_a_night_with_debts(night):
    earlier = Night(night._time_machine, "Ann Bo Cy", keeps_cash_box=True, seed=1)
    earlier.do("pay", "Bo")
    finish(earlier, "Ann", "Bo")


UNSTARTED, UNPAID = {"start": False}, {"keeps_cash_box": True}
TAKES_REPLIES = {"guests_may_reply": True}
ANN, STACKS = "player/{Ann}", {"stacks-{Ann}": "900"}
TAPS = {
    "draw": Tap("", QUESTIONED, night=UNSTARTED),
    "start": Tap("", REFUSED, night=UNSTARTED),
    "pause": Tap("", REFUSED),
    "resume": Tap("", REFUSED, before=doing("pause")),
    "next_level": Tap("", QUESTIONED),
    "previous_level": Tap("clock", QUESTIONED, before=lambda night: night.wait(35)),
    "add_time": Tap("clock", QUESTIONED),
    "enter_many": Tap("join", QUESTIONED, {"names": "Ivy"}),
    "check_in": Tap("", REFUSED, before=doing("invite", name="Ivy", reply="yes"), night=UNSTARTED),
    "walk_in": Tap("door/walk-in", QUESTIONED, {"name": "Ivy"}),
    "accept_arrival": Tap("", REFUSED, before=saying("here"), night=TAKES_REPLIES),
    "accept_reply": Tap("", REFUSED, before=saying("yes"), night=TAKES_REPLIES),
    "dismiss_message": Tap("", REFUSED, before=saying("yes"), night=TAKES_REPLIES),
    "invite_many": Tap("guests", HARMLESS, {"names": "Ivy"}),
    "change_reply": Tap("guest/{guest}", QUESTIONED, before=doing("invite", name="Ivy")),
    "move_reserve": Tap(
        "guest/{guest}", QUESTIONED, before=doing("invite_many", names="Ivy, Jo", reply="reserve")
    ),
    "dismiss_moved_up": Tap("", HARMLESS, before=moved_up),
    "withdraw": Tap(ANN, REFUSED),
    "rename": Tap(ANN, QUESTIONED, {"name": "Anna"}),
    "bust": Tap(ANN, REFUSED),
    "bust_many": Tap(ANN, REFUSED, {"out": "{Ann},{Bo}"}),
    "correct_bust": Tap("instead/{Ann}", QUESTIONED, before=out("Ann")),
    "decline": Tap("", REFUSED, before=doing("bust", "Ann", offer=True)),
    "rebuy": Tap(ANN, REFUSED),
    "add_on": Tap(ANN, REFUSED),
    "give_chips": Tap(ANN, QUESTIONED, {"chips": "500"}),
    "set_starting_stack": Tap(ANN, QUESTIONED, {"chips": "500"}),
    "add_on_many": Tap("add-ons", REFUSED, {"add_ons-{Ann}": "0", "add_ons-{Bo}": "0"}),
    "re_enter": Tap(ANN, REFUSED, before=out("Ann")),
    "credit_knockout": Tap("knockout/{exit}", QUESTIONED, {"by": "{Bo}"}, out("Ann")),
    "swap_places": Tap("place/{Ann}", QUESTIONED, before=out("Ann", "Bo")),
    "tie_places": Tap("place/{Ann}", QUESTIONED, before=out("Ann", "Bo")),
    "place_above": Tap("place/{Ann}", QUESTIONED, before=out("Ann", "Bo")),
    "count_chips": Tap("count", QUESTIONED, STACKS),
    "pay_bubble": Tap("money", REFUSED),
    "show_deal": Tap("deal", HARMLESS, control="make_deal"),
    "make_deal": Tap("deal", REFUSED, {"method": "even", "left": "40"}),
    "open_cash_box": Tap("cash", REFUSED),
    "close_cash_box": Tap("cash", REFUSED, night=UNPAID),
    "pay": Tap("payment/{Ann}", REFUSED, {"amount": "5", "method": "cash"}, night=UNPAID),
    "pay_many": Tap("payments", REFUSED, {"owes-{Ann}": "2000"}, night=UNPAID),
    "pay_all": Tap("cash", REFUSED, night=UNPAID),
    "owe": Tap(
        ANN, QUESTIONED, before=lambda night: [night.do("rebuy", "Ann"), night.do("pay_all")]
    ),
    "settle": Tap("cash", REFUSED, before=won),
    "pay_debt": Tap("debts/{debtor}", REFUSED, before=after_a_night_with_debts),
    "had_it_all": Tap("debts/{debtor}", REFUSED, before=after_a_night_with_debts),
    "write_off": Tap("debts/{debtor}", REFUSED, before=after_a_night_with_debts),
    "carry_over": Tap("cash", REFUSED, before=won),
    "move": Tap(ANN, QUESTIONED, before=out("Gus", "Bo")),
    "swap": Tap("swap/{Ann}", QUESTIONED),
    "break_table": Tap("table/2", QUESTIONED, before=out("Ann", "Bo", "Gus", "Hal")),
    "balance": Tap("balance", REFUSED, {"entry": "{Ann}", "seat": "3"}, out("Gus", "Hal")),
    "lock": Tap(ANN, REFUSED),
    "unlock": Tap(ANN, REFUSED, before=doing("lock", "Ann")),
    "block": Tap("table/1/1", REFUSED, before=out("Ann")),
    "unblock": Tap(
        "table/1/1", REFUSED, before=lambda n: finish(n, "Ann").do("block", table=1, seat=1)
    ),
    "add_table": Tap("room", QUESTIONED),
    "edit_table": Tap("table/1", QUESTIONED, {"name": "Kitchen", "seats": "6"}),
    "start_hand_for_hand": Tap("clock", REFUSED),
    "next_hand": Tap("", REFUSED, before=doing("start_hand_for_hand")),
    "end_hand_for_hand": Tap("clock", REFUSED, before=doing("start_hand_for_hand")),
    "penalise": Tap(ANN, QUESTIONED, {"rule": "1"}),
    "change_penalty": Tap(
        "penalty/{penalty}", QUESTIONED, {"by": "5", "reason": "Again"}, penalised("15")
    ),
    "lift_penalty": Tap(
        "penalty/{penalty}", REFUSED, {"reason": "Sorry"}, penalised("15"), control="change_penalty"
    ),
    "miss_hand": Tap("", REFUSED, before=penalised("3 hands")),
    "dismiss_report": Tap("", REFUSED, before=lambda night: night.tap("report", "Ann", rule=1)),
    "take_call": Tap("", REFUSED, before=calling),
    "note_ruling": Tap("call/{call}", HARMLESS, {"ruling": "It stands."}, calling),
    "replan": Tap("finish", REFUSED, {"finish_by": "22:00", "seen": "{plan}"}),
    "tick": Tap("clock", HARMLESS),
    "chip_race": Tap("race/1", REFUSED, {"old": "25", "new": "100", "spares-{Ann}": "3"}),
    "count": Tap("", QUESTIONED, {"event": "rebuy", "live": ""}, night={"names": "", "heads": 8}),
    "show_scene": Tap("tv", HARMLESS),
    "announce": Tap("tv", QUESTIONED, {"text": "Pizza"}),
    "test_sound": Tap("tv", HARMLESS),
    "mute": Tap("tv", HARMLESS),
    "unmute": Tap("tv", HARMLESS, before=doing("mute", sound="minute")),
    "set_language": Tap("tv", HARMLESS),
    "set_theme": Tap("tv", HARMLESS),
    "renew_dealer_link": Tap("link/1", QUESTIONED),
    "renew_helper_link": Tap("link/helper", QUESTIONED),
    "undo": Tap("tv", REFUSED, before=doing("announce", text="Pizza")),
}


class Form(NamedTuple):
    template: str
    page: str  # Names in braces are as for a tap. With no slash first, it is under /t/CODE/.
    typed: dict
    action: str = ""
    preview: dict | None = None  # what is sent first, to get the page that can save
    before: Callable = lambda night: None
    night: dict = {}
    is_new: bool = False  # Two people may each make one, so this is one person's double tap.


FORMS = {
    "new tournament": Form("host/new_tournament", "/new", {"names": "Ivy\nJo"}, is_new=True),
    "same as last time": Form("host/home", "/", {"last": "{code}"}, "/again"),
    "in other money": Form(
        "host/formats/currency",
        "/",
        {"currency": "EUR"},
        "/again",
        {"last": "{code}"},
        lambda night: house.change({"currency": "EUR"}),
    ),
    "from a template": Form("host/formats/index", "/templates", {}, "/again/{template}"),
    "delete a template": Form("host/formats/index", "/templates", {"delete": "{template}"}),
    "save a template": Form("host/form", "console/template", {"name": "Turbo"}),
    "the house": Form("host/house", "/settings", {"club_name": "Aces"}),
    "the time zone": Form(
        "host/zone_offer", "/", {"zone": "Asia/Tokyo", "answer": "money"}, "/settings/zone"
    ),
    "settings": Form("host/form", "console/settings", {"buy_in": "30"}),
    "date and place": Form("host/form", "console/plan", {"venue": "The shed"}, night=UNSTARTED),
    "dealing": Form("host/form", "console/dealing", {"seconds_to_act": "45"}),
    "seating": Form("host/form", "console/seating", {"most_tables": "1"}, night=UNSTARTED),
    "club": Form("host/form", "console/club", {"club_name": "Aces"}),
    "chips": Form("host/settings/chip_set", "console/chips", {"chip-0-owned": "150"}),
    "prices": Form("host/settings/money", "console/terms", {"bounty": "5"}),
    "prizes": Form("host/settings/prizes", "console/prizes", {"note": "5"}),
    "levels": Form("host/settings/levels", "levels", {"form-2-minutes": "15"}),
    "pasted levels": Form(
        "host/imports/paste_form",
        "levels/import",
        {},
        "levels",
        {"pasted": "25/50 20 min\n50/100 20 min"},
    ),
    "design": Form(
        "host/settings/designer", "console/design", {"use": "{use}"}, "", {}, night=UNSTARTED
    ),
    "rules": Form("host/settings/rules", "rules", {"form-0-label": "Phones"}),
    "a list": Form("host/imports/roster_preview", "console/roster", {}, "", {"pasted": "Ivy\nJo"}),
    "replies": Form(
        "host/imports/replies_preview", "console/replies", {}, "", {"pasted": "Ivy\nJo"}
    ),
    "a note": Form(
        "console/penalty_log", "console/conduct", {"ruling": "It stands."}, before=calling
    ),
    "correction": Form(
        "results/correction",
        "results/correct",
        {"first": "{Ann}", "second": "{Bo}", "reason": "Mixed up"},
        before=won,
    ),
    "delete": Form("host/settings/delete", "console/delete", {}),
    "new league": Form("host/leagues/edit", "/leagues/new", {"name": "Tuesdays"}, is_new=True),
    "league": Form("host/leagues/edit", "/league/FRIDAY/edit", {"name": "Saturdays"}),
    "next season": Form("host/leagues/edit", "/league/FRIDAY/next-season", {"name": "Spring"}),
    "next night": Form(
        "host/leagues/standings",
        "/league/FRIDAY",
        {"last": "{code}"},
        "/league/FRIDAY/next-night",
        before=won,
    ),
    "an adjustment": Form(
        "host/leagues/special_points",
        "/league/FRIDAY/adjustments",
        {"player": "{player}", "points": "5", "reason": "Hosted"},
    ),
    "delete a league": Form("host/leagues/delete", "/league/FRIDAY/delete", {}),
    "rename": Form("host/roster/player", "/players/{player}", {"name": "Anna"}),
    "merge": Form("host/roster/player", "/players/{player}", {"into": "{stranger}"}),
    "erase": Form("host/roster/player", "/players/{player}", {"erase": "1"}, before=won),
    "invite": Form("host/signing_in/directors", "/directors", {"name": "Kim"}),
}
# These need a mail server, a worker, a hand or a session of their own, and are sent twice there.
ELSEWHERE = {
    "results/results": "tests/records/test_results_mail.py",
    "host/leagues/final": "tests/players/leagues/test_finals.py",
    "host/leagues/final_payout": "tests/players/leagues/test_finals.py",
    "host/invitation": "tests/records/test_invitation.py",
    "host/imports/results": "tests/records/test_tdt_import.py",
    "host/imports/results_preview": "tests/records/test_past_nights.py",
    "results/past_night": "tests/records/test_past_nights.py",
    "host/imports/encoding_menu": "It only shows a preview again, and stores nothing.",
    "host/imports/grid": "It only shows a preview again, and stores nothing.",
    **dict.fromkeys(("host/backups", "host/restore"), "tests/screens/host/test_restoring.py"),
    "host/signing_in/api_tokens": "tests/screens/host/test_api_tokens.py",
    "help/split": "tests/screens/help/test_contradictions.py",
    **dict.fromkeys(
        ("host/signing_in/link", "host/signing_in/sign_in", "host/signing_in/password"),
        "tests/screens/access/test_repeats.py",
    ),
}


def test_every_form_has_a_row():
    folder = ROOT / "templates"
    posting = [
        path for path in folder.rglob("*.html") if 'method="post"' in path.read_text("utf-8")
    ]
    found = {path.relative_to(folder).with_suffix("").as_posix() for path in posting}
    assert found == {form.template for form in FORMS.values()} | ELSEWHERE.keys()


def test_every_console_command_has_a_row():
    sent_only_by_programs = {"enter", "invite"}
    assert TAPS.keys() | sent_only_by_programs == registry.for_console().keys()


def everything():
    """Every stored row but the journal's."""
    labels = ("tournaments", "players", "tables")
    models = [m for m in apps.get_models(True) if m._meta.app_label in labels]
    return {
        model.__name__: [
            {
                name: value
                for name, value in row.items()
                if name not in _NO_MATTER and (model, name) != (Level, "id")
            }
            for row in model._base_manager.order_by("pk").values()
        ]
        for model in models
        if model.__name__ != "Command"
    }


def ids(night, person):
    known = {row["name"]: row["id"] for row in night.state()["entries"]}
    if "Ann" in known:
        ann = night.entry("Ann")
        known["debtor"] = ann.player_id
        known["exit"] = ann.eliminations.values_list("pk", flat=True).first()
        known["penalty"] = ann.penalties.values_list("pk", flat=True).first()
    plan = person.client.get(f"{person.console}finish?finish_by=22:00").text
    seen = re.search(r'name="seen" value="(.*?)"', plan)
    known["guest"] = Guest.objects.values_list("pk", flat=True).first()
    call = Call.objects.values_list("pk", flat=True).first()
    return known | {"call": call, "plan": seen and seen[1]}


@pytest.mark.parametrize("kind", TAPS)
def test_a_command_that_two_people_send_takes_effect_once(make_night, kind):
    tap = TAPS[kind]
    night = two_tables(make_night, **tap.night)
    tap.before(night)
    night.wait(0, 15)
    first, second = Person(night), Person(night)
    known = ids(night, first)
    typed = {name.format_map(known): text.format_map(known) for name, text in tap.typed.items()}
    page = tap.page.format_map(known)
    mine, theirs = (each.look(page, tap.control or kind) | typed for each in (first, second))

    done = first.send(kind, mine)
    assert outcome(done) == HARMLESS, words(done)
    once = everything()
    again = second.send(kind, theirs)
    assert outcome(again) == tap.second, words(again)
    assert everything() == once


@pytest.mark.parametrize("name", FORMS)
def test_a_form_that_two_people_send_takes_effect_once(make_night, settings, tmp_path, name):
    form, settings.DATA_DIR = FORMS[name], tmp_path
    night = two_tables(
        make_night, league_id=League.objects.create(name="Fridays", code="FRIDAY").pk, **form.night
    )
    formats.save(night.tournament, "Usual", whole=True)
    form.before(night)
    first, second = Person(night), Person(night)
    known = ids(night, first) | {"code": night.code, "template": Template.objects.get().pk}
    known["stranger"] = Player.objects.create(name="Annie", key="annie").pk
    known["player"] = night.entry("Ann").player_id

    def address(path):
        return (path if path.startswith("/") else f"/t/{{code}}/{path}").format_map(known)

    def filled(person):
        page = person.client.get(address(form.page))
        if form.preview is not None:
            asked = form_fields(page.text) | {
                k: v.format_map(known) for k, v in form.preview.items()
            }
            page = person.client.post(address("/again" if "last" in asked else form.page), asked)
        known["use"] = "".join(re.findall(r'name="use" value="(.*?)"', page.text))
        forms = page.text.split("<form")
        ours = (each for each in forms if any(f'name="{name}"' in each for name in form.typed))
        fields = form_fields(next(ours, page.text))
        return fields | {k: v.format_map(known) for k, v in form.typed.items()}

    mine = filled(first)
    theirs = mine if form.is_new else filled(second)
    before, action = everything(), address(form.action or form.page)
    done = first.client.post(action, mine)
    once = everything()
    assert once != before, words(done)
    again = (first if form.is_new else second).client.post(action, theirs)
    assert again.status_code < 500, words(again)
    assert everything() == once
