"""Every command is declared once, and a declaration that lacks something fails at import."""

import ast
from typing import NotRequired, TypedDict

import pytest
from django.core.exceptions import ImproperlyConfigured

from common.forms.argument_forms import EntryForm
from floor import dispatch, log_sentences
from players import entries
from poker.refusal import Refusal
from tests.servers import ROOT
from tournaments.commands import journal, registry
from tournaments.commands.journal import Origin
from tournaments.commands.registry import FLOOR, TABLE, Clash, Final

RUN_BY_PAGES_OR_THE_SERVER = {
    *("create", "edit_levels", "edit_settings", "edit_rules", "set_prizes", "correct_results"),
    *("import", "add_results", "set_back", "edit_roster", "record_all_in", "show_cards_on_tv"),
    "correct_past_night",
    "paste_replies",
    *("settled_later", "hand_over"),
}
WHOLE = {"undo": Final("Ask for it back."), "describe": "{name} tips {amount:,}", "roles": FLOOR}


class Tip(TypedDict):
    entry: int
    amount: int
    note: NotRequired[str]


def tip(context) -> Tip:
    return {"entry": entries.field(context.tournament).first().pk, "amount": 1_500}


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_kinds", dict(registry._kinds))


def test_every_kind_has_an_inverse_or_is_declared_final():
    tapped = {*registry.for_console(), *registry.for_tables(), *registry.for_phones()}
    assert {kind.name for kind in registry.every()} == tapped ^ RUN_BY_PAGES_OR_THE_SERVER
    assert all(callable(kind.undo) for kind in registry.every())


def test_a_clash_names_only_kinds_that_exist():
    named = {name for kind in registry.every() for clash in kind.clashes for name in clash.kinds}
    assert len(named) > 30
    assert named <= {kind.name for kind in registry.every()}


@pytest.mark.parametrize("forgotten", WHOLE)
def test_the_inverse_the_sentence_and_the_roles_cannot_be_left_out(forgotten):
    with pytest.raises(TypeError, match=forgotten):
        registry.command("tip", **{key: WHOLE[key] for key in WHOLE.keys() - {forgotten}})


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("pause", {}, "Another command has that name"),
        ("pause", {"roles": TABLE}, "same inverse and sentence"),
        ("tip", {"undo": None}, "Give it an inverse"),
        ("tip", {"describe": ""}, "Give it a sentence"),
        ("tip", {"describe": "{name} tips {amuont}"}, "amuont"),
        ("tip", {"describe": "{name} tips, and says {note}"}, "note"),
        ("tip", {"describe": "{name} tips {other_name}"}, 'do not always have "other"'),
        ("tip", {"describe": "{name} tips at {table}"}, 'do not always have "table"'),
        ("tip", {"describe": "{name} tips {amount:money}"}, "cannot format"),
        ("tip", {"describe": "{name:,} tips"}, "cannot format"),
        ("tip", {"form": EntryForm}, "does not take"),
        ("tip", {"clashes": (Clash(("tip",), same="plyer"),)}, "plyer"),
        ("tip", {"public": True, "roles": TABLE}, "can be public"),
        ("tip", {"public": True, "form": None}, "can be public"),
    ],
)
def test_a_wrong_declaration_is_refused(name, changes, message):
    with pytest.raises(ImproperlyConfigured, match=message):
        registry.command(name, **WHOLE | changes)(tip)


def test_a_form_must_give_every_argument_that_its_function_needs():
    def tip_somebody(context, *, entry, amount) -> Tip: ...

    with pytest.raises(ImproperlyConfigured, match=r"no field for \['amount'\]"):
        registry.command("tip", form=EntryForm, **WHOLE)(tip_somebody)


def kinds_named_in(node):
    """The parts of a syntax node that name kinds of command, in the ways that the code does so."""
    match node:
        case ast.Assign(targets=[ast.Name(id=name)]) if name.endswith("KINDS"):
            return [node.value]
        case ast.keyword(arg="kind" | "kind__in"):
            return [node.value]
        case ast.Compare(left=ast.Attribute(attr="kind")):
            return node.comparators
        case ast.Call(func=ast.Name(id="followed_by") | ast.Attribute(attr="followed_by")):
            return node.args
    return []


def test_the_code_looks_only_for_kinds_that_exist():
    named = {
        text.value
        for package in ("tournaments", "players", "tables", "floor", "screens")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        for part in kinds_named_in(node)
        for text in getattr(part, "elts", [part])
        if isinstance(text, ast.Constant) and isinstance(text.value, str)
    }
    of_jobs_and_files = {"backup", "break", "skipped"}
    assert len(named) > 40
    assert named - {kind.name for kind in registry.every()} == of_jobs_and_files


def test_one_declaration_is_enough_for_a_tap_the_log_and_undo_but_is_not_public(night, director):
    registry.command("tip", **WHOLE)(tip)
    page = f"/t/{night.code}/console/"
    reply = director.post(f"{page}do/tip", headers={"Idempotency-Key": "a"})
    assert "Ann tips 1,500" in reply.text
    assert "Ann tips 1,500" in director.get(f"{page}log").text
    with pytest.raises(Refusal, match="Ask for it back"):
        night.do("undo", command=night.tournament.sequence)
    assert "tip" not in registry.for_api()


def test_an_undeclared_kind_never_reaches_the_journal(night):
    before = night.tournament.sequence
    with pytest.raises(KeyError, match="tip"):
        journal.run(night.pk, "tip", tip, origin=night.origin(), request=None)
    assert night.tournament.sequence == before


def test_the_journal_refuses_every_role_that_a_command_does_not_list(night):
    refused = 0
    for kind in registry.every():
        for role in {"director", "helper", "dealer", "player"} - kind.roles:
            # A table has its own declarations of a few of the console's commands.
            if role != "dealer" or kind.name not in registry.for_tables():
                with pytest.raises(Refusal, match="Only the"):
                    journal.run(night.pk, kind.name, tip, origin=Origin("a", role), request=None)
                refused += 1
    assert refused > 150


@pytest.mark.parametrize("name", sorted(RUN_BY_PAGES_OR_THE_SERVER))
def test_a_page_s_command_cannot_be_tapped(night, name):
    with pytest.raises(KeyError):
        dispatch.submit(night.tournament, name, {}, night.origin())
    with pytest.raises(KeyError):
        dispatch.submit_at_table(night.tournament, 1, name, {}, night.origin())


def test_many_rows_are_worded_in_three_queries(night, django_assert_num_queries):
    for name in ("Ann", "Bo", "Cy"):
        night.undo(night.do("rebuy", name))
    night.do("block", table=1, seat=9)
    tournament = night.tournament
    rows = list(tournament.commands.order_by("-sequence"))
    with django_assert_num_queries(3):
        worded = log_sentences.sentences(tournament, rows)
    assert worded[:3] == ["Seat 9 at table 1 is blocked", "Undone: Cy rebuys", "Cy rebuys"]
