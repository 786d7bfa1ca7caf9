"""The gateway's own routes as calls, for the blocking and the asynchronous client."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ._call import Call, document_body, given, segment
from ._endpoint import Endpoint
from ._errors import PortholeError
from ._gateway_types import GatewayOverviewResponse, GatewaySessionAccess, GatewaySessionList
from ._generated.types import BrowserCommandResponse, BrowserOk

_DEFAULT_WAIT_SECONDS = 20
_START_SECONDS = 120


class GatewayRoutes:
    def __init__(self, base_url: str, token: str, namespace: str) -> None:
        self._endpoint = Endpoint(base_url, token)
        self._base = f"/v1/namespaces/{segment('namespace', namespace)}"
        self.base_url = self._endpoint.base_url
        self.namespace = namespace

    def __repr__(self) -> str:
        return f"{type(self).__name__}(base_url={self.base_url!r}, namespace={self.namespace!r})"

    def get_connect_url(
        self,
        *,
        pool: str | None = None,
        context: str | None = None,
        credential: str | None = None,
        wait: int | None = None,
    ) -> str:
        """For `connect_over_cdp`: each connection gets a new session, which lives as long as the socket.

        The URL holds this client's token, which must have the audience `porthole`.
        """
        fields = {"pool": pool, "context": context, "credential": credential, "wait": wait}
        return self._endpoint.socket_url(f"{self._base}/connect", fields)

    def _create(self, name: str | None, spec: Mapping[str, Any] | None, wait: int | None) -> Call[GatewaySessionAccess]:
        body = document_body(given({"name": name, "spec": spec or {}}))
        seconds = (max(wait, 0) if isinstance(wait, int) else _DEFAULT_WAIT_SECONDS) + _START_SECONDS
        return Call("POST", f"{self._base}/sessions", {"wait": wait}, body=body, seconds=seconds)

    def _list(self) -> Call[GatewaySessionList]:
        return Call("GET", f"{self._base}/sessions")

    def _get(self, name: str, ttl_seconds: int | None, token_id: str | None) -> Call[GatewaySessionAccess]:
        return Call("GET", self._session(name), {"ttlSeconds": ttl_seconds, "tokenId": token_id})

    def _delete(self, name: str) -> Call[BrowserOk]:
        return Call("DELETE", self._session(name))

    def _command(self, **fields: object) -> Call[BrowserCommandResponse]:
        return Call("POST", f"{self._base}/command", fields)

    def _overview(self, namespace: str | None, search: str | None) -> Call[GatewayOverviewResponse]:
        return Call("GET", "/v1/overview", {"namespace": namespace, "search": search})

    def _session(self, name: str) -> str:
        return f"{self._base}/sessions/{segment('session name', name)}"


class SessionAccess:
    """What the gateway hands out with a new session. `agent_token` and `mcp_url` are for a model."""

    def __init__(self, access: GatewaySessionAccess) -> None:
        self.name = access["name"]
        self.token = access["token"]
        self.api_url = access["apiUrl"]
        self.cdp_url = access["cdpUrl"]
        self.view_url = access["viewUrl"]
        self.agent_token = access["agentToken"]
        self.mcp_url = access["mcpUrl"]
        self.token_id = access["tokenId"]


@contextmanager
def unless_gone() -> Iterator[None]:
    try:
        yield
    except PortholeError as error:
        if error.kind != "not-found":
            raise
