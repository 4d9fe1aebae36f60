"""What a night carries over, and what happens to it when either night changes."""

import pytest

from floor import log_sentences
from players.debts import open_debts
from players.models import Player
from poker.refusal import Refusal
from records import deletion
from records.backups import backup_files
from tests.endings import post_correction
from tests.pages import form_fields, words
from tests.players.debts.weeks import debt_of, notes, pay, sheet, tick
from tests.plays import LADDER, finish

GUS_OWES_ANN = {"Gus": "owes $20 from week 1", "Ann": "may be owed $20 from week 1"}
ANN_WAITS = {"Ann": "may be owed $20 from week 1"}


@pytest.fixture
def old(weeks, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return weeks.with_a_debt()


@pytest.fixture
def new(weeks, old):
    return weeks.next()


class TestWhatCarriesOver:
    def test_a_debt_does_but_not_a_prize_from_the_box(self, old, new):
        assert (notes(old), notes(new)) == ({}, GUS_OWES_ANN)

    @pytest.mark.parametrize("has_a_box", [False, True])
    def test_nothing_does_if_nobody_was_marked_as_paid(self, weeks, has_a_box):
        finish(weeks.next(keeps_cash_box=has_a_box), "Gus", "Cy", "Bo")
        assert notes(weeks.next()) == {}

    def test_a_debt_that_a_prize_covers_does_not(self, weeks):
        night = weeks.next()
        for name in ("Bo", "Cy", "Gus"):
            night.do("pay", name)
        finish(night, "Gus", "Cy", "Bo")
        assert notes(weeks.next()) == {}

    def test_a_prize_is_asked_about_if_another_was_ticked_off(self, weeks):
        old = weeks.next(ladder=LADDER)
        old.do("pay_all")
        finish(old, "Gus", "Cy", "Bo")
        new = weeks.next()
        assert notes(new) == {}
        tick(old, "the box", "Ann")
        assert notes(new) == {"Bo": "may be owed $30 from week 1"}
        with pytest.raises(Refusal, match="this night’s prizes"):
            pay(new, "Bo")
        pay(new, "Bo", "already")
        assert (notes(new), sheet(old)["in_box"], sheet(new)["in_box"]) == ({}, 0, 0)

    def test_the_host_chooses(self, old, new):
        nothing = old.do("carry_over", carries="nothing")
        assert notes(new) == {}
        everything = old.do("carry_over", carries="everything")
        assert notes(new)["Ann"] == "may be owed $80 from week 1"
        old.undo(everything)
        old.undo(nothing)
        assert notes(new) == GUS_OWES_ANN

    def test_an_imported_night_never_carries_anything(self, old, new):
        old.tournament.commands.filter(kind="start").update(kind="import")
        old.do("pay", "Gus", amount="5")
        assert notes(new) == {}
        with pytest.raises(Refusal, match="tracked here"):
            old.do("carry_over", carries="everything")

    def test_debts_skip_weeks_and_add_up(self, weeks, old):
        finish(weeks.next("Ann Bo", keeps_cash_box=False), "Bo")
        third = weeks.with_a_debt()
        weeks.with_a_debt(currency="EUR")
        assert notes(third)["Gus"] == "owes $20 from week 1"
        assert notes(weeks.next("Bo Cy"))["Gus"] == "owes $40 and €20 from 3 nights"


class TestPaying:
    def test_it_counts_only_in_the_box_of_the_night_where_it_is_paid(self, old, new):
        before = new.totals(), old.totals()
        command = pay(new, "Gus")
        said = "Gus pays an earlier night’s $20 in cash. It is for Ann, unless they have had it"
        assert log_sentences.sentence(command) == said
        assert (sheet(old)["in_box"], sheet(new)["in_box"]) == (60_00, 20_00)
        assert (new.totals(), old.totals(), sheet(new)["unpaid"]) == (*before, 80_00)
        with pytest.raises(Refusal, match="Gus owes nothing"):
            old.do("pay", "Gus")
        assert notes(new) == notes(old) == ANN_WAITS
        handed_over = pay(new, "Ann")
        assert (notes(new), sheet(new)["in_box"]) == ({}, 0)
        with pytest.raises(Refusal, match="since been handed over"):
            new.undo(command)
        new.undo(handed_over)
        new.undo(command)
        assert (notes(new), sheet(new)["in_box"]) == (GUS_OWES_ANN, 0)

    def test_a_debt_to_the_host_is_not_also_counted_in_its_own_night(self, weeks):
        old, new = weeks.with_a_debt(fee=5_00), weeks.next()
        assert notes(new) == {"Gus": "owes $20 from week 1"}
        pay(new, "Gus")
        assert (notes(new), sheet(old)["with_host"], sheet(new)["in_box"]) == ({}, 0, 20_00)

    def test_it_does_not_start_tonights_cash_box(self, weeks, old):
        new = weeks.next(keeps_cash_box=False)
        pay(new, "Gus")
        assert not new.tournament.keeps_cash_box

    def test_it_is_taken_once(self, weeks, old, new):
        other, debt = weeks.next(), debt_of(new, "Gus")
        ticked = tick(old, "Gus", "Ann")
        assert notes(new) == {}
        with pytest.raises(Refusal, match="just been settled"):
            new.do("pay_debt", debt=debt)
        old.undo(ticked)
        debt = debt_of(new, "Gus")
        other.do("pay_debt", debt=debt)
        with pytest.raises(Refusal, match="just been settled"):
            new.do("write_off", debt=debt)

    def test_it_is_undone_where_it_was_paid(self, old, new):
        pay(new, "Gus")
        with pytest.raises(Refusal, match="recorded at week 2"):
            old.undo(old.tournament.commands.latest("sequence"))

    def test_other_money_stays_out_of_the_box(self, weeks, old):
        new = weeks.next(currency="JPY")
        with pytest.raises(Refusal, match="in USD"):
            pay(new, "Gus")
        assert "$20" in log_sentences.sentence(pay(new, "Gus", "transfer"))
        assert (notes(new), open_debts.taken(new.tournament).total()) == (ANN_WAITS, 0)

    def test_writing_off_moves_no_money(self, old, new):
        command = new.do("write_off", debt=debt_of(new, "Gus"))
        gus = next(account for account in sheet(old)["accounts"] if account.name == "Gus")
        assert gus.summary(old.tournament) == "Bought $20, paid $0, $20 written off"
        assert (notes(new), gus.due, sheet(old)["unpaid"], sheet(new)["in_box"]) == ({}, 0, 0, 0)
        new.undo(command)
        assert notes(new) == GUS_OWES_ANN


class TestLaterChanges:
    def test_a_correction_changes_who_is_owed(self, director, old, new):
        post_correction(director, old, {"Ann": 2, "Bo": 1}, None)
        assert notes(new) == {"Gus": "owes $20 from week 1", "Bo": "may be owed $20 from week 1"}

    def test_a_correction_does_not_revive_what_was_written_off(self, director, old, new):
        new.do("write_off", debt=debt_of(new, "Gus"))
        post_correction(director, old, {"Ann": 2, "Bo": 1}, None)
        assert notes(new) == {}

    def test_reopening_withdraws_a_debt_but_keeps_a_payment(self, old, new):
        def reopen():
            old.undo(old.tournament.commands.filter(kind="bust").latest("sequence"))

        reopen()
        assert notes(new) == {}
        old.do("bust", "Bo")
        pay(new, "Gus")
        reopen()
        old.do("bust", "Bo")
        assert (notes(new), sheet(new)["in_box"]) == (ANN_WAITS, 20_00)

    def test_the_old_night_is_not_deleted_while_money_is_held(self, director, old, new):
        path = f"/t/{old.code}/console/delete"
        assert "Gus owes $20, which may be for Ann" in words(director.get(path))
        pay(new, "Gus")
        for page in (director.get(path), director.post(path, follow=True)):
            assert "you are holding $20 for Ann" in words(page)
            assert "Back up and delete" not in words(page)
        assert (notes(new), backup_files.kept()) == (ANN_WAITS, [])
        pay(new, "Ann")
        deletion.delete(old.tournament)
        assert (notes(new), sheet(new)["in_box"]) == ({}, 0)

    def test_a_backup_restores_live_debts(self, weeks, old, new):
        second, third = weeks.with_a_debt(), weeks.next()
        paid = pay(third, "Gus")
        owing = {"Gus": "owes $20 from week 3", "Ann": "may be owed $40 from 2 nights"}
        assert notes(third) == owing
        backup = backup_files.keep("night")
        pay(third, "Ann")
        tick(second, "Gus", "Ann")
        assert notes(third) == {}
        backup_files.restore(backup)
        assert (notes(third), sheet(third)["in_box"]) == (owing, 20_00)
        third.undo(paid)
        pay(third, "Gus", "already")
        assert (notes(third)["Gus"][:8], sheet(third)["in_box"]) == ("owes $20", 0)

    def test_deleting_the_old_night_leaves_the_hosts_cash_in_the_box(
        self, weeks, settings, tmp_path
    ):
        settings.DATA_DIR = tmp_path
        old, new = weeks.with_a_debt(fee=5_00), weeks.next()
        command = pay(new, "Gus")
        deletion.delete(old.tournament)
        assert (notes(new), sheet(new)["in_box"]) == ({}, 20_00)
        assert log_sentences.sentence(command).startswith("Somebody pays")
        new.undo(command)
        assert sheet(new)["in_box"] == 0

    def test_deleting_the_new_night_leaves_the_debt_paid(self, weeks, old, new):
        pay(new, "Gus")
        deletion.delete(new.tournament)
        third = weeks.next()
        assert notes(third) == ANN_WAITS
        old.undo(old.tournament.commands.latest("sequence"))
        assert notes(third) == GUS_OWES_ANN

    def test_a_debt_follows_a_merge_a_split_and_an_erasure(self, weeks, director, old):
        new = weeks.next("Bo Angus")
        gus, angus = old.entry("Gus").player_id, new.entry("Angus").player_id

        def post(player, **data):
            forms = director.get(f"/players/{player}").text.split("<form")
            form = next(each for each in forms if f'name="{next(iter(data))}"' in each)
            assert director.post(f"/players/{player}", form_fields(form) | data).status_code == 302

        post(gus, into=angus)
        assert notes(new)["Angus"] == "owes $20 from week 1"
        post(angus, split=gus)
        assert notes(new) == GUS_OWES_ANN
        post(gus, erase=1)
        pay(new, Player.objects.get(pk=gus).name)
        assert notes(new) == ANN_WAITS
