"""Merging, splitting, renaming and erasing players, through a player's page."""

import re

import pytest

from players import entries
from players.models import Entry, Player
from records import results_mail
from tests.pages import form_fields, words

ROBERT = "robert@example.org"


def player(name):
    return Player.objects.get(name=name)


def records():
    people = Player.objects.order_by("pk").values_list("name", "key", "email", "merged_into")
    return list(people), list(Entry.objects.order_by("pk").values_list("player", flat=True))


class Page:
    """A player's page, as it was when it was opened."""

    def __init__(self, client, name):
        self.client, self.url = client, f"/players/{player(name).pk}"
        self.forms = re.findall(r"(?s)<form.*?</form>", client.get(self.url).text)

    def _send(self, **typed):
        form = next(form for form in self.forms if f'name="{next(iter(typed))}"' in form)
        return words(self.client.post(self.url, form_fields(form) | typed, follow=True))

    def save(self, **typed):
        return self._send(**typed)

    def merge(self, into):
        return self._send(into=player(into).pk)

    def split(self, alias):
        return self._send(split=player(alias).pk)

    def erase(self):
        return self._send(erase=1)


@pytest.fixture
def page(director):
    return lambda name: Page(director, name)


@pytest.fixture(autouse=True)
def nights(make_night):
    """Bob, Robert and Rob have each played one night. Only Robert has an address."""
    names = ("Bob", "Robert", "Rob")
    made = {name: make_night(f"{name} Ann Cy", seed=seed) for seed, name in enumerate(names)}
    Player.objects.filter(name="Robert").update(email=ROBERT)
    return made


class TestTheAddress:
    def test_goes_with_the_merge_and_comes_back_with_the_split(self, page, nights):
        before = records()
        page("Robert").merge("Bob")
        assert player("Bob").email == ROBERT
        assert [entry.name for entry in results_mail.unmailed(nights["Robert"].tournament)] == [
            "Bob"
        ]
        page("Bob").split("Robert")
        assert records() == before

    @pytest.mark.parametrize("own", ["bob@example.org", ROBERT])
    def test_never_replaces_or_takes_away_the_players_own(self, page, own):
        page("Bob").save(email=own)
        before, said = records(), page("Robert").merge("Bob")
        assert player("Bob").email == own
        assert (f"Results go to {own}, and not to {ROBERT}" in said) == (own != ROBERT)
        page("Bob").split("Robert")
        assert records() == before

    def test_that_was_typed_after_the_merge_stays(self, page):
        page("Robert").merge("Bob")
        page("Bob").save(email="new@example.org")
        page("Bob").split("Robert")
        assert (player("Bob").email, player("Robert").email) == ("new@example.org", ROBERT)

    def test_of_another_duplicate_takes_its_place(self, page):
        page("Rob").save(email="rob@example.org")
        page("Robert").merge("Bob")
        page("Rob").merge("Bob")
        page("Bob").split("Robert")
        assert player("Bob").email == "rob@example.org"


class TestSplitting:
    def test_two_merges_are_taken_back_in_either_order(self, page):
        before = records()
        for (keeper, first), (then, second) in (
            (("Bob", "Rob"), ("Rob", "Robert")),
            (("Bob", "Robert"), ("Bob", "Rob")),
        ):
            page("Robert").merge("Rob")
            page("Rob").merge("Bob")
            assert player("Bob").email == ROBERT
            page(keeper).split(first)
            page(then).split(second)
            assert records() == before

    def test_each_has_their_own_name_again(self, page):
        before = records()
        page("Robert").merge("Bob")
        page("Bob").save(name="Robert")
        page("Robert").split("Bob")
        assert records() == before

    def test_refunded_entries_go_back_to_whose_they_were(self, page, nights):
        nights["Bob"].undo(nights["Bob"].do("enter", name="Robert"))
        nights["Robert"].undo(nights["Robert"].do("enter", name="Bob"))
        before = records()
        page("Robert").merge("Bob")
        page("Bob").split("Robert")
        assert records() == before

    def test_a_re_entry_made_since_goes_with_its_night(self, page, nights):
        night = nights["Robert"]
        page("Robert").merge("Bob")
        night.do("bust", "Bob")
        night.do("re_enter", "Bob", override=True)
        page("Bob").split("Robert")
        assert player("Robert").entries.count() == 2


def test_the_advice_for_two_who_finished_one_night_can_be_followed(page, nights):
    night = nights["Bob"]
    night.do("enter", name="Robert")
    assert "take them off" in page("Robert").merge("Bob")
    for name in ("Ann", "Cy", "Robert"):
        night.do("bust", name)
    refusal = page("Robert").merge("Bob")
    assert "take them off" not in refusal
    assert "rename them" in refusal
    night.do("rename", "Robert", name="Robert Hill", someone_else=True)
    assert "Robert is merged into Bob" in page("Robert").merge("Bob")
    assert "Robert Hill" in [entry.name for entry in entries.field(night.tournament)]


class TestAnOldPage:
    def test_a_new_name_keeps_an_address_that_was_added_since(self, page):
        phone = page("Bob")
        page("Robert").merge("Bob")
        phone.save(name="Bobby")
        assert player("Bobby").email == ROBERT

    def test_two_new_names_are_questioned(self, page):
        phone = page("Bob")
        page("Bob").save(name="Bobby")
        assert "was changed to “Bobby”" in phone.save(name="Bob K")
        assert player("Bobby")

    def test_each_button_is_harmless_the_second_time(self, page):
        for name, press in (
            ("Robert", lambda page: page.merge("Bob")),
            ("Bob", lambda page: page.split("Robert")),
            ("Rob", lambda page: page.save(name="Robin")),
            ("Bob", Page.erase),
        ):
            before, opened = records(), page(name)
            press(opened)
            once = records()
            assert "Nothing was changed" not in press(opened)
            assert records() == once != before

    def test_erasing_does_not_take_somebody_who_was_merged_in_since(self, page):
        phone = page("Bob")
        page("Robert").merge("Bob")
        assert "to Bob or Robert" in phone.erase()
        assert not player("Bob").erased

    def test_nothing_is_put_back_on_an_erased_player(self, page):
        phone, other, robert = page("Robert"), page("Bob"), player("Robert").pk
        page("Robert").erase()
        erased = records()
        assert "have been erased" in phone.save(email="again@example.org")
        assert "have been erased" in phone.merge("Bob")
        assert "cannot be merged" in other.merge(f"Former player {robert}")
        assert records() == erased

    def test_a_player_who_was_merged_since_is_not_changed_in_silence(self, page):
        phone, other = page("Robert"), page("Rob")
        page("Robert").merge("Bob")
        merged = records()
        for said in (phone.save(name="Bert"), phone.merge("Rob"), phone.erase()):
            assert "Nothing was changed: Robert has since been merged into Bob" in said
        assert "has since been merged into Bob" in other.merge("Robert")
        assert records() == merged

    def test_a_split_does_not_undo_a_later_merge(self, page):
        page("Robert").merge("Bob")
        phone = page("Bob")
        page("Bob").split("Robert")
        page("Robert").merge("Rob")
        assert "merged into somebody else" in phone.split("Robert")
        assert player("Robert").merged_into == player("Rob")
