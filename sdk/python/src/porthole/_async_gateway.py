"""The asyncio client of the gateway."""

from collections.abc import Mapping
from typing import Any

import httpx

from ._archive import AsyncPortholeArchive
from ._async_client import AsyncPorthole
from ._connection import AsyncConnection
from ._gateway_routes import GatewayRoutes, SessionAccess, unless_gone
from ._gateway_types import GatewayOverviewResponse, GatewaySessionAccess, GatewaySessionList
from ._generated.types import BrowserCommandResponse


class AsyncPortholeGateway(GatewayRoutes, AsyncConnection):
    """`PortholeGateway` for asyncio."""

    def __init__(
        self, base_url: str, token: str, *, namespace: str = "default", http_client: httpx.AsyncClient | None = None
    ) -> None:
        GatewayRoutes.__init__(self, base_url, token, namespace)
        AsyncConnection.__init__(self, http_client)
        self.archive = AsyncPortholeArchive(self, self._base)

    def in_(self, namespace: str) -> "AsyncPortholeGateway":
        """A client of another namespace, under the same token and over the same connections."""
        return AsyncPortholeGateway(self.base_url, self._endpoint.token, namespace=namespace, http_client=self._http)

    async def create_session(
        self, *, name: str | None = None, spec: Mapping[str, Any] | None = None, wait: int | None = None
    ) -> "AsyncGatewaySession":
        """Returns when the session is Ready. In an `async with`, the session is deleted at the end of the block."""
        return AsyncGatewaySession(self, await self._send(self._create(name, spec, wait)))

    async def get_sessions(self) -> GatewaySessionList:
        """Without credentials."""
        return await self._send(self._list())

    async def get_session(
        self, name: str, *, ttl_seconds: int | None = None, token_id: str | None = None
    ) -> GatewaySessionAccess:
        """With URLs and tokens of their own, for a caller who may connect."""
        return await self._send(self._get(name, ttl_seconds, token_id))

    async def delete_session(self, name: str) -> None:
        await self._send(self._delete(name))

    async def run_command(
        self,
        *,
        action: str,
        args: Mapping[str, Any] | None = None,
        session: str | None = None,
        profile: str | None = None,
    ) -> BrowserCommandResponse:
        """Runs the agent's `/command` in the session named `profile`, and in its lane `session`."""
        return await self._send(self._command(action=action, args=args, session=session, profile=profile))

    async def get_overview(self, *, namespace: str | None = None, search: str | None = None) -> GatewayOverviewResponse:
        """Sessions with their lanes, by default across namespaces. It wakes none, and keeps none awake."""
        return await self._send(self._overview(namespace, search))


class AsyncGatewaySession(AsyncPorthole, SessionAccess):
    """A client of a session that the gateway has made, over the connections of the gateway's client."""

    def __init__(self, gateway: AsyncPortholeGateway, access: GatewaySessionAccess) -> None:
        SessionAccess.__init__(self, access)
        AsyncPorthole.__init__(self, self.api_url, self.token, http_client=gateway._http)
        self._gateway = gateway

    async def close(self) -> None:
        """Deletes the session, unless it is gone."""
        with unless_gone():
            await self._gateway.delete_session(self.name)
