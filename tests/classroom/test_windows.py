"""Windows' event loop, as CPython has it, on a stand-in for the system's completion port."""

import asyncio
import select
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import closing, suppress

import pytest

from handscore.classroom.address import listen
from handscore.classroom.app import Classroom
from handscore.classroom.server import serving
from tests.support.classroom import HOST, open_room, written


class CompletionPort:
    """Its first accept fails as one does when a phone drops out half way (WinError 64)."""

    def __init__(self):
        self.pending, self.has_failed = [], False

    def set_loop(self, loop):
        self.loop = loop

    def _when_readable(self, sock, finish):
        self.pending.append((sock, finish, future := self.loop.create_future()))
        return future

    def accept(self, listener):
        def finish():
            connection, address = listener.accept()
            if self.has_failed:
                return connection, address
            self.has_failed = True
            connection.close()
            raise OSError(22, "The specified network name is no longer available")

        return self._when_readable(listener, finish)

    def recv(self, sock, size):
        return self._when_readable(sock, lambda: sock.recv(size))

    def recv_into(self, sock, buffer):
        return self._when_readable(sock, lambda: sock.recv_into(buffer))

    def send(self, sock, data):
        (future := self.loop.create_future()).set_result(sock.sendall(data) or len(data))
        return future

    def select(self, timeout):
        self.pending = [
            each for each in self.pending if not each[2].done() and each[0].fileno() >= 0
        ]
        ready = select.select([each[0] for each in self.pending], [], [], min(timeout or 0, 0.05))[
            0
        ]
        for sock, finish, future in self.pending:
            if sock in ready:
                try:
                    future.set_result(finish())
                except OSError as error:
                    future.set_exception(error)
        return []

    def close(self):
        pass

    def _stop_serving(self, sock):
        pass


def knock(port):
    with suppress(OSError), socket.create_connection((HOST, port), timeout=20) as connection:
        connection.sendall(b"GET /theme.css HTTP/1.0\r\n\r\n")
        return connection.recv(12)
    return b""


@pytest.mark.parametrize("server", ["asyncio's", "ours"])
def test_a_failed_accept_does_not_shut_the_class(server, tmp_path):
    async def knock_twice():
        return [await asyncio.to_thread(knock, port) for _ in range(2)]

    async def ours():
        with closing((room := open_room(written(tmp_path))).journal):
            async with serving(Classroom(room), listener):
                assert await knock_twice() == [b"", b"HTTP/1.1 200"]

    async def asyncios():
        """Shows that the stand-in brings the fault about."""
        asyncio.get_running_loop().set_exception_handler(lambda *_: None)
        await asyncio.get_running_loop().create_server(asyncio.Protocol, sock=listener)
        await asyncio.to_thread(knock, port)
        await asyncio.sleep(0.1)
        if listener.fileno() != -1:
            pytest.skip("this Python has mended it")

    class Loop(BaseProactorEventLoop):
        def run_forever(self):
            self.call_soon(self._loop_self_reading)
            super().run_forever()

    with listen(HOST, 0) as listener, closing(Loop(CompletionPort())) as loop:
        port = listener.getsockname()[1]
        loop.run_until_complete(ours() if server == "ours" else asyncios())
