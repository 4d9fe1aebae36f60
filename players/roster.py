"""The people who play here: matching names to them, renaming them, and merging duplicates."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from django.db.models import Count, Max, Q, QuerySet

from players import entries
from players.models import Entry, Player
from poker.files.names import name_key, namesake
from poker.refusal import Refusal, Remedy
from tournaments.journal import Context, Details
from tournaments.models import Tournament

_CAME = ~Q(entries__status=Entry.Status.WITHDRAWN)
_MOST_REGULARS = 1_000
_MOST_TO_SPELL_CHECK = 300


def everyone() -> QuerySet[Player]:
    """Those who have played, each with their number of `nights`."""
    nights = Count("entries__tournament", filter=_CAME, distinct=True)
    return Player.objects.annotate(nights=nights).filter(nights__gt=0).order_by("key")


def regulars(besides: Tournament | None = None) -> list[Player]:
    """By name; if there are very many, those who came most lately."""
    came = everyone().filter(erased=False).annotate(last=Max("entries__pk"))
    if besides:
        came = came.exclude(pk__in=entries.field(besides).values("player"))
    return sorted(came.order_by("-last")[:_MOST_REGULARS], key=lambda player: player.key)


def known_as(names: Sequence[str]) -> dict[str, Player]:
    """By key. A merged duplicate's name leads to the player whom it was merged into.

    Two web processes can each make a player of one name. The older is then the one meant.
    """
    rows = Player.objects.filter(key__in=map(name_key, names)).select_related("merged_into")
    return {player.key: player.merged_into or player for player in rows.order_by("-pk")}


def lookalikes(names: Sequence[str]) -> dict[str, Player]:
    """For each name, a regular who may be the same person: Zoe for Zoë, or Milo K for Milo Kay."""
    by_initial: dict[str, dict[str, Player]] = defaultdict(dict)
    for player in regulars():
        by_initial[_plain(player.name)[:1]][_plain(player.name)] = player
    found = {}
    for name in names:
        plain, near = _plain(name), by_initial[_plain(name)[:1]]
        begun = [
            n
            for n in near
            if n.split()[:1] == plain.split()[:1] and (n.startswith(plain) or plain.startswith(n))
        ]
        spelt = (
            get_close_matches(plain, near, 1, 0.85) if len(names) <= _MOST_TO_SPELL_CHECK else []
        )
        if likely := [plain] * (plain in near) or begun * (len(begun) == 1) or spelt:
            found[name] = near[likely[0]]
    return found


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name_key(name))
    return " ".join("".join(c for c in letters if c.isalnum() or c.isspace()).split()) or name


def identify(
    tournament: Tournament, names: Sequence[str], ids: Sequence[int], *, namesakes: bool
) -> list[Player]:
    """The regulars with these ids, and then the names, as known players or as new ones."""
    chosen = list(Player.objects.filter(pk__in=ids, merged_into=None).order_by("key"))
    if len(chosen) != len(ids):
        raise Refusal("The roster has changed. Open it again.")
    present = {entry.player_id: entry for entry in entries.field(tournament)}
    for player in chosen:
        if player.pk in present:
            raise Refusal(f"{player.name} has already entered.")
    here = [*present, *ids]
    taken = set(
        Player.objects.filter(Q(pk__in=here) | Q(merged_into__in=here)).values_list(
            "key", flat=True
        )
    )
    known, spelt = known_as(names), []
    for name in names:
        if name_key(name) in taken and name_key(name) in known and not namesakes:
            player = known[name_key(name)]
            twin = present.get(player.pk)
            back = (
                " To bring them back, tap their name."
                if twin and twin.status == Entry.Status.OUT
                else ""
            )
            remedy = Remedy(f"This is another {name}", "namesake")
            raise Refusal(f"{player.name} has already entered.{back}", remedy)
        spelt.append(namesake(name, taken))
        taken.add(name_key(spelt[-1]))
    players = chosen + _find_or_make(spelt)
    for player, times in Counter(players).most_common(1):
        if times > 1:
            raise Refusal(f"{player.name} is in that list twice, under two names.")
    return players


def _find_or_make(names: Sequence[str]) -> list[Player]:
    known = known_as(names)
    for name in names:
        key, player = name_key(name), known.get(name_key(name))
        if player and player.name in (key, key.upper()) and player.name != name:
            player.name = name  # "mike" was typed in a hurry; "Mike" corrects it.
            player.save()
    strangers = [
        Player(name=name, key=name_key(name)) for name in names if name_key(name) not in known
    ]
    known |= {player.key: player for player in Player.objects.bulk_create(strangers)}
    return [known[name_key(name)] for name in names]


def rename_entry(context: Context, *, entry: int, name: str, someone_else: bool = False) -> Details:
    """A regular's name makes it that regular. `someone_else` leaves other nights as they were."""
    tonight = Entry.objects.filter(tournament=context.tournament)
    player = entries.find(context.tournament, entry).player
    other = known_as([name]).get(name_key(name))
    if other == player or not (other or someone_else):
        rename(player, name)
    elif other and entries.field(context.tournament).filter(player=other).exists():
        raise Refusal(f"{other.name} is playing too. Choose a name that tells them apart.")
    else:
        tonight.filter(player=player).update(player=_find_or_make([name])[0])
    return {"entry": entry}


def rename(player: Player, name: str) -> None:
    other = known_as([name]).get(name_key(name), player)
    if other != player:
        raise Refusal(f"There is already a {other.name}. Merge the two, or choose another name.")
    player.aliases.filter(key=name_key(name)).update(name=player.name, key=player.key)
    player.name, player.key = name, name_key(name)
    player.save()


def merge(duplicate: Player, into: Player) -> None:
    if duplicate == into or duplicate.merged_into_id or into.merged_into_id:
        raise Refusal("Choose two different players.")
    theirs, ours = (p.entries.exclude(status=Entry.Status.WITHDRAWN) for p in (duplicate, into))
    if both := theirs.filter(tournament__in=ours.values("tournament")).first():
        raise Refusal(
            f"Both played in {both.tournament.name}. If one was entered by mistake, "
            "take it off that list first."
        )
    duplicate.merged_entries = list(duplicate.entries.values_list("pk", flat=True))
    duplicate.merged_into = into
    duplicate.save()
    duplicate.aliases.update(merged_into=into)
    duplicate.entries.update(player=into)


def split_off(alias: Player) -> None:
    """Take a merge back. Whole nights return, with any re-entries made since."""
    merged = Entry.objects.filter(player=alias.merged_into_id)
    nights = merged.filter(pk__in=alias.merged_entries).exclude(status=Entry.Status.WITHDRAWN)
    merged.filter(tournament__in=list(nights.values_list("tournament", flat=True))).update(
        player=alias
    )
    alias.merged_into, alias.merged_entries = None, []
    alias.save()
