"""Further web processes on the server's socket, each started again if it dies."""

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
            child = spawn.Process(target=_assist, args=[shared])
            child.start()
            while child.is_alive() and not stopping.wait(_RESTART_SECONDS):
                pass
            child.terminate()
            child.join()

    keepers = [threading.Thread(target=keep_one_running) for _ in range(count)]
    try:
        for keeper in keepers:
            keeper.start()
        yield
    finally:
        stopping.set()
        for keeper in filter(threading.Thread.is_alive, keepers):
            keeper.join()


def _keep_ctrl_c_from_children() -> None:
    """A terminal sends it to them too, and one that is still importing would print a traceback.

    They inherit this thread's mask, and are stopped by their keepers.
    """
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it clears the mask, so it goes first.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _assist(shared: socket.socket) -> None:
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    import django

    django.setup()
    from shuffleup.server import worker  # It imports models, so Django comes first.

    with worker.until_stopped():
        worker.serve(shared)


def _end_with_the_parent() -> None:
    """If it is killed outright, an orphan would keep the port."""
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os.kill(os.getpid(), signal.SIGTERM)
