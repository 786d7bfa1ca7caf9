"""The part of a browser's client that sends nothing."""

import os

from typing_extensions import TypedDict

from ._endpoint import Endpoint, query_of


class McpServer(TypedDict):
    url: str
    headers: dict[str, str]


def environment() -> tuple[str, str]:
    names = ("PORTHOLE_API_URL", "PORTHOLE_TOKEN")
    if missing := [name for name in names if not os.environ.get(name)]:
        raise ValueError(f"Set {' and '.join(missing)}, as in a session's Secret.")
    return os.environ[names[0]], os.environ[names[1]]


class Addresses:
    def __init__(self, base_url: str, token: str, lane: str | None, profile: str | None) -> None:
        self._endpoint = Endpoint(base_url, token, profile)
        self.base_url = self._endpoint.base_url
        self.lane_name = lane

    def __repr__(self) -> str:
        return f"{type(self).__name__}(base_url={self.base_url!r}, lane={self.lane_name!r})"

    def get_browser_cdp_url(self) -> str:
        """For `connect_over_cdp`. It holds this client's token, whose scope must be `full`."""
        return self._endpoint.socket_url("/v1/browser/cdp", {})

    def get_view_url(self) -> str:
        """The live view's page. It holds this client's token: for a person, make a `control` token first."""
        return self._page_url("/view")

    def get_inspector_url(self) -> str:
        """The inspector's page. It holds this client's token, whose scope must be `full`."""
        return self._page_url("/ui/")

    def get_mcp_server(self) -> McpServer:
        """What an MCP client needs to connect over streamable HTTP."""
        url = self._endpoint.url("/mcp", {"lane": self.lane_name})
        return {"url": url, "headers": {"Authorization": f"Bearer {self._endpoint.token}"}}

    def _page_url(self, path: str) -> str:
        return f"{self.base_url}{path}#{query_of({'token': self._endpoint.token, 'lane': self.lane_name})}"

    def _lane(self, asked: str | None) -> str | None:
        return self.lane_name if asked is None else asked
