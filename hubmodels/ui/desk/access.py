"""Which store a request may use: the one that is kept, or one that lasts as long as its page."""

import ipaddress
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
_MIN_TOKEN = 32
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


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


class Access:
    """Without a password, the `kept` store answers only this computer's own pages."""

    def __init__(self, marker: Marker, kept: Store | None, has_password: bool, max_upload_bytes: int) -> None:
        self.marker, self.kept, self.has_password, self.max_upload_bytes = marker, kept, has_password, max_upload_bytes
        self._pages: dict[str, tuple[Store, float]] = {}
        self._lock = threading.Lock()

    def desk(self, headers: Mapping[str, str], page: str) -> Desk:
        """`page` is the secret that a page made for itself. Any password has been checked already."""
        store = self.kept if self.kept and self._is_trusted(headers) else self._page_store(page)
        return Desk(store, self.marker, self.max_upload_bytes)

    def _is_trusted(self, headers: Mapping[str, str]) -> bool:
        host = headers.get("host", "")
        own = (host, headers.get("x-forwarded-host"))
        if "origin" in headers and urlsplit(headers["origin"]).netloc not in own:
            raise InputError("Another site’s page cannot use your classes.")
        is_direct = not any(name in headers for name in _PROXY_HEADERS)
        return self.has_password or (is_direct and is_loopback(urlsplit(f"//{host}").hostname or ""))

    def _page_store(self, page: str) -> Store:
        if len(page) < _MIN_TOKEN:
            raise InputError("Reload the page.")
        with self._lock:
            if page in self._pages:
                store = self._pages[page][0]
            elif len(self._pages) < MAX_PAGES:
                (store := Store(None)).limit(2 * self.max_upload_bytes)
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
