"""Recover what the host planned for a night or a template that release 0.1 stored.

That release copied a night as it had ended, with any re-plan and paid bubble. It also stored
"until the first break" as a level's number, which stayed when the levels were replaced.
"""

from collections.abc import Iterator

from django.db.models import QuerySet

from floor.planning import plans
from poker.event.offers import UNTIL_BREAK, Sale
from poker.event.schedules import Period, Schedule, level_played, levels_before_a_break
from tournaments import journal, sale_ends
from tournaments.clock_commands import EDITING_KINDS
from tournaments.journal import Details
from tournaments.models import Template, Tournament

# A template's content, and what to tell the host about it.
Recovered = tuple[Details, list[str]]


def plan_of(night: Tournament) -> Recovered:
    """For any night. One that this release made has nothing to recover."""
    plan, created = plans.of(night), night.commands.filter(kind="create").first()
    if not created or "like" in created.details:
        return plan, []
    # Only New tournament could create a night with players in it.
    may_be_a_copy = created.details.get("entries") == []
    remarks = []
    if may_be_a_copy:
        earlier = Tournament.objects.filter(pk__lt=night.pk)
        remarks += _recover_levels(plan, night, earlier)
        remarks += _recover_shares(plan, plans.settings_at_the_start(night)["ladder"], earlier)
    return plan, [*remarks, *_recover_rebuys(plan, night, may_be_a_copy)]


def content_of(template: Template) -> Recovered:
    """The host saved its levels by name, so they stay even if they came from a re-plan."""
    if "rules" not in template.content:
        return template.content, []
    plan = template.content | {"settings": dict(template.content["settings"])}
    nights, remarks = Tournament.objects.all(), []
    if source := next(_changed_to(template.schedule, nights), None):
        remarks.append(f"Its levels are as they were changed during {_named(source)}. Check them")
    remarks += _recover_shares(plan, plan["settings"]["ladder"], nights)
    return plan, [*remarks, *_doubt_rebuys(plan["settings"], template.schedule)]


def _recover_levels(plan: Details, night: Tournament, earlier: QuerySet[Tournament]) -> list[str]:
    copied = _as_created(night)
    if not (source := next(_changed_to(copied, earlier), None)):
        return []
    first = plan_of(source)[0]
    if plan["levels"] != copied:  # The host has edited them since.
        is_left = plans.keeps_some(plan["levels"], of=copied, not_of=first["levels"])
        return [
            f"Some levels are as they were changed during {_named(source)}. Check them"
        ] * is_left
    plan["levels"] = first["levels"]
    plan["settings"] |= {name: first["settings"][name] for name in ("antes", "game")}
    return [f"The levels are as planned for {_named(source)}, before that night changed them"]


def _changed_to(schedule: Schedule, nights: QuerySet[Tournament]) -> Iterator[Tournament]:
    """The nights that had these levels at some time, but not by plan. The earliest comes first."""
    for night in nights.filter(commands__kind__in=EDITING_KINDS).distinct().order_by("pk"):
        if schedule in plans.unplanned_levels(night):
            yield night


def _as_created(night: Tournament) -> list[Period]:
    edit = night.commands.filter(kind__in=EDITING_KINDS).order_by("sequence").first()
    return plans.levels_before(edit) if edit else night.schedule


def _recover_shares(plan: Details, ladder: Details, nights: QuerySet[Tournament]) -> list[str]:
    if "amounts" not in ladder or "percents" in plan["settings"]["ladder"]:
        return []
    changed = nights.filter(commands__kind__in=plans.PRIZE_KINDS).distinct().order_by("-pk")
    source = next((night for night in changed if night.ladder == ladder), None)
    if not source or not (shares := plan_of(source)[0]["settings"]["ladder"]):
        return []
    plan["settings"]["ladder"] = shares
    split = "/".join(f"{share / 100:g}" for share in shares["percents"])
    return [f"The prizes are {split} per cent again, as planned for {_named(source)}"]


def _recover_rebuys(plan: Details, night: Tournament, may_be_a_copy: bool) -> list[str]:
    """New tournament had one way to give rebuys a last level: "Until the first break"."""
    settings, schedule = plan["settings"], plan["levels"]
    terms = settings["offers"].get(Sale.REBUY, {})
    if not terms.get("offered") or "until" not in terms or terms.get(UNTIL_BREAK):
        return []
    changes = journal.in_effect(night).filter(
        kind="edit_settings", details__before__has_key="offers"
    )
    changes = changes.filter(sequence__lte=plans.start_of(night))
    was = {
        change.details["before"]["offers"].get(Sale.REBUY, {}).get("until") for change in changes
    }
    until, first_break = terms["until"], levels_before_a_break(schedule)
    if may_be_a_copy or was - {until} or until != levels_before_a_break(_as_created(night)):
        return _doubt_rebuys(settings, schedule)
    settings["offers"][Sale.REBUY] = sale_ends.with_last_level(terms, first_break, follows=True)
    if until == first_break or not any(period.is_break for period in schedule):
        return []
    return [
        f"Rebuys last until the first break, as you chose. That is after level {first_break}, "
        f"though that night closed them after level {until}"
    ]


def _doubt_rebuys(settings: Details, schedule: Schedule) -> list[str]:
    terms = settings["offers"].get(Sale.REBUY, {})
    breaks = [level_played(schedule, at) for at, period in enumerate(schedule) if period.is_break]
    if not breaks or not terms.get("offered") or terms.get("until") in (None, *breaks):
        return []
    return [
        f"Rebuys close after level {terms['until']}, but the first break is after level "
        f"{breaks[0]}. You can change that under Money"
    ]


def _named(night: Tournament) -> str:
    return f"{night.name} on {night.day.day} {night.day:%b %Y}"
