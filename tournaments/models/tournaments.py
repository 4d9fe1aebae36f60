"""A tournament, with its levels, its rules and its logo."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q

from common import languages
from common.compiled_queries import prepared
from common.tokens import new_secret
from poker.event import clock as clocks
from poker.event import games
from poker.event.chips import Chip
from poker.event.clock import Clock
from poker.event.offers import ENTRIES, Offer, Sale, StoredOffers
from poker.event.schedules import MAX_LABEL, Antes, Override, Period
from poker.hand.structures import Game
from poker.hand.variants import HOLDEM
from tournaments.models.json_types import (
    AgreedMove,
    Announcement,
    CalledScene,
    Deal,
    DealOnTv,
    HeadCount,
    Ladder,
    Spotlight,
    StoredChipSet,
    StoredLevel,
    StoredStack,
)
from tournaments.models.leagues import League

ANTE_CHOICES = {
    Antes.NONE.value: "No antes",
    Antes.EVERY_PLAYER.value: "Every player antes",
    Antes.BIG_BLIND.value: "Big-blind ante",
}
GAME_CHOICES = {game.value: game.label for game in Game}


# A locale chooses how figures, dates and times are written, and not the language.
LOCALE_CHOICES = {
    "en": "1,234.50 · 31 Dec · the local clock",
    "en_GB": "1,234.50 · 31 Dec · 19:30 (UK)",
    "en_US": "1,234.50 · Dec 31 · 7:30 pm (US)",
    "es_MX": "1,234.50 · 31 Dec · 7:30 pm (Mexico)",
    "de": "1.234,50 · 31 Dec · 19:30 (Germany)",
    "es": "1.234,50 · 31 Dec · 19:30 (Spain)",
    "pt_BR": "1.234,50 · 31 Dec · 19:30 (Brazil)",
    "fr": "1 234,50 · 31 Dec · 19:30 (France)",
    "de_CH": "1’234.50 · 31 Dec · 19:30 (Switzerland)",
}


class Logo(models.Model):
    """A club's picture, ready for the TV. It never changes, so tournaments share it."""

    digest = models.CharField(max_length=64, primary_key=True)
    webp = models.BinaryField()


