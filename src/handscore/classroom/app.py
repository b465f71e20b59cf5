"""The HTTP interface. It has only what a student does: the instructor's controls are not here."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from string import Template
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from handscore.attempt.events import Action
from handscore.classroom import limits
from handscore.classroom.replies import Replies, news, seat_id
from handscore.teaching.room import admission
from handscore.teaching.room.admission import Reason, Refusal
from handscore.teaching.room.journal import NotSaved
from handscore.teaching.room.room import Room
from handscore.teaching.room.seats import Seat
from handscore.teaching.room.self_paced import SelfPacedRoom
from handscore.web import sheets
from handscore.web.markup import SHEET_FILES, glossary_html, sheet_html
from handscore.web.sheets import Data

_PAGE_FILES = files("handscore.classroom") / "page"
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


class _Act(msgspec.Struct):
    request: Annotated[str, Meta(min_length=1, max_length=64)]
    sheet: str
    blank: str = ""
    text: str | None = None
    seat: str = ""
    """The seat that it was typed in, if the client keeps track."""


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
                *(
                    Route(f"/api/{action}", _api(partial(self._act, action)), methods=["POST"])
                    for action in Action
                ),
                Route("/api/join", _api(self._join), methods=["POST"]),
                Route("/api/state", _api(self._state)),
                Route("/api/news", _api(self._wait_for_news)),
                _file("/", _page_html(room), "text/html"),
                *(
                    _file(f"/{file.name}", file.read_text("utf-8"), _MEDIA_TYPES[suffix])
                    for file in (*_PAGE_FILES.iterdir(), *SHEET_FILES.iterdir())
                    if (suffix := PurePath(file.name).suffix) in _MEDIA_TYPES
                ),
            ]
        )

    def wake(self) -> None:
        """Answer every browser that is waiting for news."""
        self._news.set()
        self._news = asyncio.Event()

    async def _join(self, request: Request) -> Data:
        room, token, body = self.room, _token(request), await _body(request, _Join)
        # The QR code's key is too long to guess, so it never waits behind those who try.
        if not (room.knows(token) or self._is_key(body.code)):
            await self._guesses.check(lambda: room.admits(body.code), room.wrong_code)
        # A crowd that outruns the papers waits in line, while those inside are still served.
        async with self._joining:
            if isinstance(room, SelfPacedRoom) and room.papers_short(room.seats_taken + 1):
                await asyncio.sleep(0)
            return {"name": room.join(token, body.code, body.name, body.student_id).name}

    def _is_key(self, code: str) -> bool:
        return not self.room.roster and admission.matches(code, self.room.opened.key)

    async def _state(self, request: Request) -> Data:
        return self.replies.state(self._seat(request), request.query_params.get("sheet", ""))

    async def _wait_for_news(self, request: Request) -> Data:
        self._seat(request)
        if request.query_params.get("after") == str(self.room.revision):
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._news.wait()
        return news(self.room)

    async def _act(self, action: Action, request: Request) -> Data:
        room = self.room
        self._seat(request)
        body = await _body(request, _Act)
        # The student may have been removed while the body was on its way.
        seat = room.seat_of(_token(request))
        if body.seat and body.seat != seat_id(room, seat):
            raise Refusal(Reason.UNKNOWN, "That was typed in another seat.")
        if body.text is None and action in (Action.DRAFT, Action.ANSWER, Action.TICK):
            raise Refusal(Reason.BAD_REQUEST, "The request has no `text`.")
        sheet = room.act(seat, body.request, body.sheet, action, body.blank, body.text or "")
        return sheets.after(action, body.blank, body.sheet, sheet)

    def _seat(self, request: Request) -> Seat:
        seat = self.room.seat_of(_token(request))
        if not self._allowances[seat.number].take():
            raise Refusal(Reason.TOO_FAST, "That is too much at once. Wait a second.")
        return seat


def _page_html(room: Room) -> str:
    return Template((_PAGE_FILES / "index.html").read_text("utf-8")).substitute(
        door="roster" if room.roster else "open",
        sheet=sheet_html(),
        glossary=glossary_html(),
        longest_name=admission.LONGEST_NAME,
        longest_id=admission.LONGEST_ID,
        own_code_length=admission.OWN_CODE_LENGTH,
    )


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


def _api(handle: Callable[[Request], Awaitable[Data]]) -> Callable[[Request], Any]:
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
