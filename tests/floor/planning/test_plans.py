"""Repeating a night copies what the host planned, and nothing that happened in it."""

import contextlib
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.forms import model_to_dict
from django.utils import timezone

from common.tokens import new_secret
from floor.planning import formats
from players import entries
from poker.refusal import Refusal
from tables import seats
from tests.editing import Page, again, chips
from tests.pages import words
from tests.plays import LEVELS, confirm, field, proposal
from tests.tournaments.test_sale_ends import edit
from tournaments import house, rulebook
from tournaments.commands.journal import Origin
from tournaments.models import Command, Template, Tournament

BY_CHANCE = ("id", "code", "helper_secret", "creation_key", "created_at")


def everything(tournament):
    tables = seats.tables(tournament).values_list("number", "name", "size", "blocked")
    columns = model_to_dict(tournament, exclude=BY_CHANCE)
    return columns, tournament.schedule, list(tables), rulebook.rows(tournament)


def repeated(night):
    return everything(
        formats.play_again(formats.template_from(night.tournament), Origin(new_secret()))
    )


def from_a_template(night):
    formats.save(night.tournament, "Usual", whole=True)
    return everything(formats.play_again(Template.objects.get(), Origin(new_secret())))


def steps(night, director, rng):
    """Things that happen in a night, by name. Each says whether it was done, or is refused."""

    def someone():
        return rng.choice(list(entries.live(night.tournament))).name

    def table():
        return rng.choice(list(seats.room(night.tournament).values()))

    def replan():
        end = timezone.now().astimezone(night.tournament.zone)
        end += timedelta(minutes=rng.randint(70, 240))
        return night.do("replan", finish_by=f"{end:%H:%M}")

    def type_amounts():
        first = night.totals().pool - 10_00
        return Page(director, "prizes", night).save(way="amounts", amounts=f"{first / 100}\n10")

    def edit_levels():
        last = len(night.tournament.schedule) - 1
        return Page(director, "../levels", night).save(
            **{f"form-{last}-minutes": rng.randint(5, 9)}
        )

    def add_a_seat():
        layout = table()
        return night.do("edit_table", table=layout.number, name=layout.name, seats=layout.size + 1)

    def undo():
        undoable = night.tournament.commands.exclude(kind__in=("undo", "start"))
        began = night.tournament.commands.get(kind="start").sequence
        last = undoable.filter(sequence__gt=began, undone=False).order_by("sequence").last()
        return last and night.undo(last)

    def deal():
        live = entries.live(night.tournament)
        each = night.totals().chips // len(live)
        stacks = {str(entry.pk): each for entry in live}
        stacks[str(live[0].pk)] += night.totals().chips - each * len(live)
        return len(live) <= 4 and night.do("make_deal", method="icm", stacks=stacks, left="5")

    return {
        "bust": lambda: night.do("bust", someone()),
        "rebuy": lambda: night.do("rebuy", someone(), override=True),
        "enter": lambda: night.do("enter", name=f"Late{rng.randrange(10**6)}", override=True),
        "balance": lambda: proposal(night) and confirm(night),
        "replan": replan,
        "edit levels": edit_levels,
        "bubble": lambda: night.do("pay_bubble", amount="5"),
        "amounts": type_amounts,
        "added": lambda: Page(director, "terms", night).save(added=rng.randint(1, 50)),
        "guarantee": lambda: Page(director, "terms", night).save(guarantee=rng.randint(200, 300)),
        "shares": lambda: Page(director, "prizes", night).save(way="percents", percents="55 45"),
        "note": lambda: Page(director, "prizes", night).save(way="usual", note=rng.choice((1, 2))),
        "dealing": lambda: Page(director, "dealing", night).save(
            seconds_to_act=15, hide_stacks="on"
        ),
        "penalties": lambda: Page(director, "seating", night).save(penalty_ladder="warning"),
        "extend": lambda: Page(director, "terms", night).save(rebuy_until=rng.randint(2, 6)),
        "seating": lambda: Page(director, "seating", night).save(most_tables=rng.randint(4, 9)),
        "add table": lambda: night.do("add_table"),
        "add seat": add_a_seat,
        "block": lambda: night.do("block", table=table().number, seat=rng.randint(1, 5)),
        "theme": lambda: night.do("set_theme", theme="plum"),
        "cash box": lambda: night.do("open_cash_box"),
        "deal": deal,
        "undo": undo,
    }


