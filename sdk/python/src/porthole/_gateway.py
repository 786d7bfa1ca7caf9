"""The blocking client of the gateway."""

from collections.abc import Mapping
from typing import Any

import httpx

from ._archive import PortholeArchive
from ._client import Porthole
from ._connection import Connection
from ._gateway_routes import GatewayRoutes, SessionAccess, unless_gone
from ._gateway_types import GatewayOverviewResponse, GatewaySessionAccess, GatewaySessionList
from ._generated.types import BrowserCommandResponse


class PortholeGateway(GatewayRoutes, Connection):
    """The sessions of one namespace, through the gateway's own routes.

    Args:
        base_url: The chart's `gateway.api.publicUrl`.
        token: A Kubernetes bearer token. What RBAC allows it is what this client can do.
        http_client: One with your own CA or proxy. Each call sets its own timeouts.
    """

    def __init__(
        self, base_url: str, token: str, *, namespace: str = "default", http_client: httpx.Client | None = None
    ) -> None:
        GatewayRoutes.__init__(self, base_url, token, namespace)
        Connection.__init__(self, http_client)
        self.archive = PortholeArchive(self, self._base)

    def in_(self, namespace: str) -> "PortholeGateway":
        """A client of another namespace, under the same token and over the same connections."""
        return PortholeGateway(self.base_url, self._endpoint.token, namespace=namespace, http_client=self._http)

    def create_session(
        self, *, name: str | None = None, spec: Mapping[str, Any] | None = None, wait: int | None = None
    ) -> "GatewaySession":
        """Returns when the session is Ready. In a `with`, the session is deleted at the end of the block.

        Args:
            name: Default: a new one.
            spec: A `BrowserSession`'s spec. `kubectl explain browsersession.spec` describes each field.
            wait: Seconds to wait for room, before a `NoCapacityError`. Default: 20.
        """
        return GatewaySession(self, self._send(self._create(name, spec, wait)))

    def get_sessions(self) -> GatewaySessionList:
        """Without credentials."""
        return self._send(self._list())

    def get_session(
        self, name: str, *, ttl_seconds: int | None = None, token_id: str | None = None
    ) -> GatewaySessionAccess:
        """With URLs and tokens of their own, for a caller who may connect.

        Args:
            ttl_seconds: How long the tokens last. Default and most: 12 hours.
            token_id: Of earlier tokens. They last as long as the new ones, once one of those has been used.
        """
        return self._send(self._get(name, ttl_seconds, token_id))

    def delete_session(self, name: str) -> None:
        self._send(self._delete(name))

    def run_command(
        self,
        *,
        action: str,
        args: Mapping[str, Any] | None = None,
        session: str | None = None,
        profile: str | None = None,
    ) -> BrowserCommandResponse:
        """Runs the agent's `/command` in the session named `profile`, and in its lane `session`."""
        return self._send(self._command(action=action, args=args, session=session, profile=profile))

    def get_overview(self, *, namespace: str | None = None, search: str | None = None) -> GatewayOverviewResponse:
        """Sessions with their lanes, by default across namespaces. It wakes none, and keeps none awake."""
        return self._send(self._overview(namespace, search))


class GatewaySession(Porthole, SessionAccess):
    """A client of a session that the gateway has made, over the connections of the gateway's client."""

    def __init__(self, gateway: PortholeGateway, access: GatewaySessionAccess) -> None:
        SessionAccess.__init__(self, access)
        Porthole.__init__(self, self.api_url, self.token, http_client=gateway._http)
        self._gateway = gateway

    def close(self) -> None:
        """Deletes the session, unless it is gone."""
        with unless_gone():
            self._gateway.delete_session(self.name)
