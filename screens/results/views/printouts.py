"""Pages to print."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop, pgettext_lazy

from common.money import written
from players import entries, penalties
from players.guests import guest_list, turnout
from poker import guide
from poker.event.conduct import HOUSE_RULES, PHONE_RULE
from poker.hand.ranking import Category
from screens.console import money
from screens.guards import floor_page, translated
from screens.links import shareable
from screens.parts import level_lists, prizes
from screens.template_context import TemplateContext
from tables import calls, seats
from tournaments.models import Tournament

_SIGN_IN_ROWS, _SPARE_ROWS = 24, 4
_LISTS_OF_NAMES = ("seating", "seat-cards", "cash")
_CATEGORIES = {
    Category.HIGH_CARD: pgettext_lazy("hand", "High card"),
    Category.PAIR: pgettext_lazy("hand", "Pair"),
    Category.TWO_PAIR: pgettext_lazy("hand", "Two pair"),
    Category.THREE_OF_A_KIND: pgettext_lazy("hand", "Three of a kind"),
    Category.STRAIGHT: pgettext_lazy("hand", "Straight"),
    Category.FLUSH: pgettext_lazy("hand", "Flush"),
    Category.FULL_HOUSE: pgettext_lazy("hand", "Full house"),
    Category.FOUR_OF_A_KIND: pgettext_lazy("hand", "Four of a kind"),
    Category.STRAIGHT_FLUSH: pgettext_lazy("hand", "Straight flush"),
}


def _schedule(tournament: Tournament, now: datetime) -> TemplateContext:
    rows, begins = level_lists.levels(tournament, now), 0
    timed = []
    for number, period, remark in rows["levels"]:
        timed.append((number, period, remark, f"{begins // 60}:{begins % 60:02}"))
        begins += period.minutes
    offers = money.offers(tournament, now)
    return rows | prizes.prize_list(tournament) | {"levels": timed, "offers": offers}


def _seats(tournament: Tournament, now: datetime) -> TemplateContext:
    seated = (
        seats.occupied(tournament)
        .filter(entry__status="live")
        .select_related("table", "entry__player")
    )
    return {
        "seats": seated.order_by("table__number", "number"),
        "waiting": [entry.name for entry in seats.waiting(tournament)],
    }


def _sign_in(tournament: Tournament, now: datetime) -> TemplateContext:
    """List the players and the guests who may yet come by name, and then the reserves in turn."""
    chairs = seats.chairs(tournament)
    rows = [(entry.player, chairs.get(entry.pk)) for entry in entries.field(tournament)]
    reserves = []
    if not tournament.finished_at:
        replies = turnout.expected_replies(tournament)
        expected = guest_list.not_here(tournament).filter(reply__in=replies)
        rows += [(guest.player, None) for guest in expected]
        reserves = list(guest_list.reserves(tournament))
    return {
        "players": sorted(rows, key=lambda row: row[0].key),
        "reserves": reserves,
        "spare": range(max(_SPARE_ROWS, _SIGN_IN_ROWS - len(rows) - len(reserves))),
    }


def _cash(tournament: Tournament, now: datetime) -> TemplateContext:
    sheet = money.cash_sheet(tournament, now)
    totals = sheet["totals"]
    fees = (
        gettext("%(amount)s raised for charity")
        if tournament.fees_to_charity
        else gettext("fees %(amount)s")
    )
    deductions = {
        gettext("bounties %(amount)s"): totals.bounties,
        fees: totals.fees,
        gettext("the season’s pot %(amount)s"): totals.season_cut,
    }
    uses = [gettext("prizes %(amount)s") % {"amount": written(totals.pool, tournament)}]
    uses += [text % {"amount": written(n, tournament)} for text, n in deductions.items() if n]
    return sheet | prizes.prize_list(tournament) | {"uses": uses}


def _conduct(tournament: Tournament, now: datetime) -> TemplateContext:
    return {
        "penalties": penalties.log(tournament).prefetch_related("changes"),
        "calls": calls.log(tournament),
    }


def _poster(tournament: Tournament, now: datetime) -> TemplateContext:
    rules = list(tournament.rules_in_force)
    usual = Counter(rule.penalty for rule in rules).most_common(1)[0][0]
    phones = next(
        (rule.number for rule in rules if rule.label == HOUSE_RULES[PHONE_RULE - 1][0]), None
    )
    rankings = [(_CATEGORIES[each.five.category], each.five.cards) for each in guide.rankings()]
    return {"rules": rules, "usual": usual, "phone_rule": phones, "rankings": rankings}


PAGES: dict[str, tuple[str, Callable[[Tournament, datetime], TemplateContext]]] = {
    "poster": (gettext_noop("House rules"), _poster),
    "schedule": (gettext_noop("Levels"), _schedule),
    "sign-in": (gettext_noop("Sign-in sheet"), _sign_in),
    "seating": (gettext_noop("Seating chart"), _seats),
    "seat-cards": (gettext_noop("Seat cards"), _seats),
    "cash": (gettext_noop("Cash sheet"), _cash),
    "penalties": (gettext_noop("Penalty log"), _conduct),
}


@floor_page
def index(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    titles = {name: title for name, (title, _) in PAGES.items()}
    if tournament.head_count:
        titles = {name: title for name, title in titles.items() if name not in _LISTS_OF_NAMES}
    return render(
        request, "results/printouts/index.html", {"tournament": tournament, "pages": titles}
    )


@floor_page
@translated
def page(request: HttpRequest, tournament: Tournament, name: str) -> HttpResponse:
    if name not in PAGES:
        raise Http404
    title, content = PAGES[name]
    link = shareable(request, reverse("players", args=[tournament.code]))
    context = content(tournament, timezone.now()) | {
        "tournament": tournament,
        "title": gettext(title),
        "link": link,
    }
    return render(request, f"results/printouts/{name.replace('-', '_')}.html", context)
