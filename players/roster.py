"""The people who play here: matching names to them, and renaming them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from players import entries
from players.models import Entry, Player
from poker.files.names import letters, name_key, namesake, unaccented
from poker.refusal import Refusal, Remedy
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Tournament

_CAME = ~Q(entries__status=Entry.Status.WITHDRAWN)
_MOST_REGULARS = 1_000
_MOST_TO_SPELL_CHECK = 300
_MOST_NAMED = 8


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


def last_time(tournament: Tournament | None = None) -> list[int]:
    """Who played the latest night that had names: of its own league, if it is in one."""
    named = Exists(Entry.objects.filter(tournament=OuterRef("pk")))
    nights = Tournament.objects.filter(named).exclude(started_at=None).order_by("started_at", "pk")
    league = tournament.league_id if tournament else None
    last = (nights.filter(league=league).last() if league else None) or nights.last()
    if last is None:
        return []
    return list(entries.field(last).filter(player__erased=False).values_list("player", flat=True))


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
    kept = "".join(c for c in unaccented(name) if c.isalnum() or c.isspace())
    return " ".join(kept.split()) or name


def respellings(
    names: Sequence[str], players: Collection[int], key: Callable[[str], str]
) -> dict[str, Player]:
    """The names that are one of these players' names, going by `key`, and nobody else's."""
    known = known_as(names)
    theirs = Player.objects.filter(Q(pk__in=players) | Q(merged_into__in=players))
    by_key = {
        key(player.name): player.merged_into or player
        for player in theirs.select_related("merged_into").order_by("-pk")
    }
    found = {name: known.get(name_key(name)) or by_key.get(key(name)) for name in names}
    return {name: player for name, player in found.items() if player and player.pk in players}


def typed_and_ticked(names: Sequence[str], ids: Sequence[int]) -> dict[str, Player]:
    """The typed names that only repeat a ticked regular."""
    return respellings(names, set(ids), unaccented) if ids else {}


def question_respellings(
    tournament: Tournament, names: Sequence[str], ids: Sequence[int], *, with_the_field: bool
) -> None:
    """Ask about every name that may repeat a player at once, because one answer covers them all."""
    present = set(entries.field(tournament).values_list("player", flat=True))
    alike = respellings(names, {*ids, *(present if with_the_field else ())}, letters)
    already = respellings(names, present, name_key)
    if alike.keys() <= already.keys() and len(already) < 2:
        return  # `identify` asks about a single name that is spelt the same.
    doubts = [
        f"{player.name} {'has already entered' if player.pk in present else 'is ticked'}"
        + ("" if name_key(name) == player.key else f", and you typed {name}")
        for name, player in (already | alike).items()
    ]
    more = [f"There are {len(doubts) - _MOST_NAMED:,} more like that"] * (len(doubts) > _MOST_NAMED)
    advice = "For the same player, remove the typed name. For somebody else, add a surname."
    label = "This is somebody else" if len(doubts) == 1 else "These are all other people"
    raise Refusal(". ".join([*doubts[:_MOST_NAMED], *more, advice]), Remedy(label, "namesake"))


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
    for alias in player.aliases.filter(key=name_key(name)):  # The two trade names.
        alias.merged_details = {"name": alias.name} | alias.merged_details
        alias.name, alias.key = player.name, player.key
        alias.save()
    player.name, player.key = name, name_key(name)
    player.save()
