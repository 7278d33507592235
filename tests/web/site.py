"""The live companion with its page on loopback, and a plain client of it."""

import http.client
import json
import socket
import threading
import zlib
from contextlib import contextmanager
from typing import NamedTuple

from companion.app.assembly import Plan, assembled
from companion.language import set_language
from companion.settings import data_folder
from companion.storage.log import Log
from companion.web.addresses import Address
from companion.web.keys import Role
from companion.web.phone import Phone
from tests.web.browser import eventually


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, address, cookie=""):
        self.address, self.cookie = address, cookie

    def open(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(*self.address, timeout=30)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        body = body if isinstance(body, bytes | None) else json.dumps(body)
        connection.request(method, path, body, {"Cookie": self.cookie, "Connection": "close"} | headers)
        return connection.getresponse()

    def ask(self, method, path, body=None, **headers):
        with self.open(method, path, body, **headers) as response:
            if cookie := response.headers["Set-Cookie"]:
                self.cookie = cookie.partition(";")[0]
            return Answer(response.status, response.headers, response.read())

    def get(self, path, **headers):
        return self.ask("GET", path, **headers)

    def post(self, path, body=None, **headers):
        return self.ask("POST", path, body, **headers)

    def stalled(self):
        """A socket that begins to watch, and then reads no more."""
        watcher = socket.socket()
        watcher.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        watcher.connect(self.address)
        watcher.sendall(
            f"GET /api/watch HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookie}\r\n\r\n".encode()
        )
        assert watcher.recv(12) == b"HTTP/1.1 200"
        return watcher

    def set(self, key, value, this_game=False):
        return self.post("/api/settings", {"key": key, "value": value, "this_game": this_game})

    def setting(self, key):
        sections = self.get("/api/settings").json["sections"]
        return next(each["value"] for _title, fields in sections for each in fields if each["key"] == key)

    def begin(self, files, **played):
        chosen = [{"name": name, "size": len(data), "mark": zlib.crc32(data)} for name, data in files.items()]
        return self.post("/api/uploads", {"files": chosen, "played": played})

    def upload(self, files, **played):
        if (begun := self.begin(files, **played)).status == 200:
            number, received, piece = (begun.json[key] for key in ("number", "received", "piece"))
            for index, data in enumerate(files.values()):
                for at in range(received[index], len(data), piece):
                    assert (
                        self.ask(
                            "PUT", f"/api/uploads/{number}/{index}?at={at}", data[at : at + piece]
                        ).status
                        == 200
                    )
        return begun

    def start(self, job, **played):
        films = [film["name"] for film in job["films"]]
        return self.post(
            f"/api/uploads/{job['number']}/start", {"films": films, "played": job["played"] | played}
        )

    def brought(self):
        """The latest upload's report, once it waits for the owner."""

        def at_rest():
            job = self.get("/api/uploads").json["jobs"][0]
            return job["stage"] not in ("sending", "working") and job

        return eventually(at_rest, 180)


def messages(stream):
    """A live stream's, without its heartbeats."""
    return filter(None, (json.loads(line[5:]) for line in stream if line.startswith(b"data:")))


class Site:
    def __init__(self, connection):
        self.connection, self.address = connection, connection.address
        self.stranger = Client(self.address)
        self.owner, self.spectator = (self.client(role) for role in Role)

    def url(self, role):
        return self.connection.url(self.address, role)

    def client(self, role):
        client = Client(self.address)
        assert client.get(self.url(role).removeprefix(f"http://{self.address}")).status == (
            303 if role is Role.OWNER else 200
        )
        return client

    def in_loop(self, work):
        return self.connection.ask(work).result(30)

    @property
    def view(self):
        return self.in_loop(lambda app: app.table.session.view)

    @property
    def scene(self):
        return self.in_loop(lambda app: app.table.scene)

    def act(self, command, **fields):
        """As another phone does, which shows the present scene."""
        request = {"scene": self.scene.number, "command": command, "fields": fields}
        assert (answer := self.owner.post("/api/act", request)).status == 200, answer.body

    def press(self, button):
        self.act("Press", button=button)

    def open_game(self):
        while self.view.phase != "move":
            self.press("white")


def store(*games):
    with Log(data_folder(), write=True) as log:
        return log.add(games)


@contextmanager
def serving(flags=None, port=0, **plan):
    """The loop has a thread of its own, since a request waits for its next beat."""
    loops, done = [], threading.Event()
    plan = {"source": "none", "flags": {"phone": True} | (flags or {})} | plan

    def phone(app):
        return Phone(app, data_folder(), Address("127.0.0.1", port))

    def run():
        with assembled(Plan(**plan, remote=phone), lambda *_: None, print) as app:
            loops.append(app)
            app.run(until=done.is_set)

    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield Site(eventually(lambda: loops)[0].remote.connection)
    finally:
        done.set()
        thread.join()
        set_language("en")