@pytest.mark.exhaustive
def test_a_night_repeats_the_same_whether_or_not_it_was_played(make_night, director):
    done = Counter()
    for seed in range(6):
        rng = Random(seed)
        night = make_night(
            field(rng.randint(6, 8)),
            seed=seed,
            start=False,
            schedule=LEVELS,
            starting_stack=10_000,
            table_size=5,
            final_table_size=6,
            bounty=rng.choice((0, 5_00)),
            guarantee=rng.choice((0, 100_00)),
            note=rng.choice((None, 5_00)),
            ladder=rng.choice(({}, {"percents": [7_000, 3_000]})),
            offers={"rebuy": {"offered": True, "until_break": True}},
        )
        night.do("edit_table", table=1, name="Kitchen", seats=5)
        planned = repeated(night)
        night.do("start")
        possible = steps(night, director, rng)
        for name in [*rng.sample(list(possible) * 2, 28), *["balance", "bust"] * 4, "deal"]:
            night.wait(rng.randint(0, 6))
            with contextlib.suppress(Refusal):
                done[name] += bool(not night.tournament.finished_at and possible[name]())
        assert repeated(night) == from_a_template(night) == planned, seed
    assert all(done[name] for name in possible), done
    assert done.total() >= 100, done


def test_a_paid_bubble_stays_with_its_night(director, make_night):
    night = make_night(field(10), buy_in=15_00)
    night.do("pay_bubble", amount="15")
    new = again(director, night)
    director.post(
        f"/t/{new.code}/console/do/enter_many",
        {"names": field(6).replace(" ", "\n")},
        headers={"Idempotency-Key": "six"},
    )
    assert entries.totals(Tournament.objects.get(pk=new.pk)).prizes == [63_00, 27_00]


def test_a_bubble_that_an_earlier_release_made_into_amounts_gives_way_to_the_shares(
    director, night
):
    paid, shares = night.do("pay_bubble", amount="10"), {"percents": [6_000, 4_000]}
    Command.objects.filter(pk=paid.pk).update(details=paid.details | {"before": [shares, None]})
    Tournament.objects.update(ladder={"amounts": [42_00, 28_00, 10_00]})
    assert again(director, night).ladder == shares


def test_the_host_is_told_what_was_not_copied(director, make_night):
    night = make_night(schedule=LEVELS, starting_stack=10_000, added=10_00)
    night.do("replan", finish_by="21:30")
    page = words(director.post("/again", {"last": night.code}, follow=True))
    assert "Not copied from that night: changes to the levels and added money" in page
    assert Tournament.objects.latest("pk").schedule == LEVELS
    plain = make_night(seed=1)
    assert "Not copied" not in words(director.post("/again", {"last": plain.code}, follow=True))


def test_a_replan_before_the_start_is_left_out_and_an_edit_before_it_is_kept(director, make_night):
    night = make_night(schedule=LEVELS, starting_stack=10_000, start=False)
    assert Page(director, "../levels", night).save(**{"form-0-minutes": 30})
    night.do("replan", finish_by="21:50")
    assert again(director, night).schedule == [LEVELS[0]._replace(minutes=30), *LEVELS[1:]]


def repeat(director, night):
    page = director.post("/again", {"last": night.code}, follow=True)
    return Tournament.objects.latest("pk"), words(page)


