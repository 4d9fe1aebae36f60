"""Import past tournaments from The Tournament Director's saved files."""

from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from random import SystemRandom

from django.core.files import File

from common import money, tokens, transactions
from common.dates import written_date
from players import roster
from players.models import Elimination, Entry, Purchase
from players.results import result_versions
from poker.event.offers import Sale
from poker.event.schedules import Antes
from poker.files.decoding import ENCODINGS
from poker.files.names import one_line
from poker.files.results import is_save
from poker.files.rosters.chats import text_or_nothing
from poker.files.rows import MAX_TEXT_BYTES
from poker.files.saves import Save, read_save
from poker.files.sheets import guessed_encoding
from poker.hand.structures import Game
from poker.refusal import Refusal
from poker.words import counted
from tournaments import creation, job_queue, levels
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.journal import Origin
from tournaments.commands.registry import DIRECTOR_ONLY, Final, command
from tournaments.models import Job, League, Tournament
from tournaments.models.jobs import ImportOptions


def queue(files: Sequence["File[bytes]"], options: ImportOptions, *, page_key: str) -> Job:
    """Queue an import. The same files sent twice from one page get the first request's job."""
    key = tokens.digest(ascii([page_key, options, [(file.name, file.size) for file in files]]))
    with transactions.writing():
        unfailed = Job.objects.exclude(status=Job.Status.FAILED)
        if earlier := unfailed.filter(kind="import", arguments__key=key).first():
            return earlier
        job = job_queue.queue("import", {**options, "key": key}, total=len(files))
        for file in files:
            name, content = one_line(file.name or "")[:120], file.read(MAX_TEXT_BYTES + 1)
            job.uploads.create(name=name, content=content)
    return job


def import_uploads(job: Job, options: ImportOptions) -> None:
    """Import each of the job's files. A bad file is reported, and does not stop the rest."""
    for number in list(job.uploads.order_by("pk").values_list("pk", flat=True)):
        upload = job.uploads.filter(pk=number).first()
        if job_queue.stopping.is_set() or upload is None:
            continue
        with transactions.writing():
            try:
                with transactions.writing():
                    ok, outcome = True, _import_file(bytes(upload.content), options)
            except Refusal as refusal:
                ok, outcome = False, str(refusal)
            job_queue.note(job, number, ok=ok, what=upload.name, outcome=outcome)
            upload.delete()


def _import_file(data: bytes, options: ImportOptions) -> str:
    return import_save(
        _read(data, options.get("encoding")),
        currency=options["currency"],
        locale=options["locale"],
        time_zone=options["time_zone"],
        league=options["league"],
    )


def _read(data: bytes, encoding: str | None) -> Save:
    """Read a save. There is no preview, so a guess at its encoding goes in the report."""
    if (data.startswith(b"PK") or text_or_nothing(data, encoding)) and not is_save(data, encoding):
        raise Refusal(
            "This is not a Tournament Director save. "
            "Import a spreadsheet or a list by itself, under One night."
        )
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
    """Import one save and return a line for the report. Call inside `transactions.writing`."""
    style, began = money.Currency(currency, locale), _from_epoch_ms(save.began_ms)
    origin = Origin(f"tdt {save.identity}", clock=lambda: began)
    if earlier := Tournament.objects.filter(creation_key=tokens.digest(origin.key)).first():
        return f"Already here, as {earlier.name}."
    first = min((run.buys[0] for run in save.runs), key=lambda buy: buy.at_ms)
    settings = creation.Settings(
        name=save.title,
        buy_in=_minor_units(first.amount, style),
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
            f"{save.title}, {written_date(day, 'long')}: {counted(len(save.runs), 'player')}.",
            *save.remarks,
        ]
    )


@command(
    "import",
    form=None,
    undo=Final("It came from a file. Correct its results instead."),
    describe="The tournament is read from a Tournament Director file",
    roles=DIRECTOR_ONLY,
)
def _fill(context: Context, *, save: Save) -> NoDetails:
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
        entry, last_bust = entry_of[run.key], None
        sales = [(Sale.REBUY if i else Sale.BUY_IN, buy) for i, buy in enumerate(run.buys)]
        # Bounties depend only on the order within one entry, so each sequence starts from 0.
        for order, (sale, buy) in enumerate([*sales, *((Sale.ADD_ON, buy) for buy in run.add_ons)]):
            amount, bounty = (
                _minor_units(buy.amount, tournament),
                _minor_units(buy.bounty, tournament),
            )
            purchase = Purchase.objects.create(
                entry=entry,
                kind=sale,
                amount=amount + bounty,
                fee=min(amount, _minor_units(buy.rake, tournament)),
                bounty=bounty,
                chips=buy.chips,
                sequence=2 * order,
                at=_from_epoch_ms(buy.at_ms),
            )
            if last_bust and sale is Sale.REBUY:
                Elimination.objects.filter(pk=last_bust.pk).update(rebuy=purchase)
                last_bust = None
            if buy.out:
                last_bust = entry.eliminations.create(
                    sequence=2 * order + 1,
                    stack=0,
                    level=buy.out.level,
                    at=_from_epoch_ms(buy.out.at_ms),
                )
                last_bust.by.set(
                    entry_of[key] for key in buy.out.by if key in entry_of and key != run.key
                )
    tournament.status = Tournament.Status.FINISHED
    tournament.started_at, tournament.finished_at = context.now, _from_epoch_ms(save.ended_ms)
    result_versions.publish(
        context,
        {entry_of[r.key].pk: (r.place, _minor_units(r.prize, tournament)) for r in save.runs},
    )
    return {}


def _league(save: Save, choice: int | str | None) -> int | None:
    """Return the league's id. `choice` is an id, or "named" for the league that the file names."""
    if not isinstance(choice, str):
        return League.objects.filter(pk=choice or 0).values_list("pk", flat=True).first()
    if not save.league:
        return None
    code = partial(creation.unused_code, League.objects.all(), SystemRandom())
    return (
        League.objects.filter(name=save.league).first()
        or League.objects.create(name=save.league, code=code())
    ).pk


def _from_epoch_ms(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


def _minor_units(amount: Decimal, style: money.Style) -> int:
    return round(amount * money.unit(style))
