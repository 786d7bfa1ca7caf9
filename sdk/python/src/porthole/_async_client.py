"""The asyncio client of one browser."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress

import httpx

from ._addresses import Addresses, environment
from ._connection import AsyncConnection
from ._errors import PortholeError
from ._generated.async_operations import AsyncOperations
from ._generated.types import BrowserHandoffInfo
from ._handoff import POLL_MS, RETRY_SECONDS, may_retry, require_done


class AsyncPorthole(Addresses, AsyncConnection, AsyncOperations):
    """`Porthole` for asyncio. When a call is cancelled, what the browser has begun may still happen."""

    def __init__(
        self,
        base_url: str,
        token: str,
        *,
        lane: str | None = None,
        profile: str | None = None,
        http_client: httpx.AsyncClient | None = None,
    ) -> None:
        Addresses.__init__(self, base_url, token, lane, profile)
        AsyncConnection.__init__(self, http_client)

    @staticmethod
    def from_env(*, lane: str | None = None, http_client: httpx.AsyncClient | None = None) -> "AsyncPorthole":
        """From `PORTHOLE_API_URL` and `PORTHOLE_TOKEN`, as a session's Secret has them."""
        return AsyncPorthole(*environment(), lane=lane, http_client=http_client)

    def lane(self, name: str) -> "AsyncPorthole":
        """A client that works in that lane, over this client's connections."""
        return AsyncPorthole(
            self.base_url, self._endpoint.token, lane=name, profile=self._endpoint.profile, http_client=self._http
        )

    async def ask_human(
        self,
        instruction: str,
        *,
        ttl_seconds: int | None = None,
        on_pending: Callable[[BrowserHandoffInfo], object] | None = None,
    ) -> BrowserHandoffInfo:
        """As `Porthole.ask_human`. `on_pending` may be a coroutine function. Cancelling also cancels the hand-off."""
        creating = asyncio.create_task(self.create_browser_handoff(instruction=instruction, ttl_seconds=ttl_seconds))
        try:
            # Without the answer's id, the hand-off could not be cancelled.
            handoff = await asyncio.shield(creating)
            if on_pending and inspect.isawaitable(telling := on_pending(handoff)):
                await telling
            while handoff["state"] == "pending":
                handoff = await self._poll(handoff["id"])
        except BaseException:
            await asyncio.shield(self._withdraw(creating))
            raise
        return require_done(handoff)

    async def _withdraw(self, creating: Awaitable[BrowserHandoffInfo]) -> None:
        # The first failure is the one to report, and a hand-off that cannot be cancelled expires.
        with suppress(PortholeError):
            await self.cancel_browser_handoff((await creating)["id"])

    async def _poll(self, id: str, failures: int = 0) -> BrowserHandoffInfo:
        try:
            return await self.get_browser_handoff(id, wait=POLL_MS)
        except PortholeError as error:
            if not may_retry(error, failures):
                raise
        await asyncio.sleep(RETRY_SECONDS)
        return await self._poll(id, failures + 1)
