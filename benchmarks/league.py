"""League standings and the season's file over a long history, through a real server."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.figures import Figure
from tests.servers import ROOT, Server, environment, run

NIGHTS, FIELD, MEMBERS, GUESTS = 500, 50, 300, 10
FORMULA = "IF(place <= players / 2, 10 * sqrt(players * buy_in / spent / place), 1) + knockouts"


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        run("token", "--data-dir", folder)
        variables = environment(SHUFFLEUP_DATA_DIR=folder)
        subprocess.run([sys.executable, "-m", __name__], check=True, cwd=ROOT, env=variables)
        with Server(Path(folder)) as server:
            times = []
            for _ in range(11):
                began = time.perf_counter()
                page = server.http.get(f"{server.url}/league/BIG").raise_for_status()
                times.append((time.perf_counter() - began) * 1000)
            assert f"After {NIGHTS} nights" in page.text
            assert FORMULA[-20:] in page.text
            began = time.perf_counter()
            file = server.http.get(f"{server.url}/league/BIG.html", timeout=120).raise_for_status()
            seconds = time.perf_counter() - began
            assert file.text.count('<table class="night prizes">') == NIGHTS
            assert file.text.count('class="chapter player"') == MEMBERS - GUESTS
        name = f"Standings of {NIGHTS} nights of {FIELD} with a formula, median"
        yield Figure(name, statistics.median(times), "ms", at_most=300)
        yield Figure(f"The season's file of {NIGHTS} nights of {FIELD}", seconds, "s", at_most=5)


def _fill() -> None:
    """Create only the rows that the standings and the season's file read."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "shuffleup.settings"
    import django

    django.setup()
    from django.db import transaction
    from django.utils import timezone

    from players.models import (
        Adjustment,
        Edition,
        Elimination,
        Entry,
        Multiplier,
        NonScorer,
        Player,
        Result,
    )
    from players.results import result_versions
    from tournaments.models import League, Tournament

    rng, now, credit = Random(0), timezone.now(), Elimination.by.through
    with transaction.atomic():
        league = League.objects.create(
            name="A long history",
            code="BIG",
            best=40,
            least_nights=80,
            shows_profit=True,
            formula="own",
            expression=FORMULA,
        )
        members = Player.objects.bulk_create(
            Player(name=f"P{n}", key=f"p{n}") for n in range(MEMBERS)
        )
        NonScorer.objects.bulk_create(NonScorer(league=league, player=p) for p in members[:GUESTS])
        Adjustment.objects.bulk_create(
            Adjustment(
                league=league, player=p, points=-500, reason="Late", at=now, creation_key=p.key
            )
            for p in members[-100:]
        )
        for number in range(NIGHTS):
            night = Tournament.objects.create(
                **dict.fromkeys(("code", "name", "creation_key"), f"N{number}"),
                **dict.fromkeys(("created_at", "started_at", "finished_at"), now),
                **dict.fromkeys(
                    ("buy_in", "starting_stack", "table_size", "clock_remaining_ms"), 10
                ),
                league=league,
                status=Tournament.Status.FINISHED,
                currency="USD",
                time_zone="UTC",
            )
            edition = Edition.objects.create(
                tournament=night, number=1, current=True, at=now, season_cut=100
            )
            field = Entry.objects.bulk_create(
                Entry(tournament=night, player=p, stack=0) for p in rng.sample(members, FIELD)
            )
            Result.objects.bulk_create(
                Result(
                    **dict.fromkeys(("bounties", "rebuys"), 0),
                    prize=max(0, 8 - place) * 10,
                    spend=night.buy_in * rng.randint(1, 3),
                    edition=edition,
                    entry=entry,
                    place=place,
                    knockouts=rng.randrange(3),
                )
                for place, entry in enumerate(field, start=1)
            )
            busts = Elimination.objects.bulk_create(
                Elimination(entry=entry, sequence=0, stack=0, level=1, at=now)
                for entry in field[1:]
            )
            credit.objects.bulk_create(
                credit(elimination=bust, entry=rng.choice(field[:above]))
                for above, bust in enumerate(busts, start=1)
            )
            if number % 10 == 0:
                Multiplier.objects.create(league=league, tournament=night, times=2_000)
            result_versions.rescore(night)


if __name__ == "__main__":
    _fill()
