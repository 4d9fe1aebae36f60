"""Past tournaments, from Tournament Director saves."""

from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from random import SystemRandom

from django.core.files import File

from common import money, tokens, transactions
from players import roster
from players.models import Elimination, Entry, Purchase
from players.results import result_versions
from poker.event.offers import Sale
from poker.event.schedules import Antes
from poker.files.decoding import ENCODINGS
from poker.files.names import one_line
from poker.files.rows import MAX_TEXT_BYTES
from poker.files.saves import Save, read_save
from poker.files.sheets import guessed_encoding
from poker.hand.structures import Game
from poker.refusal import Refusal
from poker.words import counted
from tournaments import creation, job_queue, journal, levels
from tournaments.context import Context
from tournaments.journal import Details, Origin
from tournaments.models import Job, League, Tournament


def queue(files: Sequence["File[bytes]"], choices: Details, *, page_key: str) -> Job:
    """The same files sent twice from one page lead to one job, and so to the first one's report."""
    key = tokens.digest(ascii([page_key, choices, [(file.name, file.size) for file in files]]))
    with transactions.writing():
        unfailed = Job.objects.exclude(status=Job.Status.FAILED)
        if earlier := unfailed.filter(kind="import", arguments__key=key).first():
            return earlier
        job = job_queue.queue("import", choices | {"key": key}, total=len(files))
        for file in files:
            name, content = one_line(file.name or "")[:120], file.read(MAX_TEXT_BYTES + 1)
            job.uploads.create(name=name, content=content)
    return job


def import_uploads(job: Job) -> None:
    """A bad file is reported, and the rest go on."""
    choices = {name: value for name, value in job.arguments.items() if name != "key"}
    encoding = choices.pop("encoding", None)
    for number in list(job.uploads.order_by("pk").values_list("pk", flat=True)):
        upload = job.uploads.filter(pk=number).first()
        if job_queue.stopping.is_set() or upload is None:
            continue
        with transactions.writing():
            try:
                with transactions.writing():
                    ok, outcome = (
                        True,
                        import_save(_read(bytes(upload.content), encoding), **choices),
                    )
            except Refusal as refusal:
                ok, outcome = False, str(refusal)
            job_queue.note(job, number, ok=ok, what=upload.name, outcome=outcome)
            upload.delete()


def _read(data: bytes, encoding: str | None) -> Save:
    """Read a save. There is no preview, so a guess at its encoding goes in the report."""
    save = read_save(data, encoding)
    if not encoding and (guess := guessed_encoding(data)):
        save.remarks.append(
            f"The file was read as {ENCODINGS[guess]}. If any names look wrong, delete this "
            "tournament and import it again with another encoding."
        )
    return save


def import_save(
    save: Save, *, currency: str, locale: str, time_zone: str, league: int | str | None
) -> str:
    """Call inside `transactions.writing`. Says what became of it."""
    style, began = money.Currency(currency, locale), _moment(save.began_ms)
    origin = Origin(f"tdt {save.identity}", clock=lambda: began)
    if earlier := Tournament.objects.filter(creation_key=tokens.digest(origin.key)).first():
        return f"Already here, as {earlier.name}."
    first = min((run.buys[0] for run in save.runs), key=lambda buy: buy.at_ms)
    settings = creation.Settings(
        name=save.title,
        buy_in=_minor(first.amount, style),
        currency=currency,
        locale=locale,
        time_zone=time_zone,
        starting_stack=first.chips or 1,
        table_size=10,
        league_id=_league(save, league),
    )
    antes = Antes.EVERY_PLAYER if any(period.ante for period in save.schedule) else Antes.NONE
    schedule = save.schedule[: levels.MAX_LEVELS]
    tournament = creation.create(
        settings, schedule=schedule, antes=antes, game=Game.NO_LIMIT, origin=origin
    )
    journal.run(tournament.pk, "import", partial(_fill, save=save), origin=origin, request=None)
    day = began.astimezone(tournament.zone)
    return " ".join(
        [
            f"{save.title}, {day.day} {day:%B %Y}: {counted(len(save.runs), 'player')}.",
            *save.remarks,
        ]
    )


def _fill(context: Context, *, save: Save) -> Details:
    tournament = context.tournament
    players = roster.identify(tournament, [run.name for run in save.runs], [], namesakes=True)
    made = Entry.objects.bulk_create(
        Entry(
            tournament=tournament,
            player=player,
            stack=0,
            status=Entry.Status.OUT if run.buys[-1].out else Entry.Status.LIVE,
        )
        for player, run in zip(players, save.runs, strict=True)
    )
    entry_of = {run.key: entry for run, entry in zip(save.runs, made, strict=True)}
    for run in save.runs:
        entry, lifted = entry_of[run.key], None
        sales = [(Sale.REBUY if i else Sale.BUY_IN, buy) for i, buy in enumerate(run.buys)]
        # Bounties go by the order within one entry, so that is all that the sequence has to give.
        for order, (sale, buy) in enumerate([*sales, *((Sale.ADD_ON, buy) for buy in run.add_ons)]):
            amount, bounty = _minor(buy.amount, tournament), _minor(buy.bounty, tournament)
            purchase = Purchase.objects.create(
                entry=entry,
                kind=sale,
                amount=amount + bounty,
                fee=min(amount, _minor(buy.rake, tournament)),
                bounty=bounty,
                chips=buy.chips,
                sequence=2 * order,
                at=_moment(buy.at_ms),
            )
            if lifted and sale is Sale.REBUY:
                Elimination.objects.filter(pk=lifted.pk).update(rebuy=purchase)
                lifted = None
            if buy.out:
                lifted = entry.eliminations.create(
                    sequence=2 * order + 1, stack=0, level=buy.out.level, at=_moment(buy.out.at_ms)
                )
                lifted.by.set(
                    entry_of[key] for key in buy.out.by if key in entry_of and key != run.key
                )
    tournament.status = Tournament.Status.FINISHED
    tournament.started_at, tournament.finished_at = context.now, _moment(save.ended_ms)
    result_versions.publish(
        context, {entry_of[r.key].pk: (r.place, _minor(r.prize, tournament)) for r in save.runs}
    )
    return {}


def _league(save: Save, choice: int | str | None) -> int | None:
    """The choice is a league, or "named" for the one that the file names."""
    if not isinstance(choice, str):
        return League.objects.filter(pk=choice or 0).values_list("pk", flat=True).first()
    if not save.league:
        return None
    code = partial(creation.unused_code, League.objects.all(), SystemRandom())
    return (
        League.objects.filter(name=save.league).first()
        or League.objects.create(name=save.league, code=code())
    ).pk


def _moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


def _minor(amount: Decimal, style: money.Style) -> int:
    return round(amount * money.unit(style))
