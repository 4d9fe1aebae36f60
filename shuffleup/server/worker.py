"""Run uvicorn in this process, on a socket that is already listening."""

import contextlib
import gc
import signal
import socket
import sys
from collections.abc import Iterator

import uvicorn

from floor import clock_jumps
from shuffleup.asgi import application, gateway
from shuffleup.server import laptop
from tournaments import job_queue

_OPEN_FILES = 8192


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        gateway.close_streams()  # uvicorn waits for open responses, and a stream never ends.
        job_queue.stop()
        await super().shutdown(sockets)


@contextlib.contextmanager
def until_stopped() -> Iterator[None]:
    """Turn SIGTERM and Ctrl-C into a quiet exit from the block, so that clean-up code runs.

    uvicorn handles the signal first, and raises it again once it has stopped.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        yield


def serve(bound: socket.socket, *, is_first_process: bool) -> None:
    _raise_open_file_limit()
    # By default a snapshot that is ready can wait 5 ms to be sent while the next is rendered.
    # Windows waits in whole milliseconds, and would spin on less.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    # Imported objects are never freed, and the garbage collector stalls screens by scanning them.
    gc.collect()  # Migrations leave garbage, which must not be frozen too.
    gc.freeze()
    gc.set_threshold(20_000)
    clock_jumps.watch()
    config = uvicorn.Config(
        application,
        # The usual loop on Windows stops listening for good if a phone drops out as it connects.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        lifespan="off",
        ws="none",
        log_config=None,
        timeout_graceful_shutdown=1,
    )
    with laptop.looked_after(is_first_process=is_first_process):
        _Server(config).run(sockets=[bound])


def _raise_open_file_limit() -> None:
    """Allow more open files. Each screen holds a socket, and macOS allows only 256 by default."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
