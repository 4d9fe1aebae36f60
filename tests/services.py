"""Throwaway PostgreSQL, Redis and Caddy servers on loopback.

`python -m tests.services COMMAND...` runs a command with DATABASE_URL set to a new PostgreSQL.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

PATIENCE_SECONDS = 60


def eventually(condition):
    """Its first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return value


def program(name):
    """None if it is not installed. Debian keeps PostgreSQL's off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (str(debian[-1]) if debian else None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def is_open(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


class _Service:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="shuffleup-service-"))
        self.port = free_port()
        self.options = {
            "cwd": self.folder,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"

    def start(self):
        self.process = subprocess.Popen(self.command, **self.options)
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, f"{self.command[0]} did not start."

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE_SECONDS)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(_Service):
    stop_signal = signal.SIGINT  # without waiting for its clients

    def __init__(self, *, durable=False):
        super().__init__()
        initdb = [program("initdb"), "-D", "data", "-U", "poker", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run([*initdb, "--locale=C.UTF-8"], check=True, **self.options)
        self.command = [
            program("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
        ]
        self.command += [] if durable else ["-F"]
        self.url = f"postgres://poker@127.0.0.1:{self.port}/postgres"

    def answers(self):
        return not subprocess.call([program("pg_isready"), "-q", "-d", self.url])

    def sql(self, statement, url=None):
        psql = [program("psql"), "-AtX", "-c", statement, url or self.url]
        return subprocess.check_output(psql, text=True).strip()

    def new_database(self):
        name = f"club_{uuid.uuid4().hex}"
        self.sql(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"


class Redis(_Service):
    def __init__(self):
        super().__init__()
        self.command = [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]
        self.url = f"redis://127.0.0.1:{self.port}"

    def answers(self):
        return is_open(self.port)


def _confined(caddyfile, upstream):
    """On loopback, with no admin endpoint, and fetching no certificate nor the status of one."""
    options, site = caddyfile.removeprefix("{").split("{$DOMAIN} {")
    assert "web:8000" in site
    site = "bind 127.0.0.1" + site.replace("web:8000", f"127.0.0.1:{upstream}")
    return "\n".join(
        [
            *("{", "admin off", "auto_https off", "ocsp_stapling off", options),
            *("https://{$DOMAIN}:{$PORT} {", "tls certificate.pem key.pem", site),
            *("http://{$DOMAIN}:{$PLAIN_PORT} {", site),
        ]
    )


class Caddy(_Service):
    """With the club's Caddyfile. It passes plain http on, so a redirect is the server's own."""

    stop_signal = signal.SIGQUIT  # without waiting for its streams

    def __init__(self, domain, upstream):
        super().__init__()
        self.plain_port = next(port for port in iter(free_port, None) if port != self.port)
        self.certificate = self.folder / "certificate.pem"
        openssl = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
        names = ["-subj", f"/CN={domain}", "-addext", f"subjectAltName=DNS:{domain}"]
        files = ["-keyout", "key.pem", "-out", self.certificate]
        subprocess.run([*openssl, *names, *files], check=True, **self.options)
        caddyfile = (Path(__file__).parent.parent / "Caddyfile").read_text()
        (self.folder / "Caddyfile").write_text(_confined(caddyfile, upstream))
        (self.folder / "Caddyfile").chmod(0o644)
        ports = {"PORT": str(self.port), "PLAIN_PORT": str(self.plain_port)}
        self.options["env"] = {"HOME": str(self.folder), "DOMAIN": domain, **ports}
        self.log = self.folder / "log"
        self.command = [program("caddy"), "run", "--config", "Caddyfile"]

    def start(self):
        with self.log.open("a") as self.options["stderr"]:
            super().start()

    def answers(self):
        return is_open(self.port) and is_open(self.plain_port)


if __name__ == "__main__":
    with Postgres() as postgres:
        failed = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url})
    sys.exit(failed)
