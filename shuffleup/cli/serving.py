"""The commands that start the server, or that open the one which is already running."""

import contextlib
import os
import tempfile
import webbrowser
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from common import command_line, network
from poker.refusal import Refusal
from shuffleup import VERSION
from shuffleup import data_dir as data_folder
from shuffleup.cli import opening
from shuffleup.server import listener as listeners
from shuffleup.server import running
from shuffleup.server.listener import DEFAULT_PORT, Listener

_PUBLIC_URL = "SHUFFLEUP_PUBLIC_URL"


def _server_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--no-browser", is_flag=True, help="Do not open the browser."),
        opening.data_option,
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            help=f"The port to listen on. The default is {DEFAULT_PORT}, or the next free one.",
        ),
        click.option(
            "--host", default="0.0.0.0", help="The address to listen on. The default is all."
        ),
    ):
        command = option(command)
    return command


@click.command()
@_server_options
@click.option(
    "--processes",
    type=click.IntRange(1, 64),
    default=1,
    envvar="SHUFFLEUP_PROCESSES",
    help="The number of web processes. Only a club needs more than one.",
)
def serve(
    host: str, port: int | None, data_dir: Path | None, no_browser: bool, processes: int
) -> None:
    """Serve Shuffle Up to this computer and the home network."""
    with _listening(host, port, data_dir, open_browser=not no_browser) as listener:
        from shuffleup.server import runner

        runner.run(
            listener, landing="/", links={}, open_browser=not no_browser, processes=processes
        )


@click.command()
@_server_options
def demo(host: str, port: int | None, data_dir: Path | None, no_browser: bool) -> None:
    """Serve a running tournament of 18 made-up players."""
    with contextlib.ExitStack() as cleanup:
        if data_dir is None:
            scratch = tempfile.TemporaryDirectory(prefix="shuffleup-", ignore_cleanup_errors=True)
            data_dir = Path(cleanup.enter_context(scratch))
            os.environ.pop("DATABASE_URL", None)  # Temporary data stays out of a club's database.
            if port is None:  # It may run beside the real one, whose director must stay signed in.
                os.environ["SHUFFLEUP_IS_A_SIDE_DEMO"] = "1"
        with _listening(host, port, data_dir, open_browser=not no_browser) as listener:
            from shuffleup.demo import open_demo
            from shuffleup.server import runner

            landing, links = open_demo()
            runner.run(listener, landing=landing, links=links, open_browser=not no_browser)


@contextlib.contextmanager
def _listening(
    host: str, port: int | None, data_dir: Path | None, *, open_browser: bool
) -> Iterator[Listener]:
    """Take a port and open the data. If this is a second start, show the first and exit instead."""
    opening.choose(data_dir)
    folder = data_folder.prepare()
    # A club's servers may share a folder, and its proxy expects each at the usual port.
    is_a_laptop = port is None and not command_line.needs_database_url()
    with contextlib.ExitStack() as cleanup:
        with data_folder.setup_lock(folder):
            first = running.find(folder) if is_a_laptop else None
            if not first:
                listener = _listen(host, port, may_move=is_a_laptop)
                cleanup.enter_context(listener.socket)
                _share_address(listener)
                public_url = os.environ.get(_PUBLIC_URL, "").rstrip("/")
                note = running.Note(listener.local_url, public_url, listener.port, VERSION)
                cleanup.enter_context(running.noted(folder, note))
        if first:
            _show(first, open_browser=open_browser)
            raise click.exceptions.Exit
        opening.open_data_for_long(folder)
        yield listener


def _listen(host: str, port: int | None, *, may_move: bool) -> Listener:
    if not may_move or os.environ.get(_PUBLIC_URL):
        return listeners.on_port(host, DEFAULT_PORT if port is None else port)
    listener = listeners.on_a_free_port(host)
    if listener.port != DEFAULT_PORT:
        click.echo(f"Another program has port {DEFAULT_PORT}, so this uses port {listener.port}.")
    return listener


def _share_address(listener: Listener) -> None:
    """Tell the settings, here and in any further web process, where this server listens."""
    if listener.host:
        os.environ.setdefault(_PUBLIC_URL, listener.local_url)
        named = os.environ.get("SHUFFLEUP_ALLOWED_HOSTS", "")
        os.environ["SHUFFLEUP_ALLOWED_HOSTS"] = f"{named},{listener.host}"
    else:
        os.environ["SHUFFLEUP_OPEN_PORT"] = str(listener.port)


def _show(first: running.Note, *, open_browser: bool) -> None:
    if first.version != VERSION:  # Its database must not be upgraded beneath it.
        raise Refusal(
            f"Shuffle Up {first.version} is running at {first.local_url}, and this is "
            f"{VERSION}. Close the window that it runs in, and start again."
        )
    opening.open_data(None)
    from shuffleup.server import banner

    at_home = [f"http://{host}:{first.port}" for host in network.current().home_addresses]
    url = first.public_url or next(iter(at_home), first.local_url)
    click.echo(f"Shuffle Up is already running.\n\nDirector: {url}{banner.new_link('/') or '/'}")
    if open_browser:
        webbrowser.open(first.local_url + (banner.new_link("/") or "/"))
