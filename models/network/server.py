"""Serves the phones' page, and carries their moves to the room. The lecturer has no route here."""

import asyncio
import json
import logging
import os
import re
import secrets
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread
from typing import TextIO

from aiohttp import WSMsgType, web

from regretlab.models.classroom.room.activity import Plain
from regretlab.models.classroom.room.journal import events_in, line_of, replayed
from regretlab.models.classroom.room.room import Refused
from regretlab.models.network import guards
from regretlab.models.network.reports import Listening, Trouble
from regretlab.resources import PHONE

#: Every file that can be asked for. A room's address ends in its code, and gives the page.
_FILES = {
    "/": ("index.html", "text/html"),
    "/{code:[A-Za-z0-9]{6}}": ("index.html", "text/html"),
    "/phone.css": ("phone.css", "text/css"),
    "/phone.js": ("phone.js", "text/javascript"),
    "/screens.js": ("screens.js", "text/javascript"),
}
_SECONDS_BETWEEN_BOARDS = 0.1
_TOKEN = re.compile(r"[0-9a-f]{32}")


class _Phone:
    """Only the latest state is ever sent, so a slow phone holds up nobody and no queue grows."""

    def __init__(self, socket: web.WebSocketResponse, player: int) -> None:
        self.socket, self.player, self.is_stale = socket, player, asyncio.Event()
        self.is_stale.set()


