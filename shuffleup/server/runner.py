"""Start the web server: print the links, resume jobs, open the browser and serve."""

import contextlib
import threading
import webbrowser

from poker.refusal import Refusal
from records.backups import live_restore
from screens.links import server_urls
from shuffleup.server import banner, web_processes, worker
from shuffleup.server.listener import Listener
from tournaments import job_queue


def run(
    listener: Listener,
    *,
    landing: str,
    links: dict[str, str],
    open_browser: bool,
    processes: int = 1,
) -> None:
    with worker.until_stopped():
        banner.announce(server_urls() or [listener.local_url], landing, links)
        with contextlib.suppress(Refusal):  # A full disk must not keep the clock off the TV.
            job_queue.resume()
        live_restore.delete_old_uploads()  # A laptop has no nightly job to do it.
        if open_browser:
            # The browser gets its own link, so that the printed one still works on a phone.
            url = listener.local_url + (banner.new_link(landing) or landing)
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with web_processes.running(listener.socket, processes - 1):
            worker.serve(listener.socket, is_first_process=True)