def test_a_replan_that_was_edited_before_the_start_is_pointed_out(director, make_night):
    night = make_night(schedule=LEVELS, starting_stack=10_000, start=False)
    night.do("replan", finish_by="21:50")
    assert Page(director, "../levels", night).save(**{"form-0-minutes": 30})
    assert "The levels still have that night's “Finish by 21:50”" in repeat(director, night)[1]
    edit(night, LEVELS)
    assert "Finish by 21:50" not in repeat(director, night)[1]


def test_prices_that_were_corrected_in_play_are_kept_and_named(director, night):
    assert Page(director, "terms", night).save(rebuy_price="10", bounty="2")
    new, said = repeat(director, night)
    assert (new.offer("rebuy").price, new.bounty) == (10_00, 2_00)
    assert "Copied as changed during that night: the bounty and the terms of rebuys" in said


@pytest.mark.parametrize("is_in_play", [True, False])
@pytest.mark.parametrize(
    ("path", "typed", "column", "named"),
    [
        ("terms", {"guarantee": "300"}, "guarantee", "the guarantee"),
        ("prizes", {"way": "percents", "percents": "60 40"}, "ladder", "the prize percentages"),
        ("prizes", {"note": "5"}, "note", "the smallest note"),
        ("dealing", {"seconds_to_act": "15"}, "seconds_to_act", "the dealing settings"),
        ("seating", {"most_tables": "3"}, "most_tables", "the seating"),
        ("seating", {"penalty_ladder": "warning"}, "penalty_ladder", "the settings for penalties"),
    ],
)
def test_a_decision_in_play_stays_with_its_night(
    director, make_night, is_in_play, path, typed, column, named
):
    night = make_night(start=is_in_play)
    before = getattr(night.tournament, column)
    assert Page(director, path, night).save(**typed)
    assert (after := getattr(night.tournament, column)) != before
    new, said = repeat(director, night)
    assert getattr(new, column) == (before if is_in_play else after)
    assert (f"Not copied from that night: a change to {named}" in said) == is_in_play


def test_saving_a_template_says_what_it_leaves_out(director, night):
    assert Page(director, "terms", night).save(guarantee="300")
    assert Page(director, "template", night).save()
    assert "Not copied from that night: a change to the guarantee" in words(director.get("/"))


def test_a_guarantee_that_is_copied_is_pointed_out(director, make_night):
    assert "It guarantees a pool of $300" in repeat(director, make_night(guarantee=300_00))[1]


def test_a_cash_box_that_was_opened_on_the_night_points_to_settings(director, night):
    night.do("open_cash_box")
    assert "To have it every time, use Settings" in repeat(director, night)[1]
    assert Page(director, "/settings").save(keeps_cash_box="on")
    assert "To have it every time" not in repeat(director, night)[1]


def test_a_template_may_keep_the_levels_as_they_were_played(director, make_night):
    night = make_night(schedule=LEVELS, starting_stack=10_000)
    assert "as they are now" not in words(Page(director, "template", night).response)
    night.do("replan", finish_by="21:30")
    assert Page(director, "template", night).save(as_played="on")
    assert Template.objects.get().schedule == night.tournament.schedule != LEVELS


def test_an_earlier_releases_template_leaves_the_houses_settings_alone(director, night):
    content = formats.capture(night.tournament, whole=True)
    content["settings"] |= {"chip_set": [], "time_zone": "UTC", "locale": "de", "added": 5_00}
    content["settings"]["ladder"] = {"amounts": [50_00, 30_00]}
    content |= {"rules": [[1, "Old", "", "warning"]], "tables": [[1, "", 9, []], [2, "", 9, []]]}
    template = Template.objects.create(name="Old", is_whole=True, content=content)
    assert Page(director, "chips", night).save(**chips(25, 100))
    page = words(director.post(f"/again/{template.pk}", follow=True))
    new = Tournament.objects.latest("pk")
    assert [chip.value for chip in new.chips] == [25, 100]
    assert (new.time_zone, new.locale, new.added, new.ladder) == ("Europe/Athens", "en", 0, {})
    assert "prize amounts and added money" in page
    assert ([row.label for row in rulebook.rows(new)], house.current().rules[0][1]) == (
        ["Old"],
        "Talked about own cards",
    )
    assert "It has the rules that were saved in this template" in page


