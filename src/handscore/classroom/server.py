"""Runs the HTTP interface on the caller's event loop, beside the instructor's screen."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from functools import partial

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from handscore.classroom.app import POLL_SECONDS, Classroom
from handscore.classroom.limits import LARGEST_HEAD

_PAUSE_AFTER_A_FAILURE = 0.01


class _Protocol(HttpToolsProtocol):
    """httptools takes a third off each request, but would read headers without end."""

    _head_bytes, _in_body = 0, False

    def data_received(self, data: bytes | memoryview) -> None:
        self._head_bytes += 0 if self._in_body else len(data)
        super().data_received(data)
        if self._head_bytes > LARGEST_HEAD:
            self.transport.close()

    def on_headers_complete(self) -> None:
        self._head_bytes, self._in_body = 0, True
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_body = False
        super().on_message_complete()


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """The caller decides what Ctrl+C does."""
        return nullcontext()

    async def accept_from(self, listener: socket.socket) -> None:
        """On Windows, asyncio's own server closes its socket for good if one accept fails.

        A phone that leaves the network at the wrong moment is enough (CPython issue 93821).
        """
        loop, greetings = asyncio.get_running_loop(), set[asyncio.Task[None]]()
        listener.setblocking(False)
        while not self.started:
            await asyncio.sleep(0)
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
            except OSError:
                await asyncio.sleep(_PAUSE_AFTER_A_FAILURE)
            else:
                greetings.add(task := loop.create_task(self._greet(connection)))
                task.add_done_callback(greetings.discard)

    async def _greet(self, connection: socket.socket) -> None:
        protocol = partial(_Protocol, self.config, self.server_state, {})
        with suppress(OSError):
            await asyncio.get_running_loop().connect_accepted_socket(protocol, connection)


@asynccontextmanager
async def serving(classroom: Classroom, listener: socket.socket) -> AsyncIterator[None]:
    config = uvicorn.Config(
        classroom.app,
        lifespan="off",
        ws="none",
        log_config=None,
        # Below this are complaints about malformed requests, which anyone could flood us with.
        log_level=logging.ERROR,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=2 * POLL_SECONDS,
        timeout_graceful_shutdown=3,
    )
    server = _Server(config)
    running = asyncio.create_task(server.serve(sockets=[]))
    accepting = asyncio.create_task(server.accept_from(listener))
    try:
        yield
    finally:
        accepting.cancel()
        await asyncio.wait([accepting])
        listener.close()
        server.should_exit = True
        # Browsers ask for news again as soon as they are answered, until they are cut off.
        while not running.done():
            classroom.wake()
            await asyncio.wait([running], timeout=0.2)
        await running
