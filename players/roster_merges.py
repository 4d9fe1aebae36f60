"""Merge two records of one player, and split them again."""

from collections.abc import Sequence

from django.db.models import Q

from players.guests import guest_merges
from players.leagues import special_points
from players.models import Entry, Player
from poker.event.offers import Sale
from poker.files.names import name_key
from poker.refusal import Refusal
from tournaments.models import Tournament

_WITHDRAWN = Entry.Status.WITHDRAWN


def lock(players: Sequence[int]) -> None:
    """Lock these players' rows until the transaction ends. Call it inside `writing`."""
    list(Player.objects.filter(pk__in=players).order_by("pk").select_for_update(no_key=True))


def merge(duplicate: Player, into: Player) -> None:
    if duplicate == into or duplicate.merged_into_id:
        raise Refusal("Choose two different players.")
    if keeper := into.merged_into:
        raise Refusal(f"{into.name} has since been merged into {keeper.name}. Choose again.")
    if duplicate.erased or into.erased:
        raise Refusal("A player whose details have been erased cannot be merged.")
    theirs, ours = (p.entries.exclude(status=_WITHDRAWN) for p in (duplicate, into))
    if both := theirs.filter(tournament__in=ours.values("tournament")).order_by("pk").first():
        raise Refusal(_both_played(both.tournament))
    special_points.merge(duplicate, into)
    duplicate.merged_entries = list(duplicate.entries.values_list("pk", flat=True))
    guest_merges.merge(duplicate, into)
    duplicate.merged_into = into
    duplicate.save()
    duplicate.aliases.update(merged_into=into)
    duplicate.entries.update(player=into)
    _give_email(duplicate, into)


def split_off(alias: Player, keeper: Player) -> None:
    """Undo a merge. The duplicate gets its entries back, with any re-entries made since."""
    if alias.merged_into_id is None:
        return  # It has been split off already.
    if alias.merged_into_id != keeper.pk:
        raise Refusal(f"{alias.name} has since been merged into somebody else.")
    nights = keeper.entries.filter(pk__in=alias.merged_entries).exclude(status=_WITHDRAWN)
    re_entries = Q(tournament__in=nights.values("tournament"), purchases__kind=Sale.RE_ENTRY)
    theirs = keeper.entries.filter(Q(pk__in=alias.merged_entries) | re_entries)
    Entry.objects.filter(pk__in=list(theirs.values_list("pk", flat=True))).update(player=alias)
    guest_merges.split_off(alias, keeper)
    special_points.split_off(alias, keeper)

    _swap_names_back(alias, keeper)
    gave_email = _take_email_back(alias)
    for other in keeper.aliases.exclude(pk=alias.pk):
        # It was merged into this one first, and came along with it.
        if set() < _brought(other) < _brought(alias):
            keeper.aliases.filter(pk=other.pk).update(merged_into=alias)
    alias.merged_into, alias.merged_entries, alias.merged_details = None, [], {}
    alias.save()
    keeper.refresh_from_db()
    if gave_email and (giver := keeper.aliases.exclude(email="").order_by("pk").last()):
        _give_email(giver, keeper)


def _brought(alias: Player) -> set[tuple[str, int]]:
    """The rows that a duplicate brought with it when it was merged."""
    entries, guests = alias.merged_entries, alias.merged_details.get("guests", [])
    return {("entry", pk) for pk in entries} | {("guest", pk) for pk in guests}


def _both_played(night: Tournament) -> str:
    sentences = [f"Both played in {night.name}, and one player cannot have two places."]
    if not night.finished_at:
        sentences.append("If one was entered by mistake, take them off that night’s list first.")
    sentences.append(
        "If one was really somebody else, open that night, tap the player and rename them. "
        "Tick the box that says they are not the player of other nights. Then merge."
    )
    return " ".join(sentences)


def _give_email(alias: Player, keeper: Player) -> None:
    if alias.email and not keeper.email:
        keeper.email = alias.email
        keeper.save()
        alias.merged_details["gave_email_to"] = keeper.pk
        alias.save()


def _take_email_back(giver: Player) -> bool:
    """Remove the giver's address from the player who took it, and return whether they had it.

    It is also removed from anyone who took it from that player in a later merge.
    """
    taker = Player.objects.filter(pk=giver.merged_details.pop("gave_email_to", 0)).first()
    if taker is None or taker.email != giver.email:
        return False
    _take_email_back(taker)
    taker.email = ""
    taker.save()
    return True


def _swap_names_back(alias: Player, keeper: Player) -> None:
    name = alias.merged_details.get("name", "")
    family = Player.objects.filter(Q(pk=keeper.pk) | Q(merged_into=keeper)).exclude(pk=alias.pk)
    if name and family.filter(key=name_key(name)).update(name=alias.name, key=alias.key):
        alias.name, alias.key = name, name_key(name)
