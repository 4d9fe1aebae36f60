"""The commands that save and restore a backup."""

import zipfile
from contextlib import nullcontext
from pathlib import Path

import click

from poker.refusal import Refusal
from shuffleup import data_dir as data_folder
from shuffleup.cli import opening
from shuffleup.server import running


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@opening.data_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Save a backup of all the data as FILE. Play can go on meanwhile."""
    opening.open_data(data_dir, must_exist=True)
    from records.backups import backup_files

    if file.is_file() and not zipfile.is_zipfile(file) and file.stat().st_size:
        raise Refusal(f"{file} exists, and is not a backup. Choose another name.")
    backup_files.save(file)
    click.echo(f"Saved {file}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@opening.data_option
def restore(file: Path, data_dir: Path | None) -> None:
    """Replace all the data with the backup FILE. The current data is backed up first."""
    opening.set_up(data_dir)
    from records.backups import archive, backup_files, corruption, live_restore

    if corruption.is_found():
        migrations = archive.check(file).migrations
        with corruption.set_aside() as aside, opening.one_at_a_time():
            backup_files.restore_afresh(file, migrations)
        click.echo(f"The database was damaged. Its files have been moved to {aside}")
        click.echo(f"Restored {file} into a fresh database. If the server is running, restart it.")
        return
    saved = None
    with opening.one_at_a_time():
        if opening.is_empty():  # Then an older archive need not be migrated backwards first.
            backup_files.restore_afresh(file, archive.check(file).migrations)
        else:
            opening.migrate()
            is_serving = running.find(data_folder.chosen())
            with live_restore.up_to_date(file) if is_serving else nullcontext(file) as current:
                saved = backup_files.restore(current, sparing=file)
    click.echo(f"Restored {file} into {opening.database_name()}")
    if saved:
        click.echo(f"What was there before is in {saved}")