class Tournament(models.Model):
    class Status(models.TextChoices):
        SETUP = "setup", "Not started"
        RUNNING = "running", "Running"
        FINISHED = "finished", "Finished"

    class CapLifts(models.TextChoices):
        NEVER = "never", "Never"
        HAND = "hand", "With two left in the hand"
        TOURNAMENT = "tournament", "With two left in the tournament"

    class Carries(models.TextChoices):
        NOTHING = "nothing", "Nothing carries over to later nights"
        DEBTS = "debts", "Debts carry over to later nights"
        EVERYTHING = "everything", "All that is not ticked off carries over to later nights"

    class Theme(models.TextChoices):
        FELT = "felt"
        BLACK = "black"
        PLUM = "plum"
        LIGHT = "light"

    code = models.CharField(max_length=8, unique=True)
    name = models.CharField(max_length=80)
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="tournaments")
    status = models.CharField(max_length=16, choices=Status, default=Status.SETUP)
    buy_in = models.PositiveBigIntegerField()  # in the currency's minor unit, like all money
    currency = models.CharField(max_length=3)
    locale = models.CharField(max_length=16, choices=LOCALE_CHOICES, default="en")
    locale_is_chosen = models.BooleanField(default=False)  # If not, it follows the language.
    language = models.CharField(max_length=8, default=languages.ENGLISH)  # what the guests read
    time_zone = models.CharField(max_length=64)
    starting_stack = models.PositiveBigIntegerField()
    table_size = models.PositiveSmallIntegerField()
    antes = models.CharField(max_length=16, choices=ANTE_CHOICES)

    # What the guests are told. The date and time are in the tournament's own time zone.
    planned_date = models.DateField(null=True)
    planned_time = models.TimeField(null=True)
    venue = models.CharField(max_length=200, blank=True)
    guests_may_reply = models.BooleanField(default=False)  # on the players' page

    variant = models.CharField(max_length=16, default=HOLDEM.key)
    game = models.CharField(max_length=16, choices=GAME_CHOICES, default=Game.NO_LIMIT.value)
    bet_cap = models.PositiveSmallIntegerField(default=4)
    cap_lifts = models.CharField(max_length=16, choices=CapLifts, default=CapLifts.NEVER)
    antes_count = models.BooleanField(default=False)  # towards a pot-limit bet before the flop
    hide_stacks = models.BooleanField(default=False)
    seconds_to_act = models.PositiveSmallIntegerField(default=30)  # once the clock is called

    most_tables = models.PositiveSmallIntegerField(null=True)  # Further entries wait for a seat.
    final_table_size = models.PositiveSmallIntegerField(null=True)  # None: as soon as they fit
    penalties_on_wall_time = models.BooleanField(default=False)
    penalty_ladder = models.CharField(max_length=200, blank=True)
    offers: "models.JSONField[StoredOffers, StoredOffers]" = models.JSONField(default=dict)
    fee = models.PositiveBigIntegerField(default=0)  # out of each entry
    bounty = models.PositiveBigIntegerField(default=0)  # out of each entry and rebuy
    fees_to_charity = models.BooleanField(default=False)  # It changes only what they are called.
    season_amount = models.PositiveBigIntegerField(default=0)  # out of each entry
    # Per cent of what is left, to two decimals. It is a float because the journal and templates
    # hold it as JSON. `season_cuts.share` makes it exact before any sum is done with it.
    season_cut = models.FloatField(default=0)
    added = models.PositiveBigIntegerField(default=0)
    # A league's final. It stays one, and keeps its share of the pot, if the league is deleted.
    is_final = models.BooleanField(default=False)
    from_pot = models.PositiveBigIntegerField(default=0)  # what the season's pot adds to the prizes
    guarantee = models.PositiveBigIntegerField(default=0)
    note = models.PositiveBigIntegerField(null=True)  # the smallest banknote, for rounding
    # Nights from before rounding was limited to 5% of a prize keep the prizes that they had.
    rounds_coarsely = models.BooleanField(default=False)
    ladder: "models.JSONField[Ladder, Ladder]" = models.JSONField(default=dict)
    deals: "models.JSONField[list[Deal], list[Deal]]" = models.JSONField(default=list)  # in order
    deal_on_tv: "models.JSONField[DealOnTv | None, DealOnTv | None]" = models.JSONField(null=True)
    keeps_cash_box = models.BooleanField(default=False)
    carries = models.CharField(max_length=16, choices=Carries, default=Carries.DEBTS)

    chip_set: "models.JSONField[StoredChipSet, StoredChipSet]" = models.JSONField(default=list)
    # The chips in a starting stack, if it was designed.
    stack_chips: "models.JSONField[StoredStack, StoredStack]" = models.JSONField(default=list)
    expected_rebuys = models.PositiveSmallIntegerField(default=0)
    early_bonus = models.PositiveBigIntegerField(default=0)  # chips
    early_until = models.CharField(max_length=5, blank=True)  # "19:30", or blank for the start
    chips_raced = models.BigIntegerField(default=0)  # what chip races have added to those in play
    # The keys of the tasks that are done on the breaks' checklists.
    ticked: "models.JSONField[list[str], list[str]]" = models.JSONField(default=list)
    # It takes the place of entries, in a tournament that has no names.
    head_count: "models.JSONField[HeadCount | None, HeadCount | None]" = models.JSONField(null=True)

    club_name = models.CharField(max_length=60, blank=True)
    logo = models.ForeignKey(Logo, models.PROTECT, null=True, related_name="+")
    theme = models.CharField(max_length=16, choices=Theme, default=Theme.FELT)
    muted: "models.JSONField[list[str], list[str]]" = models.JSONField(default=list)  # sounds
    players_may_call = models.BooleanField(default=True)
    tables_only_watch = models.BooleanField(default=False)
    called_scene: "models.JSONField[CalledScene | None, CalledScene | None]" = models.JSONField(
        null=True
    )
    announcement: "models.JSONField[Announcement | None, Announcement | None]" = models.JSONField(
        null=True
    )
    sound_test = models.PositiveBigIntegerField(default=0)  # the command that last asked for one

    # Stored as it is, because the director shows the link again whenever a helper needs it.
    helper_secret = models.CharField(max_length=64, unique=True, default=new_secret)

    spotlight: "models.JSONField[Spotlight | None, Spotlight | None]" = models.JSONField(null=True)
    agreed: "models.JSONField[AgreedMove | None, AgreedMove | None]" = models.JSONField(null=True)
    hand_for_hand = models.PositiveBigIntegerField(null=True)  # the command that began this round

    # The number of the latest command. Raising it is the lock that every command takes.
    sequence = models.PositiveBigIntegerField(default=0)

    clock_position = models.PositiveSmallIntegerField(default=0)
    clock_remaining_ms = models.PositiveBigIntegerField()
    clock_played_ms = models.PositiveBigIntegerField(default=0)
    clock_since = models.DateTimeField(null=True)

    creation_key = models.CharField(max_length=64, unique=True)  # against a double tap
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    cache: dict[object, Any] | None = None  # see read_cache.cached

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(table_size__range=(2, 10)), name="table_size_is_2_to_10"
            ),
        ]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def day(self) -> date:
        """Its date in its own time zone: the day on which it was played, or is planned to be."""
        if not self.started_at and self.planned_date:
            return self.planned_date
        return (self.started_at or self.created_at).astimezone(self.zone).date()

    @property
    def planned_start(self) -> datetime | None:
        """When the host means to start. The clock never starts by itself."""
        if self.planned_date is None or self.planned_time is None:
            return None
        return datetime.combine(self.planned_date, self.planned_time, self.zone)

    @cached_property
    def schedule(self) -> list[Period]:
        return list(map(_from_columns, _levels(self)))

    @property
    def chips(self) -> list[Chip]:
        return [Chip(*chip) for chip in self.chip_set]

    @property
    def rules_in_force(self) -> "models.QuerySet[Rule]":
        return self.rules.filter(retired=False)

    @property
    def anchor(self) -> Clock:
        return Clock(
            self.clock_position, self.clock_remaining_ms, self.clock_played_ms, self.clock_since
        )

    def offer(self, sale: Sale) -> Offer:
        """Return a sale's terms. Any that the host has not set are the same as the buy-in's."""
        terms = self.offers.get(sale, {})
        return Offer(
            offered=terms.get("offered", sale in (Sale.BUY_IN, Sale.LATE_ENTRY)),
            price=terms.get("price", self.buy_in),
            chips=terms.get("chips", self.starting_stack),
            limit=terms.get("limit"),
            until=terms.get("until"),
            fee=self.fee if sale in ENTRIES else terms.get("fee", 0),
            bounty=0 if sale is Sale.ADD_ON else self.bounty,
        )

    def clock_at(self, now: datetime) -> Clock:
        """Read the clock. A finish stops it but leaves the anchor, so that it can be undone."""
        moment, by_hands = self.finished_at or now, bool(self.hand_for_hand)
        reading = clocks.read(self.anchor, self.schedule, moment, breaks_only=by_hands)
        return reading._replace(since=None) if self.finished_at else reading

    def game_at(self, position: int) -> games.LevelGame:
        """Return the variant, betting and label in force. A break looks to the next level."""
        return games.game_at(self.schedule, position, variant=self.variant, game=self.game)

    def game_now(self, now: datetime) -> games.LevelGame:
        return self.game_at(self.clock_at(now).position)


