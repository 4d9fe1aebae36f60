"""A proxy that gives a browser our server under any name in .test, and nothing else.

A made-up name on plain http is not a secure context, just as a home network is not. Each name has
its own cookies too, so one browser can be several devices.
"""

import contextlib
import re
import socket
import socketserver
import threading


def _copy(source, target):
    with contextlib.suppress(OSError):
        while piece := source(65_536):
            target.sendall(piece)
    with contextlib.suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


@contextlib.contextmanager
def proxy_to(server):
    class Relay(socketserver.StreamRequestHandler):
        def handle(self):
            asked = re.match(rb"(\w+) http://[\w-]+\.test(/.*)", self.rfile.readline(), re.DOTALL)
            if not asked:
                return
            head = [b"%b %b" % asked.groups(), b"Connection: close\r\n"]
            while (line := self.rfile.readline()).strip():
                head += [] if b"connection:" in line.lower()[:17] else [line]
            with (
                contextlib.suppress(ConnectionError),
                socket.create_connection(("127.0.0.1", server.port)) as upstream,
            ):
                upstream.sendall(b"".join([*head, b"\r\n"]))
                threading.Thread(
                    target=_copy, args=[self.rfile.read1, upstream], daemon=True
                ).start()
                _copy(upstream.recv, self.connection)

    class Proxy(socketserver.ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 100

    with Proxy(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
