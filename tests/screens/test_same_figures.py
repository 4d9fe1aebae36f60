"""Every screen and export that shows a place, a prize or a bounty shows the same figure."""

import csv
import io
import re
from collections import Counter
from decimal import Decimal

import pytest
from django.utils import timezone
from openpyxl import load_workbook

from players.models import Player
from poker.words import ordinal
from records import job_runner
from screens.tv import page_data
from tests.endings import NAMES, Story, answer, post_correction
from tests.pages import without_tags, words
from tournaments.models import Job

AMOUNT, PLACE, NAME = r"\$[\d,.]*\d", r"\b(\d+)(?:st|nd|rd|th)", f"({'|'.join(NAMES)})"


def cents(text):
    return int(Decimal(str(text or 0).replace("$", "").replace(",", "")) * 100)


class Screens:
    """Each is read as a person would read it, and compared with the CSV."""

    def __init__(self, director, night):
        self.director, self.night = director, night
        self.is_over = bool(night.tournament.finished_at)
        self.rows = self.cells(csv.reader(io.StringIO(self.get("results.csv").text)))
        self.placed = {name: row for name, row in self.rows.items() if row[0]}
        self.prizes = {name: row[:2] for name, row in self.placed.items()}

    def get(self, address):
        response = self.director.get(f"/t/{self.night.code}/{address}")
        assert response.status_code == 200
        return response

    def text(self, address, section=""):
        page = self.get(address).text
        if section:
            page = page.partition(f'id="{section}"')[2].partition("</section>")[0]
        return without_tags(page)

    def cells(self, rows):
        """By name: the place, the prize and the bounties."""
        return {r[1]: (int(r[0] or 0), cents(r[2]), cents(r[3])) for r in list(rows)[1:]}

    def chat(self, text):
        pattern = (
            rf"{PLACE} {NAME}(?: \((?:({AMOUNT})(?=[,)]))?(?:, )?(?:({AMOUNT}) in bounties)?)?"
        )
        return {n: (int(p), cents(a), cents(b)) for p, n, a, b in re.findall(pattern, text)}

    def check_the_results(self):
        sheet = load_workbook(io.BytesIO(self.get("results.xlsx").content)).active
        assert self.cells(sheet.values) == self.rows
        assert self.chat(self.get("results.txt").text) == self.placed
        table = self.get("results").text.partition('id="places"')[2].partition("</table>")[0]
        shown = {}
        for row in re.findall(r"(?s)<tr[^>]*>(.*?)</tr>", table)[1:-1]:
            cells = re.findall(r"(?s)<td.*?</td>", row)
            place, name, prize, bounties = map(without_tags, cells[:4])
            shown[name] = (int(re.sub(r"\D", "", place) or 0), cents(prize), cents(bounties))
        assert shown == self.rows

    def check_the_places(self):
        assert self.night.places() == {name: row[0] for name, row in self.placed.items()}
        for address, section in (("console/", "out"), ("watch/players", ""), ("scene/results", "")):
            text = re.sub(rf" owes {AMOUNT}", "", self.text(address, section))
            found = re.findall(rf"{PLACE} {NAME}(?: ({AMOUNT}))?", text)
            assert {n: (int(p), cents(a)) for p, n, a in found} == self.prizes, address

    def check_the_prizes(self):
        tournament, state = self.night.tournament, self.night.state()
        live = len(self.rows) - len(self.placed)
        decided = sorted((p, -prize) for p, prize in self.prizes.values() if prize)
        to_come = [] if tournament.deals else list(enumerate(state["prizes"][:live], start=1))
        expected = to_come + [(place, -prize) for place, prize in decided]
        assert sum(state["prizes"]) == state["prize_pool"]
        assert [n for n in state["prizes"][live:] if n] == [-prize for _, prize in decided]
        for address, section in (("console/money", "prizes"), ("", "prizes"), ("prizes", "")):
            found = re.findall(rf"{PLACE} ({AMOUNT})", self.text(address, section))
            assert [(int(p), cents(a)) for p, a in found] == expected, address
        found = re.findall(rf"{PLACE} ({AMOUNT})", self.text("scene/bubble"))
        few = expected if len(expected) <= 5 else expected[:3] + expected[-2:]
        assert [(int(p), cents(a)) for p, a in found] == few
        dial = [
            (place, cents(a))
            for place, a in page_data.tv_snapshot(tournament, timezone.now())["prizes"]
        ]
        assert dial == [(ordinal(p), n) for p, n in expected[:5] if not tournament.deals]

    def check_the_money(self):
        pattern = rf"{NAME} \d+ knockouts?(?:, and their own {AMOUNT})? ({AMOUNT})"
        found = re.findall(pattern, self.text("console/money", "bounties"))
        assert {n: cents(a) for n, a in found} == {n: r[2] for n, r in self.rows.items() if r[2]}
        if self.is_over:
            won = {name: row[1] + row[2] for name, row in self.rows.items() if row[1] + row[2]}
            pattern = rf"{NAME} Bought {AMOUNT}, paid {AMOUNT}, won ({AMOUNT})"
            assert {n: cents(a) for n, a in re.findall(pattern, self.text("console/cash"))} == won
            pattern = rf"{NAME} {AMOUNT} {AMOUNT} ({AMOUNT})"
            assert {n: cents(a) for n, a in re.findall(pattern, self.text("print/cash"))} == won

    def check_the_deal(self):
        """While play goes on, each share is that player's prize so far."""
        if not self.is_over and len(self.night.tournament.deals) == 1:
            for address in ("console/money", "", "scene/deal"):
                found = re.findall(rf"{NAME}(?: [\d,]+)? ({AMOUNT})", self.text(address))
                assert len(found) >= 3
                assert all(self.rows[name][1] == cents(share) for name, share in found), address

    def check(self):
        self.check_the_results()
        self.check_the_places()
        self.check_the_prizes()
        self.check_the_money()
        self.check_the_deal()
        return self


