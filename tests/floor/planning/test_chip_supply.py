"""A counted chip set, against the players who came and what they buy."""

import pytest
from django.urls import reverse
from django.utils import timezone

from floor import breaks
from floor.planning import chip_supply
from poker.event.schedules import Period
from screens.parts import level_lists
from screens.tv import page_data, scenes
from tests.nights import Night
from tests.pages import form_fields, words
from tests.plays import field
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

SET = [[25, "green", 150], [100, "black", 150], [500, "purple", 100], [1_000, "yellow", 100]]
DESIGNED = [[25, 8], [100, 8], [500, 4], [1_000, 7]]
LEVELS = [
    *(Period(20, 25, 50), Period(10), Period(20, 100, 200), Period(10)),
    *(Period(20, 1_000, 2_000), Period(20, 5_000, 10_000)),
]


@pytest.fixture
def night_of(time_machine):
    def make(players, **settings):
        usual = {"chip_set": SET, "stack_chips": DESIGNED, "starting_stack": 10_000, "offers": {}}
        return Night(time_machine, field(players), schedule=LEVELS, start=False, **usual | settings)

    return make


def warnings(night):
    return chip_supply.warnings(night.tournament, night.totals(), timezone.now())


def on_the_floor(night):
    return chip_supply.on_the_floor(night.tournament, night.totals(), timezone.now())


def colour_up(night):
    return breaks.checklist(night.tournament, night.totals(), timezone.now()).tasks[-1].detail


@pytest.mark.parametrize(("players", "counts"), [(14, [8, 8, 4, 7]), (16, [8, 8, 6, 6])])
def test_the_stack_is_one_that_the_set_can_make_for_those_who_came(night_of, players, counts):
    night = night_of(players)
    assert [n for _, n in chip_supply.starting_chips(night.tournament, players)] == counts
    assert ("112 yellow 1,000s (you have 100)" in on_the_floor(night)) == (players == 16)


def test_too_many_players_for_any_stack(night_of):
    night = night_of(17)
    assert chip_supply.starting_chips(night.tournament, 17) == []
    assert on_the_floor(night).startswith("You have too few chips for 17 stacks of 10,000")


def test_a_set_that_is_enough_or_is_not_counted_gets_no_warning(night_of):
    assert warnings(night_of(9)) == []
    assert warnings(night_of(30, chip_set=[[*chip[:2], None] for chip in SET])) == []


def test_a_colour_up_that_the_bigger_chips_cannot_cover(night_of):
    night = night_of(14)
    advice = "Your bigger chips make only 100,000 of the 140,000, so keep the purple 500s in play."
    assert warnings(night) == [f"There are too few chips for the colour-up after level 2. {advice}"]
    night.do("start")
    assert colour_up(night).startswith("Fetch about 28 black 100s")
    night.wait(minutes=50)
    assert (colour_up(night), on_the_floor(night)) == (advice, "")


@pytest.mark.parametrize(
    ("players", "order", "smallest"),
    [
        (10, "Colour up the black 100s and purple 500s", 1_000),
        (14, "Colour up the black 100s", 500),
        (16, None, 100),
    ],
)
def test_no_screen_orders_a_colour_up_that_the_set_cannot_make(
    director, night_of, players, order, smallest
):
    night = night_of(players)
    night.do("start")
    night.wait(minutes=55)
    tournament, now = night.tournament, timezone.now()
    shown, checklist = (
        page_data.tv_snapshot(tournament, now),
        breaks.checklist(tournament, night.totals(), now),
    )
    assert shown["colourUps"].get(3) == level_lists.levels(tournament, now)["levels"][3][2] == order
    assert min(value for value, _, leaves in shown["chips"] if leaves is None) == smallest
    assert checklist.tasks[-1].words == (order or "No chips can be coloured up in this break")
    assert scenes.next_break(tournament, now)["colour_up"] == order
    assert checklist.race == (order and (100, smallest))
    night.wait(minutes=10)
    night.tap("deal")
    assert night.hand().setup.chip == smallest
    split = director.get(reverse("table-help", args=[night.code, 1, "split"]))
    assert form_fields(split.text)["chip"] == str(smallest)


def test_late_entries_and_rebuys_use_up_the_case(night_of):
    night = night_of(10, offers={"rebuy": {"offered": True}})
    night.do("start")
    assert warnings(night) == []
    night.do("enter", name="Late")
    assert "only 100,000 of the 110,000" in warnings(night)[0]
    for number in range(5):
        assert on_the_floor(night) == ""
        night.do("bust", f"P{number}", offer=True)
        night.do("rebuy", f"P{number}")
    assert on_the_floor(night) == "The case has 8,750 left in chips: too few for another rebuy."


def test_add_ons_are_expected_from_everyone(night_of):
    night = night_of(9, offers={"add_on": {"offered": True}})
    assert "come to 168,750, but 180,000 are expected" in on_the_floor(night)


def test_more_of_a_chip_is_not_asked_for_than_the_case_holds(night_of):
    night = night_of(10, chip_set=[SET[0], [100, "black", 85], *SET[2:]])
    assert colour_up(night).startswith("Fetch about 2,000 in bigger chips")


class TestDesigning:
    @pytest.fixture
    def night(self, night_of):
        return night_of(14)

    @pytest.fixture
    def send(self, director, night):
        address = reverse("design", args=[night.code])

        def send(page=None, **typed):
            page = page or director.get(address)
            return director.post(address, form_fields(page.text) | typed)

        return send

    def use(self, send, page):
        return send(page, use=page.context["seen"])

    def test_the_proposal_warns_of_a_colour_up_that_the_rebuys_prevent(self, send):
        assert "only 100,000 of the 140,000" in words(send(rebuys=14, antes="none"))

    def test_it_leaves_chips_for_the_add_ons(self, send, night):
        Tournament.objects.filter(pk=night.pk).update(offers={"add_on": {"offered": True}})
        assert send().context["stack"] * 28 <= 168_750

    def test_using_it_twice_saves_it_once(self, send, night):
        page, before = send(rebuys=3), night.tournament.sequence
        assert [self.use(send, page).status_code for _ in range(2)] == [302, 302]
        assert night.tournament.sequence == before + 2

    def test_another_persons_design_is_replaced_only_after_a_question(self, send, night):
        mine, theirs = send(hours=3), send(hours=5)
        self.use(send, theirs)
        asked = self.use(send, mine)
        assert "The list of levels changed since you opened this page" in words(asked)
        assert list(night.tournament.schedule) == theirs.context["schedule"]
        assert self.use(send, send(asked)).status_code == 302
        assert list(night.tournament.schedule) == mine.context["schedule"]

    def test_a_chip_set_that_was_counted_again_is_not_overwritten_unasked(self, send, night):
        page = send()
        Tournament.objects.filter(pk=night.pk).update(chip_set=SET[:3])
        assert "The chip set changed since" in words(self.use(send, page))
        assert night.tournament.chip_set == SET[:3]


@pytest.mark.parametrize("tab", ["", "clock"])
def test_the_console_shows_the_warning(director, night_of, tab):
    page = director.get(f"/t/{night_of(17).code}/console/{tab}")
    assert "too few chips for 17 stacks" in words(page)
