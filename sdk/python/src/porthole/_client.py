"""The blocking client of one browser."""

import time
from collections.abc import Callable
from contextlib import suppress

import httpx

from ._addresses import Addresses, environment
from ._connection import Connection
from ._errors import PortholeError
from ._generated.operations import Operations
from ._generated.types import BrowserHandoffInfo
from ._handoff import POLL_MS, RETRY_SECONDS, may_retry, require_done


class Porthole(Addresses, Connection, Operations):
    """One session's browser, under one token. Closing the client leaves the browser running.

    Args:
        base_url: What `/v1/browser` follows, as in `PORTHOLE_API_URL`.
        lane: The lane of the calls that name none.
        profile: With `serve --extension`, the name or e-mail address of the Chrome profile to work in.
        http_client: One with your own CA or proxy. Each call sets its own timeouts.
    """

    def __init__(
        self,
        base_url: str,
        token: str,
        *,
        lane: str | None = None,
        profile: str | None = None,
        http_client: httpx.Client | None = None,
    ) -> None:
        Addresses.__init__(self, base_url, token, lane, profile)
        Connection.__init__(self, http_client)

    @staticmethod
    def from_env(*, lane: str | None = None, http_client: httpx.Client | None = None) -> "Porthole":
        """From `PORTHOLE_API_URL` and `PORTHOLE_TOKEN`, as a session's Secret has them."""
        return Porthole(*environment(), lane=lane, http_client=http_client)

    def lane(self, name: str) -> "Porthole":
        """A client that works in that lane, over this client's connections."""
        return Porthole(
            self.base_url, self._endpoint.token, lane=name, profile=self._endpoint.profile, http_client=self._http
        )

    def ask_human(
        self,
        instruction: str,
        *,
        ttl_seconds: int | None = None,
        on_pending: Callable[[BrowserHandoffInfo], object] | None = None,
    ) -> BrowserHandoffInfo:
        """Returns when the person is done. Any other end is a `HandoffError`. An exception here cancels the hand-off.

        Args:
            on_pending: Gets the hand-off as soon as it is pending, to pass its `viewUrl` to a person.
        """
        handoff = self.create_browser_handoff(instruction=instruction, ttl_seconds=ttl_seconds)
        try:
            if on_pending:
                on_pending(handoff)
            while handoff["state"] == "pending":
                handoff = self._poll(handoff["id"])
        except BaseException:
            # The first failure is the one to report, and a hand-off that cannot be cancelled expires.
            with suppress(PortholeError):
                self.cancel_browser_handoff(handoff["id"])
            raise
        return require_done(handoff)

    def _poll(self, id: str, failures: int = 0) -> BrowserHandoffInfo:
        try:
            return self.get_browser_handoff(id, wait=POLL_MS)
        except PortholeError as error:
            if not may_retry(error, failures):
                raise
        time.sleep(RETRY_SECONDS)
        return self._poll(id, failures + 1)
