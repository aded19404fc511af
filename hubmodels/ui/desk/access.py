"""Which store a request may use: the one that is kept, or one that lasts as long as its page."""

import asyncio
import hmac
import ipaddress
import secrets
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from hubmodels.classroom.marking.background import Marker
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError

MAX_PAGES = 200
# An open page calls every few seconds or, in the background, once a minute.
IDLE_SECONDS = 15 * 60
WRONG_PASSWORD_SECONDS = 1
_MIN_PAGE_KEY = 32


class LockedError(InputError):
    """The request has not shown that it comes from the teacher."""


@dataclass(frozen=True)
class Desk:
    """What a call works with."""

    store: Store
    marker: Marker
    max_upload_bytes: int


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _matches(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode("utf-8", "replace"), secret.encode("utf-8", "replace"))


class Access:
    """The `kept` store asks for the `password` or, without one, for the `token` in the address that the app opens."""

    def __init__(self, marker: Marker, kept: Store | None, password: str, max_upload_bytes: int) -> None:
        self.marker = marker
        self.kept = kept
        self.password = password
        self.max_upload_bytes = max_upload_bytes
        self.token = secrets.token_hex(24) if kept and not password else ""
        self.ticket = secrets.token_hex(24)
        self._signing_in = asyncio.Lock()
        self._pages: dict[str, tuple[Store, float]] = {}
        self._lock = threading.Lock()

    @property
    def home(self) -> str:
        """The first page, relative to the server's root."""
        return f"?token={self.token}" if self.token else ""

    def redeem(self, ticket: str) -> bool:
        """The browser is started with a ticket that works once, since other users can read its command line."""
        if not _matches(ticket, self.ticket):
            return False
        self.ticket = secrets.token_hex(24)
        return True

    async def sign_in(self, name: str, password: str) -> bool:
        """Tries take turns and a wrong one holds up the next, so that guessing is slow from any number of places."""
        async with self._signing_in:
            if _matches(password, self.password):
                return True
            await asyncio.sleep(WRONG_PASSWORD_SECONDS)
            return False

    def desk(self, headers: Mapping[str, str]) -> Desk:
        """Any password has been checked already."""
        if self.kept:
            self._check(headers)
        return Desk(self.kept or self._page_store(headers["x-desk-page"]), self.marker, self.max_upload_bytes)

    def _check(self, headers: Mapping[str, str]) -> None:
        if self.password:
            # A password leaves a cookie, which the browser also sends for other sites' pages.
            own_hosts = (headers.get("host"), headers.get("x-forwarded-host"))
            if "origin" in headers and urlsplit(headers["origin"]).netloc not in own_hosts:
                raise InputError("Another site’s page cannot use your classes.")
        elif not _matches(headers.get("x-desk-token", ""), self.token):
            raise LockedError(
                "To see your classes, open the whole address that hubmodels printed when it started. "
                "It ends in a secret that is new each time."
            )

    def _page_store(self, page: str) -> Store:
        """`page` is the key that a page made for itself."""
        if len(page) < _MIN_PAGE_KEY:
            raise InputError("Reload the page.")
        with self._lock:
            if page in self._pages:
                store = self._pages[page][0]
            elif len(self._pages) < MAX_PAGES:
                store = Store(None)
                store.limit(2 * self.max_upload_bytes)
            else:
                raise InputError("Too many people are using this app. Try again later.")
            self._pages[page] = store, time.monotonic()
        return store

    def leave(self, page: str) -> None:
        with self._lock:
            store, _ = self._pages.pop(page, (None, 0))
        if store:
            store.write("DELETE FROM classes")  # Which stops its marking, the last thing to hold it.

    def sweep(self) -> None:
        """For pages that closed without saying so."""
        for page, (_, seen) in list(self._pages.items()):
            if time.monotonic() - seen > IDLE_SECONDS:
                self.leave(page)
