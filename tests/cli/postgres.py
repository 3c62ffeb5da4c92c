"""A PostgreSQL server of the test's own, on a free port of 127.0.0.1."""

import csv
import io
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAMS = Path(sys.executable).resolve().parent
USER = "tester"
PASSWORD = "Zq7xKw93Vb"
START_SECONDS = 60


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class Postgres:
    """Runs inside a `with`, or after `enterClassContext`. `uri` leads to its database."""

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="bwchain-postgres-"))
        self.port = free_port()
        self.uri = f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.server = None
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.server:
            self.server.send_signal(signal.SIGQUIT)
            self.server.wait()
        shutil.rmtree(self.folder)

    def _start(self):
        (self.folder / "password").write_text(PASSWORD)
        account = {"cwd": self.folder}
        if os.geteuid() == 0:  # The server refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            account |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in self.folder, self.folder / "password":
                os.chown(path, nobody.pw_uid, nobody.pw_gid)

        options = f"-D data -U {USER} --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run([PROGRAMS / "initdb", *options.split()], stdout=subprocess.DEVNULL, check=True, **account)
        options = f"-D data -h 127.0.0.1 -p {self.port} -F -c unix_socket_directories= -c TimeZone=Asia/Tokyo"
        with (self.folder / "log").open("w") as log:
            self.server = subprocess.Popen([PROGRAMS / "postgres", *options.split()], stderr=log, **account)

        deadline = time.monotonic() + START_SECONDS
        while subprocess.run([PROGRAMS / "pg_isready", "-q", "-d", self.uri]).returncode != 0:
            if self.server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("PostgreSQL did not start:\n" + (self.folder / "log").read_text())
            time.sleep(0.05)

    def psql(self):
        """The command for a session that reads SQL from its input, and prints CSV."""
        return [PROGRAMS / "psql", "-X", "-q", "-t", "--csv", "-P", "null=NULL", "-v", "ON_ERROR_STOP=1", self.uri]

    def sql(self, statements):
        """Runs them, and gives the rows that they select as lists of text. A null is "NULL", and times are in UTC."""
        environment = os.environ | {"PGTZ": "UTC", "PGCLIENTENCODING": "UTF8"}
        done = subprocess.run(self.psql(), input=statements, capture_output=True, encoding="utf-8", env=environment)
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        return list(csv.reader(io.StringIO(done.stdout)))

    def clear(self):
        self.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