def test_its_rules_give_way_to_the_houses_if_they_were_the_usual_ones(director, night):
    content = formats.capture(night.tournament, whole=True)
    content |= {"rules": rulebook.rows(night.tournament)}
    template = Template.objects.create(name="Old", is_whole=True, content=content)
    assert Page(director, "/settings").save(**{"form-0-label": "Phones"})
    director.post(f"/again/{template.pk}")
    assert rulebook.rows(Tournament.objects.latest("pk"))[0].label == "Phones"


def test_home_names_the_night_that_it_will_copy_and_offers_the_others(director, make_night):
    main = make_night("Ann Bo Cy", name="League night")
    side = make_night("Yan Zoe", seed=1, name="Side game", buy_in=5_00)
    page = words(director.get("/"))
    assert "Same as last time Side game · Fri 6 Mar · $5" in page
    assert "Repeat another night League night · Fri 6 Mar · $20" in page
    new = again(director, main, key="k")
    assert "The 3 from last time" in words(director.get(f"/t/{new.code}/console/join"))
    assert again(director, side, key="k").name == "Side game"


class TestAnotherCurrency:
    @pytest.fixture
    def night(self, make_night):
        offers = {"rebuy": {"offered": True, "price": 10_00}}
        return make_night(bounty=5_00, guarantee=100_00, offers=offers)

    @pytest.mark.parametrize(("answer", "unit"), [("JPY", 1), ("USD", 100)])
    def test_the_host_is_asked_and_the_figures_stay(self, director, night, answer, unit):
        assert Page(director, "/settings").save(currency="JPY")
        asked = words(director.post("/again", {"last": night.code}))
        assert "Play in JPY, with a buy-in of ¥20 Play in USD, with a buy-in of $20" in asked
        assert Tournament.objects.count() == 1
        new = again(director, night, currency=answer)
        amounts = (new.buy_in, new.bounty, new.guarantee, new.offer("rebuy").price)
        assert (new.currency, amounts) == (answer, (20 * unit, 5 * unit, 100 * unit, 10 * unit))

    def test_cents_are_never_rounded_into_yen(self, director, night):
        assert Page(director, "terms", night).save(fee="1.50")
        assert Page(director, "/settings").save(currency="JPY")
        asked = words(director.post("/again", {"last": night.code, "currency": "JPY"}))
        assert "more decimal places than JPY has" in asked
        assert Tournament.objects.count() == 1

    def test_a_guarantee_from_the_start_keeps_its_figure(self, director, make_night):
        night = make_night(guarantee=100_00)
        assert Page(director, "terms", night).save(guarantee="")
        assert Page(director, "settings", night).save(currency="JPY")
        assert again(director, night, currency="JPY").guarantee == 100

    def test_nor_is_a_paid_bubble(self, director, make_night):
        night = make_night()
        night.do("pay_bubble", amount="10")
        page = Page(director, "settings", night)
        assert not page.save(currency="JPY")
        assert "undo any bubble" in words(page.response)


class TestAHeadCount:
    @pytest.fixture
    def empty(self, make_night):
        return make_night("", start=False)

    def test_a_number_typed_into_an_empty_night_is_a_count(self, empty):
        done = empty.do("enter_many", names="12", ask=True)
        assert (empty.totals().entries, entries.field(empty.tournament).count()) == (12, 0)
        empty.undo(done)
        assert empty.tournament.head_count is None
        assert "12" in empty.say("enter_many", names="12 players", ask=True)

    def test_a_count_that_has_been_used_stays(self, empty):
        done = empty.do("enter_many", names="12", ask=True)
        empty.do("start")
        with pytest.raises(Refusal, match="has been used since"):
            empty.undo(done)
