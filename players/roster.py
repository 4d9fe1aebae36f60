"""The people who play here: matching names to them, and renaming them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from common.compiled_queries import prepared
from players import entries
from players.models import Entry, Guest, Player
from poker.figures import figure
from poker.files.names import letters, name_key, namesake, unaccented
from poker.refusal import Refusal, Remedy
from tournaments.models import Tournament

_CAME = ~Q(entries__status=Entry.Status.WITHDRAWN)
_INVITED = Exists(Guest.objects.filter(player=OuterRef("pk")).exclude(reply=Guest.Reply.REMOVED))
_MOST_REGULARS = 1_000
_MOST_TO_SPELL_CHECK = 300
_MOST_NAMED = 8


def everyone() -> QuerySet[Player]:
    """Everyone who has played, each with their number of `nights`."""
    nights = Count("entries__tournament", filter=_CAME, distinct=True)
    return Player.objects.annotate(nights=nights).filter(nights__gt=0).order_by("key")


def only_invited() -> QuerySet[Player]:
    """Everyone who has been on a guest list, and has never played."""
    invited = Player.objects.filter(pk__in=Guest.objects.values("player"), erased=False)
    played = Entry.objects.exclude(status=Entry.Status.WITHDRAWN).values("player")
    return invited.exclude(pk__in=played).order_by("key")


def regulars(besides: Tournament | None = None) -> list[Player]:
    """Past players and guests who are not in `besides`, by name. Of very many, the most recent."""
    known = Player.objects.annotate(last=Max("entries__pk", filter=_CAME, default=0))
    came = known.filter(Q(last__gt=0) | _INVITED, erased=False)
    if besides:
        came = came.exclude(pk__in=entries.field(besides).values("player"))
    return sorted(came.order_by("-last", "-pk")[:_MOST_REGULARS], key=lambda player: player.key)


def last_time(tournament: Tournament | None = None) -> list[int]:
    """The players of the latest night that had names. A night of the same league is preferred."""
    named = Exists(Entry.objects.filter(tournament=OuterRef("pk")))
    nights = Tournament.objects.filter(named).exclude(started_at=None).order_by("started_at", "pk")
    league = tournament.league_id if tournament else None
    last = (nights.filter(league=league).last() if league else None) or nights.last()
    if last is None:
        return []
    return list(entries.field(last).filter(player__erased=False).values_list("player", flat=True))


def known_as(names: Sequence[str]) -> dict[str, Player]:
    """The players with these names, by `name_key`.

    A merged duplicate's name leads to the player whom it was merged into. Two web processes can
    each create a player with the same name, and the older one is then used.
    """
    rows = _with_keys(list(map(name_key, names))) if names else []
    return {player.key: player.merged_into or player for player in rows}


@prepared
def _with_keys(keys: list[str]) -> QuerySet[Player]:
    return Player.objects.filter(key__in=keys).select_related("merged_into").order_by("-pk")


def respelt_regulars(
    names: Sequence[str], key: Callable[[str], str] = letters
) -> dict[str, Player]:
    """For each name that nobody has, the one regular who has it with other accents or spacing."""
    known = known_as(names)
    strangers = [name for name in names if name_key(name) not in known]
    by_letters: dict[str, dict[int, Player]] = defaultdict(dict)
    came = Exists(Entry.objects.filter(player=OuterRef("pk")))
    rows = Player.objects.filter(came | _INVITED | Q(merged_into__isnull=False), erased=False)
    for row in rows.select_related("merged_into") if strangers else ():
        player = row.merged_into or row
        by_letters[key(row.name)][player.pk] = player
    found = {name: list(by_letters[key(name)].values()) for name in strangers}
    return {name: players[0] for name, players in found.items() if len(players) == 1}


def matches(names: Sequence[str]) -> dict[str, Player]:
    """The player whom each name means, whatever its case, accents or spacing. Dana is not Dan A."""
    known, respelt = known_as(names), respelt_regulars(names, spelling)
    return respelt | {name: known[name_key(name)] for name in names if name_key(name) in known}


def match_or_create(names: Sequence[str]) -> list[Player]:
    """A player for each name. Two spellings of one new name make one player."""
    found, first = matches(names), dict[str, str]()
    spelt = [first.setdefault(spelling(name), name) for name in names]
    new = list(dict.fromkeys(s for name, s in zip(names, spelt, strict=True) if name not in found))
    created = dict(zip(new, find_or_create(new), strict=True))
    return [found.get(name) or created[s] for name, s in zip(names, spelt, strict=True)]


def spelling(name: str) -> str:
    """A key that ignores case, accents and spacing, but keeps a final initial apart."""
    has_initial = re.search(r"\w\w [a-z]$", _plain(name))
    return f"{letters(name)}." if has_initial else letters(name)


def spelt_as_regulars(
    tournament: Tournament, names: Sequence[str], ids: Sequence[int]
) -> list[str]:
    """The names with their regulars' accents. Nobody is taken for a player who is already here."""
    here = {*ids, *entries.field(tournament).values_list("player", flat=True)}
    here |= {player.pk for player in known_as(names).values()}
    spelt = {}
    for name, player in respelt_regulars(names).items():
        if unaccented(name) == unaccented(player.name) and player.pk not in here:
            spelt[name] = player.name
            here.add(player.pk)
    return [spelt.get(name, name) for name in names]