@pytest.mark.exhaustive
def test_through_ties_deals_and_corrections(director, make_night, settings, mailoutbox):
    settings.SENDS_MAIL, done = True, Counter()

    def look(night):
        if night.totals().live <= 3:
            screens = Screens(director, night).check()
            paid = Counter(place for place, prize in screens.prizes.values() if prize)
            done.update(looks=1, ties_in_the_money=max(paid.values(), default=0) > 1)

    for seed in range(5, 10):
        story = Story(seed)
        ending = story.ending()
        night = story.play(make_night, ending, after_each=look)
        ending = story.ending(instead_of=ending)
        reply = post_correction(director, night, ending.places)
        if reply.status_code == 200:
            reply = answer(director, night, reply, ending.knockers)
        done["correct_results"] += reply.status_code == 302
        screens = Screens(director, night).check()
        Player.objects.filter(name="Ann").update(email="ann@example.com")
        director.post(f"/t/{night.code}/results/mail")
        job_runner.perform(Job.objects.filter(kind="mail").latest("pk").pk)
        assert screens.chat(mailoutbox.pop().body) == screens.rows
        done += story.done
    least = {"looks": 12, "ties_in_the_money": 2, "correct_results": 5, "bust": 15, "make_deal": 6}
    least |= {"start_hand_for_hand": 1, "final_table": 4, "pay_bubble": 1}
    assert not Counter(least) - done


def test_the_results_count_re_entries_apart_from_rebuys(client, make_night):
    night = make_night(offers={"rebuy": {"offered": True}, "re_entry": {"offered": True}})
    for name in ("Ann", "Bo"):
        night.do("rebuy", name)
    night.do("bust", "Cy")
    night.do("re_enter", "Cy")
    page = words(client.get(f"/t/{night.code}/results"))
    assert "4 players · 2 rebuys · 1 re-entry" in page
    assert "Rebuys and re-entries" in page


def test_a_head_count_is_offered_no_empty_lists(director, make_night):
    night = make_night("", heads=2)
    night.do("count", event="out")
    assert "CSV" not in words(director.get(f"/t/{night.code}/results"))
    assert "Cash sheet" not in words(director.get(f"/t/{night.code}/print/"))
    sheet = words(director.get(f"/t/{night.code}/print/cash"))
    assert "Takings $40" in sheet
    assert "A head count has no names to list." in sheet