class _Server:
    def __init__(self, pipe: Connection, journal: Path, file: TextIO) -> None:
        self._pipe, self._file, self._room = pipe, file, replayed(journal)
        self._code: str = events_in(journal)[0]["code"]
        self._phones: set[_Phone] = set()
        self._connections, self._gate = 0, guards.Gate()
        self._has_news, self._closed = asyncio.Event(), asyncio.Event()
        self._trouble, self._has_complained = "", False

    async def run(self, host: str, ports: list[int]) -> None:
        app = web.Application(client_max_size=guards.MAX_MESSAGE_BYTES)
        app.on_response_prepare.append(guards.add_safety_headers)
        app.router.add_get("/talk", self._talk)
        for route, (name, kind) in _FILES.items():
            app.router.add_get(route, partial(_file, (PHONE / name).read_bytes(), kind))
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, keepalive_timeout=15)
        await runner.setup()
        if not await self._listen(runner, host, ports):
            return
        Thread(target=self._obey, args=(asyncio.get_running_loop(),), daemon=True).start()
        self._has_news.set()
        reporting = asyncio.create_task(self._report())
        await self._closed.wait()
        reporting.cancel()
        goodbyes = [
            asyncio.create_task(p.socket.send_json({"screen": "closed"})) for p in self._phones
        ]
        if goodbyes:
            await asyncio.wait(goodbyes, timeout=0.3)
            await asyncio.sleep(0.05)

    async def _listen(self, runner: web.AppRunner, host: str, ports: list[int]) -> bool:
        for port in ports:
            try:
                await web.TCPSite(runner, host, port, backlog=1_024).start()
            except (OSError, UnicodeError) as error:
                number = getattr(error, "errno", None) or 0
                cause = os.strerror(number) if 0 < number < 1_000 else str(error)
                text = f"A room cannot be opened at {host}, port {port}: {cause}. Try another."
            else:
                port = runner.addresses[0][1]
                self._record({"is": "listen", "host": host, "port": port})
                self._pipe.send(Listening(port, self._code))
                return True
        self._pipe.send(Trouble(text, is_fatal=True))
        return False

    def _obey(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(EOFError, OSError, RuntimeError):
            while True:
                loop.call_soon_threadsafe(self._command, self._pipe.recv())

    def _command(self, event: Plain) -> None:
        self._record(event)
        if event["is"] == "close":
            self._closed.set()
            return
        for phone in self._phones:
            phone.is_stale.set()

    def _record(self, event: Plain) -> None:
        self._room.apply(event)
        self._has_news.set()
        try:
            self._file.write(line_of(event))
            self._file.flush()
        except OSError as error:
            self._trouble = f"The room goes on, but its results cannot be saved: {error.strerror}."

    async def _report(self) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            if self._trouble and not self._has_complained:
                self._has_complained = True
                await asyncio.to_thread(self._pipe.send, Trouble(self._trouble))
            online = len({phone.player for phone in self._phones} - self._room.removed)
            await asyncio.to_thread(self._pipe.send, self._room.for_projector(online))
            await asyncio.sleep(_SECONDS_BETWEEN_BOARDS)

    async def _talk(self, request: web.Request) -> web.StreamResponse:
        if not guards.is_from_our_page(request):
            raise web.HTTPForbidden
        if self._connections >= guards.MAX_CONNECTIONS:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=20, compress=False, max_msg_size=guards.MAX_MESSAGE_BYTES
        )
        self._connections += 1
        try:
            await socket.prepare(request)
            with suppress(TimeoutError, ConnectionError):
                try:
                    hello = await asyncio.wait_for(_next(socket), guards.SECONDS_TO_SAY_HELLO)
                    await self._attend(_Phone(socket, await self._admit(hello or {})))
                except Refused as refusal:
                    await socket.send_json({"screen": "refused", "reason": str(refusal)})
            await socket.close()
        finally:
            self._connections -= 1
        return socket

    async def _admit(self, hello: Plain) -> int:
        """A phone makes up its own secret, so that saying hello twice makes only one player."""
        token, code, name = (str(hello.get(key, "")) for key in ("token", "code", "name"))
        if not _TOKEN.fullmatch(token):
            raise Refused("That is not how this page says hello. Reload it.")
        if token not in self._room.players:
            if not await self._gate.wait_a_turn():
                raise Refused("Too many wrong codes are being tried. Try again in a moment.")
            if not secrets.compare_digest(ascii(code.strip().upper()), ascii(self._code)):
                self._gate.note_a_miss()
                raise Refused("No room has that code now. Check it against the projector.")
        if token not in self._room.players:  # It may have joined while it waited.
            self._record(self._room.joining(token, name))
        return self._room.players[token]

    async def _attend(self, phone: _Phone) -> None:
        same = [other for other in self._phones if other.player == phone.player]
        if len(same) > 3:  # These are forgotten tabs, or connections that have died unnoticed.
            self._phones.discard(same[0])
            await same[0].socket.close()
        self._phones.add(phone)
        self._has_news.set()
        telling = asyncio.create_task(self._tell(phone))
        allowance = guards.Allowance(guards.MESSAGES_A_SECOND, 2 * guards.MESSAGES_A_SECOND)
        try:
            while (message := await _next(phone.socket)) is not None and allowance.spend():
                if event := self._room.moving(phone.player, message):
                    self._record(event)
                phone.is_stale.set()
        finally:
            telling.cancel()
            self._phones.discard(phone)
            self._has_news.set()

    async def _tell(self, phone: _Phone) -> None:
        with suppress(ConnectionError):
            while await phone.is_stale.wait():
                phone.is_stale.clear()
                await phone.socket.send_json(self._room.for_phone(phone.player))


async def _next(socket: web.WebSocketResponse) -> Plain | None:
    """None once the phone has gone, or has sent something that our page never would."""
    message = await socket.receive()
    with suppress(ValueError, RecursionError):
        if message.type is WSMsgType.TEXT and isinstance(plain := json.loads(message.data), dict):
            return plain
    return None


async def _file(content: bytes, kind: str, request: web.Request) -> web.Response:
    return web.Response(body=content, content_type=kind, charset="utf-8")


def serve(pipe: Connection, journal: Path, host: str, ports: list[int]) -> None:
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # Bad requests are no news.
    with suppress(ImportError, ValueError, OSError):
        import resource

        # macOS allows only 256 open connections unless more are asked for.
        least, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(least, 2 * guards.MAX_CONNECTIONS), most))
    with journal.open("a", encoding="utf-8") as file:
        asyncio.run(_Server(pipe, journal, file).run(host, ports))