def lookalikes(names: Sequence[str], among: Sequence[Player] | None = None) -> dict[str, Player]:
    """For each name, a regular who may be the same person: Zoe for Zoë, or Milo K for Milo Kay."""
    by_initial: dict[str, dict[str, Player]] = defaultdict(dict)
    for player in regulars() if among is None else among:
        by_initial[_plain(player.name)[:1]][_plain(player.name)] = player
    found = {}
    for name in names:
        plain, candidates = _plain(name), by_initial[_plain(name)[:1]]
        abbreviated = [other for other in candidates if _one_abbreviates(plain, other)]
        if plain in candidates:
            found[name] = candidates[plain]
        elif len(abbreviated) == 1:
            found[name] = candidates[abbreviated[0]]
        elif len(names) <= _MOST_TO_SPELL_CHECK and (
            close := get_close_matches(plain, candidates, n=1, cutoff=0.85)
        ):
            found[name] = candidates[close[0]]
    return found


def _plain(name: str) -> str:
    """The name without accents or punctuation."""
    kept = "".join(c for c in unaccented(name) if c.isalnum() or c.isspace())
    return " ".join(kept.split()) or name


def _one_abbreviates(name: str, other: str) -> bool:
    """Whether they have the same first word, and one is the start of the other."""
    same_first_word = name.split()[:1] == other.split()[:1]
    return same_first_word and (other.startswith(name) or name.startswith(other))


def respellings(
    names: Sequence[str], players: Collection[int], key: Callable[[str], str]
) -> dict[str, Player]:
    """The names that match one of these players when compared by `key`.

    A name that belongs to another player is left out.
    """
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
    """Refuse names that may repeat a ticked player or, `with_the_field`, one who has entered.

    The refusal lists them all, because one answer covers them all.
    """
    present = set(entries.field(tournament).values_list("player", flat=True))
    alike = respellings(names, {*ids, *(present if with_the_field else ())}, letters)
    already = respellings(names, present, name_key)
    if alike.keys() <= already.keys() and len(already) < 2:
        return  # `identify` asks about a single name that is spelt the same.
    doubts = [
        _describe_repeat(name, player, has_entered=player.pk in present)
        for name, player in (already | alike).items()
    ]
    sentences = doubts[:_MOST_NAMED]
    if (more := len(doubts) - _MOST_NAMED) > 0:
        sentences.append(f"There are {figure(more)} more like that.")
    advice = "For the same player, remove the typed name. For somebody else, add a surname."
    label = "This is somebody else" if len(doubts) == 1 else "These are all other people"
    raise Refusal(" ".join([*sentences, advice]), Remedy(label, "namesake"))


def _describe_repeat(typed: str, player: Player, *, has_entered: bool) -> str:
    name = player.name
    if name_key(typed) == player.key:
        return f"{name} has already entered." if has_entered else f"{name} is ticked."
    if has_entered:
        return f"{name} has already entered, and you typed {typed}."
    return f"{name} is ticked, and you typed {typed}."


def identify(
    tournament: Tournament, names: Sequence[str], ids: Sequence[int], *, namesakes: bool
) -> list[Player]:
    """The regulars with these ids, and then a known or new player for each name."""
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
            reason = f"{player.name} has already entered."
            if player.pk in present and present[player.pk].status == Entry.Status.OUT:
                reason += " To bring them back, tap their name."
            raise Refusal(reason, Remedy(f"This is another {name}", "namesake"))
        spelt.append(namesake(name, taken))
        taken.add(name_key(spelt[-1]))
    players = chosen + find_or_create(spelt)
    for player, times in Counter(players).most_common(1):
        if times > 1:
            raise Refusal(f"{player.name} is in that list twice, under two names.")
    return players


def find_or_create(names: Sequence[str]) -> list[Player]:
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


def rename(player: Player, name: str) -> None:
    other = known_as([name]).get(name_key(name), player)
    if other != player:
        raise Refusal(f"There is already a {other.name}. Merge the two, or choose another name.")
    # If a merged duplicate has the new name, the two swap names.
    for alias in player.aliases.filter(key=name_key(name)):
        alias.merged_details.setdefault("name", alias.name)
        alias.name, alias.key = player.name, player.key
        alias.save()
    player.name, player.key = name, name_key(name)
    player.save()
