"""Run extra web processes on the server's socket, and restart any that dies.

uvicorn's own workers (version 0.58, two workers, on Linux) were tried instead, with these results:

- On Ctrl-C they wait out the grace period and then cut the streams, after 1.2 s, against a clean
  close in 0.1 s here. They cannot run our `Server` subclass. Wrapping their signal handlers does
  close the streams at once, but it cures none of the following.
- If the parent is killed outright, the workers live on and keep the port, so a restart fails.
- Ctrl-C while they are starting prints a traceback from each.
- The parent serves nothing, so two workers take three processes: 203 MB against 134 MB here.
"""

import contextlib
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from multiprocessing import resource_tracker
from multiprocessing.connection import wait

_RESTART_SECONDS = 1


@contextlib.contextmanager
def running(shared: socket.socket, count: int) -> Iterator[None]:
    spawn, stopping = multiprocessing.get_context("spawn"), threading.Event()

    def keep_one_running() -> None:
        _keep_ctrl_c_from_children()
        while not stopping.is_set():
            child = spawn.Process(target=_serve_in_child, args=[shared])
            child.start()
            while child.is_alive() and not stopping.wait(_RESTART_SECONDS):
                pass
            child.terminate()
            child.join()

    supervisors = [threading.Thread(target=keep_one_running) for _ in range(count)]
    try:
        for supervisor in supervisors:
            supervisor.start()
        yield
    finally:
        stopping.set()
        for supervisor in filter(threading.Thread.is_alive, supervisors):
            supervisor.join()


def _keep_ctrl_c_from_children() -> None:
    """Block SIGINT in this thread, and so in the processes that it starts.

    A terminal sends Ctrl-C to every process, and a child that is still importing would print a
    traceback. The thread that started a child stops it instead.
    """
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it unblocks SIGINT, so it goes first.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve_in_child(shared: socket.socket) -> None:
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    import django

    django.setup()
    from shuffleup.server import worker  # It imports models, so Django must be set up first.

    with worker.until_stopped():
        worker.serve(shared, is_first_process=False)


def _end_with_the_parent() -> None:
    """Stop if the parent is killed outright. Otherwise this orphan would keep the port."""
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os.kill(os.getpid(), signal.SIGTERM)