class Level(models.Model):
    """A row of the schedule. One without blinds is a break."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="levels")
    position = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField()
    small_blind = models.PositiveBigIntegerField()
    big_blind = models.PositiveBigIntegerField()
    ante = models.PositiveBigIntegerField()
    # The sizes of bets in fixed and spread limit. The first is the big blind.
    limits: "models.JSONField[Sequence[int], list[int]]" = models.JSONField(default=list)
    # The fields of its `Override`.
    variant = models.CharField(max_length=16, blank=True)
    game = models.CharField(max_length=16, choices=GAME_CHOICES, blank=True)
    label = models.CharField(max_length=MAX_LABEL, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "position"], name="one_level_a_position"),
            models.CheckConstraint(condition=Q(minutes__gt=0), name="level_takes_time"),
            models.CheckConstraint(
                condition=Q(small_blind__lte=F("big_blind")), name="small_blind_is_not_bigger"
            ),
        ]

    @property
    def period(self) -> Period:
        return _from_columns([getattr(self, name) for name in _LEVEL_COLUMNS])


_LEVEL_COLUMNS = (*Period._fields, *Override._fields)


@prepared
def _levels(tournament: Tournament) -> "models.QuerySet[Level, tuple[Any, ...]]":
    return Level.objects.filter(tournament=tournament).values_list(*_LEVEL_COLUMNS)


def _from_columns(row: Sequence[Any]) -> Period:
    return read_period((*row[:5], row[5:]) if any(row[5:]) else row[:5])


def read_period(row: StoredLevel) -> Period:
    minutes, small_blind, big_blind, ante, limits, *override = row
    period = Period(minutes, small_blind, big_blind, ante, tuple(limits))
    return period.with_override(Override(*override[0])) if override else period


class Rule(models.Model):
    """This tournament's own copy of a rule of conduct."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rules")
    number = models.PositiveSmallIntegerField()
    label = models.CharField(max_length=40)
    text = models.CharField(max_length=300, blank=True)
    penalty = models.CharField(max_length=40)  # such as "15 minutes"
    retired = models.BooleanField(default=False)  # kept, because penalties name it

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_rule_a_number"),
        ]
