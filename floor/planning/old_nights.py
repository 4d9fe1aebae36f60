"""Recover what the host planned for a night or a template that release 0.1 stored.

That release copied a night as it had ended, with any re-plan and paid bubble. It also stored
"until the first break" as a level's number, which stayed when the levels were replaced.
"""

from collections.abc import Iterator

from django.db.models import QuerySet

from common.dates import written_date
from floor import new_tournament
from floor.planning import plans, prize_commands
from floor.planning.settings_commands import SettingsEdit
from poker.event.offers import UNTIL_BREAK, Sale
from poker.event.schedules import Period, Schedule, level_played, levels_before_a_break
from poker.figures import decimal
from tournaments import sale_ends
from tournaments.clock_commands import LEVEL_EDIT_KINDS
from tournaments.commands import journal
from tournaments.models import Template, Tournament
from tournaments.models.json_types import Ladder, TemplateContent, TemplateSettings

# A template's content, and what to tell the host about it.
Recovered = tuple[TemplateContent, list[str]]


def plan_of(night: Tournament) -> Recovered:
    """Return any night's plan. Only one that release 0.1 created has anything to recover."""
    plan, created = plans.of(night), new_tournament.creation_details(night)
    if created is None or "like" in created:
        return plan, []
    # Only New tournament could create a night with players in it.
    may_be_a_copy = created.get("entries") == []
    remarks = []
    if may_be_a_copy:
        earlier = Tournament.objects.filter(pk__lt=night.pk)
        remarks += _recover_levels(plan, night, earlier)
        remarks += _recover_shares(plan, plans.at_the_start(night).ladder, earlier)
    return plan, [*remarks, *_recover_rebuys(plan, night, may_be_a_copy)]


def content_of(template: Template) -> Recovered:
    """Return any template's plan. Its levels stay even if they came from a re-plan.

    The host chose to save those levels, so they only get a remark.
    """
    if "rules" not in template.content:  # Only release 0.1 saved them.
        return template.content, []
    plan = template.content | {"settings": template.content["settings"].copy()}
    nights, remarks = Tournament.objects.all(), []
    if source := next(_changed_to(template.schedule, nights), None):
        remarks.append(f"Its levels are as they were changed during {_named(source)}. Check them")
    remarks += _recover_shares(plan, plan["settings"]["ladder"], nights)
    return plan, [*remarks, *_rebuy_warnings(plan["settings"], template.schedule)]


def _recover_levels(
    plan: TemplateContent, night: Tournament, earlier: QuerySet[Tournament]
) -> list[str]:
    copied = _as_created(night)
    if not (source := next(_changed_to(copied, earlier), None)):
        return []
    first = plan_of(source)[0]
    if plan["levels"] != copied:  # The host has edited them since.
        if plans.keeps_some(_schedule(plan), of=copied, not_of=_schedule(first)):
            return [f"Some levels are as they were changed during {_named(source)}. Check them"]
        return []
    plan["levels"] = first["levels"]
    plan["settings"] |= {"antes": first["settings"]["antes"], "game": first["settings"]["game"]}
    return [f"The levels are as planned for {_named(source)}, before that night changed them"]


def _changed_to(schedule: Schedule, nights: QuerySet[Tournament]) -> Iterator[Tournament]:
    """Yield the nights whose planned levels were at some time changed to these, earliest first."""
    for night in nights.filter(commands__kind__in=LEVEL_EDIT_KINDS).distinct().order_by("pk"):
        if schedule in plans.unplanned_levels(night):
            yield night


def _as_created(night: Tournament) -> list[Period]:
    edit = night.commands.filter(kind__in=LEVEL_EDIT_KINDS).order_by("sequence").first()
    return plans.levels_before(edit) if edit else night.schedule


def _recover_shares(
    plan: TemplateContent, ladder: Ladder, nights: QuerySet[Tournament]
) -> list[str]:
    if "amounts" not in ladder or "percents" in plan["settings"]["ladder"]:
        return []
    changed = nights.filter(commands__kind__in=prize_commands.KINDS).distinct().order_by("-pk")
    source = next((night for night in changed if night.ladder == ladder), None)
    if not source or not (shares := plan_of(source)[0]["settings"]["ladder"].get("percents")):
        return []
    plan["settings"]["ladder"] = plans.for_any_pool(plan["settings"]["ladder"]) | {
        "percents": shares
    }
    split = "/".join(decimal(share / 100, 2, trimmed=True) for share in shares)
    return [f"The prizes are {split} per cent again, as planned for {_named(source)}"]


def _recover_rebuys(plan: TemplateContent, night: Tournament, may_be_a_copy: bool) -> list[str]:
    """Tie rebuys to the first break again, if their last level came from New tournament.

    "Until the first break" was the only way in which that page could give them one.
    """
    settings, schedule = plan["settings"], _schedule(plan)
    terms = settings["offers"].get(Sale.REBUY, {})
    if not terms.get("offered") or "until" not in terms or terms.get(UNTIL_BREAK):
        return []
    changes = journal.in_effect(night).filter(
        kind="edit_settings", details__before__has_key="offers"
    )
    changes = changes.filter(sequence__lte=plans.start_of(night))
    edits = [change.details_as(SettingsEdit) for change in changes]
    was = {edit["before"]["offers"].get(Sale.REBUY, {}).get("until") for edit in edits}
    until, first_break = terms["until"], levels_before_a_break(schedule)
    if may_be_a_copy or was - {until} or until != levels_before_a_break(_as_created(night)):
        return _rebuy_warnings(settings, schedule)
    settings["offers"][Sale.REBUY] = sale_ends.with_last_level(terms, first_break, follows=True)
    if until == first_break or not any(period.is_break for period in schedule):
        return []
    return [
        f"Rebuys last until the first break, as you chose. That is after level {first_break}, "
        f"though that night closed them after level {until}"
    ]


def _rebuy_warnings(settings: TemplateSettings, schedule: Schedule) -> list[str]:
    terms = settings["offers"].get(Sale.REBUY, {})
    breaks = [level_played(schedule, at) for at, period in enumerate(schedule) if period.is_break]
    if not breaks or not terms.get("offered") or terms.get("until") in (None, *breaks):
        return []
    return [
        f"Rebuys close after level {terms['until']}, but the first break is after level "
        f"{breaks[0]}. You can change that under Money"
    ]


def _schedule(plan: TemplateContent) -> list[Period]:
    return Template(content=plan).schedule


def _named(night: Tournament) -> str:
    return f"{night.name} on {written_date(night.day)}"
