"""The HTTP interface. It has only what a student does: the instructor's controls are not here."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import PurePath
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from handscore.classroom import limits
from handscore.classroom.markup import PAGE_FILES, page_html
from handscore.classroom.replies import Replies, Reply, news, work
from handscore.teaching.room import door
from handscore.teaching.room.door import Reason, Refusal
from handscore.teaching.room.journal import NotSaved
from handscore.teaching.room.members import Member
from handscore.teaching.room.room import Room
from handscore.teaching.room.self_paced import SelfPacedRoom

POLL_SECONDS = 25
_TOKEN = re.compile(r"Bearer ([\w-]{22,128})", re.ASCII)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Not left to `mimetypes`: the Windows registry often calls JavaScript plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}
_STATUS = {
    Reason.BAD_REQUEST: 400,
    Reason.UNKNOWN: 401,
    Reason.WRONG_CODE: 403,
    Reason.REMOVED: 403,
    Reason.SHUT: 403,
    Reason.NOT_FOUND: 404,
    Reason.TOO_SLOW: 408,
    Reason.CLOSED: 409,
    Reason.TOO_LARGE: 413,
    Reason.TOO_FAST: 429,
}
Body = TypeVar("Body")


class _Join(msgspec.Struct):
    code: str
    name: str = ""
    student_id: str = ""


class _Finish(msgspec.Struct):
    request: Annotated[str, Meta(min_length=1, max_length=64)]
    sheet: str


class _Hint(_Finish):
    blank: str


class _Answer(_Hint):
    text: str


class Classroom:
    """Handlers change the room without awaiting in between, so they need no lock."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.replies = Replies(room)
        self._guesses = limits.Guesses()
        self._allowances: dict[int, limits.Bucket] = defaultdict(
            lambda: limits.Bucket(limits.STUDENT_BURST, limits.STUDENT_PER_SECOND)
        )
        self._joining = asyncio.Lock()
        self._news = asyncio.Event()
        room.on_news = self.wake
        self.app = Starlette(
            routes=[
                Route("/api/answer", _api(self._answer), methods=["POST"]),
                Route("/api/draft", _api(self._draft), methods=["POST"]),
                Route("/api/hint", _api(self._hint), methods=["POST"]),
                Route("/api/finish", _api(self._finish), methods=["POST"]),
                Route("/api/join", _api(self._join), methods=["POST"]),
                Route("/api/state", _api(self._state)),
                Route("/api/news", _api(self._wait_for_news)),
                _file("/", page_html(), "text/html"),
                *(
                    _file(f"/{file.name}", file.read_text("utf-8"), _MEDIA_TYPES[suffix])
                    for file in PAGE_FILES.iterdir()
                    if (suffix := PurePath(file.name).suffix) in _MEDIA_TYPES
                ),
            ]
        )

    def wake(self) -> None:
        """Answer every browser that is waiting for news."""
        self._news.set()
        self._news = asyncio.Event()

    async def _join(self, request: Request) -> Reply:
        room, token, body = self.room, _token(request), await _body(request, _Join)
        # The QR code's key is too long to guess, so it never waits behind those who try.
        if not (room.knows(token) or door.matches(body.code, room.opened.key)):
            await self._guesses.check(lambda: room.admits(body.code))
        # A crowd that outruns the papers waits in line, while those inside are still served.
        async with self._joining:
            if isinstance(room, SelfPacedRoom) and room.papers_short(room.seats_taken + 1):
                await asyncio.sleep(0)
            return {"name": room.join(token, body.code, body.name, body.student_id).name}

    async def _state(self, request: Request) -> Reply:
        return self.replies.state(self._member(request), request.query_params.get("sheet", ""))

    async def _wait_for_news(self, request: Request) -> Reply:
        self._member(request)
        if request.query_params.get("after") == str(self.room.revision):
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._news.wait()
        return news(self.room)

    async def _answer(self, request: Request) -> Reply:
        member, body = await self._sent(request, _Answer)
        self.room.answer(member, body.request, body.sheet, body.blank, body.text)
        return work(self.room.sheet(member, body.sheet), body.blank)

    async def _draft(self, request: Request) -> Reply:
        member, body = await self._sent(request, _Answer)
        self.room.draft(member, body.request, body.sheet, body.blank, body.text)
        return work(self.room.sheet(member, body.sheet))

    async def _hint(self, request: Request) -> Reply:
        member, body = await self._sent(request, _Hint)
        self.room.hint(member, body.request, body.sheet, body.blank)
        return work(self.room.sheet(member, body.sheet), body.blank)

    async def _finish(self, request: Request) -> Reply:
        member, body = await self._sent(request, _Finish)
        self.room.finish(member, body.request, body.sheet)
        return work(self.room.sheet(member, body.sheet))

    async def _sent(self, request: Request, form: type[Body]) -> tuple[Member, Body]:
        self._member(request)
        body = await _body(request, form)
        # The student may have been removed while the body was on its way.
        return self.room.member(_token(request)), body

    def _member(self, request: Request) -> Member:
        member = self.room.member(_token(request))
        if not self._allowances[member.number].take():
            raise Refusal(Reason.TOO_FAST, "That is too much at once. Wait a second.")
        return member


def _token(request: Request) -> str:
    if found := _TOKEN.fullmatch(request.headers.get("authorization", "")):
        return found[1]
    raise Refusal(Reason.UNKNOWN, "Send a bearer token of 22 to 128 letters and digits.")


async def _body(request: Request, form: type[Body]) -> Body:
    raw = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                raw += chunk
                if len(raw) > limits.LARGEST_BODY:
                    message = f"A request has at most {limits.LARGEST_BODY:,} bytes."
                    raise Refusal(Reason.TOO_LARGE, message)
        return msgspec.json.decode(raw, type=form)
    except (TimeoutError, ClientDisconnect) as error:
        raise Refusal(Reason.TOO_SLOW, "The request did not arrive in full.") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(Reason.BAD_REQUEST, f"The request cannot be read: {error}.") from error


def _api(handle: Callable[[Request], Awaitable[Reply]]) -> Callable[[Request], Any]:
    async def endpoint(request: Request) -> Response:
        try:
            status, reply = 200, await handle(request)
        except Refusal as refusal:
            status, reply = _STATUS[refusal.reason], {"error": refusal.reason, "text": str(refusal)}
        except NotSaved:
            status, reply = 503, {"error": "not-saved", "text": "The class cannot save just now."}
        headers = _HEADERS | {"Retry-After": "2"} if status in (429, 503) else _HEADERS
        return Response(msgspec.json.encode(reply), status, headers, "application/json")

    return endpoint


def _file(path: str, text: str, media_type: str) -> Route:
    async def endpoint(_: Request) -> Response:
        return Response(text, 200, _HEADERS, media_type)

    return Route(path, endpoint)
