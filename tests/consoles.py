"""A person at a console, who sends what the buttons on their page carry."""

import html
import json
import re
import uuid

from django.test import Client

from poker.event.schedules import Period
from tests.plays import LEVELS
from tests.random_steps import OFFERS
from tournaments.access import directors

REFUSED, QUESTIONED, HARMLESS = "refused", "questioned", "harmless"
CHIPS = [[25, "green", 200], [100, "black", 200], [500, "purple", 100], [1_000, "yellow", 100]]
CONTROL = re.compile(r'data-command="do/(\w+)" data-values="(.*?)"')


class Person:
    def __init__(self, night):
        self.client, self.console = Client(), f"/t/{night.code}/console/"
        self.client.force_login(directors.first_director())

    def look(self, page, kind):
        """What the first control for that command would send."""
        controls = CONTROL.findall(self.client.get(self.console + page).text)
        return json.loads(html.unescape(next(values for k, values in controls if k == kind)))

    def send(self, kind, values):
        headers = {"Idempotency-Key": uuid.uuid4().hex}
        return self.client.post(f"{self.console}do/{kind}", values, headers=headers)


def outcome(response):
    if "saved" in response.get("HX-Trigger", ""):
        return HARMLESS
    assert 'class="refusal' in response.text
    return QUESTIONED if "<button" in response.text else REFUSED


def two_tables(make_night, **settings):
    """Ann, Bo, Cy and Di sit at table 1, and Ed, Flo, Gus and Hal at table 2."""
    usual = {"names": "Ann Bo Cy Di Ed Flo Gus Hal", "table_size": 4, "offers": OFFERS}
    usual |= {"schedule": [*LEVELS, Period(20, 4_000, 8_000)], "chip_set": CHIPS}
    return make_night(**usual | {"starting_stack": 10_000} | settings)
