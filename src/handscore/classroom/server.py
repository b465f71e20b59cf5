"""Runs the HTTP interface on the caller's event loop, beside the instructor's screen."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext

import uvicorn

from handscore.classroom.app import POLL_SECONDS, Classroom


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """The caller decides what Ctrl+C does."""
        return nullcontext()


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
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        # Browsers ask for news again as soon as they are answered, until the port is closed.
        while not running.done():
            classroom.wake()
            await asyncio.wait([running], timeout=0.2)
        await running
