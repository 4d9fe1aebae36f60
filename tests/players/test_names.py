"""One person is entered once, however their name comes in."""

import pytest

from players import entries, roster
from players.models import Player
from poker.refusal import Refusal
from tests.pages import form_fields, words
from tournaments.models import League


def names(night):
    return sorted(entry.name for entry in entries.field(night.tournament))


def ids(*people):
    return [Player.objects.get(name=name).pk for name in people]


@pytest.fixture
def tonight(make_night):
    """Nobody has entered yet. Six regulars played last week."""
    last = make_night("Zoë Bo Łukasz राम", start=False)
    last.do("enter_many", names="Mary Ann\nDan A")
    last.do("start")
    return make_night("", start=False, seed=1)


class TestTickedAndTyped:
    @pytest.mark.parametrize(
        ("regular", "typed"),
        [
            *(
                ("Zoë", typed)
                for typed in ("Zoë", "ZOË", "zoe", "Zoe\u0308", "3.  Zoë\u200b ", "Ｚｏｅ")
            ),
            ("Łukasz", "Lukasz"),
            ("Mary Ann", "mary \xa0 ann"),
        ],
    )
    def test_is_one_player(self, tonight, regular, typed):
        command = tonight.do("enter_many", names=f"{typed}\nNina", players=ids(regular))
        assert names(tonight) == sorted([regular, "Nina"])
        assert tonight.totals().takings == 40_00
        assert command.details["once"] == [tonight.entry(regular).pk]

    def test_so_is_the_name_of_a_merged_duplicate(self, tonight):
        Player.objects.create(name="Bobby", key="bobby", merged_into_id=ids("Bo")[0])
        tonight.do("enter_many", names="bobby", players=ids("Bo"))
        assert names(tonight) == ["Bo"]

    @pytest.mark.parametrize(("regular", "typed"), [("Mary Ann", "Mary-Ann"), ("Dan A", "Dana")])
    def test_other_spacing_is_a_question(self, tonight, regular, typed):
        with pytest.raises(Refusal, match=f"{regular} is ticked, and you typed {typed}") as asked:
            tonight.do("enter_many", names=typed, players=ids(regular))
        answer = {asked.value.remedy.flag: True}
        tonight.do("enter_many", names=typed, players=ids(regular), **answer)
        assert names(tonight) == sorted([regular, typed])

    def test_vowel_signs_are_not_accents(self, tonight):
        tonight.do("enter_many", names="रमा\nरीम", players=ids("राम"))
        assert len(names(tonight)) == 3

    def test_two_regulars_who_differ_by_an_accent_stay_two(self, tonight):
        Player.objects.create(name="Zoe", key="zoe")
        tonight.do("enter_many", names="Zoe", players=ids("Zoë"))
        assert names(tonight) == ["Zoe", "Zoë"]


class TestAlreadyIn:
    def test_one_question_names_everyone_whom_its_answer_covers(self, night):
        with pytest.raises(Refusal, match=r"Ann has already entered\. Bo has already entered"):
            night.do("enter_many", names="Ann\nEve\nBo")

    def test_programs_get_what_they_always_did(self, tonight):
        tonight.do("enter_many", names="Zoë\nDave\nDave")
        tonight.do("enter_many", names="Zoe")
        tonight.do("enter_many", names="Zoë\nBo", players=ids("Bo"), namesake=True)
        assert names(tonight) == ["Bo", "Bo (2)", "Dave", "Dave (2)", "Zoe", "Zoë", "Zoë (2)"]


class TestAnImportedList:
    def preview(self, director, night, text):
        url = f"/t/{night.code}/console/roster"
        page = director.post(url, {"pasted": text})
        fields = form_fields(page.text)
        return words(page), lambda typed=(): director.post(url, fields | dict(typed))

    def test_another_spelling_of_somebody_who_is_in_is_not_ticked(self, director, tonight):
        tonight.do("enter", name="Zoë")
        page, enter = self.preview(director, tonight, "Zoe\nNina")
        assert "Already in, as Zoë" in page
        enter()
        assert names(tonight) == ["Nina", "Zoë"]

    def test_a_namesake_who_is_ticked_on_purpose_enters(self, director, tonight):
        tonight.do("enter", name="Bo")
        self.preview(director, tonight, "Bo\nNina")[1]({"form-0-enter": "on"})
        assert names(tonight) == ["Bo", "Bo (2)", "Nina"]

    def test_somebody_who_entered_since_the_preview_is_questioned(self, director, tonight):
        _, enter = self.preview(director, tonight, "Bo\nNina")
        tonight.do("enter", name="Bo")
        assert "Already in: Bo" in words(enter())
        assert names(tonight) == ["Bo"]

    def test_two_rows_that_come_to_one_regular_are_questioned(self, director, tonight):
        _, enter = self.preview(director, tonight, "Zoë\nZoe K")
        assert "Zoë is ticked twice" in words(enter({"form-1-same": "on"}))
        assert names(tonight) == []

    def test_both_names_of_a_merged_player_give_one_entry(self, director, tonight):
        Player.objects.create(name="Bobby", key="bobby", merged_into_id=ids("Bo")[0])
        self.preview(director, tonight, "Bobby\nBo")[1]()
        assert names(tonight) == ["Bo"]


def test_last_time_is_the_leagues_own_night_and_leaves_out_the_erased(make_night):
    league = League.objects.create(name="Fridays", code="FRI")
    make_night("Ann Bo Cy", league_id=league.pk)
    make_night("Yan Zed", seed=1)
    make_night("", heads=5, seed=2)
    Player.objects.filter(name="Cy").update(erased=True)
    tonight = make_night("", start=False, seed=3, league_id=league.pk)
    assert roster.last_time(tonight.tournament) == ids("Ann", "Bo")
    assert roster.last_time() == ids("Yan", "Zed")
